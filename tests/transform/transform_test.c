/* What scripts cost, in SQLite's instructions, which unlike time never vary; and the list of ops.
 */
#include "tests/unit/test.h"

#include "api/connection.h"

#include <stdio.h>

static void print_diagnostic(void *unused, const irdb_diagnostic *diagnostic) {
    (void)unused;
    fprintf(stderr, "%s\n", diagnostic->message);
}

static int count_instructions(unsigned event, void *total, void *statement, void *time) {
    (void)event;
    (void)time;
    *(int64_t *)total += sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, true);
    return 0;
}

/* Of `script`, on a module of that many functions, after `setup`. */
static int64_t cost(int functions, const char *setup, const char *script) {
    Buffer text = {0};
    for (int i = 0; i < functions; i++)
        buffer_printf(&text,
                      "func.func @f%d(%%n: index) -> index {\n"
                      "  %%r = scf.for %%i = %%n to %%n step %%n iter_args(%%s = %%n) -> index {\n"
                      "    %%a = arith.muli %%s, %%i : index\n"
                      "    %%b = arith.muli %%s, %%i : index\n"
                      "    %%c = arith.addi %%a, %%b {tag = %d} : index\n"
                      "    \"x.mark\"() : () -> ()\n"
                      "    scf.yield %%c : index\n"
                      "  }\n"
                      "  return %%r : index\n"
                      "}\n",
                      i, i);
    irdb *db = NULL;
    int64_t total = 0;
    CU_ASSERT_EQUAL_FATAL(irdb_open(NULL, 0, print_diagnostic, NULL, &db), IRDB_OK);
    CU_ASSERT_EQUAL(irdb_set_tool(db, "none"), IRDB_OK);
    CU_ASSERT_EQUAL(irdb_import_text(db, "payload", text.data, text.length, 0), IRDB_OK);
    CU_ASSERT_EQUAL(irdb_apply_text(db, "setup", setup, strlen(setup), 0), IRDB_OK);
    for (sqlite3_stmt *each = NULL; (each = sqlite3_next_stmt(db->ir.db.connection, each));)
        sqlite3_stmt_status(each, SQLITE_STMTSTATUS_VM_STEP, true);
    sqlite3_trace_v2(db->ir.db.connection, SQLITE_TRACE_PROFILE, count_instructions, &total);
    CU_ASSERT_EQUAL(irdb_apply_text(db, "script", script, strlen(script), 0), IRDB_OK);
    irdb_close(db);
    buffer_free(&text);
    return total;
}

static const char FIRST_FUNCTION[] = "%f = sql.select \"SELECT op FROM symbols WHERE name = 'f0'\"";

/* A call that had no memory even for its rollback leaves the transaction to the next one. */
TEST(transform, an_owed_rollback_comes_before_a_script) {
    static const char PAYLOAD[] = "\"a.b\"() : () -> ()";
    static const char SCRIPT[] = "%b = structured.match ops{[\"a.b\"]} in %root";
    irdb *db = NULL;
    CU_ASSERT_FATAL(irdb_open(NULL, 0, print_diagnostic, NULL, &db) == IRDB_OK);
    CU_ASSERT(irdb_import_text(db, "a.mlir", PAYLOAD, strlen(PAYLOAD), 0) == IRDB_OK);
    CU_ASSERT(db_savepoint(&db->ir.db) == IRDB_OK);
    db->ir.db.owes_rollback = true;
    CU_ASSERT(irdb_apply_text(db, "-e", SCRIPT, strlen(SCRIPT), 0) == IRDB_OK);
    irdb_close(db);
}

/* A plan that scanned an IR table would take at least an instruction for each function. */
TEST(transform, navigation_scans_no_table) {
    static const char SCRIPT[] =
        "%all = structured.match in %f\n"
        "%add = structured.match ops{[\"arith.addi\"]} attributes {tag = 0} "
        "filter_result_type = index filter_operand_types = [index] in %f\n"
        "%loop = structured.match interface{LoopLikeInterface} in %f\n"
        "%producer = get_producer_of_operand %add[0]\n"
        "%consumers = get_consumers_of_result %producer[0]\n"
        "%parent = get_parent_op %add\n"
        "%isolated = get_parent_op %add {isolated_from_above, deduplicate}\n"
        "%for = loop.get_parent_for %add\n"
        "%result = get_result %add[-1]\n"
        "%results = get_result %all[all]\n"
        "%operand = get_operand %add[1]\n"
        "%operands = get_operand %add[except(0)]\n"
        "%defining = get_defining_op %result\n"
        "%type = get_type %result\n"
        "%selected = select \"arith.muli\" in %all\n"
        "%inits = irdb.get_inits %loop\n"
        "%carried = irdb.get_region_iter_args %loop\n";
    int64_t small = cost(2, FIRST_FUNCTION, SCRIPT);
    CU_ASSERT(small > 0);
    CU_ASSERT(cost(502, FIRST_FUNCTION, SCRIPT) < small + 500);
}

