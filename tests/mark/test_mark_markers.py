"""What the markers count, however they are used or misused. The programs are in scenarios.c."""

import shutil
import time

import pytest

pytestmark = pytest.mark.usefixtures("counters")


def test_outside_record_the_markers_do_nothing(recorder):
    done = recorder.run(recorder.scenarios, "inactive")
    assert (done.stdout, done.stderr, list(recorder.directory.iterdir())) == ("", "", [])


def test_sleeping_takes_time_but_no_cpu(recorder):
    start = time.monotonic()
    recorder.play("sleeper")
    wall = time.monotonic() - start
    (row,) = recorder.rows("calls,elapsed_time,task_clock")
    assert row["calls"] == 5
    assert 0.1 <= row["elapsed_time"] <= wall
    assert 0 < row["task_clock"] < 50e6


def test_context_switches_are_counted_or_missing(recorder):
    if "not permitted" in recorder.play("sleeper", events="context-switches"):
        assert recorder.get("context_switches") == {"sleep": None}
    else:
        assert recorder.get("context_switches")["sleep"] >= 5


def test_nested_recursive_and_overlapping_regions(recorder):
    assert "warning" not in recorder.play("shapes")
    assert recorder.get("calls") == {"outer": 1, "inner": 2, "recursive": 5, "left": 1, "right": 1}
    pages = {"outer": 1100, "inner": 800, "recursive": 1000, "left": 600, "right": 1200}
    assert recorder.get("page_faults") == {name: recorder.pages(n) for name, n in pages.items()}


def test_a_region_is_known_by_its_text_and_number(recorder):
    assert "4 marker(s) with a null or empty name" in recorder.play("names")
    expected = {(f"name{i}", 0): 2 * (1 + i % 3) for i in range(300)}
    expected["name0", 0] += 5
    expected['tab\t, "line"\n\\x41 \xe9', 0] = 1
    expected.update({("numbered", number): 1 for number in range(-1, 100)})
    assert {(r["region"], r["region_number"]): r["calls"] for r in recorder.rows("calls")} == expected


@pytest.mark.parametrize("options, levels", [((), [0]), (("-L", "1"), [0, 1]), (("-L", "2"), [0, 1, 2])])
def test_levels(recorder, options, levels):
    said = recorder.play("levels", options=options)
    assert recorder.get("calls", by="region_number") == dict.fromkeys(levels, 1)
    assert ("-L 2 records them all" in said) == (not options)


def test_unbalanced_markers_are_named_and_left_out(recorder):
    said = recorder.play("unbalanced")
    assert recorder.get("calls") == {"work": 2}
    assert recorder.get("page_faults") == {"work": recorder.pages(400)}
    for text in said, recorder.warnings:
        assert "'never_begun' on thread 0 is unbalanced: 1 end(s) without a begin" in text
        assert "'work' on thread 0 was still open when the process exited: 2 call(s)" in text
        assert "'never_ended' on thread 0 was still open" in text


def test_a_thread_that_exits_inside_a_region(recorder):
    assert "'work' on thread 1 was still open when the thread exited" in recorder.play("thread_exit")
    assert recorder.get("calls", by="thread") == {0: 3, 1: 2}
    assert recorder.get("page_faults", by="thread") == {0: recorder.pages(600), 1: recorder.pages(400)}


def test_an_exit_handler_may_end_a_region(recorder):
    assert "warning" not in recorder.play("exit_handler")
    assert recorder.get("calls") == {"late": 1}


def test_only_the_work_between_resume_and_pause_or_detach_counts(recorder):
    assert "warning" not in recorder.play("pauses", options=["--start-paused"])
    assert recorder.get("calls") == {"around": 1, "work": 2}
    assert recorder.get("page_faults") == {"around": recorder.pages(700), "work": recorder.pages(400)}
    assert recorder.get("elapsed_time")["around"] < 0.5


