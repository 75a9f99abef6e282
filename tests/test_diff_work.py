"""What diff says of the work and the causes, on kernels that were published before and after tuning."""

import json
import re

import pytest
from support import DATA, copy_files, document, run

# The published diagnoses, and the run without which each cannot be seen.
WORDS = {c["cause"]: c["words"] for c in json.loads((DATA / "rules/advice.json").read_text())["causes"]}
KERNELS = [
    ("twst", "scalar_code", 5),
    ("dtrn3", "short_loops", 3),
    ("elecur", "spills", 10),
    ("nbody", "non_contiguous", 4),
]


def part(name, *arguments):
    return document("diff", *arguments)[name]


def fates(*arguments):
    return {row["cause"]: row["change"] for row in part("causes", *arguments)}


def prose(*arguments):
    return " ".join(run("diff", *arguments).stdout.split())


@pytest.fixture
def tuned(shared):
    return lambda kernel: [shared / "corpus/tuning" / kernel / side for side in ("before", "after")]


@pytest.fixture
def axhelm(shared):
    return lambda *steps: [shared / f"corpus/a64fx/axhelm-{step}" for step in steps]


@pytest.mark.parametrize(("kernel", "cause", "needed"), KERNELS)
def test_the_published_fix_resolves_its_cause_if_the_runs_can_tell(tuned, tmp_path, kernel, cause, needed):
    before, after = tuned(kernel)
    assert fates(before, after)[cause] == "resolved"
    assert fates(after, before)[cause] == "new"
    copy_files(tmp_path, *(after / f"pa{n}.csv" for n in range(1, 18) if n != needed))
    assert cause not in fates(before, tmp_path)
    assert re.search(
        rf"cannot show what became of [^.]*{WORDS[cause]}[^.]*its .*pa{needed}\.csv", prose(before, tmp_path)
    )
    assert cause not in fates(tmp_path, before)


def test_a_wait_that_spills_take_over_is_not_resolved(tuned):
    before, after = tuned("elecur")
    assert "operation_latency" not in fates(after, before)
    assert 'Now put down to other causes: "waits for results".' in prose(after, before)


def test_a_cause_that_had_no_share_does_not_remain(tuned):
    assert fates(*tuned("elecur")) == {"spills": "resolved", "operation_latency": "new"}


@pytest.mark.parametrize("kernel", ["twst", "dtrn3", "elecur", "pairlj", "nbody"])
def test_what_remains_has_a_share_on_both_sides(tuned, kernel):
    for pair in (tuned(kernel), tuned(kernel)[::-1]):
        for row in part("causes", *pair):
            assert row["change"] != "remains" or min(row["base_at_stake"], row["new_at_stake"]) >= 5


def test_a_job_against_itself_has_no_change(tuned):
    before, _ = tuned("elecur")
    assert part("metrics", before, before) == []
    assert set(fates(before, before).values()) == {"remains"}
    assert "The work is about the same" in prose(before, before)


def test_the_speed_up_leads_and_the_work_follows(axhelm):
    text = prose(*axhelm(0, 1))
    assert text.startswith("axhelm_kernel:1 It is faster, by 2.90 x")
    assert "In the new job, instructions fell 3.8-fold, flop by half" in text
    moved = {row["name"]: row for row in part("metrics", *axhelm(0, 1), "-r", "axhelm_kernel")}
    assert moved["instructions"]["base"] / moved["instructions"]["new"] == pytest.approx(3.8, abs=0.05)
    assert moved["gather_ratio"]["unit"] == "%"


def test_only_what_moved_is_listed(tuned):
    names = {row["name"] for row in part("metrics", *tuned("nbody"))}
    assert "gather_ratio" in names
    assert not names & {"flop", "spill_ratio", "l2_misses"}


