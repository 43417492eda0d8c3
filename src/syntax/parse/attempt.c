/* Backing out of text that turns out not to be what was tried. Nodes that were made are left in
 * their arena, unused. */
#include "syntax/parse/parser.h"

enum { STACK_COUNT = 7 };

typedef struct Checkpoint {
    Token token;
    const char *previous_end, *default_dialect;
    int region_depth, depth, composites, lookaheads, custom_depth, lenient_depth, scope_count;
    size_t stack_lengths[STACK_COUNT], trail_length;
    Arena *arena;
    Held *held;
    bool in_transform;
    ToolNeed needs_tool;
} Checkpoint;

static Buffer *stack_at(Parser *parser, int index) {
    Buffer *const stacks[STACK_COUNT] = {&parser->stack,      &parser->uses,    &parser->types,
                                         &parser->successors, &parser->entries, &parser->arguments,
                                         &parser->held_names};
    return stacks[index];
}

static void save(Parser *parser, Checkpoint *saved) {
    *saved = (Checkpoint){.token = parser->token,
                          .previous_end = parser->previous_end,
                          .default_dialect = parser->default_dialect,
                          .region_depth = parser->region_depth,
                          .depth = parser->depth,
                          .composites = parser->composites,
                          .lookaheads = parser->lookaheads,
                          .custom_depth = parser->custom_depth,
                          .lenient_depth = parser->lenient_depth,
                          .scope_count = scope_count(parser),
                          .trail_length = parser->trail.length,
                          .arena = parser->arena,
                          .held = parser->held,
                          .in_transform = parser->in_transform,
                          .needs_tool = parser->needs_tool};
    for (int i = 0; i < STACK_COUNT; i++)
        saved->stack_lengths[i] = stack_at(parser, i)->length;
}

static void restore(Parser *parser, const Checkpoint *saved) {
    parser->token = saved->token;
    parser->previous_end = saved->previous_end;
    parser->default_dialect = saved->default_dialect;
    parser->region_depth = saved->region_depth;
    parser->depth = saved->depth;
    parser->composites = saved->composites;
    parser->lookaheads = saved->lookaheads;
    parser->custom_depth = saved->custom_depth;
    parser->lenient_depth = saved->lenient_depth;
    parser->arena = saved->arena;
    parser->held = saved->held;
    parser->in_transform = saved->in_transform;
    parser->needs_tool = saved->needs_tool;
    for (int i = 0; i < STACK_COUNT; i++)
        stack_at(parser, i)->length = saved->stack_lengths[i];
    rewind_scopes(parser, saved->scope_count, saved->trail_length);
}

bool parse_or_back_out(Parser *parser, void (*work)(void *argument), void *argument) {
    Diagnostics *diagnostics = parser->context->diagnostics;
    irdb_diagnostic_fn *handler = diagnostics->handler;
    Checkpoint saved;
    save(parser, &saved);
    diagnostics->handler = NULL;
    parser->attempts++;
    int status = context_guard(parser->context, work, argument);
    parser->attempts--;
    diagnostics->handler = handler;
    if (status == IRDB_ERROR)
        restore(parser, &saved);
    else
        require(parser->context, status);
    if (!parser->attempts)
        parser->trail.length = 0;
    return status == IRDB_OK;
}
