#include "base/limits.h"
#include "base/suggest.h"
#include "tests/unit/syntax_support.h"

static const char *canonical(Bench *bench, const char *text) {
    Attribute *attribute = NULL;
    buffer_truncate(&bench->errors, 0);
    if (attribute_from_text(bench->context, text, strlen(text), &attribute) != IRDB_OK)
        return buffer_text(&bench->errors) + strlen("0:0: ");
    return attribute->text;
}

static void check_examples(const Example *examples, size_t count) {
    Bench bench;
    bench_open(&bench);
    for (size_t i = 0; i < count; i++)
        ASSERT_TEXT(canonical(&bench, examples[i].input), examples[i].expected);
    bench_close(&bench);
}

TEST(attribute, has_one_spelling) {
    static const Example examples[] = {
        {"1", "1 : i64"},
        {"0xFF:i8", "-1 : i8"},
        {"1 : i1", "true"},
        {"[1 : i64, 2.0 : f64, 3 : i32]", "[1, 2.000000e+00, 3 : i32]"},
        {"{b = unit, \"a\" = 1}", "{a = 1 : i64, b}"},
        {"\"tab\\t\\\\\xC3\xA9\"", "\"tab\\09\\\\\\C3\\A9\""},
        {"@\"plain\"::@\"not plain\"", "@plain::@\"not plain\""},
        {"tensor< 0 x ? x i032 >", "tensor<0x?xi32>"},
        {"tensor<0xf32>", "tensor<0xf32>"},
        {"memref<2xf32, affine_map<(i) -> (i)>, 0>", "memref<2xf32>"},
        {"strided<[?, 1], offset: 0>", "strided<[?, 1]>"},
        {"dense<[2, 2]> : tensor<2xi8>", "dense<2> : tensor<2xi8>"},
        {"dense<\"0x05\"> : tensor<3xi1>", "dense<[true, false, true]> : tensor<3xi1>"},
        {"#arith.fastmath<ninf, nnan>", "#arith.fastmath<nnan,ninf>"},
        {"#demo<word<1,2>>", "#demo.word<1,2>"},
        {"loc(fused[\"a\":1, unknown, \"a\":1:0 to 1:0])", "loc(\"a\":1:0)"},
        {"affine_map<(i, j) -> (1 + j + i, i - i, i - (i floordiv 4) * 4)>",
         "affine_map<(d0, d1) -> (d0 + d1 + 1, 0, d0 mod 4)>"},
        {"affine_set<(i)[n] : (i <= n)>", "affine_set<(d0)[s0] : (-d0 + s0 >= 0)>"},
    };
    check_examples(examples, COUNT_OF(examples));
}

TEST(attribute, keeps_every_bit) {
    static const Example examples[] = {
        {"0.1 : f32", "1.000000e-01 : f32"},
        {"3.14159274 : f32", "3.14159274 : f32"},
        {"16777216.0 : f32", "0x4B800000 : f32"},
        {"0x7FA00001 : f32", "0x7FA00001 : f32"},
        {"[0x7FF0000000000000 : f64]", "[0x7FF0000000000000 : f64]"},
        {"0x3FFF0000000000000000000000000001 : f128", "0x3FFF0000000000000000000000000001 : f128"},
        {"0x10000000000000000 : i65", "-18446744073709551616 : i65"},
        {"affine_map<() -> (-9223372036854775808)>", "affine_map<() -> (-9223372036854775808)>"},
        {"sparse<[[1], [1]], [1, 2]> : tensor<2xi8>", "sparse<[[1], [1]], [1, 2]> : tensor<2xi8>"},
    };
    check_examples(examples, COUNT_OF(examples));
}

/* Every pattern of the small formats is printed as a text that reads as the same attribute. */
TEST(attribute, small_floats_read_back) {
    static const char *const types[] = {"f8E5M2",     "f8E4M3",     "f8E3M4",        "f8E4M3FN",
                                        "f8E5M2FNUZ", "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E8M0FNU"};
    Bench writer;
    Bench reader;
    bench_open(&writer);
    bench_open(&reader);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        const char *previous = "";
        for (int bits = 0; bits < 256; bits++) {
            const char *text =
                canonical(&writer, arena_printf(&writer.arena, "0x%X : %s", bits, types[i]));
            CU_ASSERT(text != previous);
            ASSERT_TEXT(canonical(&reader, text), text);
            previous = text;
        }
    }
    bench_close(&writer);
    bench_close(&reader);
}

TEST(attribute, refuses_what_mlir_refuses) {
    static const Example examples[] = {
        {"256 : i8", "integer constant out of range for attribute\n"},
        {"128 : si8", "integer constant out of range for attribute\n"},
        {"-1 : ui8", "negative integer literal not valid for unsigned integer type\n"},
        {"1 : f32", "unexpected decimal integer literal for a floating point value\n"},
        {"\"\\q\"", "unknown escape in string literal\n"},
        {"{a, a}", "duplicate key 'a' in dictionary attribute\n"},
        {"dense<[1]> : tensor<2xi8>", "the elements literal has 1 elements where its type has 2\n"},
        {"dense<1> : tensor<?xi8>", "elements literal type must have static shape\n"},
        {"dense<\"0x010203\"> : tensor<2xi8>",
         "elements hex data size is invalid for provided type\n"},
        {"vector<0xi8>", "vector types must have positive constant sizes\n"},
        {"affine_map<(i) -> (j)>", "use of undeclared identifier\n"},
        {"#arith.overflow<maybe>", "expected one of: none nsw nuw\n"},
        {"#missing", "undefined symbol alias id 'missing'\n"},
        {"1 2", "unexpected '2' after the attribute\n"},
    };
    check_examples(examples, COUNT_OF(examples));
}

