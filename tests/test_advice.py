"""Causes and techniques, on kernels whose diagnoses RIKEN published and on loops worked out by hand."""

import json
import re

import pytest
from support import DATA, SHARED, copy_files, document, run, value
from worked_loop import CONTESTED, FEW_ACCESSES, FIXED, FP_WAIT, INTEGERS, L2_WAIT, MEMORY_WAIT, loop, misses

TUNING = SHARED / "corpus/tuning"
BOOK = json.loads((DATA / "rules/advice.json").read_text())
TECHNIQUES = json.loads((DATA / "rules/techniques.json").read_text())["techniques"]
DIAGNOSES = {
    "twst": ("scalar_code", "Loop interchange"),
    "dtrn3": ("short_loops", "Loop interchange"),
    "elecur": ("spills", "Loop fission"),
    "pairlj": ("operation_latency", "Striping"),
    "nbody": ("non_contiguous", "structure of arrays"),
}


def causes(report):
    return [row["cause"] for row in report["advice"]]


def techniques(report, cause):
    return [row["technique"] for row in report["techniques"] if row["cause"] == cause]


def words(*arguments):
    return " ".join(run("report", *arguments).stdout.split())


@pytest.mark.parametrize("kernel", DIAGNOSES)
def test_the_published_diagnosis_comes_first_with_its_fix(kernel):
    cause, fix = DIAGNOSES[kernel]
    report = document("report", TUNING / kernel / "before")
    assert cause in causes(report)[: 2 if kernel == "pairlj" else 1]
    assert report["regions"][0]["cause"] == causes(report)[0]
    assert fix in techniques(report, cause)[0]
    assert fix in words(TUNING / kernel / "before")
    assert cause not in causes(document("report", TUNING / kernel / "after"))


@pytest.mark.parametrize("path", sorted(DIAGNOSES))
def test_a_wait_for_l1_hits_brings_no_blocking_or_padding(path):
    for side in ("before", "after"):
        assert not re.search("blocking|Padding", words(TUNING / path / side, "--full"))


def test_axhelm_needs_prefetch_until_it_has_it():
    first, last = (
        document("report", SHARED / f"corpus/a64fx/axhelm-{n}", "-r", "axhelm_kernel") for n in (1, 4)
    )
    assert causes(first)[0] == "no_prefetch"
    assert "no_prefetch" not in causes(last)


def test_a_missing_run_is_named_and_nothing_is_guessed(tmp_path, shared):
    copy_files(tmp_path, *(shared / f"corpus/tuning/elecur/before/pa{n}.csv" for n in range(1, 8)))
    report = document("report", tmp_path)
    (region,) = report["regions"]
    assert "pa10.csv" in region["needs"] and region["needs"] in region["note"]
    assert (causes(report), region["verdict"]) == ([], "unknown")
    assert region["busiest_unit"] is None
    assert [(row["name"], row["needs"]) for row in report["units"] if row["needs"]] == [
        ("int_pipe", "pa8.csv")
    ]


def test_the_planned_runs_leave_nothing_unexamined(tmp_path):
    planned = set(re.findall(r"pa\d+\.csv", run("plan", "--report", "--cpu", "a64fx").stdout))
    assert len(planned) == 11
    copy_files(tmp_path, *(DATA / "a64fx" / name for name in planned))
    for region in document("report", tmp_path)["regions"]:
        assert "Not examined" not in (region["note"] or "")
        assert region["busiest_unit"]


