#include "render/words/advice.h"

#include "base/number.h"
#include "table/loops.h"

#include <math.h>
#include <string.h>

unsigned px_dialects_in(const proffx_table *answer) {
    return px_dialects_of(px_compiler_named(px_get_attribute(answer, PX_TECHNIQUES_COMPILER)),
                          PX_ALL_LANGUAGES);
}

void px_say_technique(px_buffer *text, const proffx_table *techniques, size_t row) {
    const char *caveat = px_get_text(techniques, PX_TECHNIQUES.caveat, row);
    px_buffer_printable(text, px_get_text(techniques, PX_TECHNIQUES.technique, row));
    text->length -= text->length && text->bytes[text->length - 1] == '.';
    px_buffer_put(text, *caveat ? " (" : "");
    px_buffer_printable(text, caveat);
    px_buffer_put(text, *caveat ? ")." : ".");
}

void px_say_prospect(px_buffer *text, px_slice techniques, size_t row) {
    const char *evidence = px_get_text(techniques.table, PX_TECHNIQUES.evidence, row);
    double saving = px_get_number(techniques.table, PX_TECHNIQUES.most_saving, row);
    if (!isnan(saving))
        px_buffer_printf(text, " It saves at most %s %% of the time.", px_fixed(ceil(saving - 0.05), 0).text);
    if (*evidence &&
        (row == techniques.first ||
         strcmp(evidence, px_get_text(techniques.table, PX_TECHNIQUES.evidence, row - 1)) != 0)) {
        px_buffer_put(text, " Why: ");
        px_buffer_printable(text, evidence);
    }
}

void px_say_spellings(px_buffer *text, const proffx_table *techniques, size_t row, unsigned dialects) {
    for (size_t i = 0; i < PX_DIALECT_COUNT; i++) {
        const char *spelling = px_get_text(techniques, (px_text_column){px_dialects[i].name}, row);
        if (*spelling && dialects >> i & 1)
            px_buffer_printf(text, "%s%s: %s.", text->length ? " " : "", px_dialects[i].title, spelling);
    }
}

/* Those that answer a quoted loop name their row. */
static bool belongs(const proffx_table *techniques, size_t at, const proffx_table *advice, size_t row) {
    double owner = px_get_number(techniques, PX_ANSWERS.row, at);
    if (!isnan(owner) || strcmp(px_get_text(advice, PX_ADVICE.rule, row), PX_QUOTE_RULE) == 0)
        return owner == (double)row;
    return strcmp(px_get_text(techniques, PX_TECHNIQUES.cause, at),
                  px_get_text(advice, PX_ADVICE.cause, row)) == 0;
}

px_slice px_techniques_of(px_slice techniques, const proffx_table *advice, size_t row) {
    px_slice own = {techniques.table, techniques.first, techniques.first};
    for (size_t at = techniques.first; at < techniques.end; at++) {
        if (!belongs(own.table, at, advice, row))
            continue;
        own.first = px_slice_size(own) ? own.first : at;
        own.end = at + 1;
    }
    return own;
}
