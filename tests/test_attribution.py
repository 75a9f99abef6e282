"""Each cycle is explained once, by the narrowest sign; and the verdict says when to stop or to measure
more."""

import csv
import random
import re

import pytest
from support import DATA, SHARED, copy_files, document, quoted, require_shared, run, saved
from worked_loop import CONTESTED, FP_WAIT, L2_WAIT, MEMORY_WAIT, loop, misses

SIGNS = {
    "false-sharing": "false_sharing",
    "store-interlock": "store_interlock",
    "no-fma": "no_fma",
    "far-memory": "remote_memory",
    "random-branch": "control_flow",
    "scalar-loads": "scalar_code",
    "at-the-roof": "bandwidth",
}
KERNELS = ["twst", "dtrn3", "elecur", "pairlj", "nbody"]
REAL = [f"corpus/tuning/{kernel}/{side}" for kernel in KERNELS for side in ("before", "after")]
REAL += [f"corpus/a64fx/{name}" for name in ("axhelm-0", "axhelm-1", "axhelm-4", "unpinned")]
ALL = REAL + [f"cases/signs/{name}" for name in SIGNS]


def shares(report, region):
    return {row["cause"]: row["at_stake"] for row in report["advice"] if row["region"] == region["region"]}


def first_runs(path, count):
    return [SHARED / path / f"pa{number}.csv" for number in range(1, count + 1)]


def only_region(*arguments):
    (region,) = document("report", *arguments)["regions"]
    return region


@pytest.mark.parametrize("name", SIGNS)
def test_the_narrow_sign_wins(name):
    report = document("report", SHARED / "cases/signs" / name)
    (region,) = report["regions"]
    assert (region["cause"], region["tie"]) == (SIGNS[name], None)
    assert region["verdict"] == ("at_limit" if name == "at-the-roof" else "tune")
    assert "integer_work" not in shares(report, region)


@pytest.mark.parametrize("path", [*ALL, "corpus/fx10/spin-model", "corpus/fipp-text/k-one-rank.txt", DATA])
def test_the_shares_add_up_to_at_most_the_whole(path):
    report = document("report", SHARED / path)
    for region in report["regions"]:
        assert 10 <= sum(shares(report, region).values()) <= 100 + 1e-9


def test_loops_share_the_time_that_the_ranks_leave(tmp_path):
    """A rule of 40 % of the time leaves 60 %, and memory is awaited in 40 % of the cycles."""
    rules = """{"version": 1, "rules": [{"rule": "own", "cause": "communication",
        "time": "40", "text": "Own."}]}"""
    job = loop(tmp_path / "job", MEMORY_WAIT | misses(1, on_demand=0.5))
    report = document("report", job, "--rules", saved(tmp_path, rules, "rules.json"))
    assert shares(report, report["regions"][0]) == pytest.approx({"communication": 40, "no_prefetch": 24})


@pytest.mark.parametrize(
    "changes",
    [
        {"L1D_CACHE_REFILL": 0.01},  # 5,000 cycles for each miss
        {"L1D_CACHE_REFILL": 2},  # 25 cycles, as from L2
        {"L1D_CACHE_REFILL_PRF": 0.15},
        {"L2D_CACHE_REFILL": 0.2},
        {"LD_COMP_WAIT_L1_MISS": 35},
        {"ROB_EMPTY": 0, "ROB_EMPTY_STQ_BUSY": 0},
    ],
)
def test_false_sharing_needs_every_part_of_its_sign(tmp_path, changes):
    report = document("report", loop(tmp_path, CONTESTED | changes))
    assert "false_sharing" not in shares(report, report["regions"][0])


WRITING = MEMORY_WAIT | misses(2.4) | {"L2D_CACHE_WB": 0.8}  # 76.8 % of the peak; a triad sustains 83.2
CACHED = {"L1D_CACHE_REFILL": 8, "L1D_CACHE_REFILL_PRF": 8}
FULL_L1 = FP_WAIT | {"L1_PIPE0_VAL": 95, "L1_PIPE1_VAL": 95}


@pytest.mark.parametrize(
    "verdict, limit, changes",
    [
        ("at_limit", "memory", WRITING | {"DCZVA_SPEC": 0.8, "L2_PIPE_VAL": 186}),
        ("tune", "memory", WRITING),
        ("at_limit", "memory", MEMORY_WAIT | misses(3.3)),
        ("tune", "memory", MEMORY_WAIT | misses(3.3) | {"SVE_LD_GATHER_SPEC": 8}),
        ("tune", None, MEMORY_WAIT | misses(2.9)),
        ("at_limit", "l2", L2_WAIT | CACHED | {"L2_PIPE_VAL": 194}),
        ("tune", "l2", L2_WAIT | {"L1D_CACHE_REFILL": 14, "L2_PIPE_VAL": 194}),
        ("at_limit", "l1", FULL_L1),
        ("tune", "l1", FULL_L1 | {"SVE_LDR_REG_SPEC": 20, "SVE_STR_REG_SPEC": 8}),
        ("at_limit", "fp_pipe", {"FP_SCALE_OPS_SPEC": 760, "FP_DP_SCALE_OPS_SPEC": 760}),
        ("unknown", None, {}),
    ],
)
def test_the_verdict_and_the_limit(tmp_path, verdict, limit, changes):
    report = document("report", loop(tmp_path, changes))
    (region,) = report["regions"]
    assert (region["verdict"], region["limit"], region["needs"]) == (verdict, limit, None)
    assert bool(report["techniques"]) == (verdict == "tune")


