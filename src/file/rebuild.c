#include "file/rebuild.h"

#include "sql/file/rebuild.sql.h"

static int run_text(Schema *schema, const char *text, size_t length) {
    const char *script = arena_text(&schema->arena, text, length);
    return script ? db_script(&schema->ir->db, script) : IRDB_NOMEM;
}

/* Runs the statement that a query spells. */
static int run_spelt(Db *db, const Sql *sql, Args args) {
    Buffer statement = {0};
    int status = db_text(db, sql, args, &statement);
    if (status == IRDB_OK)
        status = db_script(db, buffer_text(&statement));
    buffer_free(&statement);
    return status;
}

static int drop(Db *db, const StoredObject *stored) {
    return run_spelt(db, &SQL_SPELL_DROP, ARGS(stored->type, stored->name));
}

static int move_aside(Db *db, const StoredObject *stored) {
    Buffer suffix = {0};
    int status = db_text(db, &SQL_FREE_SUFFIX, ARGS(stored->name), &suffix);
    if (status == IRDB_OK)
        status = run_spelt(db, &SQL_SPELL_RENAME,
                           ARGS(stored->type, stored->name, suffix.data, stored->sql));
    if (status == IRDB_OK)
        diagnose(db->diagnostics, IRDB_WARNING, NOWHERE,
                 "irdb needs the name '%s', so the %s that has it in '%s' is called '%s%s' instead",
                 stored->name, stored->type, db->path, stored->name, suffix.data);
    buffer_free(&suffix);
    return status;
}

/* A table is never dropped here, as only it holds anything that can't be made again. */
static int is_disposable(const Schema *schema, const StoredObject *stored, bool *result) {
    TRY(schema_is_own(schema, stored->type, (SqlSpan){stored->name, strlen(stored->name)}, result));
    *result &= strcmp(stored->type, "table") != 0;
    return IRDB_OK;
}

static int free_name(Schema *schema, const SchemaObject *wanted) {
    const StoredObject *stored = schema_find(schema, wanted);
    bool may_drop = false;
    if (!stored)
        return IRDB_OK;
    TRY(is_disposable(schema, stored, &may_drop));
    return (may_drop ? drop : move_aside)(&schema->ir->db, stored);
}

int rebuild_table(Schema *schema, const SchemaObject *table) {
    const char *start = table->statement.text;
    const char *next = strstr(start, "\nCREATE TABLE ");
    TRY(free_name(schema, table));
    return run_text(schema, start, next ? (size_t)(next - start) : strlen(start));
}

static int drop_obsolete(Schema *schema) {
    for (size_t i = 0; i < BUFFER_COUNT(&schema->stored, StoredObject *); i++) {
        const StoredObject *stored = BUFFER_ITEMS(&schema->stored, StoredObject *)[i];
        bool is_obsolete = false;
        if (!stored->is_wanted)
            TRY(is_disposable(schema, stored, &is_obsolete));
        if (is_obsolete)
            TRY(drop(&schema->ir->db, stored));
    }
    return IRDB_OK;
}

static int warn_if_dropped(const Schema *schema, const SchemaObject *trigger) {
    bool was_there = false;
    if (!schema_find(schema, trigger))
        TRY(schema_is_own(schema, "trigger", trigger->name, &was_there));
    if (was_there)
        diagnose(schema->ir->diagnostics, IRDB_WARNING, NOWHERE,
                 "the trigger %.*s was dropped from '%s', so edits by other clients may have gone "
                 "unrecorded",
                 (int)trigger->name.length, trigger->name.text, schema->ir->db.path);
    return IRDB_OK;
}

static int rebuild_each(Schema *schema, ObjectKind kind) {
    for (size_t i = 0; i < schema_wanted_count(schema); i++) {
        const SchemaObject *wanted = schema_wanted(schema, i);
        if (wanted->kind != kind || schema_has(schema, wanted))
            continue;
        if (kind == OBJECT_TRIGGER)
            TRY(warn_if_dropped(schema, wanted));
        TRY(free_name(schema, wanted));
        TRY(run_text(schema, wanted->statement.text, wanted->statement.length));
    }
    return schema_reread(schema); /* a view takes its triggers with it */
}

int rebuild_derived(Schema *schema) {
    TRY(drop_obsolete(schema));
    if (!schema->ir->db.overlay)
        TRY(rebuild_each(schema, OBJECT_INDEX));
    TRY(rebuild_each(schema, OBJECT_VIEW));
    TRY(rebuild_each(schema, OBJECT_TRIGGER));
    return schema_record_wanted(schema);
}
