"""The sheets of an xlsx, xls or ods workbook, as rows of cells."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from explorer.errors import InputError
from explorer.progress import Progress
from explorer.tables.cells.kinds import Kind, kind_of
from explorer.tables.formats.archives import check_archive
from explorer.tables.limits import check_shape
from explorer.tables.names import unique_names
from explorer.tables.phrases import quoted
from explorer.tables.rows.splitting import NumberedRow

ZIP_SIGNATURE = b"PK\x03\x04"
SIGNATURES = (ZIP_SIGNATURE, b"\xd0\xcf\x11\xe0")


class Workbook:
    """An open workbook. `sheets` holds safe names, which may differ from those in the file."""

    def __init__(self, data: bytes, path: Path, progress: Progress) -> None:
        import python_calamine as calamine

        self._name = path.name
        if data.startswith(ZIP_SIGNATURE):
            check_archive(data, path.name, progress)
        with self._as_input_errors():
            try:
                self._book = calamine.load_workbook(io.BytesIO(data))  # whatever the ending
            except calamine.CalamineError:
                self._book = calamine.load_workbook(path)  # only this way does it name a password
        sheets = [
            sheet
            for sheet in self._book.sheets_metadata
            if sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        self._sheets = dict(
            zip(unique_names([s.name for s in sheets], "sheet"), sheets, strict=True)
        )
        self.sheets = tuple(self._sheets)
        visible = calamine.SheetVisibleEnum.Visible
        self.hidden = {name for name, sheet in self._sheets.items() if sheet.visible != visible}

    def rows(self, name: str) -> tuple[int, Iterator[NumberedRow]]:
        """The number of rows in a sheet, and the rows."""
        with self._as_input_errors():
            sheet = self._book.get_sheet_by_name(self._sheets[name].name, load_merged_cells=False)
        if sheet.end is None:
            return 0, iter(())
        check_shape(sheet.height, sheet.width)

        def text_rows() -> Iterator[NumberedRow]:
            with self._as_input_errors():
                for line, row in enumerate(sheet.iter_rows(), 1):
                    yield line, list(map(as_text, row))

        return sheet.end[0] + 1, text_rows()

    @contextmanager
    def _as_input_errors(self) -> Iterator[None]:
        """Turn whatever calamine raises into a message for the user."""
        from python_calamine import PasswordError

        try:
            yield
        except PasswordError as error:
            raise InputError(
                f"{quoted(self._name)} is protected by a password; save a copy without one."
            ) from error
        except (KeyboardInterrupt, SystemExit, GeneratorExit, MemoryError):
            raise
        except BaseException as error:  # a panic in Rust is not an Exception
            raise InputError(f"{quoted(self._name)} is damaged, or is not a workbook.") from error


def as_text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A fourth decimal keeps a true number from being taken for a thousand.
        return text + "0" if text[-4:-3] == "." and kind_of(text) is Kind.EITHER else text
    if isinstance(cell, str):
        return cell.replace("\r", " ").replace("\0", "")
    return str(cell)
