#include "render/text/advice.h"

#include "base/memory.h"
#include "render/advice.h"
#include "render/text/layout.h"

#include <string.h>

enum { LATER_TECHNIQUES = 1 };

static px_language chosen_language(const proffx_table *report) {
    const char *name = px_get_attribute(report, PX_TECHNIQUES_LANGUAGE);
    size_t index = PX_LANGUAGE_COUNT - 1;
    while (index > 0 && !(name && strcmp(name, px_language_at(index).column.name) == 0))
        index--;
    return px_language_at(index);
}

static void put_indented(px_out *out, px_buffer *text, size_t indent, size_t hang) {
    px_buffer_repeat(&out->text, " ", PX_TERM_MARGIN + indent);
    px_term_wrap(out, text, PX_TERM_MARGIN + indent, PX_TERM_MARGIN + indent + hang);
}

static void put_technique(px_out *out, const proffx_table *techniques, size_t row, px_language language,
                          size_t unshown) {
    const char *spelling = px_get_text(techniques, language.column, row);
    px_buffer text = {0};
    px_buffer_put(&text, "- ");
    px_say_technique(&text, techniques, row);
    if (unshown)
        px_buffer_printf(&text, " --full has %zu more.", unshown);
    put_indented(out, &text, 3, 2);
    if (*spelling) {
        px_buffer_put(&text, spelling);
        put_indented(out, &text, 7, 2);
    }
}

static void put_techniques(px_out *out, px_slice techniques, size_t most, px_language language) {
    size_t shown = PX_MIN(px_slice_size(techniques), most);
    for (size_t i = 0; i < shown; i++)
        put_technique(out, techniques.table, techniques.first + i, language,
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
                       full || row == advice.first ? SIZE_MAX : LATER_TECHNIQUES,
                       chosen_language(section->report));
    }
}

void px_text_language_hint(px_out *out, const proffx_table *report) {
    px_slice techniques = px_whole(px_get_part(report, &PX_TECHNIQUES.schema));
    while (px_slice_size(techniques) &&
           !*px_get_text(techniques.table, PX_TECHNIQUES.fortran, techniques.first))
        techniques.first++;
    if (px_slice_size(techniques) && !px_get_attribute(report, PX_TECHNIQUES_LANGUAGE))
        px_buffer_put(
            &out->text,
            "\nOptions are for Fortran; --language c or --language clang gives those for C and C++.\n");
}
