"""A64FX profiles, from the files to the numbers."""

import pytest
from expected import read_records, read_tsv, truth, write
from pytest import approx
from support import DATA, a64fx_file, copy_files, document, quoted, refusal, rows, run, value, values

SAMPLE = DATA / "a64fx"
TICKS, CYCLES = 100_000_000, 2_000_000_000  # of one second
READS, L2_BUSY = "0x0316", "0x0330"
COMMON = (
    "calls elapsed_time elapsed_median cpu_time elapsed_cycles flop gflops mflops peak_ratio instructions "
    "gips mips ipc simd_ratio load_stores memory_throughput memory_peak_ratio arithmetic_intensity"
).split()


def one_thread(tmp_path, counts, **options):
    text = a64fx_file(list(counts), {(0, 0): ("n", 0, TICKS, CYCLES, *counts.values())}, **options)
    return write(tmp_path, text)


def test_memory_reads_are_not_twelve_times_too_high(a64fx):
    where = a64fx / "axhelm-0", "-r", "axhelm_kernel"
    assert value("memory_read_local", *where, "-p", 0) == approx(22.4, rel=0.03)
    assert value("memory_read_local", *where, "--node") == approx(4 * 22.4, rel=0.05)


def test_one_process_over_four_cmgs(a64fx):
    job = a64fx / "48-threads"
    found = rows("get", "flop", job, "--cmg")
    regions = rows("get", "flop", job)
    assert [row["cmg"] for row in found] == [0, 1, 2, 3] * len(regions) != []
    assert sum(row["flop"] for row in found) == sum(row["flop"] for row in regions)
    assert set(values("peak_memory_throughput", job, "-P")) == {4 * 256}


def test_unpinned_threads_load_with_a_warning(a64fx):
    assert "unpinned" in run("get", "gflops", a64fx / "unpinned").stderr
    assert "unpinned" in run("info", a64fx / "unpinned").stderr
    assert run("get", "gflops", a64fx / "axhelm-0").stderr == ""


@pytest.mark.parametrize("name", ["conflict_cache", "conflict_tag", "l1", "l1_sc1", "sc1"])
def test_raw_event_sets(a64fx, name):
    path = a64fx / f"raw-events/prof_{name}.csv"
    codes = read_records(path, "LABEL-FAPP-cpupa")[0][9:]
    found = rows("get", ",".join(["elapsed_time", *codes]), path, "-T")
    threads = [record for record in read_records(path, "FAPP-cpupa") if record[0] == "Thread"]
    assert len(found) == len(threads) > 0
    for record in threads:
        (row,) = (row for row in found if [row["region"], str(row["region_number"])] == record[4:6])
        assert row["elapsed_time"] == approx(int(record[7]) / TICKS)
        assert [row[code] for code in codes] == [int(count) for count in record[9:]]


def test_the_catalog_has_every_event(shared):
    listed = {row["name"]: row for row in rows("list", "counters", "--cpu", "a64fx")}
    events = read_tsv(shared / "events/a64fx.tsv")
    assert len(events) > 100
    for event in events:
        assert (listed[event["name"]]["code"], listed[event["name"]]["scope"]) == (
            event["code"],
            event["scope"],
        )


def test_events_by_name_or_code_and_unknown_codes(tmp_path):
    path = one_thread(tmp_path, {"0x0003": 5, "0x7abc": 6})
    assert [value(name, path) for name in ("l1d_cache_refill", "0x0003", "0x3", "0x7ABC")] == [5, 5, 5, 6]


def test_a_raw_set_gives_the_metrics_that_its_events_allow(tmp_path):
    path = one_thread(tmp_path, {"0x80c0": 10**9, "0x80c1": 12 * 10**9})
    (row,) = rows("get", "flop,gflops,peak_ratio,sve_op_ratio", path)
    assert list(row.values())[2:] == approx([16e9, 16, 25, 25])
    assert "pa1.csv" in refusal("get", "ipc", path)


