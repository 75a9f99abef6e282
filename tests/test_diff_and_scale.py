"""proffx diff and proffx scale."""

import pytest
from support import DATA, RUN_1, RUN_4, RUN_6, copy_files, document, refusal, rows, run, sparc_file

SETS = [RUN_1, RUN_4, RUN_6]


def job(folder, seconds, ranks=1, threads=1, regions=("r",)):
    """One run for each of up to three times."""
    folder.mkdir()
    for number, (codes, time) in enumerate(zip(SETS, seconds)):
        row = [round(time * 1848e6), *[0] * 7, 1]
        counts = {(region, p, t): row for region in regions for p in range(ranks) for t in range(threads)}
        (folder / f"{number}.csv").write_text(sparc_file(counts, codes))
    return folder


def times(*arguments):
    return {row["region"]: row for row in rows("diff", *arguments) if row["name"] == "elapsed_time"}


def test_real_tuning_step(a64fx):
    base, new = a64fx / "axhelm-0", a64fx / "axhelm-4"
    kernel = rows("diff", base, new, "-r", "axhelm_kernel")
    assert (kernel[0]["name"], kernel[0]["change"]) == ("elapsed_time", "faster")
    assert kernel[0]["ratio"] == pytest.approx(4.4, abs=0.05)
    assert "wait_fp_op" in kernel[0]["note"]
    assert max(kernel[1:], key=lambda row: row["saved"])["name"] == "wait_fp_op"
    run("diff", base, new, "--fail-on-slowdown", 5)
    assert "slower" in run("diff", new, base, "--fail-on-slowdown", 5, code=3).stdout
    run("diff", new, base, "--fail-on-slowdown", 400)


def test_a_profile_equals_itself(spin):
    assert {row["change"] for row in times(spin, spin).values()} == {"same"}
    run("diff", spin, spin, "--fail-on-slowdown", 0)


def test_the_interval_by_hand(tmp_path):
    # Logs 0 and +-0.01 on each side: standard error 0.01 * sqrt(2/3), and t = 2.776 for 4 degrees of freedom.
    spread = [0.990050, 1, 1.010050]
    row = times(job(tmp_path / "a", [2 * t for t in spread]), job(tmp_path / "b", spread))["r"]
    assert (row["change"], row["ratio"]) == ("faster", pytest.approx(2))
    assert (row["ratio_low"], row["ratio_high"]) == pytest.approx((1.95517, 2.04586), abs=1e-4)


def test_a_difference_within_the_noise_is_same(tmp_path):
    base, new = job(tmp_path / "a", [0.8, 1.0, 1.2]), job(tmp_path / "b", [0.9, 1.1, 1.3])
    assert times(base, new)["r"]["change"] == "same"
    run("diff", base, new, "--fail-on-slowdown", 5)


def test_two_disturbed_runs_do_not_hide_a_change(synth):
    base = synth("--cpu", "fx10", "--disturb", "1:all:1.5", "--disturb", "4:all:1.5")
    row = times(base, synth("--cpu", "fx10", "--scale", 1.05, "--seed", 9))["dense_kernel"]
    assert (row["change"], row["ratio"]) == ("slower", pytest.approx(1 / 1.05, abs=0.003))


def test_a_single_run_has_unknown_noise(tmp_path):
    row = times(job(tmp_path / "a", [2]), job(tmp_path / "b", [1]))["r"]
    assert (row["change"], row["ratio_low"]) == ("faster", None)
    assert "noise is unknown" in row["note"]


def test_regions_of_one_side(tmp_path):
    base, new = (
        job(tmp_path / "a", [1], regions=("gone", "r")),
        job(tmp_path / "b", [1], regions=("fresh", "r")),
    )
    assert {name: row["change"] for name, row in times(base, new).items()} == {
        "fresh": "only_new",
        "gone": "only_base",
        "r": "same",
    }
    assert list(times(base, new, "-r", "gone")) == ["gone"]


def test_regions_match_by_label_across_cpus():
    assert times(DATA, DATA / "a64fx")["dense_kernel"]["ratio"] > 0


def test_fewer_runs_on_one_side_give_the_coarse_buckets(tmp_path):
    few = copy_files(tmp_path, DATA / "a64fx/pa1.csv", DATA / "a64fx/pa2.csv")
    names = {row["name"] for row in rows("diff", DATA / "a64fx", few)}
    assert "wait_load" in names
    assert "wait_fp_op" not in names


def test_strong_scaling_and_amdahl(tmp_path):
    # 1 s serial and 9 s parallel.
    jobs = [job(tmp_path / str(n), [1 + 9 / n], ranks=n) for n in (9, 1, 3)]
    result = document("scale", *jobs)
    assert [row["processes"] for row in result["rows"]] == [1, 3, 9]
    assert [row["speedup"] for row in result["rows"]] == pytest.approx([1, 2.5, 5])
    assert [row["efficiency"] for row in result["rows"]] == pytest.approx([100, 250 / 3, 500 / 9])
    (fit,) = result["fits"]
    assert (fit["serial_part"], fit["speedup_limit"], fit["r_squared"]) == pytest.approx((10, 10, 1))
    assert fit["quality"] == "good"


def test_weak_scaling(tmp_path):
    jobs = [job(tmp_path / str(n), [time], ranks=n) for n, time in ((2, 4), (8, 5))]
    result = document("scale", *jobs, "--weak")
    assert [(row["speedup"], row["efficiency"]) for row in result["rows"]] == [
        (1, 100),
        pytest.approx((3.2, 80)),
    ]
    assert result["fits"][0]["quality"] == "unknown"


def test_threads_count_towards_the_size(tmp_path):
    jobs = [job(tmp_path / str(n), [8 / n], threads=n) for n in (1, 4)]
    assert [row["efficiency"] for row in rows("scale", *jobs)] == pytest.approx([100, 100])


def test_a_fit_that_does_not_hold_is_poor(tmp_path):
    jobs = [job(tmp_path / str(n), [time], ranks=n) for n, time in ((1, 8), (2, 4), (4, 2), (8, 6))]
    assert document("scale", *jobs)["fits"][0]["quality"] == "poor"


def test_jobs_of_one_size_do_not_scale():
    assert "proffx diff" in refusal("scale", DATA, DATA)
    run("scale", DATA, code=2)
