/* Reads the members that all entries of a playbook share, and notes which figures they name. */
#ifndef PX_CATALOG_ENTRIES_H
#define PX_CATALOG_ENTRIES_H

#include "catalog/overlay.h"
#include "catalog/playbook.h"

typedef struct px_book_reader {
    px_playbook *book;
    px_keeper keeper;
    px_strings defined; /* the facts, and the terms so far */
    proffx_error *error;
} px_book_reader;

/* Both keep a copy. Without the member, the first gives NULL and the second "". */
const char *px_entry_text(px_book_reader *state, const cJSON *entry, const char *key);
const char *px_entry_name(px_book_reader *state, const cJSON *entry, const char *key);
/* Both add the figures that they meet to `figures`. */
proffx_status px_entry_signs(px_book_reader *state, const cJSON *entry, px_strings *figures, px_rule *out);
proffx_status px_entry_formula(px_book_reader *state, const cJSON *entry, const char *text,
                               px_strings *figures, px_reckoning *out);
/* The place of the member's word among `words`, which end with NULL; 0 without the member. */
proffx_status px_entry_choice(px_book_reader *state, const cJSON *entry, const char *key,
                              const char *const *words, unsigned *out);
/* Fails, since `name` is not in that list of the playbook. */
proffx_status px_entry_refuse(const px_book_reader *state, const char *list, const char *name);

#endif
