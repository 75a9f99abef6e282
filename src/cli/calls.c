#include "cli/cli.h"

static int run(cli_arguments *arguments) {
    proffx_profile *profile;
    proffx_table *table = NULL;
    /* A person reads the table; the other formats are for tools, which want it all. */
    double threshold = arguments->threshold >= 0                  ? arguments->threshold
                       : arguments->format == PROFFX_FORMAT_TABLE ? 1
                                                                  : 0;
    proffx_status status = cli_open(arguments, 0, &profile);
    if (status == PROFFX_OK)
        status = proffx_calls(profile, arguments->query, threshold,
                              arguments->fold ? PROFFX_FOLD_OUTLINED : 0, &table, &arguments->error);
    proffx_profile_free(profile);
    return cli_deliver(arguments, status, table);
}

const cli_command cli_calls = {
    "calls",
    "PATH [OPTION...]",
    "The call tree of the samples of fipp or perf, or its flame graph",
    "The graphs of all selected processes and threads are merged. The threshold is 1 for the table\n"
    "and 0 for the other formats. speedscope and flamegraph.pl read the folded format.\n\n"
    "Examples:\n"
    "  proffx calls fipp.txt --threshold 5\n"
    "  proffx calls fipp.txt -p 0 -t 0 --format folded\n"
    "  proffx calls perf.txt --fold -o flame.svg\n",
    CLI_OUTPUT | CLI_IDS | CLI_CALLS | CLI_FOLD,
    "table|csv|json|folded|svg|markdown",
    run,
};
