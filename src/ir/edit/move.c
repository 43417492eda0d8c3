/* Moving and copying ops, the bodies of blocks, and blocks. */
#include "ir/edit/state.h"

#include "db/bulk.h"
#include "sql/ir/edit/bulk.sql.h"
#include "sql/ir/edit/move.sql.h"

#include <inttypes.h>

/* Ops that follow one another in a block, with all that is in them. */
typedef struct Run {
    int64_t block, first_label, last_label;
    int64_t terminator; /* the one that follows them, if it was left out */
    Rows ranks;
    Rows substitutes; /* for a copy: pairs of an outside value and what stands for it */
} Run;

static int find_run(Ir *ir, const Sql *sql, int64_t id, Run *run) {
    int64_t row[5];
    *run = (Run){.ranks.width = 3, .substitutes.width = 2};
    TRY(db_integers(&ir->db, sql, ARGS(id), row, COUNT_OF(row)));
    if (!row[0])
        return FAIL(ir->diagnostics, NOWHERE, "there is no %s %" PRId64,
                    sql == &SQL_ONE_OP ? "op" : "block", id);
    run->block = row[1];
    run->first_label = row[2];
    run->last_label = row[3];
    run->terminator = row[4];
    return labels_rank(ir, run->first_label, run->last_label, &run->ranks);
}

static int free_run(Run *run, int status) {
    buffer_free(&run->ranks.cells);
    buffer_free(&run->substitutes.cells);
    return status;
}

static int move_run(Ir *ir, Position position, const Run *run) {
    size_t count = rows_count(&run->ranks);
    Room room;
    if (!run->block)
        return FAIL(ir->diagnostics, NOWHERE, "the root of a unit cannot be moved");
    TRY(labels_make_room(ir, position, 2 * (int64_t)count, &room));
    for (size_t i = 0; i < count; i++) {
        if (rows_at(&run->ranks, i)->as.integer == room.parent)
            return FAIL(ir->diagnostics, NOWHERE, "op %" PRId64 " cannot be moved into itself",
                        room.parent);
    }
    return db_run(&ir->db, &SQL_MOVE,
                  ARGS(&run->ranks, room.first, room.stride, run->block, room.parent, room.block));
}

int ir_clone(Ir *ir, Position position, int64_t op, int64_t *clone) {
    Run run;
    int status = find_run(ir, &SQL_ONE_OP, op, &run);
    if (status == IRDB_OK)
        status = edits_copy(ir, position, &run.ranks, &run.substitutes, NULL, 0, clone);
    return free_run(&run, status);
}

int ir_move(Ir *ir, Position position, int64_t op) {
    Run run;
    int status = find_run(ir, &SQL_ONE_OP, op, &run);
    return free_run(&run, status == IRDB_OK ? move_run(ir, position, &run) : status);
}

/* Adds rows (op, pre, post, parent, block) for the first moves that share a place. */
static int place_leaves(Ir *ir, const Move *moves, size_t count, Rows *places) {
    size_t sharing = 1;
    while (sharing < count && moves[sharing].before == moves[0].before)
        sharing++;
    Room room;
    TRY(labels_make_room(ir, (Position){BEFORE_OP, moves[0].before}, 2 * (int64_t)sharing, &room));
    for (size_t i = 0; i < sharing; i++) {
        int64_t pre = room.first + 2 * (int64_t)i * room.stride;
        rows_add(places, ARGS(moves[i].op, pre, pre + room.stride, room.parent, room.block));
    }
    return buffer_status(&places->cells);
}

/* Making room may change other labels, so that the places found before are out of date. If it
 * does, this starts again and moves to one place at a time. */
