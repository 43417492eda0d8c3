#include "model/literal.h"

#include "model/context.h"
#include "model/number.h"

#include <math.h>

static const char DIGITS[] = "0123456789";

static const char *skip_word(const char *text, const char *word) {
    return starts_with(text, word) && !continues_identifier(text[strlen(word)])
               ? text + strlen(word)
               : NULL;
}

const char *skip_literal(const char *text) {
    const char *digits = text + (*text == '-');
    const char *end = NULL;
    if ((end = skip_word(text, "true")) || (end = skip_word(text, "false")) ||
        (end = skip_word(digits, "inf")))
        return end;
    if (!is_digit(*digits))
        return text;
    if (starts_with(digits, "0x") && hex_value(digits[2]) >= 0)
        return digits + 2 + strspn(digits + 2, "0123456789abcdefABCDEF");
    end = digits + strspn(digits, DIGITS);
    if (*end == '.')
        end += 1 + strspn(end + 1, DIGITS);
    if (*end != 'e' && *end != 'E')
        return end;
    const char *exponent = end + 1 + (end[1] == '+' || end[1] == '-');
    return is_digit(*exponent) ? exponent + strspn(exponent, DIGITS) : end;
}

/* A number that would round to 0 or to infinity is not one of the type's. */
static bool read_float(const Type *type, const char *digits, bool is_negative, uint8_t *bits) {
    if (starts_with(digits, "0x"))
        return !is_negative &&
               integer_from_literal(type, digits, strlen(digits), false, bits) == INTEGER_FITS;
    bool is_infinite = !strcmp(digits, "inf");
    if (!is_infinite && !is_digit(*digits))
        return false;
    double wanted = is_infinite ? INFINITY : double_from_literal(digits, strlen(digits));
    float_from_double(type->float_format, is_negative ? -wanted : wanted, bits);
    double rounded = float_to_double(type->float_format, bits);
    return !isnan(rounded) && !isinf(rounded) == !is_infinite && (rounded == 0) == (wanted == 0);
}

static bool read_integer(const Type *type, const char *digits, bool is_negative, uint8_t *bits) {
    if (*digits == 't' || *digits == 'f') {
        *bits = *digits == 't';
        return type->width == 1;
    }
    if (!starts_with(digits, "0x") && digits[strspn(digits, DIGITS)])
        return false;
    return !(is_negative && type->signedness == UNSIGNED) &&
           integer_from_literal(type, digits, strlen(digits), is_negative, bits) == INTEGER_FITS;
}

static bool put_element(Buffer *out, const Type *type, const char *literal) {
    uint8_t bits[LIMIT_INTEGER_BITS / 8 + 1];
    bool is_negative = *literal == '-';
    bool is_integer = type->kind == TYPE_INTEGER || type->kind == TYPE_INDEX;
    if (!is_integer && type->kind != TYPE_FLOAT)
        return false;
    if (!(is_integer ? read_integer : read_float)(type, literal + is_negative, is_negative, bits))
        return false;
    if (is_signless(type, 1))
        buffer_puts(out, *bits ? "true" : "false");
    else
        put_number(out, type, bits);
    return true;
}

/* All but the ` : type`. */
static bool put_bare_attribute(Buffer *out, const Type *type, const char *literal) {
    if (type->kind != TYPE_VECTOR && type->kind != TYPE_TENSOR)
        return put_element(out, type, literal);
    for (int i = 0; i < type->rank; i++) {
        if (type->shape[i] == DYNAMIC_SIZE)
            return false;
    }
    buffer_puts(out, "dense<");
    bool fits = type->rank >= 0 && put_element(out, type->element, literal);
    buffer_putc(out, '>');
    return fits;
}

bool put_literal_attribute(Buffer *out, const Type *type, const char *literal) {
    if (!put_bare_attribute(out, type, literal))
        return false;
    if (!is_signless(type, 1))
        buffer_printf(out, " : %s", type->text);
    return true;
}

bool attribute_is_literal(const Attribute *attribute, const char *literal, Buffer *scratch) {
    buffer_truncate(scratch, 0);
    return attribute->type && put_bare_attribute(scratch, attribute->type, literal) &&
           text_is(attribute->text, strcspn(attribute->text, " "), buffer_text(scratch));
}
