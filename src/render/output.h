/* Buffered output to a caller's stream. A failure is remembered and reported by px_out_finish. */
#ifndef PX_OUTPUT_H
#define PX_OUTPUT_H

#include "base/buffer.h"

typedef struct px_out {
    px_buffer text; /* add to it freely, and call px_out_drain now and then */
    FILE *stream;
    int failure; /* an errno */
    bool color;
} px_out;

/* Writes the text out if there is much of it. False once anything has failed. */
bool px_out_drain(px_out *out);
/* Writes the rest, flushes, and releases the buffer. */
proffx_status px_out_finish(px_out *out, proffx_error *error);

/* CSV and JSON come in three steps, so that a cursor's pieces can follow one another. */
void px_csv_begin(px_out *out, const proffx_table *table);
void px_csv_rows(px_out *out, const proffx_table *table);
void px_json_begin(px_out *out, const proffx_table *table);
void px_json_rows(px_out *out, const proffx_table *table, bool is_first);
void px_json_end(px_out *out, const proffx_table *table);

bool px_is_kind(const proffx_table *table, const char *kind);

void px_check_text(px_out *out, const proffx_table *table);
void px_report_text(px_out *out, const proffx_table *table);
void px_diff_text(px_out *out, const proffx_table *table);
void px_scale_text(px_out *out, const proffx_table *table);
void px_report_html(px_out *out, const proffx_table *table);
void px_diff_html(px_out *out, const proffx_table *table);
void px_scale_html(px_out *out, const proffx_table *table);

/* A call tree. An SVG that is not `standalone` is one <svg> element, for a page. */
void px_calls_text(px_out *out, const proffx_table *table);
void px_calls_folded(px_out *out, const proffx_table *table);
void px_calls_svg(px_out *out, const proffx_table *table, bool standalone);

/* An aligned table, whatever its kind. */
void px_text_table(px_out *out, const proffx_table *table);
/* The text form that suits the table's kind. */
void px_text_write(px_out *out, const proffx_table *table);
/* A cell for people: rounded, printable, "-" if missing. */
void px_text_cell(px_buffer *text, const proffx_table *table, size_t column, size_t row);
/* Adds an ANSI style such as "1" (bold) or "0" (plain), if colour is on. */
void px_text_style(px_out *out, const char *style);

#endif
