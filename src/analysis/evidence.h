/* What check, report, diff and scale all start from: the figures of the job and of each rank, run by run. */
#ifndef PX_EVIDENCE_H
#define PX_EVIDENCE_H

#include "analysis/spans.h"
#include "catalog/rulebook.h"
#include "profile/outline.h"
#include "query/query.h"

/* A bucket of cycle accounting. */
typedef struct px_bucket {
    const char *name, *description;
    px_bucket_group group;
    uint32_t runs;        /* the standard runs that it draws on */
    bool rest_of_one_run; /* all cycles less the counts of a single run */
} px_bucket;

enum { PX_MOST_BUCKETS = 32 };

typedef struct px_buckets {
    px_bucket items[PX_MOST_BUCKETS];
    size_t count;
    bool complete; /* the runs give all of the catalog's, so they add up to 100 % */
} px_buckets;

typedef struct px_evidence {
    const proffx_profile *profile;
    const proffx_query *selection; /* of which the regions and accepts_mismatch count */
    px_view view;
    px_limits limits;
    px_buckets fine, coarse;
    uint32_t lacking_runs; /* for the fine cycle accounting */
    px_strings shares;     /* the metrics that must lie between 0 and 100 */

    proffx_table *job;        /* a row per region; the other tables have the same regions */
    proffx_table *steady_job; /* the same on the median timebase; NULL if no run is disturbed */
    proffx_table *ranks;      /* a row per region and process; may be NULL */
    const double *rank_median;
    const double *rank_times[PX_MAX_RUNS]; /* by run index; NULL unless there are several runs */
    double disturbed_fraction;
} px_evidence;

/* `more` names further figures for the job tables. It and `selection` may be NULL. Clear the evidence even
 * after a failure.
 */
proffx_status px_evidence_gather(px_evidence *evidence, const px_rulebook *rules,
                                 const proffx_profile *profile, const proffx_query *selection,
                                 const px_strings *more, proffx_error *error);
void px_evidence_clear(px_evidence *evidence);

/* A cursor over those of `names` that the profile can answer, after elapsed_median, which draws on every run
 * and so gives all answers of one level the same rows. */
proffx_status px_evidence_open(const px_evidence *evidence, const proffx_query *query,
                               const px_strings *names, proffx_cursor **cursor, proffx_error *error);
proffx_status px_evidence_ask(const px_evidence *evidence, const proffx_query *query, const px_strings *names,
                              proffx_table **table, proffx_error *error);

/* The column NAME@RUN of a table, or PROFFX_NO_COLUMN. */
size_t px_run_column_of(const px_evidence *evidence, const proffx_table *table, const char *name, size_t run);
/* The job's time in each run that has the region; returns how many. `times` has room for PX_MAX_RUNS. */
size_t px_job_times(const px_evidence *evidence, size_t row, double *times);
/* The rows of `ranks` that belong to a row of `job`. */
px_span px_ranks_of(const px_evidence *evidence, size_t row);
/* True if the rank's time in that run is too far from its median over the runs. */
bool px_is_disturbed(const px_evidence *evidence, size_t rank_row, size_t run);
/* The job table whose rates no disturbed run distorts, for that region. */
const proffx_table *px_steady_figures(const px_evidence *evidence, size_t row);
/* False if some rank's calls or threads differ between the runs of that region. */
bool px_runs_alike(const px_evidence *evidence, size_t row);
/* Adds the warnings about the files, and for a text report the caveats of its figures. */
void px_pass_on_warnings(const px_evidence *evidence, const char *prefix, proffx_table *table);
/* How many processes the job had, which can be more than its files hold. */
double px_process_count(const px_evidence *evidence);

#endif
