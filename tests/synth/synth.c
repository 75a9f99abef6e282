/* Runs, totals and whole jobs, to streams and files. */
#include "mpi.h"
#include "output.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <sys/stat.h>

#define TRUTH 0 /* in place of a run's number */

static int fail(int error) {
    errno = error;
    return -1;
}

static int finish(struct synth_output *out) {
    synth_flush(out);
    if (out->error)
        return fail(out->error);
    return fflush(out->file) ? -1 : 0;
}

static bool is_selected(const struct synth_options *options, uint32_t run) {
    if (options->format >= SYNTH_FIPP_XML)
        return run == 1;
    return !options->runs || (options->runs >> (run - 1) & 1);
}

int synth_write_run(const struct synth_options *options, uint32_t run, FILE *out) {
    if (synth_check(options) || run < 1 || run > synth_run_count(options->cpu))
        return fail(EINVAL);
    struct synth_output output = {.file = out};
    struct synth_model model;
    synth_model_init(&model, options, run);
    static void (*const writers[])(const struct synth_model *, struct synth_output *) = {
        synth_write_a64fx, synth_write_fapp_xml, synth_write_fipp_xml, synth_write_fipp_text};
    if (options->cpu == SYNTH_A64FX)
        writers[options->format](&model, &output);
    else
        synth_write_sparc64(&model, &output);
    return finish(&output);
}

static void put_mpi_totals(const struct synth_model *m, struct synth_output *out, uint32_t spawn,
                           uint32_t region, const char *name) {
    static const char *const totals[] = {"mpi_microseconds", "mpi_calls", "mpi_bytes"};
    uint64_t sums[3] = {0};
    for (uint32_t rank = 0; rank < m->options.ranks; rank++) {
        struct synth_mpi_call calls[SYNTH_MOST_MPI_CALLS];
        for (unsigned i = synth_mpi_calls(m, (struct synth_process){spawn, rank}, region, calls); i--;) {
            sums[0] += calls[i].microseconds;
            sums[1] += calls[i].calls;
            sums[2] += calls[i].bytes;
        }
    }
    for (unsigned i = 0; i < 3; i++)
        synth_put_line(out, "%s\t%u\t%u\t%s\t%" PRIu64, name, spawn, m->run, totals[i], sums[i]);
}

static void put_totals(const struct synth_model *m, struct synth_output *out, uint32_t spawn) {
    uint32_t regions = m->options.regions + (m->options.cpu == SYNTH_A64FX);
    for (uint32_t region = 0; region < regions; region++) {
        struct synth_row total = synth_total(m, spawn, region);
        char name[SYNTH_NAME_SIZE];
        synth_region_name(m, region, name);
        for (unsigned c = 0; c < m->chip->columns; c++)
            if (m->set[c] != SYNTH_UNUSED)
                synth_put_line(out, "%s\t%u\t%u\t%s\t%" PRIu64, name, spawn, m->run,
                               m->chip->events[m->set[c]].name, total.count[c]);
        if (m->options.mpi)
            put_mpi_totals(m, out, spawn, region, name);
    }
}

int synth_write_truth(const struct synth_options *options, FILE *out) {
    if (synth_check(options))
        return fail(EINVAL);
    struct synth_output output = {.file = out};
    synth_put_line(&output, "region\tspawn\trun\tevent\ttotal");
    for (uint32_t run = 1; run <= synth_run_count(options->cpu); run++) {
        if (!is_selected(options, run))
            continue;
        struct synth_model model;
        synth_model_init(&model, options, run);
        for (uint32_t spawn = 0; spawn <= options->spawns; spawn++)
            put_totals(&model, &output, spawn);
    }
    return finish(&output);
}

static int write_in_place(const struct synth_options *options, uint32_t run, const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return -1;
    int status = run == TRUTH ? synth_write_truth(options, file) : synth_write_run(options, run, file);
    int error = errno;
    if (fclose(file) && !status)
        return -1;
    return status ? fail(error) : 0;
}

static int write_file(const struct synth_options *options, uint32_t run, const char *path) {
    /* Renaming would replace a device, a pipe or a link such as /dev/stdout. */
    struct stat status;
    if (!lstat(path, &status) && !S_ISREG(status.st_mode))
        return write_in_place(options, run, path);
    char partial[PATH_MAX];
    if (snprintf(partial, sizeof partial, "%s.part", path) >= (int)sizeof partial)
        return fail(ENAMETOOLONG);
    if (!write_in_place(options, run, partial) && !rename(partial, path))
        return 0;
    int error = errno;
    remove(partial);
    return fail(error);
}

static int make_folders(const char *dir) {
    char path[PATH_MAX];
    if (!*dir)
        return fail(ENOENT);
    if (snprintf(path, sizeof path, "%s/", dir) >= (int)sizeof path)
        return fail(ENAMETOOLONG);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) && errno != EEXIST)
            return -1;
        *slash = '/';
    }
    return 0;
}

static int name_file(const struct synth_options *options, const char *dir, uint32_t run,
                     char path[PATH_MAX]) {
    if (options->format >= SYNTH_FIPP_XML)
        return snprintf(path, PATH_MAX, "%s/fipp.%s", dir, options->format == SYNTH_FIPP_XML ? "xml" : "txt");
    return snprintf(path, PATH_MAX, "%s/%s%u.%s", dir, options->cpu == SYNTH_A64FX ? "pa" : "output_prof_",
                    run, options->format == SYNTH_CSV ? "csv" : "xml");
}

int synth_write_job(const struct synth_options *options, const char *dir, const char *truth_path) {
    if (synth_check(options))
        return fail(EINVAL);
    if (make_folders(dir))
        return -1;
    for (uint32_t run = 1; run <= synth_run_count(options->cpu); run++) {
        char path[PATH_MAX];
        if (name_file(options, dir, run, path) >= (int)sizeof path)
            return fail(ENAMETOOLONG);
        if (is_selected(options, run) && write_file(options, run, path))
            return -1;
    }
    return truth_path ? write_file(options, TRUTH, truth_path) : 0;
}
