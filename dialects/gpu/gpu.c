#include "dialects/gpu/regions.h"

enum { TOKEN, DEPENDENCIES };

/* `async [%token, ...]`, either part of which may be left out */
static void read_async(OpReader *reader, Field *const *fields) {
    take_types(reader, fields[TOKEN], 0);
    if (accept_word(reader->parser, "async"))
        add_type(reader, fields[TOKEN], fields[TOKEN]->variable->type);
    if (at(reader->parser, '['))
        read_uses_in(reader, fields[DEPENDENCIES], "[]");
}

static void write_async(const OpView *view, const Part *const *parts) {
    print_text(view->printer, parts[TOKEN]->count ? "async" : "");
    if (!parts[DEPENDENCIES]->count)
        return;
    print_text(view->printer, parts[TOKEN]->count ? " [" : "[");
    print_values(view->printer, parts[DEPENDENCIES]->values, parts[DEPENDENCIES]->count);
    print_text(view->printer, "]");
}

static void write_spaced_async(const OpView *view, const Part *const *parts) {
    print_text(view->printer, parts[TOKEN]->count || parts[DEPENDENCIES]->count ? " " : "");
    write_async(view, parts);
}

static bool check_async(const OpView *view, const Part *const *parts) {
    (void)view;
    return all_have_type(parts[TOKEN]->values, parts[TOKEN]->count, parts[TOKEN]->variable->type);
}

/* `: type`, unless it is index. The other fields are a cluster's sizes: all three, or none. */
static void read_size_type(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    add_type(reader, fields[0],
             accept(parser, ':') ? parse_type(parser) : type_named(reader->context, "index"));
}

static void write_size_type(const OpView *view, const Part *const *parts) {
    if (parts[0]->values[0]->type->kind == TYPE_INDEX)
        return;
    print_text(view->printer, ": ");
    print_type(view->printer, parts[0]->values[0]->type);
}

static bool check_size_type(const OpView *view, const Part *const *parts) {
    (void)view;
    return parts[1]->count == parts[2]->count && parts[1]->count == parts[3]->count;
}

/* `args(%a : type, ...)`, or nothing */
static void read_arguments(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    for (bool more = accept_word(parser, "args") && open_list(parser, '(', ')'); more;
         more = continue_list(parser, ')')) {
        read_use(reader, fields[0]);
        expect(parser, ':');
        add_type(reader, fields[0], parse_type(parser));
    }
}

static void write_arguments(const OpView *view, const Part *const *parts) {
    for (int i = 0; i < parts[0]->count; i++) {
        print_text(view->printer, i ? ", " : "args(");
        print_value(view->printer, parts[0]->values[i]);
        print_text(view->printer, " : ");
        print_type(view->printer, parts[0]->values[i]->type);
    }
    print_text(view->printer, parts[0]->count ? ")" : "");
}

static const Directive directives[] = {
    {"Async", read_async, write_async, check_async},
    {"SpacedAsync", read_async, write_spaced_async, check_async, .spaces_itself = true},
    {"SizeType", read_size_type, write_size_type, check_size_type},
    {"Arguments", read_arguments, write_arguments},
    {"Kernel", read_kernel, write_kernel, check_kernel, .has_attributes = true},
    {"Sizes", read_launch_sizes, write_launch_sizes, check_launch_sizes, .spaces_itself = true},
    {"LaunchBody", read_launch_body, write_launch_body, .spaces_itself = true,
     .has_attributes = true},
    {NULL},
};

/* %thread_id_x */
static void name_by_dimension(const Op *op, int index, Buffer *out) {
    (void)index;
    const Attribute *dimension = attribute_set_get(op->attributes, "dimension");
    if (dimension && starts_with(dimension->text, "#gpu<dim "))
        buffer_printf(out, "%s_%c", op->name->text + strlen("gpu."),
                      dimension->text[strlen("#gpu<dim ")]);
}

static const OpHooks dimension_hooks = {.name_result = name_by_dimension};

static bool check_rotate(const OpView *view) {
    return part_named(view, "amounts")->count ||
           (part_named(view, "offset")->attribute && part_named(view, "width")->attribute);
}

static const OpHooks rotate_hooks = {.check = check_rotate};

static Type *matrix_element(const Type *matrix) {
    return type_parameter_named(&matrix->described, "element");
}

static void type_matrix_value(OpReader *reader) {
    Type *element = matrix_element(field_type(reader, field_named(reader, "res"), 0));
    if (!element)
        fail_op(reader, "needs a !gpu.mma_matrix");
    add_type(reader, field_named(reader, "value"), element);
}

static bool check_matrix_value(const OpView *view) {
    return view->op->operands[0]->type == matrix_element(view->op->results[0]->type);
}

static const OpHooks constant_matrix_hooks = {type_matrix_value, check_matrix_value};

static const NamedHooks hooks[] = {
    {"Dimension", &dimension_hooks},
    {"Rotate", &rotate_hooks},
    {"ConstantMatrix", &constant_matrix_hooks},
    {NULL},
};

static Attribute *read_bare_map(Parser *parser) {
    return parse_bare_affine(parser, false);
}

static void write_bare_map(Printer *printer, const Attribute *map) {
    size_t skipped = strlen("affine_map<");
    buffer_append(&printer->out, map->text + skipped, map->length - skipped - 1);
}

static const PropertyKind kinds[] = {
    {"bare_map", .kind = ATTRIBUTE_AFFINE_MAP, .read = read_bare_map, .write = write_bare_map},
    {NULL},
};

const DialectCode gpu_code = {"gpu", .directives = directives, .hooks = hooks, .kinds = kinds};
