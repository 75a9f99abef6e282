"""What scripts/dist wrote, and what scripts/test-dist installed to test it with.

pytest passes over folders named dist, so these tests run only when they are asked for.
"""

import os
import re
import subprocess

from support import ROOT

ARCH = os.environ.get("PROFFX_ARCH", "x86_64")
VERSION = re.search(r"\bversion: '(.*?)'", (ROOT / "meson.build").read_text())[1]
BINARY = ROOT / f"dist/proffx-{VERSION}-linux-{ARCH}.tar.gz"
WHEEL = ROOT / f"dist/proffx-{VERSION}-py3-none-manylinux_2_28_{ARCH}.whl"
SOURCE = ROOT / f"dist/proffx-{VERSION}-source.tar.gz"
TOOLS = ROOT / "build-dist/tools/bin"
RHEL8 = ROOT / f"build-dist/rhel8-{ARCH}"
SYSROOT = RHEL8 / f"{ARCH}-conda-linux-gnu/sysroot"

BUNDLED = {"cjson", "expat", "gsl", "libcsv", "libyaml", "utf8proc", "zlib"}
GLIBC = r"lib(c|m|dl|rt|pthread)\.so\.\d|ld-linux.*"


def output(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def unpack(archive, folder):
    folder.mkdir()
    output("tar", "-xf", archive, "-C", folder)
    return folder / archive.name.removesuffix(".tar.gz")


def assert_needs_only_old_glibc(file):
    facts = output("readelf", "--wide", "--dynamic", "--version-info", file)
    needed = re.findall(r"Shared library: \[(.*)\]", facts)
    assert needed and [name for name in needed if not re.fullmatch(GLIBC, name)] == []
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", facts))) <= 28


def assert_exports_only_ours(file):
    symbols = [line.split() for line in output("readelf", "--wide", "--dyn-syms", file).splitlines()]
    defined = [s[7] for s in symbols if len(s) > 7 and s[6].isdigit() and s[4] != "LOCAL"]
    assert defined and [name for name in defined if not name.startswith(("proffx_", "fapp_", "fipp_"))] == []
