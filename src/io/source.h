/* A file, or the bytes of a pipe, that can be read again and again. No descriptor is held between reads, so a
 * profile may have more files than the process may have open. */
#ifndef PX_SOURCE_H
#define PX_SOURCE_H

#include "base/buffer.h"

#include <sys/stat.h>

typedef enum px_encoding { PX_UTF8, PX_UTF16_LITTLE, PX_UTF16_BIG } px_encoding;

typedef struct px_source {
    char *name;       /* as the user gave it */
    char *path;       /* absolute; NULL if the bytes are in memory */
    px_buffer memory; /* a pipe's bytes */
    bool draining;    /* `pipe` is open and has more */
    int pipe;
    uint64_t size;     /* as stored */
    struct stat facts; /* to notice a change */

    /* Set by px_source_peek. */
    const struct px_packing *packing; /* why it was not identified, or NULL */
    bool gzip;
    px_encoding encoding; /* if it is text */

    /* Set by whoever recognises the text. */
    uint64_t first_line; /* of the profiler's output; job logs can stand above it */
    char delimiter;
} px_source;

/* "-" is standard input. Of a pipe only the start is read, until px_source_drain. Clear the source even after
 * a failure. */
proffx_status px_source_open(px_source *source, const char *name, proffx_error *error);
/* Copies the bytes. */
proffx_status px_source_from_memory(px_source *source, const char *name, const void *bytes, size_t size,
                                    proffx_error *error);
/* Gives up to `size` of the first bytes, decompressed, and notes the compression and encoding that they show.
 */
proffx_status px_source_peek(px_source *source, unsigned char *start, size_t size, size_t *got,
                             proffx_error *error);
proffx_status px_source_drain(px_source *source, proffx_error *error);
void px_source_clear(px_source *source);

/* One pass over a range of the stored bytes, decompressed. */
typedef struct px_stream {
    const px_source *source;
    int descriptor;
    uint64_t offset, end, produced;
    struct px_inflater *inflater;
} px_stream;

/* Close the stream even after a failure. A compressed source is read whole. */
proffx_status px_stream_open(px_stream *stream, const px_source *source, uint64_t begin, uint64_t end,
                             proffx_error *error);
/* `*got` is less than `size` only at the end. */
proffx_status px_stream_read(px_stream *stream, char *out, size_t size, size_t *got, proffx_error *error);
void px_stream_close(px_stream *stream);

#endif
