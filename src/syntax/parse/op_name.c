/* The names of ops in custom syntax, where a dialect's prefix may be left out. */
#include "base/suggest.h"
#include "syntax/format/format.h"
#include "syntax/written/written.h"

static OpName *name_in_dialect(Parser *parser, const char *dialect, Token word) {
    Buffer *full = &parser->bytes;
    buffer_truncate(full, 0);
    buffer_puts(full, dialect);
    buffer_putc(full, '.');
    buffer_append(full, word.text, word.length);
    require(parser->context, buffer_status(full));
    return intern_op_name(parser->context, full->data, full->length);
}

/* The op that the word names with this prefix, if it has a syntax. */
static OpName *find_in_dialect(Parser *parser, const char *dialect, Token word) {
    OpName *name = name_in_dialect(parser, dialect, word);
    return has_format(name) ? name : NULL;
}

typedef struct OpSuggestion {
    Suggestion suggestion;
    const char *implied; /* the dialect whose prefix may be left out */
} OpSuggestion;

static void consider_op(void *context, const DialectDef *dialect, const char *name) {
    OpSuggestion *search = context;
    Suggestion *suggestion = &search->suggestion;
    const char *bare = name + strlen(dialect->name) + 1;
    if (starts_with(bare, "test_"))
        return;
    suggestion_consider(suggestion, name);
    if (!strcmp(dialect->name, search->implied))
        suggestion_consider(suggestion, bare);
    else if (!suggestion->best && !strcmp(bare, suggestion->word))
        *suggestion = (Suggestion){suggestion->word, name, 1};
}

const char *suggest_op(const Parser *parser, const char *word) {
    OpSuggestion search = {{.word = word},
                           parser->in_transform ? "transform" : parser->default_dialect};
    Context *context = parser->context;
    context->lookup->visit_formatted_ops(context, consider_op, &search);
    return search.suggestion.best;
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
    OpName *name = has_format(written) ? written : NULL;
    if (!name && *parser->default_dialect && !written->def)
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
    if (!has_format(name) && !parser->options->translate)
        fail_on_unknown_op(parser, name);
    advance(parser);
    return name;
}

bool may_hold(const Parser *parser, const OpName *name) {
    Holding holding = parser->options->holding;
    const char *dot = strchr(name->text, '.');
    if (holding == HOLD_NOTHING ||
        (holding == HOLD_PAYLOAD &&
         (parser->in_transform || starts_with(name->text, "transform."))))
        return false;
    if (name->def)
        return !name->def->has_format || !name->def->dialect->is_complete ||
               has_trait(name, TRAIT_CHANGED_SYNTAX) ||
               (holding == HOLD_ANYTHING && !is_module(name));
    const DialectDef *dialect = find_dialect(parser->context, name->text, name->length);
    return dot && name->text[name->length - 1] != '.' &&
           (!dialect || !dialect->is_complete || holding == HOLD_ANYTHING);
}

/* Whether the token is where an op may start, and is not more text after an op that has ended. */
static bool starts_statement(const Parser *parser) {
    const char *before = parser->previous_end;
    return before == parser->text || strchr("{:=", before[-1]) ||
           memchr(before, '\n', (size_t)(parser->token.text - before));
}

OpName *resolve_custom_name(Parser *parser, const Op *parent_or_null) {
    Token word = parser->token;
    OpName *name = find_custom_name(parser, word);
    if (name)
        return name;
    bool may_be_short = parser->options->holding != HOLD_NOTHING &&
                        !memchr(word.text, '.', word.length) && starts_statement(parser);
    const char *dialect = may_be_short ? open_dialect_inside(parser, parent_or_null) : NULL;
    name = dialect ? name_in_dialect(parser, dialect, word)
                   : intern_op_name(parser->context, word.text, word.length);
    if (!parser->options->translate && !may_hold(parser, name))
        fail_on_unknown_op(parser, intern_op_name(parser->context, word.text, word.length));
    return name;
}