@pytest.mark.parametrize(
    "rule, at_stake, changes",
    [
        ("nothing_stands_out", None, {}),
        # Half of the wait has idle pipes: 50 * (1 - 0.45).
        ("fp_latency", 27.5, FP_WAIT),
        ("long_operations", 50, FP_WAIT | {"FP_SPEC": 4, "FP_FMA_SPEC": 0}),
        # 95 % of the cycles are the core's own, and SIMD saves seven in eight.
        ("scalar_loops", 95 * 7 / 8, FP_WAIT | FIXED | {"FP_FIXED_OPS_SPEC": 120, "SIMD_INST_RETIRED": 0}),
        ("partly_scalar", 95 * 0.4 * 7 / 8, FP_WAIT | {"FP_FIXED_OPS_SPEC": 48}),
        ("neon_code", 95 * 3 / 4, FP_WAIT | FIXED | {"FP_FIXED_OPS_SPEC": 240}),
        # 25 % idle among all instructions is 50 % among the half that has a mask.
        ("masked_lanes", 95 / 2, FP_WAIT | {"FLB_VAL_PRD_CNT": 480}),
        ("gathers", 4 * 6 + 8 * 2, FP_WAIT | {"SVE_LD_GATHER_SPEC": 6, "SVE_ST_SCATTER_SPEC": 2}),
        ("spills", 20 / 2 + 8, {"SVE_LDR_REG_SPEC": 20, "SVE_STR_REG_SPEC": 8}),
        ("integer_code", 45, INTEGERS),
        ("int_latency", 30, {"EU_COMP_WAIT": 30}),
        ("frontend", 25, {"ROB_EMPTY": 15, "BR_COMP_WAIT": 10}),
        ("store_wait", 35, {"ROB_EMPTY": 35, "ROB_EMPTY_STQ_BUSY": 35}),
        ("cache_conflicts", 40, L2_WAIT | {"L1D_CACHE_REFILL": 12}),
        ("l1_demand_misses", 40, L2_WAIT | {"L1D_CACHE_REFILL": 4}),
        ("cache_misses", 40, L2_WAIT | {"L1D_CACHE_REFILL": 4, "L1D_CACHE_REFILL_PRF": 4}),
        ("demand_misses", 40, MEMORY_WAIT | misses(1, on_demand=0.5)),
        ("gathered_misses", 40, MEMORY_WAIT | misses(1, on_demand=0.5) | {"SVE_LD_GATHER_SPEC": 3}),
        # 55.2 % of the peak is not yet bandwidth; 79.2 % is.
        ("late_prefetch", 40, MEMORY_WAIT | misses(2.3)),
        ("memory_wait", 40, MEMORY_WAIT | misses(2.3) | {"PRF_SPEC": 5}),
        ("memory_limit", 79.2 * 256 / 213, MEMORY_WAIT | misses(3.3, on_demand=1)),
        ("wasted_bandwidth", 79.2 * 256 / 213, MEMORY_WAIT | misses(3.3) | FEW_ACCESSES),
        ("write_ceiling", 2 * 1.8 * 24, {"L2D_CACHE_WB": 1.8}),
        ("remote_memory", 40, MEMORY_WAIT | misses(1) | {"BUS_WRITE_TOTAL_CMG1": 9}),
        ("l2_ceiling", 80, L2_WAIT | {"L2_PIPE_VAL": 160, "L1D_CACHE_REFILL": 8, "L1D_CACHE_REFILL_PRF": 8}),
        ("l2_limit", 90, {"L2_PIPE_VAL": 180, "L1D_CACHE_REFILL": 8, "L1D_CACHE_REFILL_PRF": 8}),
        ("l1_ceiling", 80, FP_WAIT | {"L1_PIPE0_VAL": 80, "L1_PIPE1_VAL": 80}),
        ("l1_limit", 90, FP_WAIT | {"L1_PIPE0_VAL": 90, "L1_PIPE1_VAL": 90}),
        ("full_pipes", 85, FP_WAIT | {"FLA_VAL": 85, "FLB_VAL": 85, "FLB_VAL_PRD_CNT": 1360}),
        ("no_fma", 95 / 2, FP_WAIT | {"FLA_VAL": 80, "FP_FMA_SPEC": 0}),
        ("scalar_copies", 45 * 7 / 8, INTEGERS | {"ASE_SVE_LD_SPEC": 30, "ASE_SVE_ST_SPEC": 10}),
        # The refetch, and 18 cycles for each of 1.5 mispredictions.
        ("mispredictions", 15 + 27, {"ROB_EMPTY": 15, "EU_COMP_WAIT": 40, "BR_PRED": 10, "BR_MIS_PRED": 1.5}),
        ("false_sharing", 50, CONTESTED),
        ("store_interlock", 30, {"LD_COMP_WAIT": 30, "L1_PIPE_ABORT_STLD_INTLK": 20}),
        ("few_trips", 27.5, FP_WAIT | {"BR_MIS_PRED": 0.3}),
        ("large_body", 27.5, FP_WAIT | {"BR_PRED": 0.5}),
        ("dependent_chain", 27.5, FP_WAIT | {"FP_SPEC": 8, "FP_FMA_SPEC": 4}),
        # Three of four slots, less the 80 in 300 that are arithmetic.
        ("instruction_count", 55, {"EFFECTIVE_INST_SPEC": 300, "0INST_COMMIT": 25, "4INST_COMMIT": 75}),
        ("eco_ceiling", 87.5, {"FP_SCALE_OPS_SPEC": 350, "FP_DP_SCALE_OPS_SPEC": 350, "FLB_VAL": 0}),
        ("tlb_misses", 4 * 260 * 0.03, MEMORY_WAIT | misses(1, on_demand=1) | {"L2D_TLB_REFILL": 0.03}),
        ("fp_ceiling", 87.5, FP_WAIT | {"FP_SCALE_OPS_SPEC": 700, "FP_DP_SCALE_OPS_SPEC": 700}),
    ],
)
def test_the_time_at_stake_by_hand(tmp_path, rule, at_stake, changes):
    first, *others = document("report", loop(tmp_path, changes))["advice"]
    assert (first["rule"], first["at_stake"]) == (rule, pytest.approx(at_stake))
    assert not (others and rule.endswith(("ceiling", "limit")))


