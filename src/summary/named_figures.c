#include "summary/named_figures.h"

#include "query/bind/binder.h"

static proffx_status is_of_any_cpu(const char *name, bool *found, proffx_error *error) {
    proffx_status status = PROFFX_OK;
    for (size_t i = 0; status == PROFFX_OK && !*found && proffx_cpu_name(i); i++) {
        px_catalog other = {0};
        status = px_catalog_load(&other, proffx_cpu_name(i), NULL, error);
        *found = status == PROFFX_OK && px_catalog_find(&other, name);
        px_catalog_clear(&other);
    }
    return status;
}

static proffx_status refuse(const px_mention *mention, const px_catalog *catalog, proffx_error *error) {
    char close[320];
    px_catalog_suggest(catalog, mention->figure, close, sizeof close);
    return px_fail_at(error, PROFFX_ERROR_INPUT, mention->file, 0,
                      "'%.100s': '%.100s' is no metric, counter, constant, fact or earlier term%s%s%s",
                      mention->entry, mention->figure, *close ? "; did you mean " : "", close,
                      *close ? "?" : "");
}

proffx_status px_check_named_figures(const px_playbook *book, const px_catalog *catalog,
                                     proffx_error *error) {
    for (size_t i = 0; i < book->mention_count; i++) {
        const px_mention *mention = &book->mentions[i];
        bool found = !px_suits_family(mention->family, catalog->family.name) ||
                     px_is_built_in(catalog, mention->figure);
        if (!mention->family)
            PX_TRY(is_of_any_cpu(mention->figure, &found, error));
        if (!found)
            return refuse(mention, catalog, error);
    }
    return PROFFX_OK;
}
