/* All that check, report, diff and scale know of a job: its figures by region and by rank, and the few by
 * thread that they use. A summary owns its memory, so the profile can be dropped. */
#ifndef PX_SUMMARY_SUMMARY_H
#define PX_SUMMARY_SUMMARY_H

#include "catalog/catalog.h"
#include "catalog/playbook.h"
#include "catalog/rulebook.h"
#include "model/mpi.h"
#include "model/samples.h"
#include "summary/spans.h"

#include <math.h>

typedef struct px_summary_run {
    unsigned number;
    bool standard;
    bool older; /* of unlike runs: it is in the group that was measured first */
    const char *file;
    const double *rank_times; /* a column of `ranks`; NULL unless there are several runs */
    const char *mismatch;     /* the first total that its rows do not add up to, or NULL */
    px_region mismatch_region;
    uint32_t mismatch_process;
} px_summary_run;

/* Threads of one region and run that lack a value which others have. */
typedef struct px_gap {
    size_t region; /* a row of `job` */
    uint32_t run, lacking, threads;
    uint32_t process, thread; /* the first of them */
} px_gap;

/* Of the first run, or where it says "most" of the worst one. */
typedef struct px_placement {
    size_t threads, cmgs;
    size_t most_moved, most_on_shared_cores, most_shared_cmgs;
} px_placement;

/* What the catalog says of a metric. */
typedef struct px_metric {
    const char *name, *unit, *group;
    const char *description; /* "" if it has none */
    px_traits traits;
    uint32_t runs;   /* of a bucket: the standard runs that it draws on */
    uint32_t wanted; /* of an asked one: the missing standard runs that it needs */
} px_metric;

typedef struct px_metrics {
    px_metric *items;
    size_t count, capacity;
    bool complete; /* of buckets: the runs give all of the catalog's, so they add up to 100 % */
} px_metrics;

enum { PX_MOST_BUCKETS = 32 };

/* A column of the job tables: the median over the runs of the mean thread's time. */
#define PX_MEAN_THREAD_TIME "mean.thread.time"
/* The same of the time without cycles, where the files tell it. */
#define PX_MEAN_UNCOUNTED_TIME "mean.uncounted.time"
/* The same of the cycles in a second of the threads' time. */
#define PX_CYCLE_RATE "cycle.rate"
/* The slowest rank's time in the run with MPI records. */
#define PX_LONGEST_RANK_TIME "longest.rank.time"

typedef struct px_thread {
    uint32_t process, id;
    double time;              /* the median over the runs */
    double work;              /* in seconds, by its region's measure */
    float instructions, flop; /* only compared, so narrow; NaN where not loaded */
} px_thread;

/* What stands for a thread's work. */
typedef enum px_measure {
    PX_WORK_UNKNOWN,
    PX_WORK_BUSY_TIME,  /* its time less the sleep in barriers */
    PX_WORK_TASK_CLOCK, /* its time on a CPU */
    PX_WORK_SAMPLES,    /* outside MPI and barriers */
    PX_WORK_FLOP,       /* as the time that they take at the busiest thread's pace */
    PX_WORK_ELAPSED     /* its time, waits and all */
} px_measure;

typedef struct px_threads {
    px_thread *items;
    px_span *of_region;    /* for each row of `job` */
    px_measure *measures;  /* likewise */
    px_measure measured;   /* the measure of waiting that the job has, if any */
    double sample_seconds; /* the interval, where that measure is samples; else 0 */
    bool marked_singly;    /* a thread without a row may have worked in the region, unmarked */
} px_threads;

/* Of a sampled job, as `top` and `calls` give them. NULL where the job has none or they were not asked for.
 */
typedef struct px_sample_summary {
    proffx_table *hot_spots, *call_tree, *procedures;
    proffx_table *by_rank; /* work, barrier and MPI */
    double count;          /* of the whole job; NaN if it is not sampled */
    px_sampler sampler;
    const char *event;                /* that was sampled; "" if it is not named */
    double cost_samples, cost_events; /* how many of each one cost stands for; the second can be NaN */
    bool timed;                       /* it is known how many seconds */
} px_sample_summary;

/* One function in one region, over all ranks. */
typedef struct px_mpi_use {
    const char *function;
    px_mpi_kind kind;
    px_mpi_sum sum;
} px_mpi_use;

/* Of MPI records; zeroed without them, and for samples. */
typedef struct px_mpi_summary {
    px_mpi_use *uses;           /* costliest first within a region */
    px_span *of_region;         /* for each row of `job` */
    const double *useful_times; /* a column of `ranks` */
    uint32_t run;               /* the index of the one that has them */
    size_t
        silent_ranks; /* that lack the start-up which others have, and so seem to have lost their records */
} px_mpi_summary;

/* What the counts say of waits for other ranks. */
typedef struct px_waits {
    double *percent;       /* for each row of `job`: of the ranks' time; 0 if none shows, or with records */
    double *working_times; /* for each row of `ranks` in a region that has some */
    float *worker_instructions; /* likewise, in any region: of threads that never poll; NaN if unknown */
} px_waits;

#define PX_NO_HOLDER SIZE_MAX

typedef struct px_nest {
    size_t holder;  /* the row of the region that this one lies in */
    bool holds;     /* some lie in this one */
    double seconds; /* added over the ranks */
} px_nest;

