"""Which runs and steps of a scene are worth recording, the most wanted first."""

from itertools import chain

import numpy as np
from msgspec.structs import replace

from explorer.errors import InputError
from explorer.lecture.challenges import challenge_status
from explorer.lecture.slides import Slide
from explorer.scene.edits import with_alpha
from explorer.scene.resolve.learning_rates import alpha_limit, suggested_alpha
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import cost_at
from explorer.scene.scene import Scene

_SHARES_OF_LIMIT = (1.05, 0.03, 0.5, 0.9, 0.1, 0.25, 0.75, 0.01, 1.3)
_TIMES_SUGGESTED = (100, 0.03, 3, 0.3, 10, 0.1, 1, 0.01, 30)  # where no limit holds everywhere
_SHARES_TRIED = (0.6, 0.4, 0.55, 0.45, 0.65, 0.7, 0.8, 0.85, 0.35, 0.95, 0.98)  # for a challenge
_FIRST_STEPS = 3


def ends(scene: Scene) -> tuple[float, ...]:
    """The amounts of scaling at which every step is wanted, the scene's own first."""
    return tuple(dict.fromkeys((scene.amount, 0.0, 1.0) if scene.data else (scene.amount,)))


def morph(intervals: int) -> list[float]:
    """The amounts between raw and scaled."""
    return [place / intervals for place in _spread(list(range(1, intervals)))]


def other_rates(scene: Scene) -> list[Scene]:
    """The scene with α from too small to diverging: one share of the limit, raw and scaled."""
    if scene.same_alpha is None:
        return [_with_rate(scene, place) for place in range(len(_SHARES_OF_LIMIT))]
    # One α serves both, so the values span the ranges of both.
    rates = [_rates(scene, amount) for amount in ends(scene)]
    wanted = [each[place] for place in (0, 2, 3, 1, 4, 5, 6, 7, 8) for each in rates]
    alphas = [alpha for alpha in dict.fromkeys(wanted) if alpha != scene.same_alpha][:12]
    return [replace(scene, same_alpha=alpha) for alpha in alphas]


def solution(slide: Slide) -> Scene | None:
    """A scene that meets the slide's challenge by Scaling and α alone, if one is found."""
    scene = slide.scene
    if slide.goal_steps is None or slide.goal_cost is not None:
        return None
    suggested = replace(scene, alphas=(), partway_alpha=None, same_alpha=None, raw_share=None)
    finer = (_with_share(scene, share) for share in _SHARES_TRIED)
    for tried in chain([scene], other_rates(scene), [suggested], finer):
        for amount in ends(scene):
            result = resolved(tried, amount)
            if result and challenge_status(slide, result)[1]:
                return tried
    return None


def resolved(scene: Scene, amount: float) -> Result | None:
    """None if the scene is impossible with this scaling or this α."""
    try:
        return resolve(replace(scene, amount=amount))
    except InputError:
        return None


def steps(last: int, most: int, needed: list[int]) -> list[int]:
    """About so many steps of a run: each of the first, then ever wider gaps."""
    chosen = list(range(min(last, most) + 1))
    if last > most:
        singly = most // 3
        later = np.geomspace(singly, last, most - singly + 1).round().astype(int).tolist()
        chosen = sorted({*range(singly), *later})
    early = (*needed, last, *chosen[: _FIRST_STEPS + 1])
    return list(dict.fromkeys((*early, *_spread(chosen))))


def _spread(values: list[int]) -> list[int]:
    """In an order whose every beginning is spread evenly."""
    order = sorted(range(1, len(values) + 1), key=lambda place: f"{place:020b}"[::-1])
    return [values[place - 1] for place in order]


def _rates(scene: Scene, amount: float) -> list[float]:
    limit, suggested = _limit_and_suggested(scene, amount)
    if limit:
        return [_rounded(limit, share) for share in _SHARES_OF_LIMIT]
    return [
        suggested if times == 1 else float(f"{times * suggested:.2g}") for times in _TIMES_SUGGESTED
    ]


def _limit_and_suggested(scene: Scene, amount: float) -> tuple[float | None, float]:
    """The limit, if it holds everywhere, and the suggested α."""
    cost = cost_at(scene, amount)
    limit = alpha_limit(scene, cost, scene.optimizer) if cost.quadratic else None
    return limit, suggested_alpha(scene, cost, scene.optimizer)


def _rounded(limit: float, share: float) -> float:
    """To few digits, but not across the limit."""
    return float(f"{share * limit:.{3 if 0.8 < share < 1.2 else 2}g}")


def _with_rate(scene: Scene, place: int) -> Scene:
    for amount in {0.0, 1.0} & set(ends(scene)):
        scene = with_alpha(scene, amount, _rates(scene, amount)[place])
    return scene


def _with_share(scene: Scene, share: float) -> Scene:
    for amount in sorted({0.0, 1.0} & set(ends(scene))):
        limit, suggested = _limit_and_suggested(scene, amount)
        scene = with_alpha(scene, amount, _rounded(limit or 3 * suggested, share))
    return scene
