/* Comparing the tables, indexes, views and triggers in a file with those of schema/. People may add
 * tables, columns, indexes and views of their own, but no triggers. */
#ifndef FILE_SCHEMA_H
#define FILE_SCHEMA_H

#include "db/text/schema_text.h"
#include "ir/ir.h"

/* Reading depends on tables and views; writing on indexes and triggers too. */
typedef enum Purpose { FOR_READING, FOR_WRITING } Purpose;

/* A row of the file's sqlite_schema. */
typedef struct StoredObject {
    const char *type, *name, *sql;
    bool is_wanted; /* schema/ has something of this name */
} StoredObject;

typedef struct Schema {
    Ir *ir;
    Purpose purpose;
    Buffer wanted;       /* of SchemaObject: what schema/ defines */
    Buffer stored;       /* of StoredObject *: what the file has */
    Map names, triggers; /* the same by name, in lower case; triggers have names of their own */
    Arena arena;
} Schema;

/* Reads both sides. schema_free() must follow, even after a failure. */
int schema_read(Schema *schema, Ir *ir, Purpose purpose);
/* Reads the file's side again, after it has been changed. */
int schema_reread(Schema *schema);
void schema_free(Schema *schema);

/* What the file has under the name of `wanted`, or NULL. */
StoredObject *schema_find(const Schema *schema, const SchemaObject *wanted);
/* Whether that is what schema/ defines. */
bool schema_has(const Schema *schema, const SchemaObject *wanted);
/* Whether that holds for everything, and the file has no other triggers. */
bool schema_is_current(const Schema *schema);

/* Fails unless each table is as schema/tables/ defines it. */
int schema_check_tables(const Schema *schema);
int schema_fail_on_table(const Schema *schema, SqlSpan name);
/* Fails if the file has a trigger that schema/ has not. */
int schema_refuse_other_triggers(const Schema *schema);

/* The file's record of what irdb has made in it, as opposed to the user. */
int schema_is_own(const Schema *schema, const char *type, SqlSpan name, bool *is_own);
int schema_record_own(const Schema *schema, const char *type, SqlSpan name);
/* Makes the record list just what schema/ defines. */
int schema_record_wanted(const Schema *schema);

static inline size_t schema_wanted_count(const Schema *schema) {
    return BUFFER_COUNT(&schema->wanted, SchemaObject);
}

static inline const SchemaObject *schema_wanted(const Schema *schema, size_t index) {
    return &BUFFER_ITEMS(&schema->wanted, SchemaObject)[index];
}

#endif
