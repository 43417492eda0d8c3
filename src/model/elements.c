/* The canonical text of dense and sparse elements, and of dense arrays. */
#include "model/context.h"
#include "model/number.h"
#include "model/text.h"

/* MLIR prints a longer list as a hexadecimal string. */
enum { LONGEST_DECIMAL_LIST = 100, MOST_KEPT_INTEGERS = 4096 };

static bool is_integer_like(const Type *type) {
    return type->kind == TYPE_INTEGER || type->kind == TYPE_INDEX;
}

bool is_numeric_element(const Type *element) {
    return is_integer_like(element) || element->kind == TYPE_FLOAT || element->kind == TYPE_COMPLEX;
}

size_t element_size(const Type *element) {
    if (element->kind == TYPE_COMPLEX)
        return 2 * number_size(element->element);
    return is_numeric_element(element) ? number_size(element) : sizeof(Attribute *);
}

static bool is_bit(const Type *type) {
    return type->kind == TYPE_INTEGER && type->width == 1;
}

static void put_element(Buffer *out, const Type *element, const uint8_t *data) {
    if (element->kind == TYPE_COMPLEX) {
        buffer_putc(out, '(');
        put_element(out, element->element, data);
        buffer_putc(out, ',');
        put_element(out, element->element, data + number_size(element->element));
        buffer_putc(out, ')');
    } else if (is_bit(element)) {
        buffer_puts(out, *data ? "true" : "false");
    } else if (is_numeric_element(element)) {
        put_number(out, element, data);
    } else {
        const Attribute *string = NULL;
        memcpy((void *)&string, data, sizeof(Attribute *));
        buffer_append(out, string->text, string->length);
    }
}

/* How many of the innermost lists begin at this element, or end just before it. */
static int lists_at(const Elements *elements, size_t index) {
    int count = 0;
    for (int i = elements->rank - 1; i >= 0 && index % (size_t)elements->shape[i] == 0; i--) {
        index /= (size_t)elements->shape[i];
        count++;
    }
    return count;
}

static void put_lists(Buffer *out, const Elements *elements) {
    size_t size = element_size(elements->element);
    for (size_t i = 0; i < elements->count; i++) {
        buffer_puts(out, i ? ", " : "");
        for (int opened = lists_at(elements, i); opened > 0; opened--)
            buffer_putc(out, '[');
        put_element(out, elements->element, elements->data + i * size);
        for (int closed = lists_at(elements, i + 1); closed > 0; closed--)
            buffer_putc(out, ']');
    }
}

/* The byte of a hexadecimal string at this index. Bits are packed eight to a byte. */
static uint8_t raw_byte(const Elements *elements, size_t index) {
    if (!is_bit(elements->element))
        return elements->data[index];
    unsigned byte = 0;
    for (size_t bit = 0; bit < 8 && index * 8 + bit < elements->count; bit++)
        byte |= (unsigned)elements->data[index * 8 + bit] << bit;
    return (uint8_t)byte;
}

static void put_hex(Buffer *out, const Elements *elements) {
    size_t size = is_bit(elements->element) ? (elements->count + 7) / 8
                                            : elements->count * element_size(elements->element);
    enum { ROOM_FOR_TYPE = 256 };
    buffer_puts(out, "\"0x");
    if (!buffer_reserve(out, size * 2 + ROOM_FOR_TYPE))
        return;
    char *next = out->data + out->length;
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = raw_byte(elements, i);
        *next++ = hex_digit(byte >> 4);
        *next++ = hex_digit(byte);
    }
    out->length += size * 2;
    buffer_putc(out, '"');
}

static bool is_splat(const Elements *elements) {
    size_t size = element_size(elements->element);
    return elements->count &&
           !memcmp(elements->data, elements->data + size, (elements->count - 1) * size);
}

static void put_elements(Buffer *out, const Elements *elements) {
    if (is_splat(elements))
        put_element(out, elements->element, elements->data);
    else if (elements->count > LONGEST_DECIMAL_LIST && is_numeric_element(elements->element))
        put_hex(out, elements);
    else
        put_lists(out, elements);
}

/* Interns the text, and gives a new attribute `count` integers, repeating a splat. Their room comes
 * first: an attribute that was interned without them would be found that way ever after. */
