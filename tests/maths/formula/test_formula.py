import math
import random

import numpy as np
import pytest

from explorer.maths.formula.evaluation import FormulaError, parse
from explorer.maths.formula.operations import FUNCTIONS
from tests.maths.stand_ins import numerical_derivative

X, Y = 0.7, -1.3


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x^2 + 10y^2", X**2 + 10 * Y**2),
        ("sin(x) cos(y)", math.sin(X) * math.cos(Y)),
        ("sin 2x cos y", math.sin(2 * X) * math.cos(Y)),
        ("sin²x + Sin(X)^2", 2 * math.sin(X) ** 2),
        ("f(x, y) = 2xy", 2 * X * Y),
        ("z = x²y − y⁻¹", X**2 * Y - 1 / Y),
        ("|x||y| + ||y| - 2| + |2(|y|)|", abs(X * Y) + abs(abs(Y) - 2) + 2 * abs(Y)),
        ("e^-x^2", math.exp(-(X**2))),
        ("-x**2 × π · 2", -(X**2) * math.pi * 2),
        ("2^3^2 - 8/4/2 - 1", 510),
        ("1/2x", X / 2),
        ("1e-3x + 2e - x", 1e-3 * X + 2 * math.e - X),
        ("xexp(y) + log x + log10(100)", X * math.exp(Y) + math.log(X) + 2),
        ("√x + max(x, y)[x + 1]", math.sqrt(X) + X * (X + 1)),
    ],
)
def test_blackboard_notation(text, expected):
    assert parse(text).value(X, Y) == pytest.approx(expected, 1e-14)


@pytest.mark.parametrize(
    ("text", "position", "words"),
    [
        ("", 0, "Type a formula"),
        ("x +", 3, "missing at the end"),
        ("x + * y", 4, "needs a number"),
        ("2(x + y", 1, "never closed"),
        ("x + y)", 5, "no matching bracket"),
        ("y2", 1, "needs a sign"),
        ("x2 + y", 5, "does not go with x2"),
        ("f(x) = w", 7, "does not go with x"),
        ("y = x + y", 8, "both sides"),
        ("0,5x", 1, "with a point"),
        ("x + sinc(y)", 4, "“sinc”"),
        ("max(x)", 0, "two values"),
        ("sin^-1(x)", 0, "asin"),
        ("1e999", 0, "too large"),
        ("x.real", 1, "cannot be used"),
        ("__import__('os')", 0, "cannot be used"),
        ("(" * 99 + "x" + ")" * 99, 30, "nested"),
        ("x+" * 999 + "x", 400, "longer"),
    ],
)
def test_an_error_points_at_its_place(text, position, words):
    with pytest.raises(FormulaError, match=words) as caught:
        parse(text)
    assert caught.value.position == position


@pytest.mark.parametrize(
    "text",
    [
        "ln(x)",
        "1/(x + 1)",
        "sqrt(x)",
        "x^0.5",
        "ln(x + 1)",
        "0 ln(x)",
        "ln(x)^0",
        "1^ln(x)",
        "max(1, ln(x))",
        "(x + 1)^-1",
    ],
)
def test_undefined_is_nan_in_numbers_and_arrays_alike(text):
    f = parse(text)
    for method in (f.value, f.gradient, f.hessian):
        assert np.isnan(method(-1.0, 0.0)).all()
        assert np.isnan(method(np.array([-1.0]), 0.0)).all()


@pytest.mark.parametrize(
    ("text", "variables", "expected"),
    [
        ("J(w,b) = b + 2w^2", ("w", "b"), Y + 2 * X**2),
        ("abs(b)w", ("w", "b"), abs(Y) * X),
        ("x₂ − 3x_1x2", ("x1", "x2"), Y - 3 * X * Y),
        ("J(θ0, θ1) = theta1² + θ₀", ("θ0", "θ1"), Y**2 + X),
        ("w2/w1", ("w1", "w2"), Y / X),
        ("y = x^2", ("x",), X**2),
        ("f(x, y) = x^2", ("x", "y"), X**2),
        ("b^2", ("b",), X**2),
        ("y^2", ("y",), Y**2),
    ],
)
def test_named_variables(text, variables, expected):
    assert parse(text).variables == variables
    assert parse(text).value(X, Y) == pytest.approx(expected, 1e-14)


def test_a_lone_y_can_be_the_first_variable():
    assert parse("y^2", one_variable=True).gradient(X, Y).tolist() == [2 * X, 0]


def test_extremes_of_size_and_length():
    assert parse("9^9^9^9").value(X, Y) == np.inf
    assert parse("x" * 400).hessian(1.0, 1.0)[0, 0] == 400 * 399
    assert parse("3").value(np.zeros((2, 1)), np.zeros(5)).shape == (2, 5)


def test_derivatives_exist_at_awkward_points():
    assert parse("x^1 + x^2 + y^3 + y^0").hessian(0.0, 0.0).tolist() == [[2, 0], [0, 0]]
    assert parse("|x| + y^(1 + 1)").gradient(0.0, -2.0).tolist() == [0, -4]
    assert parse("tanh(x)").gradient(30.0, 0.0)[0] == pytest.approx(math.cosh(30) ** -2, 1e-14, 0)
    assert np.isfinite(parse("tanh(x) + sigmoid(y)").hessian(1e4, -1e4)).all()


@pytest.mark.parametrize("name", [*FUNCTIONS, *"+-*/^"])
def test_derivatives_equal_numerical_ones(name):
    first, second = "(0.3 + xy/2)", "(x^2 + y/3)"
    if name in FUNCTIONS:
        f = parse(f"{name}({', '.join([first, second][: len(FUNCTIONS[name].derivatives)])}) y")
    else:
        f = parse(f"{first} {name} {second}")
    for point in np.random.default_rng(0).uniform(0.2, 1, (10, 2)):
        for function, derivative in [(f.value, f.gradient), (f.gradient, f.hessian)]:
            expected = numerical_derivative(lambda p, function=function: function(*p), point, 1e-6)
            np.testing.assert_allclose(derivative(*point), expected, 1e-6, 1e-8, equal_nan=False)
            np.testing.assert_allclose(derivative(*point[:, None])[0], derivative(*point), 1e-11)


def test_any_text_gives_a_formula_or_a_pointed_error():
    chance = random.Random(0)
    pieces = [*"xxxyyywbθ₁0129+-*/^^(())||,. e²⁻π√=", "1e308", *FUNCTIONS, *"_'\\\0\ud800ſİ٣😀"]
    parsed = 0
    for _ in range(8000):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 9)))
        try:
            f = parse(text)
        except FormulaError as error:
            assert 0 <= error.position <= len(text)
            assert str(error).endswith(".")
            assert str(error).isprintable()
            continue
        parsed += 1
        for x in (0.0, X):
            np.testing.assert_allclose(f.value(x, Y), f.value(np.array([x]), Y)[0], 1e-9)
            assert f.hessian(x, Y).shape == (2, 2)
    assert parsed > 300
