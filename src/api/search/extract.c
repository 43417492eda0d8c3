/* Taking ops out as a module of their own. */
#include "api/connection.h"

#include "search/extract/extract.h"

static int write_module(irdb *db, const char *selector, Extraction extraction, Buffer *ids,
                        Buffer *text) {
    int64_t root = 0;
    if (db->unit)
        TRY(ir_find_unit(&db->ir, db->unit, &root));
    TRY(select_ops(&db->ir, selector, root, ids));
    extraction.ids = ids;
    return extract_module(&db->ir, &extraction, text);
}

static int extract_from(irdb *db, const char *selector, const Extraction *extraction,
                        irdb_write_fn *write, void *context) {
    Buffer ids = {0};
    Buffer text = {0};
    TRY(api_begin_read(db));
    int status = write_module(db, selector, *extraction, &ids, &text);
    if (status == IRDB_OK)
        status = write_output(&db->diagnostics, write, context, text.data, text.length);
    buffer_free(&ids);
    buffer_free(&text);
    return api_end_read(db, status);
}

/* The history of a connection to the past ends there, so only this one knows the next pass. */
static int read_pipeline(irdb *db, const char *step, Buffer *pipeline) {
    TRY(api_begin_read(db));
    return api_end_read(db, find_next_pipeline(&db->ir, &db->tool, step, pipeline));
}

int irdb_extract(irdb *db, const char *op, const char *step, unsigned flags, irdb_write_fn *write,
                 void *context) {
    if (!op)
        return FAIL_WITH(IRDB_MISUSE, &db->diagnostics, NOWHERE, "an op is needed");
    Buffer pipeline = {0};
    irdb *past = NULL;
    int status = flags & IRDB_EXTRACT_REPRODUCER ? read_pipeline(db, step, &pipeline) : IRDB_OK;
    if (status == IRDB_OK && step)
        status = irdb_open_at(db, step, &past);
    if (past)
        status = irdb_set_unit(past, db->unit);
    Extraction extraction = {.declares = flags & IRDB_EXTRACT_DECLARE,
                             .pipeline = pipeline.data,
                             .printing = {.generic = flags & IRDB_EXPORT_GENERIC,
                                          .locations = flags & IRDB_EXPORT_LOCATIONS}};
    if (status == IRDB_OK)
        status = extract_from(past ? past : db, op, &extraction, write, context);
    irdb_close(past);
    buffer_free(&pipeline);
    return status;
}
