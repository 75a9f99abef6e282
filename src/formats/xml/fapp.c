/* The output of fapppx -txml. */
#include "base/memory.h"

#include "formats/a64fx/format.h"
#include "formats/job.h"
#include "formats/xml/fapp_counters.h"
#include "formats/xml/fapp_mpi.h"
#include "formats/xml/fapp_times.h"
#include "model/assemble.h"

#include <stdio.h>

#define ADVICE "Copy the file again, or write it again with fapppx -txml"

/* A thread's counts in one region take at least about this much of a file. */
enum { ROW_BYTES = 320, MOST_EXPECTED_ROWS = 8 << 20 };

static proffx_status start_region(px_walk *walk, const char **attributes) {
    px_fapp_reader *reader = px_fapp_of(walk);
    px_field name, number;
    uint64_t size;
    PX_TRY(px_walk_needed(walk, attributes, "name", &name));
    PX_TRY(px_walk_needed(walk, attributes, "id", &number));
    bool negative = *number.text == '-';
    PX_TRY(
        px_walk_count(walk, (px_field){number.text + negative, number.length - negative}, INT32_MAX, &size));
    reader->region_number = negative ? -(int64_t)size : (int64_t)size;
    reader->region.length = 0;
    px_buffer_add(&reader->region, name.text, name.length);
    return reader->region.failed ? px_no_memory(walk->error) : PROFFX_OK;
}

static proffx_status end_environment(px_walk *walk) {
    return px_fapp_learn(px_fapp_of(walk), &px_fapp_of(walk)->knows_environment);
}

static const px_element in_process[] = {
    {"thread", PX_ANY_NUMBER, px_fapp_thread_elements, .start = px_fapp_start_thread,
     .end = px_fapp_end_thread},
    {"mpi", .children = px_fapp_mpi_elements, .start = px_fapp_start_mpi},
    {0},
};

static const px_element processes[] = {
    {"process", PX_ANY_NUMBER, in_process, .start = px_fapp_start_process, .end = px_fapp_end_process},
    {0},
};

static const px_element spawns[] = {{"spawn", PX_ANY_NUMBER, processes, .start = px_walk_spawn}, {0}};
static const px_element regions[] = {{"region", PX_ANY_NUMBER, spawns, .start = start_region}, {0}};

static const px_element in_profile[] = {
    {"environment", PX_ONCE, px_environment_elements, .end = end_environment},
    {"information", PX_ANY_NUMBER, .children = regions},
    {0},
};

static const px_element root = {"profile", .children = in_profile, .start = px_environment_version};

static const px_element timed_processes[] = {
    {"process", PX_ANY_NUMBER, px_fapp_timed_process_elements, .start = px_fapp_start_timed_process,
     .end = px_fapp_end_timed_process},
    {0},
};

static const px_element timed_spawns[] = {{"spawn", PX_ANY_NUMBER, timed_processes, .start = px_walk_spawn},
                                          {0}};
static const px_element timed_regions[] = {{"region", PX_ANY_NUMBER, timed_spawns, .start = start_region},
                                           {0}};
static const px_element in_timed_profile[] = {{"information", PX_ANY_NUMBER, .children = timed_regions}, {0}};
static const px_element timed_root = {"profile", .children = in_timed_profile};

static void begin(px_fapp_reader *reader, const px_stored_run *run, px_fapp_pass pass, proffx_error *error) {
    bool later = pass != PX_FAPP_HEADER;
    *reader = (px_fapp_reader){.environment.walk = {.source = run->sources, .advice = ADVICE, .error = error},
                               .pass = pass,
                               .knows_events = later,
                               .knows_mpi = later,
                               .columns = later ? run->details : &reader->environment.header};
}

static void clear(px_fapp_reader *reader) {
    px_environment_clear(&reader->environment);
    px_buffer_clear(&reader->region);
    px_buffer_clear(&reader->function);
}

/* The CSV has the number of threads behind the type. */
static bool add_thread_count(px_environment *job) {
    char *type;
    if (!job->threaded || job->most_threads == 0)
        return true;
    if (asprintf(&type, "%s  %u", job->header.program_type, job->most_threads) < 0)
        return false;
    free(job->header.program_type);
    job->header.program_type = type;
    return true;
}

/* The profile renames the run's columns, so the later passes need them as the file names them. */
static bool keep_columns(px_stored_run *run) {
    px_header *columns = run->details = calloc(1, sizeof *columns);
    if (!columns)
        return false;
    memcpy(columns->headings, run->header.headings, sizeof columns->headings);
    columns->column_count = run->header.column_count;
    return true;
}

