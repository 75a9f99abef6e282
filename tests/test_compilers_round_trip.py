"""With real compilers: `loops` names an obstacle, its advice is followed, and the loop becomes SIMD."""

import re
import subprocess
from dataclasses import dataclass

import pytest
from compilers import CLANG, FLANG, GCC, GFORTRAN, OLD_CLANG, directive_in, options_in
from support import BUILD, DATA, ROOT


def c(body, head="for (int i = 1; i < n; i++)", arguments="double *restrict b", above="", before=""):
    return (
        f"{above}\ndouble k(int n, double *restrict a, {arguments}, const int *restrict l) {{\n"
        f"    double s = 1; {before}\n    //HERE\n    {head} {{\n        {body}\n    }}\n    return s;\n}}\n"
    )


def fortran(body, head="do i = 2, n", declared="real(8) :: a(n), b(n)", below="", before=""):
    return (
        "subroutine k(n, a, b, l, s)\n  integer :: n, i, l(n)\n  "
        f"{declared}; real(8) :: s; {before}\n  !HERE\n"
        f"  {head}\n    {body}\n  end do\n{below}\nend\n"
    )


@dataclass
class Case:
    """Without `by_hand`, the technique's own options and directive are the fix."""

    compilers: list
    obstacle: str
    technique: str
    source: str
    by_hand: str = ""


C, FORTRAN = [GCC, OLD_CLANG, CLANG], [GFORTRAN, FLANG]
# Enough work for a gather to pay in LLVM's estimate.
C_GATHER = "double x = b[l[i]]; a[i] = ((((x + 1) * x + 2) * x + 3) * x + 4) / (x * x + 5);"
F_GATHER = "s0 = b(l(i)); a(i) = ((((s0 + 1) * s0 + 2) * s0 + 3) * s0 + 4) / (s0 * s0 + 5)"
C_SWITCH = "switch (l[i]) { case 0: a[i] += 1; break; case 1: a[i] *= 2; break; case 5: a[i] -= 7; break; }"
C_CHOICE = "double x = a[i], p = x + 1, q = x * 2, r = x - 7; x = l[i] == 0 ? p : x; x = l[i] == 1 ? q : x;"
F_SWITCH = "select case (l(i)); case (0); a(i) = 1; case (1); a(i) = b(i); case (5); a(i) = 4"
F_CHOICE = "if (l(i) == 0) a(i) = 1; if (l(i) == 1) a(i) = b(i); if (l(i) == 5) a(i) = 4"
CASES = {
    "dependence": [
        Case(C, "dependence", "fission", c("b[i] = b[i] * l[i]; a[i + 1] = a[i] * b[i] + a[i - 1];"),
             c("b[i] = b[i] * l[i]; } for (int i = 1; i < n; i++) { a[i + 1] = a[i] * b[i] + a[i - 1];")),
        Case(FORTRAN, "dependence", "fission",
             fortran("b(i) = b(i) * l(i); a(i + 1) = a(i) * b(i) + a(i - 1)"),
             fortran("b(i) = b(i) * l(i)", below="do i = 2, n; a(i + 1) = a(i) * b(i) + a(i - 1); end do")),
    ],
    "suspected-dependence": [
        Case([GCC, CLANG], "unknown_dependence", "no_recurrence", c("a[l[i]] += b[i];")),
        Case([OLD_CLANG], "dependence", "no_recurrence", c("a[l[i]] += b[i];")),
        Case([GFORTRAN], "unknown_dependence", "no_recurrence", fortran(F_GATHER.replace("b(", "a("))),
        Case([FLANG], "unknown_dependence", "no_recurrence", fortran("a(l(i)) = a(l(i)) + b(i)")),
    ],
    "aliasing": [
        Case(C, "unknown_dependence", "no_alias", c(C_GATHER).replace("restrict", ""), c(C_GATHER)),
        Case(FORTRAN, "unknown_dependence", "no_alias",
             fortran(F_GATHER, declared="real(8), pointer :: a(:), b(:)"),
             fortran(F_GATHER)),
    ],
    "call": [
        Case(C, "call_in_loop", "inline", c("a[i] = f(b[i]);", above="double f(double);"),
             c("a[i] = f(b[i]);", above="static inline double f(double x) { return x * x; }")),
        Case(FORTRAN, "call_in_loop", "inline", fortran("a(i) = f(b(i))", before="real(8), external :: f"),
             fortran("a(i) = f(b(i))",
             below="contains; real(8) function f(x); real(8) :: x; f = x * x; end function")),
    ],
    "sqrt": [
        Case([GCC], "branch", "masked_simd", c("a[i] = sqrt(b[i]);", above="double sqrt(double);")),
        Case([CLANG], "intrinsic_call", "inline_maths",
             c("a[i] = sqrt(b[i]);", above="double sqrt(double);")),
    ],
    "branch": [
        Case([GCC], "branch", "masked_simd",
             c("if (b[i] > 0) a[i] = sqrt(b[i]);", above="double sqrt(double);")),
        Case([OLD_CLANG], "branch", "masked_simd", c(C_SWITCH), c(C_CHOICE + " a[i] = l[i] == 5 ? r : x;")),
        Case([GFORTRAN], "branch", "masked_simd", fortran(F_SWITCH + "; end select"), fortran(F_CHOICE)),
        Case([CLANG], "multiple_exits", "count_trips", c("if (b[i] < 0) break; a[i] = b[i] * 2;"),
             c("a[i] = b[i] * 2;", "for (int i = 1; i < m; i++)",
             before="int m = 1; while (m < n && b[m] >= 0) m++;")),
        Case([FLANG], "multiple_exits", "count_trips", fortran("if (b(i) < 0) exit; a(i) = b(i) * 2"),
             fortran("a(i) = b(i) * 2", "do i = 2, m - 1", before="do m = 2, n; if (b(m) < 0) exit; end do")),
    ],
    "stride": [
        Case([GCC], "noncontiguous_access", "soa", c("a[6 * i] += a[6 * i + 1] * a[6 * i + 4];"),
             c("a[i] += b[i] * b[n + i];")),
        Case([OLD_CLANG, CLANG], "no_gain", "soa", c("a[6 * i] += a[6 * i + 1] * a[6 * i + 4];"),
             c("a[i] += b[i] * b[n + i];")),
        Case([GFORTRAN], "noncontiguous_access", "soa", fortran("a(6 * i) = a(6 * i + 1) * a(6 * i + 4)"),
             fortran("a(i) = b(i) * b(n + i)")),
        Case([CLANG], "no_gain", "force_simd", c("a[16 * i] = b[16 * i] + 1;")),
        Case([FLANG], "no_gain", "force_simd", fortran("a(16 * i) = b(16 * i) + 1")),
    ],
    "reduction": [
        Case(C, "reduction", "reorder_reduction", c("s *= a[i];")),
        Case(FORTRAN, "reduction", "reorder_reduction", fortran("s = s * a(i)")),
    ],
    "trip-count": [
        Case(C, "uncounted_loop", "count_trips",
             c("b[i] += 1;", "for (int i = 0; i < *m; i++)", "int *b, int *m"),
             c("b[i] += 1;", "for (int i = 0; i < n; i++)", "int *b, int *m", before="n = *m;")),
        Case(FORTRAN, "uncounted_loop", "count_trips",
             fortran("a(i) = 2 * b(i); i = i + 1", "do while (b(i) > 0)", before="i = 1"),
             fortran("a(i) = 2 * b(i)", "do i = 1, m - 1",
             before="m = 1; do while (b(m) > 0); m = m + 1; end do")),
    ],
}  # fmt: skip
ROUNDS = [
    pytest.param(compiler, case, id=f"{name}-{case.technique}-{compiler.program}")
    for name, cases in CASES.items()
    for case in cases
    for compiler in case.compilers
]


