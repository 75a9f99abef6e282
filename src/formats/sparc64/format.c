/* output_prof_N.csv of the K computer and the FX10.
 *
 * After the header, "Performance monitor - Procedures profile - X" opens a block, where X is the application,
 * a process, or a thread of the last process. "Range" and four event codes stand twice in a block, so no
 * region can have that name. A code means an event only together with its slot. No document says what the
 * column taken as the calls is, so calls that do not add up are only a warning. */
#include "base/memory.h"
#include "base/number.h"
#include "formats/blocks.h"
#include "formats/job.h"
#include "io/digits.h"

#define SIGNATURE "Fujitsu Performance Profiler Version"
#define BANNER "Performance monitor - Procedures profile - "

/* A block lists every region twice, with four counter slots each time. The second half ends in the calls. */
enum { HALF = 4, SLOTS = 2 * HALF };

typedef enum scope { NO_BLOCK, APPLICATION, PROCESS, THREAD } scope;

typedef struct region_state {
    const char *name;
    size_t length;
    bool plain;         /* its name can be matched byte for byte between quotes */
    uint32_t successor; /* the region that followed it last time */
    uint32_t process, group, job_group;
    uint64_t first_block, second_block; /* the last blocks in whose halves it stood */
    uint64_t first_half[HALF];
} region_state;

typedef struct reader {
    const px_header *header;
    bool flat;
    px_csv *csv;
    px_builder *builder;
    scope scope;
    int half; /* 0 before the block's first Range record */
    uint32_t process, thread;
    bool seen_process, seen_orphan_thread;
    uint64_t block, block_line;
    size_t awaited; /* rows of the first half that the second has not matched yet */
    region_state *regions;
    size_t region_capacity;
    uint32_t previous, leader; /* the last region in this half, and the first in the last half */
    char ranges[2][64];        /* the Range records as the profiler spells them */
    size_t range_lengths[2];
    px_values values;
    px_count_scanner scan_counts;
} reader;

static bool probe(const char *line) {
    return px_text_starts(line, SIGNATURE);
}

static bool is_banner(const px_csv *csv) {
    return csv->count == 1 && px_text_starts(csv->fields[0].text, BANNER);
}

static proffx_status cut_short(const px_csv *csv, const char *where, proffx_error *error) {
    return px_csv_fail(csv, error, "the file is cut short %s. " PX_CUT_ADVICE, where);
}

/* "Process 0 - 3  1848 (MHz)" */
static proffx_status read_frequency(px_stored_run *run, const px_csv *csv, proffx_error *error) {
    const char *text = csv->fields[csv->count - 1].text, *stop = strstr(text, "(MHz)");
    while (stop && stop > text && px_is_blank(stop[-1]))
        stop--;
    const char *start = stop;
    while (start && start > text && !px_is_blank(start[-1]))
        start--;
    double clock;
    if (!stop || !px_parse_real(start, (size_t)(stop - start), &clock) || clock <= 0)
        return px_csv_fail(csv, error, "no clock in '%.80s', so no time can be given. " PX_CUT_ADVICE, text);
    if (run->header.clock_mhz != 0 && run->header.clock_mhz != clock)
        return px_csv_fail(csv, error,
                           "the processes ran at different clocks, which is not supported; write the "
                           "processes of each clock to a file of their own");
    run->header.clock_mhz = clock;
    run->header.ticks_per_second = clock * 1e6;
    /* "a - b" names two ranks and no range, so it proves only that there are at least two. */
    const char *dash = memchr(text, '-', (size_t)(start - text)), *first = text + strcspn(text, "0123456789");
    run->declared_processes = dash && strtoull(first, NULL, 10) != strtoull(dash + 1, NULL, 10) ? 2 : 1;
    return PROFFX_OK;
}

