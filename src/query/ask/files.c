/* What a query says of the tools and of the advice: the profiler, the compiler, its output, sources and
 * rules. */
#include "query/ask/query.h"

#include <string.h>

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

proffx_status proffx_query_set_compiler(proffx_query *query, const char *name, proffx_error *error) {
    px_compiler compiler = px_compiler_named(name);
    if (compiler == PX_ANY_COMPILER)
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "the compiler is fujitsu, gcc or llvm, not '%.100s'",
                       name);
    query->chosen.compiler = compiler;
    query->chosen.has_compiler = true;
    return PROFFX_OK;
}

proffx_status proffx_query_set_language(proffx_query *query, const char *name, proffx_error *error) {
    for (const px_dialect *dialect = px_dialects; dialect->compiler == PX_FUJITSU; dialect++) {
        if (strcmp(dialect->name, name) == 0) {
            query->chosen.languages = dialect->languages;
            return PROFFX_OK;
        }
    }
    return px_fail(error, PROFFX_ERROR_ARGUMENT, "the language is fortran, c or clang, not '%.100s'", name);
}

proffx_status proffx_query_set_tool(proffx_query *query, const char *name, proffx_error *error) {
    for (const char *const *tool = (const char *const[]){"fapp", "record", "perf", NULL}; *tool; tool++) {
        if (strcmp(*tool, name) == 0) {
            query->tool = *tool;
            return PROFFX_OK;
        }
    }
    return px_fail(error, PROFFX_ERROR_ARGUMENT, "the tool is fapp, record or perf, not '%.100s'", name);
}

proffx_status proffx_query_add_rules(proffx_query *query, const char *path, proffx_error *error) {
    return add_path(&query->rule_files, path, error);
}
