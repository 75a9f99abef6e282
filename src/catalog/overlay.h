/* Users' JSON files, and how one is laid over a document of data/. For this folder. */
#ifndef PX_CATALOG_OVERLAY_H
#define PX_CATALOG_OVERLAY_H

#include "catalog/document.h"

/* `what` is the kind of file, such as "metric". The caller deletes the document, even after a failure. */
proffx_status px_read_users_file(const char *path, const char *encoding, const char *what, cJSON **document,
                                 proffx_error *error);
/* Fails unless it states its version, has no members but the `known` ones, which are separated by commas, and
 * has the types that readers rely on. Then marks each entry with its file. */
proffx_status px_vet(cJSON *document, const char *path, const char *known, proffx_error *error);
/* Moves the members of `addition` into `base`. An entry or a constant replaces that of its name; a new rule
 * goes before those of the base, and any other entry after them. Other members are replaced whole. */
void px_overlay(cJSON *base, cJSON *addition);

/* The user's file that an entry is from, or NULL. */
const char *px_file_of(const cJSON *entry);
const char *px_name_of_entry(const cJSON *entry);
/* Returns `status`. If it is a failure and the entry a user's, the error then names its file and the entry.
 */
proffx_status px_blame(const cJSON *entry, proffx_status status, proffx_error *error);

#endif
