"""The reader of recordings, on synthetic files written here from the format's description."""

import gzip
import random

import pytest


def write(recorder, rank, *lines, ranks=2, name=None, state="finished", job="a", invocation="a", pid=1):
    recorder.folder.mkdir(exist_ok=True)
    head = [
        "proffx-recording 1",
        f"recording {job}",
        f"invocation {invocation}",
        f"rank {rank}",
        f"ranks {ranks}",
    ]
    head += ["host n1", f"pid {pid}", f"date {10**18 + pid}", f"state {state}"]
    head += ["event cycles", "event instructions", "event task_clock"]
    path = recorder.folder / (name or f"rank{rank}.proffx")
    path.write_text("".join(line.replace(" ", "\t") + "\n" for line in [*head, *lines, "end"]))
    return path


def test_ranks_reduce_as_one_run(recorder):
    write(
        recorder, 0, "row a 1 0 3 2000000000 100 300 1000000000", "row a 1 1 7 1000000000 100 100 500000000"
    )
    write(recorder, 1, "later-key x", "row a 1 0 5 4000000000 200 600 2500000000")
    (row,) = recorder.rows("calls,elapsed_time,cpu_time,cycles,instructions,ipc")
    assert list(row.values()) == ["a", 1, 7, 4.0, 7.0, 400, 1000, 2.5]
    assert recorder.warnings == ""


def test_a_count_that_one_thread_lacks_makes_no_total(recorder):
    write(recorder, 0, "row a 0 0 1 10 100 300 5")
    write(recorder, 1, "row a 0 0 1 10 - 300 5")
    assert recorder.get("cycles", by="process") == {0: 100, 1: None}
    (row,) = recorder.rows("cycles,instructions,ipc")
    assert (row["cycles"], row["instructions"], row["ipc"]) == (None, 600, None)


def test_multiplexed_counts(recorder):
    write(recorder, 0, "row a 0 0 1 10 100/25/100 0/0/100 5", "row b 0 0 1 10 9007199254740993 8 5", ranks=1)
    assert recorder.get("instructions") == {"a": None, "b": 8}
    assert recorder.get("cycles") == {"a": 400, "b": 2**53 + 1}
    assert "cycles was multiplexed" in recorder.warnings and "25" in recorder.warnings


def test_more_files_than_descriptors(recorder):
    for rank in range(1200):
        write(recorder, rank, f"row a 0 0 1 10 {rank} 1 1", "warning fork shared", ranks=1200)
    command = recorder.proffx, "get", "cycles", recorder.folder, "--format", "csv"
    done = recorder.run("sh", "-c", 'ulimit -n 64; exec "$@"', "sh", *command)
    assert done.stdout.splitlines()[1] == f"a,0,{1199 * 1200 // 2}"
    assert done.stderr.count("shared") == 1 and "rank 0 and 1199 more: shared" in done.stderr


def test_who_is_absent_and_why(recorder):
    write(recorder, 1, "row a 0 0 1 10 1 1 1", ranks=2**31 - 1)
    for rank, state in (2, "started"), (3, "loaded"), (5, "finished"):
        write(recorder, rank, state=state, ranks=2**31 - 1)
    write(recorder, 1, state="loaded", ranks=2**31 - 1, name="wrapper", pid=0)
    assert recorder.get("calls", by="process") == {1: 1}
    assert "ranks 0, 4, 6-2147483646 of 2147483647 are lacking" in recorder.warnings
    assert "ranks 2-3 of 2147483647 did not finish" in recorder.warnings
    assert "rank 5 of 2147483647 ended no region" in recorder.warnings


def test_a_rank_that_died_is_not_replaced_by_its_second_try(recorder):
    write(recorder, 0, "row a 0 0 1 10 1 1 1")
    write(recorder, 1, state="started")
    write(recorder, 1, "row a 0 0 9 10 1 1 1", name="retry", pid=2)
    assert recorder.get("calls", by="process") == {0: 1}
    assert "did not finish" in recorder.warnings and "retry" in recorder.warnings


@pytest.mark.parametrize(
    "rank, lines, changes, cause",
    [
        (1, [], {"job": "b"}, "different recordings"),
        (0, [], {"invocation": "b", "pid": 2}, "different recordings"),
        (1, ["event page_faults"], {}, "different events"),
        (0, [], {}, "copies"),
    ],
)
def test_files_that_do_not_belong_together(recorder, rank, lines, changes, cause):
    write(recorder, 0, "row a 0 0 1 10 1 1 1")
    write(recorder, rank, *lines, name="other", **changes)
    said = recorder.refusal()
    assert cause in said and "rank0.proffx" in said and "other" in said


@pytest.mark.parametrize(
    "line",
    [
        "row a 0 0 1 10 1 1",
        "row a 0 0 1 10 1 1 1 1",
        "row a 0 0 1 10 1 -1 1",
        "row a 0 0 1 10 1 18446744073709551616 1",
        "row a 0 0 1 10 1/2 1 1",
        "row a 0 0 1 10 1/3/2 1 1",
        "row a 0 0 1 10 18446744073709551615/1/2 1 1",
        "row a\\x0 0 0 1 10 1 1 1",
        "row a 2147483648 0 1 10 1 1 1",
        "event cycles",
        "state asleep",
    ],
)
def test_a_damaged_line_is_named(recorder, line):
    write(recorder, 0, line, ranks=1)
    assert "rank0.proffx:13: " in recorder.refusal()


def test_a_newer_version_is_refused(recorder):
    path = write(recorder, 0, "row a 0 0 1 10 1 1 1", ranks=1)
    path.write_text(path.read_text().replace("recording\t1", "recording\t3"))
    assert "version 3" in recorder.refusal()


def test_a_cut_file_never_gives_a_number(recorder):
    write(recorder, 0, "row a 0 0 1 10 1 1 1")
    path = write(recorder, 1, "row a 0 0 1 10 1 1 1234")
    whole = path.read_bytes()
    for length in [len(whole) - 2, len(whole) - 6, *random.Random(1).sample(range(18, len(whole) - 1), 12)]:
        path.write_bytes(whole[:length])
        assert "rank1.proffx" in recorder.refusal()


def test_compressed_files(recorder):
    path = write(recorder, 0, "row a 0 0 4 10 1 1 1", ranks=1)
    path.write_bytes(gzip.compress(path.read_bytes()))
    assert recorder.get("calls") == {"a": 4}
