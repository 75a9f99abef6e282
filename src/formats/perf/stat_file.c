#include "formats/perf/stat_file.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

#define STARTED "# started on "
#define HEADING "Performance counter stats for "
#define AGAIN "; copy the file again, or run perf stat again"

enum { MOST_EVENTS = 512, MOST_OWNERS = 16384 };

typedef struct reader {
    px_lines lines;
    px_stat_block block;
    bool in_table; /* below a heading of the aligned layout */
    bool unended;  /* and its last line is yet to come */
    size_t blocks;
    px_stat_visit visit;
    void *context;
    proffx_error *error;
} reader;

static bool is_interval_heading(const char *line) {
    return *line == '#' && px_text_starts(line + strspn(line, "# "), "time ") && strstr(line, " counts ") &&
           strstr(line, " events");
}

/* Output that has no line end joins the next count. */
static bool ends_in_count(const char *line, bool in_table, bool timed) {
    enum { LONGEST_COUNT = 400 };
    px_stat_line count;
    for (size_t end = strlen(line), at = end > LONGEST_COUNT ? end - LONGEST_COUNT : 1; at < end; at++)
        if ((line[at] == '{' || line[at] == '<' || (px_is_digit(line[at]) && !px_is_digit(line[at - 1]))) &&
            (in_table ? px_stat_parse_plain : px_stat_parse_data)(line + at, &count) &&
            (count.interval_ns || !timed))
            return true;
    return false;
}

bool px_stat_probe(const char *line) {
    return px_text_starts(line, STARTED) || px_text_starts(line, HEADING) || is_interval_heading(line) ||
           px_stat_parse_data(line, &(px_stat_line){0}) ||
           (strstr(line, "100.00") && ends_in_count(line, false, false));
}

static void clear_block(px_stat_block *block) {
    free(block->events);
    free(block->ids);
    free(block->cells);
    px_strings_clear(&block->spellings);
    px_map_clear(&block->event_of);
    px_map_clear(&block->owner_of);
    px_map_clear(&block->cell_of);
    *block = (px_stat_block){0};
}

/* Threads come and go, but all else has a line in every interval. */
static proffx_status check_block(reader *in) {
    const px_stat_block *block = &in->block;
    if (in->unended)
        return px_lines_fail(&in->lines, in->error,
                             "cut short: the counts do not end with 'seconds time elapsed'" AGAIN);
    for (size_t i = 0; block->owner != PX_STAT_THREAD && i < block->cell_count; i++)
        if (block->cells[i].lines < block->intervals)
            return px_lines_fail(&in->lines, in->error, "cut short: an interval lacks %.60s" AGAIN,
                                 block->events[block->cells[i].event].spelt);
    return PROFFX_OK;
}

static proffx_status end_block(reader *in) {
    PX_TRY(check_block(in));
    if (in->block.cell_count)
        PX_TRY(in->visit(in->context, in->lines.stream.source, &in->block, in->error));
    in->blocks += in->block.cell_count > 0;
    in->in_table = false;
    clear_block(&in->block);
    return PROFFX_OK;
}

static proffx_status find_owner(reader *in, const px_stat_line *line, uint32_t *owner) {
    px_stat_block *block = &in->block;
    if (block->cell_count && line->owner != block->owner)
        return px_lines_fail(&in->lines, in->error,
                             "this count is split in another way than those above it; give each output of "
                             "perf stat its own file");
    *owner = px_map_number(&block->owner_of, line->id);
    if (*owner == PX_NONE || !PX_RESERVE(block->ids, block->owner_capacity, block->owner_count + 1))
        return px_no_memory(in->error);
    if (*owner == MOST_OWNERS)
        return px_fail_at(in->error, PROFFX_ERROR_LIMIT, in->lines.stream.source->name, in->lines.number,
                          "more threads or CPUs than the limit of %d; let perf stat add them up",
                          MOST_OWNERS);
    if (*owner == block->owner_count)
        block->ids[block->owner_count++] = line->id;
    block->owner = line->owner;
    block->wide |= line->cpus > 1;
    return PROFFX_OK;
}

static proffx_status find_event(reader *in, uint32_t spelling, uint32_t repeat, uint32_t *event) {
    px_stat_block *block = &in->block;
    *event = px_map_number(&block->event_of, px_pair(spelling, repeat));
    if (*event == PX_NONE || !PX_RESERVE(block->events, block->event_capacity, block->event_count + 1))
        return px_no_memory(in->error);
    if (*event == MOST_EVENTS)
        return px_fail_at(in->error, PROFFX_ERROR_LIMIT, in->lines.stream.source->name, in->lines.number,
                          "more events than the limit of %d; count fewer at once", MOST_EVENTS);
    if (*event == block->event_count)
        block->events[block->event_count++] = (px_stat_event){block->spellings.items[spelling].text, 100};
    return PROFFX_OK;
}

/* The first of that owner and spelling that has had no line in this interval. */
static proffx_status find_cell(reader *in, const px_stat_line *line, px_stat_cell **cell) {
    px_stat_block *block = &in->block;
    uint32_t owner, event, spelling = px_strings_add_text(&block->spellings, line->event);
    if (spelling == PX_NONE)
        return px_no_memory(in->error);
    PX_TRY(find_owner(in, line, &owner));
    for (uint32_t repeat = 0;; repeat++) {
        PX_TRY(find_event(in, spelling, repeat, &event));
        uint32_t index = px_map_number(&block->cell_of, px_pair(event, owner));
        if (index == PX_NONE || !PX_RESERVE(block->cells, block->cell_capacity, block->cell_count + 1))
            return px_no_memory(in->error);
        if (index == block->cell_count)
            block->cells[block->cell_count++] = (px_stat_cell){.event = event, .owner = owner};
        *cell = &block->cells[index];
        if (!(*cell)->lines || (*cell)->interval != block->intervals)
            return PROFFX_OK;
    }
}

