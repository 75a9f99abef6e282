"""The counts of A64FX CSV files, for the tests that pass them off as another tool's."""

import csv
from dataclasses import dataclass

KERNELS = [
    f"{name}/{step}"
    for name in ("twst", "dtrn3", "elecur", "nbody", "pairlj")
    for step in ("before", "after")
]


@dataclass
class Thread:
    process: int
    number: int
    core: int
    ns: int
    cycles: int
    counts: dict


@dataclass
class Run:
    number: int
    mhz: int
    threads: list

    @property
    def codes(self):
        return list(self.threads[0].counts)


def read_run(path, region):
    records = list(csv.reader(path.read_text().splitlines()))
    of = lambda kind: [record[1:] for record in records if record and record[0] == kind]  # noqa: E731
    hz = int(dict(of("FAPP-info"))["Timer clock frequency"])
    codes = [int(code, 16) for code in of("LABEL-FAPP-cpupa")[0][9:] if code != "-"]
    cmgs = {(record[1], record[2]): int(record[4]) for record in of("FAPP-core")}
    threads = [
        Thread(
            int(row[2]),
            int(row[3]),
            12 + 12 * cmgs[row[2], row[3]] + int(row[3]) % 12,
            int(row[7]) * 10**9 // hz,
            int(row[8]),
            dict(zip(codes, map(int, row[9:]))),
        )
        for row in of("FAPP-cpupa")
        if row[0] == "Thread" and row[4] == region
    ]
    clocks = of("FAPP-cpu-freq")
    return Run(int(path.stem[2:]), int(clocks[0][3]) if clocks else 0, threads)


def read_runs(folder, region, numbers=range(1, 12)):
    return [read_run(folder / f"pa{number}.csv", region) for number in numbers]


def files_of(folder, numbers=range(1, 12)):
    return [folder / f"pa{number}.csv" for number in numbers]
