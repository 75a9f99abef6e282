"""Compiled loops from Python."""

import proffx
import pytest
from support import DATA, document, run

SAMPLE = DATA / "loops"


def test_loops_equal_the_commands():
    assert proffx.loops(listing=SAMPLE).rows() == document("loops", "--listing", SAMPLE)["rows"]
    hot = proffx.loops(SAMPLE / "fipp.txt", listing=[SAMPLE / "kernels.lst"], source=SAMPLE)
    assert list(hot["line"]) == [13, 28, 51, 53, 66, 27]
    assert hot.render() == run("loops", SAMPLE / "fipp.txt", "--listing", SAMPLE).stdout


def test_a_report_takes_listings():
    report = proffx.report(DATA / "a64fx", region="dense_kernel", listing=SAMPLE)
    assert [row["obstacle"] for row in report.parts["loops"].rows()] == [None, "register_shortage", None]


def test_no_listing_is_an_error():
    with pytest.raises(proffx.ArgumentError):
        proffx.loops(listing=[])


def test_the_compiler_chooses_the_options():
    text = proffx.report(DATA / "a64fx", region="dense_kernel", compiler="llvm", language="c").render()
    assert "#pragma clang loop" in text and "-K" not in text
    with pytest.raises(proffx.ArgumentError):
        proffx.report(DATA / "a64fx", compiler="intel")
