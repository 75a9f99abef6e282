/* The columns of each answer that is drawn, and of its parts: type, name, unit and role, in their order. */
#ifndef PX_PARTS_H
#define PX_PARTS_H

#include "table/schema.h"

#include <stdbool.h>

/* clang-format off */

/* The keys that name a region, in whichever answer has them. */
#define PX_REGION_COLUMNS(X) \
    X(STRING, region, "", PX_KEY) \
    X(I64, region_number, "", PX_KEY | PX_IF_NUMBERED) \
    X(U64, spawn, "", PX_KEY | PX_IF_SPAWNED)
PX_SCHEMA(PX_REGION, "region", PX_REGION_COLUMNS);

/* A part of a report, and under the kind "check" an answer of its own. */
#define PX_FINDINGS_COLUMNS(X) \
    X(STRING, severity, "", PX_KEY) \
    X(STRING, kind, "", PX_KEY) \
    PX_REGION_COLUMNS(X) \
    X(U64, process, "", PX_KEY) \
    X(U64, run, "", PX_KEY) \
    X(STRING, detail, "", PX_VALUE)
PX_SCHEMA(PX_FINDINGS, "findings", PX_FINDINGS_COLUMNS);
PX_SCHEMA(PX_CHECK, "check", PX_FINDINGS_COLUMNS);

/* The figures are those that a renderer names; the rules may list more. */
#define PX_REPORT_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(STRING, cause, "", PX_VALUE) \
    X(F64, elapsed_median, "s", PX_VALUE) \
    X(F64, elapsed_min, "s", PX_VALUE) \
    X(F64, elapsed_max, "s", PX_VALUE) \
    X(U64, runs, "", PX_VALUE) \
    X(F64, calls, "", PX_VALUE) \
    X(STRING, bound, "", PX_VALUE) \
    X(STRING, largest_bucket, "", PX_VALUE) \
    X(STRING, busiest_unit, "", PX_VALUE) \
    X(F64, busiest_percent, "%", PX_VALUE) \
    X(F64, rank_balance, "%", PX_VALUE) \
    X(F64, thread_balance, "%", PX_VALUE) \
    X(F64, work_balance, "%", PX_VALUE) \
    X(F64, gflops, "", PX_VALUE) \
    X(F64, peak_ratio, "", PX_VALUE) \
    X(F64, peak_gflops, "", PX_VALUE) \
    X(F64, precision_peak_ratio, "", PX_VALUE) \
    X(F64, precision_peak_gflops, "", PX_VALUE) \
    X(F64, flop_double, "", PX_VALUE) \
    X(F64, flop_single, "", PX_VALUE) \
    X(F64, flop_half, "", PX_VALUE) \
    X(F64, memory_throughput, "", PX_VALUE) \
    X(F64, memory_peak_ratio, "", PX_VALUE) \
    X(F64, peak_memory_throughput, "", PX_VALUE) \
    X(F64, sustained_memory_throughput, "", PX_VALUE) \
    X(F64, arithmetic_intensity, "", PX_VALUE) \
    X(F64, l2_throughput, "", PX_VALUE) \
    X(F64, peak_l2_throughput, "", PX_VALUE) \
    X(F64, ipc, "", PX_VALUE) \
    X(F64, simd_ratio, "", PX_VALUE) \
    X(F64, simd_fp_ratio, "", PX_VALUE) \
    X(F64, sve_op_ratio, "", PX_VALUE) \
    X(F64, fp_active_ratio, "", PX_VALUE) \
    X(F64, gather_ratio, "", PX_VALUE) \
    X(F64, structure_ratio, "", PX_VALUE) \
    X(F64, spill_ratio, "", PX_VALUE) \
    X(F64, prefetch_ratio, "", PX_VALUE) \
    X(F64, l1d_miss_rate, "", PX_VALUE) \
    X(F64, l2_miss_rate, "", PX_VALUE) \
    X(F64, l2_miss_demand_share, "", PX_VALUE) \
    X(F64, l1_dtlb_miss_rate, "", PX_VALUE) \
    X(STRING, note, "", PX_VALUE) \
    X(STRING, verdict, "", PX_VALUE) \
    X(STRING, limit, "", PX_VALUE) \
    X(STRING, tie, "", PX_VALUE) \
    X(STRING, needs, "", PX_VALUE) \
    X(F64, energy, "", PX_VALUE)
PX_SCHEMA(PX_REPORT, "report", PX_REPORT_COLUMNS);

