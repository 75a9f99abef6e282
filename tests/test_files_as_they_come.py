"""Files that went through Windows, a spreadsheet or a batch system read like the profiler's own."""

import csv
import gzip
import io
import json
import os
import re
import threading

import pytest
from support import a64fx_file, document, refusal, run, saved, sparc_file

BIG = 6182130000123
EXPECTED = [(0, 0, BIG), (0, 1, 1234567), (1, 0, 2**53 + 1), (1, 1, 7)]


def sparc(region="solve"):
    return sparc_file({(region, p, t): [cycles, 1, 2, 3, 4, 5, 6, 7, 12] for p, t, cycles in EXPECTED})


def a64fx(region="solve"):
    threads = {(p, t): ("node", p, 100, cycles, *range(10, 18)) for p, t, cycles in EXPECTED}
    return a64fx_file([f"0x{code:04x}" for code in range(0x8010, 0x8018)], threads, region=(region, 1))


@pytest.fixture(params=[sparc, a64fx])
def make(request):
    return request.param


def question(make):
    return "get", "-e", f"n={'cycle_counts' if make is sparc else 'PMCCNTR'}", "n", "-T"


def answer(make, path, **options):
    return [
        (r["region"], r["process"], r["thread"], r["n"])
        for r in document(*question(make), path, **options)["rows"]
    ]


def right(region="solve"):
    return [(region, *row) for row in EXPECTED]


def bare(text):
    return text.replace('"', "")


def like_excel(text, separator=","):
    """Unquoted, and every row as wide as the widest."""
    records = list(csv.reader(io.StringIO(text)))
    width = max(map(len, records))
    return "".join(separator.join(r + [""] * (width - len(r))) + "\r\n" for r in records)


JOB_LOG = "Job 42 started\n[INFO] it's \"half quoted, 1,2\n\n"
VARIANTS = {
    "clean": lambda t: t,
    "crlf": lambda t: t.replace("\n", "\r\n"),
    "cr": lambda t: t.replace("\n", "\r"),
    "crlf twice": lambda t: t.replace("\n", "\r\r\n"),
    "byte-order mark": lambda t: "\ufeff" + t,
    "utf-16 little": lambda t: ("\ufeff" + t).encode("utf-16-le"),
    "utf-16 big": lambda t: ("\ufeff" + t).encode("utf-16-be"),
    "no quotes": bare,
    "quotes on text only": lambda t: re.sub(r'"(\d+)"', r"\1", t),
    "semicolons": lambda t: t.replace(",", ";"),
    "tabs": lambda t: t.replace(",", "\t"),
    "sep line": lambda t: "sep=;\n" + bare(t).replace(",", ";"),
    "trailing separators": lambda t: t.replace("\n", ",,\n"),
    "empty rows": lambda t: t.replace("\n", '\n\n,,,\n  \n"",""\n'),
    "spaces around values": lambda t: bare(t).replace(",", " , ").replace("\n", " \n "),
    "spaces around quotes": lambda t: t.replace(",", " , ").replace("\n", " \n "),
    "spaces inside quotes": lambda t: t.replace('","', ' "," '),
    "job log": lambda t: JOB_LOG + t,
    "job log in Shift JIS": lambda t: "ジョブ開始\n".encode("shift_jis") + t.encode(),
    "no final newline": lambda t: t[:-1],
    "no final newline, no quotes": lambda t: bare(t)[:-1],
    "ctrl-z": lambda t: t + "\x1a",
    "excel": like_excel,
    "excel in Europe": lambda t: "\ufeff" + like_excel(t, ";"),
    "excel unicode text": lambda t: like_excel(t, "\t").encode("utf-16"),
    "gzip": lambda t: gzip.compress(t.encode()),
    "gzip in members": lambda t: gzip.compress(t[:300].encode()) + gzip.compress(t[300:].encode()),
    "gzip padded with zeros": lambda t: gzip.compress(t.encode()) + bytes(512),
    "all at once": lambda t: gzip.compress((JOB_LOG + like_excel(t, ";")).encode("utf-16")),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_variant_reads_like_the_clean_file(tmp_path, make, variant):
    path = saved(tmp_path, VARIANTS[variant](make()))
    assert answer(make, tmp_path) == right()
    assert answer(make, "-", stdin=path.read_bytes()) == right()


@pytest.mark.parametrize("variant", ["crlf", "excel in Europe", "excel unicode text", "gzip", "job log"])
@pytest.mark.parametrize("job", ["fx10/spin-model", "a64fx/axhelm-0"])
def test_variant_of_a_real_job_exports_the_same(tmp_path, shared, job, variant):
    for file in (shared / "corpus" / job).glob("*.csv"):
        saved(tmp_path, VARIANTS[variant](file.read_text()), file.name)
    exports = [run("export", "--format", "csv", path).stdout for path in (tmp_path, shared / "corpus" / job)]
    assert exports[0] == exports[1]


@pytest.mark.parametrize(
    "name", ["OUTPUT_PROF_4.CSV", "pa9.csv", "no suffix", "測定 結果 (1).txt", "plain.gz"]
)
def test_names_do_not_matter(tmp_path, make, name):
    folder = tmp_path / "富岳 の ジョブ"
    folder.mkdir()
    saved(folder, "not a profile\n", "notes.csv")
    assert answer(make, saved(folder, make(), name)) == answer(make, folder) == right()


def test_a_path_that_is_not_utf8_gives_valid_json(tmp_path, make):
    path = saved(tmp_path, make(), os.fsdecode("測定.csv".encode("shift_jis")))
    assert document("info", path)["labels"] == ["solve"]


def test_a_named_pipe(tmp_path, make):
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=saved, args=(tmp_path, make(), "pipe"), daemon=True).start()
    assert answer(make, tmp_path / "pipe") == right()


