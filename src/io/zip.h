/* The members of a zip archive, unpacked as they are read. */
#ifndef PX_ZIP_H
#define PX_ZIP_H

#include "io/source.h"

enum { PX_MAX_ZIP_MEMBERS = 10000, PX_MAX_ZIP_MEMBER_BYTES = 32 << 20 };

typedef struct px_zip {
    px_stream stream;
    void *archive;      /* minizip's */
    const char *member; /* the one being read; borrowed */
    uint64_t left;      /* of its bytes */
    bool fell_short;    /* a read got less than minizip asked for */
    proffx_error fault; /* of the stream, since minizip passes on no cause */
} px_zip;

/* Reads the archive's directory. `zip` must not move. Close it even after a failure. */
proffx_status px_zip_open(px_zip *zip, const px_source *source, proffx_error *error);
/* Turns to the member of that name, in any letter case. It is no failure if there is none. */
proffx_status px_zip_find(px_zip *zip, const char *member, bool *found, proffx_error *error);
/* `*got` is less than `size` only at the end of the member, whose checksum has then been verified. */
proffx_status px_zip_read(px_zip *zip, char *out, size_t size, size_t *got, proffx_error *error);
void px_zip_close(px_zip *zip);

#endif
