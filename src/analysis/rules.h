/* The rules of data/rules/rules.json: conditions on a region's figures, and texts that quote them. */
#ifndef PX_RULES_H
#define PX_RULES_H

#include "base/buffer.h"
#include "catalog/catalog.h"

enum { PX_MOST_FACTS = 64 };

/* Figures by name: those that were set, then the columns of a table's row. */
typedef struct px_facts {
    const proffx_table *table;
    size_t row, count;
    struct {
        const char *name;
        double value;
    } items[PX_MOST_FACTS];
} px_facts;

/* `name` is borrowed. */
void px_facts_set(px_facts *facts, const char *name, double value);
/* NaN if unknown. */
double px_fact(const px_facts *facts, const char *name);

/* Adds every name that the rules of a section, such as "advice", use. */
proffx_status px_rules_add_names(const char *section, px_strings *names, proffx_error *error);
/* False also if a figure of its conditions or its text is unknown. */
bool px_rule_holds(const cJSON *rule, const px_facts *facts);
void px_rule_text(const cJSON *rule, const px_facts *facts, px_buffer *text);

#endif
