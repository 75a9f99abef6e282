#include "books.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* zlib's own format is raw deflate between these. */
enum { ZLIB_HEAD = 2, ZLIB_TAIL = 4 };

typedef struct archive {
    px_buffer members, directory;
    size_t count;
    bool deflated;
} archive;

static void put(px_buffer *out, uint64_t value, int bytes) {
    for (int i = 0; i < bytes; i++, value >>= 8)
        px_buffer_add(out, &(char){(char)value}, 1);
}

/* What a member's header and its entry in the directory have in common. */
static void put_facts(px_buffer *out, bool deflated, uLong checksum, size_t packed, size_t size,
                      size_t name_length) {
    put(out, 20, 4);
    put(out, deflated ? Z_DEFLATED : 0, 6);
    put(out, checksum, 4);
    put(out, packed, 4);
    put(out, size, 4);
    put(out, name_length, 4);
}

static void add_member(archive *zip, const char *name, size_t name_length, const char *text, size_t size) {
    uLongf length = compressBound(size);
    char *packed = malloc(length);
    if (!packed || compress((Bytef *)packed, &length, (const Bytef *)text, size) != Z_OK)
        abort();
    length = zip->deflated ? length - ZLIB_HEAD - ZLIB_TAIL : size;
    uLong checksum = crc32(0, (const Bytef *)text, (uInt)size);
    px_buffer_add(&zip->directory, "PK\1\2\24\0", 6);
    put_facts(&zip->directory, zip->deflated, checksum, length, size, name_length);
    put(&zip->directory, 0, 10);
    put(&zip->directory, zip->members.length, 4);
    px_buffer_add(&zip->directory, name, name_length);
    px_buffer_put(&zip->members, "PK\3\4");
    put_facts(&zip->members, zip->deflated, checksum, length, size, name_length);
    px_buffer_add(&zip->members, name, name_length);
    px_buffer_add(&zip->members, zip->deflated ? packed + ZLIB_HEAD : text, length);
    zip->count++;
    free(packed);
}

static px_buffer finish(archive *zip) {
    size_t start = zip->members.length;
    px_buffer_add(&zip->members, px_buffer_text(&zip->directory), zip->directory.length);
    px_buffer_add(&zip->members, "PK\5\6\0\0\0\0", 8);
    put(&zip->members, zip->count, 2);
    put(&zip->members, zip->count, 2);
    put(&zip->members, zip->directory.length, 4);
    put(&zip->members, start, 6);
    px_buffer_clear(&zip->directory);
    return zip->members;
}

static const char *find(const char *at, const char *end, const char *text) {
    const char *found = memmem(at, (size_t)(end - at), text, strlen(text));
    return found ? found : end;
}

px_buffer book_zip(const char *parts, size_t size, bool deflated) {
    const char *end = parts + size;
    archive zip = {.deflated = deflated};
    for (const char *at = find(parts, end, BOOK_MEMBER); at != end;) {
        const char *name = at + strlen(BOOK_MEMBER), *text = find(name, end, "\n");
        at = find(text, end, BOOK_MEMBER);
        add_member(&zip, name, (size_t)(text - name), text, (size_t)(at - text));
    }
    return finish(&zip);
}

px_buffer book_zip_file(const char *path, bool deflated) {
    char parts[16 << 10];
    FILE *file = fopen(path, "rb");
    if (!file)
        return (px_buffer){0};
    size_t size = fread(parts, 1, sizeof parts, file);
    fclose(file);
    return book_zip(parts, size, deflated);
}
