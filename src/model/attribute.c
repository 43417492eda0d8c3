/* The builtin attributes, and their canonical text. */
#include "model/context.h"
#include "model/number.h"
#include "model/text.h"

/* Whether none of eight bytes needs an escape. A byte that does sets its top bit in one of the
 * terms, and only such a byte carries into, or borrows from, the next. */
static bool are_plain(const char *bytes) {
    const uint64_t ones = UINT64_MAX / 0xFF;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    uint64_t marks = word | (word + ones) | (word - ones * ' ') | ((word ^ ones * '"') - ones) |
                     ((word ^ ones * '\\') - ones);
    return !(marks & ones * 0x80);
}

void put_string_literal(Buffer *out, const char *bytes, size_t length) {
    buffer_putc(out, '"');
    size_t plain = 0;
    for (size_t i = 0; i < length; i++) {
        while (length - i > sizeof(uint64_t) && are_plain(bytes + i))
            i += sizeof(uint64_t);
        unsigned char byte = (unsigned char)bytes[i];
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\')
            continue;
        buffer_append(out, bytes + plain, i - plain);
        plain = i + 1;
        if (byte == '\\')
            buffer_puts(out, "\\\\");
        else
            buffer_append(out, (char[]){'\\', hex_digit(byte >> 4), hex_digit(byte)}, 3);
    }
    if (plain < length)
        buffer_append(out, bytes + plain, length - plain);
    buffer_putc(out, '"');
}

void put_keyword_or_string(Buffer *out, const char *bytes, size_t length) {
    bool is_bare = length && starts_identifier(bytes[0]);
    for (size_t i = 1; is_bare && i < length; i++)
        is_bare = continues_identifier(bytes[i]);
    if (is_bare)
        buffer_append(out, bytes, length);
    else
        put_string_literal(out, bytes, length);
}

void put_symbol_name(Buffer *out, const char *bytes, size_t length) {
    buffer_putc(out, '@');
    put_keyword_or_string(out, bytes, length);
}

void put_size(Buffer *out, int64_t size) {
    if (size == DYNAMIC_SIZE)
        buffer_putc(out, '?');
    else
        buffer_put_integer(out, size);
}

void put_attribute_type(Buffer *out, Attribute *prototype, Type *type) {
    prototype->type = type;
    prototype->bare_length = out->length;
    buffer_puts(out, " : ");
    buffer_append(out, type->text, type->length);
}

size_t short_length(const Attribute *attribute) {
    bool is_implied = (attribute->kind == ATTRIBUTE_INTEGER && is_signless(attribute->type, 64)) ||
                      (attribute->kind == ATTRIBUTE_FLOAT && attribute->type->width == 64 &&
                       !starts_with(attribute->text, "0x"));
    return is_implied ? attribute->bare_length : attribute->length;
}

Attribute *make_unit(Context *context) {
    buffer_puts(begin_text(context), "unit");
    return intern_attribute(context, &(Attribute){.kind = ATTRIBUTE_UNIT});
}

Attribute *make_bool(Context *context, bool value) {
    Type *type = make_integer_type(context, 1, SIGNLESS);
    buffer_puts(begin_text(context), value ? "true" : "false");
    return intern_attribute(
        context, &(Attribute){.kind = ATTRIBUTE_INTEGER, .type = type, .integer = value});
}

Attribute *make_integer(Context *context, Type *type, int64_t value) {
    if (is_signless(type, 1))
        return make_bool(context, value != 0);
    Attribute prototype = {.kind = ATTRIBUTE_INTEGER, .integer = value};
    Buffer *out = begin_text(context);
    buffer_put_integer(out, value);
    put_attribute_type(out, &prototype, type);
    return intern_attribute(context, &prototype);
}

Attribute *make_number(Context *context, Type *type, const uint8_t *bits) {
    Attribute prototype = {.kind = ATTRIBUTE_INTEGER};
    if (type->kind == TYPE_FLOAT) {
        prototype.kind = ATTRIBUTE_FLOAT;
        prototype.real = float_to_double(type->float_format, bits);
    } else if (integer_to_int64(type, bits, &prototype.integer)) {
        return make_integer(context, type, prototype.integer);
    } else {
        prototype.is_wide = true;
    }
    Buffer *out = begin_text(context);
    put_number(out, type, bits);
    put_attribute_type(out, &prototype, type);
    return intern_attribute(context, &prototype);
}

