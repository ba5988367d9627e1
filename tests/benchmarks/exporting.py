"""Animation frames against matplotlib's redraw, whole exports, and an MP4's memory."""

import multiprocessing
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSize

from explorer.export.clip import clip_of
from explorer.export.request import Request
from explorer.export.settings import Settings
from explorer.lecture.course import WHOLE_COURSE, lesson
from explorer.lecture.slides import Slide
from explorer.qt import start_qt
from explorer.scene.sources import sample_scene
from tests.benchmarks import baseline
from tests.benchmarks.frames import busy
from tests.benchmarks.memory import peak_mb


def request_for(ending, **settings):
    return Request(Settings(ending, **settings), "theta", (Slide(busy(sample_scene("houses"))),))


def frame_ms(animation):
    """From the shot to painted pixels at 1920×1080, resolve() included."""
    request = request_for("gif", animation=animation)
    clip = clip_of(request.pages()[0])
    ends = [time.perf_counter() for _ in clip.painted(QSize(1920, 1080))]
    return 1000 * np.median(np.diff(ends))


def export_seconds(request):
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        request.write(Path(folder, f"made.{request.settings.format}"), lambda share: None)
        return time.perf_counter() - began


def mp4_peak_mb(seconds):
    start_qt(on_screen=False)
    export_seconds(request_for("mp4", size=(1280, 720), seconds=seconds))
    return peak_mb()


def course_exports():
    slides = lesson(WHOLE_COURSE).slides
    pdf, deck = (Request(Settings(ending), "theta", slides, True) for ending in ("pdf", "pptx"))
    pdf_seconds, deck_seconds = export_seconds(pdf), export_seconds(deck)
    return {
        "course_pdf_seconds": pdf_seconds,
        "course_deck_seconds": deck_seconds,
        "deck_slowdown": deck_seconds / pdf_seconds,
    }


def measure():
    found = {}
    # First, while this process is small: a child starts with its parent's peak.
    for name, seconds in (("short", 4), ("long", 60)):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
            found[f"mp4_{name}_peak_mb"] = apart.submit(mp4_peak_mb, seconds).result()
    theirs = baseline.measure()
    for animation in ("descent", "morph"):
        ours = found[f"{animation}_frame_ms"] = frame_ms(animation)
        found[f"{animation}_animation_speedup"] = theirs["matplotlib_redraw_ms"] / ours
        for ending in ("gif", "mp4"):
            request = request_for(ending, animation=animation)
            found[f"{animation}_{ending}_seconds"] = export_seconds(request)
    found |= course_exports()
    speedups = (found[f"{animation}_animation_speedup"] for animation in ("descent", "morph"))
    return found | {"animation_speedup": min(speedups)}