static int move_leaves(Ir *ir, const Move *moves, size_t count, Rows *places) {
    int64_t respacings = ir->edits->respacings;
    while (rows_count(places) < count && respacings == ir->edits->respacings)
        TRY(place_leaves(ir, moves + rows_count(places), count - rows_count(places), places));
    if (respacings == ir->edits->respacings)
        return bulk_run(&ir->db, count, &SQL_BEFORE_MOVING_LEAVES, &SQL_MOVE_LEAVES, ARGS(places));
    for (size_t done = 0; done < count; done += rows_count(places)) {
        buffer_truncate(&places->cells, 0);
        TRY(place_leaves(ir, moves + done, count - done, places));
        TRY(db_run(&ir->db, &SQL_MOVE_LEAVES, ARGS(places)));
    }
    return IRDB_OK;
}

int ir_move_leaves(Ir *ir, const Move *moves, size_t count) {
    Rows places = {.width = 5};
    int status = count ? move_leaves(ir, moves, count, &places) : IRDB_OK;
    buffer_free(&places.cells);
    return status;
}

/* Finds the body of a block, and pairs its arguments with those given. */
static int find_body(Ir *ir, int64_t block, const int64_t *arguments, size_t count, Run *run) {
    TRY(find_run(ir, &SQL_BLOCK_BODY, block, run));
    size_t expected = 0;
    Query query = db_query(&ir->db, &SQL_BLOCK_ARGUMENTS, ARGS(block));
    for (; query_next(&query); expected++) {
        if (expected < count)
            rows_add(&run->substitutes, ARGS(query_integer(&query, 0), arguments[expected]));
    }
    TRY(query_end(&query));
    if (expected != count)
        return FAIL(ir->diagnostics, NOWHERE,
                    "block %" PRId64 " has %zu arguments, but %zu values were given", block,
                    expected, count);
    return buffer_status(&run->substitutes.cells);
}

int ir_clone_block(Ir *ir, Position position, int64_t block, const int64_t *arguments, size_t count,
                   Buffer *yielded) {
    Run run;
    int64_t first;
    int status = find_body(ir, block, arguments, count, &run);
    if (status == IRDB_OK)
        status = db_ids(&ir->db, &SQL_OPERANDS, ARGS(run.terminator), yielded);
    if (status == IRDB_OK)
        status = edits_copy(ir, position, &run.ranks, &run.substitutes,
                            BUFFER_ITEMS(yielded, int64_t), BUFFER_COUNT(yielded, int64_t), &first);
    return free_run(&run, status);
}

static int inline_run(Ir *ir, Position position, const Run *run, IdMap *replacements,
                      Buffer *yielded) {
    for (size_t i = 0; i < rows_count(&run->substitutes); i++) {
        const Arg *pair = rows_at(&run->substitutes, i);
        if (pair[0].as.integer != pair[1].as.integer)
            TRY(idmap_put_id(replacements, pair[0].as.integer, pair[1].as.integer));
    }
    TRY(move_run(ir, position, run));
    TRY(edits_replace_values(ir, replacements));
    return db_ids(&ir->db, &SQL_OPERANDS, ARGS(run->terminator), yielded);
}

int ir_inline_block(Ir *ir, Position position, int64_t block, const int64_t *arguments,
                    size_t count, Buffer *yielded) {
    Run run;
    IdMap replacements = {0};
    int status = find_body(ir, block, arguments, count, &run);
    if (status == IRDB_OK)
        status = inline_run(ir, position, &run, &replacements, yielded);
    idmap_free(&replacements);
    return free_run(&run, status);
}

static int move_block(Ir *ir, const Run *run, int64_t region) {
    TRY(db_run(&ir->db, &SQL_ADD_LAST_BLOCK, ARGS(region)));
    if (!db_changes(&ir->db))
        return FAIL(ir->diagnostics, NOWHERE, "there is no region %" PRId64, region);
    int64_t stand_in = db_last_id(&ir->db);
    TRY(move_run(ir, (Position){END_OF_BLOCK, stand_in}, run));
    return db_run(&ir->db, &SQL_TAKE_PLACE_OF, ARGS(run->block, stand_in));
}

int ir_move_block(Ir *ir, int64_t block, int64_t region) {
    Run run;
    int status = find_run(ir, &SQL_WHOLE_BLOCK, block, &run);
    return free_run(&run, status == IRDB_OK ? move_block(ir, &run, region) : status);
}
