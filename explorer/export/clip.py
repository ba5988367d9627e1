"""An animation: the shots that it shows, for how many frames each, and their pixels."""

import dataclasses
import math
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QRegion

from explorer.export.page import Page
from explorer.export.work import work
from explorer.figures import pace
from explorer.figures.figure import Figure
from explorer.figures.options import FigureOptions
from explorer.figures.style import THEMES, colour
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene

FRAMES_A_SECOND = 25  # a GIF counts in hundredths of a second, which this divides
_MORPH_SECONDS = 2.4
_TRANSITION_SECONDS = 1.2  # of a morph between slides, as on the stage
_MOST_GLIDING_STEPS = 10  # in a compact clip; a longer run jumps from step to step
_OPENING_FRAMES, _CLOSING_FRAMES, _POSTER_FRAMES = 20, 50, 12
_WORK_A_FRAME = 25_000  # in steps on a small table, as work() counts
_FEWEST_INTERVALS = 4  # of a morph, however costly its runs are


class Shot(NamedTuple):
    scene: Scene
    step: int | None  # None is the end of the run, which may move in the morph
    frames: int = 1  # how long it stays
    exact: bool = False  # painted as a still picture is, since it stays long enough to be studied
    glide: float = 0.0  # the share of the way to the next step

    def resolved(self) -> tuple[Result, int]:
        result = resolve(self.scene)
        return result, result.steps if self.step is None else min(self.step, result.steps)


@dataclasses.dataclass(frozen=True)
class Clip:
    shots: list[Shot]
    options: FigureOptions
    loops: bool = True
    blank: tuple[QRectF, ...] = ()  # areas that are left as bare paper
    top: int = 0  # the rows of pixels that are cut off

    @property
    def frames(self) -> int:
        return sum(shot.frames for shot in self.shots)

    def with_poster(self) -> "Clip":
        """Opens on its end, because print, thumbnails and editors show only a GIF's first frame."""
        poster = self.shots[-1]._replace(frames=_POSTER_FRAMES)
        return dataclasses.replace(self, shots=[poster, *self.shots])

    def painted(
        self, size: QSize, figure: Figure | None = None
    ) -> Iterator[tuple[Shot, NDArray[np.uint32], QRect]]:
        """Each shot, its pixels (height, width) as 0xffRRGGBB, and the area that has changed.

        A shot is painted over the one before, in the same array, so only changes cost time.
        A `figure` that has shown the same saves laying it out again.
        """
        pixels = np.zeros((size.height(), size.width()), np.uint32)
        image = QImage(pixels.data, size.width(), size.height(), QImage.Format.Format_RGB32)
        figure = figure or Figure()
        for index, shot in enumerate(self.shots):
            region = figure.show(*shot.resolved(), size, self.options, shot.glide)
            if shot.exact or not index:
                region = QRegion(image.rect())
            with QPainter(image) as painter:
                painter.setClipRegion(region)
                figure.paint(painter, region, moving=not shot.exact)
                for area in self.blank:
                    painter.fillRect(area, colour(THEMES[self.options.theme].paper))
            kept = region.boundingRect().intersected(image.rect().adjusted(0, self.top, 0, 0))
            yield shot, pixels[self.top :], kept.translated(0, -self.top) if kept else kept


def clip_of(page: Page, compact: bool = False) -> Clip:
    """A `compact` descent takes as long in fewer shots, which makes a smaller file."""
    if page.morphs_from is not None:
        ends = page.morphs_from, page.slide.scene.amount
        shots = _morph(page, *ends, page.step, _TRANSITION_SECONDS)
        return Clip(shots, page.worded, loops=False)
    if page.settings.animation == "morph" and page.slide.motion != "still":
        seconds = page.settings.seconds or _MORPH_SECONDS
        shots = _morph(page, 0, 1, page.slide.last, seconds)
    else:
        shots = _descent(page, compact)
    for index, pause in ((0, _OPENING_FRAMES), (-1, _CLOSING_FRAMES)):
        shots[index] = shots[index]._replace(frames=shots[index].frames + pause, exact=True)
    return Clip(shots, page.worded)


def _descent(page: Page, compact: bool) -> list[Shot]:
    """The shots of a descent, at the pace of the window's playback."""
    first, last = page.steps
    natural = pace.duration(last - first)
    count = math.ceil((page.settings.seconds or natural) * FRAMES_A_SECOND)
    glides = not compact or last - first <= _MOST_GLIDING_STEPS
    stride = (2 if glides else 4) if compact else 1  # frames from one shot to the next
    times = (natural * (i - i % stride) / count for i in range(count))
    places = [pace.position_at(time, last - first) for time in times]
    if not glides:
        places = [(step, 0.0) for step, _ in places]
    return [
        Shot(page.slide.scene, first + step, len(list(same)), glide=glide)
        for (step, glide), same in groupby([*places, (last - first, 0.0)])
    ]


def _morph(page: Page, begin: float, end: float, step: int | None, seconds: float) -> list[Shot]:
    """Each shot shows whole runs of its own. Where they are costly, fewer shots stay longer."""
    frames = round(seconds * FRAMES_A_SECOND)
    each = max(work(resolve(replace(page.slide.scene, amount=amount))) for amount in (end, begin))
    intervals = min(max(int(frames * _WORK_A_FRAME / each), _FEWEST_INTERVALS), frames)
    starts = [frames * interval // intervals for interval in range(intervals + 1)]
    shots = []
    for start, stop in pairwise([*starts, frames + 1]):
        share = (1 - math.cos(math.pi * start / frames)) / 2
        scene = replace(page.slide.scene, amount=begin * (1 - share) + end * share)
        shots.append(Shot(scene, step, stop - start, exact=intervals == _FEWEST_INTERVALS))
    return shots
