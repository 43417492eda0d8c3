/* A unit for each compilation in a log, and a step for each pass. */
#include "base/system/folder.h"
#include "bridge/passlog/applier.h"
#include "bridge/passlog/nesting.h"
#include "sql/bridge/passlog/import.sql.h"

static const char UNLOGGED[] = "(unlogged)";

static const char *plural(int count) {
    return count == 1 ? "op" : "ops";
}

static void note_doubts(Log *log, const Dump *pass) {
    const Doubts *doubts = &log->doubts;
    if (pass && pass->suspect && doubts->created > doubts->kept)
        log_note(log, "warning: this may be the work of '%s', if that runs '%s' inside itself",
                 pass->suspect->pass, pass->pass);
    if (pass && pass->folded && doubts->created + doubts->kept)
        log_note(log, "note: the runs of '%s' next to this pass are taken to be part of it",
                 pass->folded);
    if (doubts->guessed_pairs)
        log_note(log, "warning: %d %s taken to be old on little evidence may be new",
                 doubts->guessed_pairs, plural(doubts->guessed_pairs));
    if (doubts->changed_forms)
        log_note(log, "warning: %d %s printed in another form than before may not have changed",
                 doubts->changed_forms, plural(doubts->changed_forms));
    if (doubts->unclear_origins)
        log_note(log, "note: the log leaves several possible origins for %d new %s",
                 doubts->unclear_origins, plural(doubts->unclear_origins));
}

static Step step_for(const Log *log, const Dump *pass, Place source) {
    return (Step){.kind = "pass",
                  .name = pass ? pass->pass : UNLOGGED,
                  .text = pass ? pass->text : NULL,
                  .source = source,
                  .engine = "pass log",
                  .unit = log->root,
                  .flags = STEP_INFERRED | STEP_TOLERANT};
}

/* `pass` is NULL for whatever ran between the passes in the log. */
static int run_step(Log *log, const Dump *pass, const Snapshot *snapshots, bool is_optional,
                    const PlannedStep *following) {
    Command *command = log->command;
    Step step = step_for(log, pass, place_of(pass ? pass : snapshots->dump));
    step.flags |= is_optional ? STEP_IF_CHANGED : 0U;
    size_t earlier_missed = log->missed.length;
    log->doubts = (Doubts){0};
    TRY(step_begin(command, &step));
    int status = snapshots_apply(log, snapshots, pass ? pass : snapshots->dump, following);
    size_t lasting = log->missed.length > earlier_missed ? log->notes.length : 0;
    note_doubts(log, pass);
    if (!pass)
        log_note(log, "note: no pass in the log made these changes");
    command->step.notes = log->notes.length ? log->notes.data : NULL;
    TRY(step_end(command, status == IRDB_OK ? buffer_status(&log->notes) : status));
    bool is_recorded = !is_optional || command->changed_ir;
    log->unsure_steps += is_recorded && strstr(buffer_text(&log->notes), "warning: ");
    buffer_truncate(&log->notes, is_recorded ? 0 : lasting);
    return IRDB_OK;
}

/* What ran before a pass is a step only if it changed an op, and not just how one is located. */
static int run_gap(Log *log, const Snapshot *snapshots) {
    Db *db = &log->ir->db;
    int64_t is_empty = false;
    TRY(db_savepoint(db));
    int status = run_step(log, snapshots->dump->outer, snapshots, true, NULL);
    if (status == IRDB_OK && log->command->changed_ir)
        status = db_integer(db, &SQL_IS_EMPTY_STEP, ARGS(log->command->step_id), &is_empty);
    if (status != IRDB_OK || !is_empty)
        return db_savepoint_end(db, status);
    idmap_clear(&log->texts);
    mirror_free(&log->mirror);
    status = db_savepoint_end(db, IRDB_ERROR);
    return status == IRDB_ERROR ? IRDB_OK : status;
}

/* A failed step changes nothing, so what a failing pass left behind is a step of its own. */
static int run_planned(Log *log, const PlannedStep *planned) {
    const Dump *pass = planned->first;
    const Dump *failure = planned->failure;
    if (planned->before.first)
        TRY(run_gap(log, planned->before.first));
    if (planned->is_unfinished && !failure && planned->after.first)
        log_note(log, "warning: the log ends before it shows what this pass did to every op");
    else if (planned->is_unfinished && !failure)
        diagnose(log->ir->diagnostics, IRDB_WARNING, place_of(pass),
                 "the log does not show what '%s' did, so it gets no step", pass->pass);
    if (planned->after.first)
        TRY(run_step(log, pass, planned->after.first, planned->is_continuation || failure,
                     planned->next));
    if (!failure)
        return IRDB_OK;
    Step step = step_for(log, pass, place_of(failure));
    return step_log_failure(log->command, &step,
                            failure->errors ? failure->errors : "error: the pass failed\n");
}

