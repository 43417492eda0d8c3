#include "file/clear.h"

#include "sql/file/clear.sql.h"

static int spell_deletes(Ir *ir) {
    Buffer deletes = {0};
    int status = db_text(&ir->db, &SQL_SPELL_DELETES, NO_ARGS, &deletes);
    if (status == IRDB_OK)
        status = db_instantiate(&ir->db, &SQL_CLEAR,
                                (const char *[]){"deletes", buffer_text(&deletes), NULL},
                                &ir->clear_tables);
    buffer_free(&deletes);
    return status;
}

static int drop_temp_tables(Db *db) {
    Buffer drops = {0};
    int status = db_text(db, &SQL_SPELL_DROPS, NO_ARGS, &drops);
    if (status == IRDB_OK)
        status = db_script(db, buffer_text(&drops));
    buffer_free(&drops);
    return status;
}

int database_clear(Ir *ir) {
    Db *db = &ir->db;
    if (!ir->clear_tables) {
        TRY(db_script(db, SQL_JOURNAL_IN_MEMORY.text));
        TRY(spell_deletes(ir));
    }
    TRY(drop_temp_tables(db));
    TRY(db_savepoint(db));
    db_mute_triggers(db, true);
    int status = db_run(db, ir->clear_tables, NO_ARGS);
    db_mute_triggers(db, false);
    db->on_rollback(db->rollback_context);
    return db_savepoint_end(db, status);
}
