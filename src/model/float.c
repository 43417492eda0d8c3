/* MLIR reads a decimal literal as a double and rounds that to the type. So a float is printed in
 * decimal only if that reading gives back the same bits, and otherwise in hexadecimal. */
#include "model/number.h"
#include "model/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

__extension__ typedef unsigned __int128 Bits;

typedef enum Specials {
    IEEE,              /* the top exponent holds infinity and NaNs */
    IEEE_EXPLICIT_ONE, /* likewise, and the mantissa's leading one is stored */
    NAN_IS_ALL_ONES,
    NAN_IS_MINUS_ZERO,
    ONLY_FINITE,
    ONLY_POWERS /* no sign, zero or mantissa; NaN is all ones */
} Specials;

struct FloatFormat {
    const char *name;
    int width, exponent_bits, mantissa_bits, bias;
    Specials specials;
};

static const FloatFormat formats[] = {
    {"f32", 32, 8, 23, 127, IEEE},
    {"f64", 64, 11, 52, 1023, IEEE},
    {"f16", 16, 5, 10, 15, IEEE},
    {"bf16", 16, 8, 7, 127, IEEE},
    {"tf32", 19, 8, 10, 127, IEEE},
    {"f80", 80, 15, 63, 16383, IEEE_EXPLICIT_ONE},
    {"f128", 128, 15, 112, 16383, IEEE},
    {"f8E5M2", 8, 5, 2, 15, IEEE},
    {"f8E4M3", 8, 4, 3, 7, IEEE},
    {"f8E3M4", 8, 3, 4, 3, IEEE},
    {"f8E4M3FN", 8, 4, 3, 7, NAN_IS_ALL_ONES},
    {"f8E5M2FNUZ", 8, 5, 2, 16, NAN_IS_MINUS_ZERO},
    {"f8E4M3FNUZ", 8, 4, 3, 8, NAN_IS_MINUS_ZERO},
    {"f8E4M3B11FNUZ", 8, 4, 3, 11, NAN_IS_MINUS_ZERO},
    {"f8E8M0FNU", 8, 8, 0, 127, ONLY_POWERS},
    {"f6E2M3FN", 6, 2, 3, 1, ONLY_FINITE},
    {"f6E3M2FN", 6, 3, 2, 3, ONLY_FINITE},
    {"f4E2M1FN", 4, 2, 1, 1, ONLY_FINITE},
};

/* The exact decimal form of a double has at most 767 digits. */
enum { MOST_DIGITS = 800, SHORT_PRECISION = 6, MOST_PADDING = 3, LARGEST_EXPONENT = 1000000000 };

const FloatFormat *find_float_format(const char *name, size_t length) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (text_is(name, length, formats[i].name))
            return &formats[i];
    }
    return NULL;
}

int float_width(const FloatFormat *format) {
    return format->width;
}

/* A number as `digits` times a power of ten. */
typedef struct Decimal {
    char digits[MOST_DIGITS + sizeof "1e-9223372036854775808"];
    int count;
    int64_t exponent;
} Decimal;

/* With no decimal point in the text, the locale has no say. */
static double decimal_to_double(Decimal *decimal) {
    snprintf(decimal->digits + decimal->count, sizeof decimal->digits - (size_t)decimal->count,
             "e%lld", (long long)decimal->exponent);
    return strtod(decimal->digits, NULL);
}

static int64_t read_exponent(const char *text, const char *end) {
    int64_t exponent = 0;
    for (const char *next = text; next < end; next++) {
        if (is_digit(*next) && exponent < LARGEST_EXPONENT)
            exponent = exponent * 10 + (*next - '0');
    }
    return text < end && *text == '-' ? -exponent : exponent;
}

double double_from_literal(const char *literal, size_t length) {
    const char *end = literal + length;
    Decimal decimal = {.count = 0};
    bool is_fraction = false;
    for (; literal < end && (is_digit(*literal) || *literal == '.'); literal++) {
        decimal.exponent -= is_fraction;
        if (*literal == '.') {
            is_fraction = true;
        } else if (decimal.count == MOST_DIGITS) {
            /* All that matters of further digits is whether they are all 0. */
            decimal.exponent++;
            if (*literal != '0')
                decimal.digits[MOST_DIGITS - 1] = '1';
        } else if (decimal.count || *literal != '0') {
            decimal.digits[decimal.count++] = *literal;
        }
    }
    if (literal < end)
        decimal.exponent += read_exponent(literal + 1, end);
    return decimal.count ? decimal_to_double(&decimal) : 0;
}

static Bits low_ones(int count) {
    return ((Bits)1 << count) - 1;
}