TEST(attribute, has_its_parts) {
    Bench bench;
    bench_open(&bench);
    const char *text = "[-5 : i8, 18446744073709551615 : ui64, 0.5 : f16, vector<2x[4]xf32>]";
    Attribute *array = NULL;
    CU_ASSERT_FATAL(attribute_from_text(bench.context, text, strlen(text), &array) == IRDB_OK);
    CU_ASSERT(array->elements[0]->integer == -5 && !array->elements[0]->is_wide);
    CU_ASSERT(array->elements[1]->is_wide);
    CU_ASSERT(array->elements[2]->real == 0.5);
    const Type *vector = array->elements[3]->type;
    CU_ASSERT(vector->rank == 2 && vector->shape[1] == 4 && vector->element->width == 32);
    CU_ASSERT(!vector->scalable[0] && vector->scalable[1]);
    bench_close(&bench);
}

TEST(attribute, limits_are_named) {
    Bench bench;
    bench_open(&bench);
    Buffer text = {0};
    for (int i = 0; i <= LIMIT_NESTING; i++)
        buffer_putc(&text, '[');
    ASSERT_TEXT(canonical(&bench, text.data), "nesting is deeper than the limit of 1000 levels\n");

    buffer_truncate(&text, 0);
    buffer_printf(&text, "0x1%0*d : i100000", LIMIT_INTEGER_BITS / 4, 0);
    ASSERT_TEXT(canonical(&bench, text.data),
                "integer constant is wider than the limit of 65536 bits\n");

    buffer_truncate(&text, 0);
    buffer_printf(&text, "#a0 = \"%01000000d\"\n#a1 = [#a0", 0);
    for (int i = 0; i < 2 * LIMIT_EXPANSION_MEGABYTES; i++)
        buffer_puts(&text, ", #a0");
    CU_ASSERT(bench_parse(&bench, text.data, NULL) == IRDB_ERROR);
    CU_ASSERT_PTR_NOT_NULL(strstr(buffer_text(&bench.errors), "expand past the limit of 192 MB"));
    buffer_free(&text);
    bench_close(&bench);
}

TEST(suggest, finds_the_nearest_miss) {
    Suggestion near = {.word = "exprot"};
    Suggestion far = {.word = "log"};
    static const char *const words[] = {"import", "export", "exports", "sql"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        suggestion_consider(&near, words[i]);
        suggestion_consider(&far, words[i]);
    }
    ASSERT_TEXT(near.best, "export");
    CU_ASSERT_PTR_NULL(far.best);
}

TEST(attribute, a_byte_is_escaped_alike_anywhere_in_a_long_string) {
    for (int byte = 0; byte < 256; byte++) {
        Buffer alone = {0};
        put_string_literal(&alone, &(char){(char)byte}, 1);
        for (size_t place = 0; place < 20; place++) {
            char text[] = "~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ";
            Buffer expected = {0};
            Buffer actual = {0};
            buffer_printf(&expected, "\"%.*s%.*s%s\"", (int)place, text, (int)alone.length - 2,
                          alone.data + 1, text + place + 1);
            text[place] = (char)byte;
            put_string_literal(&actual, text, sizeof text - 1);
            ASSERT_TEXT(actual.data, expected.data);
            buffer_free(&expected);
            buffer_free(&actual);
        }
        buffer_free(&alone);
    }
}

TEST(attribute, an_entry_of_a_set_is_added_replaced_and_taken_out) {
    Bench bench;
    bench_open(&bench);
    Attribute *one = NULL;
    Attribute *two = NULL;
    CU_ASSERT_EQUAL(attribute_from_text(bench.context, "1", 1, &one), IRDB_OK);
    CU_ASSERT_EQUAL(attribute_from_text(bench.context, "2", 1, &two), IRDB_OK);
    NamedAttribute entries[] = {{"b", one, false}, {"a", one, false}, {"b", two, true}};
    AttributeSet *set = NULL;
    AttributeSet *expected = NULL;
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        CU_ASSERT_EQUAL(attribute_set_put(bench.context, entries[i], &set), IRDB_OK);
    CU_ASSERT_EQUAL(attribute_set_from_entries(bench.context, entries + 1, 2, &expected), IRDB_OK);
    CU_ASSERT_PTR_EQUAL(set, expected);
    CU_ASSERT_EQUAL(attribute_set_put(bench.context, (NamedAttribute){.name = "a"}, &set), IRDB_OK);
    CU_ASSERT_PTR_EQUAL(attribute_set_get(set, "b"), two);
    CU_ASSERT_EQUAL(attribute_set_put(bench.context, (NamedAttribute){.name = "b"}, &set), IRDB_OK);
    CU_ASSERT_PTR_NULL(set);
    bench_close(&bench);
}
