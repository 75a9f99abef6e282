"""docs/proffx.bash, called as Bash calls it."""

import subprocess

import pytest
from expected import write
from support import PROFFX, ROOT, sparc_file

SCRIPT = (
    """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _proffx; printf '%s\\n' "${COMPREPLY[@]}" """
)


def complete(*words, cwd=ROOT):
    command = ["bash", "-c", SCRIPT, ROOT / "docs/proffx.bash", PROFFX, *words]
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd, check=True)
    assert done.stderr == ""
    return sorted(filter(None, done.stdout.splitlines()))


@pytest.mark.parametrize(
    "line, offers",
    [
        ("ex", "explain export"),
        ("re", "record report"),
        ("compare --keep", "--keep-going"),
        ("compare -m ipc,l2_miss_dem", "ipc,l2_miss_demand_share"),
        ("list ", "counters metrics regions"),
        ("get --st", "--stats"),
        ("check --st", "--strict"),
        ("record --st", "--start-paused"),
        ("get l2_miss_d", "L2_miss_dm l2_miss_demand_share"),
        ("get -T -p 1 memory_read", "memory_read_local"),
        ("get flop,memory_thr", "flop,memory_throughput"),
        ("get --cpu fx10 commit_2", "commit_2_3"),
        ("get --cpu = a64fx commit_2", "commit_2 commit_2_3 commit_2_4"),
        ("explain EA_", "EA_CORE EA_L2 EA_MEMORY"),
        ("plan --script pj", "pjm"),
        ("plan flop tofu_", "tofu_read tofu_write"),
        ("get flop --format ", "csv json markdown table"),
        ("report --format = h", "html"),
        ("get flop --timebase =", "auto first median own"),
        ("plot ", "accounting balance compare mix roofline"),
        ("plot mix ro", ""),
        ("top --by l", "line loop"),
        ("calls --format ", "csv folded json markdown svg table"),
        ("get flop -r s", "sparse_rows stream_triad"),
        ("get flop data/a64fx -r a", "all"),
        ("get flop fl", ""),  # a path, which Bash completes itself
        ("get -o fl", ""),
        ("record -o x -- ls --st", ""),
    ],
)
def test_offers(line, offers):
    assert complete(*line.split(" ")) == offers.split()


def test_names_need_no_profile(tmp_path):
    assert complete("get", "gflops_", cwd=tmp_path) == ["gflops_active"]


def test_names_from_a_metric_file(tmp_path):
    path = write(tmp_path, '{"metrics": [{"name": "my_own", "formula": "1"}]}', "mine.json")
    assert complete("get", "--metrics", path, "my_") == ["my_own"]


def test_a_label_is_quoted_and_never_run(tmp_path):
    write(tmp_path, sparc_file({("a $(touch ran)", 0, 0): [1] * 9}))
    assert complete("get", "calls", "-r", "a", cwd=tmp_path) == [r"a\ \$\(touch\ ran\)"]
    assert not (tmp_path / "ran").exists()
