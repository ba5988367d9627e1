"""Polynomial features, built before any scaling: x₁, x₂, x₁², x₁x₂, x₂², …, then √x₁, √x₂."""

import math
from collections import Counter

import numpy as np

from explorer.maths.arrays import Floats
from explorer.progress import report

Term = tuple[tuple[int, float], ...]  # (feature, power) for each factor
Groups = tuple[tuple[int, ...], ...]  # for each category, the features that are its 0/1 terms


def term_count(features: int, degree: int, products: bool, roots: bool, groups: Groups = ()) -> int:
    plain = features - sum(map(len, groups))
    if not products:
        return features + plain * (degree - 1 + roots)
    ways = [1]  # to multiply the 0/1 terms of 0, 1, 2, … categories
    for group in groups:
        ways = [
            same + fewer * len(group) for same, fewer in zip([*ways, 0], [0, *ways], strict=True)
        ]
    counts = (
        way * math.comb(plain + degree - k, plain) for k, way in enumerate(ways[: degree + 1])
    )
    return sum(counts) - 1 + plain * roots


def polynomial_terms(
    features: int, degree: int, products: bool, roots: bool, groups: Groups = ()
) -> list[Term]:
    """Leaves out the powers and roots of 0/1 terms, and products within a category, which are 0."""
    rivals = {feature: set(group) for group in groups for feature in group}
    factors: list[tuple[int, ...]] = [(each,) for each in range(features)]
    latest = list(factors)
    for _ in range(degree - 1):
        latest = [
            (*lower, each)
            for lower in latest
            for each in (range(lower[-1], features) if products else lower[-1:])
            if rivals.get(each, set()).isdisjoint(lower)
        ]
        factors += latest
    terms: list[Term] = [tuple(Counter(each).items()) for each in factors]
    return terms + [((each, 0.5),) for each in range(features) if roots and each not in rivals]


def expand(x: Floats, terms: list[Term]) -> Floats:
    """Rows (m, features) as rows (m, terms). Overflow gives ∞, and a negative's root NaN."""
    if len(terms) == x.shape[1] and all(term == ((j, 1),) for j, term in enumerate(terms)):
        return x
    built = np.ones((len(x), len(terms)), order="F")
    with np.errstate(over="ignore", invalid="ignore"):
        for place, (column, term) in enumerate(zip(built.T, terms, strict=True)):
            report(place / len(terms))
            for feature, power in term:
                column *= x[:, feature] ** power
    return built
