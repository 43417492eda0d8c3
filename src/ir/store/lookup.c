/* From row ids to types, attributes and locations. intern.c goes the other way. */
#include "ir/store/intern.h"

#include "sql/ir/store/lookup.sql.h"

#include <inttypes.h>

static int fail_missing(Ir *ir, const char *what, int64_t id) {
    return FAIL_WITH(IRDB_CORRUPT, ir->diagnostics, NOWHERE,
                     "the IR refers to %s %" PRId64 ", which does not exist", what, id);
}

int ir_type(Ir *ir, int64_t id, Type **type) {
    *type = id ? idmap_get(&ir->interned->types, id) : unknown_type(ir->context);
    if (*type)
        return IRDB_OK;
    Query query = db_query(&ir->db, &SQL_TYPE_TEXT, ARGS(id));
    if (query_next(&query)) {
        const char *text = query_text(&query, 0);
        query.status = type_from_text(ir->context, text, query_length(&query, 0), type);
    }
    TRY(query_end(&query));
    if (!*type)
        return fail_missing(ir, "type", id);
    TRY(intern_remember(ir, &(*type)->row, id));
    return idmap_put(&ir->interned->types, id, *type);
}

int ir_attribute(Ir *ir, int64_t id, Attribute **attribute) {
    *attribute = idmap_get(&ir->interned->attributes, id);
    if (*attribute)
        return IRDB_OK;
    Query query = db_query(&ir->db, &SQL_ATTRIBUTE_TEXT, ARGS(id));
    if (query_next(&query)) {
        const char *text = query_text(&query, 0);
        query.status = attribute_from_text(ir->context, text, query_length(&query, 0), attribute);
    }
    TRY(query_end(&query));
    if (!*attribute)
        return fail_missing(ir, "attribute", id);
    TRY(intern_remember(ir, &(*attribute)->row, id));
    return idmap_put(&ir->interned->attributes, id, *attribute);
}

/* With `symbols`, the names of symbols are made there. */
static int read_entries(Ir *ir, int64_t id, Context *symbols, Buffer *entries) {
    Query query =
        db_query(&ir->db, symbols ? &SQL_SET_ENTRIES_WITH_SYMBOLS : &SQL_SET_ENTRIES, ARGS(id));
    while (query_next(&query)) {
        const char *name = query_text(&query, 0);
        NamedAttribute entry = {context_string(ir->context, name, strlen(name)), NULL,
                                query_int(&query, 1) != 0};
        query.status = entry.name ? IRDB_OK : IRDB_NOMEM;
        if (entry.name && symbols && !query_is_null(&query, 3)) {
            const char *text = query_text(&query, 3);
            query.status =
                attribute_from_text(symbols, text, query_length(&query, 3), &entry.value);
        }
        /* The printer keeps what has an alias, as only a damaged name could. */
        if (query.status == IRDB_OK && (!entry.value || entry.value->has_aliases))
            query.status = ir_attribute(ir, query_integer(&query, 2), &entry.value);
        buffer_append(entries, &entry, sizeof entry);
    }
    TRY(query_end(&query));
    TRY(buffer_status(entries));
    return entries->length ? IRDB_OK : fail_missing(ir, "attribute set", id);
}

int ir_attribute_set(Ir *ir, int64_t id, AttributeSet **set) {
    *set = idmap_get(&ir->interned->sets, id);
    if (*set || !id)
        return IRDB_OK;
    Buffer entries = {0};
    int status = read_entries(ir, id, NULL, &entries);
    if (status == IRDB_OK)
        status = attribute_set_from_entries(ir->context, BUFFER_ITEMS(&entries, NamedAttribute),
                                            (int)BUFFER_COUNT(&entries, NamedAttribute), set);
    buffer_free(&entries);
    TRY(status);
    TRY(intern_remember(ir, &(*set)->row, id));
    return idmap_put(&ir->interned->sets, id, *set);
}

int ir_passing_attribute_set(Ir *ir, int64_t id, Context *symbols, Arena *arena,
                             AttributeSet **set) {
    Buffer entries = {0};
    int status = read_entries(ir, id, symbols, &entries);
    *set = status == IRDB_OK ? arena_alloc(arena, sizeof **set + entries.length) : NULL;
    if (*set) {
        (*set)->count = (int)BUFFER_COUNT(&entries, NamedAttribute);
        memcpy((*set)->entries, entries.data, entries.length);
    }
    buffer_free(&entries);
    return status == IRDB_OK && !*set ? IRDB_NOMEM : status;
}

int ir_location(Ir *ir, int64_t id, int line, int column, Location *location) {
    *location = (Location){0};
    if (!id)
        return IRDB_OK;
    Attribute *attribute;
    TRY(ir_attribute(ir, id, &attribute));
    if (attribute->kind == ATTRIBUTE_LOCATION) {
        *location = (Location){attribute->place, attribute};
        return IRDB_OK;
    }
    if (attribute->kind != ATTRIBUTE_STRING)
        return fail_missing(ir, "location", id);
    Interned *interned = ir->interned;
    if (id != interned->last_file_row) {
        const char *file = context_string(ir->context, attribute->string, attribute->string_length);
        if (!file)
            return IRDB_NOMEM;
        interned->last_file = file;
        interned->last_file_row = id;
    }
    location->place = (Place){interned->last_file, line, column};
    return IRDB_OK;
}
