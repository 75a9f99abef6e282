"""compare: why a profile differs, whether that is noise, and groups and pictures of many."""

from xml.etree import ElementTree

import pytest
from support import DATA, a64fx_file, document, refusal, rows, run, saved

SVG = "{http://www.w3.org/2000/svg}"


def job(folder, seconds, flop=8e9, instructions=4e9, lines=1e8):
    """One run, in which a line is 256 bytes from memory."""
    events = ["0x80c0", "0x80c1", "0x0017", "0x0018", "0x0325", "0x0326", "0x0121", "0x8000"]
    counts = (seconds * 1e8, seconds * 2e9, 0, flop, lines, 0, 0, 0, instructions, 0)
    folder.mkdir()
    saved(folder, a64fx_file(events, {(0, 0): ("n", 0, *map(round, counts))}), "pa1.csv")
    return folder


@pytest.fixture
def grid(tmp_path):
    times = {"n=1,m=a": 4, "n=2,m=a": 2, "n=4,m=a": 9, "n=1,m=b": 3, "n=2,m=b": 1}
    return [job(tmp_path / name, seconds) for name, seconds in times.items()]


def test_a_real_history_says_why_and_is_not_unlike(a64fx):
    """By the reference values, step 1 waits 0.183 - 0.038 s less for operations."""
    found = document("compare", *(a64fx / f"axhelm-{n}" for n in (0, 1, 4)), "-r", "axhelm_kernel")
    assert [row["unlike"] for row in found["rows"]] == [None, "disturbed", None]
    assert [row["why"] for row in found["rows"][:2]] == [
        None,
        "0.145 s less waiting for results; 0.26 x the instructions",
    ]
    assert found["warnings"] == []


@pytest.mark.parametrize(
    "counts, unlike",
    [
        ({"flop": 4e9, "instructions": 2e9, "lines": 5e7}, "work"),
        ({"flop": 16e9}, "work"),
        ({"flop": 4e9, "instructions": 2e9}, None),
        ({"flop": 6.5e9, "instructions": 1e9, "lines": 5e7}, None),
        ({"flop": 2e9, "instructions": 5e8, "lines": 2.5e7}, "work"),
    ],
)
def test_a_smaller_problem_is_unlike_and_a_leaner_code_is_not(tmp_path, counts, unlike):
    assert rows("compare", job(tmp_path / "a", 2), job(tmp_path / "b", 1, **counts))[1]["unlike"] == unlike


@pytest.mark.parametrize("seconds, marked", [(1.04, False), (1.06, True)])
def test_single_runs_need_five_percent_for_a_best(tmp_path, seconds, marked):
    jobs = job(tmp_path / "a", 1), job(tmp_path / "b", seconds)
    text = run("compare", *jobs).stdout
    assert ("\n* a" in text, "may be noise" in " ".join(text.split())) == (marked, not marked)
    assert ("within the noise" in (rows("compare", *jobs)[1]["why"] or "")) != marked


def test_many_runs_show_their_noise():
    text = run("compare", DATA / "a64fx", DATA / "tuned", "-r", "dense_kernel", "-r", "stream_triad").stdout
    dense, triad = text.split("stream_triad")
    assert "\n* tuned" in dense and "\n*" not in triad


def test_an_interval_without_width_is_left_out(shared):
    text = run("diff", *(shared / "corpus/tuning/nbody" / side for side in ("before", "after"))).stdout
    assert "by 1.51 x" in text and "interval" not in text


def test_the_first_rows(grid):
    assert [row["elapsed_median"] for row in rows("compare", *grid, "--sort", "elapsed_median", "-n", 2)] == [
        1,
        2,
    ]
    assert run("compare", *grid, "-n", 2).stdout.endswith("and 3 more\n")


def groups(*arguments, by):
    columns = [*by.split(","), "count", "median", "least", "most"]
    return [tuple(row[name] for name in columns) for row in rows("compare", *arguments, "--group-by", by)]


def test_groups(grid):
    assert groups(*grid, by="m") == [("a", 3, 4, 2, 9), ("b", 2, 2, 1, 3)]
    assert groups(*grid, "--sort", "elapsed_median", "-n", 2, by="n") == [
        (2, 2, 1.5, 1, 2),
        (1, 2, 3.5, 3, 4),
    ]
    assert groups(*grid, "--sort", "gflops", by="m")[0] == (
        "b",
        2,
        pytest.approx(16 / 3),
        pytest.approx(8 / 3),
        8,
    )
    assert [row[:3] for row in groups(*grid, by="m,n")][2:4] == [("a", 4, 1), ("b", 1, 1)]
    assert "nothing" in refusal("compare", *grid, "--group-by", "nothing")


def picture(*arguments):
    root = ElementTree.fromstring(run("plot", *arguments).stdout)
    dots = {
        dot.findtext(SVG + "title"): (float(dot.get("cx")), float(dot.get("cy")))
        for dot in root.iter(SVG + "circle")
    }
    return dots, [text.text for text in root.iter(SVG + "text")]


def test_a_column_against_a_parameter(grid):
    """The axes are 792 pixels wide from 62, and 250 high from 262."""
    labels = [f"--label={name}" for name in ("<A>", "B", "C", "D", "E")]
    options = "-x", "n", "-y", "gflops", "--x-range", "0:8", "--y-range", "0:5", "--title", "R & D"
    dots, texts = picture("compare", *grid, *labels, *options)
    assert (dots["<A>"], dots["B"]) == ((62 + 99, 262 - 100), (62 + 198, 262 - 200))
    assert "E" not in dots and texts[0] == "R & D" and {"<A>", "8", "5"} <= set(texts)
    assert [row["value"] for row in rows("plot", "compare", *grid)[:2]] == [1, 4]


def test_a_roofline_keeps_to_its_ranges():
    _, texts = picture("roofline", DATA / "a64fx", "--x-range", "0.5:50", "--y-range", "100:5000")
    assert "dense_kernel:2" in texts and "stream_triad:1" not in texts and "0.1" not in texts


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("mix --x-range 0:1", "no x range"),
        ("roofline --y-range 0:10", "above 0"),
        ("accounting --y-range 1:2", "start at 0"),
        ("compare --y-range 2:1", "a greater one"),
        ("compare --y-range 2", "LOW:HIGH"),
        ("mix -y flop", "only the chart 'compare'"),
        ("mix --label a --label b", "one for each"),
    ],
)
def test_a_setting_that_does_not_fit_is_refused(arguments, words):
    assert words in run("plot", *arguments.split(), DATA / "a64fx", code=2).stderr
