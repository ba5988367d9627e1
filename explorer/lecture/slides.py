"""A lecture: a list of slides, each a Scene with words and a range of steps."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from explorer.errors import InputError
from explorer.maths.formula.evaluation import parse
from explorer.scene.checking import check
from explorer.scene.models import MODELS
from explorer.scene.resolve.problem import problem_of
from explorer.scene.scene import Function, Scene, Source
from explorer.scene.sources import carried_over, has_columns

_Step = Annotated[int, Meta(ge=0)]


class Slide(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    scene: Scene
    title: str = ""
    caption: str = ""  # may hold numbers from the run: see captions.py
    notes: str = ""
    first: _Step = 0
    last: _Step | None = None  # None is the end of the run
    motion: Literal["play", "step", "still"] = "play"  # what a click does with the range of steps
    ask: bool = False  # hide the path and the verdict until the first click
    answer: str = ""  # replaces the caption once they show
    goal_steps: _Step | None = None  # a challenge: converge within so many steps
    goal_cost: float | None = None  # or another: put the start where J is below this
    unfold: str = ""  # the id of the sidebar section that a lesson opens for this slide

    def check(self, context: str) -> None:
        """Raise InputError if the scene is impossible, without running it."""
        scene = self.scene
        try:
            check(scene)
            if isinstance(scene.subject, Function):
                parse(scene.subject.text)
            elif MODELS[scene.model.kind].classifies:
                _ = problem_of(scene.subject, scene.inputs).classes
            else:
                problem_of(scene.subject, scene.inputs)
        except InputError as error:
            raise InputError(f"{context}: {error}") from error

    def steps(self, length: int) -> tuple[int, int]:
        """The first and last step to show of a run of this length."""
        last = length if self.last is None else min(self.last, length)
        return last if self.motion == "still" else min(self.first, last), last


class Lecture(Struct, frozen=True):
    slides: tuple[Slide, ...] = ()

    def spliced(self, start: int, stop: int, *slides: Slide) -> "Lecture":
        return Lecture((*self.slides[:start], *slides, *self.slides[stop:]))

    def moved(self, index: int, to: int) -> "Lecture":
        return self.spliced(index, index + 1).spliced(to, to, self.slides[index])

    def with_table(self, source: Source) -> "Lecture":
        """Put newer data into every slide that has its columns, and keep all else."""
        fits = [
            slide.scene.data is not None and has_columns(source, slide.scene.data)
            for slide in self.slides
        ]
        if not any(fits):
            raise InputError(f"No slide uses columns that {source.title} has.")
        slides = []
        for number, (slide, fit) in enumerate(zip(self.slides, fits, strict=True), 1):
            slides.append(replace(slide, scene=carried_over(slide.scene, source)) if fit else slide)
            slides[-1].check(f"{source.title} does not suit slide {number}")
        return Lecture(tuple(slides))
