/* The output of fipppx -txml. */
#include "formats/job.h"
#include "formats/xml/fipp_calls.h"
#include "formats/xml/fipp_costs.h"
#include "formats/xml/fipp_figures.h"

#include <math.h>

#define ADVICE "Copy the file again, or write it again with fipppx -txml"

enum { TIME, CPUPA, COST, CALL };

static proffx_status start_process(px_walk *walk, const char **attributes) {
    px_fipp_reader *reader = px_fipp_of(walk);
    PX_TRY(px_walk_process(walk, attributes));
    reader->scope.process = walk->process;
    if (walk->spawn == 0)
        return PROFFX_OK;
    uint32_t number = px_map_number(&reader->spawned, px_pair(walk->spawn, walk->process));
    reader->scope.process = PX_FIRST_SPAWNED + number;
    return number != PX_NONE ? PROFFX_OK : px_no_memory(walk->error);
}

static proffx_status start_item(px_walk *walk, const char **attributes) {
    px_fipp_reader *reader = px_fipp_of(walk);
    size_t item = walk->element->which;
    reader->scope.thread = walk->thread;
    uint32_t items = px_map_get(&reader->items_of, px_scope_key(reader->scope));
    items = items == PX_NONE ? 0 : items;
    if (items >> item & 1)
        return px_walk_fail(walk, "a second <%s> for thread %u of process %u. " ADVICE, walk->element->name,
                            walk->thread, walk->process);
    if (!px_map_put(&reader->items_of, px_scope_key(reader->scope), items | 1u << item) ||
        (!items && px_map_number(&reader->measured, reader->scope.process) == PX_NONE))
        return px_no_memory(walk->error);
    if (item == CALL)
        return PROFFX_OK;
    return item == COST ? px_fipp_start_costs(walk, attributes) : px_fipp_start_figures(walk, attributes);
}

static const px_element items[] = {
    {"time", .children = px_fipp_time_elements, .start = start_item, .which = TIME},
    {"cpupa", .children = px_fipp_cpupa_elements, .start = start_item, .which = CPUPA},
    {"cost", .children = px_fipp_cost_elements, .start = start_item, .end = px_fipp_end_costs, .which = COST},
    {"call", .children = px_fipp_call_elements, .start = start_item, .which = CALL},
    {0},
};

static proffx_status start_information(px_walk *walk, const char **attributes) {
    px_field item = px_walk_attribute(attributes, "item");
    const px_element *known = items;
    while (known->name && !px_field_is(item, known->name))
        known++;
    if (!known->name)
        px_xml_skip(walk->xml);
    return PROFFX_OK;
}

static const px_element threads[] = {{"thread", PX_ANY_NUMBER, items, .start = px_walk_thread}, {0}};
static const px_element processes[] = {{"process", PX_ANY_NUMBER, threads, .start = start_process}, {0}};
static const px_element spawns[] = {{"spawn", PX_ANY_NUMBER, processes, .start = px_walk_spawn}, {0}};

static const px_element in_profile[] = {
    {"environment", PX_ONCE, .children = px_environment_elements},
    {"information", PX_ANY_NUMBER, spawns, .start = start_information},
    {0},
};

static double mean_interval(const px_environment *job) {
    double sum = 0, count = 0;
    for (size_t i = 0; i < job->processes.count; i++) {
        sum += isnan(job->intervals[i]) ? 0 : job->intervals[i];
        count += !isnan(job->intervals[i]);
    }
    return count == 0 ? NAN : job->mixed_intervals ? sum / count : job->intervals[0];
}

/* Ranks count from 0, so a gap among them is a process that the file lacks. */
static void describe_job(const px_fipp_reader *reader, px_printed *printed) {
    const px_environment *job = &reader->environment;
    uint64_t rank_end = job->rank_end;
    for (size_t i = 0; i < reader->measured.capacity; i++)
        if (reader->measured.values[i] != PX_NONE && reader->measured.keys[i] < PX_FIRST_SPAWNED)
            rank_end = PX_MAX(rank_end, reader->measured.keys[i] + 1);
    printed->last_process = rank_end ? (uint32_t)rank_end - 1 : 0;
    printed->process_count = rank_end + PX_MAX(job->spawned, reader->spawned.count);
    printed->covered_processes = reader->measured.count;
    printed->threaded = job->threaded;
    printed->node_count = job->node_count;
    printed->samples.sample_ms = mean_interval(job);
}

