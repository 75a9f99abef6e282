/* What the compiler said of a program: its source files, their procedures and loops, and the messages. */
#ifndef PX_COMPILED_H
#define PX_COMPILED_H

#include "base/buffer.h"
#include "base/dialects.h"
#include "base/memory.h"
#include "base/messages.h"

/* Bits, so that two statements about one loop add up: yes and no make partly. */
enum { PX_DONE_UNSAID = 0, PX_DONE_YES = 1, PX_DONE_NO = 2, PX_DONE_PARTLY = 3 };
typedef uint8_t px_done;

/* Values of `unrolled` that are no count. A greater value says more. */
enum { PX_UNROLLED_UNSAID = 0, PX_UNROLLED_SOMEHOW = 1, PX_UNROLLED_FULLY = INT32_MAX };

typedef struct px_source_row {
    uint32_t line, unrolled;
    px_done simd;  /* its mark, which counts only on a loop's own row */
    size_t offset; /* in the unit's text */
} px_source_row;

/* Names index px_compiled.names. */
typedef struct px_procedure {
    uint32_t name, scope; /* the scope is its module, host, class or namespace, or PX_NONE */
    uint32_t first, last;
    bool main; /* a Fortran main program, whose symbol is not its name */
} px_procedure;

/* What is not known is PX_NONE. */
typedef struct px_loop {
    uint32_t line, end;
    uint32_t procedure, parent; /* index the unit's procedures and loops */
    uint32_t trips, spills, fills, unrolled;
    uint32_t host;         /* the line of the loop that it was fused or collapsed into */
    uint32_t program;      /* the name of the program unit, as a Fortran log gives it */
    uint32_t settings;     /* bits for the choices among #if branches that have it; 0 without an #if */
    uint32_t first_remark; /* of those about it, which follow each other */
    px_done simd, pipelined;
    bool described : 1;   /* it has a block, which lists all that was done */
    bool scalar_mark : 1; /* clang mode marks a loop that is only interleaved as if it were SIMD */
    bool loose_end : 1;   /* a profiler may see it end elsewhere */
    bool dissolved : 1;   /* it may be no loop of its own any more: fused, collapsed, split or replaced */
    bool collapsed : 1;
} px_loop;

/* Narrow, like a loop, since a log of 100 MB has a million. */
typedef struct px_remark {
    uint32_t line, code;
    uint32_t text;      /* indexes px_compiled.names, like the code; PX_NONE where the meaning says all */
    uint32_t number;    /* the only one in its text, or PX_NONE */
    uint32_t loop;      /* the line of the loop that it is about, or PX_NONE */
    uint32_t program;   /* as in px_loop */
    uint32_t meaning;   /* indexes the glossary; PX_NONE if the message is unknown */
    uint32_t statement; /* the line that a reason named before it went to its loop's, or PX_NONE */
    uint16_t column;
    uint8_t piece, pieces; /* of a split loop, from 1; 0 if it is about the whole */
    uint8_t skip;          /* to the loop, at least, if the log quotes its line as a #pragma; else 0 */
    bool astray : 1;       /* a reason that no refusal has claimed */
    bool unfinished : 1;   /* its second line has not come */
} px_remark;

/* A command that asks a compiler for remarks on one file. Texts index px_compiled.names. */
typedef struct px_command {
    uint32_t file, options; /* as a unit holds them */
    uint32_t log;
    uint64_t number; /* of its line there */
    px_compiler compiler;
    bool open; /* it takes further options from a file */
} px_command;

/* The lines of two loops that became one. */
typedef struct px_fusion {
    uint32_t line, other;
} px_fusion;

typedef struct px_call {
    uint32_t line, name;
} px_call;

/* A call of fapp_start or fapp_stop. What is no literal is PX_NONE. */
typedef struct px_marker {
    uint32_t line, name, number;
    bool start;
} px_marker;

