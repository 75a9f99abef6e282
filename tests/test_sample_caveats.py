"""Sampled reports that say less than they seem to."""

import pytest
from support import SHARED, document, run, saved, value

pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the shared corpus")
TWO_SAMPLES = SHARED / "corpus/fipp-text/a64fx-optimized.txt"
SAME_NAME = SHARED / "cases/same-name.txt"
SOUND = SHARED / "corpus/campaign/a0"
LOST = SHARED / "corpus/rank-lost"


def test_two_samples_give_a_finding_and_no_advice():
    assert [row["kind"] for row in document("check", TWO_SAMPLES)["rows"]] == ["few_samples"]
    report = document("report", TWO_SAMPLES)
    assert [row["kind"] for row in report["findings"]] == ["few_samples"]
    assert report["advice"] == []
    assert document("check", SOUND)["rows"] == []


@pytest.mark.parametrize("command", [["top"], ["top", "--by", "loop"], ["diff", TWO_SAMPLES]])
def test_few_samples_are_a_warning_elsewhere(command):
    assert "only 2 samples" in run(*command, TWO_SAMPLES).stderr


@pytest.mark.parametrize("command", [["top", "--all"], ["calls"], ["report"], ["diff", SAME_NAME]])
def test_procedures_of_one_name_are_a_warning(command):
    assert "the same name, 'init'" in run(*command, SAME_NAME).stderr


def test_a_sound_report_gets_neither_warning():
    assert run("top", SOUND).stderr == ""


def test_a_lost_rank_is_in_no_total():
    said = run("top", LOST).stderr
    assert "only 7 of the 8 processes left data" in said and "cover those 7 alone" in said
    assert value("processes", LOST, "-A") == 7
    times = [78.0197, 78.0103, 78.0064, 78.0054, 77.9731, 77.7996, 77.7125]
    assert document("report", LOST)["regions"][0]["rank_balance"] == pytest.approx(
        100 * sum(times) / 7 / times[0]
    )


def test_a_rank_that_is_only_not_printed_is_not_lost(tmp_path):
    path = tmp_path / "fipp.txt"
    path.write_text((LOST / "fipp.txt").read_text().replace("4341.2393", "4961.4000"))
    assert "only 7 of the 8 processes are printed" in run("top", path).stderr
    assert value("processes", path, "-A") == 8


def test_few_samples_do_not_show_that_nothing_changed(shared, tmp_path):
    """The same two samples, standing for 0.2 s and for 0.4 s."""
    longer = saved(
        tmp_path, TWO_SAMPLES.read_text().replace("0.2087", "0.4087").replace("104.4 (ms)", "204.4 (ms)")
    )
    rows = document("diff", TWO_SAMPLES, longer)["rows"]
    assert [row["change"] for row in rows if row["name"] == "MAIN__"] == ["unknown"]
