"""The report's page as a reader uses it, and the threads that -p and -t choose."""

import re

import pytest
from browser import chromium
from support import DATA, document, refusal, rows, run

KERNEL = "section:first-of-type"
CAPTIONS = "div[data-view] figcaption"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("browser")) as one:
        yield one


@pytest.fixture
def page(browser, tmp_path):
    def load(*arguments, **options):
        run("report", *arguments, "-o", tmp_path / "page.html")
        return browser.open(tmp_path / "page.html", **options)

    yield load
    assert browser.console == []


@pytest.fixture(scope="module")
def axhelm(a64fx):
    return a64fx / "axhelm-0"


def reference(shared, process, thread):
    """What Fujitsu's report shows for the kernel, as (value, tolerance) by name."""
    lines = (shared / "reference/a64fx-axhelm-0.tsv").read_text().splitlines()
    fields = [line.split("\t") for line in lines]
    return {f[3]: (float(f[4]), float(f[5])) for f in fields if f[1:3] == [process, thread]}


def test_it_opens_with_the_answer_and_links_to_the_evidence(page, axhelm):
    reader = page(axhelm)
    assert reader.value("document.title") == "a64fx/axhelm-0 - proffx report"
    facts = reader.each("body > dl dd", "e.textContent")
    assert facts[-3:-1] == [str(axhelm), "Sat Jul  9 20:08:57 2022"]
    text = " ".join(run("report", axhelm).stdout.split())
    assert [
        words for words in reader.each("body > p", "e.textContent")[:2] + facts[:-3] if words not in text
    ] == []
    assert reader.each(".region", "e.textContent") == ["axhelm_kernel:1", "all"] * 2
    assert reader.each(".answers td:last-child", "e.textContent") == [
        "work without SIMD",
        "one thread works alone",
    ]
    reader.click(".answers tr:nth-child(2) a")
    assert reader.each(":target h2", "e.textContent") == ["all"]


def test_the_keyboard_picks_a_rank_for_charts_and_tables_of_every_region(page, axhelm):
    reader = page(axhelm, "--full")
    reader.value("document.querySelector('select').focus()")
    reader.press("Home", "ArrowDown")
    assert [text.split(": ")[1] for text in reader.each(CAPTIONS, "e.textContent")] == [
        "rank 1, threads 0-11, CMG 1"
    ] * 2
    assert set(reader.each(".sheet tbody td:first-child", "e.textContent")) == {"1"}
    reader.press("End")
    assert len(reader.each(CAPTIONS, "0")) == 8


def test_one_process_over_four_cmgs_is_picked_by_cmg(page, a64fx):
    options = page(a64fx / "48-threads", "--full").each(f"{KERNEL} select", "[...e.options].map(o => o.text)")
    assert options[0][:4] == [f"rank 0, threads {12 * c}-{12 * c + 11}, CMG {c}" for c in range(4)]


def test_without_script_every_rank_shows(browser, tmp_path, axhelm):
    run("report", axhelm, "-o", tmp_path / "page.html")
    browser.open(tmp_path / "page.html", scripts=False)
    assert (len(browser.each(CAPTIONS, "0")), browser.each(".picker", "0")) == (8, [])


def test_a_click_and_a_key_sort_the_sheet(page, axhelm):
    reader = page(axhelm, "--full", "-p", 2)
    threads = f"{KERNEL} > details:first-of-type tbody td:nth-child(2)"
    reader.click(".sheet th:nth-child(2)")
    reader.press("Enter")
    assert reader.each(threads, "+e.textContent") == list(range(11, -1, -1))


