"""Standalone charts: what they plot against hand arithmetic and Fujitsu's ceilings, and what they refuse."""

import shutil
from xml.etree import ElementTree

import pytest
from browser import chromium
from support import DATA, rows, run
from test_chart_values import Chart, near
from worked_job import timed_job, worked_job

CHARTS = ["accounting", "roofline", "mix", "balance"]
# Each text's box, unless it is slanted: those are told apart by eye.
BOXES = """[...document.querySelectorAll('text')].filter(e => !e.getCTM().b || Math.abs(e.getCTM().a) < 1e-6)
    .map(e => [e.textContent, e.getBoundingClientRect().toJSON()]).filter(([text]) => text)"""


def panels(*arguments, logarithmic=""):
    found = []
    for group in ElementTree.fromstring(run("plot", *arguments).stdout).findall("{*}g"):
        for shape in group.iter():
            shape.tag = shape.tag.partition("}")[2]
        chart = Chart.__new__(Chart)
        chart.shapes, chart.logarithmic = list(group), logarithmic
        found.append(chart)
    return found


def roofs(*arguments):
    return {row["name"]: row["value"] for row in rows("plot", "roofline", *arguments) if not row["region"]}


def test_the_roofs_of_a_node(shared):
    job = shared / "corpus/a64fx/axhelm-0"
    assert roofs(job) == {"double": 48 * 64, "memory": 4 * 256, "sustained": 4 * 213, "L2": 4 * 1024}
    (chart,) = panels("roofline", job, logarithmic="xy")
    ((x, y, _, top),) = chart.lines("guide")
    assert (y / x, top) == near((852, 3072))


def test_one_core_in_single_precision_has_no_sustained_roof(shared):
    assert roofs(shared / "corpus/a64fx/unpinned") == {"double": 64, "single": 128, "memory": 256, "L2": 128}


def test_a_chip_without_figures_for_them_has_two_roofs(tmp_path):
    assert roofs(worked_job(tmp_path)) == {"double": near(4 * 8 * 1.848), "memory": 85}


def test_the_square_is_at_the_intensity_of_l2(shared):
    job = (shared / "corpus/a64fx/axhelm-4", "-r", "axhelm_kernel")
    (figures,) = rows("get", "gflops,l2_throughput", *job)
    (chart,) = panels("roofline", *job, logarithmic="xy")
    (square,) = chart.boxes().values()
    intensity = chart.read("x", float(square.get("x")) + 3)
    assert intensity == pytest.approx(figures["gflops"] / figures["l2_throughput"], rel=0.02)


def test_several_profiles_share_a_roofline(tmp_path):
    jobs = worked_job(tmp_path / "uneven"), timed_job(tmp_path / "even", [2, 2, 2, 2])
    (chart,) = panels("roofline", *jobs, logarithmic="xy")
    assert sorted(chart.dots(), key=lambda dot: dot[1]) == [near((0.5, 2.5)), near((0.5, 4))]
    assert {"uneven", "even"} <= set(chart.labels())


def test_several_profiles_have_every_roof_that_one_has(shared):
    jobs = [shared / "corpus/tuning/nbody" / side for side in ("before", "after")]
    peak = 12 * 32 * 2.2  # a CMG at 2.2 GHz
    expected = {"double": peak, "single": 2 * peak, "memory": 256, "sustained": 213, "L2": 512 * 2.2}
    assert roofs(*jobs) == pytest.approx(expected)
    picture = run("plot", "roofline", *jobs).stdout
    for label in ("double 844.8 GFLOP/s", "single 1690 GFLOP/s", "sustained 213 GB/s", "L2 1126 GB/s"):
        assert f">{label}<" in picture
    assert picture.count("of L2 traffic") == 2


def test_a_smaller_job_has_the_roof_of_its_own_precision(shared):
    jobs = (shared / "corpus/a64fx" / name for name in ("axhelm-0", "unpinned"))
    (chart,) = panels("roofline", *jobs, "-r", "all", logarithmic="xy")
    assert chart.lines("lesser")[0][2:] == near((128 / 256, 128))


