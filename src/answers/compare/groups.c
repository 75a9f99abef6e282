#include "answers/compare/groups.h"

#include "answers/compare/columns.h"
#include "answers/compare/ranking.h"
#include "base/memory.h"
#include "stats/statistics.h"

#include <math.h>

typedef struct group {
    size_t row, place; /* one of its rows; its place in the order of the keys */
    double section, median, least, most;
    size_t count;
} group;

typedef struct grouping {
    const px_comparison *state;
    px_ranking merit;
    group *groups;
    size_t count;
} grouping;

static size_t key_at(const px_comparison *state, size_t index) {
    return px_column_named(state->rows, state->query->groups.items[index].text);
}

static int compare_keys(const px_comparison *state, size_t x, size_t y) {
    int order = 0;
    for (size_t i = 0; order == 0 && i < state->query->groups.count; i++)
        order = px_compare_ranked(&(px_ranking){state, key_at(state, i), PX_NEITHER, false}, x, y);
    return order;
}

static int compare_rows(const void *a, const void *b, void *state) {
    return compare_keys(state, *(const size_t *)a, *(const size_t *)b);
}

/* By their keys, unless a figure to sort by was named. */
static int compare_groups(const void *a, const void *b, void *context) {
    const grouping *all = context;
    const group *x = a, *y = b;
    const proffx_query *query = all->state->query;
    int order = 0;
    if (query->sort && px_column_named(all->state->rows, query->sort) == all->merit.column)
        order =
            all->merit.better == PX_HIGHER ? PX_ORDER(y->median, x->median) : PX_ORDER(x->median, y->median);
    order = order ? order : PX_ORDER(x->place, y->place);
    return x->section != y->section ? PX_ORDER(x->section, y->section)
           : all->state->reversed   ? -order
                                    : order;
}

static void add_group(grouping *all, const size_t *rows, size_t size, double *values) {
    size_t count = 0, row = *rows;
    for (size_t i = 0; i < size; i++)
        if (!isnan(values[count] = proffx_table_number(all->state->rows, all->merit.column, rows[i])))
            count++, row = rows[i];
    if (count == 0)
        return;
    double median = px_median(values, count);
    px_sort_reals(values, count);
    all->groups[all->count] =
        (group){row,    all->count, px_get_number(all->state->drawn, PX_COMPARED.section, row),
                median, values[0],  values[count - 1],
                count};
    all->count++;
}

static void find_groups(grouping *all, size_t *order, double *values) {
    size_t rows = all->state->rows->row_count;
    for (size_t row = 0; row < rows; row++)
        order[row] = row;
    qsort_r(order, rows, sizeof *order, compare_rows, (void *)all->state);
    for (size_t first = 0, end = 0; first < rows; first = end) {
        while (end < rows && compare_keys(all->state, order[first], order[end]) == 0)
            end++;
        add_group(all, order + first, end - first, values);
    }
    qsort_r(all->groups, all->count, sizeof *all->groups, compare_groups, all);
}

static bool is_key(const px_comparison *state, size_t column) {
    bool key =
        column >= px_column_named(state->rows, PX_COMPARE.region.name) && column < state->rows->key_count;
    for (size_t i = 0; i < state->query->groups.count; i++)
        key |= key_at(state, i) == column;
    return key;
}

static void declare(const grouping *all, proffx_table *table) {
    const proffx_table *rows = all->state->rows;
    const px_column *merit = &rows->columns[all->merit.column];
    for (size_t i = 0; i < rows->column_count; i++)
        if (is_key(all->state, i))
            px_table_add_key(table, rows->columns[i].name, rows->columns[i].type);
    px_table_add_column(table, PX_GROUPS.count.name, PROFFX_TYPE_U64, NULL);
    px_table_add_column(table, PX_GROUPS.median.name, PROFFX_TYPE_F64, merit->unit);
    px_table_add_column(table, PX_GROUPS.least.name, PROFFX_TYPE_F64, merit->unit);
    px_table_add_column(table, PX_GROUPS.most.name, PROFFX_TYPE_F64, merit->unit);
    px_table_set_text_attribute(table, PX_GROUPS_OF, merit->name);
}

static void put_group(const px_comparison *state, const group *each, proffx_table *table) {
    for (size_t i = 0; i < state->rows->column_count; i++)
        if (is_key(state, i))
            px_table_put_copy(table, state->rows, i, each->row);
    px_table_put_u64(table, each->count);
    px_table_put_f64(table, each->median);
    px_table_put_f64(table, each->least);
    px_table_put_f64(table, each->most);
}

void px_group_compared_rows(const px_comparison *state, proffx_table *table) {
    size_t rows = state->rows->row_count, *order = px_array(rows, sizeof *order);
    double *values = px_array(rows, sizeof *values);
    grouping all = {state, px_merit_of(state), px_array(rows, sizeof *all.groups), 0};
    table->failed |= !order || !values || !all.groups;
    if (order && values && all.groups)
        find_groups(&all, order, values);
    declare(&all, table);
    for (size_t i = 0, place = 0; i < all.count; i++) {
        place = i && all.groups[i].section == all.groups[i - 1].section ? place + 1 : 0;
        if (!state->query->limit || place < state->query->limit)
            put_group(state, &all.groups[i], table);
    }
    free(order);
    free(values);
    free(all.groups);
}
