/* The text reports of fipp and fapp: sections between rules of '_', scopes in banners of '*', and tables
 * whose headings stand above a rule of '-'. */
#include "base/memory.h"
#include "base/text.h"
#include "formats/job.h"
#include "formats/printed/costs.h"
#include "formats/printed/figures.h"
#include "formats/printed/graph.h"
#include "formats/printed/header.h"
#include "formats/printed/mpi.h"

#include <math.h>
#include <string.h>

#define FIGURES px_figures_heading, px_figures_row, px_figures_close
#define COSTS px_costs_heading, px_costs_row, px_costs_close

static const px_printed_section sections[] = {
    {"Time statistics", PX_FIGURE_ELAPSED, FIGURES},
    {"Basic profile", PX_FIGURE_ELAPSED, FIGURES},
    {"Performance monitor : statistics", PX_FIGURE_MONITOR_TIME, FIGURES},
    {"Performance monitor event : statistics", PX_FIGURE_MONITOR_TIME, FIGURES},
    {"Performance monitor event", PX_FIGURE_MONITOR_TIME, FIGURES},
    {"MPI profile", 0, px_mpi_heading, px_mpi_row, px_mpi_close},
    {"Procedures profile", PROFFX_BY_PROCEDURE, COSTS},
    {"Loops profile", PROFFX_BY_LOOP, COSTS},
    {"Lines profile", PROFFX_BY_LINE, COSTS},
    {"Call graph", 0, NULL, px_graph_line, px_graph_close},
    {"Sources profile", 0, NULL, NULL, NULL},
};

/* What is known between the lines of a section. */
typedef struct layout {
    px_buffer upper, lower; /* the last two lines of text: a heading, if a rule follows */
    bool in_banner, banner_read, in_balance;
    bool looks_like_a_report;
} layout;

static bool has_title(const char *line, const char *title) {
    return px_printed_take(&line, title) && !strpbrk(line, "\",;");
}

static bool probe_fipp(const char *line) {
    return has_title(line, "Fujitsu Instant Profiler") ||
           has_title(line, "Fujitsu Instant Performance Profiler");
}

static bool probe_fapp(const char *line) {
    return has_title(line, "Fujitsu Advanced Performance Profiler");
}

static void forget_text(layout *state) {
    state->upper.length = state->lower.length = 0;
}

/* Text that turned out to be no heading. It may have been a row, so it does not go unmentioned. */
static proffx_status drop_text(px_printed_reader *reader, layout *state) {
    proffx_status status =
        state->lower.length && !state->in_balance && !reader->passing_over
            ? px_printed_note(reader, "passed over '%.100s' above this line", px_buffer_text(&state->lower))
            : PROFFX_OK;
    forget_text(state);
    return status;
}

static proffx_status keep_text(px_printed_reader *reader, layout *state, const char *line) {
    px_buffer spare = state->upper;
    state->upper = state->lower;
    state->lower = spare;
    state->lower.length = 0;
    px_buffer_put(&state->lower, line);
    return state->lower.failed ? px_no_memory(reader->error) : PROFFX_OK;
}

static void close_table(px_printed_reader *reader) {
    reader->column_count = 0;
    reader->table_rows = 0;
    reader->passing_over = false;
}

static proffx_status read_banner(px_printed_reader *reader, layout *state, const char *line) {
    bool found;
    if (px_printed_is_rule(line, '*')) {
        PX_TRY(drop_text(reader, state));
        state->in_banner = !state->in_banner;
        state->banner_read = state->in_balance = false;
        close_table(reader);
        return reader->section->close(reader);
    }
    if (px_printed_is_rule(line, '-'))
        return px_printed_fail(reader,
                               "a banner above this line has no closing rule; write the report again");
    if (state->banner_read || !*line)
        return PROFFX_OK;
    state->banner_read = true;
    PX_TRY(px_printed_scope(reader, line, &found));
    return found ? PROFFX_OK
                 : px_printed_fail(
                       reader, "the banner names no Application, Process or Thread; write the report again");
}

static bool is_row(const char *line) {
    px_field first = px_printed_field(&(const char *){line});
    return px_is_digit(line[0]) || (line[0] == '-' && px_is_digit(line[1])) || px_field_is(first, "--") ||
           px_field_is(first, "-") || px_field_is(first, "AVG") || px_field_is(first, "MAX") ||
           px_field_is(first, "MIN");
}

static proffx_status read_row(px_printed_reader *reader, layout *state, const char *line) {
    PX_TRY(drop_text(reader, state));
    if (reader->passing_over)
        return PROFFX_OK;
    if (reader->column_count == 0)
        return px_printed_fail(reader, "the row follows no heading; write the report again");
    PX_TRY(reader->section->row(reader, line));
    reader->table_rows++;
    return PROFFX_OK;
}

