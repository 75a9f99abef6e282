/* Collects the rows of a file, or of one block of it, in any order, and holds them against the file's own
 * totals. px_assemble then turns one or more builders into sorted columns. */
#ifndef PX_BUILDER_H
#define PX_BUILDER_H

#include "base/memory.h"
#include "model/arrivals.h"
#include "model/folder.h"

/* The process of an Application total. */
#define PX_WHOLE_JOB UINT32_MAX

/* One region in one process, or in the whole job. */
typedef struct px_group {
    uint32_t region, process;
    uint32_t parts;        /* threads, or for the whole job processes */
    uint32_t unchecked;    /* columns in which the total or a part has no value */
    uint64_t low_threads;  /* a bit for each thread below 64 */
    uint32_t line;         /* where it was first seen, or of its total */
    unsigned balance : 30; /* 1 + its place among the builder's balances; 0 if it adds up and has none */
    bool has_total : 1, has_high_threads : 1;
} px_group;

typedef struct px_draft_region {
    uint32_t name, spawn;
    int64_t number;
    bool kept;
    uint32_t next; /* the region that followed it last time, as it will in most ranks */
    uint32_t open; /* the group of the process that entered it last, or PX_NONE */
} px_draft_region;

typedef struct px_draft_place {
    px_place place; /* `site` holds the CMG until assembly */
    uint32_t node, line;
} px_draft_place;

typedef struct px_builder {
    const char *file;
    const px_header *header;
    px_filter filter;

    px_strings names, nodes;
    px_draft_region *regions;
    size_t region_count, region_capacity;
    double
        *totals; /* for each region, the columns' totals of its processes and then those of the whole job */
    size_t total_capacity;
    px_map numbering, region_index, high_threads;
    uint32_t last_region;

    px_arrivals group_index;
    px_group *groups;
    size_t group_count, group_capacity;
    /* A balance has for each column the total less the parts, modulo 2^64. One that has come to 0 passes to
     * the next process in its region, so most files need just two for each region. */
    uint64_t *balances;
    uint32_t *debtors; /* for each balance its group */
    size_t balance_count, balance_capacity, debtor_capacity;
    size_t thread_rows, process_totals; /* seen, whether kept or not */
    px_keyed *announced;                /* (region, process) to a line */
    size_t announced_count, announced_capacity;
    uint64_t mpi_digest; /* its part of px_mpi_builder's */

    /* With a filter that folds, what is kept by rank goes here. */
    px_folder folder;
    uint64_t count_bits; /* those of all rows, or-ed: it bounds the sums */
    bool unfit;          /* a row lacked a value, or its thread has no bit */

    /* Kept rows in order of arrival, as lanes of `row_capacity` values in one block: see px_builder_lane. */
    uint64_t *lanes;
    size_t row_count, row_capacity, rows_ready;
    size_t expected_rows; /* a hint; room that stays unused is never touched, so it costs no memory */
    px_column_list kept;
    bool any_missing;

    px_draft_place *places;
    size_t place_count, place_capacity;
} px_builder;

/* Lanes 0 to kept.count - 1 hold the kept columns. These follow, the last only with `any_missing`. */
enum { PX_KEY_LANE /* (group, thread) */, PX_MISSING_LANE, PX_EXTRA_LANES };

/* Lane -1 is spare, so that assembly can sort each column into the lane before it. */
static inline uint64_t *px_builder_lane(const px_builder *builder, int lane) {
    return builder->lanes + (size_t)(lane + 1) * builder->row_capacity;
}

static inline uint64_t *px_builder_keys(const px_builder *builder) {
    return px_builder_lane(builder, builder->kept.count + PX_KEY_LANE);
}

static inline uint64_t *px_builder_balance(const px_builder *builder, size_t index) {
    return builder->balances + index * (size_t)builder->header->column_count;
}

/* A row's values, one per column of the header. */
typedef struct px_values {
    uint64_t counts[PX_MAX_COLUMNS];
    uint32_t missing; /* a mask; a missing count is 0 */
    uint64_t line;
} px_values;

/* `file` and `header` are borrowed. */
void px_builder_init(px_builder *builder, const char *file, const px_header *header, px_filter filter);
void px_builder_clear(px_builder *builder);

/* Find or add. A process's group takes values only until another is asked for in its region. */
proffx_status px_builder_region(px_builder *builder, const char *name, size_t length, int64_t number,
                                uint32_t spawn, uint32_t *region, proffx_error *error);
proffx_status px_builder_group(px_builder *builder, uint32_t region, uint32_t process, uint64_t line,
                               uint32_t *group, proffx_error *error);

/* The file says elsewhere that the process entered the region, so it must have rows there. */
proffx_status px_builder_announce(px_builder *builder, uint32_t region, uint32_t process, uint64_t line,
                                  proffx_error *error);

/* The file's own total for the group. */
proffx_status px_builder_total(px_builder *builder, uint32_t group, const px_values *values,
                               proffx_error *error);
/* Counts the values towards the group's total without keeping them. */
void px_builder_part(px_builder *builder, uint32_t group, const px_values *values);
/* A thread's row: a part that is kept. */
proffx_status px_builder_row(px_builder *builder, uint32_t group, uint32_t thread, const px_values *values,
                             proffx_error *error);
/* The same for a file that has no totals, which its rows then make. */
proffx_status px_builder_bare_row(px_builder *builder, uint32_t group, uint32_t thread,
                                  const px_values *values, proffx_error *error);
/* Moves the kept rows of `from`, keys unchanged, behind those of `to`. False when out of memory. */
bool px_builder_take_rows(px_builder *to, px_builder *from);
/* For a file that has only Application totals: each becomes thread 0 of process 0. */
proffx_status px_builder_promote(px_builder *builder, proffx_error *error);
/* `node` may be NULL, and `cmg` and `core` PX_NONE. */
proffx_status px_builder_place(px_builder *builder, px_place thread, const char *node, uint32_t cmg,
                               uint64_t line, proffx_error *error);

#endif
