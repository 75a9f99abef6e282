/* Compiled loops: a table, then each hot loop with its source, or else the meaning of each code. */
#include "render/views/views.h"

#include "base/memory.h"
#include "base/number.h"
#include "render/words/advice.h"
#include "table/loops.h"

#include <string.h>

enum { MOST_SOURCE_LINES = 16, TAB_WIDTH = 4, MOST_COLUMNS = 64 };

static void put_technique(px_doc *doc, const proffx_table *table, size_t row, const char *title) {
    const proffx_table *techniques = px_get_part(table, &PX_ANSWERS.schema);
    px_buffer text = {0};
    px_say_technique(&text, techniques, row);
    px_say_spellings(&text, techniques, row, px_dialects_in(table));
    px_doc_item(doc, title, PX_LITERAL, &text);
}

/* Steps `*next` over the hot loop's. */
static void put_answers(px_doc *doc, const proffx_table *table, size_t loop, size_t *next) {
    const proffx_table *techniques = px_get_part(table, &PX_ANSWERS.schema);
    for (size_t first = *next; px_get_number(techniques, PX_ANSWERS.row, *next) == (double)loop; ++*next)
        put_technique(doc, table, *next, *next > first ? "or" : "try");
}

static void put_techniques(px_doc *doc, const proffx_table *table, const char *cause) {
    const proffx_table *techniques = px_get_part(table, &PX_ANSWERS.schema);
    for (size_t row = 0, shown = 0; row < proffx_table_row_count(techniques); row++)
        if (strcmp(px_get_text(techniques, PX_TECHNIQUES.cause, row), cause) == 0)
            put_technique(doc, table, row, shown++ ? "or" : "try");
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
        put_answers(doc, table, row, &answer);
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

static void put_reasons(px_doc *doc, const proffx_table *table) {
    doc->writer->end_section(doc);
    for (size_t row = 0; row < proffx_table_row_count(table) && px_out_drain(doc->out); row++)
        if (*px_get_text(table, PX_LOOPS.reason, row))
            px_doc_say(doc, PX_LITERAL, "%s:%s %s", px_get_text(table, PX_LOOPS.file, row),
                       px_fixed(px_get_number(table, PX_LOOPS.line, row), 0).text,
                       px_get_text(table, PX_LOOPS.reason, row));
}

static void put_obstacles(px_doc *doc, const proffx_table *table) {
    const proffx_table *techniques = px_get_part(table, &PX_TECHNIQUES.schema);
    size_t causes = proffx_table_find_column(techniques, PX_TECHNIQUES.cause.name);
    for (size_t i = 0; i < proffx_table_dictionary_size(techniques, causes); i++) {
        doc->writer->section(doc, proffx_table_dictionary_entry(techniques, causes, i), PX_NO_ANCHOR);
        put_techniques(doc, table, proffx_table_dictionary_entry(techniques, causes, i));
    }
}

static bool is_empty(const proffx_table *table, size_t column) {
    const uint8_t *missing = proffx_table_missing(table, column);
    size_t rows = proffx_table_row_count(table);
    return !rows || (missing && !memchr(missing, 0, rows));
}

/* Without a profile there are no costs. Fujitsu's codes stand for the reasons; the other compilers have none,
 * and leave many columns empty. */
static void put_table(px_doc *doc, const proffx_table *table, bool hot, bool coded) {
    px_shown columns[MOST_COLUMNS] = {0}, *next = columns;
    size_t end = proffx_table_find_column(table, hot || !coded ? PX_LOOPS.codes.name : PX_LOOPS.reason.name);
    for (size_t i = 0; i < PX_MIN(end, MOST_COLUMNS - 1); i++) {
        const char *name = proffx_table_column_name(table, i);
        if ((hot || (strcmp(name, PX_LOOPS.cost.name) != 0 && strcmp(name, PX_LOOPS.percent.name) != 0)) &&
            (coded || !is_empty(table, i)))
            next++->name = name;
    }
    if (next > columns)
        px_doc_table(doc, (px_grid){px_whole(table), columns, .whole = true});
}

void px_view_loops(px_doc *doc, const proffx_table *table) {
    bool hot = *px_get_text(table, PX_LOOPS.match, 0) != '\0';
    px_doc_say(doc, PX_LEAD, "%s", px_get_attribute(table, PX_LOOPS_UNOPTIMISED));
    doc->writer->end_section(doc);
    bool coded = !*px_get_attribute(table, PX_TECHNIQUES_COMPILER);
    put_table(doc, table, hot, coded);
    if (hot) {
        put_hot_loops(doc, table);
    } else {
        (coded ? put_codes : put_reasons)(doc, table);
        put_obstacles(doc, table);
    }
}
