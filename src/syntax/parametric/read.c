/* Reading the parameters of a type or an attribute by its format. */
#include "syntax/parametric/parametric.h"

typedef struct Reading {
    Parser *parser;
    const ParametricDef *def;
    Attribute **values;
} Reading;

/* The lexer takes `xf32` for one word, so an `x` may be the start of one. */
static bool at_literal(const Parser *parser, const char *literal) {
    if (at(parser, TOKEN_END) || !starts_with(parser->token.text, literal))
        return false;
    return parser->token.length <= strlen(literal) || !strcmp(literal, "x");
}

/* Whether `name =` starts here. */
static bool is_key(const char *text) {
    if (!starts_identifier(*text))
        return false;
    while (continues_identifier(*text))
        text++;
    return text[strspn(text, " \t\r\n")] == '=';
}

/* Takes a comma if another of the list follows it, and not a struct's next key or anything else. */
static bool continues_list(Parser *parser, const Variable *parameter) {
    const char *comma = parser->token.text;
    if (!accept(parser, ','))
        return false;
    if (!is_key(parser->token.text) && at_property(parser, parameter))
        return true;
    lex_from(parser, comma);
    return false;
}

static Attribute *read_list(Parser *parser, const Variable *parameter) {
    size_t mark = parser->stack.length;
    for (bool more = at_property(parser, parameter); more; more = continues_list(parser, parameter))
        PUSH(parser->context, &parser->stack, Attribute *, parse_property(parser, parameter));
    return pop_array(parser, mark);
}

static Attribute *read_value(Parser *parser, const Variable *parameter) {
    if (is_flag(parameter))
        return make_unit(parser->context);
    return parameter->arity == VARIADIC ? read_list(parser, parameter)
                                        : parse_property(parser, parameter);
}

static bool may_be_absent(const Variable *parameter) {
    return parameter->arity != SINGLE || parameter->default_value;
}

static void read_in_order(const Reading *reading, const Piece *piece) {
    Parser *parser = reading->parser;
    for (int i = 0; i < piece->argument_count && (!i || accept(parser, ',')); i++) {
        const Variable *parameter = &reading->def->parameters[piece->arguments[i]];
        if (may_be_absent(parameter) && !is_flag(parameter) && !at_property(parser, parameter))
            return;
        reading->values[piece->arguments[i]] = read_value(parser, parameter);
    }
}

/* The parameter whose key is next, or -1. */
static int key_at(const Reading *reading, const Piece *piece) {
    for (int i = 0; i < piece->argument_count; i++) {
        if (at_word(reading->parser, reading->def->parameters[piece->arguments[i]].name))
            return piece->arguments[i];
    }
    return -1;
}

static void read_struct(const Reading *reading, const Piece *piece) {
    Parser *parser = reading->parser;
    for (bool more = key_at(reading, piece) >= 0; more; more = accept(parser, ',')) {
        int index = key_at(reading, piece);
        if (index < 0 || reading->values[index])
            fail_expected(parser,
                          SCRATCH_TEXT(parser, "another parameter of '%s'", reading->def->name));
        advance(parser);
        expect(parser, '=');
        reading->values[index] = read_value(parser, &reading->def->parameters[index]);
    }
}

static void read_directive(const Reading *reading, const Piece *piece) {
    Attribute *values[MOST_DIRECTIVE_ARGUMENTS];
    for (int i = 0; i < piece->argument_count; i++)
        values[i] = reading->values[piece->arguments[i]];
    piece->directive->read(reading->parser, values);
    for (int i = 0; i < piece->argument_count; i++)
        reading->values[piece->arguments[i]] = values[i];
}

/* Whether the first of these pieces that is more than a space is next. */
static bool at_pieces(const Reading *reading, const Piece *piece, int count) {
    const Piece *end = piece + count;
    while (piece < end && (piece->kind == PIECE_SPACE || piece->kind == PIECE_GROUP))
        piece++;
    if (piece == end)
        return false;
    if (piece->kind == PIECE_LITERAL)
        return at_literal(reading->parser, piece->literal);
    if (piece->kind == PIECE_STRUCT)
        return key_at(reading, piece) >= 0;
    return piece->argument_count &&
           at_property(reading->parser, &reading->def->parameters[piece->arguments[0]]);
}

