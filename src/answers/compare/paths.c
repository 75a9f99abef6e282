#include "answers/compare/paths.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

/* Empty past the last. */
static px_piece component(const char *path, size_t index) {
    for (;; path += strcspn(path, "/")) {
        path += strspn(path, "/");
        px_piece name = {path, strcspn(path, "/")};
        if (name.length == 0 || (!(name.length == 1 && *path == '.') && index-- == 0))
            return name;
    }
}

size_t px_path_depth(const char *path) {
    size_t depth = 0;
    while (component(path, depth).length)
        depth++;
    return depth;
}

static px_piece component_from(const char *path, size_t index, bool backwards) {
    return component(path, backwards ? px_path_depth(path) - 1 - index : index);
}

static size_t count_shared(const char *const *paths, size_t count, size_t most, bool backwards) {
    for (size_t shared = 0; shared < most; shared++) {
        px_piece first = component_from(paths[0], shared, backwards);
        for (size_t i = 1; i < count; i++) {
            px_piece other = component_from(paths[i], shared, backwards);
            if (other.length != first.length || memcmp(other.text, first.text, first.length) != 0)
                return shared;
        }
    }
    return most;
}

px_shared_ends px_find_shared_ends(const char *const *paths, size_t count) {
    size_t spare = SIZE_MAX;
    for (size_t i = 0; i < count; i++)
        spare = PX_MIN(spare, PX_MAX(px_path_depth(paths[i]), 1) - 1);
    size_t leading = count_shared(paths, count, spare, false);
    return (px_shared_ends){leading, count_shared(paths, count, spare - leading, true)};
}

void px_path_between(const char *path, size_t first, size_t end, px_buffer *text) {
    text->length = 0;
    for (size_t i = first; i < end; i++) {
        px_piece name = component(path, i);
        px_buffer_put(text, i > first ? "/" : "");
        px_buffer_add(text, name.text, name.length);
    }
    px_buffer_put(text, first < end ? "" : ".");
}

static size_t without_ending(const char *path, size_t length) {
    static const char *const endings[] = {".gz",   ".txt",  ".csv",  ".tsv",  ".xml",
                                          ".xlsx", ".xlsm", ".json", ".log",  ".out",
                                          ".dat",  ".prof", ".fapp", ".fipp", ".proffx"};
    for (size_t i = 0; i < PX_COUNT(endings); i++) {
        size_t size = strlen(endings[i]), same = 0;
        while (length > size && same < size && px_lower(path[length - size + same]) == endings[i][same])
            same++;
        if (same == size)
            return length - size;
    }
    return length;
}

size_t px_path_stem(const char *path, size_t length) {
    size_t shorter = without_ending(path, length);
    return shorter < length ? px_path_stem(path, shorter) : length;
}

static bool in_key(char c) {
    return px_is_alphanumeric(c) || c == '_';
}

/* No key starts with a digit, so the commas of "grid=64,64,8" belong to the value. */
static size_t field_length(const char *value) {
    size_t length = strcspn(value, "/,;=");
    while (value[length] == ',' && px_is_digit(value[length + 1]))
        length += 1 + strcspn(value + length + 1, "/,;=");
    return length;
}

/* Where no comma parts two settings, as in "n=4_block_size=8", the first '_' or '-' after a value does. The
 * sign of an exponent is followed by a digit, with which no key starts. */
static size_t value_length(const char *value) {
    size_t length = field_length(value);
    if (value[length] != '=')
        return value[length] ? length : px_path_stem(value, length);
    for (size_t i = 1; i < length; i++)
        if (strchr("_-+. ", value[i]) && !px_is_digit(value[i + 1]))
            return i;
    return length;
}

bool px_next_setting(const char **at, px_setting *found) {
    for (const char *sign; (sign = strchr(*at, '=')) != NULL;) {
        const char *key = sign;
        while (key > *at && in_key(key[-1]))
            key--;
        key += strspn(key, "0123456789_");
        *found = (px_setting){{key, (size_t)(sign - key)}, {sign + 1, value_length(sign + 1)}};
        *at = sign + 1 + found->value.length;
        if (found->key.length)
            return true;
    }
    return false;
}
