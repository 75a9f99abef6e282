#include "answers/compare/columns.h"

#include "base/text.h"
#include "table/parts_compare.h"

#include <string.h>

bool px_is_standard_column(const char *name) {
    const px_column_spec *field = PX_COMPARE.schema.fields;
    while (field->name && !px_text_equal_nocase(field->name, name))
        field++;
    return field->name != NULL;
}

size_t px_column_named(const proffx_table *table, const char *name) {
    for (size_t i = 0; px_table_is_sound(table) && i < table->column_count; i++)
        if (px_text_equal_nocase(table->columns[i].name, name))
            return i;
    return PROFFX_NO_COLUMN;
}

typedef struct attribute {
    char name[160];
} attribute;

static attribute better_of(const char *metric) {
    attribute key;
    snprintf(key.name, sizeof key.name, "better %s", metric);
    return key;
}

void px_note_better(proffx_table *digest, const char *name, px_better better) {
    if (better != PX_NEITHER)
        px_table_set_text_attribute(digest, better_of(name).name, px_better_names[better]);
}

px_better px_noted_better(const proffx_table *digest, const char *name) {
    return px_better_named(px_get_attribute(digest, better_of(name).name));
}

static bool is_there(const proffx_table *listing, const char *name) {
    size_t column = px_column_named(listing, name);
    return px_is_standard_column(name) || (column != PROFFX_NO_COLUMN && column >= listing->key_count);
}

static proffx_status add_name(const proffx_table *listing, const char *name, px_strings *names,
                              proffx_error *error) {
    for (size_t i = 0; i < names->count; i++)
        if (px_text_equal_nocase(names->items[i].text, name))
            return PROFFX_OK;
    return is_there(listing, name) || px_strings_add_text(names, name) != PX_NONE ? PROFFX_OK
                                                                                  : px_no_memory(error);
}

static proffx_status add_defined(const proffx_table *listing, const char *definition, px_strings *names,
                                 proffx_error *error) {
    char name[128];
    definition += strspn(definition, " \t");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(definition, " \t="), definition);
    if (is_there(listing, name))
        return px_fail(error, PROFFX_ERROR_QUERY, "a column is already called '%s'; choose another name",
                       name);
    return add_name(listing, name, names, error);
}

proffx_status px_further_columns(const proffx_table *listing, const proffx_query *query, px_strings *names,
                                 proffx_error *error) {
    for (size_t i = 0; i < query->columns.count; i++)
        PX_TRY(add_name(listing, query->columns.items[i].text, names, error));
    for (size_t i = 0; i < query->definitions.count; i++)
        PX_TRY(add_defined(listing, query->definitions.items[i].text, names, error));
    for (size_t i = 0; i < query->groups.count; i++)
        PX_TRY(add_name(listing, query->groups.items[i].text, names, error));
    for (size_t axis = PROFFX_AXIS_X; axis <= PROFFX_AXIS_Y; axis++)
        if (query->axes[axis].column)
            PX_TRY(add_name(listing, query->axes[axis].column, names, error));
    return query->sort ? add_name(listing, query->sort, names, error) : PROFFX_OK;
}
