"""What check, report, diff and scale conclude from MPI records."""

import pytest
from mpi_files import call, job, line_of
from pytest import approx
from support import document, refusal, rows, run

SMALL = "--cpu", "a64fx", "--threads", 3, "--runs", "1,2,6,7"


def report(path, region):
    return document("report", path, "-r", region)


def rules(answer):
    return [piece["rule"] for piece in answer["advice"]]


def test_the_real_excerpt(a64fx):
    path = a64fx / "mpi-excerpt"
    whole = report(path, "all")
    first = whole["advice"][0]
    assert (first["cause"], first["rule"]) == ("communication", "small_messages")
    assert "MPI_Bcast" in first["text"] and "27650 small messages a rank" in first["text"]
    assert whole["mpi_calls"][0]["function"] == "MPI_Bcast"
    assert whole["efficiency"][0]["busiest_process"] == 412
    assert whole["time_split"][0]["mpi"] == approx(100 * 8.57361 / 27.03495456)
    assert report(path, "loop0")["rows"][0]["rank_balance"] == approx(98.329, abs=5e-4)
    for form in ("table", "html"):
        assert "parallel efficiency 70.1 %" in run("report", path, "-r", "all", "--format", form).stdout


def test_a_planted_imbalance_is_found_behind_equal_times(synth):
    answer = report(synth(*SMALL, "--ranks", 8, "--mpi", "--slow-rank", "5:2"), "dense_kernel")
    assert answer["rows"][0]["rank_balance"] == approx(100 * 9 / 8 / 2, abs=0.2)
    assert rules(answer)[0] == "collective_imbalance" and "MPI_Allreduce" in answer["advice"][0]["text"]
    assert [(row["process"], row["cause"]) for row in answer["outliers"]] == [(5, "imbalance")]
    assert not {"communication", "thread_imbalance", "synchronisation"} & {
        row["cause"] for row in answer["advice"]
    }


@pytest.mark.parametrize(
    ("planted", "region", "rule"),
    [
        (["--mpi-latency", 3], "dense_kernel", "small_messages"),
        (["--mpi-transfer", 3], "dense_kernel", "large_transfers"),
        (["--mpi-startup", 9], "all", "mpi_startup"),
    ],
)
def test_a_region_that_is_mostly_mpi_gets_that_advice_and_none_on_loops(synth, planted, region, rule):
    answer = report(synth(*SMALL, *planted), region)
    assert rules(answer)[0] == rule
    assert {row["cause"] for row in answer["advice"]} <= {"communication", "thread_imbalance", "mixture"}
    assert "polling" in answer["rows"][0]["note"]
    assert answer["time_split"][0]["thread_waits"] < 10


def test_waiting_in_mpi_does_not_hide_that_memory_is_saturated(synth):
    # The triad draws 76 % of the peak until seven ranks wait for the eighth.
    job = synth(*"--cpu a64fx --ranks 8 --threads 6 --regions 1 --mpi --slow-rank 1:1.5".split())
    causes = {row["cause"] for row in report(job, "stream_triad")["advice"]}
    assert causes == {"bandwidth", "rank_imbalance"}


def test_a_wait_is_sorted_by_the_messages_that_it_completes(tmp_path):
    def advice(*sent):
        calls = [
            row
            for p in (0, 1)
            for row in (call(p, "mpi_waitall_", 3, 5000), call(p, "mpi_isend_", 0.01, *sent))
        ]
        return rules(report(job(tmp_path, calls), "kernel"))[0]

    assert advice(1000, 2**30, (0, 0, 0, 1000)) == "large_transfers"
    assert advice(50000, 400000) == "small_messages"
    assert advice(10, 80) == "mpi_waiting"


def test_a_disturbed_run_is_no_imbalance(synth):
    answer = report(synth(*SMALL, "--mpi", "--disturb", "1:2:1.5"), "dense_kernel")
    assert "rank_imbalance" not in {row["cause"] for row in answer["advice"]}
    assert "run 1, which was disturbed" in answer["rows"][0]["note"]


def test_findings_and_refusals(tmp_path):
    path = job(tmp_path, [call(0, "mpi_send_", 1, 5, 8, (1, 1, 1, 1)), call(1, "mpi_recv_", 10.5)])
    found = {row["kind"]: row for row in rows("check", path)}
    assert found["mpi_exceeds_elapsed"]["process"] == 1
    assert f"line {line_of(path, 'mpi_send_')};" in found["mpi_bins_mismatch"]["detail"]
    assert report(path, "kernel")["advice"] == []
    assert "not a number" in refusal("check", job(tmp_path, [call(0, "mpi_send_", "x")]))


def test_diff(tmp_path):
    base = job(tmp_path / "a", [call(0, "mpi_send_", 4), call(1, "mpi_send_", 2)])
    new = job(tmp_path / "b", [call(0, "mpi_isend_", 1), call(1, "mpi_isend_", 1)], (8, 8))
    time, *others = rows("diff", base, new)
    saved = {row["name"]: row["saved"] for row in others if row["kind"].startswith("mpi")}
    assert saved == {"mpi_time": 2, "MPI_Send": 3, "MPI_Isend": -1}
    assert "gained 2 s in MPI" in time["note"]


def test_the_factors_of_scale_multiply_to_its_efficiency(tmp_path):
    small = job(tmp_path / "a", [call(0, "mpi_send_", 0)])
    large = job(tmp_path / "b", [call(p, "mpi_send_", 4 if p else 2) for p in range(4)], [10] * 4)
    row = rows("scale", small, large)[1]
    factors = [row[name] for name in ("load_balance", "communication_efficiency", "computation_scaling")]
    assert factors == approx([100 * 6.5 / 8, 80, 100 * 20 / 26])
    assert (row["efficiency"], row["largest_loss"]) == (50, "computation_scaling")


@pytest.mark.parametrize(
    ("planted", "factor", "words"),
    [
        (["--scale", 0.25, "--slow-rank", "3:2"], "load_balance", "busiest"),
        (["--scale", 0.25, "--mpi-latency", 0.3], "communication_efficiency", "proffx mpi"),
        (["--scale", 0.5], "computation_scaling", "duplicate work"),
    ],
)
def test_scale_names_what_was_planted(synth, planted, factor, words):
    jobs = synth(*SMALL, "--mpi", "--ranks", 2), synth(*SMALL, "--mpi", "--ranks", 8, *planted)
    assert document("scale", *jobs, "-r", "dense_kernel")["losses"][0]["factor"] == factor
    assert words in " ".join(run("scale", *jobs, "-r", "dense_kernel").stdout.split())
