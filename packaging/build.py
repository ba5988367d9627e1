"""Build the downloads for people who have no Python, into dist/."""

import argparse

import build_linux
import build_windows
from project import ARCHIVE, DIST, INSTALLER

_DOWNLOADS = {"windows": (build_windows.build, INSTALLER), "linux": (build_linux.build, ARCHIVE)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run package", description=__doc__)
    parser.add_argument("system", nargs="?", choices=_DOWNLOADS, help="default: both")
    parser.add_argument("--quick", action="store_true", help="compress less")
    given = parser.parse_args()
    DIST.mkdir(exist_ok=True)
    for system in [given.system] if given.system else _DOWNLOADS:
        build, path = _DOWNLOADS[system]
        print(f"Building {path.name}…", flush=True)
        path.unlink(missing_ok=True)
        build(given.quick)
        print(f"{path}: {path.stat().st_size / 1e6:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
