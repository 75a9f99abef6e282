/* Applies the rulebook's rules to a region's figures. */
#ifndef PX_RULES_H
#define PX_RULES_H

#include "base/buffer.h"
#include "catalog/rulebook.h"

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

/* False also if a figure of its conditions or its text is unknown. */
bool px_rule_holds(const px_rule *rule, const px_facts *facts);
void px_rule_text(const px_rule *rule, const px_facts *facts, px_buffer *text);

#endif
