#!/usr/bin/env python3
"""Write files as a C array of px_embedded, so that a binary needs no data path.

Usage: embed.py OUTPUT ARRAY FILE...
The build runs this, so it keeps to Python 3.6.
"""

import json
import sys
from pathlib import Path


def content(path: Path) -> bytes:
    if path.suffix != ".json":
        return path.read_bytes()
    return json.dumps(json.loads(path.read_text(encoding="utf-8")), separators=(",", ":")).encode("ascii")


def main(output: str, array: str, *files: str) -> None:
    lines = ['#include "base/embedded.h"']
    for index, name in enumerate(files):
        numbers = ",".join(map(str, content(Path(name)) + b"\0"))
        lines.append(f"static const unsigned char file_{index}[] = {{{numbers}}};")
    entries = "".join(f'{{"{Path(name).stem}", (const char *)file_{i}}}, ' for i, name in enumerate(files))
    lines.append(f"const px_embedded {array}[] = {{{entries}{{0, 0}}}};")
    Path(output).write_text("\n".join(lines) + "\n", encoding="ascii")


if __name__ == "__main__":
    main(*sys.argv[1:])
