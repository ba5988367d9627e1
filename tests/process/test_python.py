"""The Python interface in real scripts, and in a real Jupyter kernel."""

import base64
import io
import os
import signal
import subprocess
import sys

import pytest
from PIL import Image

from tests.process.conftest import PATIENCE, ROOT, wait_for

RUN = "import explorer; run = explorer.descend([[1, 5], [2, 3], [4, 4], [5, 9]], [1, 2, 4, 7])\n"
HEADLESS = {
    name: value
    for name, value in os.environ.items()
    if name not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
} | {"PYTHONPATH": str(ROOT)}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")


def python(code, folder, environment=HEADLESS):
    options = {"cwd": folder, "env": environment, "encoding": "utf-8", "timeout": PATIENCE}
    return subprocess.run([sys.executable, "-c", code], capture_output=True, **options)


def test_only_drawing_imports_qt_and_nothing_imports_pandas(tmp_path):
    code = "import sys, explorer; assert 'numpy' not in sys.modules\n" + RUN
    code += "repr(run), run.save('a.py'), run.save('a.csv')\n"
    code += "assert not {'PySide6', 'pandas', 'polars'} & set(sys.modules)"
    assert python(code, tmp_path).stderr == ""


@pytest.mark.parametrize("module", ["", "QtWidgets.QApplication", "QtGui.QGuiApplication"])
def test_a_script_draws_with_its_own_qt_application_or_none(tmp_path, module):
    code = "from PySide6 import QtGui, QtWidgets\n"
    code += f"app = {module}(['', '-platform', 'offscreen'])\n" if module else ""
    stale = {"DISPLAY": str(tmp_path / "gone:0")}
    done = python(f"{code}{RUN}run.save('a.png')", tmp_path, HEADLESS | stale)
    assert (done.returncode, done.stderr) == (0, "")
    with Image.open(tmp_path / "a.png") as image:
        assert len(image.getcolors(10**6)) > 100


def test_an_application_that_cannot_draw_is_an_error_and_no_abort(tmp_path):
    code = "from PySide6.QtCore import QCoreApplication; app = QCoreApplication([])\n"
    done = python(f"{code}{RUN}run.save('a.png')", tmp_path)
    assert done.returncode == 1 and "explorer.InputError: This program's" in done.stderr


def test_drawing_leaves_a_script_its_display(desktop):
    code = f"{RUN}run.save('a.png'); from PySide6.QtGui import QGuiApplication as A\n"
    environment = HEADLESS | {"DISPLAY": desktop.environment["DISPLAY"]}
    assert python(f"{code}print(A.platformName())", desktop.folder, environment).stdout == "xcb\n"


@on_linux
def test_show_without_a_display_says_so(tmp_path):
    assert "InputError: There is no display" in python(f"{RUN}run.show()", tmp_path).stderr


def test_a_notebook_shows_the_figure_and_opens_a_window_that_outlives_it(desktop):
    manager = pytest.importorskip("jupyter_client.manager")
    pytest.importorskip("ipykernel")
    folder = desktop.folder
    (temporary := folder / "temporary").mkdir()
    kernel = manager.KernelManager(transport="ipc", connection_file=str(folder / "k.json"))
    own = {"TMPDIR": str(temporary), "IPYTHONDIR": str(folder / "ipython")}
    kernel.start_kernel(env=desktop.environment | own, cwd=folder)
    client = kernel.client()

    def execute(code):
        messages = []
        reply = client.execute_interactive(code, timeout=PATIENCE, output_hook=messages.append)
        assert reply["content"]["status"] == "ok", reply["content"]
        shown = ("execute_result", "stream", "error")
        return [each["content"] for each in messages if each["msg_type"] in shown]

    search = "search", "--onlyvisible", "--name", "^Data from Python – Descent Explorer$"
    pid = None
    try:
        client.start_channels()
        client.wait_for_ready(PATIENCE)
        (shown,) = execute(f"{RUN}run")
        with Image.open(io.BytesIO(base64.b64decode(shown["data"]["image/png"]))) as image:
            assert image.width == 2 * shown["metadata"]["image/png"]["width"]
            assert len(image.getcolors(10**6)) > 100
        (folder / "random.py").write_text("raise SystemExit('a file of the student')")
        assert execute("run.show()") == []
        (window,) = wait_for(lambda: desktop._xdotool(*search).split())
        pid = int(desktop._xdotool("getwindowpid", window))
        assert execute("run.steps")[0]["data"]["text/plain"] == "60"
        kernel.interrupt_kernel()
        kernel.shutdown_kernel()
        assert desktop._xdotool(*search).split() == [window]
        desktop._xdotool("windowfocus", "--sync", window, "key", "ctrl+q")
        wait_for(lambda: not desktop._xdotool(*search))  # with no question about saving
        pid = None
        assert not list(temporary.iterdir()) and not desktop.copies()
    finally:
        client.stop_channels()
        if kernel.has_kernel:
            kernel.shutdown_kernel(now=True)
        if pid:
            os.kill(pid, signal.SIGKILL)


def test_the_program_ends_cleanly_with_its_figure_on_the_clipboard(desktop):
    code = "from explorer.qt import start_qt; start_qt()\n"
    code += "from explorer.window.main_window import MainWindow, sources\n"
    code += "window = MainWindow(sources.sample_scene()); window.copy(); window.shut_down()"
    assert python(code, desktop.folder, desktop.environment).returncode == 0
    app = desktop.start(title="Descent Explorer")
    desktop.press(app, "Descent Explorer", "ctrl+c", "ctrl+q")
    assert app.wait(PATIENCE) == 0
