#include "api/script/trial.h"

#include "history/past.h"

/* The original was upgraded, or its own copy was, before the read began. */
static int needs_no_upgrade(Ir *ir) {
    (void)ir;
    return IRDB_OK;
}

int trial_open(irdb *db, int64_t step, Trial *trial) {
    TRY(past_open(&db->ir, &db->diagnostics, &trial->ir));
    if (step)
        TRY(past_go_back(&trial->ir, step));
    TRY(db_commit(&trial->ir.db));
    TRY(db_set_triggers(&trial->ir.db, true));
    trial->ir.db.is_trial = true;
    trial->ir.before_write = needs_no_upgrade;
    trial->transformer = (Transformer){.ir = &trial->ir, .tool = &db->tool};
    const Buffer *folders = &db->transformer.op_folders;
    for (size_t i = 0; i < BUFFER_COUNT(folders, const char *); i++)
        TRY(transformer_add_ops(&trial->transformer, BUFFER_ITEMS(folders, const char *)[i]));
    return IRDB_OK;
}

void trial_close(Trial *trial) {
    transformer_free(&trial->transformer);
    ir_close(&trial->ir);
}
