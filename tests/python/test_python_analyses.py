"""check, report, diff, scale, top and calls."""

import html
import re

import proffx
import pytest
from support import DATA, document, rows, run

pytestmark = pytest.mark.filterwarnings("ignore::proffx.ProfileWarning")


def framed(table):
    return html.unescape(re.search(r'<iframe [^>]*srcdoc="([^"]*)"', table._repr_html_())[1])


def test_check_finds_a_disturbed_run(synth):
    folder = synth("--cpu", "fx10", "--disturb", "3:all:1.5")
    findings = proffx.check(folder, region="dense_kernel")
    assert 3 in findings["run"].tolist()
    assert findings.rows() == rows("check", folder, "-r", "dense_kernel")


def test_report(sample):
    report = sample.report()
    bounds = dict(zip(report["region"], report["bound"]))
    assert bounds == {"stream_triad": "memory", "dense_kernel": "execution", "sparse_rows": "barrier"}
    assert report.parts["advice"].rows() == document("report", DATA)["advice"]
    assert repr(report) + "\n" == run("report", DATA).stdout
    assert framed(report) == run("report", DATA, "--format", "html").stdout
    full = proffx.report(DATA, region="dense_kernel", full=True)
    assert full.render() == run("report", DATA, "-r", "dense_kernel", "--full").stdout


def test_diff(synth):
    base, new = synth("--cpu", "fx10"), synth("--cpu", "fx10", "--scale", 0.5)
    table = proffx.diff(proffx.open(base), new)
    assert table["change"][table["name"] == "elapsed_time"].tolist() == ["faster"] * 3
    assert table.to_arrow().to_pylist() == rows("diff", base, new)
    assert framed(table).startswith("<!DOCTYPE html>")
    assert set(proffx.diff(base, new, region="dense*")["region"]) == {"dense_kernel"}


def test_scale(synth):
    jobs = [synth("--cpu", "fx10", "--ranks", ranks, "--scale", 2 / ranks) for ranks in (8, 2, 4)]
    table = proffx.scale(jobs, region="dense_kernel")
    assert table["processes"].tolist() == [2, 4, 8]
    assert table["speedup"] == pytest.approx([1, 2, 4], rel=0.03)
    assert framed(table).startswith("<!DOCTYPE html>")
    assert proffx.scale(*map(proffx.open, jobs), weak=True).rows() == rows("scale", *jobs, "--weak")
    with pytest.raises(proffx.Error):
        proffx.scale(jobs[0])
    with pytest.raises(proffx.Error):
        proffx.scale([])


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"limit": 3}, "-n 3"),
        ({"by": "loop", "limit": 4}, "--by loop -n 4"),
        ({"process": 1, "limit": 5}, "-p 1 -n 5"),
        ({"all": True, "fold": True, "limit": 30}, "--all --fold -n 30"),
    ],
)
def test_top(shared, options, flags):
    file = shared / "corpus/fipp-text/k-hybrid-cpp.txt"
    table = proffx.top(file, **options)
    assert len(table) > 0
    assert table.rows() == rows("top", file, *flags.split())


def test_calls(shared):
    file = shared / "corpus/fipp-text/k-hybrid-cpp.txt"
    profile = proffx.open(file)
    tree = profile.calls()
    assert tree.render("folded") == run("calls", file, "--format", "folded").stdout
    assert "<svg" in framed(tree)
    assert 0 < len(proffx.calls(file, threshold=10)) < len(tree)
    assert "top" in dir(profile) and "<table>" in profile._repr_html_()


def test_counter_files_have_no_samples(sample):
    with pytest.raises(proffx.LackingError):
        sample.top()
    with pytest.raises(proffx.ArgumentError):
        sample.top(limit=-1)
    with pytest.raises(proffx.ArgumentError):
        sample.calls(threshold=float("nan"))
