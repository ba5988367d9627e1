"""The marks on the contours, by their geometry."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LogisticRegression, Ridge

from explorer.figures.contours.panel import ContourPanel
from explorer.figures.marks.overlay import Marks
from explorer.scene import edits
from explorer.scene.resolve.penalty_path import penalty_path
from explorer.scene.resolve.pipeline import resolve
from tests.figures.painting import painted, panels_of, pixels_of, scene_of

pytestmark = pytest.mark.usefixtures("qapp")


def marked(options, *wanted):
    (panel,) = panels_of(painted(scene_of(options), panel="contours")[0], ContourPanel)
    marks = Marks(panel.axes, panel.style, panel.plotted, frozenset(wanted))
    return panel, marks.parts[0 if "field" in wanted else -1]


def downhill_by_differences(panel, pixel, step):
    def cost(at):
        return panel.plotted.scaled_cost.objective.value(panel.theta_under(at, step))

    slope = np.array([cost(pixel - nudge) - cost(pixel + nudge) for nudge in 1e-3 * np.eye(2)])
    return slope / np.hypot(*slope)


@pytest.mark.parametrize(
    "options", ["", "--lasso 300", "--sample penguin-sex --scaling zscore", "--function rosenbrock"]
)
def test_the_components_add_up_to_the_step_and_meet_the_contour_squarely(options):
    panel, mark = marked(options, "components")
    now = panel.step_view(25)
    parts, step = mark.parts(now), now.next - now.here
    times = float(parts.note.split()[-1][:-1].replace(",", "")) if parts.note else 1
    assert parts.arrows == pytest.approx(np.diag(step) * times)
    assert np.hypot(*step) * times > 40 * panel.style.unit
    assert parts.normal == pytest.approx(downhill_by_differences(panel, now.here, 25), abs=1e-4)


@pytest.mark.parametrize(
    "options", ["--sample houses-ft2", "--others-best", "--optimizer sgd", "--optimizer adam"]
)
def test_no_right_angle_is_marked_where_there_is_none(options):
    panel, mark = marked(options, "components")
    assert mark.parts(panel.step_view(3)).normal is None


def test_momentum_carries_on_the_last_move():
    panel, mark = marked("--optimizer momentum --scaling zscore", "components")
    before, now = panel.step_view(3), panel.step_view(4)
    arrows = mark.parts(now).arrows
    times = arrows.sum(axis=0) / (now.next - now.here)
    assert arrows[1] == pytest.approx(0.9 * (now.here - before.here) * times)


@pytest.mark.parametrize("options", ["", "--lasso 300", "--function rosenbrock"])
def test_the_field_points_downhill(options):
    panel, mark = marked(options, "field")
    for place, arrow in list(zip(mark.places, mark.directions(panel.step_view(5)), strict=True))[
        ::9
    ]:
        expected = downhill_by_differences(panel, place, 5)
        assert arrow / np.hypot(*arrow) == pytest.approx(expected, abs=1e-3)


def test_the_axes_are_the_hessians_eigenvectors():
    panel, mark = marked("", "axes")
    x = panel.plotted.scaled_cost.problem.training.x
    lines = dict(mark.lines(panel.step_view(0)))
    for name, vector in zip(("gentle", "steep"), np.linalg.eigh(x.T @ x)[1].T, strict=True):
        along = np.diff(panel.axes.values(lines[name]), axis=0)[0]
        assert abs(along @ vector) == pytest.approx(np.hypot(*along))


def test_only_what_depends_on_the_step_moves():
    for options, moves in (("--scaling zscore --ridge 9", False), ("--ridge 9", True)):
        panel, _ = marked(options, "jump")
        wanted = frozenset({"field", "axes", "jump"})
        assert Marks(panel.axes, panel.style, panel.plotted, wanted).moves == moves


def test_the_solution_view_draws_one_jump():
    panel, mark = marked("", "jump")
    ((start, tip),) = mark.ends
    assert start == pytest.approx(panel.start)
    assert np.hypot(*(tip - panel.star)) < 10


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ("--ridge 40", lambda points: np.hypot(*points.T)),
        ("--lasso 400", lambda points: np.abs(points).sum(axis=-1)),
        ("--ridge 40 --axes 0 1", lambda points: np.abs(points[..., 1])),
    ],
)
def test_the_penalty_is_the_same_all_along_its_outline(options, size):
    panel, mark = marked(f"--scaling zscore --start 0 0 0 {options}")
    points = panel.axes.values(mark.outline.reshape(-1, 2))
    assert len(points) > 1
    assert size(points) == pytest.approx(size(panel.axes.values(panel.star)), rel=1e-3)


def test_the_penalty_is_painted():
    pixels = pixels_of(painted(scene_of("--scaling zscore --ridge 40"))[1])
    assert (pixels == (0x8A, 0x3F, 0xC2)).all(axis=2).sum() > 100


@pytest.mark.parametrize(
    ("options", "oracle"),
    [
        ("--ridge 1", lambda strength, m: Ridge(strength)),
        ("--ridge 1 --no-intercept", lambda strength, m: Ridge(strength, fit_intercept=False)),
        ("--lasso 1 --scaling zscore --moons 2", lambda s, m: Lasso(s / m, tol=1e-12)),
        (
            "--sample penguin-sex --scaling zscore --ridge 1",
            lambda strength, m: LogisticRegression(C=1 / strength, tol=1e-10),
        ),
    ],
)
def test_the_path_of_minima_is_scikit_learns(options, oracle):
    cost = resolve(scene_of(options)).main_runs[0].scaled_cost
    path, rows = penalty_path(cost), cost.problem.training
    x, first = cost.scaling.apply(rows.x), int(cost.scaling.intercept)
    allowed = 0.02 * np.abs(path.minima).max()
    # Halfway between the points, where a missed corner would show.
    for place in np.linspace(0, len(path.strengths) - 2, 12).astype(int):
        fitted = oracle(path.strengths[place : place + 2].mean(), len(x)).fit(x, rows.y)
        expected = np.append(fitted.intercept_, fitted.coef_)[1 - first :]
        assert path.minima[place : place + 2].mean(axis=0) == pytest.approx(
            expected, abs=allowed / 2
        )
    assert np.abs(path.minima[-1, first:]).max() < 0.02 * np.abs(path.unpenalised[first:]).max()
    assert path.minima[0] == pytest.approx(path.unpenalised, abs=allowed)


def test_the_path_is_kept_while_the_strength_changes():
    scene = scene_of("--lasso 3")
    other = edits.with_model(scene, strength=70.0)
    first, second = (
        penalty_path(resolve(each).main_runs[0].scaled_cost) for each in (scene, other)
    )
    assert first is second


@pytest.mark.parametrize("options", ["--ridge 40 --scaling zscore", "--sample houses-ft2", ""])
def test_labels_stay_apart_and_inside(options):
    for step in (0, 5, 60):
        scene = scene_of(f"--marks components axes field {options}")
        (panel,) = panels_of(painted(scene, step)[0], ContourPanel)
        rects = [label.rect for label in panel.labels + panel._marks.labels]
        assert len(rects) > 4
        assert all(panel.rect.contains(rect) for rect in rects)
        assert not any(one.intersects(other) for one, other in combinations(rects, 2))
