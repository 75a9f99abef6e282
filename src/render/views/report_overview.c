/* The job in a line, and its regions side by side. */
#include "render/views/report_parts.h"

#include "base/memory.h"
#include "base/number.h"
#include "render/words/names.h"
#include "render/words/sentences.h"
#include "table/parts_page.h"
#include "table/rows.h"

#include <math.h>
#include <string.h>

enum { MOST_SIDE_BY_SIDE = 5, WIDEST_NAME = 30, WIDEST_WORDS = 34, WIDEST_HEADING = 12, WIDEST_CELL = 200 };

/* The last two steps of a path tell jobs apart even where each keeps its files in a folder of one name. */
static const char *short_path(const char *path) {
    const char *start = path + strlen(path);
    for (int slashes = 0; start > path && (start[-1] != '/' || ++slashes < 2);)
        start--;
    return start;
}

static void say_totals(px_buffer *text, const proffx_table *totals) {
    double seconds = px_get_number(totals, PX_TOTALS.seconds, 0),
           energy = px_get_number(totals, PX_TOTALS.energy, 0);
    if (!(seconds > 0))
        return;
    px_buffer_printf(text, " %s%s s",
                     px_get_number(totals, PX_TOTALS.regions, 0) > 1 ? "Its regions add up to " : "",
                     px_rounded(seconds, 3).text);
    if (energy > 0)
        px_buffer_printf(text, ", %s J", px_rounded(energy, 3).text);
    px_buffer_put(text, ".");
}

void px_put_job(px_doc *doc, const proffx_table *report) {
    px_buffer text = {0};
    px_buffer_printable(&text,
                        short_path(px_get_text(px_get_part(report, &PX_ORIGIN.schema), PX_ORIGIN.path, 0)));
    px_buffer_put(&text, " - proffx report");
    px_doc_begin(doc, &text);
    px_say_job(&text, report);
    say_totals(&text, px_get_part(report, &PX_TOTALS.schema));
    px_doc_paragraph(doc, PX_LITERAL, &text);
    doc->writer->end_section(doc);
}

static px_number percent_of(double value) {
    return value < 0.95 ? px_rounded(value, 1) : px_fixed(value, 0);
}

/* Of whichever peak it comes nearer to. */
static void set_peak(proffx_table *overview, const px_section *section) {
    double flop = px_get_number(section->report, PX_REPORT.precision_peak_ratio, section->row),
           memory = px_get_number(section->report, PX_REPORT.memory_peak_ratio, section->row);
    flop = isnan(flop) ? px_get_number(section->report, PX_REPORT.peak_ratio, section->row) : flop;
    if (fmax(flop, memory) >= 0)
        px_set_format(overview, PX_OVERVIEW.peak, "%s %% of %s", percent_of(fmax(flop, memory)).text,
                      fmax(flop, memory) == flop ? "flop" : "memory");
}

static void say_why(px_buffer *text, const px_section *section) {
    px_slice advice = px_section_rows(section, &PX_ADVICE.schema);
    const char *cause = px_get_text(section->report, PX_REPORT.cause, section->row), *words = "";
    for (size_t row = advice.first; row < advice.end && !*words; row++)
        words = px_get_text(advice.table, PX_ADVICE.words, row);
    if (strcmp(px_get_text(section->report, PX_REPORT.verdict, section->row), "at_limit") == 0)
        px_say_limit(text, section->report, section->row);
    else if (*cause)
        px_buffer_printable(text, *words ? words : px_words_of_cause(cause));
    else
        px_buffer_put(text, *px_get_text(section->report, PX_REPORT.needs, section->row)
                                ? "unknown without more runs"
                                : "unknown");
}

static void add_region(proffx_table *overview, const px_section *section, bool narrow) {
    double time = px_get_number(section->report, PX_REPORT.elapsed_median, section->row),
           whole = px_get_number(px_get_part(section->report, &PX_TOTALS.schema), PX_TOTALS.seconds, 0);
    px_buffer name = {0}, why = {0};
    px_region_title(&name, section->report, section->row);
    px_shorten(&name, narrow ? WIDEST_NAME : WIDEST_CELL);
    say_why(&why, section);
    px_shorten(&why, narrow ? WIDEST_WORDS : WIDEST_CELL);
    px_add_row(overview);
    px_set_buffer(overview, PX_OVERVIEW.title, &name);
    if (!isnan(time))
        px_set_format(overview, PX_OVERVIEW.time, "%s s", px_rounded(time, 3).text);
    if (isfinite(time / whole))
        px_set_format(overview, PX_OVERVIEW.share, "%s %%", percent_of(100 * time / whole).text);
    set_peak(overview, section);
    px_set_buffer(overview, PX_OVERVIEW.why, &why);
    if (section->next <= PX_PAGE_MOST_SECTIONS)
        px_set_count(overview, PX_OVERVIEW.anchor, section->row);
}

