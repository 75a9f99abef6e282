"""fapp output that has MPI records but no counters. Its text form is in test_mpi_text.py."""

import re

import pytest
from pytest import approx
from support import DATA, copy_files, document, refusal, rows, run, saved, value


def stripped(text):
    text = re.sub(r"(?s)<cpupa>.*?</cpupa>", "", text).replace('"Hz">100000000', '"Hz">0')
    return re.sub(r".*FAPP-cpupa.*\n", "", text).replace('frequency","100000000"', 'frequency","0"')


def near(cell):
    return approx(cell, rel=1e-4) if isinstance(cell, (int, float)) else cell


@pytest.fixture
def real(a64fx, tmp_path):
    return saved(tmp_path, stripped((a64fx / "mpi-excerpt/pa1.csv").read_text()), "mpi.csv")


def test_the_real_excerpt(real):
    first = rows("mpi", real, "-r", "all")[0]
    assert (first["function"], first["calls"], first["seconds"]) == ("MPI_Bcast", 3 * 27650, 3.987138)
    assert first["percent"] == approx(100 * 3.987138 / (9.201833 + 9.199759 + 8.633102))
    assert rows("mpi", real, "-r", "loop0", "-p", 412)[0]["seconds"] == 0.0783
    (row,) = rows("get", "mpi_time,elapsed_time,calls,threads", real, "-r", "loop0")
    assert list(row.values())[2:] == [0.404378, 1.124667, 3, 9]
    assert "512 processes, but only 3" in " ".join(document("mpi", real)["warnings"])
    assert "gflops" in refusal("get", "gflops", real)


def test_a_report(real):
    answer = document("report", real, "-r", "loop0")
    assert answer["time_split"][0]["mpi"] == approx(100 * 0.404378 / (1.119458 + 1.124667 + 1.124121))
    assert answer["mpi_calls"][0]["function"] == "MPI_Sendrecv"


@pytest.mark.parametrize("form", ["csv", "xml"])
@pytest.mark.parametrize("layout", ["hybrid", "flat"])
def test_it_gives_what_the_file_with_counters_gives(synth, form, layout, tmp_path):
    options = "--format", form, "--layout", layout, "--mpi", "--slow-rank", "1:1.5", "--runs", 1
    whole = synth("--cpu", "a64fx", *options) / f"pa1.{form}"
    bare = saved(tmp_path, stripped(whole.read_text()), whole.name)
    names = "mpi_time,mpi_ratio,load_balance,elapsed_time,calls"
    for question in (["mpi"], ["mpi", "-P"], ["get", names], ["get", names, "-P"]):
        expected = [[near(cell) for cell in row.values()] for row in rows(*question, whole)]
        assert [list(row.values()) for row in rows(*question, bare.parent)] == expected != []
    for command in ("report", "check", "info", "export"):
        assert run(command, bare).stdout


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"1.119458"', '"1,119458"', ":23: field 6"),
        ('"1.119458"', '"-"', ":23: process 1 has no elapsed time"),
        ('"1","loop1","1","1.298660"', '"1","loop0","1","1.298660"', ":24: process 1 has no elapsed time"),
        ('"1","loop0","1","1.119458"', '"1","other","1","1.119458"', "in region 'loop0', but no time"),
        ('"9","all","0","-","mpi_sendrecv_"', '"9","all","0","-","mpi_send_"', "but 0 in 'all'"),
    ],
)
def test_damage(real, old, new, cause):
    real.write_text(real.read_text().replace(old, new))
    assert cause in refusal("mpi", real)


def test_every_cut_among_the_records_is_refused(real):
    lines = real.read_text().splitlines(keepends=True)
    for count in range(30, len(lines)):
        real.write_text("".join(lines[:count]))
        assert re.search("cut short|row was lost", refusal("mpi", real))


def test_without_a_clock_the_last_process_may_have_the_fewest_rows(real):
    text = real.read_text().replace('"511","2200"', '"511","-"')
    real.write_text(text[: text.index('"FAPP-mpi-cost","0","412","loop1"')])
    assert value("mpi_time", real, "-r", "loop1", "-p", 412) == 0


def test_beside_counters_it_is_passed_over_unless_named_like_a_run(real):
    folder = copy_files(real.parent, DATA / "a64fx/pa1.csv")
    assert value("flop", folder, "-r", "all") == value("flop", DATA / "a64fx/pa1.csv", "-r", "all")
    assert "mpi.csv, which has no counters" in " ".join(document("info", folder)["warnings"])
    real.rename(folder / "pa2.csv")
    assert "pa2.csv: has no counters" in refusal("info", folder)
