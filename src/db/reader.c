#include "db/reader.h"

#include "db/private.h"
#include "sql/db/reader.sql.h"

int file_reader_open(FileReader *reader, const Db *db) {
    const char *path = sqlite3_db_filename(db->connection, "main");
    int has_moved = 1;
    *reader = (FileReader){0};
    if (!db->vfs || !path || !*path || !sqlite3_threadsafe())
        return IRDB_MISUSE;
    TRY(db_open_impatiently(&reader->db, &reader->silence, path));
    reader->db.interrupted = db->interrupted;
    sqlite3_file_control(db->connection, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    return has_moved ? IRDB_IO : db_script(&reader->db, SQL_SHRINK_CACHE.text);
}