/* "<not counted>" for 100 % of the time means that its owner never ran. A summary repeats the intervals. */
static proffx_status add_line(reader *in, const px_stat_line *line) {
    px_stat_block *block = &in->block;
    px_stat_cell *cell;
    if (!line->is_count || (block->intervals && !line->interval_ns))
        return PROFFX_OK;
    if (line->interval_ns && line->interval_ns < block->elapsed_ns)
        return px_lines_fail(&in->lines, in->error,
                             "the time goes back; give each output of perf stat its own file");
    block->intervals += line->interval_ns > block->elapsed_ns;
    block->elapsed_ns = line->interval_ns;
    block->line = block->line ? block->line : in->lines.number;
    block->repeated |= line->repeated;
    PX_TRY(find_cell(in, line, &cell));
    if (__builtin_add_overflow(cell->count, line->value, &cell->count))
        return px_lines_fail(&in->lines, in->error, "the counts add up to more than 64 bits" AGAIN);
    cell->lines++;
    cell->interval = block->intervals;
    cell->counted |= line->counted;
    cell->lost |= !line->counted && (line->refused || line->percent < 100);
    if (line->counted)
        block->events[cell->event].least_percent =
            PX_MIN(block->events[cell->event].least_percent, line->percent);
    return PROFFX_OK;
}

static proffx_status take_heading(reader *in, const char *subject) {
    if (in->block.intervals)
        return PROFFX_OK;
    if (in->block.cell_count || in->unended)
        PX_TRY(end_block(in));
    if (*subject == '\'')
        snprintf(in->block.program, sizeof in->block.program, "%.*s", (int)strcspn(subject + 1, " '"),
                 subject + 1);
    in->in_table = in->unended = true;
    return PROFFX_OK;
}

/* A derived figure can have a line of its own, with the fields of the count left empty. */
static bool looks_like_count(const char *line) {
    enum { GAP = 40 }; /* wider than the room that an event's name leaves */
    static const char *const gaps[] = {",,,", ";;;", "\t\t\t", "|||"};
    const char *figure = strchr(line, '#');
    for (size_t i = 0; i < PX_COUNT(gaps); i++)
        if (strstr(line, gaps[i]))
            return false;
    if (figure && figure - line > GAP && strspn(figure - GAP, " ") == GAP)
        return false;
    return px_is_digit(*line) || *line == '<' || px_text_starts(line, "CPU") || strstr(line, "counter-value");
}

static proffx_status refuse_joined(reader *in) {
    return px_lines_fail(
        &in->lines, in->error,
        "other text stands before this count; keep the program's output apart with perf stat -o FILE");
}

/* Where the program's own output can stand among the lines, only the last one can be told to be damaged. */
static proffx_status take_other(reader *in, const char *line) {
    bool cut = px_lines_may_be_cut(&in->lines);
    bool ours = in->unended || *in->block.date; /* only -o writes a date */
    if ((cut && in->block.cell_count) || (ours && looks_like_count(line)))
        return px_lines_fail(&in->lines, in->error, "%s: this is no count as perf stat writes them" AGAIN,
                             cut ? "cut short" : "damaged");
    return ends_in_count(line, in->in_table, in->in_table) ? refuse_joined(in) : PROFFX_OK;
}

static proffx_status take_line(reader *in, const char *line) {
    px_stat_line count;
    uint64_t elapsed_ns;
    if (px_text_starts(line, STARTED)) {
        PX_TRY(end_block(in));
        snprintf(in->block.date, sizeof in->block.date, "%s", line + strlen(STARTED));
        return PROFFX_OK;
    }
    if (px_text_starts(line, HEADING))
        return take_heading(in, line + strlen(HEADING));
    in->in_table |= is_interval_heading(line);
    if (in->in_table && px_stat_parse_elapsed(line, &elapsed_ns)) {
        in->block.elapsed_ns = in->block.intervals ? in->block.elapsed_ns : elapsed_ns;
        in->unended = false;
        return end_block(in);
    }
    /* Among intervals, the program's own output can look like a count without a time. */
    if (in->in_table
            ? px_stat_parse_plain(line, &count) && (in->unended || count.interval_ns || in->block.intervals)
            : px_stat_parse_data(line, &count))
        return !count.interval_ns && in->block.intervals && ends_in_count(line, in->in_table, true)
                   ? refuse_joined(in)
                   : add_line(in, &count);
    return *line ? take_other(in, line) : PROFFX_OK;
}

static proffx_status take_lines(reader *in) {
    for (;;) {
        char *line;
        size_t length;
        PX_TRY(px_lines_next(&in->lines, &line, &length, in->error));
        if (!line)
            break;
        while (length && px_is_blank(line[length - 1]))
            line[--length] = '\0';
        PX_TRY(take_line(in, line + strspn(line, " ")));
    }
    bool empty = !in->block.cell_count && (*in->block.date || !in->blocks);
    PX_TRY(end_block(in));
    return empty ? px_lines_fail(&in->lines, in->error,
                                 "perf stat has written no counts here: it failed, or was stopped, or had "
                                 "--metric-only; look at its messages, and run it again")
                 : PROFFX_OK;
}

proffx_status px_stat_read(const px_source *source, px_stat_visit visit, void *context, proffx_error *error) {
    reader in = {.visit = visit, .context = context, .error = error};
    proffx_status status = px_lines_open_whole(&in.lines, source, error);
    if (status == PROFFX_OK)
        status = take_lines(&in);
    px_lines_close(&in.lines);
    clear_block(&in.block);
    return status;
}
