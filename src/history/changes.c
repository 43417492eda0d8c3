#include "history/review.h"

#include "history/tracked.h"
#include "ir/edit_state.h"
#include "sql/history/changes.sql.h"

int changes_prepare(Ir *ir) {
    return db_script(&ir->db, SQL_PREPARE.text);
}

int changes_classify(Command *command, unsigned *tables) {
    int64_t found = 0;
    if (*tables & TRACKED_OPS)
        TRY(db_integer(&command->ir->db, &SQL_CLASSIFY, ARGS(command->step_id), &found));
    *tables |= found == 2 ? REARRANGED : found == 1 ? RELINKED : 0;
    return IRDB_OK;
}

int changes_record(Command *command, unsigned tables, int64_t counts[CHANGE_COUNT]) {
    static const struct {
        unsigned tables;
        const Sql *sql;
    } SECTIONS[] = {
        {TRACKED_OPS, &SQL_OF_OPS},         {REARRANGED, &SQL_OF_MOVES},
        {TRACKED_USES, &SQL_OF_USES},       {TRACKED_SUCCESSORS, &SQL_OF_SUCCESSORS},
        {TRACKED_VALUES, &SQL_OF_VALUES},   {TRACKED_BLOCKS, &SQL_OF_BLOCKS},
        {TRACKED_REGIONS, &SQL_OF_REGIONS}, {TRACKED_PARTS, &SQL_OF_ALTERED},
    };
    Db *db = &command->ir->db;
    bool labels_by_hand = (command->step.flags & STEP_RAW) && !command->ir->edits->respacings;
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        if (tables & SECTIONS[i].tables)
            TRY(db_run(db, SECTIONS[i].sql, ARGS(command->step_id, labels_by_hand)));
    }
    TRY(db_integers(db, &SQL_COUNT, ARGS(command->step_id), counts, CHANGE_COUNT));
    if (counts[MODIFIED] && !(command->step.flags & STEP_REWINDS))
        TRY(db_run(db, &SQL_NOTE_MODIFIED, ARGS(command->step_id)));
    return IRDB_OK;
}
