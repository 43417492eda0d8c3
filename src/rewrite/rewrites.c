#include "rewrite/rewrites.h"

#include "sql/rewrite/rewrites.sql.h"

int targets_read(Ir *ir, const int64_t *ops, size_t count, Buffer *targets) {
    TRY(db_script(&ir->db, SQL_WIDEN_CACHE.text));
    for (size_t i = 0; i < count; i++) {
        int64_t labels[2];
        TRY(db_integers(&ir->db, &SQL_EXTENT, ARGS(ops[i]), labels, 2));
        BUFFER_PUSH(targets, Target, ops[i], labels[0], labels[1], i);
    }
    return buffer_status(targets);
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