def test_the_vector_length_comes_from_the_file(tmp_path):
    text = one_thread(tmp_path, {"0x80c0": 100, "0x80c1": 1}).read_text()
    assert value("flop", write(tmp_path, text.replace('"512"', '"256"'))) == 201


@pytest.mark.parametrize("clock, core, l2", [(2000, 8, 32), (2600, 9, 36)])
def test_energy(tmp_path, clock, core, l2):
    counts = (2 * TICKS, CYCLES, 10**9, 10**9, 10**9, 0, 10**9)
    events = ["0x01e0", "0x03e0", "0x03e8", "0x80c0", "0x80c1"]
    path = write(tmp_path, a64fx_file(events, {(0, t): ("n", 0, *counts) for t in range(2)}, clock=clock))
    joules = 2 * core + l2 + 256
    (row,) = rows("get", "energy,power,flop_per_joule", path)
    assert list(row.values())[2:] == approx([joules, joules / 2, 2e9 / joules])


def test_traffic_to_other_cmgs_tofu_and_pci(tmp_path):
    events = ["0x0318", "0x0319", "0x031a", "0x031b", "0x0314", "0x031c", "0x0315", "0x031d"]
    counts = [n * 10**9 for n in (1, 2, 4, 8, 16, 32, 64, 128)]
    path = write(tmp_path, a64fx_file(events, {(0, t): ("n", 1, TICKS, CYCLES, *counts) for t in range(3)}))
    (row,) = rows("get", "inter_cmg_write,tofu_read,tofu_write,pci_read,pci_write", path)
    assert list(row.values())[2:] == approx([256 * n for n in (1 + 4 + 8, 16, 32, 64, 128)])


@pytest.fixture
def two_nodes(tmp_path):
    """Ranks 0 and 1 share a CMG, rank 2 spans two, and rank 3 has the same CMG number on another node."""
    threads = {
        (0, 0): ("a", 0, TICKS, CYCLES, 100, CYCLES),
        (1, 0): ("a", 0, TICKS, CYCLES, 104, CYCLES),
        (2, 0): ("a", 1, TICKS, CYCLES, 1000, 0),
        (2, 1): ("a", 2, TICKS, CYCLES, 2000, 0),
        (2, 2): ("a", 2, TICKS, CYCLES, 2002, 0),
        (3, 0): ("b", 0, TICKS, CYCLES, 50000, 2 * CYCLES),
    }
    return write(tmp_path, a64fx_file([READS, L2_BUSY], threads))


def test_cmg_wide_events_count_once(two_nodes):
    assert values(READS, two_nodes, "-T") == [100, 104, 1000, 2000, 2002, 50000]
    assert values(READS, two_nodes, "-P") == [100, 104, 3002, 50000]
    by_cmg = [(row["node"], row["cmg"], row[READS]) for row in rows("get", READS, two_nodes, "--cmg")]
    assert by_cmg == [("a", 0, 104), ("a", 1, 1000), ("a", 2, 2002), ("b", 0, 50000)]
    assert values(READS, two_nodes, "--node") == [3106, 50000]
    assert value(READS, two_nodes) == 53106
    assert value(READS, two_nodes, "-A", "-p", "0-1") == 104


def test_a_cmg_wide_share_is_a_ratio_of_sums_over_threads(two_nodes):
    assert values("busy_l2", two_nodes, "--cmg") == approx([50, 0, 0, 100])
    assert value("busy_l2", two_nodes) == approx(100 * (1 + 1 + 2) / 6 / 2)


def test_peaks_scale_with_what_is_in_use(two_nodes):
    assert values("peak_memory_throughput", two_nodes, "--node") == [3 * 256, 256]
    assert values("peak_gflops", two_nodes, "-P") == [64, 64, 3 * 64, 64]


def test_ranks_that_share_a_cmg_are_told_so(two_nodes):
    assert "do not add them up" in run("get", READS, two_nodes, "-P").stderr
    assert "do not add them up" not in run("get", READS, two_nodes, "--cmg").stderr


