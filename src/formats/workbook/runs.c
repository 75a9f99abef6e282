#include "formats/workbook/runs.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "model/assemble.h"

#include <math.h>
#include <string.h>

enum { TYPE, LEVEL, SPAWN, PROCESS, THREAD, NAME, NUMBER, CALL, TIMER, CYCLES, FIRST_EVENT };

static const char *const keys[FIRST_EVENT] = {"LABEL-FAPP-cpupa", "Level",       "Spawn",         "Process",
                                              "Thread",           "Region_name", "Region_number", "Call",
                                              "CNTVCT",           "PMCCNTR"};

/* A spreadsheet keeps 15 digits. */
#define FIRST_ROUNDED_COUNT 1000000000000000u

typedef struct thread_row {
    px_place place;
    int64_t number;
    char region[PX_MAX_CELL_BYTES + 1];
    px_values values;
} thread_row;

typedef struct kept_run {
    char node[PX_MAX_CELL_BYTES + 1];
    uint32_t cmg;
    size_t count;
    thread_row rows[];
} kept_run;

static px_cell cell_at(const px_block *block, uint32_t row, uint32_t field) {
    return px_cells_at(block->cells, row, block->records.column + field);
}

static bool holds(const px_block *block, uint32_t row, uint32_t field, const char *text) {
    return px_text_equal_nocase(cell_at(block, row, field).text, text);
}

static bool is_thread(const px_block *block, uint32_t row) {
    return holds(block, row, TYPE, "FAPP-cpupa") && holds(block, row, LEVEL, "Thread");
}

static size_t count_threads(const px_block *block) {
    size_t count = 0;
    for (uint32_t i = 0; i < block->records.rows; i++)
        count += is_thread(block, block->records.row + i);
    return count;
}

bool px_block_is_labelled(const px_block *block) {
    return holds(block, block->label_row, TYPE, keys[TYPE]);
}

bool px_block_has_threads(const px_block *block) {
    return count_threads(block) > 0;
}

static proffx_status add_heading(px_header *header, px_cell cell, proffx_error *error) {
    px_heading *heading = &header->headings[header->column_count++];
    uint64_t code;
    *heading = (px_heading){.code = PX_NONE, .slot = PX_NONE};
    if (!*cell.text || strlen(cell.text) >= sizeof heading->name)
        return px_cell_refuse(cell, "an event's code or '-'", PX_BOOK_ADVICE, error);
    if (px_parse_hex(cell.text, &code) && code < PX_NONE) {
        heading->code = (uint32_t)code;
        snprintf(heading->name, sizeof heading->name, "0x%04x", heading->code);
    } else {
        snprintf(heading->name, sizeof heading->name, "%s", cell.text);
    }
    return PROFFX_OK;
}

static bool is_unused(const px_block *block, uint32_t field) {
    return holds(block, block->label_row, field, "-");
}

static proffx_status read_label(const px_block *block, px_header *header, proffx_error *error) {
    for (uint32_t field = 0; field < FIRST_EVENT; field++)
        if (!holds(block, block->label_row, field, keys[field]))
            return px_cell_refuse(cell_at(block, block->label_row, field), keys[field], PX_BOOK_ADVICE,
                                  error);
    for (uint32_t field = CALL; field < PX_BLOCK_WIDTH; field++)
        if (!is_unused(block, field))
            PX_TRY(add_heading(header, cell_at(block, block->label_row, field), error));
    header->time_column = TIMER - CALL;
    header->cycles_column = CYCLES - CALL;
    return PROFFX_OK;
}

static proffx_status read_id(px_cell cell, uint32_t *id, proffx_error *error) {
    uint64_t value;
    if (!px_cell_count(cell, &value) || value > PX_MAX_ID)
        return px_cell_refuse(cell, "a spawn, process or thread number", PX_BOOK_ADVICE, error);
    *id = (uint32_t)value;
    return PROFFX_OK;
}

