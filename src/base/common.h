/* What every file of the library needs: status codes, and a few macros and one-liners. */
#ifndef BASE_COMMON_H
#define BASE_COMMON_H

#include "irdb.h"
#include <string.h>
#include <strings.h>

/* The build asks for POSIX.1-2008. This is from the edition of 2024, and older than that in every
 * C library. */
#ifndef _GNU_SOURCE
void *memmem(const void *text, size_t length, const void *part, size_t part_length);
#endif

/* Returns from the calling function if `call` gives a status other than IRDB_OK. A function that
 * owns a resource keeps the resource in a short wrapper, and its TRYs in a helper. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        int try_status = (call);                                                                   \
        if (try_status != IRDB_OK)                                                                 \
            return try_status;                                                                     \
    } while (0)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define PRINTF_LIKE(format_index, first_argument)                                                  \
    __attribute__((format(printf, format_index, first_argument)))

static inline bool starts_with(const char *text, const char *prefix) {
    return !strncmp(text, prefix, strlen(prefix));
}

/* The last `byte` from `begin` up to `end`, or NULL. */
static inline const char *find_last(const char *begin, const char *end, char byte) {
    while (end > begin) {
        if (*--end == byte)
            return end;
    }
    return NULL;
}

/* -1, 0 or 1, as qsort() wants. */
static inline int compare_integers(int64_t left, int64_t right) {
    return (left > right) - (left < right);
}

/* The greatest common divisor, which is never negative. Neither number may be INT64_MIN. */
static inline int64_t common_divisor(int64_t first, int64_t second) {
    if (second)
        return common_divisor(second, first % second);
    return first < 0 ? -first : first;
}

#endif
