/* A held op's regions, and which of the names before each are its arguments. */
#include "syntax/written/private.h"

/* The names between one region and the next. */
typedef struct Header {
    Held *held;
    int first, region; /* spans: the first name, and the region */
    size_t mark;       /* of its arguments, in `parser->arguments` */
    bool has_label;    /* the region declares its own arguments */
    bool are_parameters;
    bool has_untyped; /* the last argument has no type of its own */
} Header;

static Token name_of(const Span *value) {
    return (Token){TOKEN_VALUE, value->start,
                   (size_t)(skip_suffix(value->start + 1) - value->start)};
}

static bool is_defined(const Parser *parser, Token name) {
    int count = 0;
    return find_values(parser, (Use){name.text, name.length, 0}, &count) != NULL;
}

static bool is_same(Token first, Use second) {
    return first.length == second.length && !memcmp(first.text, second.text, first.length);
}

/* The first use of the name in the region's text, or a token of TOKEN_END. */
static Token find_mention(const Parser *parser, const Span *region, Use name) {
    Token token = peek(parser, region->start);
    for (; token.text < region->end; token = peek_after(parser, token)) {
        if (token.kind == TOKEN_VALUE && is_same(token, name))
            return token;
    }
    return (Token){TOKEN_END, region->end, 0};
}

/* `%i = ...`, or one of `(%i, %j) = ...` or `(%i, %j) in ...`. */
static bool looks_declared(const Parser *parser, const Span *value) {
    Token next = peek(parser, value->end);
    if (next.kind == '=' || token_is(value->before, "as"))
        return true;
    enum { LONGEST_LIST = 64 };
    for (int i = 0; i < LONGEST_LIST && (next.kind == ',' || next.kind == TOKEN_VALUE); i++)
        next = peek_after(parser, next);
    if (next.kind != ')')
        return false;
    next = peek_after(parser, next);
    return next.kind == '=' || token_is(next, "in");
}

static bool declares_argument(const Header *header, const Span *value) {
    const Parser *parser = header->held->parser;
    const Span *region = span_at(header->held, header->region);
    Token name = name_of(value);
    if (header->has_label || token_end(name) != value->end)
        return false;
    if (header->are_parameters && peek(parser, value->end).kind == ':')
        return true;
    if (is_defined(parser, name))
        return false;
    if (header->are_parameters || looks_declared(parser, value))
        return true;
    if (is_defined_later(header->held, name))
        return false;
    /* In `x.if %c {`, a name that is nowhere else is a mistake, and is reported as one. */
    return value->depth || peek(parser, value->end).text != region->start ||
           find_mention(parser, region, (Use){name.text, name.length, 0}).kind != TOKEN_END;
}

typedef struct TypeRequest {
    Parser *parser;
    Type *type;
} TypeRequest;

static void read_requested_type(void *argument) {
    TypeRequest *request = argument;
    request->type = parse_type(request->parser);
}

/* The type in `%x: type`; but in `%x, %y : first, second` that is not the type of %y, and in
 * `inout %x: type` it is only what %x refers to. Leaves the parser after it. */
static Type *read_argument_type(const Header *header, const Span *value) {
    Parser *parser = header->held->parser;
    Token colon = peek(parser, value->end);
    Token first = peek_after(parser, colon);
    if (colon.kind != ':' || !starts_type(first) || header->has_untyped ||
        (!value->depth && value->before.text != header->held->head->name.text))
        return NULL;
    bool is_reference = token_is(value->before, "inout");
    TypeRequest request = {parser, NULL};
    lex_from(parser, first.text);
    if (!parse_or_back_out(parser, read_requested_type, &request) ||
        (at(parser, ',') && starts_type(peek_after(parser, parser->token))))
        return NULL;
    return is_reference ? unknown_type(parser->context) : request.type;
}

/* The `loc(...)` after `%x: type {attributes}`, which is the argument's. */
static void read_argument_location(const Header *header, int index, Argument *argument,
                                   int number) {
    Held *held = header->held;
    Parser *parser = held->parser;
    const char *next = parser->token.text;
    const char *after = *next == '{' ? skip_enclosed(parser, next) : NULL;
    next = after ? skip_to_token(parser, after) : next;
    while (index < header->region && span_at(held, index)->start < next)
        index++;
    Span *span = span_at(held, index);
    if (span->kind != SPAN_LOCATION || span->start != next)
        return;
    span->hole = HOLE_ARGUMENT_LOCATION;
    span->number = number;
    lex_from(parser, next);
    argument->location = parse_location(parser);
}

