#include "render/page/page.h"

#include "base/memory.h"
#include "base/number.h"
#include "render/charts/charts.h"
#include "render/doc/markup.h"
#include "render/threads.h"
#include "render/words/names.h"

#include <math.h>
#include <string.h>

enum { MOST_COLUMNS = 10, MOST_TABLES = 40 };

typedef struct sheet {
    px_out *out;
    const px_section *section;
    px_slice threads, legend;
    size_t figures[MOST_COLUMNS], count; /* the rows of the legend that the next table shows */
    size_t tables;
} sheet;

/* The page opens on the slowest thread, which the job waits for. */
static void put_option(px_out *out, px_slice view, double *slowest) {
    bool selected = px_slice_max(view, PX_THREAD_ROWS.elapsed_median) == *slowest;
    px_buffer text = {0};
    *slowest = selected ? NAN : *slowest;
    px_say_view(&text, view);
    px_buffer_printf(&out->text, "<option value=\"%zu\"%s>", view.first, selected ? " selected=\"\"" : "");
    px_html_take(out, &text);
    px_buffer_put(&out->text, "</option>");
}

/* Hidden until the script can serve it; till then every view shows. */
static void put_picker(px_out *out, px_slice threads) {
    double slowest = px_slice_max(threads, PX_THREAD_ROWS.elapsed_median);
    px_slice view = {0};
    if (!px_next_view(threads, &view) || view.end == threads.end)
        return;
    px_buffer_put(&out->text, "<label class=\"picker\" hidden=\"\">Threads of <select>");
    do
        put_option(out, view, &slowest);
    while (px_next_view(threads, &view));
    px_buffer_put(&out->text, "<option value=\"\">all of these</option></select></label>\n");
}

void px_page_thread_charts(px_out *out, const px_section *section, px_slice threads) {
    put_picker(out, threads);
    for (px_slice view = {0}; px_next_view(threads, &view);) {
        px_buffer_printf(&out->text, "<div data-view=\"%zu\">", view.first);
        px_chart_threads(out, section, threads, view);
        px_buffer_put(&out->text, "</div>\n");
    }
}

static const char *legend_text(const sheet *s, px_text_column column, size_t figure) {
    return px_get_text(s->legend.table, column, figure);
}

/* The point in "2.0 GHz" ends nothing. */
static size_t first_clause(const char *text) {
    size_t length = strcspn(text, ";:");
    const char *stop = strstr(text, ". ");
    return stop ? PX_MIN(length, (size_t)(stop - text)) : length;
}

/* A description's first clause names the figure; the rest qualifies it, and stays in the tooltip. */
static void put_heading(const sheet *s, size_t figure) {
    const char *name = legend_text(s, PX_LEGEND.name, figure),
               *description = legend_text(s, PX_LEGEND.description, figure);
    px_buffer text = {0};
    px_buffer_printf(&text, "%s: %s", name, description);
    px_buffer_put(&s->out->text, "<th class=\"n\" title=\"");
    px_html_take(s->out, &text);
    px_buffer_put(&s->out->text, "\">");
    if (px_words_for(name) || !*description)
        px_say_name(&text, name);
    else
        px_buffer_add(&text, description, first_clause(description));
    px_html_take(s->out, &text);
    px_buffer_put(&s->out->text, "<small>");
    px_html_text(s->out, legend_text(s, PX_LEGEND.unit, figure));
    px_buffer_put(&s->out->text, "</small></th>");
}

static void put_value(const sheet *s, size_t figure, double value) {
    bool percent = strcmp(legend_text(s, PX_LEGEND.unit, figure), "%") == 0;
    double power = floor(log10(fabs(value)));
    if (power >= 7)
        px_buffer_printf(&s->out->text, "<td>%se%d</td>", px_fixed(value / pow(10, power), 3).text,
                         (int)power);
    else
        px_buffer_printf(
            &s->out->text, "<td>%s</td>",
            (percent && !(power < -1 && value != 0) ? px_fixed(value, 2) : px_rounded(value, percent ? 2 : 4))
                .text);
}

