/* A report, region by region: the advice, then its evidence. */
#include "render/views/views.h"

#include "base/memory.h"
#include "render/page/page.h"
#include "render/views/report_parts.h"
#include "render/words/headlines.h"
#include "render/words/sentences.h"

static void put_findings(px_doc *doc, px_slice findings, bool full) {
    size_t count = full ? px_slice_size(findings) : PX_MIN(px_slice_size(findings), PX_FINDING_LINES);
    for (size_t line = 0; line < count; line++) {
        px_buffer text = {0};
        if (full)
            px_say_finding(&text, findings.table, findings.first + line);
        else
            px_say_finding_line(&text, findings.table, findings.first, findings.end, line);
        doc->writer->item(doc, line ? "" : "check", PX_PLAIN, px_buffer_text(&text),
                          full   ? SIZE_MAX
                          : line ? 1
                                 : 1 + PX_FINDING_LINES - count);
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

static void put_section(px_doc *doc, const px_section *section, size_t *room) {
    bool full = px_slice_size(px_section_rows(section, &PX_METRICS.schema)) > 0;
    px_doc_region(doc, section->report, section->row, section->row);
    px_put_advice(doc, section, full);
    put_headlines(doc, section);
    put_findings(doc, px_further_findings(section), full && !doc->writer->is_page);
    if (doc->writer->is_page) {
        px_page_evidence(doc, section, room);
    } else {
        px_put_figures(doc, section, full);
        px_put_threads(doc, section);
    }
}

static void put_job(px_doc *doc, const proffx_table *report) {
    px_buffer text = {0};
    px_say_job(&text, report);
    px_doc_paragraph(doc, PX_LITERAL, &text);
    put_findings(doc, px_job_findings(report), true);
}

void px_view_report(px_doc *doc, const proffx_table *table) {
    bool page = doc->writer->is_page;
    size_t room = px_page_room_for_threads(table);
    px_section section = {.report = table};
    (page ? px_page_opening : put_job)(doc, table);
    while (px_doc_has_room(doc, section.next, PX_PAGE_MOST_SECTIONS) && px_section_next(&section))
        put_section(doc, &section, &room);
    doc->writer->end_section(doc);
    if (section.next < proffx_table_row_count(table))
        px_doc_say(doc, PX_ASIDE, "Only the %d costliest regions have a section; -r chooses others.",
                   PX_PAGE_MOST_SECTIONS);
    (page ? px_page_findings : px_put_language_hint)(doc, table);
}
