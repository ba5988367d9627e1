"""Giving a table's columns other names."""

from collections.abc import Sequence
from dataclasses import replace

from explorer.errors import InputError
from explorer.tables.assembling import NO_HEADER
from explorer.tables.derived import renamed_formula, term_name
from explorer.tables.names import safe_name, unique_names
from explorer.tables.phrases import counted, listed, quoted
from explorer.tables.table import Table


def with_names(table: Table, names: Sequence[str]) -> Table:
    """One name for each column, in order; a blank one keeps the old name. None changes nothing."""
    if not names:
        return table
    old = [column.name for column in table.columns]
    if len(names) != len(old):
        raise InputError(
            f"{quoted(table.name)} has {counted(len(old), 'column')} "
            f"({listed([quoted(name) for name in old], 8)}), so it needs as many names, and not "
            f"{len(names):,}."
        )
    wanted = [safe_name(name) or kept for name, kept in zip(names, old, strict=True)]
    for place, name in enumerate(wanted):
        if wanted.index(name) < place:
            raise InputError(f"Two columns cannot both be named {quoted(name)}.")
    new = dict(zip(old, unique_names(wanted, "column"), strict=True))
    return replace(
        table,
        columns=tuple(replace(column, name=new[column.name]) for column in table.columns),
        notes=tuple(note for note in table.notes if note != NO_HEADER),
        target=table.target and new[table.target],
    )


def name_after(name: str, table: Table, renamed: Table) -> str:
    """What a column of the table, or one derived from it, is called once that is renamed."""
    new = {a.name: b.name for a, b in zip(table.columns, renamed.columns, strict=True)}
    column = table.column(name)
    if column.category and column.coding:
        return term_name(new[column.category], column.coding[1])
    return renamed_formula(name, new) if column.made_from else new[name]
