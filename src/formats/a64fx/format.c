/* The rows of an A64FX file. */
#include "formats/a64fx/format.h"

#include "base/memory.h"
#include "base/number.h"
#include "formats/a64fx/header.h"
#include "formats/a64fx/mpi.h"
#include "formats/a64fx/mpi_digest.h"
#include "formats/a64fx/times.h"
#include "io/digits.h"
#include "model/mpi_builder.h"

enum { CORE_SPAWN, CORE_PROCESS, CORE_THREAD, CORE_NODE, CORE_CMG, CORE_CORE };
enum { TIME_SPAWN, TIME_PROCESS, TIME_NAME, TIME_NUMBER };

static const char *const core_keys[] = {"Spawn", "Process", "Thread", "Node", "CMG", "Core", NULL};
static const char *const time_keys[] = {"Spawn", "Process", "Name", "Number", NULL};

typedef struct reader {
    const px_header *header;
    px_csv *csv;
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
    return px_a64fx_is_label(line) || px_text_contains(line, "LABEL-FAPP-info");
}

static proffx_status enter_group(reader *state, const row_key *key, proffx_error *error) {
    px_builder *builder = state->builder;
    uint32_t region;
    PX_TRY(px_builder_region(builder, key->name.text, key->name.length, key->number, key->spawn, &region,
                             error));
    PX_TRY(px_builder_group(builder, region, key->process, state->csv->lines.number, &state->group, error));
    state->name = builder->names.items[builder->regions[region].name];
    state->plain = !memchr(state->name.text, '"', state->name.length);
    state->number = key->number;
    state->spawn = key->spawn;
    state->process = key->process;
    return PROFFX_OK;
}

static proffx_status announce(const reader *state, const row_key *key, proffx_error *error) {
    uint32_t region;
    PX_TRY(px_builder_region(state->builder, key->name.text, key->name.length, key->number, key->spawn,
                             &region, error));
    return px_builder_announce(state->builder, region, key->process, state->csv->lines.number, error);
}

static proffx_status read_time(reader *state, proffx_error *error) {
    const size_t *at = state->time.at;
    row_key key;
    PX_TRY(px_a64fx_expect(state->csv, &state->time, error));
    PX_TRY(px_a64fx_row_key(state->csv, at[TIME_SPAWN], at[TIME_PROCESS], at[TIME_NAME], at[TIME_NUMBER],
                            &key, error));
    return announce(state, &key, error);
}

static proffx_status read_core(reader *state, proffx_error *error) {
    const px_csv *csv = state->csv;
    const size_t *at = state->core.at;
    px_place place = {.core = PX_NONE};
    uint32_t cmg = PX_NONE;
    PX_TRY(px_a64fx_expect(csv, &state->core, error));
    PX_TRY(px_csv_id(csv, at[CORE_SPAWN], "Spawn", &place.spawn, error));
    PX_TRY(px_csv_id(csv, at[CORE_PROCESS], "Process", &place.process, error));
    PX_TRY(px_csv_id(csv, at[CORE_THREAD], "Thread", &place.thread, error));
    if (!px_a64fx_is_dash(csv, at[CORE_CMG]))
        PX_TRY(px_csv_id(csv, at[CORE_CMG], "CMG", &cmg, error));
    if (!px_a64fx_is_dash(csv, at[CORE_CORE]))
        PX_TRY(px_csv_id(csv, at[CORE_CORE], "Core", &place.core, error));
    const char *node = px_a64fx_is_dash(csv, at[CORE_NODE]) ? NULL : csv->fields[at[CORE_NODE]].text;
    return px_builder_place(state->builder, place, node, cmg, csv->lines.number, error);
}

static proffx_status take_row(reader *state, uint32_t thread, proffx_error *error) {
    state->values.line = state->csv->lines.number;
    return thread == PX_NONE ? px_builder_total(state->builder, state->group, &state->values, error)
                             : px_builder_row(state->builder, state->group, thread, &state->values, error);
}

