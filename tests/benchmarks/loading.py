"""Loading: plain numbers against a bare csv.reader and float pass, usual files against pandas."""

import csv
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from explorer.tables.reading import read_file

ROWS = 1_000_000
USUAL_ROWS = 500_000
REPEATS = 5

# Linux counts the parent's memory in a child's ru_maxrss, so the child reads its own high mark.
PEAK_SCRIPT = """
import sys
from pathlib import Path
from explorer.tables.reading import read_file
read_file(Path(sys.argv[1]))
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def houses(rows):
    random = np.random.default_rng(0)
    size = random.uniform(400, 4000, rows)
    bedrooms = random.integers(1, 7, rows)
    price = 130 * size + 9000 * bedrooms + random.normal(0, 30_000, rows)
    return pd.DataFrame({"size": size.round(1), "bedrooms": bedrooms, "price": price.round(2)})


def with_towns_and_gaps(table):
    random = np.random.default_rng(1)
    towns = [
        f"{side} {town}, {state}"
        for side in ("North", "South", "East", "West")
        for town in ("Salem", "Milton", "Springfield", "Oak Ridge", "Newport")
        for state in ("OR", "WA")
    ]
    gappy = table.astype({"bedrooms": "Int64"}).mask(random.random(table.shape) < 0.02)
    return gappy.assign(town=random.choice(towns, len(table)))


def csv_pass(path):
    """Keeps nothing, so it pays for neither memory nor garbage collection."""
    with path.open(newline="") as file:
        reader = csv.reader(file)
        next(reader)
        for row in reader:
            for cell in row:
                float(cell)


def seconds(job, path):
    start = time.process_time()
    job(path)
    return time.process_time() - start


def side_by_side(path, baseline):
    """The least CPU time of our reader, and of the baseline."""
    turns = [(seconds(read_file, path), seconds(baseline, path)) for _ in range(REPEATS)]
    return map(min, zip(*turns, strict=True))


def against_pandas(path, table, **dialect):
    table.to_csv(path, index=False, **dialect)
    np.testing.assert_array_equal(read_file(path).column("price").values, table["price"])
    ours, theirs = side_by_side(path, partial(pd.read_csv, **dialect))
    return ours / theirs


def measure() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "houses.csv"
        houses(ROWS).to_csv(path, index=False)
        assert read_file(path).rows == ROWS
        load, bare = side_by_side(path, csv_pass)
        peak_kb = subprocess.check_output([sys.executable, "-c", PEAK_SCRIPT, path])
        quoted = against_pandas(path, with_towns_and_gaps(houses(USUAL_ROWS)))
        commas = against_pandas(path, houses(USUAL_ROWS), sep=";", decimal=",")
    return {
        "quoted_load_slowdown": quoted,
        "comma_load_slowdown": commas,
        "usual_load_slowdown": max(quoted, commas),
        "load_seconds": load,
        "csv_pass_seconds": bare,
        "load_slowdown": load / bare,
        "load_peak_mb": int(peak_kb) / 1024,
    }


if __name__ == "__main__":
    for name, value in measure().items():
        print(f"{name:22} {value:.2f}")
