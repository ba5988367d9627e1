"""The model: its kind, polynomial terms, useless features, held-out rows and penalty."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout

from explorer.scene import edits
from explorer.scene.models import MODELS
from explorer.scene.resolve.penalties import strongest, usual_strength
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import cost_at
from explorer.scene.scene import HIGHEST_DEGREE, Scene
from explorer.text.typed import parse_number
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import CheckBox, button, column, label, row
from explorer.window.widgets.choice import Choice
from explorer.window.widgets.dial import Dial

_KINDS = {name: kind.label for name, kind in MODELS.items()}
_DEGREES = {1: "1: straight", 2: "2: squares", 3: "3: cubes"}
_DEGREES |= {degree: str(degree) for degree in range(4, HIGHEST_DEGREE + 1)}
_PENALTIES = {
    "half-mse": {"none": "None", "ridge": "Ridge: (λ/2m) Σ θ²", "lasso": "Lasso: (λ/m) Σ |θ|"},
    "mse": {"none": "None", "ridge": "Ridge: (λ/m) Σ θ²", "lasso": "Lasso: (2λ/m) Σ |θ|"},
}
_COSTS = {"half-mse": "(1/2m) Σ (h − y)²", "mse": "(1/m) Σ (h − y)²"}
_HELD_OUT = (0.0, 0.2, 0.3, 0.5, 0.7, 0.8)
_STRENGTH_RANGE = 1e4


class ModelBox(Box):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session, preferences)
        model, inputs = self._set_model, self._set_inputs
        self.kind = Choice(
            "Model", "Logistic regression needs a two-valued target", partial(model, "kind")
        )
        self.cost = Choice("Cost", "With 1/m, J and every gradient double", partial(model, "cost"))
        self.degree = Choice(
            "Degree", "Add powers of the features, before scaling", partial(inputs, "degree")
        )
        self.products = CheckBox(
            "Products", "x₁x₂ as well as x₁² and x₂²", partial(inputs, "products")
        )
        self.roots = CheckBox("Roots", "Add each feature's square root", partial(inputs, "roots"))
        self.intercept = CheckBox(
            "Intercept", "Fit a constant term too", partial(model, "intercept")
        )
        self.add_moon = button(
            "Add a moon phase",
            "Add a random feature that tells nothing",
            partial(self._raise_input, "moons", 1),
        )
        self.add_moons = button(
            "+10", "Add ten moon phases", partial(self._raise_input, "moons", 10)
        )
        self.no_moons = button("None", "Remove every moon phase", partial(inputs, "moons", 0))
        self.held_out = Choice(
            "Hold out", "Rows that training and scaling never see", partial(inputs, "held_out")
        )
        self.redraw = button(
            "Redraw",
            "Draw the held-out rows and the moon phases anew",
            partial(self._raise_input, "seed", 1),
        )
        self.penalty = Choice("Penalty", "Pull the weights towards 0", self._choose_penalty)
        self.strength = Dial("λ", "The penalty's strength", self._set_strength, (1, 10), log=True)
        self._form = form = QFormLayout(verticalSpacing=4)
        form.addRow("Model", self.kind)
        form.addRow("Cost", self.cost)
        form.addRow("Degree", self.degree)
        form.addRow(row(self.products, self.roots, self.intercept, spacing=2))
        form.addRow(row(self.add_moon, self.add_moons, self.no_moons, None))
        form.addRow(label("Hold out"), row(self.held_out, self.redraw))
        form.addRow("Penalty", self.penalty)
        self.setLayout(column(form, self.strength))

    def show_result(self, result: Result) -> None:
        model, inputs = result.scene.model, result.scene.inputs
        self.kind.offer(_KINDS, model.kind)
        self.cost.offer(_COSTS, model.cost)
        self._form.setRowVisible(self.cost, MODELS[model.kind].quadratic)
        self.degree.offer(_DEGREES, inputs.degree)
        self.products.setChecked(inputs.products)
        data = result.scene.data
        self.products.setEnabled(inputs.degree > 1 and data is not None and len(data.features) > 1)
        self.roots.setChecked(inputs.roots)
        self.intercept.setChecked(model.intercept)
        self.no_moons.setEnabled(inputs.moons > 0)
        shares = sorted({*_HELD_OUT, inputs.held_out})
        self.held_out.offer(
            {s: f"{s:.0%} of rows" if s else "No rows" for s in shares}, inputs.held_out
        )
        self.redraw.setEnabled(bool(inputs.moons or inputs.held_out))
        self.penalty.offer(_PENALTIES[model.cost], model.penalty)
        self.strength.setVisible(model.penalty != "none")
        if model.penalty != "none" and result.problem:
            most = strongest(result.main_runs[-1].scaled_cost, model.penalty)
            self.strength.span = most / _STRENGTH_RANGE, most
            self.strength.show_value(model.strength)

    def _set_model(self, name: str, value: Any) -> None:
        self.session.edit("model", lambda scene: edits.with_model(scene, **{name: value}))

    def _set_inputs(self, name: str, value: Any) -> None:
        self.session.edit("features", lambda scene: edits.with_inputs(scene, **{name: value}))

    def _raise_input(self, name: str, by: int) -> None:
        self.session.edit(
            "features", lambda s: edits.with_inputs(s, **{name: getattr(s.inputs, name) + by})
        )

    def _choose_penalty(self, penalty: str) -> None:
        def change(scene: Scene) -> Scene:
            strength = usual_strength(cost_at(scene, scene.amount), penalty)
            return edits.with_model(scene, penalty=penalty, strength=strength)

        self.session.edit("penalty", change)

    def _set_strength(self, text: str, gesture: object) -> bool:
        def change(scene: Scene) -> Scene:
            return edits.with_model(scene, strength=parse_number(text, "λ"))

        return self.session.edit("λ", change, gesture)
