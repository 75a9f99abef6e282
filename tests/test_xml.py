"""The XML of fapp and fipp: synthetic jobs against their other forms, and two small files worked by hand."""

import gzip
import os
import re
import resource
import subprocess

import pytest
from support import PROFFX, ROOT, copy_files, document, refusal, rows, run

FAPP, FIPP = ((ROOT / "tests/fuzz/seeds" / name).read_text() for name in ("fapp.xml", "fipp.xml"))
BOTH = pytest.mark.parametrize("text", [FAPP, FIPP], ids=["fapp", "fipp"])
LAYOUTS = pytest.mark.parametrize("layout", ["hybrid", "flat", "threads", "serial"])


def ask(text, *arguments):
    return rows(*arguments, "-", stdin=text.encode())


def warnings(text, *arguments):
    return " ".join(document(*arguments, "-", stdin=text.encode())["warnings"])


def column(found, *names):
    return [tuple(row[name] for name in names) for row in found]


def a64fx(synth, form, *options):
    return synth("--cpu", "a64fx", "--format", form, *options)


@pytest.mark.parametrize(
    "options",
    [
        ("--ranks", 5, "--threads", 3, "--mpi", "--slow-rank", "1:1.5", "--order-seed", 7),
        ("--layout", "flat", "--spawns", 1, "--no-frequency"),
        ("--layout", "threads", "--threads", 14, "--unpinned"),
        ("--layout", "serial", "--runs", "1-5"),
    ],
)
def test_fapp_xml_gives_what_the_csv_gives(synth, options):
    csv, xml = (a64fx(synth, form, *options) for form in ("csv", "xml"))
    for question in (["export", "-T"], ["export"], ["check"], ["report"], ["info"]):
        # Run in each folder, so that only a suffix and the format's name differ.
        expected, found = (
            run(*question, cwd=folder).stdout.replace(str(folder), "") for folder in (csv, xml)
        )
        lines = [line for line in found.splitlines() if "User's Guide" not in line]
        if question[0] == "export":
            assert rows(*question, xml) == rows(*question, csv)
        else:
            assert [line.replace("XML", "CSV").replace(".xml", ".csv") for line in lines] == [
                line.replace("No findings.", "No findings, but mind the warnings.")
                for line in expected.splitlines()
            ]
    plans = [run("plan", "--report", "--have", ".", cwd=folder).stdout for folder in (csv, xml)]
    assert plans[0] == plans[1]
    if "--mpi" in options:
        assert rows("mpi", xml, "-P") == rows("mpi", csv, "-P") != []


def test_a_large_job_is_streamed_to_the_same_report(synth):
    csv, xml = (a64fx(synth, form, "--ranks", 48, "--runs", "1-5") for form in ("csv", "xml"))
    found, expected = (run("report", "--full", job).stdout.replace(str(job), "") for job in (xml, csv))
    assert found.replace(".xml", ".csv") == expected


@pytest.mark.parametrize(
    "question", [["report"], ["mpi", "-p", "3,70"], ["get", "mpi_ratio,gflops", "-P"], ["export", "-P"]]
)
def test_a_large_run_gives_its_mpi_records_along_with_its_rows(synth, question):
    options = ("--ranks", 128, "--runs", 1, "--mpi", "--slow-rank", "3:1.5")
    csv, xml = (a64fx(synth, form, *options) for form in ("csv", "xml"))
    assert (xml / "pa1.xml").stat().st_size > 4 << 20
    assert rows(*question, xml) == rows(*question, csv) != []


@LAYOUTS
def test_fipp_xml_gives_what_the_text_gives(synth, layout):
    options = ("--layout", layout, "--threads", 3, "--slow-rank", "0:1.5")
    text, xml = (a64fx(synth, form, *options) for form in ("fipp-text", "fipp-xml"))
    for level in ([], ["-P"], ["-T"]):
        for question in (["top"], ["top", "--all"], ["top", "--by", "loop"], ["top", "--by", "line"]):
            assert rows(*question, *level, xml) == rows(*question, *level, text) != []
        printed, added = rows("export", *level, text), rows("export", *level, xml)
        for expected, found in zip(printed, added, strict=True):
            # Each printed figure has four decimals; mflops and mips are made from such.
            expected = {
                name: value for name, value in expected.items() if name not in ("region", "mflops", "mips")
            }
            assert {name: found[name] for name in expected} == pytest.approx(expected, rel=5e-4, abs=2e-4)
    assert rows("calls", xml) == rows("calls", text)
    assert {row["name"] for row in rows("top", xml)} == {"stream_triad", "dense_kernel", "sparse_rows"}
    assert "stream_triad" in run("diff", text, xml, "--format", "csv").stdout


