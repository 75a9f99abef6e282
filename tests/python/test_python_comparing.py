"""The options of proffx.diff."""

import proffx
import pytest


def test_match_and_gate(shared):
    sides = [shared / "cases/renamed-region" / side for side in ("base", "new")]
    assert proffx.diff(*sides, fail_on_slowdown=5).attributes["gate"] == "incomplete"
    for match in ({"solve": "solver"}, "solve=solver", ["solve:1=solver:1"]):
        table = proffx.diff(*sides, match=match, fail_on_slowdown=5)
        assert (table.attributes["gate"], list(table["new_region"])) == ("tripped", ["solver:1"])
    with pytest.raises(proffx.ArgumentError):
        proffx.diff(*sides, fail_on_slowdown=-1)


def test_fold_and_by(shared):
    sides = [shared / "cases/renumbered-outlined" / side for side in ("base.txt", "new.txt")]
    assert list(proffx.diff(*sides, fold=True)["name"]) == ["elapsed_time", "solve"]
    job = shared / "corpus/campaign/a0"
    assert set(proffx.diff(job, job, by="line")["kind"]) == {"time", "line"}
