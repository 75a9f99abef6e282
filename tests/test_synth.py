"""The generator's claims, checked on its files with Python's csv and without libproffx."""

import csv
import os
import subprocess
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SYNTH = Path(os.environ.get("PROFFX_BUILD", ROOT / "build")).resolve() / "tests/synth/proffx-synth"
SHARED = Path(os.environ.get("PROFFX_SHARED", ROOT.parent / "shared"))
KINDS = ["stream_triad", "dense_kernel", "sparse_rows"]
ROUNDING = 12  # counts are rounded down one by one, and `all` adds four of them


def read_csv(path, **dialect):
    with open(path, newline="") as file:
        return list(csv.reader(file, **dialect))


def shared(name):
    if not (SHARED / name).exists():
        pytest.skip(f"{SHARED / name} is absent")
    return SHARED / name


class Run:
    """One file. Rows are lists of counts, calls last, by (spawn, rank, thread, region); None marks a sum."""

    def __init__(self, path):
        self.records = read_csv(path)
        self.rows, self.places, self.elapsed = {}, {}, {}
        if path.name.startswith("pa"):
            self.read_a64fx()
        else:
            self.read_sparc64()

    def read_sparc64(self):
        rank = thread = None
        codes = []
        for first, *rest in self.records[5:]:
            if first == "Range":
                codes += rest
            elif rest:
                self.rows.setdefault((0, rank, thread, first), []).extend(map(int, rest))
            elif " - Process " in first:
                rank, thread = int(first.split()[-1]), None
            elif " - Thread " in first:
                rank, thread = rank or 0, int(first.split()[-1])
        self.codes = codes[:8]

    def read_a64fx(self):
        for kind, *f in self.records:
            if kind == "LABEL-FAPP-cpupa":
                self.codes = f[7:]
            elif kind == "FAPP-core":
                self.places[tuple(map(int, f[:3]))] = tuple(f[3:])
            elif kind == "FAPP-time-stat":
                self.elapsed[int(f[0]), int(f[1]), f[2]] = float(f[4])
            elif kind == "FAPP-cpupa":
                key = int(f[1]), int(f[2]), None if f[3] == "-" else int(f[3]), f[4]
                assert key not in self.rows
                self.rows[key] = [*map(int, f[7:]), int(f[6])]

    def threads(self):
        return {key: row for key, row in self.rows.items() if key[2] is not None}


class Job:
    def __init__(self, folder, cpu, options=""):
        self.folder, self.cpu = folder, cpu
        subprocess.run(
            [SYNTH, "--cpu", cpu, "-o", folder, "--truth", folder / "truth.tsv", *options.split()], check=True
        )
        self.truth = {
            (region, int(spawn), int(run), event): int(total)
            for region, spawn, run, event, total in read_csv(folder / "truth.tsv", delimiter="\t")[1:]
        }
        # The totals list a run's events in the order of its columns; test_event_sets_* check the names.
        self.names = defaultdict(list)
        for region, spawn, run, event in self.truth:
            if (region, spawn) == (KINDS[0], 0):
                self.names[run].append(event)
        stem = "pa" if cpu == "a64fx" else "output_prof_"
        self.runs = {n: Run(folder / f"{stem}{n}.csv") for n in self.names}
        self.clock = "PMCCNTR" if cpu == "a64fx" else "cycle_counts"

    def events(self, run, key):
        return dict(zip(self.names[run], self.runs[run].rows[key]))

    def counts(self, key):
        """Each event from the first run that has it."""
        return {name: n for run in reversed(self.runs) for name, n in self.events(run, key).items()}

    def shares(self, key):
        """Each event over the cycles of its own run."""
        runs = [self.events(run, key) for run in reversed(self.runs)]
        return {name: n / events[self.clock] for events in runs for name, n in events.items()}

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.glob("*.csv")}


@pytest.fixture
def generate(tmp_path_factory):
    return lambda cpu, options="": Job(tmp_path_factory.mktemp("synth"), cpu, options)


def less(values, whole, parts=""):
    return values[whole] - sum(values[part] for part in parts.split())


