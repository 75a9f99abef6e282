#include "catalog/changebook.h"

#include "base/memory.h"
#include "catalog/document.h"

static void read_sign(px_changebook *book, px_keeper *keeper, const cJSON *entry, double points) {
    px_sign sign = {.metric = px_keep_member(keeper, entry, "metric", ""),
                    .words = px_keep_member(keeper, entry, "words", ""),
                    .unit = px_keep_member(keeper, entry, "unit", NULL),
                    .rate = px_keep_member(keeper, entry, "rate", NULL),
                    .points = px_json_number(entry, "points", points),
                    .timed = px_json_flag(entry, "timed"),
                    .guard = px_keep_member(keeper, entry, "if", NULL),
                    .least = px_json_number(entry, "least", 0)};
    keeper->failed |= px_strings_add_text(&book->figures, sign.metric) == PX_NONE ||
                      (sign.guard && px_strings_add_text(&book->figures, sign.guard) == PX_NONE);
    book->signs[book->sign_count++] = sign;
}

static proffx_status read_book(px_changebook *book, const cJSON *document, proffx_error *error) {
    px_keeper keeper = {.texts = &book->texts};
    double points = px_json_number(px_json_member(document, "least_shift"), "points", 0);
    book->least_growth = px_json_number(px_json_member(document, "least_growth"), "percent", 0);
    book->least_row = px_json_number(px_json_member(document, "least_row"), "percent", 0);
    book->remnant = px_json_number(px_json_member(document, "remnant"), "percent", 0);
    book->signs = px_keep_room(&keeper, document, "signs", sizeof *book->signs);
    PX_TRY(px_keeper_status(&keeper, error));
    PX_JSON_EACH (entry, document, "signs")
        read_sign(book, &keeper, entry, points);
    PX_JSON_EACH (name, px_json_member(document, "no_causes"), "names")
        keeper.failed |= px_strings_add_text(&book->no_causes, name->valuestring) == PX_NONE;
    return px_keeper_status(&keeper, error);
}

proffx_status px_changebook_load(px_changebook *book, proffx_error *error) {
    cJSON *document;
    *book = (px_changebook){0};
    PX_TRY(px_document_open("changes", &document, error));
    proffx_status status = read_book(book, document, error);
    cJSON_Delete(document);
    return status;
}

void px_changebook_clear(px_changebook *book) {
    free(book->signs);
    px_strings_clear(&book->no_causes);
    px_strings_clear(&book->figures);
    px_strings_clear(&book->texts);
    *book = (px_changebook){0};
}
