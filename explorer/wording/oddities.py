"""A sentence for each thing about the data or the model that would make the picture puzzling."""

from explorer.scene.resolve.scaled_cost import Bowl


def oddities(bowl: Bowl) -> list[str]:
    problem, model = bowl.problem, bowl.model
    if problem is None:
        return []
    notes = []
    if cause := why_singular(bowl):
        notes.append(f"Many fits are equally good, as {cause}; ★ is the smallest.")
    if not problem.summary.target_variance:
        notes.append(f"The target, {problem.data.target}, never varies.")
    elif model.kind == "linear" and not bowl.objective.lowest:
        notes.append("The fit is exact: the lowest J is 0.")
    if not model.intercept and bowl.amount and bowl.method.centres:
        notes.append("With no intercept, scaling only divides.")
    return notes


def why_singular(bowl: Bowl) -> str:
    """Why XᵀX has no inverse, naming the columns; empty if it has one or a penalty stands in."""
    problem, model = bowl.problem, bowl.model
    if problem is None or (model.penalty != "none" and model.strength):
        return ""
    summary, names, count = problem.summary, problem.names, len(bowl.objective.minimum)
    if bowl.quadratic and len(bowl.root) == count:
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