def sparc64_groups(s):
    memory = s["op_stv_wait_sxmiss"]
    groups = {
        "memory": [
            s["op_stv_wait_sxmiss_ex"],
            memory - s["op_stv_wait_sxmiss_ex"],
            s["cse_window_empty_sp_full"],
        ],
        "cache": [
            less(s, "op_stv_wait_ex", "op_stv_wait_sxmiss_ex"),
            s["op_stv_wait"] - memory - less(s, "op_stv_wait_ex", "op_stv_wait_sxmiss_ex"),
        ],
        "execution": [s["fl_comp_wait"], less(s, "eu_comp_wait", "fl_comp_wait"), s["inh_cmit_gpr_2write"]],
        "frontend": [
            less(s, "cse_window_empty", "cse_window_empty_sp_full sleep_cycle"),
            s["branch_comp_wait"],
        ],
        "barrier": [s["sleep_cycle"]],
        "commit": [
            s["1endop"],
            s["2endop"] + s["3endop"] - s["inh_cmit_gpr_2write"],
            less(s, "cycle_counts", "0endop 1endop 2endop 3endop"),
            less(s, "instruction_flow_counts", "effective_instruction_counts unpack_sxar1 unpack_sxar2"),
        ],
    }
    waits = "op_stv_wait cse_window_empty eu_comp_wait branch_comp_wait"
    return {**groups, "other": [less(s, "0endop", waits) - groups["commit"][3]]}


def a64fx_groups(s):
    s = {name.replace("LD_COMP_WAIT", "LD"): share for name, share in s.items()}
    int_l1 = less(s, "LD_EX", "LD_L2_MISS_EX LD_L1_MISS_EX LD_PFP_BUSY_EX")
    commits = " ".join(f"{n}INST_COMMIT" for n in range(1, 5))

    def split(whole, part):
        return [s[part], s[whole] - s[part]]

    return {
        "memory": [
            *split("LD_L2_MISS", "LD_L2_MISS_EX"),
            *split("LD_PFP_BUSY", "LD_PFP_BUSY_SWPF"),
            s["ROB_EMPTY_STQ_BUSY"],
        ],
        "cache": [
            *split("LD_L1_MISS", "LD_L1_MISS_EX"),
            int_l1,
            less(s, "LD", "LD_L2_MISS LD_L1_MISS LD_PFP_BUSY") - int_l1,
        ],
        "execution": split("EU_COMP_WAIT", "FL_COMP_WAIT"),
        "frontend": [less(s, "ROB_EMPTY", "ROB_EMPTY_STQ_BUSY WFE_WFI_CYCLE"), s["BR_COMP_WAIT"]],
        "barrier": [s["WFE_WFI_CYCLE"]],
        "commit": [*(s[name] for name in commits.split()), less(s, "PMCCNTR", "0INST_COMMIT " + commits)],
        "other": [less(s, "0INST_COMMIT", "LD EU_COMP_WAIT BR_COMP_WAIT ROB_EMPTY")],
    }


def groups_of(job, key):
    return (a64fx_groups if job.cpu == "a64fx" else sparc64_groups)(job.shares(key))


def sum_rows(rows):
    return [sum(column) for column in zip(*rows)]


@pytest.mark.parametrize("cpu, folder, count", [("fx10", "data", 7), ("a64fx", "data/a64fx", 17)])
def test_samples_are_the_generators_output(generate, cpu, folder, count):
    files = generate(cpu).files()
    assert len(files) == count
    assert files == {path.name: path.read_bytes() for path in (ROOT / folder).glob("*.csv")}


def test_event_sets_of_sparc64_are_the_real_ones(generate):
    table = read_csv(shared("events/sparc64.tsv"), delimiter="\t")[1:]
    names = {(code, int(slot)): name for name, code, slots in table for slot in slots.split(",")}
    job = generate("fx10")
    for n in range(1, 8):
        real = Run(shared(f"corpus/fx10/spin-model/output_prof_{n}.csv"))
        assert job.runs[n].codes == real.codes
        assert job.names[n] == [names[code, slot] for slot, code in enumerate(real.codes)]
        assert [job.runs[n].records[i] for i in (0, 3, 4, 5)] == [real.records[i] for i in (0, 3, 4, 5)]


