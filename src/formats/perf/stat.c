/* The output of `perf stat`: one region, the whole program. A folder of such files is the runs of one job. */
#include "formats/perf/stat_runs.h"

#include "model/assemble.h"

#include <string.h>

typedef struct scanner {
    px_job *job;
    char program[sizeof((px_stat_block *)0)->program];
    const char *file; /* that named it */
} scanner;

static proffx_status add_block(void *context, const px_source *source, const px_stat_block *block,
                               proffx_error *error) {
    scanner *state = context;
    if (state->file && *block->program && strcmp(state->program, block->program) != 0)
        return px_fail(
            error, PROFFX_ERROR_INPUT,
            "%s counts '%s' but %s:%llu counts '%s': different jobs are never merged; give each its own "
            "files, and compare them with 'proffx compare'",
            state->file, state->program, source->name, (unsigned long long)block->line, block->program);
    if (*block->program) {
        memcpy(state->program, block->program, sizeof state->program);
        state->file = source->name;
    }
    return px_stat_add_block(state->job, source, block, error);
}

/* The time on a core gives the clock, and the elapsed time how many cores were at work. */
static void describe_sums(px_stored_run *run) {
    const px_stat_run *own = run->details;
    const uint64_t *counts = own->rows->values.counts;
    px_header *header = &run->header;
    run->summed = own->owner == PX_STAT_ALL;
    if (!run->summed || header->cycles_column == PX_NO_COLUMN)
        return;
    double cycles = (double)counts[header->cycles_column];
    for (int i = 0; i < header->column_count; i++)
        if (strcmp(header->headings[i].name, "task_clock") == 0 && counts[i])
            header->measured_mhz = 1e3 * cycles / (double)counts[i];
    if (own->count == 1 && counts[PX_STAT_TIME_COLUMN])
        run->summed_mhz = 1e3 * cycles / (double)counts[PX_STAT_TIME_COLUMN];
}

/* The rows of a run are in the order of their files. */
static bool warn_of_ranks(px_stored_run *run) {
    const px_stat_run *own = run->details;
    size_t ranks = 0, highest = 0;
    for (size_t i = 0; i < own->count; i++) {
        ranks += i == 0 || own->rows[i].process != own->rows[i - 1].process;
        highest = PX_MAX(highest, own->rows[i].process);
    }
    return (ranks > highest ||
            px_warn(
                &run->header.warnings, PX_W_processes_left_out,
                "the files are of %zu ranks, but the highest is %zu, so ranks are missing from the totals",
                ranks, highest)) &&
           (ranks < 2 || own->owner == PX_STAT_ALL || own->owner == PX_STAT_THREAD ||
            px_warn(&run->header.warnings, PX_W_nodes_assumed,
                    "each file of counts by CPU is taken for a node of its own; where ranks share a node, "
                    "name only one of their files, or its work counts several times"));
}

static proffx_status scan(px_job *job, const px_files *files, proffx_error *error) {
    scanner state = {.job = job};
    job->cpu_hint = "linux";
    for (size_t i = 0; i < files->count; i++)
        PX_TRY(px_stat_read(&files->sources[i], add_block, &state, error));
    for (size_t i = 0; i < job->run_count; i++) {
        describe_sums(&job->runs[i]);
        if (!warn_of_ranks(&job->runs[i]))
            return px_no_memory(error);
    }
    return PROFFX_OK;
}

/* What one process's rows show of its node. */
typedef struct node {
    const px_stat_row *first, *end;
    uint64_t most_cycles;
    bool placed;    /* its rows are cores whose CMGs are known */
    uint32_t cores; /* as far as their numbers show */
} node;

