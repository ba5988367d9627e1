"""A cost over two of its parameters (or its only one), and the ellipses of its quadratic form."""

import math

import numpy as np

from explorer.maths.arrays import Floats, graded_svd, project_out, span
from explorer.maths.curvature import hessian_root, newton_direction
from explorer.maths.objectives.least_squares import LeastSquares
from explorer.maths.objectives.objective import Objective


class Plane:
    """J = floor + ½‖root·(point − centre)‖² over the two shown parameters.

    The other parameters are held where θ has them or, with `others_best`, at their best values.
    A contour's radius is ‖root·(point − centre)‖, so even radii give evenly spaced rings.

    That is `exact` for least squares. For any other cost it is the shape near the minimum, which
    serves to frame the view and to state a local ratio, but is never drawn.
    """

    def __init__(
        self,
        objective: Objective,
        root: Floats,
        axes: tuple[int, ...],
        others_best: bool,
        bottom: Floats | None = None,
    ) -> None:
        """rootᵀ·root is the whole Hessian. The form is lowest at `bottom`, or at the minimum."""
        self.bottom = objective.minimum if bottom is None else bottom
        self.objective, self.whole_root, self.axes = objective, root, list(axes)
        self.exact = isinstance(objective, LeastSquares)
        first = int(objective.intercept_slope is not None)  # a solved θ₀ is not held: it follows
        self.held = [index for index in range(first, len(objective.minimum)) if index not in axes]
        self.others_best = others_best and self.exact and bool(self.held)
        shown, held = root[:, self.axes], root[:, self.held]
        if self.others_best:
            shown, held = project_out(shown, held), np.zeros_like(held)

        basis = span(shown)
        rank = basis.shape[1]
        self.root: Floats = np.zeros((len(axes), len(axes)))
        self.root[:rank] = basis.T @ shown
        left, slopes, right = graded_svd(self.root[:rank])
        self.ratio = float(slopes[0] / slopes[-1]) if rank == len(axes) and slopes[-1] else math.inf
        # How far the centre moves as the held parameters move.
        self._lowest, self._drift = self.bottom[self.axes], np.zeros((len(self.bottom), len(axes)))
        if self.held:
            gentleness = np.divide(1, slopes, out=np.zeros(len(slopes)), where=slopes > 0)
            self._drift[self.held] = -(right.T * gentleness).dot(left.T).dot(basis.T).dot(held).T

    @property
    def is_curve(self) -> bool:
        """Whether there is one parameter, so that the cost is a curve and has no contours."""
        return len(self.axes) == 1

    def near(self, theta: Floats) -> "Plane":
        """The quadratic form that fits the cost at θ, and not at its minimum."""
        hessian = self.objective.hessian(theta)
        bottom = theta - newton_direction(hessian, self.objective.gradient(theta))
        return Plane(self.objective, hessian_root(hessian), tuple(self.axes), False, bottom)

    def centre(self, theta: Floats) -> Floats:
        """The lowest point (..., 2) of the slice through θ (..., n)."""
        return np.asarray(self._lowest + (theta - self.bottom).dot(self._drift))

    def radius(self, theta: Floats, centre: Floats | None = None) -> Floats:
        """The radius of the contour through θ in its own slice, whose `centre` may be known."""
        centre = self.centre(theta) if centre is None else centre
        offset = (theta.take(self.axes, -1) - centre).dot(self.root.T)
        return np.hypot.reduce(offset, axis=-1, initial=0)

    def theta_at(self, points: Floats, theta: Floats, solve: bool = True) -> Floats:
        """The whole θ (..., n) at points (..., 2) of the slice through θ.

        Without `solve`, a solved θ₀ is left as θ has it.
        """
        thetas = np.empty((*points.shape[:-1], len(theta)))
        thetas[...], thetas[..., self.axes] = theta, points
        if self.others_best:
            minimum, held = self.objective.minimum, self.whole_root[:, self.held]
            lengths = np.maximum(np.linalg.norm(held, axis=0), 1e-300)
            follow = np.linalg.pinv(held / lengths) @ self.whole_root[:, self.axes]
            thetas[..., self.held] = (
                minimum[self.held] - (points - minimum[self.axes]) @ follow.T / lengths
            )
        return self.objective.with_best_intercept(thetas) if solve else thetas

    def value(self, points: Floats, theta: Floats) -> Floats:
        return self.objective.value(self.theta_at(points, theta))
