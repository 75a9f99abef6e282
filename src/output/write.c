/* The public entry points of output. */
#include "base/memory.h"
#include "render/charts/charts.h"
#include "render/data/forms.h"
#include "render/views/views.h"

#include <string.h>

enum { PIECE_ROWS = 4096 };

/* In both lists, the first that fits writes the table. One without a kind fits any. */
static const struct {
    const char *kind;
    void (*say)(px_doc *doc, const proffx_table *table);
    bool has_page;
} views[] = {{"report", px_view_report, true}, {"diff", px_view_diff, true},
             {"scale", px_view_scale, true},   {"compare", px_view_compare, true},
             {"info", px_view_info, false},    {"explain", px_view_explanation, false},
             {"plan", px_view_plan, false},    {"calls", px_view_calls, false},
             {"check", px_view_check, false},  {"loops", px_view_loops, false},
             {"groups", px_view_groups, true}, {NULL, px_view_table, false}};

static const struct {
    proffx_format format;
    const char *kind;
    void (*write)(px_out *out, const proffx_table *table);
} forms[] = {{PROFFX_FORMAT_CSV, NULL, px_csv_table},    {PROFFX_FORMAT_JSON, "report", px_json_report},
             {PROFFX_FORMAT_JSON, NULL, px_json_table},  {PROFFX_FORMAT_FOLDED, "calls", px_folded_calls},
             {PROFFX_FORMAT_SVG, "calls", px_svg_calls}, {PROFFX_FORMAT_SVG, "plot", px_svg_plot}};

static bool write_document(px_out *out, const proffx_table *table, const px_writer *writer) {
    px_doc doc = {writer, out, table, 0};
    size_t i = 0;
    while (views[i].kind && strcmp(views[i].kind, proffx_table_kind(table)) != 0)
        i++;
    if (writer->is_page && !views[i].has_page)
        return false;
    views[i].say(&doc, table);
    writer->end(&doc);
    return true;
}

static bool write_as(px_out *out, const proffx_table *table, proffx_format format) {
    if (format == PROFFX_FORMAT_TABLE || format == PROFFX_FORMAT_COLOR_TABLE)
        return write_document(out, table, &px_text_writer);
    if (format == PROFFX_FORMAT_HTML || format == PROFFX_FORMAT_MARKDOWN)
        return write_document(out, table,
                              format == PROFFX_FORMAT_HTML ? &px_html_writer : &px_markdown_writer);
    for (size_t i = 0; i < PX_COUNT(forms); i++) {
        if (forms[i].format == format &&
            (!forms[i].kind || strcmp(forms[i].kind, proffx_table_kind(table)) == 0)) {
            forms[i].write(out, table);
            return true;
        }
    }
    return false;
}

proffx_status proffx_table_write(const proffx_table *table, proffx_format format, FILE *stream,
                                 proffx_error *error) {
    px_out out = {.stream = stream, .color = format == PROFFX_FORMAT_COLOR_TABLE};
    if (write_as(&out, table, format))
        return px_out_finish(&out, error);
    return px_fail(error, PROFFX_ERROR_ARGUMENT, "'%s' cannot be written in this format",
                   proffx_table_kind(table));
}

proffx_status proffx_table_render(const proffx_table *table, proffx_format format, char **text,
                                  proffx_error *error) {
    size_t size;
    *text = NULL;
    FILE *stream = open_memstream(text, &size);
    if (!stream)
        return px_no_memory(error);
    proffx_status status = proffx_table_write(table, format, stream, error);
    if ((fclose(stream) != 0 || !*text || status == PROFFX_ERROR_IO) && status != PROFFX_ERROR_ARGUMENT)
        status = px_no_memory(error);
    if (status != PROFFX_OK) {
        free(*text);
        *text = NULL;
    }
    return status;
}

void proffx_string_free(char *text) {
    free(text);
}

/* Leaves the last piece in `*piece`. */
static proffx_status write_pieces(proffx_cursor *cursor, bool json, px_out *out, proffx_table **piece,
                                  proffx_error *error) {
    (json ? px_json_begin : px_csv_begin)(out, *piece);
    for (bool is_first = true; px_out_drain(out); is_first = false) {
        proffx_table *next;
        if (json)
            px_json_rows(out, *piece, is_first);
        else
            px_csv_rows(out, *piece);
        PX_TRY(proffx_cursor_next(cursor, PIECE_ROWS, &next, error));
        if (!next)
            break;
        proffx_table_free(*piece);
        *piece = next;
    }
    if (json)
        px_json_end(out, *piece);
    return px_out_finish(out, error);
}

proffx_status proffx_cursor_write(proffx_cursor *cursor, proffx_format format, FILE *stream,
                                  proffx_table **last, proffx_error *error) {
    bool streams = format == PROFFX_FORMAT_CSV || format == PROFFX_FORMAT_JSON;
    px_out out = {.stream = stream};
    proffx_table *piece;
    proffx_status status = proffx_cursor_next(cursor, streams ? PIECE_ROWS : SIZE_MAX, &piece, error);
    if (piece)
        status = streams ? write_pieces(cursor, format == PROFFX_FORMAT_JSON, &out, &piece, error)
                         : proffx_table_write(piece, format, stream, error);
    px_buffer_clear(&out.text);
    if (last)
        *last = status == PROFFX_OK ? piece : NULL;
    if (!last || status != PROFFX_OK)
        proffx_table_free(piece);
    return status;
}
