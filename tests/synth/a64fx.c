/* How the events of A64FX count a kernel. */
#include "chip.h"

enum {
#define EVENT(name, code, cmg_wide) E_##name,
#include "a64fx_events.def"
#undef EVENT
    EVENT_COUNT
};
_Static_assert(EVENT_COUNT <= SYNTH_UNUSED, "SYNTH_MAX_EVENTS is too small");

static const struct synth_event events[SYNTH_MAX_EVENTS] = {
#define EVENT(name, code, cmg_wide) {#name, code, cmg_wide},
#include "a64fx_events.def"
#undef EVENT
};

static const uint8_t sets[][SYNTH_MAX_COLUMNS] = {
    {E_CNTVCT, E_PMCCNTR, E_FP_SCALE_OPS_SPEC, E_FP_FIXED_OPS_SPEC, E_L2D_CACHE_REFILL, E_L2D_CACHE_WB,
     E_L2D_SWAP_DM, E_L2D_CACHE_MIBMCH_PRF, E_EFFECTIVE_INST_SPEC, E_SIMD_INST_RETIRED},
    {E_CNTVCT, E_PMCCNTR, E_0INST_COMMIT, E_1INST_COMMIT, E_LD_COMP_WAIT, E_LD_COMP_WAIT_PFP_BUSY,
     E_EU_COMP_WAIT, E_ROB_EMPTY, E_ROB_EMPTY_STQ_BUSY, E_WFE_WFI_CYCLE},
    {E_CNTVCT, E_PMCCNTR, E_L1_PIPE0_VAL, E_L1_PIPE1_VAL, E_L2_PIPE_VAL, E_L1_PIPE_ABORT_STLD_INTLK,
     E_FLA_VAL, E_FLA_VAL_PRD_CNT, E_FLB_VAL, E_FLB_VAL_PRD_CNT},
    {E_CNTVCT, E_PMCCNTR, E_L2D_SWAP_DM, E_L1D_CACHE_REFILL, E_L1D_CACHE_REFILL_PRF, E_L2D_CACHE_REFILL,
     E_L2D_CACHE_REFILL_DM, E_SVE_LD_GATHER_SPEC, E_SVE_ST_SCATTER_SPEC, E_L2D_CACHE_MIBMCH_PRF},
    {E_CNTVCT, E_PMCCNTR, E_FP_SPEC, E_FP_FMA_SPEC, E_FP_RECPE_SPEC, E_LD_SPEC, E_ST_SPEC, E_ASE_SVE_LD_SPEC,
     E_ASE_SVE_ST_SPEC, E_PRF_SPEC},
    {E_CNTVCT, E_PMCCNTR, E_LD_COMP_WAIT_EX, E_LD_COMP_WAIT_L1_MISS, E_LD_COMP_WAIT_L1_MISS_EX,
     E_LD_COMP_WAIT_L2_MISS, E_LD_COMP_WAIT_L2_MISS_EX, E_LD_COMP_WAIT_PFP_BUSY_EX,
     E_LD_COMP_WAIT_PFP_BUSY_SWPF, E_FL_COMP_WAIT},
    {E_CNTVCT, E_PMCCNTR, E_2INST_COMMIT, E_3INST_COMMIT, E_4INST_COMMIT, E_BR_COMP_WAIT,
     E_FP_DP_SCALE_OPS_SPEC, E_FP_SP_SCALE_OPS_SPEC, E_FP_DP_FIXED_OPS_SPEC, E_FP_SP_FIXED_OPS_SPEC},
    {E_CNTVCT, E_PMCCNTR, E_PRX_VAL, E_EA_CORE, E_EA_L2, E_EA_MEMORY, E_EAGA_VAL, E_EAGB_VAL, E_EXA_VAL,
     E_EXB_VAL},
    {E_CNTVCT, E_PMCCNTR, E_L1D_CACHE_REFILL_PRF, E_L1D_CACHE_REFILL_HWPRF, E_L2D_CACHE_REFILL_PRF,
     E_L2D_CACHE_REFILL_HWPRF, E_L1D_TLB_REFILL, E_L2D_TLB_REFILL, E_L1I_CACHE_REFILL,
     E_L2D_CACHE_MIBMCH_PRF},
    {E_CNTVCT, E_PMCCNTR, E_SVE_LDR_REG_SPEC, E_SVE_STR_REG_SPEC, E_SVE_LDFF_SPEC, E_SVE_PRF_GATHER_SPEC,
     E_SVE_PRF_CONTIG_SPEC, E_DCZVA_SPEC, E_ASE_SVE_INT_SPEC, E_BR_PRED},
    {E_CNTVCT, E_PMCCNTR, E_ASE_SVE_LD_MULTI_SPEC, E_ASE_SVE_ST_MULTI_SPEC, E_FP_CVT_SPEC, E_FP_MV_SPEC,
     E_FP_ST_SPEC, E_PRD_SPEC, E_FP_LD_SPEC, E_BC_LD_SPEC},
    {E_CNTVCT, E_PMCCNTR, E_UOP_SPEC, E_UOP_ONLY_COMMIT, E_SINGLE_MOVPRFX_COMMIT, E_UOP_SPLIT, E_BR_MIS_PRED,
     E_BR_PRED, SYNTH_UNUSED, SYNTH_UNUSED},
    {E_CNTVCT, E_PMCCNTR, E_SVE_LDR_PREG_SPEC, E_SVE_STR_PREG_SPEC, E_SVE_MOVPRFX_SPEC, E_SVE_MATH_SPEC,
     E_IEL_SPEC, E_IREG_SPEC, E_CRYPTO_SPEC, SYNTH_UNUSED},
    {E_CNTVCT, E_PMCCNTR, E_L1HWPF_STREAM_PF, E_L1HWPF_INJ_ALLOC_PF, E_L1HWPF_INJ_NOALLOC_PF,
     E_L2HWPF_STREAM_PF, E_L2HWPF_INJ_ALLOC_PF, E_L2HWPF_INJ_NOALLOC_PF, E_L2HWPF_OTHER, SYNTH_UNUSED},
    {E_CNTVCT, E_PMCCNTR, E_L1_PIPE_COMP_GATHER_0FLOW, E_L1_PIPE_COMP_GATHER_1FLOW,
     E_L1_PIPE_COMP_GATHER_2FLOW, E_L1_PIPE0_COMP_PRD_CNT, E_L1_PIPE1_COMP_PRD_CNT, E_L1_PIPE0_COMP,
     E_L1_PIPE1_COMP, SYNTH_UNUSED},
    {E_CNTVCT, E_PMCCNTR, E_L2_MISS_COUNT, E_L2D_CACHE_SWAP_LOCAL, E_L2_PIPE_COMP_PF_L2MIB_MCH,
     E_EFFECTIVE_INST_SPEC, E_BUS_WRITE_TOTAL_CMG0, E_BUS_WRITE_TOTAL_CMG1, E_BUS_WRITE_TOTAL_CMG2,
     E_BUS_WRITE_TOTAL_CMG3},
    {E_CNTVCT, E_PMCCNTR, E_BUS_READ_TOTAL_MEM, E_BUS_READ_TOTAL_TOFU, E_BUS_READ_TOTAL_PCI,
     E_BUS_WRITE_TOTAL_MEM, E_BUS_WRITE_TOTAL_TOFU, E_BUS_WRITE_TOTAL_PCI, E_0x0391, E_0x03ae},
};

