#include "answers/compare/rows.h"

#include "answers/compare/digest.h"
#include "answers/compare/why.h"
#include "base/memory.h"
#include "pairing/likeness.h"

#include <math.h>
#include <string.h>

enum { OF_BOTH = PX_UNLIKE_CALLS | PX_UNLIKE_WORK | PX_UNLIKE_SIZE | PX_UNLIKE_MACHINE };

static const proffx_table *further_values(const proffx_table *digest) {
    return proffx_table_find_part(digest, "get");
}

static proffx_status refuse(const px_comparison *state, const char *name, proffx_error *error) {
    const proffx_table *refusals = px_get_part(state->jobs->job, &PX_REFUSALS.schema);
    size_t row = 0;
    while (row < proffx_table_row_count(refusals) &&
           strcmp(px_get_text(refusals, PX_REFUSALS.name, row), name) != 0)
        row++;
    bool lacking = px_get_number(refusals, PX_REFUSALS.status, row) == PROFFX_ERROR_LACKING;
    proffx_status status = lacking ? PROFFX_ERROR_LACKING : PROFFX_ERROR_QUERY;
    px_error_set(error, status, NULL, 0, "no profile gives '%.100s'. %.200s: %s", name, state->job_names[0],
                 px_get_text(refusals, PX_REFUSALS.message, row));
    return status;
}

/* Counts stay exact unless some profile gives the name as another type. */
static proffx_status declare_further(px_comparison *state, const char *name, proffx_error *error) {
    const char *unit = NULL;
    proffx_type type = PROFFX_TYPE_F64;
    for (size_t job = 0; job < state->job_count; job++) {
        const proffx_table *values = further_values(state->jobs[job].job);
        size_t column = proffx_table_find_column(values, name);
        if (column == PROFFX_NO_COLUMN)
            continue;
        type = !unit || values->columns[column].type == type ? values->columns[column].type : PROFFX_TYPE_F64;
        unit = unit ? unit : values->columns[column].unit;
    }
    px_table_add_column(state->rows, name, type, unit);
    return unit || state->job_count == 0 ? PROFFX_OK : refuse(state, name, error);
}

/* The schema's fields from the one named `first` up to the one named `end`, which may be NULL. */
static void declare_fields(px_comparison *state, const char *first, const char *end) {
    px_column_spec fields[PX_COUNT(PX_COMPARE_FIELDS)] = {0}, *next = fields;
    for (const px_column_spec *field = PX_COMPARE_FIELDS;
         field->name && !(end && strcmp(field->name, end) == 0); field++)
        if (next > fields || strcmp(field->name, first) == 0)
            *next++ = *field;
    px_table_declare(state->rows, &(px_schema){PX_COMPARE.schema.kind, fields},
                     px_matched_variant(&state->matching));
}

static proffx_status declare(px_comparison *state, proffx_error *error) {
    const proffx_table *listing = state->listing;
    declare_fields(state, PX_COMPARE.profile.name, PX_COMPARE.region.name);
    for (size_t i = listing->key_count; i < listing->column_count; i++)
        px_table_add_key(state->rows, listing->columns[i].name, listing->columns[i].type);
    declare_fields(state, PX_COMPARE.region.name, PX_COMPARE.unlike.name);
    for (size_t i = 0; i < state->further.count; i++)
        PX_TRY(declare_further(state, state->further.items[i].text, error));
    declare_fields(state, PX_COMPARE.unlike.name, NULL);
    return PROFFX_OK;
}

/* Into the column of the same name in the last row. */
static void copy_cell(proffx_table *table, const proffx_table *from, size_t column, size_t row) {
    const px_column *source = &from->columns[column];
    px_number_column target = {source->name};
    if (source->missing && source->missing[row])
        px_set_missing(table, target, (px_missing)source->missing[row]);
    else if (source->type == PROFFX_TYPE_STRING)
        px_set_text(table, (px_text_column){source->name}, proffx_table_string(from, column, row));
    else if (source->type != PROFFX_TYPE_F64 && proffx_table_number(from, column, row) >= 0)
        px_set_count(table, target, ((const uint64_t *)source->values)[row]);
    else
        px_set_real(table, target, proffx_table_number(from, column, row));
}

static void copy_values(proffx_table *table, const proffx_table *from, size_t row) {
    for (size_t column = from->key_count; column < from->column_count; column++)
        copy_cell(table, from, column, row);
}