def test_fipp_xml_has_the_ranks_and_rows_that_the_text_leaves_out(synth):
    options = ("--ranks", 18, "--threads", 2, "--regions", 12)
    text, xml = (a64fx(synth, form, *options) for form in ("fipp-text", "fipp-xml"))
    *printed, rest = rows("top", text)
    whole = rows("top", xml, "-n", 0)
    assert len(whole) == 12 and all(row in whole for row in printed)
    assert sum(row["cost"] for row in whole if row not in printed) == rest["cost"]
    assert {row["process"] for row in rows("top", xml, "-P")} == set(range(18))


def test_events_go_by_number_in_any_spelling_and_order():
    found = ask(FAPP, "get", "0x0011,0x80c0,elapsed_time", "-T")
    assert [list(row.values())[-3:] for row in found] == [[4, 30, 1], [5, 70, 3]]
    assert column(found, "region", "region_number") == [("a<b", -1)] * 2
    info = document("info", "-", stdin=FAPP.encode())
    assert info["program_type"] == "MPI & Thread (OpenMP & AUTO)  2"
    assert "Thu Feb 29 01:02:03 2024" in run("info", "-", stdin=FAPP.encode()).stdout


def test_requests_count_only_where_their_function_is_silent():
    assert column(ask(FAPP, "mpi"), "function", "calls", "bytes") == [
        ("MPI_Bcast", 3, 9000),
        ("MPI_Startall", 8, 96),
    ]
    own = FAPP.replace("<request>", "<call_count>4</call_count><request>")
    assert column(ask(own, "mpi"), "calls", "bytes")[1] == (4, 96)


def test_threads_add_up_to_processes_and_the_application():
    names = ("elapsed_time", "gflops", "memory_peak_ratio")
    # (2 s x 3 + 1 s x 2) / 2 s; and (2 x 10 + 1 x 4) / 2 of a node's peak, which is four times a CMG's.
    assert column(ask(FIPP, "get", ",".join(names), "-P"), *names) == [
        (2, 4, pytest.approx(48)),
        (4, 1, pytest.approx(8)),
    ]
    # (8 + 4) / 4 s; and (24 + 8) / 4 over two nodes.
    assert column(ask(FIPP, "get", ",".join(names)), *names) == [(4, 3, pytest.approx(16))]
    # 25 samples of 0.1 s and 20 of 0.2 s.
    assert column(ask(FIPP, "top"), "name", "cost", "percent", "seconds", "mpi") == [
        ("f<int>", 45, 90, 6.5, 3),
        ("(unnamed)", 5, 10, 0.5, None),
    ]
    assert column(ask(FIPP, "top", "--by", "loop"), "cost", "kind") == [(7, "FOR"), (43, None)]


def test_frames_without_a_stack_share_one_root():
    assert sorted(run("calls", "-", "--format", "folded", stdin=FIPP.encode()).stdout.splitlines()) == [
        "(not printed) 30",
        "(unknown stack);deep 3",
        "(unknown stack);lost 2",
        "main 1",
        "main;f<int> 14",
    ]


def test_spawned_processes_count_for_the_application_alone(synth):
    plain, spawning = (a64fx(synth, "fipp-xml", "--threads", 2, "--spawns", count) for count in (0, 1))
    assert rows("top", spawning, "-P") == rows("top", plain, "-P")
    # The spawn has half the work.
    assert rows("top", spawning)[0]["cost"] == pytest.approx(1.5 * rows("top", plain)[0]["cost"], rel=0.02)


@pytest.mark.parametrize(
    "text, old, new, warning",
    [
        (FAPP, "", "", "User's Guide"),
        (FIPP, "", "", "User's Guide"),
        (FAPP, 'process id="0"', 'process id="3"', "at least 4 processes, but only 1"),
        (FIPP, 'process id="1"', 'process id="3"', "only 2 of at least 4 processes"),
        (FIPP, '"hits">14<', '"hits">99<', "rows were left out"),
        (FIPP, '"hits">1</procedure_barrier', '"hits">16</procedure_barrier', "leave the waiting out"),
    ],
    ids=range(6),
)
def test_doubts_are_warnings(text, old, new, warning):
    assert warning in warnings(text.replace(old, new), "info")
    assert not old or warning not in warnings(text, "info")


