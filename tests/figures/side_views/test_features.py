"""The Features view, against numpy's own moments of the rows."""

import numpy as np
import pytest
from msgspec.structs import replace

from explorer.figures.contours.panel import ContourPanel
from explorer.figures.geometry import inside
from explorer.figures.side_views.features.cures import CuresPanel
from explorer.figures.side_views.features.scatter import ScatterPanel
from explorer.figures.text_panels import TextPanel
from explorer.scene.resolve.pipeline import resolve
from tests.figures.painting import painted, panels_of, pixels_of, scene_of

pytestmark = pytest.mark.usefixtures("qapp")


def features_of(options="", amount=None, **how):
    scene = scene_of(f"--view features {options}")
    return painted(scene if amount is None else replace(scene, amount=amount), **how)


def lesson_in(figure):
    return panels_of(figure, TextPanel)[-1].text


def csv_of(tmp_path, *columns):
    path = tmp_path / "table.csv"
    header = ",".join("abcdef"[: len(columns)])
    np.savetxt(path, np.column_stack(columns), delimiter=",", header=header, comments="")
    return f'"{path.as_posix()}"'


@pytest.mark.parametrize("amount", [0.0, 0.4, 1.0])
@pytest.mark.parametrize("method", ["max", "zscore", "whiten"])
@pytest.mark.parametrize(
    "model", ["", "--solve-intercept", "--no-intercept", "--degree 2 --solve-intercept"]
)
def test_the_ellipse_is_that_of_the_rows_and_of_the_rings_turned_a_quarter(model, method, amount):
    figure, _ = features_of(f"{model} --scaling {method}", amount)
    (panel,), (contours,) = panels_of(figure, ScatterPanel), panels_of(figure, ContourPanel)
    cost, plane = contours.plotted.scaled_cost, contours.plotted.plane
    rows = cost.scaling.design(cost.problem.training.x)[:, plane.axes]
    centre = rows.mean(axis=0) if "solve" in model else np.zeros(2)
    moments = (rows - centre).T @ (rows - centre) / len(rows)
    offsets = panel.axes.values(panel.outline) - centre
    np.testing.assert_allclose((offsets @ np.linalg.inv(moments) * offsets).sum(axis=1), 4)
    np.testing.assert_allclose(plane.root.T @ plane.root, moments, atol=1e-9 * moments.max())
    assert panel.scatter.ratio == pytest.approx(plane.ratio)
    drawn = np.sort(panel.axes.values(panel.dots), axis=0)
    np.testing.assert_allclose(drawn, np.sort(rows, axis=0), atol=1e-9 * np.abs(rows).max())
    assert panel.axes.scale[0] == -panel.axes.scale[1]
    assert inside(np.vstack([panel.outline, panel.dots]), panel.axes.area).all()
    assert "the same ellipse" in lesson_in(figure)


@pytest.mark.parametrize("options", ["--ridge 50", "--lasso 5", "--model logistic"])
def test_the_words_claim_no_sameness_where_there_is_none(tmp_path, options):
    a, b, noise = np.random.default_rng(1).normal(size=(3, 60))
    figure, _ = features_of(f"{csv_of(tmp_path, a, 5 * b, a + noise > 0)} {options}")
    assert "same" not in lesson_in(figure) and "tends to" in lesson_in(figure)


def test_one_feature_is_plotted_against_the_intercepts_ones(tmp_path):
    x = np.arange(5.0, 25.0)
    figure, _ = features_of(csv_of(tmp_path, x, 3 * x + np.sin(x)))
    scatter = panels_of(figure, ScatterPanel)[0].scatter
    assert (scatter.points[:, 0] == 1).all()
    assert scatter.ratio == pytest.approx(np.linalg.cond(np.column_stack([x**0, x])))


def test_a_large_table_draws_a_sample_inside_the_ellipse_of_all_its_rows(tmp_path):
    a, b, c = np.random.default_rng(2).normal(size=(3, 3000))
    figure, _ = features_of(f"{csv_of(tmp_path, a, a + 3 * b, c)} --solve-intercept")
    scatter = panels_of(figure, ScatterPanel)[0].scatter
    assert len(scatter.points) == 300
    covariance = scatter.semi_axes.T @ scatter.semi_axes / 4
    np.testing.assert_allclose(covariance, np.cov(a, a + 3 * b, bias=True))


def test_features_on_one_line_give_a_flat_ellipse_and_a_trough(tmp_path):
    x = np.arange(20.0) ** 2
    figure, _ = features_of(f"{csv_of(tmp_path, x, 0.3 * x + 1, np.sin(x))} --solve-intercept")
    assert panels_of(figure, ScatterPanel)[0].scatter.ratio == np.inf
    assert "trough" in lesson_in(figure)


@pytest.mark.parametrize("size", [(1280, 720), (900, 1100)])
def test_side_by_side_each_scatter_lies_left_of_its_cost_in_its_colour(size):
    figure, image = features_of("--compare", size=size)
    scatters, plots = panels_of(figure, ScatterPanel), panels_of(figure, ContourPanel)
    theme, pixels = figure.style.theme, pixels_of(image)
    assert scatters[0].rect.bottom() <= scatters[1].rect.top()
    for scatter, plot, ink in zip(scatters, plots, (theme.raw, theme.scaled), strict=True):
        assert scatter.axes.area.right() < plot.axes.area.left()
        assert scatter.axes.area.bottom() == plot.axes.area.bottom()
        x, y = scatter.outline.astype(int).T
        assert np.abs(np.median(pixels[y, x], axis=0) - list(bytes.fromhex(ink[1:]))).max() < 12
    for index, panel in enumerate(figure.panels):
        assert not any(panel.region.intersects(other.region) for other in figure.panels[:index])


def test_a_question_gives_away_neither_the_steps_nor_the_cause():
    told, asked = (panels_of(features_of(revealed=r)[0], CuresPanel)[0] for r in (True, False))
    needed = resolve(scene_of()).main_runs[0].run.steps_needed
    assert told.rows[0].steps == f"{needed:,} steps"
    assert [row.name for row in told.rows if row.mark] == ["+ Solve θ₀"]
    assert {(row.steps, row.mark) for row in asked.rows} == {("?", "")}


@pytest.mark.parametrize("size", [(1000, 610), (1640, 960)])
def test_an_axis_name_is_nearer_to_its_own_ticks_than_to_the_next_plot(size):
    figure, image = painted(scene_of("--view features --compare"), size=size)
    inked = pixels_of(image).min(axis=-1) < 200
    plots = zip(panels_of(figure, ScatterPanel), panels_of(figure, ContourPanel), strict=True)
    for scatter, contours in plots:
        top, bottom = int(contours.rect.top()), int(contours.rect.bottom())
        left, right = int(scatter.axes.area.right()) + 3, int(contours.rect.left())
        columns = np.flatnonzero(inked[top:bottom, left:right].any(axis=0))
        assert columns[0] > 1.3 * np.diff(columns).max()
