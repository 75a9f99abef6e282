"""What all commands share: paths, selection, formats, output and exit codes."""

import csv
import io
import os
import pty
import re
import shlex
import subprocess

import pytest
from expected import write
from support import DATA, PROFFX, ROOT, copy_files, document, refusal, rows, run, sparc_file, values

QUESTIONS = [
    "info",
    "list counters",
    "list metrics",
    "list regions",
    "get flop,gflops -T",
    "get gflops -P --stats",
    "explain gflops",
    "export -P",
    "table data/a64fx/pa1.csv",
    "plan gflops",
]


def hand_made(tmp_path, counts):
    """counts maps (region, process, thread) to L2_miss_dm."""
    return write(tmp_path, sparc_file({key: [9, 0, n, 0, 0, 0, 0, 0, 1] for key, n in counts.items()}))


def test_version():
    version = re.search(r"\bversion: '(.*)'", (ROOT / "meson.build").read_text())[1]
    assert run("--version").stdout == f"proffx {version}\n"


@pytest.mark.parametrize("command", ["info", "list", "get", "explain", "export", "table", "plan"])
def test_the_examples_in_the_help_work(tmp_path, command):
    (tmp_path / "data").symlink_to(DATA)
    examples = re.findall(r"^  (proffx .*)", run(command, "--help").stdout, re.MULTILINE)
    assert examples
    for example in examples:
        run(*shlex.split(example)[1:], cwd=tmp_path)


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "nonsense",
        "get",
        "get ./data",
        "get flop --nonsense",
        "get flop -p",
        "get flop -p x",
        "get flop -p 3-1",
        "get flop -t 0-7:0",
        "get flop -A -T",
        "get flop --format html",
        "get flop --unit hours",
        "get flop --timebase last",
        "get flop --jobs 0",
        "get flop --cpu z80",
        "info --stats",
        "list",
        "list things",
        "explain",
        "table",
        "plan",
        "plan flop --report",
    ],
)
def test_bad_usage_exits_with_2(arguments):
    done = run(*arguments.split(), code=2)
    assert done.stdout == "" and "--help" in done.stderr


def test_the_default_path(tmp_path):
    def runs(**options):
        return [entry["run"] for entry in document("info", cwd=tmp_path, **options)["runs"]]

    copy_files(tmp_path / "data", DATA / "output_prof_1.csv")
    assert runs() == [1]
    copy_files(tmp_path, DATA / "output_prof_2.csv")
    assert runs() == [2]
    assert runs(env={"PROFFX_DATA": str(DATA / "output_prof_3.csv")}) == [3]


def test_standard_input():
    piped = rows("get", "L2_miss_dm", "-", stdin=(DATA / "output_prof_4.csv").read_bytes())
    assert piped == rows("get", "L2_miss_dm", DATA)


@pytest.mark.parametrize(
    "options, keys",
    [
        ("", []),
        ("-P", ["process"]),
        ("-p 1", ["process"]),
        ("-t 1", ["process", "thread"]),
        ("-A -p 1", []),
        ("-P -t 1", ["process"]),
    ],
)
def test_the_level_decides_the_key_columns(options, keys):
    assert list(rows("get", "GFlops", *options.split())[0]) == ["region", *keys, "GFlops"]


@pytest.mark.parametrize(
    "text, ids",
    [("1", [1]), ("0-3", [0, 1, 2, 3]), ("8-11,0,2,2", [0, 2, 8, 9, 10, 11]), ("0-15:6", [0, 6, 12])],
)
def test_lists_of_ids(text, ids):
    assert [row["thread"] for row in rows("get", "calls", "-r", "sparse_rows", "-p", 0, "-t", text)] == ids


def test_a_selection_is_reduced_over_what_was_selected(tmp_path):
    path = hand_made(tmp_path, {("r", p, t): 10 ** (2 * p + t) for p in range(3) for t in range(2)})
    assert values("L2_miss_dm", path, "-A", "-p", "0,2") == [110011]
    assert values("L2_miss_dm", path, "-P", "-t", 1) == [10, 1000, 100000]


def test_regions_by_label_or_glob():
    def regions(*options):
        return [row["region"] for row in rows("get", "calls", *options)]

    assert regions("-r", "s*") == ["sparse_rows", "stream_triad"]
    assert regions("-r", "stream_triad", "-r", "d?nse*", "-r", "st*") == ["dense_kernel", "stream_triad"]


