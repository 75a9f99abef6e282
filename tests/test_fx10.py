"""SPARC64 profiles, from the files to the numbers."""

import json

import pandas
import pytest
from expected import read_tsv, truth, write
from pytest import approx
from support import (
    ACCUMULATE,
    DATA,
    FLIP,
    RUN_1,
    RUN_3,
    SECOND,
    copy_files,
    document,
    refusal,
    rows,
    run,
    sparc_file,
    value,
    values,
)


def run_4(cycles=SECOND, demand=0, prefetch=0, calls=1):
    return [cycles, 0, demand, prefetch, 0, 0, 0, 0, calls]


def test_the_first_commands_work_as_typed():
    assert "stream_triad" in run("info", "./data").stdout
    found = rows(*"get L2_miss_dm -T -p 1 -t 0-7".split())
    assert [(row["region"], row["process"], row["thread"]) for row in found] == [
        (region, 1, thread)
        for region in ("dense_kernel", "sparse_rows", "stream_triad")
        for thread in range(8)
    ]


def test_info_of_the_real_profile(spin):
    info = document("info", spin)
    assert (info["labels"], info["num_procs"], info["num_threads"]) == ([ACCUMULATE, FLIP], 4, 16)
    assert (info["clock_mhz"], info["missing_runs"]) == (1848, [])
    text = run("info", spin).stdout
    assert "FX10" in text and "from its clock" in text and "packed onto nodes" in text


def test_a_real_counter_and_real_times(spin):
    assert value("L2_miss_dm", spin, "-r", ACCUMULATE, "-p", 1, "-t", 0) == 193983660
    times = [62.5973813, 62.09905636, 61.46894915, 62.87457782]
    times += [61.68163378, 62.35979694, 60.15607663, 60.92197067]
    assert values("elapsed_time", spin, "-r", ACCUMULATE, "-p", 0, "-t", "0-7") == approx(times, abs=1e-7)


def test_a_counter_is_timed_by_its_own_run(spin):
    where = spin, "-r", ACCUMULATE
    assert value("commit_4", *where, "-p", 0, "--timebase", "own") == approx(0.42, abs=0.005)
    assert value("commit_4", *where, "-p", 0, "--timebase", "first") == approx(22.05, abs=0.005)
    assert value("mflops", *where, "--timebase", "own") == approx(584, abs=0.5)
    assert value("mflops", *where, "--timebase", "first") == approx(461, abs=0.5)


def test_each_run_has_its_own_time(spin):
    where = spin, "-r", ACCUMULATE, "-p", 0
    times = [value(f"elapsed_time@{number}", *where) for number in range(1, 8)]
    assert times == approx([63.2, 50.4, 49.8, 65.0, 52.2, 49.8, 49.7], abs=0.06)
    assert value("elapsed_median", *where) == times[1]


def test_export_is_a_tidy_frame(spin):
    exported = json.loads(run("export", spin).stdout)
    assert exported["schema"] == "proffx/export/1"
    assert (exported["labels"], exported["num_procs"]) == ([ACCUMULATE, FLIP], 4)
    frame = pandas.DataFrame(exported["rows"])
    assert list(frame.columns) == [column["name"] for column in exported["columns"]]
    frame = frame.set_index(["region", "process", "thread"])
    assert len(frame) == 2 * 4 * 16 and frame.index.is_unique
    assert frame["L2_miss_dm"].dtype == "int64"
    assert frame["L2_miss_dm"][ACCUMULATE, 1, 0] == 193983660
    assert frame["elapsed_time"][ACCUMULATE, 0, 0] == approx(62.5973813)


def test_the_catalog_has_every_event_in_every_slot(shared, tmp_path):
    for event in read_tsv(shared / "events/sparc64.tsv"):
        slots = [int(slot) for slot in event["slots"].split(",")]
        for slot in {slots[0], slots[-1]}:
            codes = [int(event["code"]) if place == slot else 63 for place in range(8)]
            path = write(tmp_path, sparc_file({("r", 0, 0): [*range(100, 108), 1]}, codes))
            assert value(event["name"], path, "--cpu", "fx10") == 100 + slot, event


@pytest.mark.parametrize(
    "alias, name",
    [
        ("cycle_counts3", "cycle_counts@3"),
        ("end0op", "0endop"),
        ("end3op", "3endop"),
        ("Reserved27", "L1D_miss_hwpf"),
        ("Reserved31", "L1D_miss_dm"),
        ("Reserved32", "L1D_miss_swpf"),
        ("max_cycle_counts", "elapsed_cycles"),
        ("num_floating_ops", "flop"),
        ("L1Dmiss_hwpf_ratio", "l1d_miss_hwpf_share"),
        ("L2miss_pf_ratio", "l2_miss_prefetch_share"),
        ("mDTLBmiss_ratio", "l2_dtlb_miss_rate"),
        ("float_cachewait", "wait_fp_cache"),
        ("uOPcommit", "commit_uop"),
        ("ElapsedTime.end1op", "commit_1"),
        ("end2or3op", "commit_2_3"),
        ("end4op", "commit_4"),
    ],
)
def test_the_names_of_pyproffx(alias, name):
    for row in rows("get", f"{alias},{name}", DATA):
        assert row[alias] == row[name] > 0


