#include "base/embedded.h"
#include "catalog/catalog.h"
#include "tests/unit/syntax_support.h"

#include <stdio.h>

/* Gives the number of its ops. */
static size_t compile_dialect(Bench *bench, const char *path) {
    char name[100];
    DialectDef *dialect = NULL;
    Buffer ops = {0};
    CU_ASSERT(sscanf(path, "dialects/%99[^/]", name) == 1);
    CU_ASSERT(catalog_find_dialect(bench->context, name, &dialect) == IRDB_OK);
    CU_ASSERT(dialect && catalog_list_ops(bench->context, dialect, &ops) == IRDB_OK);
    size_t count = BUFFER_COUNT(&ops, OpName *);
    buffer_free(&ops);
    return count;
}

TEST(catalog, every_built_in_entry_compiles) {
    Bench bench;
    size_t op_count = 0;
    bench_open(&bench);
    for (const EmbeddedFile *file = NULL; (file = embedded_next("dialects/", file)) != NULL;)
        op_count += compile_dialect(&bench, file->path);
    CU_ASSERT(op_count > 400);
    CU_ASSERT_STRING_EQUAL(buffer_text(&bench.errors), "");
    fputs(buffer_text(&bench.errors), stderr);
    bench_close(&bench);
}
