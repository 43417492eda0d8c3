#include "catalog/kept.h"

#include "catalog/private.h"
#include "sql/catalog/kept.sql.h"

int list_dialect_names(Db *db, Context *context, const Sql *sql, Args args, Buffer *names) {
    Query query = db_query(db, sql, args);
    while (query_next(&query)) {
        const char *text = query_text(&query, 0);
        const char *name = context_string(context, text, strlen(text));
        BUFFER_PUSH(names, const char *, name);
        names->failed |= !name;
    }
    TRY(query_end(&query));
    return buffer_status(names);
}

/* A blank file lacks the table, and so does one of format 1. */
static int has_table(Db *db, int64_t *has_it) {
    return db_integer(db, &SQL_HAS_TABLE, NO_ARGS, has_it);
}

static int list_kept(void *db, const char *dialect, Arena *arena, Buffer *descriptions) {
    int64_t can_keep;
    TRY(has_table(db, &can_keep));
    if (!can_keep)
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

int drop_descriptions(Db *db, const char *dialect) {
    return db_run(db, &SQL_DROP_DESCRIPTIONS, ARGS(dialect));
}

int catalog_list_kept(Db *db, Context *context, Buffer *names) {
    int64_t can_keep;
    TRY(has_table(db, &can_keep));
    return can_keep ? list_dialect_names(db, context, &SQL_KEPT_DIALECTS, NO_ARGS, names) : IRDB_OK;
}

void catalog_prefer_installed(Context *context) {
    context->catalog->prefers_installed = context->catalog->has_compared = true;
}

static int warn_unless_kept(Db *db, const Buffer *installed) {
    for (size_t i = 0; i < BUFFER_COUNT(installed, Description); i++) {
        const Description *each = &BUFFER_ITEMS(installed, Description)[i];
        int64_t is_kept;
        TRY(db_integer(db, &SQL_IS_KEPT, ARGS(each->dialect, each->text), &is_kept));
        if (is_kept)
            continue;
        diagnose(db->diagnostics, IRDB_WARNING, NOWHERE,
                 "the database keeps its own description of '%s', so '%s' is not used; `irdb "
                 "dialect reread` takes it in",
                 each->dialect, each->path);
        break;
    }
    return IRDB_OK;
}

int catalog_compare_kept(Db *db, Context *context) {
    if (context->catalog->has_compared)
        return IRDB_OK;
    context->catalog->has_compared = true;
    Buffer names = {0};
    Buffer installed = {0};
    int status = catalog_list_kept(db, context, &names);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&names, const char *); i++) {
        buffer_truncate(&installed, 0);
        status = catalog_list_installed(context, BUFFER_ITEMS(&names, const char *)[i], &installed);
        if (status == IRDB_OK)
            status = warn_unless_kept(db, &installed);
    }
    buffer_free(&names);
    buffer_free(&installed);
    return status;
}
