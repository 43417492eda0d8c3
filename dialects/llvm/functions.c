/* The signature of llvm.func, whose type is an !llvm.func. */
#include "dialects/llvm/llvm.h"
#include "syntax/format/function.h"
#include "syntax/parametric/parametric.h"

enum { FUNCTION_TYPE, DICTIONARIES, BODY = DICTIONARIES + 2 };

static bool is_void(const Type *type) {
    return text_is(type->text, type->length, "!llvm.void");
}

static Type *llvm_function_type(Parser *parser, const Type *builtin, bool is_variadic) {
    Context *context = parser->context;
    size_t mark = parser->stack.length;
    for (int i = 0; i < builtin->input_count; i++)
        PUSH(context, &parser->stack, Attribute *,
             make_type_attribute(context, builtin->members[i]));
    Type *result = builtin->member_count > builtin->input_count
                       ? builtin->members[builtin->input_count]
                       : type_named(context, "!llvm.void");
    Attribute *parameters[] = {make_type_attribute(context, result), pop_array(parser, mark),
                               is_variadic ? make_unit(context) : NULL};
    return make_described_type(context, "!llvm.func", parameters);
}

/* The builtin function type of an !llvm.func's fixed inputs and its result; or NULL. */
static Type *builtin_function_type(Context *context, const Type *type) {
    if (!is_described_as(&type->described, "!llvm.func"))
        return NULL;
    const Attribute *inputs = parameter_named(&type->described, "inputs");
    const Type *result = type_parameter_named(&type->described, "result");
    Buffer *text = begin_text(context);
    buffer_putc(text, '(');
    for (int i = 0; inputs && i < inputs->count; i++) {
        buffer_puts(text, i ? ", " : "");
        buffer_puts(text, inputs->elements[i]->type->text);
    }
    buffer_printf(text, ") -> (%s)", is_void(result) ? "" : result->text);
    require(context, buffer_status(text));
    return type_named(context, intern_string(context, text->data, text->length));
}

/* ($function_type, $arg_attrs, $res_attrs, $body) */
void llvm_read_signature(OpReader *reader, Field *const *fields) {
    bool is_variadic = false;
    const Type *builtin = read_signature(reader, fields + DICTIONARIES, &is_variadic);
    if (builtin->member_count > builtin->input_count + 1)
        fail_op(reader, "may have at most one result");
    fields[FUNCTION_TYPE]->attribute = make_type_attribute(
        reader->context, llvm_function_type(reader->parser, builtin, is_variadic));
}

void llvm_write_signature(const OpView *view, const Part *const *parts) {
    const Type *type = parts[FUNCTION_TYPE]->attribute->type;
    write_signature(view->printer, builtin_function_type(view->context, type), parts + DICTIONARIES,
                    parts[BODY]->regions->first,
                    parameter_named(&type->described, "isVarArg") != NULL);
}

bool llvm_can_write_signature(const OpView *view, const Part *const *parts) {
    const Type *type = builtin_function_type(view->context, parts[FUNCTION_TYPE]->attribute->type);
    return type && can_write_signature(type, parts + DICTIONARIES, parts[BODY]->regions->first);
}

static bool have_types(Value *const *values, int count, Type *const *types, int type_count) {
    for (int i = 0; i < count && count == type_count; i++) {
        if (values[i]->type && values[i]->type != types[i])
            return false;
    }
    return count == type_count;
}

bool llvm_check_function(const OpView *view, Buffer *why) {
    const Type *declared = part_named(view, "function_type")->attribute->type;
    const Type *type = builtin_function_type(view->context, declared);
    const Block *entry = view->op->regions->first;
    if (!type)
        return declared->kind == TYPE_DIALECT ||
               fault(why, "needs an !llvm.func for its type, not '%s'", declared->text);
    if (entry &&
        !have_types(entry->arguments, entry->argument_count, type->members, type->input_count))
        return fault(why, "needs an entry block with the arguments of '%s'", declared->text);
    for (const Block *block = entry; block; block = block->next) {
        const Op *last = block->last;
        if (last && !strcmp(last->name->text, "llvm.return") &&
            !have_types(last->operands, last->operand_count, type->members + type->input_count,
                        type->member_count - type->input_count))
            return fault(why, "has an llvm.return that doesn't give the result of '%s'",
                         declared->text);
    }
    return true;
}

/* `vscale_range(1, 16)`, if the function has one. */
void llvm_read_vscale_range(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    Attribute *bounds[2];
    if (!accept_word(parser, "vscale_range"))
        return;
    for (int i = 0; i < 2; i++) {
        expect(parser, "(,"[i]);
        bounds[i] = make_integer(reader->context, type_named(reader->context, "i32"),
                                 parse_integer_between(parser, INT32_MIN, INT32_MAX));
    }
    expect(parser, ')');
    fields[0]->attribute = make_described_attribute(reader->context, "#llvm.vscale_range", bounds);
}

void llvm_write_vscale_range(const OpView *view, const Part *const *parts) {
    if (!parts[0]->attribute)
        return;
    Attribute *const *bounds = parts[0]->attribute->described.parameters;
    buffer_printf(&view->printer->out, " vscale_range(%d, %d)", (int)bounds[0]->integer,
                  (int)bounds[1]->integer);
}

bool llvm_can_write_vscale_range(const OpView *view, const Part *const *parts) {
    (void)view;
    const Described *range = parts[0]->attribute ? &parts[0]->attribute->described : NULL;
    return !range || (is_described_as(range, "#llvm.vscale_range") &&
                      is_signless(range->parameters[0]->type, 32) &&
                      is_signless(range->parameters[1]->type, 32));
}
