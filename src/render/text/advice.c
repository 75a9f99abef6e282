#include "render/text/advice.h"

#include "base/memory.h"
#include "render/advice.h"
#include "render/text/layout.h"
#include "table/loops.h"

enum { LATER_TECHNIQUES = 1 };

/* Listings have left only the spellings that suit each piece of code. */
static bool has_listings(const proffx_table *report) {
    return px_get_part(report, &PX_REGION_LOOPS.schema) != NULL;
}

static void say_spelling(px_buffer *text, const proffx_table *report, const proffx_table *techniques,
                         size_t row) {
    const char *name = px_get_attribute(report, PX_TECHNIQUES_LANGUAGE);
    if (!*name && has_listings(report))
        px_say_spellings(text, techniques, row);
    else
        px_buffer_put(text,
                      px_get_text(techniques, *name ? (px_text_column){name} : PX_TECHNIQUES.fortran, row));
}

static void put_indented(px_out *out, px_buffer *text, size_t indent, size_t hang) {
    px_buffer_repeat(&out->text, " ", PX_TERM_MARGIN + indent);
    px_term_wrap(out, text, PX_TERM_MARGIN + indent, PX_TERM_MARGIN + indent + hang);
}

static void put_technique(px_out *out, const proffx_table *techniques, size_t row, const proffx_table *report,
                          size_t unshown) {
    px_buffer text = {0};
    px_buffer_put(&text, "- ");
    px_say_technique(&text, techniques, row);
    if (unshown)
        px_buffer_printf(&text, " --full has %zu more.", unshown);
    put_indented(out, &text, 3, 2);
    say_spelling(&text, report, techniques, row);
    if (text.length)
        put_indented(out, &text, 7, 2);
    px_out_release(out, &text);
}

static void put_techniques(px_out *out, px_slice techniques, size_t most, const proffx_table *report) {
    size_t shown = PX_MIN(px_slice_size(techniques), most);
    for (size_t i = 0; i < shown; i++)
        put_technique(out, techniques.table, techniques.first + i, report,
                      i + 1 == shown ? px_slice_size(techniques) - shown : 0);
}

void px_text_advice(px_out *out, const px_section *section, bool full) {
    px_slice advice = px_section_rows(section, &PX_ADVICE.schema),
             techniques = px_section_rows(section, &PX_TECHNIQUES.schema);
    for (size_t row = advice.first; row < advice.end; row++) {
        px_buffer text = {0};
        px_buffer_printf(&text, "%zu. ", row - advice.first + 1);
        px_say_cause(&text, advice.table, row);
        px_buffer_printf(&text, " %s", px_get_text(advice.table, PX_ADVICE.text, row));
        px_term_title(out, row == advice.first ? "advice" : "");
        px_term_wrap(out, &text, PX_TERM_MARGIN, PX_TERM_MARGIN + 3);
        put_techniques(out, px_techniques_of(techniques, advice.table, row),
                       full || row == advice.first ? SIZE_MAX : LATER_TECHNIQUES, section->report);
    }
}

void px_text_language_hint(px_out *out, const proffx_table *report) {
    px_slice techniques = px_whole(px_get_part(report, &PX_TECHNIQUES.schema));
    while (px_slice_size(techniques) &&
           !*px_get_text(techniques.table, PX_TECHNIQUES.fortran, techniques.first))
        techniques.first++;
    if (px_slice_size(techniques) && !*px_get_attribute(report, PX_TECHNIQUES_LANGUAGE) &&
        !has_listings(report))
        px_buffer_put(
            &out->text,
            "\nOptions are for Fortran; --language c or --language clang gives those for C and C++.\n");
}
