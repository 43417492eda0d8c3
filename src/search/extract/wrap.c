/* Putting a function around copies of ops. What they use becomes its arguments, except that
 * constants are copied too, and so is an op whose result has no known type to give an argument. */
#include "search/extract/extract.h"

#include "base/limits.h"

typedef struct Wrapper {
    Tree *tree;
    Op *function;
    Block *body;
    int depth; /* of ops that are being copied for the sake of others */
} Wrapper;

static _Noreturn void refuse(const Tree *tree, const Op *op, const char *why) {
    context_escape(tree->context, FAIL(tree->context->diagnostics, op->location.place,
                                       "cannot extract '%s': %s", op->name->text, why));
}

static bool is_inside(const Op *op, const Op *outer) {
    while (op && op != outer)
        op = op_parent(op);
    return op != NULL;
}

static Op *owner_of(const Value *value) {
    return value->op ? value->op : value->block ? value->block->region->op : NULL;
}

static void copy_into_body(Wrapper *wrapper, Op *op);

/* Gives a value from outside a counterpart in the function. */
static void supply(Wrapper *wrapper, const Value *value, const Op *user) {
    Tree *tree = wrapper->tree;
    Op *producer = value->op;
    bool is_typed = type_is_known(value->type);
    if (producer &&
        (!is_typed || (has_trait(producer->name, TRAIT_CONSTANT) && !producer->operand_count))) {
        copy_into_body(wrapper, producer);
    } else if (is_typed) {
        Value *argument = add_argument(tree, wrapper->body, value->type, user->location);
        require(tree->context, idmap_put(&tree->copies, address_key(value), argument));
    } else {
        const Op *owner = owner_of(value);
        buffer_truncate(&tree->text, 0);
        buffer_printf(&tree->text,
                      "it uses an argument of '%s', which is held as written, so the type of that "
                      "value is not known; extract op %lld, which is that one, or import the IR "
                      "with an opt tool that knows it",
                      owner ? owner->name->text : "?", owner ? (long long)owner->id : 0);
        refuse(tree, user, buffer_text(&tree->text));
    }
}

static void copy_into_body(Wrapper *wrapper, Op *op) {
    Tree *tree = wrapper->tree;
    if (++wrapper->depth > LIMIT_NESTING)
        refuse(tree, op,
               "the values that it uses have no known type, and come from a cycle or a very long "
               "chain of ops that are held as written; extract the op around it");
    FOR_EACH_OP (user, op) {
        for (int i = 0; i < user->operand_count; i++) {
            const Value *value = user->operands[i];
            if (!idmap_get(&tree->copies, address_key(value)) && !is_inside(owner_of(value), op))
                supply(wrapper, value, user);
        }
    }
    Op *copy = copy_op(tree, op);
    insert_op(wrapper->body, wrapper->body->last, copy);
    wrapper->depth--;
}

static void return_results(Wrapper *wrapper, const Op *op, Op *ending) {
    Tree *tree = wrapper->tree;
    for (int i = 0; i < op->result_count; i++) {
        if (type_is_known(op->results[i]->type))
            add_operand(tree, ending, idmap_get(&tree->copies, address_key(op->results[i])));
        else
            diagnose(tree->context->diagnostics, IRDB_WARNING, op->location.place,
                     "result #%d of '%s' is not returned: the op is held as written, and that "
                     "type is not known",
                     i, op->name->text);
    }
}

static Attribute *unused_name(Tree *tree, const Op *table) {
    Buffer *name = &tree->text;
    for (int number = 0;; number++) {
        buffer_truncate(name, 0);
        buffer_puts(name, "@extracted");
        if (number)
            buffer_printf(name, "_%d", number);
        require(tree->context, buffer_status(name));
        if (!find_symbol_in(tree, table, name->data, name->length))
            return make_string(tree->context, name->data + 1, name->length - 1, NULL);
    }
}

/* Makes it a function of this kind, and says whether that is right by their descriptions. */
static bool take_form(Wrapper *wrapper, OpName *function_name, OpName *return_name) {
    Tree *tree = wrapper->tree;
    Op *function = wrapper->function;
    const Block *body = wrapper->body;
    Op *ending = body->last;
    int count = body->argument_count + ending->operand_count;
    Type **types = NEW(tree->context, &tree->arena, Type *, count + 1);
    for (int i = 0; i < count; i++)
        types[i] = i < body->argument_count ? body->arguments[i]->type
                                            : ending->operands[i - body->argument_count]->type;
    Type *type = make_function_type(tree->context, types, body->argument_count, count);
    function->name = function_name;
    function->attributes = function_name->def->defaults;
    ending->name = return_name;
    set_attribute(tree, function, "sym_name", unused_name(tree, op_parent(function)));
    set_attribute(tree, function, "function_type", make_type_attribute(tree->context, type));
    return is_faultless(tree, function) && is_faultless(tree, ending);
}

/* A compiler with functions of its own, such as Triton, may not have the func dialect. */
static bool take_form_of(Wrapper *wrapper, const Op *model) {
    const Attribute *type = attribute_set_get(model->attributes, "function_type");
    if (!has_trait(model->name, TRAIT_FUNCTION) || !has_format(model->name) || !type ||
        !type->type || type->type->kind != TYPE_FUNCTION)
        return false;
    FOR_EACH_BLOCK (block, model) {
        if (block->last && has_trait(block->last->name, TRAIT_RETURN))
            return take_form(wrapper, model->name, block->last->name);
    }
    return false;
}

Op *wrap_in_function(Tree *tree, Op *const *ops, size_t count) {
    OpName *function_name = intern_op_name(tree->context, "func.func", strlen("func.func"));
    OpName *return_name = intern_op_name(tree->context, "func.return", strlen("func.return"));
    Op *home = outermost_around(ops[0]);
    Wrapper wrapper = {.tree = tree,
                       .function = make_bare_op(tree, function_name, ops[0]->location)};
    wrapper.body = add_body(tree, wrapper.function);
    Op *ending = make_bare_op(tree, return_name, ops[0]->location);
    for (size_t i = 0; i < count; i++) {
        if (op_parent(outermost_around(ops[i])) != op_parent(home))
            refuse(tree, ops[i], "it is in another module than the first of the ops");
        copy_into_body(&wrapper, ops[i]);
        return_results(&wrapper, ops[i], ending);
    }
    insert_op(wrapper.body, wrapper.body->last, ending);
    insert_op(home->block, home, wrapper.function);
    if (!take_form_of(&wrapper, home))
        take_form(&wrapper, function_name, return_name);
    return wrapper.function;
}
