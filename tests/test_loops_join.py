"""From fipp's hot loops, and from marked regions, to the compiler's reasons. All files are synthetic."""

import pytest
from loop_files import SAMPLE, fipp, function, joined, listing, messages, quotes, tree
from support import DATA, document, refusal, run


def test_the_sample():
    found = document("loops", SAMPLE / "fipp.txt", "--listing", SAMPLE, "--source", SAMPLE)
    assert found["warnings"] == []
    assert [row["line"] for row in found["rows"]] == [13, 28, 51, 53, 66, 27]
    assert {row["match"] for row in found["rows"]} == {"procedure"}
    dense = found["rows"][1]
    assert (dense["procedure"], dense["cost"], dense["obstacle"]) == ("dense", 538, "register_shortage")
    assert dense["percent"] == pytest.approx(100 * 538 / 1728)
    lines = (SAMPLE / "kernels.f90").read_text().splitlines()
    assert [row["text"] for row in found["source"] if row["row"] == 1] == lines[27:38]


def test_two_files_with_the_same_lines_are_told_apart_by_name(tmp_path):
    files = {
        "a.lst": listing("a.c", function("f"), {2: "v"}),
        "b.lst": listing("b.c", function("g"), {2: "s"}),
    }
    report = fipp(("g", 2, 4), ("f._OMP_1", 2, 4), ("h", 2, 4))
    expected = [("b.c", "procedure", "no"), ("a.c", "procedure", "yes"), (None, "none", None)]
    assert joined(tmp_path, report, files) == expected


@pytest.mark.parametrize(
    "files",
    [
        {"a.lst": listing("a.c", function("f"), {2: "v"}), "b.lst": listing("b.c", function("f"), {2: "s"})},
        {"log": messages("a.c", ("6001s", 2)) + messages("b.c", ("6202s", 2))},
    ],
    ids=["listings", "messages"],
)
def test_where_two_files_fit_nothing_is_joined(tmp_path, files):
    assert joined(tmp_path, fipp(("f", 2, 4)), files) == [(None, "ambiguous", None)]
    warnings = run("loops", tmp_path / "fipp.txt", "--listing", tmp_path).stderr
    assert "a.c" in warnings and "b.c" in warnings


@pytest.mark.parametrize(
    "name, match",
    [
        ("n::A::f(int) const", "procedure"),
        ("void n::A<std::pair<int, long> >::f<3>(int)._PRL_2", "procedure"),
        ("(anonymous namespace)::A::f(int)::{lambda(int)#1}::operator()(int) const", "procedure"),
        ("_ZN1n1A1fEi.omp_outlined.3", "procedure"),
        ("_ZNK1n1AISt4pairIilELi12EE1fILi3EEEvi", "procedure"),
        ("_ZL1fi", "procedure"),
        ("n::B::f(int)", "none"),
        ("_ZN1n1A2ffEi", "none"),
        ("F", "none"),
    ],
)
def test_cxx_names(tmp_path, name, match):
    assert joined(tmp_path, fipp((name, 2, 4)), {"a.lst": listing("a.cpp", function("A::f"))})[0][1] == match


def test_fortran_names(tmp_path):
    files = {
        f"{i}.lst": listing(f"{i}.f90", f"{head}\ndo i = 1, 2\nend do\nend")
        for i, head in enumerate(["program Go", "subroutine Step_", "module a; contains; subroutine s"])
    }
    names = ["MAIN__._OMP_1_", "step__", "a.s_", "b.s_"]
    found = joined(tmp_path, fipp(*((name, 2, 3) for name in names)), files)
    assert [row[0] for row in found] == ["0.f90", "1.f90", "2.f90", None]


@pytest.mark.parametrize(
    "report",
    [
        fipp(("f", 2, 4), ("g", 8, 10)),
        fipp(("f", 2, 4), ("g", 7, 10)),
        fipp(("f", 2, 4), ("g", 7, 9), procedures=[("g", 6, 12)]),
    ],
    ids=["moved", "longer", "longer procedure"],
)
def test_nothing_is_joined_to_a_stale_listing(tmp_path, report):
    files = {"a.lst": listing("a.c", function("f") + function("g"), {2: "v", 7: "v"})}
    assert joined(tmp_path, report, files) == [(None, "stale", None)] * 2
    assert "another version" in run("loops", tmp_path / "fipp.txt", "--listing", tmp_path).stderr


def test_an_inlined_loop_does_not_make_a_listing_stale(tmp_path):
    report = fipp(("g", 2, 4), ("g", 7, 9), procedures=[("g", 6, 10)])
    files = {"a.lst": listing("a.c", function("f") + function("g"))}
    assert [row[1] for row in joined(tmp_path, report, files)] == ["inlined", "procedure"]


def test_a_listing_is_held_against_the_source(tmp_path):
    files = {"a.lst": listing("a.c", function("f")), "src/a.c": function("f", "a[i] = 1;")}
    assert joined(tmp_path, fipp(("f", 2, 4)), files, "--source", tmp_path) == [(None, "stale", None)]


