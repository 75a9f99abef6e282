/* Compiled loops: a table, then each hot loop with its source, or else the meaning of each code. */
#include "render/views/views.h"

#include "base/memory.h"
#include "base/number.h"
#include "render/words/advice.h"
#include "table/loops.h"

#include <string.h>

enum { MOST_SOURCE_LINES = 16, TAB_WIDTH = 4, MOST_COLUMNS = 64 };

static void put_technique(px_doc *doc, const proffx_table *techniques, size_t row, const char *title) {
    px_buffer text = {0};
    px_say_technique(&text, techniques, row);
    px_say_spellings(&text, techniques, row);
    px_doc_item(doc, title, PX_LITERAL, &text);
}

/* Steps `*next` over the hot loop's. */
static void put_answers(px_doc *doc, const proffx_table *techniques, size_t loop, size_t *next) {
    for (size_t first = *next; px_get_number(techniques, PX_ANSWERS.row, *next) == (double)loop; ++*next)
        put_technique(doc, techniques, *next, *next > first ? "or" : "try");
}

static void put_techniques(px_doc *doc, const proffx_table *techniques, const char *cause) {
    for (size_t row = 0, shown = 0; row < proffx_table_row_count(techniques); row++)
        if (strcmp(px_get_text(techniques, PX_TECHNIQUES.cause, row), cause) == 0)
            put_technique(doc, techniques, row, shown++ ? "or" : "try");
}

static void put_source_line(px_doc *doc, const proffx_table *source, size_t row) {
    px_buffer plain = {0}, line = {0};
    for (const char *at = px_get_text(source, PX_SOURCE.text, row); *at; at++)
        *at == '\t' ? px_buffer_repeat(&plain, " ", TAB_WIDTH) : px_buffer_add(&plain, at, 1);
    px_buffer_printf(&line, "%8s |%s", px_fixed(px_get_number(source, PX_SOURCE.line, row), 0).text,
                     plain.length ? " " : "");
    px_buffer_printable(&line, px_buffer_text(&plain));
    px_doc_line(doc, (px_line){0}, &line);
    px_out_release(doc->out, &plain);
}

/* Steps `*next` over the loop's lines. */
static void put_source(px_doc *doc, const proffx_table *source, size_t loop, size_t *next) {
    size_t count = 0;
    for (; px_get_number(source, PX_SOURCE.row, *next) == (double)loop; ++*next)
        if (count++ < MOST_SOURCE_LINES)
            put_source_line(doc, source, *next);
    if (count > MOST_SOURCE_LINES)
        px_doc_say(doc, PX_ASIDE, "(%zu more)", count - MOST_SOURCE_LINES);
}

static void put_heading(px_doc *doc, const proffx_table *table, size_t row) {
    const char *file = px_get_text(table, PX_LOOPS.file, row);
    px_buffer text = {0};
    px_buffer_printable(&text, file);
    px_buffer_printf(&text, "%s%s in ", *file ? ":" : "line ",
                     px_fixed(px_get_number(table, PX_LOOPS.line, row), 0).text);
    px_buffer_printable(&text, px_get_text(table, PX_LOOPS.procedure, row));
    px_buffer_printf(&text, ", %s %% of the samples",
                     px_fixed(px_get_number(table, PX_LOOPS.percent, row), 1).text);
    px_doc_section(doc, &text, PX_NO_ANCHOR);
}

static void put_hot_loops(px_doc *doc, const proffx_table *table) {
    for (size_t row = 0, next = 0, answer = 0; row < proffx_table_row_count(table) && px_out_drain(doc->out);
         row++) {
        put_heading(doc, table, row);
        px_doc_cell(doc, "note", px_get_text(table, PX_LOOPS.note, row));
        px_doc_cell(doc, "reason", px_get_text(table, PX_LOOPS.reason, row));
        put_answers(doc, px_get_part(table, &PX_ANSWERS.schema), row, &answer);
        put_source(doc, px_get_part(table, &PX_SOURCE.schema), row, &next);
    }
}

static void put_codes(px_doc *doc, const proffx_table *table) {
    const proffx_table *codes = px_get_part(table, &PX_CODES.schema);
    doc->writer->end_section(doc);
    for (size_t row = 0; row < proffx_table_row_count(codes) && px_out_drain(doc->out); row++)
        px_doc_say(doc, PX_LITERAL, "%s %s", px_get_text(codes, PX_CODES.code, row),
                   px_get_text(codes, PX_CODES.text, row));
}

static void put_obstacles(px_doc *doc, const proffx_table *table) {
    const proffx_table *techniques = px_get_part(table, &PX_TECHNIQUES.schema);
    size_t causes = proffx_table_find_column(techniques, PX_TECHNIQUES.cause.name);
    for (size_t i = 0; i < proffx_table_dictionary_size(techniques, causes); i++) {
        doc->writer->section(doc, proffx_table_dictionary_entry(techniques, causes, i), PX_NO_ANCHOR);
        put_techniques(doc, techniques, proffx_table_dictionary_entry(techniques, causes, i));
    }
}

/* Without a profile there are no costs, and the codes stand for the reasons. */
static void put_table(px_doc *doc, const proffx_table *table, bool hot) {
    px_shown columns[MOST_COLUMNS] = {0}, *next = columns;
    size_t end = proffx_table_find_column(table, hot ? PX_LOOPS.codes.name : PX_LOOPS.reason.name);
    for (size_t i = 0; i < PX_MIN(end, MOST_COLUMNS - 1); i++) {
        const char *name = proffx_table_column_name(table, i);
        if (hot || (strcmp(name, PX_LOOPS.cost.name) != 0 && strcmp(name, PX_LOOPS.percent.name) != 0))
            next++->name = name;
    }
    px_doc_table(doc, (px_grid){px_whole(table), columns, .whole = true});
}

void px_view_loops(px_doc *doc, const proffx_table *table) {
    bool hot = *px_get_text(table, PX_LOOPS.match, 0) != '\0';
    px_doc_say(doc, PX_LEAD, "%s", px_get_attribute(table, PX_LOOPS_UNOPTIMISED));
    doc->writer->end_section(doc);
    put_table(doc, table, hot);
    if (hot) {
        put_hot_loops(doc, table);
    } else {
        put_codes(doc, table);
        put_obstacles(doc, table);
    }
}
