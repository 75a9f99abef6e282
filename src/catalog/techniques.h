/* Reads a playbook's techniques, their spellings, and the clues that speak for them. */
#ifndef PX_CATALOG_TECHNIQUES_H
#define PX_CATALOG_TECHNIQUES_H

#include "catalog/entries.h"

proffx_status px_read_techniques(px_book_reader *state, const cJSON *document);
/* Of a compiler's document, or of a user's. */
proffx_status px_read_spellings(px_book_reader *state, const cJSON *document, const char *file);
/* The entry's "try". The techniques and the clues must have been read. */
proffx_status px_read_trials(px_book_reader *state, const cJSON *entry, px_trials *out);

#endif
