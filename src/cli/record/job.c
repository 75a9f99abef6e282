#include "cli/record/job.h"

#include <inttypes.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* The first whose rank and size are set counts. MPI libraries come before batch systems, whose variables an
 * mpirun inherits; those that give no size come later. Slurm is last, and counts only in a step of srun: it
 * sets SLURM_PROCID in the batch script too, and for the daemons through which an mpirun starts its ranks. */
static const struct {
    const char *rank, *size;
    const char *job[2]; /* the same on every node of a job, where set */
} launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", {"PMIX_NAMESPACE"}},
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE", {NULL}},
    {"PMI_RANK", "PMI_SIZE", {NULL}},
    {"FLUX_TASK_RANK", "FLUX_JOB_SIZE", {"FLUX_JOB_ID"}},
    {"PMIX_RANK", NULL, {"PMIX_NAMESPACE"}},
    {"PALS_RANKID", NULL, {"PALS_APID"}},
    {"OMPI_COMM_WORLD_RANK", NULL, {NULL}},
    {"PMI_RANK", NULL, {NULL}},
    {"PMI_ID", NULL, {NULL}},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", {"SLURM_JOB_ID", "SLURM_STEP_ID"}},
};
enum { LAUNCHER_COUNT = sizeof launchers / sizeof *launchers };

void record_job_put_launchers(FILE *out) {
    for (int i = 0; i < LAUNCHER_COUNT; i++) {
        fprintf(out, "%s%s", i ? "," : "", launchers[i].rank);
        if (launchers[i].size)
            fprintf(out, ":%s", launchers[i].size);
    }
}

static long number_in(const char *variable) {
    const char *text = variable ? getenv(variable) : NULL;
    if (!text || *text < '0' || *text > '9')
        return -1;
    char *end;
    long value = strtol(text, &end, 10);
    return *end || value > INT_MAX ? -1 : value;
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

static uint64_t mix_text(uint64_t hash, const char *text) {
    while (*text)
        hash = mix(hash, (unsigned char)*text++);
    return mix(hash, 0);
}

static uint64_t unique_id(void) {
    struct timespec now;
    char host[HOST_NAME_MAX + 1] = "";
    clock_gettime(CLOCK_REALTIME, &now);
    gethostname(host, sizeof host - 1);
    return mix(mix(mix(mix_text(1, host), (uint64_t)getpid()), (uint64_t)now.tv_sec), (uint64_t)now.tv_nsec);
}

/* Ranks cannot talk to each other here, so each derives the job's id from what all of them are told. */
static uint64_t join_launcher(record_job *job, int launcher, long size) {
    uint64_t id = mix(1, (uint64_t)size);
    job->identified = size > 0;
    for (int i = 0; i < 2 && launchers[launcher].job[i]; i++) {
        const char *value = getenv(launchers[launcher].job[i]);
        job->identified |= value != NULL;
        id = mix_text(id, value ? value : "");
    }
    return id;
}

void record_job_find(record_job *job) {
    uint64_t invocation = unique_id(), recording = invocation;
    *job = (record_job){.rank = -1, .alone = true, .identified = true};
    for (int i = 0; i < LAUNCHER_COUNT && job->rank < 0; i++) {
        long rank = number_in(launchers[i].rank), size = number_in(launchers[i].size);
        if (rank >= 0 && (!launchers[i].size || rank < size)) {
            job->rank = rank;
            job->alone = size == 1;
            recording = join_launcher(job, i, size);
        }
    }
    snprintf(job->invocation, sizeof job->invocation, "%016" PRIx64, invocation);
    snprintf(job->recording, sizeof job->recording, "%016" PRIx64, recording);
    if (job->rank < 0)
        snprintf(job->owner, sizeof job->owner, "%016" PRIx64 "-all", recording);
    else
        snprintf(job->owner, sizeof job->owner, "%016" PRIx64 "-%ld", recording, job->rank);
}
