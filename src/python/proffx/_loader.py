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
                "It needs the system's libcsv, cJSON, GSL, utf8proc and zlib, "
                "in the versions that it was built with. Install them "
                "(Debian: apt install libcsv-dev libcjson-dev libgsl-dev libutf8proc-dev zlib1g-dev), "
                "or build the package again on this machine."
            )
        raise ImportError(f"proffx cannot load {path}: {cause}. {advice}") from None


def encode(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {text!r}")
    if "\0" in text:
        raise ArgumentError(f"{text!r} holds a NUL character")
    return text.encode("utf-8", "surrogateescape")