/* Leaves the record at the first banner. */
static proffx_status read_preamble(px_stored_run *run, px_csv *csv, proffx_error *error) {
    px_header *header = &run->header;
    PX_TRY(px_csv_next(csv, error));
    const char *version = csv->count ? strstr(csv->fields[0].text, SIGNATURE) : NULL;
    version = version ? version + strlen(SIGNATURE) : "";
    header->profiler_version = strdup(version + strspn(version, " "));
    if (!header->profiler_version)
        return px_no_memory(error);
    while (csv->count && !is_banner(csv)) {
        if (px_csv_is(csv, 0, "Measured time"))
            PX_TRY(px_csv_keep(csv, 1, &header->measured_time, error));
        else if (px_csv_is(csv, 0, "Type of program"))
            PX_TRY(px_csv_keep(csv, 1, &header->program_type, error));
        else if (px_csv_is(csv, 0, "Measured range"))
            PX_TRY(px_csv_keep(csv, 1, &header->measured_range, error));
        else if (px_csv_is(csv, 0, "CPU frequency"))
            PX_TRY(read_frequency(run, csv, error));
        else if (px_csv_is(csv, 0, "Range"))
            return px_csv_fail(csv, error, "a Range record outside any block. " PX_CUT_ADVICE);
        PX_TRY(px_csv_next(csv, error));
    }
    if (!csv->count)
        return px_csv_fail(csv, error,
                           "the file ends before its first block of counts: it is cut short, or was written "
                           "without -Hpa. " PX_CUT_ADVICE);
    if (header->clock_mhz == 0)
        return px_csv_fail(csv, error, "the header has no 'CPU frequency' record. " PX_CUT_ADVICE);
    return PROFFX_OK;
}

static proffx_status read_codes(px_header *header, const px_csv *csv, int half, proffx_error *error) {
    if (!px_csv_is(csv, 0, "Range"))
        return csv->count ? px_csv_fail(csv, error,
                                        "'%.60s' stands where a Range record is expected. " PX_CUT_ADVICE,
                                        csv->fields[0].text)
                          : cut_short(csv, "inside its first block", error);
    PX_TRY(px_csv_expect(csv, 1 + HALF, error));
    for (int i = 0; i < HALF; i++) {
        int column = 1 + half * HALF + i;
        px_heading *heading = &header->headings[column];
        PX_TRY(px_csv_id(csv, 1 + (size_t)i, "event code", &heading->code, error));
        heading->slot = (uint32_t)column - 1;
        snprintf(heading->name, sizeof heading->name, "slot%u_code%u", heading->slot, heading->code);
        if (heading->code == 0 && header->time_column == PX_NO_COLUMN)
            header->time_column = header->cycles_column = column;
    }
    return PROFFX_OK;
}

/* The first block gives the event codes, and its regions and their calls start the fingerprint. */
static proffx_status read_first_block(px_header *header, px_csv *csv, proffx_error *error) {
    header->column_count = 1 + SLOTS;
    header->headings[PX_CALLS_COLUMN] = (px_heading){"calls", PX_NONE, PX_NONE};
    header->time_column = header->cycles_column = PX_NO_COLUMN;
    PX_TRY(px_csv_next(csv, error));
    for (int half = 0; half < 2; half++) {
        PX_TRY(read_codes(header, csv, half, error));
        do {
            PX_TRY(px_csv_next(csv, error));
            uint64_t calls;
            if (half == 1 && csv->count == 2 + HALF &&
                !px_parse_count(csv->fields[1 + HALF].text, csv->fields[1 + HALF].length, &calls))
                header->fingerprint +=
                    px_mix(px_fingerprint(csv->fields[0].text, csv->fields[0].length) + calls);
        } while (csv->count && !is_banner(csv) && (half == 1 || !px_csv_is(csv, 0, "Range")));
    }
    return PROFFX_OK;
}

/* Summed calls are the same for 32 x 12 and 128 x 3, so the first process adds its own threads and calls. */
static proffx_status size_up_first_process(px_stored_run *run, px_csv *csv, proffx_error *error) {
    px_header *header = &run->header;
    run->flat = true;
    for (int processes = 0; csv->count;) {
        processes += is_banner(csv) && px_text_starts(csv->fields[0].text, BANNER "Process");
        run->flat &= !is_banner(csv) || !px_text_starts(csv->fields[0].text, BANNER "Thread");
        if (processes == 2)
            break;
        if (csv->count == 2 + HALF)
            header->fingerprint += px_fingerprint(csv->fields[1 + HALF].text, csv->fields[1 + HALF].length);
        PX_TRY(px_csv_next(csv, error));
    }
    return PROFFX_OK;
}

static proffx_status scan(px_job *job, const px_files *files, proffx_error *error) {
    px_stored_run *run;
    job->cpu_hint = "sparc64";
    PX_TRY(px_job_add_run(job, files, &run, error));
    px_csv csv;
    proffx_status status = px_csv_open(&csv, run->sources, 0, UINT64_MAX, error);
    if (status == PROFFX_OK)
        status = read_preamble(run, &csv, error);
    if (status == PROFFX_OK)
        status = read_first_block(&run->header, &csv, error);
    if (status == PROFFX_OK)
        status = size_up_first_process(run, &csv, error);
    px_csv_close(&csv);
    run->splittable = true;
    return status;
}

