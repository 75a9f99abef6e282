"""Build logs and listings as real builds leave them."""

import pytest
from loop_files import SAMPLE, fipp, function, joined, listing, loops, messages, tree, verdict
from support import DATA, SHARED, document, require_shared, rows, run

SIMD, SCALAR = ("6001s", 2), ("6202s", 2)


def test_colours_do_not_matter(tmp_path):
    log = "  \x1b[01;35m\x1b[Kjwd6001s-i\x1b(B\x1b[m  "
    log += '"\x1b]8;;file:///a.c\x07a.c\x1b]8;;\x1b\\", line 2: words.\n'
    (row,) = loops(tree(tmp_path, {"log": log})).values()
    assert (row["file"], row["simd"]) == ("a.c", "yes")


def in_folder(folder, text):
    return f"make[1]: Entering directory '{folder}'\n{text}make[1]: Leaving directory '{folder}'\n"


@pytest.mark.parametrize(
    "name, frame, files",
    [
        ("u.c", lambda _, text: f"Optimization messages\n{text}", ["u.c", "u.c"]),
        ("u.f90", lambda folder, text: f"frtpx -Kfast -c {folder}/u.f90\n{text}", ["u.f90", "u.f90"]),
        ("u.f90", in_folder, ["/a/u.f90", "/b/u.f90"]),
    ],
)
def test_two_files_of_one_name_have_their_own_rows(tmp_path, name, frame, files):
    log = frame("/a", messages(name, SIMD)) + frame("/b", messages(name, SCALAR))
    found = rows("loops", "--listing", tree(tmp_path, {"log": log}))
    assert [(row["file"], row["simd"]) for row in found] == list(zip(files, ["yes", "no"]))


def test_a_file_told_of_again_in_part_is_one(tmp_path):
    texts = messages("u.c", SIMD, ("8664o", 9)), messages("u.c", SIMD)
    assert list(loops(tree(tmp_path, {"log": "Optimization messages\n".join(texts)}))) == [2, 9]


def test_namesakes_take_the_messages_of_their_own_folder(tmp_path):
    files = {f"{name}.lst": listing("u.c", function(name), folder=f"/{name}") for name in "ab"}
    files["log"] = in_folder("/b", messages("u.c", SCALAR)) + in_folder("/a", messages("u.c", SIMD))
    found = joined(tmp_path, fipp(("a", 2, 4), ("b", 2, 4)), files)
    assert found == [("/a/u.c", "procedure", "yes"), ("/b/u.c", "procedure", "no")]


def test_a_source_file_goes_to_one_of_two_namesakes(tmp_path):
    files = {"log": messages("a/u.c", SIMD) + messages("b/u.c", SCALAR), "b/u.c": function("f")}
    assert joined(tmp_path, fipp(("f", 2, 4)), files, "--source", tmp_path) == [("b/u.c", "procedure", "no")]


@pytest.mark.parametrize(
    "name, closing", [("cxx.lst", b"Total prefetch"), ("fortran.lst", b"Total information")]
)
def test_a_real_listing_cut_anywhere_says_so_and_nothing_wrong(tmp_path, name, closing):
    require_shared()
    path = SHARED / "corpus/compiler" / name
    text, whole = path.read_bytes(), loops(path)
    assert document("loops", "--listing", path)["warnings"] == []
    for size in range(300, text.index(closing), 131):
        found = document(
            "loops", "--listing", tree(tmp_path, {"cut": text[:size], "a.lst": text[:size]}) / "a.lst"
        )
        assert "cut short" in found["warnings"][0]
        for row in found["rows"]:
            for column in "end_line", "simd", "pipelined", "unrolled", "procedure":
                assert row[column] in (None, whole[row["line"]][column]), size


def test_what_is_before_the_cut_joins(tmp_path):
    source = function("f") + "void g() {\nint i;\nfor (;;) {\n}\n}\n"
    text = listing("a.c", source)
    files = {"a.lst": text[: text.index("nt i;")], "a.c": source, "log": messages("a.c", SIMD, ("6001s", 8))}
    tree(tmp_path, {"fipp.txt": fipp(("f", 2, 4), ("g", 20, 24)), **files})
    found = document("loops", tmp_path / "fipp.txt", "--listing", tmp_path, "--source", tmp_path)
    assert [(row["match"], row["simd"]) for row in found["rows"]] == [("procedure", "yes"), ("none", None)]
    assert "cut off" in found["rows"][1]["note"]
    assert ["cut short after line 7" in warning for warning in found["warnings"]] == [True]


THREE = "void f() {\n" + "for (;;) {\n}\n" * 3 + "}"
HOST = [("6001s", 4), ("8666o", 4)]


