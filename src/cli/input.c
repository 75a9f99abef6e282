#include "cli/cli.h"

proffx_status cli_open(cli_arguments *arguments, size_t first, proffx_profile **profile) {
    arguments->first_path = first;
    return proffx_profile_open_paths(arguments->words + first, arguments->word_count - first,
                                     arguments->options, profile, &arguments->error);
}

static bool knows(const cli_arguments *arguments, const proffx_profile *profile, const char *name) {
    proffx_table *table = NULL;
    bool known = !name || proffx_explain(profile, name, arguments->query, &table, NULL) == PROFFX_OK;
    proffx_table_free(table);
    return known;
}

proffx_status cli_open_or_catalog(cli_arguments *arguments, size_t first, const char *name,
                                  proffx_profile **profile) {
    proffx_status status = cli_open(arguments, first, profile);
    if (arguments->word_count > first || (status == PROFFX_OK && knows(arguments, *profile, name)))
        return status;
    if (status != PROFFX_OK && arguments->cpu)
        return proffx_profile_open_cpu(arguments->cpu, arguments->options, profile, &arguments->error);
    if (arguments->cpu || (status != PROFFX_OK && status != PROFFX_ERROR_NO_PROFILE))
        return status;
    for (size_t i = 0; name && proffx_cpu_name(i); i++) {
        proffx_profile *catalog;
        if (proffx_profile_open_cpu(proffx_cpu_name(i), arguments->options, &catalog, NULL) == PROFFX_OK &&
            knows(arguments, catalog, name)) {
            proffx_profile_free(*profile);
            *profile = catalog;
            return PROFFX_OK;
        }
        proffx_profile_free(catalog);
    }
    /* Any catalog can say that the name is unknown, and suggest another. */
    return *profile || !name
               ? status
               : proffx_profile_open_cpu(proffx_cpu_name(0), arguments->options, profile, &arguments->error);
}
