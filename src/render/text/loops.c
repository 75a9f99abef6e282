/* Compiled loops: a table, then each hot loop with its source, or else the meaning of each code. */
#include "render/text/forms.h"

#include "base/number.h"
#include "base/text.h"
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

static void put_technique(px_out *out, const proffx_table *techniques, size_t row, const char *title,
                          const char *file) {
    const char *suffix = strrchr(file, '.');
    bool fortran = suffix && px_lower(suffix[1]) == 'f';
    px_buffer text = {0};
    px_say_technique(&text, techniques, row);
    for (size_t i = 0; i < PX_LANGUAGE_COUNT; i++) {
        px_language language = px_language_at(i);
        const char *spelling = px_get_text(techniques, language.column, row);
        if (*spelling &&
            (!*file || fortran == (strcmp(language.column.name, PX_TECHNIQUES.fortran.name) == 0)))
            px_buffer_printf(&text, " %s: %s.", language.title, spelling);
    }
    put_item(out, title, &text);
}

/* In the language of the file, or in all if that is "". */
static void put_techniques(px_out *out, const proffx_table *loops, const char *cause, const char *file) {
    const proffx_table *techniques = px_get_part(loops, &PX_TECHNIQUES.schema);
    for (size_t row = 0, shown = 0; row < proffx_table_row_count(techniques); row++)
        if (strcmp(px_get_text(techniques, PX_TECHNIQUES.cause, row), cause) == 0)
            put_technique(out, techniques, row, shown++ ? "or" : "try", file);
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
    for (size_t row = 0, next = 0; row < proffx_table_row_count(table) && px_out_drain(out); row++) {
        put_heading(out, table, row);
        put_cell(out, "note", px_get_text(table, PX_LOOPS.note, row));
        put_cell(out, "reason", px_get_text(table, PX_LOOPS.reason, row));
        put_techniques(out, table, px_get_text(table, PX_LOOPS.obstacle, row),
                       px_get_text(table, PX_LOOPS.file, row));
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
        put_techniques(out, table, proffx_table_dictionary_entry(techniques, causes, i), "");
    }
}

void px_text_loops(px_out *out, const proffx_table *table) {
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
