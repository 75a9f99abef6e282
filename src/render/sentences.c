/* The wording that text and HTML share. All of it is printable. */
#include "render/sections.h"

#include <math.h>
#include <string.h>

static void say_attribute(px_buffer *text, const proffx_table *table, const char *name, const char *one,
                          const char *several) {
    px_buffer value = {0};
    px_attribute_text(&value, table, name);
    if (value.length && strcmp(px_buffer_text(&value), "0") != 0) {
        px_buffer_comma(text);
        px_buffer_printf(text, "%s%s", px_buffer_text(&value),
                         strcmp(px_buffer_text(&value), "1") == 0 ? one : several);
    }
    text->failed |= value.failed;
    px_buffer_clear(&value);
}

void px_say_job(px_buffer *text, const proffx_table *report) {
    say_attribute(text, report, "cpu", "", "");
    say_attribute(text, report, "clock_mhz", " MHz", " MHz");
    say_attribute(text, report, "num_procs", " process", " processes");
    say_attribute(text, report, "num_threads", " thread each", " threads each");
}

/* Adds `before`, the figure and `after` if the figure is known, and `separator` first unless it is the first.
 */
static bool say_figure(px_buffer *text, const px_section *section, const char *separator, const char *before,
                       const char *name, const char *after) {
    double value = px_cell(section->report, name, section->row);
    if (!isnan(value))
        px_buffer_printf(text, "%s%s%s%s", text->length ? separator : "", before,
                         px_rounded(value, after[0] == ' ' && after[1] == '%' ? 3 : 4).text, after);
    return !isnan(value);
}

static void say_time(px_buffer *text, const px_section *section) {
    double runs = px_cell(section->report, "runs", section->row);
    if (!say_figure(text, section, "", "", "elapsed_median", " s"))
        px_buffer_put(text, "not given by the files");
    if (runs > 1) {
        px_buffer_printf(text, ", the median of %s runs", px_fixed(runs, 0).text);
        say_figure(text, section, " ", "(", "elapsed_min", "");
        say_figure(text, section, " ", "to ", "elapsed_max", " s)");
    } else if (runs == 1) {
        px_buffer_put(text, ", from one run");
    }
    say_figure(text, section, "; ", "", "calls",
               px_cell(section->report, "calls", section->row) == 1 ? " call" : " calls");
}

static void say_bound(px_buffer *text, const px_section *section) {
    const px_slice *buckets = &section->accounting;
    const char *bound = px_text_in(section->report, "bound", section->row);
    const char *largest = px_text_in(section->report, "largest_bucket", section->row);
    double share = 0;
    px_buffer_put(text, bound);
    for (size_t row = buckets->first; row < buckets->end; row++)
        if (strcmp(px_text_in(buckets->table, "group", row), bound) == 0)
            share += px_cell(buckets->table, "percent", row);
    if (share > 0)
        px_buffer_printf(text, ", %s %% of the cycles", px_fixed(share, 1).text);
    for (size_t row = buckets->first; row < buckets->end; row++)
        if (strcmp(px_text_in(buckets->table, "name", row), largest) == 0)
            px_buffer_printf(text, "; the largest bucket is %s, %s %%", largest,
                             px_fixed(px_cell(buckets->table, "percent", row), 1).text);
}

static void say_flop(px_buffer *text, const px_section *section) {
    say_figure(text, section, "", "", "gflops", " GFLOP/s");
    if (say_figure(text, section, ", ", "", "peak_ratio", " % of the double-precision peak"))
        say_figure(text, section, " ", "(", "peak_gflops", " GFLOP/s)");
    say_figure(text, section, "; ", "", "ipc", " instructions per cycle");
}

static void say_memory(px_buffer *text, const px_section *section) {
    say_figure(text, section, "", "", "memory_throughput", " GB/s");
    if (say_figure(text, section, ", ", "", "memory_peak_ratio", " % of the peak"))
        say_figure(text, section, " ", "(", "peak_memory_throughput", " GB/s)");
    say_figure(text, section, "; ", "", "arithmetic_intensity", " flop per byte");
}

static void say_simd(px_buffer *text, const px_section *section) {
    say_figure(text, section, ", ", "", "simd_ratio", " % of instructions");
    say_figure(text, section, ", ", "", "simd_fp_ratio", " % of floating-point instructions");
    say_figure(text, section, ", ", "", "sve_op_ratio", " % of flop in SVE");
    say_figure(text, section, ", ", "", "fp_active_ratio", " % of elements active");
}

