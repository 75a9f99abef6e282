#include "render/advice.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

px_language px_language_at(size_t index) {
    const px_language languages[PX_LANGUAGE_COUNT] = {
        {"Fortran", PX_TECHNIQUES.fortran}, {"C, trad", PX_TECHNIQUES.c}, {"C, clang", PX_TECHNIQUES.clang}};
    return languages[index];
}

const char *px_advice_name(const proffx_table *advice, size_t row) {
    const char *cause = px_get_text(advice, PX_ADVICE.cause, row);
    return *cause ? cause : px_get_text(advice, PX_ADVICE.rule, row);
}

void px_say_cause(px_buffer *text, const proffx_table *advice, size_t row) {
    px_buffer_put(text, px_advice_name(advice, row));
    px_say_stake(text, advice, row);
}

void px_say_stake(px_buffer *text, const proffx_table *advice, size_t row) {
    double stake = px_get_number(advice, PX_ADVICE.at_stake, row);
    if (!isnan(stake))
        px_buffer_printf(text, ", about %s %% of the time at stake", px_fixed(stake, 0).text);
    px_buffer_put(text, ":");
}

void px_say_technique(px_buffer *text, const proffx_table *techniques, size_t row) {
    const char *caveat = px_get_text(techniques, PX_TECHNIQUES.caveat, row);
    px_buffer_put(text, px_get_text(techniques, PX_TECHNIQUES.technique, row));
    if (*caveat)
        px_buffer_printf(text, " (%s)", caveat);
    px_buffer_put(text, ".");
}

px_slice px_techniques_of(px_slice techniques, const proffx_table *advice, size_t row) {
    const char *cause = px_get_text(advice, PX_ADVICE.cause, row);
    px_slice own = {techniques.table, techniques.first, techniques.first};
    for (size_t at = techniques.first; at < techniques.end; at++) {
        if (strcmp(px_get_text(own.table, PX_TECHNIQUES.cause, at), cause) != 0)
            continue;
        own.first = px_slice_size(own) ? own.first : at;
        own.end = at + 1;
    }
    return own;
}
