#include "db/checksum.h"

#include "base/map.h"

/* Stands for NULL, which must not hash as 0 does. */
#define NULL_WORD UINT64_C(0x6E756C6C6E756C6C)

static uint64_t word_of_arg(const Arg *cell) {
    if (cell->kind == ARG_INTEGER)
        return (uint64_t)cell->as.integer;
    return cell->kind == ARG_TEXT ? hash_bytes(cell->as.text, cell->length) : NULL_WORD;
}

uint64_t checksum_rows(const char *table, const Rows *rows) {
    uint64_t seed = hash_combine(0, hash_bytes(table, strlen(table)));
    uint64_t sum = 0;
    for (size_t row = 0, count = rows_count(rows); row < count; row++) {
        uint64_t hash = seed;
        for (size_t column = 0; column < rows->width; column++)
            hash = hash_combine(hash, word_of_arg(rows_at(rows, row) + column));
        sum += hash;
    }
    return sum;
}

static void add_row(sqlite3_context *call, int argc, sqlite3_value **argv) {
    uint64_t *sum = sqlite3_aggregate_context(call, sizeof *sum);
    uint64_t hash = 0;
    for (int i = 0; sum && i < argc; i++) {
        int type = sqlite3_value_type(argv[i]);
        Arg cell = NULL_ARG;
        if (type == SQLITE_INTEGER) {
            cell = arg_integer(sqlite3_value_int64(argv[i]));
        } else if (type != SQLITE_NULL) {
            const char *text = (const char *)sqlite3_value_text(argv[i]);
            cell = arg_bytes(text, (size_t)sqlite3_value_bytes(argv[i]));
            sum = text ? sum : NULL;
        }
        hash = hash_combine(hash, word_of_arg(&cell));
    }
    if (sum)
        *sum += hash;
    else
        sqlite3_result_error_nomem(call);
}

static void finish(sqlite3_context *call) {
    const uint64_t *sum = sqlite3_aggregate_context(call, 0);
    sqlite3_result_int64(call, sum ? (sqlite3_int64)*sum : 0);
}

int checksum_register(sqlite3 *connection) {
    return sqlite3_create_function(connection, "_checksum", -1, SQLITE_UTF8 | SQLITE_DIRECTONLY,
                                   NULL, NULL, add_row, finish);
}
