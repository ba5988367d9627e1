"""The live page: recording it, its size, and how soon Chromium shows its first figure."""

import shutil
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from explorer import descend
from explorer.lecture.course import lessons

# From the start of navigation until the frame with the figure has been painted.
FIRST_FIGURE = """window.shown = new Promise((done) => requestAnimationFrame(function look() {
  if (document.querySelector("#page:not([hidden])")) setTimeout(() => done(performance.now()));
  else requestAnimationFrame(look);
}))"""


def first_figure_ms(browser, path):
    times = []
    for _ in range(3):
        with browser.new_page() as tab:
            tab.add_init_script(FIRST_FIGURE)
            tab.goto(path.as_uri())
            times.append(tab.evaluate("shown"))
    return np.median(times)


def measure():
    random = np.random.default_rng(0)
    x = random.normal(size=(1_000_000, 2)) * [1, 8]
    runs = {"opening": descend(), "million": descend(x, x @ [8, 1] + random.normal(size=len(x)))}
    runs |= {f"lesson_{name}": descend(lesson=name) for name in lessons()}
    found = {}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, run in runs.items():
            began = time.process_time()
            (path,) = run.save(Path(folder, f"{name}.html"))
            found[f"live_{name}_cpu_seconds"] = time.process_time() - began
            found[f"live_{name}_mb"] = path.stat().st_size / 1e6
            found[f"live_{name}_first_figure_ms"] = first_figure_ms(browser, path)
    return found
