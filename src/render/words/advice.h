/* A report's advice in words, for every form that people read. */
#ifndef PX_RENDER_WORDS_ADVICE_H
#define PX_RENDER_WORDS_ADVICE_H

#include "base/dialects.h"
#include "render/slices.h"

/* As bits: those of the answer's compiler, or all if it names none. */
unsigned px_dialects_in(const proffx_table *answer);

/* With its caveat. */
void px_say_technique(px_buffer *text, const proffx_table *techniques, size_t row);
/* Adds the most that it saves, and its evidence unless the one before it has the same. */
void px_say_prospect(px_buffer *text, px_slice techniques, size_t row);
/* Adds its spelling in each of the dialects, with that one's title. */
void px_say_spellings(px_buffer *text, const proffx_table *techniques, size_t row, unsigned dialects);
/* Those of a region's techniques that belong to a row of its advice. */
px_slice px_techniques_of(px_slice techniques, const proffx_table *advice, size_t row);

#endif
