/* Written against the header of 0.1: it calls every function and uses every constant. Never adapt it to a
 * later release. Arguments: the worked job, a job of half its size that takes twice as long, a fipp report,
 * an A64FX file and a metric file. */
#include <proffx.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static proffx_error error;

static void require(int holds, const char *what, int line) {
    if (holds)
        return;
    fprintf(stderr, "program.c:%d: %s; last error: %s\n", line, what, error.message);
    exit(1);
}

#define REQUIRE(condition) require((condition) != 0, #condition, __LINE__)
#define OK(call) REQUIRE((call) == PROFFX_OK)
#define FAILS(call, status) REQUIRE((call) == (status) && error.code == (status) && error.message[0])

static int same(const char *a, const char *b) {
    return a && strcmp(a, b) == 0;
}

static double number(const proffx_table *table, const char *name, size_t row) {
    return proffx_table_number(table, proffx_table_find_column(table, name), row);
}

static const char *text(const proffx_table *table, const char *name, size_t row) {
    return proffx_table_string(table, proffx_table_find_column(table, name), row);
}

static int near(double found, double expected) {
    return fabs(found - expected) <= 1e-9 * fabs(expected);
}

/* Frees the table. */
static int starts_with(proffx_table *table, const char *name, double expected) {
    int holds = near(number(table, name, 0), expected);
    proffx_table_free(table);
    return holds;
}

/* Frees the table. */
static int is_answer(proffx_table *table, const char *kind) {
    int holds = same(proffx_table_kind(table), kind) && proffx_table_row_count(table) > 0;
    proffx_table_free(table);
    return holds;
}

static proffx_profile *opened(const char *path) {
    proffx_profile *profile;
    OK(proffx_profile_open(path, &profile, &error));
    return profile;
}

static proffx_table *get(const proffx_profile *profile, const char *names, const proffx_query *query) {
    proffx_table *table;
    OK(proffx_get(profile, names, query, &table, &error));
    return table;
}

static void note_progress(void *context, uint64_t done, uint64_t total) {
    *(int *)context |= done > 0 && done <= total;
}

static void use_options(const char *job, const char *metrics) {
    int progressed = 0;
    proffx_profile *profile;
    proffx_options *options = proffx_options_new();
    proffx_options_set_jobs(options, 2);
    proffx_options_set_progress(options, note_progress, &progressed);
    OK(proffx_options_set_cpu(options, "k", &error));
    OK(proffx_options_add_metrics(options, metrics, &error));
    OK(proffx_profile_open_paths(&job, 1, options, &profile, &error));
    proffx_options_free(options);
    OK(proffx_profile_load(profile, &error));
    REQUIRE(progressed);
    REQUIRE(starts_with(get(profile, "bytes_per_flop", NULL), "bytes_per_flop", 2));
    REQUIRE(starts_with(get(profile, "peak_memory_throughput", NULL), "peak_memory_throughput", 64));
    proffx_profile_free(profile);
}

static size_t rows_at(const proffx_profile *profile, proffx_level level) {
    proffx_query *query = proffx_query_new();
    proffx_query_set_level(query, level);
    proffx_table *table = get(profile, "calls", query);
    size_t rows = proffx_table_row_count(table);
    proffx_table_free(table);
    proffx_query_free(query);
    return rows;
}

static void use_levels(const proffx_profile *job, const proffx_profile *two_cmgs) {
    REQUIRE(rows_at(job, PROFFX_LEVEL_AUTO) == 1 && rows_at(job, PROFFX_LEVEL_APPLICATION) == 1);
    REQUIRE(rows_at(job, PROFFX_LEVEL_PROCESS) == 2 && rows_at(job, PROFFX_LEVEL_THREAD) == 4);
    REQUIRE(rows_at(two_cmgs, PROFFX_LEVEL_CMG) == 2 && rows_at(two_cmgs, PROFFX_LEVEL_NODE) == 1);
}

static void use_query(const proffx_profile *job) {
    static const proffx_timebase bases[] = {PROFFX_TIMEBASE_OWN, PROFFX_TIMEBASE_FIRST,
                                            PROFFX_TIMEBASE_MEDIAN};
    static const proffx_unit units[] = {PROFFX_UNIT_PERCENT, PROFFX_UNIT_SECONDS, PROFFX_UNIT_CYCLES};
    static const double asleep[] = {50, 1, 1848e6};
    proffx_query *query = proffx_query_new();
    OK(proffx_query_add_processes(query, "1", &error));
    OK(proffx_query_add_threads(query, "1-1", &error));
    OK(proffx_query_add_region(query, "sol*", &error));
    OK(proffx_query_define(query, "twice=2*gflops", &error));
    for (int i = 0; i < 3; i++) {
        proffx_query_set_timebase(query, bases[i]);
        proffx_query_set_unit(query, units[i]);
        REQUIRE(starts_with(get(job, "twice", query), "twice", 1));
        REQUIRE(starts_with(get(job, "wait_barrier", query), "wait_barrier", asleep[i]));
    }
    proffx_query_free(query);
}