static proffx_status close_block(const reader *state, proffx_error *error) {
    if (state->scope == NO_BLOCK || (state->half == 2 && state->awaited == 0))
        return PROFFX_OK;
    return px_csv_fail(state->csv, error,
                       "the block that starts on line %llu is incomplete: the file is cut short or damaged. "
                       "" PX_CUT_ADVICE,
                       (unsigned long long)state->block_line);
}

static proffx_status open_block(reader *state, scope kind, uint64_t id, proffx_error *error) {
    PX_TRY(close_block(state, error));
    if (id > PX_MAX_ID)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, state->builder->file, state->csv->lines.number,
                          "the id %llu is past the limit of %d", (unsigned long long)id, PX_MAX_ID);
    if (kind == THREAD && state->flat)
        return px_csv_fail(state->csv, error,
                           "this process has Thread blocks, and the first has none. " PX_CUT_ADVICE);
    if (kind == PROCESS)
        state->process = (uint32_t)id;
    state->seen_process |= kind == PROCESS;
    state->seen_orphan_thread |= kind == THREAD && !state->seen_process;
    state->thread = (uint32_t)id;
    state->scope = kind;
    state->half = 0;
    state->block++;
    state->block_line = state->csv->lines.number;
    return PROFFX_OK;
}

static proffx_status read_banner(reader *state, proffx_error *error) {
    const char *text = state->csv->fields[0].text + strlen(BANNER);
    if (px_text_starts(text, "Application"))
        return open_block(state, APPLICATION, 0, error);
    scope kind = px_text_starts(text, "Process")  ? PROCESS
                 : px_text_starts(text, "Thread") ? THREAD
                                                  : NO_BLOCK;
    const char *number = text + strcspn(text, " ");
    number += strspn(number, " ");
    uint64_t id;
    const char *why = kind == NO_BLOCK ? "is no known block" : px_parse_count(number, strlen(number), &id);
    if (why)
        return px_csv_fail(state->csv, error, "'%.60s' %s", text, why);
    return open_block(state, kind, id, error);
}

static void open_half(reader *state) {
    state->half++;
    state->previous = PX_NONE;
}

static proffx_status read_range(reader *state, proffx_error *error) {
    PX_TRY(px_csv_expect(state->csv, 1 + HALF, error));
    if (state->half == 2)
        return px_csv_fail(state->csv, error, "a third Range record in one block. " PX_CUT_ADVICE);
    for (size_t i = 1; i <= HALF; i++) {
        uint32_t code;
        PX_TRY(px_csv_id(state->csv, i, "event code", &code, error));
        if (code != state->header->headings[(size_t)state->half * HALF + i].code)
            return px_csv_fail(
                state->csv, error,
                "the event codes differ from the first block's; were two files joined? Use the "
                "profiler's own files");
    }
    open_half(state);
    return PROFFX_OK;
}

static proffx_status hand_over(reader *state, uint32_t id, proffx_error *error) {
    region_state *region = &state->regions[id];
    px_builder *builder = state->builder;
    const px_values *values = &state->values;
    if (state->scope == APPLICATION)
        return px_builder_total(builder, region->job_group, values, error);
    if (region->process != state->process) {
        PX_TRY(px_builder_group(builder, id, state->process, values->line, &region->group, error));
        region->process = state->process;
    }
    if (state->scope == PROCESS || !state->seen_process)
        px_builder_part(builder, region->job_group, values);
    if (state->scope == THREAD)
        return px_builder_row(builder, region->group, state->thread, values, error);
    PX_TRY(px_builder_total(builder, region->group, values, error));
    return state->flat ? px_builder_row(builder, region->group, 0, values, error) : PROFFX_OK;
}

/* Where the counts of a row are put before take_row. */
static uint64_t *counts_of(reader *state, uint32_t id) {
    return state->half == 1 ? state->regions[id].first_half : state->values.counts + 1 + HALF;
}

