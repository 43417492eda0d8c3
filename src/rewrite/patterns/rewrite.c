/* Applying a rule. A round finds all the matches with one query, and rewrites at once those that
 * are apart: none of them replaces an op that another has matched. The rest wait for the next
 * round, which sees what this one did. */
#include "rewrite/patterns/matches.h"

#include "db/bulk.h"
#include "ir/store/intern.h"
#include "rewrite/patterns/replace.h"
#include "rewrite/relay.h"
#include "sql/rewrite/patterns/rewrite.sql.h"

#include <inttypes.h>
#include <stdlib.h>

/* The limit is by default this many rewrites, and so many more for each match of the first round.
 */
enum { LEAST_LIMIT = 1000, LIMIT_PER_MATCH = 10 };
/* A rule that takes more rounds than this is likely to be creeping along a chain. */
enum { WIDE_ROUNDS = 3 };
enum { MOST_REASONS = 5 };
enum { IS_MATCHED = 1, IS_REPLACED };

enum { BATCH_MATCHES = LEAVES_IN_WRITE };
/* A second thread can read only until the edits outgrow the cache, so it may get far ahead. */
enum { MOST_HELD_BATCHES = 256 };

typedef struct HeldBatch {
    OldOps old;
    int64_t disturbances; /* the Replacer's, when it was read */
} HeldBatch;

typedef struct Skipped {
    const char *reason;
    int64_t first_op, count;
} Skipped;

typedef struct Rewriter {
    Pattern *pattern;
    Ir *ir;
    Map recipes;      /* by `signature` */
    bool may_overlap; /* the root of one match may be another op of a second */

    /* The round. */
    Matches matches;
    HeldBatch *held;
    size_t held_count;
    IdMap claims; /* IS_MATCHED or IS_REPLACED, by op */
    int64_t count;
    Rows parents; /* of the ops that it has replaced */
    Skipped skipped[MOST_REASONS + 1];

    Replacer replacer;

    /* The match. */
    Buffer inputs; /* of int64_t: ids */
    /* Of int64_t: for each input its type or else itself, then -1, and the types of the results. */
    Buffer signature;
} Rewriter;

/* ---- One match ---- */

static bool is_attribute(const Pattern *pattern, size_t input) {
    return input < (size_t)pattern->name_count && pattern->names[input]->attribute;
}

static int64_t type_of(const Rewriter *rewriter, int64_t value) {
    return match_batch_value(&rewriter->replacer.old->batch, value)->type;
}

/* Sets `inputs` and `signature`. The root is at `index` in the batch. */
static int read_match(Rewriter *rewriter, const int64_t *row, size_t index) {
    const Pattern *pattern = rewriter->pattern;
    const MatchBatch *batch = &rewriter->replacer.old->batch;
    Buffer *signature = &rewriter->signature;
    buffer_truncate(signature, 0);
    buffer_truncate(&rewriter->inputs, 0);
    buffer_append(&rewriter->inputs, row + pattern->op_count,
                  (size_t)pattern->name_count * sizeof(int64_t));
    if (pattern->rest) {
        ValueIds operands = match_operands(batch, index, pattern->rest);
        for (size_t i = (size_t)pattern->rest->operand_count; i < operands.count; i++)
            BUFFER_PUSH(&rewriter->inputs, int64_t, operands.items[i]);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&rewriter->inputs, int64_t); i++) {
        int64_t id = BUFFER_ITEMS(&rewriter->inputs, int64_t)[i];
        BUFFER_PUSH(signature, int64_t, is_attribute(pattern, i) ? id : type_of(rewriter, id));
    }
    BUFFER_PUSH(signature, int64_t, -1);
    ValueIds results = match_results(batch, index);
    for (size_t i = 0; i < results.count; i++)
        BUFFER_PUSH(signature, int64_t, type_of(rewriter, results.items[i]));
    TRY(buffer_status(&rewriter->inputs));
    return buffer_status(signature);
}

static int make_recipe(Rewriter *rewriter, Recipe **recipe) {
    Pattern *pattern = rewriter->pattern;
    const int64_t *signature = BUFFER_ITEMS(&rewriter->signature, int64_t);
    size_t input_count = BUFFER_COUNT(&rewriter->inputs, int64_t);
    size_t result_count = BUFFER_COUNT(&rewriter->signature, int64_t) - input_count - 1;
    Input *inputs = ARENA_ARRAY(&pattern->arena, Input, input_count + 1);
    Type **results = ARENA_ARRAY(&pattern->arena, Type *, result_count + 1);
    if (!inputs || !results)
        return IRDB_NOMEM;
    for (size_t i = 0; i < input_count; i++)
        TRY(is_attribute(pattern, i)
                ? ir_attribute(rewriter->ir, signature[i], &inputs[i].attribute)
                : ir_type(rewriter->ir, signature[i], &inputs[i].type));
    for (size_t i = 0; i < result_count; i++)
        TRY(ir_type(rewriter->ir, signature[input_count + 1 + i], &results[i]));
    return recipe_make(pattern, inputs, (int)input_count, results, (int)result_count, recipe);
}