def test_bars_and_cells_have_the_values_of_fujitsus_report(page, axhelm, shared):
    reader, known = page(axhelm, "--full", "-p", 0, "-t", 0), reference(shared, "0", "0")
    view = f"{KERNEL} div[data-view]"
    bars = {
        tip.split(":")[0]: height
        for tip, height in reader.each(f"{view} rect:has(title)", "[e.textContent, e.height.baseVal.value]")
    }
    ticks = dict(reader.each(f"{view} text[text-anchor=end]", "[e.textContent, +e.getAttribute('y')]"))
    pixels_per_second = (ticks["0"] - ticks["0.3"]) / 0.3
    time = rows("get", "elapsed_median", axhelm, "-r", "axhelm_kernel", "-p", 0, "-t", 0)[0]["elapsed_median"]
    drawn = {name: 100 * height / pixels_per_second / time for name, height in bars.items()}
    pairs = {"busy.fp_pipe": "busy_fp_a", "busy.l1": "busy_l1"}
    for name in ("wait_fp_op", "wait_fp_memory", "commit_1", "commit_4", *pairs):
        value, tolerance = known[pairs.get(name, name)]
        assert drawn[name] == pytest.approx(value, abs=tolerance + 0.2), name
    assert sum(name.startswith("busy.") for name in drawn) == 5
    heading = "e.closest('table').tHead.rows[0].cells[e.cellIndex].title.split(':')[0]"
    cells = dict(reader.each(f"{KERNEL} .sheet tbody td", f"[{heading}, +e.textContent]"))
    assert len(cells.keys() & known.keys()) > 50
    for name in cells.keys() & known.keys():
        assert cells[name] == pytest.approx(known[name][0], abs=known[name][1] + 0.01, rel=2e-3), name


def test_every_bucket_has_its_own_colour_and_words(page, axhelm):
    keys = page(axhelm, "-p", 0).each(
        f"{KERNEL} div[data-view] g:has(rect)",
        "[e.children[1].getAttribute('fill'), e.children[2].textContent]",
    )
    assert len({color for color, _ in keys}) == len(keys) == 20 + 5
    assert not [words for _, words in keys if "_" in words]


def test_misses_and_power_are_drawn_as_get_gives_them(page, axhelm):
    tips = page(axhelm).each(f"{KERNEL} .shares g", "e.firstChild.textContent")
    drawn = {name: float(value) for name, value in (re.match(r"(\S+): (\S+)", tip).groups() for tip in tips)}
    names = ["l1d_miss_demand_share", "l2_miss_hwpf_share", "power_core", "power_memory", "wait_fp_op"]
    (job,) = rows("get", ",".join(names), axhelm, "-r", "axhelm_kernel")
    assert [drawn[name] for name in names] == pytest.approx([job[name] for name in names], abs=0.01)


def test_mpi_functions_are_drawn(page, a64fx):
    assert "MPI_Sendrecv" in page(a64fx / "mpi-excerpt").each(".shares text", "e.textContent")


@pytest.mark.parametrize("job", ["a64fx/axhelm-0", "a64fx/mpi-excerpt", "fx10/spin-model"])
def test_no_label_is_clipped_on_a_narrow_screen(page, shared, job):
    reader = page(shared / "corpus" / job, "--full", width=800)
    outside = (
        "((a, b) => a.left < b.left - 1 || a.right > b.right + 1 || a.bottom > b.bottom + 1)"
        "(e.getBoundingClientRect(), e.ownerSVGElement.getBoundingClientRect()) && e.textContent"
    )
    assert not any(reader.each("section svg text", outside))
    assert reader.value("document.documentElement.scrollWidth") <= 800
    assert reader.each(".figures", "e.offsetWidth <= e.parentNode.offsetWidth") == [True]


def test_the_sheet_fits_a_narrow_screen(page, axhelm):
    reader = page(axhelm, "--full", "-p", 3, width=800)
    assert all(reader.each(".sheet", "e.offsetWidth <= e.parentNode.offsetWidth"))


def test_a_share_below_zero_is_not_drawn_as_a_number(page, axhelm):
    bars = page(axhelm).each(".shares g", "[e.children[1].textContent, e.lastElementChild.textContent]")
    assert ["L2, software prefetch", "unknown (comes out below 0)"] in bars
    assert not [value for _, value in bars if value.startswith("-")]


def test_sparc64_has_no_busy_bars_and_its_disturbed_runs_are_named(page, shared):
    reader = page(shared / "corpus/fx10/spin-model", scripts=False)
    assert "No counters of busy time" in reader.each("div[data-view] text", "e.textContent")
    captions = reader.each(f"{KERNEL} {CAPTIONS}", "e.textContent")
    assert ["disturbed" in text for text in captions] == [True] * 4


