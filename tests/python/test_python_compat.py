"""pyproffx's interface, against the values that pyproffx computed."""

import csv

import numpy as np
import proffx
import pytest
from proffx import compat as pfx
from support import ACCUMULATE, DATA, FLIP, a64fx_file, saved, sparc_file, values

PERFORMANCE = {
    **{name: name for name in "elapsed_time mflops mips memory_throughput l2_throughput".split()},
    "elapsed_cycles": "max_cycle_counts",
    "flop": "num_floating_ops",
}


def pyproffx_name(profile, name):
    return profile.explain(name)["aliases"][0].removeprefix("ElapsedTime.")


def test_known_values(spin):
    assert sorted(pfx.get_range_labels(spin)) == [FLIP, ACCUMULATE]
    assert pfx.program_info(spin) == {"labels": pfx.get_range_labels(spin), "num_procs": 4, "num_threads": 16}
    p, d = pfx.load_pa(spin, ACCUMULATE)
    assert repr(d.L2_miss_dm("T", 1, 0)) == "array([193983660])"
    block = d.L2_miss_dm("T", (0, 3), (0, 8))
    assert (len(block), block[0], block[8], block[-1]) == (24, 193234830, 193983660, 193335331)
    for kind in (pfx.Performance, pfx.ElapsedTime):
        assert kind(p, d).elapsed_time("T", 0, (0, 8))[0] == pytest.approx(62.5973813, abs=1e-7)


def test_a_list_of_two_is_a_range(spin):
    d = pfx.load_pa(spin, ACCUMULATE)[1]
    block = d.L2_miss_dm("T", [0, 3], [0, 8])
    assert (len(block), block[0], block[-1]) == (24, 193234830, 193335331)
    assert len(d.L2_miss_dm("P", [0, 1, 3])) == 3


def test_p_gives_each_runs_header():
    p, _ = pfx.load_pa(DATA, "dense_kernel")
    assert p[0] == ("1.2.0", "Sat Jan  1 00:01:00 2000", 1848, "MPI & Thread (OpenMP)", "Selected range")
    assert p[6][1] == "Sat Jan  1 00:07:00 2000" and p["num_procs"] == 4


@pytest.mark.parametrize(
    "program, ranks, threads, true",
    [
        ("MPI & Thread (OpenMP)", 2, 3, "has_process has_thread is_hybrid"),
        ("MPI", 2, 1, "has_process is_flatmpi"),
        ("Thread (OpenMP)", 1, 3, "has_thread is_thread"),
        ("SERIAL", 1, 1, "is_single"),
    ],
)
def test_d_tells_the_kind_of_program(tmp_path, program, ranks, threads, true):
    counts = {("k", p, t): [1000] + [1] * 8 for p in range(ranks) for t in range(threads)}
    _, d = pfx.load_pa(saved(tmp_path, sparc_file(counts, program=program)), "k")
    assert (d.num_processes, d.num_threads) == (ranks, threads)
    flags = "has_process has_thread is_hybrid is_flatmpi is_thread is_single".split()
    assert [flag for flag in flags if getattr(d, flag)] == true.split()


def test_fname_names_a_file():
    labels = ["stream_triad", "dense_kernel", "sparse_rows"]
    assert pfx.get_range_labels(fname=DATA / "output_prof_1.csv") == labels
    assert pfx.program_info(DATA, fname="output_prof_2.csv")["labels"] == labels
    with pytest.raises(proffx.Error, match="absent.csv"):
        pfx.program_info(DATA, "absent.csv")


def test_the_reference_file(shared, spin):
    with open(shared / "reference/fx10-spin-model.tsv", newline="") as file:
        expected = list(csv.DictReader(file, delimiter="\t"))
    assert len(expected) > 400
    profile = proffx.open(spin)
    loaded = {label: pfx.load_pa(spin, label) for label in profile.labels}
    counters = dir(loaded[FLIP][1])
    for row in expected:
        (p, d), name = loaded[row["region"]], row["name"]
        ids = [int(row[key]) for key in ("process", "thread") if row[key]]
        where = ("APT"[len(ids)], *ids)
        if name in counters:
            found = getattr(d, name)(*where)
        elif name in PERFORMANCE:
            found = getattr(pfx.Performance(p, d), PERFORMANCE[name])(*where)
        elif name.startswith(("wait_", "commit_")):
            found = 100 * getattr(pfx.ElapsedTime(p, d), pyproffx_name(profile, name))(*where, unit="rate")
        else:
            found = getattr(pfx.Cache(p, d), pyproffx_name(profile, name))(*where)
        if float(row["tolerance"]) == 0:
            assert found.tolist() == [int(row["value"])], row
        else:
            assert found.tolist() == [pytest.approx(float(row["value"]), abs=float(row["tolerance"]))], row