static void put_thread(const sheet *s, px_slice view, size_t row) {
    px_buffer_printf(&s->out->text, "<tr data-view=\"%zu\"><td>%s</td><td>%s</td>", view.first,
                     px_fixed(px_get_number(view.table, PX_THREAD_ROWS.process, row), 0).text,
                     px_fixed(px_get_number(view.table, PX_THREAD_ROWS.thread, row), 0).text);
    for (size_t i = 0; i < s->count; i++) {
        px_number_column column = {legend_text(s, PX_LEGEND.name, s->figures[i])};
        put_value(s, s->figures[i], px_get_number(view.table, column, row));
    }
    px_buffer_put(&s->out->text, "</tr>\n");
}

static void put_table(sheet *s) {
    px_buffer *page = &s->out->text;
    if (s->count == 0 || s->tables++ >= MOST_TABLES)
        return;
    px_buffer_put(page, "<div class=\"scroll\"><table class=\"sheet\">\n"
                        "<thead><tr><th class=\"n\">Rank</th><th class=\"n\">Thread</th>");
    for (size_t i = 0; i < s->count; i++)
        put_heading(s, s->figures[i]);
    px_buffer_put(page, "</tr></thead>\n<tbody>\n");
    for (px_slice view = {0}; px_next_view(s->threads, &view) && px_out_drain(s->out);)
        for (size_t row = view.first; row < view.end; row++)
            put_thread(s, view, row);
    px_buffer_put(page, "</tbody>\n<tfoot><tr><td colspan=\"2\">Whole job</td>");
    for (size_t i = 0; i < s->count; i++)
        put_value(s, s->figures[i],
                  px_section_detail(s->section, legend_text(s, PX_LEGEND.name, s->figures[i])));
    px_buffer_put(page, "</tr></tfoot>\n</table></div>\n");
}

static bool is_in(const sheet *s, size_t figure, const char *group) {
    return strcmp(legend_text(s, PX_LEGEND.group, figure), group) == 0;
}

/* A wide section is split evenly, so that it fits a page. */
static void put_group(sheet *s, const char *group) {
    size_t left = 0;
    px_buffer title = {0};
    for (size_t figure = 0; figure < s->legend.end; figure++)
        left += is_in(s, figure, group);
    size_t tables = left / MOST_COLUMNS + (left % MOST_COLUMNS != 0);
    px_say_name(&title, group);
    px_buffer_put(&s->out->text, "<details open=\"\"><summary>");
    px_html_take(s->out, &title);
    px_buffer_put(&s->out->text, "</summary>\n");
    for (size_t figure = 0; tables > 0; left -= s->count, tables--) {
        for (s->count = 0; s->count < (left + tables - 1) / tables; figure++)
            if (is_in(s, figure, group))
                s->figures[s->count++] = figure;
        put_table(s);
    }
    px_buffer_put(&s->out->text, "</details>\n");
}

static void put_list(px_doc *doc, px_slice metrics) {
    px_out *out = doc->out;
    px_buffer_put(&out->text, "<details><summary>Every metric of the whole job, by name</summary>\n");
    px_doc_table(doc, (px_grid){.rows = metrics,
                                .columns = (px_shown[]){{.name = PX_METRICS.group.name, .in_words = true},
                                                        {.name = PX_METRICS.name.name},
                                                        {.name = PX_METRICS.value.name},
                                                        {.name = PX_METRICS.unit.name},
                                                        {0}}});
    px_buffer_put(&out->text, "</details>\n");
}

void px_page_sheet(px_doc *doc, const px_section *section, px_slice threads) {
    px_out *out = doc->out;
    px_slice metrics = px_section_rows(section, &PX_METRICS.schema);
    sheet s = {.out = out,
               .section = section,
               .threads = threads,
               .legend = px_whole(px_get_part(section->report, &PX_LEGEND.schema))};
    size_t groups = proffx_table_find_column(s.legend.table, PX_LEGEND.group.name);
    if (!px_slice_size(metrics))
        return;
    if (px_slice_size(threads))
        px_buffer_put(&out->text,
                      "<h3>Every metric, by thread</h3>\n<p class=\"muted\">What is counted for a whole "
                      "CMG shows on each of its threads, so do not add the rows up.</p>\n");
    for (size_t i = 0; px_slice_size(threads) && i < proffx_table_dictionary_size(s.legend.table, groups);
         i++)
        put_group(&s, proffx_table_dictionary_entry(s.legend.table, groups, i));
    put_list(doc, metrics);
}
