#include "tests/unit/test.h"

#include "api/connection.h"
#include "history/command.h"
#include "ir/edit/edit.h"

enum { PLACES = 2500 };

typedef int Maker(void *maker, Position position, const char *text, const int64_t *values,
                  size_t count, int64_t *last);

static int make_now(void *ir, Position position, const char *text, const int64_t *values,
                    size_t count, int64_t *last) {
    return ir_create(ir, position, text, values, count, last);
}

static int make_later(void *creator, Position position, const char *text, const int64_t *values,
                      size_t count, int64_t *last) {
    return creator_add(creator, position, text, values, count, last);
}

/* A symbol before each op; then many ops at one place, each beside or using what is new. */
static int make_ops(Maker *make, void *maker) {
    char text[100];
    int64_t last = 0;
    for (int i = 0; i < PLACES; i++) {
        snprintf(text, sizeof text,
                 "\"a.new\"() ({ %%x = \"a.x\"() : () -> i1 }) {sym_name = \"s%d\"} : () -> ()", i);
        TRY(make(maker, (Position){BEFORE_OP, 2 + i}, text, NULL, 0, &last));
    }
    TRY(make(maker, (Position){BEFORE_OP, 2}, "\"a.def\"() : () -> i1", NULL, 0, &last));
    int64_t value = PLACES + 1;
    snprintf(text, sizeof text, "\"a.use\"(%%v%d) : (i1) -> ()", (int)value);
    for (int i = 0; i < 300; i++) {
        Position position = {i % 7 == 6 ? AFTER_OP : BEFORE_OP, i % 5 == 4 ? last : 4};
        TRY(make(maker, position, text, &value, 1, &last));
    }
    return IRDB_OK;
}

/* The checksum of the tables after the step, which covers ids and labels, and its lineage. */
static void run_step(bool is_together, Buffer *outcome) {
    static const Sql OUTCOME = {"outcome", "",
                                "SELECT checksum || ' ' || (SELECT sum(op * origin) FROM lineage) "
                                "|| ' ' || (SELECT count(*) FROM _changes) FROM _head"};
    Buffer text = {0};
    irdb *db = NULL;
    Command command;
    Creator *creator = NULL;
    for (int i = 0; i < PLACES + 2; i++)
        buffer_puts(&text, "\"a.old\"() : () -> ()\n");
    CU_ASSERT_FATAL(irdb_open(NULL, 0, NULL, NULL, &db) == IRDB_OK);
    CU_ASSERT(irdb_import_text(db, "a.mlir", text.data, text.length, 0) == IRDB_OK);
    CU_ASSERT_FATAL(command_begin(&command, &db->ir, 0) == IRDB_OK);
    CU_ASSERT_FATAL(step_begin(&command, &(Step){.kind = "sql"}) == IRDB_OK);
    int status = is_together ? creator_open(&db->ir, &creator) : make_ops(make_now, &db->ir);
    if (is_together && status == IRDB_OK)
        status = make_ops(make_later, creator);
    CU_ASSERT(command_end(&command, step_end(&command, creator_close(creator, status))) == IRDB_OK);
    CU_ASSERT(db_text(&db->ir.db, &OUTCOME, NO_ARGS, outcome) == IRDB_OK);
    irdb_close(db);
    buffer_free(&text);
}

TEST(create, ops_made_together_are_as_those_made_one_by_one) {
    Buffer outcomes[2] = {{0}};
    run_step(false, &outcomes[0]);
    run_step(true, &outcomes[1]);
    CU_ASSERT(strstr(buffer_text(&outcomes[0]), " 5301") != NULL);
    ASSERT_TEXT(buffer_text(&outcomes[1]), buffer_text(&outcomes[0]));
    buffer_free(&outcomes[0]);
    buffer_free(&outcomes[1]);
}