def test_runs_of_two_builds_resolve_nothing(axhelm, tmp_path):
    first, second = axhelm(0, 1)
    copy_files(tmp_path, *((second if n < 9 else first) / f"pa{n}.csv" for n in range(1, 18)))
    assert part("causes", first, tmp_path) == part("metrics", first, tmp_path) == []


@pytest.mark.parametrize(("scale", "expected"), [(3, None), (1, 1 / 3)])
def test_counts_are_per_call_where_the_calls_differ(synth, scale, expected):
    shape = ("--cpu", "a64fx", "--layout", "serial", "--regions", 1, "--runs", 1)
    base, new = synth(*shape), synth(*shape, "--scale", scale)
    file = new / "pa1.csv"
    file.write_text(re.sub(r'(stream_triad"?,"?1"?,)("?)200\b', r"\g<1>\g<2>600", file.read_text()))
    moved = {row["name"]: row for row in part("metrics", base, new, "-r", "stream_triad")}
    if expected is None:
        assert moved == {}
        assert "The work of a call is about the same" in prose(base, new)
    else:
        assert moved["flop"]["unit"] == "per call"
        assert moved["flop"]["new"] / moved["flop"]["base"] == pytest.approx(expected)
        assert "In each call, instructions fell 3.0-fold" in prose(base, new)


@pytest.mark.parametrize("form", ["table", "html"])
def test_people_see_no_tiny_rows(tuned, form):
    shown = run("diff", *tuned("elecur"), "--format", form).stdout
    assert "integer operation wait" in shown.lower()
    assert "software prefetch port wait" not in shown.lower()
    assert not re.search(r"\de-0\d", shown)
    assert "wait_prefetch_sw" in run("diff", *tuned("elecur"), "--format", "csv").stdout


def test_the_page_stacks_both_sides_to_one_scale(tuned):
    page = run("diff", *tuned("elecur"), "--format", "html").stdout
    assert "<title>What changed from before to after</title>" in page
    assert page.index("runs out of registers") < page.index("<svg") < page.index("<table")
    boxes = re.findall(r'<rect x="(.*?)".*? width="(.*?)".*?<title>(base|new): (\w+) (.*?) s<', page)
    table = document("diff", *tuned("elecur"))["rows"]
    seconds = {row["name"]: row for row in table}
    scale = sum(float(box[1]) for box in boxes if box[2] == "base") / seconds["elapsed_time"]["base"]
    start = float(boxes[0][0])
    for side in "base", "new":
        end = start
        for x, width, _, name, value in (box for box in boxes if box[2] == side):
            assert float(x) == pytest.approx(end, abs=0.2)
            assert float(width) == pytest.approx(float(value) * scale, abs=1)
            end = float(x) + float(width)
            if name == "commit":
                commits = sum(row[side] for row in table if row["name"].startswith("commit_"))
                assert float(value) == pytest.approx(commits, rel=1e-3)
        assert end - start == pytest.approx(seconds["elapsed_time"][side] * scale, abs=2)


def test_the_title_keeps_a_path_as_text(axhelm, tmp_path):
    folder = tmp_path / "<b>&"
    folder.mkdir()
    (first,) = axhelm(0)
    copy_files(folder, first / "pa1.csv", first / "pa2.csv")
    page = run("diff", first, folder, "--format", "html").stdout
    assert "&lt;b&gt;&amp;</title>" in page
    assert "<b>" not in page


def test_a_report_that_prints_only_rates_still_compares_flop(shared):
    base, new = (shared / "corpus/campaign" / name for name in ("a0", "a10"))
    assert "flop" in {row["name"] for row in part("metrics", base, new)}
    page = run("diff", base, new, "--format", "html").stdout
    assert page.index("Elapsed time") < page.index("Sampled time")


def test_a_region_that_did_not_change_lists_no_buckets(a64fx):
    text = run("diff", a64fx / "axhelm-0", a64fx / "axhelm-0").stdout
    assert "same, at 1.00 x" in text and "operation wait" not in text
    assert "Left out as small or unchanged: 21 rows" in text
