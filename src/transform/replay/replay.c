#include "transform/replay/private.h"

#include "history/tracked.h"
#include "sql/transform/replay/replay.sql.h"

/* The columns of SQL_EFFECTIVE_STEPS. */
enum {
    STEP,
    COMMAND,
    KIND,
    TEXT,
    IS_TOP,
    ROOT_TYPE,
    CONSUMES_ROOT,
    NEW_ROOT,
    SILENCED,
    SYMBOLS,
    ENGINE,
    TEMP_TABLE,
    HAS_CHANGES
};

/* One step, being spelt. */
typedef struct Spelling {
    int64_t step, first_step;
    bool changed_ir;
    Buffer ops, symbols;
    int new_root; /* which result holds the root afterwards, or -1 */
} Spelling;

static Value **current_root(const Replay *replay) {
    return &BUFFER_ITEMS(&replay->bindings, Binding)->value;
}

int replay_parse(Replay *replay, int64_t step, const char *text, const Binding *bindings,
                 size_t binding_count, Op **module) {
    ParseOptions options = {
        .is_fragment = true, .bindings = bindings, .binding_count = (int)binding_count};
    const char *name = arena_printf(&replay->arena, "<step %lld>", (long long)step);
    if (!name)
        return IRDB_NOMEM;
    Source source;
    Parsed parsed = {0};
    int status = source_from_text(&source, replay->ir->diagnostics, name, text, strlen(text));
    if (status == IRDB_OK)
        status = parse_source(replay->ir->context, &replay->arena, &source, &options, &parsed);
    source_close(&source);
    if (parsed.needs_tool == TOOL_NEEDED)
        diagnose(replay->ir->diagnostics, IRDB_NOTE, NOWHERE,
                 "if that is an op of your own, name its folder with --ops or IRDB_OPS");
    TRY(status);
    *module = parsed.root;
    return typed_restore(replay->ir->context, parsed.root);
}

static int parse(Replay *replay, int64_t step, const Buffer *text, bool sees_handles, Op **module) {
    TRY(buffer_status(text));
    return replay_parse(replay, step, buffer_text(text), BUFFER_ITEMS(&replay->bindings, Binding),
                        sees_handles ? BUFFER_COUNT(&replay->bindings, Binding) : 0, module);
}

/* ---- Named sequences ---- */

/* Sets *clashes if its name is taken by another, and else with `writes` adds it to the script. */
static int offer_symbol(Replay *replay, Op *symbol, bool writes, bool *clashes) {
    const char *name = op_symbol_name(symbol) ? op_symbol_name(symbol) : "";
    const char *earlier = map_get(&replay->symbols, name, strlen(name));
    Buffer text = {0};
    int status = script_print_as_typed(replay->ir->context, symbol, NULL, &text);
    *clashes |= earlier && strcmp(earlier, buffer_text(&text)) != 0;
    if (status == IRDB_OK && writes && !earlier) {
        char *kept = arena_string(&replay->arena, buffer_text(&text));
        BUFFER_PUSH(&replay->sequences, Op *, symbol);
        status = kept ? map_put(&replay->symbols, name, strlen(name), kept) : IRDB_NOMEM;
    }
    buffer_free(&text);
    return status;
}

static int offer_symbols(Replay *replay, const Op *module, bool writes, bool *clashes) {
    for (Op *symbol = op_body(module)->first; symbol; symbol = symbol->next)
        TRY(offer_symbol(replay, symbol, writes, clashes));
    return IRDB_OK;
}

static void rename_in(Buffer *text, const Op *module, const char *suffix) {
    Buffer renamed = {0};
    rename_symbols(buffer_text(text), module, suffix, &renamed);
    buffer_free(text);
    *text = renamed;
}

/* Different commands may have meant different things by one name. */
static int add_symbols(Replay *replay, Spelling *spelling) {
    while (spelling->symbols.length) {
        Op *module = NULL;
        bool clashes = false;
        TRY(parse(replay, spelling->step, &spelling->symbols, false, &module));
        TRY(offer_symbols(replay, module, false, &clashes));
        if (!clashes)
            return offer_symbols(replay, module, true, &clashes);
        const char *suffix = arena_printf(&replay->arena, "_%lld", (long long)spelling->step);
        if (!suffix)
            return IRDB_NOMEM;
        rename_in(&spelling->symbols, module, suffix);
        rename_in(&spelling->ops, module, suffix);
    }
    return buffer_status(&spelling->symbols);
}

