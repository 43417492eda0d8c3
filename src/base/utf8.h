/* Characters, for the text that is shown to people. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include "base/common.h"

/* The length of the well-formed UTF-8 character that `text` begins with, or 0. */
size_t utf8_decode(const char *text, size_t length, uint32_t *character);

/* The length of the character at `at` if a terminal would obey it rather than show it: the two
 * ranges of control characters, and those that turn the direction of the text. */
static inline size_t control_length(const unsigned char *at, size_t left) {
    if ((at[0] < ' ' && at[0] != '\t') || at[0] == 0x7F)
        return 1;
    if (left >= 2 && at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0)
        return 2;
    if (left < 3 || at[0] != 0xE2)
        return 0;
    bool is_override = at[1] == 0x80 && at[2] >= 0xAA && at[2] <= 0xAE;
    bool is_isolate = at[1] == 0x81 && at[2] >= 0xA6 && at[2] <= 0xA9;
    return is_override || is_isolate ? 3 : 0;
}

#endif
