#include "search/bisect/line.h"

#include "history/past.h"
#include "history/tracked.h"
#include "sql/search/bisect/line.sql.h"

static int read_step(Ir *ir, StepLine *line, Query *query, Buffer *steps) {
    LineStep step = {.id = query_integer(query, 0),
                     .name = arena_string(&line->arena, query_text(query, 1))};
    bool is_first = !steps->length;
    bool may_change = query_int(query, 2);
    unsigned tables = 0;
    if (may_change)
        TRY(tracked_touched(ir, step.id, &tables));
    step.changes_ir = is_first || (tables & TRACKED_IR);
    step.changes_handles = is_first || (tables & TRACKED_HANDLES);
    buffer_append(steps, &step, sizeof step);
    return step.name ? buffer_status(steps) : IRDB_NOMEM;
}

int line_read(Ir *ir, StepLine *line) {
    Buffer steps = {0};
    Query query = db_query(&ir->db, &SQL_LINE, ARGS(line->root, (int)line->skips_undone));
    while (query_next(&query))
        query.status = read_step(ir, line, &query, &steps);
    int status = query_end(&query);
    line->count = BUFFER_COUNT(&steps, LineStep);
    if (status == IRDB_OK && !line->count)
        status = FAIL(ir->diagnostics, NOWHERE, "'%s' holds no IR; import some first", ir->db.path);
    if (status == IRDB_OK && !(line->steps = arena_copy(&line->arena, steps.data, steps.length)))
        status = IRDB_NOMEM;
    buffer_free(&steps);
    return status;
}

void line_free(StepLine *line) {
    arena_free(&line->arena);
}

int line_walk_back(const StepLine *line, Ir *copy, int (*visit)(void *context, size_t index),
                   void *context) {
    int64_t has_others = false;
    if (line->root)
        TRY(db_integer(&copy->db, &SQL_HAS_OTHER_UNITS, NO_ARGS, &has_others));
    for (size_t index = line->count; index--;) {
        const LineStep *step = &line->steps[index];
        if (!step->changes_ir && !step->changes_handles)
            continue;
        TRY(db_check_interrupt(&copy->db));
        TRY(past_go_back(copy, step->id));
        if (has_others)
            TRY(db_run(&copy->db, &SQL_DELETE_OTHER_UNITS, ARGS(line->root)));
        TRY(visit(context, index));
    }
    return IRDB_OK;
}