static proffx_status read_region(const px_block *block, uint32_t row, thread_row *out, proffx_error *error) {
    px_cell name = cell_at(block, row, NAME), number = cell_at(block, row, NUMBER);
    double value;
    if (!*name.text)
        return px_cell_refuse(name, "a region's name", PX_BOOK_ADVICE, error);
    if (!px_cell_real(number, &value) || value != floor(value) || fabs(value) > INT32_MAX)
        return px_cell_refuse(number, "a region's number", PX_BOOK_ADVICE, error);
    snprintf(out->region, sizeof out->region, "%s", name.text);
    out->number = (int64_t)value;
    return PROFFX_OK;
}

static proffx_status read_count(px_cell cell, int column, px_values *values, px_messages *warnings,
                                proffx_error *error) {
    if (strcmp(cell.text, "-") == 0)
        values->missing |= 1u << column;
    else if (!px_cell_count(cell, &values->counts[column]))
        return px_cell_refuse(cell, "a count", PX_BOOK_ADVICE, error);
    return values->counts[column] < FIRST_ROUNDED_COUNT ||
                   px_warn(warnings, PX_W_rounded_counts,
                           "%s has counts of more than 15 digits, which a workbook rounds", cell.file)
               ? PROFFX_OK
               : px_no_memory(error);
}

static proffx_status read_thread(const px_block *block, uint32_t row, thread_row *out, px_messages *warnings,
                                 proffx_error *error) {
    int column = 0;
    out->place.core = PX_NONE;
    out->values.line = row;
    PX_TRY(read_id(cell_at(block, row, SPAWN), &out->place.spawn, error));
    PX_TRY(read_id(cell_at(block, row, PROCESS), &out->place.process, error));
    PX_TRY(read_id(cell_at(block, row, THREAD), &out->place.thread, error));
    for (uint32_t field = CALL; field < PX_BLOCK_WIDTH; field++)
        if (!is_unused(block, field))
            PX_TRY(read_count(cell_at(block, row, field), column++, &out->values, warnings, error));
    return read_region(block, row, out, error);
}

proffx_status px_block_read(const px_block *block, px_stored_run *run, proffx_error *error) {
    PX_TRY(read_label(block, &run->header, error));
    kept_run *kept = run->details = calloc(1, sizeof *kept + count_threads(block) * sizeof *kept->rows);
    if (!kept)
        return px_no_memory(error);
    snprintf(kept->node, sizeof kept->node, "%s", block->node);
    kept->cmg = block->cmg;
    for (uint32_t row = block->records.row; row < block->records.row + block->records.rows; row++)
        if (is_thread(block, row))
            PX_TRY(read_thread(block, row, &kept->rows[kept->count++], &run->header.warnings, error));
    return PROFFX_OK;
}

double px_block_measured_hz(const px_stored_run *run) {
    const kept_run *kept = run->details;
    double most = 0;
    for (size_t i = 0; i < kept->count; i++) {
        const uint64_t *counts = kept->rows[i].values.counts;
        if (counts[TIMER - CALL])
            most = PX_MAX(most, (double)counts[CYCLES - CALL] / (double)counts[TIMER - CALL]);
    }
    return most * run->header.ticks_per_second;
}

static proffx_status add_row(px_builder *builder, const kept_run *kept, const thread_row *row,
                             proffx_error *error) {
    uint32_t region, group;
    PX_TRY(px_builder_region(builder, row->region, strlen(row->region), row->number, row->place.spawn,
                             &region, error));
    PX_TRY(px_builder_group(builder, region, row->place.process, row->values.line, &group, error));
    PX_TRY(px_builder_row(builder, group, row->place.thread, &row->values, error));
    return px_builder_place(builder, row->place, kept->node, kept->cmg, row->values.line, error);
}

proffx_status px_block_read_rows(const px_stored_run *run, const px_read_options *options, px_rows **rows,
                                 proffx_error *error) {
    const kept_run *kept = run->details;
    proffx_status status = PROFFX_OK;
    px_builder builder;
    *rows = NULL;
    px_builder_init(&builder, run->sources->name, &run->header, options->filter);
    for (size_t i = 0; status == PROFFX_OK && i < kept->count; i++)
        status = add_row(&builder, kept, &kept->rows[i], error);
    if (status == PROFFX_OK)
        status = px_assemble(&builder, 1, &(px_promises){.numbered = true, .advice = PX_BOOK_ADVICE}, 1, rows,
                             error);
    px_builder_clear(&builder);
    return status;
}