def test_event_sets_of_a64fx_are_the_real_ones(generate):
    table = read_csv(shared("events/a64fx.tsv"), delimiter="\t")[1:]
    names = {code: name for code, name, *_ in table}
    job = generate("a64fx")
    for n in range(1, 18):
        real = Run(shared(f"corpus/a64fx/axhelm-0/pa{n}.csv"))
        labels = [[r for r in run.records if r[0].startswith("LABEL-")] for run in (job.runs[n], real)]
        assert labels[0] == labels[1]
        assert {(r[0], len(r)) for r in job.runs[n].records} == {(r[0], len(r)) for r in real.records}
        assert job.names[n] == [names.get(code, code) for code in real.codes if code != "-"]


@pytest.mark.parametrize("cpu", ["fx10", "a64fx"])
def test_every_field_is_quoted_and_every_line_ends(generate, cpu):
    job = generate(cpu, "--runs 1")
    lines = [",".join(f'"{field}"' for field in record) + "\n" for record in job.runs[1].records]
    assert list(job.files().values()) == ["".join(lines).encode()]


@pytest.mark.parametrize("cpu", ["fx10", "k", "a64fx"])
def test_process_rows_are_exact_sums(generate, cpu):
    for run in generate(cpu, "--ranks 19 --threads 5 --regions 4 --runs 1,3").runs.values():
        processes = defaultdict(list)
        for (spawn, rank, _, region), row in run.threads().items():
            processes[spawn, rank, None, region].append(row)
        assert {key[1] for key in processes} == set(range(19))
        assert {key[2] for key in run.threads()} == set(range(5))
        assert {key[3] for key in processes} - {"all"} == {*KINDS, "stream_triad_2"}
        for key, rows in processes.items():
            assert len(rows) == 5 and run.rows[key] == sum_rows(rows)


@pytest.mark.parametrize(
    "layout, program, blocks",
    [
        ("hybrid", "MPI & Thread (OpenMP)", {"Application": 1, "Process": 3, "Thread": 24}),
        ("flat", "MPI", {"Application": 1, "Process": 3}),
        ("threads", "Thread (OpenMP)", {"Application": 1, "Thread": 8}),
        ("serial", "SERIAL", {"Application": 1}),
    ],
)
def test_sparc64_layouts_and_application_totals(generate, layout, program, blocks):
    job = generate("k", f"--ranks 3 --layout {layout}")
    for n, run in job.runs.items():
        assert run.records[3] == ["Type of program", program]
        assert Counter(r[0].split()[-2] for r in run.records[5:] if len(r) == 1) == blocks
        ranks = [key[1] for key in run.rows if key[1] is not None] or [0]
        assert run.records[2][1] == f"Process {ranks[0]} - {ranks[-1]}  2000 (MHz)"
        for region in KINDS:
            total = run.rows[0, None, None, region]
            assert total[:8] == [job.truth[region, 0, n, name] for name in job.names[n]]
            if layout != "serial":
                rows = run.threads() or {key: row for key, row in run.rows.items() if key[1] is not None}
                assert total == sum_rows(row for key, row in rows.items() if key[3] == region)


