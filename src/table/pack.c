/* A table as bytes and back, so that it can travel between processes and machines. After the signature come
 * little-endian numbers, and texts led by their length. */
#include "table/table.h"

#include "base/memory.h"

#include <endian.h>
#include <string.h>

/* Version 1 has no arguments of warnings, and a zero after each text of a column. */
static const char signature[] = "proffx table 2\n", first_signature[] = "proffx table 1\n";

enum { DEEPEST_PART = 8 };

static size_t cell_size(const px_column *column) {
    return column->type == PROFFX_TYPE_STRING ? 4 : 8;
}

/* Its own inverse. */
static void order_bytes(char *cells, size_t count, size_t size) {
    for (char *cell = cells; htole16(1) != 1 && cell < cells + count * size; cell += size) {
        for (size_t i = 0; i < size / 2; i++) {
            char byte = cell[i];
            cell[i] = cell[size - 1 - i];
            cell[size - 1 - i] = byte;
        }
    }
}

static void put_cells(px_buffer *out, const void *cells, size_t count, size_t size) {
    px_buffer_add(out, count ? cells : "", count * size);
    if (!out->failed)
        order_bytes(out->bytes + out->length - count * size, count, size);
}

static void put_number(px_buffer *out, uint64_t number) {
    put_cells(out, &number, 1, sizeof number);
}

static void put_text(px_buffer *out, const char *text) {
    put_number(out, strlen(text) + 1);
    px_buffer_add(out, text, strlen(text) + 1);
}

static void put_strings(px_buffer *out, const px_strings *strings) {
    put_number(out, strings->count);
    for (size_t i = 0; i < strings->count; i++)
        put_text(out, strings->items[i].text);
}

static void put_messages(px_buffer *out, const px_messages *messages) {
    put_number(out, messages->count);
    for (size_t i = 0; i < messages->count; i++) {
        put_text(out, messages->items[i].text);
        put_number(out, messages->items[i].code);
        put_text(out, messages->items[i].arguments);
    }
}

static void put_columns(px_buffer *out, const proffx_table *table) {
    const px_column *end = table->columns + table->column_count;
    put_number(out, table->column_count);
    for (const px_column *column = table->columns; column < end; column++) {
        put_text(out, column->name);
        put_text(out, column->unit);
        put_number(out, column->type);
    }
    put_number(out, table->key_count);
    put_number(out, table->row_count);
    for (const px_column *column = table->columns; column < end; column++) {
        put_strings(out, &column->strings);
        put_cells(out, column->values, table->row_count, cell_size(column));
        put_number(out, column->missing != NULL);
        put_cells(out, column->missing, column->missing ? table->row_count : 0, 1);
    }
}

static void put_table(px_buffer *out, const proffx_table *table) {
    const proffx_table *holders[] = {table, table->unpublished};
    put_text(out, table->kind);
    put_columns(out, table);
    put_messages(out, &table->warnings);
    put_number(out, table->attribute_names.count);
    for (size_t i = 0; i < table->attribute_names.count; i++) {
        put_text(out, table->attribute_names.items[i].text);
        put_text(out, table->attributes[i].json);
        put_text(out, table->attributes[i].plain);
    }
    for (size_t h = 0; h < PX_COUNT(holders); h++) {
        put_number(out, proffx_table_part_count(holders[h]));
        for (size_t i = 0; i < proffx_table_part_count(holders[h]); i++)
            put_table(out, holders[h]->parts[i]);
    }
}

proffx_status proffx_table_pack(const proffx_table *table, char **bytes, size_t *size, proffx_error *error) {
    px_buffer out = {0};
    px_buffer_put(&out, signature);
    put_table(&out, table);
    bool failed = out.failed;
    if (failed)
        px_buffer_clear(&out);
    *bytes = out.bytes;
    *size = out.length;
    return failed ? px_no_memory(error) : PROFFX_OK;
}

/* Once damaged, it gives zeros and empty texts. */
typedef struct reader {
    const char *at;
    size_t left;
    bool damaged, first_version;
} reader;

static const char *take(reader *in, size_t size) {
    in->damaged |= size > in->left;
    if (in->damaged)
        return NULL;
    in->at += size;
    in->left -= size;
    return in->at - size;
}

static void take_cells(reader *in, void *cells, size_t count, size_t size) {
    const char *bytes = take(in, count * size);
    if (bytes)
        order_bytes(memcpy(cells, bytes, count * size), count, size);
}

static size_t take_number(reader *in, size_t most) {
    uint64_t number = 0;
    take_cells(in, &number, 1, sizeof number);
    in->damaged |= number > most;
    return in->damaged ? 0 : (size_t)number;
}

