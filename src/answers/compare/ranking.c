#include "answers/compare/ranking.h"

#include "answers/compare/columns.h"
#include "answers/compare/why.h"
#include "base/memory.h"
#include "base/text.h"

#include <math.h>

static bool lacks(const px_ranking *by, size_t row) {
    return proffx_table_missing_reason(by->state->rows, by->column, row) != NULL;
}

static double section_of(const px_ranking *by, size_t row) {
    return px_get_number(by->state->drawn, PX_COMPARED.section, row);
}

/* NaN for a name. A parameter of numbers may have kept its text. */
static double number_of(const px_ranking *by, size_t row) {
    const px_comparison *state = by->state;
    if (state->rows->columns[by->column].type != PROFFX_TYPE_STRING)
        return proffx_table_number(state->rows, by->column, row);
    return px_get_number(state->listing, PX_PROFILES.sort_number,
                         (size_t)px_get_number(state->drawn, PX_COMPARED.given, row));
}

/* Negative if x is the better or, where neither way is better, the less. */
static int compare_values(const px_ranking *by, size_t x, size_t y) {
    const proffx_table *rows = by->state->rows;
    double a = number_of(by, x), b = number_of(by, y);
    if (isnan(a) && rows->columns[by->column].type == PROFFX_TYPE_STRING)
        return px_text_compare_natural(proffx_table_string(rows, by->column, x),
                                       proffx_table_string(rows, by->column, y));
    return by->better == PX_HIGHER ? PX_ORDER(b, a) : PX_ORDER(a, b);
}

int px_compare_ranked(const px_ranking *by, size_t x, size_t y) {
    int order = PX_ORDER(section_of(by, x), section_of(by, y));
    order = order ? order : lacks(by, x) - lacks(by, y);
    if (order == 0 && !lacks(by, x))
        order = by->reversed ? compare_values(by, y, x) : compare_values(by, x, y);
    return order;
}

/* Equal ones stay as given. */
static int compare_rows(const void *a, const void *b, void *context) {
    size_t x = *(const size_t *)a, y = *(const size_t *)b;
    int order = px_compare_ranked(context, x, y);
    return order ? order : PX_ORDER(x, y);
}

static px_better direction_of(const px_comparison *state, size_t column) {
    px_better better = PX_NEITHER;
    for (size_t job = 0; better == PX_NEITHER && job < state->job_count; job++)
        better = px_noted_better(state->jobs[job].job, state->rows->columns[column].name);
    return better;
}

/* Sorting by a parameter or a text arranges the rows, but says nothing of which is best. */
static px_ranking choose(const px_comparison *state, const char *name, bool for_merit) {
    const proffx_table *rows = state->rows;
    size_t column = name ? px_column_named(rows, name) : PROFFX_NO_COLUMN;
    if (column == PROFFX_NO_COLUMN ||
        (for_merit && (column <= px_column_named(rows, PX_COMPARE.threads.name) ||
                       rows->columns[column].type == PROFFX_TYPE_STRING)))
        return (px_ranking){state, px_column_named(rows, PX_COMPARE.elapsed_median.name), PX_LOWER, false};
    return (px_ranking){state, column, direction_of(state, column), state->reversed && !for_merit};
}

static void sort_rows(size_t *order, px_ranking by) {
    qsort_r(order, by.state->rows->row_count, sizeof *order, compare_rows, &by);
}

px_ranking px_merit_of(const px_comparison *state) {
    return choose(state, state->query->sort, true);
}

static void mark(const px_comparison *state, px_number_column which, size_t row, uint64_t value) {
    px_column *column = &state->drawn->columns[proffx_table_find_column(state->drawn, which.name)];
    column->missing[row] = 0;
    ((uint64_t *)column->values)[row] = value;
}

