/* The state that a log starts from: its first module, or an empty one, with each op that was dumped
 * earlier as it was then. So a pass is blamed only for what the log shows was not there before. */
#include "bridge/passlog/log.h"

#include "history/import.h"
#include "syntax/print/print.h"

typedef struct Assembly {
    Log *log;
    Parsed module;
    Map symbols;
    IdMap sources; /* the dump that an op's contents were taken from, by the op's address */
    bool has_lost_dump;
} Assembly;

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

static int index_symbols(Assembly *assembly, Op *root) {
    for (Op *op = root; op; op = op_following(op, root)) {
        const char *symbol = op_symbol_name(op);
        if (symbol && op != assembly->module.root)
            TRY(map_put(&assembly->symbols, symbol, strlen(symbol), op));
    }
    return IRDB_OK;
}

/* *top is NULL if the dump turns out to be unreadable. */
static int read_first(Assembly *assembly, Dump *dump, Parsed *parsed, Op **top) {
    Log *log = assembly->log;
    TRY(log_load(log, dump));
    TRY(distinct_renumber(log, &(IdMap){0}, NULL));
    TRY(log_parse(log, dump, &log->text, parsed, top));
    assembly->has_lost_dump |= !*top;
    return IRDB_OK;
}

static bool is_in_earlier_dump(const Assembly *assembly, const Op *op, const Dump *dump) {
    for (; op; op = op_parent(op)) {
        const Dump *source = idmap_get(&assembly->sources, address_key(op));
        if (source && source < dump)
            return true;
    }
    return false;
}

static int put_back(Assembly *assembly, Dump *dump, bool has_module) {
    Parsed parsed = {0};
    Op *top;
    TRY(read_first(assembly, dump, &parsed, &top));
    const char *symbol = top ? op_symbol_name(top) : NULL;
    Op *op = symbol ? map_get(&assembly->symbols, symbol, strlen(symbol)) : NULL;
    Block *body = op_body(assembly->module.root);
    if (!top || (!symbol && has_module) || is_in_earlier_dump(assembly, op, dump))
        return IRDB_OK;
    if (op && op->result_count == 0 && top->result_count == 0)
        replace_contents(op, top);
    else if (!op && body)
        add_to_body(body, op = top, dump->has_locations);
    else
        return IRDB_OK;
    TRY(index_symbols(assembly, op));
    return idmap_put(&assembly->sources, address_key(op), dump);
}

static int assemble(Assembly *assembly, const Plan *plan) {
    Log *log = assembly->log;
    Op *top = NULL;
    Source nothing = {.name = log->name, .text = ""};
    TRY(plan->first_module ? read_first(assembly, plan->first_module, &assembly->module, &top)
                           : parse_source(log->ir->context, &log->trees, &nothing,
                                          &(ParseOptions){0}, &assembly->module));
    if (assembly->has_lost_dump)
        return IRDB_OK;
    TRY(index_symbols(assembly, assembly->module.root));
    for (int containers = 1; containers >= 0; containers--)
        for (const Snapshot *next = plan->first_snapshots.first; next; next = next->next)
            if (next->dump->is_container == containers)
                TRY(put_back(assembly, next->dump, top != NULL));
    return IRDB_OK;
}

static int store(Log *log, const Parsed *module, const char *name) {
    Buffer *text = &log->part;
    PrintOptions options = {.locations = true, .resources = module->resources};
    buffer_truncate(text, 0);
    int status = print_op(log->ir->context, module->root, &options, buffer_write, text);
    TRY(buffer_status(text));
    TRY(status);
    arena_reset(&log->trees);
    Source source = {.name = "<first state>", .text = buffer_text(text), .length = text->length};
    Import import = {.name = name,
                     .source = &source,
                     .parsing = {.holding = HOLD_ANYTHING, .tally = log->tally},
                     .is_inferred = true};
    TRY(import_unit(log->command, &import));
    log->root = import.root;
    return IRDB_OK;
}

int first_state_import(Log *log, const Plan *plan, const char *name) {
    Assembly assembly = {.log = log};
    log->next_distinct = 0;
    int status = assemble(&assembly, plan);
    map_free(&assembly.symbols);
    idmap_free(&assembly.sources);
    TRY(status);
    return assembly.has_lost_dump ? IRDB_OK : store(log, &assembly.module, name);
}
