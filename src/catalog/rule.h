/* A rule: conditions on a region's figures, with a text that quotes them. */
#ifndef PX_RULE_H
#define PX_RULE_H

#include "base/strings.h"

typedef enum px_relation { PX_BELOW, PX_AT_MOST, PX_AT_LEAST, PX_ABOVE } px_relation;

typedef struct px_condition {
    const char *figure;
    px_relation relation;
    double bound;
} px_condition;

/* Words, and then the value of a figure. The last phrase of a text has no figure. */
typedef struct px_phrase {
    const char *words, *figure;
} px_phrase;

typedef struct px_rule {
    const char *name;
    const char *severity; /* of a finding */
    px_condition *conditions;
    px_phrase *phrases;
    size_t condition_count, phrase_count;
} px_rule;

struct px_keeper;
struct cJSON;

/* The figures that the rule names are kept in `figures`. Clear the rule even after a failure. */
proffx_status px_rule_read(px_rule *rule, struct px_keeper *keeper, const struct cJSON *entry,
                           px_strings *figures, proffx_error *error);
void px_rule_clear(px_rule *rule);
/* False for NaN. */
bool px_condition_holds(const px_condition *condition, double value);

#endif
