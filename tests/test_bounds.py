"""Comparisons and bounds of the analyses, each from both sides."""

import json
import shutil

import pytest
from planted import planted, waiting_team
from support import (
    DATA,
    RUN_1,
    RUN_2,
    RUN_3,
    RUN_4,
    SECOND,
    a64fx_file,
    document,
    rows,
    run,
    saved,
    sparc_file,
    value,
)
from test_extending import cause
from test_mixture import blended
from test_mpi_text import AVERAGES, fapp
from test_plot import roofs
from test_text_generated import banner, report, table
from worked_job import counts


def stakes(folder, *job, **rule):
    """The stakes that a made-up rule gets."""
    path = saved(folder, json.dumps({"version": 1, **cause(**rule)}), "rules.json")
    advice = document("report", *job, "--rules", path)["advice"]
    return [row["at_stake"] for row in advice if row["cause"] == "made_up"]


def kernel(folder, seconds=2, counted=2, name="a.csv"):
    return saved(
        folder, a64fx_file(["0x0121"], {(0, 0): ("n", 0, seconds * 10**8, int(counted * 2e9), 1)}), name
    )


@pytest.mark.parametrize("formula, expected", [("0 - 5", 0), ("35", 35), ("150", 100)])
def test_a_stake_is_a_percentage(tmp_path, formula, expected):
    assert stakes(tmp_path, kernel(tmp_path), time=formula) == [expected]


def test_a_share_of_the_cycles_counts_only_for_the_time_that_has_cycles(tmp_path):
    job = kernel(tmp_path, seconds=2, counted=1.5)
    assert stakes(tmp_path, job, cycles="40") == [pytest.approx(30)]
    assert stakes(tmp_path, job, time="40") == [40]


def test_only_the_main_thread_polls_while_a_rank_waits(tmp_path):
    """The ranks wait for 0, 8, 8 and 8 of 10 s, and have four threads."""
    job = planted(tmp_path / "job", [waiting_team(work, 10) for work in (10, 2, 2, 2)])
    assert stakes(tmp_path, job, time="polling") == [pytest.approx(60 / 4)]


@pytest.mark.parametrize("part, kept", [(4, True), (6, False)])
def test_a_cause_without_a_stake_stays_with_a_holder_that_is_mostly_unmarked(tmp_path, part, kept):
    (tmp_path / "job").mkdir()
    job = blended(tmp_path / "job", {"all": (10, 10), "dense": (part, 0), "triad": (0, part)})
    only_all = [["elapsed_time", ">", 0.9 * value("elapsed_time", job, "-r", "all"), ""]]
    assert stakes(tmp_path, job, "-r", "all", **{"if": only_all}) == [None] * kept


@pytest.mark.parametrize(
    "busy, words",
    [
        ((1500, 100), "150.0 % in process 0;"),
        ((1500, 2000, 1200), "200.0 % in process 1, and out of range in 2 more;"),
    ],
)
def test_the_worst_share_out_of_range_is_named(tmp_path, busy, words):
    saved(
        tmp_path, a64fx_file(["0x01a2"], {(p, 0): (f"n{p}", 0, 10**8, 1000, n) for p, n in enumerate(busy)})
    )
    (finding,) = [row for row in rows("check", tmp_path) if row["kind"] == "share_out_of_range"]
    assert words in finding["detail"].replace(" thread 0", "")


@pytest.mark.parametrize("seconds, judged", [(6, True), (12, False)])
def test_averages_with_more_time_in_mpi_than_in_all_give_no_advice(tmp_path, seconds, judged):
    averages = AVERAGES.replace("3.0", f"{seconds}.0").replace("MAX 4.0", f"MAX {seconds}.0")
    job = saved(tmp_path, fapp(averages, ranks="0 - 99"), "job.txt")
    assert bool(stakes(tmp_path, job, time="communication_loss")) == judged


@pytest.mark.parametrize("second_enters, balance", [(True, 90), (False, None)])
def test_the_printed_mean_gives_no_balance_if_a_printed_rank_stays_out(second_enters, balance):
    times = banner("Application") + table(
        "Kind Elapsed(s) Call",
        "AVG 9.0 1.0 solve 1",
        "MAX 10.0 1",
        "MIN 8.0 1",
        "AVG 1.0 1.0 other 1",
        "MAX 1.0 1",
        "MIN 1.0 1",
    )
    times += banner("Process 0") + table("Elapsed(s) Call", "10.0 1 solve 1", "1.0 1 other 1")
    times += banner("Process 1") + table(
        "Elapsed(s) Call", *["8.0 1 solve 1"] * second_enters, "1.0 1 other 1"
    )
    text = report("Basic profile\n" + times, tool="Advanced Performance", ranks="0 - 99")
    assert document("report", "-", "-r", "solve", stdin=text)["regions"][0]["rank_balance"] == balance


