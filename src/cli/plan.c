#include "cli/cli.h"

#include <stdlib.h>
#include <string.h>

static char *join_words(const cli_arguments *arguments) {
    size_t size = 1;
    for (size_t i = 0; i < arguments->word_count; i++)
        size += strlen(arguments->words[i]) + 1;
    char *names = calloc(size, 1), *end = names;
    for (size_t i = 0; names && i < arguments->word_count; i++)
        end = stpcpy(stpcpy(end, arguments->words[i]), ",");
    return names;
}

static proffx_status open_profile(cli_arguments *arguments, proffx_profile **profile) {
    if (arguments->have_count)
        return proffx_profile_open_paths(arguments->have, arguments->have_count, arguments->options, profile,
                                         &arguments->error);
    return proffx_profile_open_cpu(arguments->cpu ? arguments->cpu : proffx_cpu_name(0), arguments->options,
                                   profile, &arguments->error);
}

static int run(cli_arguments *arguments) {
    if (arguments->word_count ? arguments->report : !arguments->report && !arguments->fipp)
        return cli_usage(arguments->command, "give either the names of metrics or --report, or --fipp alone");
    char *names = join_words(arguments);
    if (!names)
        return cli_no_memory();
    proffx_profile *profile;
    proffx_table *table = NULL;
    unsigned flags =
        (arguments->have_count ? PROFFX_PLAN_HAVE : 0) | (arguments->fipp ? PROFFX_PLAN_FIPP : 0);
    proffx_status status = open_profile(arguments, &profile);
    if (status == PROFFX_OK)
        status = proffx_plan_job(profile, arguments->report ? NULL : names, arguments->query,
                                 arguments->script, flags, &table, &arguments->error);
    proffx_profile_free(profile);
    free(names);
    return cli_deliver(arguments, status, table);
}

const cli_command cli_plan = {
    "plan",
    "NAME... | --report | --fipp [OPTION...]",
    "The fewest runs that give these metrics, as lines for a job script",
    "The CPU is an A64FX unless --cpu or --have shows another. Each run executes your whole program.\n\n"
    "Examples:\n"
    "  proffx plan gflops memory_read_local\n"
    "  proffx plan --report --fipp --script pjm -o job.sh\n"
    "  proffx plan --report --tool record --script pjm\n"
    "  proffx plan --report --have data/a64fx/pa1.csv\n",
    CLI_OUTPUT | CLI_RULES | CLI_PROFILE | CLI_DEFINE | CLI_PLAN,
    "table|csv|json|markdown",
    run,
};
