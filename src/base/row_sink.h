/* Results as rows. Whatever lists something gives its rows to a sink: the caller's function, or one
 * that makes text of them. */
#ifndef BASE_ROW_SINK_H
#define BASE_ROW_SINK_H

#include "base/common.h"

/* `row` is called as for irdb_sql(), but it returns a status, and has reported any failure. */
typedef struct RowSink {
    irdb_row_fn *row;
    void *context;
} RowSink;

/* Gives one row, or the header if `values` is NULL. `names` is an array. */
#define SINK_ROW(sink, names, values) (sink).row((sink).context, COUNT_OF(names), names, values)

#define NULL_VALUE ((irdb_value){.type = IRDB_NULL})

static inline irdb_value integer_value(int64_t integer) {
    return (irdb_value){IRDB_INTEGER, .integer = integer};
}

/* NULL for 0. */
static inline irdb_value id_value(int64_t id) {
    return id ? integer_value(id) : NULL_VALUE;
}

/* A NUL must follow the bytes. */
static inline irdb_value bytes_value(const char *text, size_t length) {
    return (irdb_value){IRDB_TEXT, .bytes = text, .length = length};
}

/* NULL for a null pointer. */
static inline irdb_value text_value(const char *text) {
    return text ? bytes_value(text, strlen(text)) : NULL_VALUE;
}

/* "" for anything but text. */
static inline const char *value_text(const irdb_value *value) {
    return value->type == IRDB_TEXT ? value->bytes : "";
}

#endif