@pytest.fixture(scope="module")
def loaded():
    return pfx.load_pa(DATA, "dense_kernel")


def test_levels_and_optional_ids(loaded):
    counter = loaded[1].L2_miss_dm
    threads = counter("Thread").reshape(4, 16)
    assert counter("A").tolist() == counter("Application", 0, 0).tolist() == [threads.sum()]
    assert counter("P", (0, 4)).tolist() == counter("process").tolist() == threads.sum(axis=1).tolist()
    assert counter("P", 1).tolist() == counter("P", 1, 0).tolist() == [threads[1].sum()]
    assert counter("T", 2).tolist() == threads[2].tolist()
    assert counter("T", pid=np.array([0, 3]), tid=5).tolist() == threads[[0, 3], 5].tolist()
    for bad in [("X",), ("P", (2, 2)), ("P", (0, 1, 2)), ("P", (0, 5))]:
        with pytest.raises(proffx.Error):
            counter(*bad)


def test_results_are_the_scripts_own(loaded):
    counts = loaded[1].L2_miss_dm("A")
    counts -= 2 * counts
    assert counts[0] == -loaded[1].L2_miss_dm("A")[0] < 0


def test_units(loaded):
    d, time = loaded[1], pfx.ElapsedTime(*loaded)
    count, cycles = d.end1op("T", 1, 2), d.cycle_counts1("T", 1, 2)
    assert time.end1op("T", 1, 2, unit="cycle") == pytest.approx(count)
    assert time.end1op("T", 1, 2, "rate") == pytest.approx(count / cycles)
    assert time.end1op("T", 1, 2) == pytest.approx(count / 1848e6)
    assert time.elapsed_time("T", 1, 2, unit="cycle") == cycles
    assert time.elapsed_time("T", 1, 2, unit="rate") == 1
    with pytest.raises(ValueError, match="sec, rate, cycle"):
        time.barrier("A", unit="percent")
    assert not hasattr(time, "gflops")


def test_dir_lists_what_works(loaded):
    p, d = loaded
    assert {"L2_miss_dm", "cycle_counts1", "cycle_counts7", "end0op", "Reserved27"} <= set(dir(d))
    assert not {"xma_inst", "gflops"} & set(dir(d))
    for holder in (d, pfx.Performance(p, d), pfx.ElapsedTime(p, d), pfx.Cache(p, d)):
        assert {getattr(holder, name)("P").shape for name in dir(holder)} == {(4,)}
    with pytest.raises(AttributeError, match="did you mean L2_miss_dm"):
        d.L2_mis_dm("A")


def test_a64fx_and_home(monkeypatch):
    monkeypatch.setenv("HOME", str(DATA))
    p, d = pfx.load_pa("~/a64fx", "stream_triad")
    assert (p["num_procs"], p["num_threads"]) == (4, 12) and "LD_SPEC" in dir(d)
    for method, name in [
        (d.LD_SPEC, "LD_SPEC"),
        (pfx.Performance(p, d).num_floating_ops, "flop"),
        (pfx.Cache(p, d).L2miss_ratio, "l2_miss_rate"),
        (pfx.ElapsedTime(p, d).float_memwait, "wait_fp_memory"),
    ]:
        flags = ("-P", "-r", "stream_triad", "--timebase", "first", "--unit", "sec")
        assert method("P", (0, 4)).tolist() == values(name, DATA / "a64fx", *flags)


def test_regions_are_never_mixed(tmp_path):
    first, second = (a64fx_file(["0x0011"], {(0, 0): (0, 0, 100, 2000, n)}, ("k", n)) for n in (1, 2))
    lines = first.splitlines(True)
    for kind in ('"FAPP-time-stat"', '"FAPP-cpupa"'):
        end = max(i for i, line in enumerate(lines) if line.startswith(kind)) + 1
        lines[end:end] = [line for line in second.splitlines(True) if line.startswith(kind)]
    (tmp_path / "run.csv").write_text("".join(lines))
    assert pfx.get_range_labels(tmp_path) == ["k:1", "k:2"]
    assert pfx.load_pa(tmp_path, "k:2")[1].CPU_CYCLES("A").tolist() == [2]
    with pytest.raises(proffx.QueryError, match="k:1, k:2"):
        pfx.load_pa(tmp_path, "k")
    with pytest.raises(proffx.QueryError, match="no region"):
        pfx.load_pa(tmp_path, "absent")


def test_spawned_processes_are_not_mixed_in(synth):
    options = ("--cpu", "a64fx", "--runs", 1)
    alone, spawning = (
        pfx.load_pa(synth(*options, *more), "dense_kernel")[1] for more in ((), ("--spawns", 1))
    )
    with pytest.warns(proffx.ProfileWarning, match="spawned"):
        assert np.array_equal(spawning.PMCCNTR("P"), alone.PMCCNTR("P"))
