"""Reading what the compilers say of each loop."""

import csv
import gzip
import json

import pytest
from loop_files import SAMPLE, listing, loops, messages, outline, tree, verdict
from support import ROOT, SHARED, document, refusal, require_shared, run

REAL = SHARED / "corpus/compiler"


@pytest.mark.parametrize(
    "name, line, expected",
    [
        ("k-c.optmsg", 82, ("yes", "yes", 33, None)),
        ("k-c.optmsg", 79, (None, "no", None, "call_in_loop")),
        ("k-c.optmsg", 80, (None, None, None, None)),
        ("axhelm-1.optmsg", 78, (None, "no", None, "too_many_instructions")),
        ("axhelm-1.optmsg", 107, (None, "no", None, "no_schedule")),
        ("axhelm-4.optmsg", 84, (None, "yes", 56, None)),
        ("cxx.lst", 78, ("yes", "yes", 192, None)),
        ("cxx.lst", 55, ("no", "no", None, None)),
        ("cxx.lst", 64, (None, None, None, None)),
        ("fortran.lst", 1191, ("yes", "yes", 256, None)),
    ],
)
def test_real_verdicts(name, line, expected):
    assert verdict(loops(REAL / name)[line]) == expected


def test_real_loops_are_all_found_and_statements_are_none():
    assert list(loops(REAL / "k-c.optmsg")) == [33, 35, 43, 45, 79, 80, 82, 98]
    ends = {line: row["end_line"] for line, row in loops(REAL / "cxx.lst").items()}
    assert ends == {55: 58, 64: 69, 66: 67, 78: 86, 94: 106, 96: 105}
    found = loops(REAL / "fortran.lst")
    assert list(found) == [1185, 1191, 1226, 1229, 1232, 1240]
    facts = [found[1240][name] for name in ("procedure", "spills", "unrolled", "end_line", "codes")]
    assert facts == ["BC_ST_stprc", 4, "8", 1244, "jwd8208o"]
    assert (found[1191]["procedure"], found[1191]["spills"]) == ("BC_ST_rad", None)


@pytest.mark.parametrize("encoding", ["utf-8", "euc-jp", "shift-jis", "utf-16"])
def test_either_language_in_any_encoding_gives_the_same_rows(tmp_path, encoding):
    require_shared()
    _, japanese, english = (REAL / "axhelm-4.optmsg").read_text("utf-8").split("Optimization messages")
    tree(tmp_path, {"ja": japanese.encode(encoding), "en.gz": gzip.compress(english.encode())})
    both = loops(REAL / "axhelm-4.optmsg")
    assert loops(tmp_path / "ja") == loops(tmp_path / "en.gz") == loops(tmp_path) == both


