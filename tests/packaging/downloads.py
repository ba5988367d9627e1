"""What both smoke tests ask of a download. `./run smoke` runs them, after `./run package`."""

import json
import subprocess
import tomllib
from dataclasses import dataclass
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image, ImageColor, ImageGrab
from project import DIST, ROOT, VERSION

from explorer.cli.main import main
from explorer.export.formats.registry import FORMATS
from explorer.figures.style import THEMES
from tests.process.conftest import PATIENCE, wait_for

LESSON = ROOT / "assets" / "lessons" / "alpha.descent"
PATH_INKS = {ImageColor.getrgb(ink) for ink in (THEMES["light"].raw, THEMES["light"].scaled)}
IMPORT_EVERYTHING = """
import importlib, pkgutil, explorer
for module in pkgutil.walk_packages(explorer.__path__, "explorer."):
    try:
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    except ImportError as error:
        print(error.name)
"""
CAPTION = r"Each step takes $\frac{\alpha}{m} \sum_i e_i x_i$ from θ"
SOURCES = {"scene": ["--caption", CAPTION], "lesson": ["--lesson", "step"]}
# A formula that cannot be typeset is drawn as it was typed, so an export alone would not tell.
COUNT_GLYPHS = r"""
from explorer.figures.paint.formulas import formula
print(len(formula(r"\frac{\alpha}{m}", False).glyphs))
"""
ARFF = "@relation r\n@attribute size real\n@attribute price real\n@data\n50,1.5\n80,2\n95,2.75\n"
TABLES = {
    "Häuser θ.csv": "Größe;Preis\n50;1,5\n80;2,25\n120;3,5\n95;2,5\n".encode("cp1252"),
    "houses.arff": ARFF.encode(),
}


@dataclass
class Download:
    """An installed download. Its programs start in `work`, and are given names relative to it."""

    system: str
    folder: Path
    work: Path
    environment: dict
    command: list
    python: list

    def start(self, *words):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        options = {"cwd": self.work, "env": self.environment, "encoding": "utf-8"}
        return subprocess.Popen(words, errors="replace", **pipes, **options)

    def run(self, *words, status=0):
        """The output, or the errors of a program that is to fail."""
        process = self.start(*words)
        output, errors = process.communicate(timeout=5 * PATIENCE)
        assert process.returncode == status, output + errors
        return errors if status else output

    def xdotool(self, *words):
        done = subprocess.run(["xdotool", *words], env=self.environment, capture_output=True)
        return done.stdout.decode().split()

    def windows_titled(self, title):
        return self.xdotool("search", "--onlyvisible", "--name", title)

    def press(self, title, key):
        window = wait_for(lambda: self.windows_titled(title))[0]
        self.xdotool("windowfocus", "--sync", window, "key", key)

    def screen(self):
        return ImageGrab.grab(xdisplay=self.environment["DISPLAY"]).convert("RGB")

    def see_descent_and_quit(self, app, title, picture):
        """Waits until the window shows a run, and keeps a picture of it in dist/."""
        wait_for(lambda: self.windows_titled(title))
        wait_for(lambda: path_pixels(self.screen()) > 300)
        self.screen().save(DIST / f"smoke-{self.system}-{picture}.png")
        self.press(title, "ctrl+q")
        wait_for(lambda: not self.windows_titled(title))
        app.communicate(timeout=PATIENCE)
        assert app.returncode == 0


def path_pixels(image):
    """It leaves out the left third, where the window's Scaling switch has the same ink."""
    figure = image.crop((image.width // 3, 0, image.width, image.height))
    return sum(count for count, ink in figure.getcolors(2**24) if ink in PATH_INKS)


class EveryDownload:
    def test_it_knows_its_version(self, download):
        assert download.run(*download.command, "--version").split()[-1] == VERSION

    def test_every_module_imports_but_for_optional_packages(self, download):
        missing = download.run(*download.python, "-c", IMPORT_EVERYTHING).split()
        assert set(missing) == {each.package for each in FORMATS.values() if each.package}

    def test_it_holds_every_asset_and_the_live_pages_files(self, download):
        def files(folder):
            return {
                path.relative_to(folder) for path in folder.rglob("*.*") if path.suffix != ".pyc"
            }

        (assets,) = download.folder.glob("**/explorer/assets")
        assert files(assets) >= files(ROOT / "assets")
        assert files(assets.parent) >= files(ROOT / "explorer")

    def test_it_typesets_formulas(self, download):
        assert int(download.run(*download.python, "-c", COUNT_GLYPHS)) == 3  # α, the bar and m

    @pytest.mark.parametrize("name", TABLES)
    def test_it_computes_what_the_checkout_does(self, download, capsys, name):
        table = download.work / name
        table.write_bytes(TABLES[name])
        options = "--scaling", "zscore", "--alpha", "0.1", "--json"
        found = json.loads(download.run(*download.command, "run", table.name, *options))
        assert main(["run", str(table), *options]) == 0
        assert found["cost"] == pytest.approx(json.loads(capsys.readouterr().out)["cost"])

    @pytest.mark.parametrize("source", SOURCES)
    @pytest.mark.parametrize("ending", FORMATS)
    def test_every_format_is_written_or_explained(self, download, ending, source):
        words = *download.command, "export", *SOURCES[source], "-o", f"{source}.{ending}"
        if FORMATS[ending].package:
            advice = download.run(*words, status=2)
            assert "This download" in advice and "pip" not in advice
            return
        written = [download.work / name for name in download.run(*words).splitlines()]
        assert written and all(path.stat().st_size > 50 for path in written)  # a CSV of step 0
        if ending == "png" and source == "scene":
            with Image.open(written[0]) as image:
                assert path_pixels(image.convert("RGB")) > 300

    def test_every_dependency_has_its_licence_and_no_codec_is_bundled(self, download):
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        wanted = {canonicalize_name(Requirement(each).name) for each in project["dependencies"]}
        licences = download.folder / "licences"
        held = {canonicalize_name(path.parent.name) for path in licences.glob("*/*")}
        assert held >= {*wanted, "ziafont", "python", "qt"}
        assert "LESSER GENERAL PUBLIC" in (licences / "Qt" / "LGPL-3.txt").read_text()
        for name in ("avcodec", "x264", "x265", "libreadline"):
            assert not list(download.folder.rglob(f"*{name}*"))
