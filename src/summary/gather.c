/* A summary's tables are ordinary queries. All are bound first, so that their formulas decide what is kept of
 * each file as it streams by: mostly a rank's sums, and single threads only where a question needs them. */
#include "summary/gather.h"

#include "base/memory.h"
#include "profile/mpi.h"
#include "query/evaluate/cursor.h"
#include "query/evaluate/mpi_values.h"
#include "query/evaluate/outputs.h"
#include "summary/mpi_summary.h"
#include "summary/named_figures.h"
#include "summary/nesting.h"
#include "summary/rank_waits.h"
#include "summary/samples.h"
#include "summary/survey.h"
#include "summary/work.h"

#include <math.h>
#include <string.h>

enum { MOST_THREAD_ROWS = 20000, PIECE_ROWS = 6144 };

typedef enum question { RANKS, JOB, STEADY_JOB, THREADS, THREAD_SHARES, QUESTION_COUNT } question;

typedef struct gathering {
    px_summary *summary;
    const proffx_profile *profile;
    const px_summary_request *request;
    px_binder trial; /* tells which names can be answered */
    px_strings definitions;
    proffx_query queries[QUESTION_COUNT];
    proffx_cursor *cursors[QUESTION_COUNT];
    px_filter *filters; /* one for each run */
    px_view *view;
    bool agreed; /* every run has the same threads and calls, so no rank's need be listed run by run */
    proffx_error *error;
} gathering;

/* Leaves out what the files cannot give, and what is unknown on this CPU. */
static bool add_name(gathering *work, px_buffer *names, const char *name) {
    px_output output;
    proffx_status status = px_bind(&work->trial, name, PROFFX_UNIT_PERCENT, &output, NULL);
    if (status == PROFFX_OK)
        px_buffer_printf(names, ",%s", name);
    names->failed |= status == PROFFX_ERROR_MEMORY;
    return status == PROFFX_OK;
}

static void add_metrics(gathering *work, px_buffer *names, const px_metrics *metrics) {
    for (size_t i = 0; i < metrics->count; i++)
        add_name(work, names, metrics->items[i].name);
}

static void add_per_run(gathering *work, px_buffer *names, const char *name) {
    for (size_t run = 0; work->summary->run_count > 1 && run < work->summary->run_count; run++) {
        char text[64];
        snprintf(text, sizeof text, "%s@%u", name, work->summary->runs[run].number);
        add_name(work, names, text);
    }
}

static void name_rank_figures(gathering *work, px_buffer *names) {
    add_metrics(work, names, &work->summary->shares);
    add_name(work, names, "calls");
    add_name(work, names, "mpi_time");
    add_name(work, names, "useful_time");
    if (work->request->threads) {
        add_name(work, names, "instructions");
        add_name(work, names, work->summary->reported ? "gflops" : "flop");
    }
    add_per_run(work, names, "elapsed_time");
    if (work->agreed)
        return;
    add_per_run(work, names, "calls");
    add_per_run(work, names, "threads");
}

static void name_job_figures(gathering *work, px_buffer *names) {
    static const char *const always[] = {"processes",
                                         "flop",
                                         "hardware_hz",
                                         "threads",
                                         "elapsed_mean",
                                         PX_MEAN_THREAD_TIME,
                                         PX_MEAN_UNCOUNTED_TIME,
                                         PX_LONGEST_RANK_TIME,
                                         PX_CYCLE_RATE,
                                         "rank_time",
                                         "mpi_ranks",
                                         "mpi_time",
                                         "mpi_startup",
                                         "mpi_ratio",
                                         "useful_time",
                                         "load_balance",
                                         "communication_efficiency",
                                         "parallel_efficiency"};
    add_metrics(work, names, &work->summary->fine);
    add_metrics(work, names, &work->summary->coarse);
    add_metrics(work, names, &work->summary->asked);
    add_per_run(work, names, "elapsed_time");
    for (size_t i = 0; work->request->figures && i < work->request->figures->count; i++) {
        const char *figure = work->request->figures->items[i].text;
        char name[128];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(figure, "="), figure);
        add_name(work, names, name);
    }
    for (size_t i = 0; i < PX_COUNT(always); i++)
        add_name(work, names, always[i]);
}

static void name_thread_figures(gathering *work, px_buffer *names) {
    px_measure measured = add_name(work, names, "wait_barrier") ? PX_WORK_BUSY_TIME
                          : add_name(work, names, "task_clock") ? PX_WORK_TASK_CLOCK
                                                                : PX_WORK_UNKNOWN;
    add_name(work, names, "instructions");
    add_name(work, names, "flop");
    work->summary->threads.measured = measured;
}

