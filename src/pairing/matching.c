#include "pairing/matching.h"

#include "base/memory.h"
#include "query/ask/query.h"
#include "query/evaluate/grouping.h"

#include <string.h>

/* A region of one job. Those with equal `key` and `match` are paired. */
typedef struct member {
    px_region own, key;
    size_t match; /* which of the query's matches gave the key, from 1 */
    size_t job, row;
    bool selected;
} member;

typedef struct members {
    member *items;
    size_t count;
} members;

static bool has_column(const px_summary *job, const char *name) {
    return proffx_table_find_column(job->job, name) != PROFFX_NO_COLUMN;
}

/* Beside a job without numbers, they are shown only if some label needs them. */
static void choose_keys(px_matching *matching) {
    bool unnumbered = false, repeated = false;
    for (const px_summary *job = matching->jobs; job < matching->jobs + matching->job_count; job++) {
        matching->numbered |= has_column(job, "region_number");
        matching->spawned |= has_column(job, "spawn");
        unnumbered |= !has_column(job, "region_number");
        repeated |= proffx_table_dictionary_size(job->job, 0) < job->job->row_count;
    }
    matching->numbered &= !unnumbered || repeated;
}

static bool list_members(const px_matching *matching, members *all) {
    size_t total = 0;
    for (size_t job = 0; job < matching->job_count; job++)
        total += matching->jobs[job].job->row_count;
    all->items = px_array(total, sizeof *all->items);
    for (size_t job = 0; all->items && job < matching->job_count; job++) {
        for (size_t row = 0; row < matching->jobs[job].job->row_count; row++) {
            px_region own = px_region_at(matching->jobs[job].job, row);
            all->items[all->count++] = (member){.own = own, .key = own, .job = job, .row = row};
        }
    }
    return all->items != NULL;
}

static int compare_labels(const void *a, const void *b) {
    const member *x = a, *y = b;
    int order = strcmp(x->own.name, y->own.name);
    return order ? order : PX_ORDER(x->job, y->job);
}

/* Returns the first member of the next label. */
static member *pair_label(member *first, const member *end) {
    member *next = first + 1;
    bool single = true;
    for (; next < end && strcmp(next->own.name, first->own.name) == 0; next++)
        single &= next->job != next[-1].job || next->own.number == next[-1].own.number;
    for (member *each = first; single && each < next; each++)
        each->key.number = first->own.number;
    return next;
}

static void pair_labels(members all) {
    px_sort(all.items, all.count, sizeof *all.items, compare_labels);
    for (member *next = all.items; next < all.items + all.count;)
        next = pair_label(next, all.items + all.count);
}

/* What a label, with or without its number, names in one job. */
typedef struct named {
    const char *pattern;
    size_t job;
    const member *first; /* NULL if nothing */
    bool single;         /* it has one number */
} named;

static bool is_named(const named *name, const member *each) {
    return each->job == name->job &&
           px_region_matches(name->pattern, each->own.name, each->own.number, false);
}

static named look_up(members all, const char *pattern, size_t job) {
    named name = {pattern, job, NULL, true};
    for (const member *each = all.items; each < all.items + all.count; each++) {
        if (!is_named(&name, each))
            continue;
        name.first = name.first ? name.first : each;
        name.single &= each->own.number == name.first->own.number;
    }
    return name;
}

/* A label with several numbers is only renamed, and pairs number by number. */
static proffx_status rename_as(members all, const named *name, const named *old, size_t match,
                               proffx_error *error) {
    for (member *each = all.items; each < all.items + all.count; each++) {
        if (!is_named(name, each))
            continue;
        if (each->match)
            return px_fail(error, PROFFX_ERROR_QUERY, "'%.200s' is in two matches; a region has one partner",
                           name->pattern);
        each->match = match;
        each->key.name = old->first->own.name;
        each->key.number = old->single && name->single ? old->first->own.number : each->own.number;
    }
    return PROFFX_OK;
}

static proffx_status refuse_match(const char *pattern, const px_summary *job, proffx_error *error) {
    return px_fail(error, PROFFX_ERROR_QUERY,
                   "cannot match '%.200s': %.300s has no such region; 'proffx list regions' shows its labels",
                   pattern, job->name);
}

static proffx_status apply_match(const px_matching *matching, members all, const named *old,
                                 const char *new_pattern, size_t match, proffx_error *error) {
    bool found = false;
    PX_TRY(rename_as(all, old, old, match, error));
    for (size_t job = 1; job < matching->job_count; job++) {
        named name = look_up(all, new_pattern, job);
        found |= name.first != NULL;
        name = name.first ? name : look_up(all, old->pattern, job);
        PX_TRY(rename_as(all, &name, old, match, error));
    }
    return found ? PROFFX_OK : refuse_match(new_pattern, &matching->jobs[matching->job_count - 1], error);
}

/* A label may hold '=', so `text` is cut at the first one that leaves a region of the first job. */
static proffx_status read_match(const px_matching *matching, members all, char *text, size_t match,
                                proffx_error *error) {
    for (char *sign = strchr(text, '='); sign; sign = strchr(sign + 1, '=')) {
        *sign = '\0';
        named old = look_up(all, text, 0);
        if (old.first)
            return apply_match(matching, all, &old, sign + 1, match, error);
        *sign = '=';
    }
    text[strcspn(text, "=")] = '\0';
    return refuse_match(text, matching->jobs, error);
}

