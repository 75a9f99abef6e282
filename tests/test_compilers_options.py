"""The options and directives for GCC and LLVM: which are shown, and that their compilers accept them."""

import json
import re

import pytest
from compilers import CLANG, FLANG, GCC, GFORTRAN, GXX, OPTIMISED, REMARKS, directive_in, options_in
from loop_files import tree
from support import DATA, document, run

TECHNIQUES = json.loads((DATA / "rules/techniques.json").read_text())["techniques"]
SAMPLE = DATA / "a64fx"
C = """void k(double *__restrict a, const double *__restrict b) {
%s
    for (int i = 0; i < 64; i++)
        a[i] += b[i];
}
"""
FORTRAN = (
    "subroutine k(a, b)\n  real(8) :: a(64), b(64)\n  integer :: i\n%s\n  do i "
    "= 1, 64\n    a(i) = a(i) + b(i)\n  end do\nend\n"
)
CALL = (
    "double f(double);\nvoid k(int n, double *a) {\n  for (int i = 0; i < n; i++)\n    a[i] = f(a[i]);\n}\n"
)
FUJITSUS = re.compile(r"-K[a-zA-Z]|OCL|-ffj|-N[a-z]|#pragma (fj|loop|statement)|FLIB_|XOS_MMM")


def spellings(family):
    return json.loads((DATA / f"compilers/{family}.json").read_text())["spellings"]


@pytest.mark.parametrize("family", ["gcc", "llvm"])
def test_every_technique_is_spelt_or_left_out(family):
    own = spellings(family)
    assert list(own) == [technique["name"] for technique in TECHNIQUES]
    for technique in TECHNIQUES:
        entry = own[technique["name"]]
        if entry[f"{family}_c"] or entry[f"{family}_fortran"]:
            assert not FUJITSUS.search(json.dumps({**technique, **entry})), entry


@pytest.mark.parametrize("compiler", [GCC, GXX, GFORTRAN, CLANG, FLANG], ids=lambda each: each.program)
def test_every_option_and_directive_is_accepted_in_silence(compiler, tmp_path):
    texts = [entry[compiler.column] for entry in spellings(compiler.family).values()]
    trials = {(directive_in(text), *options_in(text)) for text in texts} - {("",)}
    assert len(trials) >= 10
    warnings = [] if compiler == FLANG else ["-Wall", "-Wextra"]
    for directive, *options in sorted(trials):
        source = (FORTRAN if compiler.fortran else C) % directive
        assert compiler.compile(tmp_path, source, *OPTIMISED, *warnings, *options) == "", (directive, options)


@pytest.mark.parametrize("compiler, directive", [(GCC, "#pragma GCC ivdip"), (FLANG, "!DIR$ VECTOR ALWAS")])
def test_a_mistyped_directive_would_not_be(compiler, directive, tmp_path):
    source = (FORTRAN if compiler.fortran else C) % directive
    assert "warning" in compiler.compile(tmp_path, source, *([] if compiler == FLANG else ["-Wall"]))


@pytest.mark.parametrize("family", ["gcc", "llvm"])
@pytest.mark.parametrize("language", ["fortran", "c"])
def test_no_report_has_fujitsus_options_for_another_compiler(shared, family, language):
    jobs = [SAMPLE, *(shared / "corpus/a64fx").glob("axhelm-*"), *(shared / "cases/signs").glob("*/")]
    assert len(jobs) > 10
    for job in jobs:
        words = ["report", job, "--full", "--compiler", family, "--language", language]
        answer = document(*words)
        assert not FUJITSUS.search(json.dumps(answer)), job
        assert all(row[f"{family}_{language}"] for row in answer["techniques"]), job


@pytest.mark.parametrize("form", ["table", "markdown", "html"])
def test_every_form_shows_the_chosen_compilers_options(a64fx, form):
    text = run("report", a64fx / "axhelm-0", "--compiler", "gcc", "--language", "c", "--format", form).stdout
    assert "#pragma GCC ivdep" in text and not FUJITSUS.search(text)


def test_without_a_choice_the_table_has_every_compiler(a64fx):
    row = next(
        row for row in document("report", a64fx / "axhelm-0")["techniques"] if row["name"] == "no_recurrence"
    )
    assert (row["fortran"], row["gcc_fortran"], row["llvm_c"]) == (
        "!OCL NORECURRENCE with -Kocl",
        "!GCC$ ivdep",
        "#pragma clang loop vectorize(assume_safety)",
    )
    assert "fujitsu, gcc" in run("report", SAMPLE, "--compiler", "intel", code=2).stderr.replace("|", ", ")