static void put_made_table(px_doc *doc, proffx_table *table, px_grid grid) {
    grid.rows = px_whole(table);
    if (px_table_is_sound(table))
        px_doc_table(doc, grid);
    doc->out->text.failed |= !px_table_is_sound(table);
    proffx_table_free(table);
}

void px_put_overview(px_doc *doc, const proffx_table *report, size_t most_rows) {
    const px_shown columns[] = {{.name = PX_OVERVIEW.title.name, .heading = "Region"},
                                {.name = PX_OVERVIEW.time.name, .heading = "Time"},
                                {.name = PX_OVERVIEW.share.name, .heading = "Share"},
                                {.name = PX_OVERVIEW.peak.name, .heading = "Of the peak"},
                                {.name = PX_OVERVIEW.why.name, .heading = "Why"},
                                {0}};
    size_t count = proffx_table_row_count(report);
    proffx_table *overview = px_table_of(&PX_OVERVIEW.schema, 0);
    for (px_section section = {.report = report}; most_rows && px_section_next(&section);)
        if (section.next < most_rows ||
            (section.next == count &&
             strcmp(px_get_text(report, PX_REGION.region, section.row), "all") == 0) ||
            (section.next == most_rows && strcmp(px_get_text(report, PX_REGION.region, 0), "all") != 0))
            add_region(overview, &section, doc->writer == &px_text_writer);
    size_t left = count - proffx_table_row_count(overview);
    put_made_table(doc, overview,
                   (px_grid){.columns = columns, .headed = true, .anchors = PX_OVERVIEW.anchor});
    if (most_rows && left)
        px_doc_say(doc, PX_ASIDE, "and %zu more region%s; --full has all", left, left == 1 ? "" : "s");
    doc->writer->end_section(doc);
}

static double counter_of(px_slice counters, const char *name) {
    for (size_t row = counters.first; row < counters.end; row++)
        if (strcmp(px_get_text(counters.table, PX_COUNTERS.name, row), name) == 0)
            return px_get_number(counters.table, PX_COUNTERS.value, row);
    return NAN;
}

/* A row for each counter of the first region, and a column for each region. */
static void fill_counters(proffx_table *sheet, const px_slice *regions, size_t count, size_t rows) {
    for (size_t row = regions->first; row < regions->first + rows; row++) {
        const char *name = px_get_text(regions->table, PX_COUNTERS.name, row),
                   *unit = px_get_text(regions->table, PX_COUNTERS.unit, row);
        px_table_put_format(sheet, *unit ? "%s [%s]" : "%s", name, unit);
        for (size_t i = 0; i < count; i++)
            px_table_put_f64(sheet, counter_of(regions[i], name));
    }
}

void px_put_counters(px_doc *doc, const proffx_table *report, size_t most_rows) {
    static const char *const keys[MOST_SIDE_BY_SIDE] = {"1", "2", "3", "4", "5"};
    px_shown columns[MOST_SIDE_BY_SIDE + 2] = {{.name = "name", .heading = "Counted"}};
    px_buffer titles[MOST_SIDE_BY_SIDE] = {0};
    px_slice regions[MOST_SIDE_BY_SIDE] = {0};
    proffx_table *sheet = px_table_new("counters");
    size_t count = 0;
    px_table_add_column(sheet, "name", PROFFX_TYPE_STRING, NULL);
    for (px_section section = {.report = report}; count < MOST_SIDE_BY_SIDE && px_section_next(&section);
         count++) {
        regions[count] = px_section_rows(&section, &PX_COUNTERS.schema);
        px_region_title(&titles[count], report, section.row);
        px_shorten(&titles[count], WIDEST_HEADING);
        columns[count + 1] = (px_shown){.name = keys[count], .heading = px_buffer_text(&titles[count])};
        px_table_add_column(sheet, keys[count], PROFFX_TYPE_F64, NULL);
    }
    size_t rows = PX_MIN(px_slice_size(*regions), most_rows);
    fill_counters(sheet, regions, count, rows);
    put_made_table(doc, sheet, (px_grid){.columns = columns, .headed = true, .literal = true});
    if (rows < px_slice_size(*regions))
        px_doc_say(doc, PX_ASIDE, "and %zu more; -r shows all of a region", px_slice_size(*regions) - rows);
    doc->writer->end_section(doc);
    while (count)
        px_out_release(doc->out, &titles[--count]);
}
