#include "cli/cli.h"

static int run(cli_arguments *arguments) {
    if (arguments->word_count == 0)
        return cli_usage(arguments->command, "name a word: a counter, a metric, a cause, a column or a code");
    proffx_profile *profile;
    proffx_table *table = NULL;
    proffx_status status = cli_open_or_catalog(arguments, 1, arguments->words[0], &profile);
    if (status == PROFFX_OK)
        status = proffx_explain(profile, arguments->words[0], arguments->query, &table, &arguments->error);
    proffx_profile_free(profile);
    return cli_deliver(arguments, status, table);
}

const cli_command cli_explain = {
    "explain",
    "WORD [OPTION...] [PATH...]",
    "What a word means: a metric, a cause, a technique, a finding, a column or a code",
    "Without a PATH, a name that the default profile does not know is looked up for the other CPUs.\n\n"
    "Examples:\n"
    "  proffx explain no_prefetch\n"
    "  proffx explain jwd6228s\n"
    "  proffx explain wait_store ./data\n"
    "  proffx explain memory_read_local --cpu a64fx\n",
    CLI_OUTPUT | CLI_RULES | CLI_PROFILE | CLI_DEFINE,
    "table|csv|json|markdown",
    run,
};