/* Any figure is taken to vary between runs as the time does. */
static bool is_noise(const px_ranking *by, size_t x, size_t y) {
    const proffx_table *drawn = by->state->drawn;
    return compare_values(by, x, y) == 0 || fabs(log(number_of(by, x) / number_of(by, y))) <=
                                                px_joint_noise(px_get_number(drawn, PX_COMPARED.noise, x),
                                                               px_get_number(drawn, PX_COMPARED.noise, y));
}

/* `order` is best first. A region's only value is not the best of anything. */
static void mark_best(const px_comparison *state, const size_t *order, const px_ranking *by) {
    for (size_t i = 0; i + 1 < state->rows->row_count; i++) {
        double section = section_of(by, order[i]);
        if ((i && section_of(by, order[i - 1]) == section) || section_of(by, order[i + 1]) != section ||
            lacks(by, order[i + 1]))
            continue;
        bool tied = is_noise(by, order[i], order[i + 1]);
        mark(state, tied ? PX_COMPARED.tied : PX_COMPARED.best, order[i], 1);
        if (tied)
            mark(state, PX_COMPARED.tied, order[i + 1], 1);
    }
}

/* Returns how many rows of `order` stay. */
static size_t apply_limit(const px_comparison *state, size_t *order) {
    px_ranking by = {.state = state};
    size_t kept = 0, place = 0, limit = state->query->limit;
    double last = NAN;
    for (size_t i = 0; i < state->rows->row_count; i++) {
        place = section_of(&by, order[i]) == last ? place + 1 : 1;
        last = section_of(&by, order[i]);
        if (!limit || place <= limit)
            order[kept++] = order[i];
        else
            mark(state, PX_COMPARED.left_out, order[kept - 1], place - limit);
    }
    return kept;
}

/* Without a sort, reversing turns the order given round. */
static int compare_places(const void *a, const void *b, void *context) {
    const px_ranking *by = context;
    size_t x = *(const size_t *)a, y = *(const size_t *)b;
    int order = PX_ORDER(section_of(by, x), section_of(by, y));
    return order ? order : by->state->reversed ? PX_ORDER(y, x) : PX_ORDER(x, y);
}

static void copy_rows(proffx_table *table, const proffx_table *from, const size_t *order, size_t count) {
    for (size_t i = 0; i < from->column_count; i++)
        px_table_add_column(table, from->columns[i].name, from->columns[i].type, from->columns[i].unit);
    if (table)
        table->key_count = from->key_count;
    for (size_t row = 0; row < count; row++)
        for (size_t i = 0; i < from->column_count; i++)
            px_table_put_copy(table, from, i, order[row]);
}

static void arrange(const px_comparison *state, size_t *order, proffx_table *table) {
    static const char *const extremes[] = {[PX_NEITHER] = NULL, [PX_LOWER] = "least", [PX_HIGHER] = "most"};
    const char *name = state->query->sort;
    px_ranking merit = px_merit_of(state);
    for (size_t row = 0; row < state->rows->row_count; row++)
        order[row] = row;
    sort_rows(order, merit);
    if (merit.better != PX_NEITHER)
        mark_best(state, order, &merit);
    if (name)
        sort_rows(order, choose(state, name, false));
    else
        qsort_r(order, state->rows->row_count, sizeof *order, compare_places, &merit);
    px_table_set_text_attribute(table, "sorted_by", name);
    px_table_set_text_attribute(table, "best_by",
                                merit.better == PX_NEITHER ? NULL : state->rows->columns[merit.column].name);
    px_table_set_text_attribute(table, "best_is", extremes[merit.better]);
}

void px_rank_compared_rows(const px_comparison *state, proffx_table *table) {
    size_t *order = px_array(state->rows->row_count, sizeof *order);
    proffx_table *drawn = order ? px_table_new(state->drawn->kind) : NULL;
    if (order) {
        arrange(state, order, table);
        size_t count = apply_limit(state, order);
        copy_rows(table, state->rows, order, count);
        copy_rows(drawn, state->drawn, order, count);
    }
    px_table_add_unpublished(table, drawn);
    free(order);
}
