/* irdb_sql() and irdb_sql_print(), as a program sees them. */
#include "tests/unit/test.h"

#include "base/buffer.h"

static const char PAYLOAD[] = "\"a.b\"() : () -> ()\n";

static void keep_message(void *messages, const irdb_diagnostic *diagnostic) {
    buffer_printf(messages, "%s\n", diagnostic->message);
}

static irdb *open_with_payload(Buffer *messages) {
    irdb *db = NULL;
    CU_ASSERT_FATAL(irdb_open(NULL, 0, keep_message, messages, &db) == IRDB_OK);
    CU_ASSERT_FATAL(irdb_import_text(db, "a.mlir", PAYLOAD, strlen(PAYLOAD), 0) == IRDB_OK);
    return db;
}

static int describe_row(void *out, int columns, const char *const *names,
                        const irdb_value *values) {
    for (int i = 0; i < columns; i++) {
        if (!values)
            buffer_printf(out, "%s ", names[i]);
        else if (values[i].type == IRDB_NULL)
            buffer_puts(out, "null ");
        else if (values[i].type == IRDB_INTEGER)
            buffer_printf(out, "integer:%lld ", (long long)values[i].integer);
        else if (values[i].type == IRDB_REAL)
            buffer_printf(out, "real:%g ", values[i].real);
        else
            buffer_printf(out, "%s:%zu ", values[i].type == IRDB_TEXT ? "text" : "blob",
                          values[i].length);
    }
    buffer_putc(out, '\n');
    return 0;
}

TEST(sql, values_keep_their_types) {
    Buffer out = {0};
    irdb *db = open_with_payload(&out);
    irdb_parameter parameters[] = {
        {"a", {.type = IRDB_NULL}},      {"b", {IRDB_INTEGER, .integer = INT64_MIN}},
        {"c", {IRDB_REAL, .real = 0.5}}, {"d", {IRDB_TEXT, .bytes = "x\0y", .length = 3}},
        {"e", {.type = IRDB_BLOB}},      {0}};
    CU_ASSERT(irdb_sql(db, "SELECT :a, :b, :c, :d, :e; SELECT 1 AS none WHERE 0", parameters, 0,
                       describe_row, &out) == IRDB_OK);
    ASSERT_TEXT(out.data, ":a :b :c :d :e \n"
                          "null integer:-9223372036854775808 real:0.5 text:3 blob:0 \n"
                          "none \n");
    irdb_close(db);
    buffer_free(&out);
}

static int stop(void *context, int columns, const char *const *names, const irdb_value *values) {
    (void)context;
    (void)columns;
    (void)names;
    return values != NULL;
}

TEST(sql, stopping_takes_a_write_back) {
    Buffer out = {0};
    irdb *db = open_with_payload(&out);
    CU_ASSERT(irdb_sql(db, "UPDATE ops SET name = 'a.c' WHERE name = 'a.b'; SELECT 1", NULL,
                       IRDB_SQL_WRITE, stop, NULL) == IRDB_IO);
    CU_ASSERT(irdb_sql_print(db, "SELECT name FROM ops WHERE parent", NULL, 0, IRDB_FORMAT_CSV, 0,
                             buffer_write, &out) == IRDB_OK);
    ASSERT_TEXT(out.data, "the caller stopped the query\nname\na.b\n");
    irdb_close(db);
    buffer_free(&out);
}

#define ENDLESS "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "

static int interrupt(void *db, int columns, const char *const *names, const irdb_value *values) {
    (void)columns, (void)names, (void)values;
    irdb_interrupt(db);
    return 0;
}

TEST(sql, an_interrupt_stops_only_a_running_call) {
    Buffer out = {0};
    irdb *db = open_with_payload(&out);
    CU_ASSERT(irdb_sql(db, ENDLESS "SELECT i FROM n", NULL, 0, interrupt, db) == IRDB_INTERRUPTED);
    irdb_interrupt(db);
    CU_ASSERT(irdb_sql(db, "SELECT 1", NULL, 0, NULL, NULL) == IRDB_OK);
    irdb_interrupt(db);
    CU_ASSERT(irdb_apply_text(db, "s", "annotate %root \"x\"", 18, 0) == IRDB_OK);
    irdb_interrupt(db);
    CU_ASSERT(irdb_undo(db, NULL, NULL) == IRDB_OK);
    irdb_interrupt(db);
    CU_ASSERT(irdb_import_text(db, "b.mlir", PAYLOAD, strlen(PAYLOAD), 0) == IRDB_OK);
    ASSERT_TEXT(out.data, "interrupted\n");
    irdb_close(db);
    buffer_free(&out);
}

TEST(sql, each_call_gets_the_whole_time_limit) {
    Buffer out = {0};
    irdb *db = open_with_payload(&out);
    CU_ASSERT(irdb_set_timeout(db, 0.2) == IRDB_OK);
    CU_ASSERT(irdb_sql(db, ENDLESS "SELECT i FROM n", NULL, 0, NULL, NULL) == IRDB_TIMEOUT);
    CU_ASSERT(irdb_sql(db, "SELECT 1", NULL, 0, NULL, NULL) == IRDB_OK);
    ASSERT_TEXT(out.data, "the SQL ran past its time limit of 0.2 s\n");
    CU_ASSERT(irdb_set_timeout(db, -1) == IRDB_MISUSE);
    irdb_close(db);
    buffer_free(&out);
}

TEST(sql, a_table_shortens_its_widest_text_first) {
    Buffer out = {0};
    irdb *db = open_with_payload(&out);
    CU_ASSERT(irdb_sql_print(db, "SELECT 'models/layers/dense.mlir:12:3' AS place, 'scf.for' AS op",
                             NULL, 0, IRDB_FORMAT_TABLE, 24, buffer_write, &out) == IRDB_OK);
    ASSERT_TEXT(out.data, "place            op\n"
                          "---------------  -------\n"
                          "models/…ir:12:3  scf.for\n");
    irdb_close(db);
    buffer_free(&out);
}