static int find_recipe(Rewriter *rewriter, Recipe **recipe) {
    const Buffer *signature = &rewriter->signature;
    if ((*recipe = map_get(&rewriter->recipes, signature->data, signature->length)) != NULL)
        return IRDB_OK;
    TRY(make_recipe(rewriter, recipe));
    char *key = arena_copy(&rewriter->pattern->arena, signature->data, signature->length);
    return key ? map_put(&rewriter->recipes, key, signature->length, *recipe) : IRDB_NOMEM;
}

/* Sets *reason if this op can't be replaced, whatever its types. */
static int find_obstacle(Rewriter *rewriter, const int64_t *row, size_t index,
                         const char **reason) {
    const Name *name = rewriter->pattern->result->name;
    int64_t has_blocks = 0;
    ValueIds results = match_results(&rewriter->replacer.old->batch, index);
    if (may_have_blocks(rewriter->pattern, rewriter->pattern->terms[0]->op))
        TRY(db_integer(&rewriter->ir->db, &SQL_HAS_BLOCKS, ARGS(row[0]), &has_blocks));
    if (has_blocks)
        *reason = "the op has regions or successors, which a result cannot take over";
    else if (name && results.count &&
             row[rewriter->pattern->op_count + name->index] == *results.items)
        *reason = "the op would be replaced by its own result";
    return IRDB_OK;
}

static void skip(Rewriter *rewriter, int64_t op, const char *reason) {
    Skipped *entry = rewriter->skipped;
    const Skipped *last = rewriter->skipped + MOST_REASONS;
    while (entry < last && entry->count && strcmp(entry->reason, reason) != 0)
        entry++;
    if (!entry->count)
        *entry = (Skipped){entry == last ? "for other reasons" : reason, op, 0};
    entry->count++;
}

static bool overlaps(const Rewriter *rewriter, const int64_t *row) {
    for (int i = 0; i < rewriter->pattern->op_count; i++) {
        int64_t claim = idmap_get_id(&rewriter->claims, row[i]);
        if (claim == IS_REPLACED || (claim && !i))
            return true;
    }
    return false;
}

static int rewrite_match(Rewriter *rewriter, size_t index) {
    const Leaf *root = old_root(rewriter->replacer.old, index);
    const int64_t *row = match_bindings(&rewriter->replacer.old->batch, rewriter->pattern, index);
    const char *reason = NULL;
    Recipe *recipe = NULL;
    if (!root->counts[OPS] ||
        !match_has_its_operands(&rewriter->replacer.old->batch, rewriter->pattern, index) ||
        overlaps(rewriter, row))
        return IRDB_OK;
    TRY(read_match(rewriter, row, index));
    TRY(find_recipe(rewriter, &recipe));
    TRY(find_obstacle(rewriter, row, index, &reason));
    if (reason || recipe->refusal) {
        skip(rewriter, row[0], reason ? reason : recipe->refusal);
        return IRDB_OK;
    }
    for (int i = rewriter->pattern->op_count; rewriter->may_overlap && i-- > 0;)
        TRY(idmap_put_id(&rewriter->claims, row[i], i ? IS_MATCHED : IS_REPLACED));
    rewriter->count++;
    rows_add(&rewriter->parents, ARGS(leaf_column(root, PARENT_COLUMN)));
    const Name *name = rewriter->pattern->result->name;
    const int64_t *inputs = BUFFER_ITEMS(&rewriter->inputs, int64_t);
    return name ? replacer_add_value(&rewriter->replacer, index, inputs[name->index])
                : replacer_add_ops(&rewriter->replacer, index, recipe, inputs);
}

/* ---- Rounds ---- */

static size_t size_of_batch(const Rewriter *rewriter, size_t batch) {
    size_t left = rewriter->matches.count - batch * BATCH_MATCHES;
    return left < BATCH_MATCHES ? left : BATCH_MATCHES;
}

static int read_batch(void *context, Ir *reader, size_t batch) {
    const Rewriter *rewriter = context;
    HeldBatch *held = &rewriter->held[batch % rewriter->held_count];
    held->disturbances = reader == rewriter->ir ? rewriter->replacer.disturbances : 0;
    return old_ops_read(&held->old, &reader->db, rewriter->pattern,
                        matches_row(&rewriter->matches, batch * BATCH_MATCHES),
                        size_of_batch(rewriter, batch));
}

/* New ops keep the ids of the results, so the matches of later batches still hold after a flush, if
 * their roots are left. A $name replaces an id that those may have bound, so that waits. */
static int rewrite_batch(void *context, size_t batch) {
    Rewriter *rewriter = context;
    HeldBatch *held = &rewriter->held[batch % rewriter->held_count];
    if (held->disturbances != rewriter->replacer.disturbances)
        TRY(read_batch(rewriter, rewriter->ir, batch));
    rewriter->replacer.old = &held->old;
    for (size_t i = 0; i < size_of_batch(rewriter, batch); i++)
        TRY(rewrite_match(rewriter, i));
    bool is_last = (batch + 1) * BATCH_MATCHES >= rewriter->matches.count;
    if (is_last || !rewriter->pattern->result->name)
        TRY(replacer_flush(&rewriter->replacer, is_last));
    old_ops_free(&held->old);
    return IRDB_OK;
}

