/* A workbook as a package of XML parts: which of them hold a sheet and its texts, and where names point. */
#ifndef PX_WORKBOOK_BOOK_H
#define PX_WORKBOOK_BOOK_H

#include "formats/workbook/address.h"
#include "io/xml.h"
#include "io/zip.h"

#define PX_DAMAGE_ADVICE "Copy the file again, or save it again"

typedef struct px_book {
    px_zip zip;
    const char *file;
    px_buffer main_part, sheet_part, strings_part; /* names of members; empty if there is none */
    px_buffer sheet_name;
    bool named; /* the book defines the first of the names that were looked for */
} px_book;

typedef struct px_named_area {
    const char *name;
    const char *usual; /* the address to take if the book does not define the name */
} px_named_area;

/* `book` is zeroed and must not move. PROFFX_ERROR_NO_PROFILE if the archive is no workbook in XML. Close it
 * even after a failure. */
proffx_status px_book_open(px_book *book, const px_source *source, proffx_error *error);
/* Finds the sheet that the first name points to, or else `usual_sheet`, and an area of it for each name. The
 * area is empty if its name points elsewhere. */
proffx_status px_book_locate(px_book *book, const char *usual_sheet, const px_named_area *names, size_t count,
                             px_area *areas, proffx_error *error);
/* Reads a member to its end. It is an error if there is none of that name. */
proffx_status px_book_parse(px_book *book, const char *part, const px_xml_handlers *handlers, void *context,
                            proffx_error *error);
void px_book_close(px_book *book);

static inline bool px_book_is(const char *element, const char *local_name) {
    return strcmp(px_xml_local_name(element), local_name) == 0;
}

#endif
