/* What a new format can rely on, shown with a made-up binary one that holds several runs in a file. */
#include "unit.h"

#include "formats/a64fx/format.h"
#include "jobs.h"
#include "model/assemble.h"
#include "profile/profile.h"

#define MAGIC "\x89TOY\0\r\n"

/* A run has one region, which one thread enters once. */
typedef struct toy_run {
    char event[15];
    unsigned char count;
} toy_run;

typedef struct toy {
    char magic[sizeof MAGIC], cpu[8];
    toy_run runs[3]; /* up to the first without an event */
} toy;

static bool probe(const unsigned char *bytes, size_t size) {
    return size >= sizeof MAGIC && memcmp(bytes, MAGIC, sizeof MAGIC) == 0;
}

static proffx_status load(const px_source *source, toy *file, proffx_error *error) {
    px_stream stream;
    size_t got;
    proffx_status status = px_stream_open(&stream, source, 0, UINT64_MAX, error);
    if (status == PROFFX_OK)
        status = px_stream_read(&stream, (char *)file, sizeof *file, &got, error);
    px_stream_close(&stream);
    return status;
}

static proffx_status add_run(px_job *job, const px_files *files, const toy_run *stored, proffx_error *error) {
    px_stored_run *run;
    PX_TRY(px_job_add_run(job, files, &run, error));
    run->header = (px_header){.headings = {{"call_count", PX_NONE, PX_NONE},
                                           {"elapsed_ns", PX_NONE, PX_NONE},
                                           {"", PX_NONE, PX_NONE}},
                              .column_count = 3,
                              .time_column = 1,
                              .cycles_column = PX_NO_COLUMN,
                              .ticks_per_second = 1e9};
    memcpy(run->header.headings[2].name, stored->event, sizeof stored->event);
    run->details = malloc(sizeof *stored);
    if (!run->details)
        return px_no_memory(error);
    *(toy_run *)run->details = *stored;
    return PROFFX_OK;
}

static proffx_status scan(px_job *job, const px_files *files, proffx_error *error) {
    toy file = {0};
    PX_TRY(load(files->sources, &file, error));
    job->cpu_hint = !*file.cpu ? NULL : strcmp(file.cpu, "linux") == 0 ? "linux" : "a64fx";
    for (size_t i = 0; i < PX_COUNT(file.runs) && *file.runs[i].event; i++) {
        if (file.runs[i].count == 0)
            return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, files->sources->name, 0, "nothing was counted");
        PX_TRY(add_run(job, files, &file.runs[i], error));
    }
    return PROFFX_OK;
}

static proffx_status add_row(px_builder *builder, const toy_run *stored, proffx_error *error) {
    uint32_t region, group;
    PX_TRY(px_builder_region(builder, "loop", 4, 0, 0, &region, error));
    PX_TRY(px_builder_group(builder, region, 0, 1, &group, error));
    return px_builder_row(builder, group, 0, &(px_values){.counts = {1, 1000, stored->count}}, error);
}

static proffx_status read_rows(const px_stored_run *run, const px_read_options *options, px_rows **rows,
                               proffx_error *error) {
    px_builder builder;
    px_builder_init(&builder, run->sources->name, &run->header, options->filter);
    proffx_status status = add_row(&builder, run->details, error);
    if (status == PROFFX_OK)
        status = px_assemble(&builder, 1, &(px_promises){.advice = run->format->advice}, 1, rows, error);
    px_builder_clear(&builder);
    return status;
}

static const px_format toy_format = {
    .name = "toy",
    .written_by = "toymaker",
    .advice = "Make it again",
    .usual_suffix = ".toy",
    .precedence = 1,
    .probe = probe,
    .scan = scan,
    .read_rows = read_rows,
};

static const toy three_runs = {MAGIC, "linux", {{"cycles", 200}, {"instructions", 50}, {"branches", 7}}};
static const toy other_run = {MAGIC, "linux", {{"page-faults", 3}}};
static const toy spoilt = {MAGIC, "linux", {{"branch-misses", 9}, {"cycles", 0}}};

static proffx_status open_with(const char *cpu, const char *const *paths, size_t count,
                               proffx_profile **profile) {
    static const px_format *const formats[] = {&px_format_a64fx, &toy_format, NULL};
    proffx_options *options = proffx_options_new();
    REQUIRE(options && (!cpu || proffx_options_set_cpu(options, cpu, &unit_error) == PROFFX_OK));
    options->formats = formats;
    proffx_status status = proffx_profile_open_paths(paths, count, options, profile, &unit_error);
    proffx_options_free(options);
    return status;
}

static proffx_profile *open_path(const char *path) {
    proffx_profile *profile;
    REQUIRE_OK(open_with(NULL, &path, 1, &profile));
    return profile;
}

static void require_refused(const char *cpu, const char *const *paths, size_t count, const char *cause) {
    proffx_profile *profile;
    REQUIRE(open_with(cpu, paths, count, &profile) == PROFFX_ERROR_INPUT);
    REQUIRE_THAT(strstr(unit_error.message, cause), "%s", unit_error.message);
}

