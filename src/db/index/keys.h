/* The keys of an index, sorted in bounded memory. They come in runs, each of which is sorted and
 * put in a temporary file, and are read back merged. Keys that are nearly in order cost least. */
#ifndef DB_INDEX_KEYS_H
#define DB_INDEX_KEYS_H

#include "base/buffer.h"
#include "db/db.h"

enum { KEY_WIDTH = 3 };

/* Stands for NULL, which sorts first. */
#define NULL_IN_KEY INT64_MIN

typedef struct Key {
    int64_t columns[KEY_WIDTH];
} Key;

/* The temporary file, which any number of Keys may share, and room to work in. Set `db` in a zeroed
 * one. Adding keys uses the connection only to report a failure. */
typedef struct KeyFile {
    Db *db;
    sqlite3_file *file;
    int64_t size;
    Buffer spare;
} KeyFile;

/* Set `file` in a zeroed one. */
typedef struct Keys {
    KeyFile *file;
    /* If there are any of these Args, the first column of each key is the position of one, and
     * sorts as its text does. No two may be equal. More may be added at any time. */
    Buffer texts;
    Buffer runs;
} Keys;

/* Adds a run, and leaves `run` in some other order. */
int keys_add(Keys *keys, Key *run, size_t count);

/* Calls `visit` with all the keys, in order, some at a time. */
typedef int KeyVisitor(void *context, const Key *keys, size_t count);
int keys_visit(const Keys *keys, KeyVisitor *visit, void *context);

void keys_free(Keys *keys);
void key_file_close(KeyFile *file);

#endif