#define PX_ACCOUNTING_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(STRING, name, "", PX_VALUE) \
    X(STRING, group, "", PX_VALUE) \
    X(STRING, description, "", PX_VALUE) \
    X(F64, percent, "%", PX_VALUE) \
    X(F64, seconds, "s", PX_VALUE)
PX_SCHEMA(PX_ACCOUNTING, "accounting", PX_ACCOUNTING_COLUMNS);

#define PX_RUN_TIMES_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(U64, run, "", PX_VALUE) \
    X(F64, elapsed_time, "s", PX_VALUE) \
    X(U64, disturbed_processes, "", PX_VALUE)
PX_SCHEMA(PX_RUN_TIMES, "run_times", PX_RUN_TIMES_COLUMNS);

#define PX_OUTLIERS_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(U64, process, "", PX_KEY) \
    X(U64, thread, "", PX_KEY) \
    X(F64, excess, "%", PX_VALUE) \
    X(STRING, cause, "", PX_VALUE) \
    X(STRING, detail, "", PX_VALUE)
PX_SCHEMA(PX_OUTLIERS, "outliers", PX_OUTLIERS_COLUMNS);

/* What a region's balance rests on. The processes are those in the files, and the threads one rank's. */
#define PX_BALANCE_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(STRING, measure, "", PX_VALUE) \
    X(STRING, rank_measure, "", PX_VALUE) \
    X(U64, processes_entered, "", PX_VALUE) \
    X(U64, processes, "", PX_VALUE) \
    X(U64, threads_entered, "", PX_VALUE) \
    X(U64, threads, "", PX_VALUE)
PX_SCHEMA(PX_BALANCE, "balance", PX_BALANCE_COLUMNS);

#define PX_ADVICE_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(STRING, cause, "", PX_VALUE) \
    X(F64, at_stake, "%", PX_VALUE) \
    X(STRING, rule, "", PX_VALUE) \
    X(STRING, text, "", PX_VALUE) \
    X(STRING, words, "", PX_VALUE) \
    X(STRING, meaning, "", PX_VALUE)
PX_SCHEMA(PX_ADVICE, "advice", PX_ADVICE_COLUMNS);

/* In the order of the advice, and for each cause in the order to try them. */
#define PX_TECHNIQUES_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(STRING, cause, "", PX_VALUE) \
    X(STRING, technique, "", PX_VALUE) \
    X(STRING, fortran, "", PX_VALUE) \
    X(STRING, c, "", PX_VALUE) \
    X(STRING, clang, "", PX_VALUE) \
    X(STRING, caveat, "", PX_VALUE) \
    X(STRING, name, "", PX_VALUE) \
    X(STRING, evidence, "", PX_VALUE) \
    X(STRING, risk, "", PX_VALUE) \
    X(F64, most_saving, "%", PX_VALUE) \
    X(STRING, gcc_c, "", PX_VALUE) \
    X(STRING, gcc_fortran, "", PX_VALUE) \
    X(STRING, llvm_c, "", PX_VALUE) \
    X(STRING, llvm_fortran, "", PX_VALUE)
PX_SCHEMA(PX_TECHNIQUES, "techniques", PX_TECHNIQUES_COLUMNS);
/* Attributes of the whole answer: the column that its text shows, if there is just one; and the compiler, if
 * all its options are GCC's or all LLVM's. */
#define PX_TECHNIQUES_LANGUAGE "language"
#define PX_TECHNIQUES_COMPILER "compiler"

/* The busy rate of each unit, and each kind's part of the instructions. `needs` has the files that a missing
 * percentage lacks. */
#define PX_SHARE_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(STRING, name, "", PX_VALUE) \
    X(F64, percent, "%", PX_VALUE) \
    X(STRING, needs, "", PX_VALUE)
PX_SCHEMA(PX_UNITS, "units", PX_SHARE_COLUMNS);
PX_SCHEMA(PX_MIX, "mix", PX_SHARE_COLUMNS);

/* Of a recording, which has no cycle accounting to show. */
#define PX_COUNTERS_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(STRING, name, "", PX_VALUE) \
    X(STRING, unit, "", PX_VALUE) \
    X(F64, value, "", PX_VALUE)
PX_SCHEMA(PX_COUNTERS, "counters", PX_COUNTERS_COLUMNS);

#define PX_METRICS_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(STRING, group, "", PX_VALUE) \
    X(STRING, name, "", PX_VALUE) \
    X(STRING, unit, "", PX_VALUE) \
    X(F64, value, "", PX_VALUE)
