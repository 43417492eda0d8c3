#include "dialects/dialects.h"

/* What the loop directives are given. scf.forall then has the static form of each bound. */
enum { BODY, RESULTS, INITS, LOWER, UPPER, STEP, STATIC_LOWER, STATIC_UPPER, STATIC_STEP };

static const char *const bound_keywords[] = {[LOWER] = "=", [UPPER] = "to", [STEP] = "step"};

static void expect_bound_keyword(Parser *parser, int bound) {
    if (bound == LOWER)
        expect(parser, '=');
    else
        expect_word(parser, bound_keywords[bound]);
}

static void write_bound_keyword(Printer *printer, int bound) {
    print_text(printer, " ");
    print_text(printer, bound_keywords[bound]);
    print_text(printer, " ");
}

/* `%i = %lower to %upper step %step iter_args(...) -> (types) : type` */
static void read_for(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    read_argument(reader, NULL);
    for (int bound = LOWER; bound <= STEP; bound++) {
        expect_bound_keyword(parser, bound);
        read_use(reader, fields[bound]);
    }
    read_carried_values(reader, "iter_args", fields[INITS], fields[RESULTS]);
    Type *type = accept(parser, ':') ? parse_type(parser) : type_named(reader->context, "index");
    int count = 0;
    declared_arguments(reader, &count)->type = type;
    add_type(reader, fields[LOWER], type);
}

static void write_for(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    const Block *body = parts[BODY]->regions->first;
    print_value(printer, body->arguments[0]);
    for (int bound = LOWER; bound <= STEP; bound++) {
        write_bound_keyword(printer, bound);
        print_value(printer, parts[bound]->values[0]);
    }
    write_carried_values(view, "iter_args", body, parts[INITS]);
    if (body->arguments[0]->type->kind != TYPE_INDEX) {
        print_text(printer, "  : ");
        print_type(printer, body->arguments[0]->type);
    }
}

static bool check_for(const OpView *view, const Part *const *parts) {
    (void)view;
    return check_loop_arguments(parts[BODY]->regions->first, 1, parts[LOWER]->values[0]->type,
                                parts[INITS]);
}

static void write_induction_variables(const OpView *view, const Block *body, int count) {
    print_text(view->printer, "(");
    print_values(view->printer, body->arguments, count);
    print_text(view->printer, ")");
}

/* `(%i) = (%lower) to (%upper) step (%step)` */
static void read_parallel(OpReader *reader, Field *const *fields) {
    int count = read_induction_variables(reader);
    for (int bound = LOWER; bound <= STEP; bound++) {
        expect_bound_keyword(reader->parser, bound);
        read_uses_in(reader, fields[bound], "()");
        if (fields[bound]->use_count != count)
            fail_op(reader, "needs bounds and a step for each induction variable");
    }
}

static void write_parallel(const OpView *view, const Part *const *parts) {
    write_induction_variables(view, parts[BODY]->regions->first, parts[LOWER]->count);
    for (int bound = LOWER; bound <= STEP; bound++) {
        write_bound_keyword(view->printer, bound);
        print_text(view->printer, "(");
        print_values(view->printer, parts[bound]->values, parts[bound]->count);
        print_text(view->printer, ")");
    }
}

static bool check_parallel(const OpView *view, const Part *const *parts) {
    int count = parts[LOWER]->count;
    return parts[UPPER]->count == count && parts[STEP]->count == count &&
           check_loop_arguments(parts[BODY]->regions->first, count,
                                type_named(view->context, "index"), NULL);
}

static Attribute *repeat_integer(OpReader *reader, int64_t integer, int count) {
    int64_t *integers = NEW(reader->context, reader->parser->arena, int64_t, count);
    for (int i = 0; i < count; i++)
        integers[i] = integer;
    return make_integer_array(reader->context, 64, integers, count);
}

static bool repeats_integer(const Attribute *array, int64_t integer) {
    for (int i = 0; i < array->count; i++) {
        if (array->integers[i] != integer)
            return false;
    }
    return true;
}

