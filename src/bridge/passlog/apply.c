/* Bringing the unit to the state that a dump shows. Only what has changed is parsed: the text of
 * each function is first compared, by its hash, with the one that it was last seen to have. */
#include "bridge/passlog/log.h"

#include "bridge/passlog/nesting.h"
#include "ir/store/export.h"
#include "ir/store/store.h"
#include "model/text.h"
#include "sql/bridge/passlog/apply.sql.h"

/* A new version of an op. */
typedef struct Update {
    int64_t stored; /* as from target_find() */
    uint64_t hash;  /* of its text, or 0 */
    size_t piece;   /* in the outline, if only pieces are parsed */
    Op *op;
} Update;

typedef enum Extent {
    EVERYTHING, /* the one update is the dumped op */
    PIECES,     /* the updates are ops directly in it */
    ANCHORS     /* they are those ops in it that have the subject's name */
} Extent;

typedef struct Applier {
    Log *log;
    const Snapshot *step; /* all of the step's snapshots */
    const Dump *pass;
    Dump *dump;
    const Dump *subject;
    Extent extent;
    Buffer updates;
    Map pieces;          /* of log->loaded, by symbol; NULL for a symbol that several have */
    const Dump *indexed; /* NULL once another dump has been loaded */
} Applier;

static const Piece *pieces_of(const Log *log) {
    return BUFFER_ITEMS(&log->outline.pieces, Piece);
}

static size_t count_pieces(const Log *log) {
    return BUFFER_COUNT(&log->outline.pieces, Piece);
}

static bool is_unchanged(const Log *log, int64_t stored, uint64_t hash) {
    return stored > 0 && hash && idmap_get_id(&log->texts, stored) == (int64_t)hash;
}

/* ---- What has to be parsed ---- */

/* If the module has the same ops as before, lists those whose text has changed. */
static int list_changed_pieces(Applier *applier) {
    Log *log = applier->log;
    size_t count = 0;
    bool is_same_list = true;
    Query query = db_query(&log->ir->db, &SQL_CHILDREN, ARGS(log->root));
    for (; is_same_list && query_next(&query); count++) {
        const Piece *piece = count < count_pieces(log) ? &pieces_of(log)[count] : NULL;
        int64_t id = query_integer(&query, 0);
        if (piece && is_unchanged(log, id, piece->hash))
            continue;
        is_same_list = piece &&
                       text_is(piece->name.text, piece->name.length, query_text(&query, 1)) &&
                       text_is(piece->symbol.text, piece->symbol.length, query_text(&query, 2));
        if (is_same_list)
            BUFFER_PUSH(&applier->updates, Update, .stored = id, .hash = piece->hash,
                        .piece = count);
    }
    TRY(query_end(&query));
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
        BUFFER_PUSH(&applier->updates, Update, .stored = log->root, .hash = log->outline.frame);
    }
    return IRDB_OK;
}

static int find_piece(Applier *applier, const Piece **piece) {
    const Log *log = applier->log;
    if (applier->indexed != log->loaded) {
        map_free(&applier->pieces);
        for (const Piece *next = pieces_of(log); next < pieces_of(log) + count_pieces(log); next++)
            TRY(map_put(&applier->pieces, next->symbol.text, next->symbol.length, (void *)next));
        applier->indexed = log->loaded;
    }
    Anchor anchor = applier->subject->anchor;
    *piece =
        *anchor.symbol ? map_get(&applier->pieces, anchor.symbol, strlen(anchor.symbol)) : NULL;
    if (*piece && !text_is((*piece)->name.text, (*piece)->name.length, anchor.op))
        *piece = NULL;
    return IRDB_OK;
}

