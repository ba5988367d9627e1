"""A Canvas that records on a Tape, and a FigureRecorder that records whole figures with it."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QRegion

from explorer.export.live.tape import GRID, Tape
from explorer.figures.figure import Figure
from explorer.figures.options import FigureOptions
from explorer.figures.paint.canvas import SHAPES, Canvas, Face
from explorer.figures.paint.fonts import text_width
from explorer.figures.panel import Panel
from explorer.figures.style import Style
from explorer.maths.arrays import Floats
from explorer.scene.resolve.result import Result


class Recorder(Canvas):
    def __init__(self, tape: Tape, style: Style, region: QRegion | None = None) -> None:
        super().__init__(style, region)
        self._tape = tape
        self._drawn: list[int] = []
        self.written: list[str] = []

    def finish(self) -> int:
        """The place on the tape of all that was drawn."""
        return self._tape.add("group", tuple(self._drawn))

    def clipped(self, rect: QRectF) -> AbstractContextManager[None]:
        whole = rect.toRect()
        return self._within("clip", *_on_grid(whole.x(), whole.y(), whole.width(), whole.height()))

    def lines(
        self, segments: Floats, ink: str, width: float, opacity: float = 1.0, capped: bool = True
    ) -> None:
        if len(segments):
            ends = self._tape.points(segments.reshape(-1, 2))
            self._add("lines", self._pen(ink, width, opacity, capped), ends)

    def curve(self, points: Floats, ink: str, width: float) -> None:
        if len(points):
            self._add("curve", self._pen(ink, width, 1.0, False), self._tape.outline(points))

    def fill(self, *loops: Floats, ink: str, opacity: float = 1.0, smooth: bool = True) -> None:
        outlines = (self._tape.outline(loop) for loop in loops if len(loop))
        self._add("fill", self._brush(ink, opacity), *outlines)

    def box(self, rect: QRectF, ink: str, opacity: float = 1.0, rounding: float = 0.0) -> None:
        rect = rect.normalized()
        sides = _on_grid(rect.x(), rect.y(), rect.width(), rect.height(), rounding * self.unit)
        self._add("box", self._brush(ink, opacity), *sides)

    def _stamp(self, shape: str, radius: float, places: Sequence[list[float]], ink: str) -> None:
        corners = () if shape == "circle" else (SHAPES[shape] * radius * GRID).round().ravel()
        stamp = self._tape.add("stamp", *_on_grid(radius), tuple(map(int, corners)))
        self._add("marks", self._brush(ink), stamp, self._tape.points(np.array(places)))

    def _write(self, text: str, x: float, y: float, face: Face, ink: str) -> None:
        if text.strip():
            self.written.append(text)
            text = text.encode(errors="replace").decode()  # JSON has no lone surrogates
            type = self._tape.add("type", ink, face[0] * GRID, *face[1:])
            self._add("text", type, text, *_on_grid(x, y, text_width(text, *face)))

    def _turned(self, x: float, y: float, degrees: float) -> AbstractContextManager[None]:
        return self._within("turn", *_on_grid(x, y), round(degrees, 2))

    @contextmanager
    def _within(self, kind: str, *values: float) -> Iterator[None]:
        outer, self._drawn = self._drawn, []
        yield
        inner, self._drawn = self._drawn, outer
        self._add(kind, tuple(inner), *values)

    def _add(self, *entry: str | float | tuple[int, ...]) -> None:
        self._drawn.append(self._tape.add(*entry))

    def _pen(self, ink: str, width: float, opacity: float, capped: bool) -> int:
        pixels = round(float(width) * self.unit * self.style.weight * GRID, 1)
        return self._tape.add("pen", ink, round(float(opacity), 3), pixels, capped)

    def _brush(self, ink: str, opacity: float = 1.0) -> int:
        return self._tape.add("brush", ink, round(float(opacity), 3))


class FigureRecorder:
    """Records the figure at one size. A panel that has not changed is not drawn again."""

    def __init__(self, tape: Tape, size: QSize) -> None:
        self.figure, self._tape, self._size = Figure(), tape, size
        self._parts: dict[Panel, int] = {}
        self.written: dict[Panel, list[str]] = {}  # the lines of text on each panel

    def record(self, result: Result, step: int, options: FigureOptions) -> int:
        """Gives the picture's place on the tape."""
        figure, known, self._parts = self.figure, self._parts, {}
        figure.show(result, 0, self._size, options)  # its own step would only cost finding damage
        for panel in figure.panels:
            if panel in known and type(panel).damage is Panel.damage:  # alike at every step
                self._parts[panel] = known[panel]
                continue
            page = QRegion(0, 0, self._size.width(), self._size.height())
            recorder = Recorder(self._tape, figure.style, page)
            panel.paint(recorder, step)
            self._parts[panel], self.written[panel] = recorder.finish(), recorder.written
        self.written = {panel: self.written[panel] for panel in figure.panels}
        return self._tape.add("group", tuple(self._parts.values()))


def _on_grid(*pixels: float) -> list[int]:
    return [round(each * GRID) for each in pixels]