static inline proffx_status take_row(reader *state, uint32_t id, proffx_error *error) {
    region_state *region = &state->regions[id];
    *(state->previous == PX_NONE ? &state->leader : &state->regions[state->previous].successor) = id;
    state->previous = id;
    uint64_t *last_block = state->half == 1 ? &region->first_block : &region->second_block;
    if (*last_block == state->block)
        return px_csv_fail(state->csv, error,
                           "duplicate row for region '%.200s' in this block. " PX_CUT_ADVICE, region->name);
    *last_block = state->block;
    if (state->half == 1) {
        state->awaited++;
        return PROFFX_OK;
    }
    if (region->first_block != state->block)
        return px_csv_fail(state->csv, error,
                           "region '%.200s' is missing from the first half of this block. " PX_CUT_ADVICE,
                           region->name);
    state->awaited--;
    state->values.counts[PX_CALLS_COLUMN] = state->values.counts[1 + SLOTS];
    memcpy(state->values.counts + 1, region->first_half, sizeof region->first_half);
    state->values.line = state->csv->lines.number;
    return hand_over(state, id, error);
}

static proffx_status find_region(reader *state, uint32_t *id, proffx_error *error) {
    px_builder *builder = state->builder;
    const px_field *field = state->csv->fields;
    size_t known = builder->region_count;
    PX_TRY(px_builder_region(builder, field->text, field->length, 0, 0, id, error));
    if (*id < known)
        return PROFFX_OK;
    if (!PX_RESERVE(state->regions, state->region_capacity, known + 1))
        return px_no_memory(error);
    const px_string *name = &builder->names.items[builder->regions[*id].name];
    state->regions[*id] =
        (region_state){.name = name->text,
                       .length = name->length,
                       .plain = !strchr(name->text, '"') && strcmp(name->text, "Range") != 0,
                       .successor = PX_NONE,
                       .process = PX_NONE};
    return px_builder_group(builder, *id, PX_WHOLE_JOB, state->csv->lines.number,
                            &state->regions[*id].job_group, error);
}

static proffx_status read_row(reader *state, proffx_error *error) {
    const px_csv *csv = state->csv;
    if (px_text_starts(csv->fields[0].text, SIGNATURE))
        return px_csv_fail(csv, error,
                           "a duplicate header; were two files joined? Give each as a file of its own");
    if (state->half == 0)
        return cut_short(csv, "here, or the block lacks its Range record", error);
    size_t count = HALF + (state->half == 2);
    uint64_t counts[HALF + 1] = {0};
    uint32_t id;
    PX_TRY(px_csv_expect(csv, 1 + count, error));
    for (size_t i = 0; i < count; i++)
        PX_TRY(px_csv_count(csv, 1 + i, "the count", &counts[i], error));
    PX_TRY(find_region(state, &id, error));
    memcpy(counts_of(state, id), counts, count * sizeof *counts);
    return take_row(state, id, error);
}

static void take_line(px_lines *lines, char *next) {
    lines->at = next;
    lines->number++;
}

/* A row of the region that came next last time. */
static char *scan_row(reader *state, uint32_t *id) {
    const px_lines *lines = &state->csv->lines;
    *id = state->previous == PX_NONE ? state->leader : state->regions[state->previous].successor;
    if (state->half == 0 || *id == PX_NONE)
        return NULL;
    const region_state *region = &state->regions[*id];
    if (!region->plain)
        return NULL;
    char *at = px_scan_bytes(px_scan_literal(lines->at, "\""), lines->end, region->name, region->length);
    return px_scan_line_end(state->scan_counts(at, counts_of(state, *id), HALF + (state->half == 2)));
}

/* Takes lines for as long as they are spelt exactly as expected. */
static proffx_status scan_lines(reader *state, proffx_error *error) {
    px_lines *lines = &state->csv->lines;
    uint64_t thread = 0;
    uint32_t id;
    while (lines->at != lines->end) {
        char *next = scan_row(state, &id);
        if (next) {
            take_line(lines, next);
            PX_TRY(take_row(state, id, error));
        } else if (state->half < 2 &&
                   memcmp(lines->at, state->ranges[state->half], state->range_lengths[state->half]) == 0) {
            take_line(lines, lines->at + state->range_lengths[state->half]);
            open_half(state);
        } else {
            next = px_scan_literal(lines->at, "\"" BANNER "Thread ");
            next = px_scan_line_end(px_scan_digits(next, &thread));
            if (!next)
                break;
            take_line(lines, next);
            PX_TRY(open_block(state, THREAD, thread, error));
        }
    }
    return PROFFX_OK;
}

