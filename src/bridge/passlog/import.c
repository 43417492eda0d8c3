#include "bridge/passlog/import.h"

#include "base/folder.h"
#include "bridge/passlog/plan.h"
#include "bridge/tool/read.h"
#include "ir/merge/merge.h"
#include "ir/store/export.h"
#include "ir/store/store.h"
#include "sql/bridge/passlog/import.sql.h"

typedef struct Log {
    OptTool *tool;
    Command *command;
    Ir *ir;
    const char *name;
    Source source; /* the log, or the file of a tree that was read last */
    Arena arena;   /* the dumps and the plan */
    Arena trees;
    Buffer dumps;
    int64_t root;
} Log;

static Place place_of(const Dump *dump) {
    return (Place){dump->file, dump->line, 1};
}

/* *top is the op that was dumped, and parsed->root a module in any case. */
static int parse_dump(Log *log, const Dump *dump, Parsed *parsed, Op **top) {
    if (log->source.name != dump->file) {
        source_close(&log->source);
        TRY(source_open(&log->source, log->ir->diagnostics, dump->file));
    }
    if (dump->end > log->source.length)
        return FAIL(log->ir->diagnostics, place_of(dump), "the file changed while it was read");
    ParseOptions options = {.begin = dump->begin, .end = dump->end, .first_line = dump->line + 1};
    TRY(read_dump(log->tool, log->ir->context, &log->trees, &log->source, &options, parsed));
    source_release(&log->source, log->source.length);
    *top = parsed->root;
    if (!dump->is_whole_module && !is_module_anchor(dump->anchor))
        *top = op_following(parsed->root, parsed->root);
    return *top ? IRDB_OK : FAIL(log->ir->diagnostics, place_of(dump), "this dump holds no op");
}

static bool is_anchor(const Op *op, Anchor anchor) {
    if (!op_is(op, anchor.op))
        return false;
    const char *symbol = op_symbol_name(op);
    return !strcmp(symbol ? symbol : "", anchor.symbol);
}

/* ---- A dump that is cut off ---- */

static int is_cut(Log *log, const Dump *dump, bool *answer) {
    *answer = dump->is_cut;
    if (dump->is_cut || !dump->may_be_cut)
        return IRDB_OK;
    Capture capture = {0};
    Parsed parsed = {0};
    Op *top;
    capture_begin(log->ir->diagnostics, &capture);
    int status = capture_end(log->ir->diagnostics, &capture, parse_dump(log, dump, &parsed, &top));
    *answer = status == IRDB_ERROR && parsed.needs_tool != TOOL_NEEDED;
    capture_close(log->ir->diagnostics, &capture, status != IRDB_OK && !*answer);
    arena_reset(&log->trees);
    return *answer ? IRDB_OK : status;
}

static int drop_cut_dumps(Log *log) {
    Dump *dumps = BUFFER_ITEMS(&log->dumps, Dump);
    size_t kept = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&log->dumps, Dump); i++) {
        bool is_dropped;
        TRY(is_cut(log, &dumps[i], &is_dropped));
        if (is_dropped)
            diagnose(log->ir->diagnostics, IRDB_WARNING, place_of(&dumps[i]),
                     "this dump is cut off%s, and is left out",
                     dumps[i].has_prefix ? " or has a prefix on each line" : "");
        else
            dumps[kept++] = dumps[i];
    }
    buffer_truncate(&log->dumps, kept * sizeof(Dump));
    if (kept == 0)
        return FAIL(log->ir->diagnostics, ((Place){log->name, 0, 0}),
                    "there is no whole IR dump here; a pass log is what a compiler prints on "
                    "standard error with --mlir-print-ir-after-all");
    return IRDB_OK;
}

/* ---- The first state ---- */

/* Gives `op` all that `earlier` has, where it stands in its tree. Neither has results. */
static void replace_contents(Op *op, const Op *earlier) {
    Op replacement = *earlier;
    replacement.block = op->block;
    replacement.next = op->next;
    *op = replacement;
    for (int i = 0; i < op->region_count; i++)
        op->regions[i].op = op;
}

/* Adds an op to a module: in the order of their lines if they have locations, as the order of
 * dumps is that of the compiler's threads. */
