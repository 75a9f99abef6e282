"""Running the program, and writing small profiles by hand."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("PROFFX_BUILD", ROOT / "build")).resolve()
SHARED = Path(os.environ.get("PROFFX_SHARED", ROOT.parent / "shared")).resolve()
PROFFX = BUILD / "proffx"
DATA = ROOT / "data"

ACCUMULATE = "__for_accumulate_estimates"
FLIP = "__flip_operator_and_spins"


def require_shared():
    if not (SHARED / "corpus").is_dir():
        pytest.skip(f"the real profiles are not in {SHARED}; set PROFFX_SHARED")


def run(*arguments, code=0, stdin=None, cwd=ROOT, env=None):
    """Runs proffx and checks its exit code; None allows success and bad input. Output must be UTF-8."""
    if any(str(word).startswith(str(SHARED)) for word in arguments):
        require_shared()
    # A sanitizer's report must not pass for the exit code of bad input.
    environment = {
        "MALLOC_PERTURB_": "165",  # so that memory which was never written does not pass for zeros
        "ASAN_OPTIONS": "exitcode=99",
        "UBSAN_OPTIONS": "exitcode=99:halt_on_error=1",
        **os.environ,
    }
    environment.pop("PROFFX_DATA", None)
    done = subprocess.run(
        [PROFFX, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        cwd=cwd,
        env={**environment, **(env or {})},
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert done.returncode in ((0, 1) if code is None else (code,)), done.stderr
    return done


def document(*arguments, **options):
    return json.loads(run(*arguments, "--format", "json", **options).stdout)


def rows(*arguments, **options):
    return document(*arguments, **options)["rows"]


def values(name, *arguments):
    return [row[name] for row in rows("get", name, *arguments)]


def value(name, *arguments):
    (only,) = values(name, *arguments)
    return only


def refusal(*arguments, **options):
    """The message of a run that must exit with 1 and print no result."""
    done = run(*arguments, code=1, **options)
    assert done.stdout == ""
    return done.stderr


def copy_files(folder, *files):
    folder.mkdir(exist_ok=True)
    for file in files:
        shutil.copyfile(file, folder / file.name)
    return folder


def saved(folder, content, name="profile.csv"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def quoted(records):
    return "".join(",".join(f'"{field}"' for field in record) + "\n" for record in records)


def add_up(lists):
    return [sum(column) for column in zip(*lists)]


# The event codes of SPARC64's standard runs, and the FX10's cycles in a second.
RUN_1 = (0, 29, 29, 29, 30, 5, 9, 6)
RUN_2 = (30, 30, 30, 8, 29, 30, 31, 0)
RUN_3 = (31, 10, 11, 30, 31, 0, 30, 30)
RUN_4 = (0, 12, 48, 48, 2, 32, 48, 48)
RUN_6 = (0, 13, 13, 13, 13, 35, 35, 33)
SECOND = 1848 * 10**6


def sparc_file(counts, codes=RUN_4, clock=1848, program="MPI & Thread (OpenMP)"):
    """counts maps (region, process, thread) to eight counts and the calls. Totals are added."""

    def block(title, process=None, thread=None):
        chosen = {}
        for (region, p, t), row in counts.items():
            if process in (None, p) and thread in (None, t):
                chosen.setdefault(region, []).append(row)
        sums = {region: [total % 2**64 for total in add_up(parts)] for region, parts in chosen.items()}
        yield [f"Performance monitor - Procedures profile - {title}"]
        yield ["Range", *codes[:4]]
        yield from ([region, *row[:4]] for region, row in sums.items())
        yield ["Range", *codes[4:]]
        yield from ([region, *row[4:]] for region, row in sums.items())

    ranks = list(dict.fromkeys(p for _, p, _ in counts))
    span = f"{ranks[0]} - {ranks[-1]}" if len(ranks) > 1 else ranks[0]
    records = [
        ["Fujitsu Performance Profiler Version 1.2.0"],
        ["Measured time", "Mon Jan  1 00:00:00 2024"],
        ["CPU frequency", f"Process {span}  {clock} (MHz)"],
        ["Type of program", program],
        ["Measured range", "Selected range"],
        *block("Application event-Internal"),
    ]
    for process in ranks:
        if "MPI" in program:
            records += block(f"Process {process}", process)
        if "Thread" in program:
            for thread in dict.fromkeys(t for _, p, t in counts if p == process):
                records += block(f"Thread {thread}", process, thread)
    return quoted(records)


def a64fx_file(events, threads, region=("kernel", 1), clock=2000):
    """threads maps (process, thread) to (node, CMG, ticks, cycles, counts...). Totals are added."""
    ranks = list(dict.fromkeys(p for p, _ in threads))
    unused = ["-"] * (8 - len(events))
    records = [
        ["LABEL-FAPP-info", "Name", "Value"],
        ["FAPP-info", "CSV version", 2],
        ["FAPP-info", "Timer clock frequency", 100000000],
        ["FAPP-info", "Vector length", 512],
        ["LABEL-FAPP-cpu-freq", "Spawn", "Process-start", "Process-end", "Frequency"],
        ["FAPP-cpu-freq", 0, 0, max(ranks), clock],
        ["LABEL-FAPP-core", "Spawn", "Process", "Thread", "Node", "CMG", "Core"],
        *(["FAPP-core", 0, *key, *row[:2], core] for core, (key, row) in enumerate(threads.items())),
        ["LABEL-FAPP-time-stat", "Spawn", "Process", "Name", "Number", "Elapsed", "User", "System", "Call"],
        *(["FAPP-time-stat", 0, p, *region, "1.0", "-", "-", 1] for p in ranks),
        "LABEL-FAPP-cpupa Level Spawn Process Thread Region_name Region_number Call CNTVCT PMCCNTR".split()
        + [*events, *unused],
    ]
    for process in ranks:
        own = {t: [1, *row[2:]] for (p, t), row in threads.items() if p == process}
        totals = ["-" if "-" in column else sum(column) for column in zip(*own.values())]
        records.append(["FAPP-cpupa", "Process", 0, process, "-", *region, *totals, *unused])
        records += [["FAPP-cpupa", "Thread", 0, process, t, *region, *row, *unused] for t, row in own.items()]
    return quoted(records)
