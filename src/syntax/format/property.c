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

const char *case_name(const PropertyKind *kind, int64_t number, size_t *length) {
    const char *name = kind->cases;
    for (; number > 0 && name; number--) {
        const char *space = strchr(name, ' ');
        name = space ? space + 1 : NULL;
    }
    if (number < 0 || !name || *name == '-')
        return NULL;
    *length = strcspn(name, " ");
    return name;
}

int find_case(const PropertyKind *kind, const char *text, size_t length) {
    const char *name = kind->cases;
    for (int number = 0; *name; number++) {
        size_t name_length = strcspn(name, " ");
        if (name_length == length && *name != '-' && !memcmp(name, text, length))
            return number;
        name += name_length + (name[name_length] == ' ');
    }
    return -1;
}

static uint64_t full_set(const PropertyKind *kind) {
    uint64_t set = 0;
    for (const char *next = kind->cases; *next; next++)
        set = *next == ' ' ? set << 1 | 1 : set;
    return set;
}

static void put_case(Buffer *out, const PropertyKind *kind, int64_t number) {
    size_t length = 0;
    const char *name = case_name(kind, number, &length);
    buffer_append(out, name, length);
}

static void put_cases(Buffer *out, const PropertyKind *kind, uint64_t value) {
    if (!kind->separator || !value) {
        put_case(out, kind, (int64_t)value);
    } else if (kind->all && value == full_set(kind)) {
        buffer_puts(out, kind->all);
    } else {
        for (; value; value &= value - 1) {
            put_case(out, kind, __builtin_ctzll(value) + 1);
            buffer_puts(out, value & (value - 1) ? kind->separator : "");
        }
    }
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
static int case_at(const Parser *parser, const PropertyKind *kind) {
    size_t quotes = at(parser, TOKEN_STRING);
    return find_case(kind, parser->token.text + quotes, parser->token.length - 2 * quotes);
}

static uint64_t parse_case(Parser *parser, const PropertyKind *kind) {
    if (kind->all && accept_word(parser, kind->all))
        return full_set(kind);
    int number = case_at(parser, kind);
    if (number < 0)
        fail_expected(parser, SCRATCH_TEXT(parser, "one of: %s%s%s",
                                           kind->cases + strspn(kind->cases, "- "),
                                           kind->all ? " " : "", kind->all ? kind->all : ""));
    advance(parser);
    return kind->separator && number ? (uint64_t)1 << (number - 1) : (uint64_t)number;
}

static Attribute *parse_cases(Parser *parser, const PropertyKind *kind) {
    uint64_t value = parse_case(parser, kind);
    while (kind->separator && accept(parser, kind->separator[strspn(kind->separator, " ")]))
        value |= parse_case(parser, kind);
    return make_enumerator(parser->context, kind, value);
}

Attribute *accept_enumeration_attribute(Parser *parser) {
    const char *text = parser->token.text;
    const Dialect *dialect = find_dialect(text + 1, parser->token.length - 1);
    for (const PropertyKind *kind = dialect ? dialect->kinds : NULL; kind && kind->name; kind++) {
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
    size_t length = 0;
    if (kind->accepts)
        return kind->accepts(attribute);
    if (kind->prefix)
        return !attribute->type && starts_with(attribute->text, kind->prefix);
    if (kind->cases)
        return attribute->kind == ATTRIBUTE_INTEGER && attribute->type == property->type &&
               (kind->separator ? (uint64_t)attribute->integer <= full_set(kind)
                                : case_name(kind, attribute->integer, &length) != NULL);
    return attribute->kind == kind->kind && (!property->type || attribute->type == property->type);
}

bool at_property(const Parser *parser, const Variable *property) {
    const PropertyKind *kind = property->kind;
    if (kind->cases)
        return kind->prefix && !kind->is_bare ? at(parser, '<') : case_at(parser, kind) >= 0;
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
