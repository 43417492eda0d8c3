#include "tests/unit/syntax_support.h"

#define VALUES "%0:3 = \"a.values\"() : () -> (index, i8, memref<4x4xi8>)\n"

/* Custom syntax would lose something of each of these, or change it. */
TEST(print, malformed_ops_are_generic) {
    static const char *const texts[] = {
        VALUES "%1 = \"arith.andi\"(%0#0) : (index) -> index\n",
        VALUES "%1 = \"arith.andi\"(%0#0, %0#1) : (index, i8) -> index\n",
        VALUES "%1 = \"arith.andi\"(%0#0, %0#0) <{extra}> : (index, index) -> index\n",
        VALUES "%1 = \"arith.cmpi\"(%0#0, %0#0) <{predicate = 10 : i64}> : (index, index) -> i1\n",
        VALUES "%1 = \"arith.cmpi\"(%0#0, %0#0) <{predicate = 36 : i64}> : (index, index) -> i1\n",
        VALUES "%1 = \"arith.cmpi\"(%0#0, %0#0) <{predicate = 1 : i64}> : (index, index) -> i8\n",
        VALUES "%1 = \"memref.load\"(%0#2, %0#1) : (memref<4x4xi8>, i8) -> i8\n",
        VALUES "%1 = \"affine.load\"(%0#2, %0#0, %0#0) <{map = affine_map<(d0, d1) -> (d0, d1)>}> "
               ": (memref<4x4xi8>, index, index) -> i8\n",
        VALUES "%1 = \"affine.load\"(%0#2, %0#0) <{map = affine_map<(d0) -> (0, 0)>}> "
               ": (memref<4x4xi8>, index) -> i8\n",
        VALUES "\"scf.for\"(%0#0, %0#0, %0#0) ({\n^bb0(%arg0: index):\n}) "
               ": (index, index, index) -> ()\n",
        "%alloc = \"memref.alloc\"() <{operandSegmentSizes = array<i32: 1, -1>}> "
        ": () -> memref<i8>\n",
        "%c1_i16 = \"arith.constant\"() <{value = 1 : i8}> : () -> i16\n",
        "\"func.func\"() <{function_type = i1, sym_name = \"f\"}> ({\n}) : () -> ()\n",
        "\"func.func\"() <{arg_attrs = [{}], function_type = (i1) -> (), sym_name = \"f\"}> ({\n}) "
        ": () -> ()\n",
    };
    Bench bench;
    bench_open(&bench);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ASSERT_TEXT(bench_reprint(&bench, texts[i], false), texts[i]);
    bench_close(&bench);
}

/* mlir-opt drops these, or prints what it can't read. */
TEST(print, nothing_is_left_out) {
    static const char *const texts[] = {
        VALUES "scf.for %arg0 = %0#0 to %0#0 step %0#0 {\n  scf.yield {note}\n}\n",
        VALUES "%1 = memref.load %0#2[%0#0, %0#0] {nontemporal = false} : memref<4x4xi8>\n",
        "func.func @f(%arg0: i64) {\n  cf.br ^bb1\n^bb1:  // 3 preds: ^bb0, ^bb1, ^bb1\n"
        "  cf.switch %arg0 : i64, [\n    default: ^bb1,\n    -1: ^bb1\n  ]\n}\n",
    };
    Bench bench;
    bench_open(&bench);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ASSERT_TEXT(bench_reprint(&bench, texts[i], false), texts[i]);
    bench_close(&bench);
}

TEST(print, a_value_used_outside_its_region_has_a_name_of_its_own) {
    Bench bench;
    bench_open(&bench);
    ASSERT_TEXT(bench_reprint(&bench,
                              "\"a.b\"() ({ %y = \"a.c\"(%x) : (i1) -> i1 }, "
                              "{ %x = ub.poison : i1 }) : () -> ()",
                              false),
                "\"a.b\"() ({\n  %1 = \"a.c\"(%0) : (i1) -> i1\n}, {\n  %0 = ub.poison : i1\n"
                "}) : () -> ()\n");
    bench_close(&bench);
}

