#include "formats/list.h"

/* A new format is a folder here and a line in this list. */
#define EACH_FORMAT(X)                                                                                       \
    X(px_format_sparc64)                                                                                     \
    X(px_format_a64fx)                                                                                       \
    X(px_format_workbook)                                                                                    \
    X(px_format_compound_file)                                                                               \
    X(px_format_open_document)                                                                               \
    X(px_format_recording)                                                                                   \
    X(px_format_fapp_xml)                                                                                    \
    X(px_format_fipp_xml)                                                                                    \
    X(px_format_fapp_text)                                                                                   \
    X(px_format_fipp_text)                                                                                   \
    X(px_format_perf_stat)                                                                                   \
    X(px_format_perf_script)                                                                                 \
    X(px_format_folded)

#define DECLARE(format) extern const px_format format;
#define ADDRESS(format) &(format),

EACH_FORMAT(DECLARE)

const px_format *const px_formats[] = {EACH_FORMAT(ADDRESS) NULL};
