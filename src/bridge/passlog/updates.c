/* Finding and parsing what a dump changes. The text of each function is first compared, by its
 * hash, with the one that it was last seen to have. */
#include "bridge/passlog/applier.h"

#include "bridge/passlog/nesting.h"
#include "model/text.h"
#include "sql/bridge/passlog/updates.sql.h"

static bool is_unchanged(const Log *log, int64_t stored, uint64_t hash) {
    return stored > 0 && hash && idmap_get_id(&log->texts, stored) == (int64_t)hash;
}

/* ---- What has to be parsed ---- */

/* An op directly in the unit's root. */
typedef struct Child {
    int64_t id;
    const char *name, *symbol;
    Op *mirrored;
} Child;

/* Whether the piece with this index is a version of the child. Lists it if its text has changed. */
static bool compare_piece(Applier *applier, size_t index, Child child) {
    const Log *log = applier->log;
    if (index >= count_pieces(log))
        return false;
    const Piece *piece = &pieces_of(log)[index];
    if (is_unchanged(log, child.id, piece->hash))
        return true;
    if (!text_is(piece->name.text, piece->name.length, child.name) ||
        !text_is(piece->symbol.text, piece->symbol.length, child.symbol ? child.symbol : ""))
        return false;
    BUFFER_PUSH(&applier->updates, Update, .stored = child.id, .hash = piece->hash, .piece = index,
                .old = child.mirrored);
    return true;
}

static int compare_children(Applier *applier, size_t *count, bool *is_same_list) {
    Log *log = applier->log;
    if (log->mirror.root) {
        for (Op *op = mirror_first(&log->mirror); *is_same_list && op; op = op->next)
            *is_same_list = compare_piece(applier, (*count)++,
                                          (Child){op->id, op->name->text, op_symbol_name(op), op});
        return IRDB_OK;
    }
    Query query = db_query(&log->ir->db, &SQL_CHILDREN, ARGS(log->root));
    while (*is_same_list && query_next(&query)) {
        Child child = {query_integer(&query, 0), query_text(&query, 1), query_text(&query, 2),
                       NULL};
        *is_same_list = compare_piece(applier, (*count)++, child);
    }
    return query_end(&query);
}

/* If the module has the same ops as before, lists those whose text has changed. */
static int list_changed_pieces(Applier *applier) {
    Log *log = applier->log;
    size_t count = 0;
    bool is_same_list = true;
    TRY(compare_children(applier, &count, &is_same_list));
    /* Copies come from other functions, and `distinct` numbers are shared between them. */
    bool needs_all =
        applier->updates.length && (is_inliner(applier->pass) || has_distinct(&log->text));
    if (is_same_list && count && count == count_pieces(log) && !needs_all)
        applier->extent = PIECES;
    return IRDB_OK;
}

static int choose_for_module(Applier *applier) {
    Log *log = applier->log;
    applier->extent = EVERYTHING;
    if (is_unchanged(log, log->root, log->outline.frame))
        TRY(list_changed_pieces(applier));
    if (applier->extent == EVERYTHING) {
        buffer_truncate(&applier->updates, 0);
        BUFFER_PUSH(&applier->updates, Update, .stored = log->root, .hash = log->outline.frame,
                    .old = log->mirror.root);
    }
    return IRDB_OK;
}

static int find_piece(Applier *applier, const Piece **piece) {
    const Log *log = applier->log;
    if (applier->indexed != log->loaded) {
        map_free(&applier->pieces);
        for (size_t i = 0; i < count_pieces(log); i++) {
            const Piece *next = &pieces_of(log)[i];
            TRY(map_put(&applier->pieces, next->symbol.text, next->symbol.length, (void *)next));
        }
        applier->indexed = log->loaded;
    }
    Anchor anchor = applier->subject->anchor;
    *piece =
        *anchor.symbol ? map_get(&applier->pieces, anchor.symbol, strlen(anchor.symbol)) : NULL;
    if (*piece && !text_is((*piece)->name.text, (*piece)->name.length, anchor.op))
        *piece = NULL;
    return IRDB_OK;
}

