/* Each op is checked against its description. Dominance and isolation need no check, as the cuts
 * keep them. */
#include "search/reduce/candidate.h"

#include <stdlib.h>

typedef struct Making {
    Candidate *candidate;
    const Op *root;
    const Candidate *base;
    const Cut *cut;
    const IdMap *faults;
    IdMap *new_faults;
} Making;

static void measure(Candidate *candidate) {
    int64_t *size = candidate->size;
    FOR_EACH_OP (op, candidate->draft.tree.root) {
        const AttributeSet *defaults = op->name->def ? op->name->def->defaults : NULL;
        size[SIZE_OPS]++;
        size[SIZE_EDGES] += op->successor_count;
        size[SIZE_VALUES] += op->operand_count + op->result_count;
        for (int i = 0; op->attributes && i < op->attributes->count; i++) {
            const NamedAttribute *entry = &op->attributes->entries[i];
            size[SIZE_ATTRIBUTES] += attribute_set_get(defaults, entry->name) != entry->value;
        }
        FOR_EACH_BLOCK (block, op) {
            size[SIZE_BLOCKS]++;
            size[SIZE_VALUES] += block->argument_count;
        }
    }
}

static bool is_smaller(const Candidate *candidate, const Candidate *base) {
    for (int i = 0; i < SIZE_COUNT; i++)
        if (candidate->size[i] != base->size[i])
            return candidate->size[i] < base->size[i];
    return false;
}

/* An op that a cut has made has the id 0. */
static int64_t fault_key(const Op *op, OpRule rule) {
    return op->id * OP_RULE_COUNT + rule + 1;
}

static int judge_fault(void *context, const Op *op, OpRule rule, const char *message) {
    (void)message;
    const Making *making = context;
    if (making->new_faults)
        return idmap_put_id(making->new_faults, fault_key(op, rule), true);
    if (!idmap_get_id(making->faults, fault_key(op, rule)))
        making->candidate->is_worth_a_run = false;
    return IRDB_OK;
}

static void make_candidate(void *argument) {
    Making *making = argument;
    Candidate *candidate = making->candidate;
    Tree *tree = &candidate->draft.tree;
    tree->root = copy_op(tree, making->root);
    index_symbols(tree, tree->root);
    if (making->cut)
        making->cut->make(&candidate->draft);
    if (candidate->draft.is_void)
        return;
    measure(candidate);
    candidate->is_worth_a_run = !making->base || is_smaller(candidate, making->base);
    idmap_clear(&tree->symbols);
    index_symbols(tree, tree->root);
    for (const Op *op = tree->root; op && candidate->is_worth_a_run;
         op = op_following(op, tree->root))
        check_in_tree(tree, op, judge_fault, making);
}

static int start_candidate(Context *context, Candidate **candidate) {
    if (!(*candidate = calloc(1, sizeof **candidate)))
        return IRDB_NOMEM;
    draft_init(&(*candidate)->draft, context);
    return IRDB_OK;
}

int candidate_from_input(Context *context, Op *root, IdMap *faults, Candidate **candidate) {
    int64_t count = 0;
    FOR_EACH_OP (op, root)
        op->id = ++count;
    TRY(start_candidate(context, candidate));
    return context_guard(context, make_candidate,
                         &(Making){.candidate = *candidate, .root = root, .new_faults = faults});
}

int candidate_from_cut(const Candidate *base, const Cut *cut, size_t first, size_t end,
                       const IdMap *faults, Candidate **candidate) {
    const Tree *tree = &base->draft.tree;
    TRY(start_candidate(tree->context, candidate));
    Draft *draft = &(*candidate)->draft;
    draft->mending = cut->mending;
    draft->first = first;
    draft->end = end;
    return context_guard(tree->context, make_candidate,
                         &(Making){*candidate, tree->root, base, cut, faults, NULL});
}

void candidate_free(Candidate *candidate) {
    if (!candidate)
        return;
    draft_free(&candidate->draft);
    buffer_free(&candidate->text);
    free(candidate);
}