@pytest.mark.parametrize(
    "shape",
    [
        "--ranks 16 --threads 3",
        "--ranks 32 --threads 3",
        "--ranks 3 --threads 48",
        "--ranks 4 --threads 24",
        "--ranks 50 --layout flat",
        "--layout serial",
        "--ranks 4 --spawns 2",
        "--ranks 4 --unpinned",
        "--ranks 4 --no-frequency",
    ],
)
def test_every_event_gives_the_true_total(synth, shape):
    job = synth("--cpu", "a64fx", *shape.split())
    expected = truth(job)
    names = ",".join(expected["all", 0])
    found = {(row["region"], row.get("spawn", 0)): row for row in rows("get", names, job, "-A")}
    assert found.keys() == expected.keys()
    for key, totals in expected.items():
        assert {name: found[key][name] for name in totals} == totals


def test_several_nodes(synth):
    job = synth("--cpu", "a64fx", "--ranks", 12, "--runs", 17)
    assert document("info", job)["num_nodes"] == 3
    total = truth(job)["all", 0]["BUS_READ_TOTAL_MEM@17"]
    for level, count in ("--node", 3), ("--cmg", 12):
        parts = values("BUS_READ_TOTAL_MEM", job, "-r", "all", level)
        assert (len(parts), sum(parts)) == (count, total)


def test_without_a_frequency_the_measured_clock_gives_the_peak(tmp_path):
    path = one_thread(tmp_path, {"0x80c0": 0, "0x80c1": 16 * 10**9}, clock="-")
    (row,) = rows("get", "elapsed_time,gflops,peak_ratio,peak_gflops", path)
    assert list(row.values())[2:] == [1, 16, 25, 64]


def test_a_missing_count_is_not_zero(tmp_path):
    threads = {(0, 0): ("n", 0, TICKS, CYCLES, 5), (0, 1): ("n", 0, TICKS, CYCLES, "-")}
    path = write(tmp_path, a64fx_file(["0x0003"], threads))
    assert values("l1d_misses", path, "-T") == [5, None]
    assert value("l1d_misses", path) is None


def test_a_sum_over_ranks_past_64_bits_never_wraps(tmp_path):
    path = write(tmp_path, a64fx_file(["0x0003"], {(p, 0): ("n", p, 1, 1, 2**63) for p in range(2)}))
    assert values("l1d_misses", path, "-P") == [2**63, 2**63]
    assert value("l1d_misses", path) is None
    assert "overflows" in run("get", "l1d_misses", path).stderr


def test_regions_of_one_name_are_kept_apart_by_number(tmp_path):
    def lines(number):
        threads = {(0, 0): ("n", 0, TICKS, CYCLES, number)}
        return a64fx_file(["0x0003"], threads, region=("loop", number)).splitlines(keepends=True)

    ten, two = lines(10), lines(2)
    path = write(tmp_path, "".join(ten[:-3] + two[-4:] + ten[-2:]))
    assert values("l1d_misses", path, "-r", "loop") == [2, 10]
    assert value("l1d_misses", path, "-r", "loop:10") == 10
    assert "loop:2" in refusal("get", "l1d_misses", path, "-r", "loop:3")


@pytest.mark.parametrize("job", [DATA, SAMPLE])
def test_the_common_metrics_are_on_every_cpu(job):
    for row in rows("get", ",".join(COMMON), job):
        assert all(row[name] > 0 for name in COMMON)


