#include "catalog/kept.h"

#include "catalog/private.h"
#include "sql/catalog/kept.sql.h"

int catalog_has_tables(Db *db, int64_t *has_tables) {
    return db_integer(db, &SQL_HAS_TABLE, NO_ARGS, has_tables);
}

static int list_kept(void *db, const char *dialect, Arena *arena, Buffer *descriptions) {
    int64_t has_tables;
    TRY(catalog_has_tables(db, &has_tables));
    if (!has_tables)
        return IRDB_OK;
    Query query = db_query(db, &SQL_KEPT_DESCRIPTIONS, ARGS(dialect));
    while (query_next(&query)) {
        const char *path = arena_string(arena, query_text(&query, 0));
        const char *text = query_text(&query, 1);
        size_t length = query_length(&query, 1);
        text = arena_text(arena, text, length);
        BUFFER_PUSH(descriptions, Description, dialect, path, text, length);
        descriptions->failed |= !path || !text;
    }
    TRY(query_end(&query));
    return buffer_status(descriptions);
}

int catalog_use_database(Context *context, Db *db, const char *folders) {
    if (!folders && !(folders = default_dialect_folders(&context->arena)))
        return IRDB_NOMEM;
    return catalog_set_store(context, (DescriptionStore){list_kept, db, folders});
}

int keep_descriptions(Db *db, const DialectDef *dialect) {
    const Buffer *added = &((const Dialect *)dialect)->added;
    for (size_t i = 0; i < BUFFER_COUNT(added, Description); i++) {
        const Description *each = &BUFFER_ITEMS(added, Description)[i];
        TRY(db_run(db, &SQL_KEEP_DESCRIPTION,
                   ARGS(dialect->name, (int64_t)i, each->path, each->text)));
    }
    return IRDB_OK;
}
