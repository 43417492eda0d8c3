#include "tests/unit/test.h"

#include "base/map.h"
#include "base/system/source.h"

TEST(base, buffer_formats_extreme_integers) {
    Buffer buffer = {0};
    buffer_put_integer(&buffer, INT64_MIN);
    buffer_printf(&buffer, " %s ", "to");
    buffer_put_integer(&buffer, 0);
    ASSERT_TEXT(buffer_text(&buffer), "-9223372036854775808 to 0");
    buffer_free(&buffer);
}

TEST(base, map_keeps_the_rest_when_keys_are_removed) {
    enum { COUNT = 1000 };
    Arena arena = {0};
    Map map = {0};
    char *keys[COUNT];
    for (int i = 0; i < COUNT; i++) {
        keys[i] = arena_printf(&arena, "key %d", i);
        CU_ASSERT_EQUAL(map_put(&map, keys[i], strlen(keys[i]), keys[i]), IRDB_OK);
    }
    for (int i = 0; i < COUNT; i += 3)
        map_remove(&map, keys[i], strlen(keys[i]));
    for (int i = 0; i < COUNT; i++)
        CU_ASSERT_PTR_EQUAL(map_get(&map, keys[i], strlen(keys[i])), i % 3 ? keys[i] : NULL);
    map_free(&map);
    arena_free(&arena);
}

TEST(base, diagnostics_quote_the_line_without_mark_or_carriage_return) {
    static const char text[] = "\xEF\xBB\xBFone\r\ntwo\r\n";
    Diagnostics diagnostics = {0};
    Capture capture = {0};
    Source source;
    CU_ASSERT_EQUAL(source_from_text(&source, &diagnostics, "f", text, sizeof text - 1), IRDB_OK);
    capture_begin(&diagnostics, &capture);
    diagnose(&diagnostics, IRDB_WARNING, (Place){"f", 2, 1}, "second");
    diagnose(&diagnostics, IRDB_NOTE, (Place){"f", 1, 1}, "first");
    CU_ASSERT_EQUAL(capture_end(&diagnostics, &capture, IRDB_OK), IRDB_OK);
    ASSERT_TEXT(BUFFER_ITEMS(&capture.items, irdb_diagnostic)[0].source_line, "two");
    ASSERT_TEXT(BUFFER_ITEMS(&capture.items, irdb_diagnostic)[1].source_line, "one");
    capture_free(&capture);
    source_close(&source);
}
