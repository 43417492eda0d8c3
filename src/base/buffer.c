#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 128 };

/* Leaves no room, so that every later append comes back to buffer_reserve() and is refused. */
static bool fail(Buffer *buffer) {
    buffer->failed = true;
    buffer->capacity = buffer->length;
    return false;
}

bool buffer_reserve(Buffer *buffer, size_t extra) {
    if (buffer->failed || extra > SIZE_MAX / 4 - buffer->length)
        return fail(buffer);
    size_t needed = buffer->length + extra + 1;
    if (needed <= buffer->capacity)
        return true;
    size_t capacity = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
    if (capacity < needed)
        capacity = needed;
    char *data = realloc(buffer->data, capacity);
    if (!data)
        return fail(buffer);
    data[buffer->length] = '\0';
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void buffer_put_integer(Buffer *buffer, int64_t number) {
    char digits[sizeof "-9223372036854775808"];
    char *end = digits + sizeof digits;
    char *first = end;
    uint64_t magnitude = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do {
        *--first = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude);
    if (number < 0)
        *--first = '-';
    buffer_append(buffer, first, (size_t)(end - first));
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length < 0) {
        fail(buffer);
    } else if (buffer_reserve(buffer, (size_t)length)) {
        vsnprintf(buffer->data + buffer->length, (size_t)length + 1, format, arguments);
        buffer->length += (size_t)length;
    }
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

int buffer_write(void *buffer, const char *bytes, size_t length) {
    buffer_append(buffer, bytes, length);
    return buffer_status(buffer);
}

void buffer_truncate(Buffer *buffer, size_t length) {
    if (length >= buffer->length)
        return;
    buffer->length = length;
    buffer->data[length] = '\0';
    if (buffer->failed)
        fail(buffer);
}

int buffer_reset(Buffer *buffer, size_t length, int byte) {
    buffer_truncate(buffer, 0);
    if (!buffer_reserve(buffer, length))
        return IRDB_NOMEM;
    memset(buffer->data, byte, length);
    buffer->length = length;
    buffer->data[length] = '\0';
    return IRDB_OK;
}

void buffer_sort(Buffer *buffer, size_t item_size, int (*compare)(const void *, const void *)) {
    if (buffer->length)
        qsort(buffer->data, buffer->length / item_size, item_size, compare);
}

static int compare_ids(const void *left, const void *right) {
    return compare_integers(*(const int64_t *)left, *(const int64_t *)right);
}

void buffer_sort_ids(Buffer *ids) {
    int64_t *items = BUFFER_ITEMS(ids, int64_t);
    size_t count = BUFFER_COUNT(ids, int64_t);
    size_t kept = count > 0;
    while (kept < count && items[kept - 1] < items[kept])
        kept++;
    if (kept == count)
        return;
    buffer_sort(ids, sizeof *items, compare_ids);
    kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (items[i] != items[kept - 1])
            items[kept++] = items[i];
    }
    buffer_truncate(ids, kept * sizeof *items);
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
