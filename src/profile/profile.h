/* A profile: the runs of one job, with the catalog that names their events. */
#ifndef PX_PROFILE_H
#define PX_PROFILE_H

#include "base/lock.h"
#include "catalog/catalog.h"
#include "formats/job.h"
#include "table/table.h"

struct proffx_options {
    unsigned jobs;
    char *cpu, *encoding;
    px_strings metric_files;
    proffx_progress_fn progress;
    void *progress_context;
    const px_format *const *formats; /* for tests; NULL for px_formats */
};

typedef struct px_run {
    px_stored_run input;
    unsigned number;
    bool standard;
    uint32_t symbols[PX_MAX_COLUMNS]; /* the event of each column; PX_NONE for the calls */
} px_run;

/* What has been read whole. The only part of a profile that changes, under its lock. */
typedef struct px_cache {
    px_lock lock;
    px_rows *rows[PX_MAX_RUNS];
    atomic_bool complete; /* set after the rows, so that a child of fork() sees all or none */
} px_cache;

struct proffx_profile {
    px_run *runs; /* sorted by number; none in a text report, or for a CPU alone */
    size_t run_count;
    px_job job; /* the files, and every part but the runs */
    const px_format *format;
    px_catalog catalog;
    bool undecoded;  /* events go by slot and code */
    char *named_cpu; /* by the user, as given; NULL if it is inferred */
    px_messages warnings;
    unsigned jobs;
    proffx_progress_fn progress;
    void *progress_context;
    px_cache *cache;
};

/* NULL unless the profile has sampled costs. */
static inline const px_samples *px_profile_samples(const proffx_profile *profile) {
    return profile->job.printed && profile->job.printed->sampled ? &profile->job.printed->samples : NULL;
}

/* What a text report printed, or NULL. */
static inline const px_printed *px_profile_printed(const proffx_profile *profile) {
    return profile->job.printed;
}

/* As px_format's; NULL also for a CPU alone. */
static inline const char *px_tool_of(const proffx_profile *profile) {
    return profile->format ? profile->format->tool : NULL;
}

/* Its files do not tell the CPU, and the user has not either. */
static inline bool px_cpu_is_unnamed(const proffx_profile *profile) {
    return profile->format && profile->format->of_any_cpu && !profile->named_cpu;
}

static inline bool px_adds_threads(const proffx_profile *profile) {
    for (size_t i = 0; i < profile->run_count; i++)
        if (profile->runs[i].input.summed)
            return true;
    return false;
}

/* Whose MPI records a question needs. `keeps` and `context` are px_mpi_builder's. */
typedef struct px_mpi_wish {
    bool runs[PX_MAX_RUNS];
    bool (*keeps)(const void *context, uint32_t process);
    const void *context;
} px_mpi_wish;

/* The rows that one question needs. A zeroed view is empty. */
typedef struct px_view {
    const px_rows *rows[PX_MAX_RUNS]; /* by run index; NULL for runs that were not needed */
    px_rows *owned[PX_MAX_RUNS];
    const px_mpi *mpi[PX_MAX_RUNS]; /* likewise; see profile/mpi.h */
    px_mpi *owned_mpi[PX_MAX_RUNS];
    px_mpi_wish mpi_wish; /* set before loading, so that they are read along with their run's rows */
    px_messages warnings; /* of the profile, of these rows, and about how they differ */
    uint32_t unlike;      /* 1 + the index of the warning that they are of two builds or experiments, or 0 */
    bool older[PX_MAX_RUNS]; /* then, the runs of the one that was measured first */
    bool accepts_mismatch;   /* set before loading, by `check` alone: it reports what the others refuse */
} px_view;

/* proffx_profile_load, but a total that complete rows do not add up to is left for the views to refuse. */
proffx_status px_profile_read_all(const proffx_profile *profile, proffx_error *error);

/* `columns` has a mask for each run; 0 leaves the run out, and NULL asks for everything and keeps it for
 * later. Clear the view even after a failure. */
proffx_status px_view_load(px_view *view, const proffx_profile *profile, const uint32_t *columns,
                           const px_strings *region_patterns, proffx_error *error);
/* Reads every run once and keeps only what its filter asks for. A profile that is cached is used as it is. */
proffx_status px_view_stream(px_view *view, const proffx_profile *profile, const px_filter *filters,
                             proffx_error *error);
/* Reads the first run ahead of px_view_stream, so that the job's size can decide what to keep. */
proffx_status px_view_preview(px_view *view, const proffx_profile *profile, const px_filter *filter,
                              proffx_error *error);
/* Frees what was kept by rank, after which the view answers by thread only. */
void px_view_drop_folds(px_view *view);
void px_view_clear(px_view *view);
/* How many threads sit on another core in `b` than in `a`. */
size_t px_count_moved_threads(const px_rows *a, const px_rows *b);

/* The column of an event in a run, or PX_NO_COLUMN. */
int px_run_column(const proffx_profile *profile, size_t run, const px_symbol *event);
/* Bit N - 1 is set if standard run N is present. */
uint32_t px_standard_runs_present(const proffx_profile *profile);
uint32_t px_standard_runs_missing(const proffx_profile *profile);
/* The standard runs of a mask, as "pa6.csv, pa7.csv" or as "6, 7". */
void px_name_run_files(const proffx_profile *profile, uint32_t mask, px_buffer *out);
void px_name_run_numbers(uint32_t mask, px_buffer *out);

/* Sets the attributes that describe the job. The view holds every run. */
void px_describe_job(const proffx_profile *profile, const px_view *view, proffx_table *table);

#endif
