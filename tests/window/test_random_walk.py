"""A seeded walk over every control, view and model. WALK_ACTIONS and WALK_SEED set a longer one."""

import os
import random
import re
import sys

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication

from explorer.figures.paint.canvas import Canvas
from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.problem import Problem
from explorer.scene.resolve.result import Result
from explorer.window.widgets.choice import Choice
from explorer.window.widgets.field import Field
from explorer.window.widgets.slider import Slider
from tests.benchmarks.timing import wheel
from tests.figures.painting import painted, pixels_of
from tests.window import acting
from tests.window.acting import (
    alive,
    at_both_speeds,
    click,
    drag,
    hover,
    picture,
    result_held_back,
    settle,
    slide,
    type_into,
)

ACTIONS = int(os.environ.get("WALK_ACTIONS", "300"))
SEED = int(os.environ.get("WALK_SEED", "1"))
TYPED = ["0", "1", "2", "7", "0,5", "-3", "1e-9", "1e6", "1e99", "250", "", "?", "1 2 3", "0.99"]
FORMULAS = ["x", "1", "1/x + y", "sqrt(x y)", "ln(x) + y^2", "x^y", "|x| + |y|", "e^(x^2)", "x +"]
FORMULAS += ["J(w) = w^4 - 3w^2 + w", "1/x", "sqrt(x)", "J(w, b) = (w - b)^2"]
# These open a dialog or end the walk; other tests cover them.
DIALOGS = (
    "open",
    "save",
    "export",
    "quit",
    "close lecture",
    "keys",
    "about",
    "tour",
    "lesson",
    "table",
    "present",
    "paste",
)
LONGEST_STEPPED_RUN = 2000
# What the caches and the window may hold at any time, however long the walk.
MOST_ALIVE = {Problem: 16, Result: 8, PlottedRun: 40}


class Walk:
    def __init__(self, window):
        self.window, self.random = window, random.Random(SEED)

    def one_of(self, kind):
        content = self.window.centralWidget()
        found = [
            each for each in content.findChildren(kind) if each.isVisible() and each.isEnabled()
        ]
        return self.random.choice(found)

    def spot(self):
        view = self.window.view
        return self.random.uniform(0, view.width()), self.random.uniform(0, view.height())

    def command(self):
        actions = self.window.commands.actions
        name = self.random.choice([name for name in actions if not name.startswith(DIALOGS)])
        actions[name].trigger()
        return name

    def undo(self):
        self.window.commands[self.random.choice(["undo", "undo", "redo"])].trigger()

    def button(self):
        button = self.one_of(QAbstractButton)
        if not button.text().lower().startswith((*DIALOGS, "take", "more f", "and ")):
            click(button)
        return button.text()

    def choice(self):
        choice = self.one_of(Choice)
        row = self.random.randrange(choice.count())
        if choice.model().item(row).isEnabled():
            choice.activated.emit(row)
        return choice.accessibleName(), row

    def field(self):
        field = self.one_of(Field)
        text = self.random.choice(FORMULAS if field.accessibleName() == "f(x, y)" else TYPED)
        type_into(field, text)
        field.setModified(False)
        return field.accessibleName(), text

    def slider(self):
        slider = self.one_of(Slider)
        slide(slider, self.random.random(), self.random.choice([0, 1, self.random.random()]))
        return slider.accessibleName()

    def mouse(self):
        button = self.random.choice([Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton])
        drag(self.window.view, [self.spot(), self.spot()], button)
        hover(self.window.view, self.spot())

    def zoom(self):
        wheel(self.window.view, QPointF(*self.spot()), self.random.choice([-6000, -240, 240, 6000]))

    def reseed(self):
        """Makes a new Problem, so that keeping old ones shows within a short walk."""
        seed = self.random.randrange(10**6)
        self.window.session.edit("seed", lambda scene: edits.with_inputs(scene, seed=seed))

    def one_parameter(self):
        """Chance alone would seldom leave one feature and no intercept."""

        def change(scene):
            if scene.data is None:
                return scene
            scene = edits.with_selection(scene, features=scene.data.features[:1])
            scene = edits.with_inputs(scene, degree=1, roots=False, moons=0)
            return edits.with_model(scene, intercept=False)

        self.window.session.edit("one parameter", change)

    def act(self):
        acts = [self.command] * 4 + [self.button, self.choice] * 3 + [self.field, self.slider] * 2
        acts += [self.reseed] * 3 + [self.one_parameter]
        act = self.random.choice([*acts, self.undo, self.mouse, self.mouse, self.zoom])
        return act.__name__, act()


@at_both_speeds
def test_no_exception_nan_stale_figure_or_growth(qtbot, window, monkeypatch, speed):
    monkeypatch.setattr("explorer.window.session.MORPH_MILLISECONDS", 30)
    if speed == "quick":  # as shipped, or the walk would sit through runs of a million steps
        monkeypatch.setattr("explorer.window.session.PATIENCE", 0.1)
    monkeypatch.setattr(acting, "awaited", None)  # the walk waits for itself, or gives up
    write, errors = Canvas.text, []

    def checked(canvas, text, *details, **options):
        assert not re.search(r"\b(nan|inf|None)\b|\de[-+]\d", text), text
        return write(canvas, text, *details, **options)

    monkeypatch.setattr(Canvas, "text", checked)
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, stack: errors.append(error))
    walk, session = Walk(window), window.session
    before = alive(*MOST_ALIVE)  # what other tests left
    for number in range(ACTIONS):
        if speed == "slow":  # so that actions land while a result is on its way
            with result_held_back(window):
                done = [walk.act() for _ in range(1 + number % 3)]
        else:
            done = walk.act()
        if session.waiting and session.scene.iterations > LONGEST_STEPPED_RUN:
            session.jobs.cancel()
        window.playback.pause()
        settle(qtbot, window)
        QApplication.processEvents()
        if errors:
            errors[0].add_note(f"after action {number}, {done}, on {session.scene}")
            raise errors[0]
        assert session.result.scene == session.scene, (number, done)
        if number % 10 == 0:
            window.banner.hide()
            view = window.view
            fresh = painted(
                session.scene, window.playback.step, view.size().toTuple(), **vars(view.options)
            )
            differences = np.abs(picture(view) - pixels_of(fresh[1])).max(axis=2)
            assert (differences > 60).sum() < 20, (number, done, session.scene)
        if number % (ACTIONS // 6 + 1) == 0 or number == ACTIONS - 1:
            counts = alive(*MOST_ALIVE) - before
            assert (counts <= list(MOST_ALIVE.values())).all(), (number, counts)
    assert resolve(session.scene) is session.result
