/* A yardstick: expat reports each element and text of the files to handlers that do nothing. */
#include <expat.h>
#include <stdbool.h>
#include <stdio.h>

enum { CHUNK = 64 << 10 };

static void on_start(void *data, const char *name, const char **attributes) {
    (void)data, (void)name, (void)attributes;
}

static void on_end(void *data, const char *name) {
    (void)data, (void)name;
}

static void on_text(void *data, const char *text, int length) {
    (void)data, (void)text, (void)length;
}

static bool parse(FILE *file, XML_Parser parser) {
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    for (size_t got = CHUNK; got == CHUNK;) {
        void *room = XML_GetBuffer(parser, CHUNK);
        got = room ? fread(room, 1, CHUNK, file) : 0;
        if (!room || XML_ParseBuffer(parser, (int)got, got < CHUNK) != XML_STATUS_OK)
            return false;
    }
    return true;
}

int main(int argc, char **argv) {
    bool sound = true;
    for (int i = 1; sound && i < argc; i++) {
        FILE *file = fopen(argv[i], "r");
        XML_Parser parser = XML_ParserCreate(NULL);
        sound = file && parser && parse(file, parser);
        if (!sound)
            fprintf(stderr, "%s: cannot be parsed\n", argv[i]);
        XML_ParserFree(parser);
        if (file)
            fclose(file);
    }
    return !sound;
}
