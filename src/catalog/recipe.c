#include "catalog/recipe.h"

#include "base/text.h"
#include "catalog/document.h"

/* The templates under data/plans. The first is that of bare commands, which every family has. */
extern const px_embedded px_templates[];

static const px_embedded *find_template(const char *script) {
    const px_embedded *file = px_templates;
    while (script && file->name && !px_text_equal_nocase(file->name, script))
        file++;
    return file->name ? file : NULL;
}

static px_commands read_commands(px_keeper *keeper, const cJSON *entry, const px_family *family) {
    const char *convert = px_keep_member(keeper, entry, "convert", family->run_texts[PX_RUN_CONVERT]);
    return (px_commands){
        .file = px_keep_member(keeper, entry, "file", family->run_texts[PX_RUN_FILE]),
        .folder = px_keep_member(keeper, entry, "folder", ""),
        .measure = px_keep_member(keeper, entry, "measure", family->run_texts[PX_RUN_MEASURE]),
        .convert = convert,
        .convert_without_mpi = px_keep_member(keeper, entry, "convert_without_mpi", convert)};
}

/* `entry` is the script's, and `own` the tool's: for fapp they are the same. */
static void read_recipe(px_keeper *keeper, const cJSON *entry, const cJSON *own, const px_family *family,
                        px_recipe *recipe) {
    const cJSON *shape = px_json_member(entry, "shape"), *sampling = px_json_member(own, "sampling");
    recipe->note = px_keep_member(keeper, entry, "note", "");
    recipe->prepare = px_keep_member(keeper, own, "prepare", "");
    recipe->whole_report = px_keep_member(keeper, own, "whole_report", "");
    recipe->program = px_keep_member(keeper, own, "program", "mpiexec ./a.out");
    recipe->counters = read_commands(keeper, px_json_member(own, "counters"), family);
    recipe->sampling = read_commands(keeper, sampling, family);
    recipe->can_sample = sampling != NULL;
    recipe->most_small_nodes = (size_t)px_json_number(entry, "most_small_nodes", 0);
    recipe->boost_mhz = px_json_number(entry, "boost_mhz", 0);
    recipe->shape = (px_job_shape){(size_t)px_json_number(shape, "nodes", 1),
                                   (size_t)px_json_number(shape, "processes", 1),
                                   (size_t)px_json_number(shape, "threads", 1)};
}

proffx_status px_recipe_load(px_recipe *recipe, const px_family *family, const char *script, const char *tool,
                             proffx_error *error) {
    const px_embedded *file = find_template(script);
    *recipe = (px_recipe){0};
    if (!file)
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "unknown script '%.60s'; choose pjm or plain", script);
    cJSON *document;
    PX_TRY(px_document_open("plans", &document, error));
    const cJSON *scripts = document->child;
    while (scripts && !(cJSON_IsObject(scripts) && px_suits_family(scripts->string, family->name)))
        scripts = scripts->next;
    const cJSON *entry = px_json_member(scripts, file->name);
    const cJSON *own = tool ? px_json_member(entry, tool) : entry;
    bool fits = own || (file == px_templates && !tool);
    px_keeper keeper = {.texts = &recipe->texts};
    recipe->script = file->text;
    recipe->nothing = px_keep_member(&keeper, document, "nothing", "");
    recipe->sampling_note = px_keep_member(&keeper, scripts, "sampling_note", "");
    read_recipe(&keeper, entry, own, family, recipe);
    cJSON_Delete(document);
    if (!fits && tool)
        return px_fail(error, PROFFX_ERROR_QUERY, "%s cannot count the events of %s; leave out --tool", tool,
                       family->title);
    return fits ? px_keeper_status(&keeper, error)
                : px_fail(error, PROFFX_ERROR_QUERY,
                          "there is no %s script for %s; without --script, plan gives the lines for your own",
                          file->name, family->title);
}

void px_recipe_clear(px_recipe *recipe) {
    px_strings_clear(&recipe->texts);
}
