/* The columns of a call tree, which may have very many rows, looked up once. */
#ifndef PX_RENDER_TREE_H
#define PX_RENDER_TREE_H

#include "base/number.h"
#include "proffx.h"

/* Borrows from the table. */
typedef struct px_tree {
    const proffx_table *table;
    const uint64_t *depth, *self, *inclusive;
    const char *unit; /* of the costs */
    size_t rows, name, percent;
    uint64_t total, deepest;
} px_tree;

px_tree px_tree_of(const proffx_table *calls);
const char *px_tree_name(const px_tree *calls, size_t row);
px_number px_tree_percent(const px_tree *calls, size_t row);

#endif
