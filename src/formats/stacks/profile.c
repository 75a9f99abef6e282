#include "formats/stacks/profile.h"

#include "base/frames.h"
#include "formats/stacks/events.h"
#include "formats/stacks/ranks.h"
#include "formats/stacks/tables.h"
#include "model/printed_finish.h"

#include <math.h>

typedef struct assembly {
    const px_files *files;
    px_printed *printed;
    px_messages *warnings;
    proffx_error *error;
    px_stacks_tally tally;
    uint32_t *ranks; /* of each file */
    px_member *members;
    size_t count;
    px_track whole; /* the members added up */
} assembly;

proffx_status px_stacks_count(px_stacks_input *input, const px_sample *sample, uint32_t *track) {
    if (sample->period > PX_MAX_WEIGHT - PX_MIN(input->tally->weight, PX_MAX_WEIGHT))
        return px_fail_at(input->error, PROFFX_ERROR_LIMIT, input->source->name, input->lines.number,
                          "the samples weigh more than the limit of 9 x 10^18; the file may be damaged");
    *track = px_tally_count(input->tally, sample);
    return *track != PX_NONE ? PROFFX_OK : px_no_memory(input->error);
}

proffx_status px_stacks_refuse_depth(px_stacks_input *input) {
    return px_fail_at(input->error, PROFFX_ERROR_LIMIT, input->source->name, input->lines.number,
                      "calls are nested deeper than the limit of %d", PX_MAX_CALL_DEPTH);
}

static proffx_status read_files(assembly *job, px_stacks_reader read) {
    uint32_t *stack = px_array(PX_MAX_CALL_DEPTH + 1, sizeof *stack);
    proffx_status status = stack ? PROFFX_OK : px_no_memory(job->error);
    for (uint32_t i = 0; status == PROFFX_OK && i < job->files->count; i++) {
        px_stacks_input input = {.source = &job->files->sources[i],
                                 .file = i,
                                 .tally = &job->tally,
                                 .stack = stack,
                                 .warnings = job->warnings,
                                 .error = job->error};
        status = read(&input);
        px_lines_close(&input.lines);
    }
    free(stack);
    px_tally_close(&job->tally);
    return status;
}

/* A process's main thread has its id, and so comes first even where the ids have wrapped round. */
static uint32_t age_of(const px_owner *owner) {
    return owner->tid - (owner->pid == PX_NONE ? 0 : owner->pid);
}

static int compare_members(const void *a, const void *b) {
    const px_member *x = a, *y = b;
    const px_owner *p = &x->track->owner, *q = &y->track->owner;
    return x->scope.process != y->scope.process ? PX_ORDER(x->scope.process, y->scope.process)
           : p->pid != q->pid                   ? PX_ORDER(p->pid, q->pid)
                                                : PX_ORDER(age_of(p), age_of(q));
}

static void list_members(assembly *job, uint32_t event) {
    for (const px_track *track = job->tally.tracks; track < job->tally.tracks + job->tally.track_count;
         track++)
        if (track->owner.event == event)
            job->members[job->count++] = (px_member){{job->ranks[track->owner.file], 0}, track};
    px_sort(job->members, job->count, sizeof *job->members, compare_members);
}

/* A file is a process, but a sole file has as many as it names. Threads count from 0 in each. */
static void number_members(assembly *job) {
    for (size_t i = 0; i < job->count; i++) {
        px_member *each = &job->members[i];
        if (i && job->files->count == 1)
            each->scope.process =
                each[-1].scope.process + (each->track->owner.pid != each[-1].track->owner.pid);
        bool first = i == 0 || each->scope.process != each[-1].scope.process;
        each->scope.thread = !first                              ? each[-1].scope.thread + 1
                             : each->track->owner.tid == PX_NONE ? PX_NONE
                                                                 : 0;
        job->printed->process_count += first;
    }
    job->printed->first_process = job->members[0].scope.process;
    job->printed->last_process = job->members[job->count - 1].scope.process;
    job->printed->covered_processes = job->printed->process_count;
}

