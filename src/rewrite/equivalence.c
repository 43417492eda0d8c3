#include "rewrite/equivalence.h"

#include "sql/rewrite/equivalence.sql.h"

/* An operand of `op`, which is `root` or in it, as a number that is the same for the corresponding
 * operand of an equivalent op: a value of its own goes by where it is in `root`. */
static uint64_t operand_key(const Snapshot *snapshot, int32_t root, int32_t op, int32_t idx) {
    int32_t index = snapshot_operands(snapshot, op)[idx];
    const SnapValue *value = &snapshot->values[index];
    if (op == root || value->op < root || value->op >= snapshot->ops[root].end)
        return (uint64_t)index;
    return (uint64_t)(value->op - root + 1) << 32 | (uint32_t)value->position;
}

/* As in MLIR, only the outermost op may have its operands swapped. */
static bool may_commute(const Snapshot *snapshot, int32_t root, int32_t op) {
    return op == root && has_trait(snapshot->ops[op].name, TRAIT_COMMUTATIVE) &&
           snapshot->ops[op].operand_count == 2;
}

/* The same, with the operands of a commutative op in a fixed order. */
static uint64_t ordered_key(const Snapshot *snapshot, int32_t root, int32_t op, int32_t idx) {
    const int32_t *operands = snapshot_operands(snapshot, op);
    bool is_swapped = may_commute(snapshot, root, op) && operands[0] > operands[1];
    return operand_key(snapshot, root, op, is_swapped ? 1 - idx : idx);
}

int equivalence_hash(Snapshot *snapshot, int32_t op, uint64_t *hash) {
    *hash = 0;
    for (int32_t nested = op; nested < snapshot->ops[op].end; nested++) {
        const SnapOp *found = &snapshot->ops[nested];
        TRY(snapshot_read_arguments(snapshot, nested));
        *hash = hash_combine(hash_combine(*hash, (uintptr_t)found->name), (uint64_t)found->attrs);
        for (int32_t i = 0; i < found->result_count; i++)
            *hash = hash_combine(*hash, (uint64_t)snapshot->values[found->first_result + i].type);
        for (int32_t i = 0; i < found->operand_count; i++)
            *hash = hash_combine(*hash, ordered_key(snapshot, op, nested, i));
    }
    return IRDB_OK;
}

/* Compares the ops at one offset in `a` and in `b`. */
static bool correspond(const Snapshot *snapshot, int32_t a, int32_t b, int32_t offset) {
    const SnapOp *left = &snapshot->ops[a + offset];
    const SnapOp *right = &snapshot->ops[b + offset];
    if (left->name != right->name || left->attrs != right->attrs ||
        left->end - a != right->end - b || left->operand_count != right->operand_count ||
        left->result_count != right->result_count)
        return false;
    for (int32_t i = 0; i < left->result_count; i++)
        if (snapshot->values[left->first_result + i].type !=
            snapshot->values[right->first_result + i].type)
            return false;
    for (int32_t i = 0; i < left->operand_count; i++)
        if (ordered_key(snapshot, a, a + offset, i) != ordered_key(snapshot, b, b + offset, i))
            return false;
    return true;
}

static int compare_skeletons(Db *db, int64_t a, int64_t b, bool *is_same) {
    Buffer left = {0};
    Buffer right = {0};
    int status = db_ids(db, &SQL_SKELETON, ARGS(a), &left);
    if (status == IRDB_OK)
        status = db_ids(db, &SQL_SKELETON, ARGS(b), &right);
    *is_same = left.length == right.length &&
               !memcmp(buffer_text(&left), buffer_text(&right), left.length);
    buffer_free(&left);
    buffer_free(&right);
    return status;
}

int equivalence_check(const Snapshot *snapshot, int32_t a, int32_t b, bool *is_equivalent) {
    int32_t size = snapshot->ops[a].end - a;
    *is_equivalent = true;
    for (int32_t offset = 0; offset < size && *is_equivalent; offset++)
        *is_equivalent = correspond(snapshot, a, b, offset);
    int64_t is_elided = false;
    if (*is_equivalent && (size > 1 || !snapshot->ops[a].operand_count))
        TRY(db_integer(&snapshot->ir->db, &SQL_HAS_ELIDED_DATA, ARGS(snapshot->ops[a].id),
                       &is_elided));
    *is_equivalent &= !is_elided;
    if (!*is_equivalent || size == 1)
        return IRDB_OK;
    return compare_skeletons(&snapshot->ir->db, snapshot->ops[a].id, snapshot->ops[b].id,
                             is_equivalent);
}
