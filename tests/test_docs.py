"""The manual against the program."""

import fnmatch
import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from expected import write
from support import DATA, ROOT, document, rows, run, values

DOCS = ROOT / "docs"
CLI_PAGE = (DOCS / "cli.md").read_text(encoding="utf-8")
MAN_PAGE = (DOCS / "proffx.1").read_text().replace(r"\-", "-").replace(r"\(aq", "'")


def listed():
    return run("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]


def commands():
    return re.findall(r"^  (\w+)", listed(), re.MULTILINE)


def long_options(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def test_the_reference_is_current():
    subprocess.run([sys.executable, ROOT / "scripts/make-docs", "--check"], check=True)


def test_the_manual_is_short():
    """Counted as by `wc -w`. The generated pages of docs/reference are apart."""
    pages = [ROOT / "README.md", *DOCS.glob("*.md")]
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in pages) <= 14000


def test_the_reference_has_every_warning():
    codes = re.findall(r"\bX\((\w+),", (ROOT / "src/base/codes.h").read_text())
    page = (DOCS / "reference/messages.md").read_text(encoding="utf-8")
    assert len(codes) > 80 and [code for code in codes if f"| `{code}` |" not in page] == []


def test_every_command_is_documented():
    assert "get" in commands()
    for command in commands():
        assert re.search(rf"^\| `{command}\b", CLI_PAGE, re.MULTILINE), command
        assert re.search(rf'^\.TP\n\.B[RI]? "?{command}\b', MAN_PAGE, re.MULTILINE), command


def test_the_commands_are_under_the_same_tasks_everywhere():
    def outline(pattern, text):
        found = (task or command for task, command in re.findall(pattern, text, re.MULTILINE))
        return list(dict.fromkeys(found))

    real = outline(r"^ (\w.*)|^  (\w+)", listed())
    assert real[-3:] == ["Measure", "plan", "record"]
    assert outline(r'^\.SS (.*)|^\.TP\n\.B[RI]? "?(\w+)', MAN_PAGE.split(".SH OPTIONS")[0]) == real
    assert outline(r"^\| \*\*(.*)\*\*|^\| `([a-z]+)", CLI_PAGE.split("## Selection")[0]) == real


def test_the_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *DOCS.rglob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else [""]
            anchors = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
            assert anchor in anchors, (page.name, path, anchor)


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text().split("## Manual")[1]
    assert [page.name for page in DOCS.rglob("*.md") if f"({page.relative_to(ROOT)})" not in readme] == []


def test_the_pages_that_the_code_names_exist():
    folders = ("src", "include", "scripts", "tests", "examples")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.is_file()]
    texts = (path.read_text(errors="replace") for path in files if path.suffix != ".pyc")
    named = {page for text in texts for page in re.findall(r"\bdocs/[\w/-]+\.md", text)}
    assert named and [page for page in named if not (ROOT / page).exists()] == []


@pytest.mark.parametrize("page", [CLI_PAGE, MAN_PAGE], ids=["cli.md", "proffx.1"])
def test_the_documented_options_are_the_real_ones(page):
    lines = [line for command in commands() for line in run(command, "--help").stdout.splitlines()]
    real = long_options("\n".join(line for line in lines if re.match(r" +-", line)))
    assert long_options(page) == real | {"--version"}


@pytest.mark.parametrize("command", ["report", "calls", "plot", "get"])
def test_an_option_s_help_names_only_options_of_its_command(command):
    options = run(command, "--help").stdout.split("Options:\n")[1].split("\n\n")[0]
    taken = re.findall(r"^  (-\w),", options, re.MULTILINE)
    assert set(re.findall(r" (-[A-Za-z])\b", options)) == set(taken)


@pytest.mark.parametrize(
    "row, arguments",
    [
        ("info", ""),
        ("list counters", ""),
        ("list metrics", ""),
        ("list regions", "data/a64fx"),
        ("explain WORD", "flop"),
        ("check", "data/tuned"),
        ("top", "data/loops/fipp.txt"),
        ("loops", "data/loops/fipp.txt --listing data/loops"),
        ("diff BASE NEW", "data/a64fx data/tuned"),
        ("compare PATH...", "data/a64fx data/tuned"),
        ("plot CHART PATH...", "mix data/a64fx"),
        ("table FILE", "data/a64fx/pa1.csv"),
        ("plan NAME...", "flop"),
    ],
)
def test_the_documented_columns_are_the_real_ones(row, arguments):
    (line,) = (line for line in CLI_PAGE.splitlines() if line.startswith(f"| `{row}` |"))
    found = document(*filter(str.islower, row.split()), *arguments.split())
    names = [column["name"] for column in found["columns"] if not column["name"].startswith("region")]
    assert re.findall(r"`(\w+)`", line.split("|")[3]) == names


def test_the_documented_parts_are_the_real_ones():
    section = (DOCS / "analysis.md").read_text().split("## Parts of a report")[1]
    report = document("report", DATA / "a64fx", "--full", "-p", 0)
    parts = [name for name, part in report.items() if isinstance(part, list)]
    parts = parts[parts.index("regions") : parts.index("warnings")]
    assert len(parts) > 15 and [part for part in parts if f"`{part}`" not in section] == []


def test_the_json_in_the_manual(tmp_path):
    pages = (CLI_PAGE, (DOCS / "extending.md").read_text())
    answer, metric_file = (re.findall(r"```json\n(.*?)```", page, re.DOTALL)[0] for page in pages)
    assert json.loads(answer) == document("get", "calls", "-r", "sparse_rows")
    found = values("bytes_per_flop", "--metrics", write(tmp_path, metric_file, "mine.json"))
    assert found == pytest.approx([1 / intensity for intensity in values("arithmetic_intensity")])
    for member in document("export", "-A"):
        assert f"`{member}`" in CLI_PAGE.split("### The JSON schema")[1]


def test_the_examples_in_the_man_page_work():
    examples = re.findall(r"^proffx ([a-z].*)", MAN_PAGE.split(".EX")[1], re.MULTILINE)
    assert examples
    for example in examples:
        assert run(*shlex.split(example)).stdout


def test_the_man_page_formats_without_warnings():
    if not shutil.which("groff"):
        pytest.skip("groff is not installed")
    done = subprocess.run(["groff", "-man", "-ww", "-Tutf8", DOCS / "proffx.1"], capture_output=True)
    assert done.stdout and done.stderr == b""


def test_the_names_for_the_excel_items_exist():
    known = [row["name"] for row in rows("list", "metrics", DATA / "a64fx")]
    section = (DOCS / "input.md").read_text().split("| Its section |")[1].split("\n## ")[0]
    patterns = re.findall(r"`([a-z][\w*]+)`", section)
    assert len(patterns) > 45
    assert [pattern for pattern in patterns if not fnmatch.filter(known, pattern)] == []
