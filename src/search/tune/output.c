/* Finding the measure in what a command printed. */
#include "search/tune/private.h"

#include "model/number.h"
#include "model/text.h"

#include <math.h>

static const char DIGITS[] = "0123456789";
static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

static bool is_in_word(char byte) {
    return byte && (strchr(DIGITS, byte) || strchr(LETTERS, byte) || strchr("_.+-", byte));
}

/* The end of the decimal number that the text begins with, less any sign; or else `text`. */
static const char *skip_number(const char *text) {
    const char *end = text + strspn(text, DIGITS);
    if (*end == '.' && is_digit(end[1]))
        end += 1 + strspn(end + 1, DIGITS);
    if (end == text || (*end != 'e' && *end != 'E'))
        return end;
    const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');
    return is_digit(*exponent) ? exponent + strspn(exponent, DIGITS) : end;
}

/* The length of the number in a word such as `-1.5e3`, `12ms` or `nan`. `f32` and `8x8` have none.
 */
static size_t read_number(const char *word, const char *end, double *number) {
    const char *digits = word + (*word == '-' || *word == '+');
    if (end - digits == 3 &&
        (!sqlite3_strnicmp(digits, "nan", 3) || !sqlite3_strnicmp(digits, "inf", 3))) {
        *number = NAN;
        return (size_t)(end - word);
    }
    const char *unit = skip_number(digits);
    const char *rest = unit + strspn(unit, LETTERS);
    if (unit == digits || rest + (*rest == '.') != end)
        return 0;
    *number = double_from_literal(digits, (size_t)(unit - digits)) * (*word == '-' ? -1 : 1);
    return (size_t)(unit - word);
}

bool output_take_measure(Buffer *printed, double *measure) {
    char *text = printed->data;
    size_t end = printed->length;
    while (end && strchr(" \t\r\n", text[end - 1]))
        end--;
    size_t at = end;
    while (at && text[at - 1] != '\n')
        at--;
    size_t start = 0;
    size_t length = 0;
    while (at < end) {
        size_t after = at;
        while (is_in_word(text[after]))
            after++;
        size_t found = after > at ? read_number(text + at, text + after, measure) : 0;
        if (found && length)
            return false;
        if (found) {
            start = at;
            length = found;
        }
        at = after + 1;
    }
    if (!length)
        return false;
    /* The spaces that pad a number go with it. */
    for (; start && text[start - 1] == ' '; start--)
        length++;
    memmove(text + start, text + start + length, printed->length - start - length);
    buffer_truncate(printed, printed->length - length);
    return true;
}