@pytest.mark.parametrize(
    "options, nodes, cmgs",
    [
        ("--ranks 20 --threads 3", 2, 5),
        ("--layout threads --threads 48", 1, 4),
        ("--ranks 5 --threads 10 --unpinned", 2, 5),
        ("--ranks 4 --threads 14", 2, 6),
        ("--layout flat --ranks 6 --ranks-per-node 2 --spawns 1", 6, 12),
        ("--layout serial", 1, 1),
    ],
)
def test_truth_counts_each_cmg_once(generate, options, nodes, cmgs):
    table = read_csv(shared("events/a64fx.tsv"), delimiter="\t")
    cmg_wide = {name for _, name, scope, _ in table if scope == "cmg"} | {"0x0391", "0x03ae"}
    job = generate("a64fx", options)
    totals = Counter()
    for n, run in job.runs.items():
        assert len(set(run.places.values())) == len(run.places)
        assert len({place[0] for place in run.places.values()}) == nodes
        assert len({place[:2] for place in run.places.values()}) == cmgs
        shown = defaultdict(set)
        for key in run.threads():
            for name, count in job.events(n, key).items():
                owner = run.places[key[:3]][:2] if name in cmg_wide else key
                shown[(key[3], key[0], n, name), owner].add(count)
        for (total, _), counts in shown.items():
            assert len(counts) == 1
            totals[total] += counts.pop()
    assert dict(totals) == job.truth


@pytest.mark.parametrize("cpu", ["fx10", "a64fx"])
def test_order_seed_changes_the_order_and_seed_the_values(generate, cpu):
    base, shuffled, reseeded = (
        generate(cpu, f"--ranks 12 --runs 1-3 {more}") for more in ("", "--order-seed 9", "--seed 9")
    )
    for n, run in base.runs.items():
        assert run.rows == shuffled.runs[n].rows and list(run.rows) != list(shuffled.runs[n].rows)
        assert run.rows != reseeded.runs[n].rows and list(run.rows) == list(reseeded.runs[n].rows)
    assert len({tuple(dict.fromkeys(key[1] for key in run.threads())) for run in base.runs.values()}) == 3
    assert len({tuple(key[2] for key in run.threads() if key[1] == 0) for run in base.runs.values()}) == 3


def test_a_run_does_not_depend_on_the_others(generate):
    everything = generate("a64fx").files()
    expected = {f"pa{n}.csv": everything[f"pa{n}.csv"] for n in (2, 3, 4, 17)}
    assert generate("a64fx", "--runs 2-4,17").files() == expected


@pytest.mark.parametrize("cpu", ["fx10", "k", "a64fx"])
@pytest.mark.parametrize("seed", [1, 2])
def test_no_share_is_negative_and_no_run_stands_out(generate, cpu, seed):
    job = generate(cpu, f"--seed {seed} --regions 6")
    for key in job.runs[1].threads():
        assert min(min(shares) for shares in groups_of(job, key).values()) >= 0, key
        cycles = [job.events(n, key)[job.clock] for n in job.runs]
        assert 1 < max(cycles) / min(cycles) < 1.004


@pytest.mark.parametrize("cpu", ["fx10", "k", "a64fx"])
@pytest.mark.parametrize("options", ["", "--threads 2", "--layout flat"])
def test_each_region_has_its_bound(generate, cpu, options):
    job = generate(cpu, f"--regions 6 {options}")
    for kind, bound in zip(KINDS, ["memory", "execution", "barrier"]):
        for key in ((0, rank, None, region) for rank in range(4) for region in (kind, kind + "_2")):
            groups = {name: sum(shares) for name, shares in groups_of(job, key).items()}
            assert groups.pop(bound) > 1.1 * max(groups.values())


def test_sparse_rows_is_imbalanced_in_every_run(generate):
    job = generate("fx10")
    for n in job.runs:
        first, last = (job.events(n, (0, rank, None, "sparse_rows"))["cycle_counts"] for rank in (0, 3))
        assert first / last == pytest.approx(0.8, abs=0.002)
    first, last = (job.counts((0, 0, t, "sparse_rows"))["effective_instruction_counts"] for t in (0, 15))
    assert last > 5 * first


def test_sparc64_counts_split_into_their_parts(generate):
    job = generate("fx10")
    kinds = "load_store SIMD_load_store floating fma SIMD_floating SIMD_fma prefetch branch"
    for key in job.runs[1].threads():
        c = {name.replace("_instructions", ""): count for name, count in job.counts(key).items()}
        assert abs(less(c, "load_store", "ex_load ex_store fl_load fl_store")) <= ROUNDING
        assert abs(less(c, "SIMD_load_store", "SIMD_fl_load SIMD_fl_store")) <= ROUNDING
        assert abs(less(c, "L1D_miss", "L1D_miss_dm L1D_miss_swpf L1D_miss_hwpf")) <= ROUNDING
        assert less(c, "effective_instruction_counts", kinds) > 0
        assert c["L2_miss_dm"] + c["L2_miss_pf"] < c["L1D_miss"] < c["load_store"] + c["SIMD_load_store"]
        assert 0 < c["trap_DMMU_miss"] < c["uDTLB_miss"]


