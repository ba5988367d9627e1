"""The real command in a real process, on a display of its own."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PATIENCE = 60  # seconds; only a failing test waits so long


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class Desktop:
    """Starts the app with one set of preferences, and types at it."""

    def __init__(self, display, folder):
        self.folder, self.started = folder, []
        self.recovery = folder / "config" / "descent-explorer" / "recovery"
        self.environment = os.environ | {
            "DISPLAY": display,
            "QT_QPA_PLATFORM": "xcb",
            "XDG_CONFIG_HOME": str(folder / "config"),
            "PYTHONPATH": str(ROOT),
            "LC_ALL": "C.UTF-8",
        }

    def start(self, *arguments, title):
        command = [sys.executable, "-m", "explorer", *map(str, arguments)]
        app = subprocess.Popen(command, env=self.environment, cwd=self.folder)
        self.started.append(app)
        self.window(app, title)
        return app

    def window(self, app, title):
        """Waits for the app's window whose title matches the pattern."""

        def found():
            assert app.poll() is None, "the app has ended"
            search = "search", "--all", "--onlyvisible", "--pid", str(app.pid), "--name", title
            return self._xdotool(*search).split()

        return wait_for(found)[0]

    def press(self, app, title, *keys):
        """With no window manager, the keys go where the focus is put."""
        self._xdotool("windowfocus", "--sync", self.window(app, title), "key", *keys)

    def copies(self):
        return list(self.recovery.glob("[!.]*.descent"))

    def wait_for_copy(self, holding):
        wait_for(lambda: any(holding in copy.read_bytes() for copy in self.copies()))

    def press_until_copied(self, app, title, key, holding):
        """For work in the background whose end shows in no title."""

        def copied():
            self.press(app, title, key)
            return any(holding in copy.read_bytes() for copy in self.copies())

        wait_for(copied)

    def _xdotool(self, *words):
        options = {"env": self.environment, "timeout": PATIENCE, "encoding": "utf-8"}
        return subprocess.run(["xdotool", *words], capture_output=True, **options).stdout


@pytest.fixture(scope="package")
def display():
    if not (sys.platform == "linux" and shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def desktop(display, tmp_path):
    made = Desktop(display, tmp_path.resolve())
    yield made
    for app in made.started:
        app.kill()
        app.wait()