static proffx_status read_header(px_fapp_reader *reader, px_stored_run *run, proffx_error *error) {
    px_environment *job = &reader->environment;
    bool may_have_mpi;
    PX_TRY(px_fapp_may_have_mpi(run->sources, &may_have_mpi, error));
    reader->knows_mpi = !may_have_mpi;
    px_fapp_fixed_columns(&job->header);
    PX_TRY(px_walk_file(&job->walk, &root));
    if (!reader->knows_events && !job->header.has_mpi)
        return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, run->sources->name, 0,
                          "no thread has counters (<cpupa>): it was measured or written without -Icpupa");
    if (reader->knows_events && job->header.ticks_per_second == 0)
        return px_fail_at(error, PROFFX_ERROR_INPUT, run->sources->name, 0,
                          "no process has the timer's rate (<cntfrq>), so no time can be given. " ADVICE);
    run->declared_processes = job->rank_end;
    return add_thread_count(job) && px_environment_take_header(job, "fapp", &run->header) && keep_columns(run)
               ? PROFFX_OK
               : px_no_memory(error);
}

static proffx_status read_times(px_job *job, px_fapp_reader *reader, proffx_error *error) {
    px_stored_run *run = job->runs;
    PX_TRY(px_ranks_init(reader->ranks, run->sources->name, &job->printed, error));
    reader->mpi = &reader->ranks->mpi;
    PX_TRY(px_walk_file(&reader->environment.walk, &timed_root));
    return px_ranks_finish(reader->ranks, run->declared_processes, &run->header, error);
}

/* Turns the job's only run, whose header is read, into a report. */
static proffx_status read_without_counters(px_job *job, proffx_error *error) {
    px_fapp_reader reader;
    px_ranks ranks;
    begin(&reader, job->runs, PX_FAPP_MPI, error);
    reader.ranks = &ranks;
    proffx_status status = read_times(job, &reader, error);
    px_ranks_clear(&ranks);
    clear(&reader);
    free(job->runs->details);
    job->printed_header = job->runs[--job->run_count].header;
    return status;
}

static proffx_status scan(px_job *job, const px_files *files, proffx_error *error) {
    px_stored_run *run;
    px_fapp_reader reader;
    job->cpu_hint = "a64fx";
    PX_TRY(px_job_add_run(job, files, &run, error));
    begin(&reader, run, PX_FAPP_HEADER, error);
    proffx_status status = read_header(&reader, run, error);
    clear(&reader);
    return status == PROFFX_OK && !reader.knows_events ? read_without_counters(job, error) : status;
}

static proffx_status assemble(const px_stored_run *run, px_builder *builder, unsigned jobs, px_rows **rows,
                              proffx_error *error) {
    PX_TRY(px_assemble(builder, 1, &(px_promises){.numbered = true, .advice = ADVICE}, jobs, rows, error));
    if ((*rows)->process_count >= run->declared_processes ||
        px_warn(&(*rows)->warnings, PX_W_processes_left_out,
                "the job had at least %llu processes, but only %zu are in the files; application figures "
                "cover those alone. fapppx -p all writes every process",
                (unsigned long long)run->declared_processes, (*rows)->process_count))
        return PROFFX_OK;
    px_rows_free(*rows);
    *rows = NULL;
    return px_no_memory(error);
}

static proffx_status read_rows(const px_stored_run *run, const px_read_options *options, px_rows **rows,
                               proffx_error *error) {
    px_fapp_reader reader;
    px_builder builder;
    *rows = NULL;
    px_builder_init(&builder, run->sources->name, &run->header, options->filter);
    builder.expected_rows = PX_MIN(run->sources->size / ROW_BYTES, MOST_EXPECTED_ROWS);
    begin(&reader, run, PX_FAPP_ROWS, error);
    reader.environment.builder = &builder;
    reader.mpi = options->mpi;
    reader.environment.walk.progress = options->progress;
    proffx_status status = px_walk_file(&reader.environment.walk, &root);
    clear(&reader);
    if (status == PROFFX_OK)
        status = assemble(run, &builder, options->jobs, rows, error);
    px_builder_clear(&builder);
    return status;
}

static proffx_status read_mpi(const px_stored_run *run, px_mpi_builder *builder, proffx_error *error) {
    px_fapp_reader reader;
    begin(&reader, run, PX_FAPP_MPI, error);
    reader.mpi = builder;
    proffx_status status = px_walk_file(&reader.environment.walk, &root);
    clear(&reader);
    return status;
}

/* The CSV of the same job goes first, since it can be held against its own totals. */
const px_format px_format_fapp_xml = {
    .name = "fapp XML (A64FX)",
    .written_by = "fapppx -txml",
    .advice = ADVICE,
    .usual_stem = "pa",
    .usual_suffix = ".xml",
    .precedence = 1,
    .form_of = &px_format_a64fx,
    .slow_to_parse = true,
    .xml_type = "fapp",
    .scan = scan,
    .read_rows = read_rows,
    .read_mpi = read_mpi,
};