TEST(print, aliases_in_other_dialects_are_expanded_and_printed_back) {
    Bench bench;
    bench_open(&bench);
    CU_ASSERT_FATAL(bench_parse(&bench,
                                "#map = 1 : i8\n"
                                "\"a.b\"() {c = #a.d<#map>, e = affine_map<() -> ()>} : () -> ()",
                                NULL) == IRDB_OK);
    Op *op = bench.parsed.root->regions->first->first;
    ASSERT_TEXT(attribute_set_get(op->attributes, "c")->text, "#a.d<1 : i8>");
    ASSERT_TEXT(bench_print(&bench, op, (PrintOptions){.resources = bench.parsed.spellings}),
                "#map = 1 : i8\n#map1 = affine_map<() -> ()>\n"
                "\"a.b\"() {c = #a.d<#map>, e = #map1} : () -> ()\n");
    bench_close(&bench);
}

TEST(print, locations) {
    Bench bench;
    bench_open(&bench);
    CU_ASSERT_FATAL(bench_parse(&bench,
                                "func.func @f(%a: i1) {\n  return loc(\"n\"(\"in\":1:14))\n}",
                                NULL) == IRDB_OK);
    Op *function = bench.parsed.root->regions->first->first;
    ASSERT_TEXT(bench_print(&bench, function, (PrintOptions){.locations = true}),
                "#loc1 = loc(\"in\":1:14)\n"
                "func.func @f(%arg0: i1 loc(\"in\":1:14)) {\n  return loc(#loc2)\n} loc(#loc)\n"
                "#loc = loc(\"in\":1:1)\n#loc2 = loc(\"n\"(#loc1))\n");
    function->id = 7;
    PrintOptions tagged = {
        .locations = true, .no_aliases = true, .tag_locations = true, .skip_regions = true};
    ASSERT_TEXT(bench_print(&bench, function, tagged),
                "func.func @f(%arg0: i1 loc(\"irdb.arg:0\"(\"in\":1:14))) {...} "
                "loc(\"irdb.op:7\"(\"in\":1:1))\n");
    bench_close(&bench);
}

static int load(void *loads, Op *op) {
    op->region_count = 1;
    ++*(int *)loads;
    return IRDB_OK;
}

static void unload(void *loads, Op *op) {
    (void)loads;
    op->region_count = 0;
}

static void check_loading(PrintOptions options, int expected_loads) {
    Bench bench;
    bench_open(&bench);
    CU_ASSERT_FATAL(bench_parse(&bench,
                                "%c = arith.constant 1 : index\n"
                                "func.func @f(%a: i1) { %0 = arith.constant 1 : index return }\n"
                                "module { func.func @g(%a: i1) { %0 = ub.poison : i1 return } }",
                                NULL) == IRDB_OK);
    Op *root = bench.parsed.root;
    const char *whole = arena_string(&bench.arena, bench_print(&bench, root, options));
    const Block *body = root->regions->first;
    Op *functions[] = {body->first->next, body->last->regions->first->first};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        functions[i]->is_deferred = true;
        unload(NULL, functions[i]);
    }
    int loads = 0;
    options.loader = &(OpLoader){.load = load, .unload = unload, .context = &loads};
    ASSERT_TEXT(bench_print(&bench, root, options), whole);
    CU_ASSERT_EQUAL(loads, expected_loads);
    bench_close(&bench);
}

TEST(print, a_loader_changes_nothing_and_runs_twice_only_if_needed) {
    check_loading((PrintOptions){.no_aliases = true}, 2);
    check_loading((PrintOptions){.locations = true}, 4);
    check_loading((PrintOptions){.generic = true, .no_aliases = true}, 4);
}

TEST(print, a_module_with_a_result_is_not_the_root) {
    Bench bench;
    bench_open(&bench);
    ASSERT_TEXT(bench_reprint(&bench, "\"builtin.module\"() ({}) : () -> i1", true),
                "%0 = \"builtin.module\"() ({\n}) : () -> i1\n");
    bench_close(&bench);
}

TEST(print, what_could_not_be_read_back_is_kept_as_written_or_refused) {
    static const Example EXAMPLES[] = {
        {"\"a.b\"() : () -> !a.b-", "%0 = \"a.b\"() : () -> !a.b-\n"},
        {"\"a.b\"() : () -> !0<b>", "1:17: invalid dialect namespace: it begins with a digit\n"},
        {"\"cf.br\"() <1> : () -> ()",
         "1:13: invalid properties for op cf.br: expected DictionaryAttr to set properties\n"},
    };
    Bench bench;
    bench_open(&bench);
    for (size_t i = 0; i < COUNT_OF(EXAMPLES); i++)
        ASSERT_TEXT(bench_reprint(&bench, EXAMPLES[i].input, true), EXAMPLES[i].expected);
    bench_close(&bench);
}
