/* The exported functions, for C and Fortran, and the choice of the copy of this library that records. */
#include "markers.h"
#include "recorder.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>

#pragma GCC visibility push(default)
#include <fj_tool/fapp.h>
#include <fj_tool/fipp.h>
#include <proffx_mark.h>

/* Fortran passes everything by reference, and the lengths of strings after all other arguments. */
void proffx_mark_begin_(const char *name, size_t length);
void proffx_mark_end_(const char *name, size_t length);
void fapp_start_(const char *name, const int *number, const int *level, size_t length);
void fapp_stop_(const char *name, const int *number, const int *level, size_t length);
void proffx_mark_pause_(void) __attribute__((alias("proffx_mark_pause")));
void proffx_mark_resume_(void) __attribute__((alias("proffx_mark_resume")));
void proffx_mark_detach_(void) __attribute__((alias("proffx_mark_detach")));
void fipp_start_(void) __attribute__((alias("fipp_start")));
void fipp_stop_(void) __attribute__((alias("fipp_stop")));

/* A Python wheel may bundle its own copy of this library under another soname. Every later copy then hands
 * its calls to the first, through this table. Copies of different releases meet here: never change it. */
typedef struct {
    void (*begin)(const char *name, int number, int level);
    void (*end)(const char *name, int number, int level);
    void (*mark)(px_marker marker, const char *name, size_t length, int number, int level);
    void (*run)(bool run);
    void (*finish)(bool detach);
    void (*fipp)(bool start);
    const atomic_bool *closed;
} entry_points;

const entry_points *proffx_mark_private_v1(void);
#pragma GCC visibility pop

static void fipp(bool start) {
    static const char name[] = "fipp";
    if (start) {
        px_recorder_run(true);
        px_mark(PX_ENSURE_OPEN, name, sizeof name - 1, 0, 0);
    } else {
        px_mark(PX_END_IF_OPEN, name, sizeof name - 1, 0, 0);
        px_recorder_run(false);
        px_recording.fipp_pause = px_clock_phase(&px_recording.clock);
    }
}

static const entry_points own = {
    px_mark_begin, px_mark_end, px_mark, px_recorder_run, px_recorder_finish, fipp, &px_recording.closed};
static const entry_points *recorder; /* set once, on loading */

const entry_points *proffx_mark_private_v1(void) {
    return recorder;
}

static int ask_copy(struct dl_phdr_info *object, size_t size, void *result) {
    (void)size;
    const char *file = strrchr(object->dlpi_name, '/');
    /* Only our own copies: opening another library could run its constructors early. */
    if (!strstr(file ? file : object->dlpi_name, "libproffx-mark"))
        return 0;
    void *handle = dlopen(object->dlpi_name, RTLD_LAZY | RTLD_NOLOAD);
    if (!handle)
        return 0;
    const entry_points *(*ask)(void);
    *(void **)&ask = dlsym(handle, "proffx_mark_private_v1");
    const entry_points *found = ask ? ask() : NULL;
    dlclose(handle);
    *(const entry_points **)result = found;
    return found != NULL;
}

__attribute__((constructor)) static void load(void) {
    int saved_errno = errno;
    if (px_settings_read(&px_recording.settings)) {
        const entry_points *first = NULL;
        void (*stop_whole)(void);
        *(void **)&stop_whole = dlsym(RTLD_DEFAULT, "proffx_whole_private_stop");
        dlerror();
        dl_iterate_phdr(ask_copy, (void *)&first);
        recorder = first ? first : px_recorder_start(px_mark_retire_thread, stop_whole) ? &own : NULL;
    }
    errno = saved_errno;
}

/* Runs after the program's atexit handlers and destructors, which may still end regions. */
__attribute__((destructor)) static void unload(void) {
    if (recorder == &own)
        px_recorder_finish(false);
}

static inline bool active(void) {
    return recorder && !atomic_load_explicit(recorder->closed, memory_order_relaxed);
}

static inline void mark_fortran(px_marker marker, const char *name, size_t length, int number, int level) {
    if (!active())
        return;
    /* Some compilers pass the length as a 32-bit integer, and leave the upper half undefined. */
    length = name ? strnlen(name, (uint32_t)length) : 0;
    while (length > 0 && name[length - 1] == ' ')
        length--;
    recorder->mark(marker, name, length, number, level);
}

int proffx_mark_active(void) {
    return active();
}

void proffx_mark_begin(const char *name) {
    if (active())
        recorder->begin(name, 0, 0);
}

void proffx_mark_end(const char *name) {
    if (active())
        recorder->end(name, 0, 0);
}

void proffx_mark_pause(void) {
    if (active())
        recorder->run(false);
}

void proffx_mark_resume(void) {
    if (active())
        recorder->run(true);
}

void proffx_mark_detach(void) {
    if (active())
        recorder->finish(true);
}

void fapp_start(const char *name, int number, int level) {
    if (!active())
        return;
    if (recorder == &own)
        px_mark_begin_if_closed(name, number, level);
    else
        recorder->mark(PX_BEGIN_IF_CLOSED, name, PX_TERMINATED, number, level);
}

void fapp_stop(const char *name, int number, int level) {
    if (active())
        recorder->end(name, number, level);
}

void fipp_start(void) {
    if (active())
        recorder->fipp(true);
}

void fipp_stop(void) {
    if (active())
        recorder->fipp(false);
}

void proffx_mark_begin_(const char *name, size_t length) {
    mark_fortran(PX_BEGIN, name, length, 0, 0);
}

void proffx_mark_end_(const char *name, size_t length) {
    mark_fortran(PX_END, name, length, 0, 0);
}

void fapp_start_(const char *name, const int *number, const int *level, size_t length) {
    mark_fortran(PX_BEGIN_IF_CLOSED, name, length, *number, *level);
}

void fapp_stop_(const char *name, const int *number, const int *level, size_t length) {
    mark_fortran(PX_END, name, length, *number, *level);
}
