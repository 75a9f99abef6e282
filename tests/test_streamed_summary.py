"""A job of over 4 MiB is folded rank by rank as it is read. Blank lines make a small one that large."""

import re

import pytest
from support import RUN_1, RUN_2, RUN_3, RUN_4, SECOND, a64fx_file, document, run, saved, sparc_file

FLOP = ("0x80c0", "0x80c1")


def pad(folder):
    last = sorted(folder.iterdir())[-1]
    last.write_text(last.read_text() + (" " * 1023 + "\n") * 4200)


def answers(folder):
    commands = (["check"], ["report", "--full"], ["diff", folder])
    return [
        run(*words, folder, "--format", "json", "-j", jobs).stdout for words in commands for jobs in (1, 3)
    ]


@pytest.mark.parametrize(
    "options",
    [
        "--cpu fx10 --ranks 5 --threads 3 --order-seed 3 --disturb 2:all:1.3:memory --slow-rank 1:1.4",
        "--cpu fx10 --layout flat --ranks 70",
        "--cpu fx10 --ranks 150 --threads 1 --disturb 3:7:1.5",
        "--cpu k --layout serial",
        "--cpu a64fx --ranks 5 --threads 1 --regions 1 --mpi --no-frequency",
        "--cpu a64fx --ranks 2 --threads 24 --regions 1 --order-seed 5",
        "--cpu a64fx --ranks 8 --threads 3 --spawns 1 --regions 1 --unpinned --disturb 7:2:1.5",
    ],
)
def test_streaming_changes_no_answer(synth, options):
    folder = synth(*options.split())
    whole = answers(folder)
    pad(folder)
    assert answers(folder) == whole


@pytest.mark.parametrize("usual, seconds", [([0, 1, 2], 3), ([0], 1)])
def test_runs_with_other_threads_keep_their_own(tmp_path, usual, seconds):
    for number, codes in enumerate([RUN_1, RUN_2, RUN_3, RUN_4]):
        threads = [0, 1, 5] if number == 2 else usual
        counts = {("r", p, t): [(t + 1) * SECOND] * 8 + [1] for p in range(2) for t in threads}
        saved(tmp_path, sparc_file(counts, codes), f"output_prof_{number + 1}.csv")
    whole = answers(tmp_path)
    pad(tmp_path)
    assert answers(tmp_path) == whole
    times = document("report", tmp_path)["run_times"]
    assert [row["elapsed_time"] for row in times] == [seconds, seconds, 6, seconds]


def test_one_ranks_other_calls_are_found(tmp_path):
    for number, codes in enumerate([RUN_1, RUN_2, RUN_3]):
        counts = {("r", p, 0): [SECOND] * 8 + [4 if (number, p) == (2, 130) else 3] for p in range(131)}
        saved(tmp_path, sparc_file(counts, codes), f"output_prof_{number + 1}.csv")
    pad(tmp_path)
    assert (
        "process 130 has 4 calls in run 3 but 3 in another"
        in run("check", tmp_path, "--format", "csv").stdout
    )


def test_a_rank_may_come_back_after_others(synth):
    folder = synth("--cpu", "a64fx", "--ranks", 5, "--threads", 3, "--regions", 2, "--runs", "1-3")
    whole = answers(folder)
    for file in folder.iterdir():
        lines = file.read_text().splitlines(keepends=True)
        rows = [line for line in lines if line.startswith('"FAPP-cpupa"')]
        by_thread = sorted(rows, key=lambda row: row.split(",")[4])
        file.write_text("".join(lines[: -len(rows)] + by_thread))
    pad(folder)
    assert answers(folder) == whole


@pytest.mark.parametrize(
    "ids, fixed, flop",
    [
        ([0, 1], [3 * 10**9, 10**9], 4e9),
        ([0, 200], [3 * 10**9, 10**9], 4e9),  # a thread without a bit
        ([0, 1], [2**63, 2**63 + 2**62], 2.0**64 + 2.0**62),  # a sum past 64 bits
        ([0, 1], [3 * 10**9, "-"], None),
    ],
)
def test_what_cannot_be_folded_is_read_whole(tmp_path, ids, fixed, flop):
    threads = {(0, t): ("node", 0, 2 * 10**8, 4 * 10**9, 0, count) for t, count in zip(ids, fixed)}
    text = re.sub(str(2**64 + 2**62), str(2**62), a64fx_file(FLOP, threads))
    saved(tmp_path, text)
    pad(tmp_path)
    (row,) = document("report", tmp_path)["rows"]
    assert row["elapsed_median"] == 2
    assert row["gflops"] == (flop and pytest.approx(flop / 2e9))


def test_one_counter_reads_one_run_of_a_sound_job(synth):
    """Headers that span several reads must still be seen to be of one job. A cut run shows if it is read."""
    folder = synth("--cpu", "a64fx", "--ranks", 180, "--regions", 3, "--runs", "1-3")
    last = folder / "pa3.csv"
    last.write_bytes(last.read_bytes()[:-20000])
    assert "cut short" in run("check", folder, code=1).stderr
    assert len(document("get", "calls", folder)["rows"]) == 4
