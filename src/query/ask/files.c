/* The files that a query names: the compiler's output, sources and rules. */
#include "query/ask/query.h"

static proffx_status add_path(px_strings *paths, const char *path, proffx_error *error) {
    if (!*path)
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "the path is empty; name a file or a folder");
    return px_strings_add_text(paths, path) != PX_NONE ? PROFFX_OK : px_no_memory(error);
}

proffx_status proffx_query_add_listing(proffx_query *query, const char *path, proffx_error *error) {
    return add_path(&query->listings, path, error);
}

proffx_status proffx_query_add_source(proffx_query *query, const char *path, proffx_error *error) {
    return add_path(&query->sources, path, error);
}

proffx_status proffx_query_add_rules(proffx_query *query, const char *path, proffx_error *error) {
    return add_path(&query->rule_files, path, error);
}
