import shutil

import pytest

from explorer.export.live import document
from tests.export.live.reader import Reader

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture
def one_alpha(monkeypatch):
    """Records in a fraction of the time, as for a scene that is slow to compute."""
    monkeypatch.setattr(document, "_WORK", 0)


@pytest.fixture(scope="module")
def chromium():
    """For one module only: while Playwright runs, no other test can start an event loop."""
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-lcd-text"])


@pytest.fixture
def visit(chromium):
    """Opens a file. No page may fail, break its own policy, or ask for anything but a file."""
    trouble, contexts = [], []

    def opened(path, size=(1280, 720), framed=False, **device):
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(chromium.new_context(viewport=viewport, offline=True, **device))
        tab = contexts[-1].new_page()
        tab.on("pageerror", trouble.append)
        tab.on("dialog", trouble.append)
        tab.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        tab.on("request", lambda asked: asked.url.startswith("file:") or trouble.append(asked.url))
        tab.goto(path.as_uri())
        return Reader(tab, tab.frame_locator("iframe") if framed else tab)

    yield opened
    for context in contexts:
        context.close()
    assert not trouble
