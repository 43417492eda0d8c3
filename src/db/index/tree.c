/* The tree is made a level at a time, from the leaves up. In an index, the key that divides two
 * pages is in neither of them, but in the level above. */
#include "db/index/tree.h"

enum {
    BYTES_IN_STORE = 2 << 20, /* how many are gathered for one pages_add() */
    LONGEST_CELL = LONGEST_TEXT_IN_KEY + 64,
    POINTER_SIZE = 2,
    PAGE_PER_SLACK = 8
};

/* The types of the columns in a record's header. Those from 1 to 6 are integers of growing size. */
enum { NULL_TYPE = 0, ZERO_TYPE = 8, EMPTY_TEXT_TYPE = 13 };

typedef struct Level {
    Buffer numbers;  /* of its pages, as uint32_t */
    Buffer dividers; /* the leaf cell of the key after each page but the last */
} Level;

typedef struct Tree {
    Pages *pages;
    const Arg *texts;
    int width;
    Level level; /* the one that is being made */
    size_t header_size;
    size_t slack;    /* bytes to leave free in each of its pages */
    Buffer unstored; /* its pages that have no number yet; the last is being filled */
    unsigned char *page;
    size_t cell_count, content_start, last_cell_size;
} Tree;

/* ---- Cells ---- */

/* Every number here is below 2^14. */
static unsigned char *put_varint(unsigned char *out, size_t number) {
    if (number >= 0x80)
        *out++ = (unsigned char)(number >> 7 | 0x80);
    *out++ = number & 0x7F;
    return out;
}

static size_t size_of_leaf_cell(const unsigned char *cell) {
    return cell[0] & 0x80 ? 2 + ((size_t)(cell[0] & 0x7F) << 7 | cell[1]) : 1 + (size_t)cell[0];
}

static inline size_t type_of_integer(int64_t number, size_t *size) {
    static const unsigned char SIZES[] = {0, 1, 2, 3, 4, 6, 8};
    *size = 0;
    if (number == NULL_IN_KEY)
        return NULL_TYPE;
    if (number == 0 || number == 1)
        return ZERO_TYPE + (size_t)number;
    uint64_t bits = (uint64_t)(number < 0 ? ~number : number);
    size_t type = 1U + (bits >> 7 != 0) + (bits >> 15 != 0) + (bits >> 23 != 0) +
                  (bits >> 31 != 0) + (bits >> 47 != 0);
    *size = SIZES[type];
    return type;
}

/* A leaf's cell is the size of a record, and the record. Returns its end. */
static unsigned char *put_leaf_cell(const Tree *tree, const Key *key, unsigned char *out) {
    const Arg *text = tree->texts ? &tree->texts[key->columns[0]] : NULL;
    size_t types[KEY_WIDTH] = {0};
    size_t sizes[KEY_WIDTH] = {0};
    for (int i = 0; i < tree->width; i++)
        types[i] = type_of_integer(key->columns[i], &sizes[i]);
    if (text) {
        types[0] = EMPTY_TEXT_TYPE + 2 * (size_t)text->length;
        sizes[0] = text->length;
    }
    size_t header_size = 1 + (size_t)tree->width + (types[0] >= 0x80);
    out = put_varint(out, header_size + sizes[0] + sizes[1] + sizes[2]);
    out = put_varint(out, header_size);
    for (int i = 0; i < tree->width; i++)
        out = put_varint(out, types[i]);
    for (int i = 0; i < tree->width; out += sizes[i++]) {
        if (i == 0 && text)
            memcpy(out, text->as.text, text->length);
        else
            put_big_endian(out, sizes[i], (uint64_t)key->columns[i]);
    }
    return out;
}

/* ---- Pages ---- */

static bool is_at_leaves(const Tree *tree) {
    return tree->header_size == LEAF_HEADER_SIZE;
}

static int store_pages(Tree *tree) {
    TRY(db_check_interrupt(tree->pages->db));
    TRY(pages_add(tree->pages, &tree->unstored, &tree->level.numbers));
    buffer_truncate(&tree->unstored, 0);
    return IRDB_OK;
}

static int open_page(Tree *tree) {
    size_t size = tree->pages->size;
    if (tree->unstored.length >= BYTES_IN_STORE)
        TRY(store_pages(tree));
    if (!buffer_reserve(&tree->unstored, size))
        return IRDB_NOMEM;
    tree->page = memset(tree->unstored.data + tree->unstored.length, 0, size);
    tree->unstored.length += size;
    tree->cell_count = 0;
    tree->content_start = size;
    return IRDB_OK;
}

