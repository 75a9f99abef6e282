/* list and explain: what can be asked, and what it means. */
#include "query/bind.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

/* How a name stands with the files at hand. */
typedef struct standing {
    bool available;
    px_buffer runs, needs;
    bool summed, largest, cmg_wide;
} standing;

static proffx_status note_inputs(const px_binder *binder, const px_output *output, standing *out,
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
        out->summed |= spec.reduction == PX_SUM;
        out->largest |= spec.reduction == PX_LARGEST;
        out->cmg_wide |= spec.reduction == PX_CMG_MEAN;
    }
    free(live);
    for (size_t run = 0; run < binder->profile->run_count; run++)
        if (used[run])
            numbers[count++] = binder->profile->runs[run].number;
    px_buffer_ids(&out->runs, numbers, count, PX_MAX_RUNS);
    return PROFFX_OK;
}

static proffx_status find_standing(px_binder *binder, const char *name, const px_symbol *symbol,
                                   standing *out, proffx_error *error) {
    px_output output;
    uint32_t runs = 0;
    *out = (standing){.cmg_wide = symbol && symbol->cmg_wide};
    proffx_status status = px_bind(binder, name, PROFFX_UNIT_PERCENT, &output, NULL);
    out->available = status == PROFFX_OK;
    if (out->available)
        return note_inputs(binder, &output, out, error);
    if (status != PROFFX_ERROR_LACKING)
        return status == PROFFX_ERROR_MEMORY ? px_no_memory(error)
                                             : px_bind(binder, name, PROFFX_UNIT_PERCENT, &output, error);
    if (px_profile_is_printed(binder->profile)) {
        px_buffer_put(&out->needs, symbol || px_find_builtin(name) ? "counters (fapppx -tcsv)"
                                                                   : "a report that prints it");
        return PROFFX_OK;
    }
    status = binder->profile->undecoded ? PROFFX_OK : px_needed_runs_of(binder, name, &runs, NULL);
    if (status == PROFFX_ERROR_MEMORY)
        return px_no_memory(error);
    px_name_run_files(binder->profile, runs, &out->needs);
    if (status == PROFFX_ERROR_LACKING && symbol && symbol->code != PX_NONE &&
        binder->profile->catalog.family.run_count)
        px_buffer_printf(&out->needs, "-Hevent_raw=0x%04x", symbol->code);
    else if (runs == 0)
        px_buffer_put(&out->needs, binder->profile->undecoded ? "a known chip" : "another event set");
    return PROFFX_OK;
}

static void put_standing(proffx_table *table, standing *found) {
    px_table_put_text(table, found->available ? "yes" : "no");
    px_table_put_unless_empty(table, &found->runs);
    px_table_put_unless_empty(table, &found->needs);
}

static void add_text_columns(proffx_table *table, const char *const *names) {
    px_table_add_key(table, "name", PROFFX_TYPE_STRING);
    for (; *names; names++)
        px_table_add_column(table, *names, PROFFX_TYPE_STRING, NULL);
}

static proffx_status list_symbols(px_binder *binder, const px_catalog *catalog, px_symbol_kind kind,
                                  bool available, proffx_table *table, proffx_error *error) {
    for (size_t i = 0; i < catalog->count; i++) {
        const px_symbol *symbol = &catalog->symbols[i];
        standing found;
        if (symbol->kind != kind || symbol->traits.hidden || px_binder_figure(binder, symbol->name))
            continue;
        PX_TRY(find_standing(binder, symbol->name, symbol, &found, error));
        if (found.available == available) {
            px_table_put_text(table, symbol->name);
            put_standing(table, &found);
            px_table_put_text(table, kind == PX_METRIC ? symbol->unit : symbol->cmg_wide ? "cmg" : "core");
            px_table_put_text(table, kind == PX_METRIC ? symbol->group : symbol->code_text);
            px_table_put_text(table, symbol->description);
        }
        px_buffer_clear(&found.runs);
        px_buffer_clear(&found.needs);
    }
    return PROFFX_OK;
}

static proffx_status list_figures(px_binder *binder, bool available, proffx_table *table,
                                  proffx_error *error) {
    for (const px_figure_name *each = px_figure_names; each->name; each++) {
        standing found;
        if (!px_binder_figure(binder, each->name) ||
            px_printed_has(px_profile_printed(binder->profile), each->figure) != available)
            continue;
        PX_TRY(find_standing(binder, each->name, px_binder_find(binder, each->name), &found, error));
        px_table_put_text(table, each->name);
        put_standing(table, &found);
        px_table_put_text(table, each->unit);
        px_table_put_text(table, each->group);
        px_table_put_format(table, "%s%s", each->description, available ? " (reported)" : "");
    }
    return PROFFX_OK;
}

