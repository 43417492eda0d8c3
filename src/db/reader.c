#include "db/reader.h"

#include "db/private.h"
#include "sql/db/reader.sql.h"

int db_open_reader(Db *reader, Diagnostics *diagnostics, const Db *db) {
    const char *path = sqlite3_db_filename(db->connection, "main");
    int has_moved = 1;
    int64_t has_wal;
    *reader = (Db){0};
    if (!db->vfs || !path || !*path || !sqlite3_threadsafe())
        return IRDB_MISUSE;
    TRY(db_open_impatiently(reader, diagnostics, path));
    reader->interrupted = db->interrupted;
    sqlite3_file_control(db->connection, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    TRY(db_integer(reader, &SQL_HAS_WAL, NO_ARGS, &has_wal));
    return has_moved || has_wal ? IRDB_IO : db_shrink_cache(reader);
}
