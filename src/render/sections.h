/* Reading a report, diff or scale table by column name, and a report region by region. */
#ifndef PX_SECTIONS_H
#define PX_SECTIONS_H

#include "base/cell.h"
#include "base/number.h"
#include "render/output.h"

/* Rows `first` up to `end` of a table, which may be NULL. */
typedef struct px_slice {
    const proffx_table *table;
    size_t first, end;
} px_slice;

/* One region of a report, with its rows in each part. */
typedef struct px_section {
    const proffx_table *report;
    size_t row, next;
    px_slice accounting, run_times, outliers, advice, metrics, breakdown, heat, distribution, findings;
} px_section;

/* Start from (px_section){.report = table}. False after the last region. */
bool px_section_next(px_section *section);
/* The findings that are about no one region. */
px_slice px_job_findings(const proffx_table *report);
px_slice px_whole(const proffx_table *table);
/* Steps to the next rows that share a region, starting from (px_slice){.table = table}. */
bool px_slice_next_region(px_slice *slice);

/* "" where there is no such column or value. */
const char *px_text_in(const proffx_table *table, const char *column, size_t row);
/* The label, with the number and spawn where they are not 0. Printable. */
void px_region_title(px_buffer *text, const proffx_table *table, size_t row);
/* An attribute without the quotes of a JSON string; "" for null or none. */
void px_attribute_text(px_buffer *text, const proffx_table *table, const char *name);

/* The sentences that the text and the HTML report share. Each adds nothing if its figures are missing. */
void px_say_job(px_buffer *text, const proffx_table *report);
void px_say_finding(px_buffer *text, const proffx_table *findings, size_t row);
void px_say_change(px_buffer *text, const proffx_table *diff, size_t row);
void px_say_fit(px_buffer *text, const proffx_table *fits, size_t row);

typedef struct px_report_line {
    const char *title;
    void (*say)(px_buffer *text, const px_section *section);
} px_report_line;

/* The lines at the head of a region. The last title is NULL. */
extern const px_report_line px_report_lines[];

#endif