static void add_track(px_track *sum, const px_track *more) {
    sum->samples += more->samples;
    sum->weight += more->weight;
    sum->period = sum->period == more->period ? more->period : 0;
    sum->first = fmin(sum->first, more->first);
    sum->last = fmax(sum->last, more->last);
    sum->periods_known &= more->periods_known;
}

static px_track add_up(const px_member *first, const px_member *end) {
    px_track sum = *first->track;
    while (++first < end)
        add_track(&sum, first->track);
    return sum;
}

/* Weights with and without a period, or of two events, have no common unit. */
static proffx_status check_files(const assembly *job, const char *event) {
    const px_member *member = job->members, *end = member + job->count;
    uint64_t files = 0;
    for (; member < end; member++) {
        const px_track *own = member->track, *first = job->members->track;
        if (own->periods_known != first->periods_known ||
            (own->owner.tid == PX_NONE) != (first->owner.tid == PX_NONE))
            return px_fail_at(job->error, PROFFX_ERROR_INPUT, job->files->sources[own->owner.file].name, 0,
                              "some samples of the job have a period or a thread, and others none; write all "
                              "with the same fields of perf script");
        files += member == job->members || own->owner.file != member[-1].track->owner.file;
    }
    for (uint32_t file = 0; files < job->files->count; file++) {
        for (member = job->members; member < end && member->track->owner.file != file;)
            member++;
        if (member == end)
            return px_fail_at(job->error, PROFFX_ERROR_INPUT, job->files->sources[file].name, 0,
                              "has no samples of %.80s, unlike the other files, and events cannot be added; "
                              "record every rank with the same event",
                              event);
    }
    return PROFFX_OK;
}

/* Returns the weight that one cost stands for. */
static uint64_t describe_costs(const assembly *job, const char *event) {
    px_samples *samples = &job->printed->samples;
    const px_track *whole = &job->whole;
    bool weighed = whole->periods_known && samples->sampler == PX_BY_PERF;
    samples->period = weighed ? (double)whole->weight / (double)whole->samples : NAN;
    samples->sample_ms = px_is_clock_event(event) ? samples->period / 1e6 : NAN;
    if (weighed && !whole->period)
        samples->weighed_in = px_is_clock_event(event) ? "ns" : "events";
    return weighed && whole->period ? whole->period : 1;
}

static px_draft_figures *add_draft(px_draft_figures *drafts, size_t *count, px_scope scope, double seconds) {
    px_draft_figures *draft = &drafts[(*count)++];
    px_draft_figures_init(draft, 0, scope);
    draft->row.reals[PX_FIGURE_ELAPSED] = seconds;
    return draft;
}

static double span_of(const px_track *track) {
    return track->last > track->first ? track->last - track->first : NAN;
}

/* Times run from the first sample to the last. The clocks of two files need not agree, and the processes in
 * one file need not be ranks, whose times could be compared. */
static size_t draft_times(const assembly *job, px_draft_figures *drafts) {
    bool sole = job->files->count == 1, ranked = !sole || job->printed->process_count == 1;
    size_t count = 0;
    double *longest = &add_draft(drafts, &count, PX_APPLICATION, sole ? span_of(&job->whole) : NAN)
                           ->row.reals[PX_FIGURE_ELAPSED];
    for (const px_member *first = job->members, *end = first; first < job->members + job->count;
         first = end) {
        while (end < job->members + job->count && end->scope.process == first->scope.process)
            end++;
        px_track process = add_up(first, end);
        add_draft(drafts, &count, (px_scope){first->scope.process, PX_NONE},
                  ranked ? span_of(&process) : NAN);
        *longest = fmax(*longest, span_of(&process));
        for (; first < end && first->scope.thread != PX_NONE; first++)
            add_draft(drafts, &count, first->scope, span_of(first->track));
    }
    return count;
}