static proffx_status read_table_line(px_printed_reader *reader, layout *state, const char *line) {
    if (state->in_banner || px_printed_is_rule(line, '*'))
        return read_banner(reader, state, line);
    if (px_printed_is_rule(line, '-')) {
        if (state->lower.length == 0)
            return PROFFX_OK;
        state->in_balance = false;
        close_table(reader);
        PX_TRY(
            reader->section->heading(reader, px_buffer_text(&state->upper), px_buffer_text(&state->lower)));
        forget_text(state);
        return PROFFX_OK;
    }
    /* The balance boxes repeat what the blocks of the processes and threads say. */
    state->in_balance |= px_text_starts(line, "__");
    if (!*line)
        return PROFFX_OK;
    return !state->in_balance && is_row(line) ? read_row(reader, state, line)
                                              : keep_text(reader, state, line);
}

/* Reads to the rule that ends the section, or to the end of the file. */
static proffx_status read_lines(px_printed_reader *reader, layout *state, bool *closed) {
    const px_printed_section *section = reader->section;
    for (;;) {
        const char *line;
        size_t indent = 0;
        PX_TRY(px_printed_next_line(reader, &line, &indent));
        *closed = line && indent <= reader->margin && px_printed_is_rule(line, '_') &&
                  !(px_lines_may_be_cut(&reader->lines) && strlen(line) < reader->rule_length);
        if (!line || *closed)
            return PROFFX_OK;
        if (*line == 'F' && (probe_fipp(line) || probe_fapp(line)))
            return px_printed_fail(reader,
                                   "a second report starts here; keep each report in a file of its own");
        state->looks_like_a_report |=
            indent > reader->margin && (px_printed_is_rule(line, '*') || px_printed_is_rule(line, '-'));
        if (!section || !section->row)
            continue;
        if (px_lines_may_be_cut(&reader->lines))
            return PROFFX_OK;
        if (++reader->row_count > PX_MAX_PRINTED_ROWS)
            return px_printed_limit(reader, "more lines than the limit of %d", PX_MAX_PRINTED_ROWS);
        PX_TRY(section->heading ? read_table_line(reader, state, line) : section->row(reader, line));
    }
}

/* NULL for a section that is not known, or that says a second time what an earlier one said. */
static const px_printed_section *find_section(px_printed_reader *reader, const char *title) {
    for (const px_printed_section *section = sections; section < sections + PX_COUNT(sections); section++) {
        const char *rest = title;
        if (!px_printed_take(&rest, section->title) || (*rest && *rest != '('))
            continue;
        if (section->row != px_costs_row)
            return section;
        px_costs *costs = &reader->printed->samples.costs[section->variant];
        if (costs->block_count)
            return NULL;
        costs->of_costliest_thread = px_text_contains(rest, "Max thread");
        return section;
    }
    return NULL;
}

static bool starts_a_title(const char *text) {
    bool found = px_text_starts(text, "Performance monitor");
    for (size_t i = 0; i < PX_COUNT(sections); i++)
        found |= px_text_starts(sections[i].title, text);
    return found;
}

static proffx_status refuse_cut(px_printed_reader *reader) {
    return px_printed_fail(reader, "the report is cut short: it has no closing rule; copy or write it again");
}

/* What follows the last rule is a job's log, unless it is the start of a section. */
static proffx_status read_section(px_printed_reader *reader, const char *line, bool *closed) {
    char title[104];
    layout state = {0};
    uint64_t first_line = reader->lines.number;
    snprintf(title, sizeof title, "%s", line);
    reader->section = find_section(reader, title);
    reader->scope = PX_APPLICATION;
    reader->scoped = reader->spawned = false;
    close_table(reader);
    proffx_status status = read_lines(reader, &state, closed);
    if (status == PROFFX_OK && !*closed &&
        (reader->section || state.looks_like_a_report || starts_a_title(title)))
        status = refuse_cut(reader);
    if (status == PROFFX_OK)
        status = drop_text(reader, &state);
    px_buffer_clear(&state.upper);
    px_buffer_clear(&state.lower);
    if (status != PROFFX_OK || reader->section)
        return status == PROFFX_OK && reader->section->close ? reader->section->close(reader) : status;
    uint64_t last_line = reader->lines.number;
    reader->lines.number = first_line;
    status = px_printed_note(
        reader, *closed ? "passed over the section '%s'" : "passed over the text after the report, from '%s'",
        title);
    reader->lines.number = last_line;
    return status;
}

static proffx_status read_sections(px_printed_reader *reader) {
    for (bool closed = true; closed;) {
        const char *line = "";
        while (line && (!*line || px_printed_is_rule(line, '_')))
            PX_TRY(px_printed_next_line(reader, &line, NULL));
        if (!line)
            break;
        if (probe_fipp(line) || probe_fapp(line))
            return px_printed_fail(reader,
                                   "a second report starts here; keep each report in a file of its own");
        PX_TRY(read_section(reader, line, &closed));
    }
    if (reader->draft_count || reader->printed->samples.costs[PROFFX_BY_PROCEDURE].block_count)
        return PROFFX_OK;
    return px_printed_fail(
        reader, "the report is cut short, or holds no table that proffx knows; copy or write it again");
}

