"""A plain `meson setup && meson install`, and programs built against the result."""

import os
import re
import shutil
import subprocess

import pytest
from expected import truth, write
from support import ACCUMULATE, DATA, ROOT, rows

FLAGS = "$(pkg-config --cflags --libs proffx)"
STATIC_FLAGS = "-Wl,-Bstatic -lproffx -Wl,-Bdynamic,--as-needed $(pkg-config --static --cflags --libs proffx)"
WAYS = {
    "shared": ("cc -std=c11", FLAGS),
    "static": ("cc -std=c11", STATIC_FLAGS),
    "c++": ("g++ -x c++ -std=c++11", FLAGS),
}


def output(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    build, prefix = folder / "build", folder / "prefix"
    output("meson", "setup", build, ROOT, "--prefix", prefix, "--buildtype=plain", "-Dtests=disabled")
    output("meson", "install", "-C", build)
    shutil.rmtree(build)
    return prefix


def build(prefix, folder, source, way="shared"):
    compiler, flags = WAYS[way]
    (package,) = prefix.rglob("proffx.pc")
    environment = {**os.environ, "PKG_CONFIG_PATH": str(package.parent)}
    command = f'{compiler} -Wall -Wextra -pedantic -Werror "$1" -o "$2" {flags}'
    output("sh", "-c", command, "sh", source, folder / "program", env=environment)
    return folder / "program"


def test_the_program_needs_no_data_folder(prefix, tmp_path):
    assert "BUS_READ_TOTAL_MEM" in output(prefix / "bin/proffx", "explain", "memory_read_local", cwd=tmp_path)


def test_the_manual_and_the_completion_are_installed(prefix):
    assert (prefix / "share/man/man1/proffx.1").read_text() == (ROOT / "docs/proffx.1").read_text()
    completion = prefix / "share/bash-completion/completions/proffx"
    assert "_proffx" in output("bash", "-c", 'source "$0" && complete -p proffx', completion)


@pytest.mark.parametrize("way", WAYS)
def test_walking_a_table(prefix, tmp_path, synth, way):
    program, job = build(prefix, tmp_path, ROOT / "examples/walk.c", way), synth("--cpu", "k", "--regions", 1)
    assert ("libproffx.so.0" in output("readelf", "-d", program)) == (way != "static")
    count = truth(job)["stream_triad", 0]["L2_miss_dm@4"]
    assert output(program, job, "L2_miss_dm,cmgs").splitlines() == [
        "region = stream_triad",
        f"L2_miss_dm = {count}",
        "cmgs = missing: the file does not say where the threads ran",
    ]


@pytest.mark.parametrize("way", WAYS)
def test_one_counter_for_a_range(prefix, tmp_path, spin, way):
    program = build(prefix, tmp_path, ROOT / "examples/counter.c", way)
    lines = output(program, spin, "L2_miss_dm", ACCUMULATE, 1, "0-7").splitlines()
    assert len(lines) == 9 and lines[1] == f"{ACCUMULATE},1,0,193983660"
    failed = subprocess.run([program, spin, "L2_mis_dm", "*", "1", "0"], capture_output=True, text=True)
    assert failed.returncode == 1 and "did you mean L2_miss_dm" in failed.stderr


@pytest.mark.parametrize("way", WAYS)
def test_a_derived_metric(prefix, tmp_path, way):
    lines = output(build(prefix, tmp_path, ROOT / "examples/metric.c", way), DATA).splitlines()
    expected = [1 / row["arithmetic_intensity"] for row in rows("get", "arithmetic_intensity", "-P")]
    assert [float(line.split()[-1]) for line in lines[2:]] == pytest.approx(expected)


def test_the_code_in_the_manual(prefix, tmp_path):
    page = (ROOT / "docs/c-api.md").read_text()
    assert FLAGS in page and STATIC_FLAGS in page
    (body,) = re.findall(r"```c\n(.*?)```", page, re.DOTALL)
    source = write(
        tmp_path, f"#include <inttypes.h>\n#include <proffx.h>\nint main(void) {{{body}}}\n", "a.c"
    )
    (row,) = rows("get", "L2_miss_dm", "-r", "stream_triad", "-p", 1, "-t", 0)
    assert output(build(prefix, tmp_path, source), cwd=ROOT) == f"{row['L2_miss_dm']}\n"
