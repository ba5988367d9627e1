"""Where a run starts, and the test that may stop it early."""

import re

from msgspec.structs import replace

from explorer.scene import edits
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene
from explorer.text.typed import parse_number, typed_form
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import CheckBox, column, label, row
from explorer.window.widgets.field import Field

_USUAL_TOLERANCE = 1e-3


class RunBox(Box):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session, preferences)
        self._tolerance = _USUAL_TOLERANCE
        self.start = Field(
            "Start",
            "The start in the original units, intercept first, or nothing for all zeros. "
            "You can also click on the contours.",
            lambda text: session.edit("start", lambda scene: _with_typed_start(scene, text)),
        )
        self.stop = CheckBox(
            "Stop if J falls < ε",
            "The stopping test: end the run at the first step that lowers J by less than ε",
            lambda on: session.change("stopping test", tolerance=self._tolerance if on else None),
        )
        self.tolerance = Field("ε", "The stopping test's ε", self._typed_tolerance, 84)
        self.setLayout(
            column(row(label("Start"), self.start), row(self.stop, None, self.tolerance))
        )

    def show_result(self, result: Result) -> None:
        scene = result.scene
        start = scene.start or (0.0,) * len(result.main_runs[0].run.start)
        self.start.show_value(";  ".join(typed_form(value, 5) for value in start))
        self._tolerance = scene.tolerance or self._tolerance
        self.stop.setChecked(scene.tolerance is not None)
        self.tolerance.show_value(typed_form(self._tolerance, 6))

    def _typed_tolerance(self, text: str) -> bool:
        return self.session.edit(
            "ε", lambda scene: replace(scene, tolerance=parse_number(text, "ε"))
        )


def _with_typed_start(scene: Scene, text: str) -> Scene:
    parts = re.split(r",?[;\s]+", text.strip(" ;()[]"))
    if len(parts) == 1:  # 1,2,3
        parts = parts[0].split(",")
    start = tuple(parse_number(part, "Each part of the start") for part in parts if part)
    return edits.with_start(scene, start or None)
