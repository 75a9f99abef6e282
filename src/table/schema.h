/* Declaring the columns of an answer once, for the analysis that writes it and the renderers that read it.
 *
 *     #define PX_HEAT_COLUMNS(X) X(U64, process, "", PX_KEY) X(F64, work, "s", PX_VALUE)
 *     PX_SCHEMA(PX_HEAT, "heat", PX_HEAT_COLUMNS);
 *
 * gives PX_HEAT.schema, and a handle for each column: PX_HEAT.process and PX_HEAT.work. A misspelt column, or
 * text where a number belongs, does not compile. */
#ifndef PX_SCHEMA_H
#define PX_SCHEMA_H

#include "proffx.h"

/* A column's role, and the variants of an answer that have it. Without a variant, every answer has it. */
enum {
    PX_VALUE = 0,
    PX_KEY = 1 << 0,
    PX_IF_NUMBERED = 1 << 1, /* regions have numbers */
    PX_IF_SPAWNED = 1 << 2,
    PX_IF_PER_PROCESS = 1 << 3,
    PX_IF_PER_THREAD = 1 << 4,
    PX_IF_INCLUSIVE = 1 << 5,
    PX_IF_LINES = 1 << 6,
    PX_IF_LINE_RANGES = 1 << 7,
    PX_IF_LOOPS = 1 << 8,
    PX_IF_FILES = 1 << 9
};

typedef struct px_column_spec {
    const char *name, *unit;
    proffx_type type;
    unsigned flags;
} px_column_spec;

typedef struct px_schema {
    const char *kind;
    const px_column_spec *fields; /* keys first; the last has no name */
} px_schema;

typedef struct px_number_column {
    const char *name;
} px_number_column;

typedef struct px_text_column {
    const char *name;
} px_text_column;

#define PX_HANDLE_U64 px_number_column
#define PX_HANDLE_I64 px_number_column
#define PX_HANDLE_F64 px_number_column
#define PX_HANDLE_STRING px_text_column
#define PX_AS_MEMBER(type, name, unit, flags) PX_HANDLE_##type name;
#define PX_AS_HANDLE(type, name, unit, flags) {#name},
#define PX_AS_FIELD(type, name, unit, flags) {#name, unit, PROFFX_TYPE_##type, flags},
#define PX_SCHEMA(part, kind, COLUMNS)                                                                       \
    static const px_column_spec part##_FIELDS[] = {COLUMNS(PX_AS_FIELD){0}};                                 \
    static const struct {                                                                                    \
        px_schema schema;                                                                                    \
        COLUMNS(PX_AS_MEMBER)                                                                                \
    }(part) = {{kind, part##_FIELDS}, COLUMNS(PX_AS_HANDLE)}

/* NaN if the value is missing, or if the table, which may be NULL, has no such column or row. */
static inline double px_get_number(const proffx_table *table, px_number_column column, size_t row) {
    return proffx_table_number(table, proffx_table_find_column(table, column.name), row);
}

/* "" in the same cases. */
static inline const char *px_get_text(const proffx_table *table, px_text_column column, size_t row) {
    const char *text = proffx_table_string(table, proffx_table_find_column(table, column.name), row);
    return text ? text : "";
}

/* Published or not. NULL if the answer has no such part. */
const proffx_table *px_get_part(const proffx_table *table, const px_schema *part);
/* A text or a number, printable. "" for null, a list or none. */
const char *px_get_attribute(const proffx_table *table, const char *name);

#endif
