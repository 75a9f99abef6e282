/* CommonMark, with GitHub's tables. */
#include "render/doc/doc.h"

#include "base/text.h"
#include "render/words/names.h"

#include <string.h>

enum { STARTED = 1, ITEMS = 2, LINES = 4 };

/* Within a word, an underscore means nothing. */
static bool is_markup(const char *text, const char *at) {
    if (*at == '_')
        return at == text || !px_is_alphanumeric(at[-1]) || !px_is_alphanumeric(at[1]);
    if (*at == '.' || *at == ')')
        return at > text && at[1] == ' ' && text + strspn(text, "0123456789") == at;
    return strchr("\\`*[]<>|#&~$", *at) || (at == text && strchr("-+=", *at) && !px_is_digit(at[1]) && at[1]);
}

static void escape(px_buffer *out, const char *text) {
    for (const char *at = text; *at; at++) {
        px_buffer_put(out, is_markup(text, at) ? "\\" : "");
        px_buffer_add(out, at, 1);
    }
}

static void put_text(px_doc *doc, px_tone tone, const char *text) {
    px_buffer worded = {0};
    px_doc_word(doc, &worded, tone, text);
    escape(&doc->out->text, px_buffer_text(&worded));
    px_out_release(doc->out, &worded);
}

/* Its delimiter is longer than any run of backticks in it. */
static void put_code(px_buffer *out, const char *text) {
    size_t ticks = 0;
    for (const char *at = text; (at = strchr(at, '`')) != NULL; at++)
        ticks++;
    px_buffer_repeat(out, "`", ticks + 1);
    px_buffer_printf(out, ticks ? " %s " : "%s", text);
    px_buffer_repeat(out, "`", ticks + 1);
}

/* Starts a block, or goes on with one of that kind. */
static px_buffer *enter(px_doc *doc, unsigned kind) {
    px_buffer *out = &doc->out->text;
    if (!(doc->open & kind))
        px_buffer_printf(out, "%s%s%s", doc->open & LINES ? "```\n" : "", doc->open ? "\n" : "",
                         kind == LINES ? "```text\n" : "");
    doc->open = STARTED | kind;
    return out;
}

static void put_block(px_doc *doc, const char *opening, px_tone tone, const char *text) {
    px_buffer_put(enter(doc, 0), opening);
    put_text(doc, tone, text);
    px_buffer_put(&doc->out->text, "\n");
}

static void begin(px_doc *doc, const char *title) {
    put_block(doc, "# ", PX_LITERAL, title);
}

static void section(px_doc *doc, const char *heading, size_t anchor) {
    (void)anchor;
    put_block(doc, "## ", PX_LITERAL, heading);
}

static void end_section(px_doc *doc) {
    px_buffer_put(&doc->out->text, doc->open & LINES ? "```\n" : "");
    doc->open &= STARTED;
}

static void paragraph(px_doc *doc, px_tone tone, const char *text) {
    put_block(doc, "", tone, text);
}

static px_buffer *put_bullet(px_doc *doc, const char *title) {
    px_buffer *out = enter(doc, ITEMS);
    px_buffer_put(out, *title ? "- **" : "- ");
    escape(out, title);
    px_buffer_put(out, *title ? ":** " : "");
    return out;
}

static void item(px_doc *doc, const char *title, px_tone tone, const char *text, size_t most_lines) {
    (void)most_lines;
    put_bullet(doc, title);
    put_text(doc, tone, text);
    px_buffer_put(&doc->out->text, "\n");
}

static void field(px_doc *doc, const char *name, const char *value) {
    item(doc, name, PX_LITERAL, value, SIZE_MAX);
}

static void code(px_doc *doc, const char *language, const char *text, size_t most_lines) {
    (void)most_lines;
    px_buffer *out = enter(doc, ITEMS);
    px_buffer_printf(out, "  - %s%s", language, *language ? ": " : "");
    put_code(out, text);
    px_buffer_put(out, "\n");
}

static void command(px_doc *doc, const char *title, const char *text) {
    put_code(put_bullet(doc, title), text);
    px_buffer_put(&doc->out->text, "\n");
}

static void line(px_doc *doc, px_line how, const char *text) {
    px_buffer *out = enter(doc, LINES);
    if (how.title)
        px_buffer_printf(out, "%-9s", how.title);
    px_buffer_printf(out, "%s%s", text, how.bar ? "  " : "");
    px_buffer_repeat(out, "#", how.bar);
    px_buffer_put(out, "\n");
}

static void put_cell(px_out *out, px_buffer *cell, const char *stress) {
    px_buffer_printf(&out->text, "| %s", stress);
    escape(&out->text, px_buffer_text(cell));
    px_buffer_printf(&out->text, "%s ", stress);
    px_out_release(out, cell);
}

static void put_headings(px_out *out, const px_grid *grid) {
    const proffx_table *table = grid->rows.table;
    for (const px_shown *shown = grid->columns; shown->name; shown++) {
        const char *unit = proffx_table_column_unit(table, proffx_table_find_column(table, shown->name));
        px_buffer cell = {0};
        if (grid->whole || shown->heading)
            px_buffer_printable(&cell, shown->heading ? shown->heading : shown->name);
        else
            px_say_name(&cell, shown->name);
        px_buffer_put(&cell, *unit ? " (" : "");
        px_buffer_printable(&cell, unit);
        px_buffer_put(&cell, *unit ? ")" : "");
        put_cell(out, &cell, "");
    }
    px_buffer_put(&out->text, "|\n");
    for (const px_shown *shown = grid->columns; shown->name; shown++)
        px_buffer_put(&out->text,
                      proffx_table_column_type(table, proffx_table_find_column(table, shown->name)) ==
                              PROFFX_TYPE_STRING
                          ? "|---"
                          : "|--:");
    px_buffer_put(&out->text, "|\n");
}

static void put_row(px_out *out, const px_grid *grid, size_t row) {
    bool best = grid->is_best && grid->is_best(grid->rows.table, row);
    for (const px_shown *shown = grid->columns; shown->name; shown++) {
        px_buffer cell = {0};
        px_say_shown(&cell, grid, shown, px_column_of(grid, shown), row);
        put_cell(out, &cell, best && shown == grid->columns ? "**" : "");
    }
    px_buffer_put(&out->text, "|\n");
}

static void table(px_doc *doc, const px_grid *grid) {
    enter(doc, 0);
    put_headings(doc->out, grid);
    for (size_t i = 0; i < px_slice_size(grid->rows) && px_out_drain(doc->out); i++)
        if (!grid->skipped || !grid->skipped[i])
            put_row(doc->out, grid, grid->rows.first + i);
}

/* It is pasted where the terminal's warnings do not follow. */
static void end(px_doc *doc) {
    end_section(doc);
    for (size_t i = 0; i < proffx_table_warning_count(doc->answer); i++)
        put_block(doc, "> Warning: ", PX_LITERAL, proffx_table_warning(doc->answer, i));
}

const px_writer px_markdown_writer = {false, begin,   section, end_section, paragraph, item, field,
                                      code,  command, line,    table,       NULL,      end};
