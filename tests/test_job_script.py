"""Job scripts, run against stand-ins for Fujitsu's tools that hand out synthetic files."""

import os
import shutil
import subprocess

import pytest
from support import DATA, a64fx_file, copy_files, document, refusal, rows, run, saved

SAMPLE = DATA / "a64fx"
PROFILER = """#!/bin/sh
echo "${0##*/} $*" >>log
if [ "$1" = -C ]; then
    folder=$3
    mkdir "$folder" || exit
    shift 3
    while [ "${1#-}" != "$1" ]; do shift; done
    FOLDER=$folder exec "$@"
fi
[ -d "$3" ] || exit
for output; do :; done
if [ "${0##*/}" = fipp ]; then cp "$REPORT" "$output"; else cp "$SOURCE/$output" .; fi
"""
MPIEXEC = """#!/bin/sh
echo "$* $OMP_NUM_THREADS $PARALLEL" >>started
[ "$FOLDER" != "$FAIL" ] || exit 9
"""
LLIO = '#!/bin/sh\necho "llio_transfer $# $1" >>log\n'
MPI_RECORDS = '"LABEL-FAPP-mpi-cost","Spawn","Process"\n"FAPP-mpi-cost","0","0"\n'


@pytest.fixture
def submit(tmp_path):
    """Runs a plan's job in tmp_path/job. As on a compute node, there is no fapppx."""
    for name, text in ("fapp", PROFILER), ("fipp", PROFILER), ("mpiexec", MPIEXEC), ("llio_transfer", LLIO):
        saved(tmp_path, text, name).chmod(0o755)
    (tmp_path / "job").mkdir()

    def start(*arguments, source=SAMPLE, **variables):
        script = tmp_path / "job.sh"
        run("plan", "--script", "pjm", "-o", script, *arguments)
        script.chmod(0o755)
        environment = {
            "PATH": f"{tmp_path}:{os.environ['PATH']}",
            "SOURCE": str(source),
            "REPORT": os.devnull,
            **variables,
        }
        return subprocess.run([script], cwd=tmp_path / "job", env=environment, capture_output=True, text=True)

    return start


def lines(file):
    return file.read_text().splitlines()


def test_a_job_measures_and_converts_each_run(submit, tmp_path):
    done = submit("gflops", "power", "--fipp", COMMAND="mpiexec ./a.out in")
    assert (done.returncode, done.stderr) == (0, "")
    assert lines(tmp_path / "job/log") == [
        "fapp -C -d rep1 -Icpupa -Hevent=pa1 mpiexec ./a.out in",
        "fapp -A -d rep1 -Icpupa -tcsv -o pa1.csv",
        "fapp -C -d rep8 -Icpupa -Hevent=pa8 mpiexec ./a.out in",
        "fapp -A -d rep8 -Icpupa,nompi -tcsv -o pa8.csv",
        "fipp -C -d rep_fipp -Icall mpiexec ./a.out in",
        "fipp -A -d rep_fipp -Icall -l0 -pall -ttext -o sampling/fipp.txt",
    ]
    assert lines(tmp_path / "job/started") == ["./a.out in 12 12"] * 3


def test_the_files_of_a_job_give_a_report(submit, synth, tmp_path):
    assert submit("--report", source=synth("--cpu", "a64fx"), COMMAND="mpiexec a").returncode == 0
    bounds = {row["region"]: row["bound"] for row in rows("report", tmp_path / "job")}
    assert (bounds["stream_triad"], bounds["sparse_rows"]) == ("memory", "barrier")
    assert rows("plan", "--report", "--have", tmp_path / "job") == []
    assert (
        "Nothing to measure" in run("plan", "--report", "--script", "pjm", "--have", tmp_path / "job").stdout
    )


@pytest.mark.parametrize("variables", [{}, {"COMMAND": ""}])
def test_a_job_without_a_command_is_refused(submit, tmp_path, variables):
    done = submit("gflops", **variables)
    assert done.returncode != 0 and "COMMAND" in done.stderr
    assert list((tmp_path / "job").iterdir()) == []


def test_a_failed_run_stops_the_job_and_another_finishes_it(submit, tmp_path):
    job, names = tmp_path / "job", ("gflops", "power", "memory_read_local")
    assert submit(*names, COMMAND="mpiexec a", FAIL="rep8").returncode == 9
    assert [file.name for file in job.glob("*.csv")] == ["pa1.csv"]
    again = submit(*names, "--have", job, COMMAND="mpiexec a")
    assert again.returncode == 1 and "rep8 is left" in again.stderr
    assert len(lines(job / "started")) == 2
    (job / "rep8").rmdir()
    assert submit(*names, "--have", job, COMMAND="mpiexec a").returncode == 0
    assert len(lines(job / "started")) == 4
    assert rows("get", ",".join(names), job)


def test_the_directives_come_before_any_command():
    script = run("plan", "--report", "--script", "pjm").stdout
    head, _, rest = script.partition("\nset -eu\n")
    assert head.startswith('#!/bin/bash\n#PJM -L "node=1"\n') and "max-proc-per-node=4" in head
    assert all(line.startswith("#") for line in head.splitlines())
    assert "#PJM" not in rest and "@" not in script


