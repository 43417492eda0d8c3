#include "transform/script/script.h"

#include "base/limits.h"
#include "base/system/folder.h"
#include "ir/store/export.h"
#include "sql/transform/script/script.sql.h"
#include "transform/delegate/delegate.h"

bool op_is_transform(const Op *op) {
    return starts_with(op->name->text, "transform.");
}

bool op_is_top_sequence(const Op *op) {
    return op_is(op, "transform.sequence") && !op->operand_count;
}

bool argument_is(const Op *sequence, int index, const char *attribute) {
    const Attribute *all = attribute_set_get(sequence->attributes, "arg_attrs");
    if (!all || all->kind != ATTRIBUTE_ARRAY || index >= all->count)
        return false;
    const Attribute *own = all->elements[index];
    for (int i = 0; own->kind == ATTRIBUTE_DICTIONARY && i < own->count; i++)
        if (!strcmp(own->names[i], attribute))
            return true;
    return false;
}

/* ---- Symbols ---- */

static int make_key(Script *script, const Op *module, const char *name) {
    buffer_truncate(&script->key, 0);
    buffer_append(&script->key, (const void *)&module, sizeof(Op *));
    buffer_puts(&script->key, name);
    return buffer_status(&script->key);
}

static int find_symbol(Script *script, const Op *module, const char *name, Op **symbol) {
    TRY(make_key(script, module, name));
    *symbol = map_get(&script->symbols, script->key.data, script->key.length);
    return IRDB_OK;
}

static int add_symbol(Script *script, const Op *module, Op *symbol) {
    Diagnostics *diagnostics = script->transformer->ir->diagnostics;
    Op *earlier = NULL;
    TRY(find_symbol(script, module, op_symbol_name(symbol), &earlier));
    if (earlier && (module || (op_body(earlier) && op_body(symbol)))) {
        diagnose(diagnostics, IRDB_FAILURE, symbol->location.place, "doubly defined symbol @%s",
                 op_symbol_name(symbol));
        diagnose(diagnostics, IRDB_NOTE, earlier->location.place, "previously defined here");
        return IRDB_ERROR;
    }
    if (earlier && op_body(earlier))
        return IRDB_OK;
    const char *key = arena_copy(&script->arena, script->key.data, script->key.length);
    return key ? map_put(&script->symbols, key, script->key.length, symbol) : IRDB_NOMEM;
}

/* Finds the outermost transform ops in a tree, and with `adds_symbols` its symbols. */
static int index_ops(Script *script, Op *op, bool adds_symbols) {
    bool is_transform = op_is_transform(op);
    if (adds_symbols && op_parent(op) && op_symbol_name(op) &&
        (is_transform || op_is(op, "builtin.module")))
        TRY(add_symbol(script, op_parent(op), op));
    if (is_transform) {
        BUFFER_PUSH(&script->outermost, Op *, op);
        return buffer_status(&script->outermost);
    }
    for (int i = 0; i < op->region_count; i++)
        for (Block *block = op->regions[i].first; block; block = block->next)
            for (Op *child = block->first; child; child = child->next)
                TRY(index_ops(script, child, adds_symbols));
    return IRDB_OK;
}

int script_list_outermost(Script *script) {
    buffer_truncate(&script->outermost, 0);
    TRY(index_ops(script, script->root, false));
    for (size_t i = 0; i < BUFFER_COUNT(&script->libraries, Op *); i++)
        TRY(index_ops(script, BUFFER_ITEMS(&script->libraries, Op *)[i], false));
    return IRDB_OK;
}

static int resolve_root(Script *script, const Op *user, const char *name, Op **symbol) {
    const Op *module = op_parent(user);
    while (module && !op_is(module, "builtin.module"))
        module = op_parent(module);
    TRY(find_symbol(script, module, name, symbol));
    Op *shared = NULL;
    if (!*symbol || !op_body(*symbol))
        TRY(find_symbol(script, NULL, name, &shared));
    if (*symbol && shared &&
        attribute_set_get(shared->attributes, "function_type") !=
            attribute_set_get((*symbol)->attributes, "function_type"))
        return FAIL(script->transformer->ir->diagnostics, (*symbol)->location.place,
                    "external definition has a mismatching signature");
    *symbol = shared ? shared : *symbol;
    return IRDB_OK;
}

int script_resolve(Script *script, const Op *user, const Attribute *reference, Op **symbol) {
    *symbol = NULL;
    if (reference->kind != ATTRIBUTE_SYMBOL)
        return IRDB_OK;
    TRY(resolve_root(script, user, reference->elements[0]->string, symbol));
    for (int i = 1; *symbol && i < reference->count; i++)
        TRY(find_symbol(script, *symbol, reference->elements[i]->string, symbol));
    return IRDB_OK;
}

