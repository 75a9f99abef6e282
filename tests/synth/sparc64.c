/* How the events of SPARC64 VIIIfx (K) and IXfx (FX10) count a kernel. */
#include "chip.h"

enum {
#define EVENT(name, code) E_##name,
#include "sparc64_events.def"
#undef EVENT
};

static const struct synth_event events[] = {
#define EVENT(name, code) {#name, code, false},
#include "sparc64_events.def"
#undef EVENT
};

static const uint8_t sets[][SYNTH_MAX_COLUMNS] = {
    {E_cycle_counts, E_op_stv_wait_sxmiss, E_op_stv_wait_sxmiss_ex, E_op_stv_wait_nc_pend, E_op_stv_wait_ex,
     E_op_stv_wait, E_branch_instructions, E_effective_instruction_counts},
    {E_cse_window_empty, E_eu_comp_wait, E_branch_comp_wait, E_load_store_instructions,
     E_cse_window_empty_sp_full, E_fl_comp_wait, E_sleep_cycle, E_cycle_counts},
    {E_inh_cmit_gpr_2write, E_floating_instructions, E_fma_instructions, E_0endop, E_3endop, E_cycle_counts,
     E_1endop, E_2endop},
    {E_cycle_counts, E_prefetch_instructions, E_L2_miss_dm, E_L2_miss_pf, E_instruction_flow_counts,
     E_L1D_miss, E_L2_wb_dm, E_L2_wb_pf},
    {E_SIMD_load_store_instructions, E_SIMD_floating_instructions, E_SIMD_fma_instructions, E_uDTLB_miss,
     E_cycle_counts, E_SIMD_fl_load_instructions, E_SIMD_fl_store_instructions, E_trap_DMMU_miss},
    {E_cycle_counts, E_ex_load_instructions, E_ex_store_instructions, E_fl_load_instructions,
     E_fl_store_instructions, E_L1D_miss_dm, E_L1D_miss_swpf, E_L1D_miss_hwpf},
    {E_L1I_thrashing, E_L1D_thrashing, E_single_sxar_commit, E_cycle_counts, E_L1I_miss, E_unpack_sxar1,
     E_unpack_sxar2, E_op_stv_wait_swpf},
};

static void count_cycles(const struct synth_time *t, double *r) {
    r[E_cycle_counts] = t->cycles;
    r[E_op_stv_wait_sxmiss_ex] = t->int_memory;
    r[E_op_stv_wait_sxmiss] = t->int_memory + t->fp_memory + t->prefetch_hw + t->prefetch_sw;
    r[E_op_stv_wait_ex] = t->int_memory + t->int_l2 + t->int_l1;
    r[E_op_stv_wait] = r[E_op_stv_wait_sxmiss] + t->int_l2 + t->int_l1 + t->fp_l2 + t->fp_l1;
    r[E_op_stv_wait_swpf] = t->prefetch_sw;
    r[E_cse_window_empty_sp_full] = t->store;
    r[E_sleep_cycle] = t->barrier;
    r[E_cse_window_empty] = t->store + t->barrier + t->fetch;
    r[E_fl_comp_wait] = t->fp_op;
    r[E_eu_comp_wait] = t->fp_op + t->int_op;
    r[E_branch_comp_wait] = t->branch;
    r[E_0endop] = t->cycles - t->commit[0] - t->commit[1] - t->commit[2] - t->commit[3];
    r[E_1endop] = t->commit[0];
    r[E_2endop] = t->commit[1];
    r[E_3endop] = t->commit[2];
    r[E_inh_cmit_gpr_2write] = 0.11 * t->commit[1];
}

static void count_instructions(const struct synth_time *t, const struct synth_work *w, double *r) {
    r[E_effective_instruction_counts] = w->instructions;
    r[E_unpack_sxar1] = 0.00021 * w->simd_fp;
    r[E_unpack_sxar2] = 0.00043 * w->simd_fma;
    r[E_instruction_flow_counts] = w->instructions + r[E_unpack_sxar1] + r[E_unpack_sxar2] + t->commit_uop;
    r[E_single_sxar_commit] = 0.0013 * r[E_unpack_sxar1];
    r[E_SIMD_fma_instructions] = w->simd_fma;
    r[E_SIMD_floating_instructions] = w->simd_fp;
    r[E_fma_instructions] = w->scalar_fma;
    r[E_floating_instructions] = w->scalar_fp;
    r[E_SIMD_fl_load_instructions] = w->simd_load;
    r[E_SIMD_fl_store_instructions] = w->simd_store;
    r[E_SIMD_load_store_instructions] = w->simd_load + w->simd_store;
    r[E_fl_load_instructions] = w->fp_load;
    r[E_fl_store_instructions] = w->fp_store;
    r[E_ex_load_instructions] = w->int_load;
    r[E_ex_store_instructions] = w->int_store;
    r[E_load_store_instructions] = w->fp_load + w->fp_store + w->int_load + w->int_store;
    r[E_prefetch_instructions] = w->prefetch;
    r[E_branch_instructions] = w->branch;
}

static void count_misses(const struct synth_work *w, double lines, double *r) {
    double written = lines * w->written;
    double l2 = lines - written;
    double l1 = l2 * w->l1_per_l2;
    r[E_L2_miss_dm] = l2 * w->demand;
    r[E_L2_miss_pf] = l2 - r[E_L2_miss_dm];
    r[E_L2_wb_dm] = written * w->demand;
    r[E_L2_wb_pf] = written - r[E_L2_wb_dm];
    r[E_L1D_miss] = l1;
    r[E_L1D_miss_dm] = l1 * w->demand;
    r[E_L1D_miss_swpf] = 0.07 * (l1 - r[E_L1D_miss_dm]);
    r[E_L1D_miss_hwpf] = l1 - r[E_L1D_miss_dm] - r[E_L1D_miss_swpf];
    r[E_L1D_thrashing] = 0.00029 * r[E_L1D_miss_dm];
    r[E_L1I_miss] = 0.000013 * w->instructions;
    r[E_L1I_thrashing] = 0.0006 * r[E_L1I_miss];
    r[E_uDTLB_miss] = l1 * w->tlb_per_miss;
    r[E_trap_DMMU_miss] = 0.0031 * r[E_uDTLB_miss];
    r[E_op_stv_wait_nc_pend] = 0.000017 * l2;
}

static void rates(const struct synth_chip *chip, const struct synth_time *time, const struct synth_work *work,
                  bool eco, double *rate) {
    (void)eco;
    count_cycles(time, rate);
    count_instructions(time, work, rate);
    count_misses(work, synth_memory_lines(chip, work), rate);
}

const struct synth_chip synth_fx10 = {
    .mhz = 1848,
    .cores = 16,
    .default_threads = 16,
    .peak_bytes = 85e9,
    .lanes = 2,
    .line_bytes = 128,
    .run_count = 7,
    .columns = 8,
    .events = events,
    .sets = sets,
    .rates = rates,
};

const struct synth_chip synth_k = {
    .mhz = 2000,
    .cores = 8,
    .default_threads = 8,
    .peak_bytes = 64e9,
    .lanes = 2,
    .line_bytes = 128,
    .run_count = 7,
    .columns = 8,
    .events = events,
    .sets = sets,
    .rates = rates,
};