def test_shellcheck_accepts_the_script():
    if not shutil.which("shellcheck"):
        pytest.skip("shellcheck is not installed")
    script = run("plan", "--report", "--fipp", "--script", "pjm").stdout
    done = subprocess.run(["shellcheck", "-"], input=script, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_further_runs_take_the_shape_of_those_that_are_there(synth):
    job = synth("--cpu", "a64fx", "--ranks", 16, "--threads", 6, "--runs", 1)
    script = run("plan", "power", "--script", "pjm", "--have", job).stdout
    for words in '"node=2"', 'per-node=8"', "OMP_NUM_THREADS=6\n", "16 processes x 6 threads":
        assert words in script


def test_a_real_file_with_mpi_records_and_few_of_its_512_ranks(a64fx):
    script = run("plan", "power", "--script", "pjm", "--have", a64fx / "mpi-excerpt").stdout
    for words in '"node=32"', 'per-node=16"', "512 processes x 3 threads", "nompi":
        assert words in script


def test_the_sampling_report_opens_apart_from_the_counters(submit, shared, tmp_path):
    report = shared / "corpus/fipp-text/a64fx-baseline.txt"
    assert submit("gflops", "--fipp", COMMAND="mpiexec a", REPORT=str(report)).returncode == 0
    assert rows("get", "gflops", tmp_path / "job") and rows("top", tmp_path / "job/sampling")
    assert rows("plan", "--fipp", "--have", tmp_path / "job/sampling") == []


def test_mpi_records_are_kept_once(tmp_path):
    def keeps(*arguments):
        return [(row["run"], "nompi" not in row["convert"]) for row in rows("plan", *arguments)]

    assert keeps("power", "memory_read_local") == [(8, True), (17, False)]
    copy_files(tmp_path, SAMPLE / "pa1.csv")
    wanted = "gflops", "power", "memory_read_local", "--have", tmp_path
    assert keeps(*wanted) == [(8, True), (17, False)]
    label = '"LABEL-FAPP-cpupa"'
    saved(tmp_path, (SAMPLE / "pa1.csv").read_text().replace(label, MPI_RECORDS + label, 1), "pa1.csv")
    assert keeps(*wanted) == [(8, False), (17, False)]


def test_have_names_the_cpu_and_refuses_a_damaged_file(tmp_path):
    assert [row["run"] for row in rows("plan", "gflops", "--have", DATA / "output_prof_3.csv")] == [5]
    cut = saved(tmp_path, (SAMPLE / "pa1.csv").read_bytes()[:-40], "pa1.csv")
    assert "pa1.csv" in refusal("plan", "gflops", "--have", cut)


def test_the_plain_plan_says_where_its_lines_run():
    text = run("plan", "gflops", "--fipp").stdout
    order = [
        text.index(words) for words in ("compute nodes", "fapp -C", "fipp -C", "login node", "fipppx -A")
    ]
    assert order == sorted(order)
    assert document("plan", "gflops", "--fipp")["script"] == [{"text": text}]
    assert [(row["run"], row["file"]) for row in rows("plan", "--fipp")] == [(0, "sampling/fipp.txt")]


@pytest.mark.parametrize("cpu", ["k", "fx10"])
def test_other_cpus_get_no_fugaku_commands(cpu):
    assert "no pjm script" in refusal("plan", "--report", "--script", "pjm", "--cpu", cpu)
    assert "fipp" in refusal("plan", "--fipp", "--cpu", cpu)
    plain = run("plan", "--report", "--cpu", cpu).stdout
    assert "start_collection" in plain and "nompi" not in plain and "-Hevent" not in plain


def test_an_unknown_script():
    assert "pjm" in run("plan", "--report", "--script", "slurm", code=2).stderr


def directives(*arguments):
    script = run("plan", "power", "--script", "pjm", *arguments).stdout
    return [line.removeprefix("#PJM ") for line in script.splitlines() if line.startswith("#PJM")]


def measured(folder, nodes, ranks, clock=2000):
    threads = {(rank, 0): (f"n{rank % nodes}", 0, 10**8, 2 * 10**9, 1) for rank in range(ranks)}
    return saved(folder, a64fx_file(["0x80c0"], threads, clock=clock), "pa1.csv")


def test_eco_mode_is_off():
    assert '-L "eco_state=0"' in directives()
    assert "eco_state=0" in run("plan", "power").stdout
    assert "eco_state" not in run("plan", "gflops", "--cpu", "fx10").stdout


@pytest.mark.parametrize("script", ["plain", "pjm"])
def test_the_sampling_run_is_whole_and_has_its_stacks(script):
    (row,) = rows("plan", "--fipp", "--script", script)
    assert {"-l0", "-pall", "-Icall"} <= set(row["convert"].split())
    text = run("plan", "--fipp", "--script", script).stdout
    assert "-Knoomitfp" in text and "-fno-omit-frame-pointer" in text
    assert "frame pointers" not in run("plan", "power", "--script", script).stdout


@pytest.mark.parametrize(("nodes", "group"), [(384, "small"), (385, "large")])
def test_the_resource_group_goes_by_the_nodes(nodes, group, tmp_path):
    assert f'-L "rscgrp={group}"' in directives("--have", measured(tmp_path, nodes, nodes))


def test_a_large_job_sends_its_program_ahead(submit, tmp_path):
    arguments = "power", "--have", measured(tmp_path, 385, 385)
    assert "PROGRAM" in submit(*arguments, COMMAND="mpiexec a").stderr
    assert list((tmp_path / "job").iterdir()) == []
    assert submit(*arguments, COMMAND="mpiexec a", PROGRAM="my dir/a").returncode == 0
    assert lines(tmp_path / "job/log")[0] == "llio_transfer 1 my dir/a"


def test_a_job_that_does_not_fill_its_nodes_names_its_processes(tmp_path):
    found = directives("--have", measured(tmp_path, 2, 7))
    assert {'-L "node=2"', '--mpi "max-proc-per-node=4"', '--mpi "proc=7"'} <= set(found)


def test_further_runs_keep_the_clock(tmp_path):
    assert '-L "freq=2200"' in directives("--have", measured(tmp_path, 1, 4, clock=2200))
    assert "freq" not in " ".join(directives("--have", measured(tmp_path, 1, 4)) + directives())
