#include "cli/cli.h"

#include <string.h>

/* The bytes of the control code that the text starts with, or 0. */
static size_t control_length(const char *text) {
    const unsigned char *at = (const unsigned char *)text;
    return *at < ' ' || *at == 0x7f ? 1 : *at == 0xc2 && at[1] < 0xa0 ? 2 : 0;
}

static bool is_printable(const char *name) {
    while (*name && !control_length(name))
        name++;
    return !*name;
}

/* A control code would break the line or command the terminal. This spelling still selects the region. */
static void write_as_glob(const char *name, FILE *stream) {
    for (size_t control; *name; name += control ? control : 1) {
        control = control_length(name);
        if (strchr("*?[", *name))
            fprintf(stream, "[%c]", *name);
        else
            fputc(control ? '?' : *name, stream);
    }
}

static void write_names(const proffx_table *table, FILE *stream) {
    for (size_t i = 0; i < proffx_table_dictionary_size(table, 0); i++) {
        const char *name = proffx_table_dictionary_entry(table, 0, i);
        if (is_printable(name))
            fputs(name, stream);
        else
            write_as_glob(name, stream);
        fputc('\n', stream);
    }
}

static int run(cli_arguments *arguments) {
    const char *what = arguments->word_count ? arguments->words[0] : "";
    bool regions = strcmp(what, "regions") == 0;
    if (!regions && strcmp(what, "counters") != 0 && strcmp(what, "metrics") != 0)
        return cli_usage(arguments->command, "say what to list: counters, metrics or regions");
    proffx_profile *profile;
    proffx_table *table = NULL;
    proffx_status status =
        regions ? cli_open(arguments, 1, &profile) : cli_open_or_catalog(arguments, 1, NULL, &profile);
    if (status == PROFFX_OK)
        status = proffx_list(profile, what, arguments->query, &table, &arguments->error);
    proffx_profile_free(profile);
    return status == PROFFX_OK && arguments->names_only ? cli_deliver_as(arguments, table, write_names)
                                                        : cli_deliver(arguments, status, table);
}

const cli_command cli_list = {
    "list",
    "counters|metrics|regions [OPTION...] [PATH...]",
    "What these files can answer, and which run the rest needs",
    "With --cpu, counters and metrics can be listed without a profile.\n\n"
    "Examples:\n"
    "  proffx list regions ./data\n"
    "  proffx list metrics data/a64fx/pa1.csv\n"
    "  proffx list counters --cpu a64fx\n",
    CLI_OUTPUT | CLI_PROFILE | CLI_REGION | CLI_DEFINE | CLI_LIST,
    "table|csv|json|markdown",
    run,
};
