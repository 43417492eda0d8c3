#include "ir/store/indexes.h"

#include "base/embedded.h"
#include "db/index/tree.h"
#include "sql/ir/store/indexes.sql.h"
#include "sql/ir/store/store.sql.h"

#include <stdlib.h>

/* SQLite keeps that table as it does an index. */
enum { TABLE_OF_USES = 0 };

/* The others repeat schema/tables/ir_indexes.sql. `columns` are positions in the table, from 0. */
static const struct Layout {
    const char *name;
    StoredTable table;
    int width;
    int columns[KEY_WIDTH];
    bool skips_nulls; /* in the first column */
} LAYOUTS[] = {
    [TABLE_OF_USES] = {"uses", USES, 3, {0, 1, 2}, false},
    {"_ops_by_pre", OPS, 2, {4, 0}, false},
    {"_ops_by_name", OPS, 3, {1, 4, 0}, false},
    {"_ops_by_block", OPS, 3, {3, 4, 0}, false},
    {"_ops_by_parent", OPS, 2, {2, 0}, false},
    {"_values_by_op", VALUES, 3, {1, 3, 0}, true},
    {"_values_by_block", VALUES, 3, {2, 3, 0}, true},
    {"_uses_by_value", USES, 3, {2, 0, 1}, false},
    {"_regions_by_op", REGIONS, 3, {1, 2, 0}, false},
    {"_blocks_by_region", BLOCKS, 3, {1, 2, 0}, false},
};

typedef struct Index {
    Buffer definition;
    Keys keys;
    IdMap texts;            /* one more than the position in Keys.texts, by the interned address */
    bool is_left_to_sqlite; /* as the file, or one of the keys, is not of the usual kind */
} Index;

struct LateIndexes {
    KeyFile file;
    Buffer run; /* room for the keys of one batch */
    Index items[COUNT_OF(LAYOUTS)];
};

int late_indexes_begin(Db *db, LateIndexes **result) {
    LateIndexes *indexes = *result = calloc(1, sizeof *indexes);
    bool takes_pages;
    int64_t can_replace_uses;
    if (!indexes)
        return IRDB_NOMEM;
    indexes->file.db = db;
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++)
        TRY(db_text(db, &SQL_DEFINITION, ARGS(LAYOUTS[i].name), &indexes->items[i].definition));
    TRY(db_script(db, SQL_DROP_INDEXES.text));
    TRY(pages_are_possible(db, &takes_pages));
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++) {
        indexes->items[i].keys.file = &indexes->file;
        indexes->items[i].is_left_to_sqlite = !takes_pages;
    }
    TRY(db_integer(db, &SQL_CAN_REPLACE_USES, NO_ARGS, &can_replace_uses));
    indexes->items[TABLE_OF_USES].is_left_to_sqlite |= !can_replace_uses;
    return IRDB_OK;
}

bool late_indexes_write_uses(const LateIndexes *indexes) {
    return !indexes->items[TABLE_OF_USES].is_left_to_sqlite;
}

static int find_text(Index *index, const Arg *text, int64_t *position) {
    *position = idmap_get_id(&index->texts, address_key(text->as.text)) - 1;
    if (*position >= 0)
        return IRDB_OK;
    *position = (int64_t)BUFFER_COUNT(&index->keys.texts, Arg);
    index->is_left_to_sqlite |= text->length > LONGEST_TEXT_IN_KEY;
    buffer_append(&index->keys.texts, text, sizeof *text);
    TRY(buffer_status(&index->keys.texts));
    return idmap_put_id(&index->texts, address_key(text->as.text), *position + 1);
}

static int add_run(Index *index, const struct Layout *layout, const Rows *rows, Key *run) {
    Key *key = run;
    for (size_t i = 0, count = rows_count(rows); i < count; i++) {
        const Arg *row = rows_at(rows, i);
        const Arg *first = &row[layout->columns[0]];
        if (first->kind == ARG_NULL && layout->skips_nulls)
            continue;
        *key = (Key){{first->kind == ARG_NULL ? NULL_IN_KEY : first->as.integer,
                      row[layout->columns[1]].as.integer,
                      layout->width > 2 ? row[layout->columns[2]].as.integer : 0}};
        if (first->kind == ARG_TEXT)
            TRY(find_text(index, first, &key->columns[0]));
        key++;
    }
    return keys_add(&index->keys, run, (size_t)(key - run));
}

int late_indexes_add(LateIndexes *indexes, const Batch *batch) {
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++) {
        const Rows *rows = &batch->rows[LAYOUTS[i].table];
        if (indexes->items[i].is_left_to_sqlite)
            continue;
        if (!buffer_reserve(&indexes->run, rows_count(rows) * sizeof(Key)))
            return IRDB_NOMEM;
        TRY(add_run(&indexes->items[i], &LAYOUTS[i], rows, BUFFER_ITEMS(&indexes->run, Key)));
    }
    return IRDB_OK;
}

static int store_trees(LateIndexes *indexes, Pages *pages) {
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++) {
        const Index *index = &indexes->items[i];
        int64_t root;
        if (index->is_left_to_sqlite)
            continue;
        if (!pages->db)
            TRY(pages_begin(pages, indexes->file.db));
        TRY(index_tree_store(pages, &index->keys, LAYOUTS[i].width, &root));
        const char *table = stored_table_name(LAYOUTS[i].table);
        TRY(i != TABLE_OF_USES ? pages_declare_index(pages, LAYOUTS[i].name, table,
                                                     buffer_text(&index->definition), root)
                               : pages_replace_table(pages, table, root));
    }
    return pages->db ? pages_end(pages) : IRDB_OK;
}

static int insert_uses(void *db, const Key *keys, size_t count) {
    const Buffer cells = {.data = (char *)keys, .length = count * sizeof *keys};
    return db_run(db, &SQL_ADD_USES, ARGS(INTEGER_ROWS(&cells, KEY_WIDTH)));
}

static int create_the_rest(Db *db) {
    TRY(db_script(db, SQL_BEGIN_SORTING.text));
    int status = db_script(db, embedded_next("schema/tables/ir_indexes.sql", NULL)->text);
    TRY(db_reset_caches(db));
    return status;
}

int late_indexes_build(LateIndexes *indexes) {
    Db *db = indexes->file.db;
    Pages pages = {0};
    TRY(db_savepoint(db));
    int status = db_savepoint_end(db, store_trees(indexes, &pages));
    TRY(pages.is_refused && status == IRDB_ERROR ? IRDB_OK : status);
    if (pages.is_refused && late_indexes_write_uses(indexes))
        TRY(keys_visit(&indexes->items[TABLE_OF_USES].keys, insert_uses, db));
    TRY(create_the_rest(db));
    return db_script(db, embedded_next("schema/tables/statistics.sql", NULL)->text);
}

void late_indexes_free(LateIndexes *indexes) {
    if (!indexes)
        return;
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++) {
        buffer_free(&indexes->items[i].definition);
        keys_free(&indexes->items[i].keys);
        idmap_free(&indexes->items[i].texts);
    }
    key_file_close(&indexes->file);
    buffer_free(&indexes->run);
    free(indexes);
}
