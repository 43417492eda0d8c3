/* A connection that lives long, beside others. */
#include "tests/unit/test.h"

#include "api/connection.h"
#include "model/context.h"

#include <stdlib.h>
#include <unistd.h>

static const char PAYLOAD[] = "\"a.b\"() : () -> ()\n";

static int apply(irdb *db, const char *script) {
    return irdb_apply_text(db, "script", script, strlen(script), 0);
}

static int add_first_column(void *out, int columns, const char *const *names,
                            const irdb_value *values) {
    (void)columns, (void)names;
    if (values)
        buffer_printf(out, "%lld ", (long long)values->integer);
    return 0;
}

TEST(connection, the_past_lets_writers_in_and_stays_the_same) {
    char path[] = "/tmp/irdb-test-XXXXXX";
    Buffer out = {0};
    irdb *db = NULL;
    irdb *past = NULL;
    CU_ASSERT_FATAL(close(mkstemp(path)) == 0 && unlink(path) == 0);
    CU_ASSERT_FATAL(irdb_open(path, IRDB_OPEN_CREATE, NULL, NULL, &db) == IRDB_OK);
    CU_ASSERT(irdb_import_text(db, "a.mlir", PAYLOAD, strlen(PAYLOAD), 0) == IRDB_OK);
    CU_ASSERT_FATAL(irdb_open_at(db, "1", &past) == IRDB_OK);
    CU_ASSERT(irdb_sql(past, "CREATE TEMP TABLE mine AS SELECT 7", NULL, 0, NULL, NULL) == IRDB_OK);
    for (const char *name = "xyz"; *name; name++) {
        CU_ASSERT(irdb_import_text(db, name, PAYLOAD, strlen(PAYLOAD), 0) == IRDB_OK);
        CU_ASSERT(irdb_sql(past, "SELECT count(*) FROM ops; SELECT * FROM mine", NULL, 0,
                           add_first_column, &out) == IRDB_OK);
    }
    ASSERT_TEXT(out.data, "2 7 2 7 2 7 ");
    CU_ASSERT(irdb_undo(db, NULL, NULL) == IRDB_OK);
    CU_ASSERT(apply(past, "annotate %root \"x\"") == IRDB_MISUSE);
    CU_ASSERT(irdb_redo(db, NULL, NULL) == IRDB_OK);
    irdb_close(db);
    CU_ASSERT(irdb_check(past) == IRDB_OK);
    irdb_close(past);
    unlink(path);
    buffer_free(&out);
}

TEST(connection, new_steps_are_those_of_the_last_command) {
    Buffer out = {0};
    irdb *db = NULL;
    CU_ASSERT_FATAL(irdb_open(NULL, 0, NULL, NULL, &db) == IRDB_OK);
    CU_ASSERT(irdb_new_step_rows(db, add_first_column, &out) == IRDB_OK);
    CU_ASSERT(irdb_import_text(db, "a.mlir", PAYLOAD, strlen(PAYLOAD), 0) == IRDB_OK);
    CU_ASSERT(apply(db, "annotate %root \"x\"\nannotate %root \"y\"") == IRDB_OK);
    CU_ASSERT(irdb_new_step_rows(db, add_first_column, &out) == IRDB_OK);
    CU_ASSERT(irdb_undo(db, NULL, NULL) == IRDB_OK);
    CU_ASSERT(irdb_new_step_rows(db, add_first_column, &out) == IRDB_OK);
    CU_ASSERT(irdb_apply_text(db, "s", "annotate %root \"x\"", 18, IRDB_APPLY_DRY_RUN) == IRDB_OK);
    CU_ASSERT(irdb_new_step_rows(db, add_first_column, &out) == IRDB_OK);
    ASSERT_TEXT(out.data, "2 3 4 ");
    irdb_close(db);
    buffer_free(&out);
}

TEST(connection, what_is_interned_stays_bounded) {
    enum { ROUNDS = 20, TEXT_SIZE = 200000 };
    Buffer text = {0};
    irdb *db = NULL;
    CU_ASSERT_FATAL(irdb_open(NULL, 0, NULL, NULL, &db) == IRDB_OK);
    for (int round = 0; round < ROUNDS; round++) {
        const char name[] = {(char)('a' + round), '\0'};
        buffer_truncate(&text, 0);
        buffer_printf(&text, "\"a.b\"() {note = \"%0*d\"} : () -> ()\n", TEXT_SIZE, round);
        CU_ASSERT(irdb_import_text(db, name, text.data, text.length, 0) == IRDB_OK);
        CU_ASSERT(irdb_set_unit(db, name) == IRDB_OK);
        CU_ASSERT(apply(db, "%b = structured.match ops{[\"a.b\"]} in %root\n"
                            "%p = get_parent_op %b") == IRDB_OK);
    }
    CU_ASSERT(arena_size(&db->ir.context->arena) < ROUNDS * TEXT_SIZE / 2);
    CU_ASSERT(irdb_check(db) == IRDB_OK);
    irdb_close(db);
    buffer_free(&text);
}
