/* The promises of proffx.h. */
#include "jobs.h"

#include <math.h>
#include <unistd.h>

static const char serial[] = "\"Fujitsu Performance Profiler Version 1.2.0\"\n"
                             "\"CPU frequency\",\"Process 0  1848 (MHz)\"\n"
                             "\"Performance monitor - Procedures profile - Application event-Internal\"\n"
                             "\"Range\",\"0\",\"12\",\"48\",\"48\"\n"
                             "\"solve\",\"18446744073709551615\",\"0\",\"0\",\"0\"\n"
                             "\"Range\",\"2\",\"32\",\"48\",\"48\"\n"
                             "\"solve\",\"0\",\"0\",\"0\",\"0\",\"3\"\n";

static void failures_need_no_error_and_clear_the_output(void) {
    proffx_profile *good = job_open(unit_file(serial, strlen(serial)), 1), *profile = good;
    proffx_table *sound, *table;
    REQUIRE_OK(proffx_info(good, &sound, &unit_error));
    REQUIRE(proffx_profile_open(unit_path(), &profile, NULL) == PROFFX_ERROR_IO && !profile);
    profile = good;
    REQUIRE(proffx_profile_open(unit_file(serial, 200), &profile, NULL) == PROFFX_ERROR_INPUT && !profile);
    profile = good;
    REQUIRE(proffx_profile_open_cpu("z80", NULL, &profile, NULL) != PROFFX_OK && !profile);
    table = sound;
    REQUIRE(proffx_get(good, "nonsense", NULL, &table, NULL) == PROFFX_ERROR_QUERY && !table);
    table = sound;
    REQUIRE(proffx_get(good, "cycle_counts@2", NULL, &table, NULL) == PROFFX_ERROR_LACKING && !table);
    table = sound;
    REQUIRE(proffx_get_range(good, "cycle_counts", NULL, "3-", NULL, &table, NULL) != PROFFX_OK && !table);
    table = sound;
    REQUIRE(proffx_list(good, "nonsense", NULL, &table, NULL) == PROFFX_ERROR_ARGUMENT && !table);
    table = sound;
    REQUIRE(proffx_records(unit_path(), NULL, &table, NULL) == PROFFX_ERROR_IO && !table);
    char *text = (char *)serial;
    REQUIRE(proffx_table_render(sound, PROFFX_FORMAT_SVG, &text, NULL) == PROFFX_ERROR_ARGUMENT && !text);
    proffx_table_free(sound);
    proffx_profile_free(good);
    proffx_options_free(NULL);
    proffx_profile_free(NULL);
    proffx_query_free(NULL);
    proffx_cursor_free(NULL);
    proffx_table_free(NULL);
    proffx_string_free(NULL);
}

static void a_table_outlives_its_profile_and_query(void) {
    proffx_profile *profile = job_open(unit_file(serial, strlen(serial)), 1);
    proffx_query *query = proffx_query_new();
    proffx_table *table;
    REQUIRE_OK(proffx_query_define(query, "undefined=1/0", &unit_error));
    REQUIRE_OK(proffx_get(profile, "cycle_counts,undefined", query, &table, &unit_error));
    proffx_query_free(query);
    proffx_profile_free(profile);
    size_t cycles = proffx_table_find_column(table, "cycle_counts"), undefined = cycles + 1;
    REQUIRE(proffx_table_row_count(table) == 1 && cycles == proffx_table_key_count(table));
    REQUIRE_TEXT(proffx_table_string(table, 0, 0), "solve");
    REQUIRE(proffx_table_u64(table, cycles)[0] == UINT64_MAX && !proffx_table_missing(table, cycles));
    REQUIRE(isnan(proffx_table_number(table, undefined, 0)) && proffx_table_missing(table, undefined)[0]);
    REQUIRE(proffx_table_missing_reason(table, undefined, 0) && !proffx_table_missing_reason(table, 0, 0));

    REQUIRE(!proffx_table_f64(table, cycles) && !proffx_table_u64(table, PROFFX_NO_COLUMN));
    REQUIRE(!proffx_table_string(table, 0, 1) && !proffx_table_column_name(table, 99));
    REQUIRE(!proffx_table_dictionary_entry(table, 0, 99) && !proffx_table_warning(table, 99));
    REQUIRE(!proffx_table_part(table, 0) && !proffx_table_attribute_json(table, 99));
    proffx_table_free(table);
}

static void add_csv_rows(px_buffer *all, proffx_table *table) {
    char *text;
    REQUIRE_OK(proffx_table_render(table, PROFFX_FORMAT_CSV, &text, &unit_error));
    px_buffer_put(all, strchr(text, '\n') + 1);
    proffx_string_free(text);
    proffx_table_free(table);
}

static void the_pieces_of_a_cursor_make_the_whole(void) {
    for (int round = 0; round < 8; round++) {
        struct synth_options job = job_at_random();
        proffx_profile *profile = job_open(job_folder(&job), 2);
        px_buffer whole = {0}, pieces = {0};
        proffx_table *table;
        proffx_cursor *cursor;
        REQUIRE_OK(proffx_export(profile, NULL, &table, &unit_error));
        add_csv_rows(&whole, table);
        REQUIRE_OK(proffx_cursor_open(profile, NULL, NULL, &cursor, &unit_error));
        for (;;) {
            size_t most = 1 + unit_below(20);
            REQUIRE_OK(proffx_cursor_next(cursor, most, &table, &unit_error));
            if (!table)
                break;
            REQUIRE(proffx_table_row_count(table) <= most);
            add_csv_rows(&pieces, table);
        }
        REQUIRE(whole.length > 0);
        REQUIRE_TEXT(px_buffer_text(&pieces), px_buffer_text(&whole));
        px_buffer_clear(&whole);
        px_buffer_clear(&pieces);
        proffx_cursor_free(cursor);
        proffx_profile_free(profile);
    }
}