/* The system's own cores, where there are any, have the lowest numbers, and a gap follows them. */
static node survey(const px_stored_run *run, const px_stat_row *first) {
    const px_stat_run *own = run->details;
    const px_core_layout *layout = &run->layout;
    int cycles = run->header.cycles_column;
    node found = {first, first, .placed = own->owner == PX_STAT_CPU && layout->cores_per_cmg};
    bool in_gap = false;
    for (; found.end < own->rows + own->count && found.end->process == first->process; found.end++) {
        in_gap |= found.end->id >= layout->cmgs && found.end->id < layout->first_core;
        found.most_cycles =
            PX_MAX(found.most_cycles, cycles == PX_NO_COLUMN ? 0 : found.end->values.counts[cycles]);
    }
    found.cores = layout->cmgs * layout->cores_per_cmg +
                  (in_gap || found.end[-1].id < layout->first_core ? 0 : layout->first_core);
    return found;
}

/* An idle core is no part of the job: it would lower the share of the peak, and pass for a thread without
 * work. */
static bool is_in_use(const px_stored_run *run, const node *in, const px_stat_row *row) {
    const px_stat_run *own = run->details;
    if (!run->layout.cores_per_cmg || own->owner == PX_STAT_ALL)
        return true;
    if (in->placed && px_cmg_of(&run->layout, in->cores, row->id) == PX_NONE)
        return false;
    return !in->most_cycles || row->values.missing >> run->header.cycles_column & 1 ||
           row->values.counts[run->header.cycles_column] >= in->most_cycles / 100;
}

static proffx_status add_process(const px_stored_run *run, const node *in, px_builder *builder, size_t *idle,
                                 proffx_error *error) {
    uint32_t region, group, process = in->first->process, thread = 0;
    PX_TRY(px_builder_region(builder, "all", strlen("all"), 0, 0, &region, error));
    PX_TRY(px_builder_group(builder, region, process, in->first->values.line, &group, error));
    for (const px_stat_row *row = in->first; row < in->end; row++) {
        char name[32];
        *idle += !is_in_use(run, in, row);
        if (!is_in_use(run, in, row))
            continue;
        snprintf(name, sizeof name, "node%u", process);
        PX_TRY(px_builder_bare_row(builder, group, thread, &row->values, error));
        if (in->placed)
            PX_TRY(px_builder_place(builder, (px_place){0, process, thread, PX_NONE, (uint32_t)row->id}, name,
                                    px_cmg_of(&run->layout, in->cores, row->id), row->values.line, error));
        thread++;
    }
    return thread ? PROFFX_OK
                  : px_fail_at(error, PROFFX_ERROR_INPUT, run->sources->name, in->first->values.line,
                               "none of these CPUs is a compute core of the chip that --cpu names");
}

static proffx_status build(const px_stored_run *run, const px_read_options *options, px_builder *builder,
                           px_rows **rows, proffx_error *error) {
    const px_stat_run *own = run->details;
    size_t idle = 0;
    for (node in = {.end = own->rows}; in.end < own->rows + own->count;) {
        in = survey(run, in.end);
        PX_TRY(add_process(run, &in, builder, &idle, error));
    }
    PX_TRY(px_assemble(builder, 1, &(px_promises){.numbered = true, .advice = run->format->advice},
                       options->jobs, rows, error));
    if (!idle || px_warn(&(*rows)->warnings, PX_W_idle_left_out,
                         "cores or threads are left out that belong to the system, or have under 1 %% of the "
                         "busiest one's cycles"))
        return PROFFX_OK;
    px_rows_free(*rows);
    *rows = NULL;
    return px_no_memory(error);
}

static proffx_status read_rows(const px_stored_run *run, const px_read_options *options, px_rows **rows,
                               proffx_error *error) {
    px_builder builder;
    *rows = NULL;
    px_builder_init(&builder, run->sources->name, &run->header, options->filter);
    proffx_status status = build(run, options, &builder, rows, error);
    px_builder_clear(&builder);
    return status;
}

/* A job's log can hold this output beside the files of a profiler, which tell more: hence the precedence. */
const px_format px_format_perf_stat = {
    .name = "perf stat",
    .written_by = "perf stat",
    .tool = "perf",
    .advice = "Copy it again, or run perf stat again",
    .precedence = 4,
    .gathers = true,
    .read_by_scan = true,
    .of_any_cpu = true,
    .probe_line = px_stat_probe,
    .scan = scan,
    .read_rows = read_rows,
};
