/* Indices into structs and arrays, and the types that the text leaves out and no rule gives. */
#include "dialects/llvm/llvm.h"
#include "syntax/parametric/parametric.h"

#include <stdio.h>

/* In rawConstantIndices, where the index is an operand. */
#define DYNAMIC_INDEX INT32_MIN

static bool is_struct(const Type *type) {
    return is_described_as(&type->described, "!llvm.struct");
}

/* The member of a struct or an array, or NULL if it has none there. */
static Type *member_at(const Type *type, int64_t index) {
    if (is_described_as(&type->described, "!llvm.array")) {
        uint64_t size = (uint64_t)parameter_named(&type->described, "size")->integer;
        return (uint64_t)index < size ? type_parameter_named(&type->described, "element") : NULL;
    }
    const Attribute *members =
        is_struct(type) ? parameter_named(&type->described, "members") : NULL;
    return members && index >= 0 && index < members->count ? members->elements[index]->type : NULL;
}

/* Whether irdb can't see into it, as with the !llvm.vec of MLIR 20 and before. */
static bool is_opaque(const Type *type) {
    return type->kind == TYPE_DIALECT &&
           (!type->described.parameters || starts_with(type->text, "!llvm.vec<"));
}

/* ---- getelementptr ---- */

/* ($indices, $rawConstantIndices): `[%a, 4]` */
void llvm_read_indices(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    size_t mark = parser->stack.length;
    for (bool more = open_list(parser, '[', ']'); more; more = continue_list(parser, ']')) {
        int64_t index = DYNAMIC_INDEX;
        if (at(parser, TOKEN_VALUE))
            read_use(reader, fields[0]);
        else
            index = parse_integer_between(parser, DYNAMIC_INDEX + 1, INT32_MAX);
        PUSH(reader->context, &parser->stack, int64_t, index);
    }
    fields[1]->attribute = pop_integer_array(parser, mark, 32);
}

void llvm_write_indices(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    const Attribute *indices = parts[1]->attribute;
    print_text(printer, "[");
    for (int i = 0, used = 0; i < indices->count; i++) {
        print_text(printer, i ? ", " : "");
        if (indices->integers[i] == DYNAMIC_INDEX)
            print_value(printer, parts[0]->values[used++]);
        else
            buffer_put_integer(&printer->out, indices->integers[i]);
    }
    print_text(printer, "]");
}

static int count_dynamic(const Attribute *indices) {
    int count = 0;
    for (int i = 0; i < indices->count; i++)
        count += indices->integers[i] == DYNAMIC_INDEX;
    return count;
}

/* MLIR can't read an empty list. */
bool llvm_can_write_indices(const OpView *view, const Part *const *parts) {
    (void)view;
    return parts[1]->attribute->count && count_dynamic(parts[1]->attribute) == parts[0]->count;
}

bool llvm_check_indices(const OpView *view, Buffer *why) {
    const Attribute *indices = part_named(view, "rawConstantIndices")->attribute;
    const Type *type = part_named(view, "elem_type")->attribute->type;
    if (count_dynamic(indices) != part_named(view, "dynamicIndices")->count)
        return fault(why, "needs an operand for each dynamic index");
    for (int i = 1; i < indices->count && !is_opaque(type); i++) {
        const Type *inner = type->kind == TYPE_VECTOR ? type->element : NULL;
        if (is_struct(type))
            inner = member_at(type, indices->integers[i]);
        else if (is_described_as(&type->described, "!llvm.array"))
            inner = type_parameter_named(&type->described, "element");
        if (!inner)
            return fault(why, "has an index, number %d, that names no member of '%s'", i,
                         type->text);
        type = inner;
    }
    return true;
}

/* ---- Globals ---- */

/* The type that a string gives its global; NULL for any other value. */
static Type *type_of_string(Context *context, const Attribute *value) {
    if (!value || value->kind != ATTRIBUTE_STRING)
        return NULL;
    char text[64];
    snprintf(text, sizeof text, "!llvm.array<%zu x i8>", value->string_length);
    return type_named(context, text);
}

/* ($global_type, $value): `: type`, unless the value is a string. */
void llvm_read_global_type(OpReader *reader, Field *const *fields) {
    Type *type = type_of_string(reader->context, fields[1]->attribute);
    if (!type || at(reader->parser, ':')) {
        expect(reader->parser, ':');
        type = parse_type(reader->parser);
    }
    fields[0]->attribute = make_type_attribute(reader->context, type);
}

