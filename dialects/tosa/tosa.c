#include "dialects/dialects.h"

/* The enumeration that has the name of this property, or NULL. */
static const PropertyKind *modes_of(const OpDef *def, const char *name) {
    return find_property(def, name) < 0 ? NULL : find_kind_in(def->dialect->enums, name);
}

static Attribute *parse_mode_or_attribute(Parser *parser, const PropertyKind *modes) {
    if (!modes || !at(parser, TOKEN_WORD))
        return parse_attribute(parser);
    PropertyKind bare = *modes;
    bare.is_bare = true;
    return parse_property(parser, &(Variable){.name = modes->name, .kind = &bare});
}

/* An attr-dict in which a mode is a bare word: `{axis = 0 : i32, nan_mode = IGNORE}` */
static void read_modes(OpReader *reader, Field *const *fields) {
    (void)fields;
    Parser *parser = reader->parser;
    for (bool more = at(parser, '{') && open_list(parser, '{', '}'); more;
         more = continue_list(parser, '}')) {
        const char *name = parse_name(parser, "attribute name");
        if (!*name)
            fail_op(reader, "has an attribute with no name");
        Attribute *value = accept(parser, '=')
                               ? parse_mode_or_attribute(parser, modes_of(reader->def, name))
                               : make_unit(reader->context);
        int index = find_property(reader->def, name);
        if (index < 0)
            PUSH(reader->context, &parser->entries, NamedAttribute, {name, value, false});
        else if (reader->fields[index].attribute)
            fail_on_repeat(reader, name);
        else
            reader->fields[index].attribute = value;
    }
}

static void write_mode_or_attribute(const OpView *view, const NamedAttribute *entry) {
    const PropertyKind *modes = modes_of(view->def, entry->name);
    const Attribute *value = entry->value;
    if (modes && !value->type && starts_with(value->text, modes->prefix)) {
        size_t skipped = strlen(modes->prefix);
        buffer_append(&view->printer->out, value->text + skipped, value->length - skipped - 1);
    } else {
        print_attribute(view->printer, value);
    }
}

static void write_modes(const OpView *view, const Part *const *parts) {
    (void)parts;
    const AttributeSet *set = view->op->attributes;
    bool is_open = false;
    for (int i = 0; set && i < set->count; i++) {
        const NamedAttribute *entry = &set->entries[i];
        if (entry->is_property && !(view->present >> find_property(view->def, entry->name) & 1))
            continue;
        print_text(view->printer, is_open ? ", " : " {");
        put_keyword_or_string(&view->printer->out, entry->name, strlen(entry->name));
        print_text(view->printer, " = ");
        write_mode_or_attribute(view, entry);
        is_open = true;
    }
    print_text(view->printer, is_open ? "}" : "");
}

enum { CONDITION, INPUTS, OUTPUTS, THEN };

/* `(%argument = %input) : condition (inputs) -> outputs {...}`. The region declares its own
 * arguments, so the names before it mean nothing. */
static void read_branch(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    bool has_inputs = at(parser, '(');
    if (has_inputs)
        read_assignments(reader, fields[INPUTS]);
    parser->arguments.length = reader->argument_mark;
    expect(parser, ':');
    add_type(reader, fields[CONDITION], parse_type(parser));
    if (has_inputs) {
        expect(parser, '(');
        take_types(reader, fields[INPUTS], at(parser, ')') ? 0 : parse_types(parser));
        expect(parser, ')');
    }
    take_types(reader, fields[OUTPUTS],
               accept(parser, TOKEN_ARROW) ? parse_result_types(parser) : 0);
    read_region(reader, fields[THEN]);
}

static void write_branch(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    const Part *inputs = parts[INPUTS];
    if (inputs->count) {
        write_assignments(view, parts[THEN]->regions->first->arguments, inputs);
        print_text(printer, " ");
    }
    print_text(printer, ": ");
    print_type(printer, parts[CONDITION]->values[0]->type);
    if (inputs->count) {
        print_text(printer, " (");
        print_types_of(printer, inputs->values, inputs->count);
        print_text(printer, ")");
    }
    print_text(printer, " -> ");
    print_result_types(printer, parts[OUTPUTS]->values, parts[OUTPUTS]->count);
    print_text(printer, " ");
    write_region(view, parts[THEN], 0);
}

