/* A source as UTF-8 lines that end in LF, whatever its compression, encoding and line ends. */
#ifndef PX_LINES_H
#define PX_LINES_H

#include "io/source.h"

#include <iconv.h>
#include <pthread.h>

/* Shared by the threads that read one profile. */
typedef struct px_progress {
    proffx_progress_fn report;
    void *context;
    uint64_t done, total;
    pthread_mutex_t lock;
} px_progress;

/* Reports that so many more stored bytes are read. `progress` may be NULL. */
void px_progress_add(px_progress *progress, uint64_t bytes);

/* Scanners may read this far past `end`. */
enum { PX_LINES_SLACK = 96 };

typedef struct px_lines {
    /* Whole lines not yet taken. A scanner may take one itself: it moves `at` and counts `number`. */
    char *at, *end;
    uint64_t number;   /* of the last line taken, from 1 */
    bool unterminated; /* the buffer's last line is the file's last, and its LF was added */
    px_progress *progress;

    px_stream stream;
    char *buffer;
    size_t capacity, filled, step;
    bool started, finished, after_cr;
    iconv_t from_utf16; /* NULL for UTF-8 */
    char half_pair[4];  /* the start of a character that the last read ended in */
    size_t half_pair_size;
} px_lines;

/* Reads the stored bytes from `begin` to `end`. Close the reader even after a failure. */
proffx_status px_lines_open(px_lines *lines, const px_source *source, uint64_t begin, uint64_t end,
                            proffx_error *error);
/* The same for the whole source, passing over what stands above the profiler's output. */
proffx_status px_lines_open_whole(px_lines *lines, const px_source *source, proffx_error *error);
/* Call when `at` equals `end`; at the end of the input they stay equal. */
proffx_status px_lines_refill(px_lines *lines, proffx_error *error);
/* `*line` is NULL at the end. It has a NUL in place of its LF, may be changed, and lasts until the next call.
 */
proffx_status px_lines_next(px_lines *lines, char **line, size_t *length, proffx_error *error);
/* For a long stretch of lines that all begin with `start`: goes on near its end, found by bisection, and sets
 * `*offset` to there. Other lines within the stretch may be passed over too, and `number` no longer counts
 * from the file's start. Does nothing if the stretch is short, or the source compressed or UTF-16. */
proffx_status px_lines_leap(px_lines *lines, const char *start, uint64_t *offset, proffx_error *error);
/* Just past the first empty line among those at hand, the next line apart; NULL if there is none. */
const char *px_lines_past_empty(const px_lines *lines);
void px_lines_close(px_lines *lines);

/* True if the last line taken had no line end, so that it may have been cut. */
static inline bool px_lines_may_be_cut(const px_lines *lines) {
    return lines->unterminated && lines->at == lines->end;
}

/* Fails with the file and the last line taken. */
#define px_lines_fail(lines, error, ...)                                                                     \
    px_fail_at(error, PROFFX_ERROR_INPUT, (lines)->stream.source->name, (lines)->number, __VA_ARGS__)

#endif
