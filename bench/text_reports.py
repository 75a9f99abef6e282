"""The parts of bench/run for fipp's and fapp's text and for perf script: synthetic files at two sizes."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from perf_script import write_samples

RULE = "_" * 90 + "\n"
THREADS, PROCESSES = 8, 16
LINEAR = 12  # times as long, at ten times the input
TITLES = "Work", "Wall, ms", "x `wc -l`", "Peak, MB", "x a tenth's time", "x its memory", "Targets"


def banner(scope: str) -> str:
    return f"\n   {'*' * 60}\n       {scope}\n   {'*' * 60}\n\n"


def write_graphs(path: Path, callers: int) -> None:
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


def write_costs(path: Path, procedures: int) -> None:
    """As with fipppx -l0: every procedure of every process."""
    with path.open("w", encoding="ascii") as file:
        file.write("Fujitsu Instant Profiler Version 1.2.0\n")
        file.write(f"  CPU frequency : Process 0 - {PROCESSES - 1} 2000 (MHz)\n{RULE}Time statistics\n")
        file.write(f"  Elapsed(s)\n  ----\n  100.0 Application\n{RULE}Procedures profile\n")
        for scope in ["Application", *(f"Process {process}" for process in range(PROCESSES))]:
            cost = PROCESSES if scope == "Application" else 1
            file.write(f"{banner(scope)}  Cost  Start  End\n  ----\n  {cost * procedures} -- -- {scope}\n")
            file.writelines(
                f"{cost:14} {10 * i + 1:12} {10 * i + 9:12}  synthetic_procedure_{i}\n"
                for i in range(procedures)
            )
        file.write(RULE)


def write_regions(path: Path, regions: int) -> None:
    """fapp's times of every region in every process."""
    titles = f"Elapsed(s)   User(s)   System(s)   Call\n   {'-' * 48}\n"
    times = [f"{1 + i % 97 / 100:12.4f} {1:12.4f} {0:12.4f} {4:8}" for i in range(regions)]
    with path.open("w", encoding="ascii") as file:
        file.write("Fujitsu Advanced Performance Profiler Version 1.2.0\n")
        file.write(f"  CPU frequency : Process 0 - {PROCESSES - 1} 2000 (MHz)\n  Type of program : MPI\n")
        file.write(f"{RULE}Basic profile\n{banner('Application')}   Kind   {titles}")
        file.writelines(
            f" AVG {row}  synthetic_{i} 1\n MAX {row}\n MIN {row}\n" for i, row in enumerate(times)
        )
        for process in range(PROCESSES):
            file.write(f"{banner(f'Process {process}')}   {titles}")
            file.writelines(f"{row}  synthetic_{i} 1\n" for i, row in enumerate(times))
        file.write(RULE)


@dataclass(frozen=True)
class Case:
    title: str
    write: Callable[[Path, int], None]
    size: int  # of the larger file, as `write` takes it
    commands: tuple[str, ...]
    most: float | None = None  # times wc -l


def perf_case(title: str, stacks: bool, source_lines: bool) -> Case:
    write = partial(write_samples, stacks=stacks, source_lines=source_lines)
    return Case(f"perf script {title}", write, 10**9, ("top", "report"), 6)


PARTS = {
    "text": [
        Case(
            "fipp's call graphs",
            write_graphs,
            10000,
            ("info", "top --all", "calls --format folded", "calls --format svg"),
        ),
        Case("fipp's costs", write_costs, 50000, ("info", "top", "top -P --format csv", "report")),
        Case("fapp's times", write_regions, 20000, ("info", "get elapsed_time", "check", "report")),
    ],
    "perf": [
        perf_case("with stacks", stacks=True, source_lines=False),
        perf_case("with stacks and source lines", stacks=True, source_lines=True),
        perf_case("without stacks", stacks=False, source_lines=False),
    ],
}


def measure(command: list[str]) -> tuple[float, int]:
    """The best of three CPU times, and the peak memory in bytes. For the scripts beside this one."""
    best, peak = float("inf"), 0
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    for _ in range(3):
        _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=quiet), 0)
        if status:
            sys.exit(f"failed: {' '.join(command)}")
        best, peak = min(best, usage.ru_utime + usage.ru_stime), usage.ru_maxrss * 1024
    return best, peak


class Cost(Protocol):
    @property
    def wall(self) -> float: ...

    @property
    def peak(self) -> float: ...


def judged(case: Case, words: str, counting: Cost, small: Cost, large: Cost) -> list[str]:
    ratio, growth = large.wall / counting.wall, large.wall / small.wall
    targets = [(f"{LINEAR} x a tenth", growth <= LINEAR)]
    targets += [(f"{case.most:g} x `wc -l`", ratio <= case.most)] if case.most else []
    figures = f"{large.wall * 1e3:,.0f} {ratio:.1f} {large.peak / 1e6:,.0f} {growth:.1f}".split()
    verdicts = "; ".join(target if met else f"{target}: **missed**" for target, met in targets)
    return [f"`{words}`", *figures, f"{large.peak / small.peak:.1f}", verdicts]


def tables(
    part: str, proffx: Callable[[str, str], list[str]], run: Callable[[list[list[str]]], Sequence[Cost]]
) -> Iterator[tuple[str, list[list[str]]]]:
    """Gives a title and rows, under TITLES, for each case of the part."""
    for case in PARTS[part]:
        with tempfile.TemporaryDirectory(prefix="proffx-bench-") as folder:
            small, large = Path(folder, "small.txt"), Path(folder, "large.txt")
            case.write(small, case.size // 10)
            case.write(large, case.size)
            os.sync()
            rows = []
            for words in case.commands:
                commands = [["wc", "-l", str(large)], proffx(words, str(small)), proffx(words, str(large))]
                rows.append(judged(case, words, *run(commands)))
            yield f"{case.title} ({large.stat().st_size / 1e6:,.0f} MB):", rows
