/* paN.csv of the A64FX: field 1 is the record type, and a LABEL-<type> record names its columns. */
#include "base/memory.h"
#include "base/number.h"
#include "read/blocks.h"
#include "read/digits.h"

enum { NEWEST_CSV_VERSION = 2 };
enum { TIMER_COLUMN = 1, CYCLES_COLUMN = 2 };

/* The fields that are read, in the order in which real files have them. */
enum { LEVEL, SPAWN, PROCESS, THREAD, NAME, NUMBER, CALL, TIMER, CYCLES, COUNTER_KEYS };
enum { CORE_SPAWN, CORE_PROCESS, CORE_THREAD, CORE_NODE, CORE_CMG, CORE_CORE };
enum { TIME_SPAWN, TIME_PROCESS, TIME_NAME, TIME_NUMBER };
enum { CLOCK_SPAWN, CLOCK_FIRST, CLOCK_LAST, CLOCK_MHZ };

static const char *const counter_keys[] = {"Level",         "Spawn", "Process", "Thread",  "Region_name",
                                           "Region_number", "Call",  "CNTVCT",  "PMCCNTR", NULL};
static const char *const core_keys[] = {"Spawn", "Process", "Thread", "Node", "CMG", "Core", NULL};
static const char *const time_keys[] = {"Spawn", "Process", "Name", "Number", NULL};
static const char *const clock_keys[] = {"Spawn", "Process-start", "Process-end", "Frequency", NULL};

/* Where a record type has its fields. */
typedef struct layout {
    size_t width; /* 0 before its LABEL record */
    size_t at[COUNTER_KEYS];
    bool usual; /* the keys come first, in order */
} layout;

typedef struct counter_layout {
    layout keys;
    size_t field_of[PX_MAX_COLUMNS];
    px_heading headings[PX_MAX_COLUMNS];
    int column_count;
    bool usual; /* the usual order, with unused slots at the end only */
} counter_layout;

typedef struct reader {
    const px_header *header;
    px_record *record;
    px_builder *builder;
    layout core, time;
    counter_layout counters;
    bool seen_info;
    /* Rows come in runs of one region and process. */
    uint32_t group, process, spawn;
    int64_t number;
    px_string name;
    bool plain; /* the name can be matched byte for byte between quotes */
    px_values values;
    px_count_scanner scan_counts;
} reader;

static bool probe(const char *line) {
    return px_text_starts(line, "LABEL-");
}

static proffx_status read_layout(const px_record *record, const char *const *keys, layout *out,
                                 proffx_error *error) {
    out->usual = true;
    for (size_t k = 0; keys[k]; k++) {
        for (out->at[k] = 1; out->at[k] < record->count && !px_record_is(record, out->at[k], keys[k]);)
            out->at[k]++;
        if (out->at[k] == record->count)
            return px_record_fail(
                record, error, "%.40s has no column '%s': the file is cut short or damaged. " PX_CUT_ADVICE,
                record->fields[0].text, keys[k]);
        out->usual &= out->at[k] == 1 + k;
    }
    out->width = record->count;
    return PROFFX_OK;
}

static proffx_status expect(const px_record *record, const layout *wanted, proffx_error *error) {
    if (wanted->width == 0)
        return px_record_fail(record, error, "a %.40s record before its LABEL record. " PX_CUT_ADVICE,
                              record->fields[0].text);
    return px_record_expect(record, wanted->width, error);
}

static proffx_status add_heading(counter_layout *out, const px_record *record, size_t field,
                                 proffx_error *error) {
    const px_field *text = &record->fields[field];
    if (out->column_count == PX_MAX_COLUMNS || text->length >= sizeof out->headings->name ||
        text->length == 0)
        return px_record_fail(record, error,
                              "more than %d events, or an event heading that is empty or too long",
                              PX_MAX_COLUMNS - 3);
    px_heading *heading = &out->headings[out->column_count];
    uint64_t code;
    *heading = (px_heading){.code = PX_NONE, .slot = PX_NONE};
    if (px_parse_hex(text->text, &code) && code < PX_NONE) {
        heading->code = (uint32_t)code;
        snprintf(heading->name, sizeof heading->name, "0x%04x", heading->code);
    } else {
        memcpy(heading->name, text->text, text->length);
    }
    out->usual &= field == 1 + CALL + (size_t)out->column_count;
    out->field_of[out->column_count++] = field;
    return PROFFX_OK;
}

