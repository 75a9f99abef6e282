#include "render/html/forms.h"

#include "base/number.h"
#include "render/html/charts/charts.h"
#include "render/html/page.h"
#include "render/html/table.h"
#include "render/mpi.h"
#include "render/sentences.h"
#include "table/mpi_parts.h"

static void put_title(px_out *out, const proffx_table *table) {
    double most = px_slice_max(px_whole(table), PX_SCALE.processes);
    char title[PX_NUMBER_SIZE + 64];
    snprintf(title, sizeof title, "Scaling up to %s process%s - proffx scale", px_fixed(most, 0).text,
             most == 1 ? "" : "es");
    px_html_begin(out, most > 0 ? title : "proffx scale");
}

static void put_scaling(px_out *out, const proffx_table *table) {
    px_buffer text = {0};
    px_buffer_printf(&text, "Against the smallest job, as %s scaling.", px_get_attribute(table, "scaling"));
    px_html_paragraph(out, &text, NULL);
}

static void put_region(px_out *out, px_slice jobs, px_slice fit, px_slice losses) {
    px_html_heading(out, jobs.table, jobs.first);
    if (px_slice_size(fit)) {
        px_buffer text = {0};
        px_say_fit(&text, fit.table, fit.first);
        px_say_loss(&text, losses);
        px_html_paragraph(out, &text, jobs.table);
    }
    px_buffer_put(&out->text, "<div class=\"charts\">\n");
    px_chart_speedup(out, jobs);
    px_html_table(out, jobs,
                  (px_shown[]){{PX_SCALE.processes.name, NULL, false},
                               {PX_SCALE.threads.name, "Threads each", false},
                               {PX_SCALE.elapsed_time.name, "Time", false},
                               {PX_SCALE.speedup.name, NULL, false},
                               {PX_SCALE.efficiency.name, NULL, false},
                               {PX_SCALE.fitted_time.name, NULL, false},
                               {PX_SCALE.jobs.name, NULL, false},
                               {PX_SCALE.unlike.name, NULL, false},
                               {PX_SCALE.load_balance.name, NULL, false},
                               {PX_SCALE.communication_efficiency.name, NULL, false},
                               {PX_SCALE.computation_scaling.name, NULL, false},
                               {PX_SCALE.instruction_scaling.name, NULL, false},
                               {PX_SCALE.largest_loss.name, NULL, true},
                               {0}});
    px_buffer_put(&out->text, "</div>\n");
}

void px_html_scale(px_out *out, const proffx_table *table) {
    px_slice jobs = {.table = table}, fit = {.table = px_get_part(table, &PX_FITS.schema)},
             losses = {.table = px_get_part(table, &PX_LOSSES.schema)};
    put_title(out, table);
    put_scaling(out, table);
    px_html_mind_warnings(out, table);
    for (size_t sections = 0; sections < PX_HTML_MOST_ROWS && px_slice_next_region(&jobs); sections++) {
        px_slice_follow(&fit, table, jobs.first);
        px_slice_follow(&losses, table, jobs.first);
        put_region(out, jobs, fit, losses);
    }
    px_html_more_regions(out, jobs);
    px_html_end(out, table);
}