def reverse_attributes(text):
    def reverse(tag):
        return f"<{tag[1]} " + " ".join(reversed(re.findall(r'\w+="[^"]*"', tag[2])))

    return re.sub(r'<(\w+)((?: \w+="[^"]*")+)', reverse, text)


NOVELTY = '<new id="x"><thread id="9"><call_count>1</call_count></thread>7</new>'
RESPELLINGS = {
    "attribute order": reverse_attributes,
    "blanks": lambda text: re.sub(r'(?<!version)(?<!encoding)="([^"]*)"', r"  = ' \1 '", text),
    "blanks in values": lambda text: re.sub(r">([\d.T:-]+)<", r">\r\n\t \1 \n<", text),
    "one line": lambda text: text.replace("\n", ""),
    "comments": lambda text: text.replace("</", "<!-- <function> 1 --></").replace("Synthetic", "x" * 70000),
    "split values": lambda text: re.sub(r">(\d)(\d+)<", r">\1<![CDATA[\2]]><", text),
    "unknown elements": lambda text: re.sub(r"</(?!profile)", NOVELTY + "</", text),
    "unknown attributes": lambda text: text.replace(" id=", ' new="5" id='),
    "no declaration": lambda text: "\n " + text.split("\n", 1)[1],
    "byte-order mark": lambda text: "\ufeff" + text,
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize(
    "encoding, name",
    [("Shift_JIS", "表ｿ計算"), ("EUC-JP", "表ｿ丂"), ("windows-1252", "€uro"), ("ISO-8859-1", "é")],
)
def test_a_declared_encoding_is_read(encoding, name):
    text = re.sub('encoding="[^"]*"', f'encoding="{encoding}"', FAPP).replace("a&lt;b", name)
    assert name in document("info", "-", stdin=text.encode(encoding))["labels"]


def test_an_unknown_encoding_is_refused():
    text = re.sub('encoding="[^"]*"', 'encoding="klingon"', FAPP)
    assert "save the file as UTF-8" in refusal("info", "-", stdin=text.encode())


@BOTH
@pytest.mark.parametrize("change", RESPELLINGS)
def test_spelling_changes_nothing(text, change):
    changed = RESPELLINGS[change](text)
    assert changed != text
    changed = changed if isinstance(changed, bytes) else changed.encode()
    for question in [["export", "-T"], *([["mpi"]] if text is FAPP else [["top", "-T"], ["calls"]])]:
        assert document(*question, "-", stdin=changed) == document(*question, "-", stdin=text.encode())


@pytest.mark.parametrize(
    "text, old, new, message",
    [
        (FAPP, ">70<", ">7,0<", r":17: column \d+: '7,0' in <event> is not a whole number"),
        (FAPP, '"0x11"', '"0x12"', "has the event 0x0012, which the first thread has not"),
        (FAPP, '<event name="0x11">4</event>', "", "has no event 0x0011"),
        (FAPP, '"0x0011"', '"0011"', "decimal or hexadecimal"),
        (FAPP, '<thread id="1"><call', '<thread id="0"><call', "duplicate row"),
        (FAPP, '<thread id="1"><call', "<thread><call", "<thread> has no 'id'"),
        (FAPP, '"Hz">100000000', '"Hz">0', "timer's rate"),
        (FAPP, '"Hz">100000000', '"MHz">100', "knows only 'Hz'"),
        (FAPP, "</profile>", "</profile>" + FAPP, "damaged"),
        (FAPP, "<?xml", "job 17 started\n<?xml", "below other text"),
        (FAPP, '"fapp"', '"other"', "of the type 'fapp' or 'fipp'"),
        (FIPP, '"s">4<', '"ms">4<', "knows only 's'"),
        (FIPP, '"s">4<', '"s">4,5<', "'4,5' in <elapsed>"),
        (FIPP, '<thread id="1"><cost>', '<thread id="0"><cost>', "a second <cost> for thread 0"),
        (FIPP, "loop_base_cost", "other", "<loop> has no <loop_base_cost>"),
        (FIPP, ">15<", ">9999999999999999<", "limit"),
        (FIPP, "</gflops>", "</gflop>", r":17: column \d+: the XML is damaged: mismatched tag"),
    ],
    ids=range(17),
)
def test_faults_are_refused_with_their_cause(text, old, new, message):
    assert re.search(message, refusal("info", "-", stdin=text.replace(old, new).encode()))


@BOTH
def test_a_cut_names_its_line_and_column(text):
    cut = "\n".join(text.splitlines()[:10]) + "\n  <informat"
    assert ":11: column 3: the XML is cut short" in refusal("info", "-", stdin=cut.encode())


@pytest.mark.parametrize(
    "doctype",
    ['[<!ENTITY a "aa"><!ENTITY b "&a;&a;">]', '[<!ENTITY b SYSTEM "{}">]', 'SYSTEM "{}"'],
)
def test_entities_are_refused_and_nothing_else_is_opened(doctype, tmp_path):
    # Opening this pipe would wait for ever.
    os.mkfifo(tmp_path / "pipe")
    text = FIPP.replace("<profile", f"<!DOCTYPE profile {doctype.format(tmp_path / 'pipe')}>\n<profile")
    data = text.replace("lost", "&b;").encode()
    done = subprocess.run([PROFFX, "info", "-"], input=data, capture_output=True, timeout=60)
    assert done.returncode == 1 and b"entity declarations" in done.stderr


@pytest.mark.parametrize(
    "start, filler, limit",
    [
        ("", "<new>", "limit of 256"),
        ("<!--", "a", "limit of 1 MiB"),
        ('<new a="', "a", "limit of 1 MiB"),
        ("<measured_time>", "1", "limit of 1 MiB"),
        ("", " ", "64 MiB plus 200 times"),
    ],
)
def test_limits_refuse_in_little_memory(start, filler, limit, tmp_path):
    head = gzip.compress(f'<profile type="fipp"><environment>{start}'.encode())
    (tmp_path / "large.gz").write_bytes(head + gzip.compress(filler.encode() * (1 << 20)) * 200)

    def restrict():
        if b"san_" not in PROFFX.read_bytes():  # a sanitizer reserves terabytes
            resource.setrlimit(resource.RLIMIT_AS, (100 << 20, 100 << 20))

    done = subprocess.run([PROFFX, "info", tmp_path / "large.gz"], capture_output=True, preexec_fn=restrict)
    assert done.returncode == 1 and limit in done.stderr.decode()


def with_names(pattern, count):
    """A line for each, from line 2 on, in an element that is passed over. Line 1 has four names."""
    lines = "".join(pattern.format(number) + "\n" for number in range(count))
    return f'<profile type="fipp"><environment><new>\n{lines}'.encode()


@pytest.mark.parametrize(
    "pattern, most",
    [
        ("<n{}/>", 10_000 - 4),
        ('<new n{}=""/>', 10_000 - 4),
        ("<n{:01023}/>", 1023),  # 1 MiB less those four holds 1,023 names of 1,024 bytes
    ],
)
def test_different_names_are_limited(pattern, most):
    assert "cut short" in refusal("info", "-", stdin=with_names(pattern, most))
    message = refusal("info", "-", stdin=with_names(pattern, 3 * most))
    assert f"standard input:{most + 2}: column 1: the different names" in message
    assert "limit of 10000 names or 1 MiB" in message


def test_a_folder_gives_the_form_that_tells_most(synth, tmp_path):
    (tmp_path / "drawing.xml").write_text('<!DOCTYPE svg SYSTEM "svg.dtd"><svg/>')
    for form, name in [
        ("fipp-text", "fipp text"),
        ("fipp-xml", "fipp XML"),
        ("xml", "fapp XML (A64FX)"),
        ("csv", "fapp CSV (A64FX)"),
    ]:
        copy_files(tmp_path, *a64fx(synth, form, "--runs", 1).iterdir())
        done = run("info", tmp_path)
        assert name in done.stdout and "drawing" not in done.stderr


def test_a_fipp_csv_points_to_xml():
    assert "-txml" in refusal("info", "-", stdin=b'"LABEL-FIPP-info","Name"\n"FIPP-info","x"\n')
    assert "-txml" in refusal("info", "-", stdin=b'"Fujitsu Instant Profiler","4.2"\n"a","b"\n')