/* ---- Handles ---- */

static int bind(Replay *replay, Binding binding) {
    size_t length = strlen(binding.name);
    intptr_t known = (intptr_t)map_get(&replay->binding_of, binding.name, length);
    if (known) {
        BUFFER_ITEMS(&replay->bindings, Binding)[known - 1] = binding;
        return IRDB_OK;
    }
    buffer_append(&replay->bindings, &binding, sizeof binding);
    TRY(buffer_status(&replay->bindings));
    uintptr_t count = BUFFER_COUNT(&replay->bindings, Binding);
    return map_put(&replay->binding_of, binding.name, length, (void *)count); // NOLINT: an index
}

static int bind_results(Replay *replay, const Op *op) {
    for (int i = 0; i < op->result_count && op->results[i]->name;) {
        const char *name = op->results[i]->name;
        int size = group_size(op, i);
        Binding binding = {.name = arena_text(&replay->arena, name, strcspn(name, "#")),
                           .group = op->results + i,
                           .group_size = size};
        TRY(binding.name ? bind(replay, binding) : IRDB_NOMEM);
        i += size;
    }
    return IRDB_OK;
}

static int add_entry(Replay *replay, Spelling *spelling, Query *row) {
    Op *module = NULL;
    TRY(add_symbols(replay, spelling));
    TRY(parse(replay, spelling->step, &spelling->ops, true, &module));
    const Block *block = op_body(module);
    int64_t number = (int64_t)BUFFER_COUNT(&replay->entries, Entry) + 1;
    if (!block || !block->last || spelling->new_root >= block->last->result_count)
        return FAIL_WITH(IRDB_CORRUPT, replay->ir->diagnostics, NOWHERE,
                         "the record of step %lld is damaged", (long long)spelling->step);
    bool was_silenced = query_int(row, SILENCED);
    Entry entry = {.step = spelling->step,
                   .first_step = spelling->first_step,
                   .first = block->first,
                   .last = block->last,
                   .root = *current_root(replay),
                   .last_pass = replay->last_pass,
                   .was_silenced = was_silenced,
                   .consumes_root = query_int(row, CONSUMES_ROOT),
                   .is_needed = spelling->changed_ir,
                   .is_isolated = was_silenced};
    number_values(&entry, number);
    buffer_append(&replay->entries, &entry, sizeof entry);
    if (!strcmp(query_text(row, KIND), "pass"))
        replay->last_pass = number;
    if (spelling->new_root >= 0)
        *current_root(replay) = block->last->results[spelling->new_root];
    TRY(buffer_status(&replay->entries));
    return query_int(row, IS_TOP) ? bind_results(replay, block->last) : IRDB_OK;
}

/* ---- Steps ---- */

static void cast_root(const Replay *replay, const char *type, Buffer *ops) {
    const char *current = (*current_root(replay))->type->text;
    if (strcmp(current, type) != 0)
        buffer_printf(ops, "%%root = transform.cast %%root : %s to %s\n", current, type);
}

static int spell(Replay *replay, Query *row, Spelling *spelling) {
    const char *kind = query_text(row, KIND);
    const char *text = query_text(row, TEXT);
    if (!query_is_null(row, TEMP_TABLE))
        return FAIL(replay->ir->diagnostics, NOWHERE,
                    "no script can replay step %lld: it read the temp table %s",
                    (long long)spelling->step, query_text(row, TEMP_TABLE));
    if (!strcmp(kind, "transform")) {
        if (strstr(text, "%root"))
            cast_root(replay, query_text(row, ROOT_TYPE), &spelling->ops);
        buffer_puts(&spelling->ops, text);
        buffer_puts(&spelling->symbols, query_text(row, SYMBOLS));
        spelling->new_root = query_int(row, NEW_ROOT);
    } else if (!strcmp(kind, "pass")) {
        bool is_on_root = false;
        cast_root(replay, ANY_OP, &spelling->ops);
        TRY(spell_pass(replay, spelling->step, query_text(row, ENGINE), text, &spelling->ops,
                       &spelling->symbols, &is_on_root));
        spelling->new_root = is_on_root ? 0 : -1;
    } else if (!strcmp(kind, "sql")) {
        spell_sql(replay, text, &spelling->ops);
    } else {
        return FAIL(replay->ir->diagnostics, NOWHERE, "no script can replay step %lld: it %s",
                    (long long)spelling->step,
                    !strcmp(kind, "inferred")    ? "was inferred from a pass log"
                    : !strcmp(kind, "elsewhere") ? "changed this unit while it ran on another"
                                                 : "is another SQLite client's edit");
    }
    return row->status;
}

