"""Many profiles as one table."""

import re
import xml.etree.ElementTree as ET

import pytest
from support import DATA, SHARED, document, refusal, rows, run

CORPUS = SHARED / "corpus"
AXHELM = [CORPUS / f"a64fx/axhelm-{step}" for step in (0, 1, 4)]
VARIANTS = ["a0", "a1", "a10", "b141", "c0"]
CAMPAIGN = [CORPUS / "campaign" / name for name in VARIANTS]
FAILED = CORPUS / "campaign/failed"
PARAMS = ("--params", CORPUS / "campaign/parameters.csv")
MIXED = [AXHELM[0], CORPUS / "fx10/spin-model", CAMPAIGN[0], CORPUS / "tuning/nbody/before", DATA / "a64fx"]


def column(name, *arguments):
    return [row[name] for row in rows("compare", *arguments)]


def test_a_tuning_history():
    found = rows("compare", *AXHELM, "-r", "axhelm_kernel")
    assert [row["profile"] for row in found] == ["axhelm-0", "axhelm-1", "axhelm-4"]
    assert found[0]["speedup"] == 1
    assert found[2]["speedup"] == pytest.approx(4.4, abs=0.05)


def test_text_has_a_table_for_each_region_with_the_best_marked():
    text = run("compare", *AXHELM).stdout
    assert re.findall(r"^(all|axhelm_kernel)\b", text, re.MULTILINE) == ["all", "axhelm_kernel"]
    assert re.findall(r"^\* +(\S+)", text.split("\naxhelm_kernel")[1], re.MULTILINE) == ["axhelm-4"]


def test_a_campaign_with_a_failed_job():
    found = document("compare", FAILED, *CAMPAIGN, *PARAMS, "--sort", "gflops", "--keep-going")
    best, *_, failed = found["rows"]
    assert (best["profile"], best["cells_per_rank"], best["openmp"]) == ("c0", 524288, "yes")
    assert best["gflops"] == pytest.approx(84.24, abs=0.005)
    assert (failed["profile"], failed["gflops"], failed["cells_per_rank"]) == ("failed", None, None)
    assert "output_prof_ip.txt" in failed["error"] and "empty" in failed["error"]
    for gist in (
        r"1 of 6 profiles could not be read",
        r"1 of 6 profiles \(failed\): no row",
        r"5 of 6 profiles .*reported by the profiler",
        r"\d of 6 profiles: unlike work",
        r"speedup is against the first that has it: a0",
    ):
        assert sum(bool(re.search(gist, warning)) for warning in found["warnings"]) == 1, gist


def test_a_failed_job_stops_it_by_default():
    assert "failed/output_prof_ip.txt" in refusal("compare", CAMPAIGN[0], FAILED)


@pytest.mark.parametrize("form", ["table", "csv", "html"])
def test_nothing_but_failed_jobs(form):
    assert "empty" in run("compare", FAILED, "--keep-going", "-m", "ipc", "--format", form).stdout


def test_values_are_those_of_each_profile_alone():
    found = rows("compare", *MIXED, "-m", "mips", "-j", 1)
    expected = []
    for path in MIXED:
        got = rows("get", "processes,threads,mips", path)
        for report in rows("report", path):
            (own,) = (row for row in got if row["region"] == report["region"])
            expected.append({**report, **own})
    names = (
        "region processes threads elapsed_median gflops peak_ratio memory_throughput bound cause mips".split()
    )

    def values(table):
        return sorted(repr([row[name] for name in names]) for row in table)

    assert values(found) == values(expected)
    assert values(rows("compare", *MIXED[::-1], "-m", "mips", "-j", 3)) == values(expected)


def test_a_formula_ranks_unlike_work_fairly():
    formula = "rate=cells_per_rank*processes/elapsed_median"
    found = rows("compare", *CAMPAIGN, *PARAMS, "-e", formula, "--sort", "rate", "--reverse")
    rates = [row["cells_per_rank"] * 8 / row["elapsed_median"] for row in found]
    assert [row["rate"] for row in found] == pytest.approx(sorted(rates, reverse=True))
    assert "work" in next(row["unlike"] for row in found if row["profile"] == "b141")


def test_sorting_puts_least_time_first_and_reverses():
    history = (AXHELM[1], AXHELM[2], AXHELM[0], "-r", "axhelm_kernel")
    assert column("profile", *history, "--sort", "elapsed_median") == ["axhelm-4", "axhelm-1", "axhelm-0"]
    assert column("profile", *history, "--sort", "elapsed_time", "--reverse") == [
        "axhelm-0",
        "axhelm-1",
        "axhelm-4",
    ]
    assert column("profile", *history, "--reverse") == ["axhelm-0", "axhelm-4", "axhelm-1"]


def test_a_name_that_only_some_profiles_give():
    found = document("compare", AXHELM[0], CAMPAIGN[0], "-r", "all", "-m", "L1D_CACHE_REFILL")
    assert [type(row["L1D_CACHE_REFILL"]) for row in found["rows"]] == [int, type(None)]
    assert any("L1D_CACHE_REFILL is missing" in warning for warning in found["warnings"])
    assert "did you mean gflops" in refusal("compare", *AXHELM[:2], "-m", "gflopz", "--keep-going")


def test_a_profile_without_the_region_is_named():
    found = document("compare", DATA, DATA / "a64fx", "-r", "all")
    assert [row["profile"] for row in found["rows"]] == ["data/a64fx"]
    assert found["warnings"][0].startswith("1 of 2 profiles (data): none of the chosen regions")


def test_a_renamed_region_is_paired():
    found = rows(
        "compare", DATA, DATA / "a64fx", "--match", "stream_triad=dense_kernel", "-r", "stream_triad"
    )
    assert [row["profile"] for row in found[:2]] == ["data", "data/a64fx"]
    assert "the region is dense_kernel" in found[1]["note"]


def test_the_page_has_its_charts_and_keeps_names_as_text(tmp_path):
    paths = [tmp_path / f"<b>&,step={step}" for step in (0, 1, 4)]
    for path, real in zip(paths, AXHELM):
        path.symlink_to(real)
    page = run("compare", *paths, "-r", "axhelm_kernel", "--format", "html").stdout
    assert "<b>" not in page
    stacks, roofline, scatter = map(ET.fromstring, re.findall(r"<svg.*?</svg>", page, re.DOTALL))
    widths = {}
    for box in stacks.findall("rect[title]"):
        widths[box.get("y")] = widths.get(box.get("y"), 0) + float(box.get("width"))
    first, _, last = widths.values()
    assert first / last == pytest.approx(4.4, abs=0.15)
    heights = [float(dot.get("cy")) for dot in roofline.iter("circle")]
    assert len(heights) == 3 and heights == sorted(heights, reverse=True)
    a, b, c = (float(dot.get("cx")) for dot in scatter.iter("circle"))
    assert (c - a) / (b - a) == pytest.approx(4, abs=0.01)
    assert {"time", "speed-up", "flop rate"} < {axis.get("data-name") for axis in scatter.findall("g")}
