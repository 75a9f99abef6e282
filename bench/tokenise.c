/* A yardstick: libcsv splits the files into fields, and nothing is converted or kept. */
#include <csv.h>
#include <stdbool.h>
#include <stdio.h>

static void count_field(void *text, size_t length, void *count) {
    (void)text, (void)length;
    ++*(size_t *)count;
}

static bool tokenise(const char *path, struct csv_parser *parser, size_t *fields) {
    static char buffer[128 << 10];
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    bool sound = true;
    for (size_t got; sound && (got = fread(buffer, 1, sizeof buffer, file)) > 0;)
        sound = csv_parse(parser, buffer, got, count_field, NULL, fields) == got;
    sound = sound && !ferror(file) && csv_fini(parser, count_field, NULL, fields) == 0;
    fclose(file);
    return sound;
}

int main(int argc, char **argv) {
    struct csv_parser parser;
    size_t fields = 0;
    bool sound = csv_init(&parser, 0) == 0;
    for (int i = 1; sound && i < argc; i++)
        if (!(sound = tokenise(argv[i], &parser, &fields)))
            perror(argv[i]);
    csv_free(&parser);
    printf("%zu fields\n", fields);
    return !sound;
}
