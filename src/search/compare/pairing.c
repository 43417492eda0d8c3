/* Each tree is a list of items in text order: its ops, blocks and block arguments. They are aligned
 * as lines are, in rounds. The first goes by a key that takes in much of an item's surroundings,
 * and each later one aligns what is left in the gaps, by a key that takes in less. No key looks
 * further than a few operands back, so an edit leaves those of most items as they were. */
#include "search/compare/pairing.h"

#include "report/align.h"
#include "report/listing.h"

/* The rounds. An item's "text" is what it prints as, without the names of values. */
typedef enum Key {
    KEY_AROUND, /* the next, and the text of its users */
    KEY_FAR,    /* its text, and that of what it uses, three operands back */
    KEY_NEAR,   /* the same, one operand back */
    KEY_USERS,  /* its text, the arguments that it uses, and the text of its users */
    KEY_TEXT,
    KEY_NAME,  /* an op's name; of any other item, only what it is */
    KEY_TYPES, /* an op's result types, so that the users of a replaced op are unchanged */
    KEY_COUNT
} Key;

typedef struct Item Item;
struct Item {
    Op *op; /* one of these three is set */
    Block *block;
    Value *argument;
    uint64_t keys[KEY_COUNT];
    uint64_t own_key;  /* its text, and the arguments that it uses */
    uint64_t identity; /* of an argument, once it is known which other it is */
    Item *partner;
    bool has_moved; /* it and its partner are out of order among the other pairs */
};

typedef struct ItemList {
    Buffer items;
    IdMap definers; /* by a value's address: its item's index, plus 1 */
    Buffer gap;     /* of DiffLine: the keys of the items that are being aligned */
    Buffer in_gap;  /* of Item *: those items */
} ItemList;

static Item *items_of(const ItemList *list) {
    return BUFFER_ITEMS(&list->items, Item);
}

static size_t count_of(const ItemList *list) {
    return BUFFER_COUNT(&list->items, Item);
}

/* ---- Listing the items ---- */

static uint64_t hash_type(uint64_t hash, const Value *value) {
    return hash_combine(hash, hash_bytes(value->type->text, value->type->length));
}

static int list_op(ItemList *list, Op *op);

static int list_block(ItemList *list, Block *block) {
    uint64_t kind = block->index == 0 ? 'E' : 'B';
    BUFFER_PUSH(&list->items, Item, .block = block,
                .keys = {[KEY_TEXT] = hash_combine(kind, (uint64_t)block->argument_count),
                         [KEY_NAME] = kind,
                         [KEY_TYPES] = kind});
    for (int i = 0; i < block->argument_count; i++) {
        Value *argument = block->arguments[i];
        BUFFER_PUSH(
            &list->items, Item, .argument = argument,
            .keys = {[KEY_TEXT] = hash_type('A', argument), [KEY_NAME] = 'A', [KEY_TYPES] = 'A'});
        TRY(idmap_put_id(&list->definers, address_key(argument), (int64_t)count_of(list)));
    }
    for (Op *op = block->first; op; op = op->next)
        TRY(list_op(list, op));
    return IRDB_OK;
}

/* For now an op's id is its item's index, plus 1. */
static int list_op(ItemList *list, Op *op) {
    uint64_t name = hash_bytes(op->name->text, op->name->length);
    uint64_t types = op->result_count ? 'R' : name;
    op->id = (int64_t)count_of(list) + 1;
    for (int i = 0; i < op->result_count; i++) {
        types = hash_type(types, op->results[i]);
        TRY(idmap_put_id(&list->definers, address_key(op->results[i]), op->id));
    }
    BUFFER_PUSH(&list->items, Item, .op = op,
                .keys = {[KEY_TEXT] = name, [KEY_NAME] = name, [KEY_TYPES] = types});
    for (int i = 0; i < op->region_count; i++) {
        for (Block *block = op->regions[i].first; block; block = block->next)
            TRY(list_block(list, block));
    }
    return buffer_status(&list->items);
}

static void put_no_name(void *unused, const Value *value, Buffer *out) {
    (void)unused, (void)value, (void)out;
}

static int give_no_number(void *unused, const Block *block) {
    (void)unused, (void)block;
    return 0;
}

