/* Applies rules and their formulas to a region's figures. */
#ifndef PX_DIAGNOSIS_RULES_H
#define PX_DIAGNOSIS_RULES_H

#include "base/buffer.h"
#include "catalog/playbook.h"
#include "summary/summary.h"

enum { PX_MOST_FACTS = 96 + PX_MOST_POOLS + PX_MOST_TERMS };

typedef struct px_known {
    double value;    /* NaN if unknown */
    uint32_t wanted; /* then the standard runs that would tell, if any would */
} px_known;

/* Figures by name: those that were set, then the columns of a table's row. */
typedef struct px_facts {
    const proffx_table *table;
    const px_metrics *metrics; /* say which runs an unknown figure wants; may be NULL */
    size_t row, count;
    struct {
        const char *name;
        px_known known;
        const char *word; /* what a text quotes instead of the value; may be NULL */
        bool whole;       /* a text quotes it without decimals */
    } items[PX_MOST_FACTS];
} px_facts;

/* Each sets or replaces a figure. `name` is borrowed. */
void px_facts_set(px_facts *facts, const char *name, double value);
void px_facts_put(px_facts *facts, const char *name, px_known known);
void px_facts_count(px_facts *facts, const char *name, double value);
void px_facts_name(px_facts *facts, const char *name, const char *word);
/* NaN if unknown. */
double px_fact(const px_facts *facts, const char *name);

px_known px_evaluate(const px_reckoning *formula, const px_facts *facts);
/* 0 if a condition fails; else unknown if a figure of its conditions or its text is; else 1. */
px_known px_rule_verdict(const px_rule *rule, const px_facts *facts);
bool px_rule_holds(const px_rule *rule, const px_facts *facts);
void px_rule_text(const px_rule *rule, const px_facts *facts, px_buffer *text);

#endif
