"""What the charts plot, read back as a reader would, from their own ticks, against hand arithmetic."""

import re
from xml.etree import ElementTree

import pytest
from support import ROOT, run
from worked_job import THREADS, timed_job, worked_job

RED, GREEN, BLUE, PURPLE = "#d55e00", "#009e73", "#0072b2", "#cc79a7"


def near(expected):
    """Coordinates are rounded to a tenth of a pixel."""
    return pytest.approx(expected, rel=0.004, abs=0.004)


def number(shape, attribute):
    return float(shape.get(attribute))


class Chart:
    def __init__(self, page, caption, logarithmic=""):
        (markup,) = re.findall(rf"<figcaption>{re.escape(caption)}.*?(<svg.*?</svg>)", page, re.DOTALL)
        self.shapes, self.logarithmic = list(ElementTree.fromstring(markup)), logarithmic

    def read(self, axis, pixel):
        """The value at a pixel, from the first and last grid line and the label that follows each."""
        ticks = [
            (number(line, f"{axis}1"), float(label.text.replace(",", "")))
            for line, label in zip(self.shapes, self.shapes[1:])
            if line.get("class") == "grid" and line.get(f"{axis}1") == line.get(f"{axis}2")
        ]
        (start, low), (end, high) = ticks[0], ticks[-1]
        part = (pixel - start) / (end - start)
        return low * (high / low) ** part if axis in self.logarithmic else low + (high - low) * part

    def point(self, shape, x, y):
        return self.read("x", number(shape, x)), self.read("y", number(shape, y))

    def dots(self):
        return [self.point(shape, "cx", "cy") for shape in self.shapes if shape.tag == "circle"]

    def lines(self, kind):
        found = [shape for shape in self.shapes if shape.get("class") == kind]
        return [(*self.point(line, "x1", "y1"), *self.point(line, "x2", "y2")) for line in found]

    def boxes(self):
        """The rectangles that hold data, by their tooltips."""
        return {shape[0].text: shape for shape in self.shapes if shape.tag == "rect" and len(shape)}

    def extent(self, box):
        top = number(box, "y")
        return self.read("y", top + number(box, "height")), self.read("y", top)

    def labels(self):
        return [shape.text for shape in self.shapes if shape.tag == "text"]


def page(*arguments):
    return run(*arguments, "--format", "html").stdout


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return page("report", worked_job(tmp_path_factory.mktemp("worked")))


def test_the_roofline(report):
    chart = Chart(report, "Roofline", logarithmic="xy")
    flop_peak, memory_peak = 4 * 8 * 1.848, 85  # four cores of eight flop a cycle, on one node
    slope, ceiling = chart.lines("roof")
    ridge = (flop_peak / memory_peak, flop_peak)
    assert slope[2:] == near(ridge) and ceiling[:2] == near(ridge)
    assert slope[1] / slope[0] == near(memory_peak)
    assert ceiling[3] == near(flop_peak)
    assert chart.dots() == [near((0.5, 2.5))]  # 10 Gflop and 20 GB in 4 s
    assert [shape.get("fill") for shape in chart.shapes if shape.tag == "circle"] == [RED]
    assert {"double 59.14 GFLOP/s"} <= set(chart.labels())
    assert ">memory 85 GB/s<" in report and not chart.lines("guide")


def test_the_heat_map(report):
    chart = Chart(report, "Work by rank")
    cells = chart.boxes()
    # From (222, 235, 247) for the least work to (8, 48, 107) for the most, in thirds.
    assert {tip: cell.get("fill") for tip, cell in cells.items()} == {
        "rank 0, thread 0: 4 s": "#08306b",
        "rank 0, thread 1: 3 s": "#4f6e99",
        "rank 1, thread 0: 2 s": "#96acc8",
        "rank 1, thread 1: 1 s": "#deebf7",
    }
    (left, top), right, below, last = ((number(c, "x"), number(c, "y")) for c in cells.values())
    assert right[0] > left and below[1] > top
    assert (right[1], below[0], last) == (top, left, (right[0], below[1]))
    assert chart.labels()[-2:] == ["1", "4"]


def test_a_heat_cell_of_several_ranks_shows_the_busiest(tmp_path):
    cells = Chart(page("report", timed_job(tmp_path, [1] * 51 + [3] + [1] * 44)), "Work by rank").boxes()
    assert len(cells) == 48
    assert [tip for tip in cells if not tip.endswith(": 1 s")] == ["rank 50-51, thread 0: 3 s"]


def test_the_bars_of_the_accounting(report):
    groups = [shape for shape in Chart(report, "Cycle accounting of the whole").shapes if shape.tag == "g"]
    widths = {group[0].text: number(group.find("rect"), "width") for group in groups}
    bars = {tip: width for tip, width in widths.items() if width > 1}
    assert list(bars) == [
        "wait_fp_memory: 62.50 %, 1.88 s",
        "wait_barrier: 16.67 %, 0.5 s",
        "commit_1: 20.83 %, 0.625 s",
    ]
    assert [12 * width / sum(bars.values()) for width in bars.values()] == near([7.5, 2, 2.5])


