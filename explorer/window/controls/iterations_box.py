"""The number of iterations."""

import math

from msgspec.structs import replace

from explorer.scene import edits
from explorer.scene.resolve.result import Result
from explorer.scene.scene import MOST_ITERATIONS
from explorer.text.typed import parse_count
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import column, label, row
from explorer.window.widgets.field import Field
from explorer.window.widgets.slider import Slider

_SPAN = math.log1p(MOST_ITERATIONS)


class IterationsBox(Box):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session, preferences)
        tip = f"How many steps to take, from 0 to {MOST_ITERATIONS:,}"
        self.field = Field("Iterations", tip, self._typed, 104)
        self.slider = Slider("Iterations", tip, self._dragged)
        self.field.stepped.connect(self._stepped)
        self.slider.stepped = self._stepped
        heading = row(label("Iterations", "heading"), None, self.field)
        self.setLayout(column(heading, self.slider, spacing=2))

    def show_result(self, result: Result) -> None:
        self.field.show_value(str(result.scene.iterations))
        self.slider.show_share(math.log1p(result.scene.iterations) / _SPAN)

    def _typed(self, text: str) -> bool:
        return self.session.edit(
            "iterations", lambda scene: replace(scene, iterations=parse_count(text, "Iterations"))
        )

    def _stepped(self, up: bool) -> None:
        self.session.edit("iterations", lambda scene: edits.with_iterations_stepped(scene, up))

    def _dragged(self, share: float, gesture: object) -> None:
        count = round(float(f"{math.expm1(share * _SPAN):.2g}"))
        self.session.change("iterations", gesture, iterations=count)
