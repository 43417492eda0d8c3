/* What is done to the database while faults strike. The inputs are in the folder above it. */
#include "fault.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FUNCTION(body) UNCLOSED(body) "}\n"
#define UNCLOSED(body)                                                                             \
    "func.func @f(%m: memref<8xf32>, %x: f32) -> f32 {\n"                                          \
    "  %c0 = arith.constant 0 : index\n"                                                           \
    "  %c1 = arith.constant 1 : index\n"                                                           \
    "  %c5 = arith.constant 5 : index\n"                                                           \
    "  %sum = scf.for %i = %c0 to %c5 step %c1 iter_args(%s = %x) -> (f32) {\n"                    \
    "    %v = memref.load %m[%i] : memref<8xf32>\n"                                                \
    "    %a = arith.mulf %x, %x : f32\n" body "    scf.yield %t : f32\n"                           \
    "  }\n"                                                                                        \
    "  return %sum : f32\n"

#define REDUNDANT                                                                                  \
    FUNCTION("    %b = arith.mulf %x, %x : f32\n"                                                  \
             "    %t = math.fma %a, %v, %b : f32\n")

#define OTHER_FUNCTION                                                                             \
    "func.func private @g(%c: i1, %m: memref<8xf32>, %x: f32) -> f32\n"                            \
    "    attributes {table = dense<[1, 2]> : tensor<2xi32>, map = affine_map<(d) -> (d + 1)>} {\n" \
    "  cf.cond_br %c, ^call, ^exit(%x : f32)\n"                                                    \
    "^call:\n"                                                                                     \
    "  %y = call @f(%m, %x) : (memref<8xf32>, f32) -> f32 loc(\"g.c\":3:4)\n"                      \
    "  cf.br ^exit(%y : f32)\n"                                                                    \
    "^exit(%z: f32):\n"                                                                            \
    "  return %z : f32\n"                                                                          \
    "}\n"

static const struct {
    const char *path, *text;
} INPUTS[] = {
    {"input.mlir", REDUNDANT OTHER_FUNCTION},
    {"second.mlir", "#one = 1 : i32\n" REDUNDANT},
    {"toy.dialect", "dialect toy\ntype box\n  parameters t:type\n  format `<` $t `>`\n"
                    "op make\n  fields -> %box\n  format attr-dict `:` type($box)\n"},
    {"toy.mine.dialect", "overlay toy\nop make\n  traits pure\n"},
    {"pass.log",
     "// -----// IR Dump After CSE (cse) //----- //\nmodule {\n" UNCLOSED(
         "    %t = math.fma %a, %v, %a : f32\n") "  }\n}\n\n"
                                                 "// -----// IR Dump After Canonicalizer "
                                                 "(canonicalize) //----- //\n" FUNCTION(
                                                     "    %t = arith.addf %a, %v : f32\n")},
    {"script.mlir", "module attributes {transform.with_named_sequence} {\n"
                    "  transform.named_sequence @__transform_main(%root: !transform.any_op) {\n"
                    "    %loop = transform.structured.match ops{[\"scf.for\"]} in %root\n"
                    "        : (!transform.any_op) -> !transform.any_op\n"
                    "    %function, %call = transform.loop.outline %loop {func_name = \"body\"}\n"
                    "        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)\n"
                    "    %moved = transform.structured.match ops{[\"scf.for\"]} in %function\n"
                    "        : (!transform.any_op) -> !transform.any_op\n"
                    "    transform.loop.unroll %moved {factor = 2} : !transform.any_op\n"
                    "    transform.apply_cse to %function : !transform.any_op\n"
                    "    transform.yield\n"
                    "  }\n"
                    "}\n"},
};

int write_inputs(const char *payload_or_null) {
    for (size_t i = 0; i < COUNT(INPUTS); i++) {
        FILE *file = fopen(INPUTS[i].path, "w");
        if (!file)
            return IRDB_IO;
        bool is_written = fputs(INPUTS[i].text, file) >= 0;
        if (fclose(file) != 0 || !is_written)
            return IRDB_IO;
    }
    const char *first = INPUTS[0].path;
    return payload_or_null && (unlink(first) || symlink(payload_or_null, first)) ? IRDB_IO
                                                                                 : IRDB_OK;
}

bool unpack_format_1(const char *folder) {
    return !setenv("FOLDER", folder, 1) &&
           !system("gzip -dc tests/file/formats/1.db.gz > \"$FOLDER\"/" FORMAT_1_DATABASE);
}

