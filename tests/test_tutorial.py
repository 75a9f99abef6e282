"""The commands that the README, the tutorial and other pages show print what they show."""

import re
import shlex

import pytest
from support import DATA, ROOT, run, value

PAGES = ["README.md", "docs/tutorial.md", "docs/loops.md"]


def sessions(page):
    """Each `console` block is one command and its output."""
    return re.findall(r"```console\n\$ proffx (.*?)\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def pattern(shown):
    """A line of `...` is any text. Blanks and line ends count alike, so that wrapping may change."""
    pieces = re.split(r"^\.\.\.\n", shown, flags=re.MULTILINE)
    return ".*".join(re.escape(" ".join(piece.split())) for piece in pieces)


@pytest.mark.parametrize("page", PAGES)
def test_no_block_is_passed_over(page):
    assert 0 < len(sessions(page)) == (ROOT / page).read_text().count("\n$ ")


@pytest.mark.parametrize(
    "command, shown", [pytest.param(*found, id=found[0]) for page in PAGES for found in sessions(page)]
)
def test_a_command_prints_what_is_shown(command, shown, tmp_path):
    (tmp_path / "data").symlink_to(DATA)
    words = shlex.split(command)
    printed = run(*words, cwd=tmp_path).stdout
    assert re.fullmatch(pattern(shown), " ".join(printed.split())), printed
    if "-o" in words:
        assert (tmp_path / words[words.index("-o") + 1]).stat().st_size


@pytest.mark.parametrize("name, ratio", [("flop", 1), ("instructions", 1), ("elapsed_time", 0.6)])
def test_the_tuned_sample_does_the_same_work_in_less_time(name, ratio):
    before, after = (value(name, DATA / job, "-r", "dense_kernel") for job in ("a64fx", "tuned"))
    assert after / before == pytest.approx(ratio, rel=0.005)