def test_the_roof_is_that_of_the_region_with_most_threads(tmp_path):
    for number, (codes, row) in enumerate(counts(2, 0).items(), 1):
        regions = {("wide", 0, t): [*row, 1] for t in range(4)} | {("narrow", 0, 0): [*row, 1]}
        saved(tmp_path, sparc_file(regions, codes), f"output_prof_{number}.csv")
    assert roofs(tmp_path)["double"] == pytest.approx(4 * 8 * 1.848, rel=0.01)


def test_the_speed_up_is_against_the_first_profile():
    text = " ".join(run("compare", *sorted((DATA / "history").iterdir())).stdout.split())
    assert "Speed-up is against step=0." in text


@pytest.mark.parametrize("count, names", [(4, "(b0, b1, b2 and b3)"), (5, "(b0, b1, b2, b3 and 1 more)")])
def test_a_shared_warning_names_four_jobs(shared, tmp_path, count, names):
    books = [
        shutil.copyfile(shared / "corpus/workbooks/axhelm-0.xlsm", tmp_path / f"b{i}") for i in range(count)
    ]
    answer = document("compare", *books)
    assert (
        f"{count} of {count} profiles {names}" in answer["warnings"][answer["warning_codes"].index("one_cmg")]
    )


def timed(folder, seconds, calls=1):
    """A run for each of the times."""
    folder.mkdir()
    for number, (codes, time) in enumerate(zip([RUN_1, RUN_2, RUN_3, RUN_4], seconds)):
        regions = {("r", 0, 0): [*(round(time * SECOND) * (code == 0) for code in codes), calls]}
        saved(folder, sparc_file(regions, codes), f"{number}.csv")
    return folder


def note(base, new):
    return rows("diff", base, new)[0]["note"] or ""


@pytest.mark.parametrize("calls, unlike", [(800, True), (999, False), (1001, False), (1250, True)])
def test_calls_can_differ_either_way(tmp_path, calls, unlike):
    assert (
        "the calls differ" in note(timed(tmp_path / "a", [1], 1000), timed(tmp_path / "b", [1], calls))
    ) == unlike


@pytest.mark.parametrize("last, disturbed", [(0.8, True), (0.99, False), (1.01, False), (1.2, True)])
def test_a_run_can_be_disturbed_either_way(tmp_path, last, disturbed):
    said = note(timed(tmp_path / "a", [1] * 4), timed(tmp_path / "b", [1, 1, 1, last]))
    assert ("disturbed in 1 of 4 runs" in said) == disturbed


@pytest.mark.parametrize("limit, code", [(19, 3), (21, 0)])
def test_the_gate_trips_above_its_limit(tmp_path, limit, code):
    sides = timed(tmp_path / "a", [1] * 4), timed(tmp_path / "b", [1.2] * 4)
    assert document("diff", *sides, "--fail-on-slowdown", limit, code=code)["gate"] == (
        "tripped" if code else "passed"
    )


def test_polling_for_a_slow_rank_is_spread_over_the_threads(tmp_path):
    teams = [waiting_team(1, 2)] * 3 + [waiting_team(2, 2, pace=0.5)]
    job = planted(tmp_path / "job", teams, sleep_counted=False)
    assert stakes(tmp_path, job, time="100 * polling / polled_instructions") == [pytest.approx(100 / 4)]


@pytest.mark.parametrize("last, disturbed", [(1, False), (0.96, True)])
def test_a_job_can_be_disturbed_though_no_rank_is(tmp_path, last, disturbed):
    """Each rank's median is 1 s. In turn one takes 1.04 s, so the job's median is that."""
    for number, codes in enumerate([RUN_1, RUN_2, RUN_3, RUN_4]):
        times = [last if number == 3 else 1.04 if rank == number else 1 for rank in range(3)]
        regions = {
            ("r", p, 0): [*(round(t * SECOND) * (c == 0) for c in codes), 1] for p, t in enumerate(times)
        }
        saved(tmp_path, sparc_file(regions, codes), f"{number}.csv")
    assert ("disturbed in 1 of 4 runs" in note(tmp_path, tmp_path)) == disturbed