static void use_columns(const proffx_profile *job) {
    proffx_table *table, *summary;
    OK(proffx_get_range(job, "L2_miss_dm,gflops,inst_other,cmgs", "solve", "0", "0-1", &table, &error));
    size_t keys = proffx_table_key_count(table), region = proffx_table_find_column(table, "region");
    REQUIRE(proffx_table_column_count(table) == keys + 4 && proffx_table_row_count(table) == 2);
    REQUIRE(proffx_table_find_column(table, "absent") == PROFFX_NO_COLUMN);
    REQUIRE(same(proffx_table_column_name(table, keys), "L2_miss_dm"));
    REQUIRE(proffx_table_column_type(table, keys) == PROFFX_TYPE_U64);
    REQUIRE(proffx_table_u64(table, keys)[1] == 46875000 && !proffx_table_missing(table, keys));
    REQUIRE(proffx_table_column_type(table, keys + 1) == PROFFX_TYPE_F64);
    REQUIRE(near(proffx_table_f64(table, keys + 1)[1], 0.75));
    REQUIRE(same(proffx_table_column_unit(table, keys + 1), "GFLOP/s"));
    REQUIRE(proffx_table_column_type(table, keys + 2) == PROFFX_TYPE_I64);
    REQUIRE(proffx_table_i64(table, keys + 2)[0] == 1848000000 - 4000000000);
    REQUIRE(proffx_table_missing(table, keys + 3)[0] && proffx_table_missing_reason(table, keys + 3, 0));
    REQUIRE(proffx_table_column_type(table, region) == PROFFX_TYPE_STRING);
    REQUIRE(proffx_table_dictionary_size(table, region) == 1);
    REQUIRE(
        same(proffx_table_dictionary_entry(table, region, proffx_table_codes(table, region)[1]), "solve"));
    OK(proffx_summarize(table, &summary, &error));
    REQUIRE(starts_with(summary, "max", 62500000));
    proffx_table_free(table);
}

static const char *attribute(const proffx_table *table, const char *name) {
    for (size_t i = 0; i < proffx_table_attribute_count(table); i++)
        if (same(proffx_table_attribute_name(table, i), name))
            return proffx_table_attribute_json(table, i);
    return NULL;
}

static void use_questions(const proffx_profile *job, const char *a64fx_file) {
    proffx_profile *cpu;
    proffx_table *table;
    OK(proffx_info(job, &table, &error));
    REQUIRE(same(attribute(table, "num_procs"), "2"));
    REQUIRE(is_answer(table, "info"));
    OK(proffx_export(job, NULL, &table, &error));
    REQUIRE(starts_with(table, "flop", 4e9));
    OK(proffx_list(job, "regions", NULL, &table, &error));
    REQUIRE(is_answer(table, "list"));
    OK(proffx_records(a64fx_file, "FAPP-core", &table, &error));
    REQUIRE(is_answer(table, "records"));
    OK(proffx_profile_open_cpu("fx10", NULL, &cpu, &error));
    OK(proffx_explain(cpu, "gflops", NULL, &table, &error));
    REQUIRE(is_answer(table, "explain"));
    OK(proffx_plan(cpu, "L2_miss_dm", NULL, &table, &error));
    REQUIRE(starts_with(table, "run", 4));
    proffx_profile_free(cpu);
}

static int renders(const proffx_table *table, proffx_format format, const char *expected) {
    char *output;
    OK(proffx_table_render(table, format, &output, &error));
    int holds = strstr(output, expected) != NULL;
    proffx_string_free(output);
    return holds;
}

static void use_report(const proffx_profile *job) {
    proffx_table *table;
    OK(proffx_report(job, NULL, PROFFX_FULL, &table, &error));
    REQUIRE(same(text(table, "bound", 0), "memory"));
    REQUIRE(proffx_table_row_count(proffx_table_find_part(table, "metrics")) > 50);
    const proffx_table *last = proffx_table_part(table, proffx_table_part_count(table) - 1);
    REQUIRE(last && last == proffx_table_find_part(table, proffx_table_kind(last)));
    REQUIRE(renders(table, PROFFX_FORMAT_TABLE, "solve") && !renders(table, PROFFX_FORMAT_TABLE, "\033["));
    REQUIRE(renders(table, PROFFX_FORMAT_COLOR_TABLE, "\033["));
    REQUIRE(renders(table, PROFFX_FORMAT_CSV, "\nsolve,"));
    REQUIRE(renders(table, PROFFX_FORMAT_JSON, "\"proffx/report/1\""));
    REQUIRE(renders(table, PROFFX_FORMAT_HTML, "</html>"));
    proffx_table_free(table);
}

