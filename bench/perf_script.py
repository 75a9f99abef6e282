"""Synthetic output of perf script: the same 20,000 stacks of eight threads, sampled again and again."""

import random
from pathlib import Path

THREADS, PROCEDURES, STACKS, CALLEES = 8, 2000, 20000, 3
PERIOD = 250_000


def make_stack(chance: random.Random) -> list[int]:
    """From the leaf outward, 3 to 16 deep."""
    stack = [0]
    for _ in range(chance.randint(2, 15)):
        stack.append((stack[-1] * CALLEES + 1 + chance.randrange(CALLEES)) % PROCEDURES)
    return stack[::-1]


def frame(procedure: int, offset: int, source_lines: bool) -> str:
    address = 0x401000 + 0x400 * procedure + offset
    text = f"{address:16x} synthetic::solver_{procedure}<double>+{offset:#x} (/home/user/synthetic/a.out)\n"
    return text + (f"  solver_{procedure % 50}.cpp:{procedure + offset // 16}\n" if source_lines else "")


def write_samples(path: Path, size: int, stacks: bool, source_lines: bool) -> None:
    """As in a real program, a few stacks have most of the samples."""
    chance = random.Random(1)
    tails = []
    for _ in range(STACKS):
        leaf, *callers = make_stack(chance)
        first = frame(leaf, 4 * chance.randrange(64), source_lines)
        rest = "".join("\t" + frame(caller, 0x2C, source_lines) for caller in callers)
        tails.append(f"\n\t{first}{rest}\n" if stacks else f" {first}")
    command, count = "synthetic" if stacks else f"{'synthetic':>16}", 0
    weights = [1 / (1 + i) for i in range(STACKS)]
    with path.open("w", encoding="ascii") as file:
        while file.tell() < size:
            file.writelines(
                f"{command}  9000/{9000 + i % THREADS:<5} {100 + i * PERIOD / THREADS / 1e9:12.6f}: "
                f"{PERIOD:10} cpu-clock: {tail}"
                for i, tail in enumerate(chance.choices(tails, weights, k=5000), count)
            )
            count += 5000
