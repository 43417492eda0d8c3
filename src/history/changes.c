#include "history/review.h"

#include "history/tracked.h"
#include "ir/edit/state.h"
#include "sql/history/changes.sql.h"

int changes_prepare(Ir *ir) {
    return db_script(&ir->db, SQL_PREPARE.text);
}

int changes_classify(Command *command, unsigned *tables) {
    int64_t found[3] = {0};
    bool is_raw = command->step.flags & (STEP_RAW | STEP_REWINDS);
    if (*tables & TRACKED_OPS)
        TRY(db_integers(&command->ir->db, &SQL_CLASSIFY, ARGS(command->step_id, is_raw), found,
                        COUNT_OF(found)));
    *tables |=
        (found[0] ? SOME_ERASED : 0U) | (found[1] ? SOME_PLACED : 0U) | (found[2] ? RELINKED : 0U);
    return IRDB_OK;
}

static int count_changes(Command *command, int64_t counts[CHANGE_COUNT]) {
    Db *db = &command->ir->db;
    Query query = db_query(db, &SQL_RECORDED, ARGS(command->step_id));
    while (query_next(&query)) {
        Change change = (Change)query_int(&query, 1);
        counts[change]++;
        if (change == MODIFIED && !(command->step.flags & STEP_REWINDS))
            query.status =
                db_run(db, &SQL_NOTE_MODIFIED, ARGS(query_integer(&query, 0), command->step_id));
    }
    return query_end(&query);
}

int changes_record(Command *command, unsigned tables, int64_t counts[CHANGE_COUNT]) {
    static const struct {
        unsigned tables;
        const Sql *sql;
    } SECTIONS[] = {
        {TRACKED_OPS, &SQL_OF_OPS},         {SOME_PLACED, &SQL_OF_MOVES},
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
    return count_changes(command, counts);
}
