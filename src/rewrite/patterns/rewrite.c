/* Applying a rule. A round finds all the matches with one query, and rewrites at once those that
 * are apart: none of them replaces an op that another has matched. The rest wait for the next
 * round, which sees what this one did. */
#include "rewrite/patterns/matches.h"

#include "db/rows.h"
#include "ir/edit/edit.h"
#include "ir/store/intern.h"
#include "rewrite/patterns/result.h"
#include "sql/rewrite/patterns/rewrite.sql.h"

#include <inttypes.h>

/* The limit is by default this many rewrites, and so many more for each match of the first round.
 */
enum { LEAST_LIMIT = 1000, LIMIT_PER_MATCH = 10 };
/* A rule that takes more rounds than this is likely to be creeping along a chain. */
enum { WIDE_ROUNDS = 3 };
enum { MOST_REASONS = 5 };
enum { IS_MATCHED = 1, IS_REPLACED };

/* The id of a value and of its type; or of an attribute, and 0. */
typedef struct Bound {
    int64_t id, type;
} Bound;

typedef struct Skipped {
    const char *reason;
    int64_t first_op, count;
} Skipped;

typedef struct Rewriter {
    Pattern *pattern;
    Ir *ir;
    size_t op_count, rest_column; /* of a row of `matches` */
    Map recipes;                  /* by `signature` */

    /* The round. */
    Matches matches;
    IdMap claims;   /* IS_MATCHED or IS_REPLACED, by op */
    Buffer new_ops; /* of int64_t: pairs of an op and the one that replaces it */
    Rows doomed;    /* the ops that are queued to go */
    Skipped skipped[MOST_REASONS + 1];

    /* The match. */
    Buffer inputs, results;     /* of Bound */
    Buffer signature, operands; /* of int64_t */
    Buffer text;
} Rewriter;

/* ---- One match ---- */

static int read_match(Rewriter *rewriter, const int64_t *row) {
    const Pattern *pattern = rewriter->pattern;
    Db *db = &rewriter->ir->db;
    buffer_truncate(&rewriter->results, 0);
    buffer_truncate(&rewriter->inputs, 0);
    buffer_append(&rewriter->inputs, row + rewriter->op_count,
                  (size_t)pattern->name_count * sizeof(Bound));
    if (pattern->rest)
        TRY(db_ids(db, &SQL_OPERANDS_FROM,
                   ARGS(row[rewriter->rest_column], pattern->rest->operand_count),
                   &rewriter->inputs));
    TRY(buffer_status(&rewriter->inputs));
    return db_ids(db, &SQL_RESULTS, ARGS(row[0]), &rewriter->results);
}

static bool is_attribute(const Pattern *pattern, size_t input) {
    return input < (size_t)pattern->name_count && pattern->names[input]->attribute;
}

static int make_recipe(Rewriter *rewriter, Recipe **recipe) {
    Pattern *pattern = rewriter->pattern;
    size_t input_count = BUFFER_COUNT(&rewriter->inputs, Bound);
    size_t result_count = BUFFER_COUNT(&rewriter->results, Bound);
    Input *inputs = ARENA_ARRAY(&pattern->arena, Input, input_count + 1);
    Type **results = ARENA_ARRAY(&pattern->arena, Type *, result_count + 1);
    if (!inputs || !results)
        return IRDB_NOMEM;
    for (size_t i = 0; i < input_count; i++) {
        Bound bound = BUFFER_ITEMS(&rewriter->inputs, Bound)[i];
        TRY(is_attribute(pattern, i) ? ir_attribute(rewriter->ir, bound.id, &inputs[i].attribute)
                                     : ir_type(rewriter->ir, bound.type, &inputs[i].type));
    }
    for (size_t i = 0; i < result_count; i++)
        TRY(ir_type(rewriter->ir, BUFFER_ITEMS(&rewriter->results, Bound)[i].type, &results[i]));
    return recipe_make(pattern, inputs, (int)input_count, results, (int)result_count, recipe);
}

static int find_recipe(Rewriter *rewriter, Recipe **recipe) {
    Buffer *signature = &rewriter->signature;
    const Bound *inputs = BUFFER_ITEMS(&rewriter->inputs, Bound);
    buffer_truncate(signature, 0);
    for (size_t i = 0; i < BUFFER_COUNT(&rewriter->inputs, Bound); i++)
        BUFFER_PUSH(signature, int64_t,
                    is_attribute(rewriter->pattern, i) ? inputs[i].id : inputs[i].type);
    BUFFER_PUSH(signature, int64_t, -1);
    for (size_t i = 0; i < BUFFER_COUNT(&rewriter->results, Bound); i++)
        BUFFER_PUSH(signature, int64_t, BUFFER_ITEMS(&rewriter->results, Bound)[i].type);
    TRY(buffer_status(signature));
    if ((*recipe = map_get(&rewriter->recipes, signature->data, signature->length)) != NULL)
        return IRDB_OK;
    TRY(make_recipe(rewriter, recipe));
    char *key = arena_copy(&rewriter->pattern->arena, signature->data, signature->length);
    return key ? map_put(&rewriter->recipes, key, signature->length, *recipe) : IRDB_NOMEM;
}

