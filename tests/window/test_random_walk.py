"""A seeded walk over all that can be clicked. WALK_ACTIONS and WALK_SEED set a longer one."""

import os
import re
import sys

import numpy as np

from explorer.caching import forget_unused
from explorer.figures.paint.canvas import Canvas
from explorer.lecture.file import load_lecture
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.problem import Problem
from explorer.scene.resolve.result import Result
from explorer.window.lecture.plot_cursor import PlotCursor
from tests.figures.painting import painted, pixels_of
from tests.window import acting
from tests.window.acting import alive, at_both_speeds, picture, result_held_back
from tests.window.walk import Walk

ACTIONS = int(os.environ.get("WALK_ACTIONS", "300"))
SEED = int(os.environ.get("WALK_SEED", "1"))
# What the window may hold at any time, however long the walk.
MOST_ALIVE = {Problem: 8, Result: 8, PlottedRun: 40}


def held():
    """Not counting what only a Cache holds, as each of those has a size."""
    forget_unused()
    return alive(*MOST_ALIVE)


def stale_pixels(window):
    view = window.view
    for floating in (window.banner, *view.findChildren(PlotCursor)):
        floating.hide()
    shown = picture(view)
    size = view.size().toTuple()
    _, fresh = painted(window.session.scene, window.playback.step, size, **vars(view.options))
    return (np.abs(shown - pixels_of(fresh)).max(axis=2) > 60).sum()


@at_both_speeds
def test_no_exception_nan_stale_figure_or_growth(window, monkeypatch, tmp_path, speed):
    monkeypatch.setattr("explorer.window.session.MORPH_MILLISECONDS", 30)
    if speed == "quick":  # as shipped, or the walk would sit through runs of a million steps
        monkeypatch.setattr("explorer.window.session.PATIENCE", 0.1)
    monkeypatch.setattr(acting, "awaited", None)  # the walk waits for itself, or gives up
    write, errors = Canvas.text, []

    def checked(canvas, text, *details, **options):
        typed = "1e-9" in text  # as a title, say
        assert typed or not re.search(r"\b(nan|inf|None)\b|\de[-+]\d", text), text
        return write(canvas, text, *details, **options)

    monkeypatch.setattr(Canvas, "text", checked)
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, stack: errors.append(error))
    walk, session, opened = Walk(window, SEED, tmp_path, monkeypatch.setattr), window.session, set()
    before = held()  # what other tests left
    for number in range(ACTIONS):
        if speed == "slow":  # so that actions land while a result is on its way
            with result_held_back(window):
                done = [walk.act() for _ in range(1 + number % 3)]
        else:
            done = walk.act()
        walk.wait()
        if errors:
            errors[0].add_note(f"after action {number}, {done}, on {session.scene}")
            raise errors[0]
        assert session.result.scene == session.scene, (number, done)
        for path in tmp_path.glob("*.descent"):  # whatever saves must open
            if (version := path.read_bytes()) not in opened:
                opened = {version, *list(opened)[:8]}
                load_lecture(path)
        if number % 10 == 0 and window.view.isVisible():
            window.playback.pause()
            assert stale_pixels(window) < 20, (number, done, session.scene)
        if number % (ACTIONS // 6 + 1) == 0 or number == ACTIONS - 1:
            counts = held() - before
            assert (counts <= list(MOST_ALIVE.values())).all(), (number, counts)
    assert resolve(session.scene) is session.result
    for dialog in walk.dialogs():
        dialog.close()
