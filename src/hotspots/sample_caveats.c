#include "hotspots/sample_caveats.h"

#include "base/frames.h"
#include "base/memory.h"
#include "base/number.h"
#include "catalog/rulebook.h"

enum { MOST_NAMESAKES = 3 };

#define ONLY_PROCEDURES "folded stacks have no source lines; proffx reads them from '" PX_PERF_SCRIPT "'"

const px_remedies px_remedies_of[] = {
    [PX_BY_FIPP] = {"fipp -i 10",
                    "the report has no call graph; measure with fipp -Icall and print with fipppx -Icall",
                    "the report has no call graph (fipp -Icall), so only its printed rows are used",
                    {"the report has no Procedures profile", "the report has no Loops profile",
                     "the report has no Lines profile"}},
    [PX_BY_PERF] =
        {"perf record -F",
         "the samples have no call stacks; record them with '" PX_PERF_RECORD "'",
         "the samples have no call stacks (perf record -g), so inclusive costs are not known",
         {"", "perf knows lines, but no loops; use --by line, or 'proffx loops' with the compiler's log",
          "the samples have no source lines; compile with -g, and write them with '" PX_PERF_SCRIPT "'"}},
    [PX_BY_FOLDED] = {"for perf, with -F", "", "", {"", ONLY_PROCEDURES, ONLY_PROCEDURES}},
};

#define FEW_SAMPLES(sampler, samples, least)                                                                 \
    "only %s sample%s: with fewer than %s the shares are mostly chance. Run longer, or sample more often "   \
    "(%s)",                                                                                                  \
        px_fixed(samples, 0).text, (samples) == 1 ? "" : "s", px_fixed(least, 0).text,                       \
        px_remedies_of[sampler].few_samples

void px_say_few_samples(px_buffer *text, px_sampler sampler, double samples, double least) {
    px_buffer_printf(text, FEW_SAMPLES(sampler, samples, least));
}

void px_warn_of_few_samples(proffx_table *table, px_sampler sampler, double samples) {
    px_rulebook rules;
    if (!px_table_is_sound(table))
        return;
    table->failed = px_rulebook_load(&rules, NULL) != PROFFX_OK;
    if (round(samples) < rules.limits.least_samples)
        px_table_warn(table, PX_W_few_samples, FEW_SAMPLES(sampler, samples, rules.limits.least_samples));
    px_rulebook_clear(&rules);
}

/* Where a name was last seen. */
typedef struct sighting {
    const px_cost_block *block;
    uint32_t start;
    bool shared;
} sighting;

/* True when the name first proves to be shared: it is twice in one table, or starts at two lines. */
static bool sight(sighting *last, const px_cost_block *block, uint32_t start) {
    bool known = last->shared, moved = start != last->start && start != PX_NONE && last->start != PX_NONE;
    *last = (sighting){block, start, known || last->block == block || (last->block && moved)};
    return last->shared && !known;
}

static size_t list_namesakes(const px_samples *samples, sighting *by_name, px_buffer *text) {
    const px_costs *costs = &samples->costs[PROFFX_BY_PROCEDURE];
    size_t count = 0;
    for (const px_cost_block *block = costs->blocks; block < costs->blocks + costs->block_count; block++)
        for (size_t i = block->first; i < block->first + block->count; i++)
            if (sight(&by_name[costs->rows[i].name], block, costs->rows[i].start) && count++ < MOST_NAMESAKES)
                px_buffer_printf(text, "%s'%.120s'", count > 1 ? ", " : "",
                                 samples->names.items[costs->rows[i].name].text);
    return count;
}

void px_warn_of_namesakes(proffx_table *table, const px_samples *samples) {
    if (!px_table_is_sound(table) || samples->costs[PROFFX_BY_PROCEDURE].block_count == 0)
        return;
    sighting *by_name = px_zeroed(samples->names.count, sizeof *by_name);
    px_buffer text = {.failed = !by_name};
    size_t count = by_name ? list_namesakes(samples, by_name, &text) : 0;
    if (count > MOST_NAMESAKES)
        px_buffer_printf(&text, " (and %zu more names)", count - MOST_NAMESAKES);
    if (count)
        px_table_warn(
            table, PX_W_same_name,
            "several procedures have the same name, %s: --all, --fold, call graphs and diff go by name and "
            "add them up, "
            "which can make a false hot spot. Plain 'proffx top' keeps them apart, with their lines",
            px_buffer_text(&text));
    table->failed |= text.failed;
    px_buffer_clear(&text);
    free(by_name);
}
