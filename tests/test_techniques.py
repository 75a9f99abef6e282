"""Which techniques come first, on synthetic loops that have the symptom for which Fujitsu's guides give
each."""

import itertools

import pytest
from loop_files import listing, messages, tree
from support import DATA, SHARED, document
from worked_loop import CONTESTED, FIXED, FP_WAIT, L2_WAIT, MEMORY_WAIT, loop, misses

RISKS = ["none", "rounding", "results"]
SCALAR = FP_WAIT | FIXED | {"SIMD_INST_RETIRED": 0, "FP_LD_SPEC": 30, "FP_ST_SPEC": 10}
SCALAR |= {"FP_SPEC": 30, "FP_FMA_SPEC": 10, "FP_FIXED_OPS_SPEC": 40, "EFFECTIVE_INST_SPEC": 100}
MATHS = {"FP_SPEC": 55, "FP_FIXED_OPS_SPEC": 65, "EFFECTIVE_INST_SPEC": 150, "BR_PRED": 10}
GATHERS = FP_WAIT | {"SVE_LD_GATHER_SPEC": 10}
DEMAND = MEMORY_WAIT | misses(1, on_demand=0.6)
ROOF = MEMORY_WAIT | misses(2.4) | {"L2D_CACHE_WB": 0.8}
SYMPTOMS = {
    "interchange no_recurrence no_alias": SCALAR,
    "inline masked_simd": SCALAR | {"BR_PRED": 12},
    "masked_simd": SCALAR | {"BR_PRED": 7, "BR_MIS_PRED": 0.5},
    "inline": SCALAR | {"BR_PRED": 7, "ST_SPEC": 14},
    "multi_operation inline_maths": SCALAR | MATHS,
    "collapse specialise": SCALAR | {"BR_PRED": 20, "EFFECTIVE_INST_SPEC": 160},
    "perfect_nest": FP_WAIT | {"FP_FIXED_OPS_SPEC": 48},
    "enable_sve": FP_WAIT | FIXED | {"FP_FIXED_OPS_SPEC": 240},
    "interchange full_unroll collapse": FP_WAIT | {"FLB_VAL_PRD_CNT": 400},
    "pipeline striping shallow_pipeline": FP_WAIT,
    "fission more_registers": FP_WAIT | {"BR_PRED": 1},
    "fission less_unrolling": {"SVE_LDR_REG_SPEC": 20, "SVE_STR_REG_SPEC": 8},
    "striping shallow_pipeline specialise": FP_WAIT | {"BR_MIS_PRED": 0.1},
    "balance_expression": FP_WAIT | {"FP_SPEC": 8, "FP_FMA_SPEC": 4},
    "reciprocals hoist": FP_WAIT | {"FP_SPEC": 4, "FP_FMA_SPEC": 0},
    "contract": FP_WAIT | {"FLA_VAL": 80, "FP_FMA_SPEC": 0},
    "soa contiguous full_unroll": GATHERS,
    "padding fewer_streams merge_arrays": L2_WAIT | {"L1D_CACHE_REFILL": 14},
    "privatise": CONTESTED,
    "prefetch_streams": DEMAND,
    "prefetch_distance": DEMAND | {"L1D_CACHE_REFILL_HWPRF": 0, "L1D_CACHE_REFILL_PRF": 0.7},
    "prefetch_lists prefetch_strides": DEMAND | {"SVE_LD_GATHER_SPEC": 3},
    "contiguous_order prefetch_strides blocking": DEMAND
    | {"SVE_LD_GATHER_SPEC": 3, "ASE_SVE_LD_SPEC": 3, "LD_SPEC": 3},
    "blocking unroll_and_jam": L2_WAIT | {"L1D_CACHE_REFILL": 4, "L1D_CACHE_REFILL_PRF": 4},
    "skip_read blocking sector_cache": ROOF,
    "sector_cache": ROOF | {"DCZVA_SPEC": 0.8, "SVE_LD_GATHER_SPEC": 6},
    "outer_pipeline": {"LD_COMP_WAIT": 30, "L1_PIPE_ABORT_STLD_INTLK": 20},
    "first_touch": MEMORY_WAIT | misses(1) | {"BUS_WRITE_TOTAL_CMG1": 9},
    "large_pages": DEMAND | {"L2D_TLB_REFILL": 0.1},
    "no_eco_mode": {"FP_SCALE_OPS_SPEC": 350, "FP_DP_SCALE_OPS_SPEC": 350, "FLB_VAL": 0},
}


def first_techniques(report):
    region = next(row for row in report["regions"] if row["region"] != "all")
    return [
        t for t in report["techniques"] if (t["region"], t["cause"]) == (region["region"], region["cause"])
    ]


def names(*arguments):
    return [row["name"] for row in first_techniques(document("report", *arguments))]


@pytest.mark.parametrize("expected", SYMPTOMS)
def test_a_symptom_puts_its_techniques_among_the_first_three(tmp_path, expected):
    rows = first_techniques(document("report", loop(tmp_path, SYMPTOMS[expected])))
    assert set(expected.split()) <= {row["name"] for row in rows[:3] if row["evidence"]}
    for a, b in itertools.pairwise(rows):
        assert a["evidence"] or not b["evidence"]
        assert a["evidence"] != b["evidence"] or RISKS.index(a["risk"]) <= RISKS.index(b["risk"])


