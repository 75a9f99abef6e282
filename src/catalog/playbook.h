/* data/rules/advice.json and techniques.json, the spellings of data/compilers, and users' rule files: why a
 * region can be slow, how that shows, and what to try. A playbook owns all that it points to and needs no
 * profile. */
#ifndef PX_PLAYBOOK_H
#define PX_PLAYBOOK_H

#include "catalog/family.h"
#include "catalog/reckoning.h"
#include "catalog/rule.h"

enum { PX_MOST_CAUSES = 64, PX_MOST_TERMS = 160 };

/* A named formula over figures and earlier terms. In all that follows, a NULL `family` means every CPU. */
typedef struct px_term {
    const char *name, *family, *unit;
    const char *text; /* of the formula */
    px_reckoning formula;
} px_term;

typedef struct px_terms {
    px_term *items;
    size_t count;
} px_terms;

typedef struct px_cause {
    const char *name;
    bool of_loops; /* lies in the code that each thread runs, not in how the work is shared */
} px_cause;

/* How one family's compilers are told to apply a technique. A member is NULL where they cannot be. */
typedef struct px_spelling {
    const char *family, *fortran, *c, *clang, *caveat;
} px_spelling;

typedef struct px_technique {
    const char *name, *family, *text, *caveat;
    px_rule use; /* it is left out where one of these conditions fails */
    px_spelling *spellings;
    size_t spelling_count, spelling_capacity;
} px_technique;

typedef struct px_advice_rule {
    px_rule signs;
    const char *family;
    const char *topic; /* of the rules that share one, the first that holds speaks */
    const px_cause *cause;
    px_reckoning stake; /* in percent; zeroed where the figures cannot tell */
    bool of_cycles;     /* the stake is of the counted cycles rather than of the time */
    bool claims;        /* it adds to the figure `claimed`, which later rules take from a symptom */
    bool ends;          /* no other cause in the loops is worth naming */
    bool optional;      /* it refines a later rule, so nobody is asked to measure runs for it */
    const px_technique **techniques;
    size_t technique_count;
} px_advice_rule;

/* A figure that a user's entry names, and that is no fact or term. */
typedef struct px_mention {
    const char *figure, *file, *entry, *family;
} px_mention;

/* A zeroed playbook is empty. */
typedef struct px_playbook {
    double least_stake; /* a cause in the loops that accounts for a smaller percentage is not named */
    px_terms terms, units, mix, counters;
    px_cause causes[PX_MOST_CAUSES];
    px_technique *techniques;
    px_advice_rule *rules;
    size_t cause_count, technique_count, rule_count;
    px_strings figures;          /* all that it names, for px_summary_request */
    px_strings required_figures; /* the same without those that only optional rules and counters name */
    px_strings optional_figures, texts;
    px_mention *mentions;
    size_t mention_count, mention_capacity;
} px_playbook;

/* With the users' `files`, whose encoding may be NULL. Clear the playbook even after a failure. */
proffx_status px_playbook_load(px_playbook *book, const px_strings *files, const char *encoding,
                               proffx_error *error);
void px_playbook_clear(px_playbook *book);
/* All NULL where none is known. */
px_spelling px_spelling_for(const px_technique *technique, const char *family);

#endif
