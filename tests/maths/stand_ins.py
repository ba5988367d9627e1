"""A least-squares cost written from its definition, and short ways to make runs and surfaces."""

import numpy as np

from explorer.maths.curvature import share_of_limit
from explorer.maths.formula.evaluation import parse
from explorer.maths.objectives.objective import Objective
from explorer.maths.objectives.surface import DEFAULT_BOX, Surface
from explorer.maths.optimizers import OPTIMIZERS, Settings
from explorer.maths.stepping import SteppedRun


class Squares(Objective):
    attained = True

    def __init__(self, design, y, lasso=None):
        self.design, self.y, self.rows = design, y, len(y)
        self.lasso = np.zeros(design.shape[1]) if lasso is None else lasso
        self.minimum = np.linalg.lstsq(design, y)[0]  # of the squares alone
        self.lowest = float(self.value(self.minimum))
        self.typical_cost = float(y.var())
        self.allowed_excess = 1e-3 * self.lowest
        slopes = np.linalg.svd(design, compute_uv=False) / np.sqrt(self.rows)
        self.alpha_limit = 2 / slopes[0] ** 2
        self.condition_number = (slopes[0] / max(slopes[-1], 1e-100)) ** 2
        self.suggested_alpha = share_of_limit(self.condition_number) * self.alpha_limit

    def value(self, theta):
        errors = theta @ self.design.T - self.y
        return (errors**2).mean(axis=-1) / 2 + np.abs(theta) @ self.lasso

    def gradient(self, theta, batch=None):
        rows = slice(None) if batch is None else batch
        return (self.design[rows] @ theta - self.y[rows]) @ self.design[rows] / len(self.y[rows])

    def hessian(self, theta):
        return self.design.T @ self.design / self.rows


def squares(scales=(1, 1), rows=40, lasso=None):
    random = np.random.default_rng(0)
    features = random.normal(size=(rows, len(scales)))
    y = 3 + features @ np.linspace(2, 0.05, len(scales)) + random.normal(size=rows)
    return Squares(np.column_stack([np.ones(rows), features * scales]), y, lasso)


def numerical_derivative(function, point, step=1e-5):
    """Central differences, one row for each coordinate."""
    moves = np.eye(len(point)) * step
    return np.array([function(point + move) - function(point - move) for move in moves]) / (
        2 * step
    )


def run(objective, name, alpha=None, iterations=200, *, start=None, tolerance=None, **settings):
    optimizer, settings = OPTIMIZERS[name], Settings(**settings)
    start = np.zeros(len(objective.minimum)) if start is None else np.array(start, dtype=float)
    alpha = alpha or optimizer.suggested_alpha(objective, start, settings)
    return SteppedRun(objective, start, alpha, iterations, tolerance, optimizer, settings)


def surface(text, box=DEFAULT_BOX):
    return Surface(parse(text), box)
