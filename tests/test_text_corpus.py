"""Real text reports. Expected values are read off the files."""

import csv
import gzip
import io
import re
from xml.etree import ElementTree

import pytest
from support import DATA, copy_files, document, refusal, rows, run, value, values

K_COSTS = {
    "k-flat-mpi": 76422,
    "k-hybrid-cpp": 462487,
    "k-imbalanced": 24710,
    "k-one-rank": 736,
    "k-warning-box": 868138,
}
CPP_NAME = (
    "std::_String_base<char, std::allocator<char>>::_String_base(const std::allocator<char>&, unsigned long)"
)


@pytest.fixture
def fipp(shared):
    return lambda name: shared / f"corpus/fipp-text/{name}.txt"


@pytest.fixture
def fapp(shared):
    return lambda name: shared / f"corpus/fapp-text/{name}.txt"


def test_every_file_loads_with_nothing_passed_over(shared):
    files = sorted(shared.glob("corpus/f?pp-text/*.txt"))
    assert len(files) == 15
    for file in files:
        for command in ("info", "export", "report", "check"):
            assert not re.search("passed over|damaged|add up to \\d|been cut", run(command, file).stderr)


def test_flat_mpi(fipp):
    info = document("info", fipp("k-flat-mpi"))
    assert (info["num_procs"], info["elapsed_time"], info["total_cost"]) == (8, 94.9253, 76422)
    first, *_, last = top = rows("top", fipp("k-flat-mpi"))
    assert (first["name"], first["cost"], first["mpi"]) == ("Formura_Forward", 1271, 1261)
    assert (first["start_line"], first["end_line"], first["barrier"]) == (947, 2029, None)
    assert (last["name"], last["mpi"], len(top)) == ("(not itemised)", 1348 - 1261, 11)
    assert value("mflops", fipp("k-flat-mpi")) == 15133.9172
    assert value("mflops", fipp("k-flat-mpi"), "-p", 0, "-t", 0) == 1891.7098


@pytest.mark.parametrize("name", K_COSTS)
def test_costs_add_up_to_the_application(fipp, name):
    for options in ([], ["--threshold", 3], ["--threshold", 100], ["--fold"]):
        lines = run("calls", fipp(name), "--format", "folded", *options).stdout.splitlines()
        assert sum(int(line.rsplit(" ", 1)[1]) for line in lines) == K_COSTS[name]
    for options in ([], ["--by", "loop"], ["--by", "line"], ["--all"], ["--fold"], ["--all", "-n", 3]):
        assert sum(row["cost"] for row in rows("top", fipp(name), *options)) == K_COSTS[name]
    for level in ("-P", "-T"):
        assert sum(row["cost"] for row in rows("top", fipp(name), level)) == K_COSTS[name]


@pytest.mark.parametrize("name", K_COSTS)
def test_the_call_graph_gives_the_printed_costs(fipp, name):
    from_graph = {row["name"]: row["cost"] for row in rows("top", fipp(name), "--all")}
    printed = rows("top", fipp(name))[:-1]
    assert len(from_graph) > len(printed) == 10
    assert all(from_graph[row["name"]] == row["cost"] for row in printed)


def test_cpp_names_are_whole_in_every_format(fipp):
    def calls(form):
        return run("calls", fipp("k-hybrid-cpp"), "--threshold", 0, "--format", form).stdout

    assert f"(unknown stack);{CPP_NAME} " in calls("folded")
    assert CPP_NAME in calls("table")
    assert CPP_NAME in [row["name"] for row in csv.DictReader(io.StringIO(calls("csv")))]
    assert CPP_NAME in [row["name"] for row in rows("top", fipp("k-hybrid-cpp"), "--all")]
    assert CPP_NAME in "".join(ElementTree.fromstring(calls("svg")).itertext())


def test_a_loop_and_a_line(fipp):
    loop = rows("top", fipp("a64fx-region"), "--by", "loop")[3]
    assert [loop[key] for key in ("cost", "seconds", "nest", "kind", "execution", "start_line")] == [
        *(1, 0.1004, 2, "DO", "SERIAL", 80)
    ]
    assert rows("top", fipp("a64fx-region"), "--by", "line", "-T")[0]["line"] == 46


def test_a64fx_figures(fipp):
    expected = {
        "gflops": 0.4791,
        "peak_ratio": 0.6805,
        "memory_throughput": 2.6915,
        "memory_peak_ratio": pytest.approx(100 * 2.6915 / 256),
        "instructions": 905364235,
        "flop": 1026631280,
        "simd_ratio": 25.5096,
        "sve_op_ratio": 74.4973,
        "ipc": 0.1920,
        "gips": 0.4225,
        "user_time": 2.1189,
    }
    for level in ("-A", "-P", "-T"):
        (row,) = rows("export", fipp("a64fx-region"), level)
        assert {name: row[name] for name in expected} == expected


