/* Bisecting with the user's command, whose runs are what costs. */
#include "search/bisect/bisect.h"

#include "history/past.h"
#include "ir/store/export.h"
#include "search/run/runner.h"
#include "sql/search/bisect/command.sql.h"

#include <inttypes.h>

enum { EXIT_CANT_TELL = 125 };

typedef struct Search {
    const StepLine *line;
    Ir *ir;
    const irdb_command *command;
    Verdict *verdicts;
    Ir copy;     /* in the state of the step that is being tried */
    IdMap seen;  /* the verdict on each text, by its hash */
    Buffer text; /* of the unit */
    Buffer what; /* the step, for messages */
} Search;

/* ---- Trying one step ---- */

static int judge(Search *search, const LineStep *step, const Trial *trial, Verdict *verdict) {
    *verdict = trial_holds(trial) ? VERDICT_YES : VERDICT_NO;
    if (trial->ending == ENDING_EXITED && trial->code == EXIT_CANT_TELL)
        *verdict = VERDICT_CANT_TELL;
    if (trial->ending == ENDING_EXITED)
        return IRDB_OK;
    bool is_missing = trial->ending == ENDING_MISSING;
    buffer_truncate(&search->what, 0);
    buffer_printf(&search->what, "step %" PRId64 " (%s)", step->id, step->name);
    TRY(buffer_status(&search->what));
    /* A crash or a hang may be just what is being looked for, but is worth knowing of. */
    Trial brief = *trial;
    if (!is_missing)
        brief.said = (Buffer){0};
    trial_explain(search->ir->diagnostics, is_missing ? IRDB_FAILURE : IRDB_WARNING, &brief,
                  search->what.data);
    return is_missing ? IRDB_ERROR : IRDB_OK;
}

static int run_on_text(Search *search, const LineStep *step, Verdict *verdict) {
    int64_t key = (int64_t)(hash_bytes(search->text.data, search->text.length) | 1);
    if ((*verdict = (Verdict)idmap_get_id(&search->seen, key)) != VERDICT_UNASKED)
        return IRDB_OK;
    Trial trial = {.ir = &search->text, .keeps_output = true};
    int status = run_trials(&search->ir->db, search->command, &trial, 1);
    if (status == IRDB_OK)
        status = judge(search, step, &trial, verdict);
    trial_free(&trial);
    return status == IRDB_OK ? idmap_put_id(&search->seen, key, *verdict) : status;
}

/* A copy only goes back, so a later step needs a new one. */
static int go_to(Search *search, int64_t step) {
    int64_t next = 0;
    if (search->copy.db.connection)
        TRY(timeline_next_step(&search->copy, &next));
    if (step >= next) {
        ir_close(&search->copy);
        search->copy = (Ir){0};
        TRY(past_open(search->ir, search->ir->diagnostics, &search->copy));
    }
    return past_go_back(&search->copy, step);
}

static int try_step(Search *search, size_t index) {
    const LineStep *step = &search->line->steps[index];
    int64_t has_unit = false;
    TRY(go_to(search, step->id));
    TRY(db_integer(&search->copy.db, &SQL_HAS_UNIT, ARGS(search->line->root), &has_unit));
    if (!has_unit) {
        search->verdicts[index] = VERDICT_CANT_TELL;
        return IRDB_OK;
    }
    buffer_truncate(&search->text, 0);
    int status = ir_export(&search->copy, search->line->root, &(PrintOptions){0}, buffer_write,
                           &search->text);
    TRY(buffer_status(&search->text));
    TRY(status);
    return run_on_text(search, step, &search->verdicts[index]);
}

/* ---- Choosing the steps ---- */

static bool is_untried(const Search *search, size_t index) {
    return search->line->steps[index].changes_ir && search->verdicts[index] == VERDICT_UNASKED;
}

static bool is_known(const Search *search, size_t index) {
    return search->verdicts[index] == VERDICT_NO || search->verdicts[index] == VERDICT_YES;
}

static int try_all(Search *search) {
    for (size_t index = search->line->count; index--;) {
        if (is_untried(search, index))
            TRY(try_step(search, index));
    }
    return IRDB_OK;
}

/* The middle one of the untried steps between two others, or 0 if there is none. */
static size_t middle_untried(const Search *search, size_t low, size_t high) {
    size_t untried = 0;
    for (size_t index = low + 1; index < high; index++)
        untried += is_untried(search, index);
    size_t to_skip = untried / 2;
    for (size_t index = low + 1; index < high; index++) {
        if (is_untried(search, index) && !to_skip--)
            return index;
    }
    return 0;
}

/* A step that the command could not judge says nothing once the flip is known to be elsewhere. */
static void forget_between(Search *search, size_t low, size_t high) {
    for (size_t index = low + 1; index < high; index++)
        search->verdicts[index] = VERDICT_UNASKED;
}

/* The verdicts at `low` and `high` are known, and differ. */
static int narrow(Search *search, size_t low, size_t high) {
    for (size_t middle; (middle = middle_untried(search, low, high)) != 0;) {
        TRY(try_step(search, middle));
        if (search->verdicts[middle] == search->verdicts[low]) {
            forget_between(search, low, middle);
            low = middle;
        } else if (search->verdicts[middle] == search->verdicts[high]) {
            forget_between(search, middle, high);
            high = middle;
        }
    }
    return IRDB_OK;
}

static int find_one_flip(Search *search) {
    size_t high = search->line->count;
    do {
        if (is_untried(search, --high))
            TRY(try_step(search, high));
    } while (high && !is_known(search, high));
    size_t low = 0;
    for (; low < high; low++) {
        if (is_untried(search, low))
            TRY(try_step(search, low));
        if (is_known(search, low))
            break;
    }
    if (search->verdicts[low] != search->verdicts[high])
        return narrow(search, low, high);
    if (middle_untried(search, low, high))
        diagnose(search->ir->diagnostics, IRDB_WARNING, NOWHERE,
                 "the command %s at both ends, so there is nothing to search for; --all tries "
                 "each step",
                 search->verdicts[low] == VERDICT_YES ? "succeeds" : "fails");
    return IRDB_OK;
}

int bisect_by_command(const StepLine *line, Ir *ir, const irdb_command *command, bool tries_all,
                      Verdict *verdicts) {
    Search search = {.line = line, .ir = ir, .command = command};
    search.verdicts = verdicts;
    int status = tries_all ? try_all(&search) : find_one_flip(&search);
    ir_close(&search.copy);
    idmap_free(&search.seen);
    buffer_free(&search.text);
    buffer_free(&search.what);
    return status;
}
