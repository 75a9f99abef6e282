/* Reads the runs that a question needs, and makes sure that they are of one job. */
#include "profile/outline.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "profile/kinship.h"
#include "profile/mpi.h"

#include <string.h>

typedef struct loading {
    const proffx_profile *profile;
    px_view *view;
    px_rows **rows;
    px_filter filters[PX_MAX_RUNS];
    size_t order[PX_MAX_RUNS], count, done;
    unsigned jobs_each;
    px_progress progress;
} loading;

static bool ranks_span_cmgs(const px_rows *rows) {
    for (size_t i = 1; rows && i < rows->place_count; i++) {
        const px_place *here = &rows->places[i], *before = here - 1;
        if (here->spawn == before->spawn && here->process == before->process && here->site != before->site)
            return true;
    }
    return false;
}

/* The largest of a CMG follows from its ranks' largest, unless a rank lies in several. `placed` may be NULL.
 */
static px_filter settle_cmgs(px_filter filter, const px_rows *placed) {
    *(ranks_span_cmgs(placed) ? &filter.columns : &filter.largests) |= filter.cmg_largests;
    return filter;
}

static bool holds(const px_rows *rows, const px_filter *wanted) {
    px_filter filter = settle_cmgs(*wanted, rows);
    for (int i = 0; rows && i < PX_MAX_COLUMNS; i++)
        if (!px_rows_have_threads(rows, i) &&
            (filter.columns >> i & 1 || (filter.sums >> i & 1 && !rows->folds.counts[PX_FOLD_SUMS][i]) ||
             (filter.largests >> i & 1 && !rows->folds.counts[PX_FOLD_LARGESTS][i])))
            return false;
    return rows != NULL;
}

static proffx_status read_run(void *context, size_t index, proffx_error *error) {
    loading *work = context;
    size_t run = work->order[work->done + index];
    const px_stored_run *input = &work->profile->runs[run].input;
    const px_filter *filter = &work->filters[run];
    px_rows **rows = &work->rows[run];
    px_read_options options = {.filter = settle_cmgs(*filter, filter->like),
                               .jobs = work->jobs_each,
                               .progress = &work->progress,
                               .keep_mismatch = true};
    PX_TRY(px_view_read_run(work->view, work->profile, run, &options, rows, error));
    if (!(*rows)->folds.unfit && (!filter->cmg_largests || holds(*rows, filter)))
        return PROFFX_OK;
    options.filter = (*rows)->folds.unfit ? PX_EVERYTHING : settle_cmgs(*filter, *rows);
    options.progress = NULL;
    px_rows_free(*rows);
    *rows = NULL;
    return input->format->read_rows(input, &options, rows, error);
}

static proffx_status read_next(loading *work, size_t count, proffx_error *error) {
    unsigned jobs = work->profile->jobs;
    work->jobs_each = count && count < jobs ? jobs / (unsigned)count : 1;
    PX_TRY(px_parallel(jobs, count, read_run, work, error));
    work->done += count;
    return PROFFX_OK;
}

/* A thread for each file while there are enough files; the last few files then share the threads. */
static proffx_status read_in_turn(loading *work, proffx_error *error) {
    size_t rest = work->count % work->profile->jobs;
    PX_TRY(read_next(work, work->count - rest, error));
    return read_next(work, rest, error);
}

static proffx_status read_runs(loading *work, proffx_error *error) {
    const proffx_profile *profile = work->profile;
    work->progress =
        (px_progress){profile->progress, profile->progress_context, 0, 0, PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < work->count; i++) {
        const px_stored_run *input = &profile->runs[work->order[i]].input;
        for (size_t j = 0; j < input->source_count && !input->format->read_by_scan; j++)
            work->progress.total += input->sources[j].size;
    }
    proffx_status status = read_in_turn(work, error);
    pthread_mutex_destroy(&work->progress.lock);
    return status;
}

static size_t count_common_regions(const px_rows *a, const px_rows *b) {
    size_t count = 0;
    for (size_t i = 0; i < a->region_count; i++)
        count += px_rows_find_region(b, &a->regions[i]) != NULL;
    return count;
}

static proffx_status check_one_job(const proffx_profile *profile, px_rows *const *rows, proffx_error *error) {
    size_t first = PX_NONE;
    for (size_t i = 0; i < profile->run_count; i++) {
        if (rows[i] && first == PX_NONE)
            first = i;
        if (rows[i] && rows[i]->process_count != rows[first]->process_count)
            return px_fail(
                error, PROFFX_ERROR_INPUT,
                "%s has %zu processes but %s has %zu: files of different jobs are never merged; name "
                "one job's files",
                profile->runs[first].input.sources->name, rows[first]->process_count,
                profile->runs[i].input.sources->name, rows[i]->process_count);
        /* Other event sets are often separate experiments that merely share a folder. */
        if (rows[i] && profile->runs[i].standard && count_common_regions(rows[first], rows[i]) == 0)
            return px_fail(error, PROFFX_ERROR_INPUT,
                           "%s and %s have no region in common: files of different jobs are never merged; "
                           "name one job's files",
                           profile->runs[first].input.sources->name, profile->runs[i].input.sources->name);
    }
    return PROFFX_OK;
}

