/* Each cut is tried on all of its sites, then on halves, and so on down to single ones, from the
 * end of the module to its start so that users go before what they use. The cuts are gone through
 * again until none of them helps.
 *
 * With several jobs, the next candidates are made as if the ones before them had failed, and the
 * first that holds is taken. The result is therefore the same for any number of jobs. */
#include "search/reduce/reduce.h"

#include "search/reduce/candidate.h"
#include "search/run/runner.h"

static const Cut CUTS[] = {
    {"symbols", cut_symbols, MEND_BY_ERASING},
    {"ends of functions", cut_by_returning, MEND_BY_NEIGHBOUR},
    {"branches", cut_branches, MEND_BY_NEIGHBOUR},
    {"ops, for arguments", cut_ops, MEND_BY_ARGUMENT},
    {"ops, with their users", cut_ops, MEND_BY_ERASING},
    {"ops, for other values", cut_ops, MEND_BY_NEIGHBOUR},
    {"nesting", cut_by_inlining, MEND_BY_ARGUMENT},
    {"regions", cut_regions, MEND_BY_ERASING},
    {"blocks", cut_by_merging_blocks, MEND_BY_NEIGHBOUR},
    {"block arguments", cut_block_arguments, MEND_BY_NEIGHBOUR},
    {"function results", cut_function_results, MEND_BY_NEIGHBOUR},
    {"results", cut_results, MEND_BY_NEIGHBOUR},
    {"function arguments", cut_function_arguments, MEND_BY_NEIGHBOUR},
    {"attributes", cut_attributes, MEND_BY_ERASING},
};

/* The forms in which the input is offered to the command, until one holds. */
static const PrintOptions FORMS[] = {{.generic = false},
                                     {.locations = true},
                                     {.generic = true},
                                     {.generic = true, .locations = true}};

/* Without a timeout of the user's, a run may take this long, or this many times the first. */
enum { LEAST_TIMEOUT = 10, TIMEOUT_FACTOR = 10 };

typedef struct Reducer {
    const Reduction *reduction;
    irdb_command command;
    PrintOptions form;
    Candidate *best;
    IdMap faults;  /* of the input */
    IdMap refused; /* the hashes of the texts on which the command failed */
    irdb_reduce_state state;
    int64_t timeouts;
    Candidate *batch[MOST_JOBS];
    size_t batch_size;
} Reducer;

static int report(Reducer *reducer, bool is_new) {
    const Reduction *reduction = reducer->reduction;
    irdb_reduce_state *state = &reducer->state;
    state->text = buffer_text(&reducer->best->text);
    state->length = reducer->best->text.length;
    state->ops = reducer->best->size[SIZE_OPS];
    state->is_new = is_new;
    if (!reduction->report(reduction->report_context, state))
        return IRDB_OK;
    return FAIL_WITH(IRDB_IO, reduction->db->diagnostics, NOWHERE, "the result cannot be kept");
}

/* ---- The input ---- */

static int try_text(Reducer *reducer, const Buffer *text, Trial *trial) {
    *trial = (Trial){.ir = text, .keeps_output = true};
    reducer->state.runs++;
    return run_trials(reducer->reduction->db, &reducer->command, trial, 1);
}

/* Tells a test that is wrong from one that depends on how the file is spelt. */
static int refuse_input(Reducer *reducer, const Trial *first) {
    const Source *file = reducer->reduction->file;
    Diagnostics *diagnostics = reducer->reduction->db->diagnostics;
    Buffer text = {0};
    Trial trial = {.ending = ENDING_MISSING};
    int status = IRDB_OK;
    if (file && first->ending == ENDING_EXITED) {
        buffer_append(&text, file->text, file->length);
        status = text.failed ? IRDB_NOMEM : try_text(reducer, &text, &trial);
    }
    trial_free(&trial);
    buffer_free(&text);
    TRY(status);
    trial_explain(diagnostics, IRDB_FAILURE, first, "the input");
    if (trial_holds(&trial))
        diagnose(diagnostics, IRDB_NOTE, NOWHERE,
                 "it exits with 0 on the file itself, but not once that is printed again; it must "
                 "not depend on comments, layout or the names of values");
    else if (first->ending == ENDING_CRASHED)
        diagnose(diagnostics, IRDB_NOTE, NOWHERE,
                 "to keep a crash, make the command exit with 0 on one, as in "
                 "'TOOL {} 2>&1 | grep -q MESSAGE'");
    else if (first->ending == ENDING_EXITED)
        diagnose(diagnostics, IRDB_NOTE, NOWHERE,
                 "it must exit with 0 on IR that is interesting, and the input must be");
    return IRDB_ERROR;
}

