"""Real files against the values that other tools computed from them."""

import csv

import pytest
from support import rows


def mismatches(reference, folder, timebase="own"):
    with open(reference, newline="") as file:
        expected = list(csv.DictReader(file, delimiter="\t"))
    assert len(expected) > 100
    names = ",".join(dict.fromkeys(row["name"] for row in expected))
    ours = {}
    for level in ("-A", "-P", "-T"):
        for row in rows("get", names, folder, level, "--timebase", timebase):
            ours[row["region"], str(row.get("process", "")), str(row.get("thread", ""))] = row
    for row in expected:
        found = ours[row["region"], row["process"], row["thread"]][row["name"]]
        if float(row["tolerance"]) == 0:
            right = isinstance(found, int) and found == int(row["value"])
        else:
            right = found is not None and abs(found - float(row["value"])) <= float(row["tolerance"])
        if not right:
            yield row, found


def test_fx10_matches_pyproffx(shared, spin):
    assert list(mismatches(shared / "reference/fx10-spin-model.tsv", spin, "first")) == []


@pytest.mark.parametrize("step", [0, 1, 4])
def test_a64fx_matches_fujitsu_report(shared, a64fx, step):
    assert list(mismatches(shared / f"reference/a64fx-axhelm-{step}.tsv", a64fx / f"axhelm-{step}")) == []


@pytest.mark.parametrize("side", ["before", "after"])
@pytest.mark.parametrize("kernel", ["dtrn3", "elecur", "nbody", "pairlj", "twst"])
def test_tuned_kernels_match_fujitsu_report(shared, kernel, side):
    reference = shared / f"reference/tuning/{kernel}-{side}.tsv"
    assert list(mismatches(reference, shared / "corpus/tuning" / kernel / side)) == []
