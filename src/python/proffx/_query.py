"""Turns Python's ways to select rows into the library's."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import SupportsIndex, TypeVar, Union

import numpy as np

from . import _native
from ._errors import ArgumentError
from ._loader import encode
from ._native import C, Handle, call

Path = Union[str, "os.PathLike[str]"]
Paths = Union[Path, Iterable[Path]]
Names = Union[str, Iterable[str]]
Ids = Union[SupportsIndex, str, Iterable[Union[SupportsIndex, str, range]]]
Definitions = Union[Names, Mapping[str, str]]
Choice = TypeVar("Choice")

_LEVEL_LETTERS = {"a": "application", "p": "process", "t": "thread"}


def choose(what: str, word: str, choices: Mapping[str, Choice]) -> Choice:
    if not isinstance(word, str) or word.lower() not in choices:
        raise ArgumentError(f"{what} cannot be {word!r}; choose from {', '.join(choices)}")
    return choices[word.lower()]


def level_name(level: str) -> str:
    word = str(level).lower()
    return _LEVEL_LETTERS.get(word, word)


def whole(what: str, value: SupportsIndex, least: int = 0) -> int:
    """ctypes would wrap a negative number, and a row mask would pass for the ids 0 and 1."""
    if isinstance(value, (bool, np.bool_)) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{what} takes whole numbers, not {value!r}")
    number = operator.index(value)
    if number < least:
        raise ArgumentError(f"{what} cannot be {number}; the least is {least}")
    return number


def _refuse_empty(what: str) -> ArgumentError:
    return ArgumentError(f"the {what} selection is empty; leave it out to select all")


def strings(names: Names) -> list[str]:
    return list(names) if isinstance(names, Iterable) and not isinstance(names, (str, bytes)) else [names]


def paths(given: Paths) -> list[str]:
    several = [given] if isinstance(given, (str, bytes, os.PathLike)) else given
    return [os.path.expanduser(os.fsdecode(path)) for path in several]


def encode_path(path: str) -> bytes:
    encode(path)
    return os.fsencode(path)


def definitions(define: Definitions | None) -> list[str]:
    if isinstance(define, Mapping):
        return [f"{name}={formula}" for name, formula in define.items()]
    return [] if define is None else strings(define)


def _spans(numbers: Iterable[int]) -> Iterator[str]:
    """Neighbours become one range, since the library tries every range on every row."""
    present = set(numbers)
    firsts = sorted(number for number in present if number - 1 not in present)
    lasts = sorted(number for number in present if number + 1 not in present)
    return (f"{first}-{last}" for first, last in zip(firsts, lasts))


def _id_list(what: str, ids: Ids) -> str:
    single = isinstance(ids, (str, bytes, range)) or getattr(ids, "ndim", None) == 0
    pieces, numbers = [], []
    for item in ids if isinstance(ids, Iterable) and not single else [ids]:
        if isinstance(item, str):
            pieces.append(item)
        elif not isinstance(item, range):
            numbers.append(whole(what, item))  # type: ignore[arg-type]
        elif item:
            first, last = sorted((item[0], item[-1]))
            pieces.append(f"{whole(what, first)}-{last}:{abs(item.step)}")
    if not pieces and not numbers:
        raise _refuse_empty(what)
    return ",".join([*pieces, *_spans(numbers)])


def build(
    region: Names | None = None,
    process: Ids | None = None,
    thread: Ids | None = None,
    level: str | None = None,
    timebase: str = "auto",
    unit: str = "percent",
    define: Definitions | None = None,
    rules: Paths | None = None,
) -> Handle:
    query = Handle(C["query_new"](), "query_free")
    if region is not None:
        patterns = strings(region)
        if not patterns:
            raise _refuse_empty("region")
        for pattern in patterns:
            call("query_add_region", query, encode(pattern))
    if process is not None:
        call("query_add_processes", query, encode(_id_list("process", process)))
    if thread is not None:
        call("query_add_threads", query, encode(_id_list("thread", thread)))
    if level is not None:
        C["query_set_level"](query, choose("level", level_name(level), _native.LEVELS))
    C["query_set_timebase"](query, choose("timebase", timebase, _native.TIMEBASES))
    C["query_set_unit"](query, choose("unit", unit, _native.UNITS))
    for definition in definitions(define):
        call("query_define", query, encode(definition))
    for path in [] if rules is None else paths(rules):
        call("query_add_rules", query, encode_path(path))
    return query


def with_build(
    query: Handle, listing: Paths | None, source: Paths | None, compiler: str | None, language: str | None
) -> Handle:
    if compiler is not None:
        call("query_set_compiler", query, choose("compiler", compiler, _native.COMPILERS))
    if language is not None:
        call("query_set_language", query, choose("language", language, _native.LANGUAGES))
    for function, given in ("query_add_listing", listing), ("query_add_source", source):
        for path in [] if given is None else paths(given):
            call(function, query, encode_path(path))
    return query


def describe_profiles(
    query: _native.Handle, params: Path | None, labels: Iterable[str], encoding: str | None
) -> None:
    """Their parameters and names, for a comparison or a plot."""
    if params is not None:
        _native.call("query_set_parameters", query, encode_path(*paths([params])))
    for label in strings(labels):
        _native.call("query_add_label", query, encode(label))
    if encoding is not None:
        _native.call("query_set_encoding", query, encode(encoding))
