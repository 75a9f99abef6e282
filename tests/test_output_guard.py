"""No command replaces what it reads, or writes under the ending of another format."""

import os
import shutil
import subprocess

import pytest
from support import DATA, PROFFX, refusal, run, saved

LISTING = (DATA / "loops/kernels.lst").read_bytes()


@pytest.fixture
def tree(tmp_path):
    shutil.copytree(DATA / "loops", tmp_path / "src/deep")
    return tmp_path


def assert_spared(file, *arguments, **options):
    before = file.read_bytes()
    assert "would be lost" in refusal(*arguments, "-o", file, **options)
    assert file.read_bytes() == before


@pytest.mark.parametrize("name", ["step.F77x", "Makefile", "notes.txt"])
@pytest.mark.parametrize("command", [("loops",), ("report", DATA / "loops/fipp.txt")])
def test_a_file_among_the_sources(tree, command, name):
    file = saved(tree / "src/deep", "do i = 1, n\n", name)
    assert_spared(file, *command, "--listing", DATA / "loops", "--source", tree / "src")


@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize("option", ["--source", "--listing"])
def test_a_link_to_a_file_in_a_folder(tree, link, option):
    link(tree / "src/deep/kernels.f90", tree / "answer.csv")
    assert_spared(tree / "answer.csv", "loops", "--listing", DATA / "loops", option, tree / "src")


def test_a_file_that_a_folder_links_to(tree):
    file = saved(tree, LISTING, "outside")
    (tree / "src/link").symlink_to(file)
    assert_spared(file, "loops", "--listing", tree / "src")


def test_a_listing_under_an_ending_of_ours(tree):
    assert_spared(saved(tree / "src", LISTING, "build.csv"), "loops", "--listing", tree / "src")


def test_standard_input(tmp_path):
    file = saved(tmp_path, LISTING, "make.log")
    with open(file) as stdin:
        done = subprocess.run(
            [PROFFX, "loops", "--listing", "-", "-o", file], stdin=stdin, capture_output=True
        )
    assert (done.returncode, file.read_bytes()) == (1, LISTING)


def test_the_parameters(tmp_path):
    file = saved(tmp_path, "profile,n\na64fx,1\n", "sheet.csv")
    assert_spared(file, "compare", DATA / "a64fx", "--params", file)


@pytest.mark.parametrize("name, part", [("cut.csv", slice(9000)), ("pa1.csv", slice(9000, None))])
def test_a_damaged_profile_that_is_passed_over(tmp_path, name, part):
    file = saved(tmp_path, (DATA / "a64fx/pa1.csv").read_bytes()[part], name)
    assert_spared(file, "compare", DATA / "a64fx", tmp_path, "--keep-going")


def test_a_path_that_is_no_profile(tmp_path):
    file = saved(tmp_path, "the job failed\n", "job.out")
    assert_spared(file, "compare", DATA / "a64fx", file, "--keep-going")


@pytest.mark.parametrize(
    "command, name",
    [
        (("loops", "--listing", ".", "--source", "."), "src/loops.csv"),
        (("top", "src/deep"), "src/deep/top.txt"),
        (("get", "calls", DATA), "calls"),
        (("plot", "roofline", DATA / "a64fx"), "roofline"),
    ],
)
def test_an_earlier_answer_is_replaced(tree, command, name):
    run(*command, "-o", name, cwd=tree)
    first = (tree / name).read_text()
    run(*command, "-o", name, cwd=tree)
    assert (tree / name).read_text() == first != ""


@pytest.mark.parametrize("name", ["r.pdf", "r.XLSX", "r.html", "r.csv.gz", "step.c", "step.F90"])
@pytest.mark.parametrize("form", [(), ("--format", "csv")])
def test_an_ending_of_another_format_is_refused(tmp_path, name, form):
    assert "does not write" in run("get", "calls", *form, "-o", tmp_path / name, code=2).stderr
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("name, start", [("r.htm", "<!"), ("a.pdf.JSON", "{")])
def test_the_last_ending_sets_the_format(tmp_path, name, start):
    run("report", "-o", tmp_path / name)
    assert (tmp_path / name).read_text().startswith(start)
