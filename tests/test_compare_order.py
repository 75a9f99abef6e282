"""Which row is best, and of which peak."""

import json
import re

import pytest
from support import DATA, SHARED, a64fx_file, document, refusal, rows, run, saved

# Loads, stores and L1D misses.
EVENTS = ["0x0070", "0x0071", "0x0003"]


@pytest.fixture
def jobs(tmp_path):
    """Name: seconds, misses of 1000 loads and stores."""
    made = {"mid": (1, 20), "many": (2, 30), "few": (3, 10)}
    return [
        saved(tmp_path, a64fx_file(EVENTS, {(0, 0): (0, 0, seconds * 10**8, 10**9, 600, 400, misses)}), name)
        for name, (seconds, misses) in made.items()
    ]


def ranked(*arguments):
    """The profiles in order, with the best one's mark."""
    text = run("compare", *arguments).stdout
    return " ".join(map("".join, re.findall(r"^(\*?) +(mid|many|few) ", text, re.MULTILINE)))


@pytest.mark.parametrize(
    "options, expected",
    [
        ("--sort l1d_miss_rate", "*few mid many"),
        ("--sort L1D_MISS_RATE --reverse", "many mid *few"),
        ("-m L1d_misses --sort l1d_misses", "*few mid many"),
        ("--sort speedup", "*mid many few"),
        ("--sort elapsed_median", "*mid many few"),
        ("--sort L1D_CACHE_REFILL", "few mid many"),
        ("-e x=0-l1d_misses --sort x", "many mid few"),
        ("--sort elapsed_cycles", "mid many few"),
    ],
)
def test_the_order_and_the_best(jobs, options, expected):
    assert ranked(*jobs, *options.split()) == expected


def metric_file(folder, **more):
    return saved(folder, json.dumps({"metrics": [{"name": "x", "formula": "l1d_misses", **more}]}), "m.json")


@pytest.mark.parametrize(
    "better, expected, extreme",
    [("lower", "*few mid many", "least"), ("higher", "*many mid few", "most"), (None, "few mid many", None)],
)
def test_a_users_metric_says_which_way(jobs, tmp_path, better, expected, extreme):
    options = "--metrics", metric_file(tmp_path, better=better, unit="s"), "--sort", "x"
    assert ranked(*jobs, *options) == expected
    assert document("compare", *jobs, *options)["best_is"] == extreme
    assert rows("explain", "x", jobs[0], *options[:2])[0]["better"] == better


@pytest.mark.parametrize("better", ["less", True])
def test_another_word_is_refused(tmp_path, better):
    assert "m.json: \"better\" of 'x'" in refusal(
        "get", "x", "--metrics", metric_file(tmp_path, better=better)
    )


def test_a_name_is_better_the_same_way_everywhere():
    ways = {}
    for path in [*(DATA / "cpus").glob("*.json"), DATA / "figures/printed.json"]:
        catalog = json.loads(path.read_text())
        for metric in catalog.get("metrics") or catalog["figures"]:
            assert ways.setdefault(metric["name"], metric.get("better")) == metric.get("better"), metric
    assert {way for name, way in ways.items() if re.search("^wait_|miss_rate$", name)} == {"lower"}


def test_the_least_miss_rate_of_the_cases_is_best():
    paths = [SHARED / "cases/parameters" / f"tcs={name}" for name in ("4.1", "4.9", "4.10")]
    found = document("compare", *paths, "--sort", "l2_miss_rate")
    rates = [row["l2_miss_rate"] for row in found["rows"]]
    assert rates[0] < rates[1] < rates[2] and found["best_is"] == "least"


@pytest.mark.parametrize("form", ["table", "html"])
def test_single_precision_has_both_peaks(tmp_path, form):
    """48e9 flop in a second, of a core that does 64e9 in double precision and 128e9 in single."""
    events = ["0x80c0", "0x80c1", "0x80c4", "0x80c5", "0x80c6", "0x80c7"]
    counts = (0, 0, 10**8, 2 * 10**9, 12 * 10**9, 0, 12 * 10**9, 0, 0, 0)
    file = saved(tmp_path, a64fx_file(events, {(0, 0): counts}))
    (row,) = rows("compare", file)
    assert (row["peak_ratio"], row["precision_peak_ratio"]) == pytest.approx((75, 37.5))
    text = " ".join(run("compare", file, "--format", form).stdout.split())
    assert "double-precision peak" in text and "37.5" in text


def test_a_reports_figure_has_a_best():
    paths = [SHARED / "corpus/campaign" / name for name in ("a0", "c0")]
    assert document("compare", *paths, "--sort", "gflops")["best_is"] == "most"
    assert document("compare", *paths, "--sort", "elapsed_time")["best_is"] == "least"