def test_the_warning_box_reaches_every_table(fipp):
    for command in (["info"], ["top"], ["calls"], ["get", "mips"], ["list", "metrics"], ["explain", "mips"]):
        assert "working memory was exhausted" in str(document(*command, fipp("k-warning-box"))["warnings"])


def test_sixteen_printed_ranks_are_not_the_job(fapp):
    file = fapp("82944-ranks")
    info = document("info", file)
    assert (info["num_procs"], info["num_printed_procs"], info["num_threads"]) == (82944, 16, 8)
    answer = document("export", file, "-A", "-r", "main")
    (main,) = answer["rows"]
    assert (main["elapsed_time"], main["elapsed_mean"], main["processes"]) == (111.4815, 111.4767, 82944)
    assert main["mflops"] == pytest.approx(11102.1036 * 82944)
    assert main["memory_throughput"] == pytest.approx(18.4652 * 82944)
    assert answer["values"] == "reported" and "only 16 of the 82944" in answer["warnings"][0]
    assert len(values("calls", file, "-p", "0-82943", "-r", "main")) == 16
    assert "not for a selection" in refusal("get", "mflops", file, "-A", "-p", 44955)
    assert "not printed" in refusal("get", "mflops", file, "-p", 44956)
    assert "0-82943" in refusal("get", "mflops", file, "-p", 82944)


def test_a_process_has_the_totals_of_its_threads(fapp):
    """With one process, the Application rows say what its threads must come to."""
    (row,) = rows("export", fapp("threads-only"), "-P", "-r", "main")
    assert row["mflops"] == pytest.approx(2342.8529, abs=1e-3)
    assert row["simd_ratio"] == pytest.approx(88.3897, abs=1e-3)
    assert row["memory_throughput"] == 6.1446


def test_a_missing_thread_is_not_left_out_of_its_process(fapp):
    selection = (fapp("missing-thread"), "-r", "main", "-p", 8)
    assert len(values("mflops", *selection, "-T")) == 7
    assert value("mflops", *selection) == pytest.approx(1622.9912 * 8)
    assert (value("threads", *selection), value("simd_ratio", *selection)) == (8, None)


def test_scale(fapp):
    found = rows("scale", *(fapp(f"strong-{size}") for size in (27, 64, 216, 1728)), "-r", "main")
    assert [round(row["efficiency"], 1) for row in found] == [100, 100.5, 108.7, 48.6]


def test_diff_names_procedures(fipp):
    assert "MAIN__" in [row["name"] for row in rows("diff", fipp("a64fx-baseline"), fipp("a64fx-optimized"))]


def test_names_formulas_and_statistics(fapp):
    file = fapp("threads-only")
    assert value("x", file, "-r", "main", "-e", "x=user_time/threads") == pytest.approx(850.62 / 8)
    assert rows("get", "mflops", file, "-r", "main", "-T", "--stats")[0]["min"] == 264.5157
    for name in ("wait_store", "flop", "sve_op_ratio", "cycles", "L2_miss_dm"):
        assert "does not print" in refusal("get", name, file)
    assert "unknown name" in refusal("get", "mflopz", file)
    listed = {row["name"]: row for row in rows("list", "metrics", file)}
    assert listed["gflops"]["description"].endswith("(reported)") and listed["flop"]["available"] == "no"
    assert "MAX" in rows("explain", "elapsed_time", file)[0]["reduction"]
    assert "no sampled costs" in refusal("top", file)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
        lambda text: f"job 17 starts\n{text}job 17 ends\n1 node freed".encode(),
        lambda text: re.sub(" +", "\t", text).rstrip().encode(),
    ],
    ids=["windows", "utf-16", "gzip", "job log", "tabs"],
)
def test_files_as_they_come(fipp, change):
    file = fipp("k-one-rank")
    for command in (["export"], ["top", "--all", "-T"]):
        assert rows(*command, "-", stdin=change(file.read_text())) == rows(*command, file)


def test_reports_are_never_merged(fapp, tmp_path):
    several = refusal("info", copy_files(tmp_path / "a", fapp("strong-27"), fapp("strong-64")))
    assert "strong-27.txt" in several and "strong-64.txt" in several
    mixed = refusal("info", fapp("strong-27"), DATA / "output_prof_1.csv")
    assert "strong-27.txt" in mixed and "output_prof_1.csv" in mixed
    assert "second report" in refusal("info", "-", stdin=fapp("threads-only").read_bytes() * 2)
