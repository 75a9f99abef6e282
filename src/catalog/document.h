/* JSON documents. Only this folder sees them, and it deletes each as soon as it has been read. */
#ifndef PX_DOCUMENT_H
#define PX_DOCUMENT_H

#include "base/embedded.h"
#include "base/strings.h"

#include <cjson/cJSON.h>

/* The files under data/ that stand alone, and those of data/compilers. */
extern const px_embedded px_documents[], px_compiler_documents[];

/* NULL on failure, and then `*stop` is where the text went wrong. The caller deletes the result. */
cJSON *px_document_parse(const char *text, const char **stop);
/* The same for one of px_documents. */
proffx_status px_document_open(const char *name, cJSON **document, proffx_error *error);

/* Members of an object, which may be NULL. */
const cJSON *px_json_member(const cJSON *object, const char *key);
const char *px_json_text(const cJSON *object, const char *key, const char *otherwise);
double px_json_number(const cJSON *object, const char *key, double otherwise);
bool px_json_flag(const cJSON *object, const char *key);
#define PX_JSON_EACH(item, object, key)                                                                      \
    for (const cJSON *(item) = px_json_member(object, key) ? px_json_member(object, key)->child : NULL;      \
         (item); (item) = (item)->next)

/* Makes what outlives a document. Running out of memory sets `failed`, so one test at the end is enough. */
typedef struct px_keeper {
    px_strings *texts;
    bool failed;
} px_keeper;

/* A copy in the keeper's texts. NULL stays NULL, and a failure gives "". */
const char *px_keep(px_keeper *keeper, const char *text);
const char *px_keep_member(px_keeper *keeper, const cJSON *object, const char *key, const char *otherwise);
/* Zeroed room for one item per element of the member, or NULL. The caller frees it. */
void *px_keep_room(px_keeper *keeper, const cJSON *object, const char *key, size_t item_size);
proffx_status px_keeper_status(const px_keeper *keeper, proffx_error *error);

#endif
