#include "model/number.h"

#include "model/text.h"

enum { LIMB_BITS = 32, CHUNK_DIGITS = 9, CHUNK = 1000000000 };

void natural_multiply_add(Natural *number, uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (int i = 0; i < number->count; i++) {
        carry += (uint64_t)number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)carry;
        carry >>= LIMB_BITS;
    }
    if (carry)
        number->limbs[number->count++] = (uint32_t)carry;
}

int natural_bit_count(const Natural *number) {
    if (!number->count)
        return 0;
    return number->count * LIMB_BITS - __builtin_clz(number->limbs[number->count - 1]);
}

static void trim(Natural *number) {
    while (number->count && !number->limbs[number->count - 1])
        number->count--;
}

char *natural_to_digits(Natural *number, char *end) {
    do {
        uint64_t rest = 0;
        for (int i = number->count - 1; i >= 0; i--) {
            rest = rest << LIMB_BITS | number->limbs[i];
            number->limbs[i] = (uint32_t)(rest / CHUNK);
            rest %= CHUNK;
        }
        trim(number);
        for (int i = 0; i < CHUNK_DIGITS && (!i || rest || number->count); i++, rest /= 10)
            *--end = (char)('0' + rest % 10);
    } while (number->count);
    return end;
}

/* A wider type holds every value within the limit just as this width does. */
static int stored_width(const Type *type) {
    return type->width <= LIMIT_INTEGER_BITS ? type->width : LIMIT_INTEGER_BITS + 1;
}

size_t number_size(const Type *type) {
    return type->width ? ((size_t)stored_width(type) + 7) / 8 : 1;
}

static bool has_top_bit(const Type *type, const uint8_t *bits) {
    int top = stored_width(type) - 1;
    return top >= 0 && (bits[top / 8] >> top % 8 & 1);
}

static bool is_negative_integer(const Type *type, const uint8_t *bits) {
    bool is_bool = type->width == 1 && type->signedness == SIGNLESS;
    return type->signedness != UNSIGNED && !is_bool && has_top_bit(type, bits);
}

static void negate(const Type *type, uint8_t *bits) {
    size_t size = number_size(type);
    unsigned carry = 1;
    for (size_t i = 0; i < size; i++, carry >>= 8) {
        carry += (uint8_t)~bits[i];
        bits[i] = (uint8_t)carry;
    }
    bits[size - 1] &= (uint8_t)(0xFF >> (size * 8 - (size_t)stored_width(type)));
}

IntegerFit integer_from_literal(const Type *type, const char *literal, size_t length,
                                bool is_negative, uint8_t *bits) {
    bool is_hex = length > 2 && literal[1] == 'x';
    Natural number;
    number.count = 0;
    for (size_t i = is_hex ? 2 : 0; i < length; i++) {
        natural_multiply_add(&number, is_hex ? 16 : 10, (uint32_t)hex_value(literal[i]));
        if (natural_bit_count(&number) > type->width)
            return INTEGER_OUT_OF_RANGE;
        if (natural_bit_count(&number) > LIMIT_INTEGER_BITS)
            return INTEGER_PAST_LIMIT;
    }
    size_t size = number_size(type);
    for (size_t i = 0; i < size; i++)
        bits[i] = (uint8_t)(i / 4 < (size_t)number.count ? number.limbs[i / 4] >> i % 4 * 8 : 0);
    if (is_negative && number.count) {
        negate(type, bits);
        return has_top_bit(type, bits) ? INTEGER_FITS : INTEGER_OUT_OF_RANGE;
    }
    bool is_signed = type->signedness == SIGNED || type->kind == TYPE_INDEX;
    return is_signed && has_top_bit(type, bits) ? INTEGER_OUT_OF_RANGE : INTEGER_FITS;
}

bool integer_to_int64(const Type *type, const uint8_t *bits, int64_t *value) {
    size_t size = number_size(type);
    bool is_negative = is_negative_integer(type, bits);
    uint8_t filler = is_negative ? 0xFF : 0;
    uint64_t word = 0;
    bool fits = true;
    for (size_t i = 0; i < size || i < sizeof word; i++) {
        uint8_t byte = i < size ? bits[i] : filler;
        if (i == size - 1 && stored_width(type) % 8)
            byte |= (uint8_t)(filler << stored_width(type) % 8);
        if (i < sizeof word)
            word |= (uint64_t)byte << i * 8;
        else
            fits &= byte == filler;
    }
    *value = (int64_t)word;
    return fits && (*value < 0) == is_negative;
}

static void put_wide_integer(Buffer *out, const Type *type, const uint8_t *bits) {
    Natural number = {0};
    uint8_t magnitude[sizeof number.limbs];
    size_t size = number_size(type);
    memcpy(magnitude, bits, size);
    if (is_negative_integer(type, bits)) {
        buffer_putc(out, '-');
        negate(type, magnitude);
    }
    for (size_t i = 0; i < size; i++)
        number.limbs[i / 4] |= (uint32_t)magnitude[i] << i % 4 * 8;
    number.count = (int)(size + 3) / 4;
    trim(&number);
    char digits[LIMIT_INTEGER_BITS / 3];
    const char *first = natural_to_digits(&number, digits + sizeof digits);
    buffer_append(out, first, (size_t)(digits + sizeof digits - first));
}

void put_number(Buffer *out, const Type *type, const uint8_t *bits) {
    int64_t value = 0;
    if (type->kind == TYPE_FLOAT)
        put_float(out, type->float_format, bits);
    else if (integer_to_int64(type, bits, &value))
        buffer_put_integer(out, value);
    else
        put_wide_integer(out, type, bits);
}