def test_the_stacks_of_the_threads(report):
    chart = Chart(report, "Cycle accounting per thread")
    boxes = [shape for shape in chart.shapes if shape.tag == "rect" and len(shape)]
    columns = sorted({number(box, "x") for box in boxes})
    assert [(columns.index(number(b, "x")), b[0].text.split(":")[0], chart.extent(b)) for b in boxes] == [
        (0, "wait_fp_memory", near((0, 3))),
        (0, "commit_1", near((3, 4))),
        (1, "wait_fp_memory", near((0, 2.25))),
        (1, "wait_barrier", near((2.25, 3.25))),
        (1, "commit_1", near((3.25, 4))),
        (2, "wait_fp_memory", near((0, 1.5))),
        (2, "commit_1", near((1.5, 2))),
        (3, "wait_fp_memory", near((0, 0.75))),
        (3, "wait_barrier", near((0.75, 1.75))),
        (3, "commit_1", near((1.75, 2))),
    ]


def test_the_times_of_the_runs(tmp_path):
    job = worked_job(tmp_path / "job")
    slow = worked_job(
        tmp_path / "slow", {key: (1.5 * time, asleep) for key, (time, asleep) in THREADS.items()}
    )
    (slow / "output_prof_6.csv").replace(job / "output_prof_6.csv")
    chart = Chart(page("report", job), "Time by run")
    bars = list(chart.boxes().values())
    assert [chart.extent(bar)[1] for bar in bars] == near([4, 4, 4, 4, 4, 6, 4])
    assert [run for run, bar in enumerate(bars, 1) if bar.get("fill") == RED] == [6]
    (median,) = (shape for shape in chart.shapes if shape.get("class") == "guide")
    assert chart.read("y", number(median, "y1")) == near(4)


def test_the_distribution_of_ranks(tmp_path):
    # 24 bins of a quarter second, from 1 s to 7 s.
    job = timed_job(tmp_path, [1] * 40 + [2.1] * 9 + [7])
    chart = Chart(page("report", job), "Distribution of time", logarithmic="y")
    found = [chart.point(bar, "x", "y") for bar in chart.boxes().values()]
    assert found == [near((1, 40)), near((2, 9)), near((6.75, 1))]


def test_the_speed_up_with_its_ideal_and_its_fit(tmp_path):
    # The fitted times are 60/17, 40/17 and 30/17 s: see test_worked_figures.py.
    jobs = [timed_job(tmp_path / str(n), [time] * n) for n, time in ((1, 4), (2, 2), (4, 2))]
    chart = Chart(page("scale", *jobs), "Speed-up", logarithmic="xy")
    assert chart.dots() == [near((1, 1)), near((2, 2)), near((4, 2))]
    assert chart.lines("guide") == [near((1, 1, 2, 2)), near((2, 2, 4, 4))]
    assert chart.lines("fit") == [near((1, 17 / 15, 2, 1.7)), near((2, 1.7, 4, 34 / 15))]


def test_the_seconds_gained_and_lost(tmp_path):
    # No thread sleeps any more, but all take as long: 0.5 s of barrier become 0.375 s and 0.125 s of work.
    awake = worked_job(tmp_path / "new", {key: (time, 0) for key, (time, _) in THREADS.items()})
    chart = Chart(page("diff", worked_job(tmp_path / "base"), awake), "Seconds lost")
    bars = {tip.split(":")[0]: bar for tip, bar in chart.boxes().items()}
    middle, second = number(bars["wait_barrier"], "x"), number(bars["wait_barrier"], "width") / 0.5
    assert bars["wait_barrier"].get("fill") == BLUE
    for name, lost in (("wait_fp_memory", 0.375), ("commit_1", 0.125)):
        assert ((middle - number(bars[name], "x")) / second, bars[name].get("fill")) == (near(lost), RED)
        assert number(bars[name], "width") / second == near(lost)


def test_the_frames_of_a_flame_graph():
    # Of 20 samples, thread 0 has 10 in main, 9 in solve and 5 in its loop; thread 1 has 10 in the loop.
    svg = ElementTree.fromstring(run("calls", ROOT / "tests/fuzz/seeds/fipp.txt", "--format", "svg").stdout)
    frames = svg.findall("{*}g/{*}rect")
    left, floor, sample = number(frames[0], "x"), number(frames[0], "y"), number(frames[0], "width") / 10
    step = floor - number(frames[1], "y")
    places = [
        ((number(f, "x") - left) / sample, number(f, "width") / sample, (floor - number(f, "y")) / step)
        for f in frames
    ]
    assert step > 0
    assert places == [near((0, 10, 0)), near((0, 9, 1)), near((10, 10, 0))]  # the loop is folded into solve