static void read_name(Header *header, int index) {
    Held *held = header->held;
    Parser *parser = held->parser;
    Span value = *span_at(held, index);
    Token name = {TOKEN_VALUE, value.start, (size_t)(value.end - value.start)};
    const int *known = map_get(&parser->header_names, name.text, name.length);
    int number = known ? *known : COUNT_SINCE(&parser->arguments, header->mark, Argument);
    if (!known && !declares_argument(header, &value))
        return;
    span_at(held, index)->hole = HOLE_ARGUMENT;
    span_at(held, index)->number = number;
    if (known)
        return;
    header->has_untyped &= value.before.kind != '(';
    Argument argument = {{name.text, name.length, 0}, NULL, location_at(parser, name.text)};
    Type *type = read_argument_type(header, &value);
    if (type)
        read_argument_location(header, index, &argument, number);
    header->has_untyped = !type && value.depth;
    argument.type = type ? type : unknown_type(parser->context);
    PUSH(parser->context, &parser->arguments, Argument, argument);
    require(parser->context, map_put(&parser->header_names, name.text, name.length,
                                     COPY(parser->context, parser->arena, int, &number, 1)));
}

/* In `x.while(%a = %0) cond {...} do {...}`, the names are declared once for both regions. */
static bool share_arguments(const Header *header, const Header *earlier) {
    Held *held = header->held;
    Parser *parser = held->parser;
    const Span *region = span_at(held, header->region);
    int count = 0;
    bool is_used = false;
    for (int i = earlier->first; i < earlier->region; i++) {
        const Span *value = span_at(held, i);
        if (value->hole != HOLE_ARGUMENT || value->number != count)
            continue;
        Use name = {value->start, (size_t)(value->end - value->start), 0};
        Token mention = is_used ? (Token){0} : find_mention(parser, region, name);
        int next = mention.kind ? peek_after(parser, mention).kind : '=';
        is_used |= next != '=' && skip_results(parser, mention).kind == TOKEN_END;
        PUSH(parser->context, &parser->arguments, Argument,
             {name, unknown_type(parser->context), location_at(parser, name.text)});
        count++;
    }
    if (!is_used)
        parser->arguments.length = header->mark;
    return is_used;
}

static void read_header(Header *header) {
    Held *held = header->held;
    Parser *parser = held->parser;
    header->has_label = peek(parser, span_at(held, header->region)->start + 1).kind == TOKEN_BLOCK;
    map_free(&parser->header_names);
    for (int i = header->first; i < header->region; i++) {
        if (span_at(held, i)->kind == SPAN_VALUE)
            read_name(header, i);
    }
}

static void parse_held_region(Held *held, const Header *header, int index) {
    Parser *parser = held->parser;
    const char *outer_dialect = parser->default_dialect;
    const char *name = held->op->name->text;
    const char *end = span_at(held, header->region)->end;
    parser->default_dialect = intern_string(parser->context, name, strcspn(name, "."));
    parser->held = held;
    lex_from(parser, span_at(held, header->region)->start);
    parse_region(parser, &held->op->regions[index], header->mark);
    if (parser->previous_end != end)
        fail_at(parser, end - 1, "cannot tell where the region of '%s' ends", name);
    parser->held = held->outer;
    parser->default_dialect = outer_dialect;
}

void read_regions(Held *held) {
    Parser *parser = held->parser;
    Header declaring = {.region = 0};
    int declaring_index = -1;
    add_regions(parser, held->op, held->region_count);
    for (int i = 0, first = 0, index = 0; index < held->region_count; i++) {
        if (span_at(held, i)->kind != SPAN_REGION)
            continue;
        Header header = {held, first, i, parser->arguments.length,
                         .are_parameters = held->is_function && !index};
        read_header(&header);
        bool declares = parser->arguments.length > header.mark;
        bool shares = !declares && !header.has_label && declaring_index >= 0 &&
                      share_arguments(&header, &declaring);
        span_at(held, i)->hole = shares ? HOLE_SHARING_REGION : HOLE_REGION;
        span_at(held, i)->number = shares ? declaring_index : -1;
        declaring = declares ? header : declaring;
        declaring_index = declares ? index : declaring_index;
        parse_held_region(held, &header, index++);
        first = i + 1;
    }
}
