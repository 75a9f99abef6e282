#include "profile/listings/walk.h"

#include "base/buffer.h"
#include "io/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_worth_a_visit(const char *path) {
    struct stat own, linked;
    return lstat(path, &own) == 0 &&
           (S_ISDIR(own.st_mode) || (stat(path, &linked) == 0 && S_ISREG(linked.st_mode)));
}

static proffx_status walk_entry(const char *folder, const char *name, px_visit_fn *visit, void *context,
                                proffx_error *error) {
    px_buffer path = {0};
    px_buffer_printf(&path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
    proffx_status status = path.failed ? px_no_memory(error) : PROFFX_OK;
    if (status == PROFFX_OK && is_worth_a_visit(px_buffer_text(&path)))
        status = px_walk(px_buffer_text(&path), visit, context, error);
    px_buffer_clear(&path);
    return status;
}

proffx_status px_walk(const char *path, px_visit_fn *visit, void *context, proffx_error *error) {
    struct dirent **entries;
    int count = strcmp(path, "-") == 0 ? -1 : px_list_folder(path, &entries);
    if (count < 0)
        return px_is_folder(path) && errno == ENOMEM ? px_no_memory(error) : visit(context, path, error);
    proffx_status status = PROFFX_OK;
    for (int i = 0; i < count; i++) {
        if (status == PROFFX_OK)
            status = walk_entry(path, entries[i]->d_name, visit, context, error);
        free(entries[i]);
    }
    free(entries);
    return status;
}
