"""diff and scale pair the right regions, and say when their times are of different things."""

import re

import pytest
from support import a64fx_file, copy_files, document, refusal, rows, run


def case(shared, name):
    return shared / "cases" / name / "base", shared / "cases" / name / "new"


def times(*arguments):
    return [row for row in rows("diff", *arguments) if row["kind"] == "time"]


def kernel(path, seconds, region=("k", 1), clock=2000):
    threads = {(0, 0): ("n", 0, round(seconds * 1e8), round(seconds * clock * 1e6), 0)}
    path.write_text(a64fx_file(["0x8000"], threads, region, clock))
    return path


def variants(path, **numbers):
    """One label with several numbers, each with its seconds."""
    files = [
        kernel(path, time, ("k", int(key[1:]))).read_text().splitlines() for key, time in numbers.items()
    ]
    lines = files[0]
    for record in ('"FAPP-time-stat"', '"FAPP-cpupa"'):
        last = max(i for i, line in enumerate(lines) if line.startswith(record))
        lines[last + 1 : last + 1] = [line for more in files[1:] for line in more if line.startswith(record)]
    path.write_text("\n".join(lines) + "\n")
    return path


@pytest.mark.parametrize("name", ["dtrn3", "elecur", "nbody", "pairlj", "twst"])
def test_numbered_variants_pair_and_their_rows_add_up(shared, name):
    time, *buckets = rows("diff", *(shared / "corpus/tuning" / name / side for side in ("before", "after")))
    assert time["change"] == "faster" and time["new_region"].startswith(name)
    assert [row["kind"] for row in buckets] == ["accounting"] * len(buckets)
    assert buckets[-1]["name"] == "unaccounted"
    for column in ("base", "new", "saved"):
        assert sum(row[column] for row in buckets) == pytest.approx(time[column])


def test_either_name_selects_a_pair(tmp_path):
    base, new = kernel(tmp_path / "a.csv", 4), kernel(tmp_path / "b.csv", 1, ("k", 2))
    for name in ("k", "k:1", "k:2"):
        assert [row["ratio"] for row in times(base, new, "-r", name)] == [4]


def test_a_label_with_several_numbers_pairs_only_by_number_or_match(tmp_path):
    base, new = variants(tmp_path / "a.csv", n1=4, n2=6), variants(tmp_path / "b.csv", n1=2, n3=1)
    assert [row["change"] for row in times(base, new)] == ["faster", "only_base", "only_new"]
    assert [row["ratio"] for row in times(base, new, "--match", "k:2=k:3")] == [2, 6]
    crossed = times(base, new, "--match", "k:1=k:3")
    assert [(row["base"], row["new"]) for row in crossed] == [(4, 1), (None, 2), (6, None)]
    assert "only in the new profile, 2 s" in run("diff", base, new, "--match", "k:1=k:3").stdout
    assert "two matches" in refusal("diff", base, new, "--match", "k:1=k:3", "--match", "k:2=k:3")


def test_a_match_of_labels_with_equals_signs(tmp_path):
    base, new = kernel(tmp_path / "a.csv", 4, ("n=1", 0)), kernel(tmp_path / "b.csv", 1, ("n=2", 0))
    assert [row["ratio"] for row in times(base, new, "--match", "n=1=n=2")] == [4]


def test_a_wrong_match_is_refused(shared):
    sides = case(shared, "renamed-region")
    assert "'slove'" in refusal("diff", *sides, "--match", "slove=solver")
    assert "'slover'" in refusal("diff", *sides, "--match", "solve=slover")
    run("diff", *sides, "--match", "solve", code=2)


def test_a_gate_that_compared_nothing_fails(shared):
    gate = ("diff", *case(shared, "renamed-region"), "--fail-on-slowdown", 5)
    assert "compared no region" in run(*gate, code=1).stderr
    assert document(*gate, code=1)["gate"] == "incomplete"
    assert re.search(
        r"slower, by 9.00 x.*with solver:1", run(*gate, "--match", "solve=solver", code=3).stdout, re.S
    )


def test_a_gate_that_lost_a_named_region_fails(tmp_path):
    base, new = variants(tmp_path / "a.csv", n1=1, n2=1), kernel(tmp_path / "b.csv", 1)
    gate = ("diff", base, new, "--fail-on-slowdown", 5)
    assert "could not compare 1" in run(*gate).stderr
    run(*gate, "-r", "k:1")
    run(*gate, "-r", "k:1", "-r", "k:2", code=1)


def test_unlike_calls(shared):
    (row,) = times(*case(shared, "unlike-calls"))
    assert row["unlike"] == "calls" and "each call takes 2 x as long" in row["note"]


