/* The builtin types, and their canonical text. */
#include "model/affine.h"
#include "model/context.h"

const char *type_kind_name(TypeKind kind) {
    static const char *const names[] = {"integer", "index",  "float",    "none",
                                        "complex", "tuple",  "function", "vector",
                                        "tensor",  "memref", "dialect"};
    return names[kind];
}

Type *make_integer_type(Context *context, int width, Signedness signedness) {
    static const char *const prefixes[] = {[SIGNLESS] = "i", [SIGNED] = "si", [UNSIGNED] = "ui"};
    Buffer *out = begin_text(context);
    buffer_puts(out, prefixes[signedness]);
    buffer_put_integer(out, width);
    return intern_type(context,
                       &(Type){.kind = TYPE_INTEGER, .width = width, .signedness = signedness});
}

static void put_types(Buffer *out, Type *const *types, int from, int to) {
    for (int i = from; i < to; i++) {
        if (i > from)
            buffer_puts(out, ", ");
        buffer_append(out, types[i]->text, types[i]->length);
    }
}

Type *make_complex_type(Context *context, Type *element) {
    buffer_printf(begin_text(context), "complex<%s>", element->text);
    return intern_type(context, &(Type){.kind = TYPE_COMPLEX, .element = element});
}

Type *make_tuple_type(Context *context, Type **members, int count) {
    Buffer *out = begin_text(context);
    buffer_puts(out, "tuple<");
    put_types(out, members, 0, count);
    buffer_putc(out, '>');
    return intern_type(context,
                       &(Type){.kind = TYPE_TUPLE, .members = members, .member_count = count});
}

Type *make_function_type(Context *context, Type **members, int input_count, int count) {
    bool is_bare = count == input_count + 1 && members[input_count]->kind != TYPE_FUNCTION;
    Buffer *out = begin_text(context);
    buffer_putc(out, '(');
    put_types(out, members, 0, input_count);
    buffer_puts(out, is_bare ? ") -> " : ") -> (");
    put_types(out, members, input_count, count);
    buffer_puts(out, is_bare ? "" : ")");
    return intern_type(context, &(Type){.kind = TYPE_FUNCTION,
                                        .members = members,
                                        .member_count = count,
                                        .input_count = input_count});
}

static void put_shape(Buffer *out, const Type *type) {
    if (type->rank < 0)
        buffer_puts(out, "*x");
    for (int i = 0; i < type->rank; i++) {
        bool is_scalable = type->scalable && type->scalable[i];
        buffer_puts(out, is_scalable ? "[" : "");
        put_size(out, type->shape[i]);
        buffer_puts(out, is_scalable ? "]x" : "x");
    }
}

/* An identity layout and memory space 0 are the same as none. */
static void drop_memref_defaults(Type *type) {
    const Attribute *space = type->memory_space;
    if (type->layout && type->layout->kind == ATTRIBUTE_AFFINE_MAP &&
        is_identity_map(type->layout->map))
        type->layout = NULL;
    if (space && space->kind == ATTRIBUTE_INTEGER && !space->integer && !space->is_wide)
        type->memory_space = NULL;
}

Type *make_shaped_type(Context *context, const Type *prototype) {
    Type type = *prototype;
    if (type.kind == TYPE_MEMREF)
        drop_memref_defaults(&type);
    else
        type.memory_space = NULL;
    if (type.kind == TYPE_VECTOR)
        type.layout = NULL;
    else
        type.scalable = NULL;

    Buffer *out = begin_text(context);
    buffer_puts(out, type_kind_name(type.kind));
    buffer_putc(out, '<');
    put_shape(out, &type);
    buffer_append(out, type.element->text, type.element->length);
    if (type.layout) {
        buffer_puts(out, ", ");
        buffer_append(out, type.layout->text, type.layout->length);
    }
    if (type.memory_space) {
        buffer_puts(out, ", ");
        buffer_append(out, type.memory_space->text, short_length(type.memory_space));
    }
    buffer_putc(out, '>');
    return intern_type(context, &type);
}

Type *make_bool_like_type(Context *context, Type *type) {
    Type *bit = make_integer_type(context, 1, SIGNLESS);
    if (!is_shaped(type))
        return bit;
    Type prototype = *type;
    prototype.element = bit;
    return make_shaped_type(context, &prototype);
}