/* How far the op is below the script's root; a library's ops count as further than any. */
static int remoteness(const Script *script, const Op *op) {
    int depth = 0;
    for (; op_parent(op); op = op_parent(op))
        depth++;
    return op == script->root ? depth : depth + 2 * LIMIT_NESTING;
}

Op *script_find_sequence(const Script *script, const char *name) {
    Op *best = NULL;
    for (size_t i = 0; i < BUFFER_COUNT(&script->outermost, Op *); i++) {
        Op *op = BUFFER_ITEMS(&script->outermost, Op *)[i];
        if (op_is(op, NAMED_SEQUENCE) && op_body(op) && op_symbol_name(op) &&
            !strcmp(op_symbol_name(op), name) &&
            (!best || remoteness(script, op) < remoteness(script, best)))
            best = op;
    }
    return best;
}

Op *script_find_entry(const Script *script, const char *name, bool is_fragment) {
    for (Op *op = is_fragment ? op_body(script->root)->first : NULL; op; op = op->next)
        if (!op_is(op, "builtin.module") && !op_is(op, NAMED_SEQUENCE))
            return script->root;
    Op *entry = script_find_sequence(script, name ? name : DEFAULT_ENTRY);
    for (size_t i = 0; !entry && !name && i < BUFFER_COUNT(&script->outermost, Op *); i++)
        if (op_is_top_sequence(BUFFER_ITEMS(&script->outermost, Op *)[i]))
            entry = BUFFER_ITEMS(&script->outermost, Op *)[i];
    return entry;
}

typedef struct Collector {
    Script *script;
    Buffer *symbols;
    IdMap seen;
} Collector;

static int collect_from_attribute(Collector *collector, const Op *user, const Attribute *value) {
    if (value->kind == ATTRIBUTE_ARRAY || value->kind == ATTRIBUTE_DICTIONARY)
        for (int i = 0; i < value->count; i++)
            TRY(collect_from_attribute(collector, user, value->elements[i]));
    if (value->kind != ATTRIBUTE_SYMBOL)
        return IRDB_OK;
    Op *symbol = NULL;
    TRY(resolve_root(collector->script, user, value->elements[0]->string, &symbol));
    if (!symbol || idmap_get(&collector->seen, address_key(symbol)))
        return IRDB_OK;
    for (const Op *around = op_parent(symbol); around; around = op_parent(around))
        if (idmap_get(&collector->seen, address_key(around)))
            return IRDB_OK;
    BUFFER_PUSH(collector->symbols, Op *, symbol);
    TRY(buffer_status(collector->symbols));
    return idmap_put(&collector->seen, address_key(symbol), symbol);
}

static int collect_from_tree(Collector *collector, const Op *root) {
    for (const Op *op = root; op; op = op_following(op, root)) {
        /* The symbols that a match looks for are the payload's. */
        if (op_is(op, "transform.structured.match") || !op->attributes)
            continue;
        for (int i = 0; i < op->attributes->count; i++)
            TRY(collect_from_attribute(collector, op, op->attributes->entries[i].value));
    }
    return IRDB_OK;
}

int script_collect_symbols(Script *script, Op *op, Buffer *symbols) {
    Collector collector = {.script = script, .symbols = symbols};
    size_t next = BUFFER_COUNT(symbols, Op *);
    int status = collect_from_tree(&collector, op);
    for (; status == IRDB_OK && next < BUFFER_COUNT(symbols, Op *); next++)
        status = collect_from_tree(&collector, BUFFER_ITEMS(symbols, Op *)[next]);
    idmap_free(&collector.seen);
    return status;
}

/* ---- Reading ---- */

/* The text, or else the file `name`. The source stays open, for diagnostics to quote. */
static int open_source(Script *script, const char *name, const char *text, size_t length,
                       Source **source) {
    Diagnostics *diagnostics = script->transformer->ir->diagnostics;
    *source = ARENA_NEW(&script->arena, Source);
    if (!*source || !buffer_reserve(&script->sources, sizeof(Source *)))
        return IRDB_NOMEM;
    BUFFER_PUSH(&script->sources, Source *, *source);
    return text ? source_from_text(*source, diagnostics, name, text, length)
                : source_open(*source, diagnostics, name);
}

static int parse(Script *script, const Source *source, const ParseOptions *options, Op **root) {
    Parsed parsed = {0};
    TRY(delegate_parse(script->transformer, &script->arena, source, options, &parsed));
    *root = parsed.root;
    return IRDB_OK;
}

static int parse_root(Script *script, const Source *source, ParseOptions options) {
    options.bindings = BUFFER_ITEMS(&script->bindings, Binding);
    options.binding_count = (int)BUFFER_COUNT(&script->bindings, Binding);
    options.aliases = &script->aliases;
    TRY(parse(script, source, &options, &script->root));
    return index_ops(script, script->root, true);
}

int script_read_file(Script *script, const char *path) {
    Source *source = NULL;
    TRY(open_source(script, path, NULL, 0, &source));
    return parse_root(script, source, (ParseOptions){.is_fragment = script->given.length > 0});
}

