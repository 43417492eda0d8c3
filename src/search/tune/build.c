/* Making a variant. Each op of the entry point gets a key, which is a hash of it and of the ops
 * before it. A variant forks from the last step that had one of its keys, and runs only the rest.
 */
#include "search/tune/private.h"

#include "sql/search/tune/build.sql.h"
#include "syntax/print/print.h"
#include "transform/script/knobs.h"

#include <inttypes.h>

/* The first ops of a script, as some fork has run them. tuner->prefixes has them by their key. */
typedef struct Prefix {
    int64_t step;
    Done done;
} Prefix;

typedef struct Build {
    Tuner *tuner;
    Variant *variant;
    Script script;
    uint64_t key;
    Buffer keys; /* of int64_t: those of the ops that a later fork could start after */
    Buffer text, symbols, session;
    Capture said;
} Build;

static bool uses(const Op *root, const Value *value) {
    for (const Op *op = root; op; op = op_following(op, root))
        for (int i = 0; i < op->operand_count; i++)
            if (op->operands[i] == value)
                return true;
    return false;
}

/* ---- Keys ---- */

static bool is_choice(const Op *op) {
    return op->next && !op->region_count && op->result_count == 1 && !op->operand_count &&
           (knob_name(op) || op_is(op, "transform.param.constant"));
}

/* Moves each knob and constant down to its first use, so that variants part as late as they can. */
static void delay_choices(Block *body) {
    Op *waiting = NULL;
    for (Op **link = &body->first; *link;) {
        Op *op = *link;
        Op **held = &waiting;
        while (*held) {
            Op *choice = *held;
            if (op->next && !uses(op, choice->results[0])) {
                held = &choice->next;
                continue;
            }
            *held = choice->next;
            choice->next = op;
            *link = choice;
            link = &choice->next;
        }
        if (is_choice(op)) {
            *link = op->next;
            op->next = NULL;
            *held = op;
        } else {
            link = &op->next;
        }
    }
}

/* A fork finds earlier results among the session's handles, where they are kept by name. */
static bool are_results_saved(const Op *op, const Op *entry) {
    for (int i = 0; i < op->result_count; i++) {
        const Value *result = op->results[i];
        if ((!result->name || names_root(result->name)) && uses(entry, result))
            return false;
    }
    return true;
}

static int hash_op(Build *build, Op *op, const Value *root) {
    Context *context = build->tuner->ir->context;
    buffer_truncate(&build->text, 0);
    buffer_truncate(&build->symbols, 0);
    TRY(script_print_op(context, op, root, &build->text));
    TRY(script_collect_symbols(&build->script, op, &build->symbols));
    for (size_t i = 0; i < BUFFER_COUNT(&build->symbols, Op *); i++)
        TRY(print_op(context, BUFFER_ITEMS(&build->symbols, Op *)[i],
                     &(PrintOptions){.no_aliases = true}, buffer_write, &build->text));
    build->key = hash_combine(build->key, hash_bytes(build->text.data, build->text.length));
    return buffer_status(&build->text);
}

static int hash_entry(Build *build, const Op *entry) {
    Block *body = entry ? op_body(entry) : NULL;
    if (!body || !body->argument_count)
        return IRDB_OK; /* running it says what is wrong */
    const Attribute *mode = attribute_set_get(entry->attributes, "failure_propagation_mode");
    const char *unit = build->tuner->application.unit_name;
    build->key =
        hash_combine(unit ? hash_bytes(unit, strlen(unit)) : 0, mode ? (uint64_t)mode->integer : 0);
    delay_choices(body);
    bool can_share = true;
    for (Op *op = body->first; op && !op_is(op, "transform.yield"); op = op->next) {
        TRY(hash_op(build, op, body->arguments[0]));
        can_share = can_share && are_results_saved(op, entry);
        if (can_share)
            BUFFER_PUSH(&build->keys, int64_t, (int64_t)(build->key | 1));
    }
    return buffer_status(&build->keys);
}

/* Sets the variant's `params`, and adds them to the key in a way that their order has no say in. */
static int name_params(Build *build) {
    Tuner *tuner = build->tuner;
    Buffer *json = &build->text;
    buffer_truncate(json, 0);
    for (size_t i = 0; i < axis_count(tuner); i++) {
        const Axis *axis = axis_at(tuner, i);
        buffer_putc(json, i ? ',' : '{');
        size_t start = json->length;
        TRY(db_text(&tuner->ir->db, &SQL_JSON_MEMBER,
                    ARGS(axis->name, axis->values[build->variant->choices[i]].label), json));
        build->key += hash_bytes(buffer_text(json) + start, json->length - start);
    }
    buffer_putc(json, '}');
    build->variant->params = arena_string(&tuner->arena, buffer_text(json));
    return build->variant->params ? buffer_status(json) : IRDB_NOMEM;
}

/* ---- Sharing ---- */

