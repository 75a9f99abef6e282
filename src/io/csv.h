/* CSV records. A line in the profiler's own spelling ("a","b") is split in place; libcsv takes every other.
 */
#ifndef PX_CSV_H
#define PX_CSV_H

#include "base/limits.h"
#include "io/field.h"
#include "io/lines.h"

#include <csv.h>

typedef struct px_csv {
    px_lines lines;
    px_field fields[PX_MAX_FIELDS]; /* trimmed and ending in NUL; last until the next record */
    size_t count;                   /* without empty fields at the end; 0 at the end of the input */
    bool unproven;                  /* the file ends in this record, in a field that no quote closes */
    bool libcsv_only, typed;

    struct csv_parser parser;
    bool parser_ready, too_wide;
    px_buffer storage, joined;
} px_csv;

/* Close the reader even after a failure. */
proffx_status px_csv_open(px_csv *csv, const px_source *source, uint64_t begin, uint64_t end,
                          proffx_error *error);
/* For a file that people wrote: a quote may stand inside a field, and a quoted field may span lines. */
void px_csv_accept_typed(px_csv *csv);
/* Passes over empty records. */
proffx_status px_csv_next(px_csv *csv, proffx_error *error);
void px_csv_close(px_csv *csv);

static inline bool px_csv_is(const px_csv *csv, size_t index, const char *text) {
    return index < csv->count && px_field_is(csv->fields[index], text);
}

#define px_csv_fail(csv, error, ...) px_lines_fail(&(csv)->lines, error, __VA_ARGS__)

/* Each fails with the file, line and cause. `what` names the field. */
proffx_status px_csv_expect(const px_csv *csv, size_t count, proffx_error *error);
proffx_status px_csv_count(const px_csv *csv, size_t index, const char *what, uint64_t *value,
                           proffx_error *error);
proffx_status px_csv_id(const px_csv *csv, size_t index, const char *what, uint32_t *id, proffx_error *error);
/* Replaces `*text` by a copy of the field, or of "" if the record is shorter. */
proffx_status px_csv_keep(const px_csv *csv, size_t index, char **text, proffx_error *error);

/* The separator that a line shows outside its quotes, or 0. */
char px_csv_guess_delimiter(const char *line);

#endif
