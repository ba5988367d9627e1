"""Which data or function is open, what to look for in it, and how many of its rows are used."""

from functools import cache

from msgspec.structs import replace
from PySide6.QtCore import Qt

from explorer.maths.formula.evaluation import FormulaError, parse
from explorer.maths.objectives.surface import gallery
from explorer.scene import edits, sources
from explorer.scene.functions import function_scene
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Function, Inputs, Scene
from explorer.window.commands import Commands
from explorer.window.controls.box import Box
from explorer.window.controls.column_picker import ColumnPicker
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import Button, column, label, row
from explorer.window.widgets.choice import Choice
from explorer.window.widgets.field import Field

_HINT_LENGTH = 110  # characters that fit
_TYPED = "x^2 + 10y^2"


@cache
def subjects() -> dict[str, str]:
    """All that can be opened without a file, by key."""
    return {
        **{name: sample.title for name, sample in sources.samples().items()},
        "generated": "Make your own data",
        **{f"surface {name}": f"Surface: {entry.title}" for name, entry in gallery().items()},
        "typed": "Type a function",
    }


def subject_of(scene: Scene) -> str | None:
    subject = scene.subject
    if isinstance(subject, Function):
        return f"surface {subject.gallery}" if subject.gallery else "typed"
    return "generated" if subject.source.recipe else subject.source.sample


def subject_scene(key: str) -> Scene:
    if key == "generated":
        return sources.generated_scene()
    if key in sources.samples():
        return sources.sample_scene(key)
    return function_scene(_TYPED if key == "typed" else key.removeprefix("surface "))


class DataBox(Box):
    follows_motion = False

    def __init__(self, session: Session, preferences: Preferences, commands: Commands) -> None:
        super().__init__(session, preferences)
        self._own: Scene | None = None  # the user's table stays on the list, as they left it
        self.choice = Choice("Data", "Choose a sample, or drop a table on the window", self._chosen)
        self.formula = Field(
            "f(x, y)", "As on a blackboard: x^2 + 10y^2, or sin(x) cos(y)", self._typed
        )
        self.picker = ColumnPicker(session, preferences)
        self.picker.hide()  # or it would read the columns of a sample, at launch
        self.hint = label(role="quiet", wrap=True)
        self.hint.setFixedHeight(46)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        table, opening = Button(commands["table"], "flat"), Button(commands["open"], "flat")
        heading = row(label("Data", "heading"), None, table, opening, spacing=0)
        self.setLayout(
            column(heading, self.choice, self.formula, self.picker, self.hint, spacing=4)
        )

    def show_result(self, result: Result) -> None:
        scene, key = result.scene, subject_of(result.scene)
        if key not in subjects():
            self._own, key = scene, None
        own: dict[str | None, str] = {None: self._own.title} if self._own else {}
        self.choice.offer({**own, **subjects()}, key)
        self.formula.setVisible(scene.function is not None)
        self.formula.show_value(scene.function.text if scene.function else "")
        self.picker.setVisible(bool(scene.data and not scene.data.source.built_in))
        self.hint.setText(_hint(result))

    def _chosen(self, key: str | None) -> None:
        scene = self.preferences.as_preferred(subject_scene(key)) if key else self._own
        if scene and scene != self.session.scene:
            self.session.open(scene)

    def _typed(self, text: str) -> bool:
        try:
            if text not in gallery():
                parse(text)
        except FormulaError as error:
            self.formula.reject(text, error.position)
            self.session.refuse(str(error))
            return False

        def change(scene: Scene) -> Scene:
            typed = function_scene(text)
            kept = ("optimizer", "settings", "rivals", "iterations")
            typed = replace(typed, **{name: getattr(scene, name) for name in kept})
            display = scene.display
            return edits.with_display(typed, side_view=display.side_view, marks=display.marks)

        if taken := self.session.edit("function", change):
            self.session.opened.emit()
        return taken


def _hint(result: Result) -> str:
    scene, problem = result.scene, result.problem
    if problem is None:
        entry = gallery().get((scene.function and scene.function.gallery) or "")
        return (
            entry.hint
            if entry
            else "Type f in x and y, or in x alone. Click to start somewhere else."
        )
    source = problem.data.source
    if source.recipe:
        return (
            "Ranges stretch the ellipses and correlation tilts them. Scaling cures only the first."
        )
    sample = sources.samples().get(source.sample or "")
    as_shipped = sample and sample.features == problem.data.features and scene.inputs == Inputs()
    hint = sample.hint if sample and as_shipped else ""
    if not hint:
        told = problem.brief_notes or problem.rows_used
        with_codings = " ".join([told, *problem.codings])
        return with_codings if len(with_codings) < _HINT_LENGTH and not source.built_in else told
    if problem.summary.rows == source.table.rows:
        return hint
    return f"{hint} {problem.summary.rows:,} of {source.table.rows:,} rows used."
