/* What the user asked for, before it meets a profile. */
#ifndef PX_QUERY_ASK_QUERY_H
#define PX_QUERY_ASK_QUERY_H

#include "base/dialects.h"
#include "catalog/catalog.h"

typedef struct px_id_range {
    uint32_t first, last, stride;
} px_id_range;

/* An empty list selects everything. */
typedef struct px_id_list {
    px_id_range *ranges;
    size_t count, capacity;
    px_map listed;     /* the ids of the short ranges, so that a long list is not searched for each row */
    px_id_range *wide; /* the other ranges */
    size_t wide_count, wide_capacity;
} px_id_list;

struct proffx_query {
    proffx_level level;
    proffx_timebase timebase; /* never AUTO: that is OWN, and not fixed */
    bool timebase_fixed;
    proffx_unit unit;
    px_id_list processes, threads;
    px_strings regions;
    px_strings definitions;
    bool of_analysis;   /* the user's metric files do not count */
    px_strings matches; /* "OLD=NEW" */
    bool only_matched;  /* regions that no match names are left out */
    px_strings columns; /* of a comparison, as are the next three */
    char *parameter_file, *encoding, *sort;
    px_strings groups, labels; /* of a comparison too */
    size_t limit;              /* of its rows for a region; 0 for none */
    char *title;               /* of a plot, as are the axes */
    struct {
        char *column;
        double low, high; /* equal where the chart chooses */
    } axes[2];
    px_strings listings, sources, rule_files; /* paths */
    px_choice chosen;
    const char *tool; /* of a plan: a literal, or NULL */
    proffx_by by;
    double slowdown; /* in percent, if `gated` */
    bool fold, gated;
    bool mpi_by_process;   /* the MPI functions of each selected process are kept */
    bool accepts_mismatch; /* see px_view */
};

/* The query itself, or the defaults for NULL. */
const proffx_query *px_query_or_default(const proffx_query *query);
proffx_level px_query_level(const proffx_query *query, proffx_level otherwise);
bool px_id_list_has(const px_id_list *list, uint32_t id);
/* Frees `*text`, and keeps a copy of `by`, which may be NULL. */
proffx_status px_replace_text(char **text, const char *by, proffx_error *error);
/* NAME or NAME@RUN, taken apart. */
typedef struct px_run_name {
    char name[128];
    uint32_t run; /* 0 if none is given, or no valid one */
    bool bad_run;
} px_run_name;

px_run_name px_split_run(const char *text);
/* Splits at commas and trims; repeated names count once. */
proffx_status px_split_names(const char *text, px_strings *names, proffx_error *error);

#endif
