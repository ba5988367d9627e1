import numpy as np
import pytest

from explorer.errors import InputError
from explorer.maths.objectives.surface import default_start, gallery
from explorer.maths.optimizers import OPTIMIZERS
from tests.maths.stand_ins import numerical_derivative, run, surface


def gallery_run(key, name="gd"):
    entry = gallery()[key]
    made = run(surface(entry.formula, entry.box), name, None, entry.iterations, start=entry.start)
    return made, made.thetas(np.arange(made.steps + 1))


@pytest.mark.parametrize("key", gallery())
def test_gallery_entries_suit_every_optimizer(key):
    entry = gallery()[key]
    assert len(entry.hint) < 90
    assert 60 <= entry.iterations <= 400
    f = surface(entry.formula, entry.box)
    for name in OPTIMIZERS.keys() - {"sgd", "minibatch", "newton"}:
        made = run(f, name, None, entry.iterations, start=entry.start)
        assert not made.diverged
        assert made.cost(made.steps) < made.cost(0)
    for point in np.random.default_rng(0).uniform(-2, 2, (5, 2)):
        np.testing.assert_allclose(
            f.gradient(point), numerical_derivative(f.value, point), 1e-6, 1e-8
        )
        np.testing.assert_allclose(
            f.hessian(point), numerical_derivative(f.gradient, point), 1e-6, 1e-8
        )


def test_the_hints_are_true():
    made, path = gallery_run("bowl")
    assert made.converged
    np.testing.assert_allclose(path[:, 0] / path[:, 1], path[0, 0] / path[0, 1])

    made, path = gallery_run("ravine")
    assert (path[1:, 1] * path[:-1, 1] < 0).all()
    assert made.steps_needed > 50

    made, path = gallery_run("saddle")
    assert np.linalg.norm(path, axis=1).min() < 0.25
    assert 1 < path[-1, 1] < 3

    made, path = gallery_run("rosenbrock")
    assert (np.abs(path[40:, 1] - path[40:, 0] ** 2) < 0.05).all()
    assert not made.converged

    made, path = gallery_run("minima")
    assert made.objective.kind_of_point(path[-1]) == "local"

    made, path = gallery_run("plateau")
    strides = np.linalg.norm(np.diff(path, axis=0), axis=1)
    assert strides.max() > 20 * strides[0]
    assert made.converged


@pytest.mark.parametrize(
    ("text", "minimum", "count"),
    [
        ("(1 - x)^2 + 100(y - x^2)^2", [1, 1], 1),
        ("(x^2 + y - 11)^2 + (x + y^2 - 7)^2", [3, 2], 4),
        ("|x - 0.3| + 2|y + 0.17|", [0.3, -0.17], 1),
        ("x ln x + y ln y", [1 / np.e, 1 / np.e], 1),
        ("(x - 4)^2 + y^2", [4, 0], 1),
        ("sqrt(x^2 + y^2)", [0, 0], 1),
        ("x^2", [0, 0], 1),
        ("7", [0, 0], 1),
    ],
)
def test_minima_are_found(text, minimum, count):
    f = surface(text)
    np.testing.assert_allclose(f.minimum, minimum, atol=1e-7)
    assert (f.attained, len(f.minima), f.kind_of_point(f.minimum)) == (True, count, "lowest")


@pytest.mark.parametrize(
    "text",
    [
        "x + y",
        "x^2 - y^2",
        "e^-x",
        "ln(x) + y^2",
        "ln((x - 0.1)^2 + y^2)",
        "1/(x - 0.11)",
        "tan(xy)",
    ],
)
def test_a_fall_without_end_is_not_a_minimum(text):
    f = surface(text)
    assert not f.attained
    assert -1000 < f.lowest == f.value(f.minimum)


@pytest.mark.parametrize(
    ("text", "point", "kind"),
    [
        ("x^2 - y^2", [1e-3, 0], "saddle"),
        ("sin(x) cos(y)", [np.pi / 2, 0], "peak"),
        ("sin(x) cos(y)", [np.pi / 2, np.pi], "lowest"),
        ("sin(x) cos(y)", [1, 1], "slope"),
        ("(x - 9)^2 + y^2", [9, 0], "local"),
        ("-exp(-x^2 - y^2)", [3, 2], "plateau"),
        ("(1 - x)^2 + 100(y - x^2)^2", [0.5, 0.25], "slope"),
        ("ln(x)", [-1, 0], "slope"),
    ],
)
def test_kinds_of_point(text, point, kind):
    assert surface(text).kind_of_point(np.array(point, dtype=float)) == kind


@pytest.mark.parametrize(
    "text",
    [
        "x^2 + 10y^2",
        "sin(x) cos(y)",
        "x ln x + y ln y",
        "-sqrt(1 - x^2 - y^2)",
        "|x| + |y|",
        "x",
        "x^y",
        "e^e^e^x",
        "-exp(-9x^2 - 9y^2)",
    ],
)
@pytest.mark.parametrize("name", ["gd", "momentum", "adam"])
def test_a_typed_function_goes_down_from_its_default_start(text, name):
    f = surface(text)
    made = run(f, name, None, 60, start=default_start(f))
    assert made.cost(made.steps) < made.cost(0)


@pytest.mark.parametrize(
    ("text", "box"),
    [
        ("sqrt(-1 - x^2)", (-4, 4, -4, 4)),
        ("9^9^9^9", (-4, 4, -4, 4)),
        ("x", (1, 1, 0, 1)),
        ("x", (0, np.nan, 0, 1)),
    ],
)
def test_nothing_to_show_is_refused(text, box):
    with pytest.raises(InputError):
        surface(text, box)
