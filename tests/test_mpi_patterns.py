"""Ways of using MPI that need advice of their own, on synthetic jobs."""

import re

import pytest
from mpi_files import call, job
from pytest import approx
from support import document, run


def prose(*arguments, **options):
    return " ".join(run(*arguments, **options).stdout.split())


def everywhere(function, *rest):
    return [call(process, function, *rest) for process in (0, 1)]


@pytest.mark.parametrize(
    ("function", "calls", "size", "rule"),
    [
        ("mpi_barrier_", 200_000, 0, "mpi_barriers"),
        ("MPI::Comm::Barrier() const", 200_000, 0, "mpi_barriers"),
        ("mpi_file_write_all_", 10, 0, "mpi_files"),
        ("MPI::File::Write_all", 10, 0, "mpi_files"),
        ("MPI_Type_commit", 200_000, 0, "mpi_setup"),
        ("mpi_comm_split_f08_", 10, 0, "mpi_setup"),
        ("MPI::Init(int&, char**&)", 1, 0, "mpi_startup"),
        ("MPI_Initialized", 1, 0, "mpi_waiting"),
        ("MPI_Allreduce", 200_000, 3_200_000, "small_messages"),
    ],
)
def test_advice_fits_the_function(tmp_path, function, calls, size, rule):
    first = document("report", job(tmp_path, everywhere(function, 4, calls, size)))["advice"][0]
    assert first["rule"] == rule


def test_colons_in_parameters_do_not_hide_a_collective(tmp_path):
    name = "MPI::Comm::Bcast(void*, int, MPI::Datatype const&, int) const"
    path = job(tmp_path, [call(0, name, 0.1), call(1, name, 6)])
    assert document("report", path)["advice"][0]["rule"] == "collective_imbalance"


def test_a_rank_that_collects_from_all_the_others_is_named(tmp_path):
    # All work for 1 s. Rank 3 then receives for 9 s, the mean rank for 9 / 81: 8.89 s of 10 are at stake.
    path = job(tmp_path, [call(3, "mpi_recv_", 9, 80, 800)], seconds=[1, 1, 1, 10] + [1] * 77)
    first = document("report", path)["advice"][0]
    assert first["rule"] == "mpi_straggler"
    assert "Rank 3 spends 90.0 % of the time in MPI_Recv" in first["text"]
    assert "about 89 % of its time" in prose("report", path)
    assert "all made by 1 of the 81 ranks" in prose("report", path, "-r", "*")


def test_a_master_that_waits_beside_its_workers_is_no_straggler(tmp_path):
    path = job(tmp_path, [call(0, "mpi_recv_", 9.9, 80, 800)], seconds=[10] * 64)
    assert "mpi_straggler" not in [piece["rule"] for piece in document("report", path)["advice"]]


def test_among_equal_ranks_none_is_blamed(tmp_path):
    assert "works longest" not in prose("report", job(tmp_path, everywhere("mpi_bcast_", 4)))


def test_the_count_of_further_outliers_says_if_they_lie_on_both_sides(tmp_path):
    path = job(tmp_path, [call(rank, "mpi_wait_", 5) for rank in range(5)], seconds=[10] * 10)
    assert "(and 6 more ranks, above or below the median)" in prose("report", path, "-r", "*")


def test_instructions_spun_in_mpi_are_not_passed_off_as_work(tmp_path):
    # Twice the ranks compute for half the time and poll for the rest, with the same instructions each.
    small = job(tmp_path / "2", everywhere("mpi_bcast_", 0.001), event="0x0121")
    large = job(tmp_path / "4", [call(p, "mpi_bcast_", 5) for p in range(4)], [10] * 4, event="0x0121")
    assert "instruction_scaling of 50.0 % is no proof of more work" in prose("scale", small, large)


def test_mpi_samples_are_no_work_where_other_rows_do_not_tell_theirs(synth):
    text = (synth("--cpu", "a64fx", "--threads", 3, "--format", "fipp-xml") / "fipp.xml").read_text()
    row = (
        '<procedure func="MPI_Wait"><procedure_base_cost unit="hits">100</procedure_base_cost>'
        '<procedure_mpi_cost unit="hits">100</procedure_mpi_cost></procedure>'
    )
    waiting, count = re.subn(r'<thread id="0">\s*<cost>\s*<procedures>', lambda m: m[0] + row, text, count=1)
    before, after = (document("report", "-", stdin=each.encode())["rows"][0] for each in (text, waiting))
    assert count == 1
    for figure in ("thread_balance", "work_balance"):
        assert after[figure] == approx(before[figure])


def test_sampled_jobs_say_what_is_an_estimate(shared):
    campaign = shared / "corpus/campaign"
    assert re.search(
        r"lost [\d.]+ s in MPI, by an estimate from samples", prose("diff", campaign / "a0", campaign / "a1")
    )
    assert "ranks 97.9 % by elapsed time" in prose(
        "report", "-r", "all", shared / "corpus/fipp-text/k-imbalanced.txt"
    )


def test_a_report_has_one_figure_for_uncounted_time(a64fx):
    found = document("report", a64fx / "axhelm-0", "-r", "all")["time_split"][0]["uncounted"]
    assert found == approx(
        document("get", "uncounted_ratio", a64fx / "axhelm-0", "-r", "all")["rows"][0]["uncounted_ratio"]
    )
