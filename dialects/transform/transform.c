/* The type signature of each of these ops may be left out, so each result has a type to fall back
 * on. Some spellings are from before MLIR 17, and the `irdb` and `sql` ops are irdb's own. */
#include "dialects/dialects.h"

/* `%root, %extra : (types)`, or nothing */
static void read_bindings(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    if (!at(parser, TOKEN_VALUE))
        return;
    read_use(reader, fields[0]);
    if (accept(parser, ','))
        read_uses(reader, fields[1]);
    if (!accept(parser, ':'))
        return;
    bool has_parentheses = accept(parser, '(');
    add_type(reader, fields[0], parse_type(parser));
    take_types(reader, fields[1], accept(parser, ',') ? parse_types(parser) : 0);
    if (has_parentheses)
        expect(parser, ')');
}

static void write_bindings(const OpView *view, const Part *const *parts) {
    const Op *op = view->op;
    if (!op->operand_count)
        return;
    print_values(view->printer, op->operands, op->operand_count);
    print_text(view->printer, parts[1]->count ? " : (" : " : ");
    print_types_of(view->printer, op->operands, op->operand_count);
    print_text(view->printer, parts[1]->count ? ")" : "");
}

static bool check_bindings(const OpView *view, const Part *const *parts) {
    (void)view;
    return parts[0]->count || !parts[1]->count;
}

enum { POSITIONS, IS_INVERTED, IS_ALL };

/* `0, -1`, `except(0)` or `all` */
static void read_positions(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    size_t mark = parser->stack.length;
    if (accept_word(parser, "all"))
        fields[IS_ALL]->attribute = make_unit(reader->context);
    else if (accept_word(parser, "except"))
        fields[IS_INVERTED]->attribute = make_unit(reader->context);
    if (fields[IS_INVERTED]->attribute)
        expect(parser, '(');
    for (bool more = !fields[IS_ALL]->attribute; more; more = accept(parser, ','))
        PUSH(reader->context, &parser->stack, int64_t, parse_integer(parser));
    if (fields[IS_INVERTED]->attribute)
        expect(parser, ')');
    fields[POSITIONS]->attribute = pop_integer_array(parser, mark, 64);
}

static void write_positions(const OpView *view, const Part *const *parts) {
    const Attribute *positions = parts[POSITIONS]->attribute;
    print_text(view->printer, parts[IS_ALL]->attribute ? "all" : "");
    print_text(view->printer, parts[IS_INVERTED]->attribute ? "except(" : "");
    for (int i = 0; i < positions->count; i++) {
        print_text(view->printer, i ? ", " : "");
        buffer_put_integer(&view->printer->out, positions->integers[i]);
    }
    print_text(view->printer, parts[IS_INVERTED]->attribute ? ")" : "");
}

static bool check_positions(const OpView *view, const Part *const *parts) {
    (void)view;
    int count = parts[POSITIONS]->attribute->count;
    return parts[IS_ALL]->attribute ? !count && !parts[IS_INVERTED]->attribute : count > 0;
}

static Attribute *parse_flat_symbol(Parser *parser) {
    Attribute *name = parse_symbol_name(parser);
    return make_symbol(parser->context, &name, 1);
}

/* `@matcher -> @action, ...` */
static void read_pairs(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    size_t mark = parser->stack.length;
    do {
        PUSH(reader->context, &parser->stack, Attribute *, parse_flat_symbol(parser));
        expect(parser, TOKEN_ARROW);
        PUSH(reader->context, &parser->stack, Attribute *, parse_flat_symbol(parser));
    } while (accept(parser, ','));
    int count = COUNT_SINCE(&parser->stack, mark, Attribute *) / 2;
    Attribute **symbols = NEW(reader->context, parser->arena, Attribute *, count);
    Attribute **pairs = ITEMS_SINCE(&parser->stack, mark, Attribute *);
    for (int side = 0; side < 2; side++) {
        for (int i = 0; pairs && i < count; i++)
            symbols[i] = pairs[2 * i + side];
        fields[side]->attribute = make_array(reader->context, symbols, count);
    }
    parser->stack.length = mark;
}

static void write_pairs(const OpView *view, const Part *const *parts) {
    for (int i = 0; i < parts[0]->attribute->count; i++) {
        print_text(view->printer, i ? ", " : "");
        print_newline(view->printer);
        print_text(view->printer, "    ");
        print_attribute(view->printer, parts[0]->attribute->elements[i]);
        print_text(view->printer, " -> ");
        print_attribute(view->printer, parts[1]->attribute->elements[i]);
    }
}

static bool check_pairs(const OpView *view, const Part *const *parts) {
    (void)view;
    int count = parts[0]->attribute->count;
    if (!count || parts[1]->attribute->count != count)
        return false;
    for (int i = 0; i < 2 * count; i++) {
        const Attribute *symbol = parts[i % 2]->attribute->elements[i / 2];
        if (symbol->kind != ATTRIBUTE_SYMBOL || symbol->count != 1)
            return false;
    }
    return true;
}

