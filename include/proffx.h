/* libproffx: answers from the output of Fujitsu's profilers.
 *
 * A fallible call returns a status and, on failure, fills `error` (which may be NULL) and sets its output
 * pointer to NULL. The library never prints, exits or aborts. Each *_free accepts NULL. Strings are UTF-8.
 * Profiles and tables may be read from many threads at once; other objects belong to one thread at a time.
 */
#ifndef PROFFX_H
#define PROFFX_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define PROFFX_API __attribute__((visibility("default")))
#else
#define PROFFX_API
#endif

typedef enum proffx_status {
    PROFFX_OK = 0,
    PROFFX_ERROR_IO = 1,         /* a file cannot be read or written */
    PROFFX_ERROR_INPUT = 2,      /* a file is damaged, or files do not belong together */
    PROFFX_ERROR_QUERY = 3,      /* an unknown name, region or id; a bad formula */
    PROFFX_ERROR_ARGUMENT = 4,   /* an argument that no profile could make right */
    PROFFX_ERROR_MEMORY = 5,     /* out of memory */
    PROFFX_ERROR_LIMIT = 6,      /* past a limit stated in docs/input.md */
    PROFFX_ERROR_NO_PROFILE = 7, /* the folder holds no profiler output */
    PROFFX_ERROR_LACKING = 8     /* the name is known, but these files do not hold what it needs */
} proffx_status;

typedef struct proffx_error {
    proffx_status code;
    char message[1024]; /* "file:line: cause; what to do", free of control codes */
} proffx_error;

typedef struct proffx_options proffx_options;
typedef struct proffx_profile proffx_profile;
typedef struct proffx_query proffx_query;
typedef struct proffx_cursor proffx_cursor;
typedef struct proffx_table proffx_table;

PROFFX_API const char *proffx_version(void);

/* ---- Opening a profile ---- */

/* Called while files are read, from any thread but never from two at once. */
typedef void (*proffx_progress_fn)(void *context, uint64_t bytes_done, uint64_t bytes_total);

/* NULL when out of memory. Setters copy their strings. */
PROFFX_API proffx_options *proffx_options_new(void);
PROFFX_API void proffx_options_free(proffx_options *options);
/* Threads to use. 0, the default, means one per available core, at most 8. */
PROFFX_API void proffx_options_set_jobs(proffx_options *options, unsigned jobs);
/* Names the chip ("k", "fx10", "a64fx", ...) instead of inferring it from the files. Since 0.3, a name with a
 * slash or the ending .json is a file that describes the chip. */
PROFFX_API proffx_status proffx_options_set_cpu(proffx_options *options, const char *name,
                                                proffx_error *error);
/* Adds the metrics of a JSON file, which is read when a profile is opened. */
PROFFX_API proffx_status proffx_options_add_metrics(proffx_options *options, const char *path,
                                                    proffx_error *error);
/* Since 0.3. The encoding of metric files that have no byte-order mark: a name that iconv knows, or NULL for
 * UTF-8. */
PROFFX_API proffx_status proffx_options_set_encoding(proffx_options *options, const char *name,
                                                     proffx_error *error);
/* `context` must outlive every profile opened with these options. */
PROFFX_API void proffx_options_set_progress(proffx_options *options, proffx_progress_fn progress,
                                            void *context);

/* Opens a folder, a file or "-". Large files are read when a query needs them and must not change meanwhile.
 */
PROFFX_API proffx_status proffx_profile_open(const char *path, proffx_profile **profile, proffx_error *error);
/* With no paths: $PROFFX_DATA, else the current folder, else ./data. `options` may be NULL. */
PROFFX_API proffx_status proffx_profile_open_paths(const char *const *paths, size_t count,
                                                   const proffx_options *options, proffx_profile **profile,
                                                   proffx_error *error);
/* A profile without files, for proffx_list, proffx_explain and proffx_plan. */
PROFFX_API proffx_status proffx_profile_open_cpu(const char *cpu, const proffx_options *options,
                                                 proffx_profile **profile, proffx_error *error);
