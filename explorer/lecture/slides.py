"""A lecture: a list of slides, each a Scene with words and a range of steps."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from explorer.errors import InputError
from explorer.lecture.checking import check_parts
from explorer.lecture.newer_data import older_versions, with_edits_of
from explorer.lecture.slide_parts import Callout, Choice, Parts, Question
from explorer.maths.formula.evaluation import parse
from explorer.progress import report
from explorer.scene.checking import check
from explorer.scene.models import MODELS
from explorer.scene.resolve.problem import problem_of
from explorer.scene.scene import Function, Scene, Source, parameter_count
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
    controls: frozenset[str] | None = None  # those of CONTROLS that a lesson shows; None is all

    @property
    def is_challenge(self) -> bool:
        return self.goal_steps is not None or self.goal_cost is not None

    @property
    def asked_question(self) -> Question | None:
        """Its question, if that is asked first and offers any answers."""
        return self.question if self.ask and self.question and self.question.choices else None

    @property
    def words_alone(self) -> bool:
        return self._hides_with_other_plots("contours")

    def _hides_with_other_plots(self, part: str) -> bool:
        side_view = {"view"} if self.scene.display.side_view.name else set()
        return self.parts.hidden >= {part, "cost", *side_view}

    @property
    def places(self) -> list[tuple[float, ...]]:
        """The θ of each label, and of each answer that is a place."""
        choices = self.question.choices if self.question else ()
        pinned: tuple[Callout | Choice, ...] = (*self.callouts, *choices)
        return [each.theta for each in pinned if each.theta is not None]

    def with_scene(self, scene: Scene) -> "Slide":
        """Labels and places are dropped if the new model has more parameters, or fewer."""
        if parameter_count(scene) == parameter_count(self.scene):
            return replace(self, scene=scene)
        question = self.question or Question()
        worded = tuple(choice for choice in question.choices if choice.theta is None)
        return replace(
            self, scene=scene, callouts=(), question=Question(worded) if worded else None
        )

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
        still = self.motion == "still" or self.words_alone or self._hides_with_other_plots("path")
        return last if still else min(self.first, last), last


class Lecture(Struct, frozen=True):
    slides: tuple[Slide, ...] = ()
    keep_other_columns: bool = False  # save whole tables, and not only what the slides use
    for_students: bool = False  # it opens as a lesson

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

    def copy_for_students(self) -> "Lecture":
        """Without the notes, or any column that the slides do not use."""
        return Lecture(tuple(replace(slide, notes="") for slide in self.slides), for_students=True)

    def refreshed(self, source: Source) -> tuple["Lecture", str]:
        """Put newer data into the slides on its older version, and say what that leaves out.

        Edited and switched-off rows are carried over where the newer data still has them.
        It is refused if it lacks a column that one of those slides uses.
        """
        on_data = {n: s.scene.data for n, s in enumerate(self.slides, 1) if s.scene.data}
        if not on_data:
            raise InputError(f"No slide uses columns that {source.title} has.")
        older = older_versions(source, list(dict.fromkeys(on_data.values())))
        slides, unedited, switched_on = list(self.slides), [], []
        versions = {source.edits: source}  # so that slides with equal edits share a table
        for number, data in on_data.items():
            if data.source.plain_title not in older:
                continue
            slide, context = slides[number - 1], f"{source.title} does not suit slide {number}"
            if not has_columns(source, data):
                lacked = listed([quoted(name) for name in lacked_columns(source, data)])
                cure = " Name its columns with --names." if source.table.lacks_names else ""
                raise InputError(f"{context}: it has no numbers under {lacked}.{cure}")
            edited, lost = with_edits_of(data, source)
            scene = carried_over(slide.scene, versions.setdefault(edited.edits, edited))
            slides[number - 1] = slide.with_scene(scene)
            slides[number - 1].check(context)
            if lost:
                unedited.append(number)
            if scene.data and len(scene.data.switched_off) < len(data.switched_off):
                switched_on.append(number)
        lecture = replace(self, slides=tuple(slides))
        pinned = [
            n
            for n in on_data
            if self.slides[n - 1].places and slides[n - 1] is not self.slides[n - 1]
        ]
        dropped = [n for n in pinned if not slides[n - 1].places]
        news = (
            lecture.not_using(source),
            _about("Edits were dropped, as their rows are not in the new table", unedited),
            _about("Rows that were switched off have changed or gone, so check", switched_on),
            _about("Labels and places were dropped, as the model has other terms", dropped),
            _about(
                "Labels and places stay where they were, so check",
                [n for n in pinned if n not in dropped],
            ),
        )
        return lecture, " ".join(filter(None, news))

    def not_using(self, source: Source) -> str:
        """A sentence that names the slides on anything but this table, if there are any."""
        others = [
            number
            for number, slide in enumerate(self.slides, 1)
            if not (slide.scene.data and slide.scene.data.source.unedited is source.unedited)
        ]
        return _about("Left unchanged, being on another table or a function", others)


def _about(news: str, numbers: list[int]) -> str:
    return f"{news}: slide{'s' if len(numbers) > 1 else ''} {listed(numbers)}." if numbers else ""