static proffx_status list_names(px_binder *binder, px_symbol_kind kind, proffx_table *table,
                                proffx_error *error) {
    add_text_columns(table,
                     (const char *[]){"available", "runs", "needs", kind == PX_METRIC ? "unit" : "scope",
                                      kind == PX_METRIC ? "group" : "code", "description", NULL});
    for (int available = 1; available >= 0; available--) {
        if (kind == PX_METRIC)
            PX_TRY(list_figures(binder, available, table, error));
        PX_TRY(list_symbols(binder, &binder->profile->catalog, kind, available, table, error));
        PX_TRY(list_symbols(binder, &binder->defined, kind, available, table, error));
    }
    px_table_warn_all(table, &binder->profile->warnings);
    return PROFFX_OK;
}

static proffx_status list_regions(const proffx_profile *profile, const proffx_query *query,
                                  proffx_table **table, proffx_error *error) {
    *table = NULL;
    PX_TRY(proffx_profile_load(profile, error));
    /* elapsed_median draws on every run, so a region that only one of them has is listed too. */
    proffx_status status =
        proffx_get(profile, "processes,threads,calls,elapsed_time,elapsed_median", query, table, error);
    if (status == PROFFX_ERROR_LACKING)
        status = proffx_get(profile,
                            px_profile_is_printed(profile) ? "processes,threads,elapsed_time"
                                                           : "processes,threads,calls",
                            query, table, error);
    if (*table)
        (*table)->kind = "list";
    return status;
}

proffx_status proffx_list(const proffx_profile *profile, const char *what, const proffx_query *query,
                          proffx_table **table, proffx_error *error) {
    if (strcmp(what, "regions") == 0)
        return list_regions(profile, query, table, error);
    px_binder binder;
    proffx_table *result = px_table_new("list");
    proffx_status status = px_binder_init(&binder, profile, px_query_or_default(query), error);
    if (status == PROFFX_OK && strcmp(what, "counters") != 0 && strcmp(what, "metrics") != 0)
        status = px_fail(error, PROFFX_ERROR_ARGUMENT,
                         "cannot list '%.60s'; choose counters, metrics or regions", what);
    if (status == PROFFX_OK)
        status = list_names(&binder, what[0] == 'c' ? PX_EVENT : PX_METRIC, result, error);
    px_binder_clear(&binder);
    return px_table_finish(result, status, table, error);
}

/* Notes the events of one formula, and queues the metrics that it names. */
static void note_formula(const px_binder *binder, const px_formula *formula, standing *out, bool *seen,
                         const px_symbol **queue, size_t *queued) {
    for (size_t i = 0; i < formula->count; i++) {
        const px_node *node = &formula->nodes[i], *next = i + 1 < formula->count ? node + 1 : node;
        const px_symbol *symbol = node->kind == PX_NODE_NAME ? px_binder_find(binder, node->name) : NULL;
        if (node->kind == PX_NODE_NAME && next->kind == PX_NODE_CALL &&
            px_text_equal_nocase(next->name, "largest")) {
            out->largest = true;
        } else if (symbol && symbol->kind == PX_EVENT) {
            *(symbol->cmg_wide ? &out->cmg_wide : &out->summed) = true;
        } else if (symbol && symbol->kind == PX_METRIC && !seen[px_binder_symbol_id(binder, symbol)]) {
            seen[px_binder_symbol_id(binder, symbol)] = true;
            queue[(*queued)++] = symbol;
        }
    }
}

/* A metric whose runs are lacking has no program, so only its formulas can tell how it is reduced. */
static proffx_status note_formulas(const px_binder *binder, const px_symbol *metric, standing *out,
                                   proffx_error *error) {
    size_t count = binder->profile->catalog.count + binder->defined.count, queued = 0;
    bool *seen = px_zeroed(count, sizeof *seen);
    const px_symbol **queue = px_array(count + 1, sizeof(const px_symbol *));
    if (seen && queue)
        queue[queued++] = metric;
    for (size_t i = 0; i < queued; i++)
        note_formula(binder, &queue[i]->formula, out, seen, queue, &queued);
    free(seen);
    free(queue);
    return queued ? PROFFX_OK : px_no_memory(error);
}

