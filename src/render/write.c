/* The public entry points of output. */
#include "render/output.h"

#include "base/memory.h"

#include <errno.h>

enum { DRAIN_BYTES = 128 << 10, PIECE_ROWS = 4096 };

static void write_out(px_out *out) {
    errno = 0;
    if (!out->failure && !out->text.failed && out->text.length &&
        fwrite(out->text.bytes, 1, out->text.length, out->stream) != out->text.length)
        out->failure = errno ? errno : EIO;
    out->text.length = 0;
}

bool px_out_drain(px_out *out) {
    if (out->text.length >= DRAIN_BYTES)
        write_out(out);
    return !out->failure && !out->text.failed;
}

proffx_status px_out_finish(px_out *out, proffx_error *error) {
    write_out(out);
    bool no_memory = out->text.failed;
    px_buffer_clear(&out->text);
    if (!out->failure && fflush(out->stream) != 0)
        out->failure = errno;
    if (no_memory || out->failure == ENOMEM)
        return px_no_memory(error);
    return out->failure ? px_fail_errno(error, NULL, "write the output", out->failure) : PROFFX_OK;
}

proffx_status proffx_table_write(const proffx_table *table, proffx_format format, FILE *stream,
                                 proffx_error *error) {
    px_out out = {.stream = stream, .color = format == PROFFX_FORMAT_COLOR_TABLE};
    if (format == PROFFX_FORMAT_TABLE || format == PROFFX_FORMAT_COLOR_TABLE) {
        px_text_write(&out, table);
    } else if (format == PROFFX_FORMAT_CSV) {
        px_csv_begin(&out, table);
        px_csv_rows(&out, table);
    } else if (format == PROFFX_FORMAT_JSON) {
        px_json_begin(&out, table);
        px_json_rows(&out, table, true);
        /* A report's rows also stand under their own name, beside its parts. */
        if (px_is_kind(table, "report")) {
            px_buffer_put(&out.text, "\n],\n\"regions\": [");
            px_json_rows(&out, table, true);
        }
        px_json_end(&out, table);
    } else if (format == PROFFX_FORMAT_HTML && px_is_kind(table, "report")) {
        px_report_html(&out, table);
    } else if (format == PROFFX_FORMAT_HTML && px_is_kind(table, "diff")) {
        px_diff_html(&out, table);
    } else if (format == PROFFX_FORMAT_HTML && px_is_kind(table, "scale")) {
        px_scale_html(&out, table);
    } else if (format == PROFFX_FORMAT_FOLDED && px_is_kind(table, "calls")) {
        px_calls_folded(&out, table);
    } else if (format == PROFFX_FORMAT_SVG && px_is_kind(table, "calls")) {
        px_calls_svg(&out, table, true);
    } else {
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "'%s' cannot be written in this format",
                       proffx_table_kind(table));
    }
    return px_out_finish(&out, error);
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