def test_every_code_has_its_cause_a_sentence_and_known_techniques():
    require_shared()
    entries = json.loads((ROOT / "data/compilers/fujitsu.json").read_text())["messages"]
    ours = {code: entry for entry in entries for code in entry.get("codes", [])}
    with (SHARED / "events/compiler-messages.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            entry = ours[row.pop("code")]
            assert row.items() <= entry.items() and entry["text"].endswith(".")
    techniques = json.loads((ROOT / "data/rules/techniques.json").read_text())["techniques"]
    used = {name for entry in entries for name in entry.get("techniques", [])}
    assert used and used <= {technique["name"] for technique in techniques}


def test_pieces_unknown_codes_and_a_cut_number(tmp_path):
    text = "make: building\n" + messages("a.c", ("6001s", 3), ("6005s", 7), ("6999s", 9, "New words.  "))
    text += '  jwd6202s-i  "a.c", line 3, column 9, loop-id 2: words.\n'
    text += messages("a.c", ("2006i", 1), ("8205o", 12, "from 19")).rstrip()
    found = loops(tree(tmp_path, {"make.log": text}))
    assert list(found) == [3, 7, 9, 12]
    assert verdict(found[3]) == ("partly", None, None, "dependence")
    assert found[7]["simd"] == "partly"
    assert (verdict(found[9]), found[9]["reason"]) == ((None,) * 4, 'jwd6999s: "New words."')
    assert verdict(found[12]) == (None, "yes", None, None)


def test_clang_mode(tmp_path):
    source = "void f() {\nfor (;;) {}\nfor (;;) {}\nfor (;;) {\ng();\n}\nfor (;;) {}\n}"
    blocks = {2: ["SIMD(VL: 4 Interleave: 1)"], 3: ["SIMD(Interleave: 1)"]}
    log = """\
a.c:2:1: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [-Rpass=loop-vectorize]
for (;;) {}
^
a.c:2:1: remark: loop pipelined [-Rpass=pipeliner]
a.c:5:1: remark: loop not vectorized: call instruction cannot be vectorized [-Rpass-analysis=loop-vectorize]
a.c:7:1: remark: loop not vectorized: a new reason [-Rpass-analysis=loop-vectorize]
a.c:8:1: remark: g inlined into f [-Rpass=inline]
"""
    found = loops(tree(tmp_path, {"a.lst": listing("a.c", source, {2: "v", 3: "v"}, blocks), "log": log}))
    assert {line: verdict(row) for line, row in found.items()} == {
        2: ("yes", "yes", None, None),
        3: ("no", "no", None, None),
        4: ("no", None, None, "call_in_loop"),
        7: ("no", None, None, None),
    }
    assert "a new reason" in found[7]["reason"]


def test_only_the_loops_own_row_decides(tmp_path):
    source = "void f() {\nfor (;;) {\na;\n}\nfor (;;) {\na;\n}\n}"
    text = listing("a.c", source, {2: "s", 3: "v", 6: "v"})
    text = text.replace(f"{5:9}{'':11}", f"{5:9}{'  s':11}")  # not shared among threads
    assert [row["simd"] for row in loops(tree(tmp_path, {"a.lst": text})).values()] == ["no", None]


def test_the_outline_of_cxx(tmp_path):
    source = """\
#define EACH for (;;) { \\
   for (;;) {
namespace n { /* for (;;) {
*/ template <class T, class U = int> struct A : B<T> {
  A() : x{1}, y(2) { while (a) b("}"); }
  int operator()(int i) const noexcept(true) {
    do {
      for (auto x : {1'000, 2})
        if (x) a('{');
        else { b(); }
    } while (i);
  }
};
template <> void A<int>::g<3>(void (*f)(int)) {
  run([&] { for (;;) {
  } });
} }
"""
    assert outline(tmp_path, "a.cpp", source) == [
        (5, 5, "A"),
        (7, 11, "operator"),
        (8, 10, "operator"),
        (15, 16, "g"),
    ]


def test_braces_that_do_not_pair_give_no_ends(tmp_path):
    source = "void f() {\nfor (;;) {\nBEGIN\n}\n}\n}"
    assert outline(tmp_path, "a.c", source) == [(2, None, None)]


def test_the_outline_of_fortran(tmp_path):
    source = """\
module m
  interface
    subroutine elsewhere(x)
    end subroutine
  end interface
contains
  pure real(kind=8) function f(x) result(y)
    dot = 1; do2 = g(1, 2) ! do i = 1, 2
    outer: DO WHILE (x == 1)
      call h("end do", &
        do, 2)
      do i = 1, &
         n; enddo
    End Do outer
  contains
    subroutine inner
      do
      end do
    end subroutine
  end function
end module
"""
    assert outline(tmp_path, "a.f90", source) == [(9, 14, "f"), (12, 13, "f"), (17, 18, "inner")]
    fixed = "      SUBROUTINE S\nC     DO 5 I=1,2\n      DO 10 I=1,N\n"
    fixed += "      DO10J=1,\n     &  N\n   10 CONTINUE\n      END"
    assert outline(tmp_path, "a.f", fixed) == [(3, 6, "S"), (4, 6, "S")]


def test_a_dependence_in_the_body_is_its_loops():
    found = loops(SAMPLE)
    assert 67 not in found and verdict(found[66]) == ("no", "no", None, "unknown_dependence")
    techniques = document("loops", "--listing", SAMPLE)["techniques"]
    assert any("NORECURRENCE" in row["fortran"] for row in techniques if row["cause"] == "unknown_dependence")


def test_a_listing_given_twice_counts_once():
    assert loops(SAMPLE, "--listing", SAMPLE / "kernels.lst") == loops(SAMPLE)


def test_what_is_no_listing_is_refused(tmp_path):
    assert "-Nlst=t" in refusal("loops", "--listing", SAMPLE / "kernels.f90")
    assert "-Nlst=t" in refusal("loops", "--listing", tree(tmp_path, {"a.o": b"\x7fELF\0"}))
    assert "No such file" in refusal("loops", "--listing", tmp_path / "none")
    assert "No such file" in refusal("loops", "--listing", SAMPLE, "--source", tmp_path / "none")
    assert "--listing" in run("loops", code=2).stderr