static bool check_branch(const OpView *view, const Part *const *parts) {
    (void)view;
    return parts[THEN]->regions->first->argument_count == parts[INPUTS]->count;
}

enum { SHAPE, ELEMENT, INITIAL_VALUE };

/* The sizes of a ranked tensor as a `var_shape`, which has -1 for a dynamic one. */
static Attribute *make_shape(OpReader *reader, const Type *tensor) {
    int64_t *sizes = NEW(reader->context, reader->parser->arena, int64_t, tensor->rank);
    for (int i = 0; i < tensor->rank; i++)
        sizes[i] = tensor->shape[i] == DYNAMIC_SIZE ? -1 : tensor->shape[i];
    const char *type = SCRATCH_TEXT(reader->parser, "tensor<%dxindex>", tensor->rank);
    return make_dense_integers(reader->context, type_named(reader->context, type), sizes);
}

/* `= dense<...> : type`, or `: type` */
static void read_variable(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    Type *type = NULL;
    if (accept(parser, '=')) {
        fields[INITIAL_VALUE]->attribute = parse_attribute(parser);
        type = fields[INITIAL_VALUE]->attribute->type;
    } else {
        expect(parser, ':');
        type = parse_type(parser);
    }
    if (!type || type->kind != TYPE_TENSOR || type->rank < 0 || type->layout)
        fail_op(reader, "needs a ranked tensor with no encoding");
    fields[SHAPE]->attribute = make_shape(reader, type);
    fields[ELEMENT]->attribute = make_type_attribute(reader->context, type->element);
}

/* The type that the shape and the element type make, or NULL. */
static Type *variable_type(const OpView *view, const Part *const *parts) {
    enum { MOST_SIZES = 16 };
    const Attribute *shape = parts[SHAPE]->attribute;
    if (!shape || shape->type->kind != TYPE_TENSOR || shape->type->rank != 1 ||
        shape->type->element->kind != TYPE_INDEX || shape->count != shape->type->shape[0] ||
        shape->count > MOST_SIZES || is_shaped(parts[ELEMENT]->attribute->type))
        return NULL;
    int64_t sizes[MOST_SIZES];
    for (int i = 0; i < shape->count; i++) {
        if (shape->integers[i] < -1)
            return NULL;
        sizes[i] = shape->integers[i] < 0 ? DYNAMIC_SIZE : shape->integers[i];
    }
    return make_shaped_type(view->context, &(Type){.kind = TYPE_TENSOR,
                                                   .rank = shape->count,
                                                   .shape = sizes,
                                                   .element = parts[ELEMENT]->attribute->type});
}

static void write_variable(const OpView *view, const Part *const *parts) {
    const Attribute *value = parts[INITIAL_VALUE]->attribute;
    print_text(view->printer, value ? "= " : ": ");
    if (value)
        print_attribute(view->printer, value);
    else
        print_type(view->printer, variable_type(view, parts));
}

static bool check_variable(const OpView *view, const Part *const *parts) {
    const Type *type = variable_type(view, parts);
    const Attribute *value = parts[INITIAL_VALUE]->attribute;
    return type && (!value || value->type == type);
}

static const Directive directives[] = {
    {"Modes", read_modes, write_modes, .spaces_itself = true, .has_attributes = true},
    {"Branch", read_branch, write_branch, check_branch},
    {"Variable", read_variable, write_variable, check_variable},
    {NULL},
};

/* MLIR cannot read the `tosa.yield :` that it prints for no operands. */
static bool has_operands(const OpView *view) {
    return view->op->operand_count > 0;
}

static const OpHooks yield_hooks = {.check = has_operands};

static const NamedHooks hooks[] = {{"Yield", &yield_hooks}, {NULL}};

const DialectCode tosa_code = {"tosa", .directives = directives, .hooks = hooks};
