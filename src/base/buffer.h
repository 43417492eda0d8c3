/* Growable bytes, for text and for arrays. A zeroed Buffer is empty and ready.
 *
 * A failed allocation is sticky: later appends do nothing, and buffer_status() reports it, so a
 * run of appends needs one check at its end. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/common.h"

#include <stdarg.h>
#include <string.h>

typedef struct Buffer {
    char *data; /* NUL-terminated, or NULL before the first append */
    size_t length, capacity;
    bool failed;
} Buffer;

/* Makes room for `extra` more bytes and a NUL. */
bool buffer_reserve(Buffer *buffer, size_t extra);

/* The same for a buffer that outlives the call: a failure leaves it as it was, and usable. */
static inline bool buffer_try_reserve(Buffer *buffer, size_t extra) {
    bool is_reserved = buffer_reserve(buffer, extra);
    buffer->failed = false;
    return is_reserved;
}

static inline void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    if (length >= buffer->capacity - buffer->length && !buffer_reserve(buffer, length))
        return;
    if (length)
        memcpy(buffer->data + buffer->length, bytes, length);
    buffer->length += length;
    buffer->data[buffer->length] = '\0';
}

static inline void buffer_puts(Buffer *buffer, const char *string) {
    buffer_append(buffer, string, strlen(string));
}

static inline void buffer_putc(Buffer *buffer, char byte) {
    buffer_append(buffer, &byte, 1);
}

void buffer_put_integer(Buffer *buffer, int64_t number);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* An irdb_write_fn whose context is a Buffer. */
int buffer_write(void *buffer, const char *bytes, size_t length);

static inline const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

static inline int buffer_status(const Buffer *buffer) {
    return buffer->failed ? IRDB_NOMEM : IRDB_OK;
}

/* Keeps the first `length` bytes. */
void buffer_truncate(Buffer *buffer, size_t length);
/* Makes it `length` copies of a byte. */
int buffer_reset(Buffer *buffer, size_t length, int byte);
void buffer_sort(Buffer *buffer, size_t item_size, int (*compare)(const void *, const void *));
/* Sorts a list of int64_t, and drops the repeats. */
void buffer_sort_ids(Buffer *ids);
void buffer_free(Buffer *buffer);

/* A Buffer as an array of `type`. */
#define BUFFER_PUSH(buffer, type, ...) buffer_append(buffer, &(type){__VA_ARGS__}, sizeof(type))
#define BUFFER_ITEMS(buffer, type) ((type *)(void *)(buffer)->data)
#define BUFFER_COUNT(buffer, type) ((buffer)->length / sizeof(type))

#endif
