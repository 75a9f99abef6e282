#include "answers/report/thread_rows.h"

#include "answers/report/own_metrics.h"
#include "base/memory.h"
#include "diagnosis/accounting.h"
#include "query/evaluate/cursor.h"
#include "table/parts_page.h"

#include <math.h>
#include <string.h>

#define UNCOUNTED "median.uncounted.time"
#define BUSY "busy."
#define MEMORY BUSY PX_MEMORY_UNIT

enum { PIECE_ROWS = 1024 };

typedef struct reading {
    const proffx_profile *profile;
    const px_thread_request *request;
    proffx_query query;
    px_strings figures;
    proffx_table *legend, *threads;
    proffx_cursor *cursor;
    proffx_table *cmgs; /* how busy the memory of each is; NULL if that is not known */
    size_t last_cmg;    /* the row of it that was found last */
    proffx_table *own;  /* the user's metrics, row for row with the cursor; may be NULL */
    bool failed;
} reading;

static bool can_answer(reading *work, const char *name) {
    proffx_cursor *trial;
    proffx_status status = px_cursor_bind(work->profile, name, &work->query, &trial, NULL);
    proffx_cursor_free(trial);
    work->failed |= status == PROFFX_ERROR_MEMORY;
    return status == PROFFX_OK;
}

static void add_legend(reading *work, const px_metric *metric) {
    px_add_row(work->legend);
    px_set_text(work->legend, PX_LEGEND.name, metric->name);
    px_set_text(work->legend, PX_LEGEND.description, metric->description);
    px_set_text(work->legend, PX_LEGEND.unit, metric->unit);
}

/* Starts a row of the legend, unless the files cannot give the figure for a thread. */
static bool add_figure(reading *work, const px_metric *metric) {
    if (!can_answer(work, metric->name))
        return false;
    if (strcmp(metric->name, PX_THREAD_ROWS.elapsed_median.name) != 0)
        work->failed |= px_strings_add_text(&work->figures, metric->name) == PX_NONE;
    add_legend(work, metric);
    return true;
}

static void add_unit(reading *work, const px_term *unit) {
    char name[64];
    snprintf(name, sizeof name, BUSY "%s", unit->name);
    work->failed |= !px_strings_note(&work->query.definitions, "%s = %s", name, unit->text);
    if (add_figure(work, &(px_metric){.name = name, .unit = "%", .description = unit->text}))
        px_set_text(work->legend, PX_LEGEND.busy, unit->name);
}

static void choose_figures(reading *work) {
    const px_thread_request *request = work->request;
    const px_metrics *buckets = px_best_buckets(request->summary), *asked = &request->summary->asked;
    for (size_t i = 0; buckets->complete && i < buckets->count; i++)
        if (add_figure(work, &buckets->items[i]))
            px_set_text(work->legend, PX_LEGEND.bound, px_group_names[buckets->items[i].traits.bound]);
    for (size_t i = 0; i < request->units->count; i++)
        if (px_suits_family(request->units->items[i].family, request->summary->family))
            add_unit(work, &request->units->items[i]);
    for (size_t i = 0; i < asked->count; i++) {
        const px_metric *metric = &asked->items[i];
        bool wanted = request->every_metric || strcmp(metric->group, "statistics") == 0;
        if (wanted && strcmp(metric->group, "mpi") != 0 && add_figure(work, metric) && request->every_metric)
            px_set_text(work->legend, PX_LEGEND.group, metric->group);
    }
}

static proffx_status open_cursor(reading *work, proffx_error *error) {
    px_buffer names = {0};
    px_buffer_put(&names, PX_THREAD_ROWS.elapsed_median.name);
    px_buffer_put(&names, can_answer(work, UNCOUNTED) ? "," UNCOUNTED : "");
    for (size_t i = 0; i < work->figures.count; i++)
        px_buffer_printf(&names, ",%s", work->figures.items[i].text);
    proffx_status status =
        names.failed || work->failed
            ? px_no_memory(error)
            : proffx_cursor_open(work->profile, px_buffer_text(&names), &work->query, &work->cursor, error);
    px_buffer_clear(&names);
    return status;
}

/* A thread's own traffic would make a saturated memory look idle, so this counts those not chosen too. */
static proffx_status read_cmgs(reading *work, proffx_error *error) {
    proffx_query query = work->query;
    query.level = PROFFX_LEVEL_CMG;
    query.processes = query.threads = (px_id_list){0};
    if (px_strings_find(&work->figures, MEMORY, strlen(MEMORY)) == PX_NONE ||
        !work->request->summary->placement.cmgs)
        return PROFFX_OK;
    proffx_status status = proffx_get(work->profile, MEMORY, &query, &work->cmgs, error);
    return status == PROFFX_ERROR_LACKING ? PROFFX_OK : status;
}

/* Neighbouring threads have the same CMG or the next, so the search goes on from the last find. */
static double memory_busy(reading *work, px_span cmgs, const char *node, uint32_t cmg) {
    for (size_t i = 0, count = cmgs.end - cmgs.first; i < count; i++) {
        size_t row = cmgs.first + (work->last_cmg + i) % count;
        if (px_get_number(work->cmgs, PX_THREAD_ROWS.cmg, row) == cmg &&
            strcmp(px_get_text(work->cmgs, PX_THREAD_ROWS.node, row), node) == 0) {
            work->last_cmg = row - cmgs.first;
            return px_cell(work->cmgs, MEMORY, row);
        }
    }
    return NAN;
}