def test_a_real_matrix_product_is_at_its_limit():
    region = only_region(SHARED / "corpus/a64fx/unpinned")
    assert (region["verdict"], region["limit"]) == ("at_limit", "fp_pipe")


def test_a_full_memory_is_no_limit_until_waste_is_ruled_out():
    report = document("report", *first_runs("cases/signs/at-the-roof", 5))
    (region,) = report["regions"]
    assert (region["verdict"], region["limit"], report["techniques"]) == ("unknown", "memory", [])
    assert "pa10.csv" in region["needs"]


@pytest.mark.parametrize("count", [1, 2, 5, 7, 11])
@pytest.mark.parametrize("path", ALL)
def test_fewer_runs_say_nothing_that_all_would_contradict(path, count):
    whole, part = document("report", SHARED / path), document("report", *first_runs(path, count))
    for full, some in zip(*(sorted(r["regions"], key=lambda row: row["region"]) for r in (whole, part))):
        assert set(shares(part, some)) <= set(shares(whole, full))
        assert some["verdict"] == full["verdict"] or (some["verdict"] == "unknown" and some["needs"])
        if path in REAL:
            assert some["cause"] in (None, full["cause"])
            assert count < 11 or some["verdict"] == full["verdict"]


@pytest.mark.parametrize("count", range(1, 7))
def test_a_disturbed_run_alone_shows_no_slow_rank(shared, count):
    """In run 1 alone, rank 0 takes 63 s where the others, and its own later runs, take 50."""
    fx10 = shared / "corpus/fx10/spin-model"
    whole, part = document("report", fx10), document("report", *sorted(fx10.glob("*.csv"))[:count])
    for region in whole["regions"]:
        assert set(shares(part, region)) <= set(shares(whole, region))


def test_the_plan_has_the_runs_for_far_memory_only_across_cmgs(tmp_path):
    def planned(*paths):
        return {row["run"] for row in document("plan", "--report", *(f"--have={p}" for p in paths))["rows"]}

    assert planned(SHARED / "corpus/a64fx/48-threads") == {*range(2, 12), 16, 17}
    assert planned(SHARED / "corpus/a64fx/axhelm-0/pa1.csv") == set(range(2, 12))
    job = copy_files(tmp_path, *first_runs("cases/signs/far-memory", 11))
    assert (only_region(job)["needs"], planned(job)) == ("pa16.csv, pa17.csv", {16, 17})


def test_the_part_of_the_reads_that_is_far():
    """All pages lie on one CMG of four."""
    (row,) = document("get", "far_memory_ratio", SHARED / "cases/signs/far-memory")["rows"]
    assert row["far_memory_ratio"] == pytest.approx(75)


def jitter(source, folder, draw):
    """Each event of each run is off by up to 2 %, on all threads alike, so that the noise does not average
    out."""
    folder.mkdir()
    for file in source.glob("pa*.csv"):
        factors, total = [draw.uniform(0.98, 1.02) for _ in range(8)], None
        records = list(csv.reader(file.read_text().splitlines()))
        counts = [record for record in records if record[:1] == ["FAPP-cpupa"]]
        totals = {(r[3], r[5]): r for r in counts if r[1] == "Process"}
        for record in (r for r in counts if r[1] == "Thread"):
            total = totals[record[3], record[5]]
            for at, factor in enumerate(factors, 10):
                if record[at].isdigit():
                    change = round(int(record[at]) * (factor - 1))
                    record[at], total[at] = int(record[at]) + change, int(total[at]) + change
        saved(folder, quoted(records), file.name)
    return folder


def assert_steady(job, folder):
    before = {row["region"]: row for row in document("report", job)["regions"]}
    for seed in range(6):
        for after in document("report", jitter(job, folder / str(seed), random.Random(seed)))["regions"]:
            was = before[after["region"]]
            assert after["cause"] == was["cause"] or (after["cause"], after["tie"]) == (
                was["tie"],
                was["cause"],
            )


@pytest.mark.parametrize("path", ALL)
def test_noise_changes_the_first_cause_only_in_a_tie(tmp_path, path):
    require_shared()
    assert_steady(SHARED / path, tmp_path)


@pytest.mark.parametrize(
    "first, rival, changes",
    [
        # 25 % against 24.6 %
        ("control_flow", "integer_work", {"ROB_EMPTY": 25, "EU_COMP_WAIT": 24.6}),
        # 80.2 % of what memory sustains, where bandwidth begins at 80
        ("bandwidth", "no_prefetch", MEMORY_WAIT | misses(2.78, on_demand=1)),
        ("stores", "none", {"ROB_EMPTY": 10.1, "ROB_EMPTY_STQ_BUSY": 10.1}),
    ],
)
def test_a_near_tie_is_shown(tmp_path, first, rival, changes):
    job = loop(tmp_path / "job", changes)
    region = only_region(job)
    assert (region["cause"], region["tie"]) == (first, rival)
    assert re.search(r"near\s+tie", run("report", job).stdout)
    assert_steady(job, tmp_path)
