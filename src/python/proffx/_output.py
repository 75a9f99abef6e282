"""Writing an answer to a file, as the command's -o does."""

from __future__ import annotations

import os
import secrets
import shutil
from contextlib import suppress
from ctypes import c_char_p

from . import _native, _query
from ._errors import ArgumentError
from ._native import C, Handle


def check(output: str, ending: str, inputs: list[str], options: Handle) -> None:
    """Refuses a name that stands for another format than `ending`, and a file that must not be lost."""
    name = _query.encode_path(output)
    if C["ending_of"](name) != _native.ENDING_FREE and not output.lower().endswith(ending):
        raise ArgumentError(f"the name {output!r} stands for a format that is not written here; use {ending}")
    paths = (c_char_p * len(inputs))(*map(_query.encode_path, inputs))
    _native.call("check_output", name, paths, len(inputs), options, None)


def _put(path: str, mode: str, text: str) -> None:
    with open(path, mode, encoding="utf-8") as file:
        file.write(text)


def write(output: str, text: str) -> None:
    """Whole or not at all."""
    if os.path.exists(output) and not (os.path.isfile(output) and os.access(output, os.W_OK)):
        return _put(output, "w", text)
    path = os.path.realpath(output)
    draft = os.path.join(os.path.dirname(path), f".proffx-{secrets.token_hex(6)}")
    try:
        _put(draft, "x", text)
        with suppress(OSError):
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)
