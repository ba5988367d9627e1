"""Files of other programs that are not read here, each with the way in through Python."""

import re
from typing import NamedTuple

from explorer.errors import InputError
from explorer.tables.phrases import quoted


class _Format(NamedTuple):
    title: str
    signature: bytes | None  # a pattern for how it begins
    reader: str  # Python that gives its data, with {} for the file's name
    endings: tuple[str, ...] = ()  # that tell it where it is compressed
    loader: str = ""  # the function that makes the `m` of the reader


_FORMATS = (
    _Format("a Stata", rb"<stata_dta>|[\x69-\x73][\x01\x02]\x01\x00", "pandas.read_stata({})"),
    _Format("an SPSS", rb"\$FL[23]@\(#\)", "pandas.read_spss({})"),
    _Format("an R", rb"RD[XAB][23]\n", "pyreadr.read_r({}).popitem()[1]", (".rda", ".rdata")),
    _Format("an R", rb"X\n\0\0\0[\x02\x03]", "pyreadr.read_r({})[None]", (".rds",)),
    _Format(
        "a MATLAB", rb"MATLAB \d\.\d MAT-file", 'm["X"], m["y"]', (".mat",), "scipy.io.loadmat"
    ),
    _Format("a SAS", rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}", "pandas.read_sas({})"),
    _Format("a Parquet", rb"PAR1\x15", "pandas.read_parquet({})"),
    _Format("a zipped numpy", None, 'm["X"], m["y"]', (".npz",), "numpy.load"),
)


def check_not_foreign(name: str, data: bytes) -> None:
    is_binary = b"\0" in data[:1000] and not data.startswith((b"\xff\xfe", b"\xfe\xff"))
    for title, signature, reader, endings, loader in _FORMATS:
        begins_so = signature and re.match(signature, data)
        if begins_so or (is_binary and name.lower().endswith(endings)):
            first = f"m = {loader}({name!r}); " if loader else ""
            raise InputError(
                f"{quoted(name)} is {title} file, which cannot be opened here. Save it as CSV, or "
                f"bring it in from Python: {first}explorer.descend({reader.format(repr(name))})"
            )
