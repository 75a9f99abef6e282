#include "render/words/names.h"

#include "base/memory.h"

#include <string.h>

static const struct {
    const char *name, *words;
} names[] = {
    /* Buckets and their groups */
    {"wait_int_memory", "integer memory wait"},
    {"wait_fp_memory", "floating-point memory wait"},
    {"wait_prefetch_hw", "hardware prefetch port wait"},
    {"wait_prefetch_sw", "software prefetch port wait"},
    {"wait_prefetch", "prefetch port wait"},
    {"wait_store", "store port wait"},
    {"wait_load", "cache or memory load wait"},
    {"wait_int_l2", "integer L2 wait"},
    {"wait_fp_l2", "floating-point L2 wait"},
    {"wait_int_l1", "integer L1D wait"},
    {"wait_fp_l1", "floating-point L1D wait"},
    {"wait_int_cache", "integer cache wait"},
    {"wait_fp_cache", "floating-point cache wait"},
    {"wait_fp_op", "floating-point operation wait"},
    {"wait_int_op", "integer operation wait"},
    {"wait_int_write", "integer register write limit"},
    {"wait_op", "operation wait"},
    {"wait_fetch", "instruction fetch wait"},
    {"wait_branch", "branch wait"},
    {"wait_barrier", "barrier wait"},
    {"wait_other", "other wait"},
    {"wait_branch_other", "branch and other wait"},
    {"commit_uop", "micro-operation commit"},
    {"commit_1", "1 instruction commit"},
    {"commit_2", "2 instruction commit"},
    {"commit_3", "3 instruction commit"},
    {"commit_4", "4 instruction commit"},
    {"commit_2_3", "2 or 3 instruction commit"},
    {"commit_2_4", "2 to 4 instruction commit"},
    {"commit_other", "other commit"},
    {"frontend", "front end"},
    /* Units, kinds of instruction, and groups of metrics */
    {"fp_pipe", "floating-point"},
    {"int_pipe", "integer"},
    {"l1", "L1"},
    {"l2", "L2"},
    {"floating_point", "floating-point"},
    {"accounting", "cycle accounting"},
    {"busy", "busy rates"},
    {"mix", "instructions"},
    {"transfer", "data transfer"},
    {"mpi", "MPI"},
    /* Causes */
    {"scalar_code", "scalar code"},
    {"short_loops", "short loops"},
    {"non_contiguous", "non-contiguous access"},
    {"spills", "register spills"},
    {"operation_latency", "operation latency"},
    {"integer_work", "integer work"},
    {"control_flow", "control flow"},
    {"instruction_count", "instruction count"},
    {"compute_peak", "compute peak"},
    {"remote_memory", "remote memory"},
    {"no_prefetch", "no prefetch"},
    {"cache_misses", "cache misses"},
    {"tlb_misses", "TLB misses"},
    {"load_wait", "load wait"},
    {"serial_code", "serial code"},
    {"thread_imbalance", "thread imbalance"},
    {"rank_imbalance", "rank imbalance"},
    {"slow_rank", "a slow rank"},
    {"mpi_or_serial", "MPI or serial code"},
    {"hot_spot", "hot spot"},
    {"mpi_startup", "MPI start-up"},
    /* Findings */
    {"totals_mismatch", "totals do not match"},
    {"disturbed_run", "disturbed run"},
    {"unsteady_times", "unsteady times"},
    {"unlike_runs", "unlike runs"},
    {"regions_differ", "regions differ"},
    {"threads_differ", "threads differ"},
    {"calls_differ", "calls differ"},
    {"share_out_of_range", "share out of range"},
    {"missing_values", "missing values"},
    {"above_peak", "above the peak"},
    {"impossible_rate", "impossible rate"},
    {"short_region", "short region"},
    {"few_samples", "few samples"},
    {"mpi_exceeds_elapsed", "more MPI time than elapsed"},
    {"mpi_records_missing", "some ranks lack MPI records"},
    {"mpi_bins_mismatch", "MPI message sizes do not add up"},
    {"unpinned_threads", "unpinned threads"},
    {"shared_cmg", "shared CMG"},
    {"eco_mode", "eco mode"},
    {"missing_runs", "missing runs"},
    {"runs_to_repeat", "runs to repeat"},
    /* Metrics and columns */
    {"elapsed_median", "time"},
    {"elapsed_time", "time in the first run"},
    {"bound", "bound by"},
    {"gflops", "flop rate"},
    {"gflops_active", "flop rate without masked elements"},
    {"peak_ratio", "of the double-precision peak"},
    {"precision_peak_ratio", "of the peak for its precisions"},
    {"memory_peak_ratio", "use of memory's bandwidth"},
    {"memory_throughput", "memory throughput"},
    {"sustained_memory_throughput", "sustained memory bandwidth"},
    {"peak_l2_throughput", "peak L2 bandwidth"},
    {"speedup", "speed-up"},
    {"simd_ratio", "SIMD instructions"},
    {"scalar_fp_ratio", "scalar part of the arithmetic"},
    {"fp_b_active_ratio", "active elements in floating-point pipe B"},
    {"gather_ratio", "gathers and scatters"},
    {"structure_ratio", "structure accesses"},
    {"spill_ratio", "spills and fills"},
    {"prefetch_ratio", "software prefetches"},
    {"load_stores", "loads and stores"},
    {"l1d_misses", "L1D misses"},
    {"l2_misses", "L2 misses"},
    {"l1d_miss_demand_share", "part of L1D misses on demand"},
    {"l2_miss_demand_share", "part of L2 misses on demand"},
    {"busy_fp_a", "floating-point pipe A busy"},
    {"busy_fp_b", "floating-point pipe B busy"},
    {"busy_int_a", "integer pipe A busy"},
    {"busy_int_b", "integer pipe B busy"},
    {"busy_l1", "L1D busy"},
    {"busy_l2", "L2 busy"},
    {"inter_cmg_ratio", "traffic to other CMGs against that to memory"},
    {"uncounted_ratio", "uncounted part of the time"},
    {"uncounted_time", "uncounted time"},
    {"task_clock", "CPU time"},
    {"cpu_utilization", "CPU utilization"},
    {"cache_references", "cache references"},
    {"cache_miss_rate", "cache miss rate"},
    {"branch_misses", "branch misses"},
    {"branch_miss_rate", "branch miss rate"},
    {"page_faults", "page faults"},
    {"context_switches", "context switches"},
};

const char *px_words_for(const char *name) {
    for (size_t i = 0; i < PX_COUNT(names); i++)
        if (strcmp(name, names[i].name) == 0)
            return names[i].words;
    return NULL;
}

void px_say_name(px_buffer *text, const char *name) {
    const char *known = px_words_for(name), *words = known ? known : name;
    for (const char *at = words; *at; at++) {
        bool capital = at == words && *at >= 'a' && *at <= 'z';
        px_buffer_printf(text, "%c", *at == '_' ? ' ' : capital ? *at - 'a' + 'A' : *at);
    }
}