/* `(%i) in (4) shared_outs(...) -> (types)`, or with all three bounds */
static void read_forall(OpReader *reader, Field *const *fields) {
    int count = read_induction_variables(reader);
    bool is_normalized = accept_word(reader->parser, "in");
    for (int bound = LOWER; bound <= STEP; bound++) {
        Field *integers = fields[bound + STATIC_LOWER - LOWER];
        if (!is_normalized)
            expect_bound_keyword(reader->parser, bound);
        if (!is_normalized || bound == UPPER)
            read_mixed_list(reader, fields[bound], integers, "()");
        else
            integers->attribute = repeat_integer(reader, bound == STEP, count);
        if (integers->attribute->count != count)
            fail_op(reader, "needs bounds for each induction variable");
    }
    read_carried_values(reader, "shared_outs", fields[INITS], fields[RESULTS]);
}

static void write_forall(const OpView *view, const Part *const *parts) {
    const Block *body = parts[BODY]->regions->first;
    write_induction_variables(view, body, parts[STATIC_LOWER]->attribute->count);
    if (repeats_integer(parts[STATIC_LOWER]->attribute, 0) &&
        repeats_integer(parts[STATIC_STEP]->attribute, 1)) {
        print_text(view->printer, " in ");
        write_mixed_list(view, parts[UPPER], parts[STATIC_UPPER], "()");
    } else {
        for (int bound = LOWER; bound <= STEP; bound++) {
            write_bound_keyword(view->printer, bound);
            write_mixed_list(view, parts[bound], parts[bound + STATIC_LOWER - LOWER], "()");
        }
    }
    write_carried_values(view, "shared_outs", body, parts[INITS]);
}

static bool check_forall(const OpView *view, const Part *const *parts) {
    int count = parts[STATIC_LOWER]->attribute->count;
    for (int bound = LOWER; bound <= STEP; bound++) {
        const Part *integers = parts[bound + STATIC_LOWER - LOWER];
        if (integers->attribute->count != count || !check_mixed_list(parts[bound], integers))
            return false;
    }
    return check_loop_arguments(parts[BODY]->regions->first, count,
                                type_named(view->context, "index"), parts[INITS]);
}

/* `(%argument = %init) : (types) -> types` */
static void read_while(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    if (at(parser, '('))
        read_assignments(reader, fields[INITS]);
    expect(parser, ':');
    size_t mark = parser->types.length;
    int input_count = parse_function_type_parts(parser);
    int count = COUNT_SINCE(&parser->types, mark, Type *);
    take_types(reader, fields[RESULTS], count - input_count);
    take_types(reader, fields[INITS], count);
    fields[INITS]->type_count = input_count;
    type_assignments(reader, fields[INITS], fields[INITS]);
}

static void write_while(const OpView *view, const Part *const *parts) {
    if (parts[INITS]->count) {
        write_assignments(view, parts[BODY]->regions->first->arguments, parts[INITS]);
        print_text(view->printer, " ");
    }
    print_text(view->printer, ": ");
    print_functional_type(view->printer, parts[INITS]->values, parts[INITS]->count,
                          parts[RESULTS]->values, parts[RESULTS]->count);
}

static bool check_while(const OpView *view, const Part *const *parts) {
    (void)view;
    return check_loop_arguments(parts[BODY]->regions->first, 0, NULL, parts[INITS]);
}

/* `case 1 {...}`, given the values */
static void read_cases(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    size_t mark = parser->stack.length;
    while (accept_word(parser, "case")) {
        PUSH(reader->context, &parser->stack, int64_t, parse_integer(parser));
        read_region(reader, field_named(reader, "regions"));
    }
    fields[0]->attribute = pop_integer_array(parser, mark, 64);
}

static void write_cases(const OpView *view, const Part *const *parts) {
    for (int i = 0; i < parts[0]->attribute->count; i++) {
        print_newline(view->printer);
        print_text(view->printer, "case ");
        buffer_put_integer(&view->printer->out, parts[0]->attribute->integers[i]);
        print_text(view->printer, " ");
        write_region(view, part_named(view, "regions"), i);
    }
}

static bool check_cases(const OpView *view, const Part *const *parts) {
    return parts[0]->attribute->count == part_named(view, "regions")->count;
}

static const Directive directives[] = {
    {"For", read_for, write_for, check_for},
    {"Forall", read_forall, write_forall, check_forall},
    {"Parallel", read_parallel, write_parallel, check_parallel},
    {"While", read_while, write_while, check_while},
    {"Cases", read_cases, write_cases, check_cases},
    {NULL},
};

const DialectCode scf_code = {"scf", .directives = directives};
