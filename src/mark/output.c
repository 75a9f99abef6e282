#include "output.h"

#include "overlap.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/utsname.h>
#include <unistd.h>

/* A fault in a loop over region numbers would otherwise bury all other warnings. */
enum { MAX_REGION_WARNINGS = 20 };

static void put_text(FILE *out, const char *text) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (*c < ' ' || *c == 0x7f || *c == '\\')
            fprintf(out, "\\x%02x", *c);
        else
            putc(*c, out);
}

static void put_field(FILE *out, const char *key, const char *text) {
    fprintf(out, "%s\t", key);
    put_text(out, text);
    putc('\n', out);
}

static void put_cpu(FILE *out, const px_recorder *recorder) {
    put_field(out, "cpu", recorder->settings.cpu);
    fprintf(out, "run\t%ld\ncores\t%ld\nclock_khz\t%" PRIu64 "\nvector_bits\t%ld\n", recorder->settings.run,
            recorder->host.cores, recorder->clock_khz, recorder->vector_bits);
}

static void put_header(FILE *out, const px_recorder *recorder, px_stage stage) {
    static const char *const stages[] = {"loaded", "started", "finished"};
    const px_settings *settings = &recorder->settings;
    struct utsname system = {0};
    uname(&system);
    fprintf(out, "proffx-recording\t%d\n", settings->cpu ? 2 : 1);
    put_field(out, "recording", settings->recording);
    put_field(out, "invocation", settings->invocation);
    if (settings->rank >= 0)
        fprintf(out, "rank\t%ld\n", settings->rank);
    if (settings->ranks >= 0)
        fprintf(out, "ranks\t%ld\n", settings->ranks);
    put_field(out, "host", system.nodename);
    put_field(out, "machine", system.machine);
    put_field(out, "program", program_invocation_short_name);
    fprintf(out, "pid\t%ld\ndate\t%" PRIu64 "\n", (long)recorder->pid, recorder->start_date);
    put_field(out, "state", stages[stage]);
    if (settings->cpu)
        put_cpu(out, recorder);
    for (int i = 0; i < settings->event_count; i++)
        put_field(out, "event", settings->events[i].name);
}

static bool has_fate(const px_recorder *recorder, int event, px_fate fate) {
    for (const px_thread *thread = recorder->threads; thread; thread = thread->next)
        if (!thread->unreadable && thread->fates[event] == fate)
            return true;
    return false;
}

static void warn_of_events(FILE *out, const px_recorder *recorder) {
    static const char *const reasons[PX_FATE_COUNT] = {
        [PX_NOT_OFFERED] =
            "missing: not offered by this CPU or kernel (virtual machines often have no hardware "
            "counters); choose events with -e",
        [PX_NOT_PERMITTED] = "missing: not permitted; kernel.perf_event_paranoid must be at most 2 (1 for "
                             "context_switches), and a container must allow perf_event_open",
        [PX_NO_DESCRIPTORS] = "missing on some threads: out of file descriptors; raise `ulimit -n` or choose "
                              "fewer events with -e",
        [PX_BUSY] = "missing: another tool holds the CPU's counters; on Fugaku, run xospastop first",
        [PX_LOST] = "missing on some threads: the counter could not be read; did the program close all file "
                    "descriptors?",
        [PX_OTHER_CPU] =
            "missing: this process ran on another kind of CPU, where they would count something else",
    };
    for (px_fate fate = PX_COUNTED + 1; fate < PX_FATE_COUNT; fate++) {
        const char *start =
            fate == PX_NOT_OFFERED || fate == PX_NOT_PERMITTED ? "warning\trefused\t" : "warning\tevent\t";
        int named = 0;
        for (int i = 0; i < recorder->settings.event_count; i++)
            if (has_fate(recorder, i, fate))
                fprintf(out, "%s%s", named++ ? ", " : start, recorder->settings.events[i].name);
        if (named)
            fprintf(out, " %s %s\n", named > 1 ? "are" : "is", reasons[fate]);
    }
}

static void start_region_warning(FILE *out, const px_thread *thread, const px_region *region) {
    fputs("warning\tmarker\tregion '", out);
    put_text(out, region->key.name);
    if (region->key.number)
        fprintf(out, ":%d", region->key.number);
    fprintf(out, "' on thread %d ", thread->number);
}

static bool is_on_one_thread(const px_recorder *recorder, const px_region *region) {
    int count = 0;
    for (const px_thread *thread = recorder->threads; thread; thread = thread->next)
        count += !thread->unreadable && px_regions_find(&thread->regions, &region->key);
    return count == 1;
}

