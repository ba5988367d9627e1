import os
import sys
from pathlib import Path

import pytest

from explorer.errors import InputError
from explorer.files import replacing, replacing_all

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links and permissions")


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def write(paths, keep=(), meanwhile=lambda: None):
    with replacing_all(paths, keep) as drafts:
        for draft in drafts:
            draft.write_text("new")
        meanwhile()


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "my.csv"
    path.write_text("old")
    return path


@pytest.fixture
def held(monkeypatch):
    """Names in this set act as files that another program has open on Windows."""
    names, replace = set(), os.replace

    def as_on_windows(source, target):
        for path, code in ((source, 32), (target, 5)):
            if Path(path).name in names:
                error = PermissionError(13, "Access is denied")
                error.winerror = code
                raise error
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    monkeypatch.setattr("time.sleep", lambda seconds: names.discard("scanned.png"))
    return names


@posix
@pytest.mark.parametrize("spelling", ["my.csv", "in/../my.csv", "soft", "hard", "here/my.csv"])
def test_a_file_that_was_read_is_kept_by_any_name(old, spelling, monkeypatch):
    monkeypatch.chdir(old.parent)
    Path("in").mkdir()
    Path("soft").symlink_to(old)
    Path("hard").hardlink_to(old)
    Path("here").symlink_to(".")
    for path, kept in ((Path(spelling), old), (old, Path(spelling))):
        with pytest.raises(InputError, match="is made from"), replacing(path, keep=[kept]):
            pytest.fail("the work began")
    assert old.read_text() == "old"


def test_other_files_are_replaced_even_if_a_kept_one_is_gone(old):
    write([old], keep=[old.with_name("gone.csv")])
    assert contents(old.parent) == {"my.csv": "new"}


@posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o664])
def test_permissions_stay_and_the_draft_is_private(old, mode):
    old.chmod(mode)
    with replacing(old) as draft:
        draft.write_text("new")
        assert draft.stat().st_mode & 0o077 == 0
    assert (old.stat().st_mode & 0o777, old.read_text()) == (mode, "new")


def test_a_new_file_has_the_usual_permissions(old):
    write([new := old.with_name("new.csv")])
    assert new.stat().st_mode == old.stat().st_mode


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    with pytest.raises(InputError, match=r"my\.csv: it is read-only"):
        write([old])
    assert contents(old.parent) == {"my.csv": "old"}


@posix
def test_a_link_stays_a_link(old):
    (link := old.with_name("link.csv")).symlink_to(old)
    write([link])
    assert link.is_symlink()
    assert old.read_text() == "new"


def test_a_file_that_is_open_elsewhere_is_named_before_the_work(old, held):
    held.add("my.csv")
    with pytest.raises(InputError, match=r"my\.csv: it is open in another program"):
        write([old.with_name("a.csv"), old], meanwhile=lambda: pytest.fail("the work began"))
    assert contents(old.parent) == {"my.csv": "old"}


@pytest.mark.parametrize("opened", "acd")
def test_a_set_is_put_back_if_one_file_is_opened_during_the_work(tmp_path, held, opened):
    for name in "acd":
        (tmp_path / name).write_text(name)
    with pytest.raises(InputError, match=f"Cannot write {opened}: it is open in another program"):
        write([tmp_path / name for name in "abcd"], meanwhile=lambda: held.add(opened))
    assert contents(tmp_path) == {"a": "a", "c": "c", "d": "d"}


def test_a_virus_scanner_is_waited_for_and_no_old_copy_stays(old, held):
    (scanned := old.with_name("scanned.png")).write_text("old")
    write([scanned, old], meanwhile=lambda: held.add("scanned.png"))
    assert contents(old.parent) == {"scanned.png": "new", "my.csv": "new"}
