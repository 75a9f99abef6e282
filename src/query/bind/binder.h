/* Binding turns names and formulas into one program, whose inputs are single columns of the profile. This is
 * the state that all its steps share. Failures go to the binder's error. */
#ifndef PX_QUERY_BIND_BINDER_H
#define PX_QUERY_BIND_BINDER_H

#include "expr/machine.h"
#include "profile/outline.h"
#include "query/ask/query.h"
#include "query/bind/input.h"

px_input_spec px_input_spec_of(const px_step *step);

/* Where the counts below a step come from; timing.c has an example. */
typedef struct px_origin {
    enum { PX_NO_COUNTS, PX_CORE_COUNTS, PX_CMG_COUNTS, PX_MIXED_COUNTS } kind;
    uint32_t run; /* 0 for the first kind and the last */
} px_origin;

typedef struct px_binder {
    const proffx_profile *profile;
    px_catalog defined; /* by the query */
    proffx_timebase timebase;
    bool per_thread, of_analysis;
    bool splits_ranks;    /* a row may stand for a part of a process */
    const char *mpi_need; /* what the last output lacked, if it was for an MPI name; else NULL */
    const char *stand_in; /* a metric's `otherwise`, once that has applied */
    px_program program;

    px_map bound, timed; /* what is already known: (metric, run) and (step, divisor) to a step */
    px_origin *origins;  /* one for each step */
    size_t origin_count, origin_capacity;
    struct px_quantity *quantities; /* of the steps that shares.c has seen */
    size_t quantity_count, quantity_capacity;
    const px_symbol *open[PX_MAX_NESTING]; /* the metrics being bound, outermost first */
    size_t open_count, depth, visits;
    proffx_error *error;
} px_binder;

/* One value column. */
typedef struct px_output {
    uint32_t step;
    uint32_t median_step; /* for a disturbed region; `step` unless a cursor has bound another */
    const char *unit;
    const px_symbol *symbol; /* NULL for a built-in name */
    bool cycle_share;        /* a percentage of the cycles */
    bool rescaled;           /* a share, given in seconds or cycles */
} px_output;

/* Clear the binder even after a failure. */
proffx_status px_binder_init(px_binder *binder, const proffx_profile *profile, const proffx_query *query,
                             proffx_error *error);
void px_binder_clear(px_binder *binder);
/* Starts a new program, after which earlier steps mean nothing. */
void px_binder_forget(px_binder *binder);
/* Names that are bound from now on have this timebase. The program's steps stay. */
void px_binder_retime(px_binder *binder, proffx_timebase timebase);
/* What the name means in the formula of `owner`, or in the query if that is NULL. A user's metric wins, but
 * built-in formulas do not see it. NULL if unknown. */
const px_symbol *px_binder_find_in(const px_binder *binder, const px_symbol *owner, const char *name);
/* The same, in the formula that is being bound. */
const px_symbol *px_binder_find(const px_binder *binder, const char *name);
/* The report's figure that a name or its alias stands for, or NULL. A user's own metric of that name wins. */
const px_reported *px_binder_figure(const px_binder *binder, const char *name);
/* Warns of each user's metric that hides a built-in name. */
void px_binder_warn(const px_binder *binder, proffx_table *table);
bool px_is_built_in(const px_catalog *catalog, const char *name);
/* A number that tells apart the symbols of both. */
uint32_t px_binder_symbol_id(const px_binder *binder, const px_symbol *symbol);
/* Fails with a suggestion. */
proffx_status px_binder_refuse_name(const px_binder *binder, const char *name, proffx_error *error);

uint32_t px_bind_input(px_binder *binder, px_input_spec spec, bool real);
uint32_t px_bind_column(px_binder *binder, uint32_t run, int column, px_reduction reduction);
/* NaN means that it is not known. */
uint32_t px_bind_constant(px_binder *binder, double value);
/* Fails with PROFFX_ERROR_LACKING. `run` is an index, or PX_NONE for all. */
proffx_status px_bind_lacking(const px_binder *binder, const char *what, uint32_t run);
/* Fails if the program has. */
proffx_status px_bind_status(const px_binder *binder);
/* Counts one more level of recursion against the limit. */
proffx_status px_bind_descend(px_binder *binder);

#endif
