/* The kinds of property that all dialects share, and how each kind is read and printed. */
#include "syntax/format/format.h"

#include "syntax/parametric/parametric.h"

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

static Attribute *read_keyword(Parser *parser) {
    const char *word = parse_name(parser, "a keyword");
    return make_string(parser->context, word, strlen(word), NULL);
}

static void write_keyword(Printer *printer, const Attribute *word) {
    put_keyword_or_string(&printer->out, word->string, word->string_length);
}

static bool at_dimension(const Parser *parser) {
    return at(parser, TOKEN_INTEGER) || at(parser, '?');
}

/* `4x?x`, as before an element type. */
static Attribute *read_shape(Parser *parser) {
    size_t mark = parser->stack.length;
    while (at_dimension(parser)) {
        PUSH(parser->context, &parser->stack, int64_t, parse_dimension(parser));
        expect_x(parser);
    }
    return pop_integer_array(parser, mark, 64);
}

/* `4x?` */
static Attribute *read_dimensions(Parser *parser) {
    size_t mark = parser->stack.length;
    for (bool more = at_dimension(parser); more;) {
        PUSH(parser->context, &parser->stack, int64_t, parse_dimension(parser));
        more = *parser->token.text == 'x';
        if (more)
            expect_x(parser);
    }
    return pop_integer_array(parser, mark, 64);
}

static void write_dimensions(Printer *printer, const Attribute *sizes) {
    for (int i = 0; i < sizes->count; i++) {
        print_text(printer, i ? "x" : "");
        put_size(&printer->out, sizes->integers[i]);
    }
}

static void write_shape(Printer *printer, const Attribute *sizes) {
    write_dimensions(printer, sizes);
    print_text(printer, sizes->count ? "x" : "");
}

