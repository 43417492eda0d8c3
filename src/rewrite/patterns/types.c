/* The types of a result's ops. The rules of their descriptions give most. Where they don't, as for
 * StableHLO, a type of the same op is tried, and taken if the op's checks allow it and refuse the
 * types that are nearly it. */
#include "rewrite/patterns/result.h"

/* ---- Checks ---- */

static int resolve_nothing(Checker *checker, const Op *op, const char *attribute,
                           const Attribute *reference, Symbol *symbol) {
    (void)checker, (void)op, (void)attribute, (void)reference, (void)symbol;
    return IRDB_OK; /* the step's verifier looks symbols up */
}

typedef struct Verdict {
    Arena *arena;
    const char *fault;
} Verdict;

static int keep_first_fault(void *context, const Op *op, OpRule rule, const char *message) {
    (void)op, (void)rule;
    Verdict *verdict = context;
    if (!verdict->fault)
        verdict->fault = arena_string(verdict->arena, message);
    return verdict->fault ? IRDB_OK : IRDB_NOMEM;
}

const char *find_fault(Draft *draft, const Op *op) {
    Verdict verdict = {&draft->arena, NULL};
    draft->checker.context = draft->context;
    draft->checker.resolve = resolve_nothing;
    require(draft->context, check_op(&draft->checker, op, keep_first_fault, &verdict));
    return verdict.fault;
}

/* ---- Rules ---- */

/* The slot at `index` in a field, or -1. */
static int slot_in(const NewOp *op, const Variable *field, int index) {
    for (int i = 0; i < op->slot_count; i++) {
        if (op->fields[i] == field && index-- == 0)
            return i;
    }
    return -1;
}

/* Forwards, or for a rule of equal types backwards too. Says whether it set a type. */
static bool follow_rule(Draft *draft, const NewOp *op, int slot) {
    const Variable *field = op->fields[slot];
    const Variable *source = &op->op.name->def->variables[field->source];
    Value *value = op->slots[slot];
    int index = 0;
    while (index < slot && op->fields[slot - index - 1] == field)
        index++;
    int from = slot_in(op, source, field->is_pairwise ? index : 0);
    const Attribute *attribute =
        source->category == PROPERTY ? attribute_set_get(op->op.attributes, source->name) : NULL;
    Type *type = from >= 0 ? op->slots[from]->type : attribute ? attribute->type : NULL;
    if (value->type) {
        if (field->rule != RULE_SAME || from < 0 || type)
            return false;
        op->slots[from]->type = value->type;
        return true;
    }
    int count = rule_count(field, type, index + 1);
    if (count < 0 || index < count)
        value->type = apply_rule(draft->context, field, type, index);
    return value->type != NULL;
}

static bool follow_rules(Draft *draft) {
    bool has_learnt = false;
    for (int i = 0; i < draft->op_count; i++) {
        const NewOp *op = draft->ops[i];
        for (int slot = 0; slot < op->slot_count; slot++) {
            if (op->fields[slot] && op->fields[slot]->rule)
                has_learnt |= follow_rule(draft, op, slot);
        }
    }
    return has_learnt;
}

/* ---- Trials ---- */

/* One type for all the values of an op that lack one. */
typedef struct Trial {
    Draft *draft;
    const NewOp *op;
    Value *open[MOST_TERMS];
    int open_count;
    bool gives_truths; /* but for its result, which is i1 in that shape */
} Trial;

static bool is_number(const Value *value) {
    return value->op && !value->op->name;
}

static void assume(Trial *trial, Type *type) {
    for (int i = 0; i < trial->open_count; i++) {
        bool is_truth = type && trial->gives_truths && trial->open[i]->op == &trial->op->op;
        trial->open[i]->type = is_truth ? make_bool_like_type(trial->draft->context, type) : type;
    }
}

static bool passes(const Trial *trial) {
    return !find_fault(trial->draft, &trial->op->op);
}

static bool has_shape(const Type *type) {
    return (type->kind == TYPE_TENSOR || type->kind == TYPE_VECTOR) && type->rank >= 0;
}