/* Since 0.3. The built-in families of CPUs, from 0; NULL after the last. The first is the one to assume. */
PROFFX_API const char *proffx_cpu_name(size_t index);
/* Reads and verifies every file now and keeps the counts, so that later queries touch no file. */
PROFFX_API proffx_status proffx_profile_load(const proffx_profile *profile, proffx_error *error);
PROFFX_API void proffx_profile_free(proffx_profile *profile);

/* ---- Choosing rows. Wherever a query is taken, NULL means the defaults. ---- */

typedef enum proffx_level {
    PROFFX_LEVEL_AUTO =
        0, /* thread if threads are selected, else process if processes are, else application */
    PROFFX_LEVEL_APPLICATION = 1,
    PROFFX_LEVEL_PROCESS = 2,
    PROFFX_LEVEL_THREAD = 3,
    PROFFX_LEVEL_CMG = 4,
    PROFFX_LEVEL_NODE = 5
} proffx_level;

typedef enum proffx_timebase {
    PROFFX_TIMEBASE_OWN = 0,    /* a counter is timed by the run that measured it */
    PROFFX_TIMEBASE_FIRST = 1,  /* by the first run, as in pyproffx */
    PROFFX_TIMEBASE_MEDIAN = 2, /* by the median over the runs */
    /* Since 0.3, and the default: OWN, but MEDIAN for a region with a disturbed run, as in a report */
    PROFFX_TIMEBASE_AUTO = 3
} proffx_timebase;

/* The unit of the wait_* and commit_* metrics. */
typedef enum proffx_unit {
    PROFFX_UNIT_PERCENT = 0,
    PROFFX_UNIT_SECONDS = 1,
    PROFFX_UNIT_CYCLES = 2
} proffx_unit;

/* NULL when out of memory. Setters copy their strings. A query is tied to no profile. */
PROFFX_API proffx_query *proffx_query_new(void);
PROFFX_API void proffx_query_free(proffx_query *query);
PROFFX_API void proffx_query_set_level(proffx_query *query, proffx_level level);
PROFFX_API void proffx_query_set_timebase(proffx_query *query, proffx_timebase timebase);
PROFFX_API void proffx_query_set_unit(proffx_query *query, proffx_unit unit);
/* `list` is like "1", "0-7" (both ends included), "0,2,8-11" or "0-47:12". Calls add up. */
PROFFX_API proffx_status proffx_query_add_processes(proffx_query *query, const char *list,
                                                    proffx_error *error);
PROFFX_API proffx_status proffx_query_add_threads(proffx_query *query, const char *list, proffx_error *error);
/* `pattern` is a label, "label:number" or a glob. */
PROFFX_API proffx_status proffx_query_add_region(proffx_query *query, const char *pattern,
                                                 proffx_error *error);
/* Defines a metric for this query, from "name=formula". */
PROFFX_API proffx_status proffx_query_define(proffx_query *query, const char *definition,
                                             proffx_error *error);

/* ---- Questions. Each gives a table that the caller frees and that may outlive the profile. ---- */

/* `names` lists counters and metrics, separated by commas. The key columns come first, then one per name. */
PROFFX_API proffx_status proffx_get(const proffx_profile *profile, const char *names,
                                    const proffx_query *query, proffx_table **table, proffx_error *error);
/* proffx_get without a query object. `region`, `processes` and `threads` may each be NULL. */
PROFFX_API proffx_status proffx_get_range(const proffx_profile *profile, const char *names,
                                          const char *region, const char *processes, const char *threads,
                                          proffx_table **table, proffx_error *error);
/* Every counter and metric that the files allow, with the metadata as attributes; by thread unless the query
 * sets a level or selects only processes. */
PROFFX_API proffx_status proffx_export(const proffx_profile *profile, const proffx_query *query,
                                       proffx_table **table, proffx_error *error);
/* Minimum, median, mean and maximum of each value column of a proffx_get result, per region. */
PROFFX_API proffx_status proffx_summarize(const proffx_table *values, proffx_table **table,
                                          proffx_error *error);
PROFFX_API proffx_status proffx_info(const proffx_profile *profile, proffx_table **table,
                                     proffx_error *error);
