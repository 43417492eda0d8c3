/* Reads an op as written. */
#include "syntax/written/private.h"

typedef struct DictionaryRequest {
    Parser *parser;
    const char *start;
} DictionaryRequest;

static void read_requested_dictionary(void *argument) {
    const DictionaryRequest *request = argument;
    lex_from(request->parser, request->start);
    parse_entries(request->parser, false);
}

/* Braces after `=` are a clause's value, and `{ arith.addf }` is the short form of a body. */
static bool may_be_dictionary(Parser *parser, const Span *braces) {
    Token first = peek(parser, braces->start + 1);
    if (braces->kind != SPAN_BRACES || braces->before.kind == '=')
        return false;
    if (first.kind == TOKEN_WORD && has_dot(first) && peek_after(parser, first).kind != '=')
        return !intern_op_name(parser->context, first.text, first.length)->def;
    return first.kind == TOKEN_WORD || first.kind == TOKEN_STRING;
}

static bool try_dictionary(Held *held, int index) {
    Parser *parser = held->parser;
    Span braces = *span_at(held, index);
    if (!may_be_dictionary(parser, &braces) ||
        !parse_or_back_out(parser, read_requested_dictionary,
                           &(DictionaryRequest){parser, braces.start}))
        return false;
    span_at(held, index)->hole = HOLE_SPELT;
    held->dictionary = (Token){'{', braces.start, (size_t)(braces.end - braces.start)};
    return true;
}

/* The op's attributes are the dictionary after `attributes`, or else its last one. */
static void read_dictionary(Held *held) {
    for (int needs_keyword = 1; needs_keyword >= 0; needs_keyword--) {
        for (int i = held->span_count - 1; i >= 0; i--) {
            const Span *span = span_at(held, i);
            if (span->kind == SPAN_BRACES &&
                token_is(span->before, "attributes") == needs_keyword && try_dictionary(held, i))
                return;
        }
    }
}

/* A location that belongs to no row stays in the text, without the aliases in it. */
static void read_other_location(Held *held, int index) {
    Parser *parser = held->parser;
    lex_from(parser, span_at(held, index)->start);
    const Attribute *location = make_location(parser->context, parse_location(parser));
    spend(parser, location->length);
    span_at(held, index)->filling = (Token){TOKEN_WORD, location->text, location->length};
}

static Value *read_operand(Parser *parser, const Span *span) {
    Use use = {span->start, (size_t)(skip_suffix(span->start + 1) - span->start), 0};
    if (use.text + use.length != span->end) {
        lex_from(parser, span->start);
        use = parse_use(parser);
    }
    return resolve_use(parser, use, unknown_type(parser->context));
}

/* The names in the signature of a function that has no body stand for nothing. */
static bool is_operand(const Held *held, const Span *span) {
    if (span->kind != SPAN_VALUE || span->hole != HOLE_NONE)
        return false;
    int count = 0;
    Use name = {span->start, (size_t)(span->end - span->start), 0};
    return !held->is_function || held->region_count ||
           (find_values(held->parser, name, &count) && peek(held->parser, span->end).kind != ':');
}

static void read_references(Held *held) {
    Parser *parser = held->parser;
    Op *op = held->op;
    size_t successor_mark = parser->successors.length;
    op->operands = NEW(parser->context, parser->arena, Value *, held->span_count);
    for (int i = 0; i < held->span_count; i++) {
        Span *span = span_at(held, i);
        if (is_operand(held, span)) {
            span->hole = HOLE_OPERAND;
            span->number = op->operand_count;
            op->operands[op->operand_count++] = read_operand(parser, span);
        } else if (span->kind == SPAN_BLOCK) {
            span->hole = HOLE_SUCCESSOR;
            span->number = COUNT_SINCE(&parser->successors, successor_mark, Block *);
            lex_from(parser, span->start);
            PUSH(parser->context, &parser->successors, Block *, parse_successor(parser));
        } else if (span->kind == SPAN_LOCATION && span->hole == HOLE_NONE &&
                   !is_in_dictionary(held, span)) {
            read_other_location(held, i);
        }
    }
    set_successors(parser, op, successor_mark);
}

static void add_results(Parser *parser, Op *op, const OpHead *head) {
    size_t mark = parser->types.length;
    spend(parser, sizeof(Value) * (size_t)(head->result_count > 1 ? head->result_count : 0));
    for (int i = 0; i < head->result_count; i++)
        PUSH(parser->context, &parser->types, Type *, unknown_type(parser->context));
    set_results(parser, op, ITEMS_SINCE(&parser->types, mark, Type *), head->result_count);
    parser->types.length = mark;
}

int first_scope_of(const Held *held) {
    return held->first_scope;
}

void parse_written_op(Parser *parser, Op *op, const OpHead *head) {
    Context *context = parser->context;
    Held held = {parser,
                 op,
                 head,
                 .indentation = indentation_of_op(parser, head),
                 .mark = parser->stack.length,
                 .first_scope = scope_count(parser),
                 .outer = parser->held};
    size_t entry_mark = parser->entries.length;
    split_op(&held);
    read_dictionary(&held);
    read_symbols(&held, entry_mark);
    read_regions(&held);
    read_references(&held);
    add_results(parser, op, head);
    PUSH(context, &parser->entries, NamedAttribute,
         {intern_string(context, "", 0), make_template(&held), false});
    op->attributes =
        intern_attribute_set(context, ITEMS_SINCE(&parser->entries, entry_mark, NamedAttribute),
                             COUNT_SINCE(&parser->entries, entry_mark, NamedAttribute));
    parser->entries.length = entry_mark;
    parser->stack.length = held.mark;
    if (parser->options->tally)
        PUSH(context, &parser->held_names, OpName *, op->name);
    lex_from(parser, held.end);
}
