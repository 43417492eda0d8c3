/* Adds pages that were laid out in C to a database, as part of its open transaction.
 *
 * SQLite allocates them, as the overflow pages of a blob of zeros in a scratch table, and so it
 * journals whatever a rollback or a recovery will need. Once it has written them out and dropped
 * them from its cache, they are overwritten in the file, and the scratch table is made empty there
 * without freeing them. They then belong to nothing, so the caller must either enter them in the
 * schema or roll back. The layouts are those of https://sqlite.org/fileformat2.html. */
#ifndef DB_INDEX_PAGES_H
#define DB_INDEX_PAGES_H

#include "base/buffer.h"
#include "db/db.h"

/* The header of a b-tree page: the offsets of its fields, its sizes, and the kinds of page. */
enum {
    PAGE_KIND = 0,
    PAGE_CELL_COUNT = 3,
    PAGE_CONTENT_START = 5,
    PAGE_LAST_CHILD = 8,
    LEAF_HEADER_SIZE = 8,
    INTERIOR_HEADER_SIZE = 12,
    INDEX_INTERIOR = 0x02,
    INDEX_LEAF = 0x0A,
    TABLE_LEAF = 0x0D,
    PAGE_NUMBER_SIZE = 4
};

typedef struct Pages {
    Db *db;
    sqlite3_file *file;
    size_t size; /* of a page */
    int64_t scratch_root;
    /* SQLite does not keep its pages as expected. pages_add() then fails with IRDB_ERROR and no
     * message, and the caller can roll back to a savepoint and do without. */
    bool is_refused;
} Pages;

static inline void put_big_endian(unsigned char *bytes, size_t count, uint64_t number) {
    for (; count > 0; number >>= 8)
        bytes[--count] = (unsigned char)number;
}

static inline uint32_t get_big_endian(const unsigned char *bytes, size_t count) {
    uint32_t number = 0;
    for (size_t i = 0; i < count; i++)
        number = number << 8 | bytes[i];
    return number;
}

/* Whether the database is of a kind that can take pages: a plain UTF-8 file with a rollback
 * journal, no auto-vacuum, and pages of 4 to 32 KiB. */
int pages_are_possible(Db *db, bool *are_possible);

/* No other statement may be running, until pages_end(). After a failure the caller rolls back. */
int pages_begin(Pages *pages, Db *db);
/* Stores the pages that `contents` is made of, and appends the uint32_t number of each. */
int pages_add(Pages *pages, const Buffer *contents, Buffer *numbers);
/* Enters an index in the schema. `definition` is its CREATE INDEX, as sqlite_schema would hold it.
 */
int pages_declare_index(Pages *pages, const char *name, const char *table, const char *definition,
                        int64_t root);
/* Makes the tree that of a table, which must be empty, WITHOUT ROWID and without an index. It may
 * be called once. */
int pages_replace_table(Pages *pages, const char *name, int64_t root);
int pages_end(Pages *pages);

#endif
