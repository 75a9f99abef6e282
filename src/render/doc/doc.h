/* A document: a view says it block by block, and a writer sets each as it comes, so nothing is kept.
 * Text is printable. The functions that take a buffer clear it, and add nothing for an empty one. */
#ifndef PX_RENDER_DOC_DOC_H
#define PX_RENDER_DOC_DOC_H

#include "render/output.h"
#include "render/slices.h"

/* A page stays small whatever the job: so many regions get charts, and so many rows are shown. */
enum { PX_PAGE_MOST_SECTIONS = 30, PX_PAGE_MOST_ROWS = 500 };

typedef enum px_tone {
    PX_PLAIN,
    PX_LEAD,     /* the conclusion */
    PX_HEADLINE, /* the same, but literal */
    PX_LITERAL,  /* holds the user's names, so none is put into words */
    PX_ASIDE
} px_tone;

typedef struct px_shown {
    const char *name;
    const char *heading; /* on a page; NULL for the name in words */
    bool in_words;       /* its cells are names of ours, not the user's text */
    bool trails;         /* its cells can be long, so a terminal puts it last */
} px_shown;

typedef struct px_grid {
    px_slice rows;
    /* Those that hold anything are shown. The list ends with one without a name. */
    const px_shown *columns;
    bool whole;                                        /* empty columns too, and numbers in full */
    const bool *skipped;                               /* by row from the first; or NULL */
    bool (*is_best)(const proffx_table *, size_t row); /* or NULL */
    bool headed;                                       /* a terminal too shows the headings, not the names */
    bool literal;                                      /* as they are */
    px_number_column anchors; /* of the sections that the rows' first cells link to; or zeroed */
} px_grid;

/* Set in fixed width, and never wrapped. */
typedef struct px_line {
    const char *title; /* as of an item; or NULL */
    size_t bar;        /* the length of a bar after the text */
    bool stressed;     /* the bar, or else the text */
} px_line;

typedef struct px_doc px_doc;

typedef struct px_writer {
    bool is_page; /* it draws charts, and folds details away */
    void (*begin)(px_doc *doc, const char *title);
    void (*section)(px_doc *doc, const char *heading, size_t anchor);
    void (*end_section)(px_doc *doc);
    void (*paragraph)(px_doc *doc, px_tone tone, const char *text);
    void (*item)(px_doc *doc, const char *title, px_tone tone, const char *text, size_t most_lines);
    void (*field)(px_doc *doc, const char *name, const char *value);
    /* Code under the last item; an item that is a command, and so stays on one line. */
    void (*code)(px_doc *doc, const char *language, const char *code, size_t most_lines);
    void (*command)(px_doc *doc, const char *title, const char *command);
    void (*line)(px_doc *doc, px_line line, const char *text);
    void (*table)(px_doc *doc, const px_grid *grid);
    /* Closes the open lists, so that a drawing can follow. Of a page only. */
    void (*make_room)(px_doc *doc);
    void (*end)(px_doc *doc);
} px_writer;

struct px_doc {
    const px_writer *writer;
    px_out *out;
    const proffx_table *answer;
    unsigned open; /* the writer's own */
};

extern const px_writer px_text_writer, px_markdown_writer, px_html_writer;

/* The anchor of a section that nothing links to. */
#define PX_NO_ANCHOR SIZE_MAX

void px_doc_begin(px_doc *doc, px_buffer *title);
void px_doc_section(px_doc *doc, px_buffer *heading, size_t anchor);
/* A section under the region of a row. */
void px_doc_region(px_doc *doc, const proffx_table *table, size_t row, size_t anchor);
void px_doc_paragraph(px_doc *doc, px_tone tone, px_buffer *text);
/* The title is "" for a further item under the last. */
void px_doc_item(px_doc *doc, const char *title, px_tone tone, px_buffer *text);
/* An empty line is a line too. */
void px_doc_line(px_doc *doc, px_line line, px_buffer *text);
/* These make their text printable. */
void px_doc_say(px_doc *doc, px_tone tone, const char *format, ...) PX_PRINTF(3, 4);
void px_doc_cell(px_doc *doc, const char *title, const char *text);

void px_doc_table(px_doc *doc, px_grid grid);
bool px_holds_anything(px_slice rows, const px_shown *shown);
size_t px_column_of(const px_grid *grid, const px_shown *shown);
/* A cell, for a writer of plain text. */
void px_say_shown(px_buffer *text, const px_grid *grid, const px_shown *shown, size_t column, size_t row);
/* The text as that tone has it, likewise. */
void px_doc_word(const px_doc *doc, px_buffer *worded, px_tone tone, const char *text);
/* A cell of a table that is not whole. */
void px_say_briefly(px_buffer *text, const proffx_table *table, size_t column, size_t row, int digits);

/* Where charts are drawn; NULL unless this is a page. */
px_out *px_doc_canvas(px_doc *doc);
/* False after a failure, and once a page has its `most` sections. */
bool px_doc_has_room(px_doc *doc, size_t sections, size_t most);
/* Says so if the table has regions after the `last` that was shown. */
void px_doc_more_regions(px_doc *doc, px_slice last);

#endif