static proffx_status read_counters(reader *state, proffx_error *error) {
    const px_csv *csv = state->csv;
    const size_t *at = state->counters.keys.at;
    uint32_t thread = PX_NONE;
    PX_TRY(px_a64fx_expect(csv, &state->counters.keys, error));
    if (px_a64fx_is(csv, at[LEVEL], "Application"))
        return PROFFX_OK;
    if (px_a64fx_is(csv, at[LEVEL], "Thread"))
        PX_TRY(px_csv_id(csv, at[THREAD], "Thread", &thread, error));
    else if (!px_a64fx_is(csv, at[LEVEL], "Process"))
        return px_csv_fail(csv, error, "the level '%.40s' is neither Process nor Thread. " PX_CUT_ADVICE,
                           csv->fields[at[LEVEL]].text);
    state->values.missing = 0;
    for (int i = 0; i < state->counters.column_count; i++) {
        size_t field = state->counters.field_of[i];
        state->values.counts[i] = 0;
        if (px_a64fx_is_dash(csv, field))
            state->values.missing |= 1u << i;
        else
            PX_TRY(
                px_csv_count(csv, field, state->header->headings[i].name, &state->values.counts[i], error));
    }
    row_key key;
    PX_TRY(px_a64fx_row_key(csv, at[SPAWN], at[PROCESS], at[NAME], at[NUMBER], &key, error));
    PX_TRY(enter_group(state, &key, error));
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
    char *stop = state->plain ? px_scan_bytes(text, state->csv->lines.end, last->text, last->length) : NULL;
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

static row_key key_of(const scanned *found) {
    return (row_key){{found->text, found->length},
                     (int64_t)found->numbers[0],
                     (uint32_t)found->ids[0],
                     (uint32_t)found->ids[1]};
}

static proffx_status enter_scanned(reader *state, const scanned *found, proffx_error *error) {
    row_key key = key_of(found);
    if (found->same_name && key.number == state->number && key.spawn == state->spawn &&
        key.process == state->process)
        return PROFFX_OK;
    return enter_group(state, &key, error);
}

static proffx_status take_core(reader *state, const scanned *found, proffx_error *error) {
    px_place place = {(uint32_t)found->ids[0], (uint32_t)found->ids[1], (uint32_t)found->ids[2], 0,
                      (uint32_t)found->numbers[1]};
    found->text[found->length] = '\0';
    return px_builder_place(state->builder, place, found->text, (uint32_t)found->numbers[0],
                            state->csv->lines.number, error);
}

/* Takes lines for as long as they are spelt exactly as the profiler spells them. */
static proffx_status scan_lines(reader *state, proffx_error *error) {
    px_lines *lines = &state->csv->lines;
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
            row_key key = key_of(&found);
            PX_TRY(announce(state, &key, error));
        } else {
            break;
        }
    }
    return PROFFX_OK;
}

static proffx_status read_label(reader *state, proffx_error *error) {
    const px_csv *csv = state->csv;
    bool info = px_a64fx_is(csv, 0, "LABEL-FAPP-info"), joined = info && state->seen_info;
    state->seen_info |= info;
    if (px_a64fx_is(csv, 0, "LABEL-FAPP-core"))
        return px_a64fx_layout(csv, core_keys, &state->core, error);
    if (px_a64fx_is(csv, 0, "LABEL-FAPP-time-stat"))
        return px_a64fx_layout(csv, time_keys, &state->time, error);
    if (px_a64fx_is(csv, 0, "LABEL-FAPP-cpupa")) {
        PX_TRY(px_a64fx_counter_layout(csv, &state->counters, error));
        joined = state->counters.column_count != state->header->column_count;
        for (int i = 0; !joined && i < state->header->column_count; i++) {
            const px_heading *now = &state->counters.headings[i], *first = &state->header->headings[i];
            joined = now->code != first->code ||
                     (now->code == PX_NONE && !px_text_equal_nocase(now->name, first->name));
        }
    }
    if (joined)
        return px_csv_fail(csv, error,
                           "a duplicate header; were two files joined? Give each as a file of its own");
    return PROFFX_OK;
}

