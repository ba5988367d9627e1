"""What the downloads are made from, and where they and their makings go."""

import os
import tomllib
from pathlib import Path

RECIPES = Path(__file__).resolve().parent
ROOT = RECIPES.parent
DIST = ROOT / "dist"
_USER_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
CACHE = _USER_CACHE / "descent-explorer-packaging"

NAME = "Descent Explorer"
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
PYTHON = "3.13"

INSTALLER = DIST / f"descent-explorer-{VERSION}-windows-setup.exe"
ARCHIVE = DIST / f"descent-explorer-{VERSION}-linux-x86_64.tar.xz"
