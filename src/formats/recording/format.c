/* The output of `proffx record`: the files of all processes make a run for each execution and group of
 * events. */
#include "base/memory.h"
#include "base/text.h"
#include "formats/job.h"
#include "formats/perf/events.h"
#include "formats/recording/estimates.h"
#include "formats/recording/ranks.h"

#include <string.h>
#include <time.h>

static bool probe(const char *line) {
    return px_text_starts(line, "proffx-recording\t");
}

/* A run's `details`. */
typedef struct details {
    uint32_t group;
    char cpu[sizeof((px_recording_file *)0)->cpu]; /* the job's hint points here */
} details;

static void add_heading(px_header *header, const char *name) {
    header->headings[header->column_count++] = px_perf_heading(name);
}

static proffx_status fill_header(px_header *header, const px_recording_file *file, proffx_error *error) {
    header->column_count = 0;
    header->ticks_per_second = 1e9;
    header->time_column = PX_RECORDING_TIME_COLUMN;
    header->cycles_column = PX_NO_COLUMN;
    header->measured_mhz = (double)file->clock_khz / 1000;
    header->vector_bits = (unsigned)file->vector_bits;
    add_heading(header, "call_count");
    add_heading(header, PX_PERF_DURATION);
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

static proffx_status add_run(px_job *job, const px_files *files, const px_recording_file *file,
                             uint32_t group, proffx_error *error) {
    px_stored_run *run;
    PX_TRY(px_job_add_run(job, files, &run, error));
    details *own = run->details = px_zeroed(1, sizeof *own);
    if (!own)
        return px_no_memory(error);
    own->group = group;
    memcpy(own->cpu, file->cpu, sizeof own->cpu);
    const char *cpu = *own->cpu ? own->cpu : "linux";
    if (job->cpu_hint && strcmp(job->cpu_hint, cpu) != 0)
        return px_fail(
            error, PROFFX_ERROR_INPUT,
            "%s and %s belong to different recordings, and are never merged; keep them in separate folders",
            px_job_first_file(job), file->source->name);
    job->cpu_hint = cpu;
    return fill_header(&run->header, file, error);
}

/* The first file gives the events; reading the rows makes sure that the others agree. */
static proffx_status add_execution(px_job *job, const px_files *files, proffx_error *error) {
    proffx_status status = PROFFX_OK;
    for (uint32_t group = 0, groups = 1; status == PROFFX_OK && group < groups; group++) {
        px_recording_file file;
        status = px_recording_read(files->sources, group, &file, NULL, 0, error);
        if (status == PROFFX_OK)
            status = add_run(job, files, &file, group, error);
        groups = file.group_count;
        px_recording_clear(&file);
    }
    return status;
}

typedef struct member {
    uint64_t run;
    bool idle;
    px_source source;
} member;

/* Within a run, one that has rows comes first, since only such a file has the clock. */
static int compare_members(const void *a, const void *b) {
    const member *x = a, *y = b;
    return x->run != y->run     ? PX_ORDER(x->run, y->run)
           : x->idle != y->idle ? x->idle - y->idle
                                : px_text_compare_natural(x->source.name, y->source.name);
}

/* Only a CPU's own events come in several executions, so otherwise the first file speaks for all. */
static proffx_status list_members(const px_files *files, member *members, proffx_error *error) {
    bool of_cpu = true;
    for (size_t i = 0; i < files->count; i++) {
        px_recording_file file = {0};
        proffx_status status =
            of_cpu ? px_recording_read(&files->sources[i], 0, &file, NULL, 0, error) : PROFFX_OK;
        of_cpu = i ? of_cpu : *file.cpu != '\0';
        members[i] = (member){file.run, of_cpu && !file.row_count, files->sources[i]};
        px_recording_clear(&file);
        PX_TRY(status);
    }
    px_sort(members, files->count, sizeof *members, compare_members);
    for (size_t i = 0; i < files->count; i++)
        files->sources[i] = members[i].source;
    return PROFFX_OK;
}

static proffx_status scan(px_job *job, const px_files *files, proffx_error *error) {
    member *members = px_array(files->count, sizeof *members);
    proffx_status status = members ? list_members(files, members, error) : px_no_memory(error);
    for (size_t first = 0, end = 0; status == PROFFX_OK && first < files->count; first = end) {
        while (end < files->count && members[end].run == members[first].run)
            end++;
        status = add_execution(job, &(px_files){files->sources + first, end - first, 0}, error);
    }
    free(members);
    return status;
}

static proffx_status add_file(const px_recording_file *file, uint32_t group, px_recording_sink *sink,
                              proffx_error *error) {
    px_recording_file again;
    sink->builder.file = file->source->name;
    proffx_status status = px_recording_read(file->source, group, &again, sink, file->process, error);
    px_recording_clear(&again);
    return status;
}

static proffx_status join_files(const px_stored_run *run, px_recording_file *files, px_recording_sink *sink,
                                px_messages *warnings, proffx_error *error) {
    const details *own = run->details;
    for (size_t i = 0; i < run->source_count; i++)
        PX_TRY(px_recording_read(&run->sources[i], own->group, &files[i], NULL, 0, error));
    PX_TRY(px_recording_choose(files, run->source_count, warnings, error));
    for (size_t i = 0; i < run->source_count; i++)
        if (files[i].process != PX_NONE && files[i].row_count)
            PX_TRY(add_file(&files[i], own->group, sink, error));
    bool sound = px_warn_of_estimates(sink, &run->header, *own->cpu, warnings) &&
                 (!sink->unbound ||
                  px_warn(warnings, PX_W_unpinned_threads,
                          "threads were not bound to a CMG, so the peaks and events of CMGs are missing; "
                          "bind them, for example with OMP_PROC_BIND=close or taskset"));
    return sound ? PROFFX_OK : px_no_memory(error);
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
    px_recording_sink sink = {.layout = run->layout};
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
    free(sink.longest);
    return status;
}

const px_format px_format_recording = {
    .name = "proffx record",
    .advice = "Copy it again, or record the program again",
    .tool = "record",
    .gathers = true,
    .marks_threads_singly = true,
    .probe_line = probe,
    .scan = scan,
    .read_rows = read_rows,
};