PX_SCHEMA(PX_METRICS, "metrics", PX_METRICS_COLUMNS);

/* The groups of cycle accounting for some threads or ranks. */
#define PX_BREAKDOWN_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(U64, process, "", PX_KEY) \
    X(U64, thread, "", PX_KEY) \
    X(F64, elapsed_median, "s", PX_VALUE) \
    X(F64, memory, "%", PX_VALUE) \
    X(F64, load, "%", PX_VALUE) \
    X(F64, cache, "%", PX_VALUE) \
    X(F64, execution, "%", PX_VALUE) \
    X(F64, frontend, "%", PX_VALUE) \
    X(F64, barrier, "%", PX_VALUE) \
    X(F64, commit, "%", PX_VALUE) \
    X(F64, other, "%", PX_VALUE)
PX_SCHEMA(PX_BREAKDOWN, "breakdown", PX_BREAKDOWN_COLUMNS);

/* The work of the busiest thread in each band of ranks and of threads. */
#define PX_HEAT_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(U64, first_process, "", PX_KEY) \
    X(U64, last_process, "", PX_KEY) \
    X(U64, first_thread, "", PX_KEY) \
    X(U64, last_thread, "", PX_KEY) \
    X(F64, work, "s", PX_VALUE)
PX_SCHEMA(PX_HEAT, "heat", PX_HEAT_COLUMNS);

/* How many ranks take how long. */
#define PX_DISTRIBUTION_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(F64, from, "s", PX_VALUE) \
    X(F64, to, "s", PX_VALUE) \
    X(U64, processes, "", PX_VALUE)
PX_SCHEMA(PX_DISTRIBUTION, "distribution", PX_DISTRIBUTION_COLUMNS);

#define PX_RANK_SAMPLES_COLUMNS(X) \
    X(U64, process, "", PX_KEY) \
    X(F64, work, "samples", PX_VALUE) \
    X(F64, barrier, "samples", PX_VALUE) \
    X(F64, mpi, "samples", PX_VALUE)
PX_SCHEMA(PX_RANK_SAMPLES, "rank_samples", PX_RANK_SAMPLES_COLUMNS);

#define PX_DIFF_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(STRING, name, "", PX_KEY) \
    X(STRING, kind, "", PX_VALUE) \
    X(F64, base, "s", PX_VALUE) \
    X(F64, new, "s", PX_VALUE) \
    X(F64, saved, "s", PX_VALUE) \
    X(F64, ratio, "", PX_VALUE) \
    X(F64, ratio_low, "", PX_VALUE) \
    X(F64, ratio_high, "", PX_VALUE) \
    X(STRING, change, "", PX_VALUE) \
    X(STRING, gate, "", PX_VALUE) \
    X(STRING, unlike, "", PX_VALUE) \
    X(STRING, new_region, "", PX_VALUE) \
    X(STRING, note, "", PX_VALUE)
PX_SCHEMA(PX_DIFF, "diff", PX_DIFF_COLUMNS);

#define PX_SCALE_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(U64, processes, "", PX_KEY) \
    X(F64, threads, "", PX_KEY) \
    X(U64, jobs, "", PX_VALUE) \
    X(F64, elapsed_time, "s", PX_VALUE) \
    X(F64, fitted_time, "s", PX_VALUE) \
    X(F64, speedup, "", PX_VALUE) \
    X(F64, efficiency, "%", PX_VALUE) \
    X(STRING, largest_loss, "", PX_VALUE) \
    X(F64, load_balance, "%", PX_VALUE) \
    X(F64, communication_efficiency, "%", PX_VALUE) \
    X(F64, computation_scaling, "%", PX_VALUE) \
    X(F64, instruction_scaling, "%", PX_VALUE) \
    X(STRING, unlike, "", PX_VALUE)
PX_SCHEMA(PX_SCALE, "scale", PX_SCALE_COLUMNS);

#define PX_FITS_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(F64, serial_part, "%", PX_VALUE) \
    X(F64, speedup_limit, "", PX_VALUE) \
    X(F64, r_squared, "", PX_VALUE) \
    X(F64, worst_error, "%", PX_VALUE) \
    X(STRING, quality, "", PX_VALUE) \
    X(STRING, note, "", PX_VALUE)
PX_SCHEMA(PX_FITS, "fits", PX_FITS_COLUMNS);

