/* paN.csv of the A64FX: field 1 is the record type, and a LABEL-<type> record names its columns. */
#ifndef PX_A64FX_H
#define PX_A64FX_H

#include "formats/blocks.h"
#include "formats/job.h"

/* The fields that are read, in the order in which real files have them. */
enum { LEVEL, SPAWN, PROCESS, THREAD, NAME, NUMBER, CALL, TIMER, CYCLES, COUNTER_KEYS };

enum { MOST_KEYS = 14 };

/* Where a record type has its fields. */
typedef struct layout {
    size_t width; /* 0 before its LABEL record */
    size_t least; /* up to the last field that is read */
    size_t at[MOST_KEYS];
    bool usual; /* the keys come first, in order */
} layout;

typedef struct counter_layout {
    layout keys;
    size_t field_of[PX_MAX_COLUMNS];
    px_heading headings[PX_MAX_COLUMNS];
    int column_count;
    bool usual; /* the usual order, with unused slots at the end only */
} counter_layout;

/* Whose row it is. */
typedef struct row_key {
    px_field name;
    int64_t number;
    uint32_t spawn, process;
} row_key;

/* Finds each of `keys`, which end in NULL, in a LABEL record. */
proffx_status px_a64fx_layout(const px_csv *csv, const char *const *keys, layout *out, proffx_error *error);
proffx_status px_a64fx_counter_layout(const px_csv *csv, counter_layout *out, proffx_error *error);
/* Fails unless the record has a LABEL record above it, and its fields. Remarks may follow them. */
proffx_status px_a64fx_expect(const px_csv *csv, const layout *wanted, proffx_error *error);
/* In any letter case, which spreadsheets and scripts change. */
bool px_a64fx_is(const px_csv *csv, size_t field, const char *text);
bool px_a64fx_is_label(const char *text);
bool px_a64fx_is_dash(const px_csv *csv, size_t field);
/* The arguments are field indices. */
proffx_status px_a64fx_row_key(const px_csv *csv, size_t spawn_at, size_t process_at, size_t name_at,
                               size_t number_at, row_key *key, proffx_error *error);
proffx_status px_a64fx_scan(px_job *job, const px_files *files, proffx_error *error);

#define PX_A64FX_MPI_ROW "\"FAPP-mpi-cost\","

/* Passes over the buffered lines that start so, a literal of at most PX_LINES_SLACK bytes. */
static inline void px_a64fx_skip(px_lines *lines, const char *start) {
    while (lines->at != lines->end && memcmp(lines->at, start, strlen(start)) == 0) {
        lines->at = (char *)memchr(lines->at, '\n', (size_t)(lines->end - lines->at)) + 1;
        lines->number++;
    }
}

#endif