def test_a_label_that_looks_like_a_glob(tmp_path):
    path = hand_made(tmp_path, {("a[1]", 0, 0): 1, ("b:2", 0, 0): 2})
    assert values("L2_miss_dm", path, "-r", "a[1]", "-r", "b:2") == [1, 2]


def test_stats(tmp_path):
    path = hand_made(tmp_path, {("r", 0, 0): 1, ("r", 0, 1): 2, ("r", 1, 0): 9, ("r", 1, 1): 4})
    (row,) = rows("get", "L2_miss_dm", path, "-T", "--stats")
    assert [row[key] for key in ("min", "median", "mean", "max")] == [1, 3, 4, 9]
    assert (row["max_process"], row["max_thread"]) == (1, 0)


def test_explain():
    (row,) = rows("explain", "store_wait", DATA)
    assert (row["name"], row["unit"], row["runs"]) == ("wait_store", "%", "2")
    assert "cse_window_empty_sp_full" in row["formula"] and "pyproffx" in row["source"]
    assert "CMG" in rows("explain", "memory_read_local", DATA / "a64fx")[0]["reduction"]


@pytest.mark.parametrize(
    "name, summed, cmg_wide",
    [
        ("memory_read_local", False, True),
        ("energy", True, True),
        ("flop", True, False),
        ("calls", False, False),
    ],
)
def test_explain_knows_the_reduction_without_files(name, summed, cmg_wide):
    reduction = rows("explain", name, "--cpu", "a64fx")[0]["reduction"]
    assert ("add over threads" in reduction, "CMG-wide" in reduction) == (summed, cmg_wide)


@pytest.mark.parametrize("cpu", ["fx10", "a64fx"])
def test_every_name_is_described(cpu):
    listed = rows("list", "counters", "--cpu", cpu) + rows("list", "metrics", "--cpu", cpu)
    assert len(listed) > 150 and all(row["description"] for row in listed)


@pytest.mark.parametrize("question", QUESTIONS)
def test_csv_and_json_say_the_same(question):
    found = document(*question.split())
    assert re.fullmatch(r"proffx/[\w-]+/1", found["schema"]) and found["warnings"] == []
    header, *lines = csv.reader(io.StringIO(run(*question.split(), "--format", "csv").stdout))
    assert header == [column["name"] for column in found["columns"]]
    assert len(lines) == len(found["rows"]) > 0
    types = {"u64": int, "i64": int, "f64": float, "string": str}
    for line, row in zip(lines, found["rows"]):
        parsed = [
            types[column["type"]](cell) if cell else None for cell, column in zip(line, found["columns"])
        ]
        assert parsed == [None if cell == "" else cell for cell in row.values()]


def test_the_table_is_aligned_and_has_units():
    lines = run("get", "memory_throughput,calls", "-P").stdout.splitlines()
    assert "GB/s" in lines[0] + lines[1]
    assert len({len(line) for line in lines[-12:]}) == 1


@pytest.mark.parametrize("variables, coloured", [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_only_on_a_terminal(variables, coloured):
    ours, theirs = pty.openpty()
    subprocess.run(
        [PROFFX, "get", "calls", DATA], stdout=theirs, env={"TERM": "xterm", **variables}, check=True
    )
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert (b"\x1b[" in shown) == coloured
    assert "\x1b" not in run("get", "calls", env={"TERM": "xterm"}).stdout


def test_labels_stay_text(tmp_path):
    label = "=1+1, \x1b[31m\\ 領域"
    path = hand_made(tmp_path, {(label, 0, 0): 1})
    assert rows("get", "calls", path)[0]["region"] == label
    assert "\x1b" not in run("get", "calls", path).stdout + refusal("get", "calls", path, "-r", "x")
    cell = list(csv.reader(io.StringIO(run("get", "calls", path, "--format", "csv").stdout)))[1][0]
    assert cell.startswith("'=1+1, ")


def test_an_output_file_takes_its_format_from_its_ending(tmp_path):
    assert run("get", "flop", "-o", tmp_path / "out.csv").stdout == ""
    assert (tmp_path / "out.csv").read_text() == run("get", "flop", "--format", "csv").stdout
    assert "absent" in refusal("get", "flop", "-o", tmp_path / "absent/out.csv")


def test_a_failed_write_is_an_error():
    with open("/dev/full", "w") as full:
        done = subprocess.run([PROFFX, "export", DATA], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1 and "No space" in done.stderr


def test_the_thread_count_changes_nothing():
    assert (
        run("export", DATA / "a64fx", "--jobs", 1).stdout == run("export", DATA / "a64fx", "--jobs", 5).stdout
    )