typedef enum Difference { IN_ELEMENT, IN_RANK, IN_SIZE, DIFFERENCE_COUNT } Difference;

/* NULL if the type can't differ in that way. */
static Type *nearly(Draft *draft, const Type *type, Difference difference) {
    Context *context = draft->context;
    Type near = *type;
    if (difference == IN_ELEMENT) {
        const Type *element = is_shaped(type) ? type->element : type;
        bool is_wide = element->width == 64;
        near.element = type_named(context, element->kind == TYPE_FLOAT ? (is_wide ? "f32" : "f64")
                                                                       : (is_wide ? "i32" : "i64"));
        return is_shaped(type) ? make_shaped_type(context, &near) : near.element;
    }
    if (!has_shape(type))
        return NULL;
    int64_t *shape = NEW(context, &draft->arena, int64_t, type->rank + 1);
    bool has_grown = difference == IN_RANK;
    for (int i = 0; i < type->rank; i++) {
        bool grows = !has_grown && type->shape[i] != DYNAMIC_SIZE && type->shape[i] < INT64_MAX;
        shape[i] = type->shape[i] + grows;
        has_grown |= grows;
    }
    shape[type->rank] = 1;
    near.rank += difference == IN_RANK;
    near.shape = shape;
    near.scalable = NEW(context, &draft->arena, bool, type->rank + 1);
    return has_grown ? make_shaped_type(context, &near) : NULL;
}

/* Whether the op would also take a near type, for all the open values or for one. A number has the
 * type at hand, so it needs no such proof. */
static bool has_rival(Trial *trial, Type *type) {
    for (Difference difference = 0; difference < DIFFERENCE_COUNT; difference++) {
        for (int i = 0; i < trial->open_count; i++) {
            Value *value = trial->open[i];
            Type *near = is_number(value) ? NULL : nearly(trial->draft, type, difference);
            if (!near)
                continue;
            assume(trial, near);
            if (passes(trial))
                return true;
            assume(trial, type);
            value->type = nearly(trial->draft, value->type, difference);
            if (value->type && passes(trial))
                return true;
        }
    }
    return false;
}

static bool try_type(Trial *trial, Type *type) {
    for (int truths = 0; truths < 2; truths++) {
        trial->gives_truths = truths;
        assume(trial, type);
        bool is_settled = passes(trial) && !has_rival(trial, type);
        assume(trial, is_settled ? type : NULL);
        if (is_settled)
            return true;
    }
    return false;
}

/* For an op that broadcasts a number: a tensor of one element, or else the element. */
static bool try_scalars(Trial *trial, const Type *type) {
    Type scalar = {.kind = TYPE_TENSOR, .element = type->element};
    return has_shape(type) && trial->open_count == 1 && is_number(trial->open[0]) &&
           ((type->kind == TYPE_TENSOR &&
             try_type(trial, make_shaped_type(trial->draft->context, &scalar))) ||
            try_type(trial, type->element));
}

static bool settle_by_trial(Draft *draft, const NewOp *op) {
    Trial trial = {.draft = draft, .op = op};
    const Type *known = NULL;
    bool types_differ = false;
    for (int i = 0; i < op->slot_count; i++) {
        const Type *type = op->slots[i]->type;
        if (!type)
            trial.open[trial.open_count++] = op->slots[i];
        types_differ |= type && known && type != known;
        known = type ? type : known;
    }
    /* With no fields, no check would tell the right type from a wrong one. */
    if (!trial.open_count || (types_differ && !op->fields[0]))
        return false;
    for (int i = op->slot_count - 1; i >= 0; i--) {
        Type *type = op->slots[i]->type;
        if (type && (try_type(&trial, type) || try_scalars(&trial, type)))
            return true;
    }
    return false;
}

void settle_types(Draft *draft) {
    for (bool has_learnt = true; has_learnt;) {
        has_learnt = follow_rules(draft);
        for (int i = draft->op_count - 1; i >= 0 && !has_learnt; i--)
            has_learnt = draft->ops[i]->op.name && settle_by_trial(draft, draft->ops[i]);
    }
}
