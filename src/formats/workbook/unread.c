/* Spreadsheets in containers that proffx does not read, so that each is told what it is. */
#include "formats/job.h"

#include <string.h>

#define SAVE_AGAIN "save it as .xlsm or .xlsx, or give proffx the CSV files"

static const char compound_magic[] = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";
static const char open_document[] = "mimetypeapplication/vnd.oasis.opendocument.spreadsheet";

enum { ZIP_NAME_AT = 30, ENTRY_BYTES = 128, PIECE = 64 * ENTRY_BYTES, SEARCH_BYTES = 64 << 20 };

static bool has_at(const unsigned char *bytes, size_t size, size_t offset, const char *text) {
    return size >= offset + strlen(text) && memcmp(bytes + offset, text, strlen(text)) == 0;
}

static bool probe_compound(const unsigned char *bytes, size_t size) {
    return has_at(bytes, size, 0, compound_magic);
}

static bool probe_open_document(const unsigned char *bytes, size_t size) {
    return has_at(bytes, size, 0, "PK\x03\x04") && has_at(bytes, size, ZIP_NAME_AT, open_document);
}

/* A compound file names its streams in UTF-16, each at the start of an aligned directory entry. */
static bool is_entry_of(const char *entry, const char *name) {
    for (size_t i = 0; i <= strlen(name); i++)
        if (entry[2 * i] != name[i] || entry[2 * i + 1])
            return false;
    return true;
}

static proffx_status find_encryption(px_stream *stream, bool *encrypted, proffx_error *error) {
    char piece[PIECE];
    size_t got = PIECE;
    for (size_t seen = 0; got == PIECE && seen < SEARCH_BYTES && !*encrypted; seen += got) {
        PX_TRY(px_stream_read(stream, piece, PIECE, &got, error));
        for (size_t at = 0; at + ENTRY_BYTES <= got; at += ENTRY_BYTES)
            *encrypted |=
                is_entry_of(piece + at, "EncryptedPackage") || is_entry_of(piece + at, "EncryptionInfo");
    }
    return PROFFX_OK;
}

static proffx_status refuse_compound(px_job *job, const px_files *files, proffx_error *error) {
    px_stream stream;
    bool encrypted = false;
    (void)job;
    proffx_status status = px_stream_open(&stream, files->sources, 0, UINT64_MAX, error);
    if (status == PROFFX_OK)
        status = find_encryption(&stream, &encrypted, error);
    px_stream_close(&stream);
    PX_TRY(status);
    return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, files->sources->name, 0, "%s",
                      encrypted
                          ? "this is an encrypted workbook or other Office file; remove its password in "
                            "Excel and " SAVE_AGAIN
                          : "this is an old .xls workbook, or another file in the format of Office 97-2003, "
                            "which proffx does not read; " SAVE_AGAIN);
}

static proffx_status refuse_open_document(px_job *job, const px_files *files, proffx_error *error) {
    (void)job;
    return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, files->sources->name, 0,
                      "this is an OpenDocument spreadsheet (.ods), which proffx does not read; " SAVE_AGAIN);
}

const px_format px_format_compound_file = {
    .name = "Office 97-2003", .usual_suffix = ".xls", .probe = probe_compound, .scan = refuse_compound};
const px_format px_format_open_document = {.name = "OpenDocument",
                                           .usual_suffix = ".ods",
                                           .probe = probe_open_document,
                                           .scan = refuse_open_document};
