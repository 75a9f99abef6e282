/* A report's advice in words, for every form that people read. */
#ifndef PX_RENDER_WORDS_ADVICE_H
#define PX_RENDER_WORDS_ADVICE_H

#include "render/slices.h"

/* A way to compile, and the column of the techniques that spells them for it. */
typedef struct px_language {
    const char *title;
    px_text_column column;
} px_language;

enum { PX_LANGUAGE_COUNT = 3 };
px_language px_language_at(size_t index);

/* With its caveat. */
void px_say_technique(px_buffer *text, const proffx_table *techniques, size_t row);
/* Adds the most that it saves, and its evidence unless the one before it has the same. */
void px_say_prospect(px_buffer *text, px_slice techniques, size_t row);
/* Adds each spelling that it has, with its language. */
void px_say_spellings(px_buffer *text, const proffx_table *techniques, size_t row);
/* Those of a region's techniques that belong to a row of its advice. */
px_slice px_techniques_of(px_slice techniques, const proffx_table *advice, size_t row);

#endif
