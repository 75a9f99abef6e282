"""The binary archive, as a user of RHEL 8 meets it."""

import gzip
import os
import re
import shlex

import pytest
import test_reference
from products import ARCH, BUNDLED, TOOLS, assert_exports_only_ours, assert_needs_only_old_glibc, output
from support import ACCUMULATE, ROOT, a64fx_file, rows, run, saved, values

LIBRARIES = ["lib/libproffx.so", "lib/libproffx-mark.so"]
# One thread that counted 500 of an event.
LABELLED = a64fx_file(["0x0011", "0x0008"], {(0, 0): (0, 0, 100, 2000, 2000, 500)}, region=("核", 1))


@pytest.fixture(autouse=True)
def command(use, prefix):
    use(prefix / "bin/proffx")


def test_it_holds_everything(prefix):
    for name in ("man/man1/proffx.1", "bash-completion/completions/proffx", "doc/proffx/docs/install.md"):
        assert (prefix / "share" / name).is_file()
    for page in ("glossary", "messages", "metrics", "rules"):
        assert (prefix / f"share/doc/proffx/docs/reference/{page}.md").is_file()
    licences = prefix / "share/doc/proffx/licences"
    assert {file.parent.name for file in licences.glob("*/copyright")} == BUNDLED
    assert "Version 3" in (licences / "gsl/COPYING").read_text()
    assert "LLVM Exceptions" in (licences / "compiler-rt/LICENSE-LLVM").read_text()


@pytest.mark.parametrize("file", ["bin/proffx", "lib/libproffx-whole.so", *LIBRARIES])
def test_it_needs_only_old_glibc(prefix, file):
    assert_needs_only_old_glibc(prefix / file)
    assert not re.search(r"\(R(UN)?PATH\)", output("readelf", "--dynamic", prefix / file))


@pytest.mark.parametrize("file", LIBRARIES)
def test_no_bundled_symbol_is_exported(prefix, file):
    assert_exports_only_ours(prefix / file)


@pytest.mark.parametrize("file", ["bin/proffx", "lib/libproffx.so"])
def test_copying_and_maths_are_glibc_s(prefix, file):
    """The compiler has slower ones of its own, and links them if it is let."""
    imported = re.findall(r"UND (\w+)@", output("readelf", "--wide", "--dyn-syms", prefix / file))
    assert {"memcpy", "memset", "exp", "log"} <= set(imported)


def test_the_loader_takes_no_library_of_this_machine(loader, glibc, prefix):
    paths = re.findall(r"=> (.*) \(", output(*loader(), "--list", prefix / "bin/proffx"))
    assert paths and all(path.startswith(str(glibc)) for path in paths)


@pytest.mark.parametrize("sample", [".", "a64fx"])
def test_report_on_a_sample(prefix, sample):
    job = prefix / "share/proffx/samples" / sample
    assert "stream_triad" in run("report", job).stdout
    assert "<svg" in run("report", job, "--format", "html").stdout


def test_report_on_a_real_job(spin):
    assert ACCUMULATE in run("report", spin).stdout


def test_fx10_reference_values(shared, spin):
    test_reference.test_fx10_matches_pyproffx(shared, spin)


@pytest.mark.parametrize("step", [0, 1, 4])
def test_a64fx_reference_values(shared, a64fx, step):
    test_reference.test_a64fx_matches_fujitsu_report(shared, a64fx, step)


def test_compressed_utf16(use, prefix, glibc, home):
    # RHEL has the converters where its glibc looks by default.
    use(prefix / "bin/proffx", f"GCONV_PATH={glibc}/gconv")
    file = saved(home, gzip.compress(LABELLED.encode("utf-16")), "utf16.csv.gz")
    (row,) = rows("get", "INST_RETIRED", file)
    assert "核" in row["region"] and row["INST_RETIRED"] == 500


def test_a_glob_counts_characters(use, prefix, glibc, home):
    use(prefix / "bin/proffx", f"LOCPATH={glibc}")
    # As bytes, the label would begin with one that is no letter.
    assert values("INST_RETIRED", saved(home, LABELLED), "-r", "[[:alpha:]]*") == [500]


def compiled(prefix, home, source, flags):
    """pkg-config escapes the space in the path, which a shell honours under eval or in a Makefile."""
    zig = f"{shlex.quote(str(TOOLS / 'python'))} -m ziglang cc -target aarch64-linux-gnu.2.28"
    line = f'eval "{"cc" if ARCH == "x86_64" else zig} {shlex.quote(str(source))} -o program {flags}"'
    output("sh", "-c", line, cwd=home, env={**os.environ, "PKG_CONFIG_LIBDIR": str(prefix / "lib/pkgconfig")})
    return home / "program"


@pytest.fixture
def start(loader):
    """This machine's compiler links against this machine's glibc."""
    return ["env", "-i"] if ARCH == "x86_64" else loader()


@pytest.mark.parametrize("static", [False, True])
def test_a_program_links_with_pkg_config(prefix, home, start, spin, static):
    flags = "$(pkg-config --cflags --libs proffx)"
    if static:
        archive = shlex.quote(str(prefix / "lib/libproffx.a"))
        flags = f"{archive} -Wl,--as-needed $(pkg-config --static --cflags --libs proffx)"
    program = compiled(prefix, home, ROOT / "examples/counter.c", flags)
    assert f"{ACCUMULATE},1,0,193983660" in output(*start, program, spin, "L2_miss_dm", ACCUMULATE, 1, 0)
    assert ("libproffx.so" in output("readelf", "-d", program)) != static


def test_a_marked_program_links_with_pkg_config(prefix, home, start):
    text = "#include <fj_tool/fapp.h>\n#include <stdio.h>\n"
    text += 'int main(void) { fapp_start("a", 1, 0); fapp_stop("a", 1, 0); puts("ran"); }\n'
    program = compiled(
        prefix, home, saved(home, text, "marked.c"), "$(pkg-config --cflags --libs proffx-mark)"
    )
    assert output(*start, program) == "ran\n"
