import subprocess
import sys

import pytest

from explorer.errors import Cancelled, InputError
from explorer.export_options import ExportOptions, save
from explorer.lecture.slides import Lecture
from explorer.options import Opening
from explorer.scene.sources import function_scene
from tests.export.helpers import LECTURE, SAMPLE, export


@pytest.mark.parametrize(
    ("words", "lecture", "cause"),
    [
        ("a.jpg", None, "end it in .png"),
        ("a", None, "unknown"),
        ("absent/a.png", None, "does not exist"),
        ("a.png --size big", None, "such as 1280x720"),
        ("a.png --size 0x0", None, "too small"),
        ("a.png --size 99999x99999", None, "too large"),
        ("a.png --size 9000x100", None, "too thin"),
        ("a.gif --size 8000x4500", None, "for an animation"),
        ("a.png --step 61", None, "from 0 to 60"),
        ("a.png --step=-1", None, "from 0 to 60"),
        ("a.png --step x", None, "whole number"),
        ("a.png --text-size nan", None, "must be a number"),
        ("a.png --text-size 900", None, "from 50 to 160"),
        ("a.png --build-up 1,000", None, "must list steps"),
        ("a.png --build-up 0-99", None, "no step 99"),
        ("a.png --build-up --step 3", None, "not both"),
        ("a.png --animate morph", None, "does not apply to png"),
        ("a.gif --transparent", None, "does not apply to gif"),
        ("a.gif --seconds 0", None, "from 0.5 to 600"),
        ("a.gif --from-step 9 --step 3", None, "must not come after"),
        ("a.png --panel detail", None, "no side view"),
        ("a.png --slide 1", None, "needs a lecture"),
        ("a.pdf --notes", None, "whole lecture"),
        ("a.png --slide 4", LECTURE, "from 1 to 3"),
        ("a.png --title T", LECTURE, "--slide N"),
        ("a.pptx", Lecture(), "no slides"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_no_file(tmp_path, words, lecture, cause):
    name, *options = words.split()
    with pytest.raises(InputError, match=cause):
        export(tmp_path / name, *options, lecture=lecture)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"theme": "sepia"}, "light, dark"),
        ({"panel": "left"}, "contours"),
        ({"notation": "roman"}, "theta"),
        ({"animate": "spin"}, "morph"),
        ({"size": (10, 10)}, "too small"),
        ({"seconds": float("nan")}, "from 0.5 to 600"),
        ({"from_step": 0, "animate": "morph"}, "does not apply to the morph"),
    ],
)
def test_options_are_checked_without_the_command(tmp_path, options, cause):
    with pytest.raises(InputError, match=cause):
        save(Opening(SAMPLE), tmp_path / "a.gif", ExportOptions(**options), print, keep=())


def test_a_function_has_no_morph(tmp_path):
    with pytest.raises(InputError, match="animate the descent"):
        export(tmp_path / "a.gif", "--animate", "morph", scene=function_scene("x^2 + y^2"))


@pytest.mark.parametrize(
    ("marker", "has_pip", "advice"),
    [
        ("pipx_metadata.json", False, "pipx inject descent-explorer av"),
        ("uv-receipt.toml", False, "uv tool install` again with `--with av"),
        ("pyvenv.cfg", False, "uv pip install --python /env/python av"),
        ("pyvenv.cfg", True, "/env/python -m pip install av"),
    ],
)
def test_mp4_without_av_says_how_to_get_it(tmp_path, monkeypatch, marker, has_pip, advice):
    (tmp_path / marker).touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/env/python")
    present = {"pip": has_pip or None}
    monkeypatch.setattr("explorer.export.request.find_spec", present.get)
    with pytest.raises(InputError, match=advice):
        export(tmp_path / "a.mp4")
    assert [each.name for each in tmp_path.iterdir()] == [marker]


def test_a_folder_in_the_way_stops_every_file(tmp_path):
    (tmp_path / "a-0.png").mkdir()
    with pytest.raises(InputError, match="is a folder"):
        export(tmp_path / "a.png", "--build-up", "0-2")
    assert [path.name for path in tmp_path.iterdir()] == ["a-0.png"]


@pytest.mark.parametrize("ending", ["png", "svg", "pdf", "gif", "mp4", "csv", "pptx"])
def test_cancel_keeps_older_files_and_leaves_no_draft(tmp_path, ending):
    if ending == "mp4":
        pytest.importorskip("av")
    older = {tmp_path / f"a.{ending}", tmp_path / f"a-01.{ending}"}
    for path in older:
        path.write_text("older")
    shares = []

    def cancel_halfway(share):
        shares.append(share)
        if share > 0.55:
            raise Cancelled

    with pytest.raises(Cancelled):
        export(tmp_path / f"a.{ending}", lecture=LECTURE, progress=cancel_halfway)
    assert shares == sorted(shares) and shares[-1] < 1
    assert set(tmp_path.iterdir()) == older
    assert {path.read_text() for path in older} == {"older"}


def test_the_steps_are_written_without_qt(tmp_path):
    code = "import sys, explorer.cli.main as c; sys.exit(c.main() or 'PySide6' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, "export", "-o", tmp_path / "a.csv"], check=True)
