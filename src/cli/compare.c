#include "cli/cli.h"

static int run(cli_arguments *arguments) {
    if (arguments->word_count == 0)
        return cli_usage(arguments->command, "give the profiles to compare, a path each");
    unsigned flags = (arguments->keep_going ? PROFFX_COMPARE_KEEP_GOING : 0) |
                     (arguments->reverse ? PROFFX_COMPARE_REVERSE : 0);
    proffx_table *table;
    proffx_query_set_limit(arguments->query, arguments->limit);
    cli_count_profiles();
    proffx_status status = proffx_compare(arguments->words, arguments->word_count, arguments->options,
                                          arguments->query, flags, &table, &arguments->error);
    return cli_deliver(arguments, status, table);
}

const cli_command cli_compare = {
    "compare",
    "PATH... [OPTION...]",
    "Many profiles as one table: a tuning history or a campaign",
    "Each PATH is one job, in any format. Speed-up is against the first. Parameters come from\n"
    "--params and from key=value in the paths, and a formula may use the numeric ones.\n\n"
    "Examples:\n"
    "  proffx compare step-0/ step-1/ step-2/ -r kernel -o history.html\n"
    "  proffx compare runs/*/ --params variants.csv --sort gflops --keep-going\n"
    "  proffx compare runs/*/ --params variants.csv --group-by openmp\n"
    "  proffx compare n=*/ -m ipc -e 'rate=n*processes/elapsed_median' --sort rate --reverse\n",
    CLI_OUTPUT | CLI_RULES | CLI_PROFILE | CLI_REGION | CLI_MATCH | CLI_DEFINE | CLI_TIMEBASE | CLI_COMPARE |
        CLI_COLUMNS,
    "table|csv|json|html|markdown",
    run,
};
