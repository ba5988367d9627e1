"""The steps that both downloads share."""

from pathlib import Path

from licences import write_licences
from pruning import prune_libraries, prune_site
from tools import compile_bytecode, install


def add_app(platform: str, site: Path) -> None:
    install(platform, site)
    prune_site(site)
    # explorer.resources looks for this, so that the app gives no advice about pip.
    (site / "explorer" / "assets" / "packaged").touch()


def finish(download: Path, site: Path, environment: Path, programs: list[Path]) -> None:
    prune_libraries(download, programs)
    write_licences(download, site, environment)
    compile_bytecode(download)
