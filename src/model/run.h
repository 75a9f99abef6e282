/* A run is one separate execution of the program: what its file's header says, and its rows. */
#ifndef PX_RUN_H
#define PX_RUN_H

#include "base/limits.h"
#include "base/messages.h"
#include "model/packed.h"

enum { PX_CALLS_COLUMN = 0, PX_NO_COLUMN = -1 };

/* How a file names a column. The catalog is searched by `code` (and `slot`) if there is one, else by `name`.
 */
typedef struct px_heading {
    char name[48];
    uint32_t code, slot; /* PX_NONE where the format has none */
} px_heading;

typedef struct px_clock {
    uint32_t spawn, first, last; /* the processes that ran at it */
    double mhz;
} px_clock;

/* Strings are NULL, and numbers 0, where the file is silent. */
typedef struct px_header {
    char *profiler_version, *measured_time, *program_type, *measured_range;
    double clock_mhz; /* 0 also when the processes differ */
    px_clock *clocks; /* those that the file states, in its order until px_settle_clocks */
    size_t clock_count, clock_capacity;
    double measured_mhz;     /* of its fastest thread, where the reader knows that and no stated one */
    double ticks_per_second; /* of the time column */
    unsigned vector_bits;
    bool has_mpi;                        /* the file holds MPI records */
    px_heading headings[PX_MAX_COLUMNS]; /* column 0 is the call count */
    int column_count, time_column, cycles_column;
    /* Cheap, and different for jobs of other ranks or regions: one run of each is read to compare them. */
    uint64_t fingerprint;
    px_messages warnings;
} px_header;

/* Spawned processes have regions of their own, so no sum can mix them with spawn 0. */
typedef struct px_region {
    const char *name;
    uint32_t spawn;
    int64_t number;
    uint32_t appearance;   /* the place of the name in the file's own list of regions, or 0 */
    uint32_t first, count; /* its rows; none if the filter left it out */
} px_region;

/* A CMG of a node. */
typedef struct px_site {
    uint32_t node, cmg; /* `node` indexes px_rows.nodes, which is sorted */
} px_site;

typedef struct px_place {
    uint32_t spawn, process, thread;
    uint32_t site, core; /* PX_NONE if not given */
} px_place;

typedef enum px_fold_kind { PX_FOLD_SUMS, PX_FOLD_LARGESTS, PX_FOLD_THREADS, PX_FOLD_KINDS } px_fold_kind;

/* The counts of a folded run. A rank's threads in one region become one value as the file streams by, but for
 * PX_FOLD_THREADS, which has a value for each row. */
typedef struct px_folds {
    size_t count; /* of ranks, over all regions, in the order of the rows */
    /* NULL unless the filter asked for it. The kinds of a column may be one and the same block. */
    px_packed *counts[PX_FOLD_KINDS][PX_MAX_COLUMNS];
    bool unfit; /* the file could not be folded, so its rows hold no counts: read it again without */
} px_folds;

/* Rows sorted by (region, process, thread). Immutable once built. */
typedef struct px_rows {
    size_t count;
    uint64_t *storage; /* holds the columns */
    uint32_t *process, *thread;
    uint32_t *site;                    /* NULL without placement; PX_NONE where a thread has none */
    uint64_t *columns[PX_MAX_COLUMNS]; /* NULL if the filter left it out, or folds */
    uint32_t *missing; /* for each row a mask of columns without a value; NULL if there is none */
    px_folds folds;
    uint32_t *fold;                  /* for each row its rank's place in `folds`; NULL if nothing is folded */
    bool borrows_ids, borrows_sites; /* from the `like` of the filter */

    px_region *regions; /* all of the file's, sorted by px_region_compare */
    size_t region_count;
    /* For each region and column the file's own total, whatever the filter; NaN where a value is missing. */
    double *totals;
    px_strings names;
    bool numbered;                      /* regions have numbers */
    uint32_t *process_ids, *thread_ids; /* every id in the file, sorted */
    size_t process_id_count, thread_id_count;
    size_t process_count; /* of spawn 0 */
    size_t most_threads;  /* in one process */

    px_place *places; /* sorted by px_place_compare */
    px_site *sites;   /* sorted by node and CMG */
    size_t place_count, site_count;
    px_strings nodes;
    size_t shared_sites; /* CMGs that hold threads of more than one process */
    size_t shared_cores; /* threads on a core that another thread has too */

    px_messages warnings;

    /* The first total that its rows do not add up to, if the reader was asked to keep it; else its code is
     * OK. */
    proffx_error mismatch;
    uint32_t mismatch_region, mismatch_process;
    uint64_t launched_processes; /* of a recording, with those that left no rows; else 0 */
} px_rows;

/* What to keep of a file. All of it is verified in any case. */
typedef struct px_filter {
    const px_strings *patterns; /* of regions; NULL or empty keeps all */
    uint32_t columns;           /* a mask of those to keep thread by thread */
    /* Masks of the columns to keep rank by rank. A filter that has either folds, and has no patterns. */
    uint32_t sums, largests;
    /* Those of which each CMG's largest is needed. Readers ignore it: a view adds it to another mask. */
    uint32_t cmg_largests;
    /* With them, a folded run that outlasts this one and lends its ids where they are the same. May be NULL.
     */
    const px_rows *like;
} px_filter;

#define PX_EVERYTHING ((px_filter){.columns = UINT32_MAX})

int px_region_compare(const px_region *a, const px_region *b);
/* The same for px_sort and bsearch. */
int px_compare_regions(const void *a, const void *b);
/* A pattern is a label or a glob, with or without ":number". */
bool px_region_matches(const char *pattern, const char *name, int64_t number, bool allow_glob);
int px_place_compare(const void *a, const void *b);
/* NULL if absent. */
const px_region *px_rows_find_region(const px_rows *rows, const px_region *like);
const px_place *px_rows_find_place(const px_rows *rows, uint32_t spawn, uint32_t process, uint32_t thread);
/* True if both hold the same regions, with as many rows in each. */
bool px_rows_same_regions(const px_rows *a, const px_rows *b);
/* True if both hold the same regions, processes and threads, row for row. */
bool px_rows_same_shape(const px_rows *a, const px_rows *b);

/* Of a folded run: each rank has one thread, and so one count, whatever its kind. */
static inline bool px_has_lone_threads(const px_rows *rows) {
    return rows->count == rows->folds.count;
}

static inline bool px_rows_have_threads(const px_rows *rows, int column) {
    return rows->columns[column] || rows->folds.counts[PX_FOLD_THREADS][column];
}

/* Of a column that is kept thread by thread, folded or not. */
static inline uint64_t px_rows_count(const px_rows *rows, int column, size_t row) {
    return rows->columns[column] ? rows->columns[column][row]
                                 : px_packed_at(rows->folds.counts[PX_FOLD_THREADS][column], row);
}

/* A term of a header's fingerprint. Terms are added, since files list their ranks in any order. */
uint64_t px_fingerprint(const char *text, size_t length);

/* False when out of memory. */
bool px_add_clock(px_header *header, px_clock clock);
/* Call it after the last one: sets `clock_mhz`, or else leaves `clocks` for px_clock_of. False when out of
 * memory. */
bool px_settle_clocks(px_header *header);
/* In MHz, for a header of several clocks; NaN if it has none for that process. */
double px_clock_of(const px_header *header, uint32_t spawn, uint32_t process);

void px_header_clear(px_header *header);
/* Frees the counts that are kept by rank. */
void px_rows_drop_ranks(px_rows *rows);
void px_rows_free(px_rows *rows);

#endif
