#include "db/checksum.h"

#include "base/map.h"

/* Stands for NULL, which must not hash as 0 does. */
#define NULL_WORD UINT64_C(0x6E756C6C6E756C6C)

static uint64_t word_of_arg(const Arg *cell) {
    if (cell->kind == ARG_INTEGER)
        return (uint64_t)cell->as.integer;
    return cell->kind == ARG_TEXT ? hash_bytes(cell->as.text, cell->length) : NULL_WORD;
}

uint64_t checksum_seed(const char *table) {
    return hash_combine(0, hash_bytes(table, strlen(table)));
}

uint64_t checksum_row(uint64_t seed, const Arg *cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        seed = hash_combine(seed, word_of_arg(&cells[i]));
    return seed;
}

uint64_t checksum_rows(const char *table, const Rows *rows) {
    uint64_t seed = checksum_seed(table);
    uint64_t sum = 0;
    for (size_t row = 0, count = rows_count(rows); row < count; row++)
        sum += checksum_row(seed, rows_at(rows, row), rows->width);
    return sum;
}

int checksum_cell(sqlite3_value *value, Arg *cell) {
    int type = sqlite3_value_type(value);
    if (type == SQLITE_INTEGER || type == SQLITE_NULL) {
        *cell = type == SQLITE_NULL ? NULL_ARG : arg_integer(sqlite3_value_int64(value));
        return IRDB_OK;
    }
    const char *text = (const char *)sqlite3_value_text(value);
    *cell = arg_bytes(text, (size_t)sqlite3_value_bytes(value));
    return text ? IRDB_OK : IRDB_NOMEM;
}

static void add_row(sqlite3_context *call, int argc, sqlite3_value **argv) {
    uint64_t *sum = sqlite3_aggregate_context(call, sizeof *sum);
    uint64_t hash = 0;
    for (int i = 0; sum && i < argc; i++) {
        Arg cell;
        sum = checksum_cell(argv[i], &cell) == IRDB_OK ? sum : NULL;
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
