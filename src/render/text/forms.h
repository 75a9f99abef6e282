/* Answers for a terminal. */
#ifndef PX_RENDER_TEXT_FORMS_H
#define PX_RENDER_TEXT_FORMS_H

#include "render/output.h"

/* An aligned table, whatever its kind. */
void px_text_table(px_out *out, const proffx_table *table);
/* The same without the columns, of the first 64, whose bits are set. */
void px_text_table_without(px_out *out, const proffx_table *table, uint64_t hidden);

void px_text_loops(px_out *out, const proffx_table *table);
void px_text_info(px_out *out, const proffx_table *table);
void px_text_explanation(px_out *out, const proffx_table *table);
void px_text_plan(px_out *out, const proffx_table *table);
void px_text_calls(px_out *out, const proffx_table *table);
void px_text_check(px_out *out, const proffx_table *table);
void px_text_report(px_out *out, const proffx_table *table);
void px_text_diff(px_out *out, const proffx_table *table);
void px_text_compare(px_out *out, const proffx_table *table);
void px_text_scale(px_out *out, const proffx_table *table);

#endif