A64FX_INSTRUCTIONS = {
    "EFFECTIVE_INST": "FP FP_CVT FP_MV ASE_SVE_INT PRD DCZVA BR_PRED CRYPTO LD ST PRF",
    "FP": "FP_FMA FP_RECPE",
    "FP_MV": "IEL IREG",
    "LD": "ASE_SVE_LD",
    "ASE_SVE_LD": "FP_LD BC_LD ASE_SVE_LD_MULTI SVE_LD_GATHER SVE_LDFF SVE_LDR_REG",
    "SVE_LDR_REG": "SVE_LDR_PREG",
    "ST": "ASE_SVE_ST DCZVA",
    "ASE_SVE_ST": "FP_ST ASE_SVE_ST_MULTI SVE_ST_SCATTER SVE_STR_REG",
    "SVE_STR_REG": "SVE_STR_PREG",
    "PRF": "SVE_PRF_GATHER SVE_PRF_CONTIG",
    "BR_PRED": "BR_MIS_PRED",
}


def test_a64fx_counts_split_into_their_parts(generate):
    job = generate("a64fx")
    for key in job.runs[1].threads():
        c = {name.replace("_SPEC", "").replace("_CACHE", ""): n for name, n in job.counts(key).items()}
        for whole, parts in A64FX_INSTRUCTIONS.items():
            assert less(c, whole, parts) > 0, whole
        for kind in ("SCALE", "FIXED"):
            assert 0 <= less(c, f"FP_{kind}_OPS", f"FP_DP_{kind}_OPS FP_SP_{kind}_OPS") <= ROUNDING
        assert abs(less(c, "L2D_REFILL", "L2D_REFILL_DM L2D_REFILL_PRF")) <= ROUNDING
        assert c["L2D_REFILL_DM"] > c["L2D_SWAP_DM"] > 0
        assert less(c, "L2D_REFILL_PRF", "L2D_MIBMCH_PRF") > c["L2D_REFILL_HWPRF"] > 0
        assert c["LD"] + c["ST"] > c["L1D_REFILL"] > c["L1D_REFILL_PRF"] > c["L1D_REFILL_HWPRF"]
        assert c["L1D_REFILL"] > less(c, "L2D_REFILL", "L2D_SWAP_DM L2D_MIBMCH_PRF")
        commits = sum(n * c[f"{n}INST_COMMIT"] for n in range(1, 5))
        assert c["EFFECTIVE_INST"] == pytest.approx(commits, rel=0.03)


def test_a64fx_cmg_events_agree_with_the_cores(generate):
    job = generate("a64fx", "--unpinned")
    for rank, region in product(range(4), [*KINDS, "all"]):
        cores, cmg = job.counts((0, rank, None, region)), job.counts((0, rank, 0, region))
        misses = pytest.approx(less(cores, "L2D_CACHE_REFILL", "L2D_SWAP_DM L2D_CACHE_MIBMCH_PRF"), rel=1e-4)
        assert less(cmg, "L2_MISS_COUNT", "L2D_CACHE_SWAP_LOCAL L2_PIPE_COMP_PF_L2MIB_MCH") == misses
        assert cmg["BUS_READ_TOTAL_MEM"] == misses
        assert cmg["BUS_WRITE_TOTAL_MEM"] == pytest.approx(cores["L2D_CACHE_WB"], rel=1e-4)
        home = job.runs[16].places[0, rank, 0][1]
        assert cmg[f"BUS_WRITE_TOTAL_CMG{home}"] == cmg["BUS_WRITE_TOTAL_MEM"]


