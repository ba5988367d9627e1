"""Running programs, and fetching Pythons from conda-forge and libraries from PyPI."""

import hashlib
import shutil
import subprocess
from pathlib import Path

from project import CACHE, PYTHON, ROOT

# Each platform as conda names it, and as uv does. 2.34 is the glibc that PySide6 needs.
_UV_PLATFORMS = {"win-64": "x86_64-pc-windows-msvc", "linux-64": "x86_64-manylinux_2_34"}


def run(*words: str | Path, cwd: Path | None = None) -> str:
    """The program's output. If it fails, that ends the build."""
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, words))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def empty_folder(path: Path) -> Path:
    remove(path)
    path.mkdir(parents=True)
    return path


def remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def matching(folder: Path, patterns: str) -> list[Path]:
    """What matches any of the glob patterns, which spaces separate."""
    return [path for pattern in patterns.split() for path in folder.glob(pattern)]


def conda_environment(platform: str, *packages: str) -> Path:
    """It is made once and shared, so copy from it and change nothing in it."""
    if not shutil.which("micromamba"):
        raise SystemExit("This needs micromamba on the PATH, to fetch Python from conda-forge.")
    digest = hashlib.sha256(" ".join(packages).encode()).hexdigest()[:8]
    prefix = CACHE / "conda" / f"{platform}-{digest}"
    if not (prefix / "complete").exists():
        remove(prefix)
        source = "--channel", "conda-forge", "--platform", platform
        run("micromamba", "create", "--yes", "--always-copy", *source, "-p", prefix, *packages)
        (prefix / "complete").touch()
    return prefix


def windows_python() -> Path:
    return conda_environment("win-64", f"python={PYTHON}")


def _programs() -> Path:
    """A Python of the downloads' version that runs here, and uv."""
    return conda_environment("linux-64", f"python={PYTHON}", "uv") / "bin"


def install(platform: str, site: Path, extra: str = "") -> None:
    """Puts the project, built afresh, and all that pyproject.toml asks for into `site`.

    Unlike pip, uv follows the other platform's markers, and builds source-only packages for it.
    """
    target = "--target", site, "--python-platform", _UV_PLATFORMS[platform]
    python = "--python", _programs() / "python"
    afresh = "--refresh-package", "descent-explorer", "--link-mode", "copy"
    run(_programs() / "uv", "pip", "install", *target, *python, *afresh, f"{ROOT}{extra}")
    # These two name folders of the building machine.
    remove(*matching(site, "bin descent_explorer-*/direct_url.json"))


def compile_bytecode(folder: Path) -> None:
    """Checked by hash, since installing need not keep the sources' dates."""
    options = "-q", "-j0", "--invalidation-mode", "checked-hash"
    run(_programs() / "python", "-m", "compileall", *options, "-s", folder, folder)