def test_a_technique_that_is_in_use_is_left_out(tmp_path):
    def offered(changes):
        report = document("report", loop(tmp_path, misses(2.2) | {"L2D_CACHE_WB": 1.1} | changes))
        return "-ffj-zfill" in {row["clang"] for row in report["techniques"]}

    assert offered({}) and not offered({"DCZVA_SPEC": 1})


def test_the_ratios_the_mix_and_the_busiest_unit(tmp_path):
    counts = {"SVE_LD_GATHER_SPEC": 3, "SVE_ST_SCATTER_SPEC": 1, "ASE_SVE_LD_MULTI_SPEC": 2, "PRF_SPEC": 6}
    job = loop(tmp_path, counts | {"SVE_LDR_REG_SPEC": 5, "SVE_STR_REG_SPEC": 3, "EXB_VAL": 52})
    ratios = [value(f"{kind}_ratio", job) for kind in ("gather", "structure", "spill", "prefetch")]
    assert ratios == pytest.approx([10, 5, 20, 15])
    report = document("report", job)
    assert (report["regions"][0]["busiest_unit"], report["regions"][0]["busiest_percent"]) == ("int_pipe", 52)
    of_150 = {"load": 30, "store": 10, "floating_point": 80, "prefetch": 6, "branch": 3, "other": 21}
    assert {row["name"]: row["percent"] * 1.5 for row in report["mix"]} == pytest.approx(of_150)


@pytest.mark.parametrize(
    "language, shown", [("fortran", "!OCL ZFILL"), ("c", "#pragma loop zfill"), ("clang", "-ffj-zfill")]
)
def test_the_language_picks_the_spelling(language, shown):
    said = words(DATA / "a64fx", "-r", "stream_triad", "--language", language)
    assert re.findall("!OCL ZFILL|#pragma loop zfill|-ffj-zfill", said) == [shown]
    assert shown in run("report", DATA / "a64fx", "--format", "html").stdout


def test_sparc64_gets_no_option_of_the_a64fx(shared):
    for job in (DATA, shared / "corpus/fx10/spin-model", shared / "corpus/fipp-text/k-imbalanced.txt"):
        rows = document("report", job)["techniques"]
        assert rows
        assert {row[key] for row in rows for key in ("fortran", "c", "clang")} <= {None, "-KXFILL"}
        assert not re.search("SVE|XOS_|FLIB_|CMG", json.dumps(rows))


def test_all_comes_last_for_people_and_first_for_programs():
    costliest_first = [row["region"] for row in document("report", DATA / "a64fx")["regions"]]
    assert costliest_first[0] == "all"
    headings = re.findall(r"^(\w+)(?::\d+)?$", run("report", DATA / "a64fx", "-r", "*").stdout, re.MULTILINE)
    assert headings == [*costliest_first[1:], "all"]
    assert "barrier" in words(DATA / "a64fx", "-r", "all")
    page = run("report", DATA / "a64fx", "--format", "html").stdout
    assert re.findall(r"<section[^>]*>\s*<h2[^>]*>(\w+)", page) == headings


def test_a_recording_shows_its_counters():
    recording = DATA.parent / "tests/stored/recording"
    report = document("report", recording)
    region = report["regions"][0]["region"]
    shown = {row["name"]: row["value"] for row in report["counters"] if row["region"] == region}
    assert shown["page_faults"] == value("page_faults", recording, "-r", region)
    assert "task_clock [s]" in words(recording)


def test_every_threshold_has_its_reason_and_every_entry_a_use():
    for entry in BOOK["rules"] + BOOK["clues"] + BOOK["limits"] + TECHNIQUES:
        assert all(len(condition) == 4 and condition[3] for condition in entry.get("if", [])), entry
    items = [item for entry in BOOK["rules"] + BOOK["causes"] for item in entry.get("try", [])]
    backed = [pair for item in items if isinstance(item, dict) for pair in item.items()]
    tried = {item for item in items if isinstance(item, str)} | {
        name for _, names in backed for name in names
    }
    compilers = [json.loads(path.read_text()) for path in (DATA / "compilers").glob("*.json")]
    tried |= {
        name for each in compilers for said in each.get("messages", []) for name in said.get("techniques", [])
    }
    assert tried == {technique["name"] for technique in TECHNIQUES}
    assert {clue for clue, _ in backed} == {clue["name"] for clue in BOOK["clues"]}
    assert {rule["cause"] for rule in BOOK["rules"]} == {cause["cause"] for cause in BOOK["causes"]}


def test_the_rules_name_only_figures_that_exist():
    """As a user's files, they are checked."""
    files = [f"--rules={DATA}/rules/{name}.json" for name in ("advice", "techniques")]
    for profile in DATA, DATA / "a64fx", DATA.parent / "tests/stored/recording":
        assert document("report", profile, *files) == document("report", profile)


def test_each_listed_fact_is_one_that_the_diagnosis_states():
    source = "".join(path.read_text() for path in (DATA.parent / "src/diagnosis").glob("*.c"))
    assert set(BOOK["facts"]) - set(re.findall(r'"(\w+)"', source)) == set()