static void count_cycles(const struct synth_time *t, double *r) {
    r[E_CNTVCT] = t->cycles / 20; /* a 100 MHz timer */
    r[E_PMCCNTR] = t->cycles;
    r[E_1INST_COMMIT] = t->commit[0];
    r[E_2INST_COMMIT] = t->commit[1];
    r[E_3INST_COMMIT] = t->commit[2];
    r[E_4INST_COMMIT] = t->commit[3];
    /* Half of the micro-op cycles is left to commit_other, so that noise cannot turn that negative. */
    r[E_UOP_ONLY_COMMIT] = t->commit_uop / 2;
    r[E_0INST_COMMIT] =
        t->cycles - t->commit[0] - t->commit[1] - t->commit[2] - t->commit[3] - t->commit_uop / 2;
    r[E_LD_COMP_WAIT_L2_MISS_EX] = t->int_memory;
    r[E_LD_COMP_WAIT_L2_MISS] = t->int_memory + t->fp_memory;
    r[E_LD_COMP_WAIT_L1_MISS_EX] = t->int_l2;
    r[E_LD_COMP_WAIT_L1_MISS] = t->int_l2 + t->fp_l2;
    r[E_LD_COMP_WAIT_PFP_BUSY_SWPF] = t->prefetch_sw;
    r[E_LD_COMP_WAIT_PFP_BUSY_EX] = 0.03 * t->prefetch_hw;
    r[E_LD_COMP_WAIT_PFP_BUSY] = t->prefetch_hw + t->prefetch_sw;
    r[E_LD_COMP_WAIT_EX] = t->int_memory + t->int_l2 + r[E_LD_COMP_WAIT_PFP_BUSY_EX] + t->int_l1;
    r[E_LD_COMP_WAIT] = r[E_LD_COMP_WAIT_L2_MISS] + r[E_LD_COMP_WAIT_L1_MISS] + r[E_LD_COMP_WAIT_PFP_BUSY] +
                        t->int_l1 + t->fp_l1;
    r[E_FL_COMP_WAIT] = t->fp_op;
    r[E_EU_COMP_WAIT] = t->fp_op + t->int_op;
    r[E_BR_COMP_WAIT] = t->branch;
    r[E_ROB_EMPTY_STQ_BUSY] = t->store;
    r[E_WFE_WFI_CYCLE] = t->barrier;
    r[E_ROB_EMPTY] = t->store + t->barrier + t->fetch;
}

