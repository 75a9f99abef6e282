"""Programs go by a warning's code, and so does the grouping of several jobs' warnings."""

import re

import pytest
from support import DATA, ROOT, SHARED, document, rows

CODES = re.findall(r"^    X\((\w+),", (ROOT / "src/base/codes.h").read_text(), re.MULTILINE)


@pytest.mark.parametrize(
    "arguments, codes",
    [
        (("get", "calls", DATA / "a64fx"), []),
        (("get", "ipc", DATA / "a64fx", "-e", "ipc=1"), ["name_hidden"]),
        (("get", "memory_read_local", DATA / "a64fx", "-T", "-r", "stream_triad"), ["shared_cmg"]),
        (("diff", DATA / "a64fx", DATA / "tuned", "--fold"), ["nothing_to_fold"]),
    ],
)
def test_each_warning_has_its_code(arguments, codes):
    answer = document(*arguments)
    assert answer["warning_codes"] == codes and len(answer["warnings"]) == len(codes)


@pytest.mark.parametrize("command", ["report", "diff", "compare"])
def test_a_code_lasts_through_an_analysis(command):
    (book, *_) = sorted(SHARED.glob("corpus/**/*.xls[xm]")) or [SHARED]
    answer = document(command, *[book] * (1 if command == "report" else 2))
    assert [text for code, text in zip(answer["warning_codes"], answer["warnings"]) if code == "one_cmg"] == [
        text for text in answer["warnings"] if "holds one CMG" in text
    ]
    assert answer["warning_codes"].count("one_cmg") == 1


def test_explain_knows_every_code():
    assert len(CODES) > 80
    assert [
        code
        for code in CODES
        if "warning" not in [row["kind"] for row in rows("explain", code, "--cpu", "a64fx")]
    ] == []


def test_every_code_is_in_use():
    used = {
        code for path in (ROOT / "src").rglob("*.c") for code in re.findall(r"PX_W_(\w+)", path.read_text())
    }
    assert set(CODES) == used
