"""Reading GCC's messages, and LLVM's remarks and records, as builds leave them."""

import gzip
import random
import re

import pytest
from compilers import CLANG, CLANGXX, FLANG, GCC, GFORTRAN, GXX, OLD_CLANG
from loop_files import tree
from support import document, refusal, rows, run

SOURCE = """double f(double);
void chain(int n, double *restrict a, const double *restrict b) {
    for (int i = 2; i < n; i++)
        a[i] = a[i - 1] * b[i] + a[i - 2];
}
void calls(int n, double *a) {
    for (int i = 0; i < n; i++) {
        double x = a[i];
        a[i] = f(x);
    }
}
void nest(int n, int m, double *restrict a, const double *restrict b) {
    for (int j = 0; j < n; j++) {
        double s = f(b[j]);
        for (int i = 0; i < m; i++)
            a[j * m + i] += s;
    }
}
"""
EXPECTED = {3: ("no", "dependence"), 7: ("no", "call_in_loop"), 15: ("yes", None)}
BOTH = pytest.mark.parametrize("compiler", [GCC, CLANG], ids=lambda each: each.program)
GCC_NO = "{0}:{1}:5: missed: couldn't vectorize loop\n{2}: missed: {3}\n"
RECORD = """--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: k.c, Line: 4, Column: 9 }
Function:        k
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: k.c, Line: 3, Column: 5 }
Function:        k
Args:
  - String:          loop not vectorized
...
"""


def verdicts(*arguments, file=None):
    """By line, but for the outer loop of SOURCE, of which only some compilers speak."""
    found = [row for row in rows("loops", "--listing", *arguments) if not file or row["file"].endswith(file)]
    assert len({(row["file"], row["line"]) for row in found}) == len(found)
    return {row["line"]: (row["simd"], row["obstacle"]) for row in found if row["line"] != 13}


def logged(folder, text):
    return tree(folder, {"make.log": text}) / "make.log"


@pytest.mark.parametrize("compiler", [GCC, GXX, OLD_CLANG, CLANG], ids=lambda each: each.program)
def test_each_loop_has_one_row_with_or_without_the_source(compiler, tmp_path):
    log = logged(
        tmp_path, compiler.log(tmp_path, SOURCE.replace("restrict", "__restrict"), "-fdiagnostics-color")
    )
    assert verdicts(log) == verdicts(log, "--source", tmp_path) == EXPECTED


def test_gccs_other_passes_add_no_row(tmp_path):
    assert (
        verdicts(logged(tmp_path, GCC.compile(tmp_path, SOURCE, "-O3", "-mcpu=a64fx", "-fopt-info-all")))
        == EXPECTED
    )


def test_records_and_remarks_of_one_build_give_one_row(tmp_path):
    logged(tmp_path, CLANG.log(tmp_path, SOURCE, "-fsave-optimization-record"))
    assert verdicts(tmp_path / "k.opt.yaml") == verdicts(tmp_path) == EXPECTED
    assert run("loops", "--listing", tmp_path).stderr == ""


def test_an_outer_loop_has_no_obstacle_of_its_own(tmp_path):
    log = logged(tmp_path, GCC.log(tmp_path, SOURCE))
    outer = next(row for row in rows("loops", "--listing", log, "--source", tmp_path) if row["line"] == 13)
    assert (outer["obstacle"], outer["reason"]) == (
        None,
        "It holds another loop, which has a verdict of its own.",
    )


def test_without_source_a_branch_is_not_told_from_an_inner_loop(tmp_path):
    text = GCC_NO.format("k.c", 3, "k.c:3:5", "not vectorized: control flow in loop.")
    text += "k.c:4:9: optimized: loop vectorized using variable length vectors\n"
    text += GCC_NO.format("k.c", 9, "k.c:9:5", "not vectorized: control flow in loop.")
    assert verdicts(logged(tmp_path, text)) == {3: ("no", None), 4: ("yes", None), 9: ("no", "branch")}