/* Where the thread of a row of the answer ran in the first run. */
static void put_site(reading *work, size_t row, px_span cmgs) {
    const px_grouping *grouping = &work->cursor->grouping;
    const px_rows *first = grouping->first;
    if (!first || !first->site || first != work->cursor->view.rows[0])
        return;
    const px_membership *membership = &grouping->memberships[grouping->shared_with[0]];
    uint32_t at = membership->start[row];
    uint32_t site = at < membership->start[row + 1] ? first->site[membership->members[at]] : PX_NONE;
    if (site == PX_NONE)
        return;
    const char *node = first->nodes.items[first->sites[site].node].text;
    px_set_real(work->threads, (px_number_column){MEMORY},
                memory_busy(work, cmgs, node, first->sites[site].cmg));
    px_set_text(work->threads, PX_THREAD_ROWS.node, node);
    px_set_id(work->threads, PX_THREAD_ROWS.cmg, first->sites[site].cmg);
}

static void put_thread(const reading *work, const proffx_table *piece, size_t row) {
    double time = px_cell(piece, PX_THREAD_ROWS.elapsed_median.name, row);
    px_add_region_row(work->threads, piece, row);
    px_set_real(work->threads, PX_THREAD_ROWS.process, px_cell(piece, "process", row));
    px_set_real(work->threads, PX_THREAD_ROWS.thread, px_cell(piece, "thread", row));
    px_set_real(work->threads, PX_THREAD_ROWS.elapsed_median, time);
    px_set_real(work->threads, PX_THREAD_ROWS.counted_time, time - fmax(px_cell(piece, UNCOUNTED, row), 0));
    for (size_t i = 0; i < work->figures.count; i++) {
        const char *name = work->figures.items[i].text;
        if (strcmp(name, MEMORY) != 0)
            px_set_real(work->threads, (px_number_column){name}, px_cell(piece, name, row));
    }
}

/* One that hides a built-in name would take its column. */
static const px_symbol *own_at(const reading *work, size_t column) {
    const px_symbol *own = px_own_metric_at(work->profile, work->own, column);
    return own && !px_is_built_in(&work->profile->catalog, own->name) &&
                   work->own->row_count == work->cursor->grouping.count
               ? own
               : NULL;
}

static void declare_own(reading *work) {
    for (size_t i = 0; i < proffx_table_column_count(work->own); i++) {
        const px_symbol *own = own_at(work, i);
        if (!own)
            continue;
        add_legend(work, &(px_metric){.name = own->name, .unit = own->unit, .description = own->description});
        px_set_text(work->legend, PX_LEGEND.group, own->group);
        px_table_add_column(work->threads, own->name, PROFFX_TYPE_F64, own->unit);
    }
}

static void put_own(const reading *work, size_t row) {
    for (size_t i = 0; i < proffx_table_column_count(work->own); i++)
        if (own_at(work, i))
            px_set_real(work->threads, (px_number_column){own_at(work, i)->name},
                        proffx_table_number(work->own, i, row));
}

static void take_piece(reading *work, const proffx_table *piece, size_t before) {
    for (px_span rows = {0}; px_next_region(piece, &rows);) {
        px_region region = px_region_at(piece, rows.first);
        px_span in_job = px_find_region(work->request->summary->job, &region);
        if (in_job.first == in_job.end || !work->request->regions[in_job.first])
            continue;
        px_span cmgs = work->cmgs ? px_find_region(work->cmgs, &region) : (px_span){0};
        for (size_t row = rows.first; row < rows.end; row++) {
            put_thread(work, piece, row);
            put_own(work, before + row);
            put_site(work, before + row, cmgs);
        }
    }
}

static void declare_figures(const reading *work) {
    for (size_t row = 0, next = 0; row < proffx_table_row_count(work->legend); row++) {
        const char *name = px_get_text(work->legend, PX_LEGEND.name, row);
        if (next < work->figures.count && strcmp(name, work->figures.items[next].text) == 0)
            px_table_add_column(work->threads, work->figures.items[next++].text, PROFFX_TYPE_F64,
                                px_get_text(work->legend, PX_LEGEND.unit, row));
    }
}

static proffx_status read_all(reading *work, proffx_error *error) {
    work->failed = !px_strings_note(&work->query.definitions, UNCOUNTED " = median(uncounted_time)");
    choose_figures(work);
    if (!px_table_is_sound(work->legend))
        return px_no_memory(error);
    declare_figures(work);
    PX_TRY(read_cmgs(work, error));
    PX_TRY(open_cursor(work, error));
    if (work->request->every_metric)
        PX_TRY(px_get_own_metrics(work->profile, &work->query, &work->own, error));
    declare_own(work);
    for (size_t done = 0; done < work->cursor->grouping.count;) {
        proffx_table *piece;
        PX_TRY(proffx_cursor_next(work->cursor, PIECE_ROWS, &piece, error));
        take_piece(work, piece, done);
        done += piece->row_count;
        proffx_table_free(piece);
    }
    return PROFFX_OK;
}

proffx_status px_read_threads(const proffx_profile *profile, const px_thread_request *request,
                              proffx_table *legend, proffx_table **threads, proffx_error *error) {
    const px_summary *summary = request->summary;
    bool flat_report = summary->reported && summary->most_threads < 2 && !request->choice->threads.count;
    *threads = px_table_of(&PX_THREAD_ROWS.schema, px_region_variant(summary->job));
    reading work = {.profile = profile,
                    .request = request,
                    .query = {.level = flat_report ? PROFFX_LEVEL_PROCESS : PROFFX_LEVEL_THREAD,
                              .processes = request->choice->processes,
                              .threads = request->choice->threads,
                              .regions = request->choice->regions,
                              .of_analysis = true},
                    .legend = legend,
                    .threads = *threads};
    proffx_status status = read_all(&work, error);
    proffx_cursor_free(work.cursor);
    proffx_table_free(work.cmgs);
    px_strings_clear(&work.figures);
    px_strings_clear(&work.query.definitions);
    proffx_table_free(work.own);
    return status;
}
