#include "formats/xml/fapp_counters.h"

#include "base/memory.h"
#include "base/number.h"

#include <stdio.h>

void px_fapp_fixed_columns(px_header *header) {
    static const px_heading fixed[] = {
        {"Call", PX_NONE, PX_NONE}, {"CNTVCT", PX_NONE, PX_NONE}, {"PMCCNTR", PX_NONE, PX_NONE}};
    memcpy(header->headings, fixed, sizeof fixed);
    header->column_count = PX_COUNT(fixed);
    header->time_column = 1;
    header->cycles_column = 2;
}

proffx_status px_fapp_start_process(px_walk *walk, const char **attributes) {
    px_fapp_reader *reader = px_fapp_of(walk);
    reader->group = PX_NONE;
    reader->process = (px_values){0};
    return px_walk_process(walk, attributes);
}

proffx_status px_fapp_start_thread(px_walk *walk, const char **attributes) {
    px_fapp_reader *reader = px_fapp_of(walk);
    if (reader->pass != PX_FAPP_ROWS && reader->knows_events) {
        px_xml_skip(walk->xml);
        return PROFFX_OK;
    }
    reader->thread = (px_values){.missing = UINT32_MAX, .line = px_xml_line(walk->xml)};
    reader->column = PX_CALLS_COLUMN;
    reader->taken = 0;
    return px_walk_thread(walk, attributes);
}

static proffx_status read_heading(px_walk *walk, px_field name, px_heading *heading) {
    uint64_t code;
    *heading = (px_heading){.code = PX_NONE, .slot = PX_NONE};
    if (name.length >= sizeof heading->name)
        return px_walk_fail(walk, "the event's name '%.60s' is too long. %s", name.text, walk->advice);
    memcpy(heading->name, name.text, name.length);
    if (px_parse_hex(heading->name, &code) && code < PX_NONE) {
        heading->code = (uint32_t)code;
        snprintf(heading->name, sizeof heading->name, "0x%04x", heading->code);
    } else if (px_is_digit(*name.text) && strspn(name.text, "0123456789abcdefABCDEF") == name.length) {
        return px_walk_fail(
            walk,
            "the event '%s' has no 0x, so its number could be decimal or hexadecimal; use the "
            "output of fapppx -tcsv",
            heading->name);
    }
    return PROFFX_OK;
}

static bool is_free(const px_fapp_reader *reader, int column) {
    return !(reader->taken >> column & 1);
}

/* An event can be in two slots, so it gets the first of its columns that the thread has not used. */
static proffx_status find_column(px_walk *walk, px_field name) {
    px_fapp_reader *reader = px_fapp_of(walk);
    px_header *own = &reader->environment.header;
    const px_header *header = reader->columns;
    px_heading heading;
    PX_TRY(read_heading(walk, name, &heading));
    int column = 1;
    while (column < header->column_count &&
           !(is_free(reader, column) && px_text_equal_nocase(header->headings[column].name, heading.name)))
        column++;
    if (column == header->column_count && reader->knows_events)
        return px_walk_fail(
            walk,
            "thread %u of process %u has the event %s, which the first thread has not, or not as often. %s",
            walk->thread, walk->process, heading.name, walk->advice);
    if (column == PX_MAX_COLUMNS)
        return px_walk_limit(walk, "more events than the limit of %d", PX_MAX_COLUMNS - 3);
    if (column == header->column_count)
        own->headings[own->column_count++] = heading;
    reader->column = column;
    snprintf(reader->spellings[column], sizeof reader->spellings[column], "%.*s", (int)name.length,
             name.text);
    return PROFFX_OK;
}

/* Threads list their events alike, so the next column is tried first. */
static proffx_status start_event(px_walk *walk, const char **attributes) {
    px_fapp_reader *reader = px_fapp_of(walk);
    px_field name;
    PX_TRY(px_walk_needed(walk, attributes, "name", &name));
    int next = reader->column + 1;
    if (next < reader->columns->column_count && is_free(reader, next) &&
        px_field_is(name, reader->spellings[next]))
        reader->column = next;
    else if (px_walk_is_missing(name))
        reader->column = PX_CALLS_COLUMN;
    else
        PX_TRY(find_column(walk, name));
    reader->taken |= 1u << reader->column;
    return PROFFX_OK;
}

static proffx_status store(px_walk *walk, int column, px_field text) {
    px_values *values = &px_fapp_of(walk)->thread;
    if (px_walk_is_missing(text))
        return PROFFX_OK;
    values->missing &= ~(1u << column);
    return px_walk_count(walk, text, UINT64_MAX, &values->counts[column]);
}

static proffx_status read_calls(px_walk *walk, px_field text) {
    return store(walk, PX_CALLS_COLUMN, text);
}

/* A slot that is not used has no column. */
static proffx_status read_event(px_walk *walk, px_field text) {
    int column = px_fapp_of(walk)->column;
    return column == PX_CALLS_COLUMN ? PROFFX_OK : store(walk, column, text);
}

static proffx_status end_events(px_walk *walk) {
    px_fapp_reader *reader = px_fapp_of(walk);
    if (reader->taken == 0)
        return PROFFX_OK;
    for (int i = 1; i < reader->columns->column_count; i++)
        if (is_free(reader, i))
            return px_walk_fail(walk, "thread %u of process %u has no event %s. %s", walk->thread,
                                walk->process, reader->columns->headings[i].name, walk->advice);
    return px_fapp_learn(reader, &reader->knows_events);
}

static const px_element events[] = {{"event", PX_ANY_NUMBER, .start = start_event, .value = read_event}, {0}};

const px_element px_fapp_thread_elements[] = {
    {"call_count", .value = read_calls},
    {"cpupa", .children = events, .end = end_events},
    {0},
};

static proffx_status enter_group(px_fapp_reader *reader) {
    const px_walk *walk = &reader->environment.walk;
    px_builder *builder = reader->environment.builder;
    uint32_t region;
    PX_TRY(px_builder_region(builder, reader->region.bytes, reader->region.length, reader->region_number,
                             walk->spawn, &region, walk->error));
    reader->process.line = reader->thread.line;
    return px_builder_group(builder, region, walk->process, reader->thread.line, &reader->group, walk->error);
}

proffx_status px_fapp_end_thread(px_walk *walk) {
    px_fapp_reader *reader = px_fapp_of(walk);
    int count = reader->columns->column_count;
    if (reader->pass != PX_FAPP_ROWS)
        return PROFFX_OK;
    if (reader->group == PX_NONE)
        PX_TRY(enter_group(reader));
    reader->thread.missing &= UINT32_MAX >> (PX_MAX_COLUMNS - count);
    reader->process.missing |= reader->thread.missing;
    for (int i = 0; i < count; i++)
        reader->process.counts[i] += reader->thread.counts[i];
    return px_builder_row(reader->environment.builder, reader->group, walk->thread, &reader->thread,
                          walk->error);
}

/* The file has no totals, but the model takes its sums from them. */
proffx_status px_fapp_end_process(px_walk *walk) {
    px_fapp_reader *reader = px_fapp_of(walk);
    return reader->group == PX_NONE
               ? PROFFX_OK
               : px_builder_total(reader->environment.builder, reader->group, &reader->process, walk->error);
}