static int run_round(Rewriter *rewriter) {
    bool is_large = rewriter->matches.count >= FEWEST_BULK_ROWS;
    memset(rewriter->skipped, 0, sizeof rewriter->skipped);
    idmap_clear(&rewriter->claims);
    buffer_truncate(&rewriter->parents.cells, 0);
    rewriter->count = 0;
    rewriter->replacer.editor.is_large |= is_large;
    if (is_large)
        TRY(db_widen_cache(&rewriter->ir->db));
    rewriter->held_count = is_large ? MOST_HELD_BATCHES : 1;
    if (!(rewriter->held = calloc(rewriter->held_count, sizeof(HeldBatch))))
        return IRDB_NOMEM;
    size_t batch_count = (rewriter->matches.count + BATCH_MATCHES - 1) / BATCH_MATCHES;
    int status = relay_run(&(Relay){.ir = rewriter->ir,
                                    .batch_count = batch_count,
                                    .slot_count = rewriter->held_count,
                                    .context = rewriter,
                                    .read = read_batch,
                                    .use = rewrite_batch});
    for (size_t i = 0; i < rewriter->held_count; i++)
        old_ops_free(&rewriter->held[i].old);
    free(rewriter->held);
    return status;
}

/* Where the round may have made new matches: in the ops around those that it replaced, as all their
 * users are. */
static int find_window(Rewriter *rewriter, Extent *window) {
    int64_t ends[2] = {0};
    TRY(db_integers(&rewriter->ir->db, &SQL_SPAN, ARGS(&rewriter->parents), ends, COUNT_OF(ends)));
    *window = (Extent){ends[0], ends[1]};
    return IRDB_OK;
}

static int warn_of_skipped(const Rewriter *rewriter) {
    for (int i = 0; i <= MOST_REASONS && rewriter->skipped[i].count; i++) {
        const Skipped *skipped = &rewriter->skipped[i];
        Place place = NOWHERE;
        TRY(ir_op_place(rewriter->ir, skipped->first_op, &place));
        diagnose(rewriter->ir->diagnostics, IRDB_WARNING, place, "skipped %" PRId64 " match%s: %s",
                 skipped->count, skipped->count == 1 ? "" : "es", skipped->reason);
    }
    return IRDB_OK;
}

/* Whether the round, which has seen all, has left nothing for another to find. */
static bool has_done_all(const Rewriter *rewriter) {
    return rewriter->count == (int64_t)rewriter->matches.count &&
           !rewriter->replacer.may_match_again && !rewriter->pattern->condition.text;
}

static int run_rounds(Rewriter *rewriter, const Buffer *targets, int64_t limit,
                      int64_t *rewritten) {
    Pattern *pattern = rewriter->pattern;
    Extent window = EVERYWHERE;
    for (int64_t round = 1;; round++) {
        bool is_wide = window.first == INT64_MIN;
        TRY(pattern_find(pattern, targets, window, &rewriter->matches));
        if (!limit)
            limit = LEAST_LIMIT + LIMIT_PER_MATCH * (int64_t)rewriter->matches.count;
        TRY(run_round(rewriter));
        int64_t count = rewriter->count;
        if (!count && is_wide)
            return warn_of_skipped(rewriter);
        if (!count)
            window = EVERYWHERE; /* the last round sees all, as a condition may look anywhere */
        else if (round >= WIDE_ROUNDS)
            TRY(find_window(rewriter, &window));
        if (*rewritten + count > limit)
            return FAIL_IN_PATTERN(pattern, pattern->result->at,
                                   "the rule still applies after %" PRId64 " rewrites, so its "
                                   "result may match again for ever; rule that out with a "
                                   "condition, or raise the limit",
                                   limit);
        *rewritten += count;
        if (is_wide && has_done_all(rewriter))
            return IRDB_OK;
    }
}

int pattern_rewrite(Pattern *pattern, Command *command, const Buffer *targets, int64_t limit,
                    int64_t *rewritten) {
    Rewriter rewriter = {.pattern = pattern, .ir = pattern->ir, .parents.width = 1};
    *rewritten = 0;
    pattern->is_batched = true;
    for (int i = 1; i < pattern->term_count; i++)
        rewriter.may_overlap |= pattern->terms[i]->op == pattern->terms[0]->op;
    int status = replacer_open(&rewriter.replacer, pattern);
    if (status == IRDB_OK)
        status = run_rounds(&rewriter, targets, limit, rewritten);
    status = replacer_close(&rewriter.replacer, command, status);
    map_free(&rewriter.recipes);
    idmap_free(&rewriter.claims);
    Buffer *buffers[] = {&rewriter.matches.cells, &rewriter.parents.cells, &rewriter.inputs,
                         &rewriter.signature};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    return status;
}