def test_paper_has_nothing_folded_and_no_controls(page, axhelm, shared):
    controls, folded = "select, input, button", "details:not([open])"
    for job in (axhelm, shared / "corpus/campaign/a1"):
        reader = page(job, "--full")
        before = reader.each(folded, "0")
        assert before and reader.each(controls, "0")
        reader.call("Emulation.setEmulatedMedia", media="print")
        reader.value("dispatchEvent(new Event('beforeprint'))")
        on_paper = reader.each(f"{controls}, {folded}", "e.tagName")
        reader.call("Emulation.setEmulatedMedia", media="")
        reader.value("dispatchEvent(new Event('afterprint'))")
        assert (on_paper, reader.each(folded, "0")) == ([], before)


def test_the_opening_points_to_warnings_and_findings_to_their_region(page, a64fx):
    reader = page(a64fx / "mpi-excerpt")
    reader.click("a[href='#warnings']")
    assert "the job had 512 processes" in reader.each(":target + ul", "e.textContent")[0]
    reader.click("#trust + p a")
    (section,) = reader.each(":target", "e.textContent")
    assert section.count("of the threads' time is uncounted") == 1


def test_the_opening_names_the_hot_spot(page, shared):
    facts = page(shared / "corpus/fipp-text/k-imbalanced.txt").each("body > dl dd", "e.textContent")
    assert "41.5 % of the samples are in Formura_subroutine_1" in facts


def test_a_workbook_is_named_and_not_its_folder(shared):
    books = [shared / f"corpus/workbooks/nbody-{side}.xlsm" for side in ("before", "after")]
    assert "<title>workbooks/nbody-before.xlsm - " in run("report", books[0], "--format", "html").stdout
    assert "from nbody-before.xlsm to nbody-after.xlsm" in run("diff", *books, "--format", "html").stdout


def test_a_large_job_says_which_ranks_it_shows(synth):
    job = synth(*"--cpu a64fx --ranks 40 --threads 12 --regions 1 --runs 1,2,6,7 --slow-rank 23:1.5".split())
    text = run("report", job, "--format", "html").stdout
    assert re.search(r"shown for 4 of the 40 ranks: .* 23 \(the slowest\)", text)
    assert re.search(r'selected="">rank 23,', text)


def test_samples_of_too_many_ranks_say_that_they_are_cut(synth):
    job = synth(*"--cpu a64fx --format fipp-xml --ranks 210 --layout flat".split())
    assert "Balance over the first 200 of 210 ranks" in run("report", job, "--format", "html").stdout


def test_choosing_every_rank_keeps_the_page_small(synth):
    job = synth(*"--cpu a64fx --ranks 96 --threads 12 --regions 2".split())
    text = run("report", job, "--full", "-p", "0-95", "--format", "html").stdout
    assert len(text) < 5_000_000
    assert "no room for" in text


def test_chosen_threads_are_added_and_change_nothing_else(axhelm, shared):
    whole, chosen = document("report", axhelm), document("report", axhelm, "-p", 0, "-t", "0,5")
    assert chosen["rows"] == whole["rows"]
    assert "threads" not in whole
    kernel = [row for row in chosen["threads"] if row["region"] == "axhelm_kernel"]
    assert [(row["process"], row["thread"], row["cmg"]) for row in kernel] == [(0, 0, 0), (0, 5, 0)]
    value, tolerance = reference(shared, "0", "0")["wait_fp_op"]
    assert kernel[0]["wait_fp_op"] == pytest.approx(value, abs=tolerance)
    assert re.search(r"\n  thread +0 +5\n", run("report", axhelm, "-p", 0, "-t", "0,5").stdout)


def test_a_threads_memory_is_as_busy_as_its_whole_cmgs(axhelm, shared):
    (thread,) = document("report", axhelm, "-r", "axhelm_kernel", "-p", 0, "-t", 3)["threads"]
    value, tolerance = reference(shared, "0", "")["memory_peak_ratio"]
    assert thread["busy.memory"] == pytest.approx(value, abs=tolerance)


def test_the_title_names_the_current_folder(axhelm):
    assert "<title>a64fx/axhelm-0 - " in run("report", ".", "--format", "html", cwd=axhelm).stdout


def test_a_rank_that_is_not_there_is_refused():
    assert "there is no process 99" in refusal("report", DATA, "-p", 99)
