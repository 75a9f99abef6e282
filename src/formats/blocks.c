#include "formats/blocks.h"

#include "base/memory.h"
#include "base/parallel.h"

enum { DEFAULT_BLOCK_BYTES = 512 << 10, WINDOW = 64 << 10 };
/* A thread's counts in one region take at least about this much of a file. */
enum { ROW_BYTES = 96, MOST_EXPECTED_ROWS = 8 << 20 };

typedef struct reading {
    const px_stored_run *run;
    const px_block_reader *reader;
    const px_read_options *options;
    uint64_t starts[PX_MAX_JOBS + 1];
    size_t count;
    px_builder *builders;
    px_tally tally; /* the last block fills what only it knows */
} reading;

/* The first boundary shortly after `offset`, or 0. */
static uint64_t find_boundary(const px_source *source, const char *boundary, uint64_t offset, char *window) {
    px_stream stream;
    size_t got = WINDOW;
    const char *found = NULL;
    bool sound = px_stream_open(&stream, source, offset, UINT64_MAX, NULL) == PROFFX_OK;
    for (int tries = 0; sound && !found && got == WINDOW && tries < 16; tries++) {
        offset = stream.offset;
        sound = px_stream_read(&stream, window, WINDOW, &got, NULL) == PROFFX_OK;
        found = sound ? memmem(window, got, boundary, strlen(boundary)) : NULL;
    }
    px_stream_close(&stream);
    return found ? offset + (uint64_t)(found - window) + 1 : 0;
}

static void split(reading *work) {
    const px_source *source = work->run->sources;
    uint64_t least = work->options->block_bytes ? work->options->block_bytes : DEFAULT_BLOCK_BYTES;
    uint64_t wanted = PX_MIN(PX_MIN(work->options->jobs, PX_MAX_JOBS), source->size / least);
    bool plain = work->run->splittable && !source->gzip && source->encoding == PX_UTF8;
    char *window = plain && wanted > 1 ? malloc(WINDOW) : NULL;
    work->count = 1;
    for (uint64_t i = 1; window && i < wanted; i++) {
        uint64_t from = work->run->blocks_from, even = source->size / wanted * i;
        from += (source->size - from) / (wanted - 1) * (i - 1);
        uint64_t start = find_boundary(source, work->reader->boundary, PX_MAX(even, from), window);
        if (start > work->starts[work->count - 1])
            work->starts[work->count++] = start;
    }
    free(window);
}

static proffx_status read_block(void *context, size_t index, proffx_error *error) {
    reading *work = context;
    bool is_last = index + 1 == work->count;
    px_csv csv;
    /* On the stack, so that threads do not share the cache lines that they write most. */
    px_builder builder;
    px_builder_init(&builder, work->run->sources->name, &work->run->header, work->options->filter);
    /* The first builder later takes the rows of all. */
    builder.expected_rows =
        PX_MIN(work->run->sources->size / ROW_BYTES, MOST_EXPECTED_ROWS) / (index ? work->count : 1);
    proffx_status status = px_csv_open(&csv, work->run->sources, work->starts[index],
                                       is_last ? UINT64_MAX : work->starts[index + 1], error);
    csv.libcsv_only = work->options->libcsv_only;
    csv.lines.progress = work->options->progress;
    if (status == PROFFX_OK)
        status = work->reader->read(work->run, &csv, &builder, index == 0, error);
    if (is_last)
        work->tally = (px_tally){.last_line = csv.lines.number, .unproven = csv.unproven};
    work->builders[index] = builder;
    px_csv_close(&csv);
    return status;
}

static proffx_status read_all(reading *work, px_rows **rows, proffx_error *error) {
    work->builders = px_zeroed(work->count, sizeof *work->builders);
    if (!work->builders)
        return px_no_memory(error);
    proffx_status status = px_parallel(work->options->jobs, work->count, read_block, work, error);
    px_promises promises = {.advice = work->run->format->advice,
                            .last_line = work->tally.last_line,
                            .keep_mismatch =
                                work->options->keep_mismatch && work->count == 1 && !work->tally.unproven};
    for (size_t i = 0; i < work->count; i++) {
        work->tally.thread_rows += work->builders[i].thread_rows;
        work->tally.process_totals += work->builders[i].process_totals;
    }
    if (status == PROFFX_OK)
        status =
            work->reader->conclude(work->run, work->builders, work->count, &work->tally, &promises, error);
    if (status == PROFFX_OK)
        status = px_assemble(work->builders, work->count, &promises, work->options->jobs, rows, error);
    for (size_t i = 0; i < work->count; i++)
        px_builder_clear(&work->builders[i]);
    free(work->builders);
    return status;
}

proffx_status px_read_blocks(const px_stored_run *run, const px_block_reader *reader,
                             const px_read_options *options, px_rows **rows, proffx_error *error) {
    reading work = {.run = run, .reader = reader, .options = options};
    *rows = NULL;
    split(&work);
    proffx_status status = read_all(&work, rows, error);
    if (status == PROFFX_OK || status == PROFFX_ERROR_MEMORY || work.count == 1)
        return status;
    /* A block knows neither its line numbers nor what came before it, so only one pass can judge a fault. */
    work.count = 1;
    return read_all(&work, rows, error);
}
