/* What the parts of the text-report reader share. format.c finds the sections, scopes and headings, and hands
 * each row to the file that knows its table. */
#ifndef PX_PRINTED_READER_H
#define PX_PRINTED_READER_H

#include "formats/format.h"
#include "io/field.h"
#include "model/printed_finish.h"

enum { PX_PRINTED_COLUMNS = 32 };

typedef struct px_printed_reader {
    px_lines lines;
    px_header *header;
    px_printed *printed;
    proffx_error *error;
    size_t margin;      /* the blanks before the report's title */
    size_t rule_length; /* of the rule that opens the first section */
    size_t row_count, notes;

    /* The section, and the scope that the last banner or row named. */
    const struct px_printed_section *section;
    px_scope scope;
    bool scoped, spawned;

    /* The table. No columns means that none is open. */
    int columns[PX_PRINTED_COLUMNS], column_count;
    bool passing_over;
    size_t table_rows;
    uint32_t last_name, last_label, last_region; /* where to look first */

    /* figures.c */
    px_draft_figures *drafts;
    size_t draft_count, draft_capacity, region_capacity;
    px_map numbers, regions, scopes, draft_of;
    uint32_t averaged_region; /* of the last AVG row */
    int next_statistic;

    /* costs.c */
    px_map blocks_seen, cost_rows; /* the second is of the last block, once its MPI table opens */
    bool block_open, mpi_table;
    uint64_t itemised;
    uint64_t mpi_left; /* of the MPI table's total, less its rows so far */

    /* graph.c */
    struct px_open_call *calls;
    size_t call_count, call_capacity;
    bool graph_open;
    uint64_t graph_cost;

    struct px_mpi_section *mpi; /* mpi.c */
} px_printed_reader;

/* Each function may be NULL. */
typedef struct px_printed_section {
    const char *title;
    int variant; /* the figure that "Elapsed(s)" is, or a proffx_by */
    proffx_status (*heading)(px_printed_reader *reader, const char *upper, const char *lower);
    proffx_status (*row)(px_printed_reader *reader, const char *line);
    /* At the end of a scope or of the section. */
    proffx_status (*close)(px_printed_reader *reader);
} px_printed_section;

#define px_printed_fail(reader, ...) px_lines_fail(&(reader)->lines, (reader)->error, __VA_ARGS__)
#define px_printed_limit(reader, ...)                                                                        \
    px_fail_at((reader)->error, PROFFX_ERROR_LIMIT, (reader)->lines.stream.source->name,                     \
               (reader)->lines.number, __VA_ARGS__)

/* The next line without the blanks around it, or NULL. `indent` may be NULL. */
proffx_status px_printed_next_line(px_printed_reader *reader, const char **line, size_t *indent);
/* The next run of non-blanks, which is empty at the end. */
px_field px_printed_field(const char **at);
/* Passes over blanks and then `phrase`, if it stands there whole. Case and the length of gaps are ignored. */
bool px_printed_take(const char **at, const char *phrase);
/* True if the line has nothing but this character, at least four times. */
bool px_printed_is_rule(const char *line, char stroke);
/* "--" gives PX_NO_COUNT, PX_NONE or NaN. */
proffx_status px_printed_count(px_printed_reader *reader, px_field field, uint64_t most, uint64_t *value);
proffx_status px_printed_id(px_printed_reader *reader, px_field field, uint32_t *id);
proffx_status px_printed_real(px_printed_reader *reader, px_field field, double *value);
proffx_status px_printed_name(px_printed_reader *reader, px_field field, uint32_t *name);
/* Splits a row into the fields of the open table and the rest. */
proffx_status px_printed_split(px_printed_reader *reader, const char *line, px_field *fields,
                               const char **rest);
/* Sets the reader's scope from "Application", "Process 3", "Thread 1" or "Process 3 - Thread 1". */
proffx_status px_printed_scope(px_printed_reader *reader, const char *text, bool *found);
/* Warns that there are spawned processes, which get no rows. */
proffx_status px_printed_note_spawn(px_printed_reader *reader);
/* A warning about the last line. After a few, the rest are left out. */
proffx_status px_printed_note(px_printed_reader *reader, const char *format, ...) PX_PRINTF(2, 3);

#endif
