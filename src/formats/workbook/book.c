#include "formats/workbook/book.h"

#include <stdlib.h>

static proffx_status read_member(void *zip, char *out, size_t size, size_t *got, proffx_error *error) {
    return px_zip_read(zip, out, size, got, error);
}

static proffx_status parse_found(px_book *book, const px_xml_handlers *handlers, void *context,
                                 proffx_error *error) {
    px_xml_input input = {.file = book->file,
                          .member = book->zip.member,
                          .advice = PX_DAMAGE_ADVICE,
                          .read = read_member,
                          .source = &book->zip};
    return px_xml_read(&input, handlers, context, error);
}

proffx_status px_book_parse(px_book *book, const char *part, const px_xml_handlers *handlers, void *context,
                            proffx_error *error) {
    bool found;
    PX_TRY(px_zip_find(&book->zip, part, &found, error));
    if (!found)
        return px_fail_at(error, PROFFX_ERROR_INPUT, book->file, 0,
                          "the workbook lacks its part %.200s. " PX_DAMAGE_ADVICE, part);
    return parse_found(book, handlers, context, error);
}

/* The search for one of a part's relationships, by its id or else by the end of its type. */
typedef struct relation {
    const char *from, *id, *type;
    px_buffer *target;
} relation;

static size_t folder_length(const char *part, size_t length) {
    while (length && part[length - 1] != '/')
        length--;
    return length;
}

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* The result only ever names a member of the archive, never a file. */
static void resolve(const char *from, const char *target, px_buffer *out) {
    size_t kept = *target == '/' ? 0 : folder_length(from, strlen(from));
    for (; px_text_starts(target, "/") || px_text_starts(target, "./") || px_text_starts(target, "../");
         target = strchr(target, '/') + 1)
        if (kept && px_text_starts(target, "../"))
            kept = folder_length(from, kept - 1);
    px_buffer_printf(out, "%.*s%s", (int)kept, from, target);
}

static proffx_status start_relation(void *context, px_xml *xml, const char *name, const char **attributes,
                                    proffx_error *error) {
    relation *wanted = context;
    const char *key = px_xml_attribute(attributes, wanted->id ? "Id" : "Type");
    const char *target = px_xml_attribute(attributes, "Target");
    (void)xml;
    if (px_book_is(name, "Relationship") && key && target && wanted->target->length == 0 &&
        (wanted->id ? strcmp(key, wanted->id) == 0 : ends_with(key, wanted->type)))
        resolve(wanted->from, target, wanted->target);
    return wanted->target->failed ? px_no_memory(error) : PROFFX_OK;
}

/* The target stays empty if there is no such relationship. */
static proffx_status follow(px_book *book, relation wanted, proffx_error *error) {
    size_t folder = folder_length(wanted.from, strlen(wanted.from));
    px_buffer part = {0};
    bool found = false;
    px_buffer_printf(&part, "%.*s_rels/%s.rels", (int)folder, wanted.from, wanted.from + folder);
    proffx_status status =
        part.failed ? px_no_memory(error) : px_zip_find(&book->zip, px_buffer_text(&part), &found, error);
    if (status == PROFFX_OK && found)
        status = parse_found(book, &(px_xml_handlers){start_relation, NULL}, &wanted, error);
    px_buffer_clear(&part);
    return status;
}

proffx_status px_book_open(px_book *book, const px_source *source, proffx_error *error) {
    static const char usual[] = "xl/workbook.xml";
    bool found = false;
    book->file = source->name;
    PX_TRY(px_zip_open(&book->zip, source, error));
    PX_TRY(
        follow(book, (relation){.from = "", .type = "/officeDocument", .target = &book->main_part}, error));
    if (book->main_part.length == 0)
        PX_TRY(px_zip_find(&book->zip, usual, &found, error));
    if (found)
        px_buffer_put(&book->main_part, usual);
    if (book->main_part.failed)
        return px_no_memory(error);
    if (book->main_part.length == 0)
        return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, book->file, 0,
                          "this is a zip archive but no workbook; unpack it first with unzip");
    if (ends_with(px_buffer_text(&book->main_part), ".bin"))
        return px_fail_at(
            error, PROFFX_ERROR_NO_PROFILE, book->file, 0,
            "this is a binary workbook (.xlsb), which proffx does not read; save it as .xlsm or .xlsx");
    return PROFFX_OK;
}

/* The first pass over the main part, which lists its names below its sheets. */
typedef struct naming {
    px_book *book;
    const px_named_area *names;
    size_t count, current;
    px_buffer *references; /* for each name, such as data!$C$4 */
} naming;

static proffx_status start_name(void *context, px_xml *xml, const char *name, const char **attributes,
                                proffx_error *error) {
    naming *state = context;
    const char *defined = px_xml_attribute(attributes, "name");
    if (px_xml_depth(xml) == 1 && !px_book_is(name, "workbook"))
        return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, state->book->file, 0,
                          "this is an Office document but no workbook, and not profiler output");
    /* A copy of a sheet gets local copies of its names. */
    if (!px_book_is(name, "definedName") || !defined || px_xml_attribute(attributes, "localSheetId"))
        return PROFFX_OK;
    for (state->current = 0; state->current < state->count; state->current++)
        if (px_text_equal_nocase(defined, state->names[state->current].name)) {
            px_xml_keep_text(xml);
            break;
        }
    return PROFFX_OK;
}