static proffx_status read_block(const px_stored_run *run, px_csv *csv, px_builder *builder, bool is_first,
                                proffx_error *error) {
    reader state = {.header = &run->header, .csv = csv, .builder = builder, .seen_info = !is_first};
    state.scan_counts = px_best_count_scanner();
    if (!is_first) {
        state.counters = (counter_layout){.column_count = run->header.column_count, .usual = true};
        state.counters.keys.width = 1 + COUNTER_KEYS + 8;
        for (size_t i = 0; i < COUNTER_KEYS; i++)
            state.counters.keys.at[i] = 1 + i;
        for (size_t i = 0; i < PX_MAX_COLUMNS; i++)
            state.counters.field_of[i] = 1 + CALL + i;
    }
    for (;;) {
        if (!csv->libcsv_only)
            PX_TRY(scan_lines(&state, error));
        if (run->details)
            builder->mpi_digest += px_a64fx_skim_mpi(&csv->lines);
        px_a64fx_skip(&csv->lines, PX_A64FX_MPI_ROW);
        PX_TRY(px_csv_next(csv, error));
        if (csv->count == 0)
            return PROFFX_OK;
        if (px_a64fx_is(csv, 0, "FAPP-cpupa"))
            PX_TRY(read_counters(&state, error));
        else if (px_a64fx_is(csv, 0, "FAPP-core"))
            PX_TRY(read_core(&state, error));
        else if (px_a64fx_is(csv, 0, "FAPP-time-stat"))
            PX_TRY(read_time(&state, error));
        else if (px_a64fx_is(csv, 0, "FAPP-mpi-cost"))
            builder->mpi_digest += px_a64fx_mpi_term(csv);
        else if (px_a64fx_is_label(csv->fields[0].text))
            PX_TRY(read_label(&state, error));
    }
}

static proffx_status conclude(const px_stored_run *run, px_builder *builders, size_t count,
                              const px_tally *tally, px_promises *promises, proffx_error *error) {
    uint64_t digest = 0;
    for (size_t i = 0; i < count; i++)
        digest += builders[i].mpi_digest;
    if (run->details)
        *(uint64_t *)run->details = digest;
    promises->numbered = promises->process_totals = true;
    promises->placed = builders->place_count > 0;
    promises->unplaced = "has a thread without a FAPP-core record";
    if (tally->thread_rows == 0)
        return px_fail_at(
            error, PROFFX_ERROR_INPUT, run->sources->name, tally->last_line,
            "no Thread rows: the file is cut short, or no region was measured. (Process rows alone "
            "are not used, since they add up timers and CMG-wide counts.) " PX_CUT_ADVICE);
    return PROFFX_OK;
}

static proffx_status read_rows(const px_stored_run *run, const px_read_options *options, px_rows **rows,
                               proffx_error *error) {
    static const px_block_reader blocks = {"\n\"FAPP-cpupa\",\"Process\",", read_block, conclude};
    /* The blocks see only the run, so its details say where the digest goes, if it is wanted. */
    px_stored_run own = *run;
    own.details = options->mpi ? &options->mpi->digest : NULL;
    PX_TRY(px_read_blocks(&own, &blocks, options, rows, error));
    if ((*rows)->process_count >= run->declared_processes ||
        px_warn(&(*rows)->warnings, PX_W_processes_left_out,
                "the job had %llu processes, but only %zu are in the files; application figures cover "
                "those alone. fapppx -p all writes every process",
                (unsigned long long)run->declared_processes, (*rows)->process_count))
        return PROFFX_OK;
    px_rows_free(*rows);
    *rows = NULL;
    return px_no_memory(error);
}

static proffx_status scan(px_job *job, const px_files *files, proffx_error *error) {
    proffx_status status = px_a64fx_scan(job, files, error);
    return status == PROFFX_ERROR_NO_PROFILE && job->run_count && job->runs->header.has_mpi
               ? px_a64fx_read_without_counters(job, error)
               : status;
}

const px_format px_format_a64fx = {
    .name = "fapp CSV (A64FX)",
    .written_by = "fapppx -tcsv",
    .advice = PX_CUT_ADVICE,
    .usual_stem = "pa",
    .usual_suffix = ".csv",
    .probe_line = probe,
    .scan = scan,
    .read_rows = read_rows,
    .read_mpi = px_a64fx_read_mpi,
};