/* The rows go to the cache, and only MPI records to the view. */
static proffx_status fill_cache(px_view *view, const proffx_profile *profile, proffx_error *error) {
    px_cache *cache = profile->cache;
    px_rows *rows[PX_MAX_RUNS] = {0};
    loading work = {.profile = profile, .view = view, .rows = rows, .count = profile->run_count};
    for (size_t i = 0; i < work.count; i++) {
        work.order[i] = i;
        work.filters[i] = PX_EVERYTHING;
    }
    px_lock_take(&cache->lock);
    proffx_status status = cache->complete ? PROFFX_OK : read_runs(&work, error);
    if (!cache->complete && status == PROFFX_OK)
        status = check_one_job(profile, rows, error);
    if (!cache->complete && status == PROFFX_OK) {
        memcpy(cache->rows, rows, sizeof rows);
        cache->complete = true;
    }
    px_lock_release(&cache->lock);
    for (size_t i = 0; status != PROFFX_OK && i < work.count; i++)
        px_rows_free(rows[i]);
    return status;
}

proffx_status px_profile_read_all(const proffx_profile *profile, proffx_error *error) {
    return fill_cache(&(px_view){0}, profile, error);
}

static proffx_status refuse_mismatch(const proffx_profile *profile, px_rows *const *rows,
                                     proffx_error *error) {
    for (size_t i = 0; i < profile->run_count; i++)
        if (rows[i] && rows[i]->mismatch.code != PROFFX_OK)
            return px_fail(error, PROFFX_ERROR_INPUT, "%s", rows[i]->mismatch.message);
    return PROFFX_OK;
}

proffx_status proffx_profile_load(const proffx_profile *profile, proffx_error *error) {
    PX_TRY(px_profile_read_all(profile, error));
    return refuse_mismatch(profile, profile->cache->rows, error);
}

/* True if one of the runs to be read stands for this one in size and regions. */
static bool is_represented(const loading *work, size_t run) {
    const px_run *runs = work->profile->runs;
    for (size_t i = 0; i < work->count; i++)
        if (runs[work->order[i]].input.header.fingerprint == runs[run].input.header.fingerprint)
            return true;
    return false;
}

/* Only their totals are wanted: whether two runs are of one build shows best among all. */
static proffx_status read_witnesses(loading *work, proffx_error *error) {
    work->count = work->done = 0;
    for (size_t i = 0; i < work->profile->run_count; i++)
        if (!work->rows[i])
            work->order[work->count++] = i;
    return read_runs(work, error);
}

static proffx_status load_part(px_view *view, const proffx_profile *profile, const uint32_t *columns,
                               const px_strings *patterns, proffx_error *error) {
    loading work = {.profile = profile, .view = view, .rows = view->owned};
    for (size_t i = 0; i < profile->run_count; i++) {
        work.filters[i] = (px_filter){.columns = columns[i], .patterns = patterns};
        if (columns[i])
            work.order[work.count++] = i;
    }
    size_t needed = work.count;
    for (size_t i = 0; needed && i < profile->run_count; i++)
        if (!is_represented(&work, i))
            work.order[work.count++] = i;
    PX_TRY(read_runs(&work, error));
    PX_TRY(check_one_job(profile, view->owned, error));
    if (needed < 2 || !px_kinship_in_doubt(profile, view->owned))
        return PROFFX_OK;
    PX_TRY(read_witnesses(&work, error));
    return check_one_job(profile, view->owned, error);
}

size_t px_count_moved_threads(const px_rows *a, const px_rows *b) {
    size_t moved = 0;
    for (size_t i = 0; i < a->place_count; i++) {
        const px_place *here = &a->places[i];
        const px_place *there = i < b->place_count && px_place_compare(here, &b->places[i]) == 0
                                    ? &b->places[i]
                                    : px_rows_find_place(b, here->spawn, here->process, here->thread);
        if (there && here->site != PX_NONE && there->site != PX_NONE)
            moved += here->core != there->core || a->sites[here->site].cmg != b->sites[there->site].cmg;
    }
    return moved;
}

static bool check_cores(px_view *view, const proffx_profile *profile, size_t threads) {
    const px_symbol *cores = px_catalog_find(&profile->catalog, "cores_per_node");
    return !(cores && (double)threads > cores->value) ||
           px_warn(&view->warnings, PX_W_too_many_threads,
                   "a process has more threads than the assumed chip has cores, so "
                   "peaks are wrong; --cpu names the chip");
}

static bool gather_warnings(px_view *view, const proffx_profile *profile, px_rows *const *rows) {
    const px_rows *first = NULL;
    bool sound = px_messages_merge(&view->warnings, &profile->warnings), unpinned = false;
    for (size_t i = 0; i < profile->run_count; i++) {
        if (!rows[i])
            continue;
        first = first ? first : rows[i];
        sound &= check_cores(view, profile, rows[i]->most_threads);
        sound &= px_messages_merge(&view->warnings, &rows[i]->warnings);
        unpinned =
            unpinned || rows[i]->shared_cores || (rows[i] != first && px_count_moved_threads(first, rows[i]));
    }
    for (size_t i = profile->run_count; i < px_execution_count(profile); i++)
        sound &= check_cores(view, profile, px_outline_at(profile, view, i).most_threads);
    return sound && (!unpinned || px_warn(&view->warnings, PX_W_unpinned_threads,
                                          "threads are unpinned: they share a core, or change core or CMG "
                                          "between runs, so CMG-wide events may belong to other work. Pin "
                                          "them, for example with OMP_PROC_BIND=close"));
}

