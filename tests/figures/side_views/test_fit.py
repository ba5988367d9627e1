import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import r2_score, root_mean_squared_error

from explorer.figures.labels import Label
from explorer.figures.options import FigureOptions
from explorer.figures.side_views.fit.panel import FitPanel, LegendPanel
from explorer.figures.style import THEMES
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.side_views.fit import MOST_DRAWN, numbers, shown_rows
from tests.figures.painting import painted, panels_of, pixels_of, scene_of

pytestmark = pytest.mark.usefixtures("qapp")
SOLVED = "--view fit --scaling whiten --iterations 300"
LIGHT = THEMES["light"]


def alone(options, step=None, **shown):
    figure, image = painted(scene_of(options), step, (620, 520), panel="detail", **shown)
    return panels_of(figure, FitPanel)[0], pixels_of(image)


def has_ink(pixels, at, ink, reach=1):
    x, y = np.floor(at).astype(int)
    near = pixels[y - reach : y + reach + 1, x - reach : x + reach + 1]
    return np.abs(near - list(bytes.fromhex(ink[1:]))).max(axis=-1).min() < 60


@pytest.fixture
def remarks(monkeypatch):
    said = []
    monkeypatch.setattr(Label, "paint", lambda label, canvas: said.append(label.text))
    return said


@pytest.mark.parametrize("degree", [1, 3])
def test_the_curve_is_numpys_polynomial(degree):
    panel, pixels = alone(f"--sample auto-mpg --features horsepower --degree {degree} {SOLVED}")
    rows = panel.chart.shown.problem.training
    curve = np.polynomial.Polynomial.fit(rows.features[:, 0], rows.y, degree)
    for x in (60, 120, 190):
        assert has_ink(pixels, panel.chart.axes.pixels(np.array([x, curve(x)])), LIGHT.scaled)
        assert not has_ink(
            pixels, panel.chart.axes.pixels(np.array([x, curve(x) + 3])), LIGHT.scaled
        )


def test_the_planes_corners_are_scikit_learns():
    panel, pixels = alone(SOLVED)
    rows, (low, high) = panel.chart.shown.problem.training, panel.chart.shown.limits
    model = LinearRegression().fit(rows.features, rows.y)
    for x, y in ((0, 0), (1, 0), (0, 1)):
        price = model.predict([low[:2] + (x, y) * (high - low)[:2]])[0]
        corner = np.array([x - 0.5, y - 0.5, (price - low[2]) / (high - low)[2]])
        assert has_ink(pixels, panel.chart.camera.pixels(corner), LIGHT.scaled)


def test_the_boundary_and_accuracy_are_scikit_learns():
    options = f"--sample penguin-sex {SOLVED}"
    panel, pixels = alone(options)
    rows = panel.chart.shown.problem.training
    x = rows.features / (1000, 1)
    model = LogisticRegression(C=1e12, tol=1e-10, max_iter=1000).fit(x, rows.y)
    for mass in (3.2, 4.4, 5.3):
        depth = -(model.intercept_[0] + model.coef_[0, 0] * mass) / model.coef_[0, 1]
        assert has_ink(
            pixels, panel.chart.axes.pixels(np.array([1000 * mass, depth])), LIGHT.scaled
        )
    assert numbers(resolve(scene_of(options)))["accuracy"] == pytest.approx(model.score(x, rows.y))


def test_many_features_are_drawn_as_predicted_against_actual():
    panel, pixels = alone(f"--sample houses-five {SOLVED}")
    shown = panel.chart.shown
    model = LinearRegression().fit(shown.problem.training.features, shown.problem.training.y)
    pairs = np.column_stack([shown.values[:, -1], model.predict(shown.values[:, :-1])])
    dearest = pairs[pairs[:, 0].argsort()[-10:]]
    assert all(has_ink(pixels, at, LIGHT.muted, 0) for at in panel.chart.axes.pixels(dearest))


def test_errors_leave_the_penalty_out():
    result = resolve(scene_of("--view fit --scaling zscore --ridge 20 --hold-out 0.3"))
    training, held = result.problem.training, result.problem.held_out
    mean, sigma = training.x.mean(axis=0), training.x.std(axis=0)
    model = Ridge(20).fit((training.x - mean) / sigma, training.y)
    fitted, guessed = (model.predict((rows.x - mean) / sigma) for rows in (training, held))
    found = numbers(result)
    assert found["rms_error"] == pytest.approx(root_mean_squared_error(training.y, fitted), 1e-4)
    assert found["held_out_rms_error"] == pytest.approx(
        root_mean_squared_error(held.y, guessed), 1e-4
    )
    assert found["r_squared"] == pytest.approx(r2_score(training.y, fitted), 1e-4)
    residuals = [row["residual"] for row in found["first_rows"]]
    assert residuals == pytest.approx((fitted - training.y)[:10], abs=1e-2)


def test_held_out_rows_look_different():
    panel, pixels = alone("--view fit --features 1 --hold-out 0.2", 0)
    assert all(has_ink(pixels, at, LIGHT.violet, 4) for at in panel.chart.points[48:])
    assert all(has_ink(pixels, at, LIGHT.muted, 0) for at in panel.chart.points[:3])


def test_many_rows_are_sampled_and_it_says_so():
    figure, _ = painted(scene_of("--sample ames --view fit"))
    assert panels_of(figure, LegendPanel)[0].note == "A sample of 400 of 2,930 rows is drawn."
    shown = shown_rows(resolve(scene_of("--sample ames")).problem)
    assert len(set(shown.places)) == MOST_DRAWN
    assert np.histogram(shown.places, 4, (0, 2930))[0].min() > 70


@pytest.mark.parametrize("data", ["--features 1", "", "--degree 3", "--sample houses-five"])
def test_a_diverged_hypothesis_says_so(data, remarks):
    alone(f"--view fit {data} --alpha 50 --iterations 1000000")
    assert len(remarks) == 1 and remarks[0].startswith("Diverged") and "off the plot" in remarks[0]


def test_a_question_gives_nothing_away():
    first, second = (alone(f"--view fit --alpha {a}", revealed=False)[1] for a in (0.001, 5))
    assert (first == second).all()


@pytest.mark.parametrize(
    "options",
    [
        "--features 1",
        "--degree 2 --hold-out 0.3",
        "--sample penguin-sex --scaling zscore",
        "--sample penguin-sex --scaling zscore --features 3 4 6",
    ],
)
def test_repainting_the_damage_gives_the_whole_picture(options):
    scene = scene_of(f"--view fit {options}")
    figure, image = painted(scene, 0, panel="detail")
    damage = figure.show(resolve(scene), 7, QSize(1000, 610), FigureOptions(panel="detail"))
    with QPainter(image) as painter:
        painter.setClipRegion(damage)
        figure.paint(painter, damage)
    assert np.abs(pixels_of(image) - pixels_of(painted(scene, 7, panel="detail")[1])).max() < 40


def test_scaling_changes_the_colour_and_not_the_starting_model():
    scene = scene_of("--view fit")
    headlines = set()
    for amount in (0, 0.4, 1):
        scaled = replace(scene, amount=amount)
        panel = panels_of(painted(scaled, 0)[0], FitPanel)[0]
        headlines.add(panel.headline(resolve(scaled).main_runs[0].run.start))
    assert len(headlines) == 1
