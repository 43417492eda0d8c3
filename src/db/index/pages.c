#include "db/index/pages.h"

#include "sql/db/index/pages.sql.h"

/* A failure of the file ends the transaction, as it does inside a statement. */
static int check(Db *db, int code) {
    if (code == SQLITE_OK)
        return IRDB_OK;
    int status = db_fail(db, code, NOWHERE);
    db->vfs->needs_recovery = true;
    db_rollback(db);
    return status;
}

/* Makes the file, not the cache, the one home of every page that no statement holds. */
static int empty_cache(Db *db) {
    int code = sqlite3_db_cacheflush(db->connection);
    if (code == SQLITE_OK)
        code = sqlite3_db_release_memory(db->connection);
    return check(db, code);
}

static sqlite3_file *main_file(const Db *db) {
    sqlite3_file *file = NULL; /* SQLite answers this itself, for any open database */
    sqlite3_file_control(db->connection, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    return file;
}

int pages_are_possible(Db *db, bool *are_possible) {
    int64_t is_plain = false;
    int reserved_bytes = -1;
    sqlite3_file_control(db->connection, "main", SQLITE_FCNTL_RESERVE_BYTES, &reserved_bytes);
    if (db->vfs && reserved_bytes == 0)
        TRY(db_integer(db, &SQL_IS_PLAIN_FILE, NO_ARGS, &is_plain));
    /* A temporary database gets its file now, unless SQLite was built to keep it in memory. */
    if (is_plain && !main_file(db)->pMethods)
        TRY(empty_cache(db));
    *are_possible = is_plain && main_file(db)->pMethods;
    return IRDB_OK;
}

int pages_begin(Pages *pages, Db *db) {
    int64_t found[2];
    TRY(db_script(db, SQL_CREATE_SCRATCH.text));
    TRY(db_integers(db, &SQL_DESCRIBE_SCRATCH, NO_ARGS, found, COUNT_OF(found)));
    *pages = (Pages){db, main_file(db), (size_t)found[0], found[1], false};
    return IRDB_OK;
}

static int refuse(Pages *pages) {
    pages->is_refused = true;
    return IRDB_ERROR;
}

static int64_t offset_of(const Pages *pages, int64_t page) {
    return (page - 1) * (int64_t)pages->size;
}

/* It is 0 past the end of the file. */
static int read_number(const Pages *pages, int64_t offset, int length, uint32_t *number) {
    unsigned char bytes[PAGE_NUMBER_SIZE] = {0};
    int code = pages->file->pMethods->xRead(pages->file, bytes, length, offset);
    *number = get_big_endian(bytes, (size_t)length);
    return check(pages->db, code == SQLITE_IOERR_SHORT_READ ? SQLITE_OK : code);
}

static int write_page(const Pages *pages, int64_t page, const char *contents) {
    int code = pages->file->pMethods->xWrite(pages->file, contents, (int)pages->size,
                                             offset_of(pages, page));
    return check(pages->db, code);
}

/* The one cell of the scratch table ends its page, with the number of its first overflow page. Each
 * of those begins with the number of the next. */
static int list_overflow_pages(Pages *pages, size_t count, Buffer *numbers) {
    int64_t root = offset_of(pages, pages->scratch_root);
    uint32_t cells;
    uint32_t next;
    TRY(read_number(pages, root + PAGE_CELL_COUNT, 2, &cells));
    TRY(read_number(pages, root + (int64_t)pages->size - PAGE_NUMBER_SIZE, PAGE_NUMBER_SIZE,
                    &next));
    for (; cells == 1 && next && count > 0; count--) {
        BUFFER_PUSH(numbers, uint32_t, next);
        TRY(read_number(pages, offset_of(pages, next), PAGE_NUMBER_SIZE, &next));
    }
    return next || count ? refuse(pages) : buffer_status(numbers);
}

/* That SQLite then sees no row proves that it has kept no stale copy of the pages. */
static int disown_pages(Pages *pages) {
    Buffer leaf = {0};
    int status = buffer_reset(&leaf, pages->size, 0);
    if (status == IRDB_OK) {
        leaf.data[PAGE_KIND] = TABLE_LEAF;
        put_big_endian((unsigned char *)leaf.data + PAGE_CONTENT_START, 2, pages->size);
        status = write_page(pages, pages->scratch_root, leaf.data);
    }
    buffer_free(&leaf);
    TRY(status);
    int64_t has_row;
    TRY(db_integer(pages->db, &SQL_HAS_SCRATCH_ROW, NO_ARGS, &has_row));
    return has_row ? refuse(pages) : IRDB_OK;
}

int pages_add(Pages *pages, const Buffer *contents, Buffer *numbers) {
    size_t count = contents->length / pages->size;
    size_t first = BUFFER_COUNT(numbers, uint32_t);
    /* A remainder of a quarter of a page stays in the cell, so `count` pages overflow. */
    size_t bytes = count * (pages->size - PAGE_NUMBER_SIZE) + pages->size / 4;
    TRY(db_run(pages->db, &SQL_ALLOCATE, ARGS((int64_t)bytes)));
    TRY(empty_cache(pages->db));
    TRY(list_overflow_pages(pages, count, numbers));
    for (size_t i = 0; i < count; i++)
        TRY(write_page(pages, BUFFER_ITEMS(numbers, uint32_t)[first + i],
                       contents->data + i * pages->size));
    return disown_pages(pages);
}

static int write_schema(Db *db, const Sql *sql, Args args) {
    TRY(db_set_schema_writable(db, true));
    int status = db_run(db, sql, args);
    TRY(db_set_schema_writable(db, false));
    return status;
}

int pages_declare_index(Pages *pages, const char *name, const char *table, const char *definition,
                        int64_t root) {
    return write_schema(pages->db, &SQL_DECLARE_INDEX, ARGS(name, table, definition, root));
}

int pages_replace_table(Pages *pages, const char *name, int64_t root) {
    return write_schema(pages->db, &SQL_REPLACE_TABLE, ARGS(name, root));
}

int pages_end(Pages *pages) {
    TRY(db_script(pages->db, SQL_RELOAD_SCHEMA.text));
    /* If SQLite can't read the statistics there, it rolls back and says nothing. */
    TRY(check(pages->db, db_in_transaction(pages->db) ? SQLITE_OK : SQLITE_IOERR));
    return db_script(pages->db, SQL_DROP_SCRATCH.text);
}
