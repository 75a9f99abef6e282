/* data/words.json, and the causes' words: what our names are called in a sentence, and what they mean. */
#ifndef PX_BASE_WORDS_H
#define PX_BASE_WORDS_H

typedef struct px_word {
    const char *name, *kind;
    const char *words;   /* NULL if the name will do */
    const char *meaning; /* NULL where the catalog or the playbook has it */
} px_word;

/* Ends with one without a name. */
extern const px_word px_words[];

#endif