static double value_of(const proffx_profile *profile, const char *name) {
    proffx_table *table;
    REQUIRE_OK(proffx_get(profile, name, NULL, &table, &unit_error));
    double value = proffx_table_number(table, proffx_table_column_count(table) - 1, 0);
    proffx_table_free(table);
    return value;
}

static bool warns(const proffx_profile *profile, const char *words) {
    bool found = false;
    for (size_t i = 0; i < profile->warnings.count; i++)
        found |= strstr(profile->warnings.items[i].text, words) != NULL;
    return found;
}

static const char *new_folder(void) {
    const char *folder = unit_path();
    REQUIRE(mkdir(folder, 0700) == 0);
    return folder;
}

static void put_file(const char *folder, const char *name, const void *bytes, size_t size) {
    char path[4200];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    REQUIRE(rename(unit_file(bytes, size), path) == 0);
}

static void put_csv(const char *folder, const char *name) {
    struct synth_options job = job_of(SYNTH_A64FX, 1, 1, 1);
    px_buffer text = job_text(&job, 1);
    put_file(folder, name, text.bytes, text.length);
    px_buffer_clear(&text);
}

static void require_three_runs(const char *path) {
    proffx_profile *profile = open_path(path);
    REQUIRE(profile->run_count == 3);
    REQUIRE(value_of(profile, "cycles") == 200 && value_of(profile, "instructions") == 50);
    REQUIRE(value_of(profile, "branches") == 7);
    proffx_profile_free(profile);
}

static void one_binary_file_holds_several_runs(void) {
    px_buffer plain = {0};
    px_buffer_add(&plain, (const char *)&three_runs, sizeof three_runs);
    px_buffer packed = job_gzip(&plain);
    require_three_runs(unit_file(plain.bytes, plain.length));
    require_three_runs(unit_file(packed.bytes, packed.length));
    px_buffer_clear(&plain);
    px_buffer_clear(&packed);
}

static void files_join_and_one_passed_over_leaves_no_run(void) {
    const char *folder = new_folder();
    put_file(folder, "a.toy", &three_runs, sizeof(toy));
    put_file(folder, "b.toy", &spoilt, sizeof(toy));
    put_file(folder, "c.toy", &other_run, sizeof(toy));
    put_file(folder, "d.toy", "foreign", 7);
    proffx_profile *profile = open_path(folder);
    REQUIRE(profile->run_count == 4 && value_of(profile, "cycles") == 200);
    REQUIRE(warns(profile, "b.toy: nothing was counted") && !warns(profile, "d.toy"));
    proffx_profile_free(profile);
}

static void the_profile_chooses_the_cpu(void) {
    const toy silent = {MAGIC, "", {{"cycles", 20}}}, a64fx = {MAGIC, "a64fx", {{"other", 1}}};
    const char *paths[] = {unit_file(&silent, sizeof(toy)), unit_file(&other_run, sizeof(toy)),
                           unit_file(&a64fx, sizeof(toy))};
    proffx_profile *profile;
    require_refused(NULL, paths, 1, "--cpu names it");
    require_refused("a64fx", paths + 1, 1, "is toy, which the CPU 'a64fx' does not write");
    require_refused(NULL, paths, 3, "come from different CPUs");
    REQUIRE_OK(open_with("linux", paths, 1, &profile));
    REQUIRE(value_of(profile, "cycles") == 20);
    proffx_profile_free(profile);
}

static void precedence_decides_in_a_folder(void) {
    const char *folder = new_folder();
    put_file(folder, "a.toy", &three_runs, sizeof(toy));
    put_file(folder, "b.csv", "LABEL-FAPP-info,a\n", 18);
    require_three_runs(folder);
    put_csv(folder, "pa1.csv");
    proffx_profile *profile = open_path(folder);
    REQUIRE(profile->format == &px_format_a64fx && profile->run_count == 1);
    REQUIRE(warns(profile, "a.toy (toy), since the folder has fapp CSV (A64FX)"));
    proffx_profile_free(profile);
}

static void a_named_file_is_never_passed_over(void) {
    const char *paths[] = {new_folder(), unit_file(&three_runs, sizeof(toy)), unit_file("foreign", 7)};
    put_csv(paths[0], "pa1.csv");
    require_refused(NULL, paths, 2, "is toy: files of different jobs are never merged");
    require_refused(NULL, paths + 2, 1, "the output of fapppx -tcsv and toymaker;");
}

const unit_case unit_cases[] = {
    UNIT_CASE(one_binary_file_holds_several_runs), UNIT_CASE(files_join_and_one_passed_over_leaves_no_run),
    UNIT_CASE(the_profile_chooses_the_cpu),        UNIT_CASE(precedence_decides_in_a_folder),
    UNIT_CASE(a_named_file_is_never_passed_over),  {0},
};
