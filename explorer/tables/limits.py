"""The largest tables that are read, and the checks that refuse larger ones."""

from explorer.errors import InputError

MAX_ROWS = 5_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 30_000_000
MAX_BYTES = 500_000_000  # of a file, and of a workbook once unpacked
MAX_MAGNITUDE = 1e100  # sums of squares stay far from overflow


def check_shape(rows: int, columns: int) -> None:
    for count, limit, unit in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"The table spans {count:,} {unit}, and the limit is {limit:,}.")


def check_size(size: int, subject: str) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{subject} {size / 1e6:,.0f} MB, and the limit is {MAX_BYTES / 1e6:,.0f} MB."
        )
