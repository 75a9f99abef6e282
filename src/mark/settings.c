#include "settings.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION, RECORDING, INVOCATION, OWNER, LEVEL, PAUSED, EVENTS, LAUNCHERS, FIELD_COUNT };

/* -1 unless the text is a number from 0 to INT_MAX. */
static long parse_number(const char *text) {
    if (!text || *text < '0' || *text > '9')
        return -1;
    char *end;
    long value = strtol(text, &end, 10);
    return *end || value > INT_MAX ? -1 : value;
}

static bool parse_events(px_settings *settings, char *list) {
    while (list && *list) {
        char *config = strsep(&list, ",");
        const char *name = strsep(&config, ":");
        long type = parse_number(strsep(&config, ":"));
        if (!config || type < 0 || settings->event_count == PX_MAX_EVENTS)
            return false;
        settings->events[settings->event_count++] =
            (px_event){name, (uint32_t)type, strtoull(config, NULL, 16)};
    }
    return true;
}

/* Takes the first pair of variables that is set; a pair may name no size. */
static void find_rank(px_settings *settings, char *list) {
    settings->rank = settings->ranks = -1;
    while (list) {
        char *size_name = strsep(&list, ",");
        long rank = parse_number(getenv(strsep(&size_name, ":")));
        long ranks = size_name ? parse_number(getenv(size_name)) : -1;
        if (rank >= 0 && (!size_name || rank < ranks)) {
            settings->rank = rank;
            settings->ranks = ranks;
            return;
        }
    }
}

static bool parse_version(px_settings *settings, char *list) {
    const char *version = strsep(&list, ",");
    settings->cpu = strsep(&list, ",");
    settings->cpu_id = strsep(&list, ",");
    settings->run = list ? parse_number(list) : 0;
    return strcmp(version, settings->cpu_id ? "2" : "1") == 0;
}

static bool parse(px_settings *settings, char *text) {
    char *fields[FIELD_COUNT];
    for (int i = 0; i < FIELD_COUNT; i++) {
        fields[i] = strsep(&text, ";");
        if (!text)
            return false;
    }
    if (!parse_version(settings, fields[VERSION]) || *text != '/' || !parse_events(settings, fields[EVENTS]))
        return false;
    long level = parse_number(fields[LEVEL]);
    settings->recording = fields[RECORDING];
    settings->invocation = fields[INVOCATION];
    settings->owner = fields[OWNER];
    settings->directory = text;
    settings->level_given = level >= 0;
    settings->level = level >= 0 ? (int)level : 0;
    settings->start_paused = *fields[PAUSED] == '1';
    find_rank(settings, fields[LAUNCHERS]);
    return true;
}

bool px_settings_read(px_settings *settings) {
    static char *copy;
    const char *text = secure_getenv("PROFFX_RECORD");
    if (!text) /* Open MPI hands only OMPI_* variables on to other nodes. */
        text = secure_getenv("OMPI_PROFFX_RECORD");
    if (!text || !*text)
        return false;
    copy = strdup(text);
    if (copy && parse(settings, copy))
        return true;
    fputs("proffx-mark: warning: nothing is recorded: this library does not understand PROFFX_RECORD; "
          "use `proffx record` and libproffx-mark of the same release\n",
          stderr);
    return false;
}
