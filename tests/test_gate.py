"""How often `diff --fail-on-slowdown 5` trips on 100 synthetic regions with 4 runs a side.

`python tests/test_gate.py TRIALS` prints the rates that docs/validation.md gives.
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

from support import PROFFX, RUN_1, RUN_2, RUN_3, RUN_4, sparc_file

SETS = [RUN_1, RUN_2, RUN_3, RUN_4]
NOISES = {"even": [0.05] * 100, "mixed": [0.01] * 90 + [0.1] * 10}


def side(folder, chance, noises, slowdown=1):
    folder.mkdir(exist_ok=True)
    for run in range(4):
        seconds = [chance.gauss(1, noise) for noise in noises]
        seconds[0] *= slowdown
        cycles = [[round(time * 1848e6) * (code == 0) for code in SETS[run]] for time in seconds]
        counts = {(f"r{i}", 0, 0): [*row, 1] for i, row in enumerate(cycles)}
        (folder / f"{run}.csv").write_text(sparc_file(counts, SETS[run]))
    return folder


def trips(folder, trials, noises, slowdown):
    chance, codes = random.Random(1), []
    for _ in range(trials):
        sides = side(folder / "base", chance, noises), side(folder / "new", chance, noises, slowdown)
        command = [PROFFX, "diff", *sides, "--fail-on-slowdown", "5", "--format", "csv"]
        codes.append(subprocess.run(command, capture_output=True, check=False).returncode)
    assert set(codes) <= {0, 3}
    return codes.count(3)


def test_unchanged_regions_rarely_trip_it(tmp_path):
    # At a rate of 5 %, more than 3 of 20 come once in sixty seeds.
    assert trips(tmp_path, 20, NOISES["even"], 1) <= 3


def test_one_real_slowdown_among_them_trips_it(tmp_path):
    assert trips(tmp_path, 20, NOISES["even"], 1.3) >= 17


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name, noises in NOISES.items():
            for slowdown in (1, 1.3):
                print(name, slowdown, trips(Path(scratch), int(sys.argv[1]), noises, slowdown), flush=True)
