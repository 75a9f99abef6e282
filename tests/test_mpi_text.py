"""MPI in text reports: fapp's section, as the User's Guide describes it, and fipp's samples."""

from pytest import approx
from support import document, refusal
from test_text_generated import ask, banner, report, table

HEADING = "Elapsed(s) Wait(s) Byte Call ( 0-4K 4K-64K 64K-1024K 1024KB-)"


def region(scope, total, *lines, calls=4, name="solve 1"):
    heading = ("Kind " if scope == "Application" else "") + HEADING
    return banner(scope) + table(
        heading, f"{total} 0.0 ---- {calls} {calls} 0 0 0 {name}", "--------", *lines
    )


def fapp(*blocks, ranks="0 - 1"):
    times = banner("Application") + table(
        "Kind Elapsed(s) Call", "AVG 9.0 1.0 solve 1", "MAX 10.0 1", "MIN 8.0 1"
    )
    for process, seconds in enumerate([10.0, 8.0]):
        times += banner(f"Process {process}") + table("Elapsed(s) Call", f"{seconds} 1 solve 1")
    sections = "Basic profile\n" + times, "MPI profile\n" + "".join(blocks)
    return report(*sections, tool="Advanced Performance", ranks=ranks)


AVERAGES = region(
    "Application",
    3.0,
    "AVG 3.0 0.5 12.0 4.0 4.0 0.0 0.0 0.0 mpi_bcast_",
    "MAX 4.0 1.0 12.0 4 4 0 0 0",
    "MIN 2.0 0.0 12.0 4 4 0 0 0",
)
FIRST = region(
    "Process 0",
    2.0,
    "1.5000 0.5000 12.5000 4 4 0 0 0 mpi_bcast_",
    "0.5000 0.0000 8.0000 5 5 0 0 0 MPI_Startall",
    "-- -- ( 8.0000) ( 5) ( 5) (0) (0) (0) (MPI_Send_init)",
    calls=9,
)
SECOND = region("Process 1", 4.0, "4.0000 1.0000 12.0000 4 4 0 0 0 mpi_bcast_")


def test_all_processes_printed():
    text = fapp(AVERAGES, FIRST, SECOND)
    (row,) = ask(text, "get", "mpi_time,mpi_bytes,mpi_calls,load_balance,communication_efficiency")
    assert list(row.values())[2:] == [6, 50 + 40 + 48, 13, 75, 80]
    assert [row["mpi_ratio"] for row in ask(text, "export", "-P")] == [20, 50]
    first = ask(text, "mpi")[0]
    assert (first["function"], first["seconds"], first["max_process"]) == ("MPI_Bcast", 5.5, 1)


def test_with_processes_left_out_the_balance_is_unknown():
    text = fapp(AVERAGES, SECOND, ranks="0 - 99")
    (row,) = ask(text, "get", "mpi_time,mpi_ratio,load_balance,parallel_efficiency")
    assert list(row.values())[2:] == [300, approx(100 / 3), None, 60]
    (only,) = ask(text, "mpi")
    assert (only["calls"], only["max_seconds"], only["max_process"]) == (400, 4, None)


def test_a_process_without_a_block_has_no_time_of_0():
    assert [row["mpi_time"] for row in ask(fapp(AVERAGES, SECOND), "get", "mpi_time", "-P")] == [None, 4]


def test_damage():
    text = fapp(FIRST, SECOND.replace("4.0000", "4.0o00"))
    line = 1 + text[: text.index(b"4.0o00")].count(b"\n")
    assert f":{line}: '4.0o00' is not a number" in refusal("mpi", "-", stdin=text)


def test_a_lost_row_is_missed_in_its_total():
    timeless = FIRST.replace("1.5000", "2.0000")
    for block in (FIRST, timeless):
        text = fapp(block.replace("  0.5000 0.0000 8.0000 5 5 0 0 0 MPI_Startall\n", ""), SECOND)
        line = 1 + text[: text.index(b"---- 9")].count(b"\n")
        assert f":{line}: the MPI functions below do not add up" in refusal(
            "get", "mpi_time", "-", stdin=text
        )


def test_lost_rows_of_the_application():
    assert "calls MPI_Startall in region 'solve', but the application has no rows" in refusal(
        "get", "mpi_time", "-", stdin=fapp(AVERAGES, FIRST, SECOND, ranks="0 - 99")
    )


def test_a_process_loses_a_whole_region():
    def job(mean):
        averages = AVERAGES.replace("AVG 3.0", f"AVG {mean}")
        return fapp(
            averages, region("Process 0", 1.0, "1.0 0.0 8.0 4 4 0 0 0 mpi_send_", name="other 2"), SECOND
        )

    assert "do not give the application's AVG" in refusal("mpi", "-", stdin=job(3.0))
    for mean_of_all_or_of_callers in (2.0, 4.0):
        assert ask(job(mean_of_all_or_of_callers), "get", "mpi_time", "-r", "solve")[0]["mpi_time"] == 4


def test_all_has_the_calls_of_its_regions():
    def job(calls):
        whole = region(
            "Process 1", 4.0, f"4.0 1.0 12.0 {calls} {calls} 0 0 0 mpi_bcast_", calls=calls, name="all 0"
        )
        return fapp(SECOND, whole)

    assert ask(job(4), "get", "mpi_time", "-p", 1, "-r", "solve")[0]["mpi_time"] == 4
    assert "4 calls of MPI_Bcast in region 'solve', but 3 in 'all'" in refusal("mpi", "-", stdin=job(3))


def test_fipp_gives_estimates(shared):
    path = shared / "corpus/fipp-text/k-hybrid-cpp.txt"
    answer = document("get", "mpi_time,mpi_ratio", path, "-p", 0)
    assert (answer["rows"][0]["mpi_time"], answer["rows"][0]["mpi_ratio"]) == approx((5.47, 547 / 77.3044))
    assert any("estimates" in warning for warning in answer["warnings"])
    assert "only samples" in refusal("mpi", path)
    assert "only samples" in refusal("get", "mpi_bytes", path)
