/* Changing the type of a function. It is a builtin function type, or the LLVM dialect's. */
#include "search/reduce/draft.h"

static const char LLVM_FUNCTION[] = "!llvm.func<";

/* The inputs and then the results, with room for one more. */
typedef struct Signature {
    Type **types;
    int input_count, count;
} Signature;

static const char *type_attribute_of(const Op *function) {
    return find_role_part(function->name->def, TRAIT_FUNCTION, "type")->attribute;
}

static const Type *type_of(const Op *function) {
    const Attribute *attribute =
        attribute_set_get(function->attributes, type_attribute_of(function));
    return attribute ? attribute->type : NULL;
}

bool is_return(const OpName *name) {
    const char *dot = strrchr(name->text, '.');
    return has_trait(name, TRAIT_RETURN) ||
           (has_trait(name, TRAIT_TERMINATOR) && dot && !strcmp(dot, ".return"));
}

static void note_reference(void *context, Op *symbol) {
    Draft *draft = context;
    require(draft->tree.context, idmap_put_id(&draft->referenced, address_key(symbol), true));
}

bool has_free_signature(Draft *draft, const Op *op) {
    if (!has_trait(op->name, TRAIT_FUNCTION) || op_is_written(op) || !op_body(op))
        return false;
    const Type *type = type_of(op);
    if (!type || (type->kind == TYPE_FUNCTION
                      ? type->input_count != op_body(op)->argument_count
                      : !starts_with(type->text, LLVM_FUNCTION) || strstr(type->text, "...)>")))
        return false;
    if (!draft->knows_references) {
        FOR_EACH_OP (user, draft->tree.root)
            visit_references(&draft->tree, user, note_reference, draft);
        draft->knows_references = true;
    }
    return !idmap_get_id(&draft->referenced, address_key(op));
}

/* The inputs are those of the body. LLVM's one result is read from a return. */
static Signature read_signature(Tree *tree, const Op *function) {
    const Type *type = type_of(function);
    const Block *body = op_body(function);
    int room = body->argument_count + type->member_count + 2;
    Signature signature = {NEW(tree->context, &tree->arena, Type *, room), body->argument_count, 0};
    for (int i = 0; i < body->argument_count; i++)
        signature.types[signature.count++] = body->arguments[i]->type;
    for (int i = type->input_count; i < type->member_count; i++)
        signature.types[signature.count++] = type->members[i];
    for (const Block *block = body; block && type->kind != TYPE_FUNCTION; block = block->next) {
        if (block->last && is_return(block->last->name) && block->last->operand_count) {
            signature.types[signature.count++] = block->last->operands[0]->type;
            break;
        }
    }
    return signature;
}

static Type *make_llvm_type(Tree *tree, Signature signature) {
    Buffer *text = &tree->text;
    bool has_result = signature.count > signature.input_count;
    buffer_truncate(text, 0);
    buffer_printf(text, "%s%s (", LLVM_FUNCTION,
                  has_result ? signature.types[signature.input_count]->text : "void");
    for (int i = 0; i < signature.input_count; i++)
        buffer_printf(text, "%s%s", i ? ", " : "", signature.types[i]->text);
    buffer_puts(text, ")>");
    require(tree->context, buffer_status(text));
    return type_named(tree->context, text->data);
}

static void write_signature(Tree *tree, Op *function, Signature signature) {
    Type *type = type_of(function)->kind == TYPE_FUNCTION
                     ? make_function_type(tree->context, signature.types, signature.input_count,
                                          signature.count)
                     : make_llvm_type(tree, signature);
    set_attribute(tree, function, type_attribute_of(function),
                  make_type_attribute(tree->context, type));
}

/* Takes the dictionary at `removed` out of arg_attrs or res_attrs, or with -1 adds an empty one. */
static void resize_attributes(Tree *tree, Op *function, const char *name, int removed) {
    const Attribute *old = attribute_set_get(function->attributes, name);
    if (!old || old->kind != ATTRIBUTE_ARRAY)
        return;
    Attribute **elements = NEW(tree->context, &tree->arena, Attribute *, old->count + 1);
    int count = 0;
    bool has_entries = false;
    for (int i = 0; i < old->count; i++) {
        if (i != removed) {
            elements[count++] = old->elements[i];
            has_entries |= old->elements[i]->count > 0;
        }
    }
    if (removed < 0)
        elements[count++] = make_dictionary(tree->context, NULL, 0);
    set_attribute(tree, function, name,
                  has_entries ? make_array(tree->context, elements, count) : NULL);
}

void add_input(Draft *draft, Op *function, Type *type) {
    Signature signature = read_signature(&draft->tree, function);
    for (int i = signature.count++; i > signature.input_count; i--)
        signature.types[i] = signature.types[i - 1];
    signature.types[signature.input_count++] = type;
    write_signature(&draft->tree, function, signature);
    resize_attributes(&draft->tree, function, "arg_attrs", -1);
}

static void remove_type(Signature *signature, int index) {
    signature->input_count -= index < signature->input_count;
    for (signature->count--; index < signature->count; index++)
        signature->types[index] = signature->types[index + 1];
}

void remove_input(Draft *draft, Op *function, int index) {
    Signature signature = read_signature(&draft->tree, function);
    remove_type(&signature, index);
    write_signature(&draft->tree, function, signature);
    resize_attributes(&draft->tree, function, "arg_attrs", index);
}

int count_outputs(Draft *draft, const Op *function) {
    Signature signature = read_signature(&draft->tree, function);
    return signature.count - signature.input_count;
}

void remove_output(Draft *draft, Op *function, int index) {
    Signature signature = read_signature(&draft->tree, function);
    remove_type(&signature, signature.input_count + index);
    write_signature(&draft->tree, function, signature);
    resize_attributes(&draft->tree, function, "res_attrs", index);
}
