#include "ir/verify/verify.h"

#include "base/embedded.h"
#include "db/rows.h"
#include "ir/verify/suspect_ops.h"
#include "sql/ir/verify/verify.sql.h"

#include <inttypes.h>

static const char FOLDER[] = "sql/ir/verify/rules/";
static const char HEADING[] = "-- reads: ";

/* A write shows this many of its violations; `check` shows all. */
enum { MOST_SHOWN = 20 };

typedef struct Invariant Invariant;
struct Invariant {
    const char *name;
    const char *suspects; /* the table that it reads, and a space */
    Sql sql;
    Invariant *next;
};

struct Invariants {
    Invariant *first;
};

/* One that check_op() found. */
typedef struct OpFault {
    int64_t op, forebear;
    OpRule rule;
    const char *message;
} OpFault;

typedef struct Trial {
    Ir *ir;
    StepOnTrial *step;
    Verdict verdict;
    int64_t violations;
    Buffer suspected; /* the names of the tables that have rows */
    Rows tolerated;   /* ops to add for the rule that is running */
    Buffer faults;    /* of OpFault */
    IdMap old_faults; /* a bit for each OpRule, by op, as things were before the step */
    Arena arena;
} Trial;

int verify_prepare(Ir *ir) {
    if (ir->rules)
        return IRDB_OK;
    Arena *arena = &ir->db.arena;
    Invariants *rules = ARENA_NEW(arena, Invariants);
    if (!rules)
        return IRDB_NOMEM;
    Invariant **link = &rules->first;
    for (const EmbeddedFile *file = NULL; (file = embedded_next(FOLDER, file)) != NULL;) {
        const char *name = file->path + strlen(FOLDER);
        const char *suspects = file->text + strlen(HEADING);
        Invariant rule = {arena_text(arena, name, strcspn(name, ".")),
                          arena_printf(arena, "%.*s ", (int)strcspn(suspects, "\n"), suspects),
                          {file->path, "", file->text},
                          NULL};
        *link = arena_copy(arena, &rule, sizeof rule);
        if (!*link || !rule.name || !rule.suspects)
            return IRDB_NOMEM;
        link = &(*link)->next;
    }
    TRY(db_script(&ir->db, SQL_PREPARE.text));
    ir->rules = rules;
    return IRDB_OK;
}

static int report(Trial *trial, const char *rule, int64_t op, const char *name, const char *fault) {
    Place place;
    irdb_severity severity = trial->verdict == VERDICT_TOLERATE ? IRDB_WARNING : IRDB_FAILURE;
    if (++trial->violations > MOST_SHOWN && trial->verdict != VERDICT_REPORT)
        return IRDB_OK;
    TRY(ir_op_place(trial->ir, op, &place));
    if (*name)
        diagnose(trial->ir->diagnostics, severity, place, "'%s' op %s [rule %s, op %" PRId64 "]",
                 name, fault, rule, op);
    else
        diagnose(trial->ir->diagnostics, severity, place, "an op %s [rule %s, op %" PRId64 "]",
                 fault, rule, op);
    return IRDB_OK;
}

static int judge(Trial *trial, const char *rule, int64_t op, const char *fault) {
    Query query = db_query(&trial->ir->db, &SQL_ABOUT, ARGS(op, rule));
    bool is_known = query_next(&query);
    bool is_excused = is_known && query_int(&query, 1) && trial->verdict != VERDICT_REPORT;
    if (query.status == IRDB_OK && !is_excused) {
        query.status = report(trial, rule, op, is_known ? query_text(&query, 0) : "", fault);
        if (trial->verdict == VERDICT_TOLERATE)
            rows_add(&trial->tolerated, ARGS(op));
    }
    return query_end(&query);
}

static int tolerate(Trial *trial, const char *rule) {
    TRY(buffer_status(&trial->tolerated.cells));
    if (!trial->tolerated.cells.length)
        return IRDB_OK;
    TRY(db_run(&trial->ir->db, &SQL_TOLERATE, ARGS(&trial->tolerated, rule)));
    buffer_truncate(&trial->tolerated.cells, 0);
    trial->step->has_tolerated = true;
    return IRDB_OK;
}

static int run_rule(Trial *trial, const Invariant *rule) {
    Db *db = &trial->ir->db;
    Query query = db_query(db, &rule->sql, NO_ARGS);
    while (query_next(&query))
        query.status = judge(trial, rule->name, query_integer(&query, 0), query_text(&query, 1));
    TRY(query_end(&query));
    return tolerate(trial, rule->name);
}

