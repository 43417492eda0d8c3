#include "dialects/llvm/llvm.h"
#include "dialects/cf/cf.h"
#include "dialects/llvm/types.h"
#include "syntax/format/function.h"

static void write_quoted(const OpView *view, const Part *const *parts) {
    print_text(view->printer, "\"");
    print_property(view->printer, parts[0]->variable, parts[0]->attribute);
    print_text(view->printer, "\"");
}

/* A case of an enumeration as a bare word. No word stands for the case 0. */
static void read_keyword(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    const Variable *variable = fields[0]->variable;
    const EnumCase *found =
        at(parser, TOKEN_WORD) ? find_case(variable->kind, parser->token.text, parser->token.length)
                               : NULL;
    if (found)
        advance(parser);
    if (found || !variable->default_value)
        fields[0]->attribute =
            make_enumerator(reader->context, variable->kind, found ? found->value : 0);
}

static void write_case(const OpView *view, const Part *const *parts) {
    uint64_t value = (uint64_t)parts[0]->attribute->integer;
    print_text(view->printer, " ");
    print_text(view->printer, case_of(parts[0]->variable->kind, value)->name);
}

static void write_keyword(const OpView *view, const Part *const *parts) {
    if (parts[0]->attribute && parts[0]->attribute->integer)
        write_case(view, parts);
}

/* A global's address space is filled in like a default, but always printed. */
static void add_address_space(Parser *parser, Op *op) {
    Context *context = parser->context;
    size_t mark = parser->entries.length;
    if (attribute_set_get(op->attributes, "addr_space"))
        return;
    for (int i = 0; op->attributes && i < op->attributes->count; i++)
        PUSH(context, &parser->entries, NamedAttribute, op->attributes->entries[i]);
    PUSH(context, &parser->entries, NamedAttribute,
         {intern_string(context, "addr_space", strlen("addr_space")),
          attribute_named(context, "0 : i32"), true});
    set_attributes(parser, op, mark);
}

/* Overflow flags were an attribute of the dialect, and there were no operand bundles. */
static bool is_of_earlier_version(const Op *op) {
    if (op_name_has_property(op->name, "op_bundle_sizes"))
        return !attribute_set_get(op->attributes, "op_bundle_sizes");
    const Attribute *flags = attribute_set_get(op->attributes, "overflowFlags");
    return flags && starts_with(flags->text, "#llvm.overflow<");
}

#define DIRECTIVE(name) llvm_read_##name, llvm_write_##name, llvm_can_write_##name

static const Directive directives[] = {
    {"Body", read_function_body, write_function_body, .spaces_itself = true},
    {"Bundles", DIRECTIVE(bundles), .spaces_itself = true},
    {"Callee", DIRECTIVE(callee)},
    {"CallTypes", DIRECTIVE(call_types)},
    {"Cases", llvm_read_cases, llvm_write_cases, check_cases},
    {"Clauses", DIRECTIVE(clauses), .spaces_itself = true},
    {"GlobalType", DIRECTIVE(global_type), .spaces_itself = true},
    {"Indices", DIRECTIVE(indices)},
    {"Keyword", read_keyword, write_keyword, .spaces_itself = true},
    {"Linkage", read_keyword, write_case, .spaces_itself = true},
    {"Quoted", read_property, write_quoted},
    {"Signature", DIRECTIVE(signature)},
    {"Targets", DIRECTIVE(targets)},
    {"VscaleRange", DIRECTIVE(vscale_range), .spaces_itself = true},
    {NULL},
};

static const OpHooks CHANGED = {.is_of_earlier_version = is_of_earlier_version};
static const OpHooks GLOBAL = {.complete = add_address_space};

static const NamedHooks hooks[] = {
    {"changed", &CHANGED},
    {"derived", &llvm_derived_hooks},
    {"global", &GLOBAL},
    {NULL},
};

static const NamedCheck checks[] = {
    {"Derived", llvm_check_derived},
    {"Function", llvm_check_function},
    {"Indices", llvm_check_indices},
    {NULL},
};

const DialectCode llvm_code = {
    "llvm",           .directives = directives, .hooks = hooks,
    .checks = checks, .kinds = llvm_kinds,      .parameter_directives = llvm_parameter_directives};
