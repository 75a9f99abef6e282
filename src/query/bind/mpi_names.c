#include "query/bind/mpi_names.h"

#include "profile/mpi.h"

static proffx_status lack(px_binder *binder, const char *need, const char *why) {
    binder->mpi_need = need;
    return px_fail(binder->error, PROFFX_ERROR_LACKING, "%s", why);
}

static bool is_a_time(px_builtin_kind kind) {
    return kind != PX_BUILTIN_MPI_CALLS && kind != PX_BUILTIN_MPI_BYTES && kind != PX_BUILTIN_MPI_RANKS;
}

static bool needs_records(px_builtin_kind kind) {
    return kind == PX_BUILTIN_MPI_CALLS || kind == PX_BUILTIN_MPI_BYTES || kind == PX_BUILTIN_MPI_WAIT ||
           kind == PX_BUILTIN_MPI_STARTUP;
}

const char *px_why_no_mpi(const proffx_profile *profile) {
    return profile->format && profile->format->extent ? "this file holds only a part of its job, without the "
                                                        "MPI records; the job's CSV files have them"
                                                      : PX_NO_MPI_RECORDS;
}

proffx_status px_bind_mpi(px_binder *binder, const px_builtin *builtin, uint32_t forced,
                          px_reduction reduction, uint32_t *step) {
    const proffx_profile *profile = binder->profile;
    uint32_t run = forced == PX_NONE ? px_mpi_execution(profile) : forced;
    if (forced != PX_NONE && !px_has_mpi(profile, forced))
        return lack(binder, PX_MPI_NEED, "that run has no MPI records; leave out the '@'");
    if (run == PX_NONE)
        return lack(binder, PX_MPI_NEED, px_why_no_mpi(profile));
    if (px_mpi_is_sampled(profile) && needs_records(builtin->kind))
        return lack(binder, PX_MPI_NEED, PX_ONLY_MPI_SAMPLES);
    if (binder->splits_ranks)
        return lack(
            binder, "whole processes",
            "MPI is measured for whole processes, not by thread or CMG; use -P, --node or -A, without -t");
    *step = px_bind_input(binder, (px_input_spec){PX_PART_MPI, run, (int)builtin->kind, reduction, PX_NONE},
                          is_a_time(builtin->kind));
    return PROFFX_OK;
}
