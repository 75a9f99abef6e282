/* fipp's tables of procedures, loops and lines. Their columns vary, so the heading decides. */
#include "formats/printed/costs.h"

#include "base/frames.h"
#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { OTHER, COST, PERCENT, SECONDS, BARRIER, MPI, NEST, KIND, EXECUTION, START, END, LINE };

static px_costs *costs_of(const px_printed_reader *reader) {
    return &reader->printed->samples.costs[reader->section->variant];
}

static int take_column(const char **at, int previous) {
    static const char *const names[] = {
        [COST] = "Cost", [PERCENT] = "%", [SECONDS] = "Operation (s)", [BARRIER] = "Barrier", [MPI] = "MPI",
        [NEST] = "Nest", [KIND] = "Kind", [EXECUTION] = "Exec",        [START] = "Start",     [END] = "End",
        [LINE] = "Line"};
    for (int column = COST; column <= LINE; column++)
        if (px_printed_take(at, names[column]))
            return column == PERCENT && previous != COST ? OTHER : column;
    px_printed_field(at);
    px_printed_take(at, "(s)");
    *at += strspn(*at, " \t");
    return OTHER;
}

proffx_status px_costs_heading(px_printed_reader *reader, const char *upper, const char *lower) {
    unsigned present = 0;
    const char *at = lower;
    (void)upper;
    for (int column = OTHER; *at && reader->column_count < PX_PRINTED_COLUMNS; present |= 1u << column)
        reader->columns[reader->column_count++] = column = take_column(&at, column);
    reader->mpi_table = !(present & 1u << COST);
    if (!*at && (!reader->mpi_table || present & 1u << MPI)) {
        reader->passing_over = reader->spawned;
        return PROFFX_OK;
    }
    reader->passing_over = true;
    return reader->spawned
               ? PROFFX_OK
               : px_printed_note(reader, "passed over a table with the unknown heading '%.100s'", lower);
}

static proffx_status read_field(px_printed_reader *reader, int column, px_field field, px_cost *row,
                                double *percent) {
    switch (column) {
    case COST:
        return px_printed_count(reader, field, PX_MAX_COST, &row->cost);
    case BARRIER:
        return px_printed_count(reader, field, PX_MAX_COST, &row->barrier);
    case MPI:
        return px_printed_count(reader, field, PX_MAX_COST, &row->mpi);
    case PERCENT:
        return px_printed_real(reader, field, percent);
    case SECONDS:
        return px_printed_real(reader, field, &row->seconds);
    case NEST:
        return px_printed_id(reader, field, &row->nest);
    case START:
    case LINE:
        return px_printed_id(reader, field, &row->start);
    case END:
        return px_printed_id(reader, field, &row->end);
    case KIND:
    case EXECUTION:
        return px_field_is(field, "--")
                   ? PROFFX_OK
                   : px_printed_name(reader, field, column == KIND ? &row->kind : &row->execution);
    default:
        return PROFFX_OK;
    }
}

static uint64_t identity(const px_cost *row) {
    return px_mix(px_pair(row->name, row->nest)) ^ px_pair(row->start, row->end);
}

static proffx_status open_block(px_printed_reader *reader, const px_cost *total) {
    px_costs *costs = costs_of(reader);
    uint64_t key = px_scope_key(reader->scope);
    if (px_map_get(&reader->blocks_seen, key) == (uint32_t)reader->section->variant)
        return px_printed_fail(reader,
                               "this section has a table for the same process or thread already; write the "
                               "report again");
    if (!px_map_put(&reader->blocks_seen, key, (uint32_t)reader->section->variant) ||
        !PX_RESERVE(costs->blocks, costs->block_capacity, costs->block_count + 1))
        return px_no_memory(reader->error);
    costs->blocks[costs->block_count++] = (px_cost_block){reader->scope, *total, costs->row_count, 0, 0};
    reader->block_open = true;
    reader->itemised = 0;
    px_map_clear(&reader->cost_rows);
    return PROFFX_OK;
}

/* Once the MPI table's rows make up its total, the rows that it leaves out have no MPI cost. */
static void settle_mpi(const px_printed_reader *reader) {
    px_costs *costs = costs_of(reader);
    const px_cost_block *block = &costs->blocks[costs->block_count - 1];
    for (size_t i = block->first;
         reader->mpi_left == 0 && !costs->of_costliest_thread && i < block->first + block->count; i++)
        costs->rows[i].mpi = px_count_or_zero(costs->rows[i].mpi);
}

static bool index_rows(px_printed_reader *reader, const px_cost_block *block) {
    for (size_t i = block->first; i < block->first + block->count; i++)
        if (!px_map_put(&reader->cost_rows, identity(&costs_of(reader)->rows[i]), (uint32_t)i))
            return false;
    return true;
}

