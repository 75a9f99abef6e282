#include "io/source.h"

#include "base/limits.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { PIPE_HEAD = 2 << 20, PIECE = 64 << 10 };
#define MAX_PIPE ((uint64_t)16 << 30)

struct px_inflater {
    z_stream zlib;
    bool between_members;
    unsigned char input[PIECE];
};

static void close_pipe(px_source *source) {
    if (source->draining)
        close(source->pipe);
    source->draining = false;
}

static proffx_status read_pipe(px_source *source, uint64_t enough, proffx_error *error) {
    while (source->draining && source->size < enough) {
        char *room = px_buffer_room(&source->memory, PIECE);
        if (!room)
            return px_no_memory(error);
        ssize_t got = read(source->pipe, room, PIECE);
        if (got < 0 && errno != EINTR)
            return px_fail_errno(error, source->name, "read it", errno);
        if (got == 0)
            close_pipe(source);
        source->size = source->memory.length += got > 0 ? (size_t)got : 0;
    }
    return PROFFX_OK;
}

proffx_status px_source_open(px_source *source, const char *name, proffx_error *error) {
    bool standard_input = strcmp(name, "-") == 0;
    *source = (px_source){.name = strdup(standard_input ? "standard input" : name)};
    if (!source->name)
        return px_no_memory(error);
    source->pipe =
        standard_input ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3) : open(name, O_RDONLY | O_CLOEXEC);
    source->draining = source->pipe >= 0;
    if (source->pipe < 0 || fstat(source->pipe, &source->facts) != 0)
        return px_fail_errno(error, source->name, "open it", errno);
    /* A file without a name, such as a deleted one under /dev/fd, is read like a pipe. */
    if (!standard_input && S_ISREG(source->facts.st_mode) && !(source->path = realpath(name, NULL)) &&
        errno == ENOMEM)
        return px_no_memory(error);
    if (!source->path)
        return read_pipe(source, PIPE_HEAD, error);
    source->size = (uint64_t)source->facts.st_size;
    close_pipe(source);
    return PROFFX_OK;
}

proffx_status px_source_from_memory(px_source *source, const char *name, const void *bytes, size_t size,
                                    proffx_error *error) {
    *source = (px_source){.name = strdup(name), .size = size};
    px_buffer_add(&source->memory, bytes, size);
    return source->name && !source->memory.failed ? PROFFX_OK : px_no_memory(error);
}

proffx_status px_source_drain(px_source *source, proffx_error *error) {
    PX_TRY(read_pipe(source, MAX_PIPE, error));
    if (source->draining)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, source->name, 0,
                          "past the limit of 16 GiB for a pipe; save it to a file first");
    return PROFFX_OK;
}

void px_source_clear(px_source *source) {
    close_pipe(source);
    free(source->name);
    free(source->path);
    px_buffer_clear(&source->memory);
    *source = (px_source){0};
}

static proffx_status changed(const px_source *source, proffx_error *error) {
    return px_fail_at(
        error, PROFFX_ERROR_IO, source->name, 0,
        "the file shrank or changed while it was being read; wait until it is complete and try again");
}

static proffx_status check_unchanged(const px_stream *stream, proffx_error *error) {
    const struct stat *then = &stream->source->facts;
    struct stat now;
    if (fstat(stream->descriptor, &now) != 0)
        return px_fail_errno(error, stream->source->name, "read it", errno);
    if (now.st_size != then->st_size || now.st_ino != then->st_ino ||
        now.st_mtim.tv_sec != then->st_mtim.tv_sec || now.st_mtim.tv_nsec != then->st_mtim.tv_nsec)
        return changed(stream->source, error);
    return PROFFX_OK;
}