static void warn_of_region(FILE *out, const px_recorder *recorder, const px_thread *thread,
                           const px_region *region, unsigned long *faults) {
    if (region->repeated_starts && (*faults)++ < MAX_REGION_WARNINGS) {
        start_region_warning(out, thread, region);
        fprintf(out,
                "was started %" PRIu64 " time(s) while open; as in fapp, those starts were ignored, and the "
                "open call ran on to the next stop\n",
                region->repeated_starts);
    }
    if (region->stray_ends && (*faults)++ < MAX_REGION_WARNINGS) {
        start_region_warning(out, thread, region);
        fprintf(out, "is unbalanced: %" PRIu64 " end(s) without a begin on that thread were ignored\n",
                region->stray_ends);
    }
    if (region->depth && (*faults)++ < MAX_REGION_WARNINGS) {
        start_region_warning(out, thread, region);
        fprintf(out, "was still open when the %s exited: %" PRIu64 " call(s) are left out\n",
                thread->exited ? "thread" : "process", region->depth + region->inner_calls);
    }
    if (px_team_was_busy(&region->team) && is_on_one_thread(recorder, region) &&
        (*faults)++ < MAX_REGION_WARNINGS) {
        start_region_warning(out, thread, region);
        fputs("seems to span OpenMP work: other threads were busy (or spinning) meanwhile. Unlike in fapp, "
              "its events are of this thread alone; proffx_mark_begin inside the parallel block measures "
              "each thread\n",
              out);
    }
}

static void warn_of_regions(FILE *out, const px_recorder *recorder) {
    unsigned long faults = 0;
    for (const px_thread *thread = recorder->threads; thread; thread = thread->next) {
        if (thread->unreadable) {
            fprintf(out, "warning\tmarker\tthread %d is left out: it was stopped in the middle of a marker\n",
                    thread->number);
            continue;
        }
        for (const px_region *region = thread->regions.first; region; region = region->next) {
            warn_of_region(out, recorder, thread, region, &faults);
        }
    }
    if (faults > MAX_REGION_WARNINGS)
        fprintf(out, "warning\tmarker\t%lu more warnings about regions are left out\n",
                faults - MAX_REGION_WARNINGS);
}

typedef struct {
    FILE *out;
    unsigned long count;
} successions;

static void warn_of_succession(void *context, const px_key *region, size_t threads) {
    successions *found = context;
    if (found->count++ >= MAX_REGION_WARNINGS)
        return;
    fputs("warning\toverlap\tregion '", found->out);
    put_text(found->out, region->name);
    if (region->number)
        fprintf(found->out, ":%d", region->number);
    fprintf(
        found->out,
        "' ran on %zu threads that did not all overlap. Its elapsed_time and calls are one thread's, so more "
        "time passed and its rates are too high; cpu_time adds the threads' times\n",
        threads);
}

static void warn_of_successions(FILE *out, const px_recorder *recorder) {
    successions found = {out, 0};
    px_find_successions(recorder, warn_of_succession, &found);
    if (found.count > MAX_REGION_WARNINGS)
        fprintf(out, "warning\toverlap\tthe threads of %lu more regions did not all overlap\n",
                found.count - MAX_REGION_WARNINGS);
}

static void warn_of_process(FILE *out, const px_recorder *recorder, bool any_rows) {
    const px_settings *settings = &recorder->settings;
    if (recorder->forks)
        fputs("warning\tfork\tthe process forked: the regions and the work of a forked child are not "
              "recorded\n",
              out);
    if (recorder->nameless_markers)
        fprintf(out, "warning\tmarker\t%lu marker(s) with a null or empty name were ignored\n",
                recorder->nameless_markers);
    if (recorder->dropped_markers)
        fprintf(out,
                "warning\tmarker\t%lu marker(s) were ignored, so calls are lacking: they came inside another "
                "marker (from a signal handler), after their thread's exit, or when memory ran out\n",
                recorder->dropped_markers);
    if (recorder->skipped_level && (!settings->level_given || !any_rows))
        fprintf(out, "warning\tlevel\tregions above level %d were skipped; -L %d records them all\n",
                settings->level, recorder->skipped_level);
    if (recorder->negative_level)
        fputs("warning\tlevel\tmarkers with a negative level were ignored, as in fapp\n", out);
    if (recorder->marked_after_fipp_stop && !settings->start_paused)
        fputs(
            "warning\tpause\tfipp_stop paused the recording, so regions after it were not counted until the "
            "next fipp_start\n",
            out);
    if (!any_rows && settings->start_paused && !recorder->resumed)
        fputs("warning\tpause\tthe recording started paused and was never resumed; call resume or "
              "fipp_start, or "
              "drop --start-paused\n",
              out);
}

