/* A report: the job, its regions and the main one's answer; or else each region's answer and its evidence. */
#include "render/views/views.h"

#include "base/memory.h"
#include "render/page/page.h"
#include "render/threads.h"
#include "render/views/report_parts.h"
#include "render/words/headlines.h"
#include "render/words/sentences.h"
#include "table/parts_page.h"

#include <string.h>

enum { SCREEN_LINES = 45, OVERVIEW_FRAME = 4, FEWEST_ROWS = 2, MOST_ROWS = 10, MOST_COUNTERS = 18 };

static void put_findings(px_doc *doc, px_slice findings, bool full) {
    size_t count = full ? px_slice_size(findings) : PX_MIN(px_slice_size(findings), PX_FINDING_LINES);
    for (size_t line = 0; line < count; line++) {
        px_buffer text = {0};
        if (full)
            px_say_finding(&text, findings.table, findings.first + line);
        else
            px_say_finding_line(&text, findings.table, findings.first, findings.end, line);
        doc->writer->item(doc, line ? "" : "check", PX_PLAIN, px_buffer_text(&text), full ? SIZE_MAX : 2);
        px_out_release(doc->out, &text);
    }
}

static void put_headlines(px_doc *doc, const px_section *section) {
    px_slice outliers = px_section_rows(section, &PX_OUTLIERS.schema);
    for (const px_headline *line = px_headlines; line->title; line++) {
        px_buffer text = {0};
        line->say(&text, section);
        px_doc_item(doc, line->title, PX_PLAIN, &text);
    }
    for (size_t row = outliers.first; row < outliers.end; row++)
        px_doc_cell(doc, row == outliers.first ? "outliers" : "",
                    px_get_text(outliers.table, PX_OUTLIERS.detail, row));
}

static bool is_full(const proffx_table *report) {
    return proffx_table_row_count(px_get_part(report, &PX_METRICS.schema)) > 0;
}

static void put_section(px_doc *doc, const px_section *section, size_t *room) {
    bool full = is_full(section->report);
    px_doc_region(doc, section->report, section->row, section->row);
    px_put_answer(doc, section, full ? PX_FULLY : PX_WHOLLY);
    px_doc_say(doc, PX_ASIDE, "The figures:");
    put_headlines(doc, section);
    put_findings(doc, px_further_findings(section), full && !doc->writer->is_page);
    if (doc->writer->is_page) {
        px_page_evidence(doc, section, room);
    } else {
        px_put_figures(doc, section, full);
        px_put_threads(doc, section);
    }
}

static void put_sections(px_doc *doc, const proffx_table *report) {
    size_t room = px_page_room_for_threads(report);
    px_section section = {.report = report};
    while (px_doc_has_room(doc, section.next, PX_PAGE_MOST_SECTIONS) && px_section_next(&section))
        put_section(doc, &section, &room);
    doc->writer->end_section(doc);
    if (section.next < proffx_table_row_count(report))
        px_doc_say(doc, PX_ASIDE, "Only the %d costliest regions have a section; -r chooses others.",
                   PX_PAGE_MOST_SECTIONS);
}

/* The costliest marked one that is more than the sum of others. */
static px_section main_section(const proffx_table *report) {
    px_section section = {.report = report};
    while (px_section_next(&section) && section.next < proffx_table_row_count(report) &&
           strcmp(px_get_text(report, PX_REPORT.cause, section.row), "mixture") == 0)
        continue;
    return section;
}

static void put_main_answer(px_doc *doc, const px_section *section) {
    if (!*px_get_text(section->report, PX_REPORT.cause, section->row))
        px_put_counters(doc, section->report, MOST_COUNTERS);
    px_put_answer(doc, section, PX_BRIEFLY);
    doc->writer->end_section(doc);
    if (doc->writer->is_page)
        return;
    px_put_more(doc, section);
    px_put_language_hint(doc, section->report);
}

/* The table gets the lines that the rest of a terminal's screen leaves. */
static size_t rows_to_spare(px_doc *doc, const px_section *section) {
    px_out scratch = {.picture = &(px_picture){0}};
    px_doc trial = {&px_text_writer, &scratch, doc->answer, 0};
    size_t lines = OVERVIEW_FRAME;
    px_put_job(&trial, section->report);
    put_main_answer(&trial, section);
    for (size_t i = 0; i < scratch.text.length; i++)
        lines += scratch.text.bytes[i] == '\n';
    px_out_release(doc->out, &scratch.text);
    return PX_MIN(PX_MAX(SCREEN_LINES - PX_MIN(lines, SCREEN_LINES), FEWEST_ROWS), MOST_ROWS);
}

static void put_first_screen(px_doc *doc, const proffx_table *report) {
    px_section section = main_section(report);
    px_put_overview(doc, report, doc->writer->is_page ? PX_PAGE_MOST_SECTIONS : rows_to_spare(doc, &section));
    if (proffx_table_row_count(report))
        put_main_answer(doc, &section);
}

void px_view_report(px_doc *doc, const proffx_table *table) {
    bool chosen = px_get_number(px_get_part(table, &PX_TOTALS.schema), PX_TOTALS.chosen, 0) == 1;
    px_put_job(doc, table);
    if (doc->writer->is_page) {
        put_first_screen(doc, table);
        px_page_opening(doc, table);
        put_sections(doc, table);
        px_page_findings(doc, table);
    } else if (chosen || is_full(table)) {
        px_put_overview(doc, table, proffx_table_row_count(table) > 1 ? SIZE_MAX : 0);
        put_sections(doc, table);
        put_findings(doc, px_job_findings(table), true);
        px_put_language_hint(doc, table);
    } else {
        put_first_screen(doc, table);
    }
}
