/* No cut or changed byte of a workbook gives other counts. */
#include "books.h"
#include "reading.h"
#include "unit.h"

static px_rows *read_whole(const px_buffer *book) {
    px_rows *rows;
    REQUIRE_OK(job_read(book->bytes, book->length, (px_read_options){0}, &rows, &unit_error));
    REQUIRE(rows->count == 2 && rows->process[0] == 3 && rows->sites->cmg == 3);
    REQUIRE(rows->columns[2][0] == 2000000000 && rows->columns[3][1] == 4001);
    REQUIRE_TEXT(rows->regions->name, "kernel");
    return rows;
}

static void every_truncation_is_refused(void) {
    px_buffer book = book_zip_file(SEEDS "/workbook.txt", true);
    px_rows *rows = read_whole(&book);
    px_rows_free(rows);
    for (size_t size = 0; size < book.length; size++) {
        proffx_status status = job_read(book.bytes, size, (px_read_options){0}, &rows, &unit_error);
        REQUIRE_THAT(status != PROFFX_OK && strstr(unit_error.message, "job.csv"),
                     "cut to %zu of %zu bytes: %s", size, book.length, status ? unit_error.message : "read");
    }
    px_buffer_clear(&book);
}

static void every_changed_byte_is_refused_or_harmless(void) {
    px_buffer book = book_zip_file(SEEDS "/workbook.txt", true);
    px_rows *whole = read_whole(&book), *rows;
    for (size_t i = 0; i < book.length; i++) {
        char before = book.bytes[i];
        book.bytes[i] = (char)(before ^ (1 << unit_below(8)));
        proffx_status status = job_read(book.bytes, book.length, (px_read_options){0}, &rows, &unit_error);
        REQUIRE_THAT(status == PROFFX_OK ? job_rows_equal(rows, whole)
                                         : !!strstr(unit_error.message, "job.csv"),
                     "byte %zu: %s", i, status ? unit_error.message : "misread");
        px_rows_free(rows);
        book.bytes[i] = before;
    }
    px_rows_free(whole);
    px_buffer_clear(&book);
}

const unit_case unit_cases[] = {
    UNIT_CASE(every_truncation_is_refused),
    UNIT_CASE(every_changed_byte_is_refused_or_harmless),
    {0},
};