def test_pause_and_detach_reach_into_other_threads(recorder):
    assert "warning" not in recorder.play("pause_others")
    assert recorder.get("calls", by="thread") == {1: 1}
    assert recorder.get("page_faults") == {"work": recorder.pages(700)}


@pytest.mark.parametrize("events", ["none", "task_clock"])
@pytest.mark.parametrize("ending", [(), ("detach",)])
def test_ending_while_other_threads_mark(recorder, events, ending):
    start = time.monotonic()
    recorder.play("race", *ending, events=events)
    wall = time.monotonic() - start
    rows = recorder.rows("calls,elapsed_time", "-T")
    assert [(r["region"], r["thread"]) for r in rows] == [
        (n, t) for n in ("inner", "outer") for t in (1, 2, 3)
    ]
    assert all(row["calls"] > 0 and 0 < row["elapsed_time"] < wall for row in rows)


def test_fipp_markers_resume_and_pause(recorder):
    assert "warning" not in recorder.play("fipp", options=["--start-paused"])
    assert recorder.get("calls") == {"fipp": 2, "work": 2}
    assert recorder.get("page_faults")["fipp"] == recorder.pages(400)


def test_regions_lost_to_fipp_stop_are_mentioned(recorder):
    assert "fipp_stop paused the recording" in recorder.play("fipp")
    assert recorder.get("calls") == {"fipp": 2, "work": 3}


def test_threads_are_numbered_by_creation_not_by_their_first_marker(recorder):
    recorder.play("thread_order")
    assert recorder.get("calls", by="thread") == {0: 9, 1: 1, 2: 2, 3: 3}


def test_openmp_threads_keep_their_numbers(recorder):
    recorder.record(recorder.build("gcc", "tests/mark/openmp_teams.c", "-fopenmp"))
    assert recorder.get("calls", by="thread") == {2: 6, 3: 9}


def test_a_forked_child_neither_counts_nor_pauses_its_parent(recorder):
    assert "forked child are not recorded" in recorder.play("forks")
    assert recorder.get("calls") == {"parent": 1, "work": 3}
    assert recorder.get("page_faults")["work"] == recorder.pages(600)


def test_exec_before_any_region_is_harmless(recorder):
    assert "warning" not in recorder.play("execs")
    assert recorder.get("calls", by="process") == {0: 5}


def test_exec_after_a_region_is_reported(recorder):
    assert "process 0 did not finish" in recorder.play("execs", 1)
    assert recorder.get("calls", by="process") == {1: 5}


def test_two_copies_of_the_library_share_one_recording(recorder):
    copy = shutil.copy(recorder.library, recorder.directory / "libproffx-mark-bundled.so")
    assert "warning" not in recorder.play("second_copy", copy)
    assert len(recorder.files()) == 1
    assert recorder.get("calls") == {"work": 1}


@pytest.mark.parametrize(
    "scenario, reason",
    [("nothing", "loaded libproffx-mark but ended no region"), ("simple", "never resumed")],
)
def test_a_run_without_regions_says_why(recorder, scenario, reason):
    script = ["sh", "-c", 'LD_PRELOAD= exec "$0" "$1"', recorder.scenarios, scenario]
    options = ["--start-paused"] if scenario == "simple" else []
    for text in recorder.record(*script, options=options, events=None), recorder.refusal():
        assert "no region" in text and reason in text and "cycles" not in text


def test_a_program_that_reaches_no_marker_is_measured_whole(recorder):
    assert "measured whole" in recorder.play("nothing")
    assert recorder.get("calls") == {"all": 1} and len(recorder.files()) == 1


def test_every_marker_of_the_headers_works(recorder):
    recorder.record(recorder.build("cc", "tests/mark/every_marker.c"), events="none")
    found = {(row["region"], row["region_number"]): row["calls"] for row in recorder.rows("calls")}
    assert found == {("fipp", 0): 1, ("step", 0): 3, ("kernel", 7): 3}