static void read_pieces(const Reading *reading, const Piece *pieces, int count) {
    Parser *parser = reading->parser;
    for (const Piece *piece = pieces; count && piece < pieces + count; piece++) {
        switch (piece->kind) {
        case PIECE_LITERAL:
            if (!at_literal(parser, piece->literal))
                fail_expected(parser, SCRATCH_TEXT(parser, "'%s'", piece->literal));
            lex_from(parser, parser->token.text + strlen(piece->literal));
            break;
        case PIECE_SPACE:
            break;
        case PIECE_PARAMETERS:
            read_in_order(reading, piece);
            break;
        case PIECE_STRUCT:
            read_struct(reading, piece);
            break;
        case PIECE_DIRECTIVE:
            read_directive(reading, piece);
            break;
        case PIECE_GROUP:
            if (at_pieces(reading, piece + 1, piece->size))
                read_pieces(reading, piece + 1, piece->size);
            else
                read_pieces(reading, piece + 1 + piece->size, piece->else_size);
            piece += piece->size + piece->else_size;
            break;
        }
    }
}

void parse_parameters(Parser *parser, const ParametricDef *def, Attribute **values) {
    enter(parser);
    read_pieces(&(Reading){parser, def, values}, def->pieces, def->piece_count);
    for (int i = 0; i < def->parameter_count; i++) {
        if (!values[i] && !may_be_absent(&def->parameters[i]))
            fail_expected(parser, SCRATCH_TEXT(parser, "the parameter '%s' of '%s'",
                                               def->parameters[i].name, def->name));
    }
    leave(parser);
}

bool try_parsing(Parser *parser, void (*work)(void *argument), void *argument) {
    Context *context = parser->context;
    irdb_diagnostic_fn *handler = context->diagnostics->handler;
    context->diagnostics->handler = NULL;
    int status = context_guard(context, work, argument);
    context->diagnostics->handler = handler;
    parser_free(parser);
    if (status != IRDB_ERROR)
        require(context, status);
    return status == IRDB_OK;
}

typedef struct LoneParameter {
    Parser parser;
    const Variable *parameter;
    Attribute *value;
} LoneParameter;

static void parse_lone_parameter(void *argument) {
    LoneParameter *lone = argument;
    lex_from(&lone->parser, lone->parser.text);
    lone->value = read_value(&lone->parser, lone->parameter);
    if (!at(&lone->parser, TOKEN_END))
        fail_expected(&lone->parser, "nothing more");
}

Attribute *parameter_from_text(Context *context, const Variable *parameter, const char *text) {
    LoneParameter lone = {.parameter = parameter};
    parser_init(&lone.parser, context, text, strlen(text));
    return try_parsing(&lone.parser, parse_lone_parameter, &lone) ? lone.value : NULL;
}

bool at_stripped(const Parser *parser, const ParametricDef *def) {
    if (at(parser, def->name[0]))
        return true;
    if (def->is_bracketed)
        return at(parser, '<');
    Parser lookout = *parser;
    return at_pieces(&(Reading){&lookout, def, NULL}, def->pieces, def->piece_count);
}

static DialectValue parse_stripped(Parser *parser, const ParametricDef *def) {
    if (def->is_bracketed && at(parser, '<'))
        return parse_dialect_text_after(parser, def->name);
    Attribute *values[MOST_VARIABLES] = {0};
    parse_parameters(parser, def, values);
    return make_parametric(parser->context, def, values);
}

Type *parse_stripped_type(Parser *parser, const ParametricDef *def) {
    bool is_whole = def->is_bracketed ? at_type(parser) : at(parser, TOKEN_BANG);
    return is_whole ? parse_type(parser) : parse_stripped(parser, def).type;
}

Attribute *parse_stripped_attribute(Parser *parser, const ParametricDef *def) {
    return at(parser, TOKEN_HASH) ? parse_attribute(parser) : parse_stripped(parser, def).attribute;
}
