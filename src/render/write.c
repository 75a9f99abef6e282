/* The public entry points of output. */
#include "base/memory.h"
#include "render/data/forms.h"
#include "render/html/forms.h"
#include "render/text/forms.h"

#include <string.h>

enum { PIECE_ROWS = 4096 };

/* The first form that fits writes the table. One without a kind fits any. */
static const struct {
    proffx_format format;
    const char *kind;
    void (*write)(px_out *out, const proffx_table *table);
} forms[] = {
    {PROFFX_FORMAT_TABLE, "info", px_text_info},       {PROFFX_FORMAT_TABLE, "explain", px_text_explanation},
    {PROFFX_FORMAT_TABLE, "plan", px_text_plan},       {PROFFX_FORMAT_TABLE, "calls", px_text_calls},
    {PROFFX_FORMAT_TABLE, "check", px_text_check},     {PROFFX_FORMAT_TABLE, "report", px_text_report},
    {PROFFX_FORMAT_TABLE, "compare", px_text_compare}, {PROFFX_FORMAT_HTML, "compare", px_html_compare},
    {PROFFX_FORMAT_TABLE, "diff", px_text_diff},       {PROFFX_FORMAT_TABLE, "scale", px_text_scale},
    {PROFFX_FORMAT_TABLE, "loops", px_text_loops},     {PROFFX_FORMAT_TABLE, NULL, px_text_table},
    {PROFFX_FORMAT_CSV, NULL, px_csv_table},           {PROFFX_FORMAT_JSON, "report", px_json_report},
    {PROFFX_FORMAT_JSON, NULL, px_json_table},         {PROFFX_FORMAT_FOLDED, "calls", px_folded_calls},
    {PROFFX_FORMAT_HTML, "report", px_html_report},    {PROFFX_FORMAT_HTML, "diff", px_html_diff},
    {PROFFX_FORMAT_HTML, "scale", px_html_scale},      {PROFFX_FORMAT_SVG, "calls", px_svg_calls},
    {PROFFX_FORMAT_SVG, "plot", px_svg_plot},
};

proffx_status proffx_table_write(const proffx_table *table, proffx_format format, FILE *stream,
                                 proffx_error *error) {
    px_out out = {.stream = stream, .color = format == PROFFX_FORMAT_COLOR_TABLE};
    const char *kind = proffx_table_kind(table);
    for (size_t i = 0; i < PX_COUNT(forms); i++) {
        if (forms[i].format == (out.color ? PROFFX_FORMAT_TABLE : format) &&
            (!forms[i].kind || strcmp(forms[i].kind, kind) == 0)) {
            forms[i].write(&out, table);
            return px_out_finish(&out, error);
        }
    }
    return px_fail(error, PROFFX_ERROR_ARGUMENT, "'%s' cannot be written in this format", kind);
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
