"""Marks regions of a Python program for `proffx record`. Outside it, the calls do nothing.

Python and the extensions in its process share one recording. `python -m proffx.mark` prints the compiler
flags that build an extension against this package's copy of the library.
"""

from __future__ import annotations

import ctypes
import functools
import inspect
import os
import threading
from typing import Any, Callable, TypeVar, cast

from . import _loader

__all__ = [
    "Domain",
    "active",
    "detach",
    "domain_create",
    "pause",
    "region",
    "resume",
    "task_begin",
    "task_end",
]

_Function = TypeVar("_Function", bound=Callable[..., Any])

_SONAME = "libproffx-mark.so.0"
# Each name follows "proffx_mark_".
_PROTOTYPES: dict[str, tuple[Any, list[Any]]] = {
    "begin": (None, [ctypes.c_char_p]),
    "end": (None, [ctypes.c_char_p]),
    "pause": (None, []),
    "resume": (None, []),
    "detach": (None, []),
    "active": (ctypes.c_int, []),
}

# PyDLL keeps the interpreter lock: the wait to get it back would be counted in the region.
_library = _loader.load(_SONAME, ctypes.PyDLL)


def _bind(name: str) -> Callable[..., Any]:
    function = _library[f"proffx_mark_{name}"]
    function.restype, function.argtypes = _PROTOTYPES[name]
    return function


_C = {name: _bind(name) for name in _PROTOTYPES}
_begin, _end = _C["begin"], _C["end"]


def pause() -> None:
    """Stops the clock and the counters of every thread, also inside open regions."""
    _C["pause"]()


def resume() -> None:
    """Starts them again. One resume undoes any number of pauses, and --start-paused."""
    _C["resume"]()


def detach() -> None:
    """Ends all open regions, writes this process's file, and makes every later call do nothing."""
    _C["detach"]()


def active() -> bool:
    """Whether this process is being recorded, paused or not."""
    return bool(_C["active"]())


class region:
    """A named region of the calling thread: `with region("solve"):`, or `@region("solve")` on a function.

    An exception ends it too. On a generator or a coroutine, it lasts from the first step to the last.
    """

    def __init__(self, name: str) -> None:
        if callable(name):
            raise TypeError('a region needs a name: write @region("name")')
        self._name = _loader.encode(name)

    def __enter__(self) -> None:
        _begin(self._name)

    def __exit__(self, *exception: object) -> None:
        _end(self._name)

    def __call__(self, function: _Function) -> _Function:
        if inspect.isasyncgenfunction(function):
            raise TypeError("an asynchronous generator cannot be decorated; use 'with region(...)' inside it")

        def plain(*arguments: Any, **keywords: Any) -> Any:
            with self:
                return function(*arguments, **keywords)

        def generator(*arguments: Any, **keywords: Any) -> Any:
            with self:
                return (yield from function(*arguments, **keywords))

        async def coroutine(*arguments: Any, **keywords: Any) -> Any:
            with self:
                return await function(*arguments, **keywords)

        wrapper: Callable[..., Any] = plain
        if inspect.isgeneratorfunction(function):
            wrapper = generator
        elif inspect.iscoroutinefunction(function):
            wrapper = coroutine
        return cast(_Function, functools.wraps(function)(wrapper))


class Domain(threading.local):
    """From `domain_create`: each thread's stack of open tasks."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._tasks: list[bytes] = []


_domains: dict[str, Domain] = {}


def domain_create(name: str) -> Domain:
    """The domain of this name, as in itt-python. It only pairs `task_end` with `task_begin`."""
    _loader.encode(name)
    return _domains.setdefault(name, Domain(name))


def task_begin(domain: Domain, name: str) -> None:
    """Begins the region `name`."""
    task = _loader.encode(name)
    domain._tasks.append(task)
    _begin(task)


def task_end(domain: Domain) -> None:
    """Ends the task that this thread began last in the domain."""
    tasks = domain._tasks
    # With none open, the library puts a warning about this name in the profile.
    _end(tasks.pop() if tasks else _loader.encode(f"a task of the domain {domain.name}"))


def _print_flags() -> None:
    library, header = _loader.find(_SONAME), _loader.find("proffx_mark.h")
    if not os.path.isabs(library) or not os.path.isabs(header):
        raise SystemExit("this package holds no copy of the library; use 'pkg-config proffx-mark'")
    print(f"-I{os.path.dirname(header)} {library} -Wl,-rpath,{os.path.dirname(library)}")


if __name__ == "__main__":
    _print_flags()
