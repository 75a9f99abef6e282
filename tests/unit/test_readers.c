/* Properties of the readers of counter files. The reference is libcsv, on one thread. */
#include "jobs.h"

static const px_read_options reference = {.libcsv_only = true};

static px_buffer random_file(struct synth_options *job) {
    *job = job_at_random();
    return job_text(job, 1 + (uint32_t)unit_below(synth_run_count(job->cpu)));
}

static px_rows *read_sound(const px_buffer *text, px_read_options options) {
    px_rows *rows;
    REQUIRE_OK(job_read(text->bytes, text->length, options, &rows, &unit_error));
    return rows;
}

/* The same rows or the same message, however the file is read. Returns whether it is sound. */
static bool require_one_outcome(const px_buffer *text) {
    const px_read_options ways[] = {{.jobs = 1}, {.jobs = 2 + (unsigned)unit_below(3), .block_bytes = 1}};
    proffx_error expected = {0};
    px_rows *slow, *fast;
    proffx_status status = job_read(text->bytes, text->length, reference, &slow, &expected);
    for (size_t i = 0; i < PX_COUNT(ways); i++) {
        unit_error = (proffx_error){0};
        REQUIRE_THAT(job_read(text->bytes, text->length, ways[i], &fast, &unit_error) == status,
                     "way %zu gives '%s' for '%s'", i, unit_error.message, expected.message);
        if (status == PROFFX_OK)
            REQUIRE(job_rows_equal(slow, fast));
        else
            REQUIRE_TEXT(unit_error.message, expected.message);
        px_rows_free(fast);
    }
    px_rows_free(slow);
    return status == PROFFX_OK;
}

static void the_fast_path_equals_libcsv(void) {
    for (int round = 0; round < 200; round++) {
        struct synth_options job;
        px_buffer text = random_file(&job);
        REQUIRE_THAT(require_one_outcome(&text), "%s", unit_error.message);
        px_buffer_clear(&text);
    }
}

static size_t line_start(const px_buffer *text, size_t at) {
    while (at && text->bytes[at - 1] != '\n')
        at--;
    return at;
}

/* Replaces, adds or drops a character, or drops or repeats a line. */
static px_buffer damaged(px_buffer *text) {
    static const char *const pieces[] = {"\"", ",", "\n", "\r", " ", "-", "0", "7", "x", "\"\"", "\xff", ""};
    px_buffer out = {0};
    size_t at = unit_below(text->length), kind = unit_below(5), start = line_start(text, at);
    size_t end = (size_t)(strchr(px_buffer_text(text) + at, '\n') - text->bytes) + 1;
    px_buffer_add(&out, text->bytes, kind < 3 ? at : kind == 3 ? start : end);
    px_buffer_put(&out, kind < 3 ? pieces[unit_below(PX_COUNT(pieces))] : "");
    px_buffer_put(&out, text->bytes + (kind < 3 ? at + kind % 2 : kind == 3 ? end : start));
    return out;
}

static void the_fast_path_equals_libcsv_on_damaged_files(void) {
    size_t sound = 0, rounds = 0;
    for (int file = 0; file < 60; file++) {
        struct synth_options job;
        px_buffer text = random_file(&job);
        for (int i = 0; i < 25; i++, rounds++) {
            px_buffer bad = damaged(&text);
            sound += require_one_outcome(&bad);
            px_buffer_clear(&bad);
        }
        px_buffer_clear(&text);
    }
    REQUIRE(sound > rounds / 20 && sound < rounds / 2);
}

static void shuffling_ranks_changes_nothing(void) {
    size_t differing_files = 0;
    for (int round = 0; round < 100; round++) {
        struct synth_options job = job_at_random();
        px_buffer first = job_text(&job, 1);
        job.order_seed++;
        px_buffer second = job_text(&job, 1);
        px_rows *a = read_sound(&first, (px_read_options){0}), *b = read_sound(&second, (px_read_options){0});
        REQUIRE(job_rows_equal(a, b));
        differing_files += strcmp(first.bytes, second.bytes) != 0;
        px_rows_free(a);
        px_rows_free(b);
        px_buffer_clear(&first);
        px_buffer_clear(&second);
    }
    REQUIRE(differing_files > 50);
}

static void a_filter_keeps_the_same_values(void) {
    px_strings patterns = {0};
    REQUIRE(px_strings_add_text(&patterns, "stream*") == 0);
    for (int round = 0; round < 50; round++) {
        struct synth_options job;
        px_buffer text = random_file(&job);
        px_rows *all = read_sound(&text, reference);
        px_rows *some = read_sound(
            &text, (px_read_options){
                       .filter = {.patterns = &patterns, .columns = 1 << 2}, .jobs = 3, .block_bytes = 1});
        REQUIRE(some->region_count == all->region_count && some->count > 0 && !some->columns[1]);
        for (size_t i = 0; i < all->region_count; i++) {
            const px_region *kept = &some->regions[i], *whole = &all->regions[i];
            REQUIRE(kept->count == (strncmp(whole->name, "stream", 6) == 0 ? whole->count : 0));
            for (size_t row = 0; row < kept->count; row++)
                REQUIRE(some->columns[2][kept->first + row] == all->columns[2][whole->first + row]);
        }
        px_rows_free(all);
        px_rows_free(some);
        px_buffer_clear(&text);
    }
    px_strings_clear(&patterns);
}

