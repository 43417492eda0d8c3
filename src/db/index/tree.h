/* Lays out the b-tree of an index from its sorted keys, with every page full or nearly so. That
 * costs a small part of what CREATE INDEX does, which runs SQLite's virtual machine twice for each
 * key. */
#ifndef DB_INDEX_TREE_H
#define DB_INDEX_TREE_H

#include "db/index/keys.h"
#include "db/index/pages.h"

/* A key with a longer text might need an overflow page. */
enum { LONGEST_TEXT_IN_KEY = 900 };

/* Stores a tree of the first `width` columns of the keys, which are the index's own and then the
 * rowid, or the rest of the primary key. `width` is at least 2. *root is its page. */
int index_tree_store(Pages *pages, const Keys *keys, int width, int64_t *root);

#endif
