"""Files large enough for the reader to leap over their MPI records, and to be read in blocks."""

import gzip
import random

import pytest
from mpi_files import call, job, line_of
from support import refusal, rows, value

RANKS = 1500
FUNCTIONS = [f"mpi_f{number}_" for number in range(12)]


def large_job(folder, name="pa1.csv", event="0x80c0"):
    """Each rank takes 20 s, of which 12 x 0.25 s in MPI: 1.8 MB of records."""
    ranks = random.Random(1).sample(range(RANKS), RANKS)
    calls = [call(rank, function, 0.25, size=8) for rank in ranks for function in FUNCTIONS]
    return job(folder, calls, [20] * RANKS, name, event)


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


@pytest.mark.parametrize("jobs", [1, 2, 5])
@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace('"', "").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode(), 0),
    ],
)
def test_every_record_counts_however_the_file_was_saved(save, jobs, tmp_path):
    path = large_job(tmp_path)
    path.write_bytes(save(path.read_text()))
    (row,) = rows("get", "mpi_time,mpi_bytes,mpi_ratio,FP_SCALE_OPS_SPEC", path, "--jobs", jobs)
    assert list(row.values())[-4:] == [3 * RANKS, 96 * RANKS, 15, 1000 * RANKS]


def test_a_fault_in_the_heading_behind_the_records_has_its_line(tmp_path):
    path = large_job(tmp_path)
    rewrite(path, '"CNTVCT"', '"TIMER"')
    assert f":{line_of(path, 'TIMER')}: LABEL-FAPP-cpupa has no column 'CNTVCT'" in refusal("info", path)


def test_a_fault_among_the_counters_has_its_line(tmp_path):
    path = large_job(tmp_path)
    rewrite(path, '"FAPP-cpupa","Thread","0","1400"', '"FAPP-cpupa","Thread","0","14x0"')
    assert f":{line_of(path, '14x0')}:" in refusal("check", path, "--jobs", 2)


def test_a_file_that_the_leap_passes_over_whole_is_still_noticed(tmp_path):
    small = job(tmp_path / "small", [call(0, "mpi_send_", 1)], event="0x80c1")
    path = large_job(tmp_path / "large")
    path.write_text(small.read_text() + path.read_text())
    assert "were two files joined?" in refusal("get", "elapsed_time", path)


@pytest.mark.parametrize(("process", "region"), [(RANKS, "kernel"), (0, "absent")])
def test_a_time_without_counts_is_refused_with_its_line(process, region, tmp_path):
    path = large_job(tmp_path)
    rewrite(path, '"FAPP-time-stat","0","7","kernel"', f'"FAPP-time-stat","0","{process}","{region}"')
    line = line_of(path, f'"{process}","{region}"')
    message = refusal("check", path)
    assert f":{line}: region '{region}' of process {process} has a time but no counts" in message


def test_a_rank_that_comes_back_is_added_up(tmp_path):
    calls = [call(rank, function, 0.25) for function in FUNCTIONS for rank in (2, 0, 1)]
    assert value("mpi_time", job(tmp_path, calls, [20] * 3), "-p", 0) == 3


def test_seconds_of_several_digits(tmp_path):
    path = job(
        tmp_path, [call(0, "mpi_send_", "1234.000567"), call(1, "mpi_send_", "1.2345678")], (2000, 2000)
    )
    assert value("mpi_time", path) == pytest.approx(1235.2351348, abs=1e-9)