static void require_folds(const px_rows *folded, const px_rows *all, int column) {
    px_packed *const(*counts)[PX_MAX_COLUMNS] = folded->folds.counts;
    uint64_t sum = 0, largest = 0;
    for (size_t row = 0; row < all->count; row++) {
        uint64_t count = all->columns[column][row];
        REQUIRE(px_packed_at(counts[PX_FOLD_THREADS][column], row) == count);
        sum += count;
        largest = PX_MAX(largest, count);
        if (row + 1 < all->count && folded->fold[row + 1] == folded->fold[row])
            continue;
        REQUIRE(px_packed_at(counts[PX_FOLD_SUMS][column], folded->fold[row]) == sum);
        REQUIRE(px_packed_at(counts[PX_FOLD_LARGESTS][column], folded->fold[row]) == largest);
        sum = largest = 0;
    }
}

/* The second reading is that of a later run, which goes by the first. */
static void folding_keeps_sums_largests_and_threads(void) {
    size_t fit = 0;
    for (int round = 0; round < 100; round++) {
        struct synth_options job;
        px_buffer text = random_file(&job);
        px_read_options options = {
            .filter = {.columns = 6, .sums = 7, .largests = 6}, .jobs = 1 + round % 3, .block_bytes = 1};
        px_rows *all = read_sound(&text, reference), *first = read_sound(&text, options);
        options.filter.like = first;
        px_rows *later = read_sound(&text, options);
        for (int column = 1; column <= 2 && !first->folds.unfit; column++) {
            REQUIRE(px_rows_same_shape(first, all) && later->borrows_ids);
            require_folds(first, all, column);
            require_folds(later, all, column);
        }
        fit += !first->folds.unfit;
        px_rows_free(later);
        px_rows_free(first);
        px_rows_free(all);
        px_buffer_clear(&text);
    }
    REQUIRE(fit > 50);
}

static px_buffer respelt(const px_buffer *text, char old, const char *new) {
    px_buffer out = {0};
    for (size_t i = 0; i < text->length; i++)
        px_buffer_add(&out, text->bytes[i] == old ? new : text->bytes + i,
                      text->bytes[i] == old ? strlen(new) : 1);
    return out;
}

/* Takes the text. */
static void require_safe_cuts(px_buffer text, const px_rows *whole) {
    for (size_t size = 0; size <= text.length; size++) {
        px_rows *rows;
        proffx_status status = job_read(text.bytes, size, (px_read_options){0}, &rows, &unit_error);
        REQUIRE_THAT(status == PROFFX_OK ? job_rows_equal(rows, whole)
                                         : size < text.length && strstr(unit_error.message, "job.csv"),
                     "cut to %zu of %zu bytes: %s", size, text.length,
                     status ? unit_error.message : "misread");
        px_rows_free(rows);
    }
    px_buffer_clear(&text);
}

static void every_truncation_is_refused_or_right(void) {
    for (int kind = 0; kind < 6; kind++) {
        struct synth_options job = job_of(kind < 4 ? SYNTH_FX10 : SYNTH_A64FX, 2, 2, kind < 4 ? 2 : 1);
        job.layout = kind < 5 ? (enum synth_layout)(kind % 4) : SYNTH_SERIAL;
        px_buffer text = job_text(&job, 4);
        px_rows *whole = read_sound(&text, reference);
        require_safe_cuts(respelt(&text, '"', ""), whole);
        if (job.layout == SYNTH_HYBRID)
            require_safe_cuts(job_gzip(&text), whole);
        require_safe_cuts(text, whole);
        px_rows_free(whole);
    }
}

/* The padding moves each CRLF, and each line, over the edges of the reader's buffer. */
static void buffer_edges_change_nothing(void) {
    for (int cpu = SYNTH_K; cpu <= SYNTH_A64FX; cpu++) {
        struct synth_options job = job_of((enum synth_cpu)cpu, 4, 4, 4);
        px_buffer text = job_text(&job, 1), windows = respelt(&text, '\n', "\r\n");
        px_rows *whole = read_sound(&text, reference);
        for (size_t padding = 0; padding < 200; padding++) {
            px_buffer moved = {0};
            px_buffer_repeat(&moved, "#", padding);
            px_buffer_printf(&moved, "\r\n%s", px_buffer_text(&windows));
            px_rows *rows = read_sound(&moved, (px_read_options){0});
            REQUIRE(job_rows_equal(rows, whole));
            px_rows_free(rows);
            px_buffer_clear(&moved);
        }
        px_rows_free(whole);
        px_buffer_clear(&text);
        px_buffer_clear(&windows);
    }
}

const unit_case unit_cases[] = {
    UNIT_CASE(the_fast_path_equals_libcsv),
    UNIT_CASE(the_fast_path_equals_libcsv_on_damaged_files),
    UNIT_CASE(shuffling_ranks_changes_nothing),
    UNIT_CASE(a_filter_keeps_the_same_values),
    UNIT_CASE(folding_keeps_sums_largests_and_threads),
    UNIT_CASE(every_truncation_is_refused_or_right),
    UNIT_CASE(buffer_edges_change_nothing),
    {0},
};