/* `what` is "counters", "metrics" or "regions". */
PROFFX_API proffx_status proffx_list(const proffx_profile *profile, const char *what,
                                     const proffx_query *query, proffx_table **table, proffx_error *error);
PROFFX_API proffx_status proffx_explain(const proffx_profile *profile, const char *name,
                                        const proffx_query *query, proffx_table **table, proffx_error *error);
/* The fewest standard runs that give `names`; with NULL, those that a report needs. */
PROFFX_API proffx_status proffx_plan(const proffx_profile *profile, const char *names,
                                     const proffx_query *query, proffx_table **table, proffx_error *error);
typedef enum proffx_plan_flag {
    PROFFX_PLAN_HAVE =
        1,               /* leave out what the profile's files give; they are read, and a damaged one fails */
    PROFFX_PLAN_FIPP = 2 /* add the sampling run, as run 0; with "" for `names`, plan it alone */
} proffx_plan_flag;
/* Since 0.3. Whose commands a plan has: "fapp", "record" or "perf". The default is the one that made the
 * profile's files, or else fapp. */
PROFFX_API proffx_status proffx_query_set_tool(proffx_query *query, const char *name, proffx_error *error);
/* Since 0.2. proffx_plan with flags. `script` is "pjm" for a Fugaku job, or NULL for bare commands. The
 * script is the table's text form, and its part "script". PROFFX_ERROR_QUERY if the CPU has no such script,
 * or no fipp. */
PROFFX_API proffx_status proffx_plan_job(const proffx_profile *profile, const char *names,
                                         const proffx_query *query, const char *script, unsigned flags,
                                         proffx_table **table, proffx_error *error);
/* The records of one type in a self-describing CSV file; with a NULL type, the types that it holds. */
PROFFX_API proffx_status proffx_records(const char *path, const char *type, proffx_table **table,
                                        proffx_error *error);

/* ---- Analyses. docs/cli.md lists their columns, and docs/analysis.md a report's parts. Of the query,
 * check, report, diff and scale use only the regions and what is set below. ---- */

typedef enum proffx_flag {
    PROFFX_FULL = 1,          /* report: add every metric */
    PROFFX_WEAK = 2,          /* scale: the work per process is fixed */
    PROFFX_ALL = 4,           /* top: use the call graph to go past the printed rows */
    PROFFX_FOLD_OUTLINED = 8, /* top, calls: count outlined OpenMP regions as their procedure */
    /* Since 0.2. report: add what only its page shows. That reads the files again for single threads: the
     * query's processes and threads, which become the part "threads", or else those of a few ranks */
    PROFFX_DETAILS = 0x80,
    /* Since 0.2. report: whose options its text shows; C is Fujitsu's trad mode */
    PROFFX_FOR_FORTRAN = 0x100,
    PROFFX_FOR_C = 0x200,
    PROFFX_FOR_CLANG = 0x400
} proffx_flag;

typedef enum proffx_by { PROFFX_BY_PROCEDURE = 0, PROFFX_BY_LOOP = 1, PROFFX_BY_LINE = 2 } proffx_by;

/* Since 0.2. For diff and scale: pairs regions, from "OLD=NEW". Each is a label or "label:number"; OLD is of
 * the base or the smallest job. Calls add up. */
PROFFX_API proffx_status proffx_query_add_match(proffx_query *query, const char *match, proffx_error *error);
/* Since 0.2. For a diff of two fipp reports: what to compare, and whether to count outlined regions as their
 * procedure. */
PROFFX_API void proffx_query_set_by(proffx_query *query, proffx_by by);
PROFFX_API void proffx_query_set_fold(proffx_query *query, int fold);
/* Since 0.2. Makes diff a gate against slowdowns of over `percent`: its attribute "gate" is then "passed",
 * "tripped" or "incomplete". A negative number or NaN means no gate. */
PROFFX_API void proffx_query_set_slowdown(proffx_query *query, double percent);

/* Findings on whether the numbers can be trusted. */
PROFFX_API proffx_status proffx_check(const proffx_profile *profile, const proffx_query *query,
                                      proffx_table **table, proffx_error *error);
