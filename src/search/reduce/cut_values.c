/* The cuts that take away results, and the arguments of functions. */
#include "search/reduce/draft.h"

/* ---- Results of ops with regions ---- */

/* Whether its last results are the last operands of the terminators in it. Those of a loop are also
 * its own last operands, and the last arguments of its body. */
static bool passes_results_on(const Op *op) {
    bool is_loop = has_trait(op->name, TRAIT_LOOP);
    if (!op->region_count || op_is_written(op) || (is_loop && op->operand_count < op->result_count))
        return false;
    FOR_EACH_BLOCK (block, op) {
        const Op *last = block->last;
        if (block->next || !last || op_is_written(last) || last->operand_count < op->result_count ||
            (is_loop && block->argument_count < op->result_count))
            return false;
    }
    return true;
}

static void remove_result(Draft *draft, Value *result) {
    Op *op = result->op;
    int from_end = op->result_count - result->index;
    Value *start =
        has_trait(op->name, TRAIT_LOOP) ? op->operands[op->operand_count - from_end] : NULL;
    FOR_EACH_BLOCK (block, op) {
        remove_operand(&draft->tree, block->last, block->last->operand_count - from_end);
        if (!start)
            continue;
        Value *carried = block->arguments[block->argument_count - from_end];
        draft->is_void |= carried->type != start->type;
        replace_value(draft, carried, start);
        remove_value(block->arguments, &block->argument_count, carried->index);
    }
    if (start)
        remove_operand(&draft->tree, op, op->operand_count - from_end);
    remove_value(op->results, &op->result_count, result->index);
    lose_value(draft, result);
}

void cut_results(Draft *draft) {
    FOR_EACH_OP (op, draft->tree.root) {
        for (int i = 0; i < op->result_count && passes_results_on(op); i++)
            if (take_site(draft))
                PUSH(draft->tree.context, &draft->sites, Value *, op->results[i]);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&draft->sites, Value *); i++)
        remove_result(draft, BUFFER_ITEMS(&draft->sites, Value *)[i]);
    draft_mend(draft);
}

/* ---- Functions ---- */

static void remove_function_result(Draft *draft, Op *function, int index) {
    remove_output(draft, function, index);
    FOR_EACH_BLOCK (block, function) {
        Op *last = block->last;
        if (!last || last->successor_count || index >= last->operand_count)
            continue;
        draft->is_void |= op_is_written(last);
        if (is_return(last->name))
            remove_operand(&draft->tree, last, index);
    }
}

void cut_function_results(Draft *draft) {
    FOR_EACH_OP (op, draft->tree.root) {
        int count = has_free_signature(draft, op) ? count_outputs(draft, op) : 0;
        for (int i = 0, removed = 0; i < count; i++)
            if (take_site(draft))
                remove_function_result(draft, op, i - removed++);
    }
}

/* One that is used needs another value of its type, or else it comes back as a new argument. */
void cut_function_arguments(Draft *draft) {
    FOR_EACH_OP (op, draft->tree.root) {
        Block *body = has_free_signature(draft, op) ? op_body(op) : NULL;
        for (int i = 0; body && i < body->argument_count;) {
            if (!take_site(draft)) {
                i++;
                continue;
            }
            lose_value(draft, body->arguments[i]);
            remove_input(draft, op, i);
            remove_value(body->arguments, &body->argument_count, i);
        }
    }
    draft_mend(draft);
}
