/* Each allocation of a piece of work fails in turn. The work must then say "out of memory" or give the right
 * answer, and leak nothing. To keep the suite quick, work with many allocations fails only the first from
 * each call stack, unless $PROFFX_EVERY_ALLOCATION is set. */
#include "allocator.h"
#include "books.h"
#include "jobs.h"

#include <zlib.h>

/* Gives a checksum of its answer. */
typedef proffx_status (*work_fn)(const void *input, uint64_t *answer);

/* Returns whether the work was refused. */
static bool survive_one(const char *name, work_fn work, const void *input, uint64_t expected, size_t failing,
                        bool for_good) {
    uint64_t answer = 0;
    unit_error.message[0] = '\0';
    allocator_start(failing, for_good);
    proffx_status status = work(input, &answer);
    REQUIRE_THAT(allocator_stop().leaks == 0, "%s leaks when allocation %zu fails", name, failing);
    REQUIRE_THAT(status == PROFFX_OK ? answer == expected
                                     : status == PROFFX_ERROR_MEMORY && unit_error.code == status,
                 "%s, allocation %zu: %s", name, failing, status ? unit_error.message : "wrong answer");
    return status != PROFFX_OK;
}

static void survive(const char *name, work_fn work, const void *input) {
    static uint64_t stacks[1 << 18];
    uint64_t expected = 0, unused = 0;
    REQUIRE_THAT(work(input, &expected) == PROFFX_OK, "%s: %s", name, unit_error.message);
    allocator_trace(stacks, PX_COUNT(stacks));
    (void)work(input, &unused);
    size_t requests = allocator_stop().requests, refusals = 0;
    REQUIRE(requests <= PX_COUNT(stacks));
    bool every = requests <= 500 || getenv("PROFFX_EVERY_ALLOCATION");
    px_map seen = {0};
    for (size_t i = 0; i < requests; i++) {
        if (!every && px_map_get(&seen, stacks[i]) != PX_NONE)
            continue;
        REQUIRE(px_map_put(&seen, stacks[i], 0));
        refusals += survive_one(name, work, input, expected, i, false);
        /* Failing for good shows clean-up that needs memory. */
        if (i % 5 == 0)
            survive_one(name, work, input, expected, i, true);
    }
    printf("\n    %s: %zu allocations from %zu call stacks ", name, requests, seen.count);
    px_map_clear(&seen);
    REQUIRE_THAT(refusals > 0, "%s met no failure", name);
}

static uint64_t checksum(uint64_t so_far, const void *bytes, size_t size) {
    return bytes ? crc32(so_far, bytes, (uInt)size) : so_far;
}

typedef struct reading {
    px_buffer text;
    px_read_options options;
} reading;

static proffx_status read_file(const void *input, uint64_t *answer) {
    const reading *file = input;
    px_rows *rows;
    PX_TRY(job_read(file->text.bytes, file->text.length, file->options, &rows, &unit_error));
    for (size_t i = 0; i < PX_MAX_COLUMNS; i++)
        *answer = checksum(*answer, rows->columns[i], rows->count * sizeof(uint64_t));
    *answer = checksum(*answer, rows->site, rows->count * sizeof *rows->site) + rows->warnings.count;
    px_rows_free(rows);
    return PROFFX_OK;
}

static void survive_as_utf16(const px_buffer *ascii) {
    reading wide = {.options = {.jobs = 1}};
    px_buffer_put(&wide.text, "\xff\xfe");
    for (size_t i = 0; i < ascii->length; i++)
        px_buffer_add(&wide.text, (const char[]){ascii->bytes[i], '\0'}, 2);
    survive("iconv", read_file, &wide);
    px_buffer_clear(&wide.text);
}

static void readers_survive(void) {
    for (int kind = 0; kind < 4; kind++) {
        struct synth_options job = job_of(kind < 3 ? SYNTH_FX10 : SYNTH_A64FX, 4, 3, 3);
        job.layout = kind == 1 ? SYNTH_FLAT : kind == 2 ? SYNTH_SERIAL : SYNTH_HYBRID;
        reading file = {job_text(&job, 1), {.jobs = 1}}, packed = {job_gzip(&file.text), {.jobs = 1}};
        survive("plain", read_file, &file);
        survive("zlib", read_file, &packed);
        survive_as_utf16(&file.text);
        file.options = (px_read_options){.libcsv_only = true};
        survive("libcsv", read_file, &file);
        file.options = (px_read_options){.jobs = 2, .block_bytes = 1};
        survive("blocks", read_file, &file);
        file.options.filter = (px_filter){.columns = 2, .sums = 6, .largests = 3};
        survive("folds", read_file, &file);
        px_buffer_clear(&file.text);
        px_buffer_clear(&packed.text);
    }
}

