/* Texts that differ only in how they were printed. A dialect's attribute inside another loses its
 * name where it is not an alias, `distinct` numbers start again in each print, and large constants
 * may be elided. */
#include "ir/merge/private.h"
#include "model/text.h"

static const char DISTINCT[] = "distinct[";
static const char ELIDED[] = "dense_resource<__elided__>";

/* Steps over the marks around an alias in the template of a held op. */
static const char *skip_alias_marks(const char *text) {
    static const char *const MARKS[] = {"${alias}", "${end}"};
    for (size_t i = 0; *text == '$' && i < COUNT_OF(MARKS); i++)
        if (starts_with(text, MARKS[i]))
            return skip_alias_marks(text + strlen(MARKS[i]));
    return text;
}

/* Steps over the `#dialect.name` of `#dialect.name<`. */
static const char *skip_name(const char *text) {
    const char *end = *text == '#' || *text == '!' ? skip_suffix(text + 1) : text;
    return *end == '<' ? end : text;
}

uint64_t spelling_hash(const char *text) {
    uint64_t hash = hash_bytes(text, (size_t)(skip_name(text) - text));
    while (*(text = skip_name(skip_alias_marks(text)))) {
        hash = hash_combine(hash, (unsigned char)*text);
        bool is_numbered = *text == 'd' && starts_with(text, DISTINCT);
        text += is_numbered ? strcspn(text, "]") : 1;
    }
    return hash;
}

/* The end of the `dense<...>`, or the like, at `text`; or NULL. */
static const char *skip_elements(const char *text) {
    if (!starts_with(text, "dense<") && !starts_with(text, "dense_resource<") &&
        !starts_with(text, "sparse<"))
        return NULL;
    return skip_brackets(strchr(text, '<'), text + strlen(text));
}

bool spelling_is_same(const char *old, const char *text) {
    for (bool is_inside = false; old != text; is_inside = true) {
        old = skip_alias_marks(old);
        text = skip_alias_marks(text);
        if (is_inside && (*old == '<' || *text == '<')) {
            old = skip_name(old);
            text = skip_name(text);
        }
        const char *data_end =
            *text == 'd' && starts_with(text, ELIDED) ? skip_elements(old) : NULL;
        if (!data_end && (*old != *text || !*old))
            return *old == *text;
        old = data_end ? data_end : old + 1;
        text += data_end ? strlen(ELIDED) : 1;
    }
    return true;
}

/* ---- Keeping what is stored ---- */

static int keep_attributes(Context *context, const Op *old, Op *op, Buffer *entries) {
    bool is_kept = false;
    buffer_truncate(entries, 0);
    for (int i = 0; i < op->attributes->count; i++) {
        NamedAttribute entry = op->attributes->entries[i];
        Attribute *was = attribute_set_get(old->attributes, entry.name);
        if (was && was != entry.value && spelling_is_same(was->text, entry.value->text)) {
            entry.value = was;
            is_kept = true;
        }
        buffer_append(entries, &entry, sizeof entry);
    }
    TRY(buffer_status(entries));
    return is_kept ? attribute_set_from_entries(context, BUFFER_ITEMS(entries, NamedAttribute),
                                                op->attributes->count, &op->attributes)
                   : IRDB_OK;
}

static void keep_location(Location old, Location *location) {
    if (old.detail && location->detail &&
        spelling_is_same(old.detail->text, location->detail->text))
        *location = old;
}

static void keep_values(const TreeIndex *before, const char *text_name, Value **values, int count,
                        bool is_op_same) {
    for (int i = 0; i < count; i++) {
        const Value *old = idmap_get(&before->values, values[i]->id);
        if (!old)
            continue;
        keep_location(old->location, &values[i]->location);
        const char *file = values[i]->location.place.file;
        if (file && !strcmp(file, text_name)) /* its op's syntax has no place for a location */
            values[i]->location = old->location;
        if (type_is_known(values[i]->type)
                ? spelling_is_same(old->type->text, values[i]->type->text)
                : is_op_same)
            values[i]->type = old->type;
    }
}

static int keep_spellings(Context *context, Revision *revision, const char *text_name,
                          TreeIndex *before, Buffer *entries) {
    TRY(tree_index(revision->before, before));
    for (Op *op = revision->after; op; op = op_following(op, revision->after)) {
        const Op *old = idmap_get(&before->ops, op->id);
        if (!old)
            continue;
        revision->changed_forms += op_is_written(old) != op_is_written(op);
        if (op->attributes && op->attributes != old->attributes)
            TRY(keep_attributes(context, old, op, entries));
        keep_location(old->location, &op->location);
        bool is_same = op->attributes == old->attributes;
        keep_values(before, text_name, op->results, op->result_count, is_same);
        for (int i = 0; i < op->region_count; i++)
            for (Block *block = op->regions[i].first; block; block = block->next)
                keep_values(before, text_name, block->arguments, block->argument_count, is_same);
    }
    return IRDB_OK;
}

int revision_keep_spellings(Context *context, Revision *revision, const char *text_name) {
    TreeIndex before = {0};
    Buffer entries = {0};
    int status = keep_spellings(context, revision, text_name, &before, &entries);
    tree_index_free(&before);
    buffer_free(&entries);
    return status;
}