/* One source file, as one compilation saw it. Rows, loops, markers and calls are sorted by line. */
typedef struct px_unit {
    uint32_t file, folder, listing; /* index px_compiled.names; the folder can be PX_NONE */
    uint32_t stale;                 /* why nothing may be joined to it, or PX_NONE */
    bool fortran, listed;           /* `listed`: it comes from a listing, and not from messages alone */
    bool clang;                     /* it shows signs of clang mode, or has LLVM's remarks */
    bool recorded;                  /* they come from LLVM's records */
    px_compiler compiler;
    uint32_t command;  /* that compiled it, or PX_NONE */
    bool has_log;      /* it has taken over the messages of a build's output */
    bool cut;          /* its listing breaks off at the last row */
    bool source_only;  /* the compiler said nothing of it; it is read for its markers and calls */
    px_buffer options; /* the listing's, each followed by a blank, and -Ka,b as -Ka -Kb */
    px_buffer text;    /* each row's, with a NUL */
    px_source_row *rows;
    px_procedure *procedures;
    px_loop *loops;
    px_remark *remarks;
    px_marker *markers;
    px_call *calls;
    px_fusion *fusions;
    size_t row_count, procedure_count, loop_count, remark_count, marker_count, call_count, fusion_count;
    size_t row_capacity, procedure_capacity, loop_capacity, remark_capacity, marker_capacity, call_capacity,
        fusion_capacity;
} px_unit;

typedef struct px_loop_site {
    const px_unit *unit;
    const px_loop *loop;
} px_loop_site;

/* A zeroed one is empty. Running out of memory sets `failed`, so one test at the end is enough. */
typedef struct px_compiled {
    px_unit *units;
    size_t count, capacity;
    px_strings names;
    px_command *commands;
    size_t command_count, command_capacity;
    px_map command_of;       /* the latest, by a file's name, and by 1 paired with its base name */
    px_messages unoptimised; /* what is wrong with the whole build, and so is the first thing to say */
    px_messages warnings;
    bool failed;
} px_compiled;

#define PX_APPEND(compiled, unit, kind, item)                                                                \
    (PX_RESERVE((unit)->kind##s, (unit)->kind##_capacity, (unit)->kind##_count + 1)                          \
         ? (void)((unit)->kind##s[(unit)->kind##_count++] = (item))                                          \
         : (void)((compiled)->failed = true))

/* PX_NONE when out of memory. */
uint32_t px_compiled_name(px_compiled *compiled, const char *text, size_t length);
/* "" for PX_NONE. */
const char *px_compiled_text(const px_compiled *compiled, uint32_t name);
/* The new unit's index, or PX_NONE. Units move when one is added. */
uint32_t px_compiled_add(px_compiled *compiled, uint32_t file, uint32_t listing);
void px_compiled_clear(px_compiled *compiled);

/* By its ending. A header is no source. */
bool px_is_fortran_name(const char *path);
bool px_is_source_name(const char *path);
bool px_is_header_name(const char *path);

/* A loop of which nothing else is known. */
px_loop px_loop_at(uint32_t line);
/* Rows must come in the order of their lines. The row's offset is set here. */
void px_unit_add_row(px_compiled *compiled, px_unit *unit, px_source_row row, const char *text);
/* Sorts the loops, makes one of those that share a line, and finds each one's parent and procedure. */
void px_unit_order_loops(px_unit *unit);
/* Gives back the spare room of its loops and remarks, which move. */
void px_unit_trim(px_unit *unit);
/* NULL if absent. */
const px_source_row *px_unit_row(const px_unit *unit, uint32_t line);
px_loop *px_unit_loop(const px_unit *unit, uint32_t line);
/* The innermost loop that starts at or holds the line. */
px_loop *px_unit_loop_around(const px_unit *unit, uint32_t line);
/* The index of the innermost procedure that holds the line, or PX_NONE. */
uint32_t px_unit_procedure_around(const px_unit *unit, uint32_t line);
void px_unit_clear(px_unit *unit);

/* PX_NONE + 1 is 0, so that a known value wins. */
static inline uint32_t px_greater_known(uint32_t a, uint32_t b) {
    return PX_MAX(a + 1, b + 1) - 1;
}

/* Whether the listing has broken off by this line. */
static inline bool px_is_cut_by(const px_unit *unit, uint32_t line) {
    return unit->cut && (!unit->row_count || line >= unit->rows[unit->row_count - 1].line);
}

static inline const char *px_row_text(const px_unit *unit, const px_source_row *row) {
    return unit->text.bytes + row->offset;
}

#endif
