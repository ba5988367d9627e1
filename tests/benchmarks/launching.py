"""From launch to the first painted figure, against a bare pyqtgraph window."""

import subprocess
import sys
import time

import numpy as np

LEAVE_ONCE_PAINTED = """
import os
def leave_once_painted(kind):
    paint = kind.paintEvent
    kind.paintEvent = lambda *arguments: (paint(*arguments), os._exit(7))
"""
BARE = """
import pyqtgraph as pg
leave_once_painted(pg.GraphicsView)
pg.mkQApp()
plot = pg.plot([1, 2, 3])
pg.exec()
"""
OURS = """
from PySide6.QtWidgets import QApplication
from explorer.cli.main import main
def run(run=QApplication.exec):
    from explorer.window.figure_view import FigureView
    leave_once_painted(FigureView)
    run()
QApplication.exec = run  # so that the command imports the window as it usually does
main([])
"""


def seconds(program):
    began = time.perf_counter()
    assert subprocess.run([sys.executable, "-c", LEAVE_ONCE_PAINTED + program]).returncode == 7
    return time.perf_counter() - began


def measure():
    bare, ours = np.median([[seconds(BARE), seconds(OURS)] for _ in range(7)], axis=0)
    return {"launch_seconds": ours, "launch_slowdown": ours / bare}
