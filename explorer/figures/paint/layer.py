"""Parts of a side view that stay as they are from step to step."""

from collections.abc import Callable

from PySide6.QtCore import QRectF

from explorer.figures.paint.canvas import Canvas
from explorer.figures.panel import Layer


class CachedDrawing:
    """Drawn directly at first and at rest, and from a cached layer while other parts move."""

    def __init__(self, area: QRectF) -> None:
        self._area = area
        self._layer: Layer | None = None
        self._seen = False

    def paint(self, canvas: Canvas, draw: Callable[[Canvas], None]) -> None:
        worth_caching, self._seen = self._seen and canvas.moving, True
        if not worth_caching:
            self._layer = None
            draw(canvas)
            return
        if self._layer is None:
            self._layer = Layer(self._area, canvas)
            with self._layer.canvas() as cached:
                draw(cached)
        self._layer.paint(canvas)
