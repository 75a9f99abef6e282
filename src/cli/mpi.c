#include "cli/cli.h"

static int run(cli_arguments *arguments) {
    proffx_profile *profile;
    proffx_table *table = NULL;
    proffx_status status = cli_open(arguments, 0, &profile);
    if (status == PROFFX_OK)
        status = proffx_mpi(profile, arguments->query, &table, &arguments->error);
    proffx_profile_free(profile);
    return cli_deliver(arguments, status, table);
}

const cli_command cli_mpi = {
    "mpi",
    "[PATH...] [OPTION...]",
    "The time, calls and bytes of each MPI function",
    "A row for each region and function, costliest first, added over the processes; with -P or -p, for\n"
    "each process. percent is of the ranks' time. The four bins count calls by message length.\n"
    "fapp measures MPI by process, so -T, -t, --cmg and --node are refused.\n\n"
    "Examples:\n"
    "  proffx mpi job/\n"
    "  proffx mpi job/ -r solver -p 0,511\n"
    "  proffx get mpi_ratio,load_balance,communication_efficiency job/\n",
    CLI_OUTPUT | CLI_PROFILE | CLI_LEVEL | CLI_IDS | CLI_REGION,
    "table|csv|json|markdown",
    run,
};
