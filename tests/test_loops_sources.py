"""Source text as people write it: headers, macros, namespaces, directives and #if."""

import pytest
from loop_files import fipp, function, joined, listing, loops, messages, outline, tree
from support import SHARED, document, rows

CASES = SHARED / "cases"
REMARK = "remark: vectorized loop (vectorization width: 8, interleaved count: 2) [-Rpass=loop-vectorize]\n"


@pytest.mark.parametrize(
    "case, matches", [("loop-from-header", ["procedure", "inlined"]), ("nested-namespace", ["procedure"])]
)
def test_the_cases_join(case, matches):
    found = document("loops", CASES / case / "fipp.txt", "--listing", CASES / case)
    assert [row["match"] for row in found["rows"]] == matches
    assert (found["rows"][0]["line"], found["rows"][0]["simd"], found["warnings"]) == (4, "yes", [])


@pytest.mark.parametrize(
    "foreign, procedures",
    [
        (("g", 8, 10), [("g", 6, 10)]),
        (("g", 120, 131), []),
        (("g._OMP_1", 8, 8), [("g._OMP_1", 7, 9)]),
        (("f(double)", 41, 43), [("f(double)", 40, 44), ("f", 1, 5)]),
    ],
    ids=["as long as its own", "no procedures", "outlined", "overload in a header"],
)
def test_a_loop_from_elsewhere_leaves_the_file_sound(tmp_path, foreign, procedures):
    files = {"a.lst": listing("a.cpp", function("f") + function("g"), {2: "v"})}
    found = joined(tmp_path, fipp(foreign, ("f", 2, 4), procedures=procedures), files)
    assert found == [(None, "inlined", None), ("a.cpp", "procedure", "yes")]


def test_a_headers_loop_does_not_speak_against_a_join_by_lines(tmp_path):
    log = messages("a.c", ("6001s", 2)) + messages("sum.h", ("6202s", 20))
    assert joined(tmp_path, fipp(("f", 2, 4), ("f", 20, 24)), {"log": log})[0] == ("a.c", "lines", "yes")


def test_an_includes_loop_joins_by_the_messages_of_its_listing(tmp_path):
    text = listing("a.f90", "subroutine f\ninclude 'x.inc'\ndo\nend do\nend", options="-Kfast -c a.f90")
    text += (
        "Diagnostic messages: program name(f)\n"
        + messages("x.inc", ("6202s", 2))
        + messages("a.f90", ("6001s", 3))
    )
    found = joined(tmp_path, fipp(("f_", 2, 5), ("f_", 3, 4)), {"a.lst": text})
    assert found == [("x.inc", "procedure", "no"), ("a.f90", "procedure", "yes")]


def test_a_later_procedure_s_loop_vouches_for_the_lines_above(tmp_path):
    text = listing("a.c", "\nvoid f() {\nfor (;;) {\n\n}\n\n}\nvoid k() {\n\nfor (;;) {\n\n}\n}")
    found = joined(tmp_path, fipp(("f", 4, 6), ("k", 10, 12)), {"a.lst": text})
    assert [match for _, match, _ in found] == ["inlined", "procedure"]


def test_a_shift_by_one_loop_is_still_stale(tmp_path):
    files = {"a.lst": listing("a.c", "\n\nvoid f() {\n" + "for (;;) {\n}\n" * 2 + "}")}
    assert joined(tmp_path, fipp(("f", 4, 5), ("f", 2, 3)), files) == [(None, "stale", None)] * 2


@pytest.mark.parametrize(
    "name, line",
    [
        ("a.c", "each_cell(i) a[i] = 0;"),
        ("a.c", "SWEEP3 (i) a[i] = 0;"),
        ("a.c", "SWEEP"),
        ("a.c", '#include "sweep.inc"'),
        ("a.F90", "include 'sweep.inc'"),
        ("a.F90", "SWEEP_ALL"),
    ],
)
def test_a_message_on_a_macro_or_an_include_fits(tmp_path, name, line):
    source = (
        f"void f() {{\nfor (;;) {{\n}}\n{line}\n}}"
        if name == "a.c"
        else f"subroutine f\ndo\nend do\n{line}\nend"
    )
    files = {"log": messages(name, ("6001s", 2), ("6001s", 4)), name: source}
    found = joined(tmp_path, fipp(("f", 2, 3), ("f", 4, 4)), files, "--source", tmp_path)
    assert found == [(name, "procedure", "yes")] * 2


