"""Someone who clicks and types at random: in the window, its dialogs, lessons and the hall."""

import random
import time

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QPlainTextEdit,
    QTabBar,
)
from shiboken6 import isValid

from explorer.scene import edits
from explorer.window.widgets.slider import Slider
from tests.benchmarks.timing import wheel
from tests.window.acting import click, drag, hover, is_offered, slide, type_into

NUMBERS = ["0", "1", "2", "7", "0,5", "-3", "1e-9", "1e6", "1e99", "250", "", "?", "1 2 3", "0.99"]
FORMULAS = ["x", "1", "1/x + y", "sqrt(x y)", "ln(x) + y^2", "x^y", "|x| + |y|", "e^(x^2)", "x +"]
FORMULAS += ["J(w) = w^4 - 3w^2 + w", "1/x", "sqrt(x)", "J(w, b) = (w - b)^2"]
WORDS = ["Why?", "{needed} at {alpha}", "{theta1 at 3}", r"$\frac{1}{2m}$", "$x^", "<b>&", "لماذا"]
KEYS = ["Right", "Right", "Left", "Up", "Down", "Space", "Return", "Escape", "Tab", "Period"]
KEYS += ["PageDown", "PageDown", "PageUp", *"12ABHRV"]
MOST_SLIDES = 12
LONGEST_STEPPED_RUN = 2000


class Walk:
    def __init__(self, window, seed, folder, replace):
        """`replace` is a setattr, by which the walk answers the system's own dialogs."""
        self.window, self.random, self.folder = window, random.Random(seed), folder
        rows = np.random.default_rng(seed).normal((50, 3, 0), (20, 1, 1), (30, 3))
        np.savetxt(folder / "table.csv", rows, delimiter=",", header="a,b,c", comments="")
        np.savetxt(folder / "history.txt", np.outer(1 - 0.8 ** np.arange(9), (3, 2, 1)))
        (folder / "empty.csv").touch()
        for owner, name, answer in (
            (QFileDialog, "getOpenFileNames", lambda *_: ([self.old_file()], "")),
            (QFileDialog, "getOpenFileName", lambda *_: (self.old_file(), "")),
            (QFileDialog, "getSaveFileName", lambda *_: (self.new_file(""), "")),
            (QFileDialog, "selectedFiles", lambda _: [self.new_file(".descent")]),
            (QFileDialog, "exec", lambda _: self.random.random() < 0.8),
            (
                QMessageBox,
                "exec",
                lambda box: box.standardButton(self.random.choice(box.buttons())),
            ),
            (QMessageBox, "question", lambda *_: QMessageBox.StandardButton.Yes),
        ):
            replace(owner, name, answer)

    def old_file(self):
        return str(self.random.choice(sorted(self.folder.iterdir())))

    def new_file(self, ending):
        return str(self.folder / f"{self.random.randrange(2)}{ending}")

    def dialogs(self):
        return [each for each in self.window.findChildren(QDialog) if each.isVisible()]

    def figure(self):
        return self.window.presenter.stage or self.window.view

    def one_of(self, kind):
        """Of the controls in the window that is in front."""
        found = [
            each
            for each in self.front.findChildren(kind)
            if each.isVisible() and each.isEnabled() and each.window() is self.front
        ]
        return self.random.choice(found) if found else None

    def spot(self, widget):
        return self.random.uniform(0, widget.width()), self.random.uniform(0, widget.height())

    def command(self):
        actions = self.window.commands.actions
        name = self.random.choice([name for name in actions if name != "quit"])
        actions[name].trigger()
        return name

    def undo(self):
        self.window.commands[self.random.choice(["undo", "undo", "redo"])].trigger()

    def lecture(self):
        """Chance alone would seldom make slides, or present them."""
        crowded = len(self.window.deck.lecture.slides) > MOST_SLIDES
        names = ["add slide", "update slide", "save", "present here", "next", "next", "next"]
        name = "close lecture" if crowded else self.random.choice(names)
        self.window.commands[name].trigger()
        return name

    def button(self):
        if button := self.one_of(QAbstractButton):
            name = button.text()
            if not getattr(button, "menu", lambda: None)():  # a menu would wait for a choice
                click(button)
            return name

    def choice(self):
        if (choice := self.one_of(QComboBox)) and choice.count():
            name, row = choice.accessibleName(), self.random.randrange(choice.count())
            if is_offered(choice, row):
                choice.setCurrentIndex(row)
                choice.activated.emit(row)
            return name, row

    def field(self):
        if field := self.one_of(QLineEdit):
            name = field.accessibleName()
            text = self.random.choice(FORMULAS if name == "f(x, y)" else NUMBERS + WORDS[:3])
            type_into(field, text)
            if isValid(field):  # Enter may have closed its dialog
                field.setModified(False)
            return name, text

    def words(self):
        if box := self.one_of(QPlainTextEdit):
            box.insertPlainText(text := self.random.choice(WORDS))
            return box.accessibleName(), text

    def entry(self):
        if entries := self.one_of(self.random.choice([QTabBar, QListWidget])):
            area = entries.viewport() if isinstance(entries, QListWidget) else entries
            click(area, self.spot(area))
            return entries.accessibleName()

    def slider(self):
        if slider := self.one_of(Slider):
            slide(slider, self.random.random(), self.random.choice([0, 1, self.random.random()]))
            return slider.accessibleName()

    def key(self):
        key = self.random.choice(KEYS)
        QTest.keyClick(
            self.figure() if self.front is self.window else self.front, Qt.Key[f"Key_{key}"]
        )
        return key

    def mouse(self):
        figure = self.figure()
        button = self.random.choice([Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton])
        start = self.spot(figure)
        drag(figure, [start, self.random.choice([start, self.spot(figure)])], button)
        hover(self.figure(), self.spot(self.figure()))

    def zoom(self):
        figure = self.figure()
        wheel(figure, QPointF(*self.spot(figure)), self.random.choice([-6000, -240, 240, 6000]))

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

    def leave(self):
        self.front.close()

    def wait(self):
        """Until the window is at rest, giving up on a run that would take long."""
        window, deadline = self.window, time.monotonic() + 60
        session = window.session
        window.playback.pause()
        QApplication.processEvents()
        jobs = window.opener.jobs
        while (
            session.morphing
            or session.moving
            or session.waiting
            or session.result.draft_after
            or jobs.busy
        ):
            if session.waiting and session.scene.iterations > LONGEST_STEPPED_RUN:
                session.jobs.cancel()
            assert time.monotonic() < deadline, "the result never came"
            time.sleep(0.001)
            QApplication.processEvents()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def act(self):
        stage, dialogs = self.window.presenter.stage, self.dialogs()
        modal = QApplication.activeModalWidget()
        self.front = modal or stage or self.random.choice([self.window, *dialogs[-1:]])
        acts = [self.button, self.choice] * 3 + [self.field, self.slider] * 2
        acts += [self.words, self.entry, self.key]
        if self.front is stage:
            acts = [self.key] * 8 + [self.mouse, self.button, self.field] * 2 + [self.zoom]
        if self.front is self.window:
            acts += [self.command] * 4 + [self.lecture, self.mouse] * 2 + [self.reseed] * 3
            acts += [self.one_parameter, self.undo, self.zoom]
        else:
            acts += [self.leave] * 2
        act = self.random.choice(acts)
        return type(self.front).__name__, act.__name__, act()
