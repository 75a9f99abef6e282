"""Markdown, as a CommonMark parser reads it."""

import proffx
import pytest
from markdown_it import MarkdownIt
from support import DATA, a64fx_file, run, saved

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
JOB, LOOPS = DATA / "a64fx", DATA / "loops"
COMMANDS = [
    ["check", JOB], ["report", JOB], ["report", JOB, "--full"], ["top", LOOPS / "fipp.txt"],
    ["loops", LOOPS / "fipp.txt", "--listing", LOOPS], ["diff", JOB, DATA / "tuned"], ["info", JOB],
    ["compare", JOB, DATA / "tuned"], ["list", "regions", JOB], ["get", "flop", JOB], ["explain", "spills"],
    ["export", "-A", JOB], ["plot", "mix", JOB], ["table", JOB / "pa1.csv"], ["plan", "flop"],
]  # fmt: skip


def test_every_command_with_a_table_has_markdown():
    for line in run("--help").stdout.split("Commands:\n")[1].split("\n\n")[0].splitlines():
        if line.startswith("  ") and line.split()[0] != "record":
            assert "|markdown" in run(line.split()[0], "--help").stdout, line


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_it_parses_into_blocks_without_html(command, tmp_path):
    run(*command, "-o", tmp_path / "answer.md")
    text = (tmp_path / "answer.md").read_text()
    tokens = PARSER.parse(text)
    assert text == run(*command, "--format", "markdown").stdout and text.count("```") % 2 == 0
    inline = [child for token in tokens for child in token.children or []]
    assert {token.type for token in tokens + inline} & {
        "html_block",
        "html_inline",
        "em_open",
        "code_block",
    } == set()
    assert ("\n|--" in text) == any(token.type == "table_open" for token in tokens)


@pytest.mark.parametrize(
    "name", ["a|b *c* `d` <b>[e](f) ~~g~~ &amp; \\", "# x", "- y", "1. z", "`", "__a_b__"]
)
def test_a_regions_name_stays_text(tmp_path, name):
    job = saved(tmp_path, a64fx_file([], {(0, 0): ("n", 0, 10**8, 2 * 10**9)}, (name, 0)))
    for table in proffx.report(job), proffx.open(job).get("calls"):
        tokens = PARSER.parse(table.render("markdown"))
        cells = [tokens[at + 1].children for at, token in enumerate(tokens) if token.type == "td_open"]
        assert [(child.type, child.content) for child in cells[0]] == [("text", name)]
    lead = PARSER.render(proffx.report(job).render("markdown")).split("</table>")[-1]
    assert lead.count("<h1>") == 0 and lead.lstrip().startswith("<p>")


def test_warnings_go_along():
    assert "\n> Warning: " in run("get", "memory_read_local", JOB, "-T", "--format", "markdown").stdout