/* Takes the table. */
static proffx_status digest(proffx_table *table, proffx_format format, uint64_t *answer) {
    char *text;
    proffx_status status = proffx_table_render(table, format, &text, &unit_error);
    *answer = status == PROFFX_OK ? checksum(*answer, text, strlen(text)) : 0;
    proffx_string_free(text);
    proffx_table_free(table);
    return status;
}

typedef struct opening {
    const char *path, *metrics;
} opening;

static proffx_status open_and_describe(const void *input, uint64_t *answer) {
    const opening *files = input;
    proffx_profile *profile = NULL;
    proffx_table *table = NULL;
    proffx_options *options = proffx_options_new();
    proffx_status status = options ? PROFFX_OK : px_no_memory(&unit_error);
    if (status == PROFFX_OK && files->metrics)
        status = proffx_options_add_metrics(options, files->metrics, &unit_error);
    if (status == PROFFX_OK) {
        proffx_options_set_jobs(options, 1);
        status = proffx_profile_open_paths(&files->path, 1, options, &profile, &unit_error);
    }
    if (status == PROFFX_OK)
        status = proffx_info(profile, &table, &unit_error);
    proffx_profile_free(profile);
    proffx_options_free(options);
    return status == PROFFX_OK ? digest(table, PROFFX_FORMAT_JSON, answer) : status;
}

static void opening_survives(void) {
    static const char metrics[] = "{\"metrics\": [{\"name\": \"twice\", \"formula\": \"2 * cycle_counts\"}]}";
    struct synth_options job = job_of(SYNTH_FX10, 2, 2, 1);
    job.runs = 3;
    survive("FX10", open_and_describe, &(opening){job_folder(&job), unit_file(metrics, strlen(metrics))});
}

static proffx_status read_records(const void *input, uint64_t *answer) {
    proffx_table *table;
    PX_TRY(proffx_records(input, NULL, &table, &unit_error));
    PX_TRY(digest(table, PROFFX_FORMAT_TABLE, answer));
    PX_TRY(proffx_records(input, "core", &table, &unit_error));
    return digest(table, PROFFX_FORMAT_CSV, answer);
}

static void records_survive(void) {
    struct synth_options job = job_of(SYNTH_A64FX, 1, 2, 1);
    px_buffer text = job_text(&job, 1);
    survive("records", read_records, unit_file(text.bytes, text.length));
    px_buffer_clear(&text);
}

typedef enum command {
    GET,
    SUMMARY,
    EXPORT,
    LIST,
    EXPLAIN,
    PLAN,
    PLAN_JOB,
    CHECK,
    REPORT,
    DIFF,
    SCALE,
    MPI,
    TOP,
    CALLS,
    INFO
} command;

typedef struct question {
    const char *name;
    command command;
    const char *subject;
    proffx_level level;
    proffx_format format;
} question;

typedef struct asking {
    question question;
    const proffx_profile *profile, *larger;
} asking;

static proffx_status summarize(const asking *asked, const proffx_query *query, proffx_table **table) {
    proffx_table *values;
    PX_TRY(proffx_get(asked->profile, asked->question.subject, query, &values, &unit_error));
    proffx_status status = proffx_summarize(values, table, &unit_error);
    proffx_table_free(values);
    return status;
}