static void name_shares(gathering *work, px_buffer *names) {
    add_metrics(work, names, &work->summary->shares);
}

static const struct {
    proffx_level level;
    proffx_timebase timebase;
    void (*name)(gathering *work, px_buffer *names);
} questions[QUESTION_COUNT] = {
    [RANKS] = {PROFFX_LEVEL_PROCESS, PROFFX_TIMEBASE_OWN, name_rank_figures},
    [JOB] = {PROFFX_LEVEL_APPLICATION, PROFFX_TIMEBASE_OWN, name_job_figures},
    [STEADY_JOB] = {PROFFX_LEVEL_APPLICATION, PROFFX_TIMEBASE_MEDIAN, name_job_figures},
    [THREADS] = {PROFFX_LEVEL_THREAD, PROFFX_TIMEBASE_OWN, name_thread_figures},
    [THREAD_SHARES] = {PROFFX_LEVEL_THREAD, PROFFX_TIMEBASE_OWN, name_shares},
};

static void dismiss(gathering *work, question which) {
    proffx_cursor_free(work->cursors[which]);
    work->cursors[which] = NULL;
}

/* elapsed_median draws on every run, and so gives all answers of one level the same rows. */
static proffx_status pose(gathering *work, question which) {
    px_buffer names = {0};
    dismiss(work, which);
    work->queries[which] = (proffx_query){.level = questions[which].level,
                                          .timebase = questions[which].timebase,
                                          .regions = work->request->regions,
                                          .definitions = work->definitions,
                                          .of_analysis = true};
    px_buffer_put(&names, "elapsed_median");
    questions[which].name(work, &names);
    proffx_status status = names.failed
                               ? px_no_memory(work->error)
                               : px_cursor_bind(work->profile, px_buffer_text(&names), &work->queries[which],
                                                &work->cursors[which], work->error);
    px_buffer_clear(&names);
    PX_TRY(status);
    px_cursor_want(work->cursors[which], work->filters);
    px_wish_mpi_inputs(work->cursors[which], &work->queries[which], &work->view->mpi_wish);
    return PROFFX_OK;
}

/* Shares by thread need nearly every count of every thread, so only a small job has them. */
static proffx_status pose_thread_shares(gathering *work) {
    const px_rows *first = work->view->rows[0];
    if (!first || first->most_threads < 2)
        return PROFFX_OK;
    work->summary->few_thread_rows = first->count <= MOST_THREAD_ROWS;
    work->summary->few_threads =
        work->request->threads && first->process_count * first->most_threads <= PX_MOST_BARS;
    return work->summary->few_thread_rows || work->summary->few_threads ? pose(work, THREAD_SHARES)
                                                                        : PROFFX_OK;
}

static proffx_status pose_all(gathering *work) {
    PX_TRY(pose(work, RANKS));
    PX_TRY(pose(work, JOB));
    /* Of two runs, neither is the odd one. */
    if (work->summary->run_count > 2)
        PX_TRY(pose(work, STEADY_JOB));
    return work->request->threads ? pose(work, THREADS) : PROFFX_OK;
}

/* Leaves `*table` NULL if the question was not posed. */
static proffx_status answer(gathering *work, question which, proffx_table **table) {
    if (!work->cursors[which])
        return PROFFX_OK;
    PX_TRY(px_cursor_attach(work->cursors[which], work->view, &work->queries[which], work->error));
    PX_TRY(proffx_cursor_next(work->cursors[which], SIZE_MAX, table, work->error));
    dismiss(work, which);
    return PROFFX_OK;
}

static void take_threads(const proffx_table *piece, px_thread *out) {
    const uint64_t *process = proffx_table_u64(piece, proffx_table_find_column(piece, "process")),
                   *id = proffx_table_u64(piece, proffx_table_find_column(piece, "thread"));
    const double *time = px_reals(piece, "elapsed_median"), *barrier = px_reals(piece, "wait_barrier");
    size_t instructions = proffx_table_find_column(piece, "instructions"),
           flop = proffx_table_find_column(piece, "flop"),
           clock = proffx_table_find_column(piece, "task_clock");
    for (size_t row = 0; row < piece->row_count; row++) {
        double busy =
            barrier ? time[row] * (1 - barrier[row] / 100) : proffx_table_number(piece, clock, row) / 1e9;
        out[row] = (px_thread){(uint32_t)process[row],
                               (uint32_t)id[row],
                               time[row],
                               busy < 0 ? 0 : busy,
                               (float)proffx_table_number(piece, instructions, row),
                               (float)proffx_table_number(piece, flop, row)};
    }
}

