"""The answer to every question."""

from __future__ import annotations

import json
from collections.abc import Iterator
from ctypes import byref, c_char_p, c_size_t, string_at
from typing import Any

from numpy.typing import NDArray

from . import _hatchet, _native, _preview
from ._column import Column, require
from ._errors import ArgumentError, warn
from ._native import C, Handle, call, create, decode
from ._query import choose

# The kinds of table that the library draws as a page, and in which format.
_PAGES = {
    "report": "html",
    "diff": "html",
    "scale": "html",
    "compare": "html",
    "groups": "html",
    "calls": "svg",
}
_MOST_PAGE_ROWS = 1000  # past this, their text would flood a prompt


class Table:
    """Typed columns of one length. It does not change, and it and its columns outlive the profile."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        self._columns = [Column(handle, index) for index in range(C["table_column_count"](handle))]

    @property
    def kind(self) -> str:
        """What made the table: "get", "report", ..."""
        return decode(C["table_kind"](self._handle))

    @property
    def columns(self) -> list[str]:
        return [column.name for column in self._columns]

    @property
    def key_columns(self) -> list[str]:
        """The leading columns, which say which row it is."""
        return self.columns[: C["table_key_count"](self._handle)]

    @property
    def units(self) -> dict[str, str]:
        return {column.name: column.unit for column in self._columns}

    @property
    def warnings(self) -> list[str]:
        count = C["table_warning_count"](self._handle)
        return [decode(C["table_warning"](self._handle, index)) for index in range(count)]

    @property
    def warning_codes(self) -> list[str]:
        count = C["table_warning_count"](self._handle)
        return [decode(C["table_warning_name"](self._handle, index)) for index in range(count)]

    @property
    def attributes(self) -> dict[str, Any]:
        """Facts about the whole table: the top-level members of its JSON."""
        name, value = C["table_attribute_name"], C["table_attribute_json"]
        return {
            decode(name(self._handle, index)): json.loads(decode(value(self._handle, index)))
            for index in range(C["table_attribute_count"](self._handle))
        }

    @property
    def parts(self) -> dict[str, Table]:
        """Further tables of the answer, such as a report's "advice"."""
        indices = range(C["table_part_count"](self._handle))
        parts = (Table(Handle(C["table_part"](self._handle, i), owner=self._handle)) for i in indices)
        return {part.kind: part for part in parts}

    def __len__(self) -> int:
        return int(C["table_row_count"](self._handle))

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __contains__(self, name: object) -> bool:
        return name in self.columns

    def _column(self, name: str) -> Column:
        for column in self._columns:
            if column.name == name:
                return column
        raise KeyError(f"there is no column {name!r}; the columns are {', '.join(self.columns)}")

    def __getitem__(self, name: str) -> NDArray[Any]:
        """A read-only column. Numbers are views of the library's memory.

        A missing real is NaN and a missing string None. Integers with missing cells are a masked array.
        """
        return self._column(name).to_numpy()

    def codes(self, name: str) -> tuple[NDArray[Any], tuple[str, ...]]:
        """A string column without a copy: an index for each row (masked if missing), and the strings."""
        column = self._column(name)
        if column.type != _native.STRING:
            raise ArgumentError(f"the column {name!r} holds numbers, not strings")
        return column.masked(), column.dictionary

    def why_missing(self, name: str, row: int) -> str | None:
        """The reason that a cell is missing, or None if it is not."""
        reason = C["table_missing_reason"](self._handle, self._column(name).index, range(len(self))[row])
        return None if reason is None else decode(reason)

    def rows(self) -> list[dict[str, Any]]:
        """The rows as Python's own values, with None for the missing."""
        names = self.columns
        return [dict(zip(names, row)) for row in zip(*(column.to_list() for column in self._columns))]

    def summarize(self) -> Table:
        """Minimum, median, mean and maximum of each value of a `get`, per region."""
        return ask("summarize", self._handle)

    def to_pandas(self) -> Any:
        """A pandas.DataFrame of copies. Strings are categorical; integers with missing cells are nullable."""
        pandas = require("pandas", "pandas")
        arrays = {column.index: column.to_pandas(pandas) for column in self._columns}
        frame = pandas.DataFrame(arrays, copy=False)
        frame.columns = self.columns
        frame.attrs["units"] = self.units
        return frame

    def to_arrow(self) -> Any:
        """A pyarrow.Table over the same memory. Missing cells are null; units are the fields' metadata."""
        arrow = require("pyarrow", "arrow")
        arrays = [column.to_arrow(arrow) for column in self._columns]
        fields = [
            arrow.field(column.name, array.type, metadata={"unit": column.unit} if column.unit else None)
            for column, array in zip(self._columns, arrays)
        ]
        return arrow.Table.from_arrays(arrays, schema=arrow.schema(fields))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Lets Polars, DuckDB and others take the table as it is."""
        return self.to_arrow().__arrow_c_stream__(requested_schema)

    def to_hatchet(self) -> Any:
        """A call tree as a hatchet.GraphFrame, whose "time" and "time (inc)" are in samples."""
        if self.kind != "calls":
            raise ArgumentError(f"only the table of calls() is a call tree, and this is of {self.kind}")
        return _hatchet.graph_frame(self.rows())

    def __reduce__(self) -> tuple[object, tuple[bytes]]:
        packed, size = c_char_p(), c_size_t()
        call("table_pack", self._handle, byref(packed), byref(size))
        try:
            return _unpack, (string_at(packed, size.value),)
        finally:
            C["string_free"](packed)

    def render(self, format: str = "table") -> str:
        """What the command prints with this --format: table, csv, json, html, folded or svg."""
        text = c_char_p()
        call("table_render", self._handle, choose("format", format, _native.FORMATS), byref(text))
        try:
            return decode(text.value or b"")
        finally:
            C["string_free"](text)

    def __repr__(self) -> str:
        if len(self) <= (_MOST_PAGE_ROWS if self.kind in _PAGES else _preview.WHOLE_ROWS):
            return self.render().rstrip("\n")
        return _preview.text(self._columns, len(self))

    def _repr_svg_(self) -> str | None:
        return self.render("svg") if self.kind == "plot" else None

    def _repr_html_(self) -> str | None:
        if self.kind == "plot":
            return None  # a notebook would prefer it to the picture
        if self.kind in _PAGES:
            return _preview.frame(self.render(_PAGES[self.kind]), self.kind)
        return _preview.html(self._columns, len(self))

    def _ipython_key_completions_(self) -> list[str]:
        return self.columns


def ask_quietly(function: str, *arguments: object) -> Table:
    return Table(create(function, *arguments, free="table_free"))


def _unpack(packed: bytes) -> Table:
    """Stored pickles name this function, so it must stay here."""
    return ask_quietly("table_unpack", packed, len(packed))


def ask(function: str, *arguments: object) -> Table:
    """Calls a function of the library that makes a table, and issues the table's warnings."""
    table = ask_quietly(function, *arguments)
    for message in table.warnings:
        warn(message)
    return table
