"""The metrics that no reference file holds, by hand arithmetic on the generator's true totals."""

from expected import truth
from pytest import approx
from support import rows


def compare(job, region, expected):
    (row,) = rows("get", ",".join(expected), job, "-r", region)
    assert all(expected.values())
    assert {name: row[name] for name in expected} == approx(expected, rel=1e-12)


def test_the_sparc64_instruction_mix(synth):
    job = synth("--cpu", "fx10")
    totals = truth(job)["dense_kernel", 0]
    count = {name.split("@")[0].removesuffix("_instructions"): total for name, total in totals.items()}
    loads = count["ex_load"] + count["fl_load"] + count["SIMD_fl_load"]
    stores = count["ex_store"] + count["fl_store"] + count["SIMD_fl_store"]
    simd = count["SIMD_floating"] + count["SIMD_fma"]
    arithmetic = count["floating"] + count["fma"] + simd
    named = loads + stores + arithmetic + count["prefetch"] + count["branch"]
    flop = count["floating"] + 2 * count["fma"] + 2 * count["SIMD_floating"] + 4 * count["SIMD_fma"]
    lines = count["L2_miss_dm"] + count["L2_miss_pf"] + count["L2_wb_dm"] + count["L2_wb_pf"]
    expected = {
        "inst_load": loads,
        "inst_store": stores,
        "inst_fp": arithmetic,
        "inst_fp_fma": count["fma"] + count["SIMD_fma"],
        "inst_other": count["effective_instruction_counts"] - named,
        "simd_fp_ratio": 100 * simd / arithmetic,
        "simd_load_store_ratio": 100 / (1 + count["load_store"] / count["SIMD_load_store"]),
        "arithmetic_intensity": flop / (128 * lines),
        "ipc": count["effective_instruction_counts"] / totals["cycle_counts@1"],
        "peak_gflops": 64 * 8 * 1.848,
    }
    compare(job, "dense_kernel", expected)


def test_the_a64fx_errata(synth):
    job = synth("--cpu", "a64fx")
    count = truth(job)["stream_triad", 0]
    demand = count["L2D_CACHE_REFILL_DM@4"] - count["L2D_SWAP_DM@4"]
    prefetch = count["L2D_CACHE_REFILL_PRF@9"] - count["L2D_CACHE_MIBMCH_PRF@9"]
    twice_counted = count["L2D_CACHE_SWAP_LOCAL@16"] + count["L2_PIPE_COMP_PF_L2MIB_MCH@16"]
    expected = {
        "l2_misses_demand": demand,
        "l2_misses_prefetch": prefetch,
        "l2_miss_prefetch_share": 100 * prefetch / (demand + prefetch),
        "l2_miss_swpf_share": 100 * (prefetch - count["L2D_CACHE_REFILL_HWPRF@9"]) / (demand + prefetch),
        "l2_misses_cmg": count["L2_MISS_COUNT@16"] - twice_counted,
        "busy_predicate": 100 * count["PRX_VAL@8"] / count["PMCCNTR@8"],
    }
    compare(job, "stream_triad", expected)