static int choose_updates(Applier *applier) {
    Log *log = applier->log;
    if (applier->subject->is_top)
        return choose_for_module(applier);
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

/* Gives each update its `op` and `stored`, unless the dump turns out to have a fault. */
static int parse_updates(Applier *applier) {
    Log *log = applier->log;
    Parsed parsed = {0};
    Op *top;
    arena_reset(&log->trees);
    if (applier->extent == PIECES)
        TRY(cut_out_pieces(applier));
    TRY(log_parse(log, applier->dump, applier->extent == PIECES ? &log->part : &log->text, &parsed,
                  &top));
    if (top)
        TRY(assign_ops(applier, top));
    if (applier->dump->fault)
        return IRDB_OK;
    for (size_t i = 0; i < BUFFER_COUNT(&applier->updates, Update); i++)
        if (!BUFFER_ITEMS(&applier->updates, Update)[i].stored)
            TRY(find_stored(applier, &BUFFER_ITEMS(&applier->updates, Update)[i]));
    return ir_store_resources(log->ir, log->root, parsed.resources);
}

/* ---- Merging ---- */

static int match(Applier *applier, const Update *update, Revision *revision) {
    bool has_locations = applier->dump->has_locations;
    *revision = (Revision){.after = update->op,
                           .compares_locations = has_locations,
                           .keeps_locations = !has_locations};
    TRY(ir_load(applier->log->ir, &applier->log->trees, update->stored, &revision->before));
    return revision_match(revision);
}

static int take_unit_numbers(Applier *applier, bool *has_new) {
    Log *log = applier->log;
    IdMap numbers = {0};
    int status = IRDB_OK;
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&applier->updates, Update); i++) {
        const Update *update = &BUFFER_ITEMS(&applier->updates, Update)[i];
        Revision revision = {0};
        status = update->stored > 0 ? match(applier, update, &revision) : IRDB_OK;
        if (status == IRDB_OK && revision.before)
            status = distinct_learn(&revision, &numbers);
        revision_free(&revision);
    }
    if (status == IRDB_OK)
        status = distinct_renumber(log, &numbers, has_new);
    idmap_free(&numbers);
    applier->indexed = NULL;
    return status;
}

static int count_ops(Log *log, const Op *root) {
    for (const Op *op = root; op; op = op_following(op, root)) {
        ++*(op->id ? &log->doubts.kept : &log->doubts.created);
        log->ops_read++;
        if (!op->id && op_is_written(op))
            TRY(tally_add(log->tally, op->name));
    }
    return IRDB_OK;
}

/* The texts of the ops in and around one that changes are no longer known. */
static int forget_texts(Log *log, const Op *old) {
    for (int64_t id = old->id; id && id != log->root;) {
        TRY(idmap_put_id(&log->texts, id, 0));
        TRY(db_integer(&log->ir->db, &SQL_PARENT, ARGS(id), &id));
    }
    for (const Op *op = old; op; op = op_following(op, old))
        if (idmap_get_id(&log->texts, op->id))
            TRY(idmap_put_id(&log->texts, op->id, 0));
    return IRDB_OK;
}

static int merge_matched(Log *log, const Dump *dump, Revision *revision) {
    TRY(revision_keep_spellings(log->ir->context, revision, dump->file));
    log->doubts.guessed_pairs += revision->guessed_pairs;
    log->doubts.unclear_origins += revision->unclear_origins;
    log->doubts.changed_forms += revision->changed_forms;
    TRY(count_ops(log, revision->after));
    TRY(forget_texts(log, revision->before));
    return ir_merge(log->ir, revision);
}

static int append_to_unit(Log *log, Op *op) {
    int64_t body;
    Op *next = op->next;
    TRY(count_ops(log, op));
    TRY(db_integer(&log->ir->db, &SQL_BODY, ARGS(log->root), &body));
    op->next = NULL;
    int status = ir_store(log->ir, op, (Position){END_OF_BLOCK, body});
    op->next = next;
    return status;
}

static int apply_update(Applier *applier, const Update *update) {
    if (update->stored < 0 || update->op->operand_count) {
        applier->dump->fault = "more than one op could be the one that it shows";
        return IRDB_OK;
    }
    if (!update->stored)
        return append_to_unit(applier->log, update->op);
    Revision revision;
    int status = match(applier, update, &revision);
    if (status == IRDB_OK)
        status = merge_matched(applier->log, applier->dump, &revision);
    revision_free(&revision);
    return status;
}

