"""An event that was not counted is missing, never zero. fake_kernel.c plays the other machines."""

import pytest

pytestmark = pytest.mark.usefixtures("counters")


def test_events_that_are_not_offered_are_named_and_missing(recorder):
    said = recorder.play("simple", events=None, env={"FAKE_KERNEL": "no_pmu"})
    (row,) = recorder.rows("calls,cycles,ipc,page_faults")
    assert (row["calls"], row["cycles"], row["ipc"], row["page_faults"]) == (
        3,
        None,
        None,
        recorder.pages(600),
    )
    for text in said, recorder.warnings:
        assert "cycles, instructions, cache_misses, branch_misses are missing: not offered" in text


def test_without_privilege_context_switches_are_missing(recorder):
    said = recorder.play("simple", events="context_switches,page_faults", env={"FAKE_KERNEL": "paranoid"})
    assert "context_switches is missing: not permitted; kernel.perf_event_paranoid" in said
    assert recorder.get("context_switches") == {"work": None}
    assert recorder.get("page_faults") == {"work": recorder.pages(600)}


def test_without_any_counter_calls_and_time_still_work(recorder):
    assert "not permitted" in recorder.play("simple", env={"FAKE_KERNEL": "forbidden"})
    (row,) = recorder.rows("calls,elapsed_time,task_clock,page_faults")
    assert (row["calls"], row["task_clock"], row["page_faults"]) == (3, None, None)
    assert row["elapsed_time"] > 0


def test_hardware_and_raw_events_in_several_groups(recorder):
    events = "cycles,task-clock,instructions,cache-misses,branch-misses,r0011,page-faults,0x8008"
    assert "warning" not in recorder.play("simple", events=events, env={"FAKE_KERNEL": "pmu"})
    for name in "cycles", "instructions", "cache_misses", "branch_misses", "r0011", "r8008", "page-faults":
        assert recorder.get(name) == {"work": recorder.pages(600)}
    assert recorder.get("task_clock")["work"] > 10_000


def test_a_multiplexed_count_is_scaled_and_flagged(recorder):
    assert "multiplexed" in recorder.play("simple", events="cycles", env={"FAKE_KERNEL": "multiplexed"})
    assert recorder.get("cycles")["work"] / 2 == recorder.pages(600)
    assert "cycles was multiplexed" in recorder.warnings and "50 %" in recorder.warnings


def test_a_counter_that_never_ran_is_missing(recorder):
    assert "never got a counter" in recorder.play("simple", events="cycles", env={"FAKE_KERNEL": "starved"})
    assert recorder.get("cycles") == {"work": None}


def test_few_descriptors_cost_counters_but_not_the_program(recorder):
    assert "ulimit -n" in recorder.play("few_descriptors")
    assert recorder.get("calls", by="thread") == dict.fromkeys(range(1, 13), 1)
    counted = [n for n in recorder.get("page_faults", by="thread").values() if n is not None]
    assert counted == [recorder.pages(200)] * 8  # descriptors 16 to 31, two a thread
    assert recorder.rows("page_faults")[0]["page_faults"] is None


def test_a_thread_gives_its_descriptors_back(recorder):
    warnings = [line for line in recorder.play("many_threads").splitlines() if "warning" in line]
    assert len(warnings) == 1 and "did not all overlap" in warnings[0]
    assert list(recorder.get("page_faults", by="thread").values()) == [recorder.pages(200)] * 100


def test_a_program_that_closes_all_descriptors(recorder):
    assert "could not be read" in recorder.play("closes_all")
    assert (recorder.get("calls"), recorder.get("page_faults")) == ({"work": 4}, {"work": None})
