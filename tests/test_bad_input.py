"""Bad input gets exit code 1, no result, and a message with the file, the line and the cause."""

import re

import pytest
from expected import write
from support import DATA, SECOND, a64fx_file, copy_files, refusal, run, saved, sparc_file

COUNT = 7654321
SPARC = sparc_file(
    {(r, p, t): [900, 1, COUNT + 2 * p + t, 3, 4, 5, 6, 7, 1] for r in "ab" for p in (1, 0) for t in (0, 1)}
)
A64FX = a64fx_file(["0x0003"], {(p, t): ("n", p, 10, 200, COUNT + 2 * p + t) for p in (1, 0) for t in (0, 1)})
BOTH = pytest.mark.parametrize("text", [SPARC, A64FX], ids=["sparc64", "a64fx"])


def refuse_text(tmp_path, text):
    """Gives the line and the cause."""
    message = refusal("get", "elapsed_time", write(tmp_path, text))
    found = re.search(r"profile\.csv:(\d+): (.+)", message)
    assert found, message
    return int(found[1]), found[2]


@BOTH
def test_the_whole_file_is_accepted(tmp_path, text):
    assert run("get", "elapsed_time", write(tmp_path, text)).stderr == ""


@pytest.mark.parametrize("command", ["info", "export", "table", "get calls", "list regions"])
def test_an_empty_file(tmp_path, command):
    message = refusal(*command.split(), write(tmp_path, ""))
    assert "profile.csv" in message and "empty" in message


def test_an_empty_run_in_a_folder_is_not_passed_over(tmp_path):
    job = copy_files(tmp_path, DATA / "output_prof_1.csv")
    write(job, "", "output_prof_2.csv")
    assert re.search(r"output_prof_2\.csv.*empty", refusal("info", job))


def test_paths_without_a_profile(tmp_path):
    assert "No such file" in refusal("info", tmp_path / "absent")
    assert "no profiler output" in refusal("info", tmp_path)
    assert "PROFFX_DATA" in refusal("info", cwd=tmp_path)
    assert "not profiler output" in refusal("info", write(tmp_path, "a,b\n1,2\n"))


@BOTH
def test_a_cut_at_every_line(tmp_path, text):
    lines = text.splitlines(keepends=True)
    for kept in range(1, len(lines)):
        message = refusal("get", "elapsed_time", write(tmp_path, "".join(lines[:kept])))
        assert re.search(r"profile\.csv:\d+: .*cut short", message), kept


@BOTH
def test_a_cut_inside_a_number(tmp_path, text):
    end = text.rindex(str(COUNT + 1)) + 3
    line, cause = refuse_text(tmp_path, text[:end])
    assert line == text[:end].count("\n") + 1 and "cut short" in cause


@pytest.mark.parametrize(
    "name, next_rank",
    [
        ("fx10/spin-model/output_prof_4.csv", "profile - Process"),
        ("a64fx/axhelm-0/pa1.csv", 'cpupa","Process'),
    ],
)
def test_a_real_file_cut_between_ranks_or_by_one_line(shared, tmp_path, name, next_rank):
    text = (shared / "corpus" / name).read_text()
    for end in text.rindex(next_rank), len(text) - 1:
        assert "cut short" in refuse_text(tmp_path, text[: text.rindex("\n", 0, end) + 1])[1]


@pytest.mark.parametrize("text, block_lines", [(SPARC, 7), (A64FX, 1)], ids=["sparc64", "a64fx"])
def test_a_duplicate_block(tmp_path, text, block_lines):
    lines = text.splitlines(keepends=True)
    line, cause = refuse_text(tmp_path, text + "".join(lines[-block_lines:]))
    assert line > len(lines) and "duplicate" in cause


@BOTH
def test_two_files_joined(tmp_path, text):
    line, cause = refuse_text(tmp_path, text + text)
    assert line > text.count("\n") and "joined" in cause


@BOTH
@pytest.mark.parametrize(
    "count, cause",
    [(bad, "whole number") for bad in ("1.5", "-3", "12x", "")]
    + [(2**64, "64 bits"), ("1.2E+11", "spreadsheet")],
)
def test_a_bad_count(tmp_path, text, count, cause):
    line, found = refuse_text(tmp_path, text.replace(f'"{COUNT}"', f'"{count}"'))
    assert line == text[: text.index(f'"{COUNT}"')].count("\n") + 1
    assert cause in found


@BOTH
def test_a_changed_count_shows_in_the_totals(tmp_path, text):
    assert "total" in refuse_text(tmp_path, text.replace(f'"{COUNT}"', '"1"'))[1]


def test_a_newer_csv_version(tmp_path):
    line, cause = refuse_text(tmp_path, A64FX.replace('"CSV version","2"', '"CSV version","3"'))
    assert line == 2 and "version 3" in cause


@pytest.mark.parametrize(
    "ours, other",
    [
        ("output_prof_1.csv", "--cpu fx10 --ranks 5 --runs 2"),
        ("output_prof_1.csv", "--cpu k --runs 2"),
        ("output_prof_1.csv", "--cpu a64fx --runs 2"),
        ("output_prof_1.csv", "--cpu fx10 --seed 9 --runs 1"),
        ("a64fx/pa1.csv", "--cpu a64fx --ranks 8 --runs 2"),
        ("a64fx/pa1.csv", "--cpu a64fx --seed 9 --runs 1"),
    ],
)
def test_files_of_different_jobs(synth, ours, other):
    (theirs,) = synth(*other.split()).iterdir()
    for command in ["info"], ["get", "elapsed_time"]:
        message = refusal(*command, DATA / ours, theirs)
        assert str(DATA / ours) in message and str(theirs) in message and "different" in message


@pytest.mark.parametrize(
    "arguments, choices",
    [
        ("get L2_mis_dm", "L2_miss_dm"),
        ("get nothing_like_it", "proffx list"),
        ("explain gflop", "gflops"),
        ("get flop -r stream", "stream_triad"),
        ("get flop -r x*", "dense_kernel"),
        ("get flop -p 4", "0-3"),
        ("get flop -p 2-4", "0-3"),
        ("get flop -t 16", "0-15"),
        ("get flop@9", "no run 9"),
        ("get L2_miss_dm@1", "but run 4 does"),
    ],
)
def test_an_unknown_name_region_or_id_gets_the_choices(arguments, choices):
    assert choices in refusal(*arguments.split(), DATA)


def test_an_absent_run_is_named():
    message = refusal("get", "gflops", DATA / "output_prof_3.csv")
    assert "output_prof_5.csv" in message and "output_prof_3.csv" not in message


def test_a_failure_leaves_the_output_file_alone(tmp_path):
    output = write(tmp_path, "precious", "out.json")
    refusal("export", write(tmp_path, SPARC[:-40]), "-o", output)
    assert output.read_text() == "precious"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.json", "profile.csv"]


def test_thread_blocks_after_a_process_without_any(tmp_path):
    counts = {("a", process, 0): [SECOND] * 8 + [1] for process in (0, 1)}
    flat, threaded = sparc_file(counts, program="MPI"), sparc_file(counts)
    block = threaded[threaded.rindex('"Performance monitor - Procedures profile - Thread 0"') :]
    assert "the first has none" in refusal("get", "calls", saved(tmp_path, flat + block))