static const Directive directives[] = {
    {"Bindings", read_bindings, write_bindings, check_bindings},
    {"Positions", read_positions, write_positions, check_positions},
    {"Pairs", read_pairs, write_pairs, check_pairs},
    {NULL},
};

static void type_constant(OpReader *reader) {
    Field *param = field_named(reader, "param");
    const Attribute *value = field_named(reader, "value")->attribute;
    if (param->has_types)
        return;
    bool is_integer = value->kind == ATTRIBUTE_INTEGER && value->type->kind == TYPE_INTEGER;
    const char *type = is_integer
                           ? SCRATCH_TEXT(reader->parser, "!transform.param<%s>", value->type->text)
                           : "!transform.any_param";
    add_type(reader, param, type_named(reader->context, type));
}

static const OpHooks constant_hooks = {.finish = type_constant};

static void name_foreach_match(const Op *op, int index, Buffer *out) {
    (void)op;
    buffer_puts(out, index ? "yielded" : "updated_root");
}

static const OpHooks foreach_match_hooks = {.name_result = name_foreach_match};

static const PropertyKind kinds[] = {
    {"failures", .type = "i32", .cases = "- propagate suppress"},
    {"comparison", .type = "i32", .cases = "eq ne lt le gt ge"},
    {"interface", .type = "i32", .cases = "LinalgOp TilingInterface LoopLikeInterface"},
    {NULL},
};

#define OP ":!transform.any_op"
#define VALUE ":!transform.any_value"
#define TYPES " attr-dict (`:` functional-type(operands, results))!"
#define TARGET_TYPE " attr-dict (`:` type($target))!"
#define FAILURES " `failures` `(` $failure_propagation_mode `)` "

#define VISIT(properties) "%target " properties, "$target" TARGET_TYPE
#define APPLY "%target", "`to` $target" TARGET_TYPE
#define MAP(properties, results) "%target " properties " -> " results, "$target" TYPES
#define INDEXED(number) "%target " number ":i64 -> %result" OP, "$target `[` $" number " `]`" TYPES
#define POSITIONAL                                                                                 \
    "%target raw_position_list:i64_array is_inverted:unit is_all:unit -> %result" VALUE,           \
        "$target `[` custom<Positions>($raw_position_list, $is_inverted, $is_all) `]`" TYPES
#define REMARK(message) "%target " message ":string", "$target `,` $" message TARGET_TYPE
#define NUMBERED "%target number:i64 -> %result" VALUE, "$target `,` $number" TYPES

