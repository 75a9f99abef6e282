#include "io/packing.h"

#include "base/memory.h"

#include <string.h>

static const px_packing packings[] = {
    {"a tar archive (.tar, .tgz)", "tar -xf", 257, "ustar"},
    {"compressed with xz", "unxz (tar -xf for a .tar.xz)", 0, "\3757zXZ"},
    {"compressed with bzip2", "bunzip2 (tar -xf for a .tar.bz2)", 4, "1AY&SY"},
    {"compressed with zstd", "unzstd (tar -xf for a .tar.zst)", 0, "\x28\xb5\x2f\xfd"},
    {"compressed with lz4", "unlz4", 0, "\x04\x22\x4d\x18"},
    {"compressed with lzip", "lzip -d", 0, "LZIP\x01"},
    {"compressed with lzop", "lzop -d", 0, "\x89LZO"},
    {"compressed with compress (.Z)", "gunzip", 0, "\x1f\x9d"},
    {"compressed with gzip twice", "gunzip", 0, "\x1f\x8b"},
    {"a zip archive", "unzip", 0, "PK\x03\x04"},
    {"a 7z archive", "7z x", 0, "7z\xbc\xaf\x27\x1c"},
    {"a rar archive", "unrar x", 0, "Rar!\x1a\x07"},
};

const px_packing *px_packing_of(const unsigned char *start, size_t size) {
    for (const px_packing *each = packings; each < packings + PX_COUNT(packings); each++)
        if (size >= each->offset + strlen(each->magic) &&
            memcmp(start + each->offset, each->magic, strlen(each->magic)) == 0)
            return each;
    return NULL;
}
