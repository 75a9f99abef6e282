/* The tables of times and of performance monitors. */
#include "formats/printed/figures.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

/* Columns that are not one fixed figure. */
enum { KIND = PX_FIGURE_COUNT, ELAPSED, PEAK_OF_PREVIOUS };

static const char *const kinds[] = {"AVG", "MAX", "MIN"};

/* Each `upper` is looked for in the line above, after the last one found. */
static const struct {
    const char *upper, *lower;
    int column;
} headings[] = {
    {"", "Kind", KIND},
    {"", "Elapsed (s)", ELAPSED},
    {"Execution", "time (s)", ELAPSED},
    {"", "User (s)", PX_FIGURE_USER},
    {"", "System (s)", PX_FIGURE_SYSTEM},
    {"", "Call", PX_FIGURE_CALLS},
    {"", "MFLOPS", PX_FIGURE_MFLOPS},
    {"", "GFLOPS", PX_FIGURE_GFLOPS},
    {"", "MFLOPS/PEAK (%)", PX_FIGURE_PEAK},
    {"", "MIPS", PX_FIGURE_MIPS},
    {"", "GIPS", PX_FIGURE_GIPS},
    {"", "MIPS/PEAK (%)", PX_FIGURE_MIPS_PEAK},
    {"", "IPC", PX_FIGURE_IPC},
    {"", "SIMD (%)", PX_FIGURE_SIMD},
    {"Mem", "_chip (GB/s)", PX_FIGURE_MEMORY},
    {"Mem", "(GB/s)", PX_FIGURE_MEMORY},
    {"", "/PEAK (%)", PEAK_OF_PREVIOUS},
    {"", "peak ratio (%)", PEAK_OF_PREVIOUS},
    {"Effective", "instruction", PX_FIGURE_INSTRUCTIONS},
    {"Floating", "operation", PX_FIGURE_FLOP},
    {"SIMD", "rate (%)", PX_FIGURE_SIMD},
    {"SVE", "rate (%)", PX_FIGURE_SVE},
};

/* PX_NO_COLUMN if the next heading is not known. */
static int take_column(const px_printed_reader *reader, const char **upper, const char **lower) {
    int previous = reader->column_count ? reader->columns[reader->column_count - 1] : PX_NO_COLUMN;
    for (size_t i = 0; i < PX_COUNT(headings); i++) {
        const char *above = strstr(*upper, headings[i].upper);
        if (!above || !px_printed_take(lower, headings[i].lower))
            continue;
        *upper = above + strlen(headings[i].upper);
        if (headings[i].column != PEAK_OF_PREVIOUS)
            return headings[i].column == ELAPSED ? reader->section->variant : headings[i].column;
        if (previous == PX_FIGURE_MEMORY)
            return PX_FIGURE_MEMORY_PEAK;
        return previous == PX_FIGURE_GFLOPS || previous == PX_FIGURE_MFLOPS ? PX_FIGURE_PEAK : PX_NO_COLUMN;
    }
    return PX_NO_COLUMN;
}

proffx_status px_figures_close(px_printed_reader *reader) {
    return reader->next_statistic == PX_MEAN
               ? PROFFX_OK
               : px_printed_fail(reader, "a %s row is missing above this line; write the report again",
                                 kinds[reader->next_statistic]);
}

proffx_status px_figures_heading(px_printed_reader *reader, const char *upper, const char *lower) {
    PX_TRY(px_figures_close(reader));
    for (const char *at = lower; *at;) {
        int column = take_column(reader, &upper, &at);
        if (column == PX_NO_COLUMN || reader->column_count == PX_PRINTED_COLUMNS ||
            (column == KIND && reader->column_count)) {
            reader->passing_over = true;
            return px_printed_note(reader, "passed over a table with the unknown heading '%.100s'", lower);
        }
        reader->columns[reader->column_count++] = column;
    }
    return PROFFX_OK;
}

static proffx_status number_key(px_printed_reader *reader, px_map *map, uint64_t key, uint32_t *index) {
    *index = px_map_number(map, key);
    return *index != PX_NONE ? PROFFX_OK : px_no_memory(reader->error);
}

/* Mostly it is the one after the last. */
static proffx_status number_region(px_printed_reader *reader, uint32_t label, int64_t number,
                                   uint32_t *region) {
    const px_printed *printed = reader->printed;
    uint32_t numbering;
    *region = ++reader->last_region;
    if (*region < printed->region_count && printed->regions[*region].number == number &&
        printed->regions[*region].name == printed->names.items[label].text)
        return PROFFX_OK;
    PX_TRY(number_key(reader, &reader->numbers, (uint64_t)number, &numbering));
    PX_TRY(number_key(reader, &reader->regions, px_pair(label, numbering), region));
    reader->last_region = *region;
    return PROFFX_OK;
}

proffx_status px_figures_region(px_printed_reader *reader, px_field name, int64_t number, uint32_t *region) {
    px_printed *printed = reader->printed;
    uint32_t label = px_strings_add_next(&printed->names, &reader->last_label, name.text, name.length);
    if (label == PX_NONE)
        return px_no_memory(reader->error);
    PX_TRY(number_region(reader, label, number, region));
    if (*region < printed->region_count)
        return PROFFX_OK;
    if (*region == PX_MAX_REGIONS)
        return px_printed_limit(reader, "more regions than the limit of %d", PX_MAX_REGIONS);
    if (!PX_RESERVE(printed->regions, reader->region_capacity, printed->region_count + 1))
        return px_no_memory(reader->error);
    printed->regions[printed->region_count++] =
        (px_region){.name = printed->names.items[label].text, .number = number, .appearance = *region};
    return PROFFX_OK;
}