static proffx_status read_counter_layout(const px_record *record, counter_layout *out, proffx_error *error) {
    *out = (counter_layout){0};
    PX_TRY(read_layout(record, counter_keys, &out->keys, error));
    out->usual = out->keys.usual;
    for (size_t k = CALL; k < COUNTER_KEYS; k++)
        PX_TRY(add_heading(out, record, out->keys.at[k], error));
    for (size_t field = 1; field < record->count; field++) {
        bool is_event = !px_record_is(record, field, "-");
        for (size_t k = 0; k < COUNTER_KEYS; k++)
            is_event &= out->keys.at[k] != field;
        if (is_event)
            PX_TRY(add_heading(out, record, field, error));
    }
    return PROFFX_OK;
}

static bool is_dash(const px_record *record, size_t field) {
    return px_record_is(record, field, "-");
}

static proffx_status read_info(px_header *header, const px_record *record, proffx_error *error) {
    uint64_t value = 0;
    if (px_record_is(record, 1, "Profiler version"))
        return px_record_keep(record, 2, &header->profiler_version, error);
    if (px_record_is(record, 1, "Measured time"))
        return px_record_keep(record, 2, &header->measured_time, error);
    if (px_record_is(record, 1, "Type of program"))
        return px_record_keep(record, 2, &header->program_type, error);
    bool version = px_record_is(record, 1, "CSV version"),
         timer = px_record_is(record, 1, "Timer clock frequency");
    if ((!version && !timer && !px_record_is(record, 1, "Vector length")) || is_dash(record, 2))
        return PROFFX_OK;
    PX_TRY(px_record_expect(record, 3, error));
    PX_TRY(px_record_count(record, 2, record->fields[1].text, &value, error));
    if (version && value > NEWEST_CSV_VERSION)
        return px_record_fail(
            record, error,
            "CSV version %llu is newer than version %d, the last that this proffx knows; its "
            "columns may mean something else. Use a newer proffx",
            (unsigned long long)value, NEWEST_CSV_VERSION);
    if (timer)
        header->ticks_per_second = (double)value;
    if (!version && !timer && (value == 0 || value % 128 || value > 2048))
        return px_record_fail(record, error, "%llu is no vector length; use the profiler's own file",
                              (unsigned long long)value);
    if (!version && !timer)
        header->vector_bits = (unsigned)value;
    return PROFFX_OK;
}

/* `*mixed` is set once two rows disagree. */
static proffx_status read_clock(px_input *input, const px_record *record, const layout *clock, bool *mixed,
                                proffx_error *error) {
    uint32_t spawn, last;
    uint64_t mhz = 0;
    PX_TRY(expect(record, clock, error));
    if (!is_dash(record, clock->at[CLOCK_MHZ]))
        PX_TRY(px_record_count(record, clock->at[CLOCK_MHZ], "Frequency", &mhz, error));
    *mixed |= input->declared_processes > 0 && input->header.clock_mhz != (double)mhz;
    input->header.clock_mhz = *mixed ? 0 : (double)mhz;
    if (px_record_id(record, clock->at[CLOCK_SPAWN], "", &spawn, NULL) == PROFFX_OK && spawn == 0 &&
        px_record_id(record, clock->at[CLOCK_LAST], "", &last, NULL) == PROFFX_OK)
        input->declared_processes = PX_MAX(input->declared_processes, (uint64_t)last + 1);
    return PROFFX_OK;
}

