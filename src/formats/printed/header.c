#include "formats/printed/header.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

static proffx_status keep(px_printed_reader *reader, char **place, const char *text) {
    free(*place);
    *place = strdup(text);
    return *place ? PROFFX_OK : px_no_memory(reader->error);
}

/* "Process 0 - 7  2000 (MHz)" or "Process 7  2000 (MHz)". There is a line for each clock. */
static proffx_status read_frequency(px_printed_reader *reader, const char *text) {
    px_printed *printed = reader->printed;
    uint32_t first = PX_NONE, last;
    double clock = NAN;
    bool spawned = false;
    if (px_printed_take(&text, "Process"))
        PX_TRY(px_printed_id(reader, px_printed_field(&text), &first));
    last = first;
    /* A dash before "(MHz)" is a missing clock, not a range. */
    const char *after = text;
    if (!px_printed_take(&after, "- (MHz)") && px_printed_take(&text, "-"))
        PX_TRY(px_printed_id(reader, px_printed_field(&text), &last));
    if (first == PX_NONE || last == PX_NONE || last < first)
        return px_printed_fail(reader,
                               "expected 'Process FIRST - LAST  CLOCK (MHz)'; write the report again");
    while (*text) {
        if (px_printed_take(&text, "( Spawn")) {
            spawned = !px_field_is(px_printed_field(&text), "0)");
            continue;
        }
        px_field field = px_printed_field(&text);
        if (px_printed_take(&text, "(MHz)") && !px_field_is(field, "-"))
            PX_TRY(px_printed_real(reader, field, &clock));
    }
    /* fapp averages each spawn apart, so the application's rows are of the first processes alone. */
    if (spawned && !printed->sampled)
        return px_printed_note_spawn(reader);
    bool agrees = printed->process_count == 0 || clock == reader->header->clock_mhz;
    reader->header->clock_mhz = agrees && clock > 0 ? clock : 0;
    printed->process_count += (uint64_t)last - first + 1;
    if (printed->process_count > PX_MAX_ID + UINT64_C(1))
        return px_printed_limit(reader, "more processes than the limit of %llu", PX_MAX_ID + 1ULL);
    if (!spawned) {
        printed->first_process = PX_MIN(printed->first_process, first);
        printed->last_process = PX_MAX(printed->last_process, last);
    }
    return PROFFX_OK;
}

/* fapp puts the number of threads last: "MPI & Thread (AUTO)  8". */
static proffx_status read_program_type(px_printed_reader *reader, const char *text) {
    PX_TRY(keep(reader, &reader->header->program_type, text));
    char *type = reader->header->program_type, *end = type + strlen(type), *digits = end;
    reader->printed->threaded = px_text_contains(type, "Thread");
    while (digits > type && px_is_digit(digits[-1]))
        digits--;
    if (digits == end || digits == type || !px_is_blank(digits[-1]))
        return PROFFX_OK;
    PX_TRY(px_printed_id(reader, (px_field){digits, (size_t)(end - digits)}, &reader->printed->thread_count));
    while (digits > type && px_is_blank(digits[-1]))
        *--digits = '\0';
    return PROFFX_OK;
}

static proffx_status read_interval(px_printed_reader *reader, const char *text) {
    double interval;
    PX_TRY(px_printed_real(reader, px_printed_field(&text), &interval));
    reader->printed->samples.sample_ms = interval > 0 && px_printed_take(&text, "(ms)") ? interval : NAN;
    return PROFFX_OK;
}

/* "(48, 54, 32)" */
static void read_shape(px_printed *printed, const char *text) {
    uint64_t nodes = 1, side;
    for (size_t digits; *(text += strcspn(text, "0123456789")); text += digits) {
        digits = strspn(text, "0123456789");
        if (px_parse_count(text, digits, &side) || side > PX_MAX_ID || nodes > PX_MAX_ID)
            return;
        printed->node_count = nodes *= PX_MAX(side, 1);
    }
}

static proffx_status read_item(px_printed_reader *reader, const char *line) {
    if (px_printed_take(&line, "Measured time :"))
        return keep(reader, &reader->header->measured_time, line);
    if (px_printed_take(&line, "Type of program :"))
        return read_program_type(reader, line);
    if (px_printed_take(&line, "Average at sampling interval :"))
        return read_interval(reader, line);
    if (px_printed_take(&line, "Virtual coordinate :")) {
        read_shape(reader->printed, line);
        return PROFFX_OK;
    }
    /* Further frequency lines need not repeat the key. */
    bool keyed = px_printed_take(&line, "CPU frequency :");
    px_printed_take(&line, ":");
    return keyed || (px_text_starts(line, "Process") && strstr(line, "(MHz)")) ? read_frequency(reader, line)
                                                                               : PROFFX_OK;
}

static proffx_status read_title(px_printed_reader *reader) {
    const char *line;
    PX_TRY(px_printed_next_line(reader, &line, &reader->margin));
    const char *version = line ? strstr(line, "Version") : NULL;
    if (!version || !px_printed_take(&version, "Version"))
        return PROFFX_OK;
    reader->printed->modern = strtoul(version, NULL, 10) >= 4;
    return keep(reader, &reader->header->profiler_version, version);
}

static proffx_status refuse_csv(px_printed_reader *reader) {
    const char *tool = reader->printed->sampled ? "fipp" : "fapp";
    return px_fail_at(reader->error, PROFFX_ERROR_NO_PROFILE, reader->lines.stream.source->name, 1,
                      "the layout of this %s CSV is not known; write it again with %spx -txml, or -ttext",
                      tool, tool);
}

static void add_to_warning(px_buffer *warning, const char *line) {
    line += strspn(line, "*- \t");
    if (*line && !px_text_starts(line, "Warning message") && warning->length < 600)
        px_buffer_printf(warning, " %.300s", line);
}

static proffx_status read_items(px_printed_reader *reader, px_buffer *warning) {
    for (size_t items = 0;;) {
        const char *line;
        PX_TRY(px_printed_next_line(reader, &line, NULL));
        if (!line)
            return px_printed_fail(reader, "the report is cut short in its header; copy or write it again");
        reader->rule_length = strlen(line);
        if (px_printed_is_rule(line, '_'))
            return PROFFX_OK;
        if (*line && items++ == 0 && strcspn(line, ",;\"") < strcspn(line, ":"))
            return refuse_csv(reader);
        if (px_text_starts(line, "**"))
            add_to_warning(warning, line);
        else
            PX_TRY(read_item(reader, line));
    }
}

proffx_status px_printed_read_header(px_printed_reader *reader) {
    px_buffer warning = {0};
    PX_TRY(read_title(reader));
    proffx_status status = read_items(reader, &warning);
    if (status == PROFFX_OK &&
        (warning.failed || (warning.length && !px_warn(&reader->header->warnings, PX_W_profiler_warns,
                                                       "the profiler warns:%s", px_buffer_text(&warning)))))
        status = px_no_memory(reader->error);
    px_buffer_clear(&warning);
    if (status == PROFFX_OK && reader->printed->first_process == PX_NONE)
        return px_printed_fail(reader,
                               "the header has no 'CPU frequency' line, which gives the job's processes; "
                               "write the report again");
    return status;
}