int script_read_text(Script *script, const char *name, const char *text, size_t length) {
    Source *source = NULL;
    TRY(open_source(script, name, text, length, &source));
    return parse_root(script, source,
                      (ParseOptions){.is_fragment = true, .default_dialect = "transform"});
}

int script_make_op(Script *script, const char *name, const char *text, Op **op) {
    Source *source = NULL;
    Op *module = NULL;
    TRY(open_source(script, name, text, strlen(text), &source));
    TRY(parse(script, source, &(ParseOptions){.is_fragment = true}, &module));
    if (!(*op = op_body(module)->first))
        return FAIL(script->transformer->ir->diagnostics, NOWHERE, "%s has no op", name);
    (*op)->block = NULL;
    return IRDB_OK;
}

static int add_library_file(Script *script, const char *path) {
    Source *source = NULL;
    Op *root = NULL;
    TRY(open_source(script, path, NULL, 0, &source));
    TRY(parse(script, source, &(ParseOptions){0}, &root));
    TRY(index_ops(script, root, true));
    BUFFER_PUSH(&script->libraries, Op *, root);
    for (Op *op = op_body(root) ? op_body(root)->first : NULL; op; op = op->next) {
        const Attribute *visibility = attribute_set_get(op->attributes, "sym_visibility");
        bool is_private = visibility && !strcmp(visibility->text, "\"private\"");
        if (op_symbol_name(op) && !is_private)
            TRY(add_symbol(script, NULL, op));
    }
    return buffer_status(&script->libraries);
}

int script_add_library(Script *script, const char *path) {
    if (!is_folder(path))
        return add_library_file(script, path);
    Buffer paths = {0};
    int status = folder_list(script->transformer->ir->diagnostics, &script->arena, path,
                             (FileKind){.extension = ".mlir"}, &paths);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&paths, const char *); i++)
        status = add_library_file(script, BUFFER_ITEMS(&paths, const char *)[i]);
    buffer_free(&paths);
    return status;
}

/* ---- Loading ---- */

static int append_child(Script *script, Op *parent, Op *child) {
    if (!parent->region_count)
        return FAIL_WITH(IRDB_CORRUPT, script->transformer->ir->diagnostics, NOWHERE,
                         "op %lld has ops in it but no region", (long long)parent->id);
    Region *region = &parent->regions[0];
    if (!region->first) {
        region->first = region->last = ARENA_NEW(&script->arena, Block);
        if (!region->first)
            return IRDB_NOMEM;
        region->first->region = region;
        region->block_count = 1;
    }
    Block *block = child->block = region->first;
    *(block->last ? &block->last->next : &block->first) = child;
    block->last = child;
    return IRDB_OK;
}

int script_append(Script *script, Op *op) {
    TRY(append_child(script, script->root, op));
    return index_ops(script, op, true);
}

/* Hangs the op below the ops around it, loading those that are not in `loaded` yet. */
static int attach(Script *script, IdMap *loaded, Op *op) {
    Ir *ir = script->transformer->ir;
    for (;;) {
        int64_t id = 0;
        TRY(db_integer(&ir->db, &SQL_PARENT_OF, ARGS(op->id), &id));
        Op *parent = idmap_get(loaded, id);
        if (parent)
            return append_child(script, parent, op);
        TRY(ir_load_shallow(ir, &script->arena, id, &parent));
        TRY(idmap_put(loaded, id, parent));
        TRY(append_child(script, parent, op));
        op = parent;
    }
}

int script_load_embedded(Script *script, int64_t unit) {
    Ir *ir = script->transformer->ir;
    TRY(ir_load_shallow(ir, &script->arena, unit, &script->root));
    IdMap loaded = {0};
    Query query = db_query(&ir->db, &SQL_EMBEDDED_SEQUENCES, ARGS(unit));
    if (query.status == IRDB_OK)
        query.status = idmap_put(&loaded, unit, script->root);
    while (query_next(&query)) {
        Op *sequence = NULL;
        query.status = ir_load(ir, &script->arena, query_integer(&query, 0), &sequence);
        if (query.status == IRDB_OK)
            query.status = attach(script, &loaded, sequence);
    }
    idmap_free(&loaded);
    TRY(query_end(&query));
    return index_ops(script, script->root, true);
}

void script_free(Script *script) {
    for (size_t i = BUFFER_COUNT(&script->sources, Source *); i-- > 0;)
        source_close(BUFFER_ITEMS(&script->sources, Source *)[i]);
    buffer_free(&script->sources);
    buffer_free(&script->libraries);
    buffer_free(&script->outermost);
    buffer_free(&script->bindings);
    buffer_free(&script->given);
    buffer_free(&script->aliases);
    idmap_free(&script->given_arguments);
    buffer_free(&script->key);
    map_free(&script->symbols);
    arena_free(&script->arena);
}