/* A row per region, costliest first, with the evidence and the advice as parts. */
PROFFX_API proffx_status proffx_report(const proffx_profile *profile, const proffx_query *query,
                                       unsigned flags, proffx_table **table, proffx_error *error);
/* With one profile as both, it compares just the regions that the query matches. */
PROFFX_API proffx_status proffx_diff(const proffx_profile *base, const proffx_profile *changed,
                                     const proffx_query *query, proffx_table **table, proffx_error *error);
/* Speed-up and efficiency over two or more jobs, given in any order. */
PROFFX_API proffx_status proffx_scale(const proffx_profile *const *profiles, size_t count,
                                      const proffx_query *query, unsigned flags, proffx_table **table,
                                      proffx_error *error);
/* The same for a path each. Only one job is open at a time, so memory does not grow with their number.
 * `options` may be NULL. Since 0.2. */
PROFFX_API proffx_status proffx_scale_paths(const char *const *paths, size_t count,
                                            const proffx_options *options, const proffx_query *query,
                                            unsigned flags, proffx_table **table, proffx_error *error);
/* A row for each region and MPI function; for each process too if the query has that level or selects some.
 * PROFFX_ERROR_LACKING without MPI records. Since 0.2. */
PROFFX_API proffx_status proffx_mpi(const proffx_profile *profile, const proffx_query *query,
                                    proffx_table **table, proffx_error *error);
/* The sampled costs of a fipp report; PROFFX_ERROR_LACKING for other profiles. A `limit` of 0 means none. */
PROFFX_API proffx_status proffx_top(const proffx_profile *profile, const proffx_query *query, proffx_by by,
                                    size_t limit, unsigned flags, proffx_table **table, proffx_error *error);
/* Its merged call tree, without the branches below `threshold` percent of the whole. */
PROFFX_API proffx_status proffx_calls(const proffx_profile *profile, const proffx_query *query,
                                      double threshold, unsigned flags, proffx_table **table,
                                      proffx_error *error);

/* ---- Many profiles as one table; docs/comparing.md describes it. Of the query, these use the regions,
 * matches and definitions, the timebase and unit (for further columns only), and what is set below. ---- */

typedef enum proffx_compare_flag {
    PROFFX_COMPARE_KEEP_GOING = 1, /* a profile that cannot be read gives a row with "error" */
    PROFFX_COMPARE_REVERSE = 2     /* turn each region's rows round */
} proffx_compare_flag;

/* Since 0.2. Further columns, named as for proffx_get. Calls add up. Each definition is a column too. */
PROFFX_API proffx_status proffx_query_add_columns(proffx_query *query, const char *names,
                                                  proffx_error *error);
/* Since 0.2. A CSV file with the column "profile" and one for each parameter, or NULL. It is read later. */
PROFFX_API proffx_status proffx_query_set_parameters(proffx_query *query, const char *path,
                                                     proffx_error *error);
/* Since 0.3. A JSON file of causes, rules and techniques, for report, diff, compare, plan and loops. It is
 * read with each of them. */
PROFFX_API proffx_status proffx_query_add_rules(proffx_query *query, const char *path, proffx_error *error);
/* Since 0.3. The encoding of such files and of the parameters, as for proffx_options_set_encoding. */
PROFFX_API proffx_status proffx_query_set_encoding(proffx_query *query, const char *name,
                                                   proffx_error *error);
/* Since 0.2. The column by which each region's rows are sorted: best first if it is a metric that says which
 * way is better, else ascending. NULL for the order given. */
PROFFX_API proffx_status proffx_query_set_sort(proffx_query *query, const char *name, proffx_error *error);
/* Since 0.3. Columns, separated by commas; calls add up. The answer is then a table "groups", with the count,
 * median, least and most of the figure to sort by, or of the time, for each region and set of their values.
 */
PROFFX_API proffx_status proffx_query_add_groups(proffx_query *query, const char *names, proffx_error *error);
/* Since 0.3. Keeps only the first rows of each region; 0 keeps all. */
PROFFX_API void proffx_query_set_limit(proffx_query *query, size_t rows);
/* Since 0.3. Names the next profile, in a comparison or a plot. Give none, or one for each. */
PROFFX_API proffx_status proffx_query_add_label(proffx_query *query, const char *label, proffx_error *error);
/* Since 0.2. A row for each region and path. Each thread holds one profile at a time. `options` may be NULL;
 * its progress function is told numbers of profiles, not of bytes. */
