"""The programs in examples/mark show what their headers say."""

import os

import pytest
from support import document


def test_c_with_openmp(recorder, counters):
    program = recorder.build("gcc", "examples/mark/stencil.c", "-fopenmp")
    recorder.record(program, events=None, env={"OMP_NUM_THREADS": "4", "OMP_WAIT_POLICY": "passive"})
    rows = recorder.rows("calls,elapsed_time,page_faults", "-T")
    expected = [("first_touch", 1, 0, 1)] + [("sweep", 0, thread, 50) for thread in range(4)]
    assert [(r["region"], r["region_number"], r["thread"], r["calls"]) for r in rows] == expected
    assert all(row["elapsed_time"] > 0 for row in rows)
    assert rows[0]["page_faults"] == recorder.pages(2000)


def test_fortran(recorder, counters):
    program = recorder.build("gfortran", "examples/mark/relax.f90")
    # The switch for huge pages is inherited over exec. PR_SET_THP_DISABLE is 41.
    small_pages = (
        "import ctypes, os, sys; ctypes.CDLL(None).prctl(41, 1, 0, 0, 0); os.execv(sys.argv[1], ['relax'])"
    )
    assert "warning" not in recorder.record("python3", "-c", small_pages, program)
    assert recorder.get("calls") == {"first_touch": 1, "relax": 20}
    pages = 8 * 2**20 // os.sysconf("SC_PAGESIZE")
    assert recorder.get("page_faults")["first_touch"] == pytest.approx(pages, abs=20)


def test_fortran_pauses_resumes_and_detaches(recorder):
    source = recorder.directory / "control.f90"
    calls = ["proffx_mark_resume", "proffx_mark_pause", "fipp_start", "fipp_stop", "proffx_mark_resume"]
    region = "call proffx_mark_begin('a b  ')\ncall proffx_mark_end('a b' // char(0))\n"
    source.write_text("".join(f"call {name}\n{region}" for name in [*calls, "proffx_mark_detach"]) + "end\n")
    recorder.record(recorder.build("gfortran", source), options=["--start-paused"])
    assert recorder.get("calls") == {"a b": 3, "fipp": 1}


@pytest.mark.parametrize("inside", [False, True])
def test_mpi_shows_the_planted_imbalance(recorder, mpirun, inside):
    program = recorder.build("mpicc", "examples/mark/imbalance.c")
    launcher = [mpirun, "-n", 4]
    recorder.run(*(launcher + recorder.prefix() if inside else recorder.prefix() + launcher), program)
    rows = recorder.rows("calls,elapsed_time", "-P", "-r", "compute")
    assert [(row["process"], row["calls"]) for row in rows] == [(rank, 5) for rank in range(4)]
    assert max(rows, key=lambda row: row["elapsed_time"])["process"] == 2
    assert rows[2]["elapsed_time"] >= 0.6
    report = document("report", recorder.folder, "-r", "compute")
    assert (report["outliers"][0]["process"], report["outliers"][0]["cause"]) == (2, "imbalance")
    assert "rank_imbalance" in {row["rule"] for row in report["advice"]}


@pytest.mark.parametrize("compiler", ["gcc", "g++"])
def test_the_headers_serve_c_and_cxx_and_compile_away(recorder, compiler):
    source = recorder.directory / "headers.c"
    source.write_text(
        "#include <proffx_mark.h>\n#include <fj_tool/fapp.h>\n#include <fj_tool/fipp.h>\n"
        'int main(void) { const char *name = "a"; int number = 1; fipp_start(); proffx_mark_pause();\n'
        "proffx_mark_resume(); proffx_mark_begin(name); fapp_start(name, number, 0);\n"
        "fapp_stop(name, number, 0);\n"
        "proffx_mark_end(name); fipp_stop(); proffx_mark_detach(); return proffx_mark_active(); }\n"
    )
    recorder.record(recorder.build(compiler, source, "-Wextra", "-pedantic"))
    assert [(r["region"], r["region_number"]) for r in recorder.rows("calls")] == [
        ("a", 0),
        ("a", 1),
        ("fipp", 0),
    ]
    flags = ["-Wall", "-Wextra", "-Werror", "-DPROFFX_MARK_DISABLE", f"-I{recorder.root}/include"]
    recorder.run(compiler, *flags, source, "-o", "unlinked")
    recorder.run("./unlinked")


def test_the_triad_states_its_flop_and_bytes(recorder):
    program = recorder.build("gcc", "examples/mark/triad.c", "-fopenmp", "-DLENGTH=1000")
    said = recorder.run(*recorder.prefix(), program, env={"OMP_NUM_THREADS": "2"}).stdout
    assert said == f"flop {2 * 1000 * 100}, bytes {32 * 1000 * 100}\n"
    assert recorder.get("calls", by="thread") == {0: 1, 1: 1}
