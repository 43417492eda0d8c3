/* `(%i, %j) = (0, max(%a, %b)) to (%n, 4) step (1, 2) reduce ("addf")`
 *
 * Each side's bounds are the results of one map, and its groups say how many each loop has. */
#include "dialects/affine/operands.h"

enum { BODY, OPERANDS, LOWER_MAP, LOWER_GROUPS, UPPER_MAP, UPPER_GROUPS, STEPS, REDUCTIONS };

static const PropertyKind *reduction_kind(Context *context) {
    return enum_named(context, "arith", "atomic_kind");
}

static Type *groups_type(Context *context, int64_t count) {
    Type *element = type_named(context, "i32");
    return make_shaped_type(
        context, &(Type){.kind = TYPE_TENSOR, .rank = 1, .shape = &count, .element = element});
}

/* Pushes the expressions of one bound on `parser->successors`, and returns how many. */
static int read_group(Parser *parser, AffineNames *names, const char *keyword) {
    bool is_list = accept_word(parser, keyword);
    int count = 0;
    if (is_list)
        expect(parser, '(');
    do {
        PUSH(parser->context, &parser->successors, const AffineExpr *,
             parse_affine_expr(parser, names));
        count++;
    } while (is_list && continue_list(parser, ')'));
    return count;
}

static void read_bounds(OpReader *reader, Field *const *fields, int side, int loop_count) {
    Parser *parser = reader->parser;
    AffineNames names = begin_affine_values(parser);
    size_t mark = parser->successors.length;
    int64_t *sizes = NEW(reader->context, parser->arena, int64_t, loop_count);
    names.are_kinds_apart = true;
    expect(parser, '(');
    for (int i = 0; i < loop_count; i++) {
        if (i)
            expect(parser, ',');
        sizes[i] = read_group(parser, &names, side == LOWER_MAP ? "max" : "min");
    }
    expect(parser, ')');
    AffineMap map = {names.dimension_count, names.symbol_count,
                     COUNT_SINCE(&parser->successors, mark, AffineExpr *),
                     ITEMS_SINCE(&parser->successors, mark, const AffineExpr *)};
    parser->successors.length = mark;
    fields[side]->attribute = make_affine_map(reader->context, &map);
    fields[side + 1]->attribute =
        make_dense_integers(reader->context, groups_type(reader->context, loop_count), sizes);
    take_affine_values(reader, &names, fields[OPERANDS]);
}

static Attribute *read_steps(OpReader *reader, int loop_count) {
    Parser *parser = reader->parser;
    Attribute **steps = NEW(reader->context, parser->arena, Attribute *, loop_count);
    bool are_given = accept_word(parser, "step");
    if (are_given)
        expect(parser, '(');
    for (int i = 0; i < loop_count; i++) {
        if (are_given && i)
            expect(parser, ',');
        int64_t step = are_given ? parse_integer(parser) : 1;
        steps[i] = make_integer(reader->context, type_named(reader->context, "i64"), step);
    }
    if (are_given)
        expect(parser, ')');
    return make_array(reader->context, steps, loop_count);
}

static Attribute *read_reductions(Parser *parser) {
    size_t mark = parser->stack.length;
    Variable reduction = {"reductions", .kind = reduction_kind(parser->context),
                          .type = type_named(parser->context, "i64")};
    for (bool more = accept_word(parser, "reduce") && open_list(parser, '(', ')'); more;
         more = continue_list(parser, ')'))
        PUSH(parser->context, &parser->stack, Attribute *, parse_property(parser, &reduction));
    return pop_array(parser, mark);
}

void read_affine_parallel(OpReader *reader, Field *const *fields) {
    int loop_count = read_induction_variables(reader);
    expect(reader->parser, '=');
    read_bounds(reader, fields, LOWER_MAP, loop_count);
    expect_word(reader->parser, "to");
    read_bounds(reader, fields, UPPER_MAP, loop_count);
    fields[STEPS]->attribute = read_steps(reader, loop_count);
    fields[REDUCTIONS]->attribute = read_reductions(reader->parser);
}

static int first_operand(const Part *const *parts, int side) {
    return side == LOWER_MAP ? 0 : input_count(parts[LOWER_MAP]->attribute);
}

static void write_bounds(const OpView *view, const Part *const *parts, int side) {
    const Attribute *groups = parts[side + 1]->attribute;
    const char *keyword = side == LOWER_MAP ? "max(" : "min(";
    print_text(view->printer, side == LOWER_MAP ? ") = (" : ") to (");
    for (int i = 0, first = 0; i < groups->count; first += (int)groups->integers[i++]) {
        int count = (int)groups->integers[i];
        print_text(view->printer, i ? ", " : "");
        print_text(view->printer, count > 1 ? keyword : "");
        write_expressions(view->printer, parts[side]->attribute->map,
                          view->op->operands + first_operand(parts, side), first, count);
        print_text(view->printer, count > 1 ? ")" : "");
    }
}

void write_affine_parallel(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    const Attribute *steps = parts[STEPS]->attribute;
    const Attribute *reductions = parts[REDUCTIONS]->attribute;
    print_text(printer, "(");
    print_values(printer, parts[BODY]->regions->first->arguments, steps->count);
    write_bounds(view, parts, LOWER_MAP);
    write_bounds(view, parts, UPPER_MAP);
    bool has_steps = false;
    for (int i = 0; i < steps->count; i++)
        has_steps |= steps->elements[i]->integer != 1;
    for (int i = 0; has_steps && i < steps->count; i++) {
        print_text(printer, i ? ", " : ") step (");
        buffer_put_integer(&printer->out, steps->elements[i]->integer);
    }
    for (int i = 0; i < reductions->count; i++) {
        const char *name =
            case_of(reduction_kind(view->context), (uint64_t)reductions->elements[i]->integer)
                ->name;
        print_text(printer, i ? ", " : ") reduce (");
        put_string_literal(&printer->out, name, strlen(name));
    }
    print_text(printer, ")");
}

static bool check_bounds(const OpView *view, const Part *const *parts, int side) {
    const Attribute *map = parts[side]->attribute;
    const Attribute *groups = parts[side + 1]->attribute;
    int64_t total = 0;
    for (int i = 0; i < groups->count; i++) {
        if (groups->integers[i] < 1)
            return false;
        total += groups->integers[i];
    }
    int loop_count = parts[STEPS]->attribute->count;
    return groups->type == groups_type(view->context, loop_count) && groups->count == loop_count &&
           total == map->map->result_count &&
           check_expressions(map, view->op->operands + first_operand(parts, side),
                             input_count(map));
}

/* With a kind, each must also be one of its cases. */
static bool are_i64(const Attribute *array, const PropertyKind *kind) {
    for (int i = 0; i < array->count; i++) {
        const Attribute *element = array->elements[i];
        if (element->kind != ATTRIBUTE_INTEGER || !is_signless(element->type, 64) ||
            (kind && !case_of(kind, (uint64_t)element->integer)))
            return false;
    }
    return true;
}

bool check_affine_parallel(const OpView *view, const Part *const *parts) {
    const Attribute *steps = parts[STEPS]->attribute;
    return parts[OPERANDS]->count ==
               first_operand(parts, UPPER_MAP) + input_count(parts[UPPER_MAP]->attribute) &&
           check_bounds(view, parts, LOWER_MAP) && check_bounds(view, parts, UPPER_MAP) &&
           are_i64(steps, NULL) &&
           are_i64(parts[REDUCTIONS]->attribute, reduction_kind(view->context)) &&
           check_loop_arguments(parts[BODY]->regions->first, steps->count,
                                type_named(view->context, "index"), NULL);
}
