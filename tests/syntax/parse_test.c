#include "catalog/catalog.h"
#include "tests/unit/syntax_support.h"

static void check_generic(const Example *examples, size_t count) {
    Bench bench;
    bench_open(&bench);
    for (size_t i = 0; i < count; i++)
        ASSERT_TEXT(bench_reprint(&bench, examples[i].input, true), examples[i].expected);
    bench_close(&bench);
}

TEST(parse, errors_are_located) {
    static const Example examples[] = {
        {"\"a.b\"(%x) : (i1) -> ()", "1:7: use of undeclared SSA value name\n"},
        {"%x = ub.poison : i1\n%x = ub.poison : i1", "2:1: redefinition of SSA value '%x'\n"},
        {"%x = ub.poison : i1\nfunc.return %x : i8",
         "2:13: use of value '%x' expects different type than prior uses: 'i8' vs 'i1'\n"},
        {"func.return %x : i8\n%x = ub.poison : i1",
         "2:1: definition of SSA value '%x#0' has type 'i1'\n"},
        {"%x = ub.poison : i1\nfunc.return %x#1 : i1",
         "2:13: reference to invalid result number\n"},
        {"%x:2 = ub.poison : i1", "1:1: operation defines 1 results but was provided 2 to bind\n"},
        {"\"a.b\"() ({ cf.br ^gone }) : () -> ()", "1:18: reference to an undefined block\n"},
        {"\"a.b\"() ({ ^a: ^a: }) : () -> ()", "1:16: redefinition of block '^a'\n"},
        {"%x = ub.poison\nfunc.return", "1:15: expected ':'\n"},
        {"module {\n", "1:9: expected '}' to end the region\n"},
        {"module {}}", "1:10: unexpected '}': no region is open\n"},
        {"func.return loc(#nowhere)", "1:17: operation location alias was never defined\n"},
        {"func.return loc(#a)\n#a = loc(\"n\"(#a))",
         "2:14: operation location alias was never defined\n"},
        {"#a = 1\n#a = 2", "2:1: redefinition of attribute alias id 'a'\n"},
        {"func.func @f() {}", "1:16: custom op 'func.func' expected non-empty function body\n"},
        {"\xE2\x80\x9C"
         "a.b",
         "1:1: unexpected character: only strings and comments may be non-ASCII\n"},
    };
    check_generic(examples, COUNT_OF(examples));
}

TEST(parse, says_when_a_tool_could_help) {
    Bench bench;
    bench_open(&bench);
    CU_ASSERT(bench_parse(&bench, "arith.adid %a", NULL) == IRDB_ERROR && bench.parsed.needs_tool);
    ASSERT_TEXT(bench.errors.data,
                "1:1: custom op 'arith.adid' is unknown (did you mean 'arith.addi'?): name an opt "
                "tool that knows it with --opt, or print the file with --mlir-print-op-generic\n");
    CU_ASSERT(bench_parse(&bench, "ML\xEFR\x0D", NULL) == IRDB_ERROR && bench.parsed.needs_tool);
    CU_ASSERT(bench_parse(&bench, "arith.addi", NULL) == IRDB_ERROR && !bench.parsed.needs_tool);
    bench_close(&bench);
}

TEST(parse, files_as_they_are_saved) {
    static const char clean[] = "\"a.b\"() {c = #a.d<1,\n  2>} : () -> ()\n";
    static const Example examples[] = {
        {"// caf\xC3\xA9\r\n\t\"a.b\"()\t{c = #a.d<1,\r\n  2>} : () -> ()", clean},
        {"", ""},
        {"// only a comment", ""},
    };
    Bench bench;
    bench_open(&bench);
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        CU_ASSERT_FATAL(bench_parse(&bench, examples[i].input, NULL) == IRDB_OK);
        Op *op = bench.parsed.root->regions->first->first;
        ASSERT_TEXT(op ? bench_print(&bench, op, (PrintOptions){0}) : "", examples[i].expected);
    }
    bench_close(&bench);
}

TEST(parse, generic_form_gets_its_properties) {
    static const Example examples[] = {
        {"%x = \"arith.addi\"(%x, %x) {note} : (i8, i8) -> i8",
         "%0 = \"arith.addi\"(%0, %0) <{overflowFlags = #arith.overflow<none>}> {note} "
         ": (i8, i8) -> i8\n"},
        {"%x = \"memref.alloc\"() {operand_segment_sizes = array<i32: 0, 0>} : () -> memref<i8>",
         "%0 = \"memref.alloc\"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<i8>\n"},
        {"\"func.return\"() <{}> : () -> ()", "\"func.return\"() : () -> ()\n"},
    };
    check_generic(examples, COUNT_OF(examples));
}