static proffx_table *get_at(const proffx_profile *profile, const char *name, proffx_level level) {
    proffx_table *table;
    proffx_query *query = proffx_query_new();
    proffx_query_set_level(query, level);
    REQUIRE_OK(proffx_get(profile, name, query, &table, &unit_error));
    proffx_query_free(query);
    return table;
}

static bool belongs_to(const proffx_table *parts, size_t part, const proffx_table *wholes, size_t whole) {
    bool same = strcmp(proffx_table_string(parts, 0, part), proffx_table_string(wholes, 0, whole)) == 0;
    for (size_t key = 1; key < proffx_table_key_count(wholes); key++) {
        size_t column = proffx_table_find_column(parts, proffx_table_column_name(wholes, key));
        same &= proffx_table_number(parts, column, part) == proffx_table_number(wholes, key, whole);
    }
    return same;
}

static void require_sums(const proffx_table *parts, const proffx_table *wholes) {
    const uint64_t *values = proffx_table_u64(parts, proffx_table_key_count(parts));
    const uint64_t *totals = proffx_table_u64(wholes, proffx_table_key_count(wholes));
    REQUIRE(values && totals && proffx_table_row_count(wholes) > 0);
    for (size_t whole = 0; whole < proffx_table_row_count(wholes); whole++) {
        uint64_t sum = 0;
        for (size_t part = 0; part < proffx_table_row_count(parts); part++)
            sum += belongs_to(parts, part, wholes, whole) ? values[part] : 0;
        REQUIRE(sum == totals[whole]);
    }
}

static void processes_equal_their_threads(void) {
    for (int round = 0; round < 30; round++) {
        struct synth_options job = job_at_random();
        job.runs = 1;
        proffx_profile *profile = job_open(job_folder(&job), 1);
        const char *name = job.cpu == SYNTH_A64FX ? "PMCCNTR" : "cycle_counts";
        proffx_table *threads = get_at(profile, name, PROFFX_LEVEL_THREAD);
        proffx_table *processes = get_at(profile, name, PROFFX_LEVEL_PROCESS);
        proffx_table *application = get_at(profile, name, PROFFX_LEVEL_APPLICATION);
        require_sums(threads, processes);
        require_sums(processes, application);
        proffx_table_free(threads);
        proffx_table_free(processes);
        proffx_table_free(application);
        proffx_profile_free(profile);
    }
}

static void shuffled_ranks_export_the_same(void) {
    for (int round = 0; round < 6; round++) {
        struct synth_options job = job_at_random();
        px_buffer texts[2] = {0};
        for (size_t i = 0; i < 2; i++, job.order_seed++) {
            proffx_table *table;
            proffx_profile *profile = job_open(job_folder(&job), 1);
            proffx_query *query = proffx_query_new();
            proffx_query_set_level(query, (proffx_level)(1 + round % 3));
            REQUIRE_OK(proffx_export(profile, query, &table, &unit_error));
            add_csv_rows(&texts[i], table);
            proffx_query_free(query);
            proffx_profile_free(profile);
        }
        REQUIRE_TEXT(px_buffer_text(&texts[0]), px_buffer_text(&texts[1]));
        px_buffer_clear(&texts[0]);
        px_buffer_clear(&texts[1]);
    }
}

typedef struct shrinking {
    const char *path;
    uint64_t done;
    bool cut;
} shrinking;

static void shrink_halfway(void *context, uint64_t done, uint64_t total) {
    shrinking *state = context;
    CU_ASSERT(done >= state->done && done <= total);
    state->done = done;
    if (done > total / 2 && !state->cut)
        state->cut = truncate(state->path, (off_t)(total / 4 * 3)) == 0;
}

static void a_file_that_shrinks_while_it_is_read_is_an_error(void) {
    struct synth_options job = job_of(SYNTH_FX10, 256, 16, 10);
    px_buffer text = job_text(&job, 1);
    shrinking state = {.path = unit_file(text.bytes, text.length)};
    proffx_options *options = proffx_options_new();
    proffx_profile *profile;
    proffx_table *table;
    proffx_options_set_jobs(options, 1);
    proffx_options_set_progress(options, shrink_halfway, &state);
    REQUIRE_OK(proffx_profile_open_paths(&state.path, 1, options, &profile, &unit_error));
    REQUIRE(proffx_get(profile, "cycle_counts", NULL, &table, &unit_error) == PROFFX_ERROR_IO);
    REQUIRE(state.cut && !table && strstr(unit_error.message, "shrank"));
    proffx_profile_free(profile);
    proffx_options_free(options);
    px_buffer_clear(&text);
}

const unit_case unit_cases[] = {
    UNIT_CASE(failures_need_no_error_and_clear_the_output),
    UNIT_CASE(a_table_outlives_its_profile_and_query),
    UNIT_CASE(the_pieces_of_a_cursor_make_the_whole),
    UNIT_CASE(processes_equal_their_threads),
    UNIT_CASE(shuffled_ranks_export_the_same),
    UNIT_CASE(a_file_that_shrinks_while_it_is_read_is_an_error),
    {0},
};
