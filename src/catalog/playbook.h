/* data/rules/advice.json and techniques.json, the spellings of data/compilers, and users' rule files: why a
 * region can be slow, how that shows, and what to try. A playbook owns all that it points to and needs no
 * profile. */
#ifndef PX_PLAYBOOK_H
#define PX_PLAYBOOK_H

#include "base/dialects.h"
#include "catalog/family.h"
#include "catalog/reckoning.h"
#include "catalog/rule.h"

enum { PX_MOST_CAUSES = 64, PX_MOST_TERMS = 160, PX_MOST_POOLS = 16 };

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

/* How a technique is asked for on one family. A dialect's text is NULL where none is known, and empty where
 * it cannot be done. */
typedef struct px_spelling {
    const char *family, *in[PX_DIALECT_COUNT];
    const char *text, *caveat; /* replace the technique's, unless NULL */
} px_spelling;

/* What a technique can change, from the least to the most; the list ends with NULL. */
extern const char *const px_risk_names[];

typedef struct px_technique {
    const char *name, *family, *text, *caveat;
    unsigned risk;            /* indexes px_risk_names */
    px_rule use;              /* it is left out where one of these conditions fails */
    px_reckoning most_saving; /* in percent of the time; zeroed where the counts give no bound */
    px_spelling *spellings;
    size_t spelling_count, spelling_capacity;
} px_technique;

/* Conditions under a name, and the words for them. */
typedef struct px_clue {
    const char *name, *family;
    px_rule signs;
} px_clue;

typedef struct px_clues {
    px_clue *items;
    size_t count;
} px_clues;

typedef struct px_trial {
    const px_technique *technique;
    const px_clue *clue; /* that speaks for it; without one, it is only worth a thought */
} px_trial;

/* The likelier first; of those with one clue, the safer first. */
typedef struct px_trials {
    px_trial *items;
    size_t count, capacity;
} px_trials;

typedef enum px_verdict { PX_TUNE, PX_AT_LIMIT, PX_UNKNOWN_VERDICT } px_verdict;
extern const char *const px_verdict_names[];

typedef struct px_cause {
    const char *name;
    const char *words, *meaning; /* a few words for a table; a sentence */
    bool of_loops;               /* lies in the code that each thread runs, not in how the work is shared */
    unsigned obstacles;          /* the px_topic of the compiler's refusals that bear on it, or 0 */
    px_trials trials;
} px_cause;

typedef struct px_advice_rule {
    px_rule signs;
    const char *family;
    const char *topic; /* of the rules that share one, the first that holds speaks */
    const px_cause *cause;
    px_reckoning stake;          /* in percent; zeroed where the figures cannot tell */
    bool of_cycles;              /* the stake is of the counted cycles rather than of the time */
    uint8_t from[PX_MOST_POOLS]; /* the pools that give those cycles, in order; none for the whole time */
    size_t from_count;
    unsigned verdict; /* a px_verdict */
    bool optional;    /* nobody is asked to measure runs for it */
    bool across_cmgs; /* or only where a process spans CMGs */
    px_trials trials; /* they go before its cause's */
} px_advice_rule;

/* A figure that a user's entry names, and that is no fact or term. */
typedef struct px_mention {
    const char *figure, *file, *entry, *family;
} px_mention;

/* A zeroed playbook is empty. */
typedef struct px_playbook {
    double least_stake; /* a cause in the loops that accounts for a smaller percentage is not named */
    px_terms terms, pools, units, mix, counters;
    px_clues clues, limits;
    px_cause causes[PX_MOST_CAUSES];
    px_technique *techniques;
    px_advice_rule *rules;
    size_t cause_count, technique_count, rule_count;
    px_strings figures;          /* all that it names, for px_summary_request */
    px_strings required_figures; /* the same without those that only optional rules and counters name */
    px_strings spanning_figures; /* required too where a process spans CMGs */
    px_strings optional_figures, texts;
    px_mention *mentions;
    size_t mention_count, mention_capacity;
} px_playbook;

/* With the users' `files`, whose encoding may be NULL. Clear the playbook even after a failure. */
proffx_status px_playbook_load(px_playbook *book, const px_strings *files, const char *encoding,
                               proffx_error *error);
void px_playbook_clear(px_playbook *book);
/* NULL if there is none. */
const px_cause *px_find_cause(const px_playbook *book, const char *name);
px_technique *px_find_technique(const px_playbook *book, const char *name);
/* All NULL where none is known. */
px_spelling px_spelling_for(const px_technique *technique, const char *family, px_compiler compiler);

#endif
