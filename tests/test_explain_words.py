"""explain knows every word that proffx prints, with no files."""

import json
import re

import pytest
from support import DATA, ROOT, SHARED, document, refusal, rows, run

BOOK = json.loads((DATA / "rules/advice.json").read_text())
CORPUS = SHARED / "corpus"
ANSWERS = [
    "report a64fx/axhelm-1 --full -p 0 --listing compiler/axhelm-1.optmsg",
    "report a64fx/mpi-excerpt",
    "report fipp-text/k-imbalanced.txt",
    "report fx10/spin-model",
    "check a64fx/unpinned",
    "diff a64fx/axhelm-0 a64fx/axhelm-4 --fail-on-slowdown 5",
    "diff campaign/a0 campaign/a1",
    "scale fapp-text/strong-27.txt fapp-text/strong-64.txt fapp-text/strong-216.txt",
    "compare a64fx/axhelm-0 a64fx/axhelm-1 a64fx/unpinned",
    "compare campaign/a0 campaign/a1 --group-by processes",
    "top fipp-text/k-imbalanced.txt --by loop -T",
    "calls fipp-text/k-imbalanced.txt",
    "mpi a64fx/mpi-excerpt -P",
    "loops --listing compiler",
    "get flop a64fx/axhelm-0 --stats -T",
    "get flop a64fx/axhelm-0 --cmg",
    "info a64fx/axhelm-0",
    "list metrics a64fx/axhelm-0",
    "list counters a64fx/axhelm-0",
    "explain flop",
    "plan flop",
    "plot roofline a64fx/axhelm-0",
    "table a64fx/axhelm-0/pa1.csv",
]
# The columns whose cells are names of ours.
NAMING = (
    "cause verdict limit tie bound largest_bucket busiest_unit group severity risk rule change gate unlike"
)
NAMING += " measure rank_measure largest_loss obstacle match codes"


@pytest.fixture
def unknown(tmp_path):
    def known(word):
        return any(row["description"] for row in rows("explain", word, cwd=tmp_path))

    def of(words):
        assert words
        return [word for word in sorted(set(words)) if not known(word)]

    return of


def names_in(answer):
    tables = {name: part for name, part in answer.items() if isinstance(part, list) and name != "columns"}
    for name, table in tables.items():
        for row in (row for row in table if isinstance(row, dict)):
            yield from (column.removeprefix("busy.") for column in row)
            named = NAMING.split() * (answer["kind"] not in ("plan", "list"))
            named += ["name"] * (name in ("accounting", "units", "mix", "techniques"))
            named += ["kind"] * (name == "findings" or answer["kind"] in ("check", "diff"))
            yield from (word for column in named for word in re.findall(r"\w+", row.get(column) or ""))


def test_every_column_and_every_named_cell(shared, unknown):
    answers = [
        document(*arguments.split(), cwd=CORPUS) | {"kind": arguments.split()[0]} for arguments in ANSWERS
    ]
    assert unknown({name for answer in answers for name in names_in(answer)}) == []


def test_every_cause_rule_and_technique(unknown):
    techniques = json.loads((DATA / "rules/techniques.json").read_text())["techniques"]
    words = [cause[key] for cause in BOOK["causes"] for key in ("cause", "words")]
    assert unknown(words + [rule["rule"] for rule in BOOK["rules"]] + [t["name"] for t in techniques]) == []


def test_every_finding(unknown):
    source = "".join(path.read_text() for path in (ROOT / "src/diagnosis/findings").glob("*.c"))
    kinds = re.findall(r'(?:px_add_finding|check_agreement)\(state,[^;]*?, "(\w+_\w+)"', source)
    kinds += [rule["rule"] for rule in json.loads((DATA / "rules/rules.json").read_text())["findings"]]
    assert len(set(kinds)) == 22 and unknown(kinds) == []


def test_every_message_of_a_compiler_and_its_reason(unknown):
    compilers = [json.loads(path.read_text()) for path in (DATA / "compilers").glob("*.json")]
    messages = [message for compiler in compilers for message in compiler.get("messages", [])]
    worded = [message for message in messages if "text" in message]
    words = [message["codes"][0] for message in worded if "codes" in message] + [m["cause"] for m in worded]
    assert unknown(words) == []


def test_a_cause_has_its_signs_and_a_technique_its_options(tmp_path):
    (cause,) = rows("explain", "no_prefetch", cwd=tmp_path)
    assert "not prefetched" in cause["signs"] and "prefetch_streams" in cause["techniques"]
    (technique,) = rows("explain", "no_recurrence", cwd=tmp_path)
    assert "!OCL NORECURRENCE" in technique["options"] and technique["risk"] == "results"
    assert rows("explain", "jwd8666o-i", cwd=tmp_path) == rows("explain", "8666o", cwd=tmp_path)


def test_a_word_with_two_meanings_has_both(tmp_path):
    assert [row["kind"] for row in rows("explain", "uncounted_time", cwd=tmp_path)] == [
        "metric",
        "cause",
        "finding",
    ]
    assert "finishes" in run("explain", "commit", cwd=tmp_path).stdout
    assert "unknown name" in refusal("explain", "no_such_word", cwd=tmp_path)
