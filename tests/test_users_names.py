"""A user's names change no built-in meaning, and no meaning hides in them."""

import json

import pytest
from support import ROOT, a64fx_file, document, refusal, rows, run, saved, value

DATA = ROOT / "data"
A64FX = DATA / "a64fx"


def metric_file(folder, *metrics, version=1):
    return saved(folder, json.dumps({"version": version, "metrics": metrics}), "mine.json")


@pytest.mark.parametrize("name", ["cycles", "Threads", "flop", "CPU_CYCLES", "0x0011", "clock_mhz"])
def test_a_built_in_name_is_the_users_in_their_formulas_only(tmp_path, name):
    defined = "-e", f"{name}=77", "-e", f"twice=2*{name}"
    for mine, built_in in zip(
        rows("get", "twice,peak_ratio", A64FX, *defined), rows("get", "peak_ratio", A64FX)
    ):
        assert (mine["twice"], mine["peak_ratio"]) == (154, built_in["peak_ratio"])


@pytest.mark.parametrize("cpu, profile", [("a64fx", A64FX), ("fx10", DATA)])
def test_no_name_of_the_user_changes_an_analysis(tmp_path, cpu, profile):
    names = {"fp_wait", "group_memory", "busy_l2", "cycles", "threads", "thread_time", "line_bytes"}
    for what in "metrics", "counters":
        names |= set(run("list", what, "--names", "--cpu", cpu).stdout.lower().split())
    file = metric_file(tmp_path, *({"name": name, "formula": "77"} for name in sorted(names)))
    row = rows("get", ",".join(sorted(names)), profile, "--metrics", file)[0]
    assert {row[name] for name in names} == {77}
    for command in ("report", profile), ("check", profile), ("diff", profile, profile):
        assert document(*command, "--metrics", file) == document(*command)


def test_hiding_a_newer_name_is_pointed_out():
    assert "hides the built-in" in run("get", "uncounted_time", A64FX, "-e", "uncounted_time=1").stderr


def test_a_full_report_still_has_the_users_metrics(tmp_path):
    file = metric_file(tmp_path, {"name": "mine", "formula": "other + 1"}, {"name": "other", "formula": "76"})
    found = document("report", "--full", A64FX, "--metrics", file)["metrics"]
    assert {row["value"] for row in found if row["name"] == "mine"} == {77}
    threads = document("report", "--full", "-p", 1, A64FX, "--metrics", file)["threads"]
    assert {row["mine"] for row in threads} == {77}


@pytest.mark.parametrize(
    "formula, expected, unit",
    [
        ("wait_barrier", 0.5, "s"),
        ("100 - wait_barrier", 1.5, "s"),
        ("(wait_barrier + max(wait_barrier, 0)) / 2", 0.5, "s"),
        ("100 * share(WFE_WFI_CYCLE)", 0.5, "s"),
        ("100 * WFE_WFI_CYCLE / cycles", 0.5, "s"),
        ("100 * wait_barrier / (100 - 2 * wait_barrier)", 50, ""),
        ("wait_barrier / 100", 0.25, ""),
        ("share(WFE_WFI_CYCLE)", 0.25, ""),
        ("100 * share(L1D_CACHE_REFILL)", 10, ""),
    ],
)
@pytest.mark.parametrize("name", ["x", "wait_ratio"])
def test_a_formula_converts_if_it_computes_a_percentage_of_the_cycles(
    tmp_path, name, formula, expected, unit
):
    # A thread of 2 s sleeps for a quarter of its cycles, and misses once in ten.
    counts = {(0, 0): (0, 0, 2 * 10**8, 4 * 10**9, 10**9, 4 * 10**8)}
    profile = saved(tmp_path, a64fx_file(["0x018e", "0x0003"], counts))
    for given in "", "%":
        file = metric_file(tmp_path, {"name": name, "formula": formula, "unit": given})
        assert value(name, profile, "--metrics", file, "--unit", "sec") == pytest.approx(expected)
    heading = run("get", name, profile, "-e", f"{name}={formula}", "--unit", "sec").stdout
    assert ("[s]" in heading or "(s)" in heading or " s\n" in heading) == (unit == "s")


def test_a_plan_refuses_a_run_that_cannot_answer():
    assert "run 1 does not measure" in refusal("plan", "memory_read_local@1", "--cpu", "a64fx")
    assert "run 1 does not measure" in refusal("plan", "x", "-e", "x=1+memory_read_local@1", "--cpu", "a64fx")
    assert "no set of standard runs" in refusal("plan", "elapsed_time@30", "--cpu", "a64fx")
    assert [row["run"] for row in rows("plan", "elapsed_time@3", "--cpu", "a64fx")] == [3]


def test_a_version_in_quotes_is_not_blamed_on_proffx(tmp_path):
    assert "without quotes" in refusal("get", "calls", A64FX, "--metrics", metric_file(tmp_path, version="1"))
    assert "newer" in refusal("get", "calls", A64FX, "--metrics", metric_file(tmp_path, version=2))


@pytest.mark.parametrize("name, kind", [("cpu_utilization", "metric"), ("user_time", "reported figure")])
def test_a_name_of_another_kind_of_profile_is_explained(name, kind):
    assert rows("explain", name)[0]["kind"] == kind
