/* Our names in words, for headings and legends. */
#ifndef PX_RENDER_WORDS_NAMES_H
#define PX_RENDER_WORDS_NAMES_H

#include "base/buffer.h"

/* As within a sentence: a bucket, a group, a unit, a cause, a finding or a column. NULL for any other name.
 */
const char *px_words_for(const char *name);
/* The same with a capital, or else the name with spaces for its underscores. */
void px_say_name(px_buffer *text, const char *name);

#endif
