#include "catalog/catalog.h"
#include "tests/unit/test.h"

#include "bridge/tool/tags.h"
#include "ir/merge/private.h"
#include "syntax/parse/parse.h"

/* Two versions of a module. The ops of the first are numbered from 1 in text order. */
typedef struct Versions {
    Diagnostics diagnostics;
    Context *context;
    Arena arena;
    Revision revision;
} Versions;

static Op *parse(Versions *versions, const char *text) {
    Source source = {.name = "test.mlir", .text = text, .length = strlen(text)};
    Parsed parsed = {0};
    CU_ASSERT_EQUAL_FATAL(
        parse_source(versions->context, &versions->arena, &source, &(ParseOptions){0}, &parsed),
        IRDB_OK);
    return parsed.root;
}

static void give_ids(Op *root) {
    int64_t last_op = 0;
    int64_t last = 0;
    for (Op *op = root; op; op = op_following(op, root)) {
        op->id = ++last_op;
        for (int i = 0; i < op->result_count; i++)
            op->results[i]->id = ++last;
        for (int i = 0; i < op->region_count; i++) {
            op->regions[i].id = ++last;
            for (Block *block = op->regions[i].first; block; block = block->next) {
                block->id = ++last;
                for (int j = 0; j < block->argument_count; j++)
                    block->arguments[j]->id = ++last;
            }
        }
    }
}

/* `expected` lists the id of each op of the second version, with 0 for a new one. */
static void expect_survivors(const char *before, const char *after, bool compares_locations,
                             const char *expected) {
    Versions versions = {0};
    versions.context = catalog_create_context(&versions.diagnostics);
    Revision *revision = &versions.revision;
    *revision = (Revision){.before = parse(&versions, before),
                           .after = parse(&versions, after),
                           .compares_locations = compares_locations};
    give_ids(revision->before);
    CU_ASSERT_EQUAL(tags_collect(versions.context, revision), IRDB_OK);
    CU_ASSERT_EQUAL(revision_match(revision), IRDB_OK);
    Buffer ids = {0};
    for (const Op *op = revision->after; op; op = op_following(op, revision->after))
        buffer_printf(&ids, "%s%lld", ids.length ? " " : "", (long long)op->id);
    ASSERT_TEXT(ids.data, expected);
    buffer_free(&ids);
    revision_free(revision);
    arena_free(&versions.arena);
    context_destroy(versions.context);
}

TEST(merge, structure_tells_like_ops_apart_by_their_inputs) {
    expect_survivors("%a = \"t.a\"() : () -> i32\n"
                     "%b = \"t.b\"() : () -> i32\n"
                     "\"t.use\"(%a) : (i32) -> ()\n"
                     "\"t.use\"(%b) : (i32) -> ()\n",
                     "%0 = \"t.b\"() : () -> i32\n"
                     "\"t.use\"(%0) : (i32) -> ()\n"
                     "\"t.new\"(%0) : (i32) -> ()\n",
                     false, "1 3 5 0");
}

TEST(merge, structure_follows_an_op_into_a_new_parent) {
    expect_survivors("\"t.old_loop\"() ({ \"t.body\"() : () -> () }) : () -> ()",
                     "\"t.new_loop\"() ({ \"t.body\"() : () -> () }) : () -> ()", false, "1 0 3");
}

TEST(merge, locations_tell_equal_ops_apart) {
    expect_survivors("\"t.a\"() : () -> () loc(\"f\":1:1) \"t.a\"() : () -> () loc(\"f\":2:1)",
                     "\"t.a\"() : () -> () loc(\"f\":2:1)", true, "1 3");
}

TEST(merge, the_original_survives_and_not_its_clone) {
    expect_survivors("\"t.a\"() : () -> ()",
                     "\"t.loop\"() ({ \"t.a\"() : () -> () loc(\"irdb.op:2\") }) : () -> ()\n"
                     "\"t.a\"() : () -> () loc(\"irdb.op:2\")",
                     false, "1 0 0 2");
}

TEST(merge, an_op_fed_by_ops_made_for_it_is_new_with_all_in_it) {
    expect_survivors(
        "%a = \"t.a\"() : () -> i32\n"
        "\"t.op\"(%a) ({ \"t.body\"() : () -> () }) : (i32) -> ()",
        "%a = \"t.a\"() : () -> i32 loc(\"irdb.op:2\")\n"
        "\"t.loop\"() ({\n"
        "  %s = \"t.slice\"(%a) : (i32) -> i32 loc(\"irdb.op:3\")\n"
        "  \"t.op\"(%s) ({ \"t.body\"() : () -> () loc(\"irdb.op:4\") }) : (i32) -> ()\n"
        "      loc(\"irdb.op:3\")\n"
        "}) : () -> () loc(\"irdb.op:3\")",
        false, "1 2 0 0 0 0");
}

TEST(merge, the_body_of_a_retyped_loop_survives) {
    expect_survivors("\"t.loop\"() ({ \"t.body\"() : () -> () }) : () -> i32",
                     "\"t.loop\"() ({ \"t.body\"() : () -> () loc(\"irdb.op:3\") }) : () -> i64\n"
                     "    loc(\"irdb.op:2\")",
                     false, "1 0 3");
}

TEST(merge, an_op_with_a_fused_location_is_new) {
    expect_survivors("\"t.a\"() : () -> () \"t.a\"() : () -> ()",
                     "\"t.a\"() : () -> () loc(fused[\"irdb.op:2\", \"irdb.op:3\"])", false, "1 0");
}

static size_t choose_and_count_kept(Label *labels, size_t count) {
    CU_ASSERT_EQUAL(labels_choose(labels, count), IRDB_OK);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        CU_ASSERT(i == 0 || labels[i - 1].chosen < labels[i].chosen);
        kept += labels[i].chosen == labels[i].old;
    }
    return kept;
}

#define OLD(label)                                                                                 \
    { .old = (int64_t)(label) << 20 }

TEST(merge, only_the_label_that_is_out_of_order_changes) {
    Label labels[] = {OLD(1), OLD(5), OLD(2), {.old = NO_LABEL}, OLD(3), OLD(4), OLD(9)};
    CU_ASSERT_EQUAL(choose_and_count_kept(labels, COUNT_OF(labels)), 5);
    CU_ASSERT_FALSE(labels[1].is_in_order);
}

TEST(merge, a_full_gap_takes_in_its_neighbours) {
    Label labels[] = {{.old = 0},        {.old = 1}, {.old = 2}, {.old = NO_LABEL},
                      {.old = NO_LABEL}, {.old = 3}, {.old = 6}};
    choose_and_count_kept(labels, COUNT_OF(labels));
    CU_ASSERT_EQUAL(labels[0].chosen, 0);
    CU_ASSERT_EQUAL(labels[6].chosen, 6);
}
