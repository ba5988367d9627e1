from pathlib import Path

from explorer.cli.main import main
from explorer.options import Options, opening

RELEASE = Path(__file__).with_name("release.descent")


def test_a_version_1_file_named_on_the_command_line_keeps_its_other_columns():
    assert opening(Options(source=RELEASE)).lecture.keep_other_columns


def test_the_slides_that_newer_data_leaves_alone_are_named(tmp_path, capsys):
    newer = tmp_path / "newer.csv"
    newer.write_text("hours,sleep,passed,grade\n1,5,no,40\n2,8,yes,70\n6,6,no,58\n9,7,yes,90\n")
    assert main(["run", str(RELEASE), "--data", str(newer)]) == 0
    assert "slides 1, 5, 6, 7, 8, 10" in capsys.readouterr().err
