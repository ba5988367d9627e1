"""Polynomial features, built before any scaling: x₁, x₂, x₁², x₁x₂, x₂², …, then √x₁, √x₂."""

import math
from itertools import combinations_with_replacement

import numpy as np

from explorer.maths.arrays import Floats
from explorer.progress import report

Term = tuple[tuple[int, float], ...]  # (feature, power) for each factor


def term_count(features: int, degree: int, products: bool, roots: bool) -> int:
    powers = math.comb(features + degree, degree) - 1 if products else features * degree
    return powers + features * roots


def polynomial_terms(features: int, degree: int, products: bool, roots: bool) -> list[Term]:
    terms: list[Term] = []
    for total in range(1, degree + 1):
        if products:
            for factors in combinations_with_replacement(range(features), total):
                terms.append(tuple((each, factors.count(each)) for each in sorted(set(factors))))
        else:
            terms += [((each, total),) for each in range(features)]
    return terms + [((each, 0.5),) for each in range(features) if roots]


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