@pytest.mark.parametrize("cpu, cores", [("fx10", 16), ("k", 8)])
@pytest.mark.parametrize("layout", ["hybrid", "flat", "threads", "serial"])
def test_every_layout_gives_the_true_totals(synth, cpu, cores, layout):
    job = synth("--cpu", cpu, "--layout", layout)
    shape = 4 if layout in ("hybrid", "flat") else 1, cores if layout in ("hybrid", "threads") else 1
    info = document("info", job)
    assert (info["num_procs"], info["num_threads"]) == shape
    assert cpu.upper() in info["cpu"]
    for (region, _), totals in truth(job).items():
        for level, count in ("-A", 1), ("-P", shape[0]), ("-T", shape[0] * shape[1]):
            found = rows("get", ",".join(totals), job, "-r", region, level)
            assert len(found) == count
            assert {name: sum(row[name] for row in found) for name in totals} == totals


def test_the_order_of_ranks_and_the_names_of_files_do_not_matter(synth):
    first, second = (synth("--cpu", "fx10", "--ranks", 5, "--order-seed", seed) for seed in (1, 2))
    assert (first / "output_prof_1.csv").read_bytes() != (second / "output_prof_1.csv").read_bytes()
    for number in range(1, 8):
        (second / f"output_prof_{number}.csv").rename(second / f"renamed {9 - number}")
    (second / "job.log").write_text("not a profile\n")
    assert rows("export", first) == rows("export", second)


def test_a_subset_keeps_its_run_numbers(tmp_path):
    job = copy_files(tmp_path, DATA / "output_prof_4.csv", DATA / "output_prof_6.csv")
    assert document("info", job)["missing_runs"] == [1, 2, 3, 5, 7]
    assert values("elapsed_time", job) == values("elapsed_time@4", DATA)
    assert values("memory_throughput", job) == values("memory_throughput", DATA)
    listed = {row["name"]: (row["available"], row["needs"]) for row in rows("list", "metrics", job)}
    assert listed["memory_throughput"] == ("yes", None)
    assert listed["gflops"][0] == "no" and "3" in listed["gflops"][1] and "5" in listed["gflops"][1]


def test_reduce_then_evaluate(tmp_path):
    counts = {
        ("r", 0, 0): run_4(SECOND, demand=10, prefetch=90, calls=3),
        ("r", 0, 1): run_4(4 * SECOND, demand=900, prefetch=0, calls=7),
    }
    names = "elapsed_time,cpu_time,elapsed_cycles,calls,l2_miss_demand_share,memory_throughput"
    (row,) = rows("get", names, write(tmp_path, sparc_file(counts)))
    assert [row[name] for name in names.split(",")] == approx([4, 5, 4 * SECOND, 7, 91, 128 * 1000 / 4e9])


