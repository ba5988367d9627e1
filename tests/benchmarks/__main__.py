"""./run bench [--json] [GROUP ...]: each group runs in a process of its own."""

import argparse
import importlib
import json
import os
import subprocess
import sys
import tempfile

# Each group's module, and the scale of its screen.
GROUPS = {
    "frames": ("frames", 1),
    "worst": ("worst", 1),
    "computing": ("computing", 1),
    "launching": ("launching", 1),
    "exporting": ("exporting", 1),
    "loading": ("loading", 1),
}
ON_REQUEST = {
    "4k": ("frames", 2),
    "presenting": ("presenting", 2),
    "memory": ("memory", 1),
    "live": ("live", 1),
    "scripting": ("scripting", 1),
}
AT_LEAST = {
    "change_speedup": 20,
    "worst_change_speedup": 10,
    "playback_speedup": 15,
    "worst_playback_speedup": 10,
    "long_run_speedup": 50,
    "animation_speedup": 10,
}
AT_MOST = {
    "rows_slowdown": 1.2,
    "launch_slowdown": 1.5,
    "resident_mb": 300,
    "deck_slowdown": 5,
    "usual_load_slowdown": 4,
    "load_slowdown": 1,
    "load_peak_mb": 400,
}


def measure_here(module):
    from PySide6.QtCore import QSettings

    from explorer.qt import start_qt

    start_qt(on_screen=True)
    with tempfile.TemporaryDirectory() as folder:  # leave the user's preferences out of it
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        found = importlib.import_module(f"tests.benchmarks.{module}").measure()
    print(json.dumps({key: round(float(value), 3) for key, value in found.items()}))


def measure_apart(group):
    module, scale = (GROUPS | ON_REQUEST)[group]
    environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "QT_SCALE_FACTOR": str(scale)}
    environment["QT_LOGGING_RULES"] = "default.warning=false"  # offscreen warns of every window
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed app starts from bytecode
    command = [sys.executable, "-m", "tests.benchmarks", "--here", module]
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.returncode)
    return {key + "_4k" * (scale == 2): value for key, value in json.loads(done.stdout).items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=", ".join(GROUPS | ON_REQUEST))
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--here", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.here:
        return measure_here(given.here)
    found = {}
    for group in given.groups or GROUPS:
        print(f"Measuring {group}…", file=sys.stderr)
        found |= measure_apart(group)
    if given.json:
        return print(json.dumps(found))
    for key, value in found.items():
        goal = ""
        if key in AT_LEAST:
            goal = f"≥ {AT_LEAST[key]}: {'met' if value >= AT_LEAST[key] else 'MISSED'}"
        if key in AT_MOST:
            goal = f"≤ {AT_MOST[key]}: {'met' if value <= AT_MOST[key] else 'MISSED'}"
        print(f"{key:36}{value:10.2f}   {goal}")


main()