static void count_arithmetic(const struct synth_work *w, double *r) {
    double simd = w->simd_fma + w->simd_fp;
    r[E_EFFECTIVE_INST_SPEC] = w->instructions;
    r[E_FP_SPEC] = simd + w->scalar_fma + w->scalar_fp;
    r[E_FP_FMA_SPEC] = w->simd_fma + w->scalar_fma;
    r[E_FP_RECPE_SPEC] = 0.013 * w->simd_fp;
    r[E_FP_CVT_SPEC] = 0.0011 * w->instructions;
    r[E_FP_MV_SPEC] = 0.0083 * w->instructions;
    r[E_IEL_SPEC] = 0.61 * r[E_FP_MV_SPEC];
    r[E_IREG_SPEC] = 0.23 * r[E_FP_MV_SPEC];
    r[E_ASE_SVE_INT_SPEC] = 0.0037 * w->instructions;
    r[E_PRD_SPEC] = 0.0093 * w->instructions;
    r[E_BR_PRED] = w->branch;
    r[E_BR_MIS_PRED] = 0.047 * w->demand * w->branch;
    r[E_SVE_MOVPRFX_SPEC] = 0.031 * w->simd_fma;
    r[E_SINGLE_MOVPRFX_COMMIT] = 0.00001 * r[E_SVE_MOVPRFX_SPEC];
    r[E_SIMD_INST_RETIRED] = simd + w->simd_load + w->simd_store + r[E_ASE_SVE_INT_SPEC];
    r[E_UOP_SPEC] = 1.07 * w->instructions + r[E_SVE_MOVPRFX_SPEC];
    r[E_UOP_SPLIT] = 0.99 * r[E_UOP_SPEC];

    /* 128 bits hold two doubles or four singles. */
    double vector_ops = 2 * w->simd_fma + w->simd_fp;
    double scalar_ops = 2 * w->scalar_fma + w->scalar_fp;
    r[E_FP_DP_SCALE_OPS_SPEC] = 2 * vector_ops * (1 - w->single);
    r[E_FP_SP_SCALE_OPS_SPEC] = 4 * vector_ops * w->single;
    r[E_FP_SCALE_OPS_SPEC] = r[E_FP_DP_SCALE_OPS_SPEC] + r[E_FP_SP_SCALE_OPS_SPEC];
    r[E_FP_DP_FIXED_OPS_SPEC] = scalar_ops * (1 - w->single);
    r[E_FP_SP_FIXED_OPS_SPEC] = scalar_ops * w->single;
    r[E_FP_FIXED_OPS_SPEC] = r[E_FP_DP_FIXED_OPS_SPEC] + r[E_FP_SP_FIXED_OPS_SPEC];
}

