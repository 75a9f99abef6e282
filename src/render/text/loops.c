/* Compiled loops: a table, then each hot loop with its source, or else the meaning of each code. */
#include "render/text/forms.h"

#include "base/number.h"
#include "render/advice.h"
#include "render/text/layout.h"
#include "table/loops.h"

#include <math.h>
#include <string.h>

enum { MOST_SOURCE_LINES = 16, TAB_WIDTH = 4 };

static void put_item(px_out *out, const char *title, px_buffer *text) {
    px_term_title(out, title);
    px_term_wrap(out, text, PX_TERM_MARGIN, PX_TERM_MARGIN + 2);
}

static void put_cell(px_out *out, const char *title, const char *cell) {
    px_buffer text = {0};
    if (!*cell)
        return;
    px_buffer_printable(&text, cell);
    put_item(out, title, &text);
}

static void put_technique(px_out *out, const proffx_table *techniques, size_t row, const char *title) {
    px_buffer text = {0};
    px_say_technique(&text, techniques, row);
    px_say_spellings(&text, techniques, row);
    put_item(out, title, &text);
}

/* Steps `*next` over the hot loop's. */
static void put_answers(px_out *out, const proffx_table *techniques, size_t loop, size_t *next) {
    for (size_t first = *next; px_get_number(techniques, PX_ANSWERS.row, *next) == (double)loop; ++*next)
        put_technique(out, techniques, *next, *next > first ? "or" : "try");
}

static void put_techniques(px_out *out, const proffx_table *techniques, const char *cause) {
    for (size_t row = 0, shown = 0; row < proffx_table_row_count(techniques); row++)
        if (strcmp(px_get_text(techniques, PX_TECHNIQUES.cause, row), cause) == 0)
            put_technique(out, techniques, row, shown++ ? "or" : "try");
}

static void put_source_line(px_out *out, const proffx_table *source, size_t row) {
    px_buffer plain = {0};
    for (const char *at = px_get_text(source, PX_SOURCE.text, row); *at; at++)
        *at == '\t' ? px_buffer_repeat(&plain, " ", TAB_WIDTH) : px_buffer_add(&plain, at, 1);
    px_buffer_printf(&out->text, "%8s |%s", px_fixed(px_get_number(source, PX_SOURCE.line, row), 0).text,
                     plain.length ? " " : "");
    px_buffer_printable(&out->text, px_buffer_text(&plain));
    px_buffer_put(&out->text, "\n");
    px_out_release(out, &plain);
}

/* Steps `*next` over the loop's lines. */
static void put_source(px_out *out, const proffx_table *source, size_t loop, size_t *next) {
    size_t count = 0;
    for (; px_get_number(source, PX_SOURCE.row, *next) == (double)loop; ++*next)
        if (count++ < MOST_SOURCE_LINES)
            put_source_line(out, source, *next);
    if (count > MOST_SOURCE_LINES)
        px_buffer_printf(&out->text, "%8s   (%zu more)\n", "", count - MOST_SOURCE_LINES);
}

static void put_heading(px_out *out, const proffx_table *table, size_t row) {
    const char *file = px_get_text(table, PX_LOOPS.file, row);
    px_buffer_put(&out->text, "\n");
    px_term_style(out, "1;4");
    px_buffer_printable(&out->text, file);
    px_buffer_printf(&out->text, "%s%s in ", *file ? ":" : "line ",
                     px_fixed(px_get_number(table, PX_LOOPS.line, row), 0).text);
    px_buffer_printable(&out->text, px_get_text(table, PX_LOOPS.procedure, row));
    px_term_style(out, "0");
    px_buffer_printf(&out->text, ", %s %% of the samples\n",
                     px_fixed(px_get_number(table, PX_LOOPS.percent, row), 1).text);
}

static void put_hot_loops(px_out *out, const proffx_table *table) {
    for (size_t row = 0, next = 0, answer = 0; row < proffx_table_row_count(table) && px_out_drain(out);
         row++) {
        put_heading(out, table, row);
        put_cell(out, "note", px_get_text(table, PX_LOOPS.note, row));
        put_cell(out, "reason", px_get_text(table, PX_LOOPS.reason, row));
        put_answers(out, px_get_part(table, &PX_ANSWERS.schema), row, &answer);
        put_source(out, px_get_part(table, &PX_SOURCE.schema), row, &next);
    }
}

static void put_codes(px_out *out, const proffx_table *table) {
    const proffx_table *codes = px_get_part(table, &PX_CODES.schema);
    for (size_t row = 0; row < proffx_table_row_count(codes) && px_out_drain(out); row++) {
        px_buffer text = {0};
        px_buffer_printable(&text, px_get_text(codes, PX_CODES.code, row));
        px_buffer_put(&text, " ");
        px_buffer_printable(&text, px_get_text(codes, PX_CODES.text, row));
        px_buffer_put(&out->text, row ? "" : "\n");
        px_term_wrap(out, &text, 0, PX_TERM_MARGIN - 2);
    }
}

static void put_obstacles(px_out *out, const proffx_table *table) {
    const proffx_table *techniques = px_get_part(table, &PX_TECHNIQUES.schema);
    size_t causes = proffx_table_find_column(techniques, PX_TECHNIQUES.cause.name);
    for (size_t i = 0; i < proffx_table_dictionary_size(techniques, causes); i++) {
        px_buffer_printf(&out->text, "\n%s\n", proffx_table_dictionary_entry(techniques, causes, i));
        put_techniques(out, techniques, proffx_table_dictionary_entry(techniques, causes, i));
    }
}

static void put_alarm(px_out *out, const char *sentence) {
    px_buffer text = {0};
    if (!*sentence)
        return;
    px_buffer_printable(&text, sentence);
    px_term_wrap(out, &text, 0, 0);
    px_buffer_put(&out->text, "\n");
}

void px_text_loops(px_out *out, const proffx_table *table) {
    put_alarm(out, px_get_attribute(table, PX_LOOPS_UNOPTIMISED));
    bool hot = *px_get_text(table, PX_LOOPS.match, 0) != '\0';
    uint64_t hidden =
        UINT64_MAX << proffx_table_find_column(table, hot ? PX_LOOPS.codes.name : PX_LOOPS.reason.name);
    if (!hot)
        hidden |= UINT64_C(1) << proffx_table_find_column(table, PX_LOOPS.cost.name) |
                  UINT64_C(1) << proffx_table_find_column(table, PX_LOOPS.percent.name);
    px_text_table_without(out, table, hidden);
    if (hot) {
        put_hot_loops(out, table);
    } else {
        put_codes(out, table);
        put_obstacles(out, table);
    }
}
