"""Where the manuals of fapp, Slurm and perf say how things behave."""

import pytest


@pytest.fixture
def program(recorder):
    return recorder.build("gcc", "tests/mark/fapp_rules.c", "-fopenmp")


def test_a_missed_stop_loses_one_call_and_a_negative_level_all(recorder, program):
    said = recorder.record(program, events="none")
    assert recorder.get("calls") == {"step": 9}
    assert "'step:1' on thread 0 was started 1 time(s) while open" in said and "negative level" in said
    assert "OpenMP" not in said


def test_only_the_region_around_a_team_is_named(recorder, program):
    said = recorder.record(program, "team", events="none", env={"OMP_WAIT_POLICY": "passive"})
    assert "'team:1' on thread 0 seems to span OpenMP work" in said and "alone:1" not in said


def test_the_processes_of_a_batch_script_are_not_one_rank(recorder):
    script = '"$0" simple; "$0" simple; "$0" simple'
    batch = {"SLURM_PROCID": "0", "SLURM_NTASKS": "3", "SLURM_JOB_ID": "7"}
    recorder.record("sh", "-c", script, recorder.scenarios, events="none", env=batch)
    assert recorder.get("calls", by="process") == {0: 3, 1: 3, 2: 3}


def test_pmix_outranks_the_step_that_started_its_daemon(recorder):
    variables = ["PMIX_RANK=2", "SLURM_PROCID=0", "SLURM_STEP_NUM_TASKS=1"]
    recorder.record("env", *variables, recorder.scenarios, "simple", events="none")
    assert recorder.get("calls", by="process") == {2: 3}


def test_a_full_disk_is_not_blamed_on_linking(recorder):
    script = 'trap "" XFSZ; ulimit -f 0; exec "$0" simple'
    said = recorder.record("sh", "-c", script, recorder.scenarios, events="none")
    assert "could not write" in said and "linked" not in said
    assert not recorder.folder.exists()


def test_perfs_other_names(recorder):
    recorder.play("simple", events="cpu-cycles,branch-instructions,cs,faults,page-faults")
    (file,) = recorder.files().values()
    events = [line.split()[1] for line in file.decode().splitlines() if line.startswith("event\t")]
    assert events == ["cycles", "branches", "context_switches", "page_faults"]
    assert recorder.rows("faults,cs,cpu-cycles,branch-instructions")
