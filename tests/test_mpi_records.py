"""MPI records of fapp CSV: the metrics and the command `mpi`."""

import csv

import pytest
from mpi_files import call, job, line_of
from pytest import approx
from support import DATA, document, refusal, rows, run, saved, value, values


@pytest.fixture(scope="module")
def excerpt(a64fx):
    return a64fx / "mpi-excerpt"


def test_the_real_excerpt(excerpt):
    assert value("mpi_time", excerpt, "-r", "loop0", "-p", 1) == 0.155376
    names = "mpi_time,mpi_ratio,mpi_bytes,load_balance,communication_efficiency"
    (row,) = rows("get", names, excerpt, "-r", "loop0")
    assert [row[name] for name in names.split(",")] == approx(
        [0.404378, 12.004, 103873536, 98.329, 89.34], abs=5e-4
    )
    # The mean useful time, over the longest time less the shortest MPI_Init and MPI_Finalize.
    expected = 100 * 6.15375 / (9.201918 - 0.321968 - 0.106330)
    assert value("parallel_efficiency", excerpt, "-r", "all") == approx(expected, abs=1e-3)


def test_the_costliest_call_of_the_excerpt(excerpt):
    first = rows("mpi", excerpt, "-r", "all")[0]
    assert (first["function"], first["calls"], first["under_4k"]) == ("MPI_Bcast", 3 * 27650, 3 * 27650)
    assert (first["seconds"], first["max_seconds"], first["max_process"]) == (3.987138, 1.333473, 1)
    assert first["percent"] == approx(100 * 3.987138 / (9.20191808 + 9.1998432 + 8.63319328))
    (own, *_) = rows("mpi", excerpt, "-r", "loop0", "-p", 412)
    assert (own["process"], own["function"], own["seconds"]) == (412, "MPI_Sendrecv", 0.0783)


def test_a_spreadsheets_copy_gives_the_same(excerpt, tmp_path):
    (original,) = excerpt.glob("*.csv")
    lines = (";".join(field.removesuffix(".000000") for field in row) for row in csv.reader(original.open()))
    assert rows("mpi", saved(tmp_path, "\r\n".join(lines) + "\r\n"), "-P") == rows("mpi", excerpt, "-P")


def test_levels(tmp_path):
    path = job(
        tmp_path, [call(2, "mpi_recv_", 4), call(0, "mpi_send_", 1), call(1, "MPI_Send", 2)], (10, 10, 8, 6)
    )
    assert values("mpi_time", path, "-P") == [1, 2, 4, 0]
    assert values("mpi_ratio", path, "--node") == approx([15, 400 / 14])
    assert value("load_balance", path) == approx(100 * (9 + 8 + 4 + 6) / 4 / 9)
    assert [(row["function"], row["seconds"]) for row in rows("mpi", path)] == [
        ("MPI_Recv", 4),
        ("MPI_Send", 3),
    ]
    for level in (["-T"], ["--cmg"], ["-P", "-t", 0]):
        assert "whole processes" in refusal("get", "mpi_time", path, *level)
    assert rows("export", path, "-P")[2]["mpi_ratio"] == 50
    assert "mpi_ratio" not in rows("export", path)[0]


def test_a_formula_mixes_counters_and_mpi(tmp_path):
    path = job(tmp_path, [call(0, "mpi_send_", 1, size=500)])
    assert value("x", path, "-e", "x=FP_SCALE_OPS_SPEC/mpi_bytes") == 4
    assert value("x", path, "-e", "x=rate(mpi_bytes)") == 50


def test_the_lowest_run_with_records_gives_its_own_times(tmp_path):
    job(tmp_path, [], (20, 20))
    job(tmp_path, [call(0, "mpi_send_", 1)], name="pa2.csv", event="0x80c1")
    job(tmp_path, [call(0, "mpi_send_", 3)], name="pa3.csv", event="0x0017")
    assert value("mpi_ratio", tmp_path) == 5
    assert value("mpi_ratio@20", tmp_path) == 15


def test_details_of_persistent_requests_are_not_added(tmp_path):
    calls = [
        call(0, "mpi_startall_", 1, 5, 80),
        call(0, "mpi_send_init_", "-", 5, 40, request=1),
        call(0, "mpi_recv_init_", 1, 5, 40, request=2),
        call(0, "mpi_startall_", 2, 1, 8),
        call(1, "mpi_startall_", 2.5),
        call(1, "mpi_start_(mpi_send_init_)", 0.5),
    ]
    first, second = rows("mpi", job(tmp_path, calls))
    assert (first["seconds"], first["calls"], first["bytes"], first["max_seconds"]) == (5.5, 7, 88, 3)
    assert second["function"] == "MPI_Start(MPI_Send_init)"


@pytest.mark.parametrize("command", [["mpi"], ["get", "mpi_time"], ["get", "load_balance", "-P"]])
def test_without_records_the_error_says_how_to_get_them(command, tmp_path):
    for path in (DATA, DATA / "a64fx", job(tmp_path, [])):
        assert "fapp -C -Icpupa,mpi" in refusal(*command, path)


def test_list_and_explain(tmp_path):
    def standing(path):
        return next(row for row in rows("list", "metrics", path) if row["name"] == "load_balance")

    assert standing(job(tmp_path, [call(0, "mpi_send_", 1)]))["available"] == "yes"
    assert "MPI records" in standing(DATA / "a64fx")["needs"]
    assert "over ranks" in document("explain", "mpi_time", DATA)["rows"][0]["reduction"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (call(1, "mpi_bad_", "1.0x"), "not a number"),
        (call(1, "mpi_bad_", "-1.000000"), "below 0"),
        (call(1, "mpi_bad_", 1, calls="1.5"), "Call"),
        (call(1, "mpi_bad_", 1)[:-2], "cut short"),
        (call(7, "mpi_bad_", 1), "no counters"),
        (call(0, "mpi_bad_", 1, size=2**64 - 1), "64 bits"),
        (["FAP", "mpi_bad_"], "among the MPI records"),
    ],
)
def test_a_damaged_row_is_refused_with_its_line(row, cause, tmp_path):
    path = job(tmp_path, [call(0, "mpi_send_", 1, size=8), row])
    message = refusal("mpi", path)
    assert f":{line_of(path, 'mpi_bad_')}:" in message and cause in message
    run("get", "elapsed_time", path)


def test_a_repeated_row_is_refused(tmp_path):
    path = job(tmp_path, [call(0, "mpi_send_", 1), call(1, "mpi_send_", 1), call(0, "mpi_send_", 1)])
    assert "duplicate row for mpi_send_ of process 0" in refusal("get", "mpi_time", path)


def test_a_streamed_job_of_the_real_shape_gives_the_generators_truth(synth):
    folder = synth(
        "--cpu", "a64fx", "--ranks", 512, "--threads", 3, "--deal", "--mpi-latency", 0.5, "--runs", "1-2"
    )
    truth = {
        (r, e): int(t)
        for r, _, n, e, t in csv.reader((folder.parent / "truth.tsv").open(), "excel-tab")
        if n == "1"
    }
    found = rows("get", "mpi_time,mpi_calls,mpi_bytes", folder)
    assert len(found) == 4
    for row in found:
        expected = [truth[row["region"], name] for name in ("mpi_microseconds", "mpi_calls", "mpi_bytes")]
        assert [round(row["mpi_time"] * 1e6), row["mpi_calls"], row["mpi_bytes"]] == expected
    assert value("mpi_time", folder, "-r", "sparse_rows", "-p", 511) == approx(0.5 + 12 * 10e-6)
