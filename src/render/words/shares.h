/* The headlines that list a part of a report: busy units, the instruction mix, a recording's counters. */
#ifndef PX_RENDER_WORDS_SHARES_H
#define PX_RENDER_WORDS_SHARES_H

#include "render/sections.h"

void px_say_units(px_buffer *text, const px_section *section);
void px_say_mix(px_buffer *text, const px_section *section);
void px_say_counters(px_buffer *text, const px_section *section);

#endif