void llvm_write_global_type(const OpView *view, const Part *const *parts) {
    if (type_of_string(view->context, parts[1]->attribute))
        return;
    print_text(view->printer, " : ");
    print_type(view->printer, parts[0]->attribute->type);
}

bool llvm_can_write_global_type(const OpView *view, const Part *const *parts) {
    const Type *type = type_of_string(view->context, parts[1]->attribute);
    return !type || type == parts[0]->attribute->type;
}

/* ---- Derived types. Each function gives NULL if its source is not fit. ---- */

static Type *member_of(Context *context, Type *source, const Attribute *position) {
    (void)context;
    for (int i = 0; source && i < position->count; i++)
        source = member_at(source, position->integers[i]);
    return source;
}

static Type *element_of(Context *context, Type *source, const Attribute *unused) {
    (void)context;
    (void)unused;
    return source->kind == TYPE_VECTOR ? source->element : NULL;
}

static Type *truths_like(Context *context, Type *source, const Attribute *unused) {
    (void)unused;
    return starts_with(source->text, "!llvm.vec<") ? NULL : make_bool_like_type(context, source);
}

static Type *shuffled(Context *context, Type *source, const Attribute *mask) {
    int64_t length = mask->count;
    if (source->kind != TYPE_VECTOR || source->rank != 1 || !length)
        return NULL;
    Type result = *source;
    result.shape = &length;
    return make_shaped_type(context, &result);
}

static Type *with_flag(Context *context, Type *source, const Attribute *unused) {
    (void)unused;
    Buffer *text = begin_text(context);
    buffer_printf(text, "!llvm.struct<(%s, i1)>", source->text);
    require(context, buffer_status(text));
    return type_named(context, intern_string(context, text->data, text->length));
}

/* How the type of an op's field follows from that of `source`, and perhaps from an attribute. */
typedef struct Derivation {
    const char *op, *field, *source, *attribute;
    Type *(*derive)(Context *context, Type *source, const Attribute *attribute);
} Derivation;

static const Derivation DERIVATIONS[] = {
    {"llvm.icmp", "res", "lhs", NULL, truths_like},
    {"llvm.fcmp", "res", "lhs", NULL, truths_like},
    {"llvm.extractvalue", "res", "container", "position", member_of},
    {"llvm.insertvalue", "value", "container", "position", member_of},
    {"llvm.extractelement", "res", "vector", NULL, element_of},
    {"llvm.insertelement", "value", "vector", NULL, element_of},
    {"llvm.shufflevector", "res", "v1", "mask", shuffled},
    {"llvm.cmpxchg", "res", "val", NULL, with_flag},
};

/* Only the ops above have the hooks and the check that lead here. */
static const Derivation *derivation_of(const OpDef *def) {
    const Derivation *each = DERIVATIONS;
    while (each + 1 < DERIVATIONS + COUNT_OF(DERIVATIONS) && strcmp(each->op, def->name) != 0)
        each++;
    return each;
}

static void add_derived_type(OpReader *reader) {
    const Derivation *how = derivation_of(reader->def);
    Type *source = field_type(reader, field_named(reader, how->source), 0);
    Type *type =
        how->derive(reader->context, source,
                    how->attribute ? field_named(reader, how->attribute)->attribute : NULL);
    if (!type)
        fail_op(reader, SCRATCH_TEXT(reader->parser, "can't have the type of '%s' from '%.200s'",
                                     how->field, source->text));
    add_type(reader, field_named(reader, how->field), type);
}

static Type *derived_type(const OpView *view, const Derivation *how) {
    return how->derive(view->context, part_named(view, how->source)->values[0]->type,
                       how->attribute ? part_named(view, how->attribute)->attribute : NULL);
}

static bool has_derived_type(const OpView *view) {
    const Derivation *how = derivation_of(view->def);
    return part_named(view, how->field)->values[0]->type == derived_type(view, how);
}

const OpHooks llvm_derived_hooks = {.finish = add_derived_type, .check = has_derived_type};

bool llvm_check_derived(const OpView *view, Buffer *why) {
    const Derivation *how = derivation_of(view->def);
    const Type *source = part_named(view, how->source)->values[0]->type;
    const Type *type = derived_type(view, how);
    if (!type)
        return is_opaque(source) ||
               fault(why, "can't have the type of '%s' from '%s'", how->field, source->text);
    return has_derived_type(view) ||
           fault(why, "needs '%s' to be of type '%s'", how->field, type->text);
}