static int remember_texts(Applier *applier, const Update *update) {
    Log *log = applier->log;
    const Op *op = update->op;
    if (!op->id || (op->id == log->root && !applier->subject->is_top))
        return IRDB_OK;
    TRY(idmap_put_id(&log->texts, op->id, (int64_t)update->hash));
    const Op *child = op->id == log->root ? op_following(op, op) : NULL;
    for (size_t i = 0; child && i < count_pieces(log); i++, child = child->next)
        TRY(idmap_put_id(&log->texts, child->id, (int64_t)pieces_of(log)[i].hash));
    return IRDB_OK;
}

/* ---- Dumps that are left out ---- */

static void note_missed_dumps(Applier *applier) {
    Log *log = applier->log;
    const Dump **missed = BUFFER_ITEMS(&log->missed, const Dump *);
    const Dump *subject = applier->subject;
    size_t kept = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&log->missed, const Dump *); i++) {
        bool is_made_up = subject->is_top || same_anchor(missed[i]->anchor, subject->anchor);
        if (applier->updates.length && (is_made_up || missed[i]->is_top))
            log_note(log,
                     "warning: some changes may be an earlier pass's, as the dump at line %d is "
                     "left out",
                     missed[i]->line);
        if (!is_made_up)
            missed[kept++] = missed[i];
    }
    buffer_truncate(&log->missed, kept * sizeof(const Dump *));
}

static int leave_out(Log *log, Dump *dump) {
    log_warn_of_fault(log, dump);
    log_note(log, "warning: the dump at line %d is left out: %s", dump->line, dump->fault);
    BUFFER_PUSH(&log->missed, const Dump *, dump);
    return buffer_status(&log->missed);
}

static int apply_snapshot(Applier *applier) {
    Log *log = applier->log;
    Dump *dump = applier->dump;
    buffer_truncate(&applier->updates, 0);
    if (log->loaded != dump)
        applier->indexed = NULL;
    TRY(log_load(log, dump));
    TRY(choose_updates(applier));
    TRY(buffer_status(&applier->updates));
    if (applier->updates.length || applier->extent == ANCHORS)
        TRY(parse_updates(applier));
    bool has_new_numbers = false;
    if (!dump->fault && applier->updates.length && has_distinct(&log->text)) {
        DumpOutline dumped = log->outline;
        log->outline = (DumpOutline){0};
        int status = take_unit_numbers(applier, &has_new_numbers);
        if (status == IRDB_OK)
            status = dump_outline_read(&log->text, &log->outline);
        if (status == IRDB_OK)
            status = parse_updates(applier);
        dump_outline_free(&log->outline);
        log->outline = dumped;
        TRY(status);
    }
    for (size_t i = 0; !dump->fault && i < BUFFER_COUNT(&applier->updates, Update); i++) {
        const Update *update = &BUFFER_ITEMS(&applier->updates, Update)[i];
        TRY(apply_update(applier, update));
        /* Only a dump of the whole can show that two functions share a new number. */
        if (!has_new_numbers || applier->subject->is_top)
            TRY(remember_texts(applier, update));
    }
    if (!dump->fault)
        note_missed_dumps(applier);
    return IRDB_OK;
}

int snapshots_apply(Log *log, const Snapshot *first, const Dump *pass) {
    Applier applier = {.log = log, .step = first, .pass = pass};
    int status = IRDB_OK;
    for (const Snapshot *next = first; next && status == IRDB_OK; next = next->next) {
        applier.dump = next->dump;
        applier.subject = next->subject;
        status = next->dump->fault ? IRDB_OK : apply_snapshot(&applier);
        if (status == IRDB_OK && next->dump->fault)
            status = leave_out(log, next->dump);
        if (log->progress)
            log->progress->report(log->progress->context, log->name, log->ops_read);
    }
    buffer_free(&applier.updates);
    map_free(&applier.pieces);
    return status;
}
