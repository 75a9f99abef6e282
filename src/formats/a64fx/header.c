/* The LABEL records of an A64FX file, and all that stands above its counters. */
#include "formats/a64fx/header.h"

#include "base/locales.h"
#include "base/memory.h"
#include "base/number.h"
#include "io/digits.h"

#include <strings.h>

enum { NEWEST_CSV_VERSION = 2, EVENT_SLOTS = 8 };
enum { TIMER_COLUMN = 1, CYCLES_COLUMN = 2 };
enum { CLOCK_SPAWN, CLOCK_FIRST, CLOCK_LAST, CLOCK_MHZ };

static const char *const counter_keys[] = {"Level",         "Spawn", "Process", "Thread",  "Region_name",
                                           "Region_number", "Call",  "CNTVCT",  "PMCCNTR", NULL};
static const char *const clock_keys[] = {"Spawn", "Process-start", "Process-end", "Frequency", NULL};

bool px_a64fx_is(const px_csv *csv, size_t field, const char *text) {
    return field < csv->count && px_text_equal_nocase(csv->fields[field].text, text);
}

bool px_a64fx_is_label(const char *text) {
    return strncasecmp_l(text, "LABEL-", strlen("LABEL-"), px_locale_of_numbers()) == 0;
}

/* A number behind the last field is no remark: a thousands separator may have pushed it there. */
static proffx_status expect_fields(const px_csv *csv, size_t least, size_t width, proffx_error *error) {
    uint64_t number;
    bool remark = csv->count > width &&
                  px_parse_count(csv->fields[width].text, csv->fields[width].length, &number) &&
                  !px_a64fx_is_dash(csv, width);
    return remark || (csv->count >= least && csv->count <= width) ? PROFFX_OK
                                                                  : px_csv_expect(csv, width, error);
}

proffx_status px_a64fx_layout(const px_csv *csv, const char *const *keys, layout *out, proffx_error *error) {
    *out = (layout){.usual = true};
    for (size_t k = 0; keys[k]; k++) {
        for (out->at[k] = 1; out->at[k] < csv->count && !px_a64fx_is(csv, out->at[k], keys[k]);)
            out->at[k]++;
        if (out->at[k] == csv->count)
            return px_csv_fail(csv, error,
                               "%.40s has no column '%s': the file is cut short or damaged. " PX_CUT_ADVICE,
                               csv->fields[0].text, keys[k]);
        out->usual &= out->at[k] == 1 + k;
        out->least = PX_MAX(out->least, out->at[k] + 1);
    }
    out->width = csv->count;
    return PROFFX_OK;
}

proffx_status px_a64fx_expect(const px_csv *csv, const layout *wanted, proffx_error *error) {
    if (wanted->width == 0)
        return px_csv_fail(csv, error, "a %.40s record before its LABEL record. " PX_CUT_ADVICE,
                           csv->fields[0].text);
    return expect_fields(csv, wanted->least, wanted->width, error);
}