def test_an_array_statement_is_a_nest_on_one_line(tmp_path):
    source = "subroutine k(a, b)\n  real(8) :: a(:, :), b(:, :)\n  a = a + b\nend\n"
    assert verdicts(logged(tmp_path, GFORTRAN.log(tmp_path, source))) == {3: ("yes", None)}


@BOTH
def test_the_lines_of_parallel_builds_in_any_order(compiler, tmp_path):
    shifted = {"a": SOURCE, "b": "\n" * 20 + SOURCE.replace("f(x)", "x + 1"), "c": SOURCE}
    logs = [compiler.log(tmp_path, source, name=name).splitlines(True) for name, source in shifted.items()]
    for seed in range(5):
        turns = [i for i, log in enumerate(logs) for _ in log]
        random.Random(seed).shuffle(turns)
        streams = [iter(log) for log in logs]
        log = logged(tmp_path, "".join(next(streams[i]) for i in turns))
        assert verdicts(log, file="a.c") == verdicts(log, file="c.c") == EXPECTED
        assert verdicts(log, file="b.c")[27] == ("yes", None)


def test_messages_written_into_each_other_are_left_out(tmp_path):
    text = "a.c:3:5: missed: b.c:7:5: optimized: loop vectorized using variable length vectors\n"
    text += "b.c:9:5: optimized: couldn't vectorize loop\nloop vectorized using variable length vectors\n"
    text += "b.c:20:5: optimized: loop vectorized using variable length vectors\n"
    answer = document("loops", "--listing", logged(tmp_path, text))
    assert [(row["file"], row["line"]) for row in answer["rows"]] == [("b.c", 20)]
    assert answer["warning_codes"] == ["mixed_lines"] and "make -O" in answer["warnings"][0]


@pytest.mark.parametrize("compiler", [GXX, CLANGXX], ids=lambda each: each.program)
def test_a_reason_in_a_header_goes_to_the_loop_and_a_headers_loop_has_one_row(compiler, tmp_path):
    header = "double f(double);\ninline double g(double x) { return f(x); }\n"
    header += (
        "inline void twice(int n, double *a) {\n    for (int i = 0; i < n; i++)\n        a[i] *= 2;\n}\n"
    )
    source = '#include "g.h"\nvoid k(int n, double *a) {\n'
    source += "    for (int i = 0; i < n; i++)\n        a[i] = g(a[i]);\n"
    tree(tmp_path, {"g.h": header})
    for name in "ab":
        options = ["-fsave-optimization-record"] if compiler == CLANGXX else []
        log = compiler.log(
            tmp_path, source + "    twice(n, a);\n" * (1 + (name == "b")) + "}\n", *options, name=name
        )
        tree(tmp_path, {f"{name}.log": log})
    found = sorted(
        (row["file"].split("/")[-1], row["line"], row["obstacle"])
        for row in rows("loops", "--listing", tmp_path)
    )
    assert found == [("a.cpp", 3, "call_in_loop"), ("b.cpp", 3, "call_in_loop"), ("g.h", 4, None)]


def test_cmakes_paths_and_namesakes(tmp_path):
    text = ""
    for folder, source in ("a", SOURCE), ("b", "\n" * 20 + SOURCE):
        path = tmp_path / "src" / folder
        text += f"[ 50%] \033[32mBuilding C object {folder}/CMakeFiles/k.dir/k.c.o\033[0m\n"
        text += GCC.log(path, source).replace("k.c:", f"{path}/k.c:")
    arguments = [logged(tmp_path, text), "--source", tmp_path / "src"]
    assert verdicts(*arguments, file="a/k.c") == EXPECTED
    assert verdicts(*arguments, file="b/k.c")[23] == ("no", "dependence")


def test_flangs_path_finds_its_source(tmp_path):
    source = (
        "subroutine k(n, a)\n  real(8) :: a(n)\n  do i = 3, n\n    a(i) "
        "= a(i - 1) * a(i - 2)\n  end do\nend\n"
    )
    log = logged(tmp_path, FLANG.log(tmp_path, source))
    (row,) = rows("loops", "--listing", log, "--source", tmp_path)
    assert (row["line"], row["end_line"], row["procedure"], row["simd"]) == (3, 5, "k", "no")


