#include "render/page/page.h"

#include "base/memory.h"
#include "render/charts/charts.h"
#include "render/threads.h"

/* A page shows so many threads over all its regions, which keeps it under 5 MB. */
enum { MOST_THREADS = 480, MOST_THREADS_IN_FULL = 192 };

typedef void chart(px_out *out, const px_section *section);
/* In their order: how a region's totals divide, and how it varies over ranks and runs. */
static chart *const shares[] = {px_chart_buckets, px_chart_units,      px_chart_mix, px_chart_misses,
                                px_chart_power,   px_chart_time_split, px_chart_mpi};
static chart *const spreads[] = {px_chart_samples, px_chart_heat, px_chart_run_times, px_chart_distribution};

static void put_samples(px_doc *doc, const proffx_table *report) {
    px_out *out = doc->out;
    const proffx_table *top = px_get_part(report, &PX_TOP.schema),
                       *calls = px_get_part(report, &PX_CALLS.schema);
    if (top) {
        px_buffer_put(&out->text, "<h3>Hot spots</h3>\n");
        px_doc_table(doc, (px_grid){.rows = px_whole(top),
                                    .columns = (px_shown[]){
                                        {.name = PX_TOP.name.name, .heading = "Procedure"},
                                        {.name = PX_TOP.cost.name},
                                        {.name = PX_TOP.percent.name, .heading = "Share"},
                                        {.name = PX_TOP.seconds.name, .heading = "Time, added over threads"},
                                        {.name = PX_TOP.barrier.name, .heading = "At barriers"},
                                        {.name = PX_TOP.mpi.name, .heading = "In MPI"},
                                        {.name = PX_TOP.start_line.name, .heading = "First line"},
                                        {.name = PX_TOP.end_line.name, .heading = "Last line"},
                                        {0}}});
    }
    if (calls) {
        px_buffer_put(&out->text, "<h3>Flame graph</h3>\n");
        px_chart_flame(out, calls);
    }
}

static void put_charts(px_out *out, const px_section *section, chart *const *charts, size_t count) {
    for (size_t i = 0; i < count; i++)
        charts[i](out, section);
}

/* Takes the section's threads out of the `room` that the page has left. A region is cut only if it is the
 * first. */
static px_slice take_threads(px_doc *doc, const px_section *section, size_t *room) {
    px_slice threads = px_section_threads(section);
    const char *shown = px_get_text(px_get_part(section->report, &PX_ORIGIN.schema), PX_ORIGIN.shown, 0);
    size_t all = px_slice_size(threads), taken = all <= *room ? all : section->next == 1 ? *room : 0;
    px_doc_say(doc, PX_ASIDE, "%s", taken ? shown : "");
    if (taken < all)
        px_doc_say(
            doc, PX_ASIDE,
            "The page has no room for %zu of this region's threads; -r, -p and -t choose which it shows.",
            all - taken);
    *room -= taken;
    return (px_slice){threads.table, threads.first, threads.first + taken};
}

void px_page_evidence(px_doc *doc, const px_section *section, size_t *room) {
    px_out *out = px_doc_canvas(doc);
    put_samples(doc, section->report);
    px_slice threads = take_threads(doc, section, room);
    px_page_thread_charts(out, section, threads);
    px_buffer_put(&out->text, "<div class=\"charts\"><div class=\"shares\">");
    put_charts(out, section, shares, PX_COUNT(shares));
    px_buffer_put(&out->text, "</div>\n");
    if (!px_slice_size(threads) || !px_breakdown_is_by_thread(section))
        px_chart_breakdown(out, section);
    put_charts(out, section, spreads, PX_COUNT(spreads));
    px_buffer_put(&out->text, "</div>\n");
    px_page_sheet(doc, section, threads);
}

size_t px_page_room_for_threads(const proffx_table *report) {
    return proffx_table_row_count(px_get_part(report, &PX_METRICS.schema)) ? MOST_THREADS_IN_FULL
                                                                           : MOST_THREADS;
}
