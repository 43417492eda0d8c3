#include "file/migrate.h"

#include "base/embedded.h"
#include "file/rebuild.h"
#include "ir/store/facts.h"
#include "ir/store/frames.h"
#include "ir/store/intern.h"
#include "sql/file/migrate.sql.h"

/* ---- Tables ---- */

static SqlSpan name_in(Query *objects) {
    const char *name = query_text(objects, 1);
    return (SqlSpan){name, strlen(name)};
}

int migrate_check_format_1(const Schema *schema) {
    Query query = db_query(&schema->ir->db, &SQL_FORMAT_1_OBJECTS, NO_ARGS);
    while (query_next(&query) && !strcmp(query_text(&query, 0), "table")) {
        SchemaObject table = {.kind = OBJECT_TABLE, .name = name_in(&query)};
        const StoredObject *stored = schema_find(schema, &table);
        if (table.name.length && !(stored && starts_with(stored->sql, "CREATE TABLE ")))
            query.status = schema_fail_on_table(schema, table.name);
    }
    return query_end(&query);
}

static int record_format_1_objects(Schema *schema) {
    TRY(db_script(&schema->ir->db, embedded_next("schema/tables/file.sql", NULL)->text));
    TRY(schema_record_own(schema, "table",
                          (SqlSpan){"_schema_objects", strlen("_schema_objects")}));
    Query query = db_query(&schema->ir->db, &SQL_FORMAT_1_OBJECTS, NO_ARGS);
    while (query_next(&query))
        query.status = schema_record_own(schema, query_text(&query, 0), name_in(&query));
    return query_end(&query);
}

static int change_tables(Schema *schema) {
    TRY(db_script(&schema->ir->db, embedded_next("schema/migrations/1_to_2.sql", NULL)->text));
    TRY(schema_reread(schema));
    for (size_t i = 0; i < schema_wanted_count(schema); i++) {
        const SchemaObject *wanted = schema_wanted(schema, i);
        bool is_there = true;
        if (wanted->kind == OBJECT_TABLE)
            TRY(schema_is_own(schema, "table", wanted->name, &is_there));
        if (!is_there)
            TRY(rebuild_table(schema, wanted));
    }
    return IRDB_OK;
}

int migrate_tables(Schema *schema) {
    Db *db = &schema->ir->db;
    TRY(record_format_1_objects(schema));
    TRY(db_set_schema_writable(db, true));
    int status = change_tables(schema);
    TRY(db_set_schema_writable(db, false));
    TRY(status);
    TRY(db_script(db, SQL_RELOAD_SCHEMA.text));
    return schema_reread(schema);
}

/* ---- Rows ---- */

/* Calls `visit` for each id that `sql` selects. It may write the tables that they came from. */
static int for_each_id(Ir *ir, const Sql *sql, int (*visit)(Ir *ir, int64_t id)) {
    Buffer ids = {0};
    int status = db_ids(&ir->db, sql, NO_ARGS, &ids);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&ids, int64_t); i++)
        status = visit(ir, BUFFER_ITEMS(&ids, int64_t)[i]);
    buffer_free(&ids);
    return status;
}

static int add_dims(Ir *ir, int64_t id) {
    Type *type = NULL;
    TRY(ir_type(ir, id, &type));
    return ir_store_dims(ir, id, type);
}

/* Format 1 has dialects' types and attributes as they were written. */
static int respell_type(Ir *ir, int64_t id) {
    Type *type = NULL;
    TRY(ir_type(ir, id, &type));
    Arg text = arg_bytes(type->text, type->length);
    int64_t namesake = 0;
    TRY(db_integer(&ir->db, &SQL_TYPE_SPELT, ARGS(text), &namesake));
    if (namesake == id)
        return IRDB_OK;
    return db_run(&ir->db, &SQL_RESPELL_TYPE,
                  ARGS(id, text, arg_text(type->element ? type->element->text : NULL), namesake));
}

static int respell_attribute(Ir *ir, int64_t id) {
    Attribute *attribute = NULL;
    TRY(ir_attribute(ir, id, &attribute));
    int64_t hash = (int64_t)hash_bytes(attribute->text, attribute->length);
    return db_run(&ir->db, &SQL_RESPELL_ATTRIBUTE,
                  ARGS(id, hash, arg_bytes(attribute->text, attribute->length)));
}

/* It lacks the symbols inside them. */
static int add_symbol_refs(Ir *ir, int64_t id) {
    AttributeSet *set = NULL;
    TRY(ir_attribute_set(ir, id, &set));
    for (int i = 0; i < set->count; i++)
        TRY(ir_store_symbol_refs(ir, id, set->entries[i].name, set->entries[i].value));
    return IRDB_OK;
}

/* What the head of schema/migrations/1_to_2.sql forbids is forbidden here too. */
int migrate_rows(Ir *ir) {
    TRY(for_each_id(ir, &SQL_DIALECT_TYPES, respell_type));
    TRY(for_each_id(ir, &SQL_DIALECT_ATTRIBUTES, respell_attribute));
    TRY(for_each_id(ir, &SQL_SETS_WITH_INNER_SYMBOLS, add_symbol_refs));
    TRY(for_each_id(ir, &SQL_SHAPED_TYPES, add_dims));
    TRY(ir_store_missing_facts(ir));
    TRY(for_each_id(ir, &SQL_COMPOUND_LOCATIONS, ir_store_missing_frames));
    /* For the planner's statistics. A private copy does without new indexes. */
    return ir->db.overlay
               ? IRDB_OK
               : db_script(&ir->db, embedded_next("schema/tables/ir_indexes.sql", NULL)->text);
}