def test_twice_the_cells_is_twice_the_work(shared):
    campaign = shared / "corpus/campaign"
    (row,) = times(campaign / "a0", campaign / "c0")
    assert row["unlike"] == "work" and "does 1.99 x the flop" in row["note"]
    assert times(campaign / "a0", campaign / "a1")[0]["unlike"] is None


def test_unlike_machine_size_and_disturbance(tmp_path, synth):
    assert (
        times(kernel(tmp_path / "a.csv", 1), kernel(tmp_path / "b.csv", 1, clock=2200))[0]["unlike"]
        == "machine"
    )
    base = synth("--cpu", "k")
    assert {row["unlike"] for row in times(base, synth("--cpu", "k", "--seed", 3))} == {None}
    assert all("size" in row["unlike"] for row in times(base, synth("--cpu", "k", "--ranks", 2)))
    row = times(base, synth("--cpu", "k", "--disturb", "2:1:1.5"))[0]
    assert row["unlike"] == "disturbed" and "the new side was disturbed in 1 of 7 runs" in row["note"]


def test_a_side_of_two_builds_has_no_verdict(a64fx, tmp_path):
    files = [a64fx / f"axhelm-{4 if n <= 4 else 0}/pa{n}.csv" for n in range(1, 18)]
    mixed = copy_files(tmp_path, *files)
    assert {row["change"] for row in times(a64fx / "axhelm-0", mixed)} == {"unknown"}
    run("diff", a64fx / "axhelm-0", mixed, "--fail-on-slowdown", 5, code=1)


def test_renumbered_outlined_regions(shared):
    sides = [shared / "cases/renumbered-outlined" / name for name in ("base.txt", "new.txt")]
    assert "--fold" in run("diff", *sides).stderr
    assert "--fold" not in run("diff", *sides, "--fold").stderr
    (row,) = rows("diff", *sides, "--fold")[1:]
    assert (row["name"], row["change"], row["base"]) == ("solve", "same", pytest.approx(10))
    assert "no costs by loop" in refusal("diff", *sides, "--by", "loop")


@pytest.mark.parametrize(
    "by, name, samples",
    [("loop", "Formura_Forward:162", 197), ("line", "Formura_internal_68._OMP_66:2309", 139)],
)
def test_loops_and_lines(shared, by, name, samples):
    campaign = shared / "corpus/campaign"
    found = {row["name"]: row for row in rows("diff", campaign / "a0", campaign / "a1", "--by", by)}
    assert (found[name]["kind"], found[name]["base"]) == (by, pytest.approx(samples * 0.0102))


def test_equal_sizes_count_with_their_median(shared):
    # 100 s and 150 s on one core, and 30 s on four.
    jobs = [shared / "cases/repeated-size" / name for name in ("one-a", "one-b", "four")]
    found = rows("scale", *jobs)
    assert [(row["jobs"], row["efficiency"]) for row in found] == [
        (2, 100),
        (1, pytest.approx(100 * 125 / 120)),
    ]
    assert rows("scale", *reversed(jobs)) == found


def test_scale_notices_that_the_work_grew(synth):
    jobs = [synth("--cpu", "k", "--ranks", n, "--regions", 1) for n in (2, 8)]
    assert [row["unlike"] for row in rows("scale", *jobs)] == [None, "work"]
    assert "--weak" in run("scale", *jobs).stderr
    assert document("scale", *jobs, "--weak")["warnings"] == []


def recording(folder, ranks, present, seconds):
    folder.mkdir()
    for rank in range(present):
        lines = [
            "proffx-recording 1",
            "recording j",
            "invocation i",
            f"rank {rank}",
            f"ranks {ranks}",
            "host n",
        ]
        lines += [f"pid {rank + 1}", "date 1", "state finished", f"row a 1 0 1 {seconds * 10**9}", "end"]
        (folder / f"{rank}.proffx").write_text("".join(line.replace(" ", "\t") + "\n" for line in lines))
    return folder


def test_a_recording_has_the_size_of_its_job(tmp_path):
    result = document("scale", recording(tmp_path / "a", 1, 1, 8), recording(tmp_path / "b", 4, 2, 2))
    assert [(row["processes"], row["efficiency"]) for row in result["rows"]] == [(1, 100), (4, 100)]
    assert any("counts as a job of 4 processes" in warning for warning in result["warnings"])


def test_a_warning_of_every_job_is_printed_once(shared):
    files = sorted((shared / "corpus/fapp-text").glob("strong-*.txt"))
    for command in (["scale", *files], ["diff", *files[:2]]):
        assert run(*command).stderr.count("reported by the profiler") == 1
    assert run("scale", *files).stderr.count("processes are printed") == 1
