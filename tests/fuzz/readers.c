/* The input is a file of any format. Every way of reading it must agree; if it is sound, it is then asked one
 * of the questions that a user can ask. */
#include "answers.h"
#include "books.h"
#include "reading.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static bool read_every_way(const char *bytes, size_t size) {
    static const px_read_options ways[] = {{.jobs = 1}, {.jobs = 2, .block_bytes = 1}};
    proffx_error expected = {0};
    px_rows *slow, *fast;
    proffx_status status = job_read(bytes, size, (px_read_options){.libcsv_only = true}, &slow, &expected);
    for (size_t i = 0; i < 2; i++) {
        proffx_error error = {0};
        bool same =
            job_read(bytes, size, ways[i], &fast, &error) == status &&
            (status == PROFFX_OK ? job_rows_equal(slow, fast) : strcmp(error.message, expected.message) == 0);
        fuzz_require(same, "the fast path and blocks equal libcsv",
                     status ? expected.message : error.message);
        px_rows_free(fast);
    }
    px_rows_free(slow);
    return status == PROFFX_OK;
}

static proffx_status ask(const proffx_profile *profile, proffx_query *query, size_t choice,
                         proffx_table **table, proffx_error *error) {
    size_t variant = choice / 8;
    switch (choice % 8) {
    case 0:
        return proffx_info(profile, table, error);
    case 1:
        proffx_query_set_level(query, (proffx_level)(variant % 6));
        return proffx_export(profile, query, table, error);
    case 2:
        return proffx_check(profile, query, table, error);
    case 3:
        return proffx_report(profile, query, variant % 2 ? PROFFX_FULL : 0, table, error);
    case 4:
        return proffx_diff(profile, profile, query, table, error);
    case 5:
        return proffx_top(profile, query, (proffx_by)(variant % 3), 0, variant % 4 * PROFFX_ALL, table,
                          error);
    case 6:
        return proffx_calls(profile, query, 0, variant % 2 * PROFFX_FOLD_OUTLINED, table, error);
    default:
        return variant % 2 ? proffx_mpi(profile, query, table, error)
                           : proffx_list(profile, "regions", query, table, error);
    }
}

static void open_and_ask(const char *path, size_t choice) {
    proffx_error error;
    proffx_profile *profile;
    proffx_table *table = NULL;
    proffx_query *query = proffx_query_new();
    proffx_status status = proffx_profile_open(path, &profile, &error);
    fuzz_answer(status == PROFFX_OK ? ask(profile, query, choice, &table, &error) : status, &table, &error);
    proffx_query_free(query);
    proffx_profile_free(profile);
}

/* As a listing: alone, beside the sample's hot loops, and in their report. */
static void ask_compiler(const char *path, size_t choice) {
    proffx_error error;
    proffx_profile *profile = NULL;
    proffx_table *table;
    proffx_query *query = proffx_query_new();
    fuzz_require(query && proffx_query_add_listing(query, path, &error) == PROFFX_OK, "the listing is taken",
                 "");
    choice = getenv("FUZZ_LOOPS") ? choice : 0;
    if (choice % 3)
        fuzz_require(proffx_profile_open(getenv("FUZZ_LOOPS"), &profile, &error) == PROFFX_OK,
                     "the sample opens", "");
    fuzz_answer(choice % 3 == 2 ? proffx_report(profile, query, 0, &table, &error)
                                : proffx_loops(profile, query, &table, &error),
                &table, &error);
    proffx_query_free(query);
    proffx_profile_free(profile);
}

static void try_file(const uint8_t *data, size_t size) {
    /* Text reports have only one way, and are slow enough without the comparison. */
    bool sound = memmem(data, size, "\n____", 5) || read_every_way((const char *)data, size);
    /* The question follows from the content, so that a finding can be replayed and every seed is a real file.
     */
    size_t choice = 0;
    for (size_t i = 0; i < size; i++)
        choice += data[i];
    char path[32];
    int file = memfd_create("input", 0);
    fuzz_require(file >= 0 && write(file, data, size) == (ssize_t)size, "the input can be stored", "");
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    if (sound)
        open_and_ask(path, choice);
    proffx_error error;
    proffx_table *table;
    if (choice % 5 == 0)
        fuzz_answer(proffx_records(path, choice % 2 ? "time-stat" : NULL, &table, &error), &table, &error);
    if (memmem(data, size, "(line-no.)", 10) || memmem(data, size, "jwd", 3) ||
        memmem(data, size, "remark", 6))
        ask_compiler(path, choice);
    close(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bool has_parts = size > strlen(BOOK_MEMBER) && memcmp(data, BOOK_MEMBER, strlen(BOOK_MEMBER)) == 0;
    px_buffer book = has_parts ? book_zip((const char *)data, size, false) : (px_buffer){0};
    try_file(has_parts ? (const uint8_t *)book.bytes : data, has_parts ? book.length : size);
    px_buffer_clear(&book);
    return 0;
}
