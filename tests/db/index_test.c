#include "tests/unit/test.h"

#include "api/connection.h"
#include "db/index/tree.h"
#include "db/rows.h"

static const Sql ADD = {"add", "rows",
                        "INSERT INTO t (a, b, id) SELECT c0, c1, c2 FROM _rows(:rows)"};
static const Sql CHECK = {"check", "", "PRAGMA integrity_check"};
static const Sql HAS_INDEX = {"has_index", "", "SELECT count(*) FROM pragma_index_list('t')"};

enum { TEXT_COUNT = 61, KEYS_IN_RUN = 700 };

typedef struct Trial {
    Db db;
    KeyFile file;
    Keys keys;
    uint64_t random;
    char letters[TEXT_COUNT + LONGEST_TEXT_IN_KEY];
} Trial;

static uint64_t draw(Trial *trial) {
    return trial->random = hash_combine(trial->random, 1);
}

/* Of any size and sign, and often next to a power of two, where the size changes. */
static int64_t draw_integer(Trial *trial) {
    int64_t number = (INT64_C(1) << draw(trial) % 63) - (int64_t)(draw(trial) % 3);
    return draw(trial) % 2 ? number : ~number;
}

static void add_texts(Trial *trial) {
    for (size_t i = 0; i < sizeof trial->letters; i++)
        trial->letters[i] = draw(trial) % 4 ? 'a' : '\xC3';
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        Arg text = arg_bytes(trial->letters + i, i ? i + 20 : LONGEST_TEXT_IN_KEY);
        buffer_append(&trial->keys.texts, &text, sizeof text);
    }
}

static void add_rows(Trial *trial, int64_t first, size_t count) {
    const Arg *texts = BUFFER_ITEMS(&trial->keys.texts, Arg);
    Key run[KEYS_IN_RUN];
    Rows rows = {.width = 3};
    for (size_t i = 0; i < count; i++) {
        bool is_null = !texts && draw(trial) % 50 == 0;
        int64_t a = texts ? (int64_t)(draw(trial) % TEXT_COUNT) : draw_integer(trial);
        run[i] = (Key){{is_null ? NULL_IN_KEY : a, draw_integer(trial), first + (int64_t)i}};
        Arg number = is_null ? NULL_ARG : arg_integer(a);
        rows_add(&rows, ARGS(texts ? texts[a] : number, run[i].columns[1], run[i].columns[2]));
    }
    CU_ASSERT(db_run(&trial->db, &ADD, ARGS(&rows)) == IRDB_OK);
    CU_ASSERT(keys_add(&trial->keys, run, count) == IRDB_OK);
    buffer_free(&rows.cells);
}

static void add_index(Trial *trial) {
    Pages pages;
    bool is_possible = false;
    int64_t root = 0;
    CU_ASSERT_FATAL(pages_are_possible(&trial->db, &is_possible) == IRDB_OK && is_possible);
    CU_ASSERT_FATAL(pages_begin(&pages, &trial->db) == IRDB_OK);
    CU_ASSERT(index_tree_store(&pages, &trial->keys, 3, &root) == IRDB_OK);
    CU_ASSERT(pages_declare_index(&pages, "i", "t", "CREATE INDEX i ON t (a, b)", root) == IRDB_OK);
    CU_ASSERT(pages_end(&pages) == IRDB_OK);
}

static void check(Trial *trial, bool should_have_index) {
    Buffer verdict = {0};
    int64_t has_index = -1;
    CU_ASSERT(db_text(&trial->db, &CHECK, NO_ARGS, &verdict) == IRDB_OK);
    ASSERT_TEXT(verdict.data, "ok");
    CU_ASSERT(db_integer(&trial->db, &HAS_INDEX, NO_ARGS, &has_index) == IRDB_OK);
    CU_ASSERT_EQUAL(has_index, should_have_index);
    buffer_free(&verdict);
}

/* The index is made twice, and taken back the first time. Some of its pages come from the free
 * list, and held rows when the savepoint began. */
static void try_index(size_t count, bool has_texts) {
    Diagnostics diagnostics = {0};
    Trial trial = {.file.db = &trial.db, .keys.file = &trial.file, .random = count};
    Db *db = &trial.db;
    CU_ASSERT_FATAL(db_open(db, &diagnostics, "", SQLITE_OPEN_READWRITE, NULL) == IRDB_OK);
    CU_ASSERT(db_script(db, "CREATE TABLE t (id INTEGER PRIMARY KEY, a, b); BEGIN;"
                            "CREATE TABLE spare AS SELECT zeroblob(40000)") == IRDB_OK);
    if (has_texts)
        add_texts(&trial);
    for (size_t done = 0; done < count; done += KEYS_IN_RUN)
        add_rows(&trial, (int64_t)done, count - done < KEYS_IN_RUN ? count - done : KEYS_IN_RUN);
    CU_ASSERT(db_script(db, "SAVEPOINT s; DELETE FROM spare") == IRDB_OK);
    add_index(&trial);
    CU_ASSERT(db_script(db, "ROLLBACK TO s") == IRDB_OK);
    check(&trial, false);
    add_index(&trial);
    CU_ASSERT(db_commit(db) == IRDB_OK);
    check(&trial, true);
    CU_ASSERT(db_script(db, "DELETE FROM t WHERE id % 3 = 0; UPDATE t SET b = id") == IRDB_OK);
    check(&trial, true);
    keys_free(&trial.keys);
    key_file_close(&trial.file);
    db_close(db);
}

TEST(db, sqlite_finds_nothing_wrong_with_an_index_laid_out_in_c) {
    try_index(0, false);
    try_index(1, false);
    try_index(30000, false);
    try_index(40000, true);
    for (size_t count = 30; count < 90; count++) /* around the first split */
        try_index(count, true);
}

TEST(db, an_import_leaves_the_indexes_to_sqlite_if_that_will_not_write_its_pages_out) {
    static const Sql COUNT = {"count", "", "SELECT count(*) FROM ops INDEXED BY _ops_by_name"};
    irdb *db = NULL;
    Buffer text = {0};
    int64_t count = 0;
    buffer_printf(&text, "func.func @f() { return }%*s", 1 << 20, "");
    CU_ASSERT_FATAL(irdb_open(NULL, IRDB_OPEN_CREATE, NULL, NULL, &db) == IRDB_OK);
    CU_ASSERT(db_script(&db->ir.db, "BEGIN; CREATE TABLE t (n)") == IRDB_OK);
    CU_ASSERT(sqlite3_db_cacheflush(db->ir.db.connection) == SQLITE_OK); /* gives it a file */
    CU_ASSERT(db_script(&db->ir.db, "ROLLBACK; PRAGMA cache_spill = OFF") == IRDB_OK);
    CU_ASSERT(irdb_import_text(db, "large.mlir", text.data, text.length, 0) == IRDB_OK);
    CU_ASSERT(db_integer(&db->ir.db, &COUNT, NO_ARGS, &count) == IRDB_OK);
    CU_ASSERT_EQUAL(count, 3);
    CU_ASSERT(irdb_check(db) == IRDB_OK);
    irdb_close(db);
    buffer_free(&text);
}
