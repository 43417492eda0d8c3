/* The dumps of a log lie in it in order, and make a plan. It is imported, or refused. */
#include "fuzz.h"

#include "bridge/passlog/plan.h"

#include <sys/mman.h>
#include <unistd.h>

/* An import costs as much as a thousand plans, so only one size of input in this many gets one. */
enum { IMPORT_EVERY = 128 };

/* Plans with the dumps that are whole, and returns their number. */
static size_t plan_whole_dumps(const Source *source, Arena *arena, Dump *dumps, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (dumps[i].is_cut)
            continue;
        require(dumps[i].begin >= (kept ? dumps[kept - 1].end : 0) &&
                    dumps[i].begin < dumps[i].end && dumps[i].end <= source->length,
                "dumps lie in the log, in order", dumps[i].text);
        dumps[kept++] = dumps[i];
    }
    Plan plan = {0};
    require(!kept || plan_log(arena, dumps, kept, &plan) == IRDB_OK, "any dumps make a plan", "");
    for (const PlannedStep *step = plan.steps; step; step = step->next)
        require(step->first >= dumps && step->first < dumps + kept, "a step has a dump", "");
    return kept;
}

static void import_log(const uint8_t *bytes, size_t size) {
    int file = memfd_create("log", 0);
    require(write(file, bytes, size) == (ssize_t)size, "the log can be saved", "");
    Buffer path = {0};
    buffer_printf(&path, "/proc/self/fd/%d", file);
    Buffer errors = {0};
    irdb *db = NULL;
    require(irdb_open(NULL, 0, keep_errors, &errors, &db) == IRDB_OK &&
                irdb_set_tool(db, "none") == IRDB_OK,
            "a database opens", buffer_text(&errors));
    int status = irdb_import_pass_log(db, path.data, NULL);
    require((status == IRDB_OK) == !errors.length, "a refusal comes with an error",
            buffer_text(&errors));
    irdb_close(db);
    close(file);
    buffer_free(&path);
    buffer_free(&errors);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Diagnostics diagnostics = {0};
    Source source;
    Arena arena = {0};
    Buffer dumps = {0};
    if (source_from_text(&source, &diagnostics, "log", (const char *)bytes, size) == IRDB_OK)
        require(dumps_find(&source, &arena, &dumps) == IRDB_OK, "any text can be searched", "");
    if (plan_whole_dumps(&source, &arena, BUFFER_ITEMS(&dumps, Dump), BUFFER_COUNT(&dumps, Dump)) &&
        size % IMPORT_EVERY == 1)
        import_log(bytes, size);
    buffer_free(&dumps);
    arena_free(&arena);
    source_close(&source);
    return 0;
}
