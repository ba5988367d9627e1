import json
import os
import subprocess
import sys

import numpy as np
import pytest

from explorer.cli.main import main

ROWS = np.array([[1, 50, 9], [2, 20, 4], [4, 70, 15], [5, 10, 8], [8, 40, 17]], dtype=float)
DESIGN = np.column_stack([np.ones(5), ROWS[:, :2]])


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "my table.csv"
    path.write_text(
        "Width,Height,Cost\n" + "".join(f"{a},{b},{y}\n" for a, b, y in ROWS) + "3,,1\n"
    )
    return str(path)


def run_json(capsys, *words):
    assert main(["run", *words, "--json"]) == 0
    return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)


def python(code, **environment):
    kept = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"}
    return subprocess.run(
        [sys.executable, "-c", code], env=kept | environment, capture_output=True, encoding="utf-8"
    )


def test_the_numbers_match_a_students_loop(capsys, table):
    options = ["--alpha", "1e-4", "--iterations", "25", "--start", "1", "-2e-1", "0"]
    found = run_json(capsys, table, *options, "--predict", "3", "30")
    theta, costs = np.array([1, -0.2, 0]), []
    for _ in range(26):
        last, errors = theta, DESIGN @ theta - ROWS[:, 2]
        costs.append(errors @ errors / 10)
        theta = theta - 1e-4 * DESIGN.T @ errors / 5
    assert [found[key] for key in ("rows", "skipped_rows", "steps", "status")] == [
        5,
        1,
        25,
        "unfinished",
    ]
    assert found["cost"] == pytest.approx(costs)
    assert found["theta"] == pytest.approx(last)
    assert found["prediction"] == pytest.approx(last @ (1, 3, 30))
    assert found["minimum"] == pytest.approx(np.linalg.lstsq(DESIGN, ROWS[:, 2])[0])
    assert found["condition_number"] == pytest.approx(np.linalg.cond(DESIGN) ** 2)
    assert found["axis_ratio"] == pytest.approx(np.linalg.cond(ROWS[:, :2]))


def test_columns_forgive_case_and_padding_and_the_text_says_what_was_left_out(capsys, table):
    assert main(["run", table, "--features", " height", "3", "--target", "WIDTH"]) == 0
    printed = capsys.readouterr().out
    assert "Width from Height, Cost" in printed and "5 of 6 rows used; 1 lacks Height" in printed
    assert "line 7" in printed


@pytest.mark.parametrize(
    "options", [["--alpha", "1e50"], ["--function", "-x^2-y^2", "--iterations", "9999"]]
)
def test_a_diverged_run_is_a_result_in_strict_json(capsys, options):
    found = run_json(capsys, *options)
    assert (found["status"], found["steps_needed"]) == ("diverged", None)
    assert len(found["cost"]) == found["steps"] + 1


def test_lines_can_be_skipped(capsys, table):
    found = run_json(capsys, table, "--skip-lines", "3")
    assert (found["rows"], found["skipped_lines"]) == (4, [3, 7])
    assert found["minimum"] == pytest.approx(
        np.linalg.lstsq(DESIGN[[0, 2, 3, 4]], ROWS[[0, 2, 3, 4], 2])[0]
    )


def test_separable_classes_have_no_minimum(capsys, tmp_path):
    (tmp_path / "apart.csv").write_text("x,passed\n1,no\n2,no\n5,yes\n7,yes\n")
    found = run_json(
        capsys, str(tmp_path / "apart.csv"), "--model", "logistic", "--scaling", "zscore"
    )
    assert found["minimum"] is None and "separable" in found["verdict"] and found["accuracy"] == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["nowhere.csv"], "nowhere.csv"),
        (["--sample", "moon"], "penguins"),
        (["--features", "age"], "floor"),
        (["--alpha", "0"], "greater than 0"),
        (["--alpha", "nan"], "number"),
        (["--iterations", "1000001"], "1,000,000"),
        (["--start", "1", "2"], "3 numbers"),
        (["--scaling", "log"], "zscore"),
        (["--degree", "16"], "15"),
        (["--sample", "houses-five", "--degree", "9"], "limit is 100"),
        (["--generate", "--roots"], "no square root"),
        (["--model", "logistic"], "two values"),
        (["--lasso", "1", "--optimizer", "newton"], "proximal"),
        (["--ridge", "-1"], "λ"),
        (["--predict", "1"], "floor"),
        (["--function", "x^2", "--scaling", "zscore"], "no features"),
        (["--function", "__import__('os')"], "character 1"),
        (["--sample", "ames", "--function", "x"], "only one"),
        (["--lasso", "1", "--race", "momentum"], "proximal"),
        (["--row", "81"], "1 to 80"),
        (["--skip-lines", "1"], "no row"),
        (["--colour"], "--colour"),
    ],
)
def test_bad_input_gets_one_sentence_and_exit_2(capsys, words, cause):
    assert main(["run", *words]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err and printed.err.count("\n") == 1 and not printed.out


def test_run_imports_no_qt():
    code = "import sys, explorer.cli.main as c; c.main(['run']); sys.exit('PySide6' in sys.modules)"
    assert python(code).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_with_no_display_the_window_says_what_to_do_and_export_works(tmp_path):
    done = python("import explorer.cli.main as c; c.main([])")
    assert done.returncode == 2 and "no display" in done.stderr and "export" in done.stderr
    target = tmp_path / "figure.png"
    done = python(f"import explorer.cli.main as c; exit(c.main(['export', '-o', {str(target)!r}]))")
    assert done.returncode == 0 and target.read_bytes().startswith(b"\x89PNG")


def test_a_missing_library_is_named_with_its_remedy():
    code = "import sys; sys.modules['PySide6.QtWidgets'] = None\n"
    code += "import explorer.cli.main as c; exit(c.main([]))"
    done = python(code)
    remedy = "apt install libegl1" if sys.platform == "linux" else "in a new environment"
    assert done.returncode == 2 and remedy in done.stderr


def test_the_window_opens_playing_and_exits_cleanly(tmp_path):
    code = f"""
from explorer.qt import start_qt
from PySide6.QtCore import QSettings, QTimer
app = start_qt(on_screen=False)
QSettings.setPath(QSettings.IniFormat, QSettings.UserScope, {str(tmp_path)!r})
def leave():
    (window,) = [each for each in app.topLevelWidgets() if each.isVisible()]
    print(window.playback.playing)
    window.commands["quit"].trigger()
QTimer.singleShot(0, leave)
from explorer.cli.main import main
exit(main([]))
"""
    done = python(code)
    assert (done.returncode, done.stdout) == (0, "True\n") and "Traceback" not in done.stderr
