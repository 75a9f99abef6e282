/* A scaling, region by region. */
#include "render/views/views.h"

#include "base/number.h"
#include "render/charts/charts.h"
#include "render/words/mpi.h"
#include "render/words/sentences.h"
#include "table/mpi_parts.h"

static void put_opening(px_doc *doc, const proffx_table *table) {
    double most = px_slice_max(px_whole(table), PX_SCALE.processes);
    px_buffer title = {0};
    if (most > 0)
        px_buffer_printf(&title, "Scaling up to %s process%s - ", px_fixed(most, 0).text,
                         most == 1 ? "" : "es");
    px_buffer_put(&title, "proffx scale");
    px_doc_begin(doc, &title);
    px_doc_say(doc, PX_LITERAL, "Against the smallest job, as %s scaling.",
               px_get_attribute(table, "scaling"));
}

static void put_jobs(px_doc *doc, px_slice jobs) {
    const px_shown columns[] = {{.name = PX_SCALE.processes.name},
                                {.name = PX_SCALE.threads.name, .heading = "Threads each"},
                                {.name = PX_SCALE.elapsed_time.name, .heading = "Time"},
                                {.name = PX_SCALE.speedup.name},
                                {.name = PX_SCALE.efficiency.name},
                                {.name = PX_SCALE.fitted_time.name},
                                {.name = PX_SCALE.jobs.name},
                                {.name = PX_SCALE.unlike.name},
                                {.name = PX_SCALE.load_balance.name},
                                {.name = PX_SCALE.communication_efficiency.name},
                                {.name = PX_SCALE.computation_scaling.name},
                                {.name = PX_SCALE.instruction_scaling.name},
                                {.name = PX_SCALE.largest_loss.name, .in_words = true},
                                {0}};
    px_out *canvas = px_doc_canvas(doc);
    if (canvas) {
        px_buffer_put(&canvas->text, "<div class=\"charts\">\n");
        px_chart_speedup(canvas, jobs);
    }
    px_doc_table(doc, (px_grid){.rows = jobs, .columns = columns});
    px_buffer_put(&doc->out->text, canvas ? "</div>\n" : "");
}

void px_view_scale(px_doc *doc, const proffx_table *table) {
    px_slice jobs = {.table = table}, fit = {.table = px_get_part(table, &PX_FITS.schema)},
             losses = {.table = px_get_part(table, &PX_LOSSES.schema)};
    put_opening(doc, table);
    for (size_t i = 0; px_doc_has_room(doc, i, PX_PAGE_MOST_ROWS) && px_slice_next_region(&jobs); i++) {
        px_buffer text = {0};
        px_slice_follow(&fit, table, jobs.first);
        px_slice_follow(&losses, table, jobs.first);
        px_doc_region(doc, table, jobs.first, PX_NO_ANCHOR);
        if (px_slice_size(fit)) {
            px_say_fit(&text, fit.table, fit.first);
            px_say_loss(&text, losses);
        }
        px_doc_paragraph(doc, PX_PLAIN, &text);
        put_jobs(doc, jobs);
    }
    px_doc_more_regions(doc, jobs);
}
