"""Every term of a linear recurrence, in a number of numpy calls that grows as its logarithm."""

import numpy as np

from explorer.maths.arrays import Floats


def unroll(first: Floats, maps: Floats) -> Floats:
    """The terms (k, d) that follow `first` (d,), where each is the one before @ its map (k, d, d).

    Two maps make one, so every second term comes from a recurrence of half the length.
    """
    terms = np.empty(maps.shape[:2])
    terms[0] = first @ maps[0]
    if len(maps) > 1:
        terms[1::2] = unroll(first, maps[:-1:2] @ maps[1::2])
        np.matmul(terms[1:-1:2, None], maps[2::2], out=terms[2::2, None])
    return terms
