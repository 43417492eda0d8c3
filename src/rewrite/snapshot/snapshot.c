#include "rewrite/snapshot/fetch.h"

#include "sql/rewrite/snapshot/snapshot.sql.h"

enum { ANY_EFFECT = EFFECT_READS | EFFECT_ALLOCATES | EFFECT_WRITES | EFFECT_LASTS };

static uint8_t effects_of(const OpDef *def) {
    static const struct {
        const char *name;
        uint8_t effects;
    } EFFECTS[] = {
        {"none", 0},
        {"none_if_pure", 0},
        {"read", EFFECT_READS},
        {"plain_read", EFFECT_READS},
        {"allocate", EFFECT_ALLOCATES},
        {"copy", EFFECT_READS | EFFECT_ALLOCATES | EFFECT_WRITES},
        {"free", EFFECT_LASTS},
    };
    for (size_t i = 0; def && def->effects && i < COUNT_OF(EFFECTS); i++)
        if (!strcmp(EFFECTS[i].name, def->effects))
            return EFFECTS[i].effects;
    return ANY_EFFECT;
}

static int find_own_effects(Snapshot *snapshot, SnapOp *op, Spelling *spelling) {
    Db *db = &snapshot->ir->db;
    const OpDef *def = op->name->def;
    const char *effects = def && def->effects ? def->effects : "";
    bool needs_memref = has_trait(op->name, TRAIT_ON_MEMREFS);
    bool may_have_any = !strcmp(effects, "plain_read") || !strcmp(effects, "none_if_pure");
    int64_t has_effects = true;
    int64_t has_any = false;
    if (needs_memref)
        TRY(db_integer(db, &SQL_TAKES_MEMREF, ARGS(op->id), &has_effects));
    if (may_have_any)
        TRY(db_integer(db, &SQL_HAS_ANY_EFFECT, ARGS(op->id), &has_any));
    op->own_effects = has_effects ? effects_of(def) : 0;
    op->own_effects |= has_any ? ANY_EFFECT : 0;
    spelling->settles_effects = !needs_memref && !may_have_any;
    spelling->effects = op->own_effects;
    return IRDB_OK;
}

static int name_op(Snapshot *snapshot, SnapOp *op) {
    Spelling *spelling = op->spelling;
    if (!spelling->name) {
        OpName *name;
        TRY(op_name_intern(snapshot->ir->context, spelling->text, spelling->length, &name));
        spelling->name = name;
    }
    op->name = spelling->name;
    op->own_effects = spelling->effects;
    return spelling->settles_effects ? IRDB_OK : find_own_effects(snapshot, op, spelling);
}

int snapshot_complete(Snapshot *snapshot, Ir *ir) {
    snapshot->ir = ir;
    for (int32_t i = 0; i < snapshot->op_count; i++)
        TRY(name_op(snapshot, &snapshot->ops[i]));
    for (int32_t i = snapshot->op_count - 1; i > 0; i--) {
        SnapOp *op = &snapshot->ops[i];
        SnapOp *parent = &snapshot->ops[op->parent];
        op->effects |= op->own_effects;
        if (may_have_trait(parent->name, TRAIT_RECURSIVE))
            parent->effects |= op->effects;
    }
    return IRDB_OK;
}

int snapshot_read_arguments(Snapshot *snapshot, int32_t op) {
    bool holds_ops = snapshot->ops[op].end > op + 1;
    return holds_ops ? fetch_arguments(&snapshot->ir->db, snapshot, op) : IRDB_OK;
}

void snapshot_free(Snapshot *snapshot) {
    buffer_free(&snapshot->op_buffer);
    buffer_free(&snapshot->value_buffer);
    buffer_free(&snapshot->operand_buffer);
    buffer_free(&snapshot->nearby);
    idmap_free(&snapshot->far);
}

bool snapshot_is_terminator(const Snapshot *snapshot, int32_t op) {
    const SnapOp *found = &snapshot->ops[op];
    return has_trait(found->name, TRAIT_TERMINATOR) ||
           (may_have_trait(found->name, TRAIT_TERMINATOR) &&
            (found->end == snapshot->op_count || snapshot->ops[found->end].block != found->block));
}

bool snapshot_is_dead(const Snapshot *snapshot, int32_t op) {
    const SnapOp *found = &snapshot->ops[op];
    if ((found->effects & EFFECT_LASTS) || snapshot_is_terminator(snapshot, op))
        return false;
    for (int32_t i = 0; i < found->result_count; i++)
        if (snapshot->values[found->first_result + i].use_count)
            return false;
    return true;
}
