#!/usr/bin/env python3
"""CPU time against expat with empty handlers, and memory, on synthetic XML: xml_files.py BUILD"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from text_reports import measure

JOBS = {
    "fapp, 17 runs": ("--format xml --ranks 64 --regions 10 --mpi", ["check", "report"]),
    "fapp, one run": ("--format xml --ranks 640 --regions 10 --runs 1", ["get elapsed_time", "report"]),
    "fapp, one run with MPI": ("--format xml --ranks 640 --regions 10 --runs 1 --mpi", ["mpi", "report"]),
    "fipp, 12 threads": ("--format fipp-xml --ranks 256 --regions 30", ["top", "calls", "report"]),
    "fipp, flat MPI": ("--format fipp-xml --layout flat --ranks 20000", ["top", "report"]),
}


def main(build: Path) -> None:
    # Both run at once on one core, so that a slow spell of the machine meets them alike.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("| Job | MB | Command | Time / expat's | Memory / size |\n|---|--:|---|--:|--:|")
    for name, (options, commands) in JOBS.items():
        with tempfile.TemporaryDirectory() as folder:
            synth = build / "tests/synth/proffx-synth"
            subprocess.run([synth, "--cpu", "a64fx", "-o", folder, *options.split()], check=True)
            files = list(Path(folder).iterdir())
            size = sum(file.stat().st_size for file in files)
            yardstick = [str(build / "bench/bench-expat"), *map(str, files)]
            for words in commands:
                command = [str(build / "proffx"), *words.split(), folder]
                with ThreadPoolExecutor() as pool:
                    (expat, _), (seconds, peak) = pool.map(measure, [yardstick, command])
                print(
                    f"| {name} | {size / 1e6:.0f} | `{words}` | {seconds / expat:.2f} | {peak / size:.2f} |"
                )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