/* `before` is how many rows the earlier pieces had. */
static void extend_regions(px_summary *summary, const proffx_table *piece, size_t before) {
    for (px_span rows = {0}; px_next_region(piece, &rows);) {
        px_region region = px_region_at(piece, rows.first);
        px_span in_job = px_find_region(summary->job, &region);
        if (in_job.first == in_job.end)
            continue;
        px_span *span = &summary->threads.of_region[in_job.first];
        *span = (px_span){span->end ? span->first : before + rows.first, before + rows.end};
    }
}

static proffx_status answer_threads(gathering *work) {
    proffx_cursor *cursor = work->cursors[THREADS];
    px_threads *threads = &work->summary->threads;
    PX_TRY(px_cursor_attach(cursor, work->view, &work->queries[THREADS], work->error));
    threads->items = px_array(cursor->grouping.count, sizeof *threads->items);
    threads->of_region = px_zeroed(work->summary->job->row_count, sizeof *threads->of_region);
    if (!threads->items || !threads->of_region)
        return px_no_memory(work->error);
    px_prefault(threads->items, cursor->grouping.count * sizeof *threads->items);
    for (size_t done = 0; done < cursor->grouping.count;) {
        proffx_table *piece;
        PX_TRY(proffx_cursor_next(cursor, PIECE_ROWS, &piece, work->error));
        take_threads(piece, threads->items + done);
        extend_regions(work->summary, piece, done);
        done += piece->row_count;
        proffx_table_free(piece);
    }
    dismiss(work, THREADS);
    return PROFFX_OK;
}

/* False also where that is not plain to see, as in runs that are held whole. */
static bool runs_agree(const px_view *view, size_t count) {
    const px_rows *first = view->rows[0];
    const px_packed *calls = first->folds.counts[PX_FOLD_LARGESTS][PX_CALLS_COLUMN];
    for (size_t run = 1; run < count; run++) {
        const px_packed *own = view->rows[run]->folds.counts[PX_FOLD_LARGESTS][PX_CALLS_COLUMN];
        if (!calls || !own || !px_rows_same_shape(first, view->rows[run]) ||
            !px_packed_equal(calls, own, first->folds.count))
            return false;
    }
    return true;
}

static proffx_status answer_ranks(gathering *work) {
    px_summary *summary = work->summary;
    work->agreed = summary->run_count > 1 && runs_agree(work->view, summary->run_count);
    if (work->agreed)
        PX_TRY(pose(work, RANKS));
    PX_TRY(answer(work, RANKS, &summary->ranks));
    summary->rank_median = px_reals(summary->ranks, "elapsed_median");
    for (size_t run = 0; run < summary->run_count; run++)
        summary->runs[run].rank_times =
            proffx_table_f64(summary->ranks, px_run_column_of(summary, summary->ranks, "elapsed_time", run));
    return PROFFX_OK;
}

static proffx_status answer_tables(gathering *work) {
    px_summary *summary = work->summary;
    PX_TRY(answer(work, JOB, &summary->job));
    PX_TRY(answer_ranks(work));
    if (px_any_disturbed(summary, (px_span){0, summary->ranks->row_count}))
        PX_TRY(answer(work, STEADY_JOB, &summary->steady_job));
    return answer(work, THREAD_SHARES, &summary->thread_shares);
}

static bool keep_mpi(gathering *work) {
    px_summary *summary = work->summary;
    uint32_t run = px_mpi_execution(work->profile);
    const px_mpi *mpi = run == PX_NONE ? NULL : px_mpi_of_job(work->profile, work->view, run);
    if (!mpi)
        return true;
    summary->mpi = (px_mpi_summary){.useful_times = px_reals(summary->ranks, "useful_time"), .run = run};
    if (summary->threads.measures)
        px_discount_mpi(summary);
    return px_keep_mpi_uses(summary, mpi);
}

static proffx_status take_rules(gathering *work) {
    const px_strings *figures = work->request->figures;
    for (size_t i = 0; figures && i < figures->count; i++)
        if (strchr(figures->items[i].text, '=') &&
            px_strings_add_text(&work->definitions, figures->items[i].text) == PX_NONE)
            return px_no_memory(work->error);
    return work->request->book
               ? px_check_named_figures(work->request->book, &work->profile->catalog, work->error)
               : PROFFX_OK;
}

