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


def commands():
    section = run("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    return [line.split()[0] for line in section.splitlines()]


def long_options(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def test_the_metric_tables_are_current():
    subprocess.run([sys.executable, ROOT / "scripts/make-docs", "--check"], check=True)


def test_every_command_is_documented():
    assert "get" in commands()
    for command in commands():
        assert re.search(rf"^\| `{command}\b", CLI_PAGE, re.MULTILINE), command
        assert re.search(rf'^\.TP\n\.B[RI]? "?{command}\b', MAN_PAGE, re.MULTILINE), command


@pytest.mark.parametrize("page", [CLI_PAGE, MAN_PAGE], ids=["cli.md", "proffx.1"])
def test_the_documented_options_are_the_real_ones(page):
    lines = [line for command in commands() for line in run(command, "--help").stdout.splitlines()]
    real = long_options("\n".join(line for line in lines if re.match(r" +-", line)))
    assert long_options(page) == real | {"--version"}


@pytest.mark.parametrize(
    "row, arguments",
    [
        ("info", ""),
        ("list counters", ""),
        ("list metrics", ""),
        ("explain NAME", "flop"),
        ("table FILE", "data/a64fx/pa1.csv"),
        ("plan NAME...", "flop"),
    ],
)
def test_the_documented_columns_are_the_real_ones(row, arguments):
    (line,) = (line for line in CLI_PAGE.splitlines() if line.startswith(f"| `{row}` |"))
    found = document(*filter(str.islower, row.split()), *arguments.split())
    assert re.findall(r"`(\w+)`", line.split("|")[3]) == [column["name"] for column in found["columns"]]


def test_the_json_in_the_manual(tmp_path):
    answer, metric_file = re.findall(r"```json\n(.*?)```", CLI_PAGE, re.DOTALL)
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


def test_the_names_on_the_excel_page_exist():
    known = [row["name"] for row in rows("list", "metrics", DATA / "a64fx")]
    section = (DOCS / "excel.md").read_text().split("## Its items")[1].split("\n## ")[0]
    patterns = re.findall(r"`([a-z][\w*]+)`", section)
    assert len(patterns) > 50
    assert [pattern for pattern in patterns if not fnmatch.filter(known, pattern)] == []
