"""What an animation shows, and for how long."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from explorer.export.request import Page
from explorer.export.settings import Settings
from explorer.figures import pace
from explorer.figures.options import FigureOptions
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene

FRAMES_A_SECOND = 25  # a GIF counts in hundredths of a second, which this divides
_MORPH_SECONDS = 2.4
_OPENING_TICKS, _CLOSING_TICKS, _POSTER_TICKS = 20, 50, 12


class Shot(NamedTuple):
    scene: Scene
    step: int | None  # None is the end of the run, which may move in the morph
    ticks: int = 1  # the frames for which it stays
    exact: bool = False  # painted as a still picture is, since it stays long enough to be studied

    def resolved(self) -> tuple[Result, int]:
        result = resolve(self.scene)
        return result, result.steps if self.step is None else min(self.step, result.steps)


@dataclass(frozen=True)
class Clip:
    shots: list[Shot]
    options: FigureOptions

    @cached_property
    def ticks(self) -> int:
        return sum(shot.ticks for shot in self.shots)

    @property
    def seconds(self) -> float:
        return self.ticks / FRAMES_A_SECOND

    def with_poster(self) -> "Clip":
        """Opens on its end, because print, thumbnails and editors show only a GIF's first frame."""
        return Clip([self.shots[-1]._replace(ticks=_POSTER_TICKS), *self.shots], self.options)


def clip_of(page: Page, settings: Settings) -> Clip:
    if settings.animation == "morph" and page.slide.motion != "still":
        shots = _morph(page, settings.seconds or _MORPH_SECONDS)
    else:
        shots = _descent(page, settings.seconds)
    for index, pause in ((0, _OPENING_TICKS), (-1, _CLOSING_TICKS)):
        shots[index] = shots[index]._replace(ticks=shots[index].ticks + pause, exact=True)
    return Clip(shots, page.worded)


def _descent(page: Page, seconds: float | None) -> list[Shot]:
    """At the window's pace, which ends any run within seconds."""
    first, last = page.steps
    natural = pace.duration(last - first)
    count = math.ceil((seconds or natural) * FRAMES_A_SECOND)
    steps = [first + pace.step_at(natural * tick / count, last - first) for tick in range(count)]
    return [Shot(page.slide.scene, step, len(list(same))) for step, same in groupby([*steps, last])]


def _morph(page: Page, seconds: float) -> list[Shot]:
    count = round(seconds * FRAMES_A_SECOND)
    amounts = ((1 - math.cos(math.pi * tick / count)) / 2 for tick in range(count + 1))
    return [Shot(replace(page.slide.scene, amount=amount), page.slide.last) for amount in amounts]
