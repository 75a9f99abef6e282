"""Loops with one planted fault, whose cycles come from a model of the core and not from the rules."""

import itertools
import random
import re

import pytest
from support import document

SHARED = ["scalar_code", "operation_latency", "integer_work", "control_flow", "no_prefetch", "cache_misses"]
SHARED += ["bandwidth", "stores", "thread_imbalance", "synchronisation", "rank_imbalance"]
CAUSES = {"fx10": SHARED, "a64fx": [*SHARED, "short_loops", "non_contiguous", "spills"]}
NO_FAULT = {"none", "compute_peak", "instruction_count"}


@pytest.fixture(scope="module", params=itertools.product(CAUSES, [1, 2]), ids=str)
def planted(request, synth):
    """The CPU, and the folders and reports of four strengths: none, weak, middling and strong."""
    cpu, seed = request.param
    draw = random.Random(seed).uniform
    strengths = [0, draw(0.1, 0.3), draw(0.45, 0.65), draw(0.8, 1)]
    jobs = [synth("--cpu", cpu, "--causes", strength, "--seed", seed) for strength in strengths]
    return cpu, jobs, [document("report", job, "--full") for job in jobs]


def stakes(report, region):
    return {row["cause"]: row["at_stake"] for row in report["advice"] if row["region"] == region}


def test_a_strong_cause_comes_first(planted):
    cpu, _, reports = planted
    first = {cause: next(iter(stakes(reports[-1], cause))) for cause in CAUSES[cpu]}
    assert first == {cause: cause for cause in CAUSES[cpu]}


def test_the_time_at_stake_grows_with_the_strength(planted):
    cpu, _, reports = planted
    for cause in CAUSES[cpu]:
        series = [stakes(report, cause).get(cause, 0) for report in reports]
        # At a ceiling it stays level, within the noise.
        assert all(a <= b + 1 for a, b in itertools.pairwise(series)), (cause, series)
        assert series[0] == 0, cause
        assert series[1] < series[3] <= 100, (cause, series)


def test_a_clean_loop_is_accused_of_nothing(planted):
    _, _, reports = planted
    assert {row["cause"] for row in reports[0]["advice"]} <= NO_FAULT
    assert all(set(stakes(report, "clean")) <= NO_FAULT for report in reports)
    assert [report["findings"] for report in reports] == [[]] * len(reports)


def test_no_cause_but_the_planted_one_is_named(planted):
    cpu, _, reports = planted
    # Mild thrashing misses no more than a stream, and a mild skew looks like even work with barriers.
    alike = {"cache_misses": {"no_prefetch"}, "thread_imbalance": {"synchronisation"}}
    for report, cause in itertools.product(reports, CAUSES[cpu]):
        assert set(stakes(report, cause)) <= {cause, *NO_FAULT, *alike.get(cause, ())}, cause


# What a reader would need to see to believe each cause.
EVIDENCE = {
    "scalar_code": lambda m: m["scalar_fp_ratio"] > 10,
    "short_loops": lambda m: m["fp_b_active_ratio"] < 95,
    "non_contiguous": lambda m: m["gather_ratio"] > 2,
    "spills": lambda m: m["spill_ratio"] > 10,
    "operation_latency": lambda m: m["wait_fp_op"] > 10,
    "bandwidth": lambda m: (
        m["memory_peak_ratio"] > 55 or m.get("busy_l1", 0) > 80 or m.get("busy_l2", 0) > 80
    ),
    "no_prefetch": lambda m: m["memory_peak_ratio"] < 70 and m["l1d_miss_demand_share"] > 10,
    "stores": lambda m: m["wait_store"] > 5,
    "compute_peak": lambda m: m["peak_ratio"] > 70 or m["busy_fp_a"] > 75,
}


def test_no_advice_contradicts_its_figures(planted):
    _, _, reports = planted
    for report in reports:
        for row in report["advice"]:
            figures = {m["name"]: m["value"] for m in report["metrics"] if m["region"] == row["region"]}
            assert EVIDENCE.get(row["cause"], bool)(figures), row
            assert all(float(n) <= 100 for n in re.findall(r"([\d.]+) %", row["text"])), row
            assert "Only moving fewer bytes" not in row["text"] or figures["memory_peak_ratio"] > 65, row


def test_taking_the_fault_out_resolves_it_and_nothing_else(planted):
    cpu, jobs, _ = planted
    fixed, broken = document("diff", jobs[-1], jobs[0]), document("diff", jobs[0], jobs[-1])
    for cause in CAUSES[cpu]:
        assert [(r["cause"], r["change"]) for r in fixed["causes"] if r["region"] == cause] == [
            (cause, "resolved")
        ]
        assert [(r["cause"], r["change"]) for r in broken["causes"] if r["region"] == cause] == [
            (cause, "new")
        ]
    assert [row for row in fixed["metrics"] if row["region"] == "clean"] == []


def test_one_working_thread_is_serial_code(synth):
    report = document("report", synth("--cpu", "a64fx", "--causes", 1), "-r", "serial_code")
    assert report["advice"][0]["cause"] == "serial_code"


def test_a_cause_that_a_worse_one_dwarfs_is_not_resolved(synth):
    base, new = (synth("--cpu", "a64fx", "--causes", strength) for strength in (0.3, 1))
    found = document("diff", base, new, "-r", "stores", "--match", "stores=operation_latency")["causes"]
    assert [(row["cause"], row["change"]) for row in found] == [("operation_latency", "new")]
