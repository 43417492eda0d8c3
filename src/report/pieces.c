#include "report/pieces.h"

#include "base/limits.h"
#include "sql/report/pieces.sql.h"

#include <inttypes.h>

int comparison_find_touched(Comparison *comparison) {
    IdMap seen = {0};
    int status = IRDB_OK;
    for (int side = 0; side < SIDES && status == IRDB_OK; side++) {
        Query query = db_query(&comparison->sides[side]->db, &SQL_TOUCHED_OPS,
                               ARGS(comparison->route.from, comparison->route.to));
        while (query_next(&query)) {
            int64_t op = query_integer(&query, 0);
            if (!op || idmap_get_id(&seen, op))
                continue;
            BUFFER_PUSH(&comparison->touched, int64_t, op);
            query.status = idmap_put_id(&seen, op, 1);
        }
        status = query_end(&query);
    }
    idmap_free(&seen);
    return status == IRDB_OK ? buffer_status(&comparison->touched) : status;
}

/* Leaves the op's own name in `label`, and in *parent the op around it. */
static int read_node(Comparison *comparison, int side, int64_t op, PlacedOp **node,
                     int64_t *parent) {
    Query query = db_query(&comparison->sides[side]->db, &SQL_NODE, ARGS(op));
    if (query_next(&query)) {
        *parent = query_integer(&query, 0);
        PlacedOp found = {
            .op = op, .pre = query_integer(&query, 1), .is_module = query_int(&query, 2)};
        bool has_name = !query_is_null(&query, 3);
        if (has_name)
            found.label = arena_string(&comparison->arena, query_text(&query, 3));
        *node = arena_copy(&comparison->arena, &found, sizeof found);
        if (!*node || (has_name && !found.label))
            query.status = IRDB_NOMEM;
    }
    return query_end(&query);
}

static int classify(Arena *arena, PlacedOp *node) {
    const PlacedOp *parent = node->parent;
    if (parent && !(parent->is_module && (node->is_module || node->label))) {
        node->piece = parent->piece;
        node->is_module = false;
        return IRDB_OK;
    }
    node->piece = node;
    if (!node->label)
        node->label = arena_printf(arena, "(op %" PRId64 ")", node->op);
    if (node->label && parent)
        node->label =
            arena_printf(arena, "%s%s%s", parent->label, parent->parent ? "::" : " ", node->label);
    return node->label ? IRDB_OK : IRDB_NOMEM;
}

static int find_node(Comparison *comparison, int side, int64_t op, int depth,
                     const PlacedOp **result) {
    *result = op ? idmap_get(&comparison->nodes[side], op) : NULL;
    if (*result || !op)
        return IRDB_OK;
    if (depth > LIMIT_NESTING + 1)
        return FAIL(comparison->sides[side]->diagnostics, NOWHERE,
                    "the parents of op %" PRId64 " form a cycle, or are more than %d", op,
                    LIMIT_NESTING);
    PlacedOp *node = NULL;
    int64_t parent = 0;
    TRY(read_node(comparison, side, op, &node, &parent));
    if (!node)
        return IRDB_OK;
    TRY(find_node(comparison, side, parent, depth + 1, &node->parent));
    TRY(classify(&comparison->arena, node));
    *result = node;
    return idmap_put(&comparison->nodes[side], op, node);
}

int comparison_node(Comparison *comparison, int side, int64_t op, const PlacedOp **node) {
    return find_node(comparison, side, op, 0, node);
}

static int add_piece(Comparison *comparison, IdMap *added, const PlacedOp *node) {
    if (!node || idmap_get_id(added, node->op))
        return IRDB_OK;
    TRY(idmap_put_id(added, node->op, 1));
    Piece piece = {0};
    for (int side = 0; side < SIDES; side++) {
        const PlacedOp *version = NULL;
        TRY(comparison_node(comparison, side, node->op, &version));
        piece.nodes[side] = version && version->piece == version ? version : NULL;
    }
    buffer_append(&comparison->pieces, &piece, sizeof piece);
    return buffer_status(&comparison->pieces);
}

static int add_pieces_around(Comparison *comparison, IdMap *added, int64_t op) {
    const PlacedOp *nodes[SIDES] = {0};
    for (int side = 0; side < SIDES; side++)
        TRY(comparison_node(comparison, side, op, &nodes[side]));
    bool has_moved = nodes[BEFORE] && nodes[AFTER] && nodes[BEFORE]->pre != nodes[AFTER]->pre;
    for (int side = 0; side < SIDES; side++) {
        if (!nodes[side])
            continue;
        TRY(add_piece(comparison, added, nodes[side]->piece));
        /* The order of a module's pieces shows in the module's own. */
        if (has_moved && nodes[side]->piece == nodes[side])
            TRY(add_piece(comparison, added, nodes[side]->parent));
    }
    return IRDB_OK;
}

static int join_namesakes(Buffer *list, Map *vanished) {
    Piece *pieces = BUFFER_ITEMS(list, Piece);
    size_t count = BUFFER_COUNT(list, Piece);
    for (size_t i = 0; i < count; i++) {
        const PlacedOp *node = pieces[i].nodes[BEFORE];
        if (!pieces[i].nodes[AFTER])
            TRY(map_put(vanished, node->label, strlen(node->label), &pieces[i]));
    }
    for (size_t i = 0; i < count; i++) {
        const PlacedOp *node = pieces[i].nodes[AFTER];
        if (pieces[i].nodes[BEFORE] || !node)
            continue;
        Piece *namesake = map_get(vanished, node->label, strlen(node->label));
        if (namesake) {
            pieces[i].nodes[BEFORE] = namesake->nodes[BEFORE];
            namesake->nodes[BEFORE] = NULL;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (pieces[i].nodes[BEFORE] || pieces[i].nodes[AFTER])
            pieces[kept++] = pieces[i];
    }
    buffer_truncate(list, kept * sizeof(Piece));
    return IRDB_OK;
}

static const PlacedOp *latest_node(const Piece *piece) {
    return piece->nodes[piece->nodes[AFTER] ? AFTER : BEFORE];
}

static int compare_positions(const void *a, const void *b) {
    const PlacedOp *first = latest_node(a);
    const PlacedOp *second = latest_node(b);
    return first->pre != second->pre ? compare_integers(first->pre, second->pre)
                                     : compare_integers(first->op, second->op);
}

int comparison_find_pieces(Comparison *comparison) {
    IdMap added = {0};
    Map vanished = {0};
    int status = IRDB_OK;
    const int64_t *touched = BUFFER_ITEMS(&comparison->touched, int64_t);
    for (size_t i = 0; i < BUFFER_COUNT(&comparison->touched, int64_t) && status == IRDB_OK; i++)
        status = add_pieces_around(comparison, &added, touched[i]);
    if (status == IRDB_OK)
        status = join_namesakes(&comparison->pieces, &vanished);
    if (status == IRDB_OK)
        buffer_sort(&comparison->pieces, sizeof(Piece), compare_positions);
    idmap_free(&added);
    map_free(&vanished);
    return status;
}

void comparison_free(Comparison *comparison) {
    buffer_free(&comparison->touched);
    buffer_free(&comparison->pieces);
    for (int side = 0; side < SIDES; side++)
        idmap_free(&comparison->nodes[side]);
    arena_free(&comparison->arena);
}
