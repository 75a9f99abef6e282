/* The output folder. Inside a launcher all ranks come here at once, so a rank must tell its peers' files from
 * an older profile without asking them. Every file's name ends in ".<recording>-<rank>.proffx": one of this
 * recording and another rank is that rank's business, and any other is older. */
#include "cli/record/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef enum { FOREIGN, OLDER, PEERS, OURS } ownership;

static ownership owner_of(const char *name, const record_job *job) {
    const char *suffix = strrchr(name, '.');
    if (!suffix || strcmp(suffix, ".proffx") != 0)
        return FOREIGN;
    const char *dot = memrchr(name, '.', (size_t)(suffix - name));
    size_t id_length = strlen(job->recording);
    if (!dot || strspn(dot + 1, "0123456789abcdef") != id_length || dot[1 + id_length] != '-')
        return FOREIGN;
    if (strncmp(dot + 1, job->recording, id_length) != 0)
        return OLDER;
    size_t length = (size_t)(suffix - dot - 1);
    return length == strlen(job->owner) && strncmp(dot + 1, job->owner, length) == 0 ? OURS : PEERS;
}

static bool fail(const char *action, const char *path) {
    fprintf(stderr, "proffx: error: cannot %s %s: %s\n", action, path, strerror(errno));
    return false;
}

static bool refuse(const char *path, bool recording) {
    if (recording)
        fprintf(stderr,
                "proffx: error: a recording already exists in %s; choose another folder, or replace it with "
                "--force\n",
                path);
    else
        fprintf(
            stderr,
            "proffx: error: %s already exists and is not empty; choose another folder, or record beside its "
            "files with --force\n",
            path);
    return false;
}

static bool make_folder(record_folder *folder, const char *path) {
    char *parent = strdup(path);
    for (char *slash = parent; slash && (slash = strchr(slash + 1, '/')) && slash[1];) {
        *slash = '\0';
        mkdir(parent, 0777); /* the last mkdir reports what matters */
        *slash = '/';
    }
    free(parent);
    folder->created = mkdir(path, 0777) == 0;
    if (!folder->created && errno != EEXIST)
        return fail("create the folder", path);
    folder->path = realpath(path, NULL);
    return folder->path || fail("use the folder", path);
}

/* The claim comes before the look around, so that two recordings that start together cannot both go ahead. */
static bool create_claim(record_folder *folder, const char *path, const record_job *job, bool force) {
    char *claim;
    if (asprintf(&claim, "%s/.claim.%s.proffx", folder->path, job->owner) < 0)
        return fail("write in", path);
    int fd = open(claim, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | (force ? 0 : O_EXCL), 0666);
    if (fd < 0) {
        bool result = errno == EEXIST ? refuse(path, true) : fail("write in", path);
        free(claim);
        return result;
    }
    close(fd);
    folder->claim = claim;
    return true;
}

/* A hidden file is what a killed run has left. */
static bool is_of_other_run(const char *name, uint32_t runs) {
    unsigned long run = strncmp(name, "run", 3) == 0 ? strtoul(name + 3, NULL, 10) : 0;
    return runs && (*name == '.' || (run >= 1 && run <= 32 && !(runs >> (run - 1) & 1)));
}

static bool clear_folder(const record_folder *folder, const char *path, const record_job *job, bool force,
                         uint32_t runs) {
    DIR *dir = opendir(folder->path);
    if (!dir)
        return fail("read the folder", path);
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(dir));) {
        ownership owner = owner_of(entry->d_name, job);
        if (owner == PEERS || is_of_other_run(entry->d_name, runs) ||
            strcmp(entry->d_name, strrchr(folder->claim, '/') + 1) == 0)
            continue;
        if (owner == FOREIGN)
            ok = force || entry->d_name[0] == '.' || refuse(path, false);
        else if (!force)
            ok = refuse(path, true);
        else if (unlinkat(dirfd(dir), entry->d_name, 0) != 0 && errno != ENOENT)
            ok = fail("remove the older recording in", path);
    }
    closedir(dir);
    return ok;
}

bool record_folder_claim(record_folder *folder, const char *path, const record_job *job, bool force,
                         uint32_t runs) {
    *folder = (record_folder){0};
    return make_folder(folder, path) && create_claim(folder, path, job, force) &&
           clear_folder(folder, path, job, force, runs);
}

record_files record_folder_files(const record_folder *folder, const record_job *job, const char *start) {
    struct dirent **entries;
    int total = scandir(folder->path, &entries, NULL, NULL), count = 0;
    if (total < 0)
        return (record_files){NULL, -1};
    char **paths = calloc((size_t)total + 1, sizeof(char *));
    for (int i = 0; i < total; i++) {
        const char *name = entries[i]->d_name;
        if (paths && (*start ? strncmp(name, start, strlen(start)) == 0 : *name != '.') &&
            owner_of(name, job) == OURS && asprintf(&paths[count], "%s/%s", folder->path, name) >= 0)
            count++;
        free(entries[i]);
    }
    free(entries);
    return (record_files){paths, paths ? count : -1};
}

void record_files_clear(record_files *files) {
    for (int i = 0; i < files->count; i++)
        free(files->paths[i]);
    free(files->paths);
}

void record_file_settle(const char *path, bool keep, size_t length) {
    char *target = strdup(path), *name = target ? strrchr(target, '/') + 1 : NULL;
    if (name)
        memmove(name, name + length, strlen(name + length) + 1);
    if (!target || (keep ? rename(path, target) : unlink(path)) != 0)
        fail(keep ? "rename" : "remove", path);
    free(target);
}

bool record_folder_take_failure(const record_folder *folder, const record_job *job) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/.unwritten.%s.proffx", folder->path, job->owner) < PATH_MAX &&
           unlink(path) == 0;
}

void record_folder_release(record_folder *folder, const record_job *job) {
    if (folder->claim)
        unlink(folder->claim);
    /* Goes only if nothing was recorded. A rank leaves it, as its peers may be about to write. */
    if (folder->created && folder->path && job->rank < 0)
        rmdir(folder->path);
    free(folder->claim);
    free(folder->path);
}
