/* Building result tables. Running out of memory marks the table as failed and later calls do nothing, even on
 * a NULL table, so builders test once, with px_table_finish. */
#ifndef PX_TABLE_H
#define PX_TABLE_H

#include "base/buffer.h"
#include "base/messages.h"
#include "base/missing.h"

#include <string.h>

typedef struct px_column {
    char *name, *unit;
    size_t name_length;
    proffx_type type;
    void *values;       /* uint64_t, int64_t, double, or uint32_t codes */
    uint8_t *missing;   /* px_missing bits; NULL while no value is missing */
    px_strings strings; /* what the codes stand for */
} px_column;

/* Names often begin alike, as wait_* do, and seldom end alike too. */
static inline bool px_column_is(const px_column *column, const char *name, size_t length) {
    return column->name_length == length && (length == 0 || column->name[length - 1] == name[length - 1]) &&
           memcmp(column->name, name, length) == 0;
}

typedef struct px_attribute {
    char *json;
    char *plain; /* a text or a number as printable text; "" for any other value */
} px_attribute;

struct proffx_table {
    const char *kind; /* a literal */
    px_column *columns;
    size_t column_count, column_capacity, key_count;
    size_t row_count, row_capacity;
    size_t next_cell; /* the column that the next px_table_put_* fills */
    px_messages warnings;
    px_strings attribute_names;
    px_attribute *attributes; /* one for each name */
    size_t attribute_capacity;
    proffx_table **parts;
    size_t part_count;
    proffx_table *unpublished; /* holds, as its own parts, those that only the renderers see */
    unsigned jobs;             /* for writing it; 0 means one */
    bool failed;
};

static inline bool px_table_is_sound(const proffx_table *table) {
    return table && !table->failed;
}

/* NULL when out of memory. */
proffx_table *px_table_new(const char *kind);
/* Columns come before rows, and keys before values. `unit` may be NULL. */
void px_table_add_key(proffx_table *table, const char *name, proffx_type type);
void px_table_add_column(proffx_table *table, const char *name, proffx_type type, const char *unit);

/* Row by row, for a table without a schema (for the others see rows.h): each call fills the next cell. NaN
 * and NULL are missing. */
void px_table_put_u64(proffx_table *table, uint64_t value);
void px_table_put_f64(proffx_table *table, double value);
void px_table_put_text(proffx_table *table, const char *text);
void px_table_put_format(proffx_table *table, const char *format, ...) PX_PRINTF(2, 3);
/* Takes the buffer's text and clears the buffer. */
void px_table_put_buffer(proffx_table *table, px_buffer *buffer);
/* The same, but an empty or NULL buffer is missing. */
void px_table_put_unless_empty(proffx_table *table, px_buffer *buffer);
void px_table_put_missing(proffx_table *table, px_missing reason);
void px_table_put_copy(proffx_table *table, const proffx_table *from, size_t column, size_t row);

/* Column by column: makes `rows` uninitialised rows for the caller to fill. False if the table has failed. */
bool px_table_resize(proffx_table *table, size_t rows);
void px_table_set_missing(proffx_table *table, size_t column, size_t row, unsigned reason);

void px_table_warn(proffx_table *table, px_code code, const char *format, ...) PX_PRINTF(3, 4);
void px_table_warn_all(proffx_table *table, const px_messages *warnings);
void px_table_set_text_attribute(proffx_table *table, const char *name, const char *text);
/* NaN is null. */
void px_table_set_number_attribute(proffx_table *table, const char *name, double value);
void px_table_set_texts_attribute(proffx_table *table, const char *name, const px_strings *texts);
void px_table_set_ids_attribute(proffx_table *table, const char *name, const uint32_t *ids, size_t count);
/* An array with an object for each row. Takes ownership of `rows`, which may be NULL or failed. */
void px_table_set_rows_attribute(proffx_table *table, const char *name, proffx_table *rows);
void px_table_copy_attributes(proffx_table *table, const proffx_table *from);
/* Takes ownership of `part`, which may be NULL or failed. */
void px_table_add_part(proffx_table *table, proffx_table *part);
/* The same, but neither the interface nor JSON shows the part, so no promise binds its columns. */
void px_table_add_unpublished(proffx_table *table, proffx_table *part);

/* Hands the table to `*out` if both it and `status` are sound; otherwise frees it and sets `*out` to NULL. */
proffx_status px_table_finish(proffx_table *table, proffx_status status, proffx_table **out,
                              proffx_error *error);

#endif
