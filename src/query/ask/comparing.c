/* The settings of a query that only comparisons of jobs use. */
#include "base/decode.h"
#include "base/memory.h"
#include "query/ask/query.h"

#include <string.h>

proffx_status proffx_query_add_match(proffx_query *query, const char *match, proffx_error *error) {
    const char *sign = strchr(match, '=');
    if (!sign || sign == match || !sign[1])
        return px_fail(error, PROFFX_ERROR_ARGUMENT,
                       "'%.100s' is not a match; write OLD=NEW, like solve=solver or kernel:1=kernel:2",
                       match);
    return px_strings_add_text(&query->matches, match) != PX_NONE ? PROFFX_OK : px_no_memory(error);
}

void proffx_query_set_by(proffx_query *query, proffx_by by) {
    query->by = by;
}

void proffx_query_set_fold(proffx_query *query, int fold) {
    query->fold = fold != 0;
}

void proffx_query_set_slowdown(proffx_query *query, double percent) {
    query->gated = percent >= 0;
    query->slowdown = percent;
}

proffx_status proffx_query_add_columns(proffx_query *query, const char *names, proffx_error *error) {
    return px_split_names(names, &query->columns, error);
}

proffx_status px_replace_text(char **text, const char *by, proffx_error *error) {
    free(*text);
    *text = by ? strdup(by) : NULL;
    return *text || !by ? PROFFX_OK : px_no_memory(error);
}

proffx_status proffx_query_set_parameters(proffx_query *query, const char *path, proffx_error *error) {
    return px_replace_text(&query->parameter_file, path, error);
}

proffx_status proffx_query_set_encoding(proffx_query *query, const char *name, proffx_error *error) {
    return px_keep_encoding(&query->encoding, name, error);
}

proffx_status proffx_query_set_sort(proffx_query *query, const char *name, proffx_error *error) {
    if (name && (!*name || strchr(name, ',')))
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "sort by the name of one column, not by '%.100s'", name);
    return px_replace_text(&query->sort, name, error);
}

proffx_status proffx_query_add_groups(proffx_query *query, const char *names, proffx_error *error) {
    return px_split_names(names, &query->groups, error);
}

void proffx_query_set_limit(proffx_query *query, size_t rows) {
    query->limit = rows;
}

proffx_status proffx_query_add_label(proffx_query *query, const char *label, proffx_error *error) {
    if (!*label || px_strings_find(&query->labels, label, strlen(label)) != PX_NONE)
        return px_fail(error, PROFFX_ERROR_ARGUMENT,
                       "each profile needs a label of its own, which '%.100s' is not", label);
    return px_strings_add_text(&query->labels, label) != PX_NONE ? PROFFX_OK : px_no_memory(error);
}