@pytest.mark.parametrize(
    "name, changes, done",
    [
        ("skip_read", ROOF | {"SVE_LD_GATHER_SPEC": 6}, {"DCZVA_SPEC": 0.3}),
        ("prefetch_streams", DEMAND, {"L1D_CACHE_REFILL_HWPRF": 0, "L1D_CACHE_REFILL_PRF": 0.7}),
        ("prefetch_lists", DEMAND | {"SVE_LD_GATHER_SPEC": 3}, {"SVE_PRF_GATHER_SPEC": 3}),
        ("reciprocals", FP_WAIT | {"FP_SPEC": 4, "FP_FMA_SPEC": 0}, {"FP_RECPE_SPEC": 0.5}),
    ],
)
def test_what_the_counts_show_to_be_done_is_left_out(tmp_path, name, changes, done):
    assert name in names(loop(tmp_path, changes))
    assert name not in names(loop(tmp_path, changes | done))


def test_a_triad_that_misses_as_a_stream_does_gets_no_padding(tmp_path):
    """9.5 accesses for 2.4 lines are 25.3 % of misses, where a stream has 25."""
    triad = {"LD_SPEC": 6.4, "ASE_SVE_LD_SPEC": 6.4, "ST_SPEC": 3.1, "ASE_SVE_ST_SPEC": 3.1}
    assert names(loop(tmp_path, ROOF | triad))[:2] == ["skip_read", "blocking"]


def test_the_risk_agrees_with_the_caveat(tmp_path):
    for changes in SYMPTOMS.values():
        for row in document("report", loop(tmp_path, changes))["techniques"]:
            caveat = row["caveat"] or ""
            assert ("rounding" in caveat) == (row["risk"] == "rounding"), row
            assert "results" not in caveat or row["risk"] == "results", row


def savings(*arguments):
    rows = document("report", *arguments)["techniques"]
    return {row["name"]: row["most_saving"] for row in rows if row["most_saving"] is not None}


def test_only_bounded_savings_are_given(tmp_path):
    """Of a triad's 213 GB/s, Fujitsu gives 160 as useful without zfill. One of 12 threads is alone for 70
    %."""
    assert savings(loop(tmp_path, ROOF)) == pytest.approx({"skip_read": 100 * (1 - 160 / 213)}, abs=0.2)
    assert savings(SHARED / "cases/partly-serial") == pytest.approx({"parallelise": 70 * 11 / 12}, abs=0.1)
    assert savings(SHARED / "cases/uneven-ranks-no-records") == pytest.approx({"balance_ranks": 50})
    report = document("report", DATA / "a64fx", "-r", "sparse_rows")
    assert first_techniques(report)[0]["most_saving"] == pytest.approx(
        100 - report["regions"][0]["thread_balance"]
    )


@pytest.mark.parametrize(
    "before, after, fix",
    [
        ("tuning/twst/before", "tuning/twst/after", "interchange"),
        ("tuning/dtrn3/before", "tuning/dtrn3/after", "interchange"),
        ("tuning/elecur/before", "tuning/elecur/after", "fission"),
        ("tuning/pairlj/before", "tuning/pairlj/after", "striping"),
        ("tuning/nbody/before", "tuning/nbody/after", "soa"),
        ("a64fx/axhelm-0", "a64fx/axhelm-1", "perfect_nest"),
        ("a64fx/axhelm-1", "a64fx/axhelm-4", "prefetch_streams"),
    ],
)
def test_a_real_fix_is_promised_no_saving_and_does_not_lead_again(before, after, fix):
    report = document("report", SHARED / "corpus" / before)
    assert [row["most_saving"] for row in report["techniques"] if row["name"] == fix][:1] == [None]
    assert fix not in names(SHARED / "corpus" / after)[:3]


def listed(folder, changes, *codes):
    source = (
        'subroutine f\ncall fapp_start("kernel", 1, 0)\ndo\n\nend do\ncall fapp_stop("kernel", 1, 0)\nend'
    )
    tree(folder, {"a.lst": listing("a.f90", source) + messages("a.f90", *codes)})
    return first_techniques(document("report", loop(folder / "job", changes), "--listing", folder / "a.lst"))


def test_the_compilers_reason_goes_before_the_counts(tmp_path):
    first = listed(tmp_path, SCALAR, ("6146s", 3))[0]
    assert (first["name"], first["evidence"].split(". ")[0]) == ("masked_simd", "The compiler on a.f90:3")


def test_a_loop_that_has_a_pipeline_is_not_told_to_get_one(tmp_path):
    rows = listed(tmp_path, FP_WAIT, ("8204o", 3), ("8205o", 3, "It is chosen from 96 trips."))
    assert [row["name"] for row in rows[:2]] == ["shallow_pipeline", "striping"]
    assert "96 trips" in rows[0]["evidence"] and "pipeline" not in [row["name"] for row in rows]
