/* explain: what a name means. */
#include "query/describe/standing.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "query/bind/builtins.h"
#include "query/describe/words.h"
#include "query/evaluate/provider.h"

/* Notes the events of one formula, and queues the metrics that it names. */
static void note_formula(const px_binder *binder, const px_symbol *metric, px_standing *out, bool *seen,
                         const px_symbol **queue, size_t *queued) {
    const px_formula *formula = &metric->formula;
    for (size_t i = 0; i < formula->count; i++) {
        const px_node *node = &formula->nodes[i], *next = i + 1 < formula->count ? node + 1 : node;
        const px_symbol *symbol =
            node->kind == PX_NODE_NAME ? px_binder_find_in(binder, metric, node->name) : NULL;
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
static proffx_status note_formulas(const px_binder *binder, const px_symbol *metric, px_standing *out,
                                   proffx_error *error) {
    size_t count = binder->profile->catalog.count + binder->defined.count, queued = 0;
    bool *seen = px_zeroed(count, sizeof *seen);
    const px_symbol **queue = px_array(count + 1, sizeof(const px_symbol *));
    if (seen && queue)
        queue[queued++] = metric;
    for (size_t i = 0; i < queued; i++)
        note_formula(binder, queue[i], out, seen, queue, &queued);
    free(seen);
    free(queue);
    return queued ? PROFFX_OK : px_no_memory(error);
}

static void put_reduction(proffx_table *table, const px_symbol *symbol, const px_standing *found) {
    px_buffer text = {0};
    bool metric = symbol && symbol->kind == PX_METRIC;
    if (found->summed || (!found->available && !found->cmg_wide && !found->largest && !found->of_ranks))
        px_buffer_put(&text, "counts add over threads");
    if (found->largest && (found->available || !found->of_ranks))
        px_buffer_printf(&text, "%sa time or largest() is that of the thread with the most",
                         text.length ? "; " : "");
    if (found->cmg_wide)
        px_buffer_printf(&text,
                         "%sa CMG-wide event is the largest within each CMG, added over CMGs; share() adds "
                         "it over threads, like their cycles",
                         text.length ? "; " : "");
    if (found->of_ranks)
        px_buffer_printf(&text,
                         "%sMPI figures add over ranks, and largest() is that of the rank with the most; "
                         "threads and CMGs have none",
                         text.length ? "; " : "");
    if (metric && text.length)
        px_buffer_put(&text, "; the formula is evaluated after that, and each count is timed by its own run, "
                             "unless a run was disturbed");
    px_table_put_unless_empty(table, &text);
}

static void add_explanation_columns(proffx_table *table) {
    px_add_name_columns(table, (const char *[]){"kind", "description", "formula", "unit", "code", "aliases",
                                                "source", "reduction", "available", "runs", "needs", "better",
                                                "signs", "techniques", "options", "caveat", "risk", NULL});
}

/* The last columns are of advice. */
static void end_row(proffx_table *table) {
    while (px_table_is_sound(table) && table->next_cell)
        px_table_put_text(table, NULL);
}

static proffx_status explain_figure(px_binder *binder, const char *name, const px_reported *figure,
                                    proffx_table *table, proffx_error *error) {
    const px_printed *printed = px_profile_printed(binder->profile);
    px_standing found = {0};
    if (printed)
        PX_TRY(px_find_standing(binder, name, px_binder_find(binder, figure->name), &found, error));
    else
        px_buffer_put(&found.needs, "a text report that prints it");
    px_table_put_text(table, figure->name);
    px_table_put_text(table, "reported figure");
    px_table_put_text(table, figure->description);
    px_table_put_text(table, NULL);
    px_table_put_text(table, *figure->unit ? figure->unit : "count");
    px_table_put_text(table, NULL);
    px_table_put_text(table, NULL);
    px_table_put_text(table, "reported by the profiler, not derived from counters");
    if (printed && !printed->sampled)
        px_table_put_format(table, "fapp prints AVG, MAX and MIN: %s", figure->from_fapp);
    else if (printed)
        px_table_put_text(table, "fipp prints each level's own figure");
    else
        px_table_put_text(table, NULL);
    px_put_standing(table, &found);
    px_table_put_text(table, px_better_names[figure->better]);
    end_row(table);
    return PROFFX_OK;
}

/* Only the catalog of a text report has the figures, but they can be explained without one. */
static proffx_status explain_unknown(px_binder *binder, const char *name, proffx_table *table,
                                     proffx_error *error) {
    px_catalog printed = {0};
    proffx_status status = px_catalog_add_figures(&printed, error);
    const px_reported *figure = px_catalog_find_figure(&printed, name);
    if (status == PROFFX_OK && figure)
        status = explain_figure(binder, name, figure, table, error);
    px_catalog_clear(&printed);
    return status;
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
        return explain_unknown(binder, bare, table, error);
    px_standing found;
    PX_TRY(px_find_standing(binder, name, symbol, &found, error));
    if (!found.available && symbol && symbol->kind == PX_METRIC &&
        note_formulas(binder, symbol, &found, error)) {
        px_standing_clear(&found);
        return PROFFX_ERROR_MEMORY;
    }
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
    px_put_standing(table, &found);
    px_table_put_text(table, symbol ? px_better_names[symbol->better] : NULL);
    end_row(table);
    return PROFFX_OK;
}

/* "barrier wait" is wait_barrier. */
static const char *name_in_words(const char *words) {
    for (const px_word *word = px_words; word->name && strchr(words, ' '); word++)
        if (!word->meaning && word->words && strcmp(word->kind, "metric") == 0 &&
            px_text_equal_nocase(words, word->words))
            return word->name;
    return words;
}

proffx_status proffx_explain(const proffx_profile *profile, const char *name, const proffx_query *query,
                             proffx_table **table, proffx_error *error) {
    px_binder binder;
    proffx_table *result = px_table_new("explain");
    proffx_status status = px_binder_init(&binder, profile, px_query_or_default(query), error);
    add_explanation_columns(result);
    if (status == PROFFX_OK)
        status = explain(&binder, name_in_words(name), result, error);
    if (status == PROFFX_OK)
        status = px_explain_word(name, px_query_or_default(query), proffx_table_row_count(result) > 0, result,
                                 error);
    if (status == PROFFX_OK && px_table_is_sound(result) && result->row_count == 0)
        status = px_binder_refuse_name(&binder, px_split_run(name).name, error);
    px_binder_warn(&binder, result);
    if (px_provider_of(profile)->explain_warns)
        px_table_warn_all(result, &profile->warnings);
    px_binder_clear(&binder);
    return px_table_finish(result, status, table, error);
}
