"""Plans for `record` and `perf`, run against stand-ins for Fugaku's commands."""

import os
import subprocess

import pytest
from real_counts import read_runs
from support import DATA, document, refusal, rows, run, saved

LOG = '#!/bin/sh\necho "${0##*/} $*" >>log\n'
PERF = (
    LOG
    + """[ "$4" != "$FAIL" ] || exit 9
for event in $(echo "$6" | tr , ' '); do echo "1000,,$event,1000,100.00,,"; done >"$4"
"""
)
MPIEXEC = '#!/bin/sh\nfor rank in 0 1; do PMIX_RANK=$rank "$@" || exit; done\n'


@pytest.fixture
def submit(tmp_path):
    for name, text in ("xospastop", LOG), ("proffx", LOG), ("perf", PERF), ("mpiexec", MPIEXEC):
        saved(tmp_path, text, name).chmod(0o755)
    (tmp_path / "job").mkdir()

    def start(*arguments, status=0, **variables):
        script = saved(tmp_path, run("plan", *arguments).stdout, "job.sh")
        env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "COMMAND": "mpiexec ./a.out in", **variables}
        assert subprocess.run(["bash", script], cwd=tmp_path / "job", env=env).returncode == status
        assert "fapp -" not in script.read_text() and "FLIB" not in script.read_text()
        return (tmp_path / "job/log").read_text().splitlines()

    return start


@pytest.mark.parametrize("script", ["plain", "pjm"])
def test_record_frees_the_counters_and_measures(submit, script):
    assert submit("--report", "--tool", "record", "--script", script) == [
        "xospastop ",
        "proffx record --report -o prof -- mpiexec ./a.out in",
    ]


def test_record_makes_only_the_runs_that_are_needed(submit):
    log = submit("gflops", "power", "--tool", "record", "--script", "pjm", FOLDER="mine")
    assert log[1:] == [f"proffx record --runs {run} -o mine -- mpiexec ./a.out in" for run in (1, 8)]


def test_perf_counts_each_rank_and_its_files_are_the_standard_runs(submit, tmp_path):
    log = submit("--report", "--tool", "perf", "--script", "pjm")
    assert log[0] == "xospastop " and len(log) == 1 + 11 * 2 and log[1].endswith(" -- ./a.out in")
    for line, each in zip(log[1::2], read_runs(DATA / "a64fx", "all"), strict=True):
        events = line.split()[6].split(",")
        assert events[:3] == ["duration_time", "task-clock", "cycles"]
        assert sorted(events[3:]) == sorted(f"r{code:04x}" for code in each.codes)
    about = document("info", tmp_path / "job", "--cpu", "a64fx")
    assert rows("get", "processes", tmp_path / "job")[0]["processes"] == 2
    assert [each["run"] for each in about["runs"]] == list(range(1, 12))


def test_a_failed_run_of_perf_leaves_no_part_and_the_rest_is_planned_for_perf(submit, tmp_path):
    submit("--report", "--tool", "perf", "--script", "pjm", status=1, FAIL="pa3.rank1.csv")
    assert sorted(path.name[:3] for path in (tmp_path / "job").glob("*.csv")) == ["pa1", "pa1", "pa2", "pa2"]
    rest = rows("plan", "--report", "--have", tmp_path / "job", "--cpu", "a64fx")
    assert [row["run"] for row in rest] == list(range(3, 12)) and "perf stat" in rest[0]["measure"]


def test_tools_that_cannot_serve_are_refused():
    assert "fapp" in run("plan", "--report", "--tool", "vtune", code=2).stderr
    assert "cannot count" in refusal("plan", "--report", "--tool", "perf", "--cpu", "fx10")
    assert "fipp" in run("plan", "--fipp", "--tool", "record", code=None).stderr