/* A step that changed nothing matters only for its handles, which only transform ops define. */
static int add_step(Replay *replay, Query *row, Spelling *spelling) {
    if (!spelling->changed_ir && strcmp(query_text(row, KIND), "transform") != 0)
        return IRDB_OK;
    int status = spell(replay, row, spelling);
    if (status == IRDB_OK)
        status = add_entry(replay, spelling, row);
    buffer_free(&spelling->ops);
    buffer_free(&spelling->symbols);
    return status;
}

/* The steps inside a control op are replayed by the op, whose own step follows them. */
static int add_steps(Replay *replay) {
    int64_t first_inner = 0;
    int64_t inner_step = 0;
    int64_t inner_command = 0;
    Query query = db_query(&replay->ir->db, &SQL_EFFECTIVE_STEPS, ARGS(replay->unit));
    while (query_next(&query) && (!inner_step || query_integer(&query, COMMAND) == inner_command)) {
        int64_t step = query_integer(&query, STEP);
        bool is_inner =
            !query_int(&query, IS_TOP) && !strcmp(query_text(&query, KIND), "transform");
        unsigned tables = inner_step || query_int(&query, HAS_CHANGES) ? TRACKED_IR : 0;
        if (!tables && query.status == IRDB_OK)
            query.status = tracked_touched(replay->ir, step, &tables);
        first_inner = inner_step ? first_inner : step;
        inner_step = is_inner ? step : 0;
        inner_command = query_integer(&query, COMMAND);
        if (!is_inner && query.status == IRDB_OK)
            query.status = add_step(replay, &query,
                                    &(Spelling){.step = step,
                                                .first_step = first_inner,
                                                .changed_ir = tables & TRACKED_IR,
                                                .new_root = -1});
    }
    TRY(query_end(&query));
    if (inner_step)
        return FAIL(replay->ir->diagnostics, NOWHERE,
                    "no script can replay the session: it leaves a control op halfway, after step "
                    "%lld",
                    (long long)inner_step);
    return IRDB_OK;
}

static int write_script(Replay *replay, Buffer *out) {
    replay->first_root = ARENA_NEW(&replay->arena, Value);
    if (!replay->first_root)
        return IRDB_NOMEM;
    TRY(type_from_text(replay->ir->context, ANY_OP, strlen(ANY_OP), &replay->first_root->type));
    TRY(bind(replay, (Binding){.name = ROOT_NAME, .value = replay->first_root}));
    TRY(map_put(&replay->symbols, DEFAULT_ENTRY, strlen(DEFAULT_ENTRY), (void *)""));
    TRY(add_steps(replay));
    mark_needed(replay);
    TRY(match_again(replay));
    mark_isolated(replay);
    return replay_write(replay, out);
}

int replay_make(Transformer *transformer, int64_t unit, ReplayScript *script) {
    TRY(transformer_add_default_ops(transformer));
    Replay replay = {.ir = transformer->ir, .unit = unit};
    int status = write_script(&replay, &script->text);
    script->needs_irdb = replay.needs_irdb;
    buffer_free(&replay.entries);
    buffer_free(&replay.bindings);
    buffer_free(&replay.sequences);
    buffer_free(&replay.definitions);
    map_free(&replay.binding_of);
    map_free(&replay.symbols);
    arena_free(&replay.arena);
    return status;
}
