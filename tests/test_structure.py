"""The layers of docs/architecture.md, and the library's public surface."""

import re
import subprocess

from support import BUILD, ROOT

# How the layer table names what is not a layer.
OUTSIDE = {"csv.h": "libcsv", "zlib.h": "zlib", "cjson": "cJSON", "gsl": "GSL", "utf8proc.h": "utf8proc"}


def layer_table():
    text = (ROOT / "docs/architecture.md").read_text()
    cells = re.findall(r"^\| `src/(\w+)` \|.*\| (.*) \|$", text, re.MULTILINE)
    return {layer: set(re.findall(r"\w+", allowed)) for layer, allowed in cells}


def includes(layer):
    for path in sorted((ROOT / "src" / layer).rglob("*.[ch]")):
        for header in re.findall(r'^\s*#\s*include ["<](.*)[">]', path.read_text(), re.MULTILINE):
            yield path, header


def symbols(*options):
    lines = subprocess.check_output(["nm", *options], text=True).splitlines()
    fields = (line.split() for line in lines)
    return {parts[-1].split("@")[0] for parts in fields if len(parts) >= 2 and parts[-2] != "A"}


def test_every_folder_is_in_the_layer_table():
    assert {path.name for path in (ROOT / "src").iterdir() if path.is_dir()} <= layer_table().keys()


def test_includes_point_up_the_table_only():
    table, below = layer_table(), {}
    for layer, words in table.items():
        direct = words & table.keys()
        assert direct <= below.keys(), f"{layer} stands above a layer that it includes"
        below[layer] = direct.union(*(below[other] for other in direct))
        for path, header in includes(layer):
            folder = header.split("/")[0]
            assert folder != "..", path
            if folder in table:
                assert folder in below[layer] | {layer}, f"{path} includes {header}"
            if folder in OUTSIDE:
                assert OUTSIDE[folder] in words, f"{path} includes {header}"
    assert "base" in below["analysis"] and not below["cli"]


def test_gsl_is_in_one_file():
    users = {path.name for layer in layer_table() for path, header in includes(layer) if "gsl/" in header}
    assert users == {"statistics.c"}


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