static proffx_status add_heading(counter_layout *out, const px_csv *csv, size_t field, proffx_error *error) {
    const px_field *text = &csv->fields[field];
    if (out->column_count == PX_MAX_COLUMNS || text->length >= sizeof out->headings->name ||
        text->length == 0)
        return px_csv_fail(csv, error, "more than %d events, or an event heading that is empty or too long",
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

static bool is_slot(const px_csv *csv, size_t field) {
    uint64_t code;
    return px_a64fx_is_dash(csv, field) || px_parse_hex(csv->fields[field].text, &code);
}

/* The chip has no further counter, so other columns are then somebody's remarks. */
static bool fills_every_slot(const px_csv *csv) {
    size_t slots = 0;
    for (size_t field = 1; field < csv->count; field++)
        slots += is_slot(csv, field);
    return slots >= EVENT_SLOTS;
}

proffx_status px_a64fx_counter_layout(const px_csv *csv, counter_layout *out, proffx_error *error) {
    *out = (counter_layout){0};
    PX_TRY(px_a64fx_layout(csv, counter_keys, &out->keys, error));
    out->usual = out->keys.usual;
    for (size_t k = CALL; k < COUNTER_KEYS; k++)
        PX_TRY(add_heading(out, csv, out->keys.at[k], error));
    bool full = fills_every_slot(csv);
    for (size_t field = 1; field < csv->count; field++) {
        if (full && !is_slot(csv, field))
            continue;
        out->keys.least = PX_MAX(out->keys.least, field + 1);
        bool is_event = !px_a64fx_is_dash(csv, field);
        for (size_t k = 0; k < COUNTER_KEYS; k++)
            is_event &= out->keys.at[k] != field;
        if (is_event)
            PX_TRY(add_heading(out, csv, field, error));
    }
    return PROFFX_OK;
}

bool px_a64fx_is_dash(const px_csv *csv, size_t field) {
    return px_a64fx_is(csv, field, "-");
}

static proffx_status read_region_number(const px_csv *csv, size_t field, int64_t *number,
                                        proffx_error *error) {
    const px_field *text = &csv->fields[field];
    bool negative = text->text[0] == '-';
    uint64_t size;
    if (px_parse_count(text->text + negative, text->length - negative, &size) || size > INT32_MAX)
        return px_csv_fail(csv, error,
                           "the region number '%.40s' is not a whole number within the limit of 32 bits",
                           text->text);
    *number = negative ? -(int64_t)size : (int64_t)size;
    return PROFFX_OK;
}

proffx_status px_a64fx_row_key(const px_csv *csv, size_t spawn_at, size_t process_at, size_t name_at,
                               size_t number_at, row_key *key, proffx_error *error) {
    key->name = csv->fields[name_at];
    PX_TRY(px_csv_id(csv, spawn_at, "Spawn", &key->spawn, error));
    PX_TRY(px_csv_id(csv, process_at, "Process", &key->process, error));
    return read_region_number(csv, number_at, &key->number, error);
}

static proffx_status read_info(px_header *header, const px_csv *csv, proffx_error *error) {
    uint64_t value = 0;
    if (px_a64fx_is(csv, 1, "Profiler version"))
        return px_csv_keep(csv, 2, &header->profiler_version, error);
    if (px_a64fx_is(csv, 1, "Measured time"))
        return px_csv_keep(csv, 2, &header->measured_time, error);
    if (px_a64fx_is(csv, 1, "Type of program"))
        return px_csv_keep(csv, 2, &header->program_type, error);
    bool version = px_a64fx_is(csv, 1, "CSV version"), timer = px_a64fx_is(csv, 1, "Timer clock frequency");
    if ((!version && !timer && !px_a64fx_is(csv, 1, "Vector length")) || px_a64fx_is_dash(csv, 2))
        return PROFFX_OK;
    PX_TRY(expect_fields(csv, 3, 3, error));
    PX_TRY(px_csv_count(csv, 2, csv->fields[1].text, &value, error));
    if (version && value > NEWEST_CSV_VERSION)
        return px_csv_fail(csv, error,
                           "CSV version %llu is newer than version %d, the last that this proffx knows; its "
                           "columns may mean something else. Use a newer proffx",
                           (unsigned long long)value, NEWEST_CSV_VERSION);
    if (timer)
        header->ticks_per_second = (double)value;
    if (!version && !timer && (value == 0 || value % 128 || value > 2048))
        return px_csv_fail(csv, error, "%llu is no vector length; use the profiler's own file",
                           (unsigned long long)value);
    if (!version && !timer)
        header->vector_bits = (unsigned)value;
    return PROFFX_OK;
}

static proffx_status read_clock(px_stored_run *run, const px_csv *csv, const layout *keys,
                                proffx_error *error) {
    px_clock clock = {0};
    uint64_t mhz = 0;
    PX_TRY(px_a64fx_expect(csv, keys, error));
    if (!px_a64fx_is_dash(csv, keys->at[CLOCK_MHZ]))
        PX_TRY(px_csv_count(csv, keys->at[CLOCK_MHZ], "Frequency", &mhz, error));
    PX_TRY(px_csv_id(csv, keys->at[CLOCK_SPAWN], "Spawn", &clock.spawn, error));
    PX_TRY(px_csv_id(csv, keys->at[CLOCK_FIRST], "Process-start", &clock.first, error));
    PX_TRY(px_csv_id(csv, keys->at[CLOCK_LAST], "Process-end", &clock.last, error));
    if (clock.spawn == 0)
        run->declared_processes = PX_MAX(run->declared_processes, (uint64_t)clock.last + 1);
    clock.mhz = (double)mhz;
    return !mhz || px_add_clock(&run->header, clock) ? PROFFX_OK : px_no_memory(error);
}

/* The top bit of each byte that is a comma or a line end; `word` is from px_load_digits. */
static inline uint64_t mark_stops(uint64_t word) {
    const uint64_t each = 0x0101010101010101u, low = 0x7f * each;
    uint64_t comma = word ^ (',' ^ '0') * each, end = word ^ ('\n' ^ '0') * each;
    return ~((((comma & low) + low) | comma) & (((end & low) + low) | end)) & ~low;
}

/* Of a line up to its third comma, eight bytes at a time. Moves `*at` there, or to the line's end. */
static inline uint64_t hash_keys(char **at) {
    uint64_t sum = 1;
    for (int commas = 0;; *at += 8) {
        uint64_t word = px_load_digits(*at);
        for (uint64_t stops = mark_stops(word); stops; stops &= stops - 1) {
            int stop = __builtin_ctzll(stops);
            if (++commas == 3 || (*at)[stop / 8] == '\n') {
                *at += stop / 8;
                return px_mix(sum ^ word << (63 - stop));
            }
        }
        sum = px_mix(sum ^ word);
    }
}

/* Placements and times make up nearly all that stands above the counters. Their first three fields, a thread
 * or region of a process, make the fingerprint. */
static void skip_plain_records(px_lines *lines, uint64_t *fingerprint) {
    while (lines->at != lines->end) {
        char *keys = px_scan_literal(lines->at, "\"FAPP-core\",");
        keys = keys ? keys : px_scan_literal(lines->at, "\"FAPP-time-stat\",");
        if (!keys)
            return;
        *fingerprint += hash_keys(&keys);
        lines->at = (char *)memchr(keys, '\n', (size_t)(lines->end - keys)) + 1;
        lines->number++;
    }
}

/* Which lines take the fast path depends on where a read ends, so both must give the same term. */
static uint64_t fingerprint_of(const px_csv *csv) {
    char line[1024] = {0}, *at = line;
    if (csv->count < 4)
        return 0;
    snprintf(line, sizeof line, "\"%.20s\",\"%.20s\",\"%.900s\",\n", csv->fields[1].text, csv->fields[2].text,
             csv->fields[3].text);
    return hash_keys(&at);
}

static proffx_status refuse_moved_type(const px_csv *csv, proffx_error *error) {
    for (size_t field = 1; field < csv->count; field++)
        if (px_a64fx_is(csv, field, "LABEL-FAPP-info") || px_a64fx_is(csv, field, "LABEL-FAPP-cpupa"))
            return px_csv_fail(csv, error,
                               "the record type is in column %zu: the first column was moved, or another was "
                               "put before it. Make the column of record types the first again",
                               field + 1);
    return PROFFX_OK;
}

static proffx_status adopt_counters(px_stored_run *run, const px_csv *csv, proffx_error *error) {
    px_header *header = &run->header;
    counter_layout counters;
    PX_TRY(px_a64fx_counter_layout(csv, &counters, error));
    memcpy(header->headings, counters.headings, sizeof header->headings);
    header->column_count = counters.column_count;
    header->time_column = TIMER_COLUMN;
    header->cycles_column = CYCLES_COLUMN;
    run->splittable = counters.usual && counters.keys.width == 1 + COUNTER_KEYS + 8;
    if (header->ticks_per_second == 0)
        return px_csv_fail(csv, error,
                           "no 'Timer clock frequency' record stands above the counters, so no time can be "
                           "given. " PX_CUT_ADVICE);
    return PROFFX_OK;
}

static proffx_status read_preamble(px_stored_run *run, px_csv *csv, bool may_leap, proffx_error *error) {
    layout clock = {0};
    bool fapp = false;
    for (;;) {
        skip_plain_records(&csv->lines, &run->header.fingerprint);
        if (run->header.has_mpi)
            px_a64fx_skip(&csv->lines, PX_A64FX_MPI_ROW);
        PX_TRY(px_csv_next(csv, error));
        if (csv->count == 0)
            break;
        if (!run->header.has_mpi && px_a64fx_is(csv, 0, "FAPP-mpi-cost")) {
            run->header.has_mpi = true;
            if (may_leap)
                PX_TRY(px_lines_leap(&csv->lines, PX_A64FX_MPI_ROW, &run->blocks_from, error));
            continue;
        }
        PX_TRY(refuse_moved_type(csv, error));
        fapp |= px_text_contains(csv->fields[0].text, "LABEL-FAPP");
        if (px_a64fx_is(csv, 0, "FAPP-core") || px_a64fx_is(csv, 0, "FAPP-time-stat"))
            run->header.fingerprint += fingerprint_of(csv);
        if (px_a64fx_is(csv, 0, "FAPP-info"))
            PX_TRY(read_info(&run->header, csv, error));
        else if (px_a64fx_is(csv, 0, "LABEL-FAPP-cpu-freq"))
            PX_TRY(px_a64fx_layout(csv, clock_keys, &clock, error));
        else if (px_a64fx_is(csv, 0, "FAPP-cpu-freq"))
            PX_TRY(read_clock(run, csv, &clock, error));
        else if (px_a64fx_is(csv, 0, "LABEL-FAPP-cpupa"))
            return adopt_counters(run, csv, error);
    }
    return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, run->sources->name, csv->lines.number,
                      "no counter records (FAPP-cpupa): %s. 'proffx table' shows the records that it has",
                      fapp ? "the file is cut short, or was measured without -Icpupa"
                           : "for a fipp profile, proffx reads the output of fipppx -txml or -ttext");
}

static proffx_status read_header(px_stored_run *run, bool may_leap, proffx_error *error) {
    px_csv csv;
    proffx_status status = px_csv_open(&csv, run->sources, 0, UINT64_MAX, error);
    if (status == PROFFX_OK)
        status = read_preamble(run, &csv, may_leap, error);
    px_csv_close(&csv);
    return px_settle_clocks(&run->header) ? status : px_no_memory(error);
}

/* The MPI records can be most of a file. What the scan leaps over is seen when the rows are read. */
proffx_status px_a64fx_scan(px_job *job, const px_files *files, proffx_error *error) {
    px_stored_run *run;
    job->cpu_hint = "a64fx";
    PX_TRY(px_job_add_run(job, files, &run, error));
    px_stored_run blank = *run;
    proffx_status status = read_header(run, true, error);
    if (status == PROFFX_OK || status == PROFFX_ERROR_MEMORY || run->blocks_from == 0)
        return status;
    /* After a leap the line of a fault is not known. */
    px_stored_run_clear(run);
    *run = blank;
    return read_header(run, false, error);
}