static void use_comparisons(const proffx_profile *job, const proffx_profile *half) {
    const proffx_profile *jobs[] = {job, half};
    proffx_table *table;
    OK(proffx_check(job, NULL, &table, &error));
    REQUIRE(proffx_table_find_column(table, "severity") != PROFFX_NO_COLUMN);
    proffx_table_free(table);
    OK(proffx_diff(half, job, NULL, &table, &error));
    REQUIRE(starts_with(table, "ratio", 2));
    for (unsigned weak = 0; weak < 2; weak++) {
        OK(proffx_scale(jobs, 2, NULL, weak ? PROFFX_WEAK : 0, &table, &error));
        REQUIRE(near(number(table, "speedup", 1), weak ? 4 : 2));
        proffx_table_free(table);
    }
}

static void use_samples(const proffx_profile *fipp) {
    proffx_table *table;
    OK(proffx_top(fipp, NULL, PROFFX_BY_PROCEDURE, 1, 0, &table, &error));
    REQUIRE(proffx_table_warning_count(table) > 0 && proffx_table_warning(table, 0));
    REQUIRE(starts_with(table, "cost", 15));
    OK(proffx_top(fipp, NULL, PROFFX_BY_PROCEDURE, 0, PROFFX_ALL | PROFFX_FOLD_OUTLINED, &table, &error));
    REQUIRE(starts_with(table, "cost", 19));
    FAILS(proffx_top(fipp, NULL, PROFFX_BY_LOOP, 0, 0, &table, &error), PROFFX_ERROR_LACKING);
    FAILS(proffx_top(fipp, NULL, PROFFX_BY_LINE, 0, 0, &table, &error), PROFFX_ERROR_LACKING);
    OK(proffx_calls(fipp, NULL, 0, 0, &table, &error));
    REQUIRE(renders(table, PROFFX_FORMAT_FOLDED, "main;solve 4\n"));
    REQUIRE(renders(table, PROFFX_FORMAT_SVG, "</svg>"));
    proffx_table_free(table);
}

/* Writes the first thread as a table and the others through the cursor. */
static void use_cursor(const proffx_profile *job) {
    proffx_cursor *cursor;
    proffx_table *table;
    proffx_query *query = proffx_query_new();
    proffx_query_set_level(query, PROFFX_LEVEL_THREAD);
    OK(proffx_cursor_open(job, "flop", query, &cursor, &error));
    OK(proffx_cursor_next(cursor, 1, &table, &error));
    OK(proffx_table_write(table, PROFFX_FORMAT_CSV, stdout, &error));
    OK(proffx_cursor_write(cursor, PROFFX_FORMAT_CSV, stdout, NULL, &error));
    proffx_table_free(table);
    proffx_cursor_free(cursor);
    proffx_query_free(query);
}

/* PROFFX_ERROR_MEMORY and PROFFX_ERROR_LIMIT take too much to provoke: only their values are checked. */
static void use_errors(const proffx_profile *job, const char *no_profile) {
    proffx_profile *profile;
    proffx_table *table;
    FAILS(proffx_profile_open("absent", &profile, &error), PROFFX_ERROR_IO);
    FAILS(proffx_profile_open("empty", &profile, &error), PROFFX_ERROR_NO_PROFILE);
    FAILS(proffx_profile_open(no_profile, &profile, &error), PROFFX_ERROR_INPUT);
    FAILS(proffx_get(job, "absent", NULL, &table, &error), PROFFX_ERROR_QUERY);
    FAILS(proffx_scale(&job, 1, NULL, 0, &table, &error), PROFFX_ERROR_ARGUMENT);
    REQUIRE(!profile && !table);
}

int main(int argc, char **argv) {
    REQUIRE(argc == 6 && proffx_version()[0]);
    proffx_profile *job = opened(argv[1]), *half = opened(argv[2]), *fipp = opened(argv[3]),
                   *a64fx = opened(argv[4]);
    use_options(argv[1], argv[5]);
    use_levels(job, a64fx);
    use_query(job);
    use_columns(job);
    use_questions(job, argv[4]);
    use_report(job);
    use_comparisons(job, half);
    use_samples(fipp);
    use_cursor(job);
    use_errors(job, argv[5]);
    proffx_profile_free(job);
    proffx_profile_free(half);
    proffx_profile_free(fipp);
    proffx_profile_free(a64fx);
    return 0;
}
