#include "io/zip.h"

#include "base/memory.h"

#include <errno.h>
#include <unzip.h>

enum { ANY_CASE = 2, ENCRYPTED_FLAG = 1 };

/* minizip reads through these, so that it opens nothing itself and a pipe's bytes serve as well. */
static void *open_stream(void *zip, const void *name, int mode) {
    (void)name, (void)mode;
    return &((px_zip *)zip)->stream;
}

static uLong read_stream(void *opened, void *stream, void *out, uLong size) {
    px_zip *zip = opened;
    size_t got;
    if (px_stream_read(stream, out, size, &got, &zip->fault) != PROFFX_OK)
        got = 0;
    zip->fell_short |= got < size;
    return got;
}

static ZPOS64_T tell_stream(void *zip, void *stream) {
    (void)zip;
    return ((px_stream *)stream)->offset;
}

static long seek_stream(void *zip, void *opened, ZPOS64_T offset, int origin) {
    px_stream *stream = opened;
    (void)zip;
    offset += origin == ZLIB_FILEFUNC_SEEK_END   ? stream->end
              : origin == ZLIB_FILEFUNC_SEEK_CUR ? stream->offset
                                                 : 0;
    if (offset > stream->end)
        return -1;
    stream->offset = offset;
    return 0;
}

static int close_stream(void *zip, void *stream) {
    (void)zip, (void)stream;
    return 0;
}

/* Unless told so, minizip takes the bytes that a cut has lost for zeros. */
static int stream_failed(void *zip, void *stream) {
    (void)stream;
    return ((px_zip *)zip)->fell_short;
}

/* minizip has no code of its own for a lack of memory, so errno is cleared before each call of it. */
static proffx_status fail(const px_zip *zip, proffx_error *error) {
    const px_source *source = zip->stream.source;
    if (zip->fault.code != PROFFX_OK)
        return px_fail(error, zip->fault.code, "%s", zip->fault.message);
    if (errno == ENOMEM)
        return px_no_memory(error);
    if (!zip->member)
        return px_fail_at(error, PROFFX_ERROR_INPUT, source->name, 0,
                          "the zip archive ends at byte %llu without a whole directory: it is cut short or "
                          "damaged. Copy the file again",
                          (unsigned long long)source->size);
    return px_fail_at(error, PROFFX_ERROR_INPUT, source->name, 0,
                      "the zip archive is damaged near byte %llu, on reading %.200s. Copy the file again",
                      (unsigned long long)zip->stream.offset, zip->member);
}

proffx_status px_zip_open(px_zip *zip, const px_source *source, proffx_error *error) {
    zlib_filefunc64_def access = {.zopen64_file = open_stream,
                                  .zread_file = read_stream,
                                  .ztell64_file = tell_stream,
                                  .zseek64_file = seek_stream,
                                  .zclose_file = close_stream,
                                  .zerror_file = stream_failed,
                                  .opaque = zip};
    unz_global_info64 facts;
    *zip = (px_zip){0};
    if (source->gzip)
        return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, source->name, 0,
                          "this is a zip archive inside gzip; unpack it first with gunzip");
    PX_TRY(px_stream_open(&zip->stream, source, 0, UINT64_MAX, error));
    errno = 0;
    zip->archive = unzOpen2_64(source->name, &access);
    if (!zip->archive || unzGetGlobalInfo64(zip->archive, &facts) != UNZ_OK)
        return fail(zip, error);
    if (facts.number_entry > PX_MAX_ZIP_MEMBERS)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, source->name, 0,
                          "the zip archive has more members than the limit of %d", PX_MAX_ZIP_MEMBERS);
    return PROFFX_OK;
}

/* minizip unpacks no more than the directory declares, so the declared size can be trusted as a bound. */
static proffx_status check_member(const px_zip *zip, const unz_file_info64 *facts, proffx_error *error) {
    const char *file = zip->stream.source->name;
    if (facts->flag & ENCRYPTED_FLAG)
        return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, file, 0,
                          "the zip archive is encrypted; save it again without a password");
    if (facts->compression_method != 0 && facts->compression_method != Z_DEFLATED)
        return px_fail_at(error, PROFFX_ERROR_INPUT, file, 0,
                          "%.200s is packed by zip method %lu, and only deflate is read; save the file again",
                          zip->member, facts->compression_method);
    if (facts->uncompressed_size > PX_MAX_ZIP_MEMBER_BYTES)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, file, 0,
                          "%.200s unpacks to %llu bytes, past the limit of %d MiB", zip->member,
                          (unsigned long long)facts->uncompressed_size, PX_MAX_ZIP_MEMBER_BYTES >> 20);
    return PROFFX_OK;
}

proffx_status px_zip_find(px_zip *zip, const char *member, bool *found, proffx_error *error) {
    unz_file_info64 facts;
    zip->member = member;
    zip->left = 0;
    errno = 0;
    /* A search needs a current member, which a failed one may not have left. */
    int result = unzGoToFirstFile(zip->archive);
    result = result == UNZ_OK ? unzLocateFile(zip->archive, member, ANY_CASE) : result;
    *found = result == UNZ_OK;
    if (result == UNZ_END_OF_LIST_OF_FILE)
        return PROFFX_OK;
    if (!*found || unzGetCurrentFileInfo64(zip->archive, &facts, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK)
        return fail(zip, error);
    PX_TRY(check_member(zip, &facts, error));
    zip->left = facts.uncompressed_size;
    return unzOpenCurrentFile(zip->archive) == UNZ_OK ? PROFFX_OK : fail(zip, error);
}

proffx_status px_zip_read(px_zip *zip, char *out, size_t size, size_t *got, proffx_error *error) {
    size_t wanted = (size_t)PX_MIN(size, zip->left);
    *got = 0;
    if (wanted == 0)
        return PROFFX_OK;
    errno = 0;
    if (unzReadCurrentFile(zip->archive, out, (unsigned)wanted) != (int)wanted)
        return fail(zip, error);
    zip->left -= *got = wanted;
    return zip->left || unzCloseCurrentFile(zip->archive) == UNZ_OK ? PROFFX_OK : fail(zip, error);
}

void px_zip_close(px_zip *zip) {
    if (zip->archive)
        unzClose(zip->archive);
    px_stream_close(&zip->stream);
    zip->archive = NULL;
}
