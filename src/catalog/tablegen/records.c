/* The records of a dump, each fetched from the scratch database when it is first asked for. */
#include "catalog/tablegen/private.h"

#include "sql/catalog/tablegen/records.sql.h"

const Item *next_item(const Record *record, const char *field, const Item *previous) {
    if (!record)
        return NULL;
    for (const Item *item = previous ? previous + 1 : record->items; item->field; item++) {
        if (!strcmp(item->field, field))
            return item;
    }
    return NULL;
}

const char *text_of(const Record *record, const char *field) {
    const Item *item = next_item(record, field, NULL);
    return item ? item->text : "";
}

bool is_set(const Record *record, const char *bit) {
    return !strcmp(text_of(record, bit), "1");
}

bool is_a(const Record *record, const char *class) {
    FOR_EACH_ITEM (item, record, "!superclasses") {
        if (!strcmp(item->text, class))
            return true;
    }
    return false;
}

static int fetch_items(Importer *importer, const char *name) {
    Arena *arena = &importer->arena;
    buffer_truncate(&importer->items, 0);
    Query query = db_query(&importer->db, &SQL_ITEMS, ARGS(name));
    while (query_next(&query)) {
        Item item = {arena_string(arena, query_text(&query, 0)),
                     arena_string(arena, query_text(&query, 1)),
                     arena_string(arena, query_text(&query, 2)), query_int(&query, 3)};
        buffer_append(&importer->items, &item, sizeof item);
        if (!item.field || !item.label || !item.text)
            query.status = IRDB_NOMEM;
    }
    TRY(query_end(&query));
    BUFFER_PUSH(&importer->items, Item, .field = NULL);
    return buffer_status(&importer->items);
}

const Record *record_named(Importer *importer, const char *name) {
    Context *context = importer->context;
    Record *record = map_get(&importer->records, name, strlen(name));
    if (record)
        return record;
    require(context, fetch_items(importer, name));
    record = NEW(context, &importer->arena, Record, 1);
    record->name = text(importer, "%s", name);
    record->items = COPY(context, &importer->arena, Item, importer->items.data,
                         BUFFER_COUNT(&importer->items, Item));
    require(context, map_put(&importer->records, record->name, strlen(name), record));
    return record;
}

const Record *record_of(Importer *importer, const Item *item) {
    return item && item->is_record ? record_named(importer, item->text) : NULL;
}

const Record *record_at(Importer *importer, const Record *record, const char *field) {
    return record_of(importer, next_item(record, field, NULL));
}

const Record *record_of_class(Importer *importer, const char *cpp) {
    if (!cpp)
        return NULL;
    const char *path = compact(importer, cpp);
    const char *colon = strrchr(path, ':');
    buffer_truncate(&importer->items, 0);
    require(importer->context,
            db_text(&importer->db, &SQL_RECORD_OF_CLASS,
                    ARGS(colon ? colon + 1 : path, path, importer->dialect), &importer->items));
    return importer->items.length
               ? record_named(importer, text(importer, "%s", importer->items.data))
               : NULL;
}

const char *dialect_of(Importer *importer, const Record *record) {
    return text_of(record_at(importer, record, is_a(record, "Op") ? "opDialect" : "dialect"),
                   "name");
}
