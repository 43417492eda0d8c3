#include "catalog/checks/expression.h"
#include "tests/unit/syntax_support.h"

#include <stdio.h>

static const char FUNCTION[] =
    "func.func private @f(tensor<4x?xf32>, tensor<4x8xf32>, vector<2x[3]xi8>, tensor<*xi1>, index,"
    "                     !toy.ptr<1>) -> ui16";

typedef struct Question {
    Bench *bench;
    const char *text;
} Question;

/* In the text, `t` is the list of the function's inputs. */
static void answer(void *argument) {
    const Question *question = argument;
    Bench *bench = question->bench;
    const Op *op = op_body(bench->parsed.root)->first;
    DefLine line = {.value =
                        arena_printf(&bench->arena, "each(t in [inputs($function_type)]: %s)[0]",
                                     question->text)};
    Cursor cursor = cursor_on(bench->context, &line);
    VariableSet named = 0;
    const Expression *expression = take_expression(&cursor, op->name->def, &named);
    Checker checker = {.context = bench->context};
    OpView view;
    CU_ASSERT(bind_fields(bench->context, op, &view, NULL));
    put_datum(&bench->out, evaluate(&(Evaluation){.view = &view, .checker = &checker}, expression));
    checker_free(&checker);
}

/* Each gives that value, or an error with that text in it. */
static void try_examples(const Example *examples, size_t count) {
    Bench bench;
    bench_open(&bench);
    for (size_t i = 0; i < count; i++) {
        CU_ASSERT(bench_parse(&bench, FUNCTION, NULL) == IRDB_OK);
        buffer_truncate(&bench.out, 0);
        int status = context_guard(bench.context, answer, &(Question){&bench, examples[i].input});
        const char *seen = buffer_text(status == IRDB_OK ? &bench.out : &bench.errors);
        bool is_right = status == IRDB_OK ? !strcmp(seen, examples[i].expected)
                                          : strlen(examples[i].expected) > 9 &&
                                                strstr(seen, examples[i].expected);
        CU_ASSERT(is_right);
        if (!is_right)
            fprintf(stderr, "%s gives %s\n", examples[i].input, seen);
    }
    bench_close(&bench);
}

TEST(checks, operators_and_lists) {
    static const Example EXAMPLES[] = {
        {"[1 + 2 * 3, 7 - 2 - 1, -7 / 2, -7 % 2]", "[7, 4, -4, 1]"},
        {"[not 1 == 2 and 2 <= 2, false => false => false, 2 in [1, 3]]", "[true, true, false]"},
        {"[range(5)[1:3], range(5)[-1], range(3)[:1] ++ 7 ++ [8]]", "[[1, 2], 4, [0, 7, 8]]"},
        {"[sum([1, 2]), product([]), min([3, 2]), max([3, 2])]", "[3, 1, 2, 3]"},
        {"[same([1, 1]), distinct([1, 2, 1]), increasing([1, 1])]", "[true, false, false]"},
        {"[permutation([1, 0]), permutation([1, 2]), power_of_two(6)]", "[true, false, false]"},
        {"[pick([5, 6, 7], [2, 0]), drop([5, 6, 7], [1]), repeat(1, 2)]",
         "[[7, 5], [5, 7], [1, 1]]"},
        {"[all(x in [1, 2]: x > 1), any(x in [1, 2]: x > 1), if(true, 1, 2)]", "[false, true, 1]"},
    };
    try_examples(EXAMPLES, COUNT_OF(EXAMPLES));
}

TEST(checks, types_and_fields) {
    static const Example EXAMPLES[] = {
        {"rank(t)", "[2, 2, 2, ?, ?, ?]"},
        {"[shape(t[0]), size(t[1]), dynamic(t[0]), scalable(t[2])]",
         "[[4, ?], 32, 1, [false, true]]"},
        {"[element(t[0]), width(t[2]), kind(t[2]), outputs($function_type)]",
         "[f32, 8, vector, [ui16]]"},
        {"[same_shape(t[0], t[1]), compatible(t[0], t[1]), compatible(t[0], t[2])]",
         "[false, true, false]"},
        {"[$sym_name, has($body), has($arg_attrs), $no_inline, parent]",
         "[f, false, false, false, builtin.module]"},
    };
    try_examples(EXAMPLES, COUNT_OF(EXAMPLES));
}

TEST(checks, what_depends_on_an_unknown_is_unknown) {
    static const Example EXAMPLES[] = {
        {"[shape(t[0]) == [4, 8], shape(t[0]) == [5, 8], shape(t[0]) == [4]]", "[?, false, false]"},
        {"[not rank(t[3]) == 1, rank(t[3]) == 1 and false, rank(t[3]) == 1 or true]",
         "[?, false, true]"},
        {"[1 / 0, t[9], count($arg_attrs), args($body), 999999999999999999 * 99]",
         "[?, ?, ?, ?, ?]"},
        {"all(x in range(99999): all(y in range(99999): true))", "?"},
    };
    try_examples(EXAMPLES, COUNT_OF(EXAMPLES));
}

TEST(checks, constraints) {
    static const Example EXAMPLES[] = {
        {"each(x in t: is(x, float_like))", "[true, true, false, false, false, false]"},
        {"each(x in t: is(x, static&~scalable))", "[false, true, false, false, false, false]"},
        {"each(x in t: is(x, shaped(width(1..8))&rank(1..)|index))",
         "[false, false, true, false, true, false]"},
        {"[is(t[5], !toy.ptr<...>), is(t[5], !toy.ptr), is(t[5], !toy.p<...>)]",
         "[true, false, false]"},
        {"[is(outputs($function_type), unsigned), is(t[4], integer)]", "[true, false]"},
    };
    try_examples(EXAMPLES, COUNT_OF(EXAMPLES));
}

TEST(checks, mistakes_are_named) {
    static const Example EXAMPLES[] = {
        {"rnak(t)", "unknown function 'rnak'; did you mean 'rank'?"},
        {"$sym_nam", "unknown field 'sym_nam'; did you mean 'sym_name'?"},
        {"is(t, tensr)", "unknown type or constraint 'tensr'; did you mean 'tensor'?"},
        {"pick(t)", "expected ','"},
        {"x + 1", "unknown name 'x'"},
    };
    try_examples(EXAMPLES, COUNT_OF(EXAMPLES));
}