PROFFX_API proffx_status proffx_compare(const char *const *paths, size_t count, const proffx_options *options,
                                        const proffx_query *query, unsigned flags, proffx_table **table,
                                        proffx_error *error);
/* Since 0.2. The three steps of proffx_compare, for a caller that spreads the second over machines. Give each
 * the same query and flags. The list has a row for each path, and reads no profile. A digest is made from a
 * path and the "task" of its row, which may be NULL. What tasks and digests hold may change with the version.
 */
PROFFX_API proffx_status proffx_compare_list(const char *const *paths, size_t count,
                                             const proffx_query *query, proffx_table **table,
                                             proffx_error *error);
PROFFX_API proffx_status proffx_compare_digest(const char *path, const char *task,
                                               const proffx_options *options, const proffx_query *query,
                                               unsigned flags, proffx_table **table, proffx_error *error);
PROFFX_API proffx_status proffx_compare_join(const proffx_table *list, const proffx_table *const *digests,
                                             size_t count, const proffx_query *query, unsigned flags,
                                             proffx_table **table, proffx_error *error);

/* Since 0.2. */
typedef enum proffx_chart {
    PROFFX_CHART_ACCOUNTING,
    PROFFX_CHART_ROOFLINE,
    PROFFX_CHART_MIX,
    PROFFX_CHART_BALANCE,
    PROFFX_CHART_COMPARE /* since 0.3: one column of a comparison against another */
} proffx_chart;

/* Since 0.3. A chart's title; the column on an axis of PROFFX_CHART_COMPARE; and an axis's range, which never
 * cuts a bar. NULL restores the default. */
typedef enum proffx_axis { PROFFX_AXIS_X, PROFFX_AXIS_Y } proffx_axis;
PROFFX_API proffx_status proffx_query_set_title(proffx_query *query, const char *title, proffx_error *error);
PROFFX_API proffx_status proffx_query_set_axis(proffx_query *query, proffx_axis axis, const char *column,
                                               proffx_error *error);
PROFFX_API proffx_status proffx_query_set_range(proffx_query *query, proffx_axis axis, double low,
                                                double high, proffx_error *error);

/* Since 0.2. The figures of a chart, which PROFFX_FORMAT_SVG draws. Each path is one job; `options` may be
 * NULL. Fails with PROFFX_ERROR_LACKING if a job lacks what the chart needs. */
PROFFX_API proffx_status proffx_plot(proffx_chart chart, const char *const *paths, size_t count,
                                     const proffx_options *options, const proffx_query *query,
                                     proffx_table **table, proffx_error *error);
/* Since 0.2. The same, of profiles that are open. Each has a name, which is shortened as a path would be. */
PROFFX_API proffx_status proffx_plot_profiles(proffx_chart chart, const proffx_profile *const *profiles,
                                              const char *const *names, size_t count,
                                              const proffx_query *query, proffx_table **table,
                                              proffx_error *error);

/* Since 0.2. For loops and report: a listing or a build's output, or a folder that is searched for them; and
 * a folder of source files. Calls add up. The files are read when the question is asked. */
PROFFX_API proffx_status proffx_query_add_listing(proffx_query *query, const char *path, proffx_error *error);
PROFFX_API proffx_status proffx_query_add_source(proffx_query *query, const char *path, proffx_error *error);
/* Since 0.3. For loops and report: whose options the advice has, where the listings and sources do not show
 * it or show another. "fujitsu", "gcc" or "llvm"; "fortran", "c" or, for Fujitsu's clang mode, "clang". */
PROFFX_API proffx_status proffx_query_set_compiler(proffx_query *query, const char *name,
                                                   proffx_error *error);
PROFFX_API proffx_status proffx_query_set_language(proffx_query *query, const char *name,
                                                   proffx_error *error);
