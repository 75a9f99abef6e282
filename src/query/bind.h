/* Binding: which run each event of a formula comes from, and which run's time it is divided by. The result is
 * a program whose inputs are reductions of single columns. */
#ifndef PX_BIND_H
#define PX_BIND_H

#include "expr/program.h"
#include "query/printed.h"

/* How the threads behind one output row become one number. */
typedef enum px_reduction {
    PX_SUM,
    PX_LARGEST,
    PX_CMG_MEAN, /* the mean within each CMG, added over CMGs */
    PX_THREADS,
    PX_PROCESSES,
    PX_CMGS,
    PX_NODES,
    PX_REPORTED /* none: the column is a px_figure of a text report */
} px_reduction;

typedef struct px_input_spec {
    uint32_t run; /* an index */
    int column;   /* PX_NO_COLUMN for the counts of things */
    px_reduction reduction;
    uint32_t except_cmg; /* left out of a PX_CMG_MEAN; PX_NONE for none */
} px_input_spec;

px_input_spec px_input_spec_of(const px_step *step);

/* A name that every profile has and no catalog defines. */
typedef struct px_builtin {
    const char *name, *unit, *description;
} px_builtin;

/* NULL if the name is none of them. */
const px_builtin *px_find_builtin(const char *name);

typedef struct px_binder {
    const proffx_profile *profile;
    px_catalog defined; /* by the query */
    proffx_timebase timebase;
    bool per_thread;
    px_program program;

    px_map bound, timed; /* what is already known: (metric, run) and (step, divisor) to a step */
    uint32_t *origins;   /* for each step, the run and scope that its counts come from */
    size_t origin_count, origin_capacity;
    const px_symbol *open[PX_MAX_NESTING]; /* the metrics being bound, outermost first */
    size_t open_count, depth, visits;
    proffx_error *error;
} px_binder;

/* One value column. */
typedef struct px_output {
    uint32_t step;
    const char *unit;
    const px_symbol *symbol; /* NULL for a built-in name */
    bool rescaled;           /* a share, given in seconds or cycles */
} px_output;

/* The symbol may be NULL. */
bool px_is_cycle_share(const px_symbol *symbol);

/* Clear the binder even after a failure. */
proffx_status px_binder_init(px_binder *binder, const proffx_profile *profile, const proffx_query *query,
                             proffx_error *error);
void px_binder_clear(px_binder *binder);
/* From the query's definitions or the catalog. NULL if unknown. */
const px_symbol *px_binder_find(const px_binder *binder, const char *name);
/* The figure that a name, or an alias of it, stands for in a text report. NULL for other profiles. */
const px_figure_name *px_binder_figure(const px_binder *binder, const char *name);
/* A number that tells apart the symbols of both. */
uint32_t px_binder_symbol_id(const px_binder *binder, const px_symbol *symbol);
/* Fails with a suggestion. */
proffx_status px_binder_refuse_name(const px_binder *binder, const char *name, proffx_error *error);

/* Binds NAME or NAME@RUN. PROFFX_ERROR_LACKING comes with what to measure, unless `error` is NULL. */
proffx_status px_bind(px_binder *binder, const char *name, proffx_unit unit, px_output *output,
                      proffx_error *error);
/* Which of the program's steps the output reads: `live` has program.count entries. */
void px_output_steps(const px_binder *binder, const px_output *output, bool *live);

/* The fewest standard runs to add so that all the names can be answered. With `from_scratch`, the profile's
 * own runs do not count. PROFFX_ERROR_LACKING means that no standard run would help, and says what would. */
proffx_status px_needed_runs(const px_binder *binder, const px_strings *names, bool from_scratch,
                             uint32_t *runs, proffx_error *error);
proffx_status px_needed_runs_of(const px_binder *binder, const char *name, uint32_t *runs,
                                proffx_error *error);

#endif
