#include "render/words/sentences.h"

#include "base/number.h"
#include "table/parts.h"

#include <math.h>
#include <string.h>

static void say_fact(px_buffer *text, const proffx_table *table, const char *name, const char *one,
                     const char *several) {
    const char *value = px_get_attribute(table, name);
    if (*value && strcmp(value, "0") != 0) {
        px_buffer_comma(text);
        px_buffer_printf(text, "%s%s", value, strcmp(value, "1") == 0 ? one : several);
    }
}

void px_say_job(px_buffer *text, const proffx_table *report) {
    say_fact(text, report, "cpu", "", "");
    say_fact(text, report, "clock_mhz", " MHz", " MHz");
    say_fact(text, report, "num_procs", " process", " processes");
    say_fact(text, report, "num_threads", " thread each", " threads each");
    say_fact(text, report, "holds", "", "");
}

void px_say_finding(px_buffer *text, const proffx_table *findings, size_t row) {
    double process = px_get_number(findings, PX_FINDINGS.process, row),
           run = px_get_number(findings, PX_FINDINGS.run, row);
    px_buffer_put(text, px_get_text(findings, PX_FINDINGS.kind, row));
    if (!isnan(run) && !isnan(process))
        px_buffer_printf(text, ", process %s", px_fixed(process, 0).text);
    if (!isnan(run))
        px_buffer_printf(text, ", run %s", px_fixed(run, 0).text);
    px_buffer_put(text, ": ");
    px_buffer_printable(text, px_get_text(findings, PX_FINDINGS.detail, row));
}

void px_say_finding_line(px_buffer *text, const proffx_table *findings, size_t first, size_t end,
                         size_t line) {
    if (line + 1 < PX_FINDING_LINES || end - first == PX_FINDING_LINES) {
        px_say_finding(text, findings, first + line);
        return;
    }
    px_buffer_printf(text, "and %zu more; see 'proffx check'", end - first - line);
    const char *last = "";
    for (size_t row = first + line; row < end; row++) {
        const char *kind = px_get_text(findings, PX_FINDINGS.kind, row);
        if (strcmp(kind, last) != 0)
            px_buffer_printf(text, "%s%s", *last ? ", " : ": ", kind);
        last = kind;
    }
}

/* A slow-down is said as a factor over one, as a speed-up is. */
static void say_factor(px_buffer *text, const proffx_table *diff, size_t row, const char *change) {
    double ratio = px_get_number(diff, PX_DIFF.ratio, row), low = px_get_number(diff, PX_DIFF.ratio_low, row),
           high = px_get_number(diff, PX_DIFF.ratio_high, row);
    bool slower = strcmp(change, "slower") == 0;
    px_buffer_printf(text, "%s, %s %s x", change, slower || strcmp(change, "faster") == 0 ? "by" : "at",
                     px_fixed(slower ? 1 / ratio : ratio, 2).text);
    if (!isnan(low))
        px_buffer_printf(text, " (95 %% interval %s to %s)", px_fixed(slower ? 1 / high : low, 2).text,
                         px_fixed(slower ? 1 / low : high, 2).text);
}

void px_say_change(px_buffer *text, const proffx_table *diff, size_t row) {
    const char *change = px_get_text(diff, PX_DIFF.change, row), *note = px_get_text(diff, PX_DIFF.note, row);
    px_number base = px_rounded(px_get_number(diff, PX_DIFF.base, row), 4),
              changed = px_rounded(px_get_number(diff, PX_DIFF.new, row), 4);
    if (*px_get_text(diff, PX_DIFF.new_region, row)) {
        px_buffer_put(text, "now ");
        px_buffer_printable(text, px_get_text(diff, PX_DIFF.new_region, row));
        px_buffer_put(text, "; ");
    }
    if (strcmp(change, "unknown") == 0) {
        px_buffer_printf(text, "unknown, %s s -> %s s: %s", base.text, changed.text, note);
    } else if (strcmp(change, "only_base") == 0) {
        px_buffer_printf(text, "only in the base profile, %s s", base.text);
    } else if (strcmp(change, "only_new") == 0) {
        px_buffer_printf(text, "only in the new profile, %s s", changed.text);
    } else {
        say_factor(text, diff, row, change);
        px_buffer_printf(text, ", %s s -> %s s%s%s", base.text, changed.text, *note ? "; " : "", note);
    }
}

void px_say_fit(px_buffer *text, const proffx_table *fits, size_t row) {
    double limit = px_get_number(fits, PX_FITS.speedup_limit, row),
           error = px_get_number(fits, PX_FITS.worst_error, row);
    const char *note = px_get_text(fits, PX_FITS.note, row);
    px_buffer_printf(text, "Amdahl fit: serial part %s %% of the smallest job",
                     px_rounded(px_get_number(fits, PX_FITS.serial_part, row), 3).text);
    if (!isnan(limit))
        px_buffer_printf(text, ", so the speed-up cannot pass %s", px_rounded(limit, 3).text);
    px_buffer_printf(text, ". Quality %s", px_get_text(fits, PX_FITS.quality, row));
    if (!isnan(error))
        px_buffer_printf(text, " (R^2 %s, worst error %s %%)",
                         px_fixed(px_get_number(fits, PX_FITS.r_squared, row), 3).text,
                         px_fixed(error, 1).text);
    px_buffer_printf(text, "%s%s.", *note ? ": " : "", note);
}