static proffx_status end_name(void *context, px_xml *xml, const char *name, px_field text,
                              proffx_error *error) {
    naming *state = context;
    (void)xml, (void)name;
    if (text.length == 0)
        return PROFFX_OK;
    px_buffer *reference = &state->references[state->current];
    text = px_xml_trimmed(text);
    reference->length = 0;
    px_buffer_add(reference, text.text, text.length);
    return reference->failed ? px_no_memory(error) : PROFFX_OK;
}

/* Splits 'it''s'!$C$4 in place. Returns the sheet; the area is left empty unless the reference is that plain.
 */
static const char *split_reference(px_buffer *reference, px_area *area) {
    char *mark = strrchr(px_buffer_text(reference), '!'), *out = reference->bytes;
    *area = (px_area){0};
    if (!mark || !px_area_parse(mark + 1, area))
        return "";
    bool quoted = *out == '\'';
    for (const char *at = out + quoted; at < mark - quoted; at += quoted && *at == '\'' ? 2 : 1)
        *out++ = *at;
    *out = '\0';
    return reference->bytes;
}

static void place_names(const naming *state, const char *usual_sheet, px_area *areas) {
    px_buffer *sheet = &state->book->sheet_name;
    state->book->named = state->references->length > 0;
    for (size_t i = 0; i < state->count; i++) {
        bool defined = state->references[i].length > 0;
        const char *own = defined ? split_reference(&state->references[i], &areas[i]) : usual_sheet;
        if (i == 0)
            px_buffer_put(sheet, own);
        if (!defined)
            px_area_parse(state->names[i].usual, &areas[i]);
        else if (!px_text_equal_nocase(own, px_buffer_text(sheet)))
            areas[i] = (px_area){0};
    }
}

static proffx_status read_names(naming *state, const char *usual_sheet, px_area *areas, proffx_error *error) {
    px_book *book = state->book;
    PX_TRY(px_book_parse(book, px_buffer_text(&book->main_part), &(px_xml_handlers){start_name, end_name},
                         state, error));
    place_names(state, usual_sheet, areas);
    return book->sheet_name.failed ? px_no_memory(error) : PROFFX_OK;
}

typedef struct sheet_search {
    const char *name;
    px_buffer id;
} sheet_search;

static proffx_status start_sheet(void *context, px_xml *xml, const char *name, const char **attributes,
                                 proffx_error *error) {
    sheet_search *wanted = context;
    const char *title = px_xml_attribute(attributes, "name");
    (void)xml;
    if (!px_book_is(name, "sheet") || !title || !px_text_equal_nocase(title, wanted->name))
        return PROFFX_OK;
    for (; *attributes && wanted->id.length == 0; attributes += 2)
        if (px_book_is(*attributes, "id"))
            px_buffer_put(&wanted->id, attributes[1]);
    return wanted->id.failed ? px_no_memory(error) : PROFFX_OK;
}

static proffx_status find_parts(px_book *book, sheet_search *sheet, proffx_error *error) {
    const char *from = px_buffer_text(&book->main_part);
    PX_TRY(px_book_parse(book, from, &(px_xml_handlers){start_sheet, NULL}, sheet, error));
    if (sheet->id.length == 0)
        return PROFFX_OK;
    PX_TRY(follow(book, (relation){from, px_buffer_text(&sheet->id), NULL, &book->sheet_part}, error));
    if (book->sheet_part.length == 0)
        return px_fail_at(error, PROFFX_ERROR_INPUT, book->file, 0,
                          "the workbook does not say which part holds its sheet '%.100s'. " PX_DAMAGE_ADVICE,
                          sheet->name);
    return follow(book, (relation){from, NULL, "/sharedStrings", &book->strings_part}, error);
}

proffx_status px_book_locate(px_book *book, const char *usual_sheet, const px_named_area *names, size_t count,
                             px_area *areas, proffx_error *error) {
    naming state = {book, names, count, 0, calloc(count, sizeof(px_buffer))};
    if (!state.references)
        return px_no_memory(error);
    proffx_status status = read_names(&state, usual_sheet, areas, error);
    sheet_search sheet = {.name = px_buffer_text(&book->sheet_name)};
    if (status == PROFFX_OK)
        status = find_parts(book, &sheet, error);
    for (size_t i = 0; i < count; i++)
        px_buffer_clear(&state.references[i]);
    free(state.references);
    px_buffer_clear(&sheet.id);
    return status;
}

void px_book_close(px_book *book) {
    px_zip_close(&book->zip);
    px_buffer_clear(&book->main_part);
    px_buffer_clear(&book->sheet_part);
    px_buffer_clear(&book->strings_part);
    px_buffer_clear(&book->sheet_name);
}
