#include "profile/witnesses.h"

#include "base/locales.h"
#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <time.h>

/* Speculative counts and programs that draw random numbers vary a little between runs. */
#define NEST_TOLERANCE 1.1
/* Of the cycles. Rarer operations may be the run-time library's. */
#define LEAST_SHARE 1e-3

/* Only work that a waiting thread does not spin through, so that no disturbance can break these. */
static const struct {
    const char *part, *whole;
} nests[] = {
    {"FP_DP_SCALE_OPS_SPEC", "FP_SCALE_OPS_SPEC"}, {"FP_SP_SCALE_OPS_SPEC", "FP_SCALE_OPS_SPEC"},
    {"FP_DP_FIXED_OPS_SPEC", "FP_FIXED_OPS_SPEC"}, {"FP_SP_FIXED_OPS_SPEC", "FP_FIXED_OPS_SPEC"},
    {"SVE_LD_GATHER_SPEC", "ASE_SVE_LD_SPEC"},     {"SVE_LDR_REG_SPEC", "ASE_SVE_LD_SPEC"},
    {"ASE_SVE_LD_MULTI_SPEC", "ASE_SVE_LD_SPEC"},  {"FP_LD_SPEC", "ASE_SVE_LD_SPEC"},
    {"SVE_ST_SCATTER_SPEC", "ASE_SVE_ST_SPEC"},    {"SVE_STR_REG_SPEC", "ASE_SVE_ST_SPEC"},
    {"ASE_SVE_ST_MULTI_SPEC", "ASE_SVE_ST_SPEC"},  {"FP_ST_SPEC", "ASE_SVE_ST_SPEC"},
};

void px_witnesses_init(px_witnesses *all, const proffx_profile *profile, px_rows *const *rows) {
    *all = (px_witnesses){.profile = profile, .rows = rows};
    for (size_t i = 0; i < profile->run_count; i++)
        if (rows[i])
            all->runs[all->count++] = i;
}

static const px_header *header_of(const px_witnesses *all, size_t run) {
    return &all->profile->runs[all->runs[run]].input.header;
}

static double total_of(const px_witnesses *all, size_t run, const px_region *like, int column) {
    const px_rows *rows = all->rows[all->runs[run]];
    const px_region *region = px_rows_find_region(rows, like);
    if (!region || column == PX_NO_COLUMN)
        return NAN;
    return rows->totals[(size_t)(region - rows->regions) * (size_t)header_of(all, run)->column_count +
                        (size_t)column];
}

static int column_of(const px_witnesses *all, size_t run, const px_symbol *event) {
    return event ? px_run_column(all->profile, all->runs[run], event) : PX_NO_COLUMN;
}

void px_witness_dates(const px_witnesses *all, double *out) {
    for (size_t run = 0; run < all->count; run++) {
        const char *text = header_of(all, run)->measured_time;
        struct tm date = {0};
        bool known =
            text && strptime_l(text, px_is_digit(*text) ? "%Y-%m-%d %H:%M:%S" : "%a %b %d %H:%M:%S %Y", &date,
                               px_locale_of_numbers());
        out[run] = known ? (double)timegm(&date) : NAN;
    }
}

void px_witness_seconds(const px_witnesses *all, const px_region *region, double *out) {
    for (size_t run = 0; run < all->count; run++)
        out[run] = total_of(all, run, region, header_of(all, run)->time_column) /
                   header_of(all, run)->ticks_per_second;
}

void px_witness_calls(const px_witnesses *all, const px_region *region, double *out) {
    for (size_t run = 0; run < all->count; run++)
        out[run] = total_of(all, run, region, PX_CALLS_COLUMN);
}

void px_witness_instructions(const px_witnesses *all, const px_region *region, double *out) {
    const px_symbol *event = px_catalog_find(&all->profile->catalog, "EFFECTIVE_INST_SPEC");
    for (size_t run = 0; run < all->count; run++)
        out[run] = total_of(all, run, region, column_of(all, run, event));
}

/* In the first run that has the event, which `*run` receives. */
static double first_count(const px_witnesses *all, const px_region *region, const char *name, size_t *run) {
    const px_symbol *event = px_catalog_find(&all->profile->catalog, name);
    for (*run = 0; event && *run < all->count; ++*run)
        if (column_of(all, *run, event) != PX_NO_COLUMN)
            return total_of(all, *run, region, column_of(all, *run, event));
    return NAN;
}

bool px_next_contradiction(const px_witnesses *all, const px_region *region, size_t *next,
                           px_contradiction *out) {
    while (*next < PX_COUNT(nests)) {
        *out = (px_contradiction){.part = nests[*next].part, .whole = nests[*next].whole};
        ++*next;
        double part = first_count(all, region, out->part, &out->part_run),
               whole = first_count(all, region, out->whole, &out->whole_run);
        if (part > NEST_TOLERANCE * whole && out->part_run != out->whole_run &&
            part - whole > LEAST_SHARE * total_of(all, out->part_run, region,
                                                  header_of(all, out->part_run)->cycles_column))
            return true;
    }
    return false;
}