/* A dump that proves unreadable changes what the first state is made of, and so the plan. */
static int import_compilation(Log *log, Dump *dumps, size_t count, const char *name) {
    Plan plan;
    idmap_clear(&log->texts);
    mirror_free(&log->mirror);
    buffer_truncate(&log->missed, 0);
    log->next_distinct = -1;
    TRY(nesting_find(dumps, count));
    do {
        TRY(plan_log(&log->dumps.arena, dumps, count, &plan));
        if (!plan.first_module && !plan.first_snapshots.first)
            return IRDB_OK;
        if (!log->root)
            TRY(first_state_import(log, &plan, name));
    } while (!log->root);
    for (const PlannedStep *step = plan.steps; step; step = step->next)
        TRY(run_planned(log, step));
    return IRDB_OK;
}

static int import_compilations(Log *log) {
    Dump *dumps = BUFFER_ITEMS(&log->dumps.list, Dump);
    size_t count = BUFFER_COUNT(&log->dumps.list, Dump);
    int number = 1;
    for (Dump *first = dumps, *end; count && first < dumps + count; first = end, number++) {
        TRY(compilation_end(log, first, &end));
        const char *name = (size_t)(end - first) == count
                               ? log->name
                               : arena_printf(&log->dumps.arena, "%s#%d", log->name, number);
        if (number > 1)
            diagnose(log->ir->diagnostics, IRDB_REMARK, place_of(first),
                     "another compilation begins here, and is the unit '%s'", name ? name : "");
        TRY(name ? import_compilation(log, first, (size_t)(end - first), name) : IRDB_NOMEM);
        log->root = 0;
    }
    bool has_read_any = false;
    for (size_t i = 0; i < count; i++) {
        log_warn_of_fault(log, &dumps[i]);
        has_read_any |= !dumps[i].fault;
    }
    if (!has_read_any)
        return FAIL(log->ir->diagnostics, ((Place){log->name, 0, 0}),
                    "there is no whole IR dump here; a pass log is what a compiler prints on "
                    "standard error with --mlir-print-ir-after-all");
    return IRDB_OK;
}

static int note_nested_modules(Log *log) {
    Query query = db_query(&log->ir->db, &SQL_NESTED_MODULES, ARGS(log->root));
    while (query_next(&query))
        query.status = dumps_note_nested_module(&log->dumps, query_text(&query, 0));
    return query_end(&query);
}

static int import_log(Log *log, const Source *text) {
    Diagnostics *diagnostics = log->ir->diagnostics;
    if (text) {
        log->source = (Source){.name = text->name, .text = text->text, .length = text->length};
        TRY(dumps_find(&log->source, &log->dumps));
    } else if (is_folder(log->name)) {
        TRY(dumps_find_in_tree(diagnostics, log->name, &log->dumps));
    } else {
        TRY(source_open(&log->source, diagnostics, log->name));
        log->name = log->source.name;
        TRY(dumps_find(&log->source, &log->dumps));
    }
    TRY(note_nested_modules(log));
    dumps_mark_tops(&log->dumps);
    TRY(import_compilations(log));
    if (log->unsure_steps)
        diagnose(diagnostics, IRDB_WARNING, (Place){log->name, 0, 0},
                 "the changes of %d %s are unsure; `irdb log` says why", log->unsure_steps,
                 log->unsure_steps == 1 ? "step" : "steps");
    return IRDB_OK;
}

int pass_log_run(OptTool *tool, Command *command, const LogImport *import) {
    Tally untold = {0};
    Tally *tally = import->tally ? import->tally : &untold;
    Applier ahead = {0};
    Log log = {.tool = tool,
               .command = command,
               .ir = command->ir,
               .name = import->text ? import->text->name : import->path,
               .progress = import->progress,
               .tally = tally,
               .holds_ops = tally->dialects.length > 0,
               .root = import->root,
               .ahead = &ahead};
    int status = import_log(&log, import->text);
    source_close(&log.source);
    dumps_free(&log.dumps);
    buffer_free(&log.text);
    dump_outline_free(&log.outline);
    buffer_free(&log.part);
    arena_free(&log.trees);
    idmap_free(&log.texts);
    buffer_free(&log.missed);
    mirror_free(&log.mirror);
    applier_free(&ahead);
    buffer_free(&log.notes);
    tally_free(&untold);
    return status;
}

int pass_log_import(OptTool *tool, Command *command, const char *path, int64_t root) {
    return pass_log_run(tool, command, &(LogImport){.path = path, .root = root});
}

int pass_log_import_text(OptTool *tool, Command *command, const Source *text) {
    return pass_log_run(tool, command, &(LogImport){.text = text});
}