/* Since 0.2. What the compiler did to each loop of the query's listings or, if `profile` is not NULL, to the
 * hot loops of that fipp report; PROFFX_ERROR_LACKING for other profiles. docs/cli.md lists the columns. */
PROFFX_API proffx_status proffx_loops(const proffx_profile *profile, const proffx_query *query,
                                      proffx_table **table, proffx_error *error);

/* ---- A large answer in pieces ---- */

/* Like proffx_get, or proffx_export when `names` is NULL. Bad input fails here, before any row is given.
 * The profile must outlive the cursor. */
PROFFX_API proffx_status proffx_cursor_open(const proffx_profile *profile, const char *names,
                                            const proffx_query *query, proffx_cursor **cursor,
                                            proffx_error *error);
/* The next `max_rows` rows or fewer, then NULL. There is always a first piece. Each piece carries the
 * attributes and the warnings so far. */
PROFFX_API proffx_status proffx_cursor_next(proffx_cursor *cursor, size_t max_rows, proffx_table **table,
                                            proffx_error *error);
PROFFX_API void proffx_cursor_free(proffx_cursor *cursor);

/* ---- Tables. Pointers belong to the table. An index out of range or a wrong type gives NULL or 0. ---- */

typedef enum proffx_type {
    PROFFX_TYPE_U64 = 1,
    PROFFX_TYPE_I64 = 2, /* a difference of counts */
    PROFFX_TYPE_F64 = 3,
    PROFFX_TYPE_STRING = 4
} proffx_type;

#define PROFFX_NO_COLUMN SIZE_MAX

PROFFX_API void proffx_table_free(proffx_table *table);
/* What made the table: "get", "export", "info", ... */
PROFFX_API const char *proffx_table_kind(const proffx_table *table);
PROFFX_API size_t proffx_table_row_count(const proffx_table *table);
PROFFX_API size_t proffx_table_column_count(const proffx_table *table);
/* The first this many columns say which row it is; the rest are values. */
PROFFX_API size_t proffx_table_key_count(const proffx_table *table);
/* PROFFX_NO_COLUMN if there is none of that name. */
PROFFX_API size_t proffx_table_find_column(const proffx_table *table, const char *name);
PROFFX_API const char *proffx_table_column_name(const proffx_table *table, size_t column);
PROFFX_API const char *proffx_table_column_unit(const proffx_table *table, size_t column);
PROFFX_API proffx_type proffx_table_column_type(const proffx_table *table, size_t column);

/* Whole columns, contiguous. A missing cell holds NaN, or 0 in an integer column: see proffx_table_missing.
 */
PROFFX_API const uint64_t *proffx_table_u64(const proffx_table *table, size_t column);
PROFFX_API const int64_t *proffx_table_i64(const proffx_table *table, size_t column);
PROFFX_API const double *proffx_table_f64(const proffx_table *table, size_t column);
/* A string column holds, for each row, an index into its distinct strings. */
PROFFX_API const uint32_t *proffx_table_codes(const proffx_table *table, size_t column);
PROFFX_API size_t proffx_table_dictionary_size(const proffx_table *table, size_t column);
PROFFX_API const char *proffx_table_dictionary_entry(const proffx_table *table, size_t column, size_t code);
/* A byte per row, non-zero where the value is missing; NULL if none is. */
PROFFX_API const uint8_t *proffx_table_missing(const proffx_table *table, size_t column);

/* Single cells. A missing number is NaN and a missing string NULL. */
PROFFX_API double proffx_table_number(const proffx_table *table, size_t column, size_t row);
PROFFX_API const char *proffx_table_string(const proffx_table *table, size_t column, size_t row);
/* Why the cell is missing, or NULL if it is not. */
PROFFX_API const char *proffx_table_missing_reason(const proffx_table *table, size_t column, size_t row);

PROFFX_API size_t proffx_table_warning_count(const proffx_table *table);
PROFFX_API const char *proffx_table_warning(const proffx_table *table, size_t index);

/* Since 0.3. The code of a warning, such as "few_samples". It stays when the wording changes. */
PROFFX_API const char *proffx_table_warning_name(const proffx_table *table, size_t index);