def test_several_profiles_share_the_accounting(tmp_path):
    jobs = timed_job(tmp_path / "slow", [4, 4]), timed_job(tmp_path / "fast", [1, 1])
    (chart,) = panels("accounting", *jobs)
    assert set(chart.boxes()) == {
        "slow: memory 3 s",
        "slow: commit 1 s",
        "fast: memory 0.75 s",
        "fast: commit 0.25 s",
    }
    table = {(row["profile"], row["name"]): row["value"] for row in rows("plot", "accounting", *jobs)}
    assert table["slow", "memory"] == near(3)


def test_the_balance_has_each_threads_work(tmp_path):
    table = rows("plot", "balance", worked_job(tmp_path))
    assert [(row["process"], row["thread"], row["value"]) for row in table] == [
        (0, 0, near(4)),
        (0, 1, near(3)),
        (1, 0, near(2)),
        (1, 1, near(1)),
    ]
    assert "rank 0, thread 1: 3 s" in panels("balance", tmp_path)[0].boxes()


def test_a_rank_can_be_chosen(tmp_path):
    (chart,) = panels("accounting", worked_job(tmp_path), "-p", 1)
    assert "rank 1" in chart.labels() and "rank 0" not in chart.labels()
    assert "only for the accounting" in run("plot", "mix", tmp_path, "-p", 1, code=2).stderr


@pytest.mark.parametrize("several", [False, True])
@pytest.mark.parametrize("chart", CHARTS)
def test_a_profile_that_lacks_the_figures_is_named(tmp_path, chart, several):
    serial = shutil.copy(timed_job(tmp_path / "job", [1]) / "output_prof_7.csv", tmp_path)
    picture = tmp_path / "a.svg"
    others = [DATA] * several
    message = run("plot", chart, *others, serial, "-o", picture, code=1).stderr
    assert f"{serial}: cannot plot its {chart}, which needs" in message
    assert not picture.exists()


def test_the_chart_must_be_named():
    assert "accounting, roofline, mix, balance or compare" in run("plot", DATA, code=2).stderr
    assert "give the profiles" in run("plot", "mix", code=2).stderr


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 0 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 2


def test_large_ticks_and_close_dots_leave_labels_whole_and_apart(shared, tmp_path):
    commands = [
        "scale fapp-text/strong-27.txt fapp-text/strong-1728.txt",
        "compare a64fx/axhelm-0 a64fx/axhelm-1 a64fx/axhelm-4",
        "report fapp-text/82944-ranks.txt",
        "diff campaign/a0 campaign/c0",
    ]
    clipped = (
        "((a, b) => a.left < b.left - 1 || a.right > b.right + 1)"
        "(e.getBoundingClientRect(), e.ownerSVGElement.getBoundingClientRect()) && e.textContent"
    )
    with chromium(tmp_path / "browser") as browser:
        for command in commands:
            run(*command.split(), "-o", tmp_path / "page.html", cwd=shared / "corpus")
            boxes = browser.open(tmp_path / "page.html").value(BOXES)
            assert not any(browser.each("svg text", clipped)), command
            for i, (text, box) in enumerate(boxes):
                assert [other for other, its in boxes[:i] if overlap(box, its)] == [], (command, text)


def test_labels_are_whole_and_apart_in_a_browser(shared, tmp_path):
    hostile = shutil.copytree(shared / "corpus/tuning/elecur/after", tmp_path / "<b>&after")
    picture = tmp_path / "chart.svg"
    with chromium(tmp_path / "browser") as browser:
        for chart in CHARTS:
            for jobs in ([hostile], [shared / "corpus/tuning/elecur/before", hostile]):
                run("plot", chart, *jobs, "-o", picture)
                size = ElementTree.parse(picture).getroot().attrib
                boxes = browser.open(picture).value(BOXES)
                assert browser.console == [] and any("<b>&after" in text for text, _ in boxes)
                for i, (text, box) in enumerate(boxes):
                    assert 0 <= box["left"] < box["right"] <= float(size["width"]), (chart, text)
                    assert [other for other, its in boxes[:i] if overlap(box, its)] == [], (chart, text)