Attribute *make_string(Context *context, const char *bytes, size_t length, Type *type_or_null) {
    Attribute prototype = {
        .kind = ATTRIBUTE_STRING, .string = length ? bytes : "", .string_length = length};
    Buffer *out = begin_text(context);
    put_string_literal(out, bytes, length);
    if (type_or_null && type_or_null->kind != TYPE_NONE)
        put_attribute_type(out, &prototype, type_or_null);
    return intern_attribute(context, &prototype);
}

typedef struct StringRequest {
    Context *context;
    const char *bytes;
    size_t length;
    Attribute **attribute;
} StringRequest;

static void make_requested_string(void *argument) {
    const StringRequest *request = argument;
    *request->attribute = make_string(request->context, request->bytes, request->length, NULL);
}

int attribute_from_string(Context *context, const char *bytes, size_t length,
                          Attribute **attribute) {
    return context_guard(context, make_requested_string,
                         &(StringRequest){context, bytes, length, attribute});
}

Attribute *make_symbol(Context *context, Attribute **path, int count) {
    Buffer *out = begin_text(context);
    for (int i = 0; i < count; i++) {
        buffer_puts(out, i ? "::" : "");
        put_symbol_name(out, path[i]->string, path[i]->string_length);
    }
    return intern_attribute(
        context, &(Attribute){.kind = ATTRIBUTE_SYMBOL, .elements = path, .count = count});
}

Attribute *make_type_attribute(Context *context, Type *type) {
    buffer_append(begin_text(context), type->text, type->length);
    return intern_attribute(context, &(Attribute){.kind = ATTRIBUTE_TYPE, .type = type});
}

Attribute *make_array(Context *context, Attribute **elements, int count) {
    Buffer *out = begin_text(context);
    buffer_putc(out, '[');
    for (int i = 0; i < count; i++) {
        buffer_puts(out, i ? ", " : "");
        buffer_append(out, elements[i]->text, short_length(elements[i]));
    }
    buffer_putc(out, ']');
    return intern_attribute(
        context, &(Attribute){.kind = ATTRIBUTE_ARRAY, .elements = elements, .count = count});
}

Attribute *make_dictionary(Context *context, NamedAttribute *entries, int count) {
    sort_entries(entries, count);
    Buffer *out = begin_text(context);
    buffer_putc(out, '{');
    for (int i = 0; i < count; i++) {
        buffer_puts(out, i ? ", " : "");
        put_keyword_or_string(out, entries[i].name, strlen(entries[i].name));
        if (entries[i].value->kind != ATTRIBUTE_UNIT) {
            buffer_puts(out, " = ");
            buffer_append(out, entries[i].value->text, entries[i].value->length);
        }
    }
    buffer_putc(out, '}');
    require(context, buffer_status(out));
    Attribute *known = map_get(&context->attributes, out->data, out->length);
    if (known)
        return known;

    const char **names = NEW(context, &context->arena, const char *, count);
    Attribute **values = NEW(context, &context->arena, Attribute *, count);
    for (int i = 0; i < count; i++) {
        names[i] = entries[i].name;
        values[i] = entries[i].value;
    }
    Attribute *dictionary =
        intern_attribute(context, &(Attribute){.kind = ATTRIBUTE_DICTIONARY, .count = count});
    dictionary->names = names;
    dictionary->elements = values;
    return dictionary;
}

Attribute *make_integer_array(Context *context, int width, const int64_t *integers, int count) {
    Type *element = make_integer_type(context, width, SIGNLESS);
    Buffer *out = begin_text(context);
    buffer_puts(out, "array<");
    buffer_puts(out, element->text);
    for (int i = 0; i < count; i++) {
        buffer_puts(out, i ? ", " : ": ");
        if (width == 1)
            buffer_puts(out, integers[i] ? "true" : "false");
        else
            buffer_put_integer(out, integers[i]);
    }
    buffer_putc(out, '>');
    Attribute prototype = {
        .kind = ATTRIBUTE_DENSE_ARRAY, .type = element, .integers = integers, .count = count};
    return intern_attribute(context, &prototype);
}

Attribute *make_strided(Context *context, const int64_t *strides, int count, int64_t offset) {
    Buffer *out = begin_text(context);
    buffer_puts(out, "strided<[");
    for (int i = 0; i < count; i++) {
        buffer_puts(out, i ? ", " : "");
        put_size(out, strides[i]);
    }
    buffer_putc(out, ']');
    if (offset) {
        buffer_puts(out, ", offset: ");
        put_size(out, offset);
    }
    buffer_putc(out, '>');
    Attribute prototype = {
        .kind = ATTRIBUTE_STRIDED, .integers = strides, .count = count, .integer = offset};
    return intern_attribute(context, &prototype);
}