static int try_form(Reducer *reducer, PrintOptions form, Trial *trial) {
    Candidate *input = reducer->best;
    form.resources = reducer->form.resources;
    reducer->form = form;
    buffer_truncate(&input->text, 0);
    TRY(print_module(&input->draft.tree, &form, &input->text));
    return try_text(reducer, &input->text, trial);
}

static int check_input(Reducer *reducer) {
    Trial first = {0};
    int status = try_form(reducer, FORMS[0], &first);
    Trial last = first;
    for (size_t i = 1; i < COUNT_OF(FORMS) && status == IRDB_OK && !trial_holds(&last) &&
                       first.ending == ENDING_EXITED;
         i++) {
        last = (Trial){0};
        status = try_form(reducer, FORMS[i], &last);
        trial_free(&last);
    }
    if (status == IRDB_OK && !trial_holds(&last))
        status = refuse_input(reducer, &first);
    trial_free(&first);
    double allowed = TIMEOUT_FACTOR * last.seconds;
    if (reducer->command.timeout <= 0)
        reducer->command.timeout = allowed > LEAST_TIMEOUT ? allowed : LEAST_TIMEOUT;
    return status;
}

/* ---- Candidates ---- */

static int64_t key_of(const Buffer *text) {
    return (int64_t)(hash_bytes(text->data, text->length) | 1);
}

static void empty_batch(Reducer *reducer) {
    while (reducer->batch_size)
        candidate_free(reducer->batch[--reducer->batch_size]);
}

/* Adds the candidate to the batch, unless it can be judged without a run. */
static int propose(Reducer *reducer, const Cut *cut, size_t first, size_t end) {
    TRY(db_check_interrupt(reducer->reduction->db));
    Candidate **slot = &reducer->batch[reducer->batch_size++];
    TRY(candidate_from_cut(reducer->best, cut, first, end, &reducer->faults, slot));
    Candidate *candidate = *slot;
    if (candidate->is_worth_a_run)
        TRY(print_module(&candidate->draft.tree, &reducer->form, &candidate->text));
    if (!candidate->is_worth_a_run || idmap_get_id(&reducer->refused, key_of(&candidate->text)))
        candidate_free(reducer->batch[--reducer->batch_size]);
    return IRDB_OK;
}

/* The first candidate that holds becomes the best. */
static int run_batch(Reducer *reducer, bool *has_improved) {
    Trial trials[MOST_JOBS];
    size_t count = reducer->batch_size;
    for (size_t i = 0; i < count; i++)
        trials[i] = (Trial){.ir = &reducer->batch[i]->text};
    TRY(run_trials(reducer->reduction->db, &reducer->command, trials, count));
    reducer->state.runs += (int64_t)count;
    for (size_t i = 0; i < count; i++) {
        reducer->timeouts += trials[i].ending == ENDING_TIMED_OUT;
        if (!trial_holds(&trials[i])) {
            TRY(idmap_put_id(&reducer->refused, key_of(trials[i].ir), true));
        } else if (!*has_improved) {
            Candidate *beaten = reducer->best;
            reducer->best = reducer->batch[i];
            reducer->batch[i] = beaten;
            *has_improved = true;
        }
    }
    empty_batch(reducer);
    return report(reducer, *has_improved);
}

static int count_sites(const Reducer *reducer, const Cut *cut, size_t *count) {
    Candidate *uncut = NULL;
    int status = candidate_from_cut(reducer->best, cut, 0, 0, &reducer->faults, &uncut);
    *count = uncut ? uncut->draft.site_count : 0;
    candidate_free(uncut);
    return status;
}