static void put_reduction(proffx_table *table, const px_symbol *symbol, const standing *found) {
    px_buffer text = {0};
    bool metric = symbol && symbol->kind == PX_METRIC;
    if (found->summed || (!found->available && !found->cmg_wide && !found->largest))
        px_buffer_put(&text, "counts add over threads");
    if (found->largest)
        px_buffer_printf(&text, "%sa time or largest() is that of the thread with the most",
                         text.length ? "; " : "");
    if (found->cmg_wide)
        px_buffer_printf(&text, "%sa CMG-wide event is averaged within each CMG and added over CMGs",
                         text.length ? "; " : "");
    if (metric && text.length)
        px_buffer_put(&text, "; the formula is evaluated after that, and each count is timed by its own run");
    px_table_put_unless_empty(table, &text);
}

static void add_explanation_columns(proffx_table *table) {
    add_text_columns(table, (const char *[]){"kind", "description", "formula", "unit", "code", "aliases",
                                             "source", "reduction", "available", "runs", "needs", NULL});
}

static proffx_status explain_figure(px_binder *binder, const char *name, const px_figure_name *figure,
                                    proffx_table *table, proffx_error *error) {
    standing found;
    PX_TRY(find_standing(binder, name, px_binder_find(binder, figure->name), &found, error));
    add_explanation_columns(table);
    px_table_put_text(table, figure->name);
    px_table_put_text(table, "reported figure");
    px_table_put_text(table, figure->description);
    px_table_put_text(table, NULL);
    px_table_put_text(table, *figure->unit ? figure->unit : "count");
    px_table_put_text(table, NULL);
    px_table_put_text(table, NULL);
    px_table_put_text(table, "reported by the profiler, not derived from counters");
    if (px_profile_printed(binder->profile)->sampled)
        px_table_put_text(table, "fipp prints each level's own figure");
    else
        px_table_put_format(table, "fapp prints AVG, MAX and MIN: %s", figure->from_fapp);
    put_standing(table, &found);
    return PROFFX_OK;
}

static proffx_status explain(px_binder *binder, const char *name, proffx_table *table, proffx_error *error) {
    static const char *const kinds[] = {"counter", "metric", "constant"};
    px_run_name parts = px_split_run(name);
    const char *bare = parts.name;
    const px_symbol *symbol = px_binder_find(binder, bare);
    const px_builtin *builtin = px_find_builtin(bare);
    if (px_binder_figure(binder, bare))
        return explain_figure(binder, name, px_binder_figure(binder, bare), table, error);
    if (!symbol && !builtin)
        return px_binder_refuse_name(binder, bare, error);
    standing found;
    PX_TRY(find_standing(binder, name, symbol, &found, error));
    if (!found.available && symbol && symbol->kind == PX_METRIC &&
        note_formulas(binder, symbol, &found, error)) {
        px_buffer_clear(&found.needs);
        return PROFFX_ERROR_MEMORY;
    }
    add_explanation_columns(table);
    px_table_put_text(table, symbol ? symbol->name : builtin->name);
    px_table_put_text(table, symbol ? kinds[symbol->kind] : "built-in");
    px_table_put_text(table, symbol ? symbol->description : builtin->description);
    px_table_put_text(table, !symbol || symbol->kind == PX_EVENT ? NULL
                             : symbol->kind == PX_METRIC         ? symbol->text
                                                                 : px_rounded(symbol->value, 10).text);
    const char *unit = symbol ? symbol->unit : builtin->unit;
    px_table_put_text(table, *unit ? unit : symbol && symbol->from_user ? NULL : "count");
    px_table_put_text(table, symbol ? symbol->code_text : NULL);
    px_table_put_text(table, symbol && *symbol->aliases ? symbol->aliases : NULL);
    px_table_put_text(table, symbol ? symbol->source : "proffx");
    put_reduction(table, symbol, &found);
    put_standing(table, &found);
    return PROFFX_OK;
}

proffx_status proffx_explain(const proffx_profile *profile, const char *name, const proffx_query *query,
                             proffx_table **table, proffx_error *error) {
    px_binder binder;
    proffx_table *result = px_table_new("explain");
    proffx_status status = px_binder_init(&binder, profile, px_query_or_default(query), error);
    if (status == PROFFX_OK)
        status = explain(&binder, name, result, error);
    if (px_profile_is_printed(profile))
        px_table_warn_all(result, &profile->warnings);
    px_binder_clear(&binder);
    return px_table_finish(result, status, table, error);
}