static const char *take_text(reader *in) {
    size_t size = take_number(in, in->left);
    const char *text = take(in, size);
    in->damaged |= !text || size == 0 || text[size - 1] != '\0';
    return in->damaged ? "" : text;
}

static void take_strings(reader *in, px_strings *strings, proffx_table *table) {
    for (size_t left = take_number(in, in->left); left && !in->damaged; left--) {
        table->failed |= px_strings_add_text(strings, take_text(in)) == PX_NONE;
        if (in->first_version)
            take_number(in, 0);
    }
}

static void take_messages(reader *in, proffx_table *table) {
    for (size_t left = take_number(in, in->left); left && !in->damaged; left--) {
        px_message message = {.text = take_text(in)};
        message.code = (px_code)take_number(in, UINT16_MAX);
        message.arguments = in->first_version ? message.text : take_text(in);
        table->failed |= !px_messages_add(&table->warnings, message);
    }
}

static void take_values(reader *in, proffx_table *table, px_column *column) {
    size_t rows = table->row_count;
    take_strings(in, &column->strings, table);
    take_cells(in, column->values, rows, cell_size(column));
    if (take_number(in, 1)) {
        column->missing = px_zeroed(table->row_capacity, 1);
        table->failed |= !column->missing;
    }
    if (column->missing)
        take_cells(in, column->missing, rows, 1);
    for (size_t row = 0; column->type == PROFFX_TYPE_STRING && row < rows && !in->damaged && !table->failed;
         row++)
        in->damaged = ((uint32_t *)column->values)[row] >=
                      PX_MAX(column->strings.count, (size_t)(column->missing && column->missing[row]));
}

static void take_columns(reader *in, proffx_table *table) {
    size_t count = take_number(in, in->left);
    for (size_t i = 0; i < count && !in->damaged; i++) {
        const char *name = take_text(in), *unit = take_text(in);
        proffx_type type = (proffx_type)take_number(in, PROFFX_TYPE_STRING);
        in->damaged |= type < PROFFX_TYPE_U64;
        px_table_add_column(table, name, type, unit);
    }
    table->key_count = take_number(in, count);
    px_table_resize(table, take_number(in, in->left / PX_MAX(count, 1)));
    for (size_t i = 0; i < count && !in->damaged && !table->failed; i++)
        take_values(in, table, &table->columns[i]);
}

static void take_attributes(reader *in, proffx_table *table) {
    for (size_t left = take_number(in, in->left); left && !in->damaged; left--) {
        const char *name = take_text(in), *json = take_text(in), *plain = take_text(in);
        px_table_copy_attributes(
            table, &(proffx_table){.attribute_names = {.items = &(px_string){(char *)name, 0}, .count = 1},
                                   .attributes = &(px_attribute){(char *)json, (char *)plain}});
    }
}

/* A kind is otherwise a literal, so this one lies behind the table and is freed with it. */
static proffx_table *new_table(const char *kind) {
    proffx_table *table = calloc(1, sizeof *table + strlen(kind) + 1);
    if (table)
        table->kind = memcpy(table + 1, kind, strlen(kind) + 1);
    return table;
}

static proffx_table *take_table(reader *in, int depth) {
    void (*const adders[])(proffx_table *, proffx_table *) = {px_table_add_part, px_table_add_unpublished};
    proffx_table *table = new_table(take_text(in));
    in->damaged |= depth > DEEPEST_PART;
    if (table)
        take_columns(in, table);
    if (!table || table->failed)
        return table;
    take_messages(in, table);
    take_attributes(in, table);
    for (size_t h = 0; h < PX_COUNT(adders) && px_table_is_sound(table); h++)
        for (size_t left = take_number(in, in->left); left && !in->damaged && px_table_is_sound(table);
             left--)
            adders[h](table, take_table(in, depth + 1));
    return table;
}

proffx_status proffx_table_unpack(const char *bytes, size_t size, proffx_table **table, proffx_error *error) {
    reader in = {.at = bytes, .left = size};
    const char *start = take(&in, strlen(signature));
    in.first_version = start && memcmp(start, first_signature, strlen(signature)) == 0;
    in.damaged |= !start || (!in.first_version && memcmp(start, signature, strlen(signature)) != 0);
    proffx_table *made = take_table(&in, 0);
    proffx_status status = PROFFX_OK;
    if (in.damaged || (px_table_is_sound(made) && in.left))
        status = px_fail(error, PROFFX_ERROR_INPUT,
                         "these bytes are not a packed table: they are damaged, or of a newer proffx");
    return px_table_finish(made, status, table, error);
}
