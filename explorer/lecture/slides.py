"""A lecture: a list of slides, each a Scene with words and a range of steps."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from explorer.errors import InputError
from explorer.lecture.checking import check_parts
from explorer.lecture.slide_parts import Callout, Parts, Question
from explorer.maths.formula.evaluation import parse
from explorer.progress import report
from explorer.scene.checking import check
from explorer.scene.models import MODELS
from explorer.scene.resolve.problem import problem_of
from explorer.scene.scene import Function, Scene, Source
from explorer.scene.sources import carried_over, has_columns, lacked_columns
from explorer.tables.phrases import listed, quoted

_Step = Annotated[int, Meta(ge=0)]


class Slide(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, weakref=True):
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
    hint: str = ""  # for the challenge
    explanation: str = ""  # once it is solved
    question: Question | None = None  # the answers on offer, where the slide asks first
    parts: Parts = Parts()
    callouts: tuple[Callout, ...] = ()
    formulas: bool = True  # $…$ in its words is typeset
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
            check_parts(self)
        except InputError as error:
            raise InputError(f"{context}: {error}") from error

    def steps(self, length: int) -> tuple[int, int]:
        """The first and last step to show of a run of this length."""
        last = length if self.last is None else min(self.last, length)
        return last if self.motion == "still" else min(self.first, last), last


class Lecture(Struct, frozen=True):
    slides: tuple[Slide, ...] = ()
    keep_other_columns: bool = False  # save whole tables, and not only what the slides use

    @property
    def sources(self) -> list[Source]:
        """Those of the slides, each once."""
        return list(dict.fromkeys(s.scene.data.source for s in self.slides if s.scene.data))

    def other_columns(self, source: Source) -> list[str]:
        """The columns of a user's table that no slide uses, edited or not."""
        used: set[str] = set()
        for slide in self.slides:
            if (data := slide.scene.data) and data.source.unedited is source.unedited:
                used |= data.columns_used
        columns = () if source.built_in else source.unedited.table.columns
        return [column.name for column in columns if column.name not in used]

    def check(self) -> None:
        """Raise InputError for the first slide that is impossible."""
        for number, slide in enumerate(self.slides, 1):
            report(number / len(self.slides))
            slide.check(f"in slide {number}")

    def spliced(self, start: int, stop: int, *slides: Slide) -> "Lecture":
        return replace(self, slides=(*self.slides[:start], *slides, *self.slides[stop:]))

    def moved(self, index: int, to: int) -> "Lecture":
        return self.spliced(index, index + 1).spliced(to, to, self.slides[index])

    def with_table(self, source: Source) -> "Lecture":
        """Put newer data into every slide that has its columns.

        Slides on another table, or on a function, stay as they are. A slide on the older
        version of this table is refused if one of its columns is gone.
        """
        on_data = {n: s.scene.data for n, s in enumerate(self.slides, 1) if s.scene.data}
        if not on_data:
            raise InputError(f"No slide uses columns that {source.title} has.")
        fitting = [data.source for data in on_data.values() if has_columns(source, data)]
        older = {_stem(each) for each in (source, *fitting)}
        slides = list(self.slides)
        for number, data in on_data.items():
            slide, context = slides[number - 1], f"{source.title} does not suit slide {number}"
            if has_columns(source, data):
                slides[number - 1] = replace(slide, scene=carried_over(slide.scene, source))
                slides[number - 1].check(context)
            elif not fitting or _stem(data.source) in older:
                lacked = listed([quoted(name) for name in lacked_columns(source, data)])
                cure = " Name its columns with --names." if source.table.lacks_names else ""
                raise InputError(f"{context}: it has no numbers under {lacked}.{cure}")
        return replace(self, slides=tuple(slides))

    def not_using(self, source: Source) -> str:
        """A sentence that names the slides on anything but this table, if there are any."""
        others = [
            number
            for number, slide in enumerate(self.slides, 1)
            if not (slide.scene.data and slide.scene.data.source is source)
        ]
        if not others:
            return ""
        slides = f"slide{'s' if len(others) > 1 else ''} {listed(others)}"
        return f"Left unchanged, being on another table or a function: {slides}."


def _stem(source: Source) -> str:
    """What all versions of a table share, even after a reload or in a format 1 file."""
    return source.title.removesuffix(" (edited)")
