"""The HTML pages, as markup and in Chromium."""

import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest
from support import DATA, run

HOSTILE = "<script>document.title='run'</script>&'"

# Clicks the time column of the first table, and leaves the regions' order where the dumped page shows it.
CLICK = """<script>
const table = document.querySelector('table');
table.querySelectorAll('th')[1].click();
document.body.dataset.order = [...table.tBodies[0].rows].map(row => row.cells[0].textContent).join();
</script>"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.links = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture
def browse(tmp_path):
    """Gives the page as Chromium holds it after its scripts ran, and fails on any console message."""
    browser = shutil.which("chromium")
    if not browser or "snap" in browser:
        pytest.skip("Debian's chromium is not installed")

    def load(html):
        page = tmp_path / "page.html"
        page.write_text(html, encoding="utf-8")
        options = ["--headless", "--no-sandbox", "--disable-gpu", "--enable-logging=stderr", "--dump-dom"]
        quiet = ["--disable-background-networking", "--disable-component-update", "--no-first-run"]
        command = [browser, *options, *quiet, f"--user-data-dir={tmp_path / 'browser'}", page.as_uri()]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
        return done.stdout, [line for line in done.stderr.splitlines() if "CONSOLE" in line]

    return load


def html(*arguments):
    return run(*arguments, "--format", "html").stdout


def renamed(tmp_path, folder, name):
    tmp_path.mkdir(exist_ok=True)
    for file in folder.glob("*.csv"):
        (tmp_path / file.name).write_text(file.read_text().replace("dense_kernel", name))
    return tmp_path


def test_the_report_is_one_file_with_every_chart():
    text = html("report", DATA)
    page = Page(text)
    assert [link for link in page.links if not link.startswith("#")] == ["data:,"]
    assert "http" not in text
    assert page.tags.count("circle") == 3
    for caption in ("Roofline", "Cycle accounting per thread", "Work by rank", "Time by run"):
        assert any(line.startswith(caption) for line in page.texts)
    assert not re.search(r"\bnan\b|\binf\b", text)


def test_a_region_without_flop_is_on_the_roofline_too(spin):
    assert Page(html("report", spin)).tags.count("circle") == 2


def test_tables_sort_and_the_console_stays_empty(browse):
    dom, console = browse(html("report", DATA).replace("</body>", CLICK + "</body>"))
    assert console == []
    assert 'data-order="sparse_rows,dense_kernel,stream_triad"' in dom


def test_the_browser_check_can_fail(browse):
    assert browse("<svg><rect width='-1'/></svg>")[1]


@pytest.mark.parametrize("command", ["report", "diff", "scale"])
def test_a_hostile_name_stays_text(tmp_path, synth, browse, command):
    job = renamed(tmp_path / "job", DATA, HOSTILE)
    other = renamed(tmp_path / "other", synth("--cpu", "fx10", "--ranks", 8, "--scale", 0.6), HOSTILE)
    dom, console = browse(html(command, job, *([] if command == "report" else [other])))
    page = Page(dom)
    assert console == []
    assert page.tags.count("script") == 1
    title = "What changed from job to other" if command == "diff" else f"proffx {command}"
    assert any(text.endswith(title) for text in page.texts)
    assert HOSTILE in page.texts


def test_a_whole_machine_job_shows_distributions_and_stays_small(synth):
    job = synth(*"--cpu k --ranks 80000 --layout flat --regions 1 --runs 1,2 --slow-rank 61234:1.5".split())
    text = html("report", job)
    shutil.rmtree(job)
    assert len(text) < 100_000
    assert "Distribution of time over ranks" in text
    assert "rank 61234 takes" in text


def test_the_widest_charts_stay_under_five_megabytes(synth):
    job = synth(*"--cpu a64fx --ranks 96 --threads 24 --regions 14".split())
    assert len(html("report", job, "--full")) < 5_000_000
