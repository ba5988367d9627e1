"""The Rates and Weights views."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QPainter

from explorer.errors import Cancelled
from explorer.figures.options import FigureOptions
from explorer.figures.side_views.rates import PresentRate, RateCurves
from explorer.figures.side_views.weights import WeightsPanel
from explorer.progress import reporting_to
from explorer.scene import edits
from explorer.scene.resolve.learning_rates import alpha_at
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.side_views.rates import numbers, sweeps
from tests.figures.painting import painted, panels_of, pixels_of, scene_of
from tests.wording.random_scenes import has_arrived

pytestmark = pytest.mark.usefixtures("qapp")


def steps_by_hand(cost, start, alpha, momentum=0.0):
    x, y = (cost.scaling.design(cost.problem.training.x), cost.problem.training.y)
    best = np.linalg.lstsq(x, y)[0]
    lowest, best = np.mean((x @ best - y) ** 2), cost.scaling.to_original(best)
    theta, v, away = cost.from_original(start), 0, []
    for _ in range(2001 if momentum else 5001):
        off = np.abs(cost.scaling.to_original(theta) / best - 1).max() > 0.01
        away.append(off or np.mean((x @ theta - y) ** 2) > 1.001 * lowest)
        v = momentum * v + x.T @ (x @ theta - y) / len(y)
        theta = theta - alpha * v
    return np.flatnonzero(away).max() + 1


@pytest.mark.parametrize(("options", "momentum"), [("", 0), ("--optimizer momentum", 0.9)])
def test_the_curves_count_the_steps_of_the_update_rule(options, momentum):
    scene = scene_of(options)
    for sweep in sweeps(scene):
        short = np.flatnonzero(sweep.steps < 4900)
        pairs = [(sweep.alphas[i], sweep.steps[i]) for i in (short[0], short[-1])]
        for alpha, steps in (*pairs, sweep.best):
            exact = steps_by_hand(sweep.scaled_cost, scene.start, alpha, momentum)
            assert exact <= steps <= exact * (1 if (alpha, steps) == sweep.best else 1.005)
        assert sweep.best[1] <= 1.01 * sweep.steps.min()


def test_changing_alpha_or_scaling_runs_nothing_again():
    scene = scene_of("--optimizer momentum")
    assert sweeps(scene) == sweeps(replace(edits.with_alpha(scene, 0.0, 1e-3), amount=1.0))


def test_real_runs_report_rising_progress_and_can_be_cancelled():
    result, shares = resolve(scene_of("--optimizer nesterov --momentum 0.5")), []

    def listen(share):
        shares.append(share)
        if share > 0.55:
            raise Cancelled

    with reporting_to(listen), pytest.raises(Cancelled):
        sweeps(result.scene)
    assert shares == sorted(shares)


def test_a_limit_is_called_local_unless_the_cost_is_quadratic():
    for options, start in (("--function bowl", "local limit"), ("", "limit")):
        scene = scene_of(f"--view rates {options}")
        (panel,) = panels_of(painted(scene)[0], RateCurves)
        limits = [label.text for label in panel.labels() if "limit" in label.text]
        assert len(limits) == len(panel.curves) == (1 if options else 2)
        assert all(text.startswith(start) for text in limits)
        assert numbers(resolve(scene))["curves"][0]["limit_is_local"] == bool(options)


@pytest.mark.parametrize("compare", [False, True])
def test_a_click_sets_alpha_for_the_nearest_curve(window, qtbot, compare):
    session = window.session
    session.edit("view", lambda s: edits.with_side_view(s, name="rates"))
    session.change("compare", object(), compare=compare, amount=float(compare))

    def click(pixel):
        qtbot.mouseClick(window.view, Qt.MouseButton.LeftButton, pos=QPoint(*map(round, pixel)))

    raw, scaled = panels_of(window.view.figure, RateCurves)[0].curves
    click(scaled.best)
    assert (session.scene.amount, alpha_at(session.scene, 1.0)) == (1, scaled.sweep.best[0])
    click(raw.points[30])
    assert alpha_at(session.scene, 0.0) == pytest.approx(raw.sweep.alphas[30], rel=0.05)
    assert session.scene.amount == compare
    marker = panels_of(window.view.figure, PresentRate)[0]
    assert marker.at == pytest.approx(raw.points[30], abs=1.5)


def test_a_run_that_ends_as_it_swings_through_is_not_said_to_have_arrived():
    scene = scene_of("--view rates --optimizer momentum --scaling zscore --iterations 2000")
    plotted = resolve(scene).main_runs[0]
    first = next(step for step in range(2000) if has_arrived(plotted, step))
    assert first < 0.8 * plotted.run.steps_needed
    (marker,) = panels_of(painted(replace(scene, iterations=first))[0], PresentRate)
    assert marker.text.endswith(f"is close at step {first}, for now")


def test_weights_of_any_size_fill_their_own_lanes():
    scene = scene_of("--view weights --sample houses-ft2 --start 0 0 0")
    (panel,) = panels_of(painted(scene)[0], WeightsPanel)
    minimum, edges = resolve(scene).main_runs[0].scaled_cost.objective.minimum, panel.surround.edges
    assert np.abs(minimum).max() > 100 * np.abs(minimum).min()
    zero, best = panel.heights(0 * minimum), panel.heights(minimum)
    assert ((edges[:-1] < best) & (zero < edges[1:])).all()
    assert (zero - best > 0.2 * np.diff(edges)).all()


def test_lasso_reads_exactly_zero_for_the_moon():
    options = "--view weights --scaling zscore --moons 1 --iterations 200"
    for penalty, is_zero in (("--lasso 400", True), ("--ridge 400", False)):
        (panel,) = panels_of(painted(scene_of(f"{options} {penalty}"))[0], WeightsPanel)
        assert [text == "0" for text in panel.readings(200)] == [False] * 3 + [is_zero]


@pytest.mark.parametrize("size", [(560, 380), (1000, 610), (1700, 1000)])
def test_every_one_of_many_weights_is_in_a_lane(size):
    scene = scene_of("--view weights --degree 10 --moons 30 --scaling zscore")
    (panel,) = panels_of(painted(scene, size=size)[0], WeightsPanel)
    assert sorted(i for lane in panel.surround.lanes for i in lane.weights) == list(range(96))
    assert np.diff(panel.surround.edges).min() >= 19 * panel.style.unit


def test_a_click_on_the_weights_seeks(window, qtbot):
    window.session.edit("view", lambda s: edits.with_side_view(s, name="weights"))
    middle = panels_of(window.view.figure, WeightsPanel)[0].surround.area.center().toPoint()
    qtbot.mouseClick(window.view, Qt.MouseButton.LeftButton, pos=middle)
    assert window.playback.step == window.playback.last // 2


@pytest.mark.parametrize(
    ("before", "after", "steps"),
    [
        ("weights", "weights", (7, 9)),
        ("weights --iterations 5000", "weights --iterations 5000", (3001, 2000)),
        ("weights --alpha 0.02", "weights --alpha 0.02", (2, 30)),
        ("rates --alpha 0.001", "rates --alpha 0.5", (0, 0)),
        ("rates --alpha 1e-9", "rates --alpha 0.001", (0, 0)),
    ],
)
def test_repainting_the_damage_gives_the_whole_picture(before, after, steps):
    size, first, second = (560, 420), scene_of(f"--view {before}"), scene_of(f"--view {after}")
    second = replace(second, subject=first.data)
    figure, image = painted(first, steps[0], size, panel="detail")
    damage = figure.show(resolve(second), steps[1], QSize(*size), FigureOptions(panel="detail"))
    with QPainter(image) as painter:
        painter.setClipRegion(damage)
        figure.paint(painter, damage)
    whole = painted(second, steps[1], size, panel="detail")[1]
    assert np.abs(pixels_of(image) - pixels_of(whole)).max() < 40


def test_nothing_is_given_away_before_the_answer():
    def hidden(options):
        return painted(scene_of(f"{options} --alpha 0.001"), 30, panel="detail", revealed=False)

    weak, strong = (hidden(f"--view weights --ridge {each}")[1] for each in (1, 5000))
    assert weak == strong
    figure = hidden("--view rates")[0]
    assert not panels_of(figure, RateCurves)[0].curves
    assert panels_of(figure, PresentRate)[0].text == "α = 0.001"


def test_the_printed_counts_are_exact():
    scene = scene_of("--view rates")
    curve, sweep = numbers(resolve(scene))["curves"][0], sweeps(scene)[0]
    short = [pair for pair in zip(curve["alphas"], curve["steps"], strict=True) if pair[1] < 4900]
    assert len(short) > 1
    for alpha, steps in short:
        assert steps == steps_by_hand(sweep.scaled_cost, scene.start, alpha, 0)
