#include "render/words/sentences.h"

#include "base/number.h"
#include "base/text.h"
#include "render/words/names.h"
#include "table/parts.h"

#include <math.h>
#include <string.h>

static void say_count(px_buffer *text, const char *joint, const char *count, const char *what) {
    if (*count && strcmp(count, "0") != 0)
        px_buffer_printf(text, "%s%s %s%s", text->length ? joint : "", count, what,
                         strcmp(count, "1") == 0 ? "" : "s");
}

void px_say_job(px_buffer *text, const proffx_table *report) {
    const char *clock = px_get_attribute(report, "clock_mhz"), *holds = px_get_attribute(report, "holds");
    double mhz;
    const char *cpu = px_get_attribute(report, "cpu");
    px_buffer_printable(text, strcmp(cpu, "unknown") == 0 ? "Unknown CPU" : cpu);
    say_count(text, ", ", px_get_attribute(report, "num_procs"), "rank");
    say_count(text, " x ", px_get_attribute(report, "num_threads"), "thread");
    if (px_parse_real(clock, strlen(clock), &mhz) && mhz > 0)
        px_buffer_printf(text, ", %s GHz", px_fixed(mhz / 1000, fmod(mhz, 100) == 0 ? 1 : 2).text);
    px_buffer_printf(text, "%s%s.", *holds ? "; " : "", holds);
}

void px_say_limit(px_buffer *text, const proffx_table *report, size_t row) {
    const char *unit = px_get_text(report, PX_REPORT.limit, row);
    px_buffer_put(text, *unit ? "at the limit of the " : "at its limit");
    px_buffer_printable(text, px_words_for(unit) ? px_words_for(unit) : unit);
}

void px_shorten(px_buffer *text, size_t width) {
    if (px_text_width(px_buffer_text(text), text->length) <= width)
        return;
    while (text->length && ((text->bytes[text->length] & 0xC0) == 0x80 || text->length > 4 * width ||
                            px_text_width(text->bytes, text->length) > width - strlen("...")))
        text->length--;
    px_buffer_put(text, "...");
}

void px_say_finding(px_buffer *text, const proffx_table *findings, size_t row) {
    double run = px_get_number(findings, PX_FINDINGS.run, row);
    px_buffer_put(text, px_get_text(findings, PX_FINDINGS.kind, row));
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
    px_number from = px_fixed(slower ? 1 / high : low, 2), to = px_fixed(slower ? 1 / low : high, 2);
    px_buffer_printf(text, "It is %s%s, %s %s x", strcmp(change, "same") == 0 ? "the " : "", change,
                     slower || strcmp(change, "faster") == 0 ? "by" : "at",
                     px_fixed(slower ? 1 / ratio : ratio, 2).text);
    if (!isnan(low) && strcmp(from.text, to.text) != 0)
        px_buffer_printf(text, " (95 %% interval %s to %s)", from.text, to.text);
}

void px_say_change(px_buffer *text, const proffx_table *diff, size_t row) {
    const char *change = px_get_text(diff, PX_DIFF.change, row), *note = px_get_text(diff, PX_DIFF.note, row);
    px_number base = px_rounded(px_get_number(diff, PX_DIFF.base, row), 4),
              changed = px_rounded(px_get_number(diff, PX_DIFF.new, row), 4);
    if (strcmp(change, "only_base") == 0) {
        px_buffer_printf(text, "It is only in the base profile, %s s", base.text);
    } else if (strcmp(change, "only_new") == 0) {
        px_buffer_printf(text, "It is only in the new profile, %s s", changed.text);
    } else if (isnan(px_get_number(diff, PX_DIFF.base, row)) &&
               isnan(px_get_number(diff, PX_DIFF.new, row))) {
        px_buffer_put(text, "The change in time is unknown, since neither side gives one");
    } else {
        strcmp(change, "unknown") == 0 ? px_buffer_put(text, "The change is unknown")
                                       : say_factor(text, diff, row, change);
        px_buffer_printf(text, ": from %s s to %s s%s%s", base.text, changed.text, *note ? "; " : "", note);
    }
    if (*px_get_text(diff, PX_DIFF.new_region, row)) {
        px_buffer_put(text, "; compared with ");
        px_buffer_printable(text, px_get_text(diff, PX_DIFF.new_region, row));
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
