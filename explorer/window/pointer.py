"""What the mouse does on the figure: set the start, pan, zoom, seek, drag, and read values."""

import time
import weakref
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent

from explorer.figures.contours.panel import ContourPanel
from explorer.figures.figure import Figure
from explorer.figures.labels import Label
from explorer.figures.panel import DragAction, Panel
from explorer.maths.arrays import Floats
from explorer.scene import edits
from explorer.scene.scene import Scene
from explorer.window.playback import Playback
from explorer.window.session import Session

_ONE_ZOOM = 0.6  # seconds; turns of the wheel closer than this are undone together


class Pointer:
    def __init__(self, figure: Figure, session: Session, playback: Playback) -> None:
        self._figure, self._session, self._playback = figure, session, playback
        self.position: QPointF | None = None
        self._drag: Callable[[Floats], object] | None = None
        self._zoom_gesture, self._zoomed_at = object(), 0.0
        self._read: object = None  # what the last reading was of
        self._reading: tuple[Label | None, Floats | None] = None, None

    def press(self, event: QMouseEvent) -> None:
        self.position = event.position()
        panel, pixel, gesture = self._panel(), _pixel(event.position()), object()
        secondary = event.button() != Qt.MouseButton.LeftButton or bool(event.modifiers())
        if panel is None:
            return
        if isinstance(panel, ContourPanel):
            action: DragAction | None = (
                _panning(panel, pixel) if secondary else _moving_start(panel)
            )
        else:
            action = panel.drag_action(pixel, secondary)
        if action and action.once:
            self._session.edit(action.label, lambda scene: action.change(scene, pixel))
        elif action:
            label, change = action.label, action.change
            self._drag = lambda to: self._session.edit(label, lambda s: change(s, to), gesture)
        elif panel.step_at(pixel[0]) is not None:
            self._drag = lambda to: self._playback.seek(panel.step_at(to[0]) or 0)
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
        view = panel.plotted.home.zoomed(panel.zoom, factor, panel.axes.values(_pixel(position)))
        amount = panel.plotted.scaled_cost.amount
        self._session.edit("zoom", lambda s: edits.with_zoom(s, amount, view), self._zoom_gesture)

    def cursor(self) -> Qt.CursorShape:
        panel = self._panel()
        if isinstance(panel, ContourPanel):
            return Qt.CursorShape.CrossCursor
        if panel and self.position is not None:
            pixel = _pixel(self.position)
            if panel.step_at(pixel[0]) is not None or panel.drag_action(pixel, False):
                return Qt.CursorShape.PointingHandCursor
        return Qt.CursorShape.ArrowCursor

    def reading(self) -> tuple[Label | None, Floats | None]:
        """The values under the pointer as a label, and its θ in the original units."""
        panel = self._panel()
        if not isinstance(panel, ContourPanel) or self.position is None:
            return None, None
        pixel, step = _pixel(self.position), self._figure.step
        theta = panel.theta_under(pixel, step)
        read = weakref.ref(panel), pixel.tobytes(), theta.tobytes()
        if read != self._read:  # in playback it is mostly the same
            text = panel.reading(theta)
            label = Label.in_corner(text, panel.axes.area, panel.style, top=False, tabular=True)
            self._read = read
            self._reading = label, panel.plotted.scaled_cost.scaling.to_original(theta)
        return self._reading[0], None if self._drag else self._reading[1]

    def explanation(self) -> str:
        panel = self._panel()
        return panel.explanation(_pixel(self.position)) if panel and self.position else ""

    def _panel(self) -> Panel | None:
        if self.position is None or self._session.waiting:
            return None
        point = self.position.toPoint()
        under = (panel for panel in self._figure.panels[::-1] if panel.region.contains(point))
        return next(under, None)


def _moving_start(panel: ContourPanel) -> DragAction:
    area = panel.axes.area

    def change(scene: Scene, pixel: Floats) -> Scene:
        within = pixel.clip((area.left(), area.top()), (area.right(), area.bottom()))
        return edits.with_start_at(scene, panel.plotted, panel.axes.values(within))

    return DragAction("start", change)


def _panning(panel: ContourPanel, grabbed: Floats) -> DragAction:
    home, amount = panel.plotted.home, panel.plotted.scaled_cost.amount
    centre, size = home.box(panel.zoom)

    def change(scene: Scene, pixel: Floats) -> Scene:
        if (pixel == grabbed).all():
            return scene
        view = home.zoom(centre - (pixel - grabbed) / panel.axes.scale, size)
        return edits.with_zoom(scene, amount, view)

    return DragAction("pan", change)


def _pixel(position: QPointF) -> Floats:
    return np.array([position.x(), position.y()])
