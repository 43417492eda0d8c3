/* The session as a script, and the proof that it leads to the same IR. */
#include "transform/replay/replay.h"
#include "api/script/trial.h"
#include "bridge/tool/read.h"
#include "ir/store/export.h"
#include "sql/api/script/replay.sql.h"
#include "transform/interpreter/apply.h"

static const PrintOptions COMPARED = {.generic = true, .no_aliases = true};

typedef struct Proof {
    irdb *db;
    int64_t unit;
    ReplayScript script;
    Trial start;           /* the database just after the unit's import */
    Buffer wanted, gotten; /* the session's IR and the script's, as COMPARED */
    Buffer input;
} Proof;

static int compare(Proof *proof, const char *engine) {
    Diagnostics *diagnostics = &proof->db->diagnostics;
    const char *wanted = buffer_text(&proof->wanted);
    const char *gotten = buffer_text(&proof->gotten);
    if (!strcmp(wanted, gotten)) {
        diagnose(diagnostics, IRDB_REMARK, NOWHERE, "in %s, the script gives the session's IR",
                 engine);
        return IRDB_OK;
    }
    for (size_t length; length = strcspn(wanted, "\n") + 1, !strncmp(wanted, gotten, length);) {
        wanted += length;
        gotten += length;
    }
    wanted += strspn(wanted, " ");
    gotten += strspn(gotten, " ");
    diagnose(diagnostics, IRDB_FAILURE, NOWHERE, "in %s, the script does not give the session's IR",
             engine);
    diagnose(diagnostics, IRDB_NOTE, NOWHERE, "the first line to differ is, in the session: %.*s",
             (int)strcspn(wanted, "\n"), wanted);
    diagnose(diagnostics, IRDB_NOTE, NOWHERE, "and after the script: %.*s",
             (int)strcspn(gotten, "\n"), gotten);
    return IRDB_ERROR;
}

static int prove_here(Proof *proof) {
    Ir *replayed = &proof->start.ir;
    PrintOptions options = COMPARED;
    TRY(transform_apply(&proof->start.transformer,
                        &(Application){.unit = proof->unit,
                                       .name = "<script>",
                                       .text = proof->script.text.data,
                                       .length = proof->script.text.length}));
    TRY(ir_export(&proof->db->ir, proof->unit, &options, buffer_write, &proof->wanted));
    TRY(ir_export(replayed, proof->unit, &options, buffer_write, &proof->gotten));
    return compare(proof, "irdb");
}

static int take_output(Proof *proof, ToolRun *run, Buffer *text) {
    irdb *db = proof->db;
    Parsed parsed = {0};
    TRY(read_output(&db->tool, db->ir.context, &run->arena, &run->output, &parsed));
    return print_op(db->ir.context, parsed.root, &COMPARED, buffer_write, text);
}

/* Gives the tool the unit of `ir`, with or without the script to run on it. If the tool refuses,
 * `text` stays empty, and that is an error only with the script. */
static int ask_tool(Proof *proof, Ir *ir, bool interprets, Buffer *text) {
    irdb *db = proof->db;
    buffer_truncate(&proof->input, 0);
    TRY(ir_export(ir, proof->unit, &(PrintOptions){.locations = true}, buffer_write,
                  &proof->input));
    ToolRun run = {.input = proof->input.data,
                   .input_length = proof->input.length,
                   .library = interprets ? &proof->script.text : NULL,
                   .flags = (const char *[]){interprets ? "--transform-interpreter" : NULL, NULL}};
    int status = tool_run(&db->tool, &run);
    if (status == IRDB_OK && run.exit_status == 0)
        status = take_output(proof, &run, text);
    else if (status == IRDB_OK && interprets)
        status = FAIL(&db->diagnostics, NOWHERE, "the script fails in %s: %.*s",
                      tool_name(&db->tool), (int)strcspn(run.said.text, "\n"), run.said.text);
    tool_run_free(&run);
    return status;
}

/* The session's IR goes through the tool too, so that both are spelt by the same hand. */
static int prove(Proof *proof) {
    irdb *db = proof->db;
    int64_t import = 0;
    bool has_tool = false;
    TRY(db_integer(&db->ir.db, &SQL_IMPORT_STEP, ARGS(proof->unit), &import));
    TRY(trial_open(db, import, &proof->start));
    if (!proof->script.needs_irdb)
        TRY(tool_exists(&db->tool, &has_tool));
    if (has_tool)
        TRY(ask_tool(proof, &db->ir, false, &proof->wanted));
    if (!proof->wanted.length)
        return prove_here(proof);
    TRY(ask_tool(proof, &proof->start.ir, true, &proof->gotten));
    return compare(proof, tool_name(&db->tool));
}

static int log_script(irdb *db, bool verifies, irdb_write_fn *write, void *context) {
    Proof proof = {.db = db};
    const Buffer *text = &proof.script.text;
    TRY(api_begin_read(db));
    int status = ir_find_unit(&db->ir, db->unit, &proof.unit);
    if (status == IRDB_OK)
        status = replay_make(&db->transformer, proof.unit, &proof.script);
    if (status == IRDB_OK)
        status = write_output(&db->diagnostics, write, context, text->data, text->length);
    if (status == IRDB_OK && verifies)
        status = prove(&proof);
    trial_close(&proof.start);
    buffer_free(&proof.script.text);
    buffer_free(&proof.wanted);
    buffer_free(&proof.gotten);
    buffer_free(&proof.input);
    return api_end_read(db, status);
}

int irdb_log_script(irdb *db, irdb_write_fn *write, void *context) {
    return log_script(db, false, write, context);
}

int irdb_log_script_verified(irdb *db, irdb_write_fn *write, void *context) {
    return log_script(db, true, write, context);
}
