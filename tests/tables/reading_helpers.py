"""Tables as plain values, so that a test compares them in one line."""

import math

from explorer.tables.reading import ReadOptions, read_text


def read(text, **options):
    return read_text(text, "data", ReadOptions(**options))


def contents(table):
    """Column names to lists of numbers (None where lacking) or of texts."""
    return {
        column.name: list(column.texts)
        if column.values is None
        else [None if math.isnan(value) else value for value in column.values.tolist()]
        for column in table.columns
    }


def notes(table):
    return " ".join(table.notes)