static void close_page(Tree *tree, uint32_t last_child) {
    tree->page[PAGE_KIND] = is_at_leaves(tree) ? INDEX_LEAF : INDEX_INTERIOR;
    put_big_endian(tree->page + PAGE_CELL_COUNT, 2, tree->cell_count);
    put_big_endian(tree->page + PAGE_CONTENT_START, 2, tree->content_start);
    if (!is_at_leaves(tree))
        put_big_endian(tree->page + PAGE_LAST_CHILD, PAGE_NUMBER_SIZE, last_child);
}

/* The full page gives up its last cell as the divider, so that no page is ever left empty. */
static int turn_page(Tree *tree) {
    const unsigned char *cell = tree->page + tree->content_start;
    size_t child_size = is_at_leaves(tree) ? 0 : PAGE_NUMBER_SIZE;
    buffer_append(&tree->level.dividers, cell + child_size, tree->last_cell_size - child_size);
    tree->cell_count--;
    tree->content_start += tree->last_cell_size;
    close_page(tree, get_big_endian(cell, child_size));
    return open_page(tree);
}

static inline int add_cell(Tree *tree, const unsigned char *cell, size_t size) {
    if (tree->header_size + (tree->cell_count + 1) * POINTER_SIZE + size + tree->slack >
        tree->content_start)
        TRY(turn_page(tree));
    tree->content_start -= size;
    tree->last_cell_size = size;
    memcpy(tree->page + tree->content_start, cell, size);
    put_big_endian(tree->page + tree->header_size + tree->cell_count++ * POINTER_SIZE, POINTER_SIZE,
                   tree->content_start);
    return IRDB_OK;
}

/* ---- Levels ---- */

static int end_level(Tree *tree, uint32_t last_child) {
    close_page(tree, last_child);
    TRY(buffer_status(&tree->level.dividers));
    return store_pages(tree);
}

static void level_free(Level *level) {
    buffer_free(&level->numbers);
    buffer_free(&level->dividers);
}

static int add_keys(void *context, const Key *keys, size_t count) {
    Tree *tree = context;
    unsigned char cell[LONGEST_CELL];
    for (size_t i = 0; i < count; i++)
        TRY(add_cell(tree, cell, (size_t)(put_leaf_cell(tree, &keys[i], cell) - cell)));
    return IRDB_OK;
}

static int make_leaves(Tree *tree, const Keys *keys) {
    tree->header_size = LEAF_HEADER_SIZE;
    /* An edit adds a few keys under each of many names, which would split a full page for each. */
    tree->slack = tree->texts ? tree->pages->size / PAGE_PER_SLACK : 0;
    TRY(open_page(tree));
    TRY(keys_visit(keys, add_keys, tree));
    return end_level(tree, 0);
}

/* An interior cell is the number of a child, and then the leaf cell of the divider after it. */
static int make_parents(Tree *tree, const Level *below) {
    const uint32_t *children = BUFFER_ITEMS(&below->numbers, uint32_t);
    const unsigned char *divider = (const unsigned char *)below->dividers.data;
    size_t last = BUFFER_COUNT(&below->numbers, uint32_t) - 1;
    tree->header_size = INTERIOR_HEADER_SIZE;
    tree->slack = tree->pages->size / PAGE_PER_SLACK; /* for the dividers of later splits */
    TRY(open_page(tree));
    for (size_t i = 0; i < last; i++) {
        unsigned char cell[LONGEST_CELL];
        size_t size = size_of_leaf_cell(divider);
        put_big_endian(cell, PAGE_NUMBER_SIZE, children[i]);
        memcpy(cell + PAGE_NUMBER_SIZE, divider, size);
        TRY(add_cell(tree, cell, PAGE_NUMBER_SIZE + size));
        divider += size;
    }
    return end_level(tree, children[last]);
}

int index_tree_store(Pages *pages, const Keys *keys, int width, int64_t *root) {
    Tree tree = {.pages = pages, .texts = BUFFER_ITEMS(&keys->texts, Arg), .width = width};
    int status = make_leaves(&tree, keys);
    while (status == IRDB_OK && BUFFER_COUNT(&tree.level.numbers, uint32_t) > 1) {
        Level below = tree.level;
        tree.level = (Level){0};
        status = make_parents(&tree, &below);
        level_free(&below);
    }
    *root = status == IRDB_OK ? BUFFER_ITEMS(&tree.level.numbers, uint32_t)[0] : 0;
    level_free(&tree.level);
    buffer_free(&tree.unstored);
    return status;
}
