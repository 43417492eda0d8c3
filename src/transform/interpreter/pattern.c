/* The routines of transform.pattern.match and transform.pattern.rewrite. */
#include "transform/interpreter/run.h"

#include "rewrite/patterns/matches.h"

typedef int PatternWork(RoutineCall *call, Pattern *pattern, const Buffer *targets);

/* Errors point into the pattern, and then at the op. */
static int read_pattern(RoutineCall *call, bool is_rule, Pattern *pattern) {
    const Attribute *text = planned_attribute(call->planned, "pattern");
    const Attribute *where = planned_attribute(call->planned, "where");
    int status = pattern_read(pattern, text->string, text->string_length, is_rule);
    if (status == IRDB_OK && where)
        status = pattern_set_condition(pattern, where->string, where->string_length);
    return status == IRDB_ERROR ? fail_noting(call->run, call->op, "in this op") : status;
}

static int with_pattern(RoutineCall *call, bool is_rule, PatternWork *work) {
    Pattern pattern = {.ir = call->ir};
    Buffer targets = {0};
    int status = read_pattern(call, is_rule, &pattern);
    if (status == IRDB_OK)
        status = call_read_operand(call, 0, &targets);
    if (status == IRDB_OK)
        status = work(call, &pattern, &targets);
    buffer_free(&targets);
    pattern_free(&pattern);
    return status;
}

static int match(RoutineCall *call, Pattern *pattern, const Buffer *targets) {
    Matches matches = {0};
    Buffer ops = {0};
    int status = pattern_find(pattern, targets, EVERYWHERE, &matches);
    for (size_t i = 0; status == IRDB_OK && i < matches.count; i++)
        BUFFER_PUSH(&ops, Item, .id = *matches_row(&matches, i));
    if (status == IRDB_OK)
        status = ops.failed ? IRDB_NOMEM
                            : handle_append(call->run, call->planned->results[0],
                                            BUFFER_ITEMS(&ops, Item), matches.count);
    buffer_free(&matches.cells);
    buffer_free(&ops);
    return status;
}

static int rewrite(RoutineCall *call, Pattern *pattern, const Buffer *targets) {
    const Attribute *limit = planned_attribute(call->planned, "limit");
    if (limit && limit->integer < 1)
        return fail_planned(call->run, call->planned, "expects a limit of at least 1");
    return pattern_rewrite(pattern, &call->run->command, targets, limit ? limit->integer : 0,
                           &call->planned->rewritten);
}

int run_pattern_match(RoutineCall *call) {
    return with_pattern(call, false, match);
}

int run_pattern_rewrite(RoutineCall *call) {
    return with_pattern(call, true, rewrite);
}