static bool add_figures(const assembly *job) {
    px_printed *printed = job->printed;
    px_draft_figures *drafts = px_array(2 * job->count + 1, sizeof *drafts);
    bool sound = drafts && px_printed_add_whole_region(printed) &&
                 px_printed_take_figures(printed, drafts, draft_times(job, drafts));
    free(drafts);
    /* Every analysis asks for the time, which is then missing and no error. */
    printed->known[PROFFX_LEVEL_APPLICATION] |= 1u << PX_FIGURE_ELAPSED;
    return sound;
}

static bool add_caveats(const assembly *job, const char *event) {
    bool of_perf = job->printed->samples.sampler == PX_BY_PERF;
    return (job->printed->process_count <= job->files->count ||
            px_warn(
                job->warnings, PX_W_ranks_unnumbered,
                "the file holds %llu processes, which are numbered in the order of their ids and need not "
                "be MPI ranks; a file for each rank would tell",
                (unsigned long long)job->printed->process_count)) &&
           (!of_perf || *event ||
            px_warn(job->warnings, PX_W_weights_assumed,
                    "the samples do not name their event, so they are taken to be of one; perf script's "
                    "default fields name it")) &&
           (!of_perf || job->whole.periods_known || px_is_clock_event(event) ||
            px_warn(job->warnings, PX_W_weights_assumed,
                    "the samples have no period, so each counts the same, which is right only after "
                    "'perf record -c'; add -F +period to perf script"));
}

static proffx_status fill(assembly *job) {
    px_samples *samples = &job->printed->samples;
    const char *event = px_sampled_event(samples);
    PX_TRY(check_files(job, event));
    number_members(job);
    job->whole = add_up(job->members, job->members + job->count);
    uint64_t unit = describe_costs(job, event);
    if (job->whole.weight / unit > PX_MAX_COST)
        return px_fail_at(job->error, PROFFX_ERROR_LIMIT, job->files->sources->name, 0,
                          "the costs add up to more than the limit of 10^15; name fewer ranks");
    samples->unknown_stack = px_strings_add_text(&samples->names, PX_UNKNOWN_STACK);
    bool sound = samples->unknown_stack != PX_NONE &&
                 px_make_tables(samples, &job->tally, job->members, job->count, unit) && add_figures(job) &&
                 px_printed_finish(job->printed) && add_caveats(job, event);
    return sound ? PROFFX_OK : px_no_memory(job->error);
}

static proffx_status assemble(assembly *job, px_stacks_reader read) {
    px_samples *samples = &job->printed->samples;
    PX_TRY(px_rank_files(job->files, job->ranks, job->warnings, job->error));
    PX_TRY(read_files(job, read));
    job->members = px_array(job->tally.track_count, sizeof *job->members);
    if (!job->members || !px_choose_event(&job->tally, &samples->event, job->warnings))
        return px_no_memory(job->error);
    list_members(job, samples->event);
    if (job->count == 0)
        return px_fail_at(job->error, PROFFX_ERROR_INPUT, job->files->sources->name, 0,
                          "holds no sample; let the program run longer");
    samples->names = job->tally.names;
    job->tally.names = (px_strings){0};
    return fill(job);
}

proffx_status px_scan_stacks(px_job *job, const px_files *files, px_sampler sampler, px_stacks_reader read,
                             proffx_error *error) {
    job->cpu_hint = "linux";
    job->printed_header = (px_header){.time_column = PX_NO_COLUMN, .cycles_column = PX_NO_COLUMN};
    job->printed = malloc(sizeof *job->printed);
    if (!job->printed)
        return px_no_memory(error);
    *job->printed =
        (px_printed){.sampled = true, .modern = true, .threaded = true, .samples.sampler = sampler};
    assembly work = {.files = files,
                     .printed = job->printed,
                     .warnings = &job->printed_header.warnings,
                     .error = error,
                     .ranks = px_array(files->count, sizeof *work.ranks)};
    proffx_status status = work.ranks ? assemble(&work, read) : px_no_memory(error);
    px_tally_clear(&work.tally);
    free(work.ranks);
    free(work.members);
    return status;
}
