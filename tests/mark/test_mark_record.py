"""The command: its options, the folder, ranks, signals and the exit status."""

import shlex
import signal
import subprocess

import pytest


def rank(number, size):
    return {"PMI_RANK": str(number), "PMI_SIZE": str(size)}


@pytest.mark.parametrize(
    "arguments, word",
    [
        ("-- true", "-o DIR"),
        ("-o prof", "COMMAND"),
        ("-o", "must follow -o"),
        ("--fast -o prof true", "--fast"),
        ("-e cycels -o prof true", "cycels"),
        ("-e cycles, -o prof true", "unknown event ''"),
        ("-e " + ",".join(f"r{n}" for n in range(31)) + " -o prof true", "at most 30"),
        ("-L -1 -o prof true", "-L"),
        ("-L 1x -o prof true", "1x"),
    ],
)
def test_bad_usage(recorder, arguments, word):
    assert word in recorder.run(recorder.proffx, "record", *arguments.split(), status=2).stderr
    assert not recorder.folder.exists()


def test_help(recorder):
    assert "--start-paused" in recorder.run(recorder.proffx, "record", "--help").stdout


def test_output_and_status_pass_through(recorder):
    done = recorder.run(*recorder.prefix(), "sh", "-c", "echo out; exit 42", status=42)
    assert done.stdout == "out\n"


def test_a_command_that_cannot_run(recorder):
    assert "cannot run ./absent" in recorder.record("./absent", status=127)
    assert "cannot run /" in recorder.record("/", status=126)
    assert not recorder.folder.exists()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGUSR1])
def test_signals_reach_the_command(recorder, number):
    script = f"trap 'exit 7' {int(number)}; echo ready; while :; do sleep 0.02; done"
    with subprocess.Popen(
        [*recorder.prefix(), "sh", "-c", script],
        stdout=subprocess.PIPE,
        env=recorder.env,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # a background job inherits SIGINT ignored
    ) as process:
        process.stdout.readline()
        process.send_signal(number)
        assert process.wait(timeout=20) == 7


def test_a_killed_program(recorder):
    assert "killed by signal 9" in recorder.play("killed", status=137)
    assert "did not finish" in recorder.refusal()


def test_a_relative_folder_survives_a_change_of_directory(recorder):
    recorder.folder = recorder.directory / "a;b" / "c d"
    script = f"cd / && exec {shlex.quote(str(recorder.scenarios))} simple"
    recorder.run(recorder.proffx, "record", "-o", "a;b/c d", "sh", "-c", script)
    assert recorder.get("calls") == {"work": 3}


def test_a_profile_is_replaced_only_on_request(recorder):
    recorder.play("simple", 1)
    before = recorder.files()
    assert "--force" in recorder.record("touch", "ran", status=1)
    assert recorder.files() == before and not (recorder.directory / "ran").exists()
    (recorder.folder / "notes.txt").write_text("mine")
    recorder.play("simple", 2, options=["--force"])
    assert recorder.get("calls") == {"work": 2}
    assert recorder.files()["notes.txt"] == b"mine"


def test_a_folder_with_other_files_is_refused(recorder):
    recorder.folder.mkdir()
    (recorder.folder / "pa1.csv").write_text("mine")
    assert "not empty" in recorder.play("simple", status=1)
    assert recorder.files() == {"pa1.csv": b"mine"}


def test_ranks_share_a_new_folder_but_not_an_older_profile(recorder, mpirun):
    def launch(ranks, calls, *options):
        command = [mpirun, "-n", ranks, *recorder.prefix(*options), recorder.scenarios, "simple", calls]
        return recorder.run(*command, status=None)

    done = launch(4, 1)
    assert done.returncode == 0 and "lacking" not in done.stderr
    assert recorder.get("calls", by="process") == dict.fromkeys(range(4), 1)
    before = recorder.files()
    for ranks in 2, 4, 6:
        assert launch(ranks, 2).returncode != 0
        assert {name: data for name, data in recorder.files().items() if name[0] != "."} == before
    for ranks in 4, 2:
        assert launch(ranks, 3, "--force").returncode == 0
        assert recorder.get("calls", by="process") == dict.fromkeys(range(ranks), 3)


@pytest.mark.parametrize(
    "variables",
    [
        "OMPI_COMM_WORLD_RANK=2 OMPI_COMM_WORLD_SIZE=3 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1",
        "PMI_RANK=2 PMI_SIZE=3",
        "SLURM_PROCID=2 SLURM_STEP_NUM_TASKS=3",
        "PMIX_RANK=2 SLURM_PROCID=0",
    ],
)
def test_the_rank_comes_from_the_launcher(recorder, variables):
    said = recorder.record("env", *variables.split(), recorder.scenarios, "simple")
    assert recorder.get("calls", by="process") == {2: 3}
    assert "ranks 0-1" in said and "ranks 0-1" in recorder.warnings and "lacking" in recorder.warnings


def test_a_killed_rank_is_named_and_the_others_stand(recorder):
    for number in 0, 1, 2:
        recorder.play("killed", 1, env=rank(number, 4), status=137 if number == 1 else 0)
    assert recorder.get("calls", by="process") == {0: 3, 2: 3}
    assert "rank 1 of 4 did not finish" in recorder.warnings
    assert "rank 3 of 4 is lacking" in recorder.warnings


def test_a_rank_killed_under_mpirun(recorder, mpirun):
    script = 'export PMI_RANK=${PMI_RANK-$OMPI_COMM_WORLD_RANK}; exec "$0" killed 1'
    done = recorder.run(
        *recorder.prefix(), mpirun, "-n", 2, "sh", "-c", script, recorder.scenarios, status=None
    )
    assert done.returncode != 0
    # The launcher may take rank 0 down as well.
    assert "1 of 2 did not finish" in done.stderr


def twice(recorder):
    program = shlex.quote(str(recorder.scenarios))
    return "sh", "-c", f"{program} nothing; {program} simple 1; {program} simple 2"


def test_without_a_launcher_processes_are_numbered_as_they_start(recorder):
    assert "numbered in the order" in recorder.record(*twice(recorder))
    assert recorder.get("calls", by="process") == {0: 1, 1: 2}


def test_two_programs_of_one_rank_are_never_added(recorder):
    assert "more than one process" in recorder.record(*twice(recorder), env=rank(0, 1))
    assert recorder.get("calls", by="process") == {0: 1}
