"""Advice that suits the build: its language, its options and the registers that it lacks."""

import pytest
from loop_files import fipp, function, listing, messages, quotes, tree
from support import DATA, SHARED, document, run

AXHELM = SHARED / "corpus/a64fx/axhelm-1", "--listing", SHARED / "corpus/compiler/axhelm-1.optmsg"
DENSE = DATA / "a64fx", "-r", "dense_kernel"
START, STOP = 'fapp_start("dense_kernel", 2, 0);', 'fapp_stop("dense_kernel", 2, 0);'
FORTRAN = "subroutine f\ndo\n\nend do\nend"


def spellings(*arguments):
    found = document(*arguments)["techniques"]
    return " | ".join(row[name] or "" for row in found for name in ("fortran", "c", "clang"))


def test_each_loop_is_told_of_the_registers_that_it_lacks(tmp_path):
    log = messages("a.f90", ("8665o", 2), ("8666o", 12), ("8673o", 22))
    tree(tmp_path, {"log": log, "fipp.txt": fipp(("f", 2, 4), ("f", 12, 14), ("f", 22, 24))})
    for command, mark in ("loops", "\na.f90:"), ("report", "The loop at a.f90:"):
        parts = run(
            command, tmp_path / "fipp.txt", "--listing", tmp_path, *["--full"] * (command == "report")
        )
        told = [
            [kind for kind in "ifp" if f"swp_{kind}reg" in part.lower()] for part in parts.stdout.split(mark)
        ]
        assert told[1:] == [["i"], ["f"], ["p"]]
    found = spellings("loops", "--listing", tmp_path)
    assert all(f"-Kswp_{kind}reg_rate" in found and f"SWP_{kind.upper()}REG_RATE" in found for kind in "ifp")


@pytest.mark.parametrize(
    "words, offered", [("a and b are in an EQUIVALENCE.", False), ("words.", False), ("Pointer p.", True)]
)
def test_noalias_is_for_pointers(tmp_path, words, offered):
    tree(tmp_path, {"log": messages("a.f90", ("6222s", 2, words))})
    assert ("-Knoalias" in spellings("loops", "--listing", tmp_path)) == offered


@pytest.mark.parametrize(
    "code, option, options, offered",
    [
        ("6125s", "-Kilfunc", "-O2", True),
        ("6125s", "-Kilfunc", "-Kopenmp,fast", False),
        ("6125s", "-Kilfunc", "-Kfast -Knoilfunc", True),
        ("6125s", "-Kilfunc", "-c\n    Effective options    : -O3\n        -Kilfunc=procedure", False),
        ("6146s", "-Ksimd=2", "-Ksimd=2", False),
        ("6146s", "-Ksimd=2", "-Ksimd=2,simd=auto", True),
        ("6101s", "-Kloop_fission", "-Kfast", False),
        ("6101s", "-Kloop_fission", "-Kfast,loop_nofission", True),
        ("6101s", "-Kocl", "-Kfast,ocl", False),
        ("6101s", "LOOP_FISSION_TARGET", "-Kfast,ocl", True),
    ],
)
def test_an_option_that_is_on_is_not_advised(tmp_path, code, option, options, offered):
    text = listing("a.f90", FORTRAN, options=options) + messages("a.f90", (code, 2))
    tree(tmp_path, {"a.lst": text, "fipp.txt": fipp(("f_", 2, 4))})
    for command in "loops", "report":
        assert (option in spellings(command, tmp_path / "fipp.txt", "--listing", tmp_path)) == offered


def test_advice_from_counters_heeds_a_real_listings_options():
    arguments = "report", AXHELM[0]
    plain, heeded = (
        spellings(*arguments),
        spellings(*arguments, "--listing", SHARED / "corpus/compiler/cxx.lst"),
    )
    for option in "-Kprefetch_sequential=soft", "-Kswp ", "-Kloop_fission":
        assert option in plain and option not in heeded
    assert "-Kprefetch_stride" in heeded and "-Kswp_strong" in heeded


@pytest.mark.parametrize("form", ["table", "html"])
def test_the_language_is_that_of_the_messages(form):
    text = run("report", *AXHELM, "--format", form).stdout
    assert (
        "#pragma loop" in text and "!OCL" not in text and "-ffj" not in text and "are for Fortran" not in text
    )
    text = run("report", *AXHELM, "--format", form, "--language", "fortran").stdout
    assert "!OCL" in text and "#pragma" not in text


def test_without_a_build_the_text_says_whose_options_it_shows():
    assert "Options are for Fortran" in run("report", *DENSE).stdout
    assert "Options are for Fortran" not in run("report", *DENSE, "--language", "c").stdout


def test_in_a_mixed_build_each_loop_has_its_language(tmp_path):
    log = messages("a.f90", ("6208s", 2))
    log += "b.c:12:1: remark: loop not vectorized: cannot identify array bounds [-Rpass-analysis]\n"
    tree(tmp_path, {"log": log, "fipp.txt": fipp(("f_", 2, 4), ("g", 12, 14))})
    _, fortran, c = run("report", tmp_path / "fipp.txt", "--listing", tmp_path, "-r", "all").stdout.split(
        "The loop at"
    )
    assert "!OCL" in fortran and "#pragma" not in fortran
    assert "#pragma clang" in c and "!OCL" not in c and "#pragma loop" not in c


def marked(call):
    return f"int main() {{\n{START}\n{call}\n{STOP}\nother(1);\n}}"


@pytest.mark.parametrize(
    "files",
    [
        {"main.cpp": marked("kernel<8>(1);"), "variant.cpp": function("kernel")},
        {"main.c": marked("step();"), "step.c": "void step() {\nstep();\nkernel(1);\n}"},
        {"main.f90": f"program p\ncall {START[:-1]}\ncall kernel(1)\ncall {STOP[:-1]}\nend"},
    ],
)
def test_a_region_that_starts_in_another_file_has_the_loops_that_it_calls(tmp_path, files):
    log = messages("k.cpp", ("8668o", 2), ("8664o", 7))
    tree(tmp_path, {"log": log, "k.cpp": function("kernel") + function("other"), **files})
    ((_, cause, text),) = quotes(*DENSE, "--listing", tmp_path / "log", "--source", tmp_path)
    assert cause == "too_many_instructions" and "k.cpp:2" in text


def test_a_marker_that_was_not_looked_for_is_not_denied(tmp_path):
    files = {"log": messages("k.cpp", ("8668o", 2)), "k.cpp": function("f") * 2, "main.c": marked("f(1);")}
    arguments = *DENSE, "--listing", tree(tmp_path, files) / "log"
    assert "add --source" in quotes(*arguments)[0][2]
    assert "lines 2 and 4 of" in quotes(*arguments, "--source", tmp_path)[0][2]


@pytest.mark.parametrize(
    "code, option", [("6146s", "-Ksimd=2"), ("6125s", "-Kilfunc"), ("6208s", "NORECURRENCE")]
)
def test_a_fix_that_can_change_results_says_so(tmp_path, code, option):
    found = document("loops", "--listing", tree(tmp_path, {"log": messages("a.f90", (code, 2))}))[
        "techniques"
    ]
    (caveat,) = (row["caveat"] for row in found if option in (row["fortran"] or ""))
    assert "results" in caveat or "rounding" in caveat
