"""The optimizer and its settings, and the runs to compare it with."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFormLayout, QGridLayout

from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene import edits
from explorer.scene.checking import why_not_optimizer
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene
from explorer.text.typed import parse_count, parse_number
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import CheckBox, column, describe, label
from explorer.window.widgets.choice import Choice
from explorer.window.widgets.field import Field, number_text

_SETTINGS = {
    "momentum": ("Momentum β", "The share of the last move that carries on"),
    "rms_smoothing": ("Smoothing", "How long RMSProp remembers the gradient's size"),
    "beta1": ("β₁", "How long Adam remembers the gradient"),
    "beta2": ("β₂", "How long Adam remembers the gradient's size"),
    "batch_size": ("Batch size", "The rows that each step looks at"),
    "seed": ("Seed", "Decides the order of the rows"),
    "decay": ("Decay", "Step k uses α / (1 + decay·k)"),
}
_WHOLE = ("batch_size", "seed")
_RACE_TIP = "Race it against the others, at its own learning rate"


class OptimizerBox(Box):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session, preferences)
        self.choice = Choice(
            "Optimizer",
            "The update rule. Each keeps its own learning rate.",
            lambda name: session.edit("optimizer", lambda scene: edits.with_optimizer(scene, name)),
        )
        self.rule = label(role="quiet")
        self.fields = {
            name: Field(title, tip, partial(self._set, name))
            for name, (title, tip) in _SETTINGS.items()
        }
        self.epochs = Field(
            "Epochs", "Passes over all the rows; this sets the iterations", self._set_epochs
        )
        self._form = QFormLayout(verticalSpacing=4)
        for field in (*self.fields.values(), self.epochs):
            self._form.addRow(field.accessibleName(), field)
        self.rivals = {
            name: CheckBox(each.label, _RACE_TIP, partial(self._race, name))
            for name, each in OPTIMIZERS.items()
        }
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        for place, box in enumerate(self.rivals.values()):
            grid.addWidget(box, place // 2, place % 2)
        self.several = CheckBox(
            "Several learning rates",
            "Too small, good, oscillating and diverging, all at once",
            lambda on: session.edit("several rates", lambda s: edits.with_several_rates(s, on)),
        )
        self.pinned = CheckBox(
            "Pin this run",
            "Keep it as a ghost, to compare with the next (N)",
            lambda _: session.edit("pin", edits.with_pin_flipped),
        )
        # What grows and shrinks comes last, so that nothing moves under the pointer.
        parts = self.choice, label("Race against", "quiet"), grid
        self.setLayout(column(*parts, self.several, self.pinned, self.rule, self._form))

    def show_result(self, result: Result) -> None:
        scene, notation = result.scene, self.preferences.notation
        reasons = {name: why_not_optimizer(scene, name) for name in OPTIMIZERS}
        self.choice.offer({name: each.label for name, each in OPTIMIZERS.items()}, scene.optimizer)
        self.choice.rule_out(reasons)
        self.rule.setText(notation.rewritten("\n".join(OPTIMIZERS[scene.optimizer].rule)))
        running = [name for name in (scene.optimizer, *scene.rivals) if not reasons[name]]
        used = {"decay", *(setting for name in running for setting in OPTIMIZERS[name].settings)}
        for name, field in self.fields.items():
            self._form.setRowVisible(field, name in used)
            field.show_value(number_text(getattr(scene.settings, name)))
        self._form.setRowVisible(self.epochs, "seed" in OPTIMIZERS[scene.optimizer].settings)
        epochs = scene.iterations / _steps_per_epoch(result)
        # One digit more than the iterations have, so that it reads back as the same number of them.
        self.epochs.show_value(number_text(epochs, len(str(scene.iterations)) + 1))
        for name, box in self.rivals.items():
            box.setChecked(name in running and (name != scene.optimizer or len(set(running)) > 1))
            box.setEnabled(not reasons[name] and name != scene.optimizer)
            describe(box, box.text(), reasons[name] or _RACE_TIP)
        self.several.setChecked(scene.several_rates)
        self.pinned.setChecked(scene.pinned is not None)

    def _set(self, name: str, text: str) -> bool:
        def change(scene: Scene) -> Scene:
            value = (parse_count if name in _WHOLE else parse_number)(text, _SETTINGS[name][0])
            return replace(scene, settings=replace(scene.settings, **{name: value}))

        return self.session.edit("optimizer setting", change)

    def _set_epochs(self, text: str) -> bool:
        def change(scene: Scene) -> Scene:
            epochs = parse_number(text, "Epochs")
            steps = epochs * _steps_per_epoch(resolve(replace(scene, iterations=0)))
            return replace(scene, iterations=round(min(max(steps, -1), 1e18)))

        return self.session.edit("epochs", change)

    def _race(self, name: str, joins: bool) -> None:
        def change(scene: Scene) -> Scene:
            racing = {*scene.rivals, name} if joins else set(scene.rivals) - {name}
            return edits.with_rivals(scene, tuple(each for each in OPTIMIZERS if each in racing))

        self.session.edit("race", change)


def _steps_per_epoch(result: Result) -> int:
    return int(getattr(result.main_runs[0].run, "steps_per_epoch", 1))
