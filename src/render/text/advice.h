/* A region's advice and techniques, for a terminal. */
#ifndef PX_TEXT_ADVICE_H
#define PX_TEXT_ADVICE_H

#include "render/output.h"
#include "render/sections.h"

/* Unless `full`, only the first advice lists all of its techniques. */
void px_text_advice(px_out *out, const px_section *section, bool full);
/* Says whose options were shown, if any were and the user has not chosen. */
void px_text_language_hint(px_out *out, const proffx_table *report);

#endif