@pytest.mark.parametrize(
    "cpu, peak_bytes_per_cycle", [("fx10", 85 / 16 / 1.848), ("k", 4), ("a64fx", 256 / 12 / 2)]
)
def test_rates_are_high_but_below_the_peaks(generate, cpu, peak_bytes_per_cycle):
    job = generate(cpu)
    memory, flop, simd = {}, {}, {}
    for region in KINDS:
        s = job.shares((0, 3, None, region))
        if cpu == "a64fx":
            lines = less(s, "L2D_CACHE_REFILL", "L2D_SWAP_DM L2D_CACHE_MIBMCH_PRF") + s["L2D_CACHE_WB"]
            memory[region] = 256 * lines / peak_bytes_per_cycle
            flop[region] = (4 * s["FP_SCALE_OPS_SPEC"] + s["FP_FIXED_OPS_SPEC"]) / 32
            simd[region] = s["SIMD_INST_RETIRED"] / s["EFFECTIVE_INST_SPEC"]
        else:
            s = {name.replace("_instructions", ""): share for name, share in s.items()}
            lines = s["L2_miss_dm"] + s["L2_miss_pf"] + s["L2_wb_dm"] + s["L2_wb_pf"]
            memory[region] = 128 * lines / peak_bytes_per_cycle
            flop[region] = (s["floating"] + 2 * s["fma"] + 2 * s["SIMD_floating"] + 4 * s["SIMD_fma"]) / 8
            vector = s["SIMD_load_store"] + s["SIMD_floating"] + s["SIMD_fma"]
            simd[region] = vector / s["effective_instruction_counts"]
    assert 0.7 < memory.pop("stream_triad") < 0.8 and max(memory.values()) < 0.2
    assert 0.4 < flop.pop("dense_kernel") < 0.5 and max(flop.values()) < 0.05
    assert 0.8 < simd["dense_kernel"] < 1


@pytest.mark.parametrize("eco", [False, True])
def test_a64fx_power_and_pipes(generate, eco):
    job = generate("a64fx", "--eco" if eco else "")
    for key in job.runs[1].threads():
        s = job.shares(key)
        # Nanojoules a count, times counts a cycle, times 2 cycles a nanosecond, gives watts.
        assert 0.8 < 8 * s["EA_CORE"] * 2 < 2.5
        assert 1 < 32 * s["EA_L2"] * 2 < 3
        assert 2 < 256 * s["EA_MEMORY"] * 2 < 13
        assert (s["FLB_VAL"] == 0) == eco
        assert max(share for name, share in s.items() if name.endswith("_VAL")) < 1
        assert 0 < s["FLA_VAL_PRD_CNT"] < 16 * s["FLA_VAL"]


def test_a64fx_times_and_region_numbers(generate):
    run = generate("a64fx", "--runs 5 --no-frequency").runs[5]
    assert ["FAPP-cpu-freq", "0", "0", "3", "-"] in run.records
    numbers = {(r[5], int(r[6])) for r in run.records if r[0] == "FAPP-cpupa"}
    assert numbers == set(zip(["all", *KINDS], range(4)))
    assert len(run.elapsed) == 16
    for (_, rank, region), seconds in run.elapsed.items():
        ticks = max(run.rows[0, rank, thread, region][0] for thread in range(12))
        assert seconds == pytest.approx(ticks / 1e8, abs=1e-6)
        assert run.rows[0, rank, 0, region][1] / run.rows[0, rank, 0, region][0] == pytest.approx(20)
        assert run.elapsed[0, rank, "all"] > sum(run.elapsed[0, rank, kind] for kind in KINDS)


def test_unpinned_threads_move(generate):
    pinned, unpinned = (generate("a64fx", f"--runs 1,2 {more}").runs for more in ("", "--unpinned"))
    assert pinned[1].places == pinned[2].places
    assert all(place[1] != unpinned[2].places[key][1] for key, place in unpinned[1].places.items())


