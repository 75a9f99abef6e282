"""A lost MPI row is refused wherever other rows or runs show the loss, and sound files are not."""

import re

import pytest
from mpi_files import call, job
from support import document, refusal, rows, run, saved, value

READERS = [["mpi"], ["get", "mpi_time"], ["get", "load_balance", "-r", "loop1"], ["report"], ["check"]]


@pytest.fixture(scope="module")
def real(a64fx):
    return (a64fx / "mpi-excerpt/pa1.csv").read_text()


def without(text, process, region, function):
    """Of CSV or XML."""
    pattern = rf'"FAPP-mpi-cost","0","{process}","{region}","\d+","-","{function}".*\n'
    if text.startswith("<"):
        start = text.index(f'<process id="{process}"', text.index(f'<region name="{region}"'))
        return text[:start] + re.sub(
            rf'(?s)<function name="{function}".*?</function>', "", text[start:], count=1
        )
    changed, count = re.subn(pattern, "", text)
    assert count
    return changed


def lose(path, *row):
    path.write_text(without(path.read_text(), *row))


@pytest.mark.parametrize("command", READERS)
def test_all_lacks_a_row_that_a_region_has(real, command, tmp_path):
    path = saved(tmp_path, without(real, 9, "all", "mpi_sendrecv_"))
    assert "process 9 has 234 calls of MPI_Sendrecv in region 'loop0', but 0 in 'all'" in refusal(
        *command, path
    )
    run("get", "elapsed_time", path)


def test_all_has_fewer_calls_than_a_region(real, tmp_path):
    def edited(calls):
        return saved(tmp_path, real.replace('"0","1018","1018"', f'"0","{calls}","{calls}"', 1))

    assert "21 calls of MPI_Barrier in region 'loop0', but 20 in 'all'" in refusal("mpi", edited(20))
    # The regions have 21 and 8, but one may lie within the other.
    assert value("mpi_time", edited(21), "-r", "loop0", "-p", 1) == 0.155376


@pytest.mark.parametrize("function", ["Init", "Finalize", "Bcast", "Allreduce", "Gather"])
@pytest.mark.parametrize("process", [1, 412])
def test_a_rank_lacks_a_call_that_all_make(real, process, function, tmp_path):
    path = saved(tmp_path, without(real, process, "all", f"mpi_{function.lower()}_"))
    assert f"process {process} has no row for MPI_{function} in 'all'" in refusal("get", "mpi_time", path)


def test_a_rank_lacks_all_its_rows(real, tmp_path):
    path = saved(tmp_path, without(real, 9, r"\w+", r"\w+"))
    assert "process 9 has no row" in refusal("report", path)
    found = {row["kind"]: row["severity"] for row in rows("check", path)}
    assert found["mpi_records_missing"] == "error"


def test_sound_ranks_may_differ(real, tmp_path):
    split = without(real, 9, "all", "mpi_bcast_").replace("mpi_comm_size_", "mpi_comm_split_")
    alone = without(without(real, 9, "all", "mpi_bcast_"), 412, "all", "mpi_bcast_")
    two_programs = real.replace("mpi_init_", "MPI_Init_thread", 1)
    at_the_edge = without(real, 9, r"\w+", "mpi_sendrecv_")
    no_whole = re.sub(r'.*"all".*\n', "", real)
    for text in real, split, alone, two_programs, at_the_edge, no_whole:
        assert value("mpi_time", saved(tmp_path, text), "-r", "loop0", "-p", 1) == 0.155376


def runs(synth, form="csv", ranks=4):
    return synth(
        "--cpu", "a64fx", "--format", form, "--ranks", ranks, "--threads", 2, "--mpi", "--runs", "1-3"
    )


# A job of over 4 MiB is streamed, and a smaller one held.
SHAPES = pytest.mark.parametrize(("form", "ranks"), [("csv", 4), ("csv", 600), ("xml", 4), ("xml", 96)])


@SHAPES
def test_another_run_shows_the_loss(synth, form, ranks):
    folder = runs(synth, form, ranks)
    assert (sum(file.stat().st_size for file in folder.iterdir()) > 4 << 20) == (ranks > 4)
    assert not [row for row in rows("check", folder) if row["kind"].startswith("mpi")]
    lose(folder / f"pa1.{form}", 2, "dense_kernel", "mpi_isend_")
    for command in (["mpi"], ["get", "mpi_time"], ["report"], ["check"]):
        message = refusal(*command, folder)
        assert f"pa1.{form}: process 2 has no row for MPI_Isend in region 'dense_kernel'" in message


@SHAPES
@pytest.mark.parametrize("region", ["all", "dense_kernel"])
def test_check_finds_a_loss_in_any_run(synth, form, ranks, region):
    folder = runs(synth, form, ranks)
    before = rows("mpi", folder)
    lose(folder / f"pa3.{form}", 2, region, "mpi_isend_")
    assert rows("mpi", folder) == before
    for command in (["check"], ["get", "mpi_time@3"]):
        assert re.search(rf"pa3.{form}\S* process 2 .* MPI_Isend", refusal(*command, folder))


@pytest.mark.parametrize("ranks", [4, 600])
def test_check_finds_changed_counts_in_any_run(synth, ranks):
    path = runs(synth, ranks=ranks) / "pa3.csv"
    text, row = path.read_text(), r'("all",.*"mpi_barrier_",.*,)"6","6"'
    path.write_text(re.sub(row, r'\1"1","1"', text, count=1))
    assert "but 1 in 'all'" in refusal("check", path.parent)
    path.write_text(re.sub(row, r'\1"6","5"', text, count=1))
    assert re.search(r"pa3.csv:\d+: the size bins of MPI_Barrier", run("check", path.parent).stderr)


SEND, RECEIVE = call(0, "mpi_send_", 1), call(1, "mpi_recv_", 2)


def two_runs(folder, first, second):
    job(folder, first, (10, 10, 10))
    job(folder, second, (10, 10, 10), name="pa2.csv", event="0x80c1")
    return folder


@pytest.mark.parametrize(
    "second",
    [
        [call(0, "mpi_send_", 1, 2), RECEIVE, call(2, "mpi_recv_", 2)],
        [SEND, call(2, "mpi_recv_", 2)],
        [SEND, call(1, "mpi_irecv_", 2)],
        [SEND, RECEIVE, call(1, "mpi_test_", 1)],
        [SEND, RECEIVE, *(call(rank, "mpi_file_read_", 1) for rank in range(3))],
    ],
    ids=["more tasks", "another worker", "another function", "polling", "a restart"],
)
def test_runs_of_a_program_whose_calls_vary(second, tmp_path):
    assert value("mpi_time", two_runs(tmp_path, [SEND, RECEIVE], second)) == 3
    run("check", tmp_path)


def test_polling_does_not_hide_a_loss(tmp_path):
    folder = two_runs(
        tmp_path, [SEND, call(1, "mpi_test_", 1, 7)], [SEND, RECEIVE, call(1, "mpi_test_", 1, 9)]
    )
    assert "process 1 has no row for MPI_Recv" in refusal("mpi", folder)


def test_calls_that_their_bins_contradict_are_unknown(tmp_path):
    path = job(tmp_path, [call(0, "mpi_send_", 1, 5, 8, (1, 1, 1, 1))])
    (row,) = rows("mpi", path)
    assert (row["seconds"], row["calls"], row["under_4k"]) == (1, None, None)
    assert "size bins of MPI_Send" in " ".join(document("get", "mpi_calls", path)["warnings"])
