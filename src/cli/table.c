#include "cli/cli.h"

static int run(cli_arguments *arguments) {
    if (arguments->word_count < 1 || arguments->word_count > 2)
        return cli_usage(arguments->command,
                         "give one file, and a record type before it if you want its rows");
    proffx_table *table;
    const char *type = arguments->word_count == 2 ? arguments->words[0] : NULL;
    arguments->first_path = arguments->word_count - 1;
    proffx_status status =
        proffx_records(arguments->words[arguments->first_path], type, &table, &arguments->error);
    return cli_deliver(arguments, status, table);
}

const cli_command cli_table = {
    "table",
    "[TYPE] [OPTION...] FILE",
    "The records of a self-describing CSV, under the file's own headings",
    "Without a TYPE, lists the types. Nothing is interpreted: Process rows are shown as the file has\n"
    "them, with timers and CMG-wide events added over threads.\n\n"
    "Examples:\n"
    "  proffx table data/a64fx/pa1.csv\n"
    "  proffx table FAPP-core data/a64fx/pa1.csv --format csv\n",
    CLI_OUTPUT,
    "table|csv|json|markdown",
    run,
};
