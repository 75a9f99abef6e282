"""Each version of each stored format still opens whole. The synthetic files in stored/ are as their
release wrote them, and never made again. proffx does not read exports, so those are compared with today's."""

import json
import shutil

import pytest
from support import ROOT, document, rows, run
from worked_job import worked_job

STORED = ROOT / "tests/stored"


@pytest.fixture
def inputs(tmp_path):
    shutil.copytree(STORED / "recording", tmp_path / "recording")
    return worked_job(tmp_path / "job").parent


def assert_kept(before, today, where):
    """Objects may have gained members, and numbers may differ by rounding."""
    if isinstance(before, dict):
        for name, member in before.items():
            assert name in today, f"{where}.{name}"
            assert_kept(member, today[name], f"{where}.{name}")
    elif isinstance(before, list):
        assert len(today) == len(before), where
        for i, pair in enumerate(zip(before, today)):
            assert_kept(*pair, f"{where}[{i}]")
    else:
        assert today == (pytest.approx(before, rel=1e-12) if isinstance(before, float) else before), where


@pytest.mark.parametrize("name, source", [("export.json", "job"), ("recording.json", "recording")])
def test_a_stored_export_is_still_what_its_input_gives(inputs, name, source):
    before, today = (
        json.loads((STORED / name).read_text()),
        document("export", source, "--timebase", "own", cwd=inputs),
    )
    assert [column for column in before.pop("columns") if column not in today["columns"]] == []
    del before["warnings"]  # words for people
    assert len(before["rows"]) >= 4
    assert_kept(before, today, name)


def test_a_stored_recording_keeps_its_warnings(inputs):
    warnings = "\n".join(document("get", "calls", STORED / "recording", cwd=inputs)["warnings"])
    assert "cycles is missing" in warnings and "'unopened'" in warnings


def test_a_stored_recording_of_version_2_keeps_its_counts_and_places():
    threads = rows("get", "flop,elapsed_time,L2D_CACHE_REFILL", STORED / "recording-2", "-T")
    assert [(row["flop"], row["elapsed_time"], row["L2D_CACHE_REFILL"]) for row in threads] == [
        (2 * (4 * 1000 + 50), 20, 2 * 7),
        (4 * 3000 + 200, 20, None),
    ]
    (job,) = rows("get", "cmgs,peak_gflops", STORED / "recording-2")
    assert (job["cmgs"], job["peak_gflops"]) == (2, 2 * 32 * 2)


def test_a_stored_metric_file_gives_the_same_values(inputs):
    expected = {
        "bytes_per_flop": 2,
        "balance": 2,
        "asleep": 100 * 2 / 12,
        "misses_per_second": 20e9 / 128 / 4,
        "clamped": 7,
        "most_misses": 8e9 / 128,
        "usual_cycles": 12 * 1848e6,
        "fallback": 10e9,
        "shape": 2414,
        "seconds": 24,
    }
    for name, number in expected.items():
        (row,) = rows("get", name, "job", "--metrics", STORED / "metrics.json", cwd=inputs)
        assert list(row.values())[-1] == pytest.approx(number), name
    words = run("explain", "bytes_per_flop", "job", "--metrics", STORED / "metrics.json", cwd=inputs).stdout
    assert "B/flop" in words and "Code balance" in words and "a synthetic example" in words
