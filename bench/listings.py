#!/usr/bin/env python3
"""Time and memory on synthetic listings of two sizes: listings.py PROFFX"""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

from text_reports import measure

SAMPLE = Path(__file__).resolve().parent.parent / "data/loops"
COPIES = 36


def write_listings(folder: Path, count: int) -> int:
    """Each file holds the sample's listing many times, under other names. Returns their size."""
    sample = (SAMPLE / "kernels.lst").read_text()
    folder.mkdir()
    for i in range(count):
        copies = (sample.replace("kernels", f"k{i}_{j}") for j in range(COPIES))
        (folder / f"{i}.lst").write_text("".join(copies))
    (folder / "kernels.lst").write_text(sample)
    return sum(path.stat().st_size for path in folder.iterdir())


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small"), Path(folder, "large")
        less, size = write_listings(small, 40), write_listings(large, 400)
        print(f"{size / 1e6:.0f} MB in 400 files against {less / 1e6:.1f} MB in 40")
        for title, words in ("every loop", []), ("hot loops", [str(SAMPLE / "fipp.txt")]):
            base, _ = measure([program, "loops", *words, "--listing", str(small)])
            seconds, peak = measure([program, "loops", *words, "--listing", str(large)])
            growth = f"{seconds:5.2f} s, {seconds / base:4.1f} x the small"
            print(f"{title:10} {growth}; memory {peak / size:.2f} x the files")


if __name__ == "__main__":
    main(sys.argv[1])
