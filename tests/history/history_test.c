#include "tests/unit/test.h"

#include "base/buffer.h"
#include "report/align.h"

#include <stdlib.h>
#include <unistd.h>

/* Each character is a line, and each line of `ops` is a digit for the op that printed it. */
static DiffLines lines_of(const char *text, const char *ops) {
    DiffLines lines = {calloc(strlen(text) + 1, sizeof(DiffLine)), strlen(text)};
    for (size_t i = 0; lines.items && i < lines.count; i++)
        lines.items[i] = (DiffLine){text + i, 1, ops ? ops[i] : 0, false};
    return lines;
}

/* Appends the kept lines, with `gap` in the place of each other one, and frees the lines. */
static void put_kept(DiffLines lines, const char *gap, Buffer *out) {
    for (size_t i = 0; i < lines.count; i++)
        buffer_append(out, lines.items[i].is_kept ? lines.items[i].text : gap,
                      lines.items[i].is_kept ? 1 : strlen(gap));
    free(lines.items);
}

static void expect_alignment(DiffLines before, DiffLines after, const char *expected) {
    Buffer kept = {0};
    CU_ASSERT_EQUAL(align_lines(before, after), IRDB_OK);
    put_kept(before, "-", &kept);
    buffer_putc(&kept, ' ');
    put_kept(after, "+", &kept);
    ASSERT_TEXT(kept.data, expected);
    buffer_free(&kept);
}

TEST(history, a_moved_line_is_the_only_change) {
    expect_alignment(lines_of("abcdef", NULL), lines_of("bcdeaf", NULL), "-bcdef bcde+f");
    expect_alignment(lines_of("", NULL), lines_of("ab", NULL), " ++");
}

TEST(history, equal_lines_are_told_apart_by_their_ops) {
    expect_alignment(lines_of("axxxb", "12345"), lines_of("cxxd", "6247"), "-x-x- +xx+");
}

TEST(history, kept_lines_are_the_same_on_both_sides) {
    uint32_t random = 1;
    for (int round = 0; round < 2000; round++) {
        char texts[4][24] = {{0}};
        for (int i = 0; i < 4 * 23; i++) {
            random = random * 1664525 + 1013904223;
            texts[i / 23][i % 23] = (char)('a' + (random >> 16) % 4);
        }
        DiffLines before = lines_of(texts[0] + round % 7, texts[1]);
        DiffLines after = lines_of(texts[2] + round % 11, texts[3]);
        Buffer kept[2] = {{0}};
        CU_ASSERT_EQUAL(align_lines(before, after), IRDB_OK);
        put_kept(before, "", &kept[0]);
        put_kept(after, "", &kept[1]);
        CU_ASSERT(kept[0].length > 0);
        ASSERT_TEXT(buffer_text(&kept[0]), buffer_text(&kept[1]));
        buffer_free(&kept[0]);
        buffer_free(&kept[1]);
    }
}

static const char OLD_TEXT[] = "module {\n  func.func private @old()\n}\n";

/* A database whose second step renames @old. */
static irdb *open_renamed(const char *path) {
    irdb *db = NULL;
    CU_ASSERT_EQUAL_FATAL(irdb_open(path, IRDB_OPEN_CREATE, NULL, NULL, &db), IRDB_OK);
    CU_ASSERT_EQUAL(irdb_import_text(db, "a.mlir", OLD_TEXT, strlen(OLD_TEXT), 0), IRDB_OK);
    CU_ASSERT_EQUAL(
        irdb_sql(db, "UPDATE symbols SET name = 'new'", NULL, IRDB_SQL_WRITE, NULL, NULL), IRDB_OK);
    return db;
}

static void expect_old_text(irdb *db) {
    Buffer text = {0};
    CU_ASSERT_EQUAL(irdb_export(db, NULL, 0, buffer_write, &text), IRDB_OK);
    CU_ASSERT(!strncmp(buffer_text(&text), OLD_TEXT, strlen(OLD_TEXT)));
    buffer_free(&text);
}

static void expect_readable_past(const char *path) {
    irdb *db = open_renamed(path);
    irdb *past = NULL;
    irdb *earlier = NULL;
    CU_ASSERT_EQUAL(irdb_open_at(db, "3", &past), IRDB_ERROR);
    CU_ASSERT_PTR_NULL(past);
    CU_ASSERT_EQUAL_FATAL(irdb_open_at(db, "2", &past), IRDB_OK);
    irdb_close(db);
    CU_ASSERT_EQUAL(irdb_undo(past, NULL, NULL), IRDB_MISUSE);
    CU_ASSERT_EQUAL(irdb_sql(past, "DELETE FROM uses", NULL, IRDB_SQL_WRITE, NULL, NULL),
                    IRDB_MISUSE);
    CU_ASSERT_EQUAL(irdb_check(past), IRDB_OK);
    CU_ASSERT_EQUAL_FATAL(irdb_open_at(past, "1", &earlier), IRDB_OK);
    irdb_close(past);
    expect_old_text(earlier);
    irdb_close(earlier);
}

TEST(history, a_temporary_database_has_a_past) {
    expect_readable_past(NULL);
}

TEST(history, the_past_of_a_file_outlives_its_connection) {
    char path[] = "/tmp/irdb-history-XXXXXX";
    int file = mkstemp(path);
    CU_ASSERT_FATAL(file >= 0);
    close(file);
    expect_readable_past(path);
    unlink(path);
}

TEST(history, a_connection_sees_its_own_undo) {
    irdb *db = open_renamed(NULL);
    Buffer said = {0};
    CU_ASSERT_EQUAL(irdb_undo(db, buffer_write, &said), IRDB_OK);
    ASSERT_TEXT(said.data, "undid step 2 (sql)\n");
    expect_old_text(db);
    CU_ASSERT_EQUAL(irdb_undo(db, NULL, NULL), IRDB_ERROR);
    CU_ASSERT_EQUAL(irdb_restore(db, NULL, NULL, NULL), IRDB_MISUSE);
    buffer_free(&said);
    irdb_close(db);
}
