/* Which files make the run. A recording also holds those of wrappers that never marked, of processes that
 * died, and of a program that a script ran twice; counts of two executions are never added. */
#include "formats/recording/ranks.h"

#include "base/memory.h"

#include <string.h>

enum { MOST_RANGES = 8, MOST_WARNINGS = 30 };

/* Rising ids, kept as ranges, since a job's size may be far above its number of files. */
typedef struct id_list {
    px_buffer text;
    uint64_t count, ranges;
    int64_t first, last; /* of the range not yet in `text` */
    px_code code;
} id_list;

typedef struct job {
    px_recording_file *files;
    size_t count;
    bool ranked;
    int64_t ranks;
    id_list died, lacking, idle;
    size_t left_out;
    const char *first_left_out;
    px_messages *warnings;
    bool out_of_memory;
} job;

#define note(work, ...) ((work)->out_of_memory |= !px_warn((work)->warnings, __VA_ARGS__))

static void put_range(id_list *list) {
    if (list->ranges > MOST_RANGES + 1)
        return;
    px_buffer_comma(&list->text);
    if (list->ranges > MOST_RANGES)
        px_buffer_put(&list->text, "...");
    else if (list->first == list->last)
        px_buffer_printf(&list->text, "%lld", (long long)list->first);
    else
        px_buffer_printf(&list->text, "%lld-%lld", (long long)list->first, (long long)list->last);
}

static void add_ids(id_list *list, int64_t first, int64_t last) {
    if (first > last)
        return;
    if (!list->count || first != list->last + 1) {
        if (list->count)
            put_range(list);
        list->first = first;
        list->ranges++;
    }
    list->last = last;
    list->count += (uint64_t)(last - first + 1);
}

/* Says "ranks 1, 3 of 4 ...", and empties the list. */
static void note_ids(job *work, id_list *list, const char *of_one, const char *of_many, const char *more) {
    if (!list->count)
        return;
    put_range(list);
    if (work->ranks >= 0)
        px_buffer_printf(&list->text, " of %lld", (long long)work->ranks);
    bool one = list->count == 1;
    const char *noun = work->ranked ? (one ? "rank" : "ranks") : (one ? "process" : "processes");
    note(work, list->code, "%s %s %s%s", noun, px_buffer_text(&list->text), one ? of_one : of_many, more);
    work->out_of_memory |= list->text.failed;
    px_buffer_clear(&list->text);
}

static int compare_files(const void *a, const void *b) {
    const px_recording_file *x = a, *y = b;
    if (x->rank != y->rank)
        return PX_ORDER(x->rank, y->rank);
    if (x->date != y->date)
        return PX_ORDER(x->date, y->date);
    return x->pid != y->pid ? PX_ORDER(x->pid, y->pid) : strcmp(x->host, y->host);
}

static bool same_events(const px_recording_file *a, const px_recording_file *b) {
    bool same = a->events.count == b->events.count;
    for (size_t i = 0; same && i < a->events.count; i++)
        same = strcmp(a->events.items[i].text, b->events.items[i].text) == 0;
    return same;
}

static proffx_status check_pair(const px_recording_file *a, const px_recording_file *b, proffx_error *error) {
    const char *problem = NULL;
    /* Inside some launchers two jobs of one size get the same id; their invocations differ. */
    if (strcmp(a->recording, b->recording) != 0 ||
        (a->rank == b->rank && strcmp(a->invocation, b->invocation) != 0))
        problem = "belong to different recordings";
    else if (!same_events(a, b))
        problem = "hold different events";
    else if (compare_files(a, b) == 0)
        problem = "are copies of one process's file";
    if (!problem)
        return PROFFX_OK;
    return px_fail(error, PROFFX_ERROR_INPUT,
                   "%s and %s %s, and are never merged; keep them in separate folders", a->source->name,
                   b->source->name, problem);
}

static bool has_marked(const px_recording_file *file) {
    return file->row_count || file->state == PX_RECORDING_STARTED;
}

/* The largest job that marked wins, as against the script that launched it. */
static void find_job(job *work) {
    const px_recording_file *best = work->files;
    for (const px_recording_file *file = work->files; file < work->files + work->count; file++) {
        if (has_marked(file) != has_marked(best)
                ? has_marked(file)
                : file->ranks > best->ranks || (file->rank >= 0 && best->rank < 0))
            best = file;
    }
    work->ranked = best->rank >= 0;
    work->ranks = best->ranks;
}

static void admit(job *work, px_recording_file *file, int64_t process) {
    file->process = (uint32_t)process;
    if (file->state != PX_RECORDING_FINISHED)
        add_ids(&work->died, process, process);
}

static void leave_out(job *work, const px_recording_file *file) {
    if (work->left_out++ == 0)
        work->first_left_out = file->source->name;
}

static void choose_unranked(job *work) {
    int64_t next = 0;
    for (size_t i = 0; i < work->count; i++)
        if (has_marked(&work->files[i]))
            admit(work, &work->files[i], next++);
    if (next > 1)
        note(work, PX_W_ranks_unnumbered,
             "%lld processes were measured, and no launcher gave them ranks; they are numbered in the order "
             "of their start, and may not have run side by side",
             (long long)next);
}

/* Of a rank's files the first that marked counts. Failing that, one that finished shows that the rank lived.
 */
static void choose_in_rank(job *work, px_recording_file *file, const px_recording_file *end,
                           int64_t *expected) {
    px_recording_file *chosen = NULL;
    for (; file < end; file++) {
        bool member = file->rank >= 0 && file->ranks == work->ranks;
        if (member && (!chosen || (!has_marked(chosen) && (has_marked(file) || file->state > chosen->state))))
            chosen = file;
        else if (has_marked(file))
            leave_out(work, file);
    }
    if (!chosen)
        return;
    admit(work, chosen, chosen->rank);
    if (chosen->state == PX_RECORDING_FINISHED && !chosen->row_count)
        add_ids(&work->idle, chosen->rank, chosen->rank);
    add_ids(&work->lacking, *expected, chosen->rank - 1);
    *expected = chosen->rank + 1;
}