/* Placements and times make up nearly all that stands above the counters. Here they are only counted. */
static void skip_plain_records(px_lines *lines, uint64_t *cores) {
    while (lines->at != lines->end) {
        bool core = px_scan_literal(lines->at, "\"FAPP-core\",") != NULL;
        if (!core && !px_scan_literal(lines->at, "\"FAPP-time-stat\","))
            return;
        *cores += core;
        lines->at = (char *)memchr(lines->at, '\n', (size_t)(lines->end - lines->at)) + 1;
        lines->number++;
    }
}

static proffx_status adopt_counters(px_input *input, const px_record *record, bool mixed,
                                    proffx_error *error) {
    px_header *header = &input->header;
    counter_layout counters;
    PX_TRY(read_counter_layout(record, &counters, error));
    memcpy(header->headings, counters.headings, sizeof header->headings);
    header->column_count = counters.column_count;
    header->time_column = TIMER_COLUMN;
    header->cycles_column = CYCLES_COLUMN;
    input->splittable = counters.usual && counters.keys.width == 1 + COUNTER_KEYS + 8;
    if (header->ticks_per_second == 0)
        return px_record_fail(
            record, error,
            "no 'Timer clock frequency' record stands above the counters, so no time can be "
            "given. " PX_CUT_ADVICE);
    if (mixed && !px_strings_note(&header->warnings, "%s: the processes ran at different clock frequencies",
                                  input->sources->name))
        return px_no_memory(error);
    return PROFFX_OK;
}

static proffx_status read_preamble(px_input *input, px_record *record, proffx_error *error) {
    layout clock = {0};
    bool mixed = false, fapp = false;
    for (;;) {
        skip_plain_records(&record->lines, &input->header.fingerprint);
        PX_TRY(px_record_next(record, error));
        if (record->count == 0)
            break;
        fapp |= px_text_starts(record->fields[0].text, "LABEL-FAPP");
        input->header.fingerprint += px_record_is(record, 0, "FAPP-core");
        if (px_record_is(record, 0, "FAPP-info"))
            PX_TRY(read_info(&input->header, record, error));
        else if (px_record_is(record, 0, "LABEL-FAPP-cpu-freq"))
            PX_TRY(read_layout(record, clock_keys, &clock, error));
        else if (px_record_is(record, 0, "FAPP-cpu-freq"))
            PX_TRY(read_clock(input, record, &clock, &mixed, error));
        else if (px_record_is(record, 0, "LABEL-FAPP-cpupa"))
            return adopt_counters(input, record, mixed, error);
    }
    return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, input->sources->name, record->lines.number,
                      "no counter records (FAPP-cpupa): %s. 'proffx table' shows the records that it has",
                      fapp ? "the file is cut short, or was measured without -Icpupa"
                           : "for a fipp profile, proffx reads the output of fipppx -ttext");
}

static proffx_status read_header(px_input *input, proffx_error *error) {
    px_record record;
    proffx_status status = px_record_open(&record, input->sources, 0, UINT64_MAX, error);
    if (status == PROFFX_OK)
        status = read_preamble(input, &record, error);
    px_record_close(&record);
    return status;
}

static proffx_status enter_group(reader *state, px_field name, int64_t number, uint32_t spawn,
                                 uint32_t process, proffx_error *error) {
    px_builder *builder = state->builder;
    uint32_t region;
    PX_TRY(px_builder_region(builder, name.text, name.length, number, spawn, &region, error));
    PX_TRY(px_builder_group(builder, region, process, state->record->lines.number, &state->group, error));
    state->name = builder->names.items[builder->regions[region].name];
    state->plain = !memchr(state->name.text, '"', state->name.length);
    state->number = number;
    state->spawn = spawn;
    state->process = process;
    return PROFFX_OK;
}

/* The arguments are field indices. */
static proffx_status read_group(reader *state, size_t spawn_at, size_t process_at, size_t name_at,
                                size_t number_at, proffx_error *error) {
    const px_record *record = state->record;
    const px_field *number = &record->fields[number_at];
    bool negative = number->text[0] == '-';
    uint32_t spawn, process;
    uint64_t size;
    PX_TRY(px_record_id(record, spawn_at, "Spawn", &spawn, error));
    PX_TRY(px_record_id(record, process_at, "Process", &process, error));
    if (px_parse_count(number->text + negative, number->length - negative, &size) || size > INT32_MAX)
        return px_record_fail(record, error,
                              "the region number '%.40s' is not a whole number within the limit of 32 bits",
                              number->text);
    return enter_group(state, record->fields[name_at], negative ? -(int64_t)size : (int64_t)size, spawn,
                       process, error);
}

