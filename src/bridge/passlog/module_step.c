/* A step that is one dump of the whole module. The versions that it replaces come from the mirror,
 * not the tables, so the next such dump can be parsed and matched while its rows are written. */
#include "bridge/passlog/applier.h"

#include "bridge/tool/merged_step.h"
#include "ir/store/store.h"

/* A mirror is worth loading for a dump that changes one part in this many of the text. */
enum { LEAST_SHARE = 4 };

static bool is_module_step(const Snapshot *step) {
    return step && !step->next && step->subject->is_top && !step->dump->fault;
}

static bool changes_much(const Applier *applier) {
    size_t size = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&applier->updates, Update); i++) {
        const Update *update = &BUFFER_ITEMS(&applier->updates, Update)[i];
        const Piece *piece =
            applier->extent == PIECES ? &pieces_of(applier->log)[update->piece] : NULL;
        size += piece ? piece->end - piece->begin : applier->log->text.length;
    }
    return size * LEAST_SHARE >= applier->log->text.length;
}

static int match_updates(Applier *applier) {
    Log *log = applier->log;
    size_t count = BUFFER_COUNT(&applier->updates, Update);
    TRY(buffer_reset(&applier->revisions, count * sizeof(Revision), 0));
    for (size_t i = 0; i < count; i++) {
        const Update *update = &BUFFER_ITEMS(&applier->updates, Update)[i];
        Revision *revision = &BUFFER_ITEMS(&applier->revisions, Revision)[i];
        TRY(db_check_interrupt(&log->ir->db));
        TRY(update_match(applier, update, update->old, revision));
        TRY(revision_keep_spellings(log->ir->context, revision, applier->dump->file));
        revision->names = &log->trees;
    }
    return IRDB_OK;
}

/* Sets `is_read`, unless the dump is left to be applied an op at a time. */
static int read_step(Applier *applier) {
    Log *log = applier->log;
    TRY(updates_choose(applier));
    if (!applier->updates.length || has_distinct(&log->text))
        return IRDB_OK;
    if (!log->mirror.root) {
        if (!changes_much(applier))
            return IRDB_OK;
        TRY(mirror_load(&log->mirror, log->ir, log->root));
        TRY(updates_choose(applier));
    }
    applier->is_read = true;
    TRY(updates_parse(applier));
    return applier->dump->fault ? IRDB_OK : match_updates(applier);
}

/* A failure is kept for the step that it belongs to. */
static void read_ahead(Log *log, const PlannedStep *planned) {
    if (!planned || planned->before.first || !is_module_step(planned->after.first) ||
        mirror_is_full(&log->mirror))
        return;
    const Snapshot *step = planned->after.first;
    *log->ahead = (Applier){.log = log,
                            .step = step,
                            .pass = planned->first,
                            .dump = step->dump,
                            .subject = step->subject};
    log->ahead->status = read_step(log->ahead);
}

static int merge_step(Applier *applier, Patch *patch, const PlannedStep *following) {
    Log *log = applier->log;
    TRY(ir_store_resources(log->ir, log->root, applier->resources));
    for (size_t i = 0; i < BUFFER_COUNT(&applier->updates, Update); i++) {
        Revision *revision = &BUFFER_ITEMS(&applier->revisions, Revision)[i];
        TRY(update_tally(log, revision));
        TRY(patch_add(patch, revision));
        TRY(update_remember_texts(applier, &BUFFER_ITEMS(&applier->updates, Update)[i]));
    }
    note_missed_dumps(applier);
    TRY(patch_start(patch, applier->top));
    TRY(mirror_advance(&log->mirror, applier->top, &log->trees));
    read_ahead(log, following);
    return IRDB_OK;
}

int module_step_apply(Applier *applier, const PlannedStep *following, bool *is_applied) {
    Log *log = applier->log;
    TRY(applier->status);
    if (!is_module_step(applier->step))
        return IRDB_OK;
    if (mirror_is_full(&log->mirror))
        mirror_free(&log->mirror);
    if (!applier->is_read)
        TRY(read_step(applier));
    *is_applied = applier->is_read;
    if (!applier->is_read || applier->dump->fault)
        return IRDB_OK;
    Patch patch = {.ir = log->ir, .is_whole_step = true};
    return patch_conclude(log->command, &patch, merge_step(applier, &patch, following));
}
