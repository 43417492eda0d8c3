/* Integers and floats of every width, between text and bits.
 *
 * The bits of a number are number_size() bytes, least significant first, with those above the
 * type's width clear. */
#ifndef MODEL_NUMBER_H
#define MODEL_NUMBER_H

#include "base/limits.h"
#include "model/attribute.h"

/* A natural number, with room for the sign bit and the carry of the largest constant. */
typedef struct Natural {
    int count; /* of limbs, the last of which is not 0 */
    uint32_t limbs[LIMIT_INTEGER_BITS / 32 + 3];
} Natural;

/* The result must fit. */
void natural_multiply_add(Natural *number, uint32_t factor, uint32_t addend);
int natural_bit_count(const Natural *number);
/* Writes the decimal digits just before `end`, and returns the first. Leaves the number 0. */
char *natural_to_digits(Natural *number, char *end);

size_t number_size(const Type *type);

typedef enum IntegerFit { INTEGER_FITS, INTEGER_OUT_OF_RANGE, INTEGER_PAST_LIMIT } IntegerFit;

/* From a decimal or `0x` literal. For a float type, the literal gives the bits. */
IntegerFit integer_from_literal(const Type *type, const char *literal, size_t length,
                                bool is_negative, uint8_t *bits);
/* Gives the low 64 bits of the value as it is printed, and says whether that is all of it. */
bool integer_to_int64(const Type *type, const uint8_t *bits, int64_t *value);
/* Appends an integer or a float as MLIR does, without its type. */
void put_number(Buffer *out, const Type *type, const uint8_t *bits);

/* float.c */

/* NULL if no float type has this name. */
const FloatFormat *find_float_format(const char *name, size_t length);
int float_width(const FloatFormat *format);
/* Reads a literal such as `1.5e-3`, whatever the locale. */
double double_from_literal(const char *literal, size_t length);
/* Both round to nearest. */
void float_from_double(const FloatFormat *format, double value, uint8_t *bits);
double float_to_double(const FloatFormat *format, const uint8_t *bits);
void put_float(Buffer *out, const FloatFormat *format, const uint8_t *bits);

#endif
