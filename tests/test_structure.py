"""The layers of docs/architecture.md, and the library's public surface."""

import re
import subprocess
from pathlib import Path

import pytest
from layers import SOURCE, circles, included_files, includes, reachable, used_files
from support import BUILD, ROOT

# How the layer table names what is not a layer, by the start of a header's name.
OUTSIDE = {
    "csv.h": "libcsv",
    "zlib.h": "zlib",
    "expat.h": "expat",
    "unzip.h": "minizip",
    "yaml.h": "libyaml",
    "cjson/": "cJSON",
    "cJSON.h": "cJSON",
    "gsl/": "GSL",
    "utf8proc.h": "utf8proc",
}


def folders(cell):
    """`src/a`, `src/b/{c,d}` names a, b/c and b/d."""
    for stem, choices in re.findall(r"`src/([\w/]+)(?:{(.*?)})?`", cell):
        yield from ((stem + choice.strip()).rstrip("/") for choice in choices.split(","))


def layer_rows():
    """Gives each row's folders and the words of its last cell."""
    text = (ROOT / "docs/architecture.md").read_text()
    for first, last in re.findall(r"^\| (`src/[^|]*)\|.*\| (.*) \|$", text, re.MULTILINE):
        yield set(folders(first)), set(re.findall(r"[\w/]+", last))


TABLE = {folder: words for row, words in layer_rows() for folder in row}


def layer_of(path):
    """A folder without a row of its own belongs to the nearest one around it."""
    return next((str(folder) for folder in path.parents if str(folder) in TABLE), None)


def allowed_layers():
    """A folder may use those of its row, those that the row names, and whatever they may use."""
    allowed = {}
    for row, words in layer_rows():
        named = (words & TABLE.keys()) - row
        assert named <= allowed.keys(), f"{row} stands above a layer that it includes"
        allowed |= dict.fromkeys(row, row.union(*(allowed[other] for other in named)))
    return allowed


def downward(needs):
    allowed = allowed_layers()
    assert "base" in allowed["diagnosis"] and "diagnosis" not in allowed["base"]
    assert not any(
        other.startswith("answers/") and other != one
        for one in allowed
        if one.startswith("answers/")
        for other in allowed[one]
    )
    assert "base" not in allowed["cli"] | allowed["mark"]
    return [f"{path} {why}" for path, other, why in needs if layer_of(other) not in allowed[layer_of(path)]]


def symbols(*options):
    lines = subprocess.check_output(["nm", *options], text=True).splitlines()
    fields = (line.split() for line in lines)
    return {parts[-1].split("@")[0] for parts in fields if len(parts) >= 2 and parts[-2] != "A"}


def test_the_layer_table_names_every_folder_and_no_other():
    sources = [path.relative_to(SOURCE) for path in SOURCE.rglob("*.[ch]")]
    assert [path for path in sources if layer_of(path) is None] == []
    assert [folder for folder in TABLE if not (SOURCE / folder).is_dir()] == []


def test_includes_point_up_the_table_only():
    assert [path for path, header in includes() if ".." in header] == []
    assert downward(included_files()) == []


def test_calls_point_up_the_table_only():
    """The command and the renderers may call any public function, wherever it is defined."""
    uses = [
        (path, other, why)
        for path, other, why in used_files()
        if not (path.parts[0] in ("cli", "render", "output") and why.startswith("uses proffx_"))
    ]
    assert len(uses) > 500
    assert downward(uses) == []


@pytest.mark.parametrize("start, library", OUTSIDE.items())
def test_a_library_is_included_only_where_the_table_says(start, library):
    users = {path for path, header in includes() if header.startswith(start)}
    assert [path for path in users if library not in TABLE[layer_of(path)]] == []


@pytest.mark.parametrize("library", ["cjson/", "gsl/"])
def test_no_header_passes_a_library_on_to_another_layer(library):
    included_by = {library: {path for path, header in includes() if header.startswith(library)}}
    for path, header, _ in included_files():
        included_by.setdefault(header, set()).add(path)
    carriers = reachable(included_by, library)
    assert carriers
    assert [path for path in carriers if OUTSIDE[library] not in TABLE[layer_of(path)]] == []


def test_gsl_is_in_one_file():
    assert {path.name for path, header in includes() if "gsl/" in header} == {"statistics.c"}


def test_no_files_need_each_other_in_a_circle():
    assert circles([*included_files(), *used_files()]) == []


def test_a_circle_is_found():
    needs = [("a.c", "b.h"), ("b.c", "c.c"), ("c.h", "a.h"), ("c.c", "d.c"), ("d.c", "d.h"), ("e.c", "a.c")]
    found = circles((Path(path), Path(other), "needs") for path, other in needs)
    assert found == [["a -> b: needs", "b -> c: needs", "c -> a: needs"]]


def test_the_exports_equal_the_header():
    header = (ROOT / "include/proffx.h").read_text()
    declared = set(re.findall(r"^PROFFX_API [^;(]*?(\w+)\(", header, re.MULTILINE))
    assert "proffx_get" in declared
    assert symbols("-D", "--defined-only", BUILD / "libproffx.so") == declared


def test_the_static_library_keeps_to_its_prefixes():
    names = symbols("-g", "--defined-only", BUILD / "libproffx.a")
    assert "proffx_get" in names
    assert {name for name in names if not name.startswith(("proffx_", "px_", "__"))} == set()


def test_the_library_never_prints_or_exits():
    used = symbols("-D", "--undefined-only", BUILD / "libproffx.so")
    assert "free" in used
    assert not used & {"stdout", "stderr", "printf", "puts", "perror", "exit", "abort", "__assert_fail"}