static proffx_status prepare(gathering *work) {
    px_summary *summary = work->summary;
    summary->about = px_table_new("about");
    if (!summary->about ||
        !px_strings_note(&work->definitions, PX_MEAN_THREAD_TIME " = median(thread_time / threads)") ||
        !px_strings_note(&work->definitions, PX_MEAN_UNCOUNTED_TIME " = median(uncounted_time / threads)") ||
        !px_strings_note(&work->definitions, PX_CYCLE_RATE " = median(cycles / thread_time)") ||
        !px_strings_note(&work->definitions, PX_LONGEST_RANK_TIME " = largest(rank_time)"))
        return px_no_memory(work->error);
    PX_TRY(take_rules(work));
    PX_TRY(px_binder_init(&work->trial, work->profile,
                          &(proffx_query){.definitions = work->definitions, .of_analysis = true},
                          work->error));
    PX_TRY(px_survey_profile(summary, &work->trial, work->request, work->error));
    return pose_all(work);
}

static proffx_status load(gathering *work) {
    PX_TRY(px_view_preview(work->view, work->profile, work->filters, work->error));
    if (work->request->thread_shares)
        PX_TRY(pose_thread_shares(work));
    PX_TRY(px_view_stream(work->view, work->profile, work->filters, work->error));
    return px_view_load_mpi(work->view, work->profile, work->error);
}

static proffx_status complete(gathering *work) {
    px_summary *summary = work->summary;
    bool weighs = work->request->threads;
    if (weighs)
        PX_TRY(answer_threads(work));
    px_survey_rows(summary, work->profile, work->view);
    PX_TRY(px_gather_samples(summary, work->profile, work->request, work->error));
    bool sound = (!weighs || px_measure_work(summary)) && keep_mpi(work) &&
                 (!weighs || (px_infer_waits(summary) && (summary->whole || px_find_nesting(summary))));
    return sound && !summary->about->failed ? PROFFX_OK : px_no_memory(work->error);
}

/* The summaries share one reading of the files. */
static proffx_status gather(gathering *works, size_t count) {
    for (size_t i = 0; i < count; i++)
        PX_TRY(prepare(&works[i]));
    PX_TRY(load(works));
    for (size_t i = 0; i < count; i++)
        PX_TRY(answer_tables(&works[i]));
    px_view_drop_folds(works->view);
    for (size_t i = 0; i < count; i++)
        PX_TRY(complete(&works[i]));
    return PROFFX_OK;
}

static void finish(gathering *work) {
    for (question which = 0; which < QUESTION_COUNT; which++)
        dismiss(work, which);
    px_binder_clear(&work->trial);
    px_strings_clear(&work->definitions);
}

/* A region's causes depend on the regions within it, whether those are selected or not. */
proffx_status px_summary_gather(px_summary *summary, const proffx_profile *profile,
                                const px_summary_request *request, proffx_error *error) {
    px_filter filters[PX_MAX_RUNS] = {0};
    px_view view = {.accepts_mismatch = request->accepts_mismatch};
    px_summary_request of_all = {.rules = request->rules, .figures = request->figures, .threads = true};
    size_t count = request->threads && request->regions.count ? 2 : 1;
    *summary = (px_summary){.whole = count == 2 ? px_zeroed(1, sizeof *summary) : NULL};
    if (count == 2 && !summary->whole)
        return px_no_memory(error);
    gathering works[2] = {{.summary = summary,
                           .profile = profile,
                           .request = request,
                           .filters = filters,
                           .view = &view,
                           .error = error}};
    works[1] = works[0];
    works[1].summary = summary->whole;
    works[1].request = &of_all;
    proffx_status status = gather(works, count);
    for (size_t i = 0; i < count; i++)
        finish(&works[i]);
    px_view_clear(&view);
    return status;
}

proffx_status px_summary_gather_listed(px_summary *summary, const px_job_list *list, size_t index,
                                       const px_summary_request *request, proffx_error *error) {
    if (list->profiles)
        return px_summary_gather(summary, list->profiles[index], request, error);
    proffx_profile *profile;
    *summary = (px_summary){0};
    PX_TRY(proffx_profile_open_paths(&list->paths[index], 1, list->options, &profile, error));
    proffx_status status = px_summary_gather(summary, profile, request, error);
    proffx_profile_free(profile);
    return status;
}