static Attribute *intern_with_integers(Context *context, const Attribute *prototype,
                                       const Elements *elements, int count) {
    Buffer *text = &context->text;
    if (!is_integer_like(elements->element) || elements->element->width > 64 ||
        map_get(&context->attributes, buffer_text(text), text->length))
        return intern_attribute(context, prototype);
    int64_t *integers = NEW(context, &context->arena, int64_t, count);
    size_t step = elements->count == 1 ? 0 : number_size(elements->element);
    for (int i = 0; i < count; i++)
        integer_to_int64(elements->element, elements->data + (size_t)i * step, &integers[i]);
    Attribute *attribute = intern_attribute(context, prototype);
    attribute->integers = integers;
    attribute->count = count;
    return attribute;
}

/* False if there are none to give. */
static bool find_facts(const Elements *elements, DenseFacts *facts) {
    const Type *type = elements->element;
    size_t count = is_splat(elements) ? 1 : elements->count;
    if (type->kind == TYPE_FLOAT && count == 1) {
        *facts = (DenseFacts){.is_float = true,
                              .real = float_to_double(type->float_format, elements->data)};
        return true;
    }
    if (!is_integer_like(type) || count > LONGEST_DECIMAL_LIST)
        return false;
    *facts = (DenseFacts){.least = INT64_MAX, .greatest = INT64_MIN};
    for (size_t i = 0; i < count; i++) {
        int64_t value = elements->data[i];
        if (!is_bit(type) &&
            !integer_to_int64(type, elements->data + i * number_size(type), &value))
            return false;
        facts->least = value < facts->least ? value : facts->least;
        facts->greatest = value > facts->greatest ? value : facts->greatest;
        facts->has_zero |= value == 0;
    }
    return count > 0;
}

/* `dense` is NULL for sparse elements. */
static Attribute *finish_elements(Context *context, Type *type, const Elements *dense) {
    Attribute prototype = {.kind = ATTRIBUTE_ELEMENTS};
    buffer_putc(&context->text, '>');
    put_attribute_type(&context->text, &prototype, type);
    DenseFacts facts;
    if (dense && find_facts(dense, &facts) &&
        !map_get(&context->attributes, buffer_text(&context->text), context->text.length))
        prototype.dense = COPY(context, &context->arena, DenseFacts, &facts, 1);
    if (dense && type->rank == 1 && type->shape[0] <= MOST_KEPT_INTEGERS)
        return intern_with_integers(context, &prototype, dense, (int)type->shape[0]);
    return intern_attribute(context, &prototype);
}

Attribute *make_dense(Context *context, Type *type, const uint8_t *data, size_t count) {
    Elements elements = {type->element, type->shape, type->rank, data, count};
    Buffer *out = begin_text(context);
    buffer_puts(out, "dense<");
    put_elements(out, &elements);
    return finish_elements(context, type, &elements);
}

Attribute *make_dense_integers(Context *context, Type *type, const int64_t *integers) {
    size_t count = 1;
    for (int i = 0; i < type->rank; i++)
        count *= (size_t)type->shape[i];
    size_t size = number_size(type->element);
    uint8_t *data = NEW(context, &context->arena, uint8_t, count * size);
    int width = type->element->width;
    uint64_t mask = width < 64 ? ((uint64_t)1 << width) - 1 : UINT64_MAX;
    for (size_t i = 0; i < count * size; i++)
        data[i] = (uint8_t)(((uint64_t)integers[i / size] & mask) >> i % size * 8);
    return make_dense(context, type, data, count);
}

Attribute *make_sparse(Context *context, Type *type, const Elements *indices,
                       const Elements *values) {
    Buffer *out = begin_text(context);
    buffer_puts(out, "sparse<");
    if (indices->count) {
        /* One number stands for one index, so repeated indices stay a list. */
        if (indices->shape[0] == 1 && is_splat(indices))
            put_element(out, indices->element, indices->data);
        else
            put_lists(out, indices);
        buffer_puts(out, ", ");
        put_elements(out, values);
    }
    return finish_elements(context, type, NULL);
}

Attribute *make_dense_array(Context *context, Type *element, const uint8_t *data, size_t count) {
    Buffer *out = begin_text(context);
    buffer_puts(out, "array<");
    buffer_puts(out, element->text);
    for (size_t i = 0; i < count; i++) {
        buffer_puts(out, i ? ", " : ": ");
        put_element(out, element, data + i * number_size(element));
    }
    buffer_putc(out, '>');
    return intern_with_integers(
        context, &(Attribute){.kind = ATTRIBUTE_DENSE_ARRAY, .type = element},
        &(Elements){.element = element, .data = data, .count = count}, (int)count);
}
