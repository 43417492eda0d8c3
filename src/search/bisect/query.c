/* Bisecting with a question that the tables answer, which is cheap enough to ask at every step. */
#include "search/bisect/bisect.h"

#include "ir/verify/dominance.h"

#include <inttypes.h>

typedef struct Survey {
    const StepLine *line;
    Ir *copy;
    int (*ask)(void *context, bool *holds);
    void *context;
    Verdict *verdicts;
    bool has_answer, has_warned;
} Survey;

static int ask_and_take_back(Survey *survey, bool *holds) {
    Db *db = &survey->copy->db;
    dominance_forget(survey->copy);
    TRY(db_savepoint(db));
    int status = survey->ask(survey->context, holds);
    /* Any failure rolls a savepoint back. */
    int ended = db_savepoint_end(db, IRDB_ERROR);
    return ended == IRDB_ERROR ? status : ended;
}

static void warn_of_failure(Survey *survey, const LineStep *step, const Capture *errors) {
    if (survey->has_warned || !errors->items.length)
        return;
    survey->has_warned = true;
    diagnose(survey->copy->diagnostics, IRDB_WARNING, NOWHERE,
             "the query fails after step %" PRId64 " (%s): %s", step->id, step->name,
             BUFFER_ITEMS(&errors->items, irdb_diagnostic)->message);
}

static int visit_step(void *context, size_t index) {
    Survey *survey = context;
    Diagnostics *diagnostics = survey->copy->diagnostics;
    Capture errors = {0};
    bool holds = false;
    capture_begin(diagnostics, &errors);
    int status = capture_end(diagnostics, &errors, ask_and_take_back(survey, &holds));
    bool cant_tell = status == IRDB_ERROR && survey->has_answer;
    if (cant_tell)
        warn_of_failure(survey, &survey->line->steps[index], &errors);
    capture_close(diagnostics, &errors, !cant_tell);
    survey->has_answer = true;
    survey->verdicts[index] = cant_tell ? VERDICT_CANT_TELL : holds ? VERDICT_YES : VERDICT_NO;
    return cant_tell ? IRDB_OK : status;
}

int bisect_by_query(const StepLine *line, Ir *copy, int (*ask)(void *context, bool *holds),
                    void *context, Verdict *verdicts) {
    Survey survey = {.line = line, .copy = copy, .ask = ask, .context = context};
    survey.verdicts = verdicts;
    return line_walk_back(line, copy, visit_step, &survey);
}
