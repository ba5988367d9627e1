"""What figures draw on: a few primitives, and the markers, arrows and text made of them."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager

import numpy as np
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QRegion

from explorer.figures.geometry import inside
from explorer.figures.paint.fonts import LINE_HEIGHT, fit, text_width
from explorer.figures.style import Style
from explorer.maths.arrays import Floats

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
Face = tuple[int, bool, bool]  # of type: its size in pixels, bold, and with tabular digits
Coats = tuple[tuple[float, str], ...]  # of a marker, from the largest: radius in pixels, and ink
_EVERYWHERE = QRegion(-100_000, -100_000, 200_000, 200_000)
_FEW = 12  # markers, up to which Python sorts out the unwanted ones faster than numpy
_CAP_MIDDLE = 0.364  # of the type size, above the baseline


def _corners(radii: list[float], turn: float = 0.0) -> Floats:
    angles = (np.arange(len(radii)) + turn) * 2 * np.pi / len(radii)
    return np.column_stack([np.sin(angles), -np.cos(angles)]) * np.array(radii)[:, None]


SHAPES = {
    "circle": _corners([1.0] * 20),
    "diamond": _corners([1.28] * 4),
    "square": _corners([1.25] * 4, 0.5),
    "triangle": _corners([1.4] * 3),
    "wedge": _corners([1.4] * 3, 0.5),
    "left": _corners([1.4] * 3, 0.25),
    "right": _corners([1.4] * 3, 0.75),
    "hexagon": _corners([1.1] * 6),
    "pentagon": _corners([1.15] * 5),
    "plus": _corners([1.3, 1.3, 0.55] * 4, -0.5),
    "cross": _corners([1.3, 1.3, 0.55] * 4, 1.0),
    "star": _corners([1.0, 0.42] * 5),
}


class Canvas(ABC):
    """Positions are in pixels; widths, radii and type sizes are in the style's units.

    An ink is a colour, as "#rrggbb". To record a figure, implement the abstract methods.
    """

    moving = False  # whether cached images and rough contours may stand in for exact ones

    def __init__(self, style: Style, region: QRegion | None = None) -> None:
        self.style, self.theme, self.unit = style, style.theme, style.unit
        self.preview: Floats | None = None  # the θ under the pointer, in the original units
        self.glide = 0.0  # how far the markers are on their way to the next step, from 0 to 1
        self.region = _EVERYWHERE if region is None else region  # nothing outside it need be drawn
        self.wants_all = region is None  # it holds all of the panel that is being painted

    @abstractmethod
    def clipped(self, rect: QRectF) -> AbstractContextManager[None]: ...

    @abstractmethod
    def lines(
        self, segments: Floats, ink: str, width: float, opacity: float = 1.0, capped: bool = True
    ) -> None:
        """Segments (k, 4). Capped ones reach half their width past each end, so that they join."""

    @abstractmethod
    def curve(self, points: Floats, ink: str, width: float) -> None: ...

    @abstractmethod
    def fill(self, *loops: Floats, ink: str, opacity: float = 1.0, smooth: bool = True) -> None:
        """Polygons (k, 2); one within another is a hole. An edge that is not smooth is faster."""

    @abstractmethod
    def box(self, rect: QRectF, ink: str, opacity: float = 1.0, rounding: float = 0.0) -> None: ...

    @abstractmethod
    def _stamp(self, shape: str, radius: float, places: Sequence[list[float]], ink: str) -> None:
        """One of SHAPES, with a radius in pixels, filled at each place."""

    @abstractmethod
    def _write(self, text: str, x: float, y: float, face: Face, ink: str) -> None:
        """From the left end of its baseline."""

    @abstractmethod
    def _turned(self, x: float, y: float, degrees: float) -> AbstractContextManager[None]:
        """Draw with the origin at (x, y), turned clockwise."""

    @property
    def hairline(self) -> float:
        """The thinnest line's width in units. In motion it is one pixel, which Qt draws fastest."""
        pixels = 1 if self.moving else max(round(0.7 * self.unit), 1)
        return pixels / (self.unit * self.style.weight)

    def wants(self, left: float, top: float, width: float, height: float) -> bool:
        """Whether any of a rectangle is being painted. Skipping the rest saves much in playback."""
        return abs(left) + abs(top) < 1e5 and (
            self.wants_all
            or self.region.intersects(
                QRect(int(left) - 1, int(top) - 1, int(width) + 3, int(height) + 3)
            )
        )

    def dirty(self, rect: QRectF) -> QRectF:
        """The part of a rectangle that is being painted."""
        return QRectF(self.region.intersected(rect.toAlignedRect()).boundingRect())

    def rules(self, segments: Floats, ink: str, width: float) -> None:
        """Level and upright segments, such as ticks. They may move onto whole pixels."""
        self.lines(segments, ink, width)

    def scribble(self, segments: Floats, ink: str) -> None:
        """Hundreds of hairlines in motion, whose edges nobody can see."""
        self.lines(segments, ink, self.hairline)

    def line(self, ends: tuple[float, float, float, float], ink: str, width: float) -> None:
        self.lines(np.array([ends]), ink, width, capped=False)

    def marker(self, at: Floats, shape: str, ink: str, radius: float, hollow: bool = False) -> None:
        self.markers(at[None], shape, ink, radius, 2.6 if shape == "star" else 1.4, hollow)

    def legend_marker(self, x: float, y: float, shape: str, ink: str, radius: float = 4) -> None:
        """At the start of a line of text. It follows the size of type, not the weight of lines."""
        self.marker(np.array([x + 8 * self.unit, y]), shape, ink, radius / self.style.weight)

    def markers(
        self, points: Floats, shape: str, ink: str, radius: float, rim: float, hollow: bool = False
    ) -> None:
        """Shapes with a rim of paper, so that they stand out from whatever lies under them."""
        size = self.unit * self.style.weight
        reach = 1.5 * (radius + rim) * size
        side = 2 * reach
        if len(points) > _FEW:
            wanted = QRectF(self.region.boundingRect()).adjusted(-reach, -reach, reach, reach)
            places = points[inside(points, wanted)].tolist()
        else:
            places = [
                p for p in points.tolist() if self.wants(p[0] - reach, p[1] - reach, side, side)
            ]
        if places:
            paper = self.theme.paper
            coats = (
                ((radius + rim) * size, paper),
                (radius * size, ink),
                ((radius - 2.1) * size, paper),
            )
            self._coat(shape, coats[not rim : 2 + hollow], places)

    def _coat(self, shape: str, coats: Coats, places: Sequence[list[float]]) -> None:
        for radius, ink in coats:
            self._stamp(shape, radius, places, ink)

    def arrow(self, start: Floats, end: Floats, ink: str, width: float = 1.8) -> None:
        tail, tip = complex(*start.tolist()), complex(*end.tolist())
        length = abs(tip - tail)
        head = min(5.2 * width * self.unit * self.style.weight, length * 0.6)
        along = (tip - tail) * (head / (length or 1))
        neck, across = tip - 0.9 * along, 0.42j * along
        self.line((tail.real, tail.imag, neck.real, neck.imag), ink, width)
        outline = np.array([[tip], [tip - along - across], [tip - along + across]])
        self.fill(outline.view(np.float64), ink=ink)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        ink: str,
        align: float = LEFT,
        *,
        bold: bool = False,
        tabular: bool = False,
        room: float = math.inf,
    ) -> float:
        """One line of plain text, centred on the height y, within `room`. Gives its width."""
        pixels = round(size * self.unit)
        width = text_width(text, pixels, bold, tabular)
        if width > room:
            (text,), pixels = fit(text, pixels, bold, room, 1)
            width, tabular = text_width(text, pixels, bold), False
        left = x - align * width
        if self.wants(left, y - pixels, width, 2 * pixels):
            self._write(text, left, y + _CAP_MIDDLE * pixels, (pixels, bold, tabular), ink)
        return width

    def write(self, text: str, x: float, y: float, pixels: int, ink: str, bold: bool) -> None:
        """Words that have been measured and placed already, from the left end of their baseline."""
        self._write(text, x, y, (pixels, bold, False), ink)

    def turned_text(
        self, text: str, x: float, y: float, degrees: float, size: float, room: float
    ) -> None:
        """An axis's name, centred on (x, y)."""
        turn, wanted, reach = math.radians(degrees), self.wants_all, 0.7 * size * self.unit
        across, down = (abs(f(turn)) * room / 2 + reach for f in (math.cos, math.sin))
        if self.wants(x - across, y - down, 2 * across, 2 * down):
            self.wants_all = True  # the region is not in the turned coordinates
            with self._turned(x, y, degrees):
                self.text(text, 0, 0, size, self.theme.ink, CENTRE, room=room)
            self.wants_all = wanted

    def paragraph(
        self, text: str, rect: QRectF, size: float, ink: str, *, bold: bool = False
    ) -> float:
        """Wrapped text that shrinks to stay in the rectangle. Gives the height at which it ends."""
        pixels = round(size * self.unit)
        most = max(int(rect.height() / (size * self.unit * LINE_HEIGHT) + 0.1), 1)
        lines, pixels = fit(text, pixels, bold, rect.width(), most)
        height = pixels * LINE_HEIGHT
        for number, line in enumerate(lines):
            y = rect.top() + (number + 0.5) * height
            self.text(line, rect.left(), y, pixels / self.unit, ink, bold=bold)
        return rect.top() + len(lines) * height