static int hash_first_line(void *list, const Line *line) {
    size_t indent = strspn(line->text, " ");
    if (line->is_first)
        items_of(list)[line->op - 1].keys[KEY_TEXT] =
            hash_bytes(line->text + indent, line->length - indent);
    return IRDB_OK;
}

static int list_tree(ItemList *list, Ir *ir, Op *tree) {
    PrintOptions options = {
        .no_aliases = true, .name_value = put_no_name, .number_block = give_no_number};
    TRY(list_op(list, tree));
    return listing_of_tree(ir, tree, &options, hash_first_line, list);
}

/* ---- The keys that take in other items ---- */

/* NULL if the value is from outside the tree. */
static Item *definer_of(const ItemList *list, const Value *value) {
    int64_t position = idmap_get_id(&list->definers, address_key(value));
    return position ? &items_of(list)[position - 1] : NULL;
}

/* Sets one key of each item from its text, and from another key of the items that it uses. */
static void look_back(ItemList *list, Key to, Key from) {
    for (Item *item = items_of(list); item < items_of(list) + count_of(list); item++) {
        uint64_t hash = item->keys[KEY_TEXT];
        for (int i = 0; item->op && i < item->op->operand_count; i++) {
            const Value *operand = item->op->operands[i];
            const Item *definer = definer_of(list, operand);
            if (definer)
                hash = hash_combine(hash_combine(hash, definer->keys[from]),
                                    definer->op ? (uint64_t)operand->index : definer->identity);
        }
        item->keys[to] = hash;
    }
}

static void add_users(ItemList *list, const Item *user) {
    for (int i = 0; i < user->op->operand_count; i++) {
        Item *definer = definer_of(list, user->op->operands[i]);
        if (!definer)
            continue;
        uint64_t use = hash_combine(user->own_key, (uint64_t)i);
        definer->keys[KEY_AROUND] += use;
        definer->keys[KEY_USERS] += use;
    }
}

static void derive_keys(ItemList *list) {
    Item *end = items_of(list) + count_of(list);
    for (Item *item = items_of(list); item < end; item++) {
        item->own_key = item->keys[KEY_TEXT];
        for (int i = 0; item->op && i < item->op->operand_count; i++) {
            const Item *definer = definer_of(list, item->op->operands[i]);
            item->own_key =
                hash_combine(item->own_key, definer && definer->argument ? definer->identity : 0);
        }
        item->keys[KEY_USERS] = item->own_key;
    }
    look_back(list, KEY_NEAR, KEY_USERS);
    look_back(list, KEY_AROUND, KEY_NEAR); /* as room for the key of two operands back */
    look_back(list, KEY_FAR, KEY_AROUND);
    for (Item *item = items_of(list); item < end; item++)
        item->keys[KEY_AROUND] = item->keys[KEY_FAR];
    for (const Item *item = items_of(list); item < end; item++) {
        if (item->op)
            add_users(list, item);
    }
}

/* ---- Pairing ---- */

static void pair(Item *before, Item *after, bool has_moved) {
    before->partner = after;
    after->partner = before;
    before->has_moved = after->has_moved = has_moved;
}

/* Collects the unpaired items from *next up to one that is paired in order, and moves past that. */
static int collect_gap(ItemList *list, Key key, size_t *next) {
    buffer_truncate(&list->gap, 0);
    buffer_truncate(&list->in_gap, 0);
    while (*next < count_of(list)) {
        Item *item = &items_of(list)[(*next)++];
        if (item->partner && !item->has_moved)
            break;
        if (item->partner)
            continue;
        BUFFER_PUSH(&list->gap, DiffLine, .text = (const char *)&item->keys[key],
                    .length = sizeof(uint64_t));
        BUFFER_PUSH(&list->in_gap, Item *, item);
    }
    TRY(buffer_status(&list->gap));
    return buffer_status(&list->in_gap);
}

static int pair_in_gaps(ItemList *lists, Key key) {
    size_t next[SIDES] = {0};
    while (next[BEFORE] < count_of(&lists[BEFORE]) && next[AFTER] < count_of(&lists[AFTER])) {
        DiffLines gaps[SIDES];
        for (int side = 0; side < SIDES; side++) {
            TRY(collect_gap(&lists[side], key, &next[side]));
            gaps[side] = diff_lines_of(&lists[side].gap);
        }
        TRY(align_lines(gaps[BEFORE], gaps[AFTER]));
        for (size_t before = 0, after = 0; before < gaps[BEFORE].count; before++) {
            if (!gaps[BEFORE].items[before].is_kept)
                continue;
            while (!gaps[AFTER].items[after].is_kept)
                after++;
            pair(BUFFER_ITEMS(&lists[BEFORE].in_gap, Item *)[before],
                 BUFFER_ITEMS(&lists[AFTER].in_gap, Item *)[after++], false);
        }
    }
    return IRDB_OK;
}