static int note_fault(void *context, const Op *op, OpRule rule, const char *message) {
    Trial *trial = context;
    if (!arena_keep(&trial->arena, &message))
        return IRDB_NOMEM;
    BUFFER_PUSH(&trial->faults, OpFault, .op = op->id, .rule = rule, .message = message);
    return buffer_status(&trial->faults);
}

static int note_old_fault(void *faults, const Op *op, OpRule rule, const char *message) {
    (void)message;
    return idmap_put_id(faults, op->id, idmap_get_id(faults, op->id) | 1 << rule);
}

/* Checks the ops at fault, or those that they are copies of, as they were before the step.
 * _tolerated can't tell: it lacks the faults that an older irdb, or description, did not see. */
static int look_back(Trial *trial, Rows *forebears) {
    Ir *ir = trial->ir;
    int64_t step = trial->step->id;
    for (size_t i = 0; i < BUFFER_COUNT(&trial->faults, OpFault); i++) {
        OpFault *fault = &BUFFER_ITEMS(&trial->faults, OpFault)[i];
        TRY(db_integer(&ir->db, &SQL_FOREBEAR, ARGS(fault->op, step), &fault->forebear));
        rows_add(forebears, ARGS(fault->forebear));
    }
    TRY(db_run(&ir->db, &SQL_BEGIN_LOOKING_BACK, ARGS(forebears)));
    TRY(trial->step->rewind(ir, step, step - 1));
    TRY(check_suspect_ops(ir, note_old_fault, &trial->old_faults));
    return db_run(&ir->db, &SQL_END_LOOKING_BACK, NO_ARGS);
}

static int run_op_rules(Trial *trial) {
    TRY(check_suspect_ops(trial->ir, note_fault, trial));
    if (trial->faults.length && trial->verdict == VERDICT_REFUSE) {
        Rows forebears = {.width = 1};
        int status = look_back(trial, &forebears);
        buffer_free(&forebears.cells);
        TRY(status);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&trial->faults, OpFault); i++) {
        const OpFault *fault = &BUFFER_ITEMS(&trial->faults, OpFault)[i];
        const char *rule = op_rule_name(fault->rule);
        if (fault->forebear && idmap_get_id(&trial->old_faults, fault->forebear) >> fault->rule & 1)
            rows_add(&trial->tolerated, ARGS(fault->op));
        else
            TRY(judge(trial, rule, fault->op, fault->message));
        TRY(tolerate(trial, rule));
    }
    return IRDB_OK;
}

static int run_rules(Trial *trial) {
    Ir *ir = trial->ir;
    TRY(db_text(&ir->db, &SQL_SUSPECTED, NO_ARGS, &trial->suspected));
    if (trial->suspected.length == 0)
        return IRDB_OK;
    for (const Invariant *rule = ir->rules->first; rule; rule = rule->next) {
        if (strstr(trial->suspected.data, rule->suspects))
            TRY(run_rule(trial, rule));
    }
    TRY(run_op_rules(trial));
    TRY(db_run(&ir->db, &SQL_CLEAR_SUSPECTS, NO_ARGS));
    if (trial->violations > MOST_SHOWN && trial->verdict != VERDICT_REPORT)
        diagnose(ir->diagnostics, IRDB_NOTE, NOWHERE, "and %" PRId64 " more violations",
                 trial->violations - MOST_SHOWN);
    return trial->violations && trial->verdict != VERDICT_TOLERATE ? IRDB_ERROR : IRDB_OK;
}

int verify_suspects(Ir *ir, Verdict verdict, StepOnTrial *step) {
    Trial trial = {.ir = ir, .step = step, .verdict = verdict, .tolerated.width = 1};
    int status = run_rules(&trial);
    buffer_free(&trial.suspected);
    buffer_free(&trial.tolerated.cells);
    buffer_free(&trial.faults);
    idmap_free(&trial.old_faults);
    arena_free(&trial.arena);
    return status;
}

int verify_everything(Ir *ir) {
    TRY(db_run(&ir->db, &SQL_CLEAR_SUSPECTS, NO_ARGS));
    TRY(db_run(&ir->db, &SQL_SUSPECT_EVERYTHING, NO_ARGS));
    return verify_suspects(ir, VERDICT_REPORT, &(StepOnTrial){0});
}