def test_spawns_leave_spawn_zero_alone(generate):
    alone, spawned = generate("a64fx"), generate("a64fx", "--spawns 2")
    assert {key: total for key, total in spawned.truth.items() if key[1] == 0} == alone.truth
    cycles = [spawned.truth["all", spawn, 1, "PMCCNTR"] for spawn in range(3)]
    assert [c / cycles[0] for c in cycles] == pytest.approx([1, 1 / 2, 1 / 3], rel=0.004)


@pytest.mark.parametrize(
    "cpu, wait, run, growing",
    [
        ("fx10", "", 2, ""),
        ("fx10", "", 3, "0endop"),
        ("fx10", ":barrier", 2, "cse_window_empty sleep_cycle"),
        ("fx10", ":memory", 1, "op_stv_wait op_stv_wait_sxmiss"),
        ("a64fx", "", 2, "0INST_COMMIT"),
        ("a64fx", ":barrier", 2, "0INST_COMMIT ROB_EMPTY WFE_WFI_CYCLE"),
        ("a64fx", ":memory", 2, "0INST_COMMIT LD_COMP_WAIT"),
    ],
)
@pytest.mark.parametrize("rank", ["1", "all"])
def test_a_disturbance_adds_cycles_to_one_run(generate, cpu, wait, run, growing, rank):
    base, job = generate(cpu, "--runs 1-3"), generate(cpu, f"--runs 1-3 --disturb {run}:{rank}:1.3{wait}")
    for n, key in product(job.runs, job.runs[1].threads()):
        before, after = base.events(n, key), job.events(n, key)
        extra = 0.3 * before[job.clock] if n == run and rank in ("all", str(key[1])) else 0
        added = dict.fromkeys([job.clock, *growing.split()], extra) | {"CNTVCT": extra / 20}
        assert all(abs(after[name] - before[name] - added.get(name, 0)) <= ROUNDING for name in before)


@pytest.mark.parametrize(
    "options, factors", [("--scale 2.5", [2.5] * 4), ("--slow-rank 2:1.5 --slow-rank 0:2", [2, 1, 1.5, 1])]
)
@pytest.mark.parametrize("cpu", ["fx10", "a64fx"])
def test_more_work_multiplies_every_count(generate, cpu, options, factors):
    base, job = generate(cpu), generate(cpu, options)
    for n, run in base.runs.items():
        for key, (*counts, calls) in run.threads().items():
            expected = [factors[key[1]] * count for count in counts] + [calls]
            assert all(abs(a - b) <= ROUNDING for a, b in zip(job.runs[n].rows[key], expected))


@pytest.mark.parametrize(
    "options, message",
    [
        ("", "required"),
        ("--cpu kk", "--cpu"),
        ("--cpu k --threads 9", "threads"),
        ("--cpu k --threads 0", "threads"),
        ("--cpu k --ranks -1", "--ranks"),
        ("--cpu k --runs 8", "runs"),
        ("--cpu k --runs 3-1", "--runs"),
        ("--cpu k --scale 0", "scale"),
        ("--cpu k --scale 1e12", "64 bits"),
        ("--cpu k --eco", "A64FX"),
        ("--cpu k --disturb 1:4:2", "rank"),
        ("--cpu k --disturb 1:0:0.5", "factor"),
        ("--cpu k --disturb 1:0:2:cache", "--disturb"),
        ("--cpu k --slow-rank 4:2", "rank"),
        ("--cpu a64fx --ranks-per-node 5", "48 cores"),
    ],
)
def test_bad_options_write_nothing(tmp_path, options, message):
    result = subprocess.run([SYNTH, "-o", tmp_path / "job", *options.split()], capture_output=True, text=True)
    assert result.returncode == 2 and message in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_failed_write_keeps_the_older_files(generate):
    job = generate("fx10")
    before = job.files()
    limited = ["sh", "-c", 'trap "" XFSZ; ulimit -f 8; exec "$@"', "sh"]
    command = [*limited, SYNTH, "--cpu", "fx10", "--seed", "2", "-o", job.folder]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1 and "cannot write" in result.stderr
    assert job.files() == before and not list(job.folder.glob("*.part"))
