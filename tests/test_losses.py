"""Nothing that a user has is lost, and nothing hangs or goes wrong without a word."""

import bz2
import gzip
import io
import json
import lzma
import os
import signal
import subprocess
import tarfile
import zipfile

import pytest
from support import PROFFX, a64fx_file, refusal, rows, run, saved

THREAD = {(0, 0): (0, 0, 10**8, 1000, 250)}
METRICS = json.dumps({"version": 1, "metrics": [{"name": "mine", "formula": "1"}]})


@pytest.fixture
def profile(tmp_path):
    return saved(tmp_path, a64fx_file(["0x01a0"], THREAD))


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_the_output_never_replaces_a_metric_file_that_is_read(tmp_path, profile, link):
    output = file = saved(tmp_path, METRICS, "mine.json")
    if link:
        output = tmp_path / "other.json"
        link(file, output)
    assert "would be lost" in refusal("get", "mine", profile, "-o", output, "--metrics", file)
    assert output.read_text() == METRICS


def test_bare_names_go_to_the_output_file(tmp_path, profile):
    assert run("list", "regions", "--names", profile, "-o", tmp_path / "names").stdout == ""
    assert (tmp_path / "names").read_text() == "kernel\n"


def test_a_name_with_a_control_code_is_listed_in_a_spelling_that_selects_it(tmp_path):
    profile = saved(tmp_path, a64fx_file(["0x01a0"], THREAD, region=("a[1]\x1bb", 1)))
    assert run("list", "regions", "--names", profile).stdout == "a[[]1]?b\n"
    assert len(rows("get", "calls", profile, "-r", "a[[]1]?b")) == 1


def test_a_flag_with_a_value_is_named_as_it_was_typed(profile):
    assert "--per-thread takes no value" in run("get", "calls", profile, "--per-thread=1", code=2).stderr


@pytest.mark.parametrize("name", ["SIGXCPU", "SIGUSR1", "SIGUSR2", "SIGALRM", "SIGTERM", "SIGRTMIN"])
def test_a_fatal_signal_leaves_no_draft(tmp_path, name):
    threads = {(p, t): (0, t // 12, 10**8, 1000, 250) for p in range(100) for t in range(48)}
    profile = saved(tmp_path, a64fx_file(["0x01a0"], threads))
    metrics = [{"name": f"m{i}", "formula": f"cycles / {i + 7}"} for i in range(1000)]
    file = saved(tmp_path, json.dumps({"metrics": metrics}), "mine.json")
    folder = tmp_path / "out"
    folder.mkdir()
    number = getattr(signal, name)
    with subprocess.Popen(
        [PROFFX, "export", profile, "--metrics", file, "-o", folder / "all.json"], cwd=tmp_path
    ) as child:
        while child.poll() is None and not os.listdir(folder):
            pass
        child.send_signal(number)
    assert (child.returncode, os.listdir(folder)) == (-number, [])


def tarred(content):
    out, member = io.BytesIO(), tarfile.TarInfo("pa1.csv")
    member.size = len(content)
    with tarfile.open(fileobj=out, mode="w") as archive:
        archive.addfile(member, io.BytesIO(content))
    return out.getvalue()


def zipped(content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("pa1.csv", content)
    return out.getvalue()


@pytest.mark.parametrize(
    "pack, remedy",
    [
        (lzma.compress, "unxz"),
        (bz2.compress, "bunzip2"),
        (tarred, "tar -xf"),
        (lambda content: gzip.compress(tarred(content)), "tar -xf"),
        (zipped, "unzip"),
    ],
)
def test_an_archive_is_named_as_such(tmp_path, profile, pack, remedy):
    (tmp_path / "packed").write_bytes(pack(profile.read_bytes()))
    assert remedy in refusal("info", tmp_path / "packed")


def test_long_lists_select_what_short_ones_do(tmp_path):
    profile = saved(tmp_path, a64fx_file(["0x01a0"], {(p, 0): THREAD[0, 0] for p in range(200)}))
    found = rows(
        "get", "calls", profile, "-p", "3,1,10-14:2", "-p", "100-199:2", "-r", "kernel:1", "-r", "k*:1"
    )
    assert [row["process"] for row in found] == [1, 3, 10, 12, 14, *range(100, 200, 2)]


def test_a_packed_file_in_a_folder_is_mentioned(tmp_path, profile):
    saved(tmp_path, lzma.compress(profile.read_bytes()), "pa8.csv.xz")
    assert "unxz" in run("info", tmp_path).stderr
    profile.unlink()
    (tmp_path / "pa8.csv.xz").rename(tmp_path / "job.xz")
    assert "unxz" in refusal("info", tmp_path)
