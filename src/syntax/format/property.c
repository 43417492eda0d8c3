/* The kinds of property that all dialects share, and how each kind is read and printed. */
#include "syntax/format/format.h"

static bool is_anything(const Attribute *attribute) {
    return attribute != NULL;
}

static bool is_typed(const Attribute *attribute) {
    return attribute->type && attribute->kind != ATTRIBUTE_TYPE &&
           attribute->kind != ATTRIBUTE_DENSE_ARRAY;
}

static bool is_plain_string(const Attribute *attribute) {
    return attribute->kind == ATTRIBUTE_STRING && !attribute->type;
}

static bool is_flat_symbol(const Attribute *attribute) {
    return attribute->kind == ATTRIBUTE_SYMBOL && attribute->count == 1;
}

static Attribute *read_string(Parser *parser) {
    if (!at(parser, TOKEN_STRING) && !at(parser, TOKEN_HASH))
        fail_expected(parser, "string");
    return parse_attribute_of_type(parser, type_named(parser->context, "none"));
}

static void write_symbol_name(Printer *printer, const Attribute *name) {
    put_symbol_name(&printer->out, name->string, name->string_length);
}

const PropertyKind shared_kinds[] = {
    {"unit", .kind = ATTRIBUTE_UNIT}, /* first, for is_flag() */
    {"any", .accepts = is_anything},
    {"typed", .accepts = is_typed},
    {"bool", .kind = ATTRIBUTE_INTEGER, .type = "i1"},
    {"i32", .kind = ATTRIBUTE_INTEGER, .type = "i32"},
    {"i64", .kind = ATTRIBUTE_INTEGER, .type = "i64"},
    {"index", .kind = ATTRIBUTE_INTEGER, .type = "index"},
    {"string", is_plain_string, ATTRIBUTE_STRING, .read = read_string},
    {"symbol_name", is_plain_string, ATTRIBUTE_SYMBOL, .read = parse_symbol_name,
     .write = write_symbol_name},
    {"symbol", .kind = ATTRIBUTE_SYMBOL},
    {"flat_symbol", is_flat_symbol, .kind = ATTRIBUTE_SYMBOL},
    {"type", .kind = ATTRIBUTE_TYPE},
    {"array", .kind = ATTRIBUTE_ARRAY},
    {"dictionary", .kind = ATTRIBUTE_DICTIONARY},
    {"bool_array", .kind = ATTRIBUTE_DENSE_ARRAY, .type = "i1"},
    {"i32_array", .kind = ATTRIBUTE_DENSE_ARRAY, .type = "i32"},
    {"i64_array", .kind = ATTRIBUTE_DENSE_ARRAY, .type = "i64"},
    {"elements", .kind = ATTRIBUTE_ELEMENTS},
    {"map", .kind = ATTRIBUTE_AFFINE_MAP},
    {"set", .kind = ATTRIBUTE_INTEGER_SET},
    {.name = NULL},
};

const EnumCase *case_of(const PropertyKind *kind, uint64_t value) {
    for (const EnumCase *each = kind->cases; each->name; each++) {
        if (each->value == value)
            return each;
    }
    return NULL;
}

const EnumCase *find_case(const PropertyKind *kind, const char *text, size_t length) {
    for (const EnumCase *each = kind->cases; each->name; each++) {
        if (text_is(text, length, each->name))
            return each;
    }
    return NULL;
}

static bool has_cases_for(const PropertyKind *kind, uint64_t value) {
    if (!kind->separator)
        return case_of(kind, value) != NULL;
    for (const EnumCase *each = kind->cases; each->name; each++)
        value &= each->value & (each->value - 1) ? UINT64_MAX : ~each->value;
    return !value;
}

static void put_case(Buffer *out, const EnumCase *which) {
    if (which)
        put_keyword_or_string(out, which->name, strlen(which->name));
}

/* Appends the case if `*flags` has all its bits, and takes them out. */
static void put_flags(Buffer *out, const PropertyKind *kind, const EnumCase *each,
                      uint64_t *flags) {
    if (!each->value || (*flags & each->value) != each->value)
        return;
    *flags &= ~each->value;
    buffer_puts(out, each->name);
    buffer_puts(out, *flags ? kind->separator : "");
}

/* As in MLIR, groups of flags come first, and the last of them first. */
static void put_cases(Buffer *out, const PropertyKind *kind, uint64_t value) {
    if (!kind->separator || !value) {
        put_case(out, case_of(kind, value));
        return;
    }
    const EnumCase *each = kind->cases;
    while (each->name)
        each++;
    while (each > kind->cases) {
        each--;
        if (each->value & (each->value - 1))
            put_flags(out, kind, each, &value);
    }
    for (; each->name; each++)
        put_flags(out, kind, each, &value);
}

Attribute *make_enumerator(Context *context, const PropertyKind *kind, uint64_t value) {
    if (!kind->prefix)
        return make_integer(context, type_named(context, kind->type), (int64_t)value);
    Buffer *out = begin_text(context);
    buffer_puts(out, kind->prefix);
    put_cases(out, kind, value);
    buffer_putc(out, '>');
    return intern_attribute(context,
                            &(Attribute){.kind = ATTRIBUTE_DIALECT, .integer = (int64_t)value});
}

/* A case may be quoted. */
static const EnumCase *case_at(const Parser *parser, const PropertyKind *kind) {
    size_t quotes = at(parser, TOKEN_STRING);
    return find_case(kind, parser->token.text + quotes, parser->token.length - 2 * quotes);
}

