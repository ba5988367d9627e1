"""A numpy array, from a .npy file."""

import io
import math
from tokenize import TokenError

import numpy as np

from explorer.errors import InputError
from explorer.progress import Progress
from explorer.tables.assembling import NO_HEADER, assemble
from explorer.tables.formats.records import parts_of
from explorer.tables.limits import check_shape
from explorer.tables.names import unique_names
from explorer.tables.phrases import quoted
from explorer.tables.table import Column, Table

NPY_SIGNATURE = b"\x93NUMPY"


def read_array(data: bytes, name: str, progress: Progress) -> Table:
    """The header is read first, so that nothing is unpickled, or allocated on its word alone."""
    file, npy = io.BytesIO(data), np.lib.format
    try:
        old = npy.read_magic(file) == (1, 0)
        shape, _, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(file)
        if dtype.hasobject:
            raise InputError(
                f"{quoted(name)} holds Python objects, and loading those can run code; save it "
                "again after array.astype(float)."
            )
        if len(shape) not in ((1,) if dtype.names else (1, 2)) or 0 in shape:
            raise InputError(f"{quoted(name)} has the shape {shape}, and not rows and columns.")
        check_shape(shape[0], len(dtype.names) if dtype.names else math.prod(shape[1:]))
        if math.prod(shape) * dtype.itemsize > len(data):
            raise EOFError
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except (ValueError, EOFError, SyntaxError, TokenError) as error:
        raise InputError(f"{quoted(name)} is a damaged numpy file.") from error
    fields = array.dtype.names or ()
    columns = [array[field] for field in fields] or list(array.reshape(len(array), -1).T)
    if any(column.ndim > 1 or column.dtype.kind not in "biufUSM" for column in columns):
        raise InputError(f"{quoted(name)} holds {array.dtype}, and not real numbers.")
    names = unique_names(fields or [""] * len(columns), "column")
    if any(column.dtype.kind in "USM" for column in columns):
        rows = zip(
            *(np.char.decode(c, errors="replace") if c.dtype.kind == "S" else c for c in columns),
            strict=True,
        )
        head, layout, body, _ = parts_of(names, enumerate(rows, 1), len(array), progress)
        return assemble(name, head, layout, body, "point", None, progress)
    numbers = (np.ascontiguousarray(column, np.float64) for column in columns)
    return Table(name, tuple(map(Column, names, numbers)), () if fields else (NO_HEADER,))