#define PX_TOP_COLUMNS(X) \
    X(U64, process, "", PX_KEY | PX_IF_PER_PROCESS) \
    X(U64, thread, "", PX_KEY | PX_IF_PER_THREAD) \
    X(STRING, name, "", PX_KEY) \
    X(U64, cost, "samples", PX_VALUE) \
    X(F64, percent, "%", PX_VALUE) \
    X(F64, seconds, "s", PX_VALUE) \
    X(U64, inclusive, "samples", PX_IF_INCLUSIVE) \
    X(U64, barrier, "samples", PX_VALUE) \
    X(U64, mpi, "samples", PX_VALUE) \
    X(STRING, file, "", PX_IF_FILES) \
    X(U64, line, "", PX_IF_LINES) \
    X(U64, start_line, "", PX_IF_LINE_RANGES) \
    X(U64, end_line, "", PX_IF_LINE_RANGES) \
    X(U64, nest, "", PX_IF_LOOPS) \
    X(STRING, kind, "", PX_IF_LOOPS) \
    X(STRING, execution, "", PX_IF_LOOPS)
PX_SCHEMA(PX_TOP, "top", PX_TOP_COLUMNS);

/* A tree, depth first. */
#define PX_CALLS_COLUMNS(X) \
    X(U64, id, "", PX_KEY) \
    X(U64, parent, "", PX_VALUE) \
    X(U64, depth, "", PX_VALUE) \
    X(STRING, name, "", PX_VALUE) \
    X(U64, self, "samples", PX_VALUE) \
    X(U64, inclusive, "samples", PX_VALUE) \
    X(F64, percent, "%", PX_VALUE) \
    X(F64, seconds, "s", PX_VALUE)
PX_SCHEMA(PX_CALLS, "calls", PX_CALLS_COLUMNS);

#define PX_PLAN_COLUMNS(X) \
    X(U64, run, "", PX_KEY) \
    X(STRING, file, "", PX_VALUE) \
    X(STRING, measure, "", PX_VALUE) \
    X(STRING, convert, "", PX_VALUE) \
    X(STRING, events, "", PX_VALUE)
PX_SCHEMA(PX_PLAN, "plan", PX_PLAN_COLUMNS);

#define PX_SCRIPT_COLUMNS(X) X(STRING, text, "", PX_VALUE)
PX_SCHEMA(PX_SCRIPT, "script", PX_SCRIPT_COLUMNS);

/* The rest are unpublished. This has a row for each row of the report. */
#define PX_VERDICTS_COLUMNS(X) \
    X(F64, bound_percent, "%", PX_VALUE) \
    X(F64, largest_percent, "%", PX_VALUE) \
    X(F64, peak_factor, "", PX_VALUE) /* of its own mix over double precision; missing if that is all */
PX_SCHEMA(PX_VERDICTS, "verdicts", PX_VERDICTS_COLUMNS);

/* A row for each row of the report; missing without operations or without memory traffic. */
#define PX_ROOF_POINTS_COLUMNS(X) \
    X(F64, intensity, "flop/B", PX_VALUE) \
    X(F64, l2_intensity, "flop/B", PX_VALUE) /* missing too where L2 has no roof */
PX_SCHEMA(PX_ROOF_POINTS, "roof_points", PX_ROOF_POINTS_COLUMNS);

/* A row for each row of the scale. */
#define PX_SPEEDUPS_COLUMNS(X) \
    X(F64, cores, "", PX_VALUE) \
    X(F64, ideal, "", PX_VALUE) \
    X(F64, fitted, "", PX_VALUE)
PX_SCHEMA(PX_SPEEDUPS, "speedups", PX_SPEEDUPS_COLUMNS);

/* clang-format on */

bool px_row_has_region(const proffx_table *table, size_t row);
/* Like strcmp, by the keys that both tables have. A row of `a` without a region sorts last. */
int px_compare_row_regions(const proffx_table *a, size_t a_row, const proffx_table *b, size_t b_row);

enum { PX_BREAKDOWN_GROUPS = 8 };

/* The breakdown's column for a group of cycle accounting, from 0 for memory to 7 for other. */
static inline px_number_column px_breakdown_group(size_t group) {
    const px_number_column columns[PX_BREAKDOWN_GROUPS] = {
        PX_BREAKDOWN.memory,   PX_BREAKDOWN.load,    PX_BREAKDOWN.cache,  PX_BREAKDOWN.execution,
        PX_BREAKDOWN.frontend, PX_BREAKDOWN.barrier, PX_BREAKDOWN.commit, PX_BREAKDOWN.other};
    return columns[group];
}

#endif