int hash_output(void *context, const char *bytes, size_t length) {
    uint64_t *hash = context;
    for (size_t i = 0; i < length; i++)
        *hash = (*hash ^ (unsigned char)bytes[i]) * UINT64_C(0x9E3779B97F4A7C15) + 1;
    return 0;
}

static int print_rows(irdb *db, const char *sql, irdb_format format, uint64_t *output) {
    return irdb_sql_print(db, sql, NULL, 0, format, 0, hash_output, output);
}

int hash_state(irdb *db, uint64_t *hash) {
    *hash = 0;
    return print_rows(db,
                      "SELECT name, ir_print(root) FROM units;"
                      "SELECT name, kind, type, items, invalidated_through"
                      "  FROM _handles JOIN _handle_lists ON id = list;"
                      "SELECT name, is_current FROM sessions;"
                      "SELECT session, kind, name, detail, ops_created, ops_erased, ops_modified"
                      "  FROM steps WHERE outcome = 'ok'",
                      IRDB_FORMAT_CSV, hash);
}

static int run_import(irdb *db, uint64_t *output) {
    (void)output;
    return irdb_import(db, (const char *const[]){"../input.mlir"}, 1, 0);
}

/* The blanks make it a large import, which lays out its indexes itself. */
static int run_large_import(irdb *db, uint64_t *output) {
    static const char OPS[] = REDUNDANT OTHER_FUNCTION;
    static char text[sizeof OPS + (1 << 20)];
    (void)output;
    memset(text, ' ', sizeof text);
    memcpy(text, OPS, sizeof OPS - 1);
    return irdb_import_text(db, "large.mlir", text, sizeof text, 0);
}

static int run_added_dialect(irdb *db, uint64_t *output) {
    static const char TEXT[] = "%0 = toy.make : !toy.box<f32>";
    int status = irdb_set_dialect_folders(db, "..");
    if (status == IRDB_OK)
        status = irdb_show_dialect(db, "toy", hash_output, output);
    return status == IRDB_OK ? irdb_import_text(db, "toy.mlir", TEXT, strlen(TEXT), 0) : status;
}

static int run_second_import(irdb *db, uint64_t *output) {
    (void)output;
    return irdb_import(db, (const char *const[]){"../second.mlir"}, 1, 0);
}

static int run_pass_log(irdb *db, uint64_t *output) {
    (void)output;
    return irdb_import_pass_log(db, "../pass.log", "../second.mlir");
}

static int run_apply(irdb *db, uint64_t *output) {
    (void)output;
    return irdb_apply(db, "../script.mlir", 0);
}

static int run_rewrites(irdb *db, uint64_t *output) {
    static const char SCRIPT[] = "%loop = structured.match ops{[\"scf.for\"]} in %root\n"
                                 "apply_licm to %loop\n"
                                 "%main, %rest = loop.peel %loop {peel_front = true}\n"
                                 "annotate %main \"hot\"\n"
                                 "apply_dce to %root\n";
    irdb_set_printer(db, hash_output, output);
    return irdb_apply_text(db, "-e", SCRIPT, strlen(SCRIPT), IRDB_APPLY_SUMMARY);
}

static int run_write(irdb *db, uint64_t *output) {
    (void)output;
    return irdb_sql(db,
                    "UPDATE ops SET name = 'arith.divf' WHERE name = 'arith.mulf';"
                    "SELECT ir_replace_op(id, ir_create('before', id, 'arith.negf %1 : !1',"
                    "                                   ir_operand(id, 1)))"
                    "  FROM ops WHERE name = 'math.fma';"
                    "SELECT ir_set_attr(id, 'hot', '[1, \"a\"]') FROM ops WHERE name = 'func.func'",
                    NULL, IRDB_SQL_WRITE, NULL, NULL);
}

static int run_rule(irdb *db, uint64_t *output) {
    (void)output;
    irdb_pattern rule = {
        .text = "math.fma(arith.mulf($x, _), $v, $b) -> arith.addf(arith.mulf($x, $v), $b)"};
    return irdb_rewrite(db, &rule, 0, 0);
}

static int run_grep(irdb *db, uint64_t *output) {
    irdb_pattern pattern = {.text = "math.fma(arith.mulf($x, _) {fastmath = $f}, $v, _)"};
    return irdb_grep_print(db, &pattern, 0, IRDB_FORMAT_TABLE, 0, hash_output, output);
}