static Bits sign_bit(const FloatFormat *format) {
    return format->specials == ONLY_POWERS ? 0 : (Bits)1 << (format->width - 1);
}

/* Magnitudes are the exponent and the mantissa with no leading one, and sort like numbers. */
static Bits largest_magnitude(const FloatFormat *format) {
    Bits all = low_ones(format->exponent_bits + format->mantissa_bits);
    if (format->specials == IEEE || format->specials == IEEE_EXPLICIT_ONE)
        return all - ((Bits)1 << format->mantissa_bits);
    return format->specials == NAN_IS_ALL_ONES || format->specials == ONLY_POWERS ? all - 1 : all;
}

static int least_exponent(const FloatFormat *format) {
    return (format->specials != ONLY_POWERS) - format->bias;
}

static Bits round_to_magnitude(const FloatFormat *format, double value) {
    if (value == 0)
        return 0;
    if (isinf(value))
        return largest_magnitude(format) + 1;
    int exponent = ilogb(value) > least_exponent(format) ? ilogb(value) : least_exponent(format);
    Bits mantissa = (Bits)nearbyint(ldexp(value, format->mantissa_bits - exponent));
    Bits sum = mantissa + ((Bits)(exponent + format->bias) << format->mantissa_bits);
    Bits leading_one = (Bits)1 << format->mantissa_bits;
    return sum < leading_one ? 0 : sum - leading_one;
}

static Bits encode(const FloatFormat *format, double value) {
    Bits magnitude = round_to_magnitude(format, fabs(value));
    Bits largest = largest_magnitude(format);
    if (format->specials == NAN_IS_MINUS_ZERO && (!magnitude || magnitude > largest))
        return magnitude ? sign_bit(format) : 0;
    if (magnitude > largest)
        magnitude = largest + (format->specials != ONLY_FINITE);
    if (format->specials == IEEE_EXPLICIT_ONE) {
        Bits exponent = magnitude >> format->mantissa_bits;
        magnitude = (exponent << 1 | (exponent != 0)) << format->mantissa_bits |
                    (magnitude & low_ones(format->mantissa_bits));
    }
    return signbit(value) ? magnitude | sign_bit(format) : magnitude;
}

static double decode(const FloatFormat *format, Bits bits) {
    if (format->specials == NAN_IS_MINUS_ZERO && bits == sign_bit(format))
        return NAN;
    Bits mantissa = bits & low_ones(format->mantissa_bits);
    int exponent = (int)((bits & ~sign_bit(format)) >>
                         (format->mantissa_bits + (format->specials == IEEE_EXPLICIT_ONE)));
    double value = 0;
    if (((Bits)exponent << format->mantissa_bits | mantissa) > largest_magnitude(format))
        value = mantissa || format->specials == ONLY_POWERS ? NAN : INFINITY;
    else if (exponent || format->specials == ONLY_POWERS)
        value = ldexp((double)(mantissa | (Bits)1 << format->mantissa_bits),
                      exponent - format->bias - format->mantissa_bits);
    else
        value = ldexp((double)mantissa, least_exponent(format) - format->mantissa_bits);
    return bits & sign_bit(format) ? -value : value;
}

static Bits load(const FloatFormat *format, const uint8_t *bytes) {
    Bits bits = 0;
    for (int i = 0; i * 8 < format->width; i++)
        bits |= (Bits)bytes[i] << i * 8;
    return bits;
}

void float_from_double(const FloatFormat *format, double value, uint8_t *bits) {
    Bits encoded = encode(format, value);
    for (int i = 0; i * 8 < format->width; i++)
        bits[i] = (uint8_t)(encoded >> i * 8);
}

double float_to_double(const FloatFormat *format, const uint8_t *bits) {
    return decode(format, load(format, bits));
}

/* Gives all the digits of a positive number, and returns how many bits they take as an integer. */
static int expand(double value, Decimal *decimal) {
    int exponent = 0;
    uint64_t mantissa = (uint64_t)ldexp(frexp(value, &exponent), DBL_MANT_DIG);
    exponent += __builtin_ctzll(mantissa) - DBL_MANT_DIG;
    mantissa >>= __builtin_ctzll(mantissa);
    Natural number;
    number.limbs[0] = (uint32_t)mantissa;
    number.limbs[1] = (uint32_t)(mantissa >> 32);
    number.count = number.limbs[1] ? 2 : 1;
    for (int i = 0; i < abs(exponent); i++)
        natural_multiply_add(&number, exponent > 0 ? 2 : 5, 0);
    int bit_count = natural_bit_count(&number);
    char *end = decimal->digits + MOST_DIGITS;
    const char *first = natural_to_digits(&number, end);
    decimal->count = (int)(end - first);
    decimal->exponent = exponent < 0 ? exponent : 0;
    memmove(decimal->digits, first, (size_t)decimal->count);
    return bit_count;
}