static void add_to_body(Block *body, Op *op, bool has_locations) {
    Op **link = body->last ? &body->last->next : &body->first;
    if (has_locations && body->last && op->location.place.line < body->last->location.place.line) {
        for (link = &body->first; (*link)->location.place.line <= op->location.place.line;)
            link = &(*link)->next;
    }
    op->block = body;
    op->next = *link;
    *link = op;
    if (!op->next)
        body->last = op;
}

static int index_symbols(Op *module, Map *symbols) {
    for (Op *op = op_following(module, module); op; op = op_following(op, module)) {
        const char *symbol = op_symbol_name(op);
        if (symbol && !map_get(symbols, symbol, strlen(symbol)))
            TRY(map_put(symbols, symbol, strlen(symbol), op));
    }
    return IRDB_OK;
}

/* The first module in the log, or an empty one, with each op that was dumped earlier as it was
 * then. So a pass is blamed only for what the log shows was not there before it. */
static int assemble(Log *log, const Plan *plan, Map *symbols, Parsed *first) {
    Op *top;
    if (plan->first_module) {
        TRY(parse_dump(log, plan->first_module, first, &top));
    } else {
        Source nothing = {.name = log->name, .text = ""};
        TRY(parse_source(log->ir->context, &log->trees, &nothing, &(ParseOptions){0}, first));
    }
    TRY(index_symbols(first->root, symbols));
    for (const Snapshot *snapshot = plan->first_snapshots; snapshot; snapshot = snapshot->next) {
        Parsed parsed = {0};
        TRY(parse_dump(log, snapshot->dump, &parsed, &top));
        const char *symbol = op_symbol_name(top);
        Op *later = symbol ? map_get(symbols, symbol, strlen(symbol)) : NULL;
        if (later && later->result_count == 0 && top->result_count == 0)
            replace_contents(later, top);
        else if (!later && op_body(first->root))
            add_to_body(op_body(first->root), top, snapshot->dump->has_locations);
    }
    return IRDB_OK;
}

static int import_first_state(Log *log, const Plan *plan, Buffer *text) {
    Parsed first = {0};
    Map symbols = {0};
    int status = assemble(log, plan, &symbols, &first);
    map_free(&symbols);
    TRY(status);
    PrintOptions options = {.locations = true, .resources = first.resources};
    status = print_op(log->ir->context, first.root, &options, buffer_write, text);
    TRY(buffer_status(text));
    TRY(status);
    arena_reset(&log->trees);
    Source source = {.name = "<first state>", .text = buffer_text(text), .length = text->length};
    Import import = {.name = log->name, .source = &source, .is_inferred = true};
    TRY(import_unit(log->command, &import));
    log->root = import.root;
    return IRDB_OK;
}

/* ---- Steps ---- */

/* The op in the tables that `op` is a new version of: 0 if there is none, -1 if several fit. */
static int find_stored(Log *log, const Op *op, int64_t *stored) {
    Rows children = {.width = 1};
    const Block *body = op_body(op);
    for (const Op *child = body ? body->first : NULL; child; child = child->next) {
        if (op_symbol_name(child))
            rows_add(&children, ARGS(op_symbol_name(child)));
    }
    Query query = db_query(&log->ir->db, &SQL_CANDIDATES,
                           ARGS(log->root, op->name->text, op_symbol_name(op), &children));
    *stored = query_next(&query) ? query_integer(&query, 0) : 0;
    int64_t score = *stored ? query_integer(&query, 1) : 0;
    if (*stored && query_next(&query) && query_integer(&query, 1) == score)
        *stored = -1;
    int status = query_end(&query);
    buffer_free(&children.cells);
    return status;
}

static int merge_into(Log *log, int64_t stored, Op *op, const Dump *dump) {
    Revision revision = {.after = op,
                         .compares_locations = dump->has_locations,
                         .keeps_locations = !dump->has_locations};
    int status = ir_load(log->ir, &log->trees, stored, &revision.before);
    if (status == IRDB_OK)
        status = revision_match(&revision);
    if (status == IRDB_OK)
        status = ir_merge(log->ir, &revision);
    revision_free(&revision);
    return status;
}

static int merge_op(Log *log, Op *op, const Dump *dump) {
    int64_t stored;
    TRY(find_stored(log, op, &stored));
    if (stored < 0 || op->operand_count) {
        diagnose(log->ir->diagnostics, IRDB_WARNING, place_of(dump),
                 "more than one op could be this '%s', so its dump is left out", op->name->text);
        return IRDB_OK;
    }
    if (stored)
        return merge_into(log, stored, op, dump);
    int64_t body;
    Op *next = op->next;
    TRY(db_integer(&log->ir->db, &SQL_BODY, ARGS(log->root), &body));
    op->next = NULL;
    int status = ir_store(log->ir, op, (Position){END_OF_BLOCK, body});
    op->next = next;
    return status;
}

