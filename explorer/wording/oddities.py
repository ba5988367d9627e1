"""A sentence for each thing about the data or the model that would make the picture puzzling."""

from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.scene.resolve.singularity import why_singular


def oddities(cost: ScaledCost) -> list[str]:
    problem, model = cost.problem, cost.model
    if problem is None:
        return []
    notes = []
    if cause := why_singular(cost):
        notes.append(f"Many fits are equally good, as {cause}; ★ is the smallest.")
    if not problem.summary.target_variance:
        notes.append(f"The target, {problem.data.target}, never varies.")
    elif not cost.kind.classifies and not cost.objective.lowest:
        notes.append("The fit is exact: the lowest J is 0.")
    if not model.intercept and cost.amount and cost.method.shift:
        notes.append("With no intercept, scaling only divides.")
    return notes