static void count_accesses(const struct synth_work *w, double *r) {
    r[E_FP_LD_SPEC] = w->fp_load;
    r[E_BC_LD_SPEC] = 0.021 * w->simd_load;
    r[E_ASE_SVE_LD_MULTI_SPEC] = 0.0043 * w->simd_load;
    r[E_SVE_LD_GATHER_SPEC] = w->gathered * w->simd_load;
    r[E_SVE_LDR_REG_SPEC] = 0.0061 * (w->simd_load - w->fills) + w->fills;
    r[E_SVE_LDR_PREG_SPEC] = 0.09 * r[E_SVE_LDR_REG_SPEC];
    r[E_ASE_SVE_LD_SPEC] = w->simd_load + w->fp_load;
    r[E_LD_SPEC] = r[E_ASE_SVE_LD_SPEC] + w->int_load;
    r[E_FP_ST_SPEC] = w->fp_store;
    r[E_ASE_SVE_ST_MULTI_SPEC] = 0.0029 * w->simd_store;
    r[E_SVE_ST_SCATTER_SPEC] = w->gathered * w->simd_store;
    r[E_SVE_STR_REG_SPEC] = 0.0053 * (w->simd_store - w->spills) + w->spills;
    r[E_SVE_STR_PREG_SPEC] = 0.09 * r[E_SVE_STR_REG_SPEC];
    r[E_ASE_SVE_ST_SPEC] = w->simd_store + w->fp_store;
    r[E_ST_SPEC] = r[E_ASE_SVE_ST_SPEC] + w->int_store;
    r[E_DCZVA_SPEC] = 0.0007 * w->int_store;
    r[E_PRF_SPEC] = w->prefetch;
    r[E_SVE_PRF_GATHER_SPEC] = 0.9 * w->gathered * w->prefetch;
    r[E_SVE_PRF_CONTIG_SPEC] = 0.9 * (1 - w->gathered) * w->prefetch;

    /* A gather of eight doubles is four pairs. */
    double pairs = 4 * r[E_SVE_LD_GATHER_SPEC];
    r[E_L1_PIPE_COMP_GATHER_0FLOW] = 0.06 * pairs;
    r[E_L1_PIPE_COMP_GATHER_1FLOW] = 0.27 * pairs;
    r[E_L1_PIPE_COMP_GATHER_2FLOW] = 0.67 * pairs;
}

static void count_pipes(const struct synth_work *w, bool eco, double *r) {
    double fp = r[E_FP_SPEC] + r[E_FP_MV_SPEC] + r[E_FP_CVT_SPEC] + r[E_ASE_SVE_INT_SPEC];
    double accesses = r[E_LD_SPEC] + r[E_ST_SPEC] + r[E_PRF_SPEC];
    double flows = accesses + r[E_L1_PIPE_COMP_GATHER_1FLOW] + 2 * r[E_L1_PIPE_COMP_GATHER_2FLOW];
    double integer = w->instructions - fp - accesses - w->branch - r[E_PRD_SPEC];
    double lanes = 16 * (w->active > 0 ? w->active : 0.98 - 0.4 * w->gathered);
    r[E_FLB_VAL] = eco ? 0 : (w->even ? 0.5 : 0.47) * fp;
    r[E_FLA_VAL] = fp - r[E_FLB_VAL];
    r[E_FLA_VAL_PRD_CNT] = lanes * r[E_FLA_VAL];
    r[E_FLB_VAL_PRD_CNT] = lanes * r[E_FLB_VAL];
    r[E_EXA_VAL] = (w->even ? 0.5 : 0.42) * integer;
    r[E_EXB_VAL] = (w->even ? 0.5 : 0.58) * integer;
    r[E_PRX_VAL] = r[E_PRD_SPEC];
    r[E_EAGA_VAL] = 0.52 * accesses;
    r[E_EAGB_VAL] = 0.48 * accesses;
    r[E_L1_PIPE0_COMP] = 0.56 * flows;
    r[E_L1_PIPE1_COMP] = 0.44 * flows;
    r[E_L1_PIPE0_COMP_PRD_CNT] = lanes * r[E_L1_PIPE0_COMP];
    r[E_L1_PIPE1_COMP_PRD_CNT] = lanes * r[E_L1_PIPE1_COMP];
    r[E_L1_PIPE0_VAL] = 1.31 * r[E_L1_PIPE0_COMP];
    r[E_L1_PIPE1_VAL] = 1.37 * r[E_L1_PIPE1_COMP];
    r[E_L1_PIPE_ABORT_STLD_INTLK] = 0.019 * r[E_ST_SPEC];
}