static proffx_status dispatch(const asking *asked, proffx_query *query, proffx_table **table) {
    const proffx_profile *profile = asked->profile;
    proffx_query_set_level(query, asked->question.level);
    switch (asked->question.command) {
    case GET:
        PX_TRY(proffx_query_add_region(query, "stream*", &unit_error));
        PX_TRY(proffx_query_add_processes(query, "0-1", &unit_error));
        PX_TRY(proffx_query_define(query, "mine=max(elapsed_time, 1) / 2", &unit_error));
        return proffx_get(profile, asked->question.subject, query, table, &unit_error);
    case SUMMARY:
        return summarize(asked, query, table);
    case EXPORT:
        return proffx_export(profile, query, table, &unit_error);
    case LIST:
        return proffx_list(profile, asked->question.subject, query, table, &unit_error);
    case EXPLAIN:
        return proffx_explain(profile, asked->question.subject, query, table, &unit_error);
    case PLAN:
        return proffx_plan(profile, asked->question.subject, query, table, &unit_error);
    case PLAN_JOB:
        return proffx_plan_job(profile, asked->question.subject, query, NULL, PROFFX_PLAN_HAVE, table,
                               &unit_error);
    case CHECK:
        return proffx_check(profile, query, table, &unit_error);
    case REPORT:
        return proffx_report(profile, query,
                             asked->question.format == PROFFX_FORMAT_HTML ? PROFFX_DETAILS | PROFFX_FULL : 0,
                             table, &unit_error);
    case DIFF:
        return proffx_diff(profile, profile, query, table, &unit_error);
    case SCALE:
        return proffx_scale((const proffx_profile *[]){profile, asked->larger}, 2, query, 0, table,
                            &unit_error);
    case MPI:
        return proffx_mpi(profile, query, table, &unit_error);
    case TOP:
        return proffx_top(profile, query, PROFFX_BY_PROCEDURE, 0, PROFFX_ALL | PROFFX_FOLD_OUTLINED, table,
                          &unit_error);
    case CALLS:
        return proffx_calls(profile, query, 0, 0, table, &unit_error);
    default:
        return proffx_info(profile, table, &unit_error);
    }
}

static proffx_status ask(const void *input, uint64_t *answer) {
    const asking *asked = input;
    proffx_table *table = NULL;
    proffx_query *query = proffx_query_new();
    proffx_status status = query ? dispatch(asked, query, &table) : px_no_memory(&unit_error);
    proffx_query_free(query);
    return status == PROFFX_OK ? digest(table, asked->question.format, answer) : status;
}

static void survive_questions(const char *path, const question *questions, size_t count) {
    struct synth_options job = job_of(SYNTH_FX10, 4, 2, 1);
    job.runs = 1;
    proffx_profile *profile = job_open(path, 1), *larger = job_open(job_folder(&job), 1);
    for (size_t i = 0; i < count; i++)
        survive(questions[i].name, ask, &(asking){questions[i], profile, larger});
    proffx_profile_free(profile);
    proffx_profile_free(larger);
}

static void questions_survive(void) {
    question of_a64fx[] = {
        {"get by thread", GET, "mine,gflops,memory_throughput", PROFFX_LEVEL_THREAD, PROFFX_FORMAT_TABLE},
        {"get by CMG", GET, "mine,memory_throughput", PROFFX_LEVEL_CMG, PROFFX_FORMAT_JSON},
        {"summary", SUMMARY, "elapsed_time", PROFFX_LEVEL_PROCESS, PROFFX_FORMAT_CSV},
        {"report's page", REPORT, NULL, PROFFX_LEVEL_AUTO, PROFFX_FORMAT_HTML},
        {"regions", LIST, "regions", PROFFX_LEVEL_AUTO, PROFFX_FORMAT_JSON},
        {"explain", EXPLAIN, "gflops", PROFFX_LEVEL_AUTO, PROFFX_FORMAT_TABLE},
        {"plan --have", PLAN_JOB, "gflops", PROFFX_LEVEL_AUTO, PROFFX_FORMAT_TABLE},
        {"plan", PLAN, "gflops", PROFFX_LEVEL_AUTO, PROFFX_FORMAT_TABLE},
        {"info", INFO, NULL, PROFFX_LEVEL_AUTO, PROFFX_FORMAT_TABLE},
    };
    question of_mpi[] = {
        {"mpi", MPI, NULL, PROFFX_LEVEL_PROCESS, PROFFX_FORMAT_CSV},
        {"report of MPI", REPORT, NULL, PROFFX_LEVEL_AUTO, PROFFX_FORMAT_TABLE},
    };
    question of_fx10[] = {
        {"export", EXPORT, NULL, PROFFX_LEVEL_THREAD, PROFFX_FORMAT_JSON},
        {"check", CHECK, NULL, PROFFX_LEVEL_AUTO, PROFFX_FORMAT_JSON},
        {"report", REPORT, NULL, PROFFX_LEVEL_AUTO, PROFFX_FORMAT_TABLE},
        {"page", SCALE, NULL, PROFFX_LEVEL_AUTO, PROFFX_FORMAT_HTML},
        {"scale", SCALE, NULL, PROFFX_LEVEL_AUTO, PROFFX_FORMAT_TABLE},
        {"metrics", LIST, "metrics", PROFFX_LEVEL_AUTO, PROFFX_FORMAT_JSON},
        {"diff", DIFF, NULL, PROFFX_LEVEL_AUTO, PROFFX_FORMAT_TABLE},
    };
    struct synth_options a64fx = job_of(SYNTH_A64FX, 2, 2, 1), fx10 = job_of(SYNTH_FX10, 2, 2, 1);
    struct synth_options parallel = a64fx;
    fx10.runs = 9;
    parallel.mpi = true;
    parallel.runs = 1;
    survive_questions(job_folder(&parallel), of_mpi, PX_COUNT(of_mpi));
    survive_questions(job_folder(&a64fx), of_a64fx, PX_COUNT(of_a64fx));
    survive_questions(job_folder(&fx10), of_fx10, PX_COUNT(of_fx10));
}