/* The MPI table follows the cost table of its scope, with or without a banner between them. */
static proffx_status open_mpi_table(px_printed_reader *reader, const px_cost *total) {
    px_costs *costs = costs_of(reader);
    px_cost_block *block = costs->block_count ? &costs->blocks[costs->block_count - 1] : NULL;
    reader->passing_over = !block || px_compare_scopes(&block->scope, &reader->scope) != 0;
    if (reader->passing_over)
        return px_printed_note(reader, "passed over an MPI table that does not follow its cost table");
    block->total.mpi = total->mpi;
    reader->mpi_left = total->mpi;
    settle_mpi(reader);
    return reader->cost_rows.count || index_rows(reader, block) ? PROFFX_OK : px_no_memory(reader->error);
}

/* The first row of a table is the total of its banner's scope. */
static proffx_status read_total(px_printed_reader *reader, const px_cost *total, const char *name) {
    px_scope banner = reader->scope;
    bool found, scoped = reader->scoped;
    PX_TRY(px_printed_scope(reader, name, &found));
    if (!found || (scoped && px_scope_key(banner) != px_scope_key(reader->scope)))
        return px_printed_fail(reader,
                               "expected the total of the application, process or thread that the banner "
                               "names; write the report again");
    return reader->mpi_table ? open_mpi_table(reader, total) : open_block(reader, total);
}

static proffx_status add_mpi_only(px_printed_reader *reader, const px_cost *row) {
    px_costs *costs = costs_of(reader);
    if (!px_costs_add_row(costs, *row))
        return px_no_memory(reader->error);
    costs->blocks[costs->block_count - 1].mpi_only_count++;
    return PROFFX_OK;
}

static proffx_status add_mpi(px_printed_reader *reader, const px_cost *row) {
    px_cost *rows = costs_of(reader)->rows;
    uint32_t index = px_map_get(&reader->cost_rows, identity(row));
    if (row->mpi == PX_NO_COUNT)
        return PROFFX_OK;
    if (index != PX_NONE && rows[index].name == row->name)
        rows[index].mpi = px_count_or_zero(rows[index].mpi) + row->mpi;
    else if (row->mpi)
        PX_TRY(add_mpi_only(reader, row));
    reader->mpi_left -= row->mpi;
    if (row->mpi)
        settle_mpi(reader);
    return PROFFX_OK;
}

static proffx_status add_row(px_printed_reader *reader, const px_cost *row, double percent) {
    px_costs *costs = costs_of(reader);
    px_cost_block *block = &costs->blocks[costs->block_count - 1];
    if (!px_costs_add_row(costs, *row))
        return px_no_memory(reader->error);
    block->count++;
    reader->itemised += row->cost;
    if (reader->itemised > PX_MAX_COST)
        return px_printed_limit(reader, "the table's costs add up to more than the limit of 10^15");
    double share = 100 * (double)row->cost / (double)PX_MAX(block->total.cost, 1);
    if (!costs->of_costliest_thread && fabs(share - percent) > 0.06)
        return px_printed_note(reader,
                               "the cost and its percentage do not fit the total; the file may be damaged");
    return PROFFX_OK;
}

proffx_status px_costs_row(px_printed_reader *reader, const char *line) {
    px_field fields[PX_PRINTED_COLUMNS];
    px_cost row = {PX_NONE, PX_NONE,     PX_NONE,     PX_NONE,     PX_NONE,
                   PX_NONE, PX_NO_COUNT, PX_NO_COUNT, PX_NO_COUNT, NAN};
    double percent = NAN;
    const char *name;
    PX_TRY(px_printed_split(reader, line, fields, &name));
    for (int i = 0; i < reader->column_count; i++)
        PX_TRY(read_field(reader, reader->columns[i], fields[i], &row, &percent));
    if (!reader->mpi_table && row.cost == PX_NO_COUNT)
        return px_printed_fail(reader, "the row has no cost; write the report again");
    if (reader->table_rows == 0)
        return read_total(reader, &row, name);
    name = *name ? name : PX_UNNAMED;
    PX_TRY(px_printed_name(reader, (px_field){name, strlen(name)}, &row.name));
    return reader->mpi_table ? add_mpi(reader, &row) : add_row(reader, &row, percent);
}

proffx_status px_costs_close(px_printed_reader *reader) {
    const px_costs *costs = costs_of(reader);
    bool too_much = reader->block_open && !costs->of_costliest_thread &&
                    reader->itemised > costs->blocks[costs->block_count - 1].total.cost;
    reader->block_open = false;
    return too_much
               ? px_printed_note(reader,
                                 "the rows of the last table add up to more than its total; the file may "
                                 "be damaged")
               : PROFFX_OK;
}
