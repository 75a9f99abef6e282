#include "cli/cli.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static bool in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '.';
}

static bool mentions(const char *text, const char *name, size_t length) {
    for (const char *at = text; *at; at++)
        if (strncasecmp(at, name, length) == 0 && !in_word(at[length]) && (at == text || !in_word(at[-1])))
            return true;
    return false;
}

static bool is_used(const cli_arguments *arguments, const char *asked, const char *name, size_t length) {
    for (size_t i = 0; *asked && i < arguments->definition_count; i++)
        if (mentions(strchr(arguments->definitions[i], '=') + 1, name, length))
            return true;
    return mentions(asked, name, length);
}

/* A metric that -e defines and nothing uses can only have been meant as a column. */
static char *list_names(const cli_arguments *arguments, const char *asked) {
    size_t size = strlen(asked) + 1;
    for (size_t i = 0; i < arguments->definition_count; i++)
        size += strlen(arguments->definitions[i]) + 1;
    char *names = malloc(size), *end = names ? stpcpy(names, asked) : NULL;
    for (size_t i = 0; names && i < arguments->definition_count; i++) {
        const char *name = arguments->definitions[i] + strspn(arguments->definitions[i], " \t");
        size_t length = strcspn(name, " \t=");
        if (!is_used(arguments, asked, name, length))
            end += sprintf(end, ",%.*s", (int)length, name);
    }
    return names;
}

static bool is_path(const char *word) {
    return strcmp(word, "-") == 0 || strchr(word, '/') || access(word, F_OK) == 0;
}

static int run(cli_arguments *arguments) {
    bool named = arguments->word_count && !(arguments->definition_count && is_path(arguments->words[0]));
    if ((!named && !arguments->definition_count) || (named && strchr(arguments->words[0], '/')))
        return cli_usage(arguments->command,
                         "name a counter or metric first; 'proffx list metrics' shows the choices");
    char *names = list_names(arguments, named ? arguments->words[0] : "");
    if (!names)
        return cli_no_memory();
    int code = cli_deliver_values(arguments, names, named);
    free(names);
    return code;
}

const cli_command cli_get = {
    "get",
    "NAME[,NAME...] [OPTION...] [PATH...]",
    "Counters and metrics, by application, process or thread",
    "Names ignore case. NAME@3 takes run 3. A formula has + - * /, names, share(X) (X over its own\n"
    "run's cycles) and rate(X) (X over its own run's time).\n\n"
    "Examples:\n"
    "  proffx get L2_miss_dm -T -p 1 -t 0-7\n"
    "  proffx get gflops,memory_throughput,wait_store ./data -P -r 'stream*'\n"
    "  proffx get wait_barrier ./data -T --stats\n"
    "  proffx get -e 'misses_per_s=rate(L2_miss_dm + L2_miss_pf)' ./data --format csv\n"
    "  proffx get memory_read_local,power data/a64fx --cmg\n",
    CLI_OUTPUT | CLI_PROFILE | CLI_SELECTION | CLI_DEFINE | CLI_VALUES,
    "table|csv|json|markdown",
    run,
};
