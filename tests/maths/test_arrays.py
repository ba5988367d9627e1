import numpy as np
import pytest

from explorer.maths.arrays import graded_svd, principal_axes


@pytest.mark.parametrize("decades", [0, 6, 100])
def test_principal_axes_agree_with_the_singular_value_decomposition(decades):
    random = np.random.default_rng(decades)
    for _ in range(200):
        matrix = random.normal(size=(2, 2)) * 10 ** random.uniform(-decades, decades, 2)
        largest, smallest, direction = principal_axes(matrix)
        _, values, axes = graded_svd(matrix)
        assert [largest, smallest] == pytest.approx(values, rel=1e-9, abs=0)
        assert abs(axes[0] @ direction) == pytest.approx(1)


@pytest.mark.parametrize(
    ("matrix", "values"),
    [([[0, 0], [0, 0]], (0, 0)), ([[2, 0], [0, 2]], (2, 2)), ([[3, 4], [0, 0]], (5, 0))],
)
def test_a_flat_or_round_bowl_has_axes_too(matrix, values):
    *found, direction = principal_axes(np.array(matrix, float))
    assert found == pytest.approx(values) and np.hypot(*direction) == pytest.approx(1)
