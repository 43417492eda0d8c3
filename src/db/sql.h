/* SQL that is built into the library, and the arguments that it is run with.
 *
 * A file sql/FOLDER/FILE.sql is a list of sections, each headed `-- name: name(a, b)` and holding
 * one or more statements that use :a and :b. Including "sql/FOLDER/FILE.sql.h" defines SQL_NAME
 * for each, to be run as in `db_run(db, &SQL_NAME, ARGS(a, b))`.
 *
 * Writes that run often say OR FAIL. A failure takes back the whole step anyway, and this spares
 * SQLite a copy of each page for taking back the one statement. */
#ifndef DB_SQL_H
#define DB_SQL_H

#include "base/common.h"

typedef struct Sql {
    const char *name;       /* for messages */
    const char *parameters; /* "a, b": the order of the arguments */
    const char *text;
} Sql;

typedef enum ArgKind { ARG_NULL, ARG_INTEGER, ARG_REAL, ARG_TEXT, ARG_ROWS } ArgKind;

typedef struct Rows Rows;

/* Text and rows are borrowed until the statement ends. */
typedef struct Arg {
    ArgKind kind;
    uint32_t length; /* of text */
    union {
        int64_t integer;
        double real;
        const char *text;
        const Rows *rows; /* see db/rows.h */
    } as;
} Arg;

typedef struct Args {
    const Arg *items;
    size_t count;
} Args;

#define NULL_ARG ((Arg){ARG_NULL, 0, {0}})

static inline Arg arg_integer(int64_t integer) {
    return (Arg){ARG_INTEGER, 0, {.integer = integer}};
}

/* NULL for 0. */
static inline Arg arg_id(int64_t id) {
    return (Arg){id ? ARG_INTEGER : ARG_NULL, 0, {.integer = id}};
}

static inline Arg arg_real(double real) {
    return (Arg){ARG_REAL, 0, {.real = real}};
}

/* A length past 32 bits stays too long for SQLite, which then refuses it. */
static inline Arg arg_bytes(const char *text, size_t length) {
    return (Arg){text ? ARG_TEXT : ARG_NULL,
                 length > UINT32_MAX ? UINT32_MAX : (uint32_t)length,
                 {.text = text}};
}

/* NULL for a null pointer. */
Arg arg_text(const char *text);

static inline Arg arg_rows(const Rows *rows) {
    return (Arg){ARG_ROWS, 0, {.rows = rows}};
}

static inline Arg arg_itself(Arg arg) {
    return arg;
}

/* ARGS() takes up to ten integers, doubles, strings, Rows pointers or Args. */
// clang-format off
#define ARG(x) _Generic((x), \
    Arg: arg_itself, double: arg_real, char *: arg_text, const char *: arg_text, \
    Rows *: arg_rows, const Rows *: arg_rows, default: arg_integer)(x)
#define ARGS_1(a) ARG(a)
#define ARGS_2(a, ...) ARG(a), ARGS_1(__VA_ARGS__)
#define ARGS_3(a, ...) ARG(a), ARGS_2(__VA_ARGS__)
#define ARGS_4(a, ...) ARG(a), ARGS_3(__VA_ARGS__)
#define ARGS_5(a, ...) ARG(a), ARGS_4(__VA_ARGS__)
#define ARGS_6(a, ...) ARG(a), ARGS_5(__VA_ARGS__)
#define ARGS_7(a, ...) ARG(a), ARGS_6(__VA_ARGS__)
#define ARGS_8(a, ...) ARG(a), ARGS_7(__VA_ARGS__)
#define ARGS_9(a, ...) ARG(a), ARGS_8(__VA_ARGS__)
#define ARGS_10(a, ...) ARG(a), ARGS_9(__VA_ARGS__)
#define ARGS_COUNT(a, b, c, d, e, f, g, h, i, j, count, ...) count
#define ARGS_PASTE(count, ...) ((Args){(const Arg[]){ARGS_##count(__VA_ARGS__)}, count})
#define ARGS_EXPAND(count, ...) ARGS_PASTE(count, __VA_ARGS__)
#define ARGS(...) ARGS_EXPAND(ARGS_COUNT(__VA_ARGS__, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0), __VA_ARGS__)
// clang-format on
#define NO_ARGS ((Args){NULL, 0})

#endif
