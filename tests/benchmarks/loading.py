"""Loading 1,000,000 rows of 3 numbers, against a bare csv.reader and float pass over them."""

import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from explorer.tables.reading import read_file

ROWS = 1_000_000
REPEATS = 3

# Linux counts the parent's memory in a child's ru_maxrss, so the child reads its own high mark.
PEAK_SCRIPT = """
import sys
from pathlib import Path
from explorer.tables.reading import read_file
read_file(Path(sys.argv[1]))
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def write_houses(path):
    random = np.random.default_rng(0)
    size = random.uniform(400, 4000, ROWS)
    bedrooms = random.integers(1, 7, ROWS)
    price = 130 * size + 9000 * bedrooms + random.normal(0, 30_000, ROWS)
    rows = zip(size.tolist(), bedrooms.tolist(), price.tolist(), strict=True)
    with path.open("w") as file:
        file.write("size,bedrooms,price\n")
        file.writelines(f"{s:.1f},{b},{p:.2f}\n" for s, b, p in rows)


def csv_pass(path):
    """Keeps nothing, so it pays for neither memory nor garbage collection."""
    with path.open(newline="") as file:
        reader = csv.reader(file)
        next(reader)
        for row in reader:
            for cell in row:
                float(cell)


def seconds(job, path):
    start = time.perf_counter()
    job(path)
    return time.perf_counter() - start


def measure() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "houses.csv"
        write_houses(path)
        assert read_file(path).rows == ROWS
        turns = [(seconds(read_file, path), seconds(csv_pass, path)) for _ in range(REPEATS)]
        peak_kb = subprocess.check_output([sys.executable, "-c", PEAK_SCRIPT, path])
    load, bare = map(min, zip(*turns, strict=True))
    return {
        "load_seconds": load,
        "csv_pass_seconds": bare,
        "load_slowdown": load / bare,
        "load_peak_mb": int(peak_kb) / 1024,
    }


if __name__ == "__main__":
    for name, value in measure().items():
        print(f"{name:18} {value:.2f}")
