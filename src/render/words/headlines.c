#include "render/words/headlines.h"

#include "base/memory.h"
#include "base/number.h"
#include "render/words/measures.h"
#include "render/words/mpi.h"
#include "render/words/names.h"
#include "render/words/shares.h"

#include <math.h>
#include <string.h>

static bool is_headline(const proffx_table *findings, size_t row) {
    return strcmp(px_get_text(findings, PX_FINDINGS.kind, row), "uncounted_time") == 0;
}

/* The one that a headline states is the last, as its rule is. */
px_slice px_further_findings(const px_section *section) {
    px_slice findings = px_section_findings(section);
    findings.end -= px_slice_size(findings) && is_headline(findings.table, findings.end - 1);
    return findings;
}

/* Adds `before`, the figure and `after` if the figure is known, and `separator` first unless it is the first.
 */
static bool say_figure(px_buffer *text, const px_section *section, const char *separator, const char *before,
                       px_number_column figure, const char *after) {
    double value = px_get_number(section->report, figure, section->row);
    bool percent = after[0] == ' ' && after[1] == '%';
    if (!isnan(value))
        px_buffer_printf(text, "%s%s%s%s", text->length ? separator : "", before,
                         percent && value > 0 && value < 0.001 ? "under 0.001"
                                                               : px_rounded(value, percent ? 3 : 4).text,
                         after);
    return !isnan(value);
}

/* It qualifies every line below it. */
static void say_uncounted(px_buffer *text, const px_section *section) {
    px_slice findings = px_section_findings(section);
    for (size_t row = findings.first; row < findings.end; row++)
        if (is_headline(findings.table, row))
            px_buffer_put(text, px_get_text(findings.table, PX_FINDINGS.detail, row));
}

static void say_time(px_buffer *text, const px_section *section) {
    double runs = px_get_number(section->report, PX_REPORT.runs, section->row);
    if (!say_figure(text, section, "", "", PX_REPORT.elapsed_median, " s"))
        px_buffer_put(text, "not given by the files");
    if (runs > 1) {
        px_buffer_printf(text, ", the median of %s runs", px_fixed(runs, 0).text);
        say_figure(text, section, " ", "(", PX_REPORT.elapsed_min, "");
        say_figure(text, section, " ", "to ", PX_REPORT.elapsed_max, " s)");
    } else if (runs == 1) {
        px_buffer_put(text, ", from one run");
    }
    say_figure(text, section, "; ", "", PX_REPORT.calls,
               px_get_number(section->report, PX_REPORT.calls, section->row) == 1 ? " call" : " calls");
    say_figure(text, section, "; ", "", PX_REPORT.energy, " J");
}

/* The largest group of cycles is a symptom, and need not be the cause's. */
static void say_bound(px_buffer *text, const px_section *section) {
    static const char *const doings[][2] = {{"memory", "wait for memory"},
                                            {"cache", "wait for the caches"},
                                            {"execution", "wait for the results of operations"},
                                            {"frontend", "wait for their next instructions"},
                                            {"barrier", "wait for other threads"},
                                            {"commit", "finish instructions"}};
    const char *bound = px_get_text(section->report, PX_REPORT.bound, section->row),
               *cause = px_get_text(section->report, PX_REPORT.cause, section->row);
    double share = px_get_number(px_get_part(section->report, &PX_VERDICTS.schema), PX_VERDICTS.bound_percent,
                                 section->row);
    for (size_t i = 0; i < PX_COUNT(doings); i++)
        if (strcmp(bound, doings[i][0]) == 0)
            px_buffer_printf(text, "mostly %s (%s %% of the cycles)", doings[i][1], px_fixed(share, 1).text);
    if (text->length && strcmp(px_get_text(section->report, PX_REPORT.verdict, section->row), "tune") == 0) {
        px_buffer_put(
            text, ". Several causes share those cycles, and sound loops have some too; of single causes, \"");
        px_buffer_printable(text, px_words_of_cause(cause));
        px_buffer_put(text, "\" explains most");
    }
}

static void say_flop(px_buffer *text, const px_section *section) {
    const proffx_table *verdicts = px_get_part(section->report, &PX_VERDICTS.schema);
    bool mixed = !isnan(px_get_number(verdicts, PX_VERDICTS.peak_factor, section->row));
    say_figure(text, section, "", "", PX_REPORT.gflops, " GFLOP/s");
    if (mixed && say_figure(text, section, ", ", "", PX_REPORT.precision_peak_ratio,
                            " % of the peak for its mix of precisions"))
        say_figure(text, section, " ", "(", PX_REPORT.precision_peak_gflops, " GFLOP/s)");
    /* Over 100 %, the double-precision peak is no ceiling of this code. */
    bool beyond = mixed && px_get_number(section->report, PX_REPORT.peak_ratio, section->row) > 100;
    if (!beyond &&
        say_figure(text, section, ", ", "", PX_REPORT.peak_ratio, " % of the double-precision peak"))
        say_figure(text, section, " ", "(", PX_REPORT.peak_gflops, " GFLOP/s)");
    say_figure(text, section, "; ", "", PX_REPORT.ipc, " instructions per cycle");
}