proffx_status px_stream_open(px_stream *stream, const px_source *source, uint64_t begin, uint64_t end,
                             proffx_error *error) {
    *stream =
        (px_stream){.source = source, .descriptor = -1, .offset = begin, .end = PX_MIN(end, source->size)};
    if (source->path) {
        stream->descriptor = open(source->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        if (stream->descriptor < 0)
            return px_fail_errno(error, source->name, "open it", errno);
        PX_TRY(check_unchanged(stream, error));
    }
    if (!source->gzip)
        return PROFFX_OK;
    stream->inflater = calloc(1, sizeof *stream->inflater);
    if (!stream->inflater || inflateInit2(&stream->inflater->zlib, MAX_WBITS + 16) != Z_OK)
        return px_no_memory(error);
    return PROFFX_OK;
}

/* pread, not mmap: a mapped file that shrinks kills the process. */
static proffx_status read_stored(px_stream *stream, void *out, size_t size, size_t *got,
                                 proffx_error *error) {
    const px_source *source = stream->source;
    *got = (size_t)PX_MIN(size, stream->end - stream->offset);
    if (!source->path && *got)
        memcpy(out, source->memory.bytes + stream->offset, *got);
    for (size_t done = 0; source->path && done < *got;) {
        ssize_t step =
            pread(stream->descriptor, (char *)out + done, *got - done, (off_t)(stream->offset + done));
        if (step < 0 && errno != EINTR)
            return px_fail_errno(error, source->name, "read it", errno);
        if (step == 0)
            return changed(source, error);
        done += step > 0 ? (size_t)step : 0;
    }
    stream->offset += *got;
    return source->path && *got && stream->offset == stream->end ? check_unchanged(stream, error) : PROFFX_OK;
}

static proffx_status read_compressed(px_stream *stream, char *out, size_t size, size_t *got,
                                     proffx_error *error) {
    struct px_inflater *inflater = stream->inflater;
    z_stream *zlib = &inflater->zlib;
    zlib->next_out = (unsigned char *)out;
    zlib->avail_out = (uInt)size;
    while (zlib->avail_out) {
        if (zlib->avail_in == 0) {
            size_t stored;
            PX_TRY(read_stored(stream, inflater->input, sizeof inflater->input, &stored, error));
            zlib->next_in = inflater->input;
            zlib->avail_in = (uInt)stored;
            if (stored == 0 && inflater->between_members)
                break;
        }
        /* Tape tools pad a file with zeros, and gunzip allows it. */
        if (inflater->between_members && *zlib->next_in == 0) {
            zlib->next_in++;
            zlib->avail_in--;
            continue;
        }
        if (inflater->between_members)
            inflateReset(zlib);
        int result = inflate(zlib, Z_NO_FLUSH);
        if (result == Z_MEM_ERROR)
            return px_no_memory(error);
        if (result != Z_OK && result != Z_STREAM_END)
            return px_fail_at(error, PROFFX_ERROR_INPUT, stream->source->name, 0,
                              "the gzip data is cut short or damaged; copy the file again");
        inflater->between_members = result == Z_STREAM_END;
    }
    *got = size - zlib->avail_out;
    stream->produced += *got;
    if (stream->produced > PX_GZIP_ALLOWANCE + PX_GZIP_RATIO * stream->offset)
        return px_fail_at(
            error, PROFFX_ERROR_LIMIT, stream->source->name, 0,
            "it decompresses past the limit of 64 MiB plus %d times its size; if it really is a "
            "profile, gunzip it first",
            PX_GZIP_RATIO);
    return PROFFX_OK;
}

proffx_status px_stream_read(px_stream *stream, char *out, size_t size, size_t *got, proffx_error *error) {
    *got = 0;
    return stream->inflater ? read_compressed(stream, out, size, got, error)
                            : read_stored(stream, out, size, got, error);
}

void px_stream_close(px_stream *stream) {
    if (stream->inflater)
        inflateEnd(&stream->inflater->zlib);
    free(stream->inflater);
    if (stream->source && stream->descriptor >= 0)
        close(stream->descriptor);
    *stream = (px_stream){0};
}

static proffx_status read_start(const px_source *source, unsigned char *start, size_t size, size_t *got,
                                proffx_error *error) {
    px_stream stream;
    proffx_status status = px_stream_open(&stream, source, 0, UINT64_MAX, error);
    if (status == PROFFX_OK)
        status = px_stream_read(&stream, (char *)start, size, got, error);
    px_stream_close(&stream);
    return status;
}

/* By the byte-order mark, or as XML's first character shows it, since expat goes by that. */
static px_encoding encoding_of(const unsigned char *start, size_t size) {
    unsigned first = size >= 2 ? (unsigned)start[0] << 8 | start[1] : 0;
    return first == 0xfffe || first == '<' << 8 ? PX_UTF16_LITTLE
           : first == 0xfeff || first == '<'    ? PX_UTF16_BIG
                                                : PX_UTF8;
}

proffx_status px_source_peek(px_source *source, unsigned char *start, size_t size, size_t *got,
                             proffx_error *error) {
    *got = 0;
    source->gzip = false;
    PX_TRY(read_start(source, start, size, got, error));
    source->gzip = *got >= 2 && start[0] == 0x1f && start[1] == 0x8b;
    if (source->gzip)
        PX_TRY(read_start(source, start, size, got, error));
    source->encoding = encoding_of(start, *got);
    return PROFFX_OK;
}
