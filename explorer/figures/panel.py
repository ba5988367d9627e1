"""One part of a figure, and the cached layers that make motion cheap."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol, TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRegion

from explorer.figures.paint.canvas import Canvas
from explorer.figures.style import Style
from explorer.maths.arrays import Floats
from explorer.scene.scene import Scene

_Made = TypeVar("_Made")


class PartCache(Protocol):
    """Builds a part, or hands back the one that was last built from the same inputs."""

    def __call__(self, kind: Callable[..., _Made], *inputs: Any) -> _Made: ...


class DragAction(NamedTuple):
    """What a press on a panel does, then and at each move until the release."""

    label: str  # for Undo
    change: Callable[[Scene, Floats], Scene]  # from the present scene and the pointer's pixel


class Panel:
    """Built from frozen inputs, and kept for as long as those stay the same."""

    previews = False  # whether it shows `canvas.preview`

    def __init__(self, rect: QRectF, style: Style) -> None:
        self.rect, self.style = rect, style
        self.region = QRegion(rect.toAlignedRect())  # all that it may paint on

    def paint(self, canvas: Canvas, step: int) -> None:
        raise NotImplementedError

    def damage(self, old: int, new: int) -> QRegion:
        """Where the pictures of two steps differ."""
        return QRegion()

    def drag_action(self, pixel: Floats, secondary: bool) -> DragAction | None:
        """`secondary` is the right button, or the left with a modifier key."""
        return None

    def step_at(self, x: float) -> int | None:
        """The step to which a click leads, on a plot that has steps along its width."""
        return None


class Layer:
    """A transparent image that lies exactly on the device's pixels."""

    def __init__(self, area: QRectF, canvas: Canvas) -> None:
        self._style = canvas.style
        ratio = canvas.painter.device().devicePixelRatioF()
        pixels = QRectF(area.topLeft() * ratio, area.size() * ratio).toAlignedRect()
        self._origin = QPointF(pixels.topLeft()) / ratio
        self._image = QImage(pixels.size(), QImage.Format.Format_ARGB32_Premultiplied)
        self._image.setDevicePixelRatio(ratio)
        self._image.fill(Qt.GlobalColor.transparent)

    @contextmanager
    def canvas(self) -> Iterator[Canvas]:
        with QPainter(self._image) as painter:
            painter.translate(-self._origin)
            yield Canvas(painter, self._style)

    def paint(self, canvas: Canvas, right: float = 0.0, down: float = 0.0) -> None:
        canvas.painter.drawImage(self._origin + QPointF(right, down), self._image)