static void count_misses(const struct synth_work *w, double l2, double *r) {
    double l1 = l2 * w->l1_per_l2;
    double l2_demand = l2 * w->demand;
    double l2_prefetch = l2 - l2_demand;
    r[E_L1D_CACHE_REFILL] = l1;
    r[E_L1D_CACHE_REFILL_PRF] = l1 * (1 - w->demand);
    r[E_L1D_CACHE_REFILL_HWPRF] = 0.93 * r[E_L1D_CACHE_REFILL_PRF];
    r[E_L1HWPF_STREAM_PF] = 1.19 * r[E_L1D_CACHE_REFILL_HWPRF];
    r[E_L1I_CACHE_REFILL] = 0.0000013 * w->instructions;
    r[E_L1D_TLB_REFILL] = l1 * w->tlb_per_miss;
    r[E_L2D_TLB_REFILL] = 0.0031 * r[E_L1D_TLB_REFILL];

    /* The errata: the refill events count these two on top of the true misses. */
    r[E_L2D_SWAP_DM] = 0.23 * l2_prefetch;
    r[E_L2D_CACHE_MIBMCH_PRF] = 0.17 * l2_demand;
    r[E_L2D_CACHE_REFILL_DM] = l2_demand + r[E_L2D_SWAP_DM];
    r[E_L2D_CACHE_REFILL_PRF] = l2_prefetch + r[E_L2D_CACHE_MIBMCH_PRF];
    r[E_L2D_CACHE_REFILL] = r[E_L2D_CACHE_REFILL_DM] + r[E_L2D_CACHE_REFILL_PRF];
    r[E_L2D_CACHE_REFILL_HWPRF] = 0.91 * l2_prefetch;
    r[E_L2HWPF_STREAM_PF] = 1.33 * r[E_L2D_CACHE_REFILL_HWPRF];
    r[E_L2HWPF_OTHER] = 0.21 * r[E_L2D_CACHE_REFILL_HWPRF];
}

/* One core's part of the CMG-wide events. */
static void count_traffic(double read, double written, double *r) {
    r[E_L2D_CACHE_WB] = written;
    r[E_L2_MISS_COUNT] = r[E_L2D_CACHE_REFILL];
    r[E_L2D_CACHE_SWAP_LOCAL] = r[E_L2D_SWAP_DM];
    r[E_L2_PIPE_COMP_PF_L2MIB_MCH] = r[E_L2D_CACHE_MIBMCH_PRF];
    r[E_L2_PIPE_VAL] = 1.3 * r[E_L1D_CACHE_REFILL] + read + written;
    r[E_BUS_READ_TOTAL_MEM] = read;
    r[E_BUS_WRITE_TOTAL_MEM] = written;
    r[E_BUS_READ_TOTAL_TOFU] = 0.0011 * read;
    r[E_BUS_WRITE_TOTAL_TOFU] = 0.0013 * read;
    r[E_BUS_READ_TOTAL_PCI] = 0.000003 * read;
    r[E_BUS_WRITE_TOTAL_PCI] = 0.000007 * read;
    for (unsigned cmg = 0; cmg < SYNTH_CMGS; cmg++)
        r[E_BUS_WRITE_TOTAL_CMG0 + cmg] = (0.0003 + 0.0001 * cmg) * written;
    r[E_0x0391] = 0.9999 * read;
    r[E_0x03ae] = 0.00002 * read;
}

/* About 2 W for a core, 2 W for an L2, and 2 W (idle) to 12 W for a CMG's memory. */
static void count_energy(const struct synth_time *t, const struct synth_work *w, double lines, bool eco,
                         double *r) {
    r[E_EA_CORE] = (eco ? 0.061 : 0.087) * t->cycles - 0.013 * t->barrier + 0.019 * w->instructions +
                   0.037 * (w->simd_fma + w->simd_fp);
    r[E_EA_L2] = 0.021 * t->cycles + 0.013 * r[E_L2_PIPE_VAL];
    r[E_EA_MEMORY] = 0.0041 * t->cycles + 0.051 * lines;
}

static void rates(const struct synth_chip *chip, const struct synth_time *time, const struct synth_work *work,
                  bool eco, double *rate) {
    double lines = synth_memory_lines(chip, work);
    double written = lines * work->written;
    count_cycles(time, rate);
    count_arithmetic(work, rate);
    count_accesses(work, rate);
    count_pipes(work, eco, rate);
    count_misses(work, lines - written, rate);
    count_traffic(lines - written, written, rate);
    count_energy(time, work, lines, eco, rate);
}

/* A CMG's writes to its own number are those to its own memory. */
static unsigned seen_on_cmg(unsigned event, unsigned cmg) {
    return event == E_BUS_WRITE_TOTAL_CMG0 + cmg ? E_BUS_WRITE_TOTAL_MEM : event;
}

const struct synth_chip synth_a64fx = {
    .mhz = 2000,
    .cores = SYNTH_CMGS * SYNTH_CMG_CORES,
    .default_threads = SYNTH_CMG_CORES,
    .peak_bytes = SYNTH_CMGS * 256e9,
    .lanes = 8,
    .line_bytes = 256,
    .run_count = 17,
    .columns = 10,
    .events = events,
    .sets = sets,
    .rates = rates,
    .seen_on_cmg = seen_on_cmg,
};
