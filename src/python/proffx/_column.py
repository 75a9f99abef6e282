"""One column of a table: views of the library's memory, and their forms in NumPy, pandas and Arrow."""

from __future__ import annotations

import importlib
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._native import F64, I64, STRING, U64, C, Handle, decode

_STORAGE: dict[int, tuple[str, DTypeLike]] = {
    U64: ("table_u64", np.uint64),
    I64: ("table_i64", np.int64),
    F64: ("table_f64", np.float64),
    STRING: ("table_codes", np.uint32),
}


class _Memory:
    """The base of a view. It keeps the table alive, and NumPy refuses to make it writable."""

    def __init__(self, table: Handle, address: int, length: int, dtype: DTypeLike) -> None:
        self.table = table
        self.__array_interface__ = {
            "version": 3,
            "shape": (length,),
            "typestr": np.dtype(dtype).str,
            "data": (address, True),
        }


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array


def require(module: str, extra: str, package: str | None = None) -> Any:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as cause:
        if cause.name != module:
            raise
        raise ImportError(
            f"to_{extra}() needs {module}; install it with 'pip install {package or module}'"
        ) from None


class Column:
    def __init__(self, table: Handle, index: int) -> None:
        self.table, self.index = table, index
        self.name = decode(C["table_column_name"](table, index))
        self.unit = decode(C["table_column_unit"](table, index) or b"")
        self.type: int = C["table_column_type"](table, index)

    def _view(self, address: int | None, dtype: DTypeLike) -> NDArray[Any]:
        length = C["table_row_count"](self.table)
        if not address or not length:
            return _frozen(np.empty(0, dtype))
        return np.asarray(_Memory(self.table, address, length, dtype))

    def stored(self) -> NDArray[Any]:
        """The numbers, or the codes of the strings."""
        function, dtype = _STORAGE[self.type]
        return self._view(C[function](self.table, self.index), dtype)

    def missing(self) -> NDArray[np.bool_] | None:
        # The bytes give reasons, so they are not valid as booleans.
        reasons = self._view(C["table_missing"](self.table, self.index), np.uint8)
        return _frozen(reasons != 0) if reasons.any() else None

    @cached_property
    def dictionary(self) -> tuple[str, ...]:
        codes = range(C["table_dictionary_size"](self.table, self.index))
        return tuple(decode(C["table_dictionary_entry"](self.table, self.index, code)) for code in codes)

    def masked(self) -> NDArray[Any]:
        missing = self.missing()
        return self.stored() if missing is None else np.ma.MaskedArray(self.stored(), missing, copy=False)

    def _signed_codes(self, rows: Any = slice(None)) -> NDArray[Any]:
        """-1 where the string is missing."""
        codes, missing = self.stored().view(np.int32)[rows], self.missing()
        return codes if missing is None else np.where(missing[rows], np.int32(-1), codes)

    def _strings(self, rows: Any = slice(None)) -> NDArray[Any]:
        return _frozen(np.array([*self.dictionary, None], object)[self._signed_codes(rows)])

    def to_numpy(self) -> NDArray[Any]:
        if self.type == STRING:
            return self._strings()
        return self.stored() if self.type == F64 else self.masked()

    def to_list(self, rows: Any = slice(None)) -> list[Any]:
        """Python's own values, with None for the missing."""
        return list((self._strings(rows) if self.type == STRING else self.masked()[rows]).tolist())

    def to_pandas(self, pandas: Any) -> Any:
        """A copy, since people expect to be able to change a frame."""
        if self.type == STRING:
            return pandas.Categorical.from_codes(self._signed_codes().copy(), list(self.dictionary))
        values, missing = self.stored().copy(), self.missing()
        if self.type == F64 or missing is None:
            return values
        return pandas.arrays.IntegerArray(values, missing.copy())

    def to_arrow(self, arrow: Any) -> Any:
        if self.type != STRING:
            return arrow.array(self.stored(), mask=self.missing())
        codes = arrow.array(self.stored().view(np.int32), mask=self.missing())
        return arrow.DictionaryArray.from_arrays(codes, arrow.array(self.dictionary, arrow.string()))
