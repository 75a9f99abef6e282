"""A region that holds others gets no cause that only their blend has."""

import csv

import pytest
from support import SHARED, document, quoted, require_shared, rows, run

CASE = SHARED / "cases/mixture"
REGION, COUNTS = 5, 8


def causes(*arguments):
    found = {}
    for row in document("report", *arguments)["advice"]:
        found.setdefault(row["region"], []).append(row["cause"])
    return found


def blended(folder, regions):
    """The case again, with each region made of so many seconds of its dense kernel and of its triad."""
    require_shared()
    for file in CASE.iterdir():
        records = list(csv.reader(file.open()))
        out = [record for record in records if record[0] != "FAPP-cpupa" and record[0] != "FAPP-time-stat"]
        dense, triad = (
            [r for r in records if r[0] == "FAPP-cpupa" and r[REGION] == n] for n in ("dense", "triad")
        )
        for name, (first, second) in regions.items():
            for a, b in zip(dense, triad):
                counts = [
                    x if x == "-" else first * int(x) + second * int(y)
                    for x, y in zip(a[COUNTS:], b[COUNTS:])
                ]
                out.append([*a[:REGION], name, int(name != "all"), a[COUNTS - 1], *counts])
        (folder / file.name).write_text(quoted(out))
    return folder


def test_all_is_a_mixture_whatever_is_selected():
    assert causes(CASE) == {"all": ["mixture"], "dense": ["compute_peak"], "triad": ["bandwidth"]}
    assert causes(CASE, "-r", "all") == {"all": ["mixture"]}
    text = " ".join(run("report", CASE, "-r", "all").stdout.split())
    assert (
        "triad (50 % of its time, moves too many bytes), dense (50 % of its time, arithmetic at its limit)"
        in text
    )


def test_compare_and_diff_agree():
    assert {row["cause"] for row in rows("compare", CASE, CASE / "../mixture", "-r", "all")} == {"mixture"}
    assert "no_prefetch" not in run("diff", CASE, CASE).stdout


@pytest.mark.parametrize(
    "regions",
    [
        {"step": (1, 1), "dense": (1, 0), "triad": (0, 1)},
        {"all": (1, 1), "step": (1, 1), "dense": (1, 0), "triad": (0, 1)},
        {"all": (30, 30), "step": (10, 10), "dense": (10, 0), "triad": (0, 10), "other": (0, 9)},
        {"all": (10, 10), "step": (10, 10), "dense": (7, 0), "triad": (0, 7)},
        {"all": (2, 2), "outer": (2, 2), "step": (1, 1), "dense": (1, 0), "triad": (0, 1)},
    ],
)
def test_a_marked_region_can_hold_others(tmp_path, regions):
    found = causes(blended(tmp_path, regions))
    assert (found["step"], found["dense"], found["triad"]) == (["mixture"], ["compute_peak"], ["bandwidth"])


def test_parts_of_one_cause_give_it_to_the_whole(tmp_path):
    assert causes(blended(tmp_path, {"all": (0, 3), "a": (0, 1), "b": (0, 2)}))["all"] == ["bandwidth"]


def test_what_the_marked_regions_leave_has_its_own_cause(tmp_path):
    assert causes(blended(tmp_path, {"all": (1, 30), "dense": (1, 0)}))["all"] == ["bandwidth"]


def test_regions_side_by_side_hold_nothing(tmp_path):
    found = causes(blended(tmp_path, {"all": (3, 4), "big": (0, 3), "dense": (2, 0), "triad": (0, 1)}))
    assert found["big"] == ["bandwidth"]