static proffx_status apply_matches(const px_matching *matching, members all, const px_strings *matches,
                                   proffx_error *error) {
    for (size_t i = 0; i < matches->count; i++) {
        px_buffer text = {0};
        px_buffer_put(&text, matches->items[i].text);
        proffx_status status =
            text.failed ? px_no_memory(error) : read_match(matching, all, text.bytes, i + 1, error);
        px_buffer_clear(&text);
        PX_TRY(status);
    }
    return PROFFX_OK;
}

/* Uses `matching->regions` as room for the names that the patterns choose from. */
static proffx_status select_members(const px_matching *matching, members all, const px_strings *patterns,
                                    proffx_error *error) {
    px_region *names = matching->regions;
    for (size_t i = 0; i < all.count; i++)
        names[i] = all.items[i].own;
    size_t count = px_sort_distinct(names, all.count, sizeof *names, px_compare_regions);
    PX_TRY(px_select_regions(names, &count, matching->numbered, patterns, error));
    for (member *each = all.items; each < all.items + all.count; each++)
        each->selected = bsearch(&each->own, names, count, sizeof *names, px_compare_regions) != NULL;
    return PROFFX_OK;
}

static int compare_keys(const void *a, const void *b) {
    const member *x = a, *y = b;
    int order = px_region_compare(&x->key, &y->key);
    return order ? order : PX_ORDER(y->match, x->match);
}

static bool add_region(px_matching *matching, size_t *capacity, const member *first, const member *end) {
    if (!PX_RESERVE(matching->rows, *capacity, (matching->count + 1) * matching->job_count))
        return false;
    size_t *rows = matching->rows + matching->count * matching->job_count;
    for (size_t job = 0; job < matching->job_count; job++)
        rows[job] = PX_ABSENT;
    for (const member *each = first; each < end; each++)
        rows[each->job] = each->row;
    matching->regions[matching->count++] = first->key;
    return true;
}

static bool unite(px_matching *matching, members all) {
    size_t capacity = 0;
    px_sort(all.items, all.count, sizeof *all.items, compare_keys);
    for (const member *first = all.items, *next = first; first < all.items + all.count; first = next) {
        bool selected = false;
        for (; next < all.items + all.count && compare_keys(first, next) == 0; next++)
            selected |= next->selected;
        if (selected && !add_region(matching, &capacity, first, next))
            return false;
    }
    return true;
}

static proffx_status match(px_matching *matching, members *all, const proffx_query *query,
                           proffx_error *error) {
    if (list_members(matching, all))
        matching->regions = px_array(all->count, sizeof *matching->regions);
    if (!matching->regions)
        return px_no_memory(error);
    choose_keys(matching);
    pair_labels(*all);
    PX_TRY(apply_matches(matching, *all, &query->matches, error));
    PX_TRY(select_members(matching, *all, &query->regions, error));
    for (size_t i = 0; query->only_matched && i < all->count; i++)
        all->items[i].selected &= all->items[i].match != 0;
    return unite(matching, *all) ? PROFFX_OK : px_no_memory(error);
}

proffx_status px_match_regions(px_matching *matching, const px_summary *jobs, size_t job_count,
                               const proffx_query *query, proffx_error *error) {
    members all = {0};
    *matching = (px_matching){.jobs = jobs, .job_count = job_count};
    proffx_status status = match(matching, &all, query, error);
    free(all.items);
    return status;
}

void px_matching_clear(px_matching *matching) {
    free(matching->regions);
    free(matching->rows);
    *matching = (px_matching){0};
}

size_t px_matched_row(const px_matching *matching, size_t region, size_t job) {
    return matching->rows[region * matching->job_count + job];
}

double px_matched_cell(const px_matching *matching, size_t region, size_t job, const char *name) {
    return px_cell(matching->jobs[job].job, name, px_matched_row(matching, region, job));
}

void px_say_other_name(const px_matching *matching, size_t region, size_t job, px_buffer *text) {
    size_t row = px_matched_row(matching, region, job);
    const px_region *key = &matching->regions[region];
    px_region own = row == PX_ABSENT ? *key : px_region_at(matching->jobs[job].job, row);
    bool numbered = matching->numbered && has_column(&matching->jobs[job], "region_number");
    if (strcmp(own.name, key->name) == 0 && (!numbered || own.number == key->number))
        return;
    px_buffer_put(text, own.name);
    if (numbered)
        px_buffer_printf(text, ":%lld", (long long)own.number);
}

unsigned px_matched_variant(const px_matching *matching) {
    return (matching->numbered ? PX_IF_NUMBERED : 0) | (matching->spawned ? PX_IF_SPAWNED : 0);
}

void px_add_matched_row(const px_matching *matching, size_t region, proffx_table *table) {
    const px_region *which = &matching->regions[region];
    px_add_row(table);
    px_set_region(table, which->name, which->number, which->spawn);
}
