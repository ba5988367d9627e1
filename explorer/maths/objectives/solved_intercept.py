"""A cost in which θ₀ takes its best value for the weights at every point."""

from explorer.maths.arrays import Floats, Steps, full_rank, project_out
from explorer.maths.objectives.objective import Curved, Objective


def without_intercept(root: Floats) -> tuple[Floats, Floats]:
    """From a root of the Hessian: its root once θ₀ is solved, and how θ₀ follows the weights."""
    intercept = root[:, 0]
    slope = -(intercept @ root) / (float(intercept @ intercept) or 1.0)
    slope[0] = 0
    return full_rank(project_out(root, root[:, :1])), slope


class SolvedIntercept(Curved):
    """For any smooth cost but least squares, which has a formula for this."""

    def __init__(self, whole: Objective, root: Floats) -> None:
        """rootᵀ·root is the whole cost's Hessian at its minimum or, if it has none, at 0."""
        self.whole, self.minimum, self.lowest = whole, whole.minimum, whole.lowest
        self.attained, self.allowed_excess = whole.attained, whole.allowed_excess
        self.typical_cost, self.rows, self.lasso = whole.typical_cost, whole.rows, whole.lasso
        self.root, self.intercept_slope = without_intercept(root)
        self.guide = self.intercept_slope  # how θ₀ is guessed from the way to the minimum
        far, zero = self.root.dot(self.minimum), 0 * self.minimum
        if not self.attained and far.any():  # that slope holds at 0; make it right from end to end
            miss = self.minimum[0] - whole.best_intercept(zero) - self.guide.dot(self.minimum)
            self.guide = self.guide + miss / far.dot(far) * far.dot(self.root)

    def value(self, theta: Floats) -> Floats:
        return self.whole.value(theta)

    def gradient(self, theta: Floats, batch: Steps | None = None) -> Floats:
        return self.along_weights(self.whole.gradient(theta, batch))

    def hessian(self, theta: Floats) -> Floats:
        """The Schur complement: the curvature that is left when θ₀ follows."""
        whole = self.whole.hessian(theta)
        left = whole - whole[0] * (whole[:1].T / (whole[0, 0] or 1.0))
        left[0] = left[:, 0] = 0
        return left

    def with_best_intercept(self, theta: Floats) -> Floats:
        solved = theta.copy()
        solved[..., 0] = self.minimum[0] + (theta - self.minimum).dot(self.guide)
        if theta.ndim == 1:
            solved[0] = self.whole.best_intercept(solved)
        else:
            best = self.whole.best_intercepts(solved.reshape(-1, theta.shape[-1]))
            solved[..., 0] = best.reshape(theta.shape[:-1])
        return solved