/* Merges the ops of the parsed dump that the snapshot is about. */
static int merge_snapshot(Log *log, const Snapshot *snapshot, Op *top) {
    const Dump *dump = snapshot->dump;
    if (dump->is_whole_module && is_module_anchor(snapshot->anchor))
        return merge_into(log, log->root, top, dump);
    if (!dump->is_whole_module && snapshot->anchor.op == dump->anchor.op)
        return merge_op(log, top, dump);
    for (Op *op = op_following(top, top); op; op = op_following(op, top)) {
        if (!op->id && is_anchor(op, snapshot->anchor))
            TRY(merge_op(log, op, dump));
    }
    return IRDB_OK;
}

static int merge_snapshots(Log *log, const Snapshot *snapshot) {
    const Dump *dump = NULL;
    Op *top = NULL;
    for (; snapshot; snapshot = snapshot->next) {
        if (!top || snapshot->dump != dump) {
            Parsed parsed = {0};
            dump = snapshot->dump;
            arena_reset(&log->trees);
            TRY(parse_dump(log, dump, &parsed, &top));
            TRY(ir_store_resources(log->ir, log->root, parsed.resources));
        }
        TRY(merge_snapshot(log, snapshot, top));
    }
    return IRDB_OK;
}

/* A failed step changes nothing, so what a failing pass left behind is a step of its own. */
static int run_step(Log *log, const PlannedStep *planned) {
    const Dump *dump = planned->first;
    bool is_optional = planned->is_continuation || planned->failure;
    Step step = {.kind = "pass",
                 .name = dump->pass,
                 .text = dump->text,
                 .source = place_of(dump),
                 .engine = "pass log",
                 .unit = log->root,
                 .flags = STEP_INFERRED | STEP_TOLERANT | (is_optional ? STEP_IF_CHANGED : 0U)};
    if (!planned->snapshots) {
        if (!planned->next)
            diagnose(log->ir->diagnostics, IRDB_WARNING, step.source,
                     "the log does not show what '%s' did, so it gets no step", dump->pass);
        return IRDB_OK;
    }
    TRY(step_begin(log->command, &step));
    TRY(step_end(log->command, merge_snapshots(log, planned->snapshots)));
    step.source = planned->failure ? place_of(planned->failure) : NOWHERE;
    return planned->failure ? step_log_failure(log->command, &step, "error: the pass failed\n")
                            : IRDB_OK;
}

/* A NULL `path` says that the log has its source. */
static int import_log(Log *log, const char *path) {
    Diagnostics *diagnostics = log->ir->diagnostics;
    if (path && is_folder(path)) {
        TRY(dumps_find_in_tree(diagnostics, path, &log->arena, &log->dumps));
    } else {
        if (path)
            TRY(source_open(&log->source, diagnostics, path));
        log->name = log->source.name;
        TRY(dumps_find(&log->source, &log->arena, &log->dumps));
    }
    TRY(drop_cut_dumps(log));
    Plan plan;
    TRY(plan_log(&log->arena, BUFFER_ITEMS(&log->dumps, Dump), BUFFER_COUNT(&log->dumps, Dump),
                 &plan));
    Buffer text = {0};
    int status = log->root ? IRDB_OK : import_first_state(log, &plan, &text);
    buffer_free(&text);
    for (const PlannedStep *step = plan.steps; step && status == IRDB_OK; step = step->next)
        status = run_step(log, step);
    return status;
}

static int import_and_free(Log *log, const char *path) {
    int status = import_log(log, path);
    source_close(&log->source);
    arena_free(&log->arena);
    arena_free(&log->trees);
    buffer_free(&log->dumps);
    return status;
}

int pass_log_import(OptTool *tool, Command *command, const char *path, int64_t root) {
    Log log = {.tool = tool, .command = command, .ir = command->ir, .name = path, .root = root};
    return import_and_free(&log, path);
}

int pass_log_import_text(OptTool *tool, Command *command, const Source *text) {
    Log log = {.tool = tool, .command = command, .ir = command->ir};
    log.source = (Source){.name = text->name, .text = text->text, .length = text->length};
    return import_and_free(&log, NULL);
}
