"""The flame graph in a browser, as a file and in the report's page, by mouse and keyboard."""

from xml.etree import ElementTree

import pytest
from browser import chromium
from support import run
from test_text_generated import TIMES, graph, procedures, report

HOSTILE = "</script>]]><b>&"
# 2,000 samples. `dot` has 300 under solve and 200 under main; each of 100 leaves has 4.
TEXT = report(
    TIMES,
    procedures(2000, "800 40.0 5 8 solve._OMP_1"),
    graph(
        "<0> main [100 / 2000]",
        "<1> solve [100 / 1200]",
        "<2> solve._OMP_1 [800 / 1100]",
        "<3> dot [300]",
        "<1> dot [200]",
        f"<1> {HOSTILE} [100]",
        *(f"<1> leaf_{i} [4]" for i in range(100)),
    ),
)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("browser")) as opened:
        yield opened


@pytest.fixture(params=[("calls", "svg"), ("report", "html")], ids=["file", "page"])
def flame(request, browser, tmp_path):
    command, ending = request.param
    run(command, "-", "-o", tmp_path / f"flame.{ending}", stdin=TEXT)
    yield browser.open(tmp_path / f"flame.{ending}")
    assert browser.console == []


def frames(flame):
    """Each frame's tooltip, with its part of the graph's width."""
    found = flame.each(".frame", "[e.firstChild.textContent, e.children[1].width.baseVal.value + 0.7]")
    whole = flame.value("document.querySelector('metadata').parentNode.viewBox.baseVal.width") - 20
    return {tip: round(width / whole, 3) for tip, width in found}


def click(flame, start):
    flame.each(".frame", f"e.id = e.textContent.startsWith({start!r}) ? 'target' : ''")
    flame.click("#target rect")


def test_it_opens_folded_and_names_stay_text(flame):
    shown = frames(flame)
    assert shown["solve (1200 samples, 60.00 %; self 900)"] == 0.6
    assert shown[f"{HOSTILE} (100 samples, 5.00 %; self 100)"] == 0.05
    flame.click("input[name=outlined]")
    assert frames(flame)["solve._OMP_1 (1100 samples, 55.00 %; self 800)"] == 0.55


def test_a_click_zooms(flame):
    click(flame, "solve")
    assert frames(flame)["dot (300 samples, 15.00 %; self 300)"] == 0.25
    flame.click("foreignObject button")
    click(flame, "100 narrower")
    assert frames(flame)["leaf_7 (4 samples, 0.20 %; self 4)"] == 0.01


def test_bottom_up_adds_a_procedure_over_its_callers(flame):
    flame.click("input[name=bottomUp]")
    assert frames(flame)["dot (500 samples, 25.00 %)"] == 0.25
    click(flame, "dot")
    assert frames(flame)["solve (300 samples, 15.00 %)"] == 0.6


def test_the_keyboard_does_it_all(flame):
    flame.click("foreignObject input[type=search]")
    flame.press(*"DOT")
    assert flame.each("foreignObject output", "e.textContent") == ["Found: 500 samples, 25.00 %"]
    assert flame.each(".frame rect", "e.getAttribute('fill')").count("#cc79a7") == 2
    flame.press("Enter", "ArrowUp", "ArrowUp", "Enter")
    assert frames(flame)["solve (1200 samples, 60.00 %; self 900)"] == 1
    flame.press("Escape")
    assert frames(flame)["solve (1200 samples, 60.00 %; self 900)"] == 0.6
    flame.press("b", "o")
    assert frames(flame)["solve._OMP_1 (800 samples, 40.00 %)"] == 0.4


def test_without_script_it_is_drawn_and_labelled():
    svg = ElementTree.fromstring(run("calls", "-", "--format", "svg", stdin=TEXT).stdout)
    labels = {text.text for text in svg.findall(".//{*}text")}
    assert {"main", "solve", "dot", HOSTILE, "100 narrower"} <= labels
