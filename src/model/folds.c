/* A column at a time, so that the one array that is written out of order stays in the cache. */
#include "model/folds.h"

#include "base/memory.h"
#include "base/parallel.h"

/* The kind of a series, and which of the builders' arrays of that kind it comes from. */
typedef struct series {
    px_fold_kind kind;
    int array, column;
} series;

typedef struct packing {
    px_folding from;
    series items[PX_FOLD_KINDS * PX_MAX_COLUMNS];
    size_t count;
} packing;

/* Parts of one rank may come from several builders, so they are added. */
static void add_sums(px_builder *builder, const uint32_t *rank_of, series which, uint64_t *restrict out) {
    uint64_t *totals = builder->folder.totals[which.array];
    for (size_t group = 0, count = builder->group_count; group < count; group++)
        if (rank_of[group] != PX_NONE)
            out[rank_of[group]] += totals[group];
    for (size_t slot = 0; slot < builder->balance_count; slot++)
        if (rank_of[builder->debtors[slot]] != PX_NONE)
            out[rank_of[builder->debtors[slot]]] -= px_builder_balance(builder, slot)[which.column];
    free(totals);
    builder->folder.totals[which.array] = NULL;
}

static void add_largests(px_builder *builder, const uint32_t *rank_of, series which, uint64_t *restrict out) {
    const uint64_t *largests = builder->folder.largests[which.array];
    for (size_t group = 0, count = builder->group_count; group < count; group++)
        if (rank_of[group] != PX_NONE)
            out[rank_of[group]] = PX_MAX(out[rank_of[group]], largests[group]);
}

static void add_threads(px_builder *builder, const uint32_t *rank_of, series which, uint64_t *restrict out) {
    (void)rank_of;
    for (size_t row = 0, count = builder->row_count; row < count; row++)
        out[px_builder_keys(builder)[row]] = px_builder_lane(builder, which.array)[row];
}

static proffx_status pack_series(void *context, size_t index, proffx_error *error) {
    static void (*const add[PX_FOLD_KINDS])(px_builder *, const uint32_t *, series, uint64_t *) = {
        [PX_FOLD_SUMS] = add_sums, [PX_FOLD_LARGESTS] = add_largests, [PX_FOLD_THREADS] = add_threads};
    const packing *work = context;
    series which = work->items[index];
    px_rows *rows = work->from.rows;
    size_t count = which.kind == PX_FOLD_THREADS ? rows->count : rows->folds.count;
    uint64_t *counts = px_zeroed(count, sizeof *counts);
    for (size_t b = 0; counts && b < work->from.builder_count; b++)
        add[which.kind](&work->from.builders[b], work->from.rank_of[b], which, counts);
    px_packed *packed = counts ? px_pack_counts(counts, count) : NULL;
    rows->folds.counts[which.kind][which.column] = packed;
    free(counts);
    return packed ? PROFFX_OK : px_no_memory(error);
}

static void list_series(packing *work) {
    const px_builder *first = work->from.builders;
    const px_column_list *lists[PX_FOLD_KINDS] = {[PX_FOLD_SUMS] = &first->folder.summed,
                                                  [PX_FOLD_LARGESTS] = &first->folder.peaked,
                                                  [PX_FOLD_THREADS] = &first->kept};
    uint32_t listed = 0;
    for (px_fold_kind kind = 0; kind < PX_FOLD_KINDS; kind++) {
        for (int i = 0; i < lists[kind]->count; i++) {
            int column = lists[kind]->items[i];
            if (!(px_has_lone_threads(work->from.rows) && listed >> column & 1))
                work->items[work->count++] = (series){kind, i, column};
            listed |= 1u << column;
        }
    }
}

static void share_series(const packing *work) {
    px_folds *folds = &work->from.rows->folds;
    for (const series *each = work->items; each < work->items + work->count; each++)
        for (px_fold_kind kind = 0; kind < PX_FOLD_KINDS; kind++)
            if (kind != PX_FOLD_THREADS || work->from.builders->filter.columns >> each->column & 1)
                folds->counts[kind][each->column] = folds->counts[each->kind][each->column];
}

/* Replaces each key by the row's final position. */
static void locate_rows(const px_folding *from, size_t b) {
    const px_builder *builder = &from->builders[b];
    for (size_t row = 0, count = builder->row_count; row < count; row++) {
        uint64_t *key = px_builder_keys(builder) + row;
        *key = px_row_position(from->rows, &from->ranks[from->rank_of[b][*key >> 32]], (uint32_t)*key);
    }
}

proffx_status px_pack_folds(const px_folding *folding, unsigned jobs, proffx_error *error) {
    enum { ROWS_WORTH_A_THREAD = 20000 };
    packing work = {.from = *folding};
    list_series(&work);
    for (size_t b = 0; work.items[work.count - 1].kind == PX_FOLD_THREADS && b < folding->builder_count; b++)
        locate_rows(folding, b);
    PX_TRY(px_parallel(folding->rows->count < ROWS_WORTH_A_THREAD ? 1 : jobs, work.count, pack_series, &work,
                       error));
    if (px_has_lone_threads(folding->rows))
        share_series(&work);
    return PROFFX_OK;
}

static bool has_rank(const px_rows *like, const px_rank_rows *rank) {
    size_t row = rank->first;
    for (uint64_t threads = rank->group.low_threads; threads; threads &= threads - 1, row++)
        if (like->process[row] != rank->group.process ||
            like->thread[row] != (uint32_t)__builtin_ctzll(threads))
            return false;
    return true;
}

bool px_folds_alike(const px_folding *folding, const px_rows *like) {
    bool alike = like->fold && px_rows_same_regions(folding->rows, like);
    for (size_t i = 0; alike && i < folding->rows->folds.count; i++)
        alike = has_rank(like, &folding->ranks[i]);
    return alike;
}