def test_an_edited_source_is_noticed(tmp_path):
    log = logged(tmp_path, GCC.log(tmp_path, SOURCE))
    tree(tmp_path, {"k.c": "\n" * 30 + SOURCE})
    assert document("loops", "--listing", log, "--source", tmp_path)["warning_codes"] == ["stale_listing"]


@pytest.mark.parametrize(
    "second, obstacle",
    [
        ("Backward loop carried data dependence.", "dependence"),
        ("Unknown data dependence.", "unknown_dependence"),
    ],
)
def test_the_second_line_of_a_remark_counts(second, obstacle, tmp_path):
    text = "k.c:4:9: remark: loop not vectorized: unsafe dependent memory operations in loop. Use #pragma\n"
    text += f"{second} [-Rpass-analysis=loop-vectorize]\n"
    text += "k.c:3:5: remark: loop not vectorized [-Rpass-missed=loop-vectorize]\n"
    assert verdicts(logged(tmp_path, text)) == {3: ("no", obstacle)}


@pytest.mark.parametrize(
    "text",
    [
        GCC_NO.format("k.c", 3, "k.c:4:9", "the moon is full"),
        "k.c:4:9: remark: loop not vectorized: the moon is full [-Rpass-analysis=loop-vectorize]\n"
        "k.c:3:5: remark: loop not vectorized [-Rpass-missed=loop-vectorize]\n",
        RECORD.replace("call instruction cannot be vectorized", "the moon is full"),
    ],
)
def test_an_unknown_reason_is_quoted(text, tmp_path):
    (row,) = rows("loops", "--listing", logged(tmp_path, text))
    assert (row["line"], row["simd"], row["obstacle"]) == (3, "no", None)
    assert re.fullmatch(r'-\S+: "(loop not vectorized: )?the moon is full"', row["reason"])
    assert "the moon is full" in run("loops", "--listing", tmp_path).stdout


@pytest.mark.parametrize(
    "saved",
    [
        RECORD.encode(),
        RECORD.replace("\n", "\r\n").encode("utf-8-sig"),
        RECORD.encode("utf-16"),
        gzip.compress(RECORD.encode()),
        RECORD.rstrip().encode(),
    ],
)
def test_records_however_they_are_saved(saved, tmp_path):
    assert verdicts(logged(tmp_path, saved)) == {3: ("no", "call_in_loop")}


def test_records_cut_anywhere_are_refused_with_the_line(tmp_path):
    start = RECORD.index("--- !Missed")
    for end in range(start + 3, len(RECORD) - 1, 7):
        tree(tmp_path, {"k.opt.yaml": RECORD[:end]})
        for path in tmp_path, tmp_path / "k.opt.yaml":
            line = re.search(r"k\.opt\.yaml:(\d+): .*build it again", refusal("loops", "--listing", path))
            assert 10 <= int(line[1]) <= RECORD[:end].count("\n") + 1


@pytest.mark.parametrize(
    "old, new, said",
    [
        ("Line: 3", "Line: three", ":10: the record that starts here lacks"),
        ("Name:            MissedDetails\n", "", ":10: the record that starts here lacks"),
        ("Line: 4, Column: 9 }", "Line: 4, Column: 9", ":5: the record is cut short or damaged"),
        ("loop not vectorized\n", "*other\n", ":16: LLVM writes no YAML aliases"),
        ("loop not vectorized\n", "[" * 100_000 + "\n", ":16: no record of LLVM's is nested this deeply"),
        ("MissedDetails", "Missed\x01", "the records are damaged"),
    ],
    ids=["line", "name", "brace", "alias", "depth", "byte"],
)
def test_a_damaged_record_is_refused(old, new, said, tmp_path):
    assert said in refusal("loops", "--listing", logged(tmp_path, RECORD.replace(old, new)))
