"""Programs without markers, with the real kernel's software counters."""

import subprocess

import pytest
from support import ROOT

pytestmark = pytest.mark.usefixtures("counters")


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("busy")
    for name, flags in {"busy": [], "static": ["-static"], "checked": ["-fsanitize=address"]}.items():
        subprocess.run(
            ["gcc", "-pthread", *flags, ROOT / "tests/mark/busy.c", "-o", folder / name], check=True
        )
    return folder


def milliseconds(recorder, by):
    return {key: ns / 1e6 for key, ns in recorder.get("task_clock", by=by).items()}


def about(*times):
    """A virtual machine's task_clock also runs while its host does something else."""
    return {key: pytest.approx(1.4 * time, rel=0.5) for key, time in enumerate(times)}


@pytest.mark.parametrize("name", ["busy", "checked"])
def test_each_working_thread_has_a_row(recorder, programs, name):
    assert "measured whole" in recorder.record(programs / name, 3, 100)
    assert milliseconds(recorder, "thread") == about(100, 100, 100)
    assert [row["region"] for row in recorder.rows("calls")] == ["all"] and len(recorder.files()) == 1


@pytest.mark.parametrize("shell", ["sh", "bash"])
def test_a_script_and_its_helpers_are_not_the_program(recorder, programs, shell):
    recorder.record(shell, "-c", 'date; "$0" 1 200; date; true', programs / "busy")
    assert milliseconds(recorder, "process") == about(200)


def test_ranks_and_not_their_launcher(recorder, programs, mpirun):
    recorder.record(mpirun, "-n", 2, "sh", "-c", 'date; "$0" 1 200', programs / "busy")
    assert milliseconds(recorder, "process") == about(200, 200)


def test_a_helper_never_passes_for_a_program_that_was_not_measured(recorder, programs):
    said = recorder.record("sh", "-c", 'date; "$0" 1 200', programs / "static")
    assert "linked dynamically" in said and not recorder.folder.exists()


def test_markers_anywhere_leave_no_region_all(recorder, programs):
    recorder.record("sh", "-c", '"$0" 1 100; "$1" simple', programs / "busy", recorder.scenarios)
    assert "all" not in recorder.get("calls") and len(recorder.files()) == 1
