"""Animation frames against matplotlib's redraw, whole exports, and an MP4's memory.

Whole exports are in CPU time, over all threads.
"""

import multiprocessing
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSize

from explorer.export.clip import clip_of
from explorer.export.formats.registry import FORMATS
from explorer.export.request import Request
from explorer.export.settings import Settings
from explorer.lecture.course import WHOLE_COURSE, lesson
from explorer.lecture.slides import Slide
from explorer.qt import start_qt
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.scene import Model
from explorer.scene.sources import sample_scene
from tests.benchmarks import baseline
from tests.benchmarks.memory import peak_mb
from tests.benchmarks.scenes import busy, random_scene


def request_for(ending, **settings):
    return Request(Settings(ending, **settings), "theta", (Slide(busy(sample_scene("houses"))),))


def frame_ms(animation):
    """From the shot to painted pixels at 1920×1080, resolve() included."""
    request = request_for("gif", animation=animation)
    clip = clip_of(request.pages()[0])
    ends = [time.perf_counter() for _ in clip.painted(QSize(1920, 1080))]
    return 1000 * np.median(np.diff(ends))


def exported(request):
    """The seconds that it takes, and the file's megabytes."""
    request.format.writer()  # importing is not exporting
    with tempfile.TemporaryDirectory() as folder:
        began = time.process_time()
        (path,) = request.write(Path(folder, f"made.{request.settings.format}"), lambda share: None)
        return time.process_time() - began, path.stat().st_size / 1e6


def apart(work, *arguments):
    """In a new process, which has nothing cached."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def mp4_peak_mb(seconds):
    start_qt(on_screen=False)
    exported(request_for("mp4", size=(1280, 720), seconds=seconds))
    return peak_mb()


def course_export(ending):
    start_qt(on_screen=False)
    return exported(Request(Settings(ending), "theta", lesson(WHOLE_COURSE).slides, True))


def course_exports():
    (pdf_seconds, _), (deck_seconds, deck_mb) = (apart(course_export, e) for e in ("pdf", "pptx"))
    return {
        "course_pdf_seconds": pdf_seconds,
        "course_deck_seconds": deck_seconds,
        "course_deck_mb": deck_mb,
        "deck_slowdown": deck_seconds / pdf_seconds,
    }


def every_format(rows):
    """Of a run that the window has computed already."""
    slide = Slide(busy(random_scene(0, Model(), rows)))
    resolve(slide.scene)
    requests = {ending: Request(Settings(ending), "theta", (slide,)) for ending in FORMATS}
    return {f"{key}_{rows}_rows_seconds": exported(each)[0] for key, each in requests.items()}


def measure():
    found = {}
    # First, while this process is small: a child starts with its parent's peak.
    for name, seconds in (("short", 4), ("long", 60)):
        found[f"mp4_{name}_peak_mb"] = apart(mp4_peak_mb, seconds)
    theirs = baseline.measure()
    for animation in ("descent", "morph"):
        ours = found[f"{animation}_frame_ms"] = frame_ms(animation)
        found[f"{animation}_animation_speedup"] = theirs["matplotlib_redraw_ms"] / ours
    for ending in ("gif", "mp4"):
        found[f"morph_{ending}_seconds"], _ = exported(request_for(ending, animation="morph"))
    found |= course_exports() | every_format(100) | every_format(1_000_000)
    speedups = (found[f"{animation}_animation_speedup"] for animation in ("descent", "morph"))
    return found | {"animation_speedup": min(speedups)}
