/* Reading the CREATE statements of a schema as text, which is far cheaper than running them. */
#ifndef DB_SCHEMA_TEXT_H
#define DB_SCHEMA_TEXT_H

#include "base/common.h"

typedef struct SqlSpan {
    const char *text;
    size_t length;
} SqlSpan;

/* In the order in which they can be made. */
typedef enum ObjectKind { OBJECT_TABLE, OBJECT_INDEX, OBJECT_VIEW, OBJECT_TRIGGER } ObjectKind;

/* "table", "index", "view" or "trigger", as in sqlite_schema. */
const char *object_kind_name(ObjectKind kind);

/* A table, index, view or trigger. It points into the text that defines it. */
typedef struct SchemaObject {
    ObjectKind kind;
    bool is_unique;
    SqlSpan statement; /* without its semicolon */
    SqlSpan name;      /* without quotes */
    SqlSpan body;      /* what follows the name */
} SchemaObject;

/* Reads the next statement of a script that has CREATE at the start of a line, and moves *cursor
 * past it. A trigger's END must start a line too. False if there is none. */
bool schema_text_next(const char **cursor, SchemaObject *object);

/* Whether `stored`, from sqlite_schema, defines `wanted`. Comments and layout don't count, and a
 * table may have more columns. */
bool schema_text_defines(const char *stored, const SchemaObject *wanted);

/* Reads the next column or constraint of a table. *cursor starts at the table's `body`. Once this
 * has returned false, it is at the closing parenthesis. */
bool schema_text_next_item(const char **cursor, SqlSpan *item);
/* The column that an item defines; empty for a constraint. */
SqlSpan schema_text_column_name(SqlSpan item);

#endif