@pytest.mark.parametrize("locale", ["C", "C.UTF-8", "de_DE.UTF-8", "ja_JP.eucJP", "nonsense"])
def test_the_locale_has_no_effect(tmp_path, locale):
    path = saved(tmp_path, sparc("計算"))
    done = run(
        "get",
        "-e",
        "x=cycle_counts/2",
        "x",
        "-p",
        1,
        "-t",
        1,
        "--format",
        "csv",
        path,
        env={"LC_ALL": locale},
    )
    assert done.stdout == "region,process,thread,x\n計算,1,1,3.5\n"


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [
        ("6.18213E+12", "lost digits"),
        ("6,18213E+12", "lost digits"),
        ("6,182,130,000,123", "thousands separator"),
        ("6.182.130.000.123", "thousands separator"),
        ("6\u202f182\u202f130\u202f000\u202f123", "thousands separator"),
        ("6182130000123 cycles", "not a whole number"),
        ("#VALUE!", "not a whole number"),
        ("６１８", "not a whole number"),
        ("-6182130000123", "negative"),
        ("18446744073709551616", "64 bits"),
    ],
)
def test_a_spoilt_number_is_refused_by_name(tmp_path, make, spelling, cause):
    text = make()
    line = text[: text.index(str(BIG))].count("\n") + 1
    message = refusal("info", saved(tmp_path, text.replace(str(BIG), spelling)))
    assert f"profile.csv:{line}:" in message
    assert cause in message


def test_thousands_separators_outside_quotes_are_refused(tmp_path, make):
    path = saved(tmp_path, bare(make()).replace("1234567", "1,234,567"))
    assert "thousands separator" in refusal("info", path)


def test_a_number_that_was_rounded_no_longer_adds_up(tmp_path, make):
    path = saved(tmp_path, make().replace(str(BIG), "6182130000000"))
    assert "123 more than the sum of its 2 threads" in refusal("info", path)


def test_utf16_is_not_guessed_without_its_mark(tmp_path, make):
    assert "profile.csv" in refusal("info", saved(tmp_path, make().encode("utf-16-le")))


def test_joined_files_are_refused(tmp_path, make):
    assert "joined" in refusal("info", saved(tmp_path, make() * 2))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "name", ["ソルバ", "решатель", "حل", "🚀", "a,b;c", 'say "hi"', "back\\slash", "12", "-"]
)
def test_region_names_survive(tmp_path, make, name, encoding):
    path = saved(tmp_path, make(name.replace('"', '""')).encode(encoding))
    assert answer(make, path) == right(name)


def test_names_that_are_not_utf8_stay_apart(tmp_path):
    counts = {(name, 0, 0): [cycles, *[0] * 7, 1] for name, cycles in [("計", 1), ("算", 2)]}
    path = saved(tmp_path, sparc_file(counts).encode("shift_jis"))
    assert answer(sparc, path) == [("\\x8cv", 0, 0, 1), ("\\x8eZ", 0, 0, 2)]


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@SUM(A1)", "=cmd|' /C calc'!A0,"])
def test_a_name_like_a_formula_stays_text_in_csv(tmp_path, make, name):
    path = saved(tmp_path, make(name))
    records = list(csv.reader(io.StringIO(run(*question(make), "--format", "csv", path).stdout)))
    assert {record[0] for record in records[1:]} == {"'" + name}
    assert answer(make, path) == right(name)


@pytest.mark.parametrize("form", ["table", "csv", "json"])
@pytest.mark.parametrize("command", [("info",), ("export",), ("list", "regions"), ("check",), ("report",)])
def test_control_codes_never_reach_the_terminal(tmp_path, make, command, form):
    path = saved(tmp_path, make("a\x1b[2J\x07\x7f\x9b\u202eb"), "\x1b[31m.csv")
    done = run(*command, "--format", form, path)
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", done.stdout + done.stderr)
    assert form != "json" or json.loads(done.stdout)


def test_control_codes_never_reach_a_message(tmp_path, make):
    message = refusal("info", saved(tmp_path, make().replace(str(BIG), "\x1b[2J"), "\x07.csv"))
    assert "\\x07.csv" in message
    assert "'\\x1b[2J'" in message
