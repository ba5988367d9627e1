"""Gathering the licences of what a download holds."""

import json
import re
import shutil
from importlib.metadata import Distribution, distributions
from pathlib import Path

from project import CACHE, NAME, RECIPES, VERSION
from tools import conda_environment, empty_folder, run

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|sboms/.*(cdx|cyclonedx)", re.IGNORECASE)
_BINARY = re.compile(r"\.(dll|pyd|so)\b")


def write_licences(download: Path, site: Path, environment: Path) -> None:
    """`environment` is the conda environment from which the download's Python was copied."""
    shipped = {path.name for path in download.rglob("*") if _BINARY.search(path.name)}
    folder = empty_folder(download / "licences")
    lines = [_from_wheel(each, folder) for each in distributions(path=[str(site)])]
    for path in (environment / "conda-meta").glob("*.json"):
        record = json.loads(path.read_text(encoding="utf-8"))
        if shipped & {Path(file).name for file in record["files"]}:
            if record["license"] != "blessing":  # SQLite is in the public domain
                _copy_from_conda(path, folder / record["name"])
            lines.append(f"{record['name']} {record['version']}: {record['license']}")
    _add_qt(empty_folder(folder / "Qt"), with_icu=any("libicu" in name for name in shipped))
    preface = (RECIPES / "licences.txt").read_text(encoding="utf-8")
    parts = "\n".join(sorted(lines, key=str.lower))
    text = preface.format(app=f"{NAME} {VERSION}", parts=parts)
    (folder / "README.txt").write_text(text, encoding="utf-8")


def _from_wheel(wheel: Distribution, folder: Path) -> str:
    """Copies its licences, its lists of parts, and its metadata, where some state their terms."""
    for file in wheel.files or []:
        source = Path(file.locate())
        if (_LICENCE_FILE.search(str(file)) or file.name == "METADATA") and source.is_file():
            target = folder.joinpath(wheel.name, *file.parts[1:])
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, target)
    stated = wheel.metadata.json
    terms = stated.get("license_expression") or stated.get("license") or "see its folder"
    return f"{wheel.name} {wheel.version}: {str(terms).splitlines()[0]}"


def _copy_from_conda(record: Path, target: Path) -> None:
    package = Path(json.loads(record.read_text(encoding="utf-8"))["extracted_package_dir"])
    shutil.copytree(package / "info" / "licenses", target, dirs_exist_ok=True)


def _add_qt(folder: Path, with_icu: bool) -> None:
    """PySide6's wheels hold neither the LGPL nor the notices of the code inside Qt."""
    for name in ("LGPL-3", "GPL-3"):
        shutil.copy(Path("/usr/share/common-licenses") / name, folder / f"{name}.txt")
    debian = CACHE / "qt-notices"
    notices = debian / "usr/share/doc/qt6-qpa-plugins/copyright"
    if not notices.exists():
        run("apt-get", "download", "qt6-qpa-plugins", cwd=empty_folder(debian))
        run("dpkg-deb", "--extract", *debian.glob("*.deb"), debian)
    shutil.copy(notices, folder / "third-party.txt")
    if with_icu:
        (record,) = conda_environment("linux-64", "icu").glob("conda-meta/icu-*.json")
        _copy_from_conda(record, folder / "ICU")