TEST(transform, a_small_edit_scans_no_table) {
    static const char SCRIPT[] = "%loop = structured.match ops{[\"scf.for\"]} in %f\n"
                                 "%function, %call = loop.outline %loop {func_name = \"part\"}\n"
                                 "%inner = structured.match ops{[\"scf.for\"]} in %function\n"
                                 "apply_licm to %inner\n"
                                 "loop.unroll %inner {factor = 2}\n"
                                 "apply_cse to %function\n"
                                 "apply_dce to %function\n";
    int64_t small = cost(2, FIRST_FUNCTION, SCRIPT);
    CU_ASSERT(cost(2002, FIRST_FUNCTION, SCRIPT) < small + 2000);
}

TEST(transform, a_script_reads_only_the_saved_handles_that_it_names) {
    static const char SCRIPT[] = "%add = structured.match ops{[\"arith.addi\"]} in %f\n"
                                 "annotate %add \"seen\"\n";
    Buffer setup = {0};
    buffer_puts(&setup, FIRST_FUNCTION);
    for (int i = 0; i < 200; i++)
        buffer_printf(&setup, "\n%%f%d = get_parent_op %%f", i);
    CU_ASSERT(cost(2, buffer_text(&setup), SCRIPT) < cost(2, FIRST_FUNCTION, SCRIPT) + 200);
    buffer_free(&setup);
}

TEST(transform, a_scan_would_be_noticed) {
    static const char SCRIPT[] = "%x = sql.select \"SELECT op FROM regions WHERE idx = 9\"";
    CU_ASSERT(cost(502, FIRST_FUNCTION, SCRIPT) >= cost(2, FIRST_FUNCTION, SCRIPT) + 500);
}

TEST(transform, consuming_and_erasing_in_a_loop_is_linear) {
    static const char SETUP[] = "%functions = structured.match ops{[\"func.func\"]} in %root\n"
                                "%products = structured.match ops{[\"arith.muli\"]} in %root\n"
                                "%values = get_result %products[0]\n";
    static const char SCRIPT[] =
        "foreach %functions { ^bb0(%f: !transform.any_op):\n"
        "  apply_cse to %f\n"
        "  %mark = structured.match ops{[\"x.mark\"]} in %f\n"
        "  %erased = merge_handles %mark\n"
        "  sql.exec \"SELECT ir_set_attr(id, 'seen', 'unit') FROM arg0\" (%mark)\n"
        "  test_consume_operand %erased\n"
        "}\n";
    CU_ASSERT(cost(800, SETUP, SCRIPT) < 9 * cost(100, SETUP, SCRIPT));
}

static int put_name(void *names, int count, const char *const *columns, const irdb_value *values) {
    (void)count;
    (void)columns;
    if (values)
        buffer_printf(names, "%s ", (const char *)values[0].bytes);
    return 0;
}

TEST(transform, the_list_of_ops_is_sorted_and_has_no_procedure_or_test_op) {
    irdb *db = NULL;
    Buffer names = {0};
    CU_ASSERT_EQUAL_FATAL(irdb_open(NULL, 0, print_diagnostic, NULL, &db), IRDB_OK);
    CU_ASSERT_EQUAL(irdb_list_ops(db, put_name, &names), IRDB_OK);
    CU_ASSERT_PTR_NOT_NULL(strstr(buffer_text(&names), "structured.match transform.tune.knob "));
    CU_ASSERT_PTR_NULL(strstr(buffer_text(&names), "transform._"));
    CU_ASSERT_PTR_NULL(strstr(buffer_text(&names), "transform.test_"));
    buffer_free(&names);
    irdb_close(db);
}
