/* From text to text, as mlir-opt goes. */
#include "api/import.h"
#include "api/script/apply.h"
#include "api/script/expected.h"
#include "bridge/pass/pipeline.h"
#include "file/clear.h"
#include "history/timeline.h"
#include "ir/store/export.h"

typedef struct Job {
    irdb *db;
    Source source;
    Chunk chunk;
    const irdb_opt_stage *stages;
    size_t stage_count;
    unsigned flags;
    irdb_write_fn *write;
    void *context;
    Tally held;
} Job;

static int put(const Job *job, const char *text) {
    return write_output(&job->db->diagnostics, job->write, job->context, text, strlen(text));
}

static bool interprets(const Job *job) {
    for (size_t i = 0; i < job->stage_count; i++) {
        if (!job->stages[i].pipeline)
            return true;
    }
    return false;
}

/* Nobody will see the steps of a temporary database. */
static int run_passes(irdb *db, int64_t root, const char *pipeline) {
    Command command;
    int status = command_begin(&command, &db->ir, 0);
    if (status == IRDB_OK)
        status =
            pipeline_run(&db->tool, &command, root, pipeline, db->path ? 0 : IRDB_PASS_ONE_STEP,
                         db->transformer.print, db->transformer.print_context);
    return command_end(&command, status);
}

static int run_script(irdb *db, int64_t root, const char *entry_point) {
    const char *usual = db->entry_point;
    if (entry_point)
        db->entry_point = entry_point + (*entry_point == '@');
    int status = apply_with_settings(db, (Application){.unit = root});
    db->entry_point = usual;
    return status;
}

static int run_stages(const Job *job, int64_t root) {
    if (!interprets(job))
        TRY(apply_with_settings(job->db, (Application){.unit = root, .only_verifies = true}));
    for (size_t i = 0; i < job->stage_count; i++) {
        const irdb_opt_stage *stage = &job->stages[i];
        TRY(stage->pipeline ? run_passes(job->db, root, stage->pipeline)
                            : run_script(job->db, root, stage->entry_point));
    }
    return IRDB_OK;
}

static int transform_chunk(Job *job) {
    irdb *db = job->db;
    int64_t root = 0;
    Leniency leniency = {true, interprets(job) ? HOLD_PAYLOAD : HOLD_UNKNOWN, &job->held};
    Command command;
    int status = command_begin(&command, &db->ir, COMMAND_UNLOGGED);
    if (status == IRDB_OK)
        status = import_chunk(db, &command, &job->source, &job->chunk, leniency, &root);
    TRY(command_end(&command, status));
    TRY(run_stages(job, root));
    PrintOptions options = {.generic = job->flags & IRDB_EXPORT_GENERIC,
                            .locations = job->flags & IRDB_EXPORT_LOCATIONS};
    TRY(db_savepoint(&db->ir.db));
    status = options.generic ? ir_require_generic_form(&db->ir, root) : IRDB_OK;
    if (status == IRDB_OK)
        status = ir_export(&db->ir, root, &options, job->write, job->context);
    TRY(db_savepoint_end(&db->ir.db, status));
    return put(job, "\n");
}

static int verify_chunk(Job *job) {
    Diagnostics *diagnostics = &job->db->diagnostics;
    Capture said = {0};
    capture_begin(diagnostics, &said);
    int status = capture_end(diagnostics, &said, transform_chunk(job));
    bool is_judged = status == IRDB_OK || status == IRDB_ERROR;
    if (is_judged)
        status =
            expected_verify(&job->source, &job->chunk, &said, job->flags & IRDB_OPT_ONLY_EXPECTED);
    capture_close(diagnostics, &said, !is_judged);
    return status;
}

static int run_chunks(Job *job) {
    irdb *db = job->db;
    int64_t first_step = 0;
    int final_status = IRDB_OK;
    TRY(db_settle(&db->ir.db));
    TRY(timeline_next_step(&db->ir, &first_step));
    while (chunk_next(&job->source, job->flags & IRDB_OPT_SPLIT, &job->chunk)) {
        if (job->chunk.number > 1)
            TRY(put(job, "// -----\n"));
        /* Unless the database is to be kept, a chunk's SQL sees no other chunk. */
        bool is_one_of_several = job->chunk.number > 1 || !job->chunk.is_last;
        if (is_one_of_several && !db->path && first_step == 1)
            TRY(database_clear(&db->ir));
        int status =
            job->flags & IRDB_OPT_VERIFY_DIAGNOSTICS ? verify_chunk(job) : transform_chunk(job);
        TRY(status == IRDB_ERROR ? IRDB_OK : status);
        final_status = status == IRDB_OK ? final_status : status;
    }
    return final_status;
}

int irdb_opt(irdb *db, const char *path, unsigned flags, irdb_write_fn *write, void *context) {
    return irdb_opt_with(db, path, &(irdb_opt_stage){0}, flags & IRDB_OPT_INTERPRET ? 1 : 0, flags,
                         write, context);
}

int irdb_opt_with(irdb *db, const char *path, const irdb_opt_stage *stages, size_t count,
                  unsigned flags, irdb_write_fn *write, void *context) {
    TRY(api_enter(db));
    Job job = {.db = db,
               .stages = stages,
               .stage_count = count,
               .flags = flags,
               .write = write,
               .context = context};
    int status = source_open(&job.source, &db->diagnostics, path);
    if (status == IRDB_OK)
        status = run_chunks(&job);
    if (status == IRDB_OK)
        status = tally_warn(&job.held, &db->diagnostics);
    tally_free(&job.held);
    source_close(&job.source);
    return api_leave(db, status);
}