const PropertyKind shared_kinds[] = {
    {"unit", .kind = ATTRIBUTE_UNIT}, /* first, for is_flag() */
    {"any", .accepts = is_anything},
    {"typed", .accepts = is_typed},
    {"bool", .kind = ATTRIBUTE_INTEGER, .type = "i1"},
    {"i32", .kind = ATTRIBUTE_INTEGER, .type = "i32"},
    {"i64", .kind = ATTRIBUTE_INTEGER, .type = "i64"},
    {"index", .kind = ATTRIBUTE_INTEGER, .type = "index"},
    {"integer", .kind = ATTRIBUTE_INTEGER},
    {"float", .kind = ATTRIBUTE_FLOAT},
    {"keyword", is_plain_string, ATTRIBUTE_STRING, .read = read_keyword, .write = write_keyword},
    {"string", is_plain_string, ATTRIBUTE_STRING, .read = read_string},
    {"symbol_name", is_plain_string, ATTRIBUTE_SYMBOL, .read = parse_symbol_name,
     .write = write_symbol_name},
    {"symbol", .kind = ATTRIBUTE_SYMBOL},
    {"flat_symbol", is_flat_symbol, .kind = ATTRIBUTE_SYMBOL},
    {"type", .kind = ATTRIBUTE_TYPE},
    {"array", .kind = ATTRIBUTE_ARRAY},
    {"dictionary", .kind = ATTRIBUTE_DICTIONARY},
    {"bool_array", .kind = ATTRIBUTE_DENSE_ARRAY, .type = "i1"},
    {"i8_array", .kind = ATTRIBUTE_DENSE_ARRAY, .type = "i8"},
    {"i16_array", .kind = ATTRIBUTE_DENSE_ARRAY, .type = "i16"},
    {"i32_array", .kind = ATTRIBUTE_DENSE_ARRAY, .type = "i32"},
    {"i64_array", .kind = ATTRIBUTE_DENSE_ARRAY, .type = "i64"},
    {"f32_array", .kind = ATTRIBUTE_DENSE_ARRAY, .type = "f32"},
    {"f64_array", .kind = ATTRIBUTE_DENSE_ARRAY, .type = "f64"},
    {"shape", .kind = ATTRIBUTE_DENSE_ARRAY, .type = "i64", .read = read_shape,
     .write = write_shape},
    {"dimensions", .kind = ATTRIBUTE_DENSE_ARRAY, .type = "i64", .read = read_dimensions,
     .write = write_dimensions},
    {"location", .kind = ATTRIBUTE_LOCATION},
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
    return intern_attribute(
        context,
        &(Attribute){.kind = ATTRIBUTE_DIALECT, .integer = (int64_t)value, .is_enumerator = true});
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

/* `"a|b"` */
static Attribute *parse_quoted_flags(Parser *parser, const PropertyKind *kind) {
    uint64_t value = 0;
    const char *end = parser->token.text + parser->token.length - 1;
    for (const char *next = parser->token.text + 1; (next += strspn(next, " ,|")) < end;) {
        size_t length = strcspn(next, " ,|\"");
        const EnumCase *found = length ? find_case(kind, next, length) : NULL;
        if (!found)
            fail_at(parser, next, "expected a flag of '%s'", kind->name);
        value |= found->value;
        next += length;
    }
    advance(parser);
    return make_enumerator(parser->context, kind, value);
}

static Attribute *parse_cases(Parser *parser, const PropertyKind *kind) {
    if (kind->is_quoted && at(parser, TOKEN_STRING))
        return parse_quoted_flags(parser, kind);
    if (kind->is_quoted)
        return make_enumerator(parser->context, kind, parse_case(parser, kind));
    uint64_t value = parse_case(parser, kind);
    while (kind->separator && accept(parser, kind->separator[strspn(kind->separator, " ")]))
        value |= parse_case(parser, kind);
    return make_enumerator(parser->context, kind, value);
}

/* Whether the text up to its `>` has none but the cases that the description knows. */
static bool has_only_cases(const PropertyKind *kind, const char *text) {
    int count = 0;
    for (; *(text += strspn(text, " \t\r\n\",|")) != '>'; count++) {
        size_t length = strcspn(text, " \t\r\n\",|>");
        if (!length || !find_case(kind, text, length))
            return false;
        text += length;
    }
    return count == 1 || (count && kind->separator);
}

Attribute *accept_enumeration_attribute(Parser *parser) {
    const char *text = parser->token.text;
    const DialectDef *dialect = find_dialect(parser->context, text + 1, parser->token.length - 1);
    for (const PropertyKind *kind = dialect ? dialect->enums : NULL; kind && kind->name; kind++) {
        if (kind->prefix && starts_with(text, kind->prefix) &&
            (dialect->is_complete || has_only_cases(kind, text + strlen(kind->prefix)))) {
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

static bool accepts_each(const Variable *element, const Attribute *array) {
    for (int i = 0; i < array->count; i++) {
        if (!property_accepts(element, array->elements[i]))
            return false;
    }
    return true;
}

bool property_accepts(const Variable *property, const Attribute *attribute) {
    const PropertyKind *kind = property->kind;
    if (kind->accepts)
        return kind->accepts(attribute);
    if (kind->def && defines_type(kind->def))
        return attribute->kind == ATTRIBUTE_TYPE && attribute->type->described.def == kind->def;
    if (kind->def)
        return attribute->described.def == kind->def;
    if (kind->words)
        return is_plain_string(attribute) &&
               find_case(kind->words, attribute->string, attribute->string_length);
    if (kind->element)
        return attribute->kind == ATTRIBUTE_ARRAY && accepts_each(kind->element, attribute);
    if (kind->prefix)
        return attribute->is_enumerator && starts_with(attribute->text, kind->prefix);
    if (kind->cases)
        return attribute->kind == ATTRIBUTE_INTEGER && attribute->type == property->type &&
               has_cases_for(kind, (uint64_t)attribute->integer);
    return attribute->kind == kind->kind && (!property->type || attribute->type == property->type);
}

bool at_property(const Parser *parser, const Variable *property) {
    const PropertyKind *kind = property->kind;
    if (kind->def)
        return at_stripped(parser, kind->def);
    if (kind->prefix && starts_with(parser->token.text, kind->prefix))
        return true;
    if (kind->is_quoted && at(parser, TOKEN_STRING))
        return true;
    if (kind->cases)
        return kind->prefix && !kind->is_bare ? at(parser, '<') : case_at(parser, kind) != NULL;
    switch (kind->kind) {
    case ATTRIBUTE_STRING:
        return at(parser, TOKEN_STRING) || (kind->read == read_keyword && at(parser, TOKEN_WORD));
    case ATTRIBUTE_SYMBOL:
        return at(parser, TOKEN_SYMBOL);
    case ATTRIBUTE_DENSE_ARRAY:
        return kind->write ? at_dimension(parser) : at(parser, '[');
    case ATTRIBUTE_ARRAY:
        return at(parser, '[') || at(parser, TOKEN_HASH);
    case ATTRIBUTE_INTEGER:
        return at(parser, TOKEN_INTEGER) || at(parser, '-') || at_word(parser, "true") ||
               at_word(parser, "false");
    case ATTRIBUTE_FLOAT:
        return at(parser, TOKEN_FLOAT) || at(parser, TOKEN_INTEGER) || at(parser, '-');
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

/* `[1.0, 2.0]` */
static Attribute *parse_float_list(Parser *parser, Type *element) {
    size_t mark = parser->stack.length;
    for (bool more = open_list(parser, '[', ']'); more; more = continue_list(parser, ']'))
        PUSH(parser->context, &parser->stack, Attribute *, parse_number(parser, element));
    const Attribute *numbers = pop_array(parser, mark);
    Buffer *text = &parser->bytes;
    buffer_truncate(text, 0);
    buffer_printf(text, "array<%s", element->text);
    for (int i = 0; i < numbers->count; i++) {
        buffer_puts(text, i ? ", " : ": ");
        buffer_append(text, numbers->elements[i]->text, numbers->elements[i]->bare_length);
    }
    buffer_putc(text, '>');
    require(parser->context, buffer_status(text));
    return attribute_named(parser->context, text->data);
}

/* `[a, b]`, with each spelt as its kind is. */
static Attribute *parse_bare_array(Parser *parser, const Variable *element) {
    size_t mark = parser->stack.length;
    for (bool more = open_list(parser, '[', ']'); more; more = continue_list(parser, ']'))
        PUSH(parser->context, &parser->stack, Attribute *, parse_property(parser, element));
    return pop_array(parser, mark);
}

static Attribute *parse_unchecked(Parser *parser, const Variable *property) {
    const PropertyKind *kind = property->kind;
    if (kind->read)
        return kind->read(parser);
    if (kind->def && defines_type(kind->def))
        return make_type_attribute(parser->context, parse_stripped_type(parser, kind->def));
    if (kind->def)
        return parse_stripped_attribute(parser, kind->def);
    if (kind->element && kind->is_bare && at(parser, '['))
        return parse_bare_array(parser, kind->element);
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
        return property->type->kind == TYPE_FLOAT
                   ? parse_float_list(parser, property->type)
                   : parse_integer_list(parser, property->type->width);
    return parse_attribute_of_type(parser, property->type);
}

Attribute *parse_property(Parser *parser, const Variable *property) {
    const char *start = parser->token.text;
    Attribute *attribute = parse_unchecked(parser, property);
    if (!property_accepts(property, attribute))
        fail_at(parser, start, "invalid kind of attribute specified for '%s'", property->name);
    return attribute;
}

static void print_bare_array(Printer *printer, const Variable *element, const Attribute *array) {
    print_text(printer, "[");
    for (int i = 0; i < array->count; i++) {
        print_text(printer, i ? ", " : "");
        print_property(printer, element, array->elements[i]);
    }
    print_text(printer, "]");
}

void print_property(Printer *printer, const Variable *property, const Attribute *attribute) {
    const PropertyKind *kind = property->kind;
    Buffer *out = &printer->out;
    if (kind->write) {
        kind->write(printer, attribute);
    } else if (kind->def && defines_type(kind->def)) {
        print_stripped_type(printer, kind->def, attribute->type);
    } else if (kind->def) {
        print_stripped_attribute(printer, kind->def, attribute);
    } else if (kind->element && kind->is_bare) {
        print_bare_array(printer, kind->element, attribute);
    } else if (kind->prefix) {
        size_t skipped = strlen(kind->prefix);
        buffer_puts(out, kind->is_bare ? "" : "<");
        buffer_append(out, attribute->text + skipped, attribute->length - skipped - kind->is_bare);
    } else if (kind->cases) {
        uint64_t value = (uint64_t)attribute->integer;
        const char *quote = kind->is_quoted && (!value || value & (value - 1)) ? "\"" : "";
        buffer_puts(out, quote);
        put_cases(out, kind, value);
        buffer_puts(out, quote);
    } else if (kind->kind == ATTRIBUTE_DENSE_ARRAY) {
        const char *first = strchr(attribute->text, ' ');
        first = first ? first + 1 : ">";
        buffer_putc(out, '[');
        buffer_append(out, first, strlen(first) - 1);
        buffer_putc(out, ']');
    } else if (property->type) {
        buffer_append(out, attribute->text, attribute->bare_length);
    } else {
        print_attribute(printer, attribute);
    }
}
