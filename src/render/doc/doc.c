#include "render/doc/doc.h"

#include "base/memory.h"
#include "render/cells.h"
#include "render/words/names.h"

#include <stdarg.h>
#include <string.h>

enum { DIGITS = 5 };

void px_doc_begin(px_doc *doc, px_buffer *title) {
    doc->writer->begin(doc, px_buffer_text(title));
    px_out_release(doc->out, title);
}

void px_doc_section(px_doc *doc, px_buffer *heading, size_t anchor) {
    doc->writer->section(doc, px_buffer_text(heading), anchor);
    px_out_release(doc->out, heading);
}

void px_doc_region(px_doc *doc, const proffx_table *table, size_t row, size_t anchor) {
    px_buffer heading = {0};
    px_region_title(&heading, table, row);
    px_doc_section(doc, &heading, anchor);
}

void px_doc_paragraph(px_doc *doc, px_tone tone, px_buffer *text) {
    if (text->length)
        doc->writer->paragraph(doc, tone, px_buffer_text(text));
    px_out_release(doc->out, text);
}

void px_doc_item(px_doc *doc, const char *title, px_tone tone, px_buffer *text) {
    if (text->length)
        doc->writer->item(doc, title, tone, px_buffer_text(text), SIZE_MAX);
    px_out_release(doc->out, text);
}

void px_doc_line(px_doc *doc, px_line line, px_buffer *text) {
    doc->writer->line(doc, line, px_buffer_text(text));
    px_out_release(doc->out, text);
}

void px_doc_say(px_doc *doc, px_tone tone, const char *format, ...) {
    px_buffer text = {0};
    char *raw;
    va_list arguments;
    va_start(arguments, format);
    text.failed = vasprintf(&raw, format, arguments) < 0;
    va_end(arguments);
    if (!text.failed) {
        px_buffer_printable(&text, raw);
        free(raw);
    }
    px_doc_paragraph(doc, tone, &text);
}

void px_doc_cell(px_doc *doc, const char *title, const char *text) {
    px_buffer printable = {0};
    px_buffer_printable(&printable, text);
    px_doc_item(doc, title, PX_LITERAL, &printable);
}

bool px_holds_anything(px_slice rows, const px_shown *shown) {
    size_t column = proffx_table_find_column(rows.table, shown->name);
    for (size_t row = rows.first; row < rows.end; row++)
        if (!proffx_table_missing_reason(rows.table, column, row))
            return true;
    return false;
}

void px_doc_table(px_doc *doc, px_grid grid) {
    size_t count = 0;
    while (grid.columns[count].name)
        count++;
    px_shown *kept = px_zeroed(count + 1, sizeof *kept), *next = kept;
    for (size_t i = 0; kept && i < count; i++)
        if (grid.whole || px_holds_anything(grid.rows, &grid.columns[i]))
            *next++ = grid.columns[i];
    grid.columns = kept;
    if (next != kept)
        doc->writer->table(doc, &grid);
    doc->out->text.failed |= !kept;
    free(kept);
}

void px_say_briefly(px_buffer *text, const proffx_table *table, size_t column, size_t row, int digits) {
    if (proffx_table_column_type(table, column) == PROFFX_TYPE_F64 &&
        proffx_table_number(table, column, row) >= 1e7)
        px_buffer_put(text, px_short_form(proffx_table_number(table, column, row)).text);
    else
        px_say_cell(text, table, column, row, digits);
}

/* Values that were asked for by name get more digits than an analysis needs. */
static int digits_of(const proffx_table *table) {
    static const char *const values[] = {"get", "export", "records", "stats"};
    for (size_t i = 0; i < PX_COUNT(values); i++)
        if (strcmp(proffx_table_kind(table), values[i]) == 0)
            return 2 * DIGITS;
    return DIGITS;
}

/* A whole table can have thousands of columns, so the likeliest place of a name is tried first. */
size_t px_column_of(const px_grid *grid, const px_shown *shown) {
    size_t place = (size_t)(shown - grid->columns);
    return shown->name == proffx_table_column_name(grid->rows.table, place)
               ? place
               : proffx_table_find_column(grid->rows.table, shown->name);
}

void px_say_shown(px_buffer *text, const px_grid *grid, const px_shown *shown, size_t column, size_t row) {
    const proffx_table *table = grid->rows.table;
    const char *name = shown->in_words ? proffx_table_string(table, column, row) : NULL;
    const char *words = name ? px_words_for(name) : NULL;
    if (words)
        px_buffer_put(text, words);
    else if (grid->whole)
        px_say_cell(text, table, column, row, digits_of(table));
    else
        px_say_briefly(text, table, column, row, DIGITS - 1);
}

void px_doc_word(const px_doc *doc, px_buffer *worded, px_tone tone, const char *text) {
    if (tone == PX_PLAIN || tone == PX_LEAD)
        px_say_in_words(worded, text, doc->answer);
    else
        px_buffer_put(worded, text);
}

px_out *px_doc_canvas(px_doc *doc) {
    if (doc->writer->is_page)
        doc->writer->make_room(doc);
    return doc->writer->is_page ? doc->out : NULL;
}

bool px_doc_has_room(px_doc *doc, size_t sections, size_t most) {
    return px_out_drain(doc->out) && (!doc->writer->is_page || sections < most);
}

void px_doc_more_regions(px_doc *doc, px_slice last) {
    doc->writer->end_section(doc);
    if (last.end < proffx_table_row_count(last.table))
        px_doc_say(doc, PX_ASIDE, "More regions are left out here; --format json has all.");
}