static void put_row(FILE *out, const px_thread *thread, const px_region *region, int event_count) {
    fputs("row\t", out);
    put_text(out, region->key.name);
    fprintf(out, "\t%d\t%d\t%" PRIu64 "\t%" PRIu64, region->key.number, thread->number, region->calls,
            region->time);
    for (int i = 0; i < event_count; i++) {
        const px_reading *total = &region->total[i];
        if (thread->fates[i] != PX_COUNTED)
            fputs("\t-", out);
        else if (total->running < total->enabled)
            fprintf(out, "\t%" PRIu64 "/%" PRIu64 "/%" PRIu64, total->count, total->running, total->enabled);
        else
            fprintf(out, "\t%" PRIu64, total->count);
    }
    putc('\n', out);
}

static void put_results(FILE *out, const px_recorder *recorder) {
    bool any_rows = false;
    for (const px_thread *thread = recorder->threads; thread; thread = thread->next) {
        if (thread->unreadable)
            continue;
        bool has_rows = false;
        for (const px_region *region = thread->regions.first; region; region = region->next)
            if (region->calls) {
                put_row(out, thread, region, recorder->settings.event_count);
                any_rows = has_rows = true;
            }
        if (has_rows && recorder->settings.cpu && thread->lowest_core >= 0)
            fprintf(out, "place\t%d\t%d\t%d\n", thread->number, thread->lowest_core, thread->highest_core);
    }
    if (any_rows) /* else it would pass for the reason that there are none */
        warn_of_events(out, recorder);
    warn_of_regions(out, recorder);
    if (!recorder->whole) /* its main thread spans all others */
        warn_of_successions(out, recorder);
    warn_of_process(out, recorder, any_rows);
}

/* What `proffx record` has yet to accept is hidden from readers: a whole process behind its CPU time and
 * whether it is a rank, and one run of several until that has ended well. */
static void make_prefix(char *prefix, size_t size, const px_recorder *recorder) {
    uint64_t cpu_time = 0;
    int length = 0;
    *prefix = '\0';
    for (const px_thread *thread = recorder->threads; thread; thread = thread->next)
        cpu_time += thread->cpu_time;
    if (recorder->whole)
        length = snprintf(prefix, size, ".whole,%" PRIu64 ",%ld,", cpu_time, recorder->settings.rank);
    if (recorder->settings.run)
        snprintf(prefix + length, size - (size_t)length, ".run%ld.", recorder->settings.run);
}

/* The pid and the date keep apart the processes that share a rank, also across an exec. */
static bool make_path(char path[PATH_MAX], const px_recorder *recorder, bool temporary) {
    const px_settings *settings = &recorder->settings;
    char prefix[96];
    make_prefix(prefix, sizeof prefix, recorder);
    int length = snprintf(path, PATH_MAX, "%s/%s%srank%ld.%ld-%" PRIx64 ".%s.proffx", settings->directory,
                          temporary ? ".new" : "", prefix, settings->rank < 0 ? 0 : settings->rank,
                          (long)recorder->pid, recorder->start_date, settings->owner);
    errno = ENAMETOOLONG;
    return length < PATH_MAX;
}

static bool write_file(const char *path, const px_recorder *recorder, px_stage stage) {
    FILE *out = fopen(path, "wxe");
    if (!out)
        return false;
    put_header(out, recorder, stage);
    if (stage == PX_FINISHED)
        put_results(out, recorder);
    fputs("end\n", out);
    bool failed = ferror(out);
    return fclose(out) == 0 && !failed;
}

/* An empty file fits on a full disk, and tells `proffx record` that the library was there. */
static void leave_word(char path[PATH_MAX], const px_settings *settings) {
    int length = snprintf(path, PATH_MAX, "%s/.unwritten.%s.proffx", settings->directory, settings->owner);
    int fd = length < PATH_MAX ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    if (fd >= 0)
        close(fd);
}

bool px_output_write(const px_recorder *recorder, px_stage stage) {
    /* Static, as a marker may run on a small stack; the recorder's lock guards them. */
    static char path[PATH_MAX], temporary[PATH_MAX];
    bool named = make_path(path, recorder, false) && make_path(temporary, recorder, true);
    if (named && write_file(temporary, recorder, stage) && rename(temporary, path) == 0)
        return true;
    fprintf(stderr, "proffx-mark: warning: cannot write the profile in %s: %s\n",
            recorder->settings.directory, strerror(errno));
    if (named)
        unlink(temporary);
    leave_word(path, &recorder->settings);
    return false;
}
