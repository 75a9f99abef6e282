/* Splits a command line into options, which it applies, and other words. */
#include "cli/options.h"

#include <getopt.h>
#include <string.h>

/* What getopt returns for a word that is no option, and from where the options without a letter count. */
enum { WORD = 1, NO_LETTER = 256 };

static int key_of(const cli_option *option) {
    return option->letter ? option->letter : NO_LETTER + (int)(option - cli_options);
}

/* The leading '-' hands over the other words in order, even under POSIXLY_CORRECT. */
static void list_options(const cli_command *command, struct option *names, char *letters) {
    letters = stpcpy(letters, "-:");
    for (const cli_option *option = cli_options; option->name; option++) {
        if (!(option->group & command->groups))
            continue;
        *names++ = (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                                   key_of(option)};
        if (option->letter)
            letters += sprintf(letters, "%c%s", option->letter, option->value ? ":" : "");
    }
}

/* Two options may share a letter if no command takes both. */
static const cli_option *find_option(const cli_command *command, int key) {
    for (const cli_option *option = cli_options; option->name; option++)
        if (key_of(option) == key && (option->group & command->groups))
            return option;
    return NULL;
}

static int apply(cli_arguments *arguments, int key, const char *word) {
    const cli_command *command = arguments->command;
    const cli_option *option = find_option(command, key == '?' ? optopt : key);
    if (option && key == '?')
        return cli_usage(command, "--%s takes no value", option->name);
    if (option)
        return option->apply(arguments, option, optarg);
    if (key == '?' && optopt > 0 && optopt < NO_LETTER)
        return cli_usage(command, "unknown option '-%c'", optopt);
    return cli_usage(command, key == '?' ? "unknown option '%s'" : "'%s' needs a value", word);
}

/* Words move to the front of argv, over what has been read already. */
static int read_words(cli_arguments *arguments, int argc, char **argv) {
    struct option names[CLI_MOST_OPTIONS] = {0};
    char letters[2 * CLI_MOST_OPTIONS + 3];
    list_options(arguments->command, names, letters);
    for (int key, code; (key = getopt_long(argc, argv, letters, names, NULL)) != -1;) {
        if (key == WORD)
            argv[arguments->word_count++] = optarg;
        else if ((code = apply(arguments, key, argv[optind - 1])) != CLI_GO_ON)
            return code;
    }
    while (optind < argc)
        argv[arguments->word_count++] = argv[optind++];
    return CLI_GO_ON;
}

static void choose_default_format(cli_arguments *arguments) {
    const char *ending = arguments->output ? strrchr(arguments->output, '.') : NULL;
    char first[16];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(arguments->command->formats, "|"),
             arguments->command->formats);
    if (!ending || !cli_set_format(arguments, ending + 1))
        cli_set_format(arguments, first);
}

/* A program that trusts the ending would not open the file. */
static int check_ending(const cli_arguments *arguments) {
    cli_arguments trial = *arguments;
    if (!arguments->output || proffx_ending_of(arguments->output) == PROFFX_ENDING_FREE)
        return CLI_GO_ON;
    const char *dot = strrchr(arguments->output, '.');
    if (cli_set_format(&trial, dot + 1))
        return CLI_GO_ON;
    return cli_usage(arguments->command,
                     "'%s' does not write %s files; its formats are %s. Give -o the ending of one, or .txt",
                     arguments->command->name, dot, arguments->command->formats);
}

int cli_parse(cli_arguments *arguments, const cli_command *command, int argc, char **argv) {
    *arguments = (cli_arguments){
        .command = command, .slowdown = -1, .threshold = -1, .words = (const char *const *)argv};
    arguments->options = proffx_options_new();
    arguments->query = proffx_query_new();
    if (!arguments->options || !arguments->query)
        return cli_no_memory();
    cli_watch_progress(arguments->options);
    int code = read_words(arguments, argc, argv);
    if (!arguments->format_given)
        choose_default_format(arguments);
    return code == CLI_GO_ON ? check_ending(arguments) : code;
}

void cli_clear(cli_arguments *arguments) {
    proffx_options_free(arguments->options);
    proffx_query_free(arguments->query);
}