static proffx_status read_records(reader *state, bool is_first, proffx_error *error) {
    px_csv *csv = state->csv;
    for (;;) {
        if (state->scope != NO_BLOCK && !csv->libcsv_only)
            PX_TRY(scan_lines(state, error));
        PX_TRY(px_csv_next(csv, error));
        if (csv->count == 0)
            break;
        if (is_banner(csv))
            PX_TRY(read_banner(state, error));
        else if (state->scope == NO_BLOCK && is_first)
            continue;
        else if (px_csv_is(csv, 0, "Range"))
            PX_TRY(read_range(state, error));
        else
            PX_TRY(read_row(state, error));
    }
    if (state->seen_orphan_thread && state->seen_process)
        return px_csv_fail(csv, error, "Thread blocks stand before the first Process block. " PX_CUT_ADVICE);
    return close_block(state, error);
}

static proffx_status read_block(const px_stored_run *run, px_csv *csv, px_builder *builder, bool is_first,
                                proffx_error *error) {
    reader state = {.header = &run->header,
                    .flat = run->flat,
                    .csv = csv,
                    .builder = builder,
                    .scan_counts = px_best_count_scanner()};
    state.previous = state.leader = PX_NONE;
    for (size_t half = 0; half < 2; half++) {
        const px_heading *heading = run->header.headings + 1 + half * HALF;
        state.range_lengths[half] = (size_t)snprintf(
            state.ranges[half], sizeof state.ranges[half], "\"Range\",\"%u\",\"%u\",\"%u\",\"%u\"\n",
            heading[0].code, heading[1].code, heading[2].code, heading[3].code);
    }
    proffx_status status = read_records(&state, is_first, error);
    free(state.regions);
    return status;
}

static bool says(const px_stored_run *run, const char *word) {
    return run->header.program_type && px_text_contains(run->header.program_type, word);
}

/* A file cut after its Application block, or after its only Process block, still adds up. Only the header can
 * tell it from a serial or flat MPI run. */
static proffx_status conclude(const px_stored_run *run, px_builder *builders, size_t count,
                              const px_tally *tally, px_promises *promises, proffx_error *error) {
    const char *file = run->sources->name;
    bool serial = tally->thread_rows == 0 && tally->process_totals == 0;
    promises->job_totals = true;
    promises->process_totals = tally->process_totals > 0;
    promises->lenient_calls = !tally->unproven;
    if (builders->region_count == 0)
        return px_fail_at(error, PROFFX_ERROR_INPUT, file, tally->last_line,
                          "no region was measured; mark one with start_collection and stop_collection");
    if (!run->flat)
        return PROFFX_OK;
    bool several = run->declared_processes > 1;
    /* With several ranks a cut would show in the Application totals. */
    if (says(run, "Thread") && several && !serial)
        promises->warning = "the program has threads but the files have no Thread blocks, so each process is "
                            "taken as one thread; if it had more, times are their sum and rates too low";
    else if (says(run, "Thread") || (serial && says(run, "MPI") && several))
        return px_fail_at(
            error, PROFFX_ERROR_INPUT, file, tally->last_line,
            "the program type is '%.60s' but the file has no %s blocks: it is cut short, or was "
            "written without them. " PX_CUT_ADVICE " -p all",
            run->header.program_type, says(run, "Thread") ? "Thread" : "Process");
    if (serial && tally->unproven)
        return px_fail_at(error, PROFFX_ERROR_INPUT, file, tally->last_line,
                          "the last line has no line end and no closing quote, so its last number may be cut "
                          "short. If it is whole, add the line end");
    for (size_t i = 0; serial && i < count; i++)
        PX_TRY(px_builder_promote(&builders[i], error));
    return PROFFX_OK;
}

static proffx_status read_rows(const px_stored_run *run, const px_read_options *options, px_rows **rows,
                               proffx_error *error) {
    static const px_block_reader blocks = {"\n\"" BANNER "Process ", read_block, conclude};
    return px_read_blocks(run, &blocks, options, rows, error);
}

const px_format px_format_sparc64 = {
    .name = "fapp CSV (SPARC64)",
    .written_by = "fapppx -tcsv",
    .advice = PX_CUT_ADVICE,
    .usual_stem = "output_prof_",
    .usual_suffix = ".csv",
    .probe_line = probe,
    .scan = scan,
    .read_rows = read_rows,
};
