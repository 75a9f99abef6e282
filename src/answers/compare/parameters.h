/* The parameters of a list of profiles, from their paths and from a sheet. */
#ifndef PX_ANSWERS_COMPARE_PARAMETERS_H
#define PX_ANSWERS_COMPARE_PARAMETERS_H

#include "answers/compare/paths.h"
#include "answers/compare/typing.h"
#include "query/ask/query.h"

/* A zeroed one is empty. */
typedef struct px_parameters {
    px_strings names, texts;
    px_parameter *items; /* one for each name */
    size_t capacity;
} px_parameters;

typedef struct px_path_list {
    const char *const *paths;
    size_t count;
    px_shared_ends shared;
} px_path_list;

/* Replaces the text by the part of that path which differs. */
void px_name_profile(const px_path_list *list, size_t index, px_buffer *text);
/* Warnings go to `table`. Clear the parameters in any case. */
proffx_status px_find_parameters(px_parameters *found, const px_path_list *list, const proffx_query *query,
                                 proffx_table *table, proffx_error *error);
void px_parameters_clear(px_parameters *parameters);

#endif