@pytest.mark.parametrize(
    "head, name",
    [
        ("namespace a::b::c {", "_ZN1a1b1c1fEi"),
        ("namespace a::inline v2 {", "a::v2::f(int)"),
        ("namespace [[deprecated]] b {", "b::f(int)"),
        ("struct Outer::Inner final : Base {", "Outer::Inner::f(int)"),
        ("class EXPORT alignas(64) Grid {", "Grid::f(int)"),
        ("template <> struct Grid<Cell> {", "Grid<Cell>::f(int)"),
    ],
)
def test_the_scope_is_the_last_name(tmp_path, head, name):
    files = {"a.lst": listing("a.cpp", f"{head}\n{function('f')}}};")}
    found = joined(tmp_path, fipp((name, 3, 5), ("a::f(int)", 3, 5)), files)
    assert [match for _, match, _ in found] == ["procedure", "none"]


@pytest.mark.parametrize("log", ["on-pragma.log", "coloured.log", "."])
@pytest.mark.parametrize("options", [(), ("--source", CASES / "remarks")])
def test_the_remarks_are_of_one_loop(log, options):
    found = rows("loops", "--listing", CASES / "remarks" / log, *options)
    assert [(row["line"], row["simd"]) for row in found] == [(3, "yes")]


def test_without_source_text_the_line_below_a_pragma_is_inferred(tmp_path):
    log = f"a.c:2:1: {REMARK}    2 | #pragma omp simd \\\n      | ^\n"
    log += "a.c:2:1: remark: loop pipelined [-Rpass=swp]\n"
    (row,) = loops(tree(tmp_path, {"log": log})).values()
    assert (row["line"], row["simd"], row["pipelined"]) == (4, "yes", "yes") and "--source" in row["reason"]


PRAGMAS = "void f() {\n#pragma omp parallel for \\\n  private(j)\n// why\n#pragma loop swp\nfor (;;) {\n}\n}"


@pytest.mark.parametrize(
    "files",
    [
        {"a.c": PRAGMAS, "log": f"a.c:2:1: {REMARK}"},
        {"a.lst": listing("a.c", PRAGMAS, {2: "v"}, {2: ["SIMD(VL: 8 Interleave: 1)"]})},
        {
            "a.f90": "subroutine f\n!$omp do &\n!$omp private(j)\n\n!OCL SWP\ndo\nend do\nend",
            "log": messages("a.f90", ("6001s", 2)),
        },
    ],
)
def test_what_is_said_of_a_directive_is_its_loops(tmp_path, files):
    found = loops(tree(tmp_path, files), "--source", tmp_path)
    assert [(line, row["simd"]) for line, row in found.items()] == [(6, "yes")]
    assert joined(tmp_path, fipp(("f", 2, 7)), {}, "--source", tmp_path)[0][1:] == ("procedure", "yes")


@pytest.mark.parametrize(
    "name, lines, expected",
    [
        ("a.F90", "subroutine f|do|#ifdef A|do|#else|do|#endif|end do|end do|end", {2: 9, 4: 8, 6: 8}),
        (
            "a.F90",
            "subroutine f|do|#ifdef A|do|#endif|#ifndef A|do|#endif|end do|end do|end",
            {2: 10, 4: 9, 7: 9},
        ),
        ("a.F90", "subroutine f|do|#if 0|end do|#endif|end do|end", {2: 6}),
        ("a.F90", "subroutine f|do|#ifdef A|end do|#else|end do|#endif|end", {2: None}),
        ("a.F90", "subroutine f|do|EACH_CELL|end do|end do|end", {2: None}),
        (
            "a.c",
            "void f() {|#if A|for (;;) {|#elif B|for (;;) {|#else|while (a) {|#endif|}|}",
            {3: 9, 5: 9, 7: 9},
        ),
        (
            "a.c",
            "void f() {|#ifdef A|for (;;) {|#else|for (;;) {|#endif|#if defined(A)|}|#else|}|#endif|}",
            {3: 8, 5: 10},
        ),
        ("a.c", "void f() {|#ifdef A|for (;;)|#else|for (;;) {|}|#endif|a;|}", {3: 8, 5: 6}),
        ("a.c", "#if A|void f(int a) {|#else|void f() {|#if B|#else|for (;;) {}|#endif|#endif|}", {7: 7}),
    ],
)
def test_a_loop_under_an_if_has_its_own_end(tmp_path, name, lines, expected):
    found = outline(tmp_path, name, lines.replace("|", "\n"))
    assert found == [(line, end, "f") for line, end in expected.items()]


def test_a_shared_body_is_of_the_loop_that_was_compiled(tmp_path):
    source = "subroutine f\n#ifdef A\ndo\n#else\ndo\n#endif\na = 1\nend do\nend"
    files = {"a.F90": source, "log": messages("a.F90", ("8202o", 3), ("6202s", 7))}
    found = loops(tree(tmp_path, files), "--source", tmp_path)
    assert {line: row["obstacle"] for line, row in found.items()} == {3: "dependence", 5: None}