/* A file that ends with the rule that opens a section looks whole, so what it lacks is named. */
static bool note_gaps(const px_printed *printed, const char *file, px_messages *warnings) {
    static const char *const titles[] = {"Procedures", "Loops", "Lines"};
    bool sound = true;
    for (size_t by = 0; printed->sampled && by < PX_COUNT(titles); by++)
        if (printed->samples.costs[by].block_count == 0)
            return px_warn(warnings, PX_W_section_missing,
                           "%s has no %s profile; it may have been cut between two sections", file,
                           titles[by]);
    if (!printed->sampled && printed->modern)
        sound = px_warn(warnings, PX_W_unconfirmed_format,
                        "no real fapp text of this version has confirmed how proffx reads it; "
                        "fapppx -tcsv gives the counters themselves");
    return sound;
}

static bool note_coverage(const px_printed *printed, const char *file, px_messages *warnings) {
    if (printed->covered_processes < printed->process_count)
        return px_warn(warnings, PX_W_processes_left_out,
                       "only %llu of the %llu processes left data: the application's figures cover those "
                       "%llu alone, so its totals and rates are too low for the job",
                       (unsigned long long)printed->covered_processes,
                       (unsigned long long)printed->process_count,
                       (unsigned long long)printed->covered_processes);
    if (printed->printed_processes < printed->process_count)
        return px_warn(warnings, PX_W_processes_unprinted,
                       "only %zu of the %llu processes are printed: rows by process or thread cover "
                       "those alone and do not add up to the job; the application's figures cover "
                       "every process that left data",
                       printed->printed_processes, (unsigned long long)printed->process_count);
    return printed->first_process == 0 ||
           px_warn(warnings, PX_W_processes_left_out,
                   "%s starts at process %u, so its application is only a part of the job", file,
                   printed->first_process);
}

static proffx_status read_report(px_printed_reader *reader, const px_source *source) {
    px_printed *printed = reader->printed;
    uint32_t region;
    PX_TRY(px_lines_open_whole(&reader->lines, source, reader->error));
    PX_TRY(px_printed_read_header(reader));
    if (printed->sampled)
        PX_TRY(px_figures_region(reader, (px_field){"all", 3}, 0, &region));
    PX_TRY(read_sections(reader));
    PX_TRY(px_mpi_conclude(reader));
    bool sound = px_printed_take_figures(printed, reader->drafts, reader->draft_count) &&
                 px_printed_finish(printed) &&
                 note_coverage(printed, source->name, &reader->header->warnings) &&
                 note_gaps(printed, source->name, &reader->header->warnings);
    return sound ? px_printed_refuse_mpi_losses(printed, source->name, reader->error)
                 : px_no_memory(reader->error);
}

/* Any question needs most of a report, so all of it is read when it is opened. */
static proffx_status scan(px_job *job, const px_files *files, bool sampled, proffx_error *error) {
    job->printed_header = (px_header){.time_column = PX_NO_COLUMN, .cycles_column = PX_NO_COLUMN};
    job->printed = malloc(sizeof *job->printed);
    if (!job->printed)
        return px_no_memory(error);
    *job->printed = (px_printed){.sampled = sampled,
                                 .samples.sample_ms = NAN,
                                 .first_process = PX_NONE,
                                 .samples.unknown_stack = PX_NONE};
    px_printed_reader reader = {.header = &job->printed_header, .printed = job->printed, .error = error};
    proffx_status status = read_report(&reader, files->sources);
    job->cpu_hint = job->printed->modern ? "a64fx" : "sparc64";
    px_map *maps[] = {&reader.numbers,  &reader.regions,     &reader.scopes,
                      &reader.draft_of, &reader.blocks_seen, &reader.cost_rows};
    for (size_t i = 0; i < sizeof maps / sizeof(px_map *); i++)
        px_map_clear(maps[i]);
    px_lines_close(&reader.lines);
    free(reader.drafts);
    free(reader.calls);
    px_mpi_section_free(reader.mpi);
    return status;
}

static proffx_status scan_fipp(px_job *job, const px_files *files, proffx_error *error) {
    return scan(job, files, true, error);
}

static proffx_status scan_fapp(px_job *job, const px_files *files, proffx_error *error) {
    return scan(job, files, false, error);
}

/* Scripts leave a report beside the CSV or XML files of the same job, which tell more: hence the precedence.
 */
const px_format px_format_fipp_text = {
    .name = "fipp text",
    .written_by = "fipppx -ttext",
    .precedence = 3,
    .probe_line = probe_fipp,
    .scan = scan_fipp,
};

const px_format px_format_fapp_text = {
    .name = "fapp text",
    .written_by = "fapppx -ttext",
    .precedence = 3,
    .probe_line = probe_fapp,
    .scan = scan_fapp,
};