static void choose_ranked(job *work) {
    int64_t expected = 0;
    for (size_t first = 0, end = 0; first < work->count; first = end) {
        while (end < work->count && work->files[end].rank == work->files[first].rank)
            end++;
        choose_in_rank(work, work->files + first, work->files + end, &expected);
    }
    add_ids(&work->lacking, expected, work->ranks - 1);
}

/* The first file that gave a warning, its place among that file's, and how many more files gave it. */
typedef struct warning_origin {
    const px_recording_file *first;
    size_t index, others;
} warning_origin;

static void note_origin(job *work, const warning_origin *from) {
    const px_recording_file *first = from->first;
    char origin[96] = "", more[48] = "";
    if (from->others)
        snprintf(more, sizeof more, " and %zu more", from->others);
    if (first->process == PX_NONE)
        snprintf(origin, sizeof origin, "pid %llu%s: ", (unsigned long long)first->pid, more);
    else if (work->ranked || work->count > 1)
        snprintf(origin, sizeof origin, "%s %u%s: ", work->ranked ? "rank" : "process", first->process, more);
    note(work, first->warnings.items[from->index].code, "%s%s",
         work->count > 1 || first->rank >= 0 ? origin : "", first->warnings.items[from->index].text);
}

/* A warning that many processes share is given once. */
static void pass_on_warnings(job *work) {
    warning_origin origins[MOST_WARNINGS] = {0};
    px_strings texts = {0};
    for (const px_recording_file *file = work->files; file < work->files + work->count; file++) {
        for (size_t i = 0; i < file->warnings.count && (file->process != PX_NONE || !has_marked(file)); i++) {
            uint32_t id = px_strings_add_text(&texts, file->warnings.items[i].text);
            work->out_of_memory |= id == PX_NONE;
            if (id < MOST_WARNINGS && origins[id].first)
                origins[id].others++;
            else if (id < MOST_WARNINGS)
                origins[id] = (warning_origin){file, i, 0};
        }
    }
    for (size_t i = 0; i < MOST_WARNINGS && origins[i].first; i++)
        note_origin(work, &origins[i]);
    if (texts.count > MOST_WARNINGS)
        note(work, PX_W_recorder_warns, "%zu more warnings are in the recording's files",
             texts.count - MOST_WARNINGS);
    px_strings_clear(&texts);
}

static void note_all(job *work) {
    note_ids(
        work, &work->died, "did not finish", "did not finish",
        " (killed, crashed, still running, or left by _exit or exec); totals leave out what did not finish");
    note_ids(work, &work->idle, "ended no region", "ended no region", "");
    if (work->left_out)
        note(
            work, PX_W_recordings_left_out,
            "more than one process marked regions for a rank, or more than one job did; %zu later or smaller "
            "one(s) are left out, such as %s. Name such a file to read it",
            work->left_out, work->first_left_out);
    pass_on_warnings(work);
}

static proffx_status refuse_empty(const job *work, proffx_error *error) {
    bool finished = false, marked = false;
    for (size_t i = 0; i < work->count; i++) {
        finished |= work->files[i].state == PX_RECORDING_FINISHED;
        marked |= has_marked(&work->files[i]);
    }
    px_buffer reasons = {0};
    for (size_t i = 0; i < work->warnings->count; i++)
        px_buffer_printf(&reasons, "%s%s", i ? "; " : "", work->warnings->items[i].text);
    if (!marked && (finished || !reasons.length))
        px_buffer_printf(&reasons, "%s%s", reasons.length ? ". " : "",
                         finished ? "The program loaded libproffx-mark but ended no region: perhaps its "
                                    "markers were not reached, were compiled with PROFFX_MARK_DISABLE, or "
                                    "ran only while paused or in a forked child"
                                  : "The program did not finish (killed, crashed, still running, or left by "
                                    "_exit or exec) and had not reached a marker");
    px_error_set(error, PROFFX_ERROR_INPUT, NULL, 0, "no region was recorded: %s", px_buffer_text(&reasons));
    px_buffer_clear(&reasons);
    return PROFFX_ERROR_INPUT;
}

proffx_status px_recording_choose(px_recording_file *files, size_t count, px_messages *warnings,
                                  proffx_error *error) {
    job work = {.files = files,
                .count = count,
                .warnings = warnings,
                .died.code = PX_W_ranks_unfinished,
                .lacking.code = PX_W_ranks_lacking,
                .idle.code = PX_W_ranks_idle};
    px_sort(files, count, sizeof *files, compare_files);
    for (size_t i = 1; i < count; i++)
        PX_TRY(check_pair(&files[i - 1], &files[i], error));
    find_job(&work);
    if (work.ranked)
        choose_ranked(&work);
    else
        choose_unranked(&work);
    size_t rows = 0;
    for (size_t i = 0; i < count; i++)
        rows += files[i].process != PX_NONE ? files[i].row_count : 0;
    if (rows)
        note_ids(&work, &work.lacking, "is lacking:", "are lacking:",
                 " no file is there, so totals are too low. A rank writes none if it dies at its start, does "
                 "not get PROFFX_RECORD or cannot reach the folder");
    px_buffer_clear(&work.lacking.text);
    note_all(&work);
    if (work.out_of_memory)
        return px_no_memory(error);
    return rows ? PROFFX_OK : refuse_empty(&work, error);
}
