/* The formats that can be read. A new one is a file here and a line in formats.c. */
#ifndef PX_FORMATS_H
#define PX_FORMATS_H

#include "io/lines.h"
#include "model/printed.h"

/* The file, or files, of one run. */
typedef struct px_input {
    const struct px_format *format;
    px_source *sources;
    size_t source_count;
    px_header header;
    bool splittable;             /* blocks of the file can be read side by side */
    uint64_t declared_processes; /* of spawn 0, where the header says so */
    px_printed *printed;         /* all of a text report; NULL for other formats */
} px_input;

typedef struct px_read_options {
    px_filter filter;
    unsigned jobs;
    px_progress *progress; /* may be NULL */
    uint64_t block_bytes;  /* the least that is worth a thread; 0 for the default */
    bool libcsv_only;      /* for tests of the fast path */
    bool keep_mismatch;    /* see px_promises */
} px_read_options;

typedef struct px_format {
    const char *name;   /* shown by `info` */
    const char *family; /* of the catalog that names its events; NULL for a text report */
    bool one_run;       /* all the files of a profile make one run */
    bool printed;       /* a text report: one file is a whole profile, and `read_header` reads all of it */
    /* True if the profiler's output starts with this line. Leading blanks and a quote are already passed
     * over. */
    bool (*probe)(const char *line);
    /* Fills `header` and what follows it in px_input. PROFFX_ERROR_NO_PROFILE means a sound file that holds
     * no profile, which is passed over in a folder. */
    proffx_status (*read_header)(px_input *input, proffx_error *error);
    /* Reads and verifies all of the input. May run in several threads at once. */
    proffx_status (*read_rows)(const px_input *input, const px_read_options *options, px_rows **rows,
                               proffx_error *error);
} px_format;

extern const px_format px_format_sparc64;
extern const px_format px_format_a64fx;
extern const px_format px_format_recording;
extern const px_format px_format_fipp_text;
extern const px_format px_format_fapp_text;

/* Recognises a source by its content and notes its compression, encoding, first line and delimiter. Gives
 * PROFFX_ERROR_NO_PROFILE, with the reason, for anything else. */
proffx_status px_format_identify(px_source *source, const px_format **format, proffx_error *error);

void px_input_clear(px_input *input);

#endif