static void other_formats_survive(void) {
    /* The first is for every format. */
    static const question questions[] = {
        {"check", CHECK, NULL, PROFFX_LEVEL_AUTO, PROFFX_FORMAT_JSON},
        {"report", REPORT, NULL, PROFFX_LEVEL_AUTO, PROFFX_FORMAT_TABLE},
        {"top", TOP, NULL, PROFFX_LEVEL_AUTO, PROFFX_FORMAT_TABLE},
        {"calls", CALLS, NULL, PROFFX_LEVEL_AUTO, PROFFX_FORMAT_TABLE},
        {"flame graph", CALLS, NULL, PROFFX_LEVEL_AUTO, PROFFX_FORMAT_SVG},
        {"folded", CALLS, NULL, PROFFX_LEVEL_AUTO, PROFFX_FORMAT_FOLDED},
    };
    static const char *const files[] = {
        SEEDS "/fipp.txt",     SEEDS "/perf.txt", SEEDS "/folded.txt",        SEEDS "/fapp.txt",
        SEEDS "/recorded.txt", SEEDS "/stat.txt", SEEDS "/recorded-a64fx.txt"};
    enum { WITH_SAMPLES = 3 };
    for (size_t i = 0; i < PX_COUNT(files); i++) {
        survive(strrchr(files[i], '/') + 1, open_and_describe, &(opening){files[i], NULL});
        survive_questions(files[i], questions, i < WITH_SAMPLES ? PX_COUNT(questions) : 1);
    }
}

/* Its members are stored, since minizip 1.1 loses a buffer when zlib cannot start to inflate. */
static void workbooks_survive(void) {
    reading book = {book_zip_file(SEEDS "/workbook.txt", false), {.jobs = 1}};
    survive("workbook", read_file, &book);
    px_buffer_clear(&book.text);
}

static void xml_survives(void) {
    static const question functions = {"XML's MPI", GET, "mpi_time", PROFFX_LEVEL_AUTO, PROFFX_FORMAT_JSON};
    struct synth_options job = job_of(SYNTH_A64FX, 2, 2, 1);
    job.spawns = 1;
    for (job.format = SYNTH_FAPP_XML; job.format <= SYNTH_FIPP_XML; job.format++) {
        reading file = {job_text(&job, 1), {.jobs = 1}};
        survive(job.format == SYNTH_FAPP_XML ? "fapp XML" : "fipp XML", read_file, &file);
        px_buffer_clear(&file.text);
    }
    job.format = SYNTH_FAPP_XML;
    job.mpi = true;
    job.runs = 1;
    survive_questions(job_folder(&job), &functions, 1);
}

#define LOOPS SEEDS "/../../../data/loops"

static proffx_status ask_loops(const proffx_profile *profile, proffx_query *query, proffx_table **table) {
    PX_TRY(proffx_query_add_listing(query, LOOPS, &unit_error));
    PX_TRY(proffx_query_add_listing(query, SEEDS "/listing.txt", &unit_error));
    PX_TRY(proffx_query_add_listing(query, SEEDS "/remarks.txt", &unit_error));
    PX_TRY(proffx_query_add_listing(query, SEEDS "/records.txt", &unit_error));
    PX_TRY(proffx_query_add_source(query, LOOPS, &unit_error));
    return proffx_loops(profile, query, table, &unit_error);
}

static proffx_status list_loops(const void *profile, uint64_t *answer) {
    proffx_table *table = NULL;
    proffx_query *query = proffx_query_new();
    proffx_status status = query ? ask_loops(profile, query, &table) : px_no_memory(&unit_error);
    proffx_query_free(query);
    return status == PROFFX_OK ? digest(table, PROFFX_FORMAT_TABLE, answer) : status;
}

