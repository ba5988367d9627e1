"""The user's own run, brought into the window."""

import numpy as np
import pytest
from PySide6.QtWidgets import QFileDialog

from explorer.scene.edits import with_alpha
from explorer.scene.resolve.companions import my_finding
from tests.window.acting import drop, paste, press, settle

TABLE = np.array([[1, 5, 18], [2, 3, 14], [4, 4, 21], [7, 2, 9], [9, 1, 22], [3, 8, 30]], float)


def history(mean=True, steps=12, alpha=0.002):
    x, y = np.column_stack([np.ones(6), TABLE[:, :2]]), TABLE[:, 2]
    thetas = [np.zeros(3)]
    for _ in range(steps):
        thetas.append(thetas[-1] - alpha * x.T @ (x @ thetas[-1] - y) / (6 if mean else 1))
    return np.array(thetas)


@pytest.fixture
def trained(qtbot, window):
    paste(qtbot, window, "a,b,y\n" + "\n".join(",".join(map(str, row)) for row in TABLE))
    window.session.edit("α", lambda scene: with_alpha(scene, 0.0, 0.002))
    return window


def finding(window):
    return my_finding(window.session.result.scene).kind


LOG = "\n".join(f"step {k}: w: {t[1:]}, b: {t[0]:.6f}" for k, t in enumerate(history()))


@pytest.mark.parametrize("text", [str(history()), str(history().tolist()), repr(history()), LOG])
def test_a_pasted_history_joins_the_plot_and_undo_takes_it_off(qtbot, trained, text):
    before = trained.session.scene
    paste(qtbot, trained, text)
    assert (finding(trained), trained.session.scene.subject) == ("agrees", before.subject)
    press("Ctrl+Z")
    assert trained.session.scene == before


@pytest.mark.parametrize("save", [np.save, lambda path, rows: np.savetxt(path, rows, "%.5f", ",")])
def test_a_dropped_history_is_no_new_dataset(qtbot, trained, tmp_path, save):
    save(tmp_path / "run.npy", history(mean=False))
    drop(qtbot, trained, tmp_path / "run.npy")
    assert finding(trained) == "no_mean"


def test_a_pasted_history_brings_its_rate_if_none_was_set(qtbot, trained):
    trained.session.edit("α", lambda scene: with_alpha(scene, 0.0, None))
    before = trained.session.scene
    paste(qtbot, trained, str(history()))
    assert finding(trained) == "agrees" and "α is now 0.002" in trained.banner.message.text()
    press("Ctrl+Z")
    assert trained.session.scene == before


def test_a_dropped_history_of_equal_rows_is_no_new_dataset(qtbot, trained, tmp_path):
    np.savetxt(tmp_path / "run.csv", [history()[-1]] * 9, delimiter=",")
    drop(qtbot, trained, tmp_path / "run.csv")
    assert finding(trained) == "same_rows"


def test_dropped_data_of_the_same_width_is_no_history(qtbot, trained, tmp_path):
    np.save(tmp_path / "more.npy", TABLE[::-1])
    drop(qtbot, trained, tmp_path / "more.npy")
    assert (trained.session.scene.title, trained.session.scene.my_run) == ("more.npy", None)


def test_the_file_menu_opens_and_removes_a_run(qtbot, trained, tmp_path, monkeypatch):
    np.savetxt(tmp_path / "run.txt", history(steps=1))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "run.txt"), ""))
    assert not trained.commands["remove my run"].isEnabled()
    trained.commands["my run"].trigger()
    settle(qtbot, trained)
    assert finding(trained) == "agrees"
    trained.commands["remove my run"].trigger()
    assert trained.session.scene.my_run is None


def test_a_history_of_another_model_is_refused_and_changes_nothing(qtbot, trained):
    before = trained.session.scene
    with qtbot.waitSignal(trained.session.failed) as failed:
        paste(qtbot, trained, str(history()[:, :2]))
    assert "2 numbers for each step" in failed.args[0]
    assert trained.session.scene == before


def test_a_rate_taken_from_one_run_is_not_held_against_the_next(qtbot, trained):
    trained.session.edit("α", lambda scene: with_alpha(scene, 0.0, None))
    for alpha in (0.002, 0.004):  # twice the first, as a cost with 1/m would be
        paste(qtbot, trained, str(history(alpha=alpha)))
        assert finding(trained) == "agrees"
        assert f"α is now {alpha}" in trained.banner.message.text()


def test_a_second_run_does_not_inherit_the_scaling_of_the_first(qtbot, trained):
    trained.session.edit("α", lambda scene: with_alpha(scene, 0.0, None))
    x = TABLE[:, :2]
    x, thetas = np.column_stack([np.ones(6), (x - x.mean(axis=0)) / x.std(axis=0)]), [np.zeros(3)]
    for _ in range(12):
        thetas.append(thetas[-1] - 0.1 * x.T @ (x @ thetas[-1] - TABLE[:, 2]) / 6)
    for run, amount in ((thetas, 1), (history(), 0), (thetas, 1)):
        paste(qtbot, trained, str(np.array(run)))
        assert (finding(trained), trained.session.scene.amount) == ("agrees", amount)
    paste(qtbot, trained, str(history()))
    press("Ctrl+Z")
    settle(qtbot, trained)
    paste(qtbot, trained, str(history()))
    assert (finding(trained), trained.session.scene.amount) == ("agrees", 0)