@pytest.mark.parametrize(
    "last, given, lacking, run_needed",
    [
        (1, "memory_throughput", "wait_load", 2),
        (5, "l2_miss_rate", "wait_fp_memory", 6),
        (11, "power", "tofu_read", 17),
    ],
)
def test_the_first_runs_give_what_they_can(tmp_path, last, given, lacking, run_needed):
    job = copy_files(tmp_path, *(SAMPLE / f"pa{number}.csv" for number in range(1, last + 1)))
    assert values(given, job) == values(given, SAMPLE)
    assert f"pa{run_needed}.csv" in refusal("get", lacking, job)
    listed = {row["name"]: row for row in rows("list", "metrics", job)}
    assert str(run_needed) in listed[lacking]["needs"]
    exported = rows("export", job, "-A")[0]
    assert given in exported and lacking not in exported


def test_coarse_cycle_accounting_from_run_2_alone(tmp_path):
    events = read_records(SAMPLE / "pa2.csv", "LABEL-FAPP-cpupa")[0][9:]
    path = write(tmp_path, a64fx_file(events, {(0, 0): ("n", 0, 5, 100, 80, 7, 40, 4, 20, 15, 2, 3)}))
    expected = {"wait_load": 36, "wait_prefetch": 4, "wait_op": 20, "wait_store": 2, "wait_barrier": 3}
    expected |= {"wait_fetch": 10, "wait_branch_other": 5, "commit_1": 7, "commit_2_4": 13}
    (row,) = rows("get", ",".join(expected), path)
    assert {name: row[name] for name in expected} == approx(expected)


MPI_RECORDS = quoted([["LABEL-NEW-mpi", "Process", "Function", "Bytes"], ["NEW-mpi", 0, "a, b", 2**60 + 1]])


def test_table_reaches_record_types_known_or_not(tmp_path):
    path = write(tmp_path, (SAMPLE / "pa1.csv").read_text() + MPI_RECORDS)
    counts = {row["type"]: row["rows"] for row in rows("table", path)}
    assert (counts["FAPP-core"], counts["FAPP-time-stat"], counts["NEW-mpi"]) == (48, 16, 1)
    assert rows("table", "NEW-mpi", path) == [{"Process": 0, "Function": "a, b", "Bytes": 2**60 + 1}]
    assert values("flop", path) == values("flop", SAMPLE)
    assert "FAPP-core" in refusal("table", "nothing", path)


def test_table_of_a_folder_is_that_of_its_first_file(tmp_path):
    job = copy_files(tmp_path, SAMPLE / "pa10.csv", SAMPLE / "pa2.csv", DATA / "README.md")
    found = document("table", "FAPP-cpupa", job)
    assert found["rows"] == rows("table", "FAPP-cpupa", SAMPLE / "pa2.csv")
    assert "pa2.csv alone" in found["warnings"][0]
    assert "LABEL-" in refusal("table", DATA)


def test_table_loses_no_column_whose_heading_repeats():
    headings = read_records(SAMPLE / "pa12.csv", "LABEL-FAPP-cpupa")[0]
    assert headings.count("-") == 2
    assert len(rows("table", "FAPP-cpupa", SAMPLE / "pa12.csv")[0]) == len(headings)


def test_a_fipp_csv_is_not_guessed_at(tmp_path):
    labelled = write(tmp_path, quoted([["LABEL-FIPP-cost", "Name", "Cost"], ["FIPP-cost", "main", 3]]))
    assert rows("table", "FIPP-cost", labelled) == [{"Name": "main", "Cost": 3}]
    assert "-ttext" in refusal("info", labelled)
    other = write(tmp_path, quoted([["Fujitsu Instant Performance Profiler Version 4.2.5"], ["main", 3]]))
    for command in "info", "table":
        message = refusal(command, other)
        assert "not known" in message and "-ttext" in message


def test_without_a_vector_length_the_chip_s_is_assumed(tmp_path):
    text = a64fx_file(["0x80c0", "0x80c1"], {(0, 0): ("n", 0, 10**8, 2 * 10**9, 10, 1)})
    (tmp_path / "a.csv").write_text(text.replace('"FAPP-info","Vector length","512"\n', ""))
    found = document("get", "flop", tmp_path)
    assert found["rows"][0]["flop"] == 41
    assert "512 bits are assumed" in found["warnings"][0]
