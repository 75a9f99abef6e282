/* A format is a static table of operations, in a folder of its own and with a line in list.c. */
#ifndef PX_FORMAT_H
#define PX_FORMAT_H

#include "formats/core_layout.h"
#include "io/lines.h"
#include "model/run.h"

struct px_files;
struct px_job;
struct px_mpi_builder;

/* A run whose header is read and whose rows are still in its files. */
typedef struct px_stored_run {
    const struct px_format *format;
    const px_source *sources; /* the job's; other runs may lie in the same */
    size_t source_count;
    px_header header;
    bool splittable;             /* blocks of the file can be read side by side */
    uint64_t blocks_from;        /* an offset below which no block but the first can begin */
    uint64_t declared_processes; /* of spawn 0, where the header says so */
    bool flat;                   /* no thread is listed, so a process's totals are its one thread */
    bool summed;                 /* a row adds up a process's threads, of which even the number is unknown */
    double summed_mhz;           /* then, of a single process: its cycles over the elapsed time; else 0 */
    px_core_layout layout;       /* the profile sets it before the rows are read */
    void *details;               /* what the scan leaves for read_rows; NULL, or freed with the run */
} px_stored_run;

typedef struct px_read_options {
    px_filter filter;
    unsigned jobs;
    px_progress *progress;      /* may be NULL */
    uint64_t block_bytes;       /* the least that is worth a thread; 0 for the default */
    bool libcsv_only;           /* for tests of the fast path */
    bool keep_mismatch;         /* see px_promises */
    struct px_mpi_builder *mpi; /* if not NULL, a format that is `slow_to_parse` feeds it in the same pass */
} px_read_options;

/* How much of a file a probe sees, if the file has as much. */
enum { PX_PROBE_BYTES = 1024 };

/* It needs a name, a scan and one of the probes. The rest may be 0. */
typedef struct px_format {
    const char *name;       /* shown by `info` */
    const char *written_by; /* the command to name when a file is of no known format */
    const char *tool;   /* "record" or "perf" if the files name events as perf does; `plan` then uses that */
    const char *advice; /* how to get a whole file in place of a damaged one */
    const char *extent; /* what part of a job a file holds, if never the whole; shown by `info` */
    /* The format whose data this one holds in another form, so that the two compare in full. */
    const struct px_format *form_of;
    /* "pa" and ".csv" if the profiler's files are called pa1.csv and so on. In a folder, a file of such a
     * name is never passed over. A suffix may stand alone. */
    const char *usual_stem, *usual_suffix;
    /* Of the profiles in a folder, those with the lowest number are read, and the others are named in a
     * warning. */
    unsigned precedence;
    /* A second pass would cost more than holding all that the first can give, the MPI records included. */
    bool slow_to_parse;
    bool gathers;              /* all the files of a job go to one scan; otherwise each has its own */
    bool read_by_scan;         /* read_rows returns to no file, so it has no progress to report */
    bool of_any_cpu;           /* its files do not tell the CPU, so --cpu overrides their `cpu_hint` */
    bool probes_indent;        /* probe_line gets the line as it stands */
    bool marks_threads_singly; /* a marker measures its own thread only, not the team that it starts */

    /* True if a file that starts with these bytes, after gunzip, is of this format. They may be binary. */
    bool (*probe)(const unsigned char *bytes, size_t size);
    /* For text, which may come in any encoding and below a job's log: true if the output starts with this
     * line. Leading blanks and a quote are already passed over. */
    bool (*probe_line)(const char *line);
    const char *xml_type; /* for XML: the attribute `type` of its root, `profile` */
    /* Adds at least one run or other part to an empty job, and sets its `cpu_hint`. PROFFX_ERROR_NO_PROFILE
     * means a sound file that holds no profile, which is passed over in a folder. The caller clears the job.
     */
    proffx_status (*scan)(struct px_job *job, const struct px_files *files, proffx_error *error);
    /* Reads and verifies all of a run that the scan added. May run in several threads at once. */
    proffx_status (*read_rows)(const px_stored_run *run, const px_read_options *options, px_rows **rows,
                               proffx_error *error);
    /* Feeds the MPI records of a run whose header says that it has some. Called only when they are needed. */
    proffx_status (*read_mpi)(const px_stored_run *run, struct px_mpi_builder *builder, proffx_error *error);
} px_format;

#endif