static int64_t input_id(const Rewriter *rewriter, int input) {
    return BUFFER_ITEMS(&rewriter->inputs, Bound)[input].id;
}

/* Sets *reason if this op can't be replaced, whatever its types. */
static int find_obstacle(Rewriter *rewriter, int64_t op, const char **reason) {
    const OpDef *def = rewriter->pattern->terms[0]->op->def;
    const Name *name = rewriter->pattern->result->name;
    int64_t has_blocks = 0;
    if (!def || !def->has_fields || def->categories[REGION] || def->categories[SUCCESSOR])
        TRY(db_integer(&rewriter->ir->db, &SQL_HAS_BLOCKS, ARGS(op), &has_blocks));
    if (has_blocks)
        *reason = "the op has regions or successors, which a result cannot take over";
    else if (name && rewriter->results.length &&
             input_id(rewriter, name->index) == BUFFER_ITEMS(&rewriter->results, Bound)->id)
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

static int create(Rewriter *rewriter, Creator *creator, int64_t op, const Recipe *recipe) {
    Buffer *operands = &rewriter->operands;
    buffer_truncate(&rewriter->text, 0);
    buffer_truncate(operands, 0);
    for (const Piece *piece = recipe->pieces; piece < recipe->pieces + recipe->piece_count;
         piece++) {
        buffer_puts(&rewriter->text, piece->text);
        if (piece->input < 0)
            continue;
        buffer_puts(&rewriter->text, "%v");
        buffer_put_integer(&rewriter->text, input_id(rewriter, piece->input));
        BUFFER_PUSH(operands, int64_t, input_id(rewriter, piece->input));
    }
    TRY(buffer_status(&rewriter->text));
    TRY(buffer_status(operands));
    int64_t pair[2] = {op, 0};
    TRY(creator_add(creator, (Position){BEFORE_OP, op}, rewriter->text.data,
                    BUFFER_ITEMS(operands, int64_t), BUFFER_COUNT(operands, int64_t), &pair[1]));
    buffer_append(&rewriter->new_ops, pair, sizeof pair);
    return buffer_status(&rewriter->new_ops);
}

static bool overlaps(const Rewriter *rewriter, const int64_t *row) {
    for (size_t i = 0; i < rewriter->op_count; i++) {
        int64_t claim = idmap_get_id(&rewriter->claims, row[i]);
        if (claim == IS_REPLACED || (claim && !i))
            return true;
    }
    return false;
}

static int rewrite_match(Rewriter *rewriter, Creator *creator, const int64_t *row) {
    const char *reason = NULL;
    Recipe *recipe = NULL;
    TRY(read_match(rewriter, row));
    TRY(find_recipe(rewriter, &recipe));
    TRY(find_obstacle(rewriter, row[0], &reason));
    if (reason || recipe->refusal) {
        skip(rewriter, row[0], reason ? reason : recipe->refusal);
        return IRDB_OK;
    }
    for (size_t i = rewriter->op_count; i-- > 0;)
        TRY(idmap_put_id(&rewriter->claims, row[i], i ? IS_MATCHED : IS_REPLACED));
    rows_add(&rewriter->doomed, ARGS(row[0]));
    const Name *name = rewriter->pattern->result->name;
    if (!name)
        return create(rewriter, creator, row[0], recipe);
    TRY(ir_replace_uses(rewriter->ir, BUFFER_ITEMS(&rewriter->results, Bound)->id,
                        input_id(rewriter, name->index)));
    return ir_erase(rewriter->ir, row[0]);
}

/* ---- Rounds ---- */

/* Replaces `rows` by the one column of a query about `about`. */
static int select_rows(Db *db, const Sql *sql, const Rows *about, Rows *rows) {
    buffer_truncate(&rows->cells, 0);
    Query query = db_query(db, sql, ARGS(about));
    while (query_next(&query))
        rows_add(rows, ARGS(query_integer(&query, 0)));
    TRY(query_end(&query));
    return buffer_status(&rows->cells);
}

/* Carries out the queued edits, and then erases the ops that lose their last use, wave by wave. */
static int flush_and_sweep(Ir *ir, Rows *doomed, Rows *values) {
    while (doomed->cells.length) {
        TRY(select_rows(&ir->db, &SQL_VALUES_USED, doomed, values));
        TRY(ir_flush(ir));
        TRY(select_rows(&ir->db, &SQL_DEAD_PRODUCERS, values, doomed));
        for (size_t i = 0; i < rows_count(doomed); i++)
            TRY(ir_erase(ir, rows_at(doomed, i)->as.integer));
    }
    return IRDB_OK;
}

/* With `window`, sets that to where the round may have made new matches: in the ops around those
 * that it replaced, as all their users are. */
static int run_round(Rewriter *rewriter, int64_t *count, Extent *window) {
    Db *db = &rewriter->ir->db;
    memset(rewriter->skipped, 0, sizeof rewriter->skipped);
    idmap_clear(&rewriter->claims);
    buffer_truncate(&rewriter->new_ops, 0);
    Creator *creator = NULL;
    int status = creator_open(rewriter->ir, &creator);
    for (size_t i = 0; status == IRDB_OK && i < rewriter->matches.count; i++) {
        if (!overlaps(rewriter, matches_row(&rewriter->matches, i)))
            status = rewrite_match(rewriter, creator, matches_row(&rewriter->matches, i));
    }
    TRY(creator_close(creator, status));
    TRY(buffer_status(&rewriter->doomed.cells));
    *count = (int64_t)rows_count(&rewriter->doomed);
    const int64_t *pairs = BUFFER_ITEMS(&rewriter->new_ops, int64_t);
    for (size_t i = 0; i < BUFFER_COUNT(&rewriter->new_ops, int64_t); i += 2)
        TRY(ir_replace_op(rewriter->ir, pairs[i], pairs[i + 1]));
    Rows values = {.width = 1};
    Rows parents = {.width = 1};
    int64_t ends[2] = {0};
    if (window)
        status = select_rows(db, &SQL_PARENTS, &rewriter->doomed, &parents);
    if (status == IRDB_OK)
        status = flush_and_sweep(rewriter->ir, &rewriter->doomed, &values);
    if (status == IRDB_OK && window) {
        status = db_integers(db, &SQL_SPAN, ARGS(&parents), ends, COUNT_OF(ends));
        *window = (Extent){ends[0], ends[1]};
    }
    buffer_free(&values.cells);
    buffer_free(&parents.cells);
    return status;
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

static int run_rounds(Rewriter *rewriter, const Buffer *targets, int64_t limit,
                      int64_t *rewritten) {
    Pattern *pattern = rewriter->pattern;
    Extent window = EVERYWHERE;
    for (int64_t round = 1, count = 0;; round++, *rewritten += count) {
        bool is_wide = window.first == INT64_MIN;
        TRY(pattern_find(pattern, targets, window, &rewriter->matches));
        if (!limit)
            limit = LEAST_LIMIT + LIMIT_PER_MATCH * (int64_t)rewriter->matches.count;
        TRY(run_round(rewriter, &count, round < WIDE_ROUNDS ? NULL : &window));
        if (!count && is_wide)
            return warn_of_skipped(rewriter);
        if (!count)
            window = EVERYWHERE; /* the last round sees all, as a condition may look anywhere */
        if (*rewritten + count > limit)
            return FAIL_IN_PATTERN(pattern, pattern->result->at,
                                   "the rule still applies after %" PRId64 " rewrites, so its "
                                   "result may match again for ever; rule that out with a "
                                   "condition, or raise the limit",
                                   limit);
    }
}

int pattern_rewrite(Pattern *pattern, const Buffer *targets, int64_t limit, int64_t *rewritten) {
    Rewriter rewriter = {.pattern = pattern, .ir = pattern->ir, .doomed = {.width = 1}};
    for (int i = 0; i < pattern->term_count; i++) {
        if (pattern->terms[i] == pattern->rest)
            rewriter.rest_column = rewriter.op_count;
        rewriter.op_count += pattern->terms[i]->op != NULL;
    }
    *rewritten = 0;
    int status = run_rounds(&rewriter, targets, limit, rewritten);
    map_free(&rewriter.recipes);
    idmap_free(&rewriter.claims);
    Buffer *buffers[] = {&rewriter.matches.cells, &rewriter.new_ops, &rewriter.doomed.cells,
                         &rewriter.inputs,        &rewriter.results, &rewriter.signature,
                         &rewriter.operands,      &rewriter.text};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    return status;
}
