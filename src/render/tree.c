#include "render/tree.h"

#include "base/memory.h"
#include "table/parts.h"

static const uint64_t *counts(const proffx_table *calls, px_number_column column) {
    return proffx_table_u64(calls, proffx_table_find_column(calls, column.name));
}

px_tree px_tree_of(const proffx_table *calls) {
    px_tree tree = {.table = calls,
                    .depth = counts(calls, PX_CALLS.depth),
                    .self = counts(calls, PX_CALLS.self),
                    .inclusive = counts(calls, PX_CALLS.inclusive),
                    .unit =
                        proffx_table_column_unit(calls, proffx_table_find_column(calls, PX_CALLS.self.name)),
                    .rows = proffx_table_row_count(calls),
                    .name = proffx_table_find_column(calls, PX_CALLS.name.name),
                    .percent = proffx_table_find_column(calls, PX_CALLS.percent.name)};
    for (size_t row = 0; row < tree.rows; row++) {
        tree.total += tree.self[row];
        tree.deepest = PX_MAX(tree.deepest, tree.depth[row]);
    }
    return tree;
}

const char *px_tree_name(const px_tree *calls, size_t row) {
    return proffx_table_string(calls->table, calls->name, row);
}

px_number px_tree_percent(const px_tree *calls, size_t row) {
    return px_fixed(proffx_table_number(calls->table, calls->percent, row), 2);
}
