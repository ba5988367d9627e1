"""A slide's challenge: its goal, a hint, and the explanation that solving it earns."""

import math

from msgspec.structs import replace

from explorer.errors import InputError
from explorer.lecture.slides import Slide
from explorer.scene.scene import MOST_ITERATIONS
from explorer.text.typed import parse_count, parse_number
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.editor.page import Page
from explorer.window.lecture.editor.text_fields import Line
from explorer.window.widgets.basics import column, holder, label, row
from explorer.window.widgets.choice import Choice
from explorer.window.widgets.field import Field, number_text

_KINDS = {"": "No challenge", "steps": "Converge within", "cost": "Start where J is below"}
_USUAL_STEPS = 10
_GIVEAWAYS = {"steps": {"reason", "limit"}, "cost": {"minimum"}}  # parts that tell the solution


class ChallengePage(Page):
    def __init__(self, deck: Deck) -> None:
        super().__init__(deck)
        self.kind = Choice("Challenge", "What the student must achieve, in any way", self._choose)
        self.kind.setFixedWidth(190)
        self.goal = Field("Goal", "The number to beat", self._set_goal, 90)
        self._unit = label("steps")
        self.hint = Line("Hint", "Shown to whoever asks for it", self.into("hint"))
        tip = "Takes the caption's place once the challenge is solved"
        self.explanation = Line("Explanation", tip, self.into("explanation"))
        self._words = holder(column(self.hint, self.explanation, spacing=4))
        self.numbers = label("{needed} and the like are of the unsolved run.", "quiet", wrap=True)
        goal = row(self.kind, self.goal, self._unit, self.numbers, None)
        goal.setStretchFactor(self.numbers, 100)
        self.setLayout(column(goal, self._words, None, spacing=4))

    def show_slide(self, slide: Slide) -> None:
        kind, goal = "", ""
        if slide.goal_cost is not None:
            kind, goal = "cost", number_text(slide.goal_cost)
        elif slide.goal_steps is not None:
            kind, goal = "steps", str(slide.goal_steps)
        self.kind.offer(_KINDS, kind)
        self.goal.show_value(goal)
        for part in (self.goal, self.numbers, self._words):
            part.setVisible(bool(kind))
        self._unit.setVisible(kind == "steps")
        self.hint.show_text(slide.hint)
        self.explanation.show_text(slide.explanation)

    def _choose(self, kind: str) -> None:
        """A goal for J begins halfway between the start's J and the lowest."""
        slide, run = self.slide, self.deck.session.result.main_runs[-1].run
        steps = cost = None
        if kind == "steps":
            steps = _USUAL_STEPS if slide.goal_steps is None else slide.goal_steps
        elif kind == "cost":
            halfway = float(f"{(run.cost(0) + run.objective.lowest) / 2:.3g}")
            halfway = halfway if math.isfinite(halfway) else 0.0  # f may be undefined there
            cost = halfway if slide.goal_cost is None else slide.goal_cost
        parts = replace(slide.parts, hidden=slide.parts.hidden.union(_GIVEAWAYS.get(kind, ())))
        self.deck.edit("challenge", goal_steps=steps, goal_cost=cost, parts=parts)

    def _set_goal(self, text: str) -> bool:
        try:
            if self.slide.goal_cost is not None:
                self.deck.edit("goal", goal_cost=parse_number(text, "The goal"))
            elif 0 <= (steps := parse_count(text, "The goal")) <= MOST_ITERATIONS:
                self.deck.edit("goal", goal_steps=steps)
            else:
                raise InputError(f"The goal must be from 0 to {MOST_ITERATIONS:,} steps.")
        except InputError as error:
            self.deck.session.failed.emit(str(error))
            return False
        return True
