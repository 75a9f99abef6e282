/* The output of `proffx record`: the files of all processes make one run. */
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/job.h"
#include "formats/recording/ranks.h"

#include <string.h>
#include <time.h>

static bool probe(const char *line) {
    return px_text_starts(line, "proffx-recording\t");
}

static void add_heading(px_header *header, const char *name) {
    px_heading *heading = &header->headings[header->column_count++];
    *heading = (px_heading){.code = PX_NONE, .slot = PX_NONE};
    snprintf(heading->name, sizeof heading->name, "%s", name);
}

static proffx_status fill_header(px_header *header, const px_recording_file *file, proffx_error *error) {
    header->column_count = 0;
    header->ticks_per_second = 1e9;
    header->time_column = PX_RECORDING_TIME_COLUMN;
    header->cycles_column = PX_NO_COLUMN;
    add_heading(header, "call_count");
    add_heading(header, "elapsed_ns");
    for (size_t i = 0; i < file->events.count; i++) {
        if (strcmp(file->events.items[i].text, "cycles") == 0)
            header->cycles_column = header->column_count;
        add_heading(header, file->events.items[i].text);
    }
    time_t seconds = (time_t)(file->date / 1000000000);
    struct tm date;
    char text[40];
    if (!file->date || !gmtime_r(&seconds, &date) ||
        !strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S UTC", &date))
        return PROFFX_OK;
    header->measured_time = strdup(text);
    return header->measured_time ? PROFFX_OK : px_no_memory(error);
}

/* Any file gives the events; reading the rows makes sure that the others agree. */
static proffx_status scan(px_job *job, const px_files *files, proffx_error *error) {
    px_stored_run *run;
    job->cpu_hint = "linux";
    PX_TRY(px_job_add_run(job, files, &run, error));
    px_recording_file file;
    proffx_status status = px_recording_read(run->sources, &file, NULL, 0, error);
    if (status == PROFFX_OK)
        status = fill_header(&run->header, &file, error);
    px_recording_clear(&file);
    return status;
}

static proffx_status add_file(const px_recording_file *file, px_recording_sink *sink, proffx_error *error) {
    px_recording_file again;
    sink->builder.file = file->source->name;
    proffx_status status = px_recording_read(file->source, &again, sink, file->process, error);
    px_recording_clear(&again);
    return status;
}

static bool note_multiplexing(const px_recording_sink *sink, const px_header *header, px_messages *warnings) {
    bool sound = true;
    for (int i = PX_RECORDING_FIRST_EVENT; i < header->column_count; i++) {
        if (sink->scaled >> i & 1)
            sound &= px_warn(warnings, PX_W_multiplexed,
                             "%s was multiplexed: its counts are estimates, scaled up from as little as "
                             "%s %% of a region's time; record fewer events with -e",
                             header->headings[i].name, px_rounded(100 * sink->least_share[i], 3).text);
        if (sink->starved >> i & 1)
            sound &= px_warn(warnings, PX_W_never_counted,
                             "%s was multiplexed and never got a counter in some regions, where it "
                             "is missing; record fewer events with -e",
                             header->headings[i].name);
    }
    return sound;
}

static proffx_status join_files(const px_stored_run *run, px_recording_file *files, px_recording_sink *sink,
                                px_messages *warnings, proffx_error *error) {
    for (size_t i = 0; i < run->source_count; i++)
        PX_TRY(px_recording_read(&run->sources[i], &files[i], NULL, 0, error));
    PX_TRY(px_recording_choose(files, run->source_count, warnings, error));
    for (size_t i = 0; i < run->source_count; i++)
        if (files[i].process != PX_NONE && files[i].row_count)
            PX_TRY(add_file(&files[i], sink, error));
    return note_multiplexing(sink, &run->header, warnings) ? PROFFX_OK : px_no_memory(error);
}

static uint64_t count_ranks(const px_recording_file *files, size_t count) {
    int64_t ranks = 0;
    for (size_t i = 0; i < count; i++)
        if (files[i].process != PX_NONE)
            ranks = PX_MAX(ranks, PX_MAX(files[i].ranks, files[i].rank + 1));
    return (uint64_t)ranks;
}

static proffx_status read_rows(const px_stored_run *run, const px_read_options *options, px_rows **rows,
                               proffx_error *error) {
    *rows = NULL;
    px_recording_file *files = px_zeroed(run->source_count, sizeof *files);
    if (!files)
        return px_no_memory(error);
    px_recording_sink sink = {0};
    px_messages warnings = {0};
    px_builder_init(&sink.builder, run->sources->name, &run->header, options->filter);
    proffx_status status = join_files(run, files, &sink, &warnings, error);
    if (status == PROFFX_OK)
        status =
            px_assemble(&sink.builder, 1, &(px_promises){.numbered = true, .advice = run->format->advice},
                        options->jobs, rows, error);
    if (status == PROFFX_OK)
        (*rows)->launched_processes = count_ranks(files, run->source_count);
    if (status == PROFFX_OK && !px_messages_merge(&(*rows)->warnings, &warnings)) {
        px_rows_free(*rows);
        *rows = NULL;
        status = px_no_memory(error);
    }
    for (size_t i = 0; i < run->source_count; i++)
        px_recording_clear(&files[i]);
    free(files);
    px_messages_clear(&warnings);
    px_builder_clear(&sink.builder);
    return status;
}

const px_format px_format_recording = {
    .name = "proffx record",
    .advice = "Copy it again, or record the program again",
    .gathers = true,
    .marks_threads_singly = true,
    .probe_line = probe,
    .scan = scan,
    .read_rows = read_rows,
};
