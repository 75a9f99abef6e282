/* --stats: the spread of each value over the rows of a region. */
#include "base/memory.h"
#include "stats/statistics.h"
#include "summary/spans.h"

#include <math.h>

static bool exceeds(const px_column *column, size_t a, size_t b) {
    if (column->type == PROFFX_TYPE_U64)
        return ((const uint64_t *)column->values)[a] > ((const uint64_t *)column->values)[b];
    if (column->type == PROFFX_TYPE_I64)
        return ((const int64_t *)column->values)[a] > ((const int64_t *)column->values)[b];
    return ((const double *)column->values)[a] > ((const double *)column->values)[b];
}

static void summarize_column(const proffx_table *values, size_t column, px_span span, double *scratch,
                             proffx_table *table) {
    size_t count = 0, highest = span.first, region_keys = px_region_key_count(values);
    double least = NAN;
    for (size_t row = span.first; row < span.end; row++) {
        double value = proffx_table_number(values, column, row);
        if (isnan(value))
            continue;
        if (count == 0 || exceeds(&values->columns[column], row, highest))
            highest = row;
        least = fmin(least, value);
        scratch[count++] = value;
    }
    double mean = px_mean(scratch, count);
    for (size_t key = 0; key < region_keys; key++)
        px_table_put_copy(table, values, key, span.first);
    px_table_put_text(table, values->columns[column].name);
    px_table_put_text(table, values->columns[column].unit);
    px_table_put_u64(table, count);
    px_table_put_f64(table, least);
    px_table_put_f64(table, px_median(scratch, count));
    px_table_put_f64(table, mean);
    px_table_put_f64(table, proffx_table_number(values, column, highest));
    for (size_t key = region_keys; key < values->key_count; key++) {
        if (count)
            px_table_put_copy(table, values, key, highest);
        else
            px_table_put_missing(table, PX_MISSING_NOT_APPLICABLE);
    }
}

static void add_columns(const proffx_table *values, proffx_table *table) {
    static const char *const figures[] = {"min", "median", "mean", "max"};
    for (size_t key = 0; key < px_region_key_count(values); key++)
        px_table_add_key(table, values->columns[key].name, values->columns[key].type);
    px_table_add_key(table, "name", PROFFX_TYPE_STRING);
    px_table_add_column(table, "unit", PROFFX_TYPE_STRING, NULL);
    px_table_add_column(table, "count", PROFFX_TYPE_U64, NULL);
    for (size_t i = 0; i < PX_COUNT(figures); i++)
        px_table_add_column(table, figures[i], PROFFX_TYPE_F64, NULL);
    for (size_t key = px_region_key_count(values); key < values->key_count; key++) {
        char name[64];
        snprintf(name, sizeof name, "max_%s", values->columns[key].name);
        px_table_add_column(table, name, values->columns[key].type, NULL);
    }
}

proffx_status proffx_summarize(const proffx_table *values, proffx_table **table, proffx_error *error) {
    *table = NULL;
    if (px_region_key_count(values) == 0)
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "only a table with a region column can be summarized");
    proffx_table *result = px_table_new("stats");
    double *scratch = px_array(values->row_count, sizeof *scratch);
    add_columns(values, result);
    for (px_span span = {0}; scratch && px_next_region(values, &span);)
        for (size_t column = values->key_count; column < values->column_count; column++)
            if (values->columns[column].type != PROFFX_TYPE_STRING)
                summarize_column(values, column, span, scratch, result);
    px_table_copy_attributes(result, values);
    px_table_warn_all(result, &values->warnings);
    proffx_status status = scratch ? PROFFX_OK : px_no_memory(error);
    free(scratch);
    return px_table_finish(result, status, table, error);
}