@pytest.mark.parametrize(
    "compiler, shown",
    [(GCC, "#pragma GCC ivdep"), (GFORTRAN, "!GCC$ ivdep"), (CLANG, "assume_safety"), (FLANG, "!$omp simd")],
)
def test_a_log_tells_the_compiler_and_the_language(a64fx, compiler, shown, tmp_path):
    log = compiler.log(tmp_path, (FORTRAN if compiler.fortran else C) % "")
    text = run(
        "report", a64fx / "axhelm-0", "--listing", tree(tmp_path, {"make.log": log}) / "make.log"
    ).stdout
    assert shown in text and not FUJITSUS.search(text)


@pytest.mark.parametrize(
    "files, shown",
    [
        ({"k.c": C % ""}, "#pragma loop norecurrence"),
        ({"k.c": C % "#pragma GCC unroll 2"}, "#pragma GCC ivdep"),
        ({"k.f90": FORTRAN % "!GCC$ unroll 2"}, "!GCC$ ivdep"),
        (
            {"k.f90": FORTRAN % "", "m.c": 'void m(void) { fapp_start("a", 1, 0); }\n'},
            "#pragma loop norecurrence",
        ),
    ],
)
def test_sources_alone_tell_them_too(a64fx, files, shown, tmp_path):
    assert shown in run("report", a64fx / "axhelm-0", "--source", tree(tmp_path, files)).stdout


def test_clang_mode_is_told_by_its_command_or_by_a_choice(tmp_path):
    log = CLANG.log(tmp_path, CALL)
    tree(tmp_path, {"bare": log, "fcc": f"mpifccpx -Ofast -Rpass=loop -c k.c\n{log}"})
    assert "-flto" in run("loops", "--listing", tmp_path / "bare").stdout
    assert not FUJITSUS.search(run("loops", "--listing", tmp_path / "bare").stdout)
    assert "-ffj-ilfunc" in run("loops", "--listing", tmp_path / "fcc").stdout
    assert "-ffj-ilfunc" in run("loops", "--listing", tmp_path / "bare", "--compiler", "fujitsu").stdout


def built(tmp_path, compiler, *options):
    words = [*options, *REMARKS[compiler.family]]
    log = f"{' '.join(compiler.command(*words))} -c k.c\n{compiler.compile(tmp_path, C % '', *words)}"
    return tree(tmp_path, {"make.log": log}) / "make.log"


@pytest.mark.parametrize("compiler", [GCC, CLANG], ids=lambda each: each.program)
@pytest.mark.parametrize(
    "options, said",
    [
        (["-mcpu=a64fx"], "k.c is not optimised at all"),
        (["-O3", "-O0"], "k.c is not optimised at all"),
        (["-O3"], "k.c is compiled without -mcpu=a64fx"),
        (["-O3", "-march=armv8.2-a+sve"], "k.c is compiled without -mcpu=a64fx"),
    ],
)
def test_a_wrong_build_is_the_first_thing_said(compiler, options, said, tmp_path):
    log = built(tmp_path, compiler, *options)
    assert run("loops", "--listing", log).stdout.startswith(said)
    assert document("report", SAMPLE, "--listing", log)["advice"][0]["text"].startswith(said)
    text = " ".join(run("report", SAMPLE, "-r", "dense_kernel", "--listing", log).stdout.split())
    assert 0 < text.find(said) < text.find("Try")


@pytest.mark.parametrize("compiler", [GCC, CLANG], ids=lambda each: each.program)
def test_without_its_command_the_vectors_tell(compiler, tmp_path):
    assert document("loops", "--listing", built(tmp_path, compiler, *OPTIMISED))["warnings"] == []
    for options, codes in (
        (["-O3"], ["untargeted"]),
        (OPTIMISED, []),
        ([*OPTIMISED, "-msve-vector-bits=512"], []),
    ):
        source = C.replace("64", "6400") % ""
        tree(tmp_path, {"bare": compiler.compile(tmp_path, source, *options, *REMARKS[compiler.family])})
        assert document("loops", "--listing", tmp_path / "bare")["warning_codes"] == codes, options


def test_records_without_a_loop_point_at_the_level(tmp_path):
    CLANG.compile(tmp_path, C % "", "-mcpu=a64fx", "-fsave-optimization-record")
    assert "built without optimisation" in " ".join(run("loops", "--listing", tmp_path).stdout.split())


def test_an_option_that_the_command_shows_is_not_advised(tmp_path):
    refused = (
        "k.c:3:5: missed: couldn't vectorize loop\nk.c:1:8: missed: not "
        "vectorized: relevant phi not supported\n"
    )
    for options, names in ("-O3", ["reorder_reduction", "fission"]), ("-Ofast", ["fission"]):
        tree(tmp_path, {"make.log": f"gcc {options} -mcpu=a64fx -fopt-info-vec-all -c k.c\n{refused}"})
        assert [row["name"] for row in document("loops", "--listing", tmp_path)["techniques"]] == names
