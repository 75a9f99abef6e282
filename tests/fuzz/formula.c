/* The input is lines of "name=formula", then a line of names. They are parsed, bound and evaluated on one of
 * the jobs in $FUZZ_JOBS. */
#include "answers.h"

#include "expr/formula.h"

#include <stdlib.h>
#include <string.h>

static const proffx_profile *job(size_t index) {
    static const char *const names[] = {"fx10", "a64fx"};
    static proffx_profile *profiles[2];
    if (!profiles[index]) {
        char path[4096];
        proffx_error error = {0};
        const char *folder = getenv("FUZZ_JOBS");
        snprintf(path, sizeof path, "%s/%s", folder ? folder : ".", names[index]);
        fuzz_require(proffx_profile_open(path, &profiles[index], &error) == PROFFX_OK, "the job opens",
                     error.message);
    }
    return profiles[index];
}

static void parse(const char *text) {
    px_formula formula;
    bool sound = px_formula_parse(&formula, text, "fuzz", NULL) == PROFFX_OK;
    for (size_t i = 0; sound && i < formula.count; i++) {
        const px_node *node = &formula.nodes[i];
        fuzz_require((node->left == PX_NONE || node->left < i) && (node->right == PX_NONE || node->right < i),
                     "operands come first", text);
    }
    px_formula_clear(&formula);
}

static void ask(const char *names, proffx_query *query, size_t choice) {
    const proffx_profile *profile = job(choice % 2);
    proffx_error error;
    proffx_table *table;
    proffx_query_set_level(query, (proffx_level)(choice / 2 % 6));
    proffx_query_set_timebase(query, (proffx_timebase)(choice / 12 % 3));
    proffx_query_set_unit(query, (proffx_unit)(choice / 36 % 3));
    proffx_status status = choice % 7 == 0    ? proffx_explain(profile, names, query, &table, &error)
                           : choice % 31 == 0 ? proffx_plan(profile, names, query, &table, &error)
                                              : proffx_get(profile, names, query, &table, &error);
    fuzz_answer(status, &table, &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size), *line = text;
    proffx_query *query = proffx_query_new();
    if (!text || !query)
        abort();
    for (char *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
        *end = '\0';
        parse(line + strcspn(line, "=") + (strchr(line, '=') != NULL));
        (void)proffx_query_define(query, line, NULL);
    }
    ask(line, query, size);
    proffx_query_free(query);
    free(text);
    return 0;
}
