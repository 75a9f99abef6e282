"""proffx report, as text and JSON."""

import pytest
from support import ACCUMULATE, DATA, FLIP, copy_files, document, run

BUILT_TO_BE = {"stream_triad": "memory", "dense_kernel": "execution", "sparse_rows": "barrier"}


def verdicts(report):
    return {row["region"]: row["bound"] for row in report["regions"] if row["region"] != "all"}


def part(report, name, region):
    return [row for row in report[name] if row["region"] == region]


def buckets(report, region):
    return {row["name"]: row["percent"] for row in part(report, "accounting", region)}


def test_real_fx10(spin):
    report = document("report", spin)
    assert verdicts(report) == {ACCUMULATE: "memory", FLIP: "memory"}
    first = report["regions"][0]
    assert (first["region"], first["largest_bucket"]) == (ACCUMULATE, "wait_store")
    assert first["elapsed_median"] == pytest.approx(50.35, abs=0.005)
    assert buckets(report, ACCUMULATE)["wait_store"] == pytest.approx(35, abs=1)
    assert [(row["process"], row["cause"]) for row in part(report, "outliers", ACCUMULATE)] == [
        (0, "disturbance"),
        (1, "disturbance"),
    ]
    text = run("report", spin, "-r", "*").stdout
    assert "in runs 1, 4 only: a disturbance" in text
    assert "imbalance" not in text


def test_real_a64fx(a64fx):
    report = document("report", a64fx / "axhelm-0")
    assert verdicts(report) == {"axhelm_kernel": "execution"}
    assert buckets(report, "axhelm_kernel")["wait_fp_op"] == pytest.approx(58, abs=1)
    assert part(report, "advice", "axhelm_kernel")[0]["cause"] == "scalar_code"


@pytest.mark.parametrize("sample", [DATA, DATA / "a64fx"])
def test_the_samples_get_the_verdicts_they_were_built_for(sample):
    report = document("report", sample)
    assert verdicts(report) == BUILT_TO_BE
    times = [row["elapsed_median"] for row in report["regions"]]
    assert times == sorted(times, reverse=True)
    for region in BUILT_TO_BE:
        assert 1 <= len(part(report, "advice", region)) <= 3
        assert sum(buckets(report, region).values()) == pytest.approx(100)
    barrier = buckets(report, "sparse_rows")["wait_barrier"]
    assert f"{barrier:.1f} %" in part(report, "advice", "sparse_rows")[0]["text"]
    assert {row["cause"] for row in part(report, "outliers", "sparse_rows")} == {"imbalance"}
    assert part(report, "outliers", "dense_kernel") == []


@pytest.mark.parametrize(
    "cpu, run_number", [("fx10", n) for n in (1, 2, 3)] + [("a64fx", n) for n in (2, 6, 7)]
)
@pytest.mark.parametrize("where", ["", ":barrier", ":memory"])
@pytest.mark.parametrize("who", ["1", "all"])
@pytest.mark.parametrize("factor", [1.1, 3])
def test_a_disturbed_run_does_not_decide_the_verdict(synth, cpu, run_number, where, who, factor):
    job = synth("--cpu", cpu, "--threads", 4, "--disturb", f"{run_number}:{who}:{factor}{where}")
    assert verdicts(document("report", job)) == BUILT_TO_BE


def test_a_slow_rank_is_an_imbalance(synth):
    job = synth("--cpu", "fx10", "--ranks", 8, "--regions", 1, "--slow-rank", "5:1.5")
    report = document("report", job)
    (outlier,) = report["outliers"]
    assert (outlier["process"], outlier["cause"]) == (5, "imbalance")
    assert outlier["excess"] == pytest.approx(50, abs=1)
    # Seven ranks take 1 and one takes 1.5.
    assert report["regions"][0]["rank_balance"] == pytest.approx(100 * 8.5 / 8 / 1.5, abs=0.5)
    assert "rank_imbalance" in {row["rule"] for row in report["advice"]}


@pytest.mark.parametrize(
    "last, needs, count", [(1, "pa2.csv, pa6.csv, pa7.csv", 0), (5, "needs pa6.csv, pa7.csv", 9)]
)
def test_lacking_runs_are_named(tmp_path, last, needs, count):
    folder = copy_files(tmp_path, *(DATA / f"a64fx/pa{n}.csv" for n in range(1, last + 1)))
    report = document("report", folder, "-r", "dense_kernel")
    assert verdicts(report) == {"dense_kernel": "unknown"}
    assert needs in report["regions"][0]["note"]
    assert len(report["accounting"]) == count
    assert sum(buckets(report, "dense_kernel").values()) == pytest.approx(100 if count else 0)
    assert f"proffx plan --report --have {folder}" in run("report", folder, "-r", "dense_kernel").stdout


def test_the_planned_runs_are_enough(tmp_path):
    files = [DATA / "a64fx" / row["file"] for row in document("plan", "--report")["rows"]]
    assert verdicts(document("report", copy_files(tmp_path, *files))) == BUILT_TO_BE


def test_a_region_is_short_and_full_adds_every_group():
    text = run("report", DATA / "a64fx", "-r", "sparse_rows").stdout
    assert len(text.splitlines()) <= 70
    assert max(map(len, text.splitlines())) <= 100
    assert "power_core" not in text
    full = run("report", DATA / "a64fx", "-r", "sparse_rows", "--full").stdout
    for name in ("power_core", "inst_fp_fma", "busy_l2", "flop_double", "tofu_read", "hwpf_l1_stream_share"):
        assert name in full


def test_every_real_counter_profile_gets_a_report(a64fx):
    for path in [a64fx / "unpinned", a64fx / "48-threads", *(a64fx / "raw-events").glob("*.csv")]:
        assert document("report", path)["regions"][0]["elapsed_median"] > 0
        assert run("report", path, "--format", "html").stdout.endswith("</html>\n")


def test_a_verdict_that_hangs_on_the_disturbance_is_withheld(synth):
    # The extra half could be either the barrier wait or the load wait of run 2: both are that large.
    report = document("report", synth("--cpu", "a64fx", "--disturb", "2:all:1.5:memory"), "-r", "sparse_rows")
    assert verdicts(report) == {"sparse_rows": "unknown"}
    assert "repeat run 2" in report["regions"][0]["note"]


def test_an_early_rank_is_not_blamed_on_the_others(synth):
    report = document("report", synth("--cpu", "fx10", "--regions", 1, "--slow-rank", "2:0.1"))
    assert [(row["process"], round(row["excess"])) for row in report["outliers"]] == [(2, -90)]
    assert {"early_ranks", "rank_imbalance"} & {row["rule"] for row in report["advice"]} == {"early_ranks"}
