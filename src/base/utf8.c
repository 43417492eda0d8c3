#include "base/utf8.h"

size_t utf8_decode(const char *text, size_t length, uint32_t *character) {
    static const uint32_t LOWEST[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char first = (unsigned char)text[0];
    *character = first;
    if (first < 0x80)
        return 1;
    size_t size = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
    if (first < 0xC0 || first >= 0xF8 || size > length)
        return 0;
    *character &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if (((unsigned char)text[i] & 0xC0) != 0x80)
            return 0;
        *character = *character << 6 | ((unsigned char)text[i] & 0x3FU);
    }
    bool is_surrogate = *character >= 0xD800 && *character < 0xE000;
    return *character < LOWEST[size] || *character > 0x10FFFF || is_surrogate ? 0 : size;
}
