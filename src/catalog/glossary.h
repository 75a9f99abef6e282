/* data/compilers: what each message of the compilers means. A glossary owns its strings. */
#ifndef PX_GLOSSARY_H
#define PX_GLOSSARY_H

#include "base/dialects.h"
#include "base/strings.h"

typedef enum px_topic { PX_TOPIC_OTHER, PX_TOPIC_SIMD, PX_TOPIC_PIPELINE, PX_TOPIC_UNROLL } px_topic;
typedef enum px_outcome { PX_NOTED, PX_APPLIED, PX_NOT_APPLIED } px_outcome;
/* What a message's line is of. */
typedef enum px_named { PX_NAMES_LOOP, PX_NAMES_BODY, PX_NAMES_STATEMENT } px_named;
/* What the only number in its text means. */
typedef enum px_counted { PX_COUNTS_NOTHING, PX_COUNTS_TRIPS, PX_COUNTS_UNROLLING } px_counted;

/* How it goes with other messages. */
typedef enum px_said {
    PX_SAID_ALONE,
    PX_SAID_IN_VAIN,
    PX_SAID_AS_REFUSAL,
    PX_SAID_AS_REASON,
    PX_SAID_ASIDE,
    PX_SAID_AS_COMPROMISE
} px_said;
/* Bits: what it shows of the build's vectors. */
typedef enum px_vectors { PX_VECTORS_NARROW = 1, PX_VECTORS_WIDE = 2 } px_vectors;

enum { PX_MOST_ANSWERS = 4 };

typedef struct px_meaning {
    const char *cause;                           /* NULL if it has none */
    const char *text;                            /* NULL where the compiler's own words say more */
    const char *techniques[PX_MOST_ANSWERS + 1]; /* their names, up to a NULL */
    size_t first_word, word_count; /* in the glossary's `words`; it holds only for a text with one of them */
    const char *registers;         /* the options' name for the kind that is short, if not "freg" */
    px_topic topic;
    px_outcome outcome;
    px_named names;
    px_counted number;
    bool partial, full;
    bool reshapes; /* the loop that runs has other bounds than that in the source */
    bool fuses, collapses, replaces;
    px_compiler compiler;
    px_said said;
    px_vectors vectors;
    bool weak;   /* any other reason says more */
    bool yields; /* it does not count where the same line is reported as SIMD too */
    bool told;   /* it is no refusal, yet worth a sentence */
} px_meaning;

/* Words of a message or of a directive, and the meaning or the px_compiler that they stand for. */
typedef struct px_wording {
    const char *text;
    size_t length;
    uint32_t owner;
} px_wording;

typedef struct px_wordings {
    px_wording *items;
    size_t count, capacity;
} px_wordings;

/* A zeroed glossary is empty. */
typedef struct px_glossary {
    px_meaning *meanings;
    size_t count, capacity;
    const char *family; /* that the first compiler builds for, which is assumed without a profile */
    px_strings codes, texts;
    px_wordings starts, words, directives;
    px_strings targets; /* options of GCC and LLVM that build for that family; the first is advised */
    uint32_t outer, perhaps_outer; /* the meanings for a refused loop that holds another */
    px_strings implied;            /* "-Kfast -Kswp"; the first word is empty for a default */
    px_map of_code;                /* from a code's number to its meaning */
} px_glossary;

/* Clear the glossary even after a failure. */
proffx_status px_glossary_load(px_glossary *glossary, proffx_error *error);
void px_glossary_clear(px_glossary *glossary);
/* NULL if it is unknown. The text counts for GCC and LLVM, and where one code has several causes. */
const px_meaning *px_glossary_find(const px_glossary *glossary, const char *code, const char *text);
/* A bit for each px_compiler that has a directive which starts the text. */
unsigned px_glossary_owners(const px_glossary *glossary, const char *text);
/* Whether the option `by` turns on `option`. Each ends at a blank. With "" for `by`: whether it is a default.
 */
bool px_glossary_implies(const px_glossary *glossary, const char *by, const char *option);

#endif