/* Makes the cut at each run of `width` sites. */
static int sweep(Reducer *reducer, const Cut *cut, size_t width, size_t *count) {
    size_t jobs = reducer->command.jobs > 1 ? (size_t)reducer->command.jobs : 1;
    for (size_t end = *count; end > 0;) {
        while (end > 0 && reducer->batch_size < jobs) {
            size_t first = end > width ? end - width : 0;
            TRY(propose(reducer, cut, first, end));
            end = first;
        }
        bool has_improved = false;
        if (reducer->batch_size)
            TRY(run_batch(reducer, &has_improved));
        if (has_improved) {
            size_t first = reducer->best->draft.first;
            TRY(count_sites(reducer, cut, count));
            end = first < *count ? first : *count;
        }
    }
    return IRDB_OK;
}

static int try_cut(Reducer *reducer, const Cut *cut) {
    size_t count;
    reducer->state.stage = cut->name;
    TRY(count_sites(reducer, cut, &count));
    for (size_t width = count; width > 0 && count > 0;) {
        TRY(sweep(reducer, cut, width, &count));
        width = width == 1 ? 0 : ((width < count ? width : count) + 1) / 2;
    }
    return IRDB_OK;
}

static int try_cuts(Reducer *reducer) {
    for (size_t next = 0, fruitless = 0; fruitless < COUNT_OF(CUTS); next++) {
        int64_t before[SIZE_COUNT];
        memcpy(before, reducer->best->size, sizeof before);
        TRY(try_cut(reducer, &CUTS[next % COUNT_OF(CUTS)]));
        fruitless = memcmp(before, reducer->best->size, sizeof before) ? 0 : fruitless + 1;
    }
    return IRDB_OK;
}

/* ---- The whole ---- */

static int summarize(const Reducer *reducer) {
    Diagnostics *diagnostics = reducer->reduction->db->diagnostics;
    const irdb_reduce_state *state = &reducer->state;
    Op *root = reducer->best->draft.tree.root;
    if (reducer->timeouts)
        diagnose(diagnostics, IRDB_WARNING, NOWHERE,
                 "%lld of the runs timed out after %g s, and counted as not interesting",
                 (long long)reducer->timeouts, reducer->command.timeout);
    if (!op_following(root, root) && state->input_ops > 1)
        diagnose(diagnostics, IRDB_WARNING, NOWHERE,
                 "the command exits with 0 even on an empty module; does it look at {}?");
    diagnose(diagnostics, IRDB_REMARK, NOWHERE, "%lld of %lld ops are left, after %lld run%s",
             (long long)state->ops, (long long)state->input_ops, (long long)state->runs,
             state->runs == 1 ? "" : "s");
    return note_source_lines(diagnostics, root);
}

static int reduce(Reducer *reducer) {
    const Reduction *reduction = reducer->reduction;
    TRY(candidate_from_input(reduction->context, reduction->input->root, &reducer->faults,
                             &reducer->best));
    reducer->state = (irdb_reduce_state){.stage = "", .input_ops = reducer->best->size[SIZE_OPS]};
    TRY(check_input(reducer));
    TRY(report(reducer, true));
    int status = try_cuts(reducer);
    if (status == IRDB_OK || status == IRDB_INTERRUPTED)
        TRY(summarize(reducer));
    return status;
}

/* The printer takes the two in one list. */
static const Resource *join_resources(const Parsed *parsed) {
    Resource *last = parsed->spellings;
    while (last && last->next)
        last = last->next;
    if (last)
        last->next = parsed->resources;
    return last ? parsed->spellings : parsed->resources;
}

int reduce_module(const Reduction *reduction) {
    Reducer reducer = {.reduction = reduction,
                       .command = reduction->command,
                       .form.resources = join_resources(reduction->input)};
    int status = reduce(&reducer);
    empty_batch(&reducer);
    candidate_free(reducer.best);
    idmap_free(&reducer.faults);
    idmap_free(&reducer.refused);
    return status;
}