/* By the schema, since a parameter or a further column may have the name of a digest's other figures. */
static void copy_declared(proffx_table *table, const px_schema *schema, const proffx_table *digest,
                          size_t row) {
    for (const px_column_spec *field = schema->fields; field->name; field++) {
        size_t column = proffx_table_find_column(digest, field->name);
        if (column != PROFFX_NO_COLUMN && column >= digest->key_count)
            copy_cell(table, digest, column, row);
    }
}

static void copy_further(proffx_table *table, const proffx_table *digest, size_t row) {
    const proffx_table *values = further_values(digest);
    px_region own = px_region_at(digest, row);
    px_span found = values ? px_find_region(values, &own) : (px_span){0};
    if (found.first < found.end)
        copy_values(table, values, found.first);
}

static void start_row(px_comparison *state, size_t region, size_t profile) {
    px_add_row(state->rows);
    px_add_row(state->drawn);
    px_set_text(state->rows, PX_COMPARE.profile, px_profile_name(state, profile));
    copy_values(state->rows, state->listing, profile);
    px_set_text(state->rows, PX_COMPARE.error, px_digest_error(state->digests[profile]));
    px_set_count(state->drawn, PX_COMPARED.section, region);
    px_set_count(state->drawn, PX_COMPARED.given, profile);
}

static void put_likeness(px_comparison *state, const px_pairing *pair) {
    px_buffer note = {0}, kinds = {0}, name = {0}, why = {0};
    double doubts = px_matched_cell(pair->matching, pair->region, pair->jobs[1], PX_DIGEST.doubts.name);
    px_name_unlikeness(px_unlikeness(pair, OF_BOTH, &note) | (unsigned)fmax(doubts, 0), &kinds);
    px_say_other_name(pair->matching, pair->region, pair->jobs[1], &name);
    if (name.length)
        px_add_clause(&note, "the region is %s here", px_buffer_text(&name));
    note.failed |= name.failed;
    px_set_buffer(state->rows, PX_COMPARE.unlike, &kinds);
    px_set_buffer(state->rows, PX_COMPARE.note, &note);
    px_buffer_clear(&name);
    px_say_why(pair, &why);
    px_set_buffer(state->rows, PX_COMPARE.why, &why);
}

static void put_job(px_comparison *state, size_t region, size_t base, size_t job) {
    const px_matching *matching = &state->matching;
    const px_region *key = &matching->regions[region];
    const proffx_table *digest = state->jobs[job].job;
    const char *time = PX_DIGEST.elapsed_median.name;
    size_t row = px_matched_row(matching, region, job);
    px_set_region(state->rows, key->name, key->number, key->spawn);
    copy_declared(state->rows, &PX_COMPARE.schema, digest, row);
    copy_declared(state->drawn, &PX_COMPARED.schema, digest, row);
    copy_further(state->rows, digest, row);
    px_set_real(state->rows, PX_COMPARE.speedup,
                px_matched_cell(matching, region, base, time) / px_cell(digest, time, row));
    px_set_count(state->drawn, PX_COMPARED.base, job == base);
    px_pairing pair = px_compared_pair(state, region, base, job);
    put_likeness(state, &pair);
}

static void put_region(px_comparison *state, size_t region) {
    size_t base = PX_ABSENT;
    for (size_t profile = 0; profile < state->listing->row_count; profile++) {
        size_t job = state->job_of[profile];
        bool has = job != PX_ABSENT && state->matching.count &&
                   px_matched_row(&state->matching, region, job) != PX_ABSENT;
        base = has && base == PX_ABSENT ? job : base;
        if (has || (job == PX_ABSENT && region == 0))
            start_row(state, region, profile);
        if (has)
            put_job(state, region, base, job);
    }
}

proffx_status px_make_compared_rows(px_comparison *state, proffx_error *error) {
    state->rows = px_table_new(PX_COMPARE.schema.kind);
    state->drawn = px_table_of(&PX_COMPARED.schema, 0);
    PX_TRY(declare(state, error));
    for (size_t region = 0; region < PX_MAX(state->matching.count, 1); region++)
        put_region(state, region);
    return px_table_is_sound(state->rows) && px_table_is_sound(state->drawn) ? PROFFX_OK
                                                                             : px_no_memory(error);
}
