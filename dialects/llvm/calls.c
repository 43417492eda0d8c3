/* What llvm.call, llvm.invoke and llvm.call_intrinsic have in common. */
#include "dialects/cf/cf.h"
#include "dialects/llvm/llvm.h"
#include "syntax/format/function.h"

enum { CALLEE, OPERANDS, RESULT_TYPE, DICTIONARIES };

/* ($callee, $operands): `@name(%a, %b)` or `%address(%a, %b)` */
void llvm_read_callee(OpReader *reader, Field *const *fields) {
    if (at(reader->parser, TOKEN_VALUE))
        read_use(reader, fields[OPERANDS]);
    else
        read_property(reader, fields);
    read_uses_in(reader, fields[OPERANDS], "()");
}

void llvm_write_callee(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    int is_indirect = !parts[CALLEE]->attribute;
    if (is_indirect)
        print_value(printer, parts[OPERANDS]->values[0]);
    else
        print_attribute(printer, parts[CALLEE]->attribute);
    print_text(printer, "(");
    if (parts[OPERANDS]->count)
        print_values(printer, parts[OPERANDS]->values + is_indirect,
                     parts[OPERANDS]->count - is_indirect);
    print_text(printer, ")");
}

bool llvm_can_write_callee(const OpView *view, const Part *const *parts) {
    (void)view;
    return parts[CALLEE]->attribute || parts[OPERANDS]->count;
}

/* ($callee, type($operands), type($result), $arg_attrs, $res_attrs): a signature, which comes
 * after the type of the address if there is no callee. */
void llvm_read_call_types(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    fields[OPERANDS]->has_types = true;
    if (!fields[CALLEE]->attribute) {
        add_type(reader, fields[OPERANDS], parse_type(parser));
        expect(parser, ',');
    }
    const Type *type = read_signature(reader, fields + DICTIONARIES, NULL);
    int result_count = type->member_count - type->input_count;
    if (parser->arguments.length > reader->argument_mark || result_count > 1)
        fail_op(reader, "needs a function type with at most one result");
    take_types(reader, fields[RESULT_TYPE], result_count);
    for (int i = 0; i < type->input_count; i++)
        add_type(reader, fields[OPERANDS], type->members[i]);
}

void llvm_write_call_types(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    const Part *operands = parts[OPERANDS];
    const Part *result = parts[RESULT_TYPE];
    int first = !parts[CALLEE]->attribute;
    if (first) {
        print_type(printer, operands->values[0]->type);
        print_text(printer, ", ");
    }
    print_text(printer, "(");
    for (int i = first; i < operands->count; i++) {
        print_text(printer, i > first ? ", " : "");
        write_annotated_type(printer, operands->values[i]->type, parts[DICTIONARIES], i - first);
    }
    print_text(printer, ") -> ");
    if (!parts[DICTIONARIES + 1]->attribute) {
        print_result_types(printer, result->values, result->count);
        return;
    }
    print_text(printer, "(");
    write_annotated_type(printer, result->values[0]->type, parts[DICTIONARIES + 1], 0);
    print_text(printer, ")");
}

bool llvm_can_write_call_types(const OpView *view, const Part *const *parts) {
    (void)view;
    return can_write_dictionaries(parts[DICTIONARIES],
                                  parts[OPERANDS]->count - !parts[CALLEE]->attribute) &&
           can_write_dictionaries(parts[DICTIONARIES + 1], parts[RESULT_TYPE]->count);
}

enum { BUNDLED, SIZES, TAGS };

/* `["tag"(%a : type), "tag"()]`, if there are any. */
void llvm_read_bundles(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    size_t mark = parser->stack.length;
    size_t tag_mark = parser->entries.length;
    fields[BUNDLED]->has_types = true;
    for (bool more = at(parser, '[') && open_list(parser, '[', ']'); more;
         more = continue_list(parser, ']')) {
        if (!at(parser, TOKEN_STRING))
            fail_expected(parser, "the tag of an operand bundle");
        PUSH(reader->context, &parser->entries, Attribute *, parse_attribute(parser));
        PUSH(reader->context, &parser->stack, int64_t, read_typed_uses(reader, fields[BUNDLED]));
    }
    int count = COUNT_SINCE(&parser->stack, mark, int64_t);
    fields[SIZES]->attribute = pop_integer_array(parser, mark, 32);
    if (!count)
        return;
    fields[TAGS]->attribute =
        make_array(reader->context, ITEMS_SINCE(&parser->entries, tag_mark, Attribute *), count);
    parser->entries.length = tag_mark;
}

void llvm_write_bundles(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    const Attribute *sizes = parts[SIZES]->attribute;
    for (int i = 0, first = 0; i < sizes->count; first += (int)sizes->integers[i++]) {
        print_text(printer, i ? ", " : " [");
        print_attribute(printer, parts[TAGS]->attribute->elements[i]);
        print_text(printer, sizes->integers[i] ? "" : "()");
        write_typed_uses(printer, parts[BUNDLED], first, (int)sizes->integers[i]);
    }
    print_text(printer, sizes->count ? "]" : "");
}

bool llvm_can_write_bundles(const OpView *view, const Part *const *parts) {
    (void)view;
    const Attribute *tags = parts[TAGS]->attribute;
    int count = tags ? tags->count : 0;
    for (int i = 0; i < count; i++) {
        if (tags->elements[i]->kind != ATTRIBUTE_STRING || tags->elements[i]->type)
            return false;
    }
    return count == parts[SIZES]->attribute->count &&
           check_segments(parts[SIZES]->attribute, parts[BUNDLED]);
}