def the_loop(answer):
    """It starts at line 5. A compiler may name the directive above it, or its body."""
    return [row for row in answer["rows"] if 4 <= row["line"] <= 6]


@pytest.mark.parametrize("compiler, case", ROUNDS)
def test_the_advised_fix_makes_the_loop_simd(compiler, case, tmp_path):
    before = compiler.loops(tmp_path / "before", case.source)
    assert [(row["simd"], row["obstacle"]) for row in the_loop(before)] == [("no", case.obstacle)]
    spelling = {row["name"]: row[compiler.column] for row in before["techniques"]}[case.technique]

    assert not case.by_hand or "by hand" in spelling or "restrict" in spelling
    fixed = case.by_hand or re.sub("(//|!)HERE", directive_in(spelling), case.source)
    options = [] if case.by_hand else options_in(spelling)
    printed = compiler.log(tmp_path / "printed", fixed, *options)
    assert re.search(r":[456]:\d+: (optimized: loop vectorized|remark: vectorized loop)", printed), printed
    assert the_loop(compiler.loops(tmp_path / "after", fixed, *options))[0]["simd"] == "yes"


def test_the_tutorials_round_trip(tmp_path):
    GCC.command()
    (tmp_path / "data").symlink_to(DATA)
    section = (ROOT / "docs/tutorial.md").read_text().split("## With GCC or LLVM")[1]
    steps = re.findall(r"```sh\n(.*?)```\s+```text\n(.*?)```", section, re.DOTALL)
    assert len(steps) == 2
    for commands, shown in steps:
        script = f'PATH="{BUILD}:$PATH"\n{commands}'
        done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, capture_output=True, text=True, check=True)
        assert " ".join(shown.replace("...\n", "").split()) in " ".join(done.stdout.split())


@pytest.mark.parametrize("compiler", [OLD_CLANG, CLANG, FLANG], ids=lambda compiler: compiler.program)
def test_a_loop_that_keeps_scalar_calls_is_only_partly_simd(compiler, tmp_path):
    source = fortran("a(i) = exp(b(i))") if compiler.fortran else c("a[i] = __builtin_exp(b[i]);")
    found = the_loop(compiler.loops(tmp_path, source, *([] if compiler.fortran else ["-fno-math-errno"])))
    assert [(row["simd"], row["obstacle"]) for row in found] == [("partly", "intrinsic_call")]


def test_a_call_with_an_sve_form_is_no_obstacle(tmp_path):
    found = CLANG.loops(tmp_path, c("a[i] = __builtin_exp(b[i]);"), "-fno-math-errno", "-fveclib=ArmPL")
    assert [(row["simd"], row["obstacle"]) for row in found["rows"]] == [("yes", None)]


@pytest.mark.parametrize("compiler", [GCC, CLANG], ids=lambda compiler: compiler.program)
def test_a_store_through_indices_is_told_to_keep_them_apart_before_denying(compiler, tmp_path):
    names = [row["name"] for row in compiler.loops(tmp_path, c("a[l[i]] += b[i];"))["techniques"]]
    assert names[-2:] == ["distinct_indices", "no_recurrence"]