/* Since 0.2. Two of those codes as numbers. */
typedef enum proffx_warning_code {
    PROFFX_WARNING_OTHER = 0,
    PROFFX_WARNING_RANKS_LACKING = 1, /* some ranks of a recording have no file */
    PROFFX_WARNING_EVENTS_REFUSED = 2 /* the machine did not offer or permit events of a recording */
} proffx_warning_code;

/* Since 0.2. */
PROFFX_API proffx_warning_code proffx_table_warning_code(const proffx_table *table, size_t index);

/* Facts about the whole table. Each value is JSON text. */
PROFFX_API size_t proffx_table_attribute_count(const proffx_table *table);
PROFFX_API const char *proffx_table_attribute_name(const proffx_table *table, size_t index);
PROFFX_API const char *proffx_table_attribute_json(const proffx_table *table, size_t index);
/* Further tables that belong to the answer, each named by its kind. They are freed with `table`. */
PROFFX_API size_t proffx_table_part_count(const proffx_table *table);
PROFFX_API const proffx_table *proffx_table_part(const proffx_table *table, size_t index);
PROFFX_API const proffx_table *proffx_table_find_part(const proffx_table *table, const char *kind);

/* Since 0.2. The whole table as bytes that any machine can unpack. Release them with proffx_string_free. */
PROFFX_API proffx_status proffx_table_pack(const proffx_table *table, char **bytes, size_t *size,
                                           proffx_error *error);
/* Since 0.2. PROFFX_ERROR_INPUT if the bytes do not have that layout. As with a pickle, unpack only what you
 * trust: the columns are not held against the table's kind. */
PROFFX_API proffx_status proffx_table_unpack(const char *bytes, size_t size, proffx_table **table,
                                             proffx_error *error);

/* ---- Output ---- */

typedef enum proffx_format {
    PROFFX_FORMAT_TABLE = 0,
    PROFFX_FORMAT_COLOR_TABLE = 1,
    PROFFX_FORMAT_CSV = 2,
    PROFFX_FORMAT_JSON = 3,
    PROFFX_FORMAT_HTML = 4,    /* of a report, diff, scale or comparison */
    PROFFX_FORMAT_FOLDED = 5,  /* of calls */
    PROFFX_FORMAT_SVG = 6,     /* of calls and plots */
    PROFFX_FORMAT_MARKDOWN = 7 /* since 0.3 */
} proffx_format;

/* Writes and flushes. The locale has no effect. Only JSON, HTML and Markdown include the warnings. */
PROFFX_API proffx_status proffx_table_write(const proffx_table *table, proffx_format format, FILE *stream,
                                            proffx_error *error);
/* The same into a new string, which the caller releases with proffx_string_free. */
PROFFX_API proffx_status proffx_table_render(const proffx_table *table, proffx_format format, char **text,
                                             proffx_error *error);
PROFFX_API void proffx_string_free(char *text);
/* Writes all that the cursor has left; CSV and JSON in constant memory. `last`, if not NULL, receives the
 * last piece, for its warnings. */
PROFFX_API proffx_status proffx_cursor_write(proffx_cursor *cursor, proffx_format format, FILE *stream,
                                             proffx_table **last, proffx_error *error);

/* Since 0.3. What the ending of a file's name promises. */
typedef enum proffx_ending {
    PROFFX_ENDING_FREE = 0,   /* nothing, as with .txt, .out or none */
    PROFFX_ENDING_OURS = 1,   /* one of the formats above, as with .csv */
    PROFFX_ENDING_FOREIGN = 2 /* another, as with .pdf or .f90 */
} proffx_ending;

/* Since 0.3. */
PROFFX_API proffx_ending proffx_ending_of(const char *path);
/* Since 0.3. Call it before you write an answer to the file `output`. PROFFX_ERROR_IO if that would replace a
 * profiler's file, or one that a question with these paths, options and query reads. Each may be NULL. */
PROFFX_API proffx_status proffx_check_output(const char *output, const char *const *paths, size_t count,
                                             const proffx_options *options, const proffx_query *query,
                                             proffx_error *error);

#ifdef __cplusplus
}
#endif

#endif
