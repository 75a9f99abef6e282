"""Metrics of the user's own, and the rules that bind a formula to runs."""

import json

import pytest
from expected import write
from pytest import approx
from support import DATA, a64fx_file, document, refusal, rows, value

A, B, C = "0x0003", "0x0004", "0x0008"


@pytest.fixture
def job(tmp_path):
    """Raw sets follow the 17 standard ones: runs 18 to 20, each with its own seconds and cycles."""
    runs = {"a": (1, 1000, {A: 10}), "b": (4, 2000, {A: 20, B: 100}), "c": (2, 5000, {C: 3000})}
    for name, (seconds, cycles, counts) in runs.items():
        thread = ("n", 0, seconds * 10**8, cycles, *counts.values())
        write(tmp_path, a64fx_file(list(counts), {(0, 0): thread}), f"{name}.csv")
    return tmp_path


@pytest.mark.parametrize(
    "formula, expected",
    [
        ("1 + 2 * 3 - 4", 3),
        ("(1 + 2) * -3", -9),
        ("8 / 4 / 2", 1),
        ("7 / 2", 3.5),
        ("1.5e3", 1500),
        ("min(3, 2) + max(30, 20) + abs(0 - 100)", 132),
        (f"{A} / 0", None),
        (A, 10),
        (f"{A}@19", 20),
        (f"{A} + {B}", 120),  # run 19 holds both
        (f"{A} + {C}", 3010),  # none does
        (f"l1d_misses + {B}", 110),  # a metric binds on its own
        (f"{A} - {C}", -2990),
        (f"rate({B})", 25),
        (f"rate({A} + {C})", 10 / 1 + 3000 / 2),
        (f"share({A} + {C})", 10 / 1000 + 3000 / 5000),
        (f"median({A})", 15),
        ("elapsed_median", 2),
        (f"either(FP_SPEC, {B})", 100),
        ("line_bytes * threads", 256),
    ],
)
def test_formulas(job, formula, expected):
    assert value("x", job, "-e", f"x={formula}", "--timebase", "own") == approx(expected)


@pytest.mark.parametrize("timebase, seconds", [("own", 4), ("first", 1), ("median", 2), ("auto", 2)])
def test_timebases(job, timebase, seconds):
    assert value("x", job, "-e", f"x=rate({B})", "--timebase", timebase) == 100 / seconds


def test_largest_takes_one_thread(tmp_path):
    path = write(
        tmp_path, a64fx_file([A], {(0, t): ("n", 0, 1, 1, count) for t, count in enumerate((3, 9, 4))})
    )
    assert value("x", path, "-e", f"x=largest({A})") == 9


def test_definitions_build_on_each_other_in_any_order(job):
    assert rows("get", "-e", "twice=2*once", "-e", f"once={B}", job, "-e", "y=1")[0]["twice"] == 200
    assert list(rows("get", "calls", job, "-e", "y=1")[0])[-2:] == ["calls", "y"]


@pytest.mark.parametrize("formula", ["", "1 +", "(1", "1)", "1 2", "flop $ 2", "flop@", "min(1,"])
def test_a_syntax_error_says_where(formula):
    message = refusal("get", "x", DATA, "-e", f"x={formula}")
    assert "syntax error" in message and "character" in message


@pytest.mark.parametrize(
    "definitions, cause",
    [
        (["x=x+1"], "x -> x"),
        (["x=y", "y=z", "z=x"], "x -> y -> z -> x"),
        (["x=flopp"], "flop"),
        (["x=sqrt(4)"], "share, rate"),
        (["x=min(1)"], "two arguments"),
        (["x=rate(L2_miss_dm / fma_instructions)"], "different runs"),
        (["x=1", "x=2"], "already defined"),
        (["x=1", "thread=2"], "reserved"),
    ],
)
def test_a_bad_definition(definitions, cause):
    assert cause in refusal("get", "x", DATA, *(f"-e{definition}" for definition in definitions))


def test_a_metric_file_serves_every_command(job):
    metric = {"name": "mine", "formula": f"{B} / 8", "unit": "B", "description": "An eighth"}
    options = job, "--metrics", write(job, json.dumps({"version": 1, "metrics": [metric]}), "mine.json")
    found = document("get", "mine", *options)
    assert (found["rows"][0]["mine"], found["columns"][-1]["unit"]) == (12.5, "B")
    assert rows("export", *options)[0]["mine"] == 12.5
    assert rows("explain", "mine", *options)[0]["description"] == "An eighth"
    assert "mine" in [row["name"] for row in rows("list", "metrics", *options)]


@pytest.mark.parametrize(
    "text, cause",
    [
        ('{"version": 1,\n"metrics": [}', "mine.json:2"),
        ('{"version": 2, "metrics": []}', "version 1"),
        ("[]", '"metrics"'),
        ('{"metrics": [{"name": "x"}]}', '"formula"'),
        ('{"metrics": [{"name": "x", "formula": "1 +"}]}', "syntax error"),
    ],
)
def test_a_bad_metric_file(tmp_path, text, cause):
    message = refusal("get", "flop", DATA, "--metrics", write(tmp_path, text, "mine.json"))
    assert "mine.json" in message and cause in message
