"""Where a run starts, and the test that may stop it early."""

import re

import numpy as np
from msgspec.structs import replace

from explorer.errors import InputError
from explorer.maths.arrays import Floats
from explorer.scene import edits
from explorer.scene.checking import check, solves_intercept
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import cost_at
from explorer.scene.scene import Scene, parameter_count
from explorer.text.typed import parse_number
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import CheckBox, column, label, row
from explorer.window.widgets.choice import Choice
from explorer.window.widgets.field import Field, number_text

_USUAL_TOLERANCE = 1e-3
_SOLVED = "solved"  # in the place of a θ₀ that has no start
_UNITS = {True: "in scaled units", False: "in original units"}
_WRAPPING = re.compile(r"[A-Za-z_][\w.]*\(|,\s*dtype=[\w.]+|[()\[\]]")  # as in array([1., 2.])
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)")


class RunBox(Box):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session, preferences)
        self._tolerance = _USUAL_TOLERANCE
        self._scaled = True  # the units of the plot in sight, until the user chooses the others
        tip = "θ, intercept first, as in 1; 2.5; −3, or nothing for zeros. Or click the contours."
        self.start = Field("Start", tip, self._typed_start)
        tip = "θ for the scaled features, as on the plot, or for the features as in the table"
        self.units = Choice("Units of the start", tip, self._choose_units)
        self.units.setFixedWidth(160)
        policy = self.units.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.units.setSizePolicy(policy)
        self.stop = CheckBox(
            "Stop if J falls < ε",
            "The stopping test: end the run at the first step that lowers J by less than ε",
            lambda on: session.change("stopping test", tolerance=self._tolerance if on else None),
        )
        self.tolerance = Field("ε", "The stopping test's ε", self._typed_tolerance, 84)
        heading, stopping = (
            row(label("Start"), None, self.units),
            row(self.stop, None, self.tolerance),
        )
        self.setLayout(column(heading, self.start, stopping))

    def show_result(self, result: Result) -> None:
        scene, plotted = result.scene, result.main_runs[-1]
        self.units.offer(_UNITS, self._scaled)
        self.units.setVisible(scene.amount > 0)
        if self._scaled and scene.amount:
            start = _without_rounding_noise(plotted.run.start)
        else:
            start = np.array(scene.start or np.zeros_like(plotted.run.start))
        parts = [number_text(value, 5) for value in start]
        if plotted.scaled_cost.solves_intercept:
            parts[0] = _SOLVED
        self.start.show_value(";  ".join(parts))
        self._tolerance = scene.tolerance or self._tolerance
        self.stop.setChecked(scene.tolerance is not None)
        self.tolerance.show_value(number_text(self._tolerance))

    def _choose_units(self, scaled: bool) -> None:
        self._scaled = scaled
        self.show_result(self.session.result)

    def _typed_start(self, text: str) -> bool:
        scaled = self._scaled

        def change(scene: Scene) -> Scene:
            typed = parse_start(text.strip().removeprefix(_SOLVED))
            if solves_intercept(scene) and len(typed) == parameter_count(scene) - 1:
                typed = (0.0, *typed)
            return _with_start(scene, typed, scaled and scene.amount > 0)

        return self.session.edit("start", change)

    def _typed_tolerance(self, text: str) -> bool:
        return self.session.edit(
            "ε", lambda scene: replace(scene, tolerance=parse_number(text, "ε"))
        )


def parse_start(text: str) -> tuple[float, ...]:
    """Numbers parted by semicolons, or else by spaces, or else by commas. Brackets are ignored."""
    text = _WRAPPING.sub("", text).strip()
    if ";" in text:
        parts = text.split(";")
    elif re.search(r"\s", text):
        parts = re.split(r"\s*,?\s+", text.rstrip(","))
    elif unclear := _THOUSANDS.search(text):
        raise InputError(f"“{unclear[0]}” could be one number or two; put ; between the numbers.")
    else:
        parts = text.split(",")
    return tuple(parse_number(part, "Each part of the start") for part in parts if part.strip())


def _with_start(scene: Scene, typed: tuple[float, ...], scaled: bool) -> Scene:
    """A number that is as the field showed it keeps the digits that the field left out."""
    as_typed = edits.with_start(scene, typed or None)
    check(as_typed)
    if not typed:
        return as_typed
    cost = cost_at(scene, scene.amount if scaled else 0.0)
    before = cost.from_original(scene.start)
    shown = [parse_number(number_text(value, 5), "") for value in before]
    start = np.where(np.equal(typed, shown), before, typed)
    return edits.with_start(scene, tuple(cost.scaling.to_original(start).tolist()))


def _without_rounding_noise(theta: Floats) -> Floats:
    return np.where(np.abs(theta) < 1e-13 * np.abs(theta).max(), 0.0, theta)
