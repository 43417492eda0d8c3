#include "rewrite/rewrites.h"

#include "db/rows.h"
#include "db/scan.h"
#include "sql/rewrite/rewrites.sql.h"

static int add_target(void *targets, sqlite3_value **row) {
    size_t position = BUFFER_COUNT((Buffer *)targets, Target);
    BUFFER_PUSH(targets, Target, sqlite3_value_int64(row[0]), sqlite3_value_int64(row[1]),
                sqlite3_value_int64(row[2]), position);
    return buffer_status(targets);
}

int targets_read(Ir *ir, const int64_t *ops, size_t count, Buffer *targets) {
    const Buffer list = {.data = (char *)ops, .length = count * sizeof *ops};
    TRY(db_widen_cache(&ir->db));
    return db_scan(&ir->db, &SQL_EXTENTS, ARGS(INTEGER_ROWS(&list, 1)), add_target, targets);
}

static int compare_text_order(const void *left, const void *right) {
    return compare_integers(((const Target *)left)->pre, ((const Target *)right)->pre);
}

void targets_sort(Buffer *targets) {
    buffer_sort(targets, sizeof(Target), compare_text_order);
}

size_t targets_nest(const Buffer *targets, size_t first) {
    const Target *items = BUFFER_ITEMS(targets, Target);
    size_t end = first + 1;
    while (end < BUFFER_COUNT(targets, Target) && items[end].pre < items[first].post)
        end++;
    return end - first;
}

int targets_outermost(const Buffer *targets, Buffer *outermost) {
    for (size_t i = 0; i < BUFFER_COUNT(targets, Target); i += targets_nest(targets, i))
        buffer_append(outermost, BUFFER_ITEMS(targets, Target) + i, sizeof(Target));
    return buffer_status(outermost);
}
