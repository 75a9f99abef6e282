#include "analysis/advice.h"

#include "analysis/rules.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { MOST_ADVICE = 3 };

/* Advice sees the accounting that the report shows, and no other bucket. */
static void set_accounting_facts(const px_summary *summary, const px_accounting *accounting,
                                 px_facts *facts) {
    static const char *const groups[PX_GROUP_COUNT] = {"group_memory",    "group_load",     "group_cache",
                                                       "group_execution", "group_frontend", "group_barrier",
                                                       "group_commit",    "group_other"};
    const px_metrics *unused = accounting->buckets == &summary->fine ? &summary->coarse : &summary->fine;
    bool trusted = accounting->basis != PX_IN_DOUBT;
    for (size_t i = 0; i < unused->count; i++)
        px_facts_set(facts, unused->items[i].name, NAN);
    for (size_t i = 0; i < accounting->buckets->count; i++)
        px_facts_set(facts, accounting->buckets->items[i].name, trusted ? accounting->percent[i] : NAN);
    for (size_t group = 0; accounting->whole && trusted && group < PX_GROUP_COUNT; group++)
        px_facts_set(facts, groups[group], accounting->groups[group]);
    /* Other weights are percentages of the cycles, so this one is of the counted time too. */
    px_facts_set(facts, "uncounted_weight", 100 * accounting->uncounted / accounting->seconds);
    px_facts_set(facts, "accounted", accounting->whole);
    px_facts_set(facts, "load_memory", px_fact(facts, "group_memory") - px_fact(facts, "wait_store"));
    px_facts_set(facts, "core_time", px_fact(facts, "group_execution") + px_fact(facts, "group_commit"));
}

static void set_balance_facts(const px_diagnosis *diagnosis, px_facts *facts) {
    px_facts_set(facts, "rank_balance", diagnosis->ranks.percent);
    px_facts_set(facts, "rank_loss", 100 - diagnosis->ranks.percent);
    px_facts_set(facts, "slowest_excess", diagnosis->ranks.slowest_excess);
    px_facts_set(facts, "ranks_absent",
                 100 - 100 * (double)diagnosis->ranks.entered / (double)diagnosis->ranks.listed);
    px_facts_set(facts, "rank_slower", diagnosis->ranks.slower);
    px_facts_set(facts, "thread_balance", diagnosis->threads.percent);
    px_facts_set(facts, "thread_loss", 100 - diagnosis->threads.percent);
    px_facts_set(facts, "thread_alone", diagnosis->threads.serial ? diagnosis->threads.alone : NAN);
    px_facts_set(facts, "thread_slower", diagnosis->threads.slower);
    px_facts_set(facts, "work_balance", diagnosis->work_balance);
    px_facts_set(facts, "work_loss", 100 - diagnosis->work_balance);
}

static double sampled_percent(const proffx_table *top, px_number_column kind) {
    double part = 0, whole = 0;
    for (size_t row = 0; row < proffx_table_row_count(top); row++) {
        part += px_get_number(top, kind, row);
        whole += px_get_number(top, PX_TOP.cost, row);
    }
    return whole > 0 ? 100 * part / whole : NAN;
}

static void set_sample_facts(const proffx_table *top, px_facts *facts) {
    px_facts_set(facts, "top_percent", px_get_number(top, PX_TOP.percent, 0));
    px_facts_set(facts, "mpi_percent", sampled_percent(top, PX_TOP.mpi));
    px_facts_set(facts, "barrier_percent", sampled_percent(top, PX_TOP.barrier));
}

static double weight_of(const px_rule *rule, const px_facts *facts) {
    return rule->weight_figure ? fmax(px_fact(facts, rule->weight_figure), 0) : rule->weight;
}

/* Within a topic the first rule that holds speaks. Topics are ranked by the share of time at stake. */
static size_t choose(const px_rule_list *rules, const px_facts *facts, const px_rule **chosen) {
    size_t count = 0;
    for (const px_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        size_t at = 0;
        while (at < count && strcmp(chosen[at]->topic, rule->topic) != 0)
            at++;
        if (at < count || count == PX_MOST_FACTS || !px_rule_holds(rule, facts))
            continue;
        for (count++; at > 0 && weight_of(chosen[at - 1], facts) < weight_of(rule, facts); at--)
            chosen[at] = chosen[at - 1];
        chosen[at] = rule;
    }
    return count;
}

void px_add_advice(proffx_table *advice, const px_summary *summary, const px_rule_list *rules,
                   const px_diagnosis *diagnosis) {
    px_facts facts = {.table = px_steady_figures(summary, diagnosis->region), .row = diagnosis->region};
    const px_rule *chosen[PX_MOST_FACTS];
    px_facts_set(&facts, summary->family, 1); /* so that a rule can be for one family of CPUs */
    set_accounting_facts(summary, &diagnosis->accounting, &facts);
    set_balance_facts(diagnosis, &facts);
    set_sample_facts(px_has_few_samples(summary) ? NULL : summary->samples.hot_spots, &facts);
    size_t count = summary->unlike ? 0 : choose(rules, &facts, chosen);
    for (size_t i = 0; i < PX_MIN(count, MOST_ADVICE); i++) {
        px_buffer text = {0};
        px_rule_text(chosen[i], &facts, &text);
        px_add_region_row(advice, summary->job, diagnosis->region);
        px_set_text(advice, PX_ADVICE.rule, chosen[i]->name);
        px_set_buffer(advice, PX_ADVICE.text, &text);
    }
}