def test_messages_join_by_lines_alone_until_a_source_names_the_procedure(tmp_path):
    files, report = {"log": messages("a.c", ("6001s", 2)), "src/a.c": function("f")}, fipp(("f", 2, 4))
    assert joined(tmp_path, report, files) == [("a.c", "lines", "yes")]
    assert joined(tmp_path, report, files, "--source", tmp_path) == [("a.c", "procedure", "yes")]
    assert joined(tmp_path, fipp(("g", 2, 4)), files, "--source", tmp_path) == [(None, "none", None)]
    files["src/a.c"] = "\n" + function("f")
    assert joined(tmp_path, report, files, "--source", tmp_path) == [(None, "stale", None)]


@pytest.mark.parametrize("other", [("g", 2, 6), ("f", 20, 24)])
def test_lines_alone_do_not_do_where_other_loops_speak_against_them(tmp_path, other):
    found = joined(tmp_path, fipp(("f", 2, 4), other), {"log": messages("a.c", ("6001s", 2))})
    assert [row[0] for row in found] == [None, None]


@pytest.mark.parametrize("line, obstacle", [(2, "call_in_loop"), (5, None)])
def test_a_c_listing_takes_only_messages_that_fit_it(tmp_path, line, obstacle):
    files = {"a.lst": listing("./a.c", function("f")), "log": messages("a.c", ("8664o", line))}
    tree(tmp_path, {"fipp.txt": fipp(("f", 2, 4)), **files})
    found = document("loops", tmp_path / "fipp.txt", "--listing", tmp_path)
    assert found["rows"][0]["obstacle"] == obstacle
    assert bool(found["warnings"]) == (obstacle is None)


def test_markup_in_the_source_stays_text(tmp_path):
    body, name = "a = b<i>c; /* <script>&amp;\x1b[31m */", "<b>\x1b[1m.c"
    files = {"a.lst": listing(name, function("f", body)) + messages(name, ("6999s", 2, "<img src=x>"))}
    tree(tmp_path, {"fipp.txt": fipp(("f", 2, 4)), **files})
    arguments = tmp_path / "fipp.txt", "--listing", tmp_path
    assert document("loops", *arguments)["source"][1]["text"].strip() == body
    text = run("loops", *arguments).stdout
    assert "<script>&amp;" in text and "\x1b" not in text + run("report", *arguments).stdout
    page = run("report", *arguments, "--format", "html").stdout
    assert "&lt;img src=x&gt;" in page and "<img" not in page and "at <b>" not in page


def test_a_report_quotes_the_reasons_of_the_hot_loops():
    found = quotes(SAMPLE / "fipp.txt", "--listing", SAMPLE)
    assert [cause for _, cause, _ in found] == [None, "register_shortage", "unknown_dependence"]
    assert "kernels.f90:28, with 31.1 % of the samples" in found[1][2]


def test_a_report_finds_a_regions_loops():
    arguments = DATA / "a64fx", "--listing", SAMPLE
    found = {region: (cause, text) for region, cause, text in quotes(*arguments)}
    assert found["dense_kernel"][0] == "register_shortage" and "kernels.f90:28" in found["dense_kernel"][1]
    assert "pipelined from 144 trips" in found["stream_triad"][1]
    assert "not known" in found["all"][1]
    part = document("report", *arguments, "-r", "dense_kernel")["loops"]
    assert [row["line"] for row in part] == [27, 28, 31]
    assert "loops" not in document("report", DATA / "a64fx", "-r", "dense_kernel")


START, STOP = 'fapp_start("dense_kernel", 2, 0);', 'fapp_stop("dense_kernel", 2, 0);'


@pytest.mark.parametrize(
    "sources, reason",
    [
        ([f"void f() {{\n{START}\ng();\n{STOP}\nfor (;;) {{}}\n}}"], "between lines 2 and 4"),
        ([f"void f() {{\n{START}\nfor (;;) {{}}\n}}\nvoid g() {{\n{STOP}\n}}"], "same procedure"),
        ([f"void f() {{\n// {START}\nfor (;;) {{}}\n{STOP}\n}}"], "no listing or source"),
        ([f"void f() {{\n{START}\nfor (;;) {{}}\n{STOP}\n}}".replace("2", "3")], "no listing or source"),
        ([f"void f() {{\n{START}\nfor (;;) {{}}\n{STOP}\n}}"] * 2, "both"),
    ],
)
def test_a_report_says_where_a_regions_loops_cannot_be_found(tmp_path, sources, reason):
    tree(tmp_path, {f"{i}.lst": listing(f"{i}.c", source) for i, source in enumerate(sources)})
    ((_, cause, text),) = quotes(DATA / "a64fx", "-r", "dense_kernel", "--listing", tmp_path)
    assert cause is None and "not known" in text and reason in text


def test_counters_have_no_hot_loops():
    assert "fipp" in refusal("loops", DATA / "a64fx", "--listing", SAMPLE)