static int run_undo(irdb *db, uint64_t *output) {
    (void)output;
    return irdb_undo(db, NULL, NULL);
}

static int run_fork(irdb *db, uint64_t *output) {
    (void)output;
    return irdb_session_fork(db, "other", "1", NULL, NULL);
}

static int run_switch(irdb *db, uint64_t *output) {
    (void)output;
    return irdb_session_switch(db, "main", NULL, NULL);
}

static int run_export(irdb *db, uint64_t *output) {
    return irdb_export(db, NULL, IRDB_EXPORT_LOCATIONS, hash_output, output);
}

static int run_sql(irdb *db, uint64_t *output) {
    return print_rows(db,
                      "SELECT id, name, ir_describe(id), ir_dominates(id, id) FROM ops;"
                      "SELECT * FROM h_call JOIN operands ON op = id",
                      IRDB_FORMAT_TABLE, output);
}

/* The second call finds the temp table, and the private copy, that the first has left. */
static int run_two_queries(irdb *db, uint64_t *output) {
    int status = print_rows(db, "CREATE TEMP TABLE IF NOT EXISTS kept AS SELECT * FROM dims",
                            IRDB_FORMAT_CSV, output);
    return status == IRDB_OK ? print_rows(db, "SELECT * FROM kept, calls", IRDB_FORMAT_CSV, output)
                             : status;
}

static int run_annotate(irdb *db, uint64_t *output) {
    static const char SCRIPT[] = "annotate %loop \"hot\"";
    (void)output;
    return irdb_apply_text(db, "-e", SCRIPT, strlen(SCRIPT), 0);
}

static int run_handles(irdb *db, uint64_t *output) {
    return irdb_handles(db, NULL, hash_output, output);
}

static int run_log(irdb *db, uint64_t *output) {
    return irdb_log(db, 0, hash_output, output);
}

static int run_log_script(irdb *db, uint64_t *output) {
    return irdb_log_script(db, hash_output, output);
}

static int run_diff(irdb *db, uint64_t *output) {
    return irdb_diff(db, "1", NULL, 0, hash_output, output);
}

static int run_blame(irdb *db, uint64_t *output) {
    return irdb_blame(db, NULL, 0, hash_output, output);
}

static int run_at(irdb *db, uint64_t *output) {
    irdb *past = NULL;
    int status = irdb_open_at(db, "3", &past);
    if (status == IRDB_OK)
        status = run_export(past, output);
    irdb_close(past);
    return status;
}

static int run_report(irdb *db, uint64_t *output) {
    return irdb_report(db, hash_output, output);
}

static int run_check(irdb *db, uint64_t *output) {
    (void)output;
    return irdb_check(db);
}

enum { EMPTY, IMPORTED, APPLIED, FORKED };

int prepare(irdb *db, int stages) {
    static Action *const STAGES[FORKED] = {run_import, run_apply, run_fork};
    int status = IRDB_OK;
    for (int i = 0; i < stages && i < FORKED && status == IRDB_OK; i++)
        status = STAGES[i](db, NULL);
    return status;
}

const Scenario SCENARIOS[] = {
    {"create", EMPTY, OPENS | CREATES, run_import},
    {"indexes", EMPTY, CREATES, run_large_import},
    {"import", IMPORTED, 0, run_second_import},
    {"dialect", IMPORTED, 0, run_added_dialect},
    {"pass-log", IMPORTED, 0, run_pass_log},
    {"apply", IMPORTED, 0, run_apply},
    {"rewrites", IMPORTED, 0, run_rewrites},
    {"rule", IMPORTED, 0, run_rule},
    {"grep", IMPORTED, READS, run_grep},
    {"write", IMPORTED, 0, run_write},
    {"undo", APPLIED, 0, run_undo},
    {"switch", FORKED, 0, run_switch},
    {"export", IMPORTED, OPENS | READS, run_export},
    {"sql", APPLIED, READS, run_sql},
    {"handles", APPLIED, READS, run_handles},
    {"log", APPLIED, READS, run_log},
    {"replay", APPLIED, READS, run_log_script},
    {"diff", APPLIED, READS, run_diff},
    {"blame", APPLIED, READS, run_blame},
    {"at", APPLIED, READS, run_at},
    {"report", APPLIED, READS, run_report},
    {"check", APPLIED, READS, run_check},
    {"migrate", EMPTY, IS_FORMAT_1, run_annotate},
    {"format-1", EMPTY, IS_FORMAT_1 | OPENS | READS, run_two_queries},
    {0},
};
