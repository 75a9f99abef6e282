#include "cli/cli.h"
#include "cli/record/command.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#define ADDRESS(name) &cli_##name,
static const cli_command *const commands[] = {CLI_COMMANDS(ADDRESS, CLI_NO_TASK)};

enum { COMMAND_COUNT = sizeof commands / sizeof(const cli_command *) };

/* Completion scripts take the names that are indented by two, up to the first empty line. */
#define PRINT_TASK(title) fputs(" " title "\n", stream);
#define PRINT_COMMAND(command) fprintf(stream, "  %-9s%s\n", cli_##command.name, cli_##command.summary);

static void print_help(FILE *stream) {
    fputs("proffx turns the output of Fujitsu's profilers, fapp and fipp, into answers.\n\n"
          "Usage: proffx COMMAND [OPTION...] [PATH...]\n\nCommands:\n",
          stream);
    CLI_COMMANDS(PRINT_COMMAND, PRINT_TASK)
    fprintf(stream, "  %-9s%s\n", "record", "Run a program and write a profile of its marked regions");
    fputs("\nPATH is a folder, files, or - for standard input. Without one: $PROFFX_DATA, else the\n"
          "current folder if it holds a profile, else ./data.\n"
          "Exit codes: 0 done, 1 bad input or query, 2 usage, 3 a threshold tripped.\n\n"
          "Examples:\n"
          "  proffx report ./data\n"
          "  proffx diff before/ after/\n"
          "  proffx get L2_miss_dm -T -p 1 -t 0-7\n"
          "  proffx get --help          a command's options and more examples\n"
          "  proffx --version\n",
          stream);
}

static int flushed(int code) {
    if (fflush(stdout) == 0 || code == CLI_FAILED)
        return code;
    perror("proffx: cannot write the output");
    return CLI_FAILED;
}

static int run(const cli_command *command, int argc, char **argv) {
    /* A closed pipe and a file size limit become errors that the writer can report and clean up after. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    cli_arguments arguments;
    int code = cli_parse(&arguments, command, argc, argv);
    if (code == CLI_GO_ON)
        code = command->run(&arguments);
    cli_clear(&arguments);
    return flushed(code);
}

static int refuse_command(const char *word) {
    if (access(word, F_OK) == 0)
        return cli_usage(NULL, "unknown command '%s'; for that profile, try 'proffx report %s'", word, word);
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (strlen(word) >= 3 && strncmp(word, commands[i]->name, 3) == 0)
            return cli_usage(NULL, "unknown command '%s'; did you mean '%s'?", word, commands[i]->name);
    return cli_usage(NULL, "unknown command '%s'", word);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return CLI_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0 || strcmp(argv[1], "-V") == 0) {
        printf("proffx %s\n", proffx_version());
        return flushed(CLI_DONE);
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "help") == 0) {
        if (argc == 2) {
            print_help(stdout);
            return flushed(CLI_DONE);
        }
        argv[1] = argv[2];
        argv[2] = "--help";
    }
    /* Not through run(): the recorded command would inherit the signals that it ignores. */
    if (strcmp(argv[1], "record") == 0)
        return flushed(cli_record(argc - 1, argv + 1));
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(argv[1], commands[i]->name) == 0)
            return run(commands[i], argc - 1, argv + 1);
    return refuse_command(argv[1]);
}
