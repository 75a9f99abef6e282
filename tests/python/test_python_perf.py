"""Synthetic samples of perf, through the binding."""

import proffx
import pytest
from support import DATA


def test_perf_script_is_a_profile_with_samples(tmp_path):
    def sample(name, period):
        frames = "".join(f"\t{1:16x} {each}+0x1 (/a.out)\n" for each in (name, "main"))
        return f"a.out    70     5.000000: {period:10} cycles: \n{frames}\n"

    (tmp_path / "perf.txt").write_text(sample("f", 300) + sample("g", 100))
    profile = proffx.open(tmp_path)
    with pytest.warns(UserWarning, match="only 2 samples"):
        top, calls = profile.top(), profile.calls()
    assert list(top["name"]) == ["f", "g"] and list(top["percent"]) == [75, 25]
    assert list(calls["inclusive"]) == [400, 300, 100]


def test_a_plan_for_another_tool():
    assert "proffx record --report" in proffx.open(DATA / "a64fx").plan(tool="record").render()
