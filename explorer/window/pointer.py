"""What the mouse does on the figure: set the start, pan, zoom, seek, and read values."""

import time
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent

from explorer.figures.contour_panel import ContourPanel
from explorer.figures.cost_panel import CostPanel
from explorer.figures.figure import Figure
from explorer.figures.labels import Label
from explorer.maths.arrays import Floats
from explorer.scene import edits
from explorer.window.playback import Playback
from explorer.window.session import Session

_ONE_ZOOM = 0.6  # seconds; turns of the wheel closer than this are undone together


class Pointer:
    def __init__(self, figure: Figure, session: Session, playback: Playback) -> None:
        self._figure, self._session, self._playback = figure, session, playback
        self.position: QPointF | None = None
        self._drag: Callable[[Floats], object] | None = None
        self._zoom_gesture, self._zoomed_at = object(), 0.0

    def press(self, event: QMouseEvent) -> None:
        self.position = event.position()
        panel, pixel = self._panel(), _pixel(event.position())
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if isinstance(panel, CostPanel):
            self._drag = lambda to: self._playback.seek(panel.step_at(to[0]))
        elif isinstance(panel, ContourPanel):
            self._drag = self._moving_start(panel) if plain else self._panning(panel, pixel)
        if self._drag:
            self._drag(pixel)

    def move(self, event: QMouseEvent) -> None:
        self.position = event.position()
        if self._drag:
            self._drag(_pixel(self.position))

    def release(self) -> None:
        self._drag = None

    def zoom(self, position: QPointF, factor: float) -> None:
        """Zoom the plot under a position, which stays where it is."""
        self.position = position
        panel = self._panel()
        if not isinstance(panel, ContourPanel) or self._drag or factor <= 0:
            return
        if time.monotonic() - self._zoomed_at > _ONE_ZOOM:
            self._zoom_gesture = object()
        self._zoomed_at = time.monotonic()
        view = panel.trace.frame.zoomed(panel.view, factor, panel.axes.values(_pixel(position)))
        amount = panel.trace.bowl.amount
        self._session.edit("zoom", lambda s: edits.with_view(s, amount, view), self._zoom_gesture)

    def cursor(self) -> Qt.CursorShape:
        panel = self._panel()
        if isinstance(panel, ContourPanel):
            return Qt.CursorShape.CrossCursor
        return Qt.CursorShape.PointingHandCursor if panel else Qt.CursorShape.ArrowCursor

    def reading(self) -> Label | None:
        panel = self._panel()
        if not isinstance(panel, ContourPanel) or self.position is None:
            return None
        text = panel.reading(_pixel(self.position), self._figure.step)
        return Label.in_corner(text, panel.axes.area, panel.look, top=False)

    def _panel(self) -> ContourPanel | CostPanel | None:
        if self.position is not None:
            for panel in self._figure.panels:
                plot = isinstance(panel, ContourPanel | CostPanel)
                if plot and panel.axes.area.contains(self.position):  # type: ignore[attr-defined]
                    return panel  # type: ignore[return-value]
        return None

    def _moving_start(self, panel: ContourPanel) -> Callable[[Floats], object]:
        gesture, area = object(), panel.axes.area

        def drag(pixel: Floats) -> None:
            point = panel.axes.values(
                pixel.clip(area.topLeft().toTuple(), area.bottomRight().toTuple())
            )
            self._session.edit(
                "start", lambda s: edits.with_start_at(s, panel.trace, point), gesture
            )

        return drag

    def _panning(self, panel: ContourPanel, grabbed: Floats) -> Callable[[Floats], object]:
        gesture, frame, amount = object(), panel.trace.frame, panel.trace.bowl.amount
        centre, size = frame.box(panel.view)

        def drag(pixel: Floats) -> None:
            if (pixel != grabbed).any():
                view = frame.view(centre - (pixel - grabbed) / panel.axes.scale, size)
                self._session.edit("pan", lambda s: edits.with_view(s, amount, view), gesture)

        return drag


def _pixel(position: QPointF) -> Floats:
    return np.array([position.x(), position.y()])
