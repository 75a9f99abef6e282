"""A job has one memory roof, whatever its format."""

import pytest
from support import SHARED, document, require_shared, rows, run, saved

NAMES = "memory_throughput,peak_memory_throughput,memory_peak_ratio"


def figures(path, *arguments):
    return list(rows("get", NAMES, path, *arguments)[0].values())[-3:]


@pytest.mark.parametrize("level", ["-A", "-P"])
def test_one_thread_of_an_a64fx_has_one_cmg(level):
    path = SHARED / "corpus/fipp-text/a64fx-baseline.txt"
    assert figures(path, level) == pytest.approx([0.5834, 256, 100 * 0.5834 / 256])
    assert document("report", path)["regions"][0]["peak_memory_throughput"] == 256
    assert "256" in run("plot", "roofline", path).stdout


@pytest.mark.parametrize(
    ("ranks", "threads"), [(1, 12), (1, 48), (2, 12), (4, 12), (8, 12), (2, 24), (48, 1)]
)
@pytest.mark.parametrize("form", ["fipp-text", "fipp-xml"])
def test_samples_and_counters_agree(synth, form, ranks, threads):
    shape = "--cpu", "a64fx", "--ranks", ranks, "--threads", threads, "--runs", 1
    cmgs = ranks * threads // 12
    assert figures(synth(*shape))[1] == figures(synth(*shape, "--format", form))[1] == 256 * cmgs


@pytest.mark.parametrize(("shape", "nodes"), [("(2, 2, 2)", 8), ("(2, 0, 0)", 2), ("(1, 0, 0)", 1)])
def test_ranks_of_one_node_share_its_memory(tmp_path, shape, nodes):
    """Each of the 8 ranks prints its chip's traffic, 14.8895 / 8 GB/s on average, and 2.9081 % of 64."""
    require_shared()
    text = (SHARED / "corpus/fipp-text/k-flat-mpi.txt").read_text().replace("(2, 2, 2)", shape)
    assert figures(saved(tmp_path, text, "fipp.txt")) == pytest.approx(
        [14.8895 / 8 * nodes, 64 * nodes, 2.9081]
    )


def test_diff_names_seconds_that_are_added_over_threads():
    pair = [SHARED / "corpus/campaign" / name for name in ("a0", "a1")]
    for form in ("table", "html"):
        assert "added over all threads and ranks, not elapsed" in run("diff", *pair, "--format", form).stdout
    assert all("added over all threads" in row["note"] for row in rows("diff", *pair)[1:])
    serial = [SHARED / f"corpus/fipp-text/a64fx-{name}.txt" for name in ("baseline", "optimized")]
    assert "added over all" not in run("diff", *serial).stdout