typedef struct px_summary {
    const char *name;      /* its file, or the folder of its files */
    const char *measured;  /* when its first run was, as the file says; may be NULL */
    const char *format;    /* equal texts mean the same kind of profile */
    const char *form;      /* what `info` calls its format */
    const char *extent;    /* what part of a job of unknown size it holds; NULL if the size is known */
    const char *family;    /* of the CPU, as the catalog names it */
    const char *named_cpu; /* what the user gave for it, or NULL */
    bool summed;           /* the files add up the threads of each process */
    bool reported;         /* the figures are the profiler's own, not derived from counters */
    double slowest_hz;     /* of the clocks that its chips have */
    px_limits limits;
    proffx_table *about; /* no rows: the attributes that describe the job, and the warnings about it */

    px_summary_run *runs; /* of counters; a text report has none */
    size_t run_count;
    const char *unlike;        /* why the runs seem to be of two builds or experiments; NULL if they do not */
    const char *missing_files; /* of the standard runs; NULL if none is missing */
    const char *lacking_files; /* those of them that the fine cycle accounting needs */
    uint32_t lacking_runs;     /* the same as bits, from run 1 */
    const char *missing_file[PX_MOST_STANDARD_RUNS]; /* of each standard run that is missing */
    double process_count;                            /* of the job, which can be more than its files hold */
    size_t listed_processes;                         /* those that its files hold */
    double mean_threads;                             /* in a process */
    size_t most_threads;
    px_placement placement;
    px_gap *gaps;
    size_t gap_count, gap_capacity;

    px_metrics fine, coarse;
    px_metrics shares; /* those that must lie between 0 and 100 */
    px_metrics asked;  /* those of the request that the catalog knows, in its order */

    proffx_table *job;        /* a row per region; the other tables have the same regions */
    proffx_table *steady_job; /* the same on the median timebase; NULL if no run is disturbed */
    proffx_table *own_counts; /* a row per region, with event sets of the user's own; else NULL */
    proffx_table *ranks;      /* a row per region and process */
    const double *rank_median;
    proffx_table *thread_shares; /* a row per thread; NULL in a job of many threads, or of one per rank */
    bool few_thread_rows;        /* few enough to check each thread's shares */
    bool few_threads;            /* few enough to draw each */
    px_threads threads;
    px_sample_summary samples;
    px_mpi_summary mpi;
    px_waits waits;           /* with `threads` */
    px_nest *nests;           /* likewise, for each row of `job`, unless there is a `whole` */
    struct px_summary *whole; /* likewise, where regions were selected: the summary of them all */
    px_strings texts;
} px_summary;

/* Up to this many threads, a report draws each. */
enum { PX_MOST_BARS = 64 };

typedef struct px_summary_request {
    const px_rulebook *rules;
    const px_playbook *book;   /* whose `figures` are among those below; may be NULL */
    px_strings regions;        /* patterns, borrowed; none selects all */
    const px_strings *figures; /* further ones for the job tables, or their definitions; may be NULL */
    bool every_metric;         /* and all that the catalog lists */
    bool accepts_mismatch;     /* a wrong total is noted in its run instead of being refused */
    bool firm_shares_only;     /* leaves out those that are known to leave their bounds */
    bool thread_shares, threads, hot_spots, procedures; /* which optional members to fill */
    proffx_by by;                                       /* what `procedures` lists */
    bool fold;                                          /* outlined regions there count as their procedure */
} px_summary_request;

static inline bool px_has_few_samples(const px_summary *summary) {
    return summary->samples.count < summary->limits.least_samples;
}

void px_summary_clear(px_summary *summary);
/* Keeps only what does not grow with the job, so that many summaries can be held. */
void px_summary_drop_ranks(px_summary *summary);
/* A copy that lasts as long as the summary. Out of memory, it is "" and `about` has failed. */
const char *px_summary_keep(px_summary *summary, const char *text);

/* The column NAME@RUN of a table, or PROFFX_NO_COLUMN. `run` is an index. */
size_t px_run_column_of(const px_summary *summary, const proffx_table *table, const char *name, size_t run);
/* In what follows, `region` is a row of `job` and `rank` a row of `ranks`. */
double px_job_time(const px_summary *summary, size_t region, size_t run);
/* The job's time in each run that has the region; returns how many. `times` has room for PX_MAX_RUNS. */
size_t px_job_times(const px_summary *summary, size_t region, double *times);
px_span px_ranks_of(const px_summary *summary, size_t region);
/* True if the rank's time in that run is too far from its median over the runs. */
static inline bool px_is_disturbed(const px_summary *summary, size_t rank, size_t run) {
    const double *times = summary->runs[run].rank_times;
    return times && fabs(times[rank] - summary->rank_median[rank]) >
                        summary->limits.disturbed_percent / 100 * summary->rank_median[rank];
}

bool px_any_disturbed(const px_summary *summary, px_span ranks);
size_t px_count_disturbed_runs(const px_summary *summary, size_t region);
/* True if so many runs are disturbed that the region has no usual time. Never so for unlike runs. */
bool px_is_unsteady(const px_summary *summary, size_t region);
/* The job table whose rates no disturbed run distorts, for that region. */
const proffx_table *px_steady_figures(const px_summary *summary, size_t region);
/* True if there are cycles, but no clock that would turn them into time. */
bool px_lacks_clock(const px_summary *summary, size_t region);
/* False if the runs are unlike, or some rank's calls or threads differ between the runs of that region. */
bool px_runs_alike(const px_summary *summary, size_t region);
/* Adds the files of those standard runs, which must be missing ones. */
void px_name_missing_files(const px_summary *summary, uint32_t runs, px_buffer *text);
/* Adds the warnings about the files, and for reported figures their caveats. */
void px_pass_on_warnings(const px_summary *summary, proffx_table *table);

#endif