/* Pairs ops that are alike wherever they are, before a weaker key takes them for others. */
static int pair_moved_ops(ItemList *lists) {
    IdMap unpaired = {0};
    int status = IRDB_OK;
    for (int side = 0; side < SIDES; side++) {
        for (size_t i = 0; i < count_of(&lists[side]) && status == IRDB_OK; i++) {
            Item *item = &items_of(&lists[side])[i];
            if (item->partner || !item->op)
                continue;
            int64_t key = (int64_t)(item->keys[KEY_FAR] | 1);
            Item *alike = idmap_get(&unpaired, key);
            if (side == BEFORE)
                status = idmap_put(&unpaired, key, item);
            else if (alike && !alike->partner)
                pair(alike, item, true);
        }
    }
    idmap_free(&unpaired);
    return status;
}

static int pair_items(ItemList *lists) {
    for (int side = 0; side < SIDES; side++)
        derive_keys(&lists[side]);
    pair(items_of(&lists[BEFORE]), items_of(&lists[AFTER]), false);
    for (Key key = 0; key < KEY_COUNT; key++) {
        if (key == KEY_USERS)
            TRY(pair_moved_ops(lists));
        TRY(pair_in_gaps(lists, key));
    }
    return IRDB_OK;
}

/* Arguments are at first told apart only by their types, as one more would change the place of the
 * others. Once they are paired, their users can be paired better. */
static int pair_twice(ItemList *lists) {
    TRY(pair_items(lists));
    uint64_t identity = 0;
    for (int side = 0; side < SIDES; side++) {
        for (size_t i = 0; i < count_of(&lists[side]); i++) {
            Item *item = &items_of(&lists[side])[i];
            item->identity = side == AFTER && item->partner ? item->partner->identity : ++identity;
            item->partner = NULL;
        }
    }
    return pair_items(lists);
}

/* ---- From pairs to ids ---- */

/* `earlier` has its ids already, and may be NULL. */
static void number_op(Op *op, const Op *earlier, int64_t *last_id) {
    op->id = earlier ? earlier->id : ++*last_id;
    for (int i = 0; i < op->result_count; i++)
        op->results[i]->id =
            earlier && i < earlier->result_count ? earlier->results[i]->id : ++*last_id;
    for (int i = 0; i < op->region_count; i++)
        op->regions[i].id =
            earlier && i < earlier->region_count ? earlier->regions[i].id : ++*last_id;
}

static void number_item(Item *item, const Item *earlier, int64_t *last_id) {
    if (item->op)
        number_op(item->op, earlier ? earlier->op : NULL, last_id);
    else if (item->block)
        item->block->id = earlier && earlier->block ? earlier->block->id : ++*last_id;
    else
        item->argument->id = earlier && earlier->argument ? earlier->argument->id : ++*last_id;
}

int pair_trees(Ir *const irs[SIDES], Op *const trees[SIDES], int64_t *last_id) {
    ItemList lists[SIDES] = {0};
    int status = IRDB_OK;
    for (int side = 0; side < SIDES && status == IRDB_OK; side++)
        status = trees[side] ? list_tree(&lists[side], irs[side], trees[side]) : IRDB_OK;
    if (status == IRDB_OK && count_of(&lists[BEFORE]) && count_of(&lists[AFTER]))
        status = pair_twice(lists);
    for (int side = 0; side < SIDES; side++) {
        for (size_t i = 0; i < count_of(&lists[side]) && status == IRDB_OK; i++) {
            Item *item = &items_of(&lists[side])[i];
            number_item(item, side == AFTER ? item->partner : NULL, last_id);
        }
    }
    for (int side = 0; side < SIDES; side++) {
        buffer_free(&lists[side].items);
        buffer_free(&lists[side].gap);
        buffer_free(&lists[side].in_gap);
        idmap_free(&lists[side].definers);
    }
    return status;
}
