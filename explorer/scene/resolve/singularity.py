"""Why a cost has a trough in place of one minimum."""

from explorer.scene.resolve.scaled_cost import ScaledCost


def why_singular(cost: ScaledCost) -> str:
    """Why XᵀX has no inverse, naming the columns; empty if it has one or a penalty stands in."""
    problem, model = cost.problem, cost.model
    if problem is None or (model.penalty != "none" and model.strength):
        return ""
    summary, names, count = problem.summary, problem.names, len(cost.objective.minimum)
    if cost.quadratic and not cost.is_trough:
        return ""
    if summary.rows < count:
        return f"there are fewer rows ({summary.rows}) than parameters ({count})"
    constant = [names[index] for index in summary.redundant if not summary.sigma[index]]
    repeated = [names[index] for index in summary.redundant if summary.sigma[index]]
    causes = []
    if constant:
        causes.append(f"{_listed(constant)} never {'vary' if constant[1:] else 'varies'}")
    if repeated:
        causes.append(f"{_listed(repeated)} carry the same information")
    return " and ".join(causes)


def _listed(names: list[str]) -> str:
    if len(names) > 3:
        names = [*names[:2], f"{len(names) - 2} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
