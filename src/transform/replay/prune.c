/* Which entries the script needs, and which of them must be kept from invalidating handles. */
#include "transform/replay/private.h"

#include "transform/handles/handle.h"

bool is_lost_in_pass(const Entry *user, const Value *value) {
    return value->id < user->last_pass && value != user->root &&
           handle_kind_of(value->type) != HANDLE_PARAM;
}

/* An entry is needed if it changed the IR, or a needed one uses what it defines. */
void mark_needed(Replay *replay) {
    Entry *entries = BUFFER_ITEMS(&replay->entries, Entry);
    for (size_t i = BUFFER_COUNT(&replay->entries, Entry); i-- > 0;) {
        const Op *module = op_parent(entries[i].first);
        for (const Op *op = module; op && entries[i].is_needed; op = op_following(op, module)) {
            for (int j = 0; j < op->operand_count; j++) {
                const Value *used = op->operands[j];
                used = is_lost_in_pass(&entries[i], used) ? entries[i].root : used;
                if (used->id)
                    entries[used->id - 1].is_needed = true;
            }
        }
    }
}

void number_values(const Entry *entry, int64_t number) {
    const Op *module = op_parent(entry->first);
    for (const Op *op = module; op; op = op_following(op, module)) {
        for (int i = 0; i < op->result_count; i++)
            op->results[i]->id = number;
        for (int i = 0; i < op->region_count; i++)
            for (const Block *block = op->regions[i].first; block; block = block->next)
                for (int j = 0; j < block->argument_count; j++)
                    block->arguments[j]->id = number;
    }
}

/* A handle that is used must not have been invalidated since it was defined. */
void mark_isolated(Replay *replay) {
    Entry *entries = BUFFER_ITEMS(&replay->entries, Entry);
    int64_t count = (int64_t)BUFFER_COUNT(&replay->entries, Entry);
    for (int64_t i = 0; i < count; i++)
        number_values(&entries[i], i + 1);
    int64_t oldest = count + 1; /* of the entries whose handles later ones use */
    for (int64_t i = count; i-- > 0;) {
        const Op *module = op_parent(entries[i].first);
        entries[i].is_isolated |= entries[i].consumes_root && oldest <= i;
        for (const Op *op = module; op; op = op_following(op, module))
            for (int j = 0; j < op->operand_count; j++)
                if (op->operands[j]->id < oldest &&
                    handle_kind_of(op->operands[j]->type) != HANDLE_PARAM)
                    oldest = op->operands[j]->id;
    }
}
