/* Connections that stay open while a file of format 1 is read, changed and migrated. */
#include "tests/unit/test.h"

#include "base/buffer.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct OldFile {
    char path[32];
    irdb *db;
    sqlite3 *client; /* somebody else's; it doesn't wait for a lock */
    Buffer said;
} OldFile;

static void keep_message(void *said, const irdb_diagnostic *diagnostic) {
    buffer_printf(said, "%s\n", diagnostic->message);
}

static void open_old_file(OldFile *file) {
    *file = (OldFile){.path = "/tmp/irdb-format-1-XXXXXX"};
    CU_ASSERT_FATAL(close(mkstemp(file->path)) == 0);
    buffer_printf(&file->said, "gzip -dc tests/file/formats/1.db.gz > %s", file->path);
    CU_ASSERT_FATAL(system(buffer_text(&file->said)) == 0);
    CU_ASSERT_FATAL(irdb_open(file->path, 0, keep_message, &file->said, &file->db) == IRDB_OK);
    CU_ASSERT_FATAL(sqlite3_open(file->path, &file->client) == SQLITE_OK);
}

static void check_and_close(OldFile *file) {
    CU_ASSERT(irdb_check(file->db) == IRDB_OK);
    irdb_close(file->db);
    sqlite3_close(file->client);
    unlink(file->path);
    buffer_free(&file->said);
}

/* The rows, or else the errors. */
static const char *run(OldFile *file, const char *sql, unsigned flags) {
    buffer_truncate(&file->said, 0);
    irdb_sql_print(file->db, sql, NULL, flags, IRDB_FORMAT_CSV, 0, buffer_write, &file->said);
    return buffer_text(&file->said);
}

static int apply(OldFile *file, const char *script, unsigned flags) {
    return irdb_apply_text(file->db, "-e", script, strlen(script), flags);
}

static int stored_format(OldFile *file) {
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(file->client, "PRAGMA user_version", -1, &statement, NULL);
    int format = sqlite3_step(statement) == SQLITE_ROW ? sqlite3_column_int(statement, 0) : 0;
    sqlite3_finalize(statement);
    return format;
}

static void run_elsewhere(OldFile *file, const char *sql) {
    CU_ASSERT(sqlite3_exec(file->client, sql, NULL, NULL, NULL) == SQLITE_OK);
}

TEST(upgrade, temp_tables_outlast_dry_runs_and_the_migration) {
    static const char MARK[] = "INSERT INTO attrs (op, name) SELECT op, 'cold' FROM kept";
    OldFile file;
    open_old_file(&file);
    ASSERT_TEXT(run(&file, "CREATE TEMP TABLE kept AS SELECT op FROM calls", 0), "");
    for (int round = 0; round < 2; round++) {
        CU_ASSERT(apply(&file, "annotate %loop \"hot\"", IRDB_APPLY_DRY_RUN) == IRDB_OK);
        CU_ASSERT(apply(&file, "annotate %none \"hot\"", 0) == IRDB_ERROR);
        ASSERT_TEXT(run(&file, "SELECT x FROM kept", 0), "no such column: x\n");
        ASSERT_TEXT(run(&file, "SELECT count(*) AS n FROM kept, h_loop", 0), "n\n1\n");
        CU_ASSERT(irdb_check(file.db) == IRDB_OK);
    }
    CU_ASSERT(stored_format(&file) == 1);
    ASSERT_TEXT(run(&file, MARK, IRDB_SQL_WRITE), "");
    CU_ASSERT(stored_format(&file) == 2);
    CU_ASSERT(apply(&file, "annotate %loop \"hot\"", 0) == IRDB_OK);
    ASSERT_TEXT(run(&file, "SELECT name FROM attrs WHERE name IN ('hot', 'cold') ORDER BY 1", 0),
                "name\ncold\nhot\n");
    check_and_close(&file);
}

TEST(upgrade, a_reader_sees_what_others_do) {
    static const char COUNT[] = "SELECT count(*) AS n FROM ops WHERE name = 'arith.divf'";
    OldFile file;
    irdb *other = NULL;
    open_old_file(&file);
    ASSERT_TEXT(run(&file, COUNT, 0), "n\n0\n");
    run_elsewhere(&file, "UPDATE ops SET name = 'arith.divf' WHERE name = 'arith.mulf'");
    ASSERT_TEXT(run(&file, COUNT, 0), "n\n1\n");
    CU_ASSERT_FATAL(irdb_open(file.path, 0, NULL, NULL, &other) == IRDB_OK);
    CU_ASSERT(irdb_undo(other, NULL, NULL) == IRDB_OK);
    irdb_close(other);
    ASSERT_TEXT(run(&file, COUNT, 0), "n\n0\n");

    ASSERT_TEXT(run(&file, "INSERT INTO attrs (op, name) VALUES (2, 'a')", IRDB_SQL_WRITE), "");
    run_elsewhere(&file, "DROP VIEW attrs; CREATE VIEW attrs AS SELECT 9 AS op, 'a' AS name");
    ASSERT_TEXT(run(&file, "SELECT op FROM attrs WHERE name = 'a'", 0), "op\n2\n");
    ASSERT_TEXT(run(&file, "DELETE FROM attrs WHERE name = 'a'", IRDB_SQL_WRITE), "");
    ASSERT_TEXT(run(&file, "SELECT count(*) AS n FROM attrs WHERE name = 'a'", 0), "n\n0\n");
    check_and_close(&file);
}

static int read_again(void *context, int count, const char *const *names, const irdb_value *row) {
    (void)count, (void)names, (void)row;
    OldFile *file = context;
    CU_ASSERT(irdb_undo(file->db, NULL, NULL) == IRDB_MISUSE);
    ASSERT_TEXT(run(file, "SELECT count(*) > 0 AS any FROM dims", 0), "any\n1\n");
    return 0;
}

TEST(upgrade, a_callback_may_read_but_not_write) {
    OldFile file;
    open_old_file(&file);
    CU_ASSERT(irdb_sql(file.db, "SELECT * FROM dims", NULL, 0, read_again, &file) == IRDB_OK);
    CU_ASSERT(stored_format(&file) == 1);
    check_and_close(&file);
}

TEST(upgrade, the_past_outlives_its_connection) {
    OldFile file;
    irdb *past = NULL;
    open_old_file(&file);
    CU_ASSERT_FATAL(irdb_open_at(file.db, "6", &past) == IRDB_OK);
    irdb_close(file.db);
    file.db = past;
    ASSERT_TEXT(run(&file, "SELECT count(*) AS n FROM functions", 0), "n\n3\n");
    check_and_close(&file);
}
