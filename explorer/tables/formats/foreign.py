"""Files of other programs that are not read here, each with the way in through Python."""

import re

from explorer.errors import InputError
from explorer.tables.phrases import quoted

# What the file is, how it begins, the endings that tell it where it is packed, and its reader.
_KINDS = (
    ("a Stata", rb"<stata_dta>|[\x69-\x73][\x01\x02]\x01\x00", (), "pandas.read_stata({})"),
    ("an SPSS", rb"\$FL[23]@\(#\)", (), "pandas.read_spss({})"),
    ("an R", rb"RD[XAB][23]\n", (".rda", ".rdata"), "pyreadr.read_r({}).popitem()[1]"),
    ("an R", rb"X\n\0\0\0[\x02\x03]", (".rds",), "pyreadr.read_r({})[None]"),
    ("a MATLAB", rb"MATLAB \d\.\d MAT-file", (".mat",), 'm["X"], m["y"]'),
    ("a SAS", rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}", (), "pandas.read_sas({})"),
    ("a Parquet", rb"PAR1\x15", (), "pandas.read_parquet({})"),
    ("a zipped numpy", rb"(?!)", (".npz",), 'm["X"], m["y"]'),
)
_LOADERS = {"a MATLAB": "scipy.io.loadmat", "a zipped numpy": "numpy.load"}


def check_not_foreign(name: str, data: bytes) -> None:
    is_binary = b"\0" in data[:1000] and not data.startswith((b"\xff\xfe", b"\xfe\xff"))
    for kind, signature, endings, reader in _KINDS:
        if re.match(signature, data) or (is_binary and name.lower().endswith(endings)):
            first = f"m = {_LOADERS[kind]}({name!r}); " if kind in _LOADERS else ""
            raise InputError(
                f"{quoted(name)} is {kind} file, which cannot be opened here. Save it as CSV, or "
                f"bring it in from Python: {first}explorer.descend({reader.format(repr(name))})"
            )
