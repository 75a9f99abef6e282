#!/usr/bin/env python3
"""Write the glossary and the causes' words as a C array of px_word, which needs no parsing to be used.

Usage: embed_words.py OUTPUT WORDS_JSON ADVICE_JSON
The build runs this, so it keeps to Python 3.6.
"""

import json
import sys
from pathlib import Path


def main(output: str, words: str, advice: str) -> None:
    kinds, book = (json.loads(Path(path).read_text(encoding="utf-8")) for path in (words, advice))
    kinds["cause"] = {cause["cause"]: {"words": cause["words"]} for cause in book["causes"]}
    lines = ['#include "base/words.h"', "const px_word px_words[] = {"]
    for kind, entries in kinds.items():
        for name, entry in entries.items():
            cells = (name, kind, entry.get("words"), entry.get("meaning"))
            lines.append("{" + ", ".join(json.dumps(cell) if cell else "0" for cell in cells) + "},")
    Path(output).write_text("\n".join([*lines, "{0, 0, 0, 0}};\n"]), encoding="ascii")


if __name__ == "__main__":
    main(*sys.argv[1:])