static proffx_status read_time(reader *state, proffx_error *error) {
    const size_t *at = state->time.at;
    PX_TRY(expect(state->record, &state->time, error));
    return read_group(state, at[TIME_SPAWN], at[TIME_PROCESS], at[TIME_NAME], at[TIME_NUMBER], error);
}

static proffx_status read_core(reader *state, proffx_error *error) {
    const px_record *record = state->record;
    const size_t *at = state->core.at;
    px_place place = {.core = PX_NONE};
    uint32_t cmg = PX_NONE;
    PX_TRY(expect(record, &state->core, error));
    PX_TRY(px_record_id(record, at[CORE_SPAWN], "Spawn", &place.spawn, error));
    PX_TRY(px_record_id(record, at[CORE_PROCESS], "Process", &place.process, error));
    PX_TRY(px_record_id(record, at[CORE_THREAD], "Thread", &place.thread, error));
    if (!is_dash(record, at[CORE_CMG]))
        PX_TRY(px_record_id(record, at[CORE_CMG], "CMG", &cmg, error));
    if (!is_dash(record, at[CORE_CORE]))
        PX_TRY(px_record_id(record, at[CORE_CORE], "Core", &place.core, error));
    const char *node = is_dash(record, at[CORE_NODE]) ? NULL : record->fields[at[CORE_NODE]].text;
    return px_builder_place(state->builder, place, node, cmg, record->lines.number, error);
}

static proffx_status take_row(reader *state, uint32_t thread, proffx_error *error) {
    state->values.line = state->record->lines.number;
    return thread == PX_NONE ? px_builder_total(state->builder, state->group, &state->values, error)
                             : px_builder_row(state->builder, state->group, thread, &state->values, error);
}

static proffx_status read_counters(reader *state, proffx_error *error) {
    const px_record *record = state->record;
    const size_t *at = state->counters.keys.at;
    uint32_t thread = PX_NONE;
    PX_TRY(expect(record, &state->counters.keys, error));
    if (px_record_is(record, at[LEVEL], "Application"))
        return PROFFX_OK;
    if (px_record_is(record, at[LEVEL], "Thread"))
        PX_TRY(px_record_id(record, at[THREAD], "Thread", &thread, error));
    else if (!px_record_is(record, at[LEVEL], "Process"))
        return px_record_fail(record, error,
                              "the level '%.40s' is neither Process nor Thread. " PX_CUT_ADVICE,
                              record->fields[at[LEVEL]].text);
    state->values.missing = 0;
    for (int i = 0; i < state->counters.column_count; i++) {
        size_t field = state->counters.field_of[i];
        state->values.counts[i] = 0;
        if (is_dash(record, field))
            state->values.missing |= 1u << i;
        else
            PX_TRY(px_record_count(record, field, state->header->headings[i].name, &state->values.counts[i],
                                   error));
    }
    PX_TRY(read_group(state, at[SPAWN], at[PROCESS], at[NAME], at[NUMBER], error));
    return take_row(state, thread, error);
}

/* What the fast path has found in a line. */
typedef struct scanned {
    uint64_t ids[3], numbers[2]; /* spawn, process and thread; the region's number, or CMG and core */
    char *text;                  /* the region or node */
    size_t length;
    bool same_name, is_total;
} scanned;

static char *scan_region(const reader *state, char *at, scanned *found) {
    const px_string *last = &state->name;
    char *text = px_scan_literal(at, "\",\"");
    char *stop =
        state->plain ? px_scan_bytes(text, state->record->lines.end, last->text, last->length) : NULL;
    found->text = text;
    found->length = last->length;
    found->same_name = stop && *stop == '"';
    return px_scan_counts(found->same_name ? stop : px_scan_text(at, &found->text, &found->length),
                          found->numbers, 1);
}

