"""Results as tidy DataFrames."""

from collections.abc import Iterator
from typing import Any

import pandas

# These hold users' names, which stay text even if they look like numbers.
_NAMES = {"name", "side", "setup", "species", "faction", "against", "winner"}


def of_cells(rows: list[list[str]]) -> pandas.DataFrame:
    headings, *body = rows
    columns = [_typed(heading, [row[place] for row in body]) for place, heading in enumerate(headings)]
    return pandas.concat(columns, axis="columns")


def _typed(heading: str, cells: list[str]) -> "pandas.Series[Any]":
    column: pandas.Series[Any] = pandas.Series([cell or None for cell in cells], name=heading)
    if heading in _NAMES:
        return column
    if set(cells) == {"true"} or set(cells) == {"false"} or set(cells) == {"true", "false"}:
        return column == "true"
    try:
        numbers = pandas.to_numeric(column)
    except ValueError:
        return column
    # Unlike to_numeric, Python reads back every digit that was written.
    return column.astype(float) if numbers.dtype.kind == "f" else numbers


def of_key(result: dict[str, Any], key: str) -> pandas.DataFrame:
    tables = dict(_tables(result))
    if key not in tables:
        raise KeyError(f"this result has no table `{key}`; it has {', '.join(tables) or 'none'}")
    return pandas.DataFrame([dict(_flattened(record)) for record in tables[key]])


def _tables(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, list[dict[str, Any]]]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _tables(value, f"{prefix}{key}.")
        elif isinstance(value, list) and all(isinstance(item, dict) for item in value):
            yield prefix + key, value


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        elif key == "interval":
            yield from zip([f"{prefix}low", f"{prefix}high"], value or [None, None], strict=True)
        else:
            yield prefix + key, value
