#include "report/pieces.h"

#include "base/limits.h"
#include "sql/report/pieces.sql.h"

#include <inttypes.h>

static int add_if_in_focus(Comparison *comparison, int64_t op) {
    bool is_in_focus = !focus_is_narrow(comparison->focus);
    for (int side = 0; side < SIDES && !is_in_focus; side++) {
        const PlacedOp *placed = NULL;
        TRY(comparison_find_op(comparison, side, op, &placed));
        is_in_focus = placed && placed->is_in_focus;
    }
    if (is_in_focus)
        BUFFER_PUSH(&comparison->touched, int64_t, op);
    return IRDB_OK;
}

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
            query.status = idmap_put_id(&seen, op, 1);
            if (query.status == IRDB_OK)
                query.status = add_if_in_focus(comparison, op);
        }
        status = query_end(&query);
    }
    idmap_free(&seen);
    return status == IRDB_OK ? buffer_status(&comparison->touched) : status;
}

/* Leaves the op's own name in `label`, and in *parent the op around it. */
static int read_placed_op(Comparison *comparison, int side, int64_t op, PlacedOp **placed,
                          int64_t *parent) {
    Query query = db_query(&comparison->sides[side]->db, &SQL_PLACED_OP, ARGS(op));
    if (query_next(&query)) {
        *parent = query_integer(&query, 0);
        PlacedOp found = {
            .op = op, .pre = query_integer(&query, 1), .is_module = query_int(&query, 2)};
        bool has_name = !query_is_null(&query, 3);
        if (has_name)
            found.label = arena_string(&comparison->arena, query_text(&query, 3));
        *placed = arena_copy(&comparison->arena, &found, sizeof found);
        if (!*placed || (has_name && !found.label))
            query.status = IRDB_NOMEM;
    }
    return query_end(&query);
}

/* Sets the op's piece and, if it is one itself, its full label. */
static int assign_piece(Arena *arena, const Focus *focus, PlacedOp *placed) {
    const PlacedOp *parent = placed->parent;
    bool is_focus = focus_has(focus, placed->op);
    placed->is_in_focus = is_focus || (parent ? parent->is_in_focus : !focus_is_narrow(focus));
    if (parent && !is_focus && !(parent->is_module && (placed->is_module || placed->label))) {
        placed->piece = parent->piece;
        placed->is_module = false;
        return IRDB_OK;
    }
    placed->piece = placed;
    if (!placed->label)
        placed->label = arena_printf(arena, "(op %" PRId64 ")", placed->op);
    if (placed->label && parent)
        placed->label = arena_printf(arena, "%s%s%s", parent->piece->label,
                                     parent->piece->parent ? "::" : " ", placed->label);
    return placed->label ? IRDB_OK : IRDB_NOMEM;
}

static int find_placed_op(Comparison *comparison, int side, int64_t op, int depth,
                          const PlacedOp **result) {
    *result = op ? idmap_get(&comparison->placed_ops[side], op) : NULL;
    if (*result || !op)
        return IRDB_OK;
    if (depth > LIMIT_NESTING + 1)
        return FAIL(comparison->sides[side]->diagnostics, NOWHERE,
                    "the parents of op %" PRId64 " form a cycle, or are more than %d", op,
                    LIMIT_NESTING);
    PlacedOp *placed = NULL;
    int64_t parent = 0;
    TRY(read_placed_op(comparison, side, op, &placed, &parent));
    if (!placed)
        return IRDB_OK;
    TRY(find_placed_op(comparison, side, parent, depth + 1, &placed->parent));
    TRY(assign_piece(&comparison->arena, comparison->focus, placed));
    *result = placed;
    return idmap_put(&comparison->placed_ops[side], op, placed);
}

int comparison_find_op(Comparison *comparison, int side, int64_t op, const PlacedOp **placed) {
    return find_placed_op(comparison, side, op, 0, placed);
}

static int add_piece(Comparison *comparison, IdMap *added, const PlacedOp *placed) {
    if (!placed || !placed->is_in_focus || idmap_get_id(added, placed->op))
        return IRDB_OK;
    TRY(idmap_put_id(added, placed->op, 1));
    Piece piece = {0};
    for (int side = 0; side < SIDES; side++) {
        const PlacedOp *version = NULL;
        TRY(comparison_find_op(comparison, side, placed->op, &version));
        piece.versions[side] = version && version->piece == version ? version : NULL;
    }
    buffer_append(&comparison->pieces, &piece, sizeof piece);
    return buffer_status(&comparison->pieces);
}

static int add_pieces_around(Comparison *comparison, IdMap *added, int64_t op) {
    const PlacedOp *versions[SIDES] = {0};
    for (int side = 0; side < SIDES; side++)
        TRY(comparison_find_op(comparison, side, op, &versions[side]));
    bool has_moved =
        versions[BEFORE] && versions[AFTER] && versions[BEFORE]->pre != versions[AFTER]->pre;
    for (int side = 0; side < SIDES; side++) {
        if (!versions[side])
            continue;
        TRY(add_piece(comparison, added, versions[side]->piece));
        /* A piece that has moved shows in the diff of the module around it. */
        if (has_moved && versions[side]->piece == versions[side])
            TRY(add_piece(comparison, added, versions[side]->parent));
    }
    return IRDB_OK;
}

/* Makes one piece of a piece that is gone and a new one that has the same label. */
static int join_namesakes(Buffer *list, Map *vanished) {
    Piece *pieces = BUFFER_ITEMS(list, Piece);
    size_t count = BUFFER_COUNT(list, Piece);
    for (size_t i = 0; i < count; i++) {
        const PlacedOp *placed = pieces[i].versions[BEFORE];
        if (!pieces[i].versions[AFTER])
            TRY(map_put(vanished, placed->label, strlen(placed->label), &pieces[i]));
    }
    for (size_t i = 0; i < count; i++) {
        const PlacedOp *placed = pieces[i].versions[AFTER];
        if (pieces[i].versions[BEFORE] || !placed)
            continue;
        Piece *namesake = map_get(vanished, placed->label, strlen(placed->label));
        if (namesake) {
            pieces[i].versions[BEFORE] = namesake->versions[BEFORE];
            namesake->versions[BEFORE] = NULL;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (pieces[i].versions[BEFORE] || pieces[i].versions[AFTER])
            pieces[kept++] = pieces[i];
    }
    buffer_truncate(list, kept * sizeof(Piece));
    return IRDB_OK;
}

static const PlacedOp *latest_version(const Piece *piece) {
    return piece->versions[piece->versions[AFTER] ? AFTER : BEFORE];
}

static int compare_positions(const void *a, const void *b) {
    const PlacedOp *first = latest_version(a);
    const PlacedOp *second = latest_version(b);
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
        idmap_free(&comparison->placed_ops[side]);
    arena_free(&comparison->arena);
}
