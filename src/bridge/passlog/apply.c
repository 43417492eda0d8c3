/* Bringing the unit to the state that a dump shows. */
#include "bridge/passlog/applier.h"

#include "ir/store/export.h"
#include "ir/store/store.h"
#include "sql/bridge/passlog/apply.sql.h"

/* ---- Merging ---- */

int update_match(const Applier *applier, const Update *update, Op *old, Revision *revision) {
    bool has_locations = applier->dump->has_locations;
    *revision = (Revision){.before = old,
                           .after = update->op,
                           .compares_locations = has_locations,
                           .keeps_locations = !has_locations};
    return revision_match(revision);
}

static int match(Applier *applier, const Update *update, Revision *revision) {
    Op *old;
    TRY(ir_load(applier->log->ir, &applier->log->trees, update->stored, &old));
    return update_match(applier, update, old, revision);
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

int update_tally(Log *log, const Revision *revision) {
    log->doubts.guessed_pairs += revision->guessed_pairs;
    log->doubts.unclear_origins += revision->unclear_origins;
    log->doubts.changed_forms += revision->changed_forms;
    TRY(count_ops(log, revision->after));
    return forget_texts(log, revision->before);
}

static int merge_matched(Log *log, const Dump *dump, Revision *revision) {
    TRY(revision_keep_spellings(log->ir->context, revision, dump->file));
    TRY(update_tally(log, revision));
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
    mirror_free(&applier->log->mirror);
    if (!update->stored)
        return append_to_unit(applier->log, update->op);
    Revision revision = {0};
    int status = match(applier, update, &revision);
    if (status == IRDB_OK)
        status = merge_matched(applier->log, applier->dump, &revision);
    revision_free(&revision);
    return status;
}

int update_remember_texts(Applier *applier, const Update *update) {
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

void note_missed_dumps(Applier *applier) {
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

static int parse_updates(Applier *applier) {
    Log *log = applier->log;
    TRY(updates_parse(applier));
    return applier->dump->fault ? IRDB_OK
                                : ir_store_resources(log->ir, log->root, applier->resources);
}

static int apply_snapshot(Applier *applier) {
    Log *log = applier->log;
    Dump *dump = applier->dump;
    TRY(updates_choose(applier));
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
            TRY(update_remember_texts(applier, update));
    }
    if (!dump->fault)
        note_missed_dumps(applier);
    return IRDB_OK;
}

static int apply_next(Applier *applier, const Snapshot *snapshot, const PlannedStep *following) {
    Log *log = applier->log;
    bool is_applied = false;
    applier->dump = snapshot->dump;
    applier->subject = snapshot->subject;
    TRY(module_step_apply(applier, following, &is_applied));
    if (!is_applied && !snapshot->dump->fault)
        TRY(apply_snapshot(applier));
    if (snapshot->dump->fault)
        TRY(leave_out(log, snapshot->dump));
    if (log->progress)
        log->progress->report(log->progress->context, log->name, log->ops_read);
    return IRDB_OK;
}

void applier_free(Applier *applier) {
    for (size_t i = 0; i < BUFFER_COUNT(&applier->revisions, Revision); i++)
        revision_free(&BUFFER_ITEMS(&applier->revisions, Revision)[i]);
    buffer_free(&applier->revisions);
    buffer_free(&applier->updates);
    map_free(&applier->pieces);
    *applier = (Applier){0};
}

int snapshots_apply(Log *log, const Snapshot *first, const Dump *pass,
                    const PlannedStep *following) {
    Applier applier = {.log = log, .step = first, .pass = pass};
    if (log->ahead->step == first) {
        applier = *log->ahead;
        *log->ahead = (Applier){0};
    }
    int status = IRDB_OK;
    for (const Snapshot *next = first; next && status == IRDB_OK; next = next->next)
        status = apply_next(&applier, next, following);
    applier_free(&applier);
    return status;
}
