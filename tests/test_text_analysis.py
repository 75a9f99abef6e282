"""report, diff and scale on text reports."""

import pytest
from support import document, rows, run


@pytest.fixture
def fipp(shared):
    return shared / "corpus/fipp-text"


@pytest.fixture
def fapp(shared):
    return shared / "corpus/fapp-text"


def test_every_real_report_can_be_analysed(fipp, fapp):
    files = [*fipp.glob("*.txt"), *fapp.glob("*.txt")]
    assert len(files) >= 15
    for file in files:
        assert document("report", file)["regions"][0]["bound"] == "unknown"
        assert "elapsed_time" in run("report", file, "--full").stdout
        assert len(run("report", file, "--format", "html").stdout) < 5_000_000
        assert {row["change"] for row in rows("diff", file, file)} == {"same"}
        assert {row["kind"] for row in rows("check", file)} <= {"few_samples"}


def test_strong_scaling_on_the_k_computer(fapp):
    main = rows("scale", *fapp.glob("strong-*.txt"), "-r", "main")
    assert [(row["processes"], round(row["efficiency"], 1)) for row in main] == [
        (27, 100),
        (64, 100.5),
        (216, 108.7),
        (1728, 48.6),
    ]


def test_diff_names_the_procedures_that_changed(fipp):
    whole, procedure = rows("diff", fipp / "a64fx-baseline.txt", fipp / "a64fx-optimized.txt")
    assert (whole["change"], whole["ratio"]) == ("faster", pytest.approx(3.3954 / 0.2386))
    assert (procedure["name"], procedure["change"]) == ("MAIN__", "faster")
    assert (procedure["base"], procedure["new"]) == pytest.approx((3.4083, 0.2087), abs=0.002)


def test_a_procedure_that_one_side_lacks_cost_nothing_there(fipp):
    found = {row["name"]: row for row in rows("diff", fipp / "a64fx-baseline.txt", fipp / "a64fx-region.txt")}
    assert (found["MAIN__"]["new"], found["kernel_phases.phase_heavy_"]["change"]) == (0, "slower")


def test_sixteen_printed_ranks_are_not_the_job(fapp):
    (whole,) = document("report", fapp / "82944-ranks.txt", "-r", "all")["regions"]
    assert whole["rank_balance"] == pytest.approx(100 * 212.1883 / 237.7446)


def test_the_page_of_a_fipp_report(fipp):
    page = run("report", fipp / "k-flat-mpi.txt", "--format", "html").stdout
    for text in ("Hot spots", "Formura_Forward", "Balance over ranks", "Flame graph"):
        assert text in page
    samples = document("report", fipp / "k-flat-mpi.txt")["rank_samples"]
    assert sum(row["mpi"] for row in samples) == 1348
    assert sum(row["work"] + row["mpi"] for row in samples) == 76422


def test_threads_are_weighed_by_their_samples(fipp, fapp):
    # Of 736 samples thread 0 has 733, 70 of them in MPI; there are 8 threads.
    report = document("report", fipp / "k-one-rank.txt")
    assert report["regions"][0]["thread_balance"] == pytest.approx(100 * 666 / 8 / 663)
    assert report["outliers"][0]["thread"] == 0
    assert document("report", fapp / "threads-only.txt")["regions"][0]["thread_balance"] is None


def test_the_report_says_that_its_values_are_reported(fapp):
    report = document("report", fapp / "82944-ranks.txt")
    assert report["values"] == "reported"
    assert set(report["warnings"]) >= set(document("get", "gflops", fapp / "82944-ranks.txt")["warnings"])


def test_a_report_without_a_clock(fipp):
    text = (fipp / "a64fx-baseline.txt").read_bytes().replace(b"2200 (MHz)", b"- (MHz)")
    assert rows("get", "elapsed_time", "-", stdin=text)[0]["elapsed_time"] == 3.3954
