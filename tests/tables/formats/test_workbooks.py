import datetime
import zipfile

import openpyxl
import pytest
import xlwt

from explorer.errors import Cancelled, InputError
from explorer.tables import limits
from explorer.tables.reading import ReadOptions, read_file
from tests.tables.reading_helpers import contents, notes

ROWS = [["x", "y"], [1.234, 2], [3.456, 5]]
XY = {"x": [1.234, 3.456], "y": [2, 5]}
ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"


def write_xlsx(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def write_xls(path, data):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for i, row in enumerate(data):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    book.save(path)


def write_ods(path, data, repeats=1, manifest=""):
    def cell(value):
        kind = "string" if isinstance(value, str) else "float"
        attribute = "string-value" if isinstance(value, str) else "value"
        return (
            f'<table:table-cell office:value-type="{kind}" office:{attribute}="{value}" '
            f'table:number-columns-repeated="{repeats}"></table:table-cell>'
        )

    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
    rows = [row.format(repeats, "".join(map(cell, cells))) for cells in data]
    # LibreOffice pads a formatted sheet to its full size.
    rows.append(row.format(1048000, '<table:table-cell table:number-columns-repeated="1024"/>'))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", ODS_TYPE)
        archive.writestr(
            "META-INF/manifest.xml", f"<manifest:manifest>{manifest}</manifest:manifest>"
        )
        archive.writestr(
            "content.xml",
            f'<office:spreadsheet><table:table table:name="data">{"".join(rows)}'
            "</table:table></office:spreadsheet>",
        )


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.dat"


@pytest.mark.parametrize("write", [write_xlsx, write_xls, write_ods])
def test_formats_keep_their_numbers_whatever_the_decimal_option(write, path):
    write(path, data=ROWS)
    table = read_file(path, ReadOptions(decimal="comma"))
    assert (contents(table), table.sheet, table.notes) == (XY, "data", ())


def test_a_sheet_as_people_lay_it_out(path):
    day = datetime.date(2024, 1, 1)
    rows = [
        [],
        [None, "Sales"],
        [None, "day", "open", "x", "y"],
        [None, day, True, 1, "2,5"],
        [None, day.replace(day=2), False, "#DIV/0!", 4],
        [None, day.replace(day=3), True, 3, 5],
        [None, "Total", None, 4, 11.5],
    ]
    write_xlsx(path, data=rows)
    table = read_file(path)
    assert contents(table) == {
        "day": [0, 1, 2],
        "open": [1, 0, 1],
        "x": [1, None, 3],
        "y": [2.5, 4, 5],
    }
    assert table.lines.tolist() == [4, 5, 6]


def test_choosing_a_sheet(path):
    write_xlsx(path, Cover=[["Year", 2024]], Empty=[], Data=ROWS, More=[["a", "b"], [7, 8]])
    table = read_file(path)
    assert (contents(table), table.sheets) == (XY, ("Cover", "Empty", "Data", "More"))
    assert "“Data”" in notes(table)
    for wanted in (" more", "4"):
        assert contents(read_file(path, ReadOptions(sheet=wanted))) == {"a": [7], "b": [8]}
    with pytest.raises(InputError, match="“Cover”, “Empty”, “Data” and “More”"):
        read_file(path, ReadOptions(sheet="5"))
    with pytest.raises(InputError, match="Sheet “Empty”"):
        read_file(path, ReadOptions(sheet="empty"))


def test_a_far_cell_is_refused_but_far_formatting_is_not(path):
    book = write_xlsx(path, data=ROWS)
    book["data"]["XFD1048576"].number_format = "0.0"
    book.save(path)
    assert contents(read_file(path)) == XY
    book["data"]["XFD1048576"] = 1
    book.save(path)
    with pytest.raises(InputError, match="1,048,576 rows by 16,384 columns"):
        read_file(path)


def test_repeated_cells_count_against_the_limit(path):
    write_ods(path, ROWS, repeats=8000)
    with pytest.raises(InputError, match="24,000 rows by 16,000 columns"):
        read_file(path)


def test_a_small_file_that_unpacks_too_far(path, monkeypatch):
    write_xlsx(path, data=ROWS)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", " " * 2_000_000)
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    with pytest.raises(InputError, match="unpacks to 2 MB"):
        read_file(path)


def test_a_password(tmp_path):
    path = tmp_path / "secret.ods"
    write_ods(
        path,
        ROWS,
        manifest="<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>",
    )
    with pytest.raises(InputError, match="password"):
        read_file(path)


def test_another_kind_of_zip_file(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("data.csv", "1,2\n")
    with pytest.raises(InputError, match="zip file"):
        read_file(path)


@pytest.mark.parametrize("after", [0, 0.3, 0.9])
def test_cancelling_is_not_taken_for_damage(after, path):
    def cancel(fraction):
        if fraction > after:
            raise Cancelled

    write_xlsx(path, data=ROWS)
    with pytest.raises(Cancelled):
        read_file(path, progress=cancel)
