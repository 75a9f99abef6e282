"""Synthetic loops on twelve A64FX cores, given as events per 100 cycles."""

import json

from support import DATA, a64fx_file

A64FX = json.loads((DATA / "cpus/a64fx.json").read_text())

# A loop that no cause fits, in events per 100 cycles. Its work is all SVE, and 45 % of its cycles commit.
EVEN_LOOP = {
    "EFFECTIVE_INST_SPEC": 150, "SIMD_INST_RETIRED": 120, "FP_SPEC": 80, "FP_FMA_SPEC": 40,
    "FP_SCALE_OPS_SPEC": 240, "FP_DP_SCALE_OPS_SPEC": 240, "LD_SPEC": 30, "ST_SPEC": 10, "BR_PRED": 3,
    "ASE_SVE_LD_SPEC": 30, "ASE_SVE_ST_SPEC": 10, "FLA_VAL": 50, "FLB_VAL": 40, "FLA_VAL_PRD_CNT": 800,
    "FLB_VAL_PRD_CNT": 640, "L1_PIPE0_VAL": 30, "L1_PIPE1_VAL": 20, "0INST_COMMIT": 55, "4INST_COMMIT": 45,
    "L1D_CACHE_REFILL": 0.01, "L2D_CACHE_REFILL": 0.001, "L2D_CACHE_REFILL_PRF": 0.001,
}  # fmt: skip
FP_WAIT = {"EU_COMP_WAIT": 50, "FL_COMP_WAIT": 50}
L2_WAIT = {"LD_COMP_WAIT": 40, "LD_COMP_WAIT_L1_MISS": 40}
MEMORY_WAIT = {"LD_COMP_WAIT": 40, "LD_COMP_WAIT_L2_MISS": 40}
FEW_ACCESSES = {"LD_SPEC": 3, "ASE_SVE_LD_SPEC": 3, "ST_SPEC": 0, "ASE_SVE_ST_SPEC": 0}
FIXED = {"FP_SCALE_OPS_SPEC": 0, "FP_DP_SCALE_OPS_SPEC": 0}

INTEGERS = FIXED | dict.fromkeys(
    ["FP_SPEC", "FP_FMA_SPEC", "SIMD_INST_RETIRED", "ASE_SVE_LD_SPEC", "ASE_SVE_ST_SPEC"], 0
)
CONTESTED = {"LD_COMP_WAIT": 35, "ROB_EMPTY": 15, "ROB_EMPTY_STQ_BUSY": 15, "L1D_CACHE_REFILL": 0.3}


def misses(lines, on_demand=0):
    """Twelve threads at 2 GHz: a line per 100 cycles is 61.44 GB/s, 24 % of the peak."""
    ahead = lines - on_demand
    return {
        "L1D_CACHE_REFILL": lines, "L1D_CACHE_REFILL_PRF": ahead, "L1D_CACHE_REFILL_HWPRF": ahead,
        "L2D_CACHE_REFILL": lines, "L2D_CACHE_REFILL_PRF": ahead, "L2D_CACHE_REFILL_DM": on_demand,
    }  # fmt: skip


def loop(folder, changes):
    """A synthetic job of one second."""
    folder.mkdir(exist_ok=True)
    rates = EVEN_LOOP | changes
    codes = {event["name"]: event.get("code") for event in A64FX["events"]}
    for number, events in enumerate(A64FX["runs"][:16], 1):
        counts = (0, 0, 10**8, 2 * 10**9, *(round(rates.get(name, 0) * 2e7) for name in events[2:]))
        text = a64fx_file([codes[name] for name in events[2:]], {(0, thread): counts for thread in range(12)})
        (folder / f"pa{number}.csv").write_text(text)
    return folder