static char *scan_counters(reader *state, char *at, scanned *found) {
    const counter_layout *counters = &state->counters;
    char *thread = px_scan_literal(at, "Thread");
    found->is_total = !thread;
    at = thread ? px_scan_counts(thread, found->ids, 3)
                : px_scan_literal(px_scan_counts(px_scan_literal(at, "Process"), found->ids, 2), "\",\"-");
    /* Unused slots hold 0 in real files. They land behind the row's columns, where nothing reads them. */
    size_t fields = counters->keys.width - 1 - CALL;
    return fields > PX_MAX_COLUMNS
               ? NULL
               : state->scan_counts(scan_region(state, at, found), state->values.counts, (int)fields);
}

static char *scan_core(char *at, scanned *found) {
    at = px_scan_text(px_scan_counts(at, found->ids, 3), &found->text, &found->length);
    return at && *found->text != '-' ? px_scan_counts(at, found->numbers, 2) : NULL;
}

static char *scan_time(const reader *state, char *at, scanned *found) {
    char *unused;
    size_t length;
    at = scan_region(state, px_scan_counts(at, found->ids, 2), found);
    for (size_t field = 2 + TIME_NUMBER; field < state->time.width; field++)
        at = px_scan_text(at, &unused, &length);
    return at;
}

/* Takes the line if it was scanned to its end and its ids are within their limit. */
static bool take_line(px_lines *lines, char *at, const scanned *found) {
    at = px_scan_line_end(at);
    if (!at ||
        (found->ids[0] | found->ids[1] | found->ids[2] | found->numbers[0] | found->numbers[1]) > PX_MAX_ID)
        return false;
    lines->at = at;
    lines->number++;
    return true;
}

static proffx_status enter_scanned(reader *state, const scanned *found, proffx_error *error) {
    int64_t number = (int64_t)found->numbers[0];
    uint32_t spawn = (uint32_t)found->ids[0], process = (uint32_t)found->ids[1];
    if (found->same_name && number == state->number && spawn == state->spawn && process == state->process)
        return PROFFX_OK;
    return enter_group(state, (px_field){found->text, found->length}, number, spawn, process, error);
}

static proffx_status take_core(reader *state, const scanned *found, proffx_error *error) {
    px_place place = {(uint32_t)found->ids[0], (uint32_t)found->ids[1], (uint32_t)found->ids[2], 0,
                      (uint32_t)found->numbers[1]};
    found->text[found->length] = '\0';
    return px_builder_place(state->builder, place, found->text, (uint32_t)found->numbers[0],
                            state->record->lines.number, error);
}

/* Takes lines for as long as they are spelt exactly as the profiler spells them. */
static proffx_status scan_lines(reader *state, proffx_error *error) {
    px_lines *lines = &state->record->lines;
    state->values.missing = 0;
    while (lines->at != lines->end) {
        scanned found = {0};
        char *counters = state->counters.usual ? px_scan_literal(lines->at, "\"FAPP-cpupa\",\"") : NULL;
        if (counters && take_line(lines, scan_counters(state, counters, &found), &found)) {
            PX_TRY(enter_scanned(state, &found, error));
            PX_TRY(take_row(state, found.is_total ? PX_NONE : (uint32_t)found.ids[2], error));
        } else if (state->core.usual && state->core.width == 2 + CORE_CORE &&
                   take_line(lines, scan_core(px_scan_literal(lines->at, "\"FAPP-core"), &found), &found)) {
            PX_TRY(take_core(state, &found, error));
        } else if (state->time.usual &&
                   take_line(lines, scan_time(state, px_scan_literal(lines->at, "\"FAPP-time-stat"), &found),
                             &found)) {
            PX_TRY(enter_scanned(state, &found, error));
        } else {
            break;
        }
    }
    return PROFFX_OK;
}

