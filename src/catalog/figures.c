/* The figures of text reports, from data/figures/printed.json. */
#include "catalog/catalog.h"

#include "base/text.h"
#include "catalog/document.h"

static px_reported read_figure(px_keeper *keeper, const cJSON *entry) {
    const char *name = px_keep_member(keeper, entry, "name", "");
    return (px_reported){.name = name,
                         .unit = px_keep_member(keeper, entry, "unit", ""),
                         .group = px_keep_member(keeper, entry, "group", ""),
                         .description = px_keep_member(keeper, entry, "description", ""),
                         .field = px_keep_member(keeper, entry, "same_as", name),
                         .from_fapp = px_keep_member(keeper, entry, "from_fapp", ""),
                         .better = px_better_named(px_json_text(entry, "better", "")),
                         .added_rate = px_json_flag(entry, "added_rate"),
                         .chip_wide = px_json_flag(entry, "chip_wide")};
}

proffx_status px_catalog_add_figures(px_catalog *catalog, proffx_error *error) {
    px_keeper keeper = {.texts = &catalog->texts};
    cJSON *document;
    PX_TRY(px_document_open("printed", &document, error));
    catalog->figures = px_keep_room(&keeper, document, "figures", sizeof *catalog->figures);
    PX_JSON_EACH (entry, catalog->figures ? document : NULL, "figures")
        catalog->figures[catalog->figure_count++] = read_figure(&keeper, entry);
    cJSON_Delete(document);
    return px_keeper_status(&keeper, error);
}

const px_reported *px_catalog_find_figure(const px_catalog *catalog, const char *name) {
    for (size_t i = 0; i < catalog->figure_count; i++)
        if (px_text_equal_nocase(name, catalog->figures[i].name))
            return &catalog->figures[i];
    return NULL;
}
