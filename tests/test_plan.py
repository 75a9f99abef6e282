"""Each run costs the user a whole job, so a plan must be enough and no more."""

import itertools
import os
import subprocess

import pytest
from expected import write
from support import DATA, refusal, rows, run

SAMPLE = DATA / "a64fx"


def planned(*arguments):
    return [row["run"] for row in rows("plan", *arguments)]


@pytest.mark.parametrize(
    "names, runs",
    [
        ("gflops", [1]),
        ("elapsed_time", [1]),
        ("memory_read_local", [17]),
        ("memory_read_local elapsed_time", [17]),
        ("gflops,energy", [1, 8]),
        ("l1d_miss_rate l2_miss_rate", [4, 5]),  # run 1 has the L2 misses too, but is not needed
        ("l2_misses_cmg instructions", [16]),
        ("branch_miss_rate inst_branch", [12]),
        ("wait_fp_l1", [2, 6]),
        ("PMCCNTR@9", [9]),
        ("x -e x=EA_CORE/FP_SPEC", [5, 8]),
        ("gflops --cpu fx10", [3, 5]),
    ],
)
def test_the_fewest_runs(names, runs):
    assert planned(*names.split()) == runs


def test_every_metric_can_be_had_from_its_plan(synth):
    job = synth("--cpu", "a64fx", "--ranks", 2, "--regions", 1, "--mpi")
    by_plan = {}
    for name in run("list", "metrics", "--cpu", "a64fx", "--names").stdout.split():
        by_plan.setdefault(tuple(planned(name)), []).append(name)
    assert len(by_plan) > 17
    for runs, names in by_plan.items():
        assert rows("get", ",".join(names), *(job / f"pa{number}.csv" for number in runs))
        for fewer in itertools.combinations(runs, len(runs) - 1) if len(runs) > 1 else ():
            assert "needs" in refusal("get", names[0], *(job / f"pa{number}.csv" for number in fewer))


def test_the_plan_for_a_report_gives_the_whole_verdict():
    files = [SAMPLE / f"pa{number}.csv" for number in planned("--report")]
    assert len(files) < 17
    bounds = {row["region"]: row["bound"] for row in rows("report", *files)}
    assert [bounds[name] for name in ("stream_triad", "dense_kernel", "sparse_rows")] == [
        "memory",
        "execution",
        "barrier",
    ]


def test_the_plan_is_a_shell_script(tmp_path):
    for program in "fapp", "fapppx":
        write(tmp_path, f'#!/bin/sh\necho {program} "$@"\n', program).chmod(0o755)
    environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "COMMAND": "mpiexec ./a.out"}
    script = run("plan", "gflops", "power").stdout
    assert subprocess.check_output(["sh", "-ec", script], env=environment, text=True).splitlines() == [
        "fapp -C -d rep1 -Icpupa -Hevent=pa1 mpiexec ./a.out",
        "fapp -C -d rep8 -Icpupa -Hevent=pa8 mpiexec ./a.out",
        "fapppx -A -d rep1 -Icpupa -tcsv -o pa1.csv",
        "fapppx -A -d rep8 -Icpupa,nompi -tcsv -o pa8.csv",
    ]


def test_what_no_standard_run_gives():
    assert "-Hevent_raw=0x0004" in refusal("plan", "L1D_CACHE")
    assert "gflops" in refusal("plan", "gflop")


@pytest.mark.parametrize("cpu, sample", [("a64fx", SAMPLE), ("fx10", DATA)])
def test_the_plan_for_a_report_gives_every_figure_of_it(cpu, sample):
    def figures(*paths):
        row = rows("report", *paths, "-r", "stream_triad")[0]
        return {name for name, value in row.items() if value not in (None, "")} - {"note"}

    files = [sample / row["file"] for row in rows("plan", "--report", "--cpu", cpu)]
    assert "l1_dtlb_miss_rate" in figures(sample)
    assert figures(*files) == figures(sample)


@pytest.mark.parametrize("name", ["x", "x@5"])
def test_the_hint_for_a_defined_metric_asks_for_its_definition(name):
    message = refusal("get", name, "-e", "x=LD_SPEC", SAMPLE / "pa1.csv")
    assert "pa5.csv" in message and "with the same -e or --metrics" in message
    assert "--metrics" not in refusal("get", "LD_SPEC", SAMPLE / "pa1.csv")