/* An answer that draws on one group alone is sound. `columns` is as for px_view_load. */
static bool warn_of_mixture(px_view *view, const proffx_profile *profile, px_rows *const *rows,
                            const uint32_t *columns) {
    px_buffer text = {0};
    bool drawn_on[2] = {false, false};
    px_find_unlike_runs(profile, rows, view->older, &text);
    for (size_t i = 0; i < profile->run_count; i++)
        drawn_on[view->older[i]] |= !columns || columns[i];
    bool mixed = drawn_on[0] && drawn_on[1];
    const char *words = px_buffer_text(&text);
    bool sound = !mixed || (!text.failed &&
                            px_messages_add(&view->warnings, (px_message){PX_W_unlike_runs, words, words}));
    px_buffer_clear(&text);
    view->unlike = mixed && sound ? view->warnings.count : 0;
    return sound;
}

static bool is_cached(const proffx_profile *profile) {
    px_lock_take(&profile->cache->lock);
    bool complete = profile->cache->complete;
    px_lock_release(&profile->cache->lock);
    return complete;
}

proffx_status px_view_load(px_view *view, const proffx_profile *profile, const uint32_t *columns,
                           const px_strings *region_patterns, proffx_error *error) {
    if (px_execution_count(profile) == 0)
        return px_fail(error, PROFFX_ERROR_NO_PROFILE, "this needs the files of a profile, not only a CPU");
    bool whole = !columns || is_cached(profile);
    PX_TRY(whole ? fill_cache(view, profile, error)
                 : load_part(view, profile, columns, region_patterns, error));
    px_rows *const *rows = whole ? profile->cache->rows : view->owned;
    if (!view->accepts_mismatch)
        PX_TRY(refuse_mismatch(profile, rows, error));
    size_t needed = 0;
    while (columns && !columns[needed])
        needed++;
    /* A region, process or thread that only other runs have still gets its row, with the values missing. */
    for (size_t i = 0; i < profile->run_count; i++)
        if (!columns || columns[i] || (rows[i] && !px_rows_same_shape(rows[i], rows[needed])))
            view->rows[i] = rows[i];
    return warn_of_mixture(view, profile, rows, columns) && gather_warnings(view, profile, rows)
               ? PROFFX_OK
               : px_no_memory(error);
}

proffx_status px_view_preview(px_view *view, const proffx_profile *profile, const px_filter *filter,
                              proffx_error *error) {
    if (profile->run_count == 0 || is_cached(profile))
        return px_view_load(view, profile, NULL, NULL, error);
    loading work = {.profile = profile, .view = view, .rows = view->owned, .filters = {*filter}, .count = 1};
    work.filters->columns |= profile->format->slow_to_parse ? UINT32_MAX : 0;
    px_rows_free(view->owned[0]);
    view->rows[0] = view->owned[0] = NULL;
    PX_TRY(read_runs(&work, error));
    view->rows[0] = view->owned[0];
    return PROFFX_OK;
}

proffx_status px_view_stream(px_view *view, const proffx_profile *profile, const px_filter *filters,
                             proffx_error *error) {
    if (profile->run_count == 0 || is_cached(profile))
        return px_view_load(view, profile, NULL, NULL, error);
    if (!holds(view->owned[0], filters))
        PX_TRY(px_view_preview(view, profile, filters, error));
    loading work = {.profile = profile, .view = view, .rows = view->owned};
    for (size_t i = 1; i < profile->run_count; i++) {
        work.filters[i] = filters[i];
        work.filters[i].like = view->owned[0];
        work.order[work.count++] = i;
    }
    PX_TRY(read_runs(&work, error));
    px_release_freed();
    PX_TRY(check_one_job(profile, view->owned, error));
    if (!view->accepts_mismatch)
        PX_TRY(refuse_mismatch(profile, view->owned, error));
    memcpy(view->rows, view->owned, sizeof view->rows);
    return warn_of_mixture(view, profile, view->owned, NULL) && gather_warnings(view, profile, view->owned)
               ? PROFFX_OK
               : px_no_memory(error);
}

void px_view_drop_folds(px_view *view) {
    for (size_t i = 0; i < PX_MAX_RUNS && view->owned[i]; i++)
        px_rows_drop_ranks(view->owned[i]);
    if (view->owned[0])
        px_release_freed();
}

void px_view_clear(px_view *view) {
    for (size_t i = 0; i < PX_MAX_RUNS; i++) {
        px_rows_free(view->owned[i]);
        px_mpi_free(view->owned_mpi[i]);
    }
    px_messages_clear(&view->warnings);
    memset(view, 0, sizeof *view);
}