static proffx_status read_label(reader *state, proffx_error *error) {
    const px_record *record = state->record;
    bool info = px_record_is(record, 0, "LABEL-FAPP-info"), joined = info && state->seen_info;
    state->seen_info |= info;
    if (px_record_is(record, 0, "LABEL-FAPP-core"))
        return read_layout(record, core_keys, &state->core, error);
    if (px_record_is(record, 0, "LABEL-FAPP-time-stat"))
        return read_layout(record, time_keys, &state->time, error);
    if (px_record_is(record, 0, "LABEL-FAPP-cpupa")) {
        PX_TRY(read_counter_layout(record, &state->counters, error));
        joined = state->counters.column_count != state->header->column_count;
        for (int i = 0; !joined && i < state->header->column_count; i++) {
            const px_heading *now = &state->counters.headings[i], *first = &state->header->headings[i];
            joined = now->code != first->code ||
                     (now->code == PX_NONE && !px_text_equal_nocase(now->name, first->name));
        }
    }
    if (joined)
        return px_record_fail(record, error,
                              "a duplicate header; were two files joined? Give each as a file of its own");
    return PROFFX_OK;
}

static proffx_status read_block(const px_input *input, px_record *record, px_builder *builder, bool is_first,
                                proffx_error *error) {
    reader state = {.header = &input->header, .record = record, .builder = builder, .seen_info = !is_first};
    state.scan_counts = px_best_count_scanner();
    if (!is_first) {
        state.counters = (counter_layout){.column_count = input->header.column_count, .usual = true};
        state.counters.keys.width = 1 + COUNTER_KEYS + 8;
        for (size_t i = 0; i < COUNTER_KEYS; i++)
            state.counters.keys.at[i] = 1 + i;
        for (size_t i = 0; i < PX_MAX_COLUMNS; i++)
            state.counters.field_of[i] = 1 + CALL + i;
    }
    for (;;) {
        if (!record->libcsv_only)
            PX_TRY(scan_lines(&state, error));
        PX_TRY(px_record_next(record, error));
        if (record->count == 0)
            return PROFFX_OK;
        if (px_record_is(record, 0, "FAPP-cpupa"))
            PX_TRY(read_counters(&state, error));
        else if (px_record_is(record, 0, "FAPP-core"))
            PX_TRY(read_core(&state, error));
        else if (px_record_is(record, 0, "FAPP-time-stat"))
            PX_TRY(read_time(&state, error));
        else if (probe(record->fields[0].text))
            PX_TRY(read_label(&state, error));
    }
}

static proffx_status conclude(const px_input *input, px_builder *builders, size_t count,
                              const px_tally *tally, px_rules *rules, proffx_error *error) {
    (void)count;
    rules->numbered = rules->process_totals = true;
    rules->placed = builders->place_count > 0;
    if (tally->thread_rows == 0)
        return px_fail_at(
            error, PROFFX_ERROR_INPUT, input->sources->name, tally->last_line,
            "no Thread rows: the file is cut short, or no region was measured. (Process rows alone "
            "are not used, since they add up timers and CMG-wide counts.) " PX_CUT_ADVICE);
    return PROFFX_OK;
}

static proffx_status read_rows(const px_input *input, const px_read_options *options, px_rows **rows,
                               proffx_error *error) {
    static const px_block_reader blocks = {"\n\"FAPP-cpupa\",\"Process\",", read_block, conclude};
    PX_TRY(px_read_blocks(input, &blocks, options, rows, error));
    if ((*rows)->process_count >= input->declared_processes ||
        px_strings_note(
            &(*rows)->warnings,
            "the job had %llu processes, but only %zu are in the files; application figures cover "
            "those alone. fapppx -p all writes every process",
            (unsigned long long)input->declared_processes, (*rows)->process_count))
        return PROFFX_OK;
    px_rows_free(*rows);
    *rows = NULL;
    return px_no_memory(error);
}

const px_format px_format_a64fx = {.name = "fapp CSV (A64FX)",
                                   .family = "a64fx",
                                   .probe = probe,
                                   .read_header = read_header,
                                   .read_rows = read_rows};
