"""Print the lower bounds of pyproject.toml as exact versions, for pip's --constraint."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in [*project["dependencies"], *project["optional-dependencies"]["video"]]:
    bound = re.match(r"([\w.-]+)>=([\w.]+)", requirement)
    if bound is None:
        raise SystemExit(f"{requirement} in pyproject.toml needs a lower bound.")
    print(f"{bound[1]}=={bound[2]}")
