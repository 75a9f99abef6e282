#include "cli/cli.h"

static int run(cli_arguments *arguments) {
    return cli_deliver_values(arguments, NULL, 0);
}

const cli_command cli_export = {
    "export",
    "[OPTION...] [PATH...]",
    "Every counter and metric, with the metadata",
    "The default level is -T. In Python: pandas.DataFrame(json.load(file)[\"rows\"]).\n\n"
    "Examples:\n"
    "  proffx export ./data -o profile.json\n"
    "  proffx export data/a64fx -P --format csv\n",
    CLI_OUTPUT | CLI_PROFILE | CLI_SELECTION | CLI_DEFINE | CLI_VALUES,
    "json|csv|table|markdown",
    run,
};
