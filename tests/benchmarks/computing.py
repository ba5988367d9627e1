"""A long run against a plain numpy loop."""

import timeit

import numpy as np

from explorer.maths.descent import Descent
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.sources import sample_scene

STEPS = 100_000


def measure():
    result = resolve(sample_scene("houses"))
    run, selection = result.main_runs[0].run, result.problem.selection
    x, y = np.column_stack([np.ones(len(selection.y)), selection.x]), selection.y

    def loop():
        theta, thetas, costs = run.start, np.empty((STEPS + 1, 3)), np.empty(STEPS + 1)
        for step in range(STEPS + 1):
            error = x @ theta - y
            thetas[step], costs[step] = theta, error @ error / (2 * len(y))
            theta = theta - run.alpha / len(y) * (x.T @ error)
        return thetas, costs

    def ours():
        descent, steps = Descent(run.objective, run.start, run.alpha, STEPS), np.arange(STEPS + 1)
        return descent.thetas(steps), descent.costs(steps)

    for expected, computed in zip(loop(), ours(), strict=True):
        np.testing.assert_allclose(computed, expected, rtol=1e-7)
    theirs, mine = (min(timeit.repeat(each, number=1, repeat=7)) for each in (loop, ours))
    return {"long_run_ms": 1000 * mine, "long_run_speedup": theirs / mine}
