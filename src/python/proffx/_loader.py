"""Finds the shared libraries, and passes text to them."""

from __future__ import annotations

import ctypes
import os
from importlib import resources

from ._errors import ArgumentError


def find(name: str) -> str:
    """The file in a folder of $PROFFX_LIBRARY_PATH, else in this package, else just its name."""
    folders = filter(None, os.environ.get("PROFFX_LIBRARY_PATH", "").split(os.pathsep))
    places = [os.path.join(folder, name) for folder in folders]
    places.append(str(resources.files("proffx") / name))
    return next((os.path.abspath(place) for place in places if os.path.exists(place)), name)


def load(name: str, kind: type[ctypes.CDLL]) -> ctypes.CDLL:
    path = find(name)
    try:
        return kind(path)
    except OSError as cause:
        if path == name and name in str(cause):
            advice = "Install the package with pip, or name the library's folder in PROFFX_LIBRARY_PATH."
        else:
            advice = (
                "It needs the system libraries that it was built with, in the same versions. "
                "Add the one named (apt install, dnf install), build the package again on this machine, "
                "or take the manylinux wheel, which needs none: see docs/install.md."
            )
        raise ImportError(f"proffx cannot load {path}: {cause}. {advice}") from None


def encode(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {text!r}")
    if "\0" in text:
        raise ArgumentError(f"{text!r} holds a NUL character")
    return text.encode("utf-8", "surrogateescape")
