#include "io/packing.h"

#include "base/frames.h"
#include "base/memory.h"

#include <string.h>

#define UNPACK "unpack it first with "
#define PERF_DATA                                                                                            \
    "perf's binary recording",                                                                               \
        "turn it into text with '" PX_PERF_SCRIPT "'. To get callers too, record with '" PX_PERF_RECORD "'"

static const px_packing packings[] = {
    {"a tar archive (.tar, .tgz)", UNPACK "tar -xf", 257, "ustar"},
    {"compressed with xz", UNPACK "unxz (tar -xf for a .tar.xz)", 0, "\3757zXZ"},
    {"compressed with bzip2", UNPACK "bunzip2 (tar -xf for a .tar.bz2)", 4, "1AY&SY"},
    {"compressed with zstd", UNPACK "unzstd (tar -xf for a .tar.zst)", 0, "\x28\xb5\x2f\xfd"},
    {"compressed with lz4", UNPACK "unlz4", 0, "\x04\x22\x4d\x18"},
    {"compressed with lzip", UNPACK "lzip -d", 0, "LZIP\x01"},
    {"compressed with lzop", UNPACK "lzop -d", 0, "\x89LZO"},
    {"compressed with compress (.Z)", UNPACK "gunzip", 0, "\x1f\x9d"},
    {"compressed with gzip twice", UNPACK "gunzip", 0, "\x1f\x8b"},
    {"a zip archive", UNPACK "unzip", 0, "PK\x03\x04"},
    {"a 7z archive", UNPACK "7z x", 0, "7z\xbc\xaf\x27\x1c"},
    {"a rar archive", UNPACK "unrar x", 0, "Rar!\x1a\x07"},
    {PERF_DATA, 0, "PERFILE2"},
    {PERF_DATA, 0, "2ELIFREP"},
};

const px_packing *px_packing_of(const unsigned char *start, size_t size) {
    for (const px_packing *each = packings; each < packings + PX_COUNT(packings); each++)
        if (size >= each->offset + strlen(each->magic) &&
            memcmp(start + each->offset, each->magic, strlen(each->magic)) == 0)
            return each;
    return NULL;
}
