/* The wording that text and HTML share. All of it is printable. */
#ifndef PX_RENDER_WORDS_SENTENCES_H
#define PX_RENDER_WORDS_SENTENCES_H

#include "base/buffer.h"

void px_say_job(px_buffer *text, const proffx_table *report);
/* "at the limit of the memory" */
void px_say_limit(px_buffer *text, const proffx_table *report, size_t row);
/* Cuts printable text that takes more columns, and ends it with "...". */
void px_shorten(px_buffer *text, size_t width);
enum { PX_FINDING_LINES = 3 };
/* Line `line` of those that stand for a region's findings, rows `first` up to `end`. If there are too many,
 * the last names the kinds of the rest. */
void px_say_finding_line(px_buffer *text, const proffx_table *findings, size_t first, size_t end,
                         size_t line);
void px_say_finding(px_buffer *text, const proffx_table *findings, size_t row);
void px_say_change(px_buffer *text, const proffx_table *diff, size_t row);
void px_say_fit(px_buffer *text, const proffx_table *fits, size_t row);

#endif
