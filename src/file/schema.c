#include "file/schema.h"

#include "base/embedded.h"
#include "history/tracked.h"
#include "sql/file/schema.sql.h"

static void add_wanted(Schema *schema, const char *script) {
    for (SchemaObject object; schema_text_next(&script, &object);) {
        if (schema->purpose == FOR_WRITING || object.kind == OBJECT_TABLE ||
            object.kind == OBJECT_VIEW)
            buffer_append(&schema->wanted, &object, sizeof object);
    }
}

static void add_wanted_folder(Schema *schema, const char *folder) {
    for (const EmbeddedFile *file = NULL; (file = embedded_next(folder, file)) != NULL;)
        add_wanted(schema, file->text);
}

int schema_read(Schema *schema, Ir *ir, Purpose purpose) {
    *schema = (Schema){.ir = ir, .purpose = purpose};
    add_wanted_folder(schema, "schema/tables/");
    add_wanted_folder(schema, "schema/derived/");
    for (size_t table = 0; purpose == FOR_WRITING && table < TRACKED_TABLE_COUNT; table++) {
        const char *triggers;
        TRY(tracked_triggers(ir, table, &triggers));
        add_wanted(schema, triggers);
    }
    TRY(buffer_status(&schema->wanted));
    return schema_reread(schema);
}

static int add_stored(Schema *schema, Query *row) {
    Arena *arena = &schema->arena;
    StoredObject *object = ARENA_NEW(arena, StoredObject);
    const char *key = arena_string(arena, query_text(row, 1));
    if (!object || !key || !(object->type = arena_string(arena, query_text(row, 0))) ||
        !(object->name = arena_string(arena, query_text(row, 2))) ||
        !(object->sql = arena_string(arena, query_text(row, 3))))
        return IRDB_NOMEM;
    BUFFER_PUSH(&schema->stored, StoredObject *, object);
    TRY(buffer_status(&schema->stored));
    bool is_trigger = !strcmp(object->type, "trigger");
    return map_put(is_trigger ? &schema->triggers : &schema->names, key, strlen(key), object);
}

static void forget_stored(Schema *schema) {
    buffer_free(&schema->stored);
    map_free(&schema->names);
    map_free(&schema->triggers);
    arena_free(&schema->arena);
}

int schema_reread(Schema *schema) {
    forget_stored(schema);
    Query query =
        db_query(&schema->ir->db, &SQL_STORED_OBJECTS, ARGS(schema->purpose == FOR_WRITING));
    while (query_next(&query))
        query.status = add_stored(schema, &query);
    TRY(query_end(&query));
    for (size_t i = 0; i < schema_wanted_count(schema); i++) {
        StoredObject *stored = schema_find(schema, schema_wanted(schema, i));
        if (stored)
            stored->is_wanted = true;
    }
    return IRDB_OK;
}

void schema_free(Schema *schema) {
    forget_stored(schema);
    buffer_free(&schema->wanted);
}

StoredObject *schema_find(const Schema *schema, const SchemaObject *wanted) {
    const Map *names = wanted->kind == OBJECT_TRIGGER ? &schema->triggers : &schema->names;
    return map_get(names, wanted->name.text, wanted->name.length);
}

bool schema_has(const Schema *schema, const SchemaObject *wanted) {
    const StoredObject *stored = schema_find(schema, wanted);
    return stored && schema_text_defines(stored->sql, wanted);
}

static const StoredObject *find_other_trigger(const Schema *schema) {
    for (size_t i = 0; i < BUFFER_COUNT(&schema->stored, StoredObject *); i++) {
        const StoredObject *stored = BUFFER_ITEMS(&schema->stored, StoredObject *)[i];
        if (!stored->is_wanted && !strcmp(stored->type, "trigger"))
            return stored;
    }
    return NULL;
}

bool schema_is_current(const Schema *schema) {
    for (size_t i = 0; i < schema_wanted_count(schema); i++) {
        if (!schema_has(schema, schema_wanted(schema, i)))
            return false;
    }
    return !find_other_trigger(schema);
}

int schema_fail_on_table(const Schema *schema, SqlSpan name) {
    return FAIL_WITH(IRDB_CORRUPT, schema->ir->diagnostics, NOWHERE,
                     "'%s' is damaged: its table %.*s has been dropped or altered",
                     schema->ir->db.path, (int)name.length, name.text);
}

int schema_check_tables(const Schema *schema) {
    for (size_t i = 0; i < schema_wanted_count(schema); i++) {
        const SchemaObject *wanted = schema_wanted(schema, i);
        if (wanted->kind == OBJECT_TABLE && !schema_has(schema, wanted))
            return schema_fail_on_table(schema, wanted->name);
    }
    return IRDB_OK;
}

int schema_refuse_other_triggers(const Schema *schema) {
    const StoredObject *other = find_other_trigger(schema);
    if (other)
        return FAIL_WITH(IRDB_CORRUPT, schema->ir->diagnostics, NOWHERE,
                         "'%s' has a trigger that is not irdb's, '%s'; drop it",
                         schema->ir->db.path, other->name);
    return IRDB_OK;
}

int schema_is_own(const Schema *schema, const char *type, SqlSpan name, bool *is_own) {
    int64_t is_listed;
    TRY(db_integer(&schema->ir->db, &SQL_IS_OWN, ARGS(type, arg_bytes(name.text, name.length)),
                   &is_listed));
    *is_own = is_listed;
    return IRDB_OK;
}

int schema_record_own(const Schema *schema, const char *type, SqlSpan name) {
    return db_run(&schema->ir->db, &SQL_RECORD_OWN, ARGS(type, arg_bytes(name.text, name.length)));
}

int schema_record_wanted(const Schema *schema) {
    TRY(db_run(&schema->ir->db, &SQL_FORGET_OWN, NO_ARGS));
    for (size_t i = 0; i < schema_wanted_count(schema); i++) {
        const SchemaObject *wanted = schema_wanted(schema, i);
        TRY(schema_record_own(schema, object_kind_name(wanted->kind), wanted->name));
    }
    return IRDB_OK;
}
