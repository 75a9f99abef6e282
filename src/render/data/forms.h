/* Answers for programs. */
#ifndef PX_RENDER_DATA_FORMS_H
#define PX_RENDER_DATA_FORMS_H

#include "render/output.h"

void px_csv_table(px_out *out, const proffx_table *table);
void px_json_table(px_out *out, const proffx_table *table);
void px_json_report(px_out *out, const proffx_table *table);
void px_folded_calls(px_out *out, const proffx_table *table);

/* CSV and JSON also come in steps, so that a cursor's pieces can follow one another. */
void px_csv_begin(px_out *out, const proffx_table *table);
void px_csv_rows(px_out *out, const proffx_table *table);
void px_json_begin(px_out *out, const proffx_table *table);
void px_json_rows(px_out *out, const proffx_table *table, bool is_first);
void px_json_end(px_out *out, const proffx_table *table);

#endif