static void keep_digits(Decimal *decimal, int count) {
    decimal->exponent += decimal->count - count;
    decimal->count = count;
}

static void drop_trailing(Decimal *decimal, char digit) {
    while (decimal->count && decimal->digits[decimal->count - 1] == digit)
        keep_digits(decimal, decimal->count - 1);
}

/* Rounds as LLVM does: it cuts off the digits that an estimate from the bit count allows (196/59
 * bits to a digit), and rounds half up what remains. Says whether nothing was lost. */
static bool round_to_precision(double value, int precision, Decimal *decimal) {
    int spare_bits = expand(value, decimal) - (precision * 196 + 58) / 59;
    int kept = decimal->count - (spare_bits > 0 ? spare_bits * 59 / 196 : 0);
    drop_trailing(decimal, '0');
    bool is_exact = decimal->count <= precision;
    if (kept < decimal->count)
        keep_digits(decimal, kept);
    if (decimal->count > precision) {
        bool rounds_up = decimal->digits[precision] >= '5';
        keep_digits(decimal, precision);
        if (rounds_up) {
            drop_trailing(decimal, '9');
            if (!decimal->count)
                decimal->digits[decimal->count++] = '0';
            decimal->digits[decimal->count - 1]++;
        }
    }
    drop_trailing(decimal, '0');
    return is_exact;
}

static void put_zeros(Buffer *out, int64_t count) {
    for (; count > 0; count--)
        buffer_putc(out, '0');
}

/* As `1.500000e+00` if short, and otherwise as `1.5E+0`. */
static void put_scientific(Buffer *out, const Decimal *decimal, bool is_short) {
    int64_t exponent = decimal->exponent + decimal->count - 1;
    buffer_append(out, (char[]){decimal->digits[0], '.'}, 2);
    buffer_append(out, decimal->digits + 1, (size_t)decimal->count - 1);
    put_zeros(out, (is_short ? SHORT_PRECISION : 1) - (decimal->count - 1));
    buffer_append(out, (char[]){is_short ? 'e' : 'E', exponent < 0 ? '-' : '+'}, 2);
    put_zeros(out, is_short && llabs(exponent) < 10);
    buffer_put_integer(out, llabs(exponent));
}

/* False for a number that would have no point, and so would read as an integer. */
static bool put_full_precision(Buffer *out, const Decimal *decimal, int precision) {
    int64_t whole = decimal->exponent + decimal->count;
    if (decimal->exponent > MOST_PADDING || whole > precision || 1 - whole > MOST_PADDING) {
        put_scientific(out, decimal, false);
        return true;
    }
    if (decimal->exponent >= 0)
        return false;
    size_t before_point = whole > 0 ? (size_t)whole : 0;
    buffer_append(out, decimal->digits, before_point);
    buffer_puts(out, before_point ? "." : "0.");
    put_zeros(out, -whole);
    buffer_append(out, decimal->digits + before_point, (size_t)decimal->count - before_point);
    return true;
}

static bool reads_back(const FloatFormat *format, Decimal *decimal, double value) {
    return encode(format, decimal_to_double(decimal)) == encode(format, value);
}

/* Takes a value that is not negative. False if it has to be in hexadecimal. */
static bool put_decimal(Buffer *out, const FloatFormat *format, double value) {
    if (value == 0) {
        buffer_puts(out, "0.000000e+00");
        return true;
    }
    Decimal decimal;
    if (round_to_precision(value, SHORT_PRECISION, &decimal) ||
        (format->mantissa_bits < DBL_MANT_DIG && reads_back(format, &decimal, value))) {
        put_scientific(out, &decimal, true);
        return true;
    }
    int precision = 2 + (format->mantissa_bits + 1) * 59 / 196;
    round_to_precision(value, precision, &decimal);
    return reads_back(format, &decimal, value) && put_full_precision(out, &decimal, precision);
}

void put_float(Buffer *out, const FloatFormat *format, const uint8_t *bits) {
    Bits all = load(format, bits);
    double value = decode(format, all);
    size_t start = out->length;
    if (isfinite(value) && encode(format, value) == all) {
        buffer_puts(out, signbit(value) ? "-" : "");
        if (put_decimal(out, format, fabs(value)))
            return;
    }
    buffer_truncate(out, start);
    buffer_puts(out, "0x");
    for (int shift = (format->width - 1) / 4 * 4; shift >= 0; shift -= 4) {
        if (all >> shift || !shift)
            buffer_putc(out, hex_digit((unsigned)(all >> shift)));
    }
}