static void say_misses(px_buffer *text, const px_section *section) {
    say_figure(text, section, ", ", "L1D ", "l1d_miss_rate", " %");
    say_figure(text, section, ", ", "L2 ", "l2_miss_rate", " %");
    say_figure(text, section, ", ", "TLB ", "l1_dtlb_miss_rate", " %");
    px_buffer_put(text, text->length ? " of loads and stores" : "");
    say_figure(text, section, "; ", "", "l2_miss_demand_share", " % of L2 misses on demand");
}

static void say_balance(px_buffer *text, const px_section *section) {
    say_figure(text, section, ", ", "ranks ", "rank_balance", " %");
    say_figure(text, section, ", ", "threads ", "thread_balance", " %");
    say_figure(text, section, ", ", "ranks' samples outside MPI and barriers ", "work_balance", " %");
    px_buffer_put(text, text->length ? " (mean / max)" : "");
}

static void say_note(px_buffer *text, const px_section *section) {
    px_buffer_put(text, px_text_in(section->report, "note", section->row));
}

const px_report_line px_report_lines[] = {
    {"time", say_time},     {"bound", say_bound},     {"note", say_note},
    {"flop", say_flop},     {"memory", say_memory},   {"SIMD", say_simd},
    {"misses", say_misses}, {"balance", say_balance}, {NULL, NULL}};

void px_say_finding(px_buffer *text, const proffx_table *findings, size_t row) {
    double process = px_cell(findings, "process", row), run = px_cell(findings, "run", row);
    px_buffer_put(text, px_text_in(findings, "kind", row));
    if (!isnan(run) && !isnan(process))
        px_buffer_printf(text, ", process %s", px_fixed(process, 0).text);
    if (!isnan(run))
        px_buffer_printf(text, ", run %s", px_fixed(run, 0).text);
    px_buffer_put(text, ": ");
    px_buffer_printable(text, px_text_in(findings, "detail", row));
}

void px_say_change(px_buffer *text, const proffx_table *diff, size_t row) {
    const char *change = px_text_in(diff, "change", row), *note = px_text_in(diff, "note", row);
    double ratio = px_cell(diff, "ratio", row), low = px_cell(diff, "ratio_low", row),
           high = px_cell(diff, "ratio_high", row);
    px_number base = px_rounded(px_cell(diff, "base", row), 4),
              changed = px_rounded(px_cell(diff, "new", row), 4);
    if (strcmp(change, "unknown") == 0) {
        px_buffer_printf(text, "unknown: %s", note);
        return;
    }
    if (strncmp(change, "only_", 5) == 0) {
        px_buffer_printf(text, "only in the %s profile, %s s", change + 5,
                         change[5] == 'b' ? base.text : changed.text);
        return;
    }
    bool slower = strcmp(change, "slower") == 0;
    px_buffer_printf(text, "%s, %s %s x", change, slower || strcmp(change, "faster") == 0 ? "by" : "at",
                     px_fixed(slower ? 1 / ratio : ratio, 2).text);
    if (!isnan(low))
        px_buffer_printf(text, " (95 %% interval %s to %s)", px_fixed(slower ? 1 / high : low, 2).text,
                         px_fixed(slower ? 1 / low : high, 2).text);
    px_buffer_printf(text, ", %s s -> %s s%s%s", base.text, changed.text, *note ? "; " : "", note);
}

void px_say_fit(px_buffer *text, const proffx_table *fits, size_t row) {
    double limit = px_cell(fits, "speedup_limit", row), error = px_cell(fits, "worst_error", row);
    const char *note = px_text_in(fits, "note", row);
    px_buffer_printf(text, "Amdahl fit: serial part %s %% of the smallest job",
                     px_rounded(px_cell(fits, "serial_part", row), 3).text);
    if (!isnan(limit))
        px_buffer_printf(text, ", so the speed-up cannot pass %s", px_rounded(limit, 3).text);
    px_buffer_printf(text, ". Quality %s", px_text_in(fits, "quality", row));
    if (!isnan(error))
        px_buffer_printf(text, " (R^2 %s, worst error %s %%)",
                         px_fixed(px_cell(fits, "r_squared", row), 3).text, px_fixed(error, 1).text);
    px_buffer_printf(text, "%s%s.", *note ? ": " : "", note);
}
