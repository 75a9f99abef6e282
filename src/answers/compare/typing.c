#include "answers/compare/typing.h"

#include <math.h>
#include <string.h>

typedef struct column {
    px_cell_text *first, *end;
} column;

/* The first cell from `cell` on that has a value, or NULL. */
static px_cell_text *filled(px_cell_text *cell, column values) {
    while (cell && cell < values.end && !cell->text)
        cell++;
    return cell < values.end ? cell : NULL;
}

/* Groups of digits between blanks are a list, unless some value shows that they are thousands. */
static void settle_groups(column values) {
    bool thousands = false;
    for (px_cell_text *cell = filled(values.first, values); cell; cell = filled(cell + 1, values))
        thousands |= cell->read.thousands;
    for (px_cell_text *cell = filled(values.first, values); cell; cell = filled(cell + 1, values)) {
        if (thousands)
            cell->read.list_sign = 0;
        if (cell->read.list_sign == ' ')
            cell->read.number = NAN;
    }
}

/* Returns how many values are then no numbers. A path always has a decimal point. */
static size_t read_numbers(column values, char point) {
    size_t faults = 0;
    for (px_cell_text *cell = values.first; cell < values.end; cell++)
        cell->read = px_read_notation(cell->text ? cell->text : "", (char)(cell->line ? point : '.'));
    settle_groups(values);
    for (px_cell_text *cell = filled(values.first, values); cell; cell = filled(cell + 1, values))
        faults += isnan(cell->read.number) != 0;
    return faults;
}

/* Both notations fit the whole column. A point is taken at its word, except between the semicolons that go
 * with decimal commas. */
static proffx_status refuse_ambiguity(column values, const char *name, char delimiter, proffx_error *error) {
    for (px_cell_text *cell = filled(values.first, values); cell; cell = filled(cell + 1, values))
        if (cell->line && cell->read.number != px_read_notation(cell->text, ',').number &&
            (strchr(cell->text, ',') || delimiter == ';'))
            return px_fail_at(error, PROFFX_ERROR_INPUT, cell->file, cell->line,
                              "%.100s: '%s' may have decimals or a thousands separator; write it without the "
                              "separator, or with a fourth decimal",
                              name, cell->text);
    return PROFFX_OK;
}

/* The zero of 4.10 is no padding if 4.9 stands beside it, nor that of 0.10 beside 0.1. */
static bool is_version(px_notation read, column values) {
    for (px_cell_text *cell = filled(values.first, values); cell; cell = filled(cell + 1, values))
        if (cell->read.decimals && cell->read.decimals < read.decimals &&
            (read.version || cell->read.number == read.number))
            return true;
    return false;
}

static const px_cell_text *find_version(column values) {
    for (px_cell_text *cell = filled(values.first, values); cell; cell = filled(cell + 1, values))
        if (cell->read.lossy && cell->read.decimals && is_version(cell->read, values))
            return cell;
    return NULL;
}

static void find_fault(px_parameter *parameter, column values) {
    size_t count = 0, sure = 0;
    for (px_cell_text *cell = filled(values.first, values); cell; cell = filled(cell + 1, values)) {
        count++;
        sure += !isnan(cell->read.number) && !cell->read.list_sign;
        if (!parameter->fault && isnan(cell->read.number))
            parameter->fault = cell;
    }
    const px_cell_text *version = find_version(values);
    parameter->mistyped = parameter->fault && !version && 2 * sure >= count;
    parameter->fault = parameter->fault ? parameter->fault : version;
}

static proffx_type type_of(column values) {
    proffx_type type = PROFFX_TYPE_I64;
    for (px_cell_text *cell = filled(values.first, values); cell; cell = filled(cell + 1, values)) {
        if (cell->read.lossy || cell->read.list_sign)
            return PROFFX_TYPE_STRING;
        if (cell->read.number != floor(cell->read.number) || fabs(cell->read.number) > 0x1p53)
            type = PROFFX_TYPE_F64;
    }
    return type;
}

proffx_status px_type_parameter(px_parameter *parameter, const char *name, size_t count,
                                const px_sheet *sheet, proffx_error *error) {
    column values = {parameter->values, parameter->values + count};
    size_t by_comma = read_numbers(values, ','), by_point = read_numbers(values, '.');
    if (by_comma == 0 && by_point == 0)
        PX_TRY(refuse_ambiguity(values, name, sheet->delimiter, error));
    if (by_comma < by_point)
        read_numbers(values, ',');
    find_fault(parameter, values);
    parameter->type = parameter->fault ? PROFFX_TYPE_STRING : type_of(values);
    return PROFFX_OK;
}

proffx_status px_refuse_fault(const px_parameter *parameter, const char *name, proffx_error *error) {
    const px_cell_text *cell = parameter->fault;
    return px_fail_at(
        error, PROFFX_ERROR_INPUT, cell->file, cell->line, "%.100s: '%.100s' %s", name, cell->text,
        !isnan(cell->read.number)
            ? "reads as a version, beside values with fewer decimals; for a number, drop its last zeros"
        : parameter->mistyped
            ? "is no number, unlike other values of this parameter; correct it or leave it empty. If "
              "all are names, start each with a letter"
            : "is no number, so no formula can use this parameter; give each number a parameter of "
              "its own, without blanks or a unit");
}
