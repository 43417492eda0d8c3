/* Finding an op's syntax by its name. */
#include "base/suggest.h"
#include "dialects/dialects.h"

static const Dialect *const dialects[] = {
    &affine_dialect, &arith_dialect, &bufferization_dialect, &builtin_dialect,   &cf_dialect,
    &func_dialect,   &index_dialect, &linalg_dialect,        &llvm_dialect,      &math_dialect,
    &memref_dialect, &scf_dialect,   &tensor_dialect,        &transform_dialect, &ub_dialect,
    &vector_dialect,
};

const Dialect *dialect_at(size_t index) {
    return index < COUNT_OF(dialects) ? dialects[index] : NULL;
}

const Dialect *find_dialect(const char *text, size_t length) {
    const char *dot = memchr(text, '.', length);
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        if (text_is(text, dot ? (size_t)(dot - text) : length, dialects[i]->name))
            return dialects[i];
    }
    return NULL;
}

const OpSyntax *find_op_syntax(const char *name, size_t length) {
    const Dialect *dialect = find_dialect(name, length);
    for (const OpSyntax *op = dialect ? dialect->ops : NULL; op && op->name; op++) {
        if (text_is(name, length, op->name))
            return op;
    }
    return NULL;
}

/* The op that the word names with this prefix, if it has a syntax. */
static OpName *find_in_dialect(Parser *parser, const char *dialect, Token word) {
    Buffer *full = &parser->bytes;
    buffer_truncate(full, 0);
    buffer_puts(full, dialect);
    buffer_putc(full, '.');
    buffer_append(full, word.text, word.length);
    require(parser->context, buffer_status(full));
    OpName *name = intern_op_name(parser->context, full->data, full->length);
    return name->syntax ? name : NULL;
}

const char *suggest_op(const Parser *parser, const char *word) {
    Suggestion suggestion = {.word = word};
    const char *implied = parser->in_transform ? "transform" : parser->default_dialect;
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        for (const OpSyntax *op = dialects[i]->ops; op->name; op++) {
            const char *bare = strchr(op->name, '.') + 1;
            suggestion_consider(&suggestion, op->name);
            if (!strcmp(dialects[i]->name, implied))
                suggestion_consider(&suggestion, bare);
            else if (!suggestion.best && !strcmp(bare, word))
                suggestion = (Suggestion){word, op->name, 1};
        }
    }
    return suggestion.best;
}

_Noreturn static void fail_on_unknown_op(Parser *parser, const OpName *name) {
    const char *near = suggest_op(parser, name->text);
    parser->needs_tool = TOOL_NEEDED;
    fail_at(parser, parser->token.text,
            "custom op '%.200s' is unknown%s: name an opt tool that knows it with --opt, or print "
            "the file with --mlir-print-op-generic",
            name->text, near ? SCRATCH_TEXT(parser, " (did you mean '%s'?)", near) : "");
}

OpName *find_custom_name(Parser *parser, Token word) {
    OpName *written = intern_op_name(parser->context, word.text, word.length);
    OpName *name = written->syntax ? written : NULL;
    if (!name && *parser->default_dialect)
        name = find_in_dialect(parser, parser->default_dialect, word);
    if (!name && parser->in_transform)
        name = find_in_dialect(parser, "transform", word);
    if (!name && text_is(word.text, word.length, "module"))
        name = find_in_dialect(parser, "builtin", word);
    return name;
}

OpName *parse_custom_name(Parser *parser) {
    OpName *name = find_custom_name(parser, parser->token);
    if (!name)
        name = intern_op_name(parser->context, parser->token.text, parser->token.length);
    if (!name->syntax && !parser->options->translate)
        fail_on_unknown_op(parser, name);
    advance(parser);
    return name;
}

bool op_name_has_property(const OpName *name, const char *attribute) {
    size_t length = strlen(attribute);
    int lists = 0;
    bool in_results = false;
    for (const char *next = name->syntax ? name->syntax->signature : ""; *next;) {
        size_t name_length = strcspn(next, ": ");
        if (starts_identifier(*next) && name_length == length && !memcmp(next, attribute, length))
            return true;
        in_results |= *next == '-';
        lists += *next == '%' && !in_results && strchr("?*", next[name_length - 1]);
        next += strcspn(next, " ");
        next += strspn(next, " ");
    }
    return lists > 1 && !(name->syntax->flags & EQUAL_LISTS) &&
           !strcmp(attribute, "operandSegmentSizes");
}

int context_declare_transform_op(Context *context, const char *name,
                                 const char *const *result_types, int result_count) {
    OpName *op = op_name_intern(context, name, strlen(name));
    if (!op || find_op_syntax(name, op->length))
        return op ? IRDB_OK : IRDB_NOMEM;
    if (result_count >= MOST_VARIABLES)
        return FAIL(context->diagnostics, NOWHERE, "'%s' has more than the limit of %d results",
                    name, MOST_VARIABLES - 1);
    char *signature = arena_string(&context->arena, "%operands* ->");
    for (int i = 0; i < result_count && signature; i++) {
        size_t length = strlen(result_types[i]);
        bool is_list = length && result_types[i][length - 1] == '*';
        Type *type = NULL;
        TRY(type_from_text(context, result_types[i], length - is_list, &type));
        signature = arena_printf(&context->arena, "%s %%result%d%s:%s", signature, i,
                                 is_list ? "*" : "", type->text);
    }
    OpSyntax *syntax = signature ? ARENA_NEW(&context->arena, OpSyntax) : NULL;
    if (!syntax)
        return IRDB_NOMEM;
    *syntax = (OpSyntax){op->text, signature,
                         "$operands attr-dict (`:` functional-type(operands, results))!"};
    op->syntax = syntax;
    op->format = NULL;
    return IRDB_OK;
}
