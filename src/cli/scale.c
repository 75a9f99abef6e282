#include "cli/cli.h"

#include <stdlib.h>

static int run(cli_arguments *arguments) {
    size_t count = arguments->word_count;
    if (count < 2)
        return cli_usage(arguments->command, "give at least two profiles, of jobs of different sizes");
    proffx_profile **profiles = calloc(count, sizeof(proffx_profile *));
    if (!profiles)
        return cli_no_memory();
    proffx_table *table = NULL;
    proffx_status status = PROFFX_OK;
    for (size_t i = 0; status == PROFFX_OK && i < count; i++)
        status = proffx_profile_open_paths(&arguments->words[i], 1, arguments->options, &profiles[i],
                                           &arguments->error);
    if (status == PROFFX_OK)
        status = proffx_scale((const proffx_profile *const *)profiles, count, arguments->query,
                              arguments->weak ? PROFFX_WEAK : 0, &table, &arguments->error);
    for (size_t i = 0; i < count; i++)
        proffx_profile_free(profiles[i]);
    free(profiles);
    return cli_deliver(arguments, status, table);
}

const cli_command cli_scale = {
    "scale",
    "PATH PATH... [OPTION...]",
    "Speed-up and efficiency over jobs of different sizes",
    "Each PATH is one job. Its size is processes x threads, and the smallest is the baseline.\n\n"
    "Examples:\n"
    "  proffx scale nodes-1/ nodes-4/ nodes-16/\n"
    "  proffx scale weak-*.txt --weak --format html -o scaling.html\n",
    CLI_OUTPUT | CLI_PROFILE | CLI_REGION | CLI_SCALE,
    "table|csv|json|html",
    run,
};
