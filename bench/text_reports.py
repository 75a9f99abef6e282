#!/usr/bin/env python3
"""Time and memory on synthetic fipp reports of two sizes: text_reports.py PROFFX"""

from __future__ import annotations

import os
import sys
import tempfile
from pathlib import Path

RULE = "_" * 90 + "\n"
THREADS = 8
COMMANDS = (["info"], ["top", "--all"], ["calls", "--format", "folded"], ["calls", "--format", "svg"])


def write_report(path: Path, callers: int) -> None:
    """Each thread has the same call graph, in which main has `callers` callees and each of those has nine."""
    total = callers * 10
    with path.open("w", encoding="ascii") as file:
        file.write("Fujitsu Instant Profiler Version 1.2.0\n  CPU frequency : Process 0 2000 (MHz)\n")
        file.write(
            f"{RULE}Procedures profile\n  Cost\n  ----\n  {total * THREADS} Application\n{RULE}Call graph\n"
        )
        for thread in range(THREADS):
            file.write(f"  Process 0 - Thread {thread}\n{'|':>26}   0%  <0> main [0 / {total}]\n")
            for i in range(callers):
                file.write(f"{'|':>26}   0%    <1> synthetic_caller_{i} [1 / 10]\n")
                file.writelines(
                    f"{'|':>26}   0%      <2> synthetic_callee_{i}._PRL_{j} [1]\n" for j in range(9)
                )
        file.write(RULE)


def measure(command: list[str]) -> tuple[float, int]:
    """The best of three CPU times, and the peak memory in bytes."""
    best, peak = float("inf"), 0
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    for _ in range(3):
        _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=quiet), 0)
        if status:
            sys.exit(f"failed: {' '.join(command)}")
        best, peak = min(best, usage.ru_utime + usage.ru_stime), usage.ru_maxrss * 1024
    return best, peak


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.txt"), Path(folder, "large.txt")
        write_report(small, 1000)
        write_report(large, 10000)
        size = large.stat().st_size
        print(f"{size / 1e6:.0f} MB against {small.stat().st_size / 1e6:.1f} MB")
        for words in COMMANDS:
            base, _ = measure([program, *words, str(small)])
            seconds, peak = measure([program, *words, str(large)])
            growth = f"{seconds:5.2f} s, {seconds / base:4.1f} x the small"
            print(f"{' '.join(words):22} {growth}; memory {peak / size:.2f} x the file")


if __name__ == "__main__":
    main(sys.argv[1])
