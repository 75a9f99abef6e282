"""Programs that were compiled for release 0.1 run on today's libraries, and their source still compiles."""

import os
import re
import subprocess

import pytest
from support import BUILD, ROOT, rows, run
from surface import HERE

MARK = BUILD / "src/mark"
HEADERS = {"released": HERE / "include", "today": ROOT / "include"}
MARK_HEADERS = ("proffx_mark.h", "fj_tool/fapp.h", "fj_tool/fipp.h")


def output(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def cc(*arguments):
    sanitized = b"__asan_init" in (BUILD / "libproffx.so").read_bytes()
    return output("cc", "-std=c11", *(["-fsanitize=address,undefined"] if sanitized else []), *arguments)


def header(name):
    return re.sub(r"/\*.*?\*/", "", (HERE / "include" / name).read_text(), flags=re.DOTALL)


def prototypes(*names):
    """Maps each function to its declaration."""
    found = (re.findall(r"^((?!typedef)\w[\w *]*?\b(\w+)\([^;]*\);)", header(name), re.M) for name in names)
    return {function: declaration for pairs in found for declaration, function in pairs}


def exports(library):
    return {line.split()[-1] for line in output("nm", "-D", "--defined-only", library).splitlines()}


def released_stub(folder, soname, functions, node=""):
    """A library with the release's soname, symbols and version node, but no code: what a linker saw then."""
    (folder / "stub.c").write_text("".join(f"void {function}(void) {{}}\n" for function in functions))
    (folder / "stub.map").write_text(f"{node} {{ global: *; }};")
    linker = f"-Wl,-soname,{soname},--version-script={folder}/stub.map"
    output("cc", "-shared", "-fPIC", linker, folder / "stub.c", "-o", folder / "stub.so")
    return folder / "stub.so"


def test_the_programs_use_everything():
    assert len(prototypes("proffx.h")) == header("proffx.h").count("\nPROFFX_API") > 60
    constants = re.findall(r"(PROFFX_\w+) =", header("proffx.h"))
    for program, names in (
        ("program.c", [*prototypes("proffx.h"), *constants]),
        ("marked.c", prototypes(*MARK_HEADERS)),
    ):
        assert set(names) - set(re.findall(r"\w+", (HERE / program).read_text())) == set()


def test_the_released_node_holds_the_released_functions_and_no_others():
    found = [symbol.replace("@@", "@").split("@") for symbol in exports(BUILD / "libproffx.so")]
    assert {name for name, *node in found if node == ["PROFFX_0"]} == set(prototypes("proffx.h"))


def test_the_markers_are_still_exported_for_c_and_fortran():
    functions = set(prototypes(*MARK_HEADERS))
    fortran = {f"{function}_" for function in functions - {"proffx_mark_active"}}
    found = {symbol.split("@")[0] for symbol in exports(MARK / "libproffx-mark.so")}
    assert len(functions) == 10
    assert {*functions, *fortran, "proffx_mark_private_v1"} - found == set()


def test_todays_headers_keep_every_type_and_value(tmp_path):
    """A declaration that is repeated with other types does not compile."""
    names = ("proffx.h", *MARK_HEADERS)
    facts = [
        f"{name} == {value}" for name, value in re.findall(r"(PROFFX_\w+) =\s+(\d+)", header("proffx.h"))
    ]
    facts += [
        "PROFFX_NO_COLUMN == SIZE_MAX",
        "sizeof(proffx_error) == 1028",
        "offsetof(proffx_error, message) == 4",
    ]
    lines = [f"#include <{name}>" for name in names]
    lines += [f"void *use_{function} = (void *){function};" for function in prototypes(*names)]
    lines += [*prototypes(*names).values(), *(f'_Static_assert({fact}, "{fact}");' for fact in facts)]
    lines += ["typedef void (*proffx_progress_fn)(void *, uint64_t, uint64_t);"]
    (tmp_path / "same.c").write_text("\n".join(lines))
    cc("-fsyntax-only", "-Werror", f"-I{HEADERS['today']}", tmp_path / "same.c")


@pytest.mark.parametrize("headers", HEADERS)
def test_a_released_program_runs_on_todays_library(inputs, tmp_path, headers):
    stub = released_stub(tmp_path, "libproffx.so.0", prototypes("proffx.h"), "PROFFX_0")
    program = tmp_path / "program"
    cc("-Wall", "-Werror", f"-I{HEADERS[headers]}", HERE / "program.c", stub, "-lm", "-o", program)
    assert "proffx_get@PROFFX_0" in output("nm", "-D", program)
    arguments = ("job", "half", "fipp.txt", "two-cmgs.csv", "metrics.json")
    environment = {**os.environ, "LD_LIBRARY_PATH": str(BUILD), "LD_BIND_NOW": "1"}
    lines = output(program, *arguments, cwd=inputs, env=environment).splitlines()
    flop = [line.split(",")[-1] for line in lines if line.startswith("solve,")]
    assert flop == ["4000000000", "3000000000", "2000000000", "1000000000"]


@pytest.mark.parametrize("headers", HEADERS)
def test_a_released_marked_program_is_recorded(tmp_path, headers):
    stub = released_stub(tmp_path, "libproffx-mark.so.0", prototypes(*MARK_HEADERS))
    program, folder = tmp_path / "marked", tmp_path / "recording"
    cc("-Wall", "-Werror", f"-I{HEADERS[headers]}", HERE / "marked.c", stub, "-o", program)
    environment = {"LD_LIBRARY_PATH": str(MARK), "LD_BIND_NOW": "1"}
    run("record", "-e", "none", "-o", folder, "--", program, env=environment)
    found = {(row["region"], row["region_number"]): row["calls"] for row in rows("get", "calls", folder)}
    assert found == {("fipp", 0): 1, ("step", 0): 3, ("kernel", 7): 3}


def test_a_marked_program_still_builds_without_the_library(tmp_path):
    cc("-DPROFFX_MARK_DISABLE", f"-I{HEADERS['today']}", HERE / "marked.c", "-o", tmp_path / "marked")
    assert "proffx" not in output("nm", "-u", tmp_path / "marked")