/* Where the text ends, if a last "(Spawn n)" is left aside. */
static const char *before_spawn(const char *text, bool *spawned) {
    const char *end = strrchr(text, '('), *at = end;
    if (!at || !px_printed_take(&at, "( Spawn") || strcmp(at + strspn(at, "0123456789"), ")") != 0)
        return text + strlen(text);
    *spawned |= strcmp(at, "0)") != 0;
    while (end > text && px_is_blank(end[-1]))
        end--;
    return end;
}

proffx_status px_figures_read_region(px_printed_reader *reader, const char *text, uint32_t *region) {
    bool spawned = reader->spawned;
    const char *end = before_spawn(text, &spawned), *last = end;
    *region = PX_NONE;
    if (spawned)
        return px_printed_note_spawn(reader);
    while (last > text && !px_is_blank(last[-1]))
        last--;
    px_field name = {text, (size_t)(last - text)};
    while (name.length && px_is_blank(text[name.length - 1]))
        name.length--;
    uint64_t size;
    bool negative = *last == '-';
    if (name.length == 0 || px_parse_count(last + negative, (size_t)(end - last) - negative, &size) ||
        size > INT64_MAX)
        return px_printed_fail(
            reader, "the row does not end with a region's name and number; write the report again");
    return px_figures_region(reader, name, negative ? -(int64_t)size : (int64_t)size, region);
}

static proffx_status find_draft(px_printed_reader *reader, uint32_t region, px_draft_figures **draft) {
    uint32_t scope, index;
    PX_TRY(number_key(reader, &reader->scopes, px_scope_key(reader->scope), &scope));
    PX_TRY(number_key(reader, &reader->draft_of, px_pair(region, scope), &index));
    if (!PX_RESERVE(reader->drafts, reader->draft_capacity, (size_t)index + 1))
        return px_no_memory(reader->error);
    if (index == reader->draft_count)
        px_draft_figures_init(&reader->drafts[reader->draft_count++], region, reader->scope);
    *draft = &reader->drafts[index];
    return PROFFX_OK;
}

static proffx_status refuse_repeat(px_printed_reader *reader, px_field field) {
    return px_printed_fail(
        reader, "%.*s contradicts an earlier row for the same process or thread; write the report again",
        (int)PX_MIN(field.length, 40), field.text);
}

/* `statistic` is PX_STATISTIC_COUNT for a row without a kind. Rows and times are repeated between tables. */
static proffx_status store(px_printed_reader *reader, px_draft_figures *draft, int figure, int statistic,
                           px_field field) {
    if (figure < PX_WHOLE_FIGURES && (statistic == PX_MOST || statistic == PX_STATISTIC_COUNT)) {
        uint64_t count, *old = &draft->row.counts[figure];
        PX_TRY(px_printed_count(reader, field, PX_NO_COUNT - 1, &count));
        if (*old != PX_NO_COUNT && *old != count)
            return refuse_repeat(reader, field);
        *old = count;
        return PROFFX_OK;
    }
    double value,
        *old = statistic == PX_STATISTIC_COUNT ? &draft->row.reals[figure] : &draft->kinds[statistic][figure];
    PX_TRY(px_printed_real(reader, field, &value));
    if (fabs(value - *old) > 2e-4 + 1e-3 * fabs(value))
        return refuse_repeat(reader, field);
    *old = isnan(*old) ? value : *old;
    return PROFFX_OK;
}

/* fapp names the scope in a banner and the region in the row; of AVG, MAX and MIN only in the first. */
static proffx_status place_fapp_row(px_printed_reader *reader, px_field first, const char *rest,
                                    uint32_t *region, int *statistic) {
    if (!reader->scoped)
        return px_printed_fail(
            reader, "the row follows no Application, Process or Thread banner; write the report again");
    if (reader->columns[0] != KIND)
        return px_figures_read_region(reader, rest, region);
    *statistic = reader->next_statistic;
    if (!px_field_is(first, kinds[*statistic]))
        return px_printed_fail(reader, "expected a %s row; write the report again", kinds[*statistic]);
    reader->next_statistic = (*statistic + 1) % PX_STATISTIC_COUNT;
    *region = reader->averaged_region;
    if (*statistic == PX_MEAN || *rest)
        PX_TRY(px_figures_read_region(reader, rest, region));
    if (*statistic != PX_MEAN && *region != reader->averaged_region)
        return px_printed_fail(reader,
                               "this row and its AVG row name different regions; write the report again");
    reader->averaged_region = *region;
    return PROFFX_OK;
}

proffx_status px_figures_row(px_printed_reader *reader, const char *line) {
    px_field fields[PX_PRINTED_COLUMNS] = {0};
    px_draft_figures *draft;
    const char *rest;
    uint32_t region = 0;
    int statistic = PX_STATISTIC_COUNT;
    bool found = true;
    PX_TRY(px_printed_split(reader, line, fields, &rest));
    PX_TRY(reader->printed->sampled ? px_printed_scope(reader, rest, &found)
                                    : place_fapp_row(reader, fields[0], rest, &region, &statistic));
    if (!found)
        return px_printed_fail(
            reader, "the row does not end with Application, Process or Thread; write the report again");
    if (reader->spawned || region == PX_NONE)
        return PROFFX_OK;
    PX_TRY(find_draft(reader, region, &draft));
    for (int i = reader->columns[0] == KIND; i < reader->column_count; i++)
        PX_TRY(store(reader, draft, reader->columns[i], statistic, fields[i]));
    return PROFFX_OK;
}
