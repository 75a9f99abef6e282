#include "render/data/rows.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/parallel.h"
#include "table/table.h"

#include <string.h>

enum { SHORT_PIECE = 32 };
/* Rows are spelt in slices, side by side, each of at most this many bytes. */
enum { SLICE_BYTES = 4 << 20, MOST_SLICES = 8 };

/* Everything but the numbers is spelt once, into one buffer. */
typedef struct snippet {
    size_t offset, length;
} snippet;

typedef struct column_plan {
    proffx_type type;
    const void *values;
    const uint8_t *missing;
    snippet before;
    snippet *strings;
} column_plan;

typedef struct row_plan {
    column_plan *columns;
    size_t count, rows, widest_row;
    px_buffer snippets;
} row_plan;

static bool plan_column(row_plan *plan, const px_dialect *style, const proffx_table *table, size_t index) {
    column_plan *column = &plan->columns[index];
    size_t entries = proffx_table_dictionary_size(table, index), widest = PX_NUMBER_SIZE;
    column->type = proffx_table_column_type(table, index);
    column->missing = proffx_table_missing(table, index);
    column->values = column->type == PROFFX_TYPE_U64   ? (const void *)proffx_table_u64(table, index)
                     : column->type == PROFFX_TYPE_I64 ? (const void *)proffx_table_i64(table, index)
                     : column->type == PROFFX_TYPE_F64 ? (const void *)proffx_table_f64(table, index)
                                                       : (const void *)proffx_table_codes(table, index);
    column->before.offset = plan->snippets.length;
    style->before_cell(&plan->snippets, table, index);
    column->before.length = plan->snippets.length - column->before.offset;
    if (column->type == PROFFX_TYPE_STRING && !(column->strings = px_array(entries, sizeof *column->strings)))
        return false;
    for (size_t i = 0; column->strings && i < entries; i++) {
        size_t offset = plan->snippets.length;
        style->string(&plan->snippets, proffx_table_dictionary_entry(table, index, i));
        column->strings[i] = (snippet){offset, plan->snippets.length - offset};
        widest = PX_MAX(widest, column->strings[i].length);
    }
    plan->widest_row += column->before.length + widest;
    return true;
}

/* Short pieces are copied as 32 bytes, which needs no call. Both buffers have that much to spare. */
static inline char *copy(char *at, const char *snippets, snippet piece) {
    memcpy(at, snippets + piece.offset, SHORT_PIECE);
    if (piece.length > SHORT_PIECE)
        memcpy(at, snippets + piece.offset, piece.length);
    return at + piece.length;
}

static char *write_row(char *at, const row_plan *plan, const px_dialect *style, size_t row) {
    const char *snippets = plan->snippets.bytes;
    /* Hundreds of columns are more streams than a CPU follows by itself. */
    size_t ahead = PX_MIN(row + 8, plan->rows - 1);
    for (const column_plan *column = plan->columns, *end = column + plan->count; column < end; column++) {
        at = copy(at, snippets, column->before);
        if (column->missing && column->missing[row]) {
            at = stpcpy(at, style->missing);
        } else if (column->strings) {
            at = copy(at, snippets, column->strings[((const uint32_t *)column->values)[row]]);
        } else {
            __builtin_prefetch((const uint64_t *)column->values + ahead, 0, 2);
            at += column->type == PROFFX_TYPE_U64 ? px_write_u64(at, ((const uint64_t *)column->values)[row])
                  : column->type == PROFFX_TYPE_F64
                      ? px_write_real(at, ((const double *)column->values)[row])
                      : px_write_i64(at, ((const int64_t *)column->values)[row]);
        }
    }
    return stpcpy(at, style->after_row);
}

typedef struct batch {
    const row_plan *plan;
    const px_dialect *style;
    const char *before_first;
    size_t first_row, slice_rows;
    px_buffer slices[MOST_SLICES];
} batch;

static proffx_status write_slice(void *context, size_t index, proffx_error *error) {
    batch *work = context;
    /* A copy, so that threads do not write to one cache line. */
    px_buffer text = work->slices[index];
    size_t first = work->first_row + index * work->slice_rows;
    text.length = 0;
    for (size_t row = first; row < PX_MIN(first + work->slice_rows, work->plan->rows); row++) {
        char *at = px_buffer_room(&text, work->plan->widest_row);
        if (at)
            text.length +=
                (size_t)(write_row(stpcpy(at, row ? work->style->between_rows : work->before_first),
                                   work->plan, work->style, row) -
                         at);
    }
    work->slices[index] = text;
    return text.failed ? px_no_memory(error) : PROFFX_OK;
}

static void write_batches(px_out *out, batch *work, unsigned jobs) {
    work->slice_rows = SLICE_BYTES / work->plan->widest_row + 1;
    while (work->first_row < work->plan->rows && px_out_drain(out)) {
        size_t left = (work->plan->rows - work->first_row - 1) / work->slice_rows + 1;
        size_t count = PX_MIN(left, PX_MIN(jobs, MOST_SLICES));
        out->text.failed |= px_parallel(jobs, count, write_slice, work, NULL) != PROFFX_OK;
        for (size_t i = 0; i < count && px_out_drain(out); i++)
            px_buffer_add(&out->text, work->slices[i].bytes, work->slices[i].length);
        work->first_row += count * work->slice_rows;
    }
    for (size_t i = 0; i < MOST_SLICES; i++)
        px_buffer_clear(&work->slices[i]);
}

void px_write_rows(px_out *out, const proffx_table *table, const px_dialect *style, bool is_first) {
    row_plan plan = {.count = proffx_table_column_count(table),
                     .rows = proffx_table_row_count(table),
                     .widest_row = 16 + SHORT_PIECE};
    plan.columns = px_zeroed(plan.count, sizeof *plan.columns);
    bool sound = plan.columns != NULL;
    for (size_t i = 0; sound && i < plan.count; i++)
        sound = plan_column(&plan, style, table, i);
    px_buffer_repeat(&plan.snippets, " ", SHORT_PIECE);
    out->text.failed |= !sound || plan.snippets.failed;
    batch work = {.plan = &plan, .style = style, .before_first = is_first ? "" : style->between_rows};
    if (sound)
        write_batches(out, &work, PX_MAX(table->jobs, 1));
    for (size_t i = 0; plan.columns && i < plan.count; i++)
        free(plan.columns[i].strings);
    free(plan.columns);
    px_buffer_clear(&plan.snippets);
}
