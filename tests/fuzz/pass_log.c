/* The dumps of a log lie in it in order, and make a plan. It is imported, or refused. */
#include "fuzz.h"

#include "bridge/dumps/outline.h"
#include "bridge/passlog/nesting.h"
#include "bridge/passlog/plan.h"

/* An import costs as much as a thousand plans, so only one size of input in this many gets one. */
enum { IMPORT_EVERY = 128 };

/* Outlines the dumps that are whole, and returns their number. */
static size_t outline_dumps(const Source *source, const Dump *dumps, size_t count) {
    size_t whole = 0;
    Buffer text = {0};
    DumpOutline outline = {0};
    for (size_t i = 0; i < count; i++) {
        require(dumps[i].begin >= (i ? dumps[i - 1].end : 0) && dumps[i].begin <= dumps[i].end &&
                    dumps[i].end <= source->length,
                "dumps lie in the log, in order", dumps[i].text);
        require(dump_text(source, &dumps[i], &text) == IRDB_OK &&
                    dump_outline_read(&text, &outline) == IRDB_OK,
                "any dump has an outline", dumps[i].text);
        whole += !dumps[i].fault;
    }
    dump_outline_free(&outline);
    buffer_free(&text);
    return whole;
}

static void plan_dumps(Arena *arena, Dump *dumps, size_t count) {
    Plan plan = {0};
    require(nesting_find(dumps, count) == IRDB_OK &&
                plan_log(arena, dumps, count, &plan) == IRDB_OK,
            "any dumps make a plan", "");
    for (const PlannedStep *step = plan.steps; step; step = step->next)
        require(step->first >= dumps && step->first < dumps + count, "a step has a dump", "");
}

static void import_log(const uint8_t *bytes, size_t size) {
    FILE *file = tmpfile();
    require(file && fwrite(bytes, 1, size, file) == size && !fflush(file), "the log can be saved",
            "");
    Buffer path = {0};
    buffer_printf(&path, "/dev/fd/%d", fileno(file));
    Buffer errors = {0};
    irdb *db = NULL;
    require(irdb_open(NULL, 0, keep_errors, &errors, &db) == IRDB_OK &&
                irdb_set_tool(db, "none") == IRDB_OK,
            "a database opens", buffer_text(&errors));
    int status = irdb_import_pass_log(db, path.data, NULL);
    require((status == IRDB_OK) == !errors.length, "a refusal comes with an error",
            buffer_text(&errors));
    irdb_close(db);
    fclose(file);
    buffer_free(&path);
    buffer_free(&errors);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Diagnostics diagnostics = {0};
    Source source;
    Dumps dumps = {0};
    if (source_from_text(&source, &diagnostics, "log", (const char *)bytes, size) == IRDB_OK)
        require(dumps_find(&source, &dumps) == IRDB_OK, "any text can be searched", "");
    dumps_mark_tops(&dumps);
    Dump *list = BUFFER_ITEMS(&dumps.list, Dump);
    size_t count = BUFFER_COUNT(&dumps.list, Dump);
    if (count)
        plan_dumps(&dumps.arena, list, count);
    if (outline_dumps(&source, list, count) && size % IMPORT_EVERY == 1)
        import_log(bytes, size);
    dumps_free(&dumps);
    source_close(&source);
    return 0;
}
