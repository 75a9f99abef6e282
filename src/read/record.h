/* CSV records. A line in the profiler's own spelling ("a","b") is split in place; libcsv takes every other.
 */
#ifndef PX_RECORD_H
#define PX_RECORD_H

#include "base/limits.h"
#include "read/field.h"
#include "read/lines.h"

#include <csv.h>

typedef struct px_record {
    px_lines lines;
    px_field fields[PX_MAX_FIELDS]; /* trimmed and ending in NUL; last until the next record */
    size_t count;                   /* without empty fields at the end; 0 at the end of the input */
    bool unproven;                  /* the file ends in this record, in a field that no quote closes */
    bool libcsv_only;

    struct csv_parser parser;
    bool parser_ready, too_wide;
    px_buffer storage;
} px_record;

/* Close the reader even after a failure. */
proffx_status px_record_open(px_record *record, const px_source *source, uint64_t begin, uint64_t end,
                             proffx_error *error);
/* Passes over empty records. */
proffx_status px_record_next(px_record *record, proffx_error *error);
void px_record_close(px_record *record);

static inline bool px_record_is(const px_record *record, size_t index, const char *text) {
    return index < record->count && px_field_is(record->fields[index], text);
}

#define px_record_fail(record, error, ...) px_lines_fail(&(record)->lines, error, __VA_ARGS__)

/* Each fails with the file, line and cause. `what` names the field. */
proffx_status px_record_expect(const px_record *record, size_t count, proffx_error *error);
proffx_status px_record_count(const px_record *record, size_t index, const char *what, uint64_t *value,
                              proffx_error *error);
proffx_status px_record_id(const px_record *record, size_t index, const char *what, uint32_t *id,
                           proffx_error *error);
/* Replaces `*text` by a copy of the field, or of "" if the record is shorter. */
proffx_status px_record_keep(const px_record *record, size_t index, char **text, proffx_error *error);

/* The separator that a line shows outside its quotes, or 0. */
char px_record_guess_delimiter(const char *line);

#endif
