#include "render/views/report_parts.h"

#include "base/memory.h"
#include "base/number.h"
#include "render/words/advice.h"
#include "table/loops.h"

#include <math.h>

enum { FIRST_TECHNIQUES = 3, LATER_TECHNIQUES = 1 };

/* Listings have left only the spellings that suit each piece of code. */
static bool has_listings(const proffx_table *report) {
    return px_get_part(report, &PX_REGION_LOOPS.schema) != NULL;
}

static void put_spellings(px_doc *doc, const proffx_table *report, const proffx_table *techniques,
                          size_t row) {
    const char *chosen = px_get_attribute(report, PX_TECHNIQUES_LANGUAGE);
    bool all = doc->writer->is_page || (!*chosen && has_listings(report));
    for (size_t i = 0; i < (all ? PX_LANGUAGE_COUNT : 1); i++) {
        px_language language = px_language_at(i);
        const char *spelling =
            px_get_text(techniques, all || !*chosen ? language.column : (px_text_column){chosen}, row);
        if (*spelling)
            doc->writer->code(doc, all ? language.title : "", spelling);
    }
}

static void put_techniques(px_doc *doc, px_slice techniques, size_t most, const proffx_table *report) {
    size_t shown = PX_MIN(px_slice_size(techniques), most);
    for (size_t i = 0; i < shown; i++) {
        px_buffer text = {0};
        px_say_technique(&text, techniques.table, techniques.first + i);
        if (i + 1 == shown && shown < px_slice_size(techniques))
            px_buffer_printf(&text, " --full has %zu more.", px_slice_size(techniques) - shown);
        doc->writer->option(doc, px_buffer_text(&text));
        px_out_release(doc->out, &text);
        put_spellings(doc, report, techniques.table, techniques.first + i);
    }
}

void px_put_advice(px_doc *doc, const px_section *section, bool full) {
    px_slice advice = px_section_rows(section, &PX_ADVICE.schema),
             techniques = px_section_rows(section, &PX_TECHNIQUES.schema);
    for (size_t row = advice.first; row < advice.end; row++) {
        const char *cause = px_get_text(advice.table, PX_ADVICE.cause, row);
        double stake = px_get_number(advice.table, PX_ADVICE.at_stake, row);
        char lead[PX_NUMBER_SIZE + 64] = ":";
        if (!isnan(stake))
            snprintf(lead, sizeof lead, " explains about %s %% of the time:", px_fixed(stake, 0).text);
        doc->writer->step(doc, row - advice.first + 1,
                          *cause ? cause : px_get_text(advice.table, PX_ADVICE.rule, row), lead,
                          px_get_text(advice.table, PX_ADVICE.text, row));
        put_techniques(doc, px_techniques_of(techniques, advice.table, row),
                       full                  ? SIZE_MAX
                       : row == advice.first ? FIRST_TECHNIQUES
                                             : LATER_TECHNIQUES,
                       section->report);
    }
}

void px_put_language_hint(px_doc *doc, const proffx_table *report) {
    px_slice techniques = px_whole(px_get_part(report, &PX_TECHNIQUES.schema));
    while (px_slice_size(techniques) &&
           !*px_get_text(techniques.table, PX_TECHNIQUES.fortran, techniques.first))
        techniques.first++;
    if (px_slice_size(techniques) && !*px_get_attribute(report, PX_TECHNIQUES_LANGUAGE) &&
        !has_listings(report))
        px_doc_say(doc, PX_ASIDE,
                   "Options are for Fortran; --language c or --language clang gives those for C and C++.");
}
