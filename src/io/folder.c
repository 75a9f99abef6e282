#include "io/folder.h"

#include "base/text.h"

#include <string.h>
#include <sys/stat.h>

bool px_is_folder(const char *path) {
    struct stat facts;
    return strcmp(path, "-") != 0 && stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int compare_entries(const struct dirent **a, const struct dirent **b) {
    return px_text_compare_natural((*a)->d_name, (*b)->d_name);
}

int px_list_folder(const char *path, struct dirent ***entries) {
    return scandir(path, entries, is_visible, compare_entries);
}