static int choose_for_anchor(Applier *applier) {
    Log *log = applier->log;
    Anchor anchor = applier->subject->anchor;
    const Piece *piece = NULL;
    int64_t stored;
    TRY(target_find(log, anchor.op, *anchor.symbol ? anchor.symbol : NULL, NULL, &stored));
    bool is_alone = applier->dump == applier->subject && !applier->dump->is_whole_module;
    if (!is_alone && stored >= 0)
        TRY(find_piece(applier, &piece));
    applier->extent = is_alone ? EVERYTHING : piece ? PIECES : ANCHORS;
    uint64_t hash = piece ? piece->hash : log->outline.whole;
    if (applier->extent != ANCHORS && !(*anchor.symbol && is_unchanged(log, stored, hash)))
        BUFFER_PUSH(&applier->updates, Update, .hash = hash,
                    .piece = piece ? (size_t)(piece - pieces_of(log)) : 0);
    return IRDB_OK;
}

int updates_choose(Applier *applier) {
    buffer_truncate(&applier->updates, 0);
    if (applier->log->loaded != applier->dump)
        applier->indexed = NULL;
    TRY(log_load(applier->log, applier->dump));
    TRY(applier->subject->is_top ? choose_for_module(applier) : choose_for_anchor(applier));
    return buffer_status(&applier->updates);
}

/* ---- Parsing ---- */

/* The text with only the newlines of the other pieces, so that its lines keep their numbers. */
static int cut_out_pieces(Applier *applier) {
    Log *log = applier->log;
    const Update *update = BUFFER_ITEMS(&applier->updates, Update);
    const Update *end = update + BUFFER_COUNT(&applier->updates, Update);
    const char *text = log->text.data;
    const char *copied = text;
    buffer_truncate(&log->part, 0);
    for (size_t i = 0; i < count_pieces(log); i++) {
        if (update < end && update->piece == i) {
            update++;
            continue;
        }
        const Piece *piece = &pieces_of(log)[i];
        buffer_append(&log->part, copied, (size_t)(text + piece->begin - copied));
        for (copied = text + piece->begin; copied < text + piece->end;
             copied = strchr(copied, '\n') + 1)
            buffer_putc(&log->part, '\n');
    }
    buffer_puts(&log->part, copied);
    return buffer_status(&log->part);
}

static bool is_anchor(const Op *op, Anchor anchor) {
    const char *symbol = op_is(op, anchor.op) ? op_symbol_name(op) : NULL;
    return op_is(op, anchor.op) && !strcmp(symbol ? symbol : "", anchor.symbol);
}

static int assign_ops(Applier *applier, Op *top) {
    Buffer *updates = &applier->updates;
    if (applier->extent == ANCHORS) {
        buffer_truncate(updates, 0);
        for (Op *op = op_following(top, top); op; op = op_following(op, top))
            if (is_anchor(op, applier->subject->anchor))
                BUFFER_PUSH(updates, Update, .op = op);
        return buffer_status(updates);
    }
    Op *op = applier->extent == EVERYTHING ? top : op_following(top, top);
    size_t count = 0;
    for (; op && count < BUFFER_COUNT(updates, Update); op = op == top ? NULL : op->next)
        BUFFER_ITEMS(updates, Update)[count++].op = op;
    if (op || count < BUFFER_COUNT(updates, Update))
        applier->dump->fault = "its ops are not indented as MLIR prints them";
    return IRDB_OK;
}

static int find_stored(Applier *applier, Update *update) {
    const Op *op = update->op;
    const char *symbol = op_symbol_name(op);
    TRY(target_find(applier->log, op->name->text, symbol, op, &update->stored));
    if (update->stored || !symbol)
        return IRDB_OK;
    TRY(target_find_renamed(applier->log, applier->step, op, &update->stored));
    if (update->stored)
        log_note(applier->log, "note: @%s is taken to be op %lld with a new name", symbol,
                 (long long)update->stored);
    return IRDB_OK;
}

int updates_parse(Applier *applier) {
    Log *log = applier->log;
    Parsed parsed = {0};
    arena_reset(&log->trees);
    if (applier->extent == PIECES)
        TRY(cut_out_pieces(applier));
    TRY(log_parse(log, applier->dump, applier->extent == PIECES ? &log->part : &log->text, &parsed,
                  &applier->top));
    if (applier->top)
        TRY(assign_ops(applier, applier->top));
    if (applier->dump->fault)
        return IRDB_OK;
    for (size_t i = 0; i < BUFFER_COUNT(&applier->updates, Update); i++)
        if (!BUFFER_ITEMS(&applier->updates, Update)[i].stored)
            TRY(find_stored(applier, &BUFFER_ITEMS(&applier->updates, Update)[i]));
    applier->resources = parsed.resources;
    return IRDB_OK;
}
