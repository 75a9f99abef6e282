"""Each rank has its own clock, and none is read from a thread that sleeps."""

import pytest
from support import SHARED, a64fx_file, document, rows, run, saved, value, values

RAW = SHARED / "corpus/a64fx/raw-events"


def job(folder, seconds, ghz, clock="-", name="pa1.csv"):
    """Synthetic: one thread for each of the rates of cycles."""
    threads = {
        (0, t): ("n0", 0, round(seconds * 1e8), round(seconds * g * 1e9), 0) for t, g in enumerate(ghz)
    }
    return saved(folder, a64fx_file(["0x80c0"], threads, clock=clock), name)


def test_two_clocks():
    case = SHARED / "cases/two-clocks"
    assert values("peak_gflops", case, "-P") == pytest.approx([70.4, 70.4, 64, 64])
    assert value("peak_gflops", case) == pytest.approx(268.8)
    assert values("uncounted_time", case, "-P") == pytest.approx([0] * 4, abs=1e-9)
    (region,) = document("report", case)["regions"]
    assert [region["peak_gflops"], region["uncounted_time"]] == pytest.approx([268.8, 0], abs=1e-9)


def test_ranks_of_two_clocks_and_unlike_times(tmp_path):
    threads = {(0, 0): ("n0", 0, 10**8, 22 * 10**8, 0), (1, 0): ("n1", 0, 3 * 10**8, 60 * 10**8, 0)}
    row = '"FAPP-cpu-freq","0","{}","{}","{}"\n'.format
    text = a64fx_file(["0x80c0"], threads).replace(row(0, 1, 2000), row(1, 1, 2000) + row(0, 0, 2200))
    path = saved(tmp_path, text, "pa1.csv")
    assert value("counted_time", path) == pytest.approx(4)
    assert values("hardware_hz", path, "-P") == [2.2e9, 2e9]


def test_a_sleeping_thread_gives_no_clock():
    found = document("report", SHARED / "cases/no-clock")
    (region,) = found["regions"]
    assert (region["peak_gflops"], region["peak_ratio"], region["uncounted_time"]) == (None, None, None)
    assert "state no clock" in region["note"]
    assert {row["seconds"] for row in found["accounting"]} == {None}
    # 1.4 G cycles a second take at most 1.4 / 1.8 of it.
    first = found["advice"][0]
    assert (first["cause"], first["at_stake"]) == ("uncounted_time", pytest.approx(100 * 0.4 / 1.8))


@pytest.mark.parametrize(
    ("ghz", "hz"), [([1.99], 2e9), ([1.4, 2.19], 2.2e9), ([2.6], 2.6e9), ([2.1], None), ([1.9, 1], None)]
)
def test_the_fastest_thread_must_come_near_a_clock_of_the_chip(tmp_path, ghz, hz):
    assert value("hardware_hz", job(tmp_path, 1, ghz)) == hz


def test_diff_says_that_only_the_clock_fell():
    arguments = ("diff", RAW / "prof_l1.csv", RAW / "prof_l1_sc1.csv", "-r", "nohint")
    (row,) = rows(*arguments)
    assert (row["change"], row["unlike"]) == ("same", "machine")
    assert "the clock fell from 2.2 to 2.0 GHz" in row["note"] and "only the clock" in row["note"]
    assert "the lower clock can explain" in run(*arguments, "--fail-on-slowdown", 5).stderr


@pytest.mark.parametrize(
    ("seconds", "change"), [(1.1, "same"), (1.05, "unknown"), (1.3, "slower"), (0.9, "faster")]
)
def test_a_change_must_exceed_the_clock_s(tmp_path, seconds, change):
    pair = job(tmp_path, 1, [2.2], 2200, "a.csv"), job(tmp_path, seconds, [2], 2000, "b.csv")
    assert rows("diff", *pair)[0]["change"] == change


def test_compare_notices_a_measured_clock():
    assert "2200" in run("compare", RAW / "prof_l1.csv", RAW / "prof_l1_sc1.csv", "-r", "nohint").stderr