static Prefix longest_prefix(const Build *build) {
    for (size_t i = BUFFER_COUNT(&build->keys, int64_t); i--;) {
        const Prefix *prefix =
            idmap_get(&build->tuner->prefixes, BUFFER_ITEMS(&build->keys, int64_t)[i]);
        if (prefix)
            return *prefix;
    }
    return (Prefix){.step = build->tuner->start.ok_step};
}

/* Offers the steps that the fork took after `prefix` to later variants. */
static int share_steps(Build *build, int64_t first_step, Prefix prefix) {
    Tuner *tuner = build->tuner;
    Query query = db_query(&tuner->ir->db, &SQL_ENTRY_STEPS, ARGS(build->session.data, first_step));
    while (prefix.done.ops < BUFFER_COUNT(&build->keys, int64_t) && query_next(&query)) {
        int64_t key = BUFFER_ITEMS(&build->keys, int64_t)[prefix.done.ops++];
        prefix.step = query_integer(&query, 0);
        if (query_integer(&query, 1) && !prefix.done.root_consumer)
            prefix.done.root_consumer = prefix.step;
        Prefix *kept = arena_copy(&tuner->arena, &prefix, sizeof prefix);
        query.status = kept ? idmap_put(&tuner->prefixes, key, kept) : IRDB_NOMEM;
    }
    return query_end(&query);
}

/* ---- Running ---- */

/* Holds back what is said. *has_forked tells an op that failed from a script that can't be run. */
static int run_on_fork(Build *build, Prefix prefix, bool *has_forked) {
    Ir *ir = build->tuner->ir;
    char step[sizeof "-9223372036854775808"];
    sqlite3_snprintf(sizeof step, step, "%lld", (long long)prefix.step);
    Application application = build->tuner->application;
    application.script = &build->script;
    application.done = prefix.done;
    application.command_flags = COMMAND_KEEP;
    SessionTarget outer = ir->target;
    ir->target = (SessionTarget){.session = build->session.data, .is_fork = true, .step = step};
    capture_begin(ir->diagnostics, &build->said);
    int status = transform_apply(build->tuner->transformer, &application);
    *has_forked = !ir->target.is_fork;
    ir->target = outer;
    return capture_end(ir->diagnostics, &build->said, status);
}

static const irdb_diagnostic *first_error(const Capture *said) {
    for (size_t i = 0; i < BUFFER_COUNT(&said->items, irdb_diagnostic); i++)
        if (BUFFER_ITEMS(&said->items, irdb_diagnostic)[i].severity == IRDB_FAILURE)
            return &BUFFER_ITEMS(&said->items, irdb_diagnostic)[i];
    return NULL;
}

static int make_fork(Build *build) {
    Tuner *tuner = build->tuner;
    Variant *variant = build->variant;
    Ir *ir = tuner->ir;
    Prefix prefix = longest_prefix(build);
    int64_t first_step = 0;
    bool has_forked = false;
    TRY(db_text(&ir->db, &SQL_UNUSED_SESSION, NO_ARGS, &build->session));
    TRY(timeline_next_step(ir, &first_step));
    int status = run_on_fork(build, prefix, &has_forked);
    const irdb_diagnostic *error =
        status == IRDB_ERROR && has_forked ? first_error(&build->said) : NULL;
    if (error) {
        diagnose(ir->diagnostics, IRDB_WARNING, (Place){error->file, error->line, error->column},
                 "the script fails on %s: %s", variant->params, error->message);
    } else {
        capture_replay(ir->diagnostics, &build->said);
        TRY(status);
    }
    TRY(tuner_store(tuner, &SQL_ADD_VARIANT,
                    ARGS(tuner->start.state, (int64_t)build->key, variant->params,
                         build->session.data, first_step, error ? error->message : NULL)));
    return share_steps(build, first_step, prefix);
}

static int find_stored(Build *build) {
    int64_t row[3] = {0};
    TRY(db_integers(&build->tuner->ir->db, &SQL_FIND_VARIANT,
                    ARGS(build->tuner->start.state, (int64_t)build->key), row, COUNT_OF(row)));
    build->variant->id = row[0];
    build->variant->step = row[1];
    build->variant->has_failed = row[2];
    return IRDB_OK;
}

static int find_or_make(Build *build) {
    Tuner *tuner = build->tuner;
    Variant *variant = build->variant;
    Op *entry = NULL;
    TRY(axes_read_script(tuner, variant->choices, &build->script, &entry));
    TRY(hash_entry(build, entry));
    TRY(name_params(build));
    TRY(find_stored(build));
    if (!variant->id) {
        TRY(make_fork(build));
        TRY(find_stored(build));
    }
    Buffer *list = tuner->built;
    buffer_truncate(list, list->length - 1);
    buffer_printf(list, "%s%" PRId64 "]", list->length > 1 ? "," : "", variant->id);
    return buffer_status(list);
}

int variant_build(Tuner *tuner, Variant *variant) {
    Build build = {.tuner = tuner, .variant = variant};
    int status = find_or_make(&build);
    script_free(&build.script);
    buffer_free(&build.keys);
    buffer_free(&build.text);
    buffer_free(&build.symbols);
    buffer_free(&build.session);
    capture_free(&build.said);
    return status;
}