static uint64_t parse_case(Parser *parser, const PropertyKind *kind) {
    const EnumCase *found = case_at(parser, kind);
    if (!found) {
        const char *wanted = "one of:";
        for (const EnumCase *each = kind->cases; each->name; each++)
            wanted = SCRATCH_TEXT(parser, "%.500s %s", wanted, each->name);
        fail_expected(parser, wanted);
    }
    advance(parser);
    return found->value;
}

static Attribute *parse_cases(Parser *parser, const PropertyKind *kind) {
    uint64_t value = parse_case(parser, kind);
    while (kind->separator && accept(parser, kind->separator[strspn(kind->separator, " ")]))
        value |= parse_case(parser, kind);
    return make_enumerator(parser->context, kind, value);
}

Attribute *accept_enumeration_attribute(Parser *parser) {
    const char *text = parser->token.text;
    const DialectDef *dialect = find_dialect(parser->context, text + 1, parser->token.length - 1);
    for (const PropertyKind *kind = dialect ? dialect->enums : NULL; kind && kind->name; kind++) {
        if (kind->prefix && starts_with(text, kind->prefix)) {
            lex_from(parser, text + strlen(kind->prefix));
            Attribute *attribute = parse_cases(parser, kind);
            expect(parser, '>');
            return attribute;
        }
    }
    return NULL;
}

bool is_flag(const Variable *property) {
    return property->kind == &shared_kinds[0];
}

bool property_accepts(const Variable *property, const Attribute *attribute) {
    const PropertyKind *kind = property->kind;
    if (kind->accepts)
        return kind->accepts(attribute);
    if (kind->prefix)
        return !attribute->type && starts_with(attribute->text, kind->prefix);
    if (kind->cases)
        return attribute->kind == ATTRIBUTE_INTEGER && attribute->type == property->type &&
               has_cases_for(kind, (uint64_t)attribute->integer);
    return attribute->kind == kind->kind && (!property->type || attribute->type == property->type);
}

bool at_property(const Parser *parser, const Variable *property) {
    const PropertyKind *kind = property->kind;
    if (kind->cases)
        return kind->prefix && !kind->is_bare ? at(parser, '<') : case_at(parser, kind) != NULL;
    switch (kind->kind) {
    case ATTRIBUTE_STRING:
        return at(parser, TOKEN_STRING);
    case ATTRIBUTE_SYMBOL:
        return at(parser, TOKEN_SYMBOL);
    case ATTRIBUTE_DENSE_ARRAY:
        return at(parser, '[');
    case ATTRIBUTE_ARRAY:
        return at(parser, '[') || at(parser, TOKEN_HASH);
    case ATTRIBUTE_INTEGER:
        return at(parser, TOKEN_INTEGER) || at(parser, '-');
    default:
        return at_attribute(parser);
    }
}

/* `[1, 2]` */
static Attribute *parse_integer_list(Parser *parser, int width) {
    size_t mark = parser->stack.length;
    int64_t most = (int64_t)(UINT64_MAX >> (64 - width) >> 1);
    for (bool more = open_list(parser, '[', ']'); more; more = continue_list(parser, ']')) {
        int64_t integer = width == 1 && accept_word(parser, "true");
        if (width > 1)
            integer = parse_integer_between(parser, -most - 1, most);
        else if (!integer)
            expect_word(parser, "false");
        PUSH(parser->context, &parser->stack, int64_t, integer);
    }
    return pop_integer_array(parser, mark, width);
}

static Attribute *parse_unchecked(Parser *parser, const Variable *property) {
    const PropertyKind *kind = property->kind;
    if (kind->read)
        return kind->read(parser);
    if (kind->cases && !at(parser, TOKEN_HASH)) {
        bool has_brackets = kind->prefix && !kind->is_bare;
        if (has_brackets)
            expect(parser, '<');
        Attribute *attribute = parse_cases(parser, kind);
        if (has_brackets)
            expect(parser, '>');
        return attribute;
    }
    if (kind->kind == ATTRIBUTE_DENSE_ARRAY && at(parser, '['))
        return parse_integer_list(parser, property->type->width);
    return parse_attribute_of_type(parser, property->type);
}

Attribute *parse_property(Parser *parser, const Variable *property) {
    const char *start = parser->token.text;
    Attribute *attribute = parse_unchecked(parser, property);
    if (!property_accepts(property, attribute))
        fail_at(parser, start, "invalid kind of attribute specified for '%s'", property->name);
    return attribute;
}

void print_property(Printer *printer, const Variable *property, const Attribute *attribute) {
    const PropertyKind *kind = property->kind;
    Buffer *out = &printer->out;
    if (kind->write) {
        kind->write(printer, attribute);
    } else if (kind->prefix) {
        size_t skipped = strlen(kind->prefix);
        buffer_puts(out, kind->is_bare ? "" : "<");
        buffer_append(out, attribute->text + skipped, attribute->length - skipped - kind->is_bare);
    } else if (kind->cases) {
        put_cases(out, kind, (uint64_t)attribute->integer);
    } else if (kind->kind == ATTRIBUTE_DENSE_ARRAY) {
        const char *first = attribute->count ? strchr(attribute->text, ' ') + 1 : ">";
        buffer_putc(out, '[');
        buffer_append(out, first, strlen(first) - 1);
        buffer_putc(out, ']');
    } else if (property->type) {
        buffer_append(out, attribute->text, attribute->bare_length);
    } else {
        print_attribute(printer, attribute);
    }
}
