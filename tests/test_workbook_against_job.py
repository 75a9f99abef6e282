"""A book holds one CMG, so its counts are never held against the totals of a whole job."""

import pytest
from pytest import approx
from support import document, refusal, run, value


@pytest.fixture
def book(shared):
    return shared / "corpus/workbooks/axhelm-0.xlsm"


def said(*arguments):
    result = run(*arguments)
    return " ".join((result.stdout + result.stderr).split())


@pytest.mark.parametrize("command", ["diff", "compare"])
def test_a_book_does_the_work_of_its_own_job(book, a64fx, command):
    text = said(command, book, a64fx / "axhelm-0")
    assert "the work differs" not in text and "-fold" not in text
    assert "the files hold different parts of their jobs" in text


def test_work_that_was_halved_is_not_called_doubled(book, a64fx):
    tuned = a64fx / "axhelm-1"
    flop = next(row for row in document("diff", book, tuned)["metrics"] if row["name"] == "flop")
    assert flop["unit"] == "per thread"
    assert flop["base"] == approx(value("flop", book) / 12)
    assert flop["new"] == approx(value("flop", tuned, "-r", "axhelm_kernel") / 48)
    assert "0.512 x the flop in each thread" in said("diff", book, tuned)


def test_a_job_of_unknown_size_does_not_scale(book, a64fx):
    assert "whose size it does not tell" in refusal("scale", book, a64fx / "axhelm-0")


def test_a_book_says_nothing_of_mpi(book):
    assert "computation and any MPI" in said("report", book, "-r", "*")
    for question in (["mpi"], ["get", "mpi_time"]):
        assert "the job's CSV files have them" in refusal(*question, book)


def test_a_book_is_called_a_book(book, shared):
    assert "the base is workbook (Excel)" in said("diff", book, shared / "corpus/fapp-text/strong-27.txt")
