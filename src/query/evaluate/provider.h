/* A provider answers for the counters or for a text report. Each input step names its part, and is filled by
 * that part's provider; MPI inputs join either's rows (mpi_values.h). The rows of an answer, and the advice
 * when a name cannot be given, are those of px_provider_of().
 */
#ifndef PX_QUERY_EVALUATE_PROVIDER_H
#define PX_QUERY_EVALUATE_PROVIDER_H

#include "query/evaluate/answer.h"
#include "query/evaluate/reduce.h"

typedef struct px_provider {
    /* What an export holds, besides metrics: its level, and the names at a level. False when out of memory.
     */
    proffx_level (*finest_level)(const proffx_profile *profile);
    bool (*add_own_names)(const px_binder *binder, proffx_level level, px_strings *names);
    bool feeds_cpu_metrics; /* the CPU's formulas are written in its names */

    /* Loads the view that the cursor's inputs need, or all there is. */
    proffx_status (*load)(proffx_cursor *cursor, bool everything, const proffx_query *query,
                          proffx_error *error);
    /* Gives rows to the cursor's grouping, which has its regions. */
    proffx_status (*group)(proffx_cursor *cursor, const proffx_query *query, proffx_error *error);
    /* Adds what a reader must know of the values to the cursor's notes. False when out of memory. */
    bool (*annotate)(proffx_cursor *cursor, const proffx_query *query);
    void (*fill)(px_reducer *reducer, const px_step *step, size_t count, px_register *out);

    /* For a name that failed to bind with PROFFX_ERROR_LACKING: the whole message, which `error` holds the
     * terse reason of, and a few words for a list. */
    proffx_status (*explain_lack)(const px_binder *binder, const char *name, proffx_error *error);
    proffx_status (*name_needs)(const px_binder *binder, const char *name, const px_symbol *symbol,
                                px_buffer *needs, proffx_error *error);
    const char *least_region_names; /* what `list regions` shows when the usual names are lacking */
    bool explain_warns;             /* `explain` repeats the profile's warnings */
} px_provider;

extern const px_provider px_counter_provider, px_printed_provider;

static inline const px_provider *px_provider_for(px_part part) {
    static const px_provider *const providers[] = {
        [PX_PART_COUNTERS] = &px_counter_provider, [PX_PART_PRINTED] = &px_printed_provider};
    return providers[part];
}

static inline const px_provider *px_provider_of(const proffx_profile *profile) {
    return px_provider_for(px_profile_printed(profile) ? PX_PART_PRINTED : PX_PART_COUNTERS);
}

#endif
