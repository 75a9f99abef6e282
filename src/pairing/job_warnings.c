#include "pairing/job_warnings.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum { MOST_NAMED = 4 };

/* One warning, and the jobs that give it or its like. */
typedef struct group {
    px_message message;
    size_t jobs[MOST_NAMED], count, last_job;
    bool verbatim;
} group;

typedef struct collector {
    const px_summary *jobs;
    size_t job_count, total; /* `total` is 0 unless the warnings count their jobs */
    const char *const *names;
    px_strings shapes;
    group *groups; /* one for each shape */
    size_t capacity;
} collector;

/* The code, and the arguments without the job's path. Among more than two jobs the figures go too, or a list
 * would not shrink. */
static uint32_t add_shape(collector *state, size_t job, const px_message *message) {
    const char *path = state->jobs[job].name;
    px_buffer shape = {0};
    px_buffer_put(&shape, px_code_name(message->code));
    for (const char *at = message->arguments, *end; *at; at = end + (*end != 0)) {
        at += strncmp(at, path, strlen(path)) == 0 ? strlen(path) : 0;
        end = at + strcspn(at, PX_ARGUMENT_END);
        px_buffer_put(&shape, PX_ARGUMENT_END);
        if (state->job_count <= 2 || !px_is_digit(*at))
            px_buffer_add(&shape, at, (size_t)(end - at));
    }
    uint32_t id = shape.failed ? PX_NONE : px_strings_add_text(&state->shapes, px_buffer_text(&shape));
    px_buffer_clear(&shape);
    return id;
}

static bool collect(collector *state, size_t job, const px_message *message) {
    const char *text = message->text;
    size_t known = state->shapes.count;
    uint32_t id =
        PX_RESERVE(state->groups, state->capacity, known + 1) ? add_shape(state, job, message) : PX_NONE;
    /* Two warnings of one job are two facts, however alike. */
    if (id < known && state->groups[id].last_job == job && strcmp(state->groups[id].message.text, text) != 0)
        id = px_strings_add_text(&state->shapes, text);
    if (id == PX_NONE)
        return false;
    group *into = &state->groups[id];
    if (id == known)
        *into = (group){.message = *message, .verbatim = true};
    else if (into->last_job == job)
        return true;
    if (into->count < MOST_NAMED)
        into->jobs[into->count] = job;
    into->count++;
    into->last_job = job;
    into->verbatim &= strcmp(into->message.text, text) == 0;
    return true;
}

/* A job's tables repeat each other's warnings. */
static bool collect_job(collector *state, size_t job) {
    const px_summary *summary = &state->jobs[job];
    const proffx_table *tables[] = {summary->about, summary->reported ? summary->job : NULL,
                                    summary->samples.procedures};
    px_strings seen = {0};
    bool sound = true;
    for (size_t t = 0; t < PX_COUNT(tables); t++) {
        for (size_t i = 0; sound && tables[t] && i < tables[t]->warnings.count; i++) {
            const px_message *message = &tables[t]->warnings.items[i];
            size_t known = seen.count;
            uint32_t id = px_strings_add_text(&seen, message->text);
            sound = id != PX_NONE && (id < known || collect(state, job, message));
        }
    }
    px_strings_clear(&seen);
    return sound;
}

static void name_jobs(const collector *state, const group *which, size_t first, size_t end, px_buffer *text) {
    for (size_t i = first; i < PX_MIN(end, MOST_NAMED); i++)
        px_buffer_printf(text, "%s%s",
                         i == first     ? ""
                         : i + 1 == end ? " and "
                                        : ", ",
                         state->names ? state->names[which->jobs[i]] : state->jobs[which->jobs[i]].name);
    if (end > MOST_NAMED)
        px_buffer_printf(text, " and %zu more", end - MOST_NAMED);
}

static void count_group(const collector *state, const group *which, proffx_table *table) {
    px_buffer names = {0};
    name_jobs(state, which, 0, which->count, &names);
    table->failed |= names.failed;
    px_table_warn(table, which->message.code, "%zu of %zu profiles (%.300s): %s%s", which->count,
                  state->total, px_buffer_text(&names), which->verbatim ? "" : "in the first of them, ",
                  which->message.text);
    px_buffer_clear(&names);
}

static void say_group(const collector *state, const group *which, proffx_table *table) {
    px_buffer text = {0};
    if (which->verbatim && which->count == state->job_count && which->count > 1)
        px_buffer_put(&text, which->count == 2 ? "both jobs" : "every job");
    else
        name_jobs(state, which, 0, which->verbatim ? which->count : 1, &text);
    px_buffer_printf(&text, ": %s%s", which->message.text, which->verbatim ? "" : "; likewise ");
    if (!which->verbatim)
        name_jobs(state, which, 1, which->count, &text);
    table->failed |= text.failed;
    px_table_warn(table, which->message.code, "%s", px_buffer_text(&text));
    px_buffer_clear(&text);
}

static void pass_on(collector state, proffx_table *table) {
    for (size_t job = 0; px_table_is_sound(table) && job < state.job_count; job++) {
        table->failed = !collect_job(&state, job);
        if (state.jobs[job].reported)
            px_table_set_text_attribute(table, "values", "reported");
    }
    for (size_t i = 0; px_table_is_sound(table) && i < state.shapes.count; i++)
        (state.total ? count_group : say_group)(&state, &state.groups[i], table);
    px_strings_clear(&state.shapes);
    free(state.groups);
}

void px_pass_on_job_warnings(const px_summary *jobs, size_t count, const char *const *names,
                             proffx_table *table) {
    pass_on((collector){.jobs = jobs, .job_count = count, .names = names}, table);
}

void px_count_job_warnings(const px_summary *jobs, size_t count, const char *const *names, size_t total,
                           proffx_table *table) {
    pass_on((collector){.jobs = jobs, .job_count = count, .total = total, .names = names}, table);
}
