"""One part of a figure, such as a plot, its axes or a paragraph."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeVar

from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion

from explorer.figures.paint.canvas import Canvas
from explorer.figures.style import Style
from explorer.maths.arrays import Floats
from explorer.scene.scene import Scene

_Made = TypeVar("_Made")


class PartCache(Protocol):
    """Gives `kind(*inputs)`: the same object as in the last layout, if the inputs are equal."""

    def __call__(self, kind: Callable[..., _Made], *inputs: Any) -> _Made: ...


class DragAction(NamedTuple):
    """What a press on a panel does, then and at each move until the release."""

    label: str  # for Undo
    change: Callable[[Scene, Floats], Scene]  # from the present scene and the pointer's pixel
    once: bool = False  # only at the press, like a button; a change of scaling then morphs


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

    def gliding(self, step: int) -> QRegion:
        """Where the picture changes while the markers glide on from this step."""
        return QRegion()

    def explanation(self, pixel: Floats) -> str:
        """A sentence on what lies under the pointer, as plain text."""
        return ""

    def drag_action(self, pixel: Floats, secondary: bool) -> DragAction | None:
        """`secondary` is the right button, or the left with a modifier key."""
        return None

    def step_at(self, x: float) -> int | None:
        """The step to which a click leads, on a plot that has steps along its width."""
        return None