static void listings_survive(void) {
    proffx_profile *profile = job_open(LOOPS "/fipp.txt", 1);
    survive("every loop", list_loops, NULL);
    survive("hot loops", list_loops, profile);
    proffx_profile_free(profile);
    profile = job_open(SEEDS "/perf.txt", 1);
    survive("hot lines", list_loops, profile);
    proffx_profile_free(profile);
}

typedef struct comparing {
    const char *paths[3], *sheet;
    proffx_format format;
} comparing;

static proffx_status compare_jobs(const comparing *asked, proffx_options *options, proffx_query *query,
                                  proffx_table **table) {
    proffx_options_set_jobs(options, 1);
    PX_TRY(proffx_query_set_parameters(query, asked->sheet, &unit_error));
    PX_TRY(proffx_query_define(query, "mine=size/elapsed_median", &unit_error));
    PX_TRY(proffx_query_set_sort(query, "cycle_counts", &unit_error));
    return proffx_compare(asked->paths, PX_COUNT(asked->paths), options, query, PROFFX_COMPARE_KEEP_GOING,
                          table, &unit_error);
}

static proffx_status repack(proffx_table **table) {
    char *bytes;
    size_t size;
    proffx_status status = proffx_table_pack(*table, &bytes, &size, &unit_error);
    proffx_table_free(*table);
    if (status == PROFFX_OK)
        status = proffx_table_unpack(bytes, size, table, &unit_error);
    proffx_string_free(bytes);
    return status;
}

static proffx_status compare_and_repack(const void *input, uint64_t *answer) {
    const comparing *asked = input;
    proffx_table *table = NULL;
    proffx_options *options = proffx_options_new();
    proffx_query *query = proffx_query_new();
    proffx_status status =
        options && query ? compare_jobs(asked, options, query, &table) : px_no_memory(&unit_error);
    proffx_options_free(options);
    proffx_query_free(query);
    PX_TRY(status);
    PX_TRY(repack(&table));
    return digest(table, asked->format, answer);
}

static void comparisons_survive(void) {
    static const char sheet[] = "profile,size,kind\nfipp,2,x\nn=1,3,y\n";
    struct synth_options job = job_of(SYNTH_FX10, 1, 1, 1);
    job.runs = 1;
    comparing asked = {{job_folder(&job), SEEDS "/fipp.txt", SEEDS "/n=1"},
                       unit_file(sheet, strlen(sheet)),
                       PROFFX_FORMAT_HTML};
    survive("compare", compare_and_repack, &asked);
}

static proffx_status plot_roofline(const void *input, uint64_t *answer) {
    const char *path = input;
    proffx_table *table;
    PX_TRY(proffx_plot(PROFFX_CHART_ROOFLINE, &path, 1, NULL, NULL, &table, &unit_error));
    return digest(table, PROFFX_FORMAT_SVG, answer);
}

static proffx_status plot_open_profiles(const void *input, uint64_t *answer) {
    const proffx_profile *profiles[] = {input, input};
    const char *names[] = {"before", "after"};
    proffx_table *table;
    PX_TRY(proffx_plot_profiles(PROFFX_CHART_ROOFLINE, profiles, names, 2, NULL, &table, &unit_error));
    return digest(table, PROFFX_FORMAT_SVG, answer);
}

static void plots_survive(void) {
    struct synth_options job = job_of(SYNTH_A64FX, 1, 1, 1);
    job.runs = 1;
    const char *path = job_folder(&job);
    proffx_profile *profile;
    survive("plot", plot_roofline, path);
    CU_ASSERT_EQUAL_FATAL(proffx_profile_open_paths(&path, 1, NULL, &profile, &unit_error), PROFFX_OK);
    survive("plot of open profiles", plot_open_profiles, profile);
    proffx_profile_free(profile);
}

const unit_case unit_cases[] = {
    UNIT_CASE(plots_survive),
    UNIT_CASE(comparisons_survive),
    UNIT_CASE(listings_survive),
    UNIT_CASE(xml_survives),
    UNIT_CASE(workbooks_survive),
    UNIT_CASE(readers_survive),
    UNIT_CASE(opening_survives),
    UNIT_CASE(records_survive),
    UNIT_CASE(questions_survive),
    UNIT_CASE(other_formats_survive),
    {0},
};
