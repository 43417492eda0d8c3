/* The symbols of a tree, and what refers to them. References are read from the text of attributes
 * and types, which finds those inside a dialect that irdb does not know. */
#include "search/trees/tree.h"

/* An op that is not described counts as a table if it takes nothing, and has a symbol in it. */
static bool looks_like_table(const Op *op) {
    const Block *body = op_body(op);
    if (!may_have_trait(op->name, TRAIT_SYMBOL_TABLE) || has_trait(op->name, TRAIT_FUNCTION) ||
        !body || body->argument_count || op->operand_count || op->result_count)
        return false;
    const Op *inner = body->first;
    while (inner && !op_symbol_name(inner))
        inner = inner->next;
    return inner != NULL;
}

bool holds_symbols(const Op *op) {
    const Op *parent = op_parent(op);
    return !parent || ((has_trait(op->name, TRAIT_SYMBOL_TABLE) || looks_like_table(op)) &&
                       holds_symbols(parent));
}

bool is_member(const Op *op) {
    const Op *parent = op_parent(op);
    return parent && (op_symbol_name(op) ? holds_symbols(parent) : holds_symbols(op));
}

Op *outermost_around(Op *op) {
    while (op_parent(op) && !holds_symbols(op_parent(op)))
        op = op_parent(op);
    return op;
}

/* ---- The index ---- */

static int64_t symbol_key(const Op *scope, const char *spelling, size_t length) {
    return (int64_t)(hash_combine(hash_bytes(spelling, length), (uintptr_t)scope) | 1);
}

void index_symbols(Tree *tree, Op *top) {
    Buffer *spelling = &tree->text;
    FOR_EACH_OP (op, top) {
        const char *name = op_symbol_name(op);
        if (!name)
            continue;
        buffer_truncate(spelling, 0);
        put_symbol_name(spelling, name, strlen(name));
        require(tree->context, buffer_status(spelling));
        int64_t key = symbol_key(op_parent(op), spelling->data, spelling->length);
        require(tree->context, idmap_put(&tree->symbols, key, op));
    }
}

void load_regions(Tree *tree, Op *op) {
    if (!op->is_deferred)
        return;
    require(tree->context, tree->loader->load(tree->loader->context, op));
    index_symbols(tree, op);
}

Op *find_symbol_in(const Tree *tree, const Op *scope, const char *spelling, size_t length) {
    return idmap_get(&tree->symbols, symbol_key(scope, spelling, length));
}

/* ---- References ---- */

static const char *past_string(const char *quote) {
    const char *end = skip_string(quote);
    return end ? end : quote + 1;
}

static const char *past_symbol(const char *at) {
    return at[1] == '"' ? past_string(at + 1) : skip_suffix(at + 1);
}

/* Follows the reference at *cursor, as in `@a::@b`, and moves past it. Returns the last symbol that
 * was found on the way, and says whether that was the one named. */
static Op *follow_reference(Tree *tree, const Op *user, const char **cursor, bool *is_whole) {
    const char *at = *cursor;
    const char *end = past_symbol(at);
    Op *found = NULL;
    for (const Op *scope = user; scope && !found; scope = op_parent(scope))
        if (scope != user || !op_symbol_name(user) || holds_symbols(user))
            found = find_symbol_in(tree, scope, at, (size_t)(end - at));
    for (*is_whole = found != NULL; starts_with(end, "::@");) {
        at = end + strlen("::");
        end = past_symbol(at);
        if (!*is_whole)
            continue;
        load_regions(tree, found);
        Op *inner = find_symbol_in(tree, found, at, (size_t)(end - at));
        *is_whole = inner != NULL;
        found = inner ? inner : found;
    }
    *cursor = end;
    return found;
}

static void visit_text(Tree *tree, const Op *op, const char *text, SymbolVisitor *visit,
                       void *context) {
    while ((text = strpbrk(text, "@\""))) {
        bool is_whole;
        Op *symbol = NULL;
        if (*text == '"')
            text = past_string(text);
        else
            symbol = follow_reference(tree, op, &text, &is_whole);
        if (symbol)
            visit(context, symbol);
    }
}

void visit_references(Tree *tree, const Op *op, SymbolVisitor *visit, void *context) {
    for (int i = 0; op->attributes && i < op->attributes->count; i++) {
        const Attribute *value = op->attributes->entries[i].value;
        if (value->kind != ATTRIBUTE_STRING && value->kind != ATTRIBUTE_ELEMENTS)
            visit_text(tree, op, value->text, visit, context);
    }
    if (op_is_written(op))
        visit_text(tree, op, written_template(op->attributes), visit, context);
    for (int i = 0; i < op->result_count; i++)
        visit_text(tree, op, op->results[i]->type->text, visit, context);
    FOR_EACH_BLOCK (block, op) {
        for (int i = 0; i < block->argument_count; i++)
            visit_text(tree, op, block->arguments[i]->type->text, visit, context);
    }
}

/* ---- Checking ---- */

static int resolve(Checker *checker, const Op *op, const char *attribute,
                   const Attribute *reference, Symbol *symbol) {
    (void)attribute;
    const char *text = reference->text;
    bool is_whole;
    const Op *found = follow_reference((Tree *)checker, op, &text, &is_whole);
    *symbol = is_whole ? (Symbol){.name = found->name, .attributes = found->attributes}
                       : (Symbol){.is_missing = true};
    return IRDB_OK;
}

void check_in_tree(Tree *tree, const Op *op, FaultHandler *handle, void *context) {
    tree->checker.resolve = resolve;
    require(tree->context, check_op(&tree->checker, op, handle, context));
}

static int note_fault(void *has_fault, const Op *op, OpRule rule, const char *message) {
    (void)op, (void)rule, (void)message;
    *(bool *)has_fault = true;
    return IRDB_OK;
}

bool is_faultless(Tree *tree, const Op *op) {
    bool has_fault = false;
    check_in_tree(tree, op, note_fault, &has_fault);
    return !has_fault;
}
