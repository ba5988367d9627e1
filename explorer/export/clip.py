"""An animation: the shots that it shows, for how many frames each, and their pixels."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QImage, QPainter, QRegion

from explorer.export.page import Page
from explorer.figures import pace
from explorer.figures.figure import Figure
from explorer.figures.options import FigureOptions
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene

FRAMES_A_SECOND = 25  # a GIF counts in hundredths of a second, which this divides
_MORPH_SECONDS = 2.4
_OPENING_FRAMES, _CLOSING_FRAMES, _POSTER_FRAMES = 20, 50, 12


class Shot(NamedTuple):
    scene: Scene
    step: int | None  # None is the end of the run, which may move in the morph
    frames: int = 1  # how long it stays
    exact: bool = False  # painted as a still picture is, since it stays long enough to be studied
    glide: float = 0.0  # the share of the way to the next step

    def resolved(self) -> tuple[Result, int]:
        result = resolve(self.scene)
        return result, result.steps if self.step is None else min(self.step, result.steps)


@dataclass(frozen=True)
class Clip:
    shots: list[Shot]
    options: FigureOptions

    @property
    def frames(self) -> int:
        return sum(shot.frames for shot in self.shots)

    def with_poster(self) -> "Clip":
        """Opens on its end, because print, thumbnails and editors show only a GIF's first frame."""
        return Clip([self.shots[-1]._replace(frames=_POSTER_FRAMES), *self.shots], self.options)

    def painted(self, size: QSize) -> Iterator[tuple[Shot, NDArray[np.uint32], QRect]]:
        """Each shot, its pixels (height, width) as 0xffRRGGBB, and the area that has changed.

        A shot is painted over the one before, in the same array, so only changes cost time.
        """
        pixels = np.zeros((size.height(), size.width()), np.uint32)
        image = QImage(pixels.data, size.width(), size.height(), QImage.Format.Format_RGB32)
        figure = Figure()
        for index, shot in enumerate(self.shots):
            region = figure.show(*shot.resolved(), size, self.options, shot.glide)
            if shot.exact or not index:
                region = QRegion(image.rect())
            with QPainter(image) as painter:
                painter.setClipRegion(region)
                figure.paint(painter, region, moving=not shot.exact)
            yield shot, pixels, region.boundingRect().intersected(image.rect())


def clip_of(page: Page) -> Clip:
    morphs = page.settings.animation == "morph" and page.slide.motion != "still"
    shots = _morph(page) if morphs else _descent(page)
    for index, pause in ((0, _OPENING_FRAMES), (-1, _CLOSING_FRAMES)):
        shots[index] = shots[index]._replace(frames=shots[index].frames + pause, exact=True)
    return Clip(shots, page.worded)


def _descent(page: Page) -> list[Shot]:
    """The shots of a descent, at the pace of the window's playback."""
    first, last = page.steps
    natural = pace.duration(last - first)
    count = math.ceil((page.settings.seconds or natural) * FRAMES_A_SECOND)
    places = [pace.position_at(natural * i / count, last - first) for i in range(count)]
    return [
        Shot(page.slide.scene, first + step, len(list(same)), glide=glide)
        for (step, glide), same in groupby([*places, (last - first, 0.0)])
    ]


def _morph(page: Page) -> list[Shot]:
    count = round((page.settings.seconds or _MORPH_SECONDS) * FRAMES_A_SECOND)
    amounts = ((1 - math.cos(math.pi * i / count)) / 2 for i in range(count + 1))
    return [Shot(replace(page.slide.scene, amount=amount), page.slide.last) for amount in amounts]