static const OpSyntax ops[] = {
    {"transform.alternatives", "%scope? {alternatives:transform.yield}* -> %results*" OP,
     "($scope^ (`:` type($scope))!)? (`->` type($results)^)? attr-dict-with-keyword $alternatives"},
    {"transform.annotate", "%target name:string %param?",
     "$target $name attr-dict (`=` $param^)? (`:` type($target) (`,` type($param)^)?)!"},
    {"transform.apply_cse", APPLY},
    {"transform.apply_dce", APPLY},
    {"transform.apply_licm", APPLY},
    {"transform.cast", "%input -> %output" OP,
     "$input attr-dict (`:` type($input) `to` type($output))!"},
    {"transform.collect_matching", "%root matcher:symbol -> %results*" OP,
     "$matcher `in` $root" TYPES},
    {"transform.debug.emit_param_as_remark", "%param %anchor? message:string?",
     "$param (`,` $message^)? (`at` $anchor^)? attr-dict "
     "(`:` type($param) (`,` type($anchor)^)?)!"},
    {"transform.debug.emit_remark_at", REMARK("message")},
    {"transform.foreach", "%targets* with_zip_shortest:unit {body:transform.yield} -> %results*" OP,
     "$targets (`with_zip_shortest` $with_zip_shortest^)? (`:` type($targets))! "
     "(`->` type($results)^)? $body attr-dict"},
    {"transform.foreach_match",
     "%root %inputs* restrict_root:unit flatten_results:unit matchers:array actions:array "
     "-> %updated" OP " %outputs*" OP,
     "oilist((`restrict_root` $restrict_root^)? (`flatten_results` $flatten_results^)?) "
     "`in` $root (`,` $inputs^)? custom<Pairs>($matchers, $actions)" TYPES,
     0, &foreach_match_hooks},
    {"transform.get_consumers_of_result", INDEXED("result_number")},
    {"transform.get_defining_op", MAP("", "%result" OP)},
    {"transform.get_operand", POSITIONAL},
    {"transform.get_parent_op",
     MAP("isolated_from_above:unit allow_empty_results:unit op_name:string? deduplicate:unit "
         "nth_parent:i64=1",
         "%parent" OP)},
    {"transform.get_producer_of_operand", INDEXED("operand_number")},
    {"transform.get_result", POSITIONAL},
    {"transform.get_type", "%value elemental:unit -> %type:!transform.type",
     "(`elemental` $elemental^)? $value" TYPES},
    {"transform.include",
     "target:symbol failure_propagation_mode:failures %operands* arg_attrs:array? res_attrs:array? "
     "-> %results*" OP,
     "$target" FAILURES "`(` $operands `)`" TYPES},
    {"transform.irdb.get_inits", MAP("", "%values" VALUE)},
    {"transform.irdb.get_region_iter_args", MAP("", "%values" VALUE)},
    {"transform.loop.coalesce", MAP("", "%loop" OP)},
    {"transform.loop.get_parent_for", MAP("num_loops:i64=1 affine:bool=false", "%loop" OP)},
    {"transform.loop.outline", MAP("func_name:string", "%function" OP " %call?" OP), NAMED_RESULTS},
    {"transform.loop.peel",
     MAP("peel_front:bool=false fail_if_already_divisible:bool=false",
         "%peeled_loop" OP " %remainder_loop" OP),
     NAMED_RESULTS},
    {"transform.loop.promote_if_one_iteration", VISIT("")},
    {"transform.loop.unroll", VISIT("factor:i64")},
    {"transform.match.operation_empty", VISIT("")},
    {"transform.match.operation_name", "%target op_names:array", "$target $op_names" TARGET_TYPE},
    {"transform.match.param.cmpi", "%target %reference:$target predicate:comparison",
     "$predicate $target `,` $reference" TARGET_TYPE},
    {"transform.merge_handles", "%handles*:$result deduplicate:unit -> %result:$handles",
     "(`deduplicate` $deduplicate^)? $handles attr-dict (`:` type($result))!"},
    {"transform.named_sequence", FUNCTION_SIGNATURE, FUNCTION_FORMAT},
    {"transform.num_associations", MAP("", "%count:!transform.param<i64>")},
    {"transform.param.constant", "value:any -> %param", "$value attr-dict (`->` type($param))!", 0,
     &constant_hooks},
    {"transform.print",
     "%target? name:string? assume_verified:unit use_local_scope:unit skip_regions:unit",
     "$target attr-dict (`:` type($target)^)?"},
    {"transform.replicate", "%pattern %handles* -> %replicated*:$handles",
     "`num` `(` $pattern `)` $handles attr-dict (`:` type($pattern) `,` type($handles))!"},
    {"transform.scf.take_assumed_branch", "%target take_else_branch:unit",
     "$target (`take_else_branch` $take_else_branch^)?" TYPES},
    {"transform.select", "%target op_name:string -> %result" OP, "$op_name `in` $target" TYPES},
    {"transform.sequence",
     "failure_propagation_mode:failures %root? %extra* {body:transform.yield} -> %results*" OP,
     "custom<Bindings>(type($root), type($extra)) (`->` type($results)^)?" FAILURES
     "attr-dict-with-keyword $body",
     OWN_DIALECT_INSIDE},
    {"transform.split_handle",
     MAP("pass_through_empty_handle:bool=true fail_on_payload_too_small:bool=true "
         "overflow_result:i64?",
         "%results*:$target")},
    {"transform.sql.exec", "sql:string %operands*",
     "$sql (` ` `(` $operands^ `)`)? attr-dict (`:` type($operands)^)?"},
    {"transform.sql.select", "sql:string %operands* -> %result" OP,
     "$sql (` ` `(` $operands^ `)`)?" TYPES},
    {"transform.structured.match",
     "%target ops:array? interface:interface? op_attrs:dictionary? filter_result_type:type? "
     "filter_operand_types:array? -> %result" OP,
     "(`ops` `{` $ops^ `}`)? (`interface` `{` $interface^ `}`)? (`attributes` $op_attrs^)? "
     "(`filter_result_type` `=` $filter_result_type^)? "
     "(`filter_operand_types` `=` $filter_operand_types^)? `in` $target" TYPES},
    {"transform.test_consume_operand", VISIT("allow_repeated_handles:unit")},
    {"transform.test_emit_remark_and_erase_operand", "%target remark:string fail_after_erase:unit",
     "$target `,` $remark" TARGET_TYPE},
    {"transform.test_print_remark_at_operand", REMARK("message")},
    {"transform.test_print_remark_at_operand_value", REMARK("message")},
    {"transform.test_produce_value_handle_to_argument_of_parent_block", NUMBERED},
    {"transform.test_produce_value_handle_to_result", NUMBERED},
    {"transform.verify", VISIT("")},
    {"transform.yield", "%values*", "$values attr-dict (`:` type($values)^)?", TERMINATOR},
    {NULL},
};

const Dialect transform_dialect = {"transform", ops, directives, kinds};
