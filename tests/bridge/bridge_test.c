#include "tests/unit/test.h"

#include "bridge/tool/messages.h"
#include "bridge/tool/tags.h"

static void expect_stripped(const char *text, const char *expected) {
    Buffer out = {0};
    tags_strip(text, strlen(text), &out);
    ASSERT_TEXT(buffer_text(&out), expected);
    buffer_free(&out);
}

TEST(bridge, tags_give_way_to_their_locations) {
    expect_stripped("loc(\"irdb.op:7\"(\"a).mlir\":1:2))", "loc(\"a).mlir\":1:2)");
    expect_stripped("loc(callsite(\"irdb.op:7\" at \"irdb.arg:8\"(\"x\"(\"f\":1:2))))",
                    "loc(callsite(unknown at \"x\"(\"f\":1:2)))");
    expect_stripped("\"at loc(\\22irdb.op:7\\22(\\22f\\22:1:2))\"", "\"at loc(\\22f\\22:1:2)\"");
    expect_stripped("\"irdb.op:x\" \"my irdb.op:7\"", "\"irdb.op:x\" \"my irdb.op:7\"");
}

static void expect_messages(const char *said, const char *expected) {
    ToolRun run = {.said = {.text = said, .length = strlen(said)}};
    Messages messages;
    Buffer out = {0};
    CU_ASSERT_EQUAL(messages_parse(&run, &messages), IRDB_OK);
    for (const Message *next = messages.items; next < messages.items + messages.count; next++)
        diagnostic_format(&(irdb_diagnostic){next->severity, next->place.file, next->place.line,
                                             next->place.column, next->text, NULL},
                          &out);
    ASSERT_TEXT(buffer_text(&out), expected);
    buffer_free(&out);
    tool_run_free(&run);
}

TEST(bridge, messages_lose_their_quotations) {
    expect_messages("a: b.mlir:2:3: error: first\nsecond\n  the.op // x:1: note: no\n  ^\n"
                    "c.mlir:4:4: note: called from\n"
                    "d.mlir:5:1: remark: third\nthe.op // caf\xC3\xA9\n",
                    "a: b.mlir:2:3: error: first\nsecond\nd.mlir:5:1: remark: third\n");
}

TEST(bridge, messages_may_have_no_place) {
    expect_messages("Unknown flag\n<unknown>:0: warning: loc(\"irdb.op:4\"): careful\n",
                    "note: Unknown flag\nwarning: careful\n");
}