static bool add_up(px_fipp_reader *reader) {
    px_printed *printed = reader->printed;
    if (!px_printed_add_whole_region(printed))
        return false;
    px_draft_figures *drafts;
    size_t count;
    bool sound =
        px_fipp_add_up_figures(reader, &drafts, &count) && px_printed_take_figures(printed, drafts, count);
    /* Before the costs grow, since the drafts are large. */
    free(drafts);
    for (size_t by = 0; sound && by < PX_COUNT(printed->samples.costs); by++)
        sound = px_fipp_add_up_costs(&printed->samples.costs[by]);
    return sound && px_printed_finish(printed);
}

static bool note_coverage(const px_fipp_reader *reader, px_messages *warnings) {
    unsigned long long covered = reader->printed->covered_processes, all = reader->printed->process_count;
    return (covered == all ||
            px_warn(warnings, PX_W_processes_left_out,
                    "only %llu of at least %llu processes are in the file: the application's figures "
                    "cover those alone, so its totals and rates are too low for the job. fipppx -pall "
                    "writes every process that left data",
                    covered, all)) &&
           (reader->spawned.count == 0 ||
            px_warn(warnings, PX_W_spawned_processes,
                    "spawned processes count for the application, but get no rows of their own"));
}

/* The file has no totals, but its lines and call graphs count the same samples again, if not exactly. */
static bool note_costs(const px_fipp_reader *reader, px_messages *warnings) {
    unsigned long long listed = reader->sums[PROFFX_BY_PROCEDURE],
                       seen = PX_MAX(reader->graph_cost, reader->sums[PROFFX_BY_LINE]);
    return (listed == 0 || listed + listed / 50 >= seen ||
            px_warn(warnings, PX_W_rows_left_out,
                    "the procedures have %llu samples, but the lines or call graphs %llu: rows were "
                    "left out, as by fipppx -l, so totals are too low and percentages too high",
                    listed, seen)) &&
           (!reader->waits_exceed_cost ||
            px_warn(warnings, PX_W_waiting_left_out,
                    "some rows have more barrier or MPI cost than base cost, which proffx takes "
                    "to include them: costs and percentages may leave the waiting out"));
}

/* Adding up takes the most memory, and needs none of these. */
static void clear_indices(px_fipp_reader *reader) {
    px_map_clear(&reader->environment.processes);
    px_map_clear(&reader->measured);
    px_map_clear(&reader->items_of);
    px_map_clear(&reader->figures_of);
    px_release_freed();
}

static proffx_status read_file(px_fipp_reader *reader, px_header *header) {
    px_walk *walk = &reader->environment.walk;
    PX_TRY(px_walk_file(walk,
                        &(px_element){"profile", .children = in_profile, .start = px_environment_version}));
    if (reader->figure_count == 0 && reader->printed->samples.costs[PROFFX_BY_PROCEDURE].block_count == 0)
        return px_fail_at(walk->error, PROFFX_ERROR_INPUT, walk->source->name, 0,
                          "no thread has a time or a cost. " ADVICE);
    describe_job(reader, reader->printed);
    clear_indices(reader);
    bool sound = px_environment_take_header(&reader->environment, "fipp", header) && add_up(reader) &&
                 note_coverage(reader, &header->warnings) && note_costs(reader, &header->warnings);
    header->time_column = header->cycles_column = PX_NO_COLUMN;
    return sound ? PROFFX_OK : px_no_memory(walk->error);
}

static proffx_status scan(px_job *job, const px_files *files, proffx_error *error) {
    job->cpu_hint = "a64fx";
    job->printed = malloc(sizeof *job->printed);
    if (!job->printed)
        return px_no_memory(error);
    *job->printed = (px_printed){.sampled = true, .modern = true, .samples.unknown_stack = PX_NONE};
    px_fipp_reader reader = {.environment.walk = {.source = files->sources, .advice = ADVICE, .error = error},
                             .printed = job->printed};
    proffx_status status = read_file(&reader, &job->printed_header);
    px_environment_clear(&reader.environment);
    px_map_clear(&reader.spawned);
    clear_indices(&reader);
    free(reader.figures);
    free(reader.stackless);
    return status;
}

extern const px_format px_format_fipp_text;

const px_format px_format_fipp_xml = {
    .name = "fipp XML",
    .written_by = "fipppx -txml",
    .advice = ADVICE,
    .usual_suffix = ".xml",
    .precedence = 2,
    .form_of = &px_format_fipp_text,
    .xml_type = "fipp",
    .scan = scan,
};