@pytest.mark.parametrize(
    "files",
    [
        {"log": messages("a.c", *HOST, ("8210o", 6, "Fused with the loop at line 4."))},
        {"log": messages("a.c", *HOST, ("8210o", 4, "行4と行6のループ")).encode("euc-jp")},
        {"log": messages("a.c", *HOST, ("8210o", 6)), "a.c": THREE},
        {"log": messages("a.c", *HOST, ("8210o", 4)), "a.c": THREE},
        {
            "log": messages("a.c", *HOST),
            "a.lst": listing("a.c", THREE, blocks={4: ["FUSED(lines: 4,6)"], 6: ["FUSED"]}),
        },
    ],
)
def test_a_fused_loops_samples_are_its_hosts(tmp_path, files):
    tree(tmp_path, {"fipp.txt": fipp(("f", 2, 3), ("f", 6, 7), ("f", 4, 5)), **files})
    found = rows("loops", tmp_path / "fipp.txt", "--listing", tmp_path, "--source", tmp_path)
    assert [(row["line"], row["cost"]) for row in found] == [(4, 99 + 98), (2, 100)]
    assert verdict(found[0]) == ("yes", "no", None, "register_shortage") and "line 6" in found[0]["note"]
    assert "fused into the loop at line 4" in loops(tmp_path, "--source", tmp_path)[6]["reason"]


def test_a_loop_that_is_no_more_is_not_called_unpipelined(tmp_path):
    source = "void f() {\nfor (;;) {\nfor (;;) {\n}\n}\n" + "for (;;) {}\n" * 3 + "}"
    blocks = {2: ["COLLAPSED", "SIMD(VL: 8)", "SOFTWARE PIPELINING(ITR: 96)"], 3: ["COLLAPSED"]}
    blocks |= {6: ["FULL UNROLLING"], 7: ["SPLIT"], 8: []}
    found = loops(tree(tmp_path, {"a.lst": listing("a.c", source, blocks=blocks)}))
    assert verdict(found[3]) == verdict(found[2]) == ("yes", "yes", 96, None)
    assert [found[line]["pipelined"] for line in (6, 7, 8)] == [None, None, "no"]


def test_a_fortran_log_names_the_procedure(tmp_path):
    log = "".join(
        f"Fortran diagnostic messages: program name({name})\n{messages(f'{name}.f90', message)}"
        for name, message in [("Step", SIMD), ("grid", SCALAR)]
    )
    found = joined(
        tmp_path, fipp(("step._OMP_1_", 2, 4), ("grid.fill_", 2, 4), ("other_", 2, 4)), {"log": log}
    )
    assert found == [("Step.f90", "procedure", "yes"), ("grid.f90", "procedure", "no"), (None, "none", None)]


@pytest.mark.parametrize(
    "text",
    [
        "frtpx: -g option is specified. The level of -O option is changed to 0.\n",
        messages("a.c", ("1999i", 1, "-O level changed to 0, since -g was specified."), SCALAR),
        listing("a.c", function("f"), options="-Kfast -g\n    Effective options    : -g\n        -O0 -KSVE"),
    ],
)
def test_an_unoptimised_build_is_the_first_thing_said(tmp_path, text):
    tree(tmp_path, {"log": text})
    assert "not optimised at all" in run("loops", "--listing", tmp_path).stdout.splitlines()[0]
    advice = document("report", DATA / "a64fx", "-r", "dense_kernel", "--listing", tmp_path)["advice"]
    assert "not optimised at all" in advice[0]["text"]


def test_a_command_with_g_is_no_such_message(tmp_path):
    tree(tmp_path, {"log": "fcc -g -O0 -c change.c\n" + messages("a.c", SIMD)})
    assert document("loops", "--listing", tmp_path)["warnings"] == []


@pytest.mark.parametrize("sources, count", [("none", 0), (".", 1)])
def test_a_log_without_loop_messages_says_so(tmp_path, sources, count):
    tree(tmp_path, {"log": messages("a.c", ("8209o", 3), ("8220o", 1)), "a.c": function("f"), "none/x": ""})
    found = document("loops", "--listing", tmp_path / "log", "--source", tmp_path / sources)
    assert len(found["rows"]) == count and "-Koptmsg=2" in found["warnings"][-1]


def test_fills_are_register_pressure(tmp_path):
    blocks = {2: ["SPILLS :", "  GENERAL   : SPILL 0  FILL 4", "  SCALABLE  : SPILL 0  FILL 50"]}
    row = loops(tree(tmp_path, {"a.lst": listing("a.c", function("f"), blocks=blocks)}))[2]
    assert (row["spills"], row["reason"]) == (54, "It is short of registers: 54 reloads from memory.")
    assert "short of registers" not in (loops(SAMPLE)[13]["reason"] or "")


@pytest.mark.parametrize("pieces, simd", [((1, 2, 3), "yes"), ((1, 3), "partly")])
@pytest.mark.parametrize("gap", ["", " "])
def test_the_pieces_of_a_split_loop_are_one_row(tmp_path, pieces, simd, gap):
    log = "".join(
        f"a.c:2:3:{gap}ldist({i}/3): remark: vectorized loop [-Rpass=loop-vectorize]\n" for i in pieces
    )
    (row,) = loops(tree(tmp_path, {"log": log})).values()
    assert (row["file"], row["line"], row["simd"]) == ("a.c", 2, simd)
