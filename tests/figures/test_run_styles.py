import itertools

import numpy as np
import pytest

from explorer.figures.geometry import cut_dashes
from explorer.figures.paint.canvas import Canvas
from explorer.figures.style import THEMES
from tests.figures.painting import painted, pixels_of, scene_of

# From linear RGB to what is seen: Machado, Oliveira and Fernandes (2009), at full severity.
EYES = {
    "usual": np.eye(3),
    "no red": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "no green": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}
CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
OKLAB = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]


def linear(ink):
    rgb = np.array(list(bytes.fromhex(ink[1:]))) / 255
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("name", ["light", "dark"])
def test_no_two_runs_of_a_race_look_alike(name, eyes):
    theme = THEMES[name]
    seen = {
        ink: OKLAB @ np.cbrt(CONES @ (EYES[eyes] @ linear(ink)).clip(0, 1))
        for ink in (*theme.rivals, theme.raw, theme.scaled)
    }
    assert len(seen) == 11
    for main in (theme.raw, theme.scaled):
        for one, other in itertools.combinations((*theme.rivals, main), 2):
            assert np.linalg.norm(seen[one] - seen[other]) > 0.08, (one, other)


@pytest.mark.parametrize("name", THEMES)
def test_each_run_s_name_can_be_read_in_its_colour(name):
    for ink in THEMES[name].rivals:
        lights = [linear(each) @ (0.2126, 0.7152, 0.0722) for each in (ink, THEMES[name].paper)]
        assert (max(lights) + 0.05) / (min(lights) + 0.05) >= 4.5, ink


def test_dashes_go_round_corners_and_know_their_segments():
    path = np.array([[0, 0, 10, 0], [10, 0, 10, 0], [10, 0, 10, 9]], dtype=float)
    dashes, source = cut_dashes(path, np.array([5.0, 3.0]))
    expected = [[0, 0, 5, 0], [8, 0, 10, 0], [10, 0, 10, 3], [10, 6, 10, 9]]
    assert dashes == pytest.approx(np.array(expected))
    assert source.tolist() == [0, 0, 2, 2]


@pytest.mark.parametrize(("theme", "broken"), [("print", True), ("light", False)])
def test_in_print_a_rival_s_line_is_broken(qapp, theme, broken):
    figure, image = painted(
        scene_of("--function ravine --race newton --alpha 0.00001"), theme=theme
    )
    plot = next(panel for panel in figure.panels if hasattr(panel, "star"))
    along = plot.start + np.linspace(0.4, 0.7, 200)[:, None] * (plot.star - plot.start)
    x, y = along.astype(int).T
    assert (pixels_of(image)[y, x].mean(axis=1) > 190).any() == broken


def test_a_forecast_does_not_rank_above_runs_that_are_further_on(qapp, monkeypatch):
    written, write = [], Canvas.text

    def noted(canvas, text, *details, **options):
        written.append(text)
        return write(canvas, text, *details, **options)

    monkeypatch.setattr(Canvas, "text", noted)
    painted(scene_of("--sample flats --race nesterov momentum"))
    standings = [text for text in written if "): " in text]
    assert [text.split()[0] for text in standings] == ["Nesterov", "Momentum", "Plain"]
