#include "query/describe/standing.h"

#include "base/memory.h"
#include "query/evaluate/outputs.h"
#include "query/evaluate/provider.h"

static proffx_status note_inputs(const px_binder *binder, const px_output *output, px_standing *out,
                                 proffx_error *error) {
    bool *live = px_array(binder->program.count, sizeof *live), used[PX_MAX_RUNS] = {0};
    uint32_t numbers[PX_MAX_RUNS], count = 0;
    if (!live)
        return px_no_memory(error);
    px_output_steps(binder, output, live);
    for (size_t i = 0; i < binder->program.count; i++) {
        px_input_spec spec = px_input_spec_of(&binder->program.steps[i]);
        if (!live[i] || binder->program.steps[i].op != PX_OP_INPUT)
            continue;
        used[spec.run] = true;
        out->of_ranks |= spec.part == PX_PART_MPI;
        if (spec.part != PX_PART_COUNTERS)
            continue;
        out->summed |= spec.reduction == PX_SUM;
        out->largest |= spec.reduction == PX_LARGEST;
        out->cmg_wide |= spec.reduction == PX_CMG_LARGEST;
    }
    free(live);
    for (size_t run = 0; run < px_execution_count(binder->profile); run++)
        if (used[run])
            numbers[count++] = px_execution_at(binder->profile, run).number;
    px_buffer_ids(&out->runs, numbers, count, PX_MAX_RUNS);
    return PROFFX_OK;
}

proffx_status px_find_standing(px_binder *binder, const char *name, const px_symbol *symbol, px_standing *out,
                               proffx_error *error) {
    px_output output;
    *out = (px_standing){.cmg_wide = symbol && symbol->cmg_wide};
    proffx_status status = px_bind(binder, name, PROFFX_UNIT_PERCENT, &output, NULL);
    out->available = status == PROFFX_OK;
    if (out->available)
        return note_inputs(binder, &output, out, error);
    if (status != PROFFX_ERROR_LACKING)
        return status == PROFFX_ERROR_MEMORY ? px_no_memory(error)
                                             : px_bind(binder, name, PROFFX_UNIT_PERCENT, &output, error);
    if (binder->mpi_need) {
        out->of_ranks = true;
        px_buffer_put(&out->needs, binder->mpi_need);
        return PROFFX_OK;
    }
    return px_provider_of(binder->profile)->name_needs(binder, name, symbol, &out->needs, error);
}

void px_put_standing(proffx_table *table, px_standing *found) {
    px_table_put_text(table, found->available ? "yes" : "no");
    px_table_put_unless_empty(table, &found->runs);
    px_table_put_unless_empty(table, &found->needs);
}

void px_add_name_columns(proffx_table *table, const char *const *names) {
    px_table_add_key(table, "name", PROFFX_TYPE_STRING);
    for (; *names; names++)
        px_table_add_column(table, *names, PROFFX_TYPE_STRING, NULL);
}

void px_standing_clear(px_standing *standing) {
    px_buffer_clear(&standing->runs);
    px_buffer_clear(&standing->needs);
}