/* Parses a script in which %root is bound, and gives the signature of its last op. */
static const char *signature_of(Bench *bench, const char *script) {
    Value root = {.name = "root"};
    const char *type = "!transform.op<\"scf.for\">";
    CU_ASSERT(type_from_text(bench->context, type, strlen(type), &root.type) == IRDB_OK);
    ParseOptions options = {.is_fragment = true,
                            .default_dialect = "transform",
                            .bindings = &(Binding){.name = "root", .value = &root},
                            .binding_count = 1};
    if (bench_parse(bench, script, &options) != IRDB_OK)
        return bench->errors.data;
    Op *last = bench->parsed.root->regions->first->last;
    return strstr(bench_print(bench, last, (PrintOptions){.generic = true}), " : (");
}

TEST(parse, scripts_may_leave_out_prefixes_and_types) {
#define FROM_ROOT " : (!transform.op<\"scf.for\">) -> "
    static const Example examples[] = {
        {"%a = structured.match ops{[\"a.b\"]} in %root", FROM_ROOT "!transform.any_op\n"},
        {"%a = irdb.get_inits %root", FROM_ROOT "!transform.any_value\n"},
        {"%a = irdb.get_region_iter_args %root", FROM_ROOT "!transform.any_value\n"},
        {"%a = num_associations %root", FROM_ROOT "!transform.param<i64>\n"},
        {"%a = merge_handles %root", FROM_ROOT "!transform.op<\"scf.for\">\n"},
        {"%a = loop.get_parent_for %root", FROM_ROOT "!transform.any_op\n"},
        {"%a = loop.outline %root {func_name = \"f\"}", FROM_ROOT "!transform.any_op\n"},
        {"loop.outline %root {func_name = \"f\"}",
         FROM_ROOT "(!transform.any_op, !transform.any_op)\n"},
        {"%a, %b = include @f failures(suppress) (%root)",
         FROM_ROOT "(!transform.any_op, !transform.any_op)\n"},
        {"%a = sql.select \"SELECT 1\" (%root)", FROM_ROOT "!transform.any_op\n"},
        {"%a = sql.select \"SELECT 1\" : () -> !transform.any_value",
         " : () -> !transform.any_value\n"},
        {"sql.exec \"SELECT 1\" (%root)", FROM_ROOT "()\n"},
        {"print\n%a = param.constant 2 : i32", " : () -> !transform.param<i32>\n"},
        {"%root = get_result %root[0]\ntest_print_remark_at_operand_value %root, \"x\"",
         " : (!transform.any_value) -> ()\n"},
        {"%a, %b = mine %root {n = 1}", FROM_ROOT "(!transform.any_value, !transform.any_op)\n"},
        {"verify %other", "1:8: use of undeclared SSA value name\n"},
    };
    static const char *const results[] = {"!transform.any_value", "!transform.any_op*"};
    Bench bench;
    bench_open(&bench);
    CU_ASSERT(catalog_declare_transform_op(bench.context, "transform.mine", results, 2) == IRDB_OK);
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        ASSERT_TEXT(signature_of(&bench, examples[i].input), examples[i].expected);
    bench_close(&bench);
}

static int note_flushed(void *notes, Op *op) {
    int depth = 0;
    for (const Op *outer = op_parent(op); outer; outer = op_parent(outer))
        depth++;
    buffer_printf(notes, "%s %d %s:%d, ", op->name->text, depth, op->location.place.file,
                  op->location.place.line);
    return IRDB_OK;
}

TEST(parse, streams_the_ops_among_modules) {
    Bench bench;
    bench_open(&bench);
    ParseOptions options = {.flush = note_flushed, .flush_context = &bench.out};
    CU_ASSERT(bench_parse(&bench,
                          "module { func.func @f() { return } loc(#late) }\n"
                          "\"a.use\"(%x) : (i1) -> ()\n"
                          "%x = ub.poison : i1\n"
                          "#later = loc(\"far\":7:1)\n"
                          "#late = loc(\"name\"(#later))",
                          &options) == IRDB_OK);
    ASSERT_TEXT(bench.out.data, "func.func 1 far:7, builtin.module 1 in:1, a.use 1 in:2, "
                                "ub.poison 1 in:3, ");
    CU_ASSERT_PTR_NULL(bench.parsed.root->regions->first->first);
    bench_close(&bench);
}

TEST(parse, a_chunk_counts_lines_from_the_start) {
    Bench bench;
    bench_open(&bench);
    CU_ASSERT(bench_parse(&bench, "?\n\n  ?\n?",
                          &(ParseOptions){.begin = 3, .end = 7, .first_line = 3}) == IRDB_ERROR);
    ASSERT_TEXT(bench.errors.data, "3:3: expected operation name in quotes\n");
    bench_close(&bench);
}
