#!/usr/bin/env python3
"""Write the catalog files as C strings, so that a binary needs no data path: embed.py OUTPUT FILE..."""

from __future__ import annotations

import json
import sys
from pathlib import Path


def main(output: str, files: list[str]) -> None:
    lines = ['#include "catalog/catalog.h"']
    for index, name in enumerate(files):
        document = json.loads(Path(name).read_text(encoding="utf-8"))
        compact = json.dumps(document, separators=(",", ":")).encode("ascii")
        lines.append(f"static const char file_{index}[] = {{{','.join(map(str, compact))},0}};")
    entries = ",".join(f'{{"{Path(name).stem}", file_{index}}}' for index, name in enumerate(files))
    lines.append(f"const px_embedded px_embedded_files[] = {{{entries}, {{0, 0}}}};")
    Path(output).write_text("\n".join(lines) + "\n", encoding="ascii")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
