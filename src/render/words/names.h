/* Our names in words, for headings and legends. */
#ifndef PX_RENDER_WORDS_NAMES_H
#define PX_RENDER_WORDS_NAMES_H

#include "base/buffer.h"

/* As within a sentence: a bucket, a group, a unit, a cause, a finding or a column. NULL for any other name.
 */
const char *px_words_for(const char *name);
/* The name itself, if it is a user's cause. */
const char *px_words_of_cause(const char *name);
/* The words, or else the name with spaces for its underscores; and the same with a capital. */
void px_say_words(px_buffer *text, const char *name);
void px_say_name(px_buffer *text, const char *name);
void px_capitalise(px_buffer *text, size_t at);
/* Measures the word that starts the text. Returns what to say for it if it is a name of ours, and not that of
 * one of the table's regions or profiles; else NULL. */
const char *px_next_words(const char *text, const proffx_table *table, size_t *length);
/* The sentence, with each such name in words. */
void px_say_in_words(px_buffer *text, const char *sentence, const proffx_table *table);

#endif