def test_shares_in_seconds_and_cycles(tmp_path):
    counts = {
        ("r", 0, 0): [SECOND, SECOND // 2, SECOND // 2, 0, 0, 0, 0, 0, 1],
        ("r", 0, 1): [3 * SECOND, SECOND // 2, SECOND // 2, 0, 0, 0, 0, 0, 1],
    }
    path = write(tmp_path, sparc_file(counts, RUN_1))
    shares = [value("wait_int_memory", path, "--unit", unit) for unit in ("percent", "sec", "cycle")]
    assert shares == approx([25, 0.25 * 2, SECOND])


def test_a_share_below_zero_is_shown(tmp_path):
    path = write(tmp_path, sparc_file({("r", 0, 0): [0, 0, 0, 60, 0, 100, 50, 0, 1]}, RUN_3))
    assert value("commit_4", path) == approx(-10)


def test_a_zero_divisor_is_missing_with_a_reason(tmp_path):
    path = write(tmp_path, sparc_file({("r", 0, 0): run_4()}))
    assert value("l2_miss_demand_share", path) is None
    assert run("get", "l2_miss_demand_share", path, "--format", "csv").stdout.splitlines()[1] == "r,"
    done = run("get", "l2_miss_demand_share", path, "--why")
    assert "zero" in done.stdout + done.stderr


def test_ragged_threads_and_regions_are_absent_rows(tmp_path):
    keys = [("a", 0, 0), ("a", 0, 1), ("a", 7, 0), ("b", 7, 0)]
    path = write(tmp_path, sparc_file({key: run_4(demand=5) for key in keys}))
    assert [tuple(row.values()) for row in rows("get", "L2_miss_dm", path, "-T")] == [(*k, 5) for k in keys]


@pytest.mark.parametrize(
    "clock, threads, peak", [(1848, 16, 4 * 85), (1650, 8, 2 * 85), (1848, 1, 85), (2000, 4, 2 * 64)]
)
def test_ranks_are_packed_onto_nodes_for_the_memory_peak(tmp_path, clock, threads, peak):
    counts = {("r", p, t): run_4(clock * 10**6, demand=10**6) for p in range(4) for t in range(threads)}
    path = write(tmp_path, sparc_file(counts, clock=clock))
    assert value("memory_peak_ratio", path) == approx(100 * 4 * threads * 0.128 / peak)


def test_counts_past_the_precision_of_a_double_stay_exact(tmp_path):
    counts = {("r", 0, 0): run_4(demand=2**53 + 1), ("r", 0, 1): run_4(demand=2**63 + 2, prefetch=2)}
    path = write(tmp_path, sparc_file(counts))
    assert values("L2_miss_dm", path, "-T") == [2**53 + 1, 2**63 + 2]
    assert value("l2_misses", path) == 2**63 + 2**53 + 5
    assert rows("export", path)[0]["L2_miss_dm"] == 2**53 + 1
    assert run("get", "L2_miss_dm", path, "--format", "csv").stdout.split()[1] == f"r,{2**63 + 2**53 + 3}"


def test_a_sum_past_64_bits_never_wraps(tmp_path):
    path = write(tmp_path, sparc_file({("r", 0, 0): run_4(demand=2**64 - 1, prefetch=2)}))
    assert value("L2_miss_dm", path) == 2**64 - 1
    found = document("get", "l2_misses", path)
    assert found["rows"][0]["l2_misses"] is None
    assert "overflows" in found["warnings"][0]


def test_a_total_that_wrapped_in_the_file_is_not_repeated(tmp_path):
    path = write(tmp_path, sparc_file({("r", 0, t): run_4(demand=2**63 + 1) for t in (0, 1)}))
    assert values("L2_miss_dm", path, "-T") == [2**63 + 1] * 2
    assert value("L2_miss_dm", path) is None
    assert "overflows" in run("get", "L2_miss_dm", path).stderr


def test_an_unknown_clock_with_standard_events_lacks_only_the_peak(tmp_path):
    path = write(tmp_path, sparc_file({("r", 0, 0): run_4(10**9, demand=10**9)}, clock=1000))
    found = document("get", "memory_throughput,memory_peak_ratio", path)
    assert found["rows"] == [{"region": "r", "memory_throughput": 128, "memory_peak_ratio": None}]
    assert "1000 MHz" in found["warnings"][0]
    assert value("memory_peak_ratio", path, "--cpu", "k") == approx(200)


def test_an_unknown_chip_is_not_decoded_as_an_fx10(tmp_path):
    codes = (0, 12, 48, 48, 3, 33, 49, 49)
    path = write(tmp_path, sparc_file({("r", 0, 0): [*range(10, 18), 1]}, codes, clock=1975))
    assert "not decoded" in refusal("get", "L2_miss_dm", path)
    offered = [row["name"] for row in rows("list", "counters", path) if row["available"] == "yes"]
    assert offered[2] == "slot2_code48"
    assert [value(name, path) for name in offered] == list(range(10, 18))
    assert value("L2_miss_dm", path, "--cpu", "fx10") == 12


@pytest.mark.parametrize("level", ["--cmg", "--node"])
def test_there_is_no_placement(level):
    assert "where the threads ran" in refusal("get", "flop", DATA, level)


def test_several_ranks_without_thread_blocks_cannot_be_a_cut(tmp_path):
    counts = {("r", p, 0): [1848 * 10**6, *[0] * 7, 1] for p in range(2)}
    text = sparc_file(counts, program="MPI").replace('"MPI"', '"MPI & Thread (OpenMP)"')
    (tmp_path / "a.csv").write_text(text)
    found = document("get", "elapsed_time", tmp_path)
    assert found["rows"][0]["elapsed_time"] == 1
    assert "taken as one thread" in found["warnings"][0]


def test_more_threads_than_cores_question_the_chip(tmp_path):
    (tmp_path / "a.csv").write_text(sparc_file({("r", 0, t): [1] * 9 for t in range(16)}, clock=2000))
    assert "--cpu" in document("info", tmp_path)["warnings"][0]
    assert document("info", tmp_path, "--cpu", "fx10")["warnings"] == []