static void say_memory(px_buffer *text, const px_section *section) {
    say_figure(text, section, "", "", PX_REPORT.memory_throughput, " GB/s");
    if (say_figure(text, section, ", ", "", PX_REPORT.memory_peak_ratio, " % of the peak"))
        say_figure(text, section, " ", "(", PX_REPORT.peak_memory_throughput, " GB/s)");
    say_figure(text, section, "; ", "", PX_REPORT.arithmetic_intensity, " flop per byte");
}

static void say_simd(px_buffer *text, const px_section *section) {
    say_figure(text, section, ", ", "", PX_REPORT.simd_ratio, " % of instructions");
    say_figure(text, section, ", ", "", PX_REPORT.simd_fp_ratio, " % of floating-point instructions");
    say_figure(text, section, ", ", "", PX_REPORT.sve_op_ratio, " % of flop in SVE");
    say_figure(text, section, ", ", "", PX_REPORT.fp_active_ratio, " % of elements active");
}

static void say_accesses(px_buffer *text, const px_section *section) {
    say_figure(text, section, ", ", "gathers and scatters ", PX_REPORT.gather_ratio, " %");
    say_figure(text, section, ", ", "structures ", PX_REPORT.structure_ratio, " %");
    say_figure(text, section, ", ", "spills and fills ", PX_REPORT.spill_ratio, " %");
    say_figure(text, section, ", ", "prefetches ", PX_REPORT.prefetch_ratio, " %");
    px_buffer_put(text, text->length ? " of loads and stores" : "");
}

static void say_misses(px_buffer *text, const px_section *section) {
    say_figure(text, section, ", ", "L1D ", PX_REPORT.l1d_miss_rate, " %");
    say_figure(text, section, ", ", "L2 ", PX_REPORT.l2_miss_rate, " %");
    say_figure(text, section, ", ", "TLB ", PX_REPORT.l1_dtlb_miss_rate, " %");
    px_buffer_put(text, text->length ? " of loads and stores" : "");
    say_figure(text, section, "; ", "", PX_REPORT.l2_miss_demand_share, " % of L2 misses on demand");
}

static void say_entered(px_buffer *text, px_slice balance, px_number_column entered, px_number_column all,
                        const char *what) {
    double some = px_get_number(balance.table, entered, balance.first),
           count = px_get_number(balance.table, all, balance.first);
    if (some < count)
        px_buffer_printf(text, "%sonly %s of %s %s enter%s", text->length ? "; " : "", px_fixed(some, 0).text,
                         px_fixed(count, 0).text, what, some == 1 ? "s" : "");
}

static void say_balance(px_buffer *text, const px_section *section) {
    px_slice balance = px_section_rows(section, &PX_BALANCE.schema);
    const px_measure_words *measure = px_measure_of(section);
    bool sampled = !isnan(px_get_number(section->report, PX_REPORT.work_balance, section->row));
    bool by_work = strcmp(px_get_text(balance.table, PX_BALANCE.rank_measure, balance.first), "work") == 0;
    say_figure(text, section, ", ", "ranks ", PX_REPORT.rank_balance,
               by_work   ? " % by their work"
               : sampled ? " % by elapsed time"
                         : " %");
    if (say_figure(text, section, ", ", "threads ", PX_REPORT.thread_balance, " %"))
        px_buffer_printf(text, " by %s", measure->basis);
    say_figure(text, section, ", ", "ranks' samples outside MPI and barriers ", PX_REPORT.work_balance, " %");
    px_buffer_put(text, text->length ? " (mean / max)" : "");
    if (!*measure->name && px_get_number(balance.table, PX_BALANCE.threads_entered, balance.first) > 1)
        px_buffer_printf(text, "%sthreads unknown: %s", text->length ? "; " : "", measure->basis);
    say_entered(text, balance, PX_BALANCE.processes_entered, PX_BALANCE.processes, "ranks");
    say_entered(text, balance, PX_BALANCE.threads_entered, PX_BALANCE.threads, "threads");
}

static void say_note(px_buffer *text, const px_section *section) {
    px_buffer_put(text, px_get_text(section->report, PX_REPORT.note, section->row));
}

const px_headline px_headlines[] = {{"caution", say_uncounted},
                                    {"time", say_time},
                                    {"spent", px_say_time_split},
                                    {"MPI", px_say_efficiencies},
                                    {"calls", px_say_costliest_calls},
                                    {"cores", say_bound},
                                    {"note", say_note},
                                    {"flop", say_flop},
                                    {"memory", say_memory},
                                    {"SIMD", say_simd},
                                    {"mix", px_say_mix},
                                    {"accesses", say_accesses},
                                    {"misses", say_misses},
                                    {"busy", px_say_units},
                                    {"counters", px_say_counters},
                                    {"balance", say_balance},
                                    {NULL, NULL}};
