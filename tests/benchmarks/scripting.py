"""The Python interface, on 50 rows and on a million."""

import tempfile
import time
from pathlib import Path

import numpy as np

from explorer import descend


def measure():
    random = np.random.default_rng(0)
    x = random.normal(size=(1_000_000, 2))
    y = x @ [1, 2] + random.normal(size=len(x))
    table = {"a": x[:, 0], "b": x[:, 1], "y": y}
    times = {"time": random.integers(0, 10**9, len(x)).astype("M8[s]")}
    words = {"side": random.choice(["north", "south", "west"], len(x))}
    found = {}

    def timed(name, work, *inputs):
        began = time.perf_counter()
        result = work(*inputs)
        found[f"python_{name}_ms"] = 1000 * (time.perf_counter() - began)
        return result

    descend(x[:9], y[:9])._repr_png_()  # imports and fonts
    timed("figure", timed("small", descend, x[:50], y[:50])._repr_png_)
    run = timed("million", descend, x, y)
    timed("million_times", descend, table | times)
    timed("million_words", descend, table | words)
    with tempfile.TemporaryDirectory() as folder:
        timed("million_script", run.save, Path(folder, "a.py"))
    return found
