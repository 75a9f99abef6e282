"""The analyses go by the fields of the data files, so a field must say what its formula does."""

import json

import pytest
from support import DATA, a64fx_file, rows, saved, value

CPUS = {"a64fx": "a64fx", "sparc64": "fx10"}
METRIC_KEYS = {"name", "group", "unit", "formula", "description", "source", "aliases", "accounting", "bound"}
FLAGS = {"remainder", "bounded", "loose", "cycle_share", "hidden"}
RULES = json.loads((DATA / "rules/rules.json").read_text())


def metrics(family):
    return json.loads((DATA / f"cpus/{family}.json").read_text())["metrics"]


@pytest.mark.parametrize("path", sorted((DATA / "cpus").glob("*.json")), ids=lambda path: path.stem)
def test_no_field_is_misspelt(path):
    for metric in metrics(path.stem):
        assert metric.keys() <= METRIC_KEYS | FLAGS | {"better", "otherwise"}, metric["name"]
        assert all(metric[flag] is True for flag in FLAGS & metric.keys()), metric["name"]
        assert ("accounting" in metric) == ("bound" in metric), metric["name"]
        if metric.keys() & {"accounting", "bounded", "cycle_share"}:
            assert metric["unit"] == "%", metric["name"]


@pytest.mark.parametrize("family", CPUS)
def test_a_remainder_is_what_one_run_leaves_of_the_cycles(family):
    leftovers = [metric["name"] for metric in metrics(family) if "(1 - share(" in metric["formula"]]
    of_one_run = [name for name in leftovers if len(rows("plan", name, "--cpu", CPUS[family])) == 1]
    assert of_one_run
    assert [metric["name"] for metric in metrics(family) if "remainder" in metric] == of_one_run


def test_a_family_overrides_only_limits_that_exist():
    for family, limits in RULES["family_limits"].items():
        assert (DATA / f"cpus/{family}.json").exists()
        assert limits.keys() <= RULES["limits"].keys()


def test_the_worked_example_of_origins(tmp_path):
    """The one at the top of src/query/bind/timing.c."""
    saved(tmp_path, a64fx_file(["0x0001", "0x0002"], {(0, 0): (0, 0, 2 * 10**8, 1, 10, 6)}), "a.csv")
    saved(tmp_path, a64fx_file(["0x0003"], {(0, 0): (0, 0, 4 * 10**8, 1, 8)}), "b.csv")
    formula = "x=rate(256 * (L1I_CACHE_REFILL + L1I_TLB_REFILL - L1D_CACHE_REFILL))"
    assert value("x", tmp_path, "-e", formula) == 1536
