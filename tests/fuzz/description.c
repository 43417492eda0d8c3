/* Any text is a description that compiles or is refused with an error, and so is IR of its dialect.
 * An input is the description, a line of `%%`, and the IR. */
#include "catalog/added.h"
#include "catalog/catalog.h"
#include "fuzz.h"

#include "syntax/parse/parse.h"
#include "syntax/print/print.h"

static const char DIVIDER[] = "\n%%\n";

static int offer(void *description, const char *dialect, Arena *arena, Buffer *descriptions) {
    const Description *offered = description;
    (void)arena;
    if (!strcmp(offered->dialect, dialect))
        buffer_append(descriptions, offered, sizeof *offered);
    return buffer_status(descriptions);
}

static int read_and_print(Context *context, Diagnostics *diagnostics, Arena *arena,
                          const char *text) {
    Source source;
    Parsed parsed = {0};
    Buffer printed = {0};
    int status = source_from_text(&source, diagnostics, "input", text, strlen(text));
    if (status == IRDB_OK)
        status = parse_source(context, arena, &source, &(ParseOptions){.holding = HOLD_UNKNOWN},
                              &parsed);
    if (status == IRDB_OK)
        status = print_op(context, parsed.root, &(PrintOptions){0}, buffer_write, &printed);
    source_close(&source);
    buffer_free(&printed);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Arena arena = {0};
    Buffer errors = {0};
    Diagnostics diagnostics = {.handler = keep_errors, .context = &errors};
    char *text = arena_text(&arena, (const char *)bytes, size);
    char *divider = strstr(text, DIVIDER);
    if (divider)
        *divider = '\0';
    const char *name = text + strcspn(text, " ");
    name += *name == ' ';
    Description description = {arena_text(&arena, name, strcspn(name, "\n.")), "fuzzed.dialect",
                               text, divider ? (size_t)(divider - text) : size};
    Context *context = catalog_create_context(&diagnostics);
    DialectDef *dialect = NULL;
    int status =
        catalog_set_store(context, (DescriptionStore){.list_kept = offer, .keeper = &description});
    if (status == IRDB_OK)
        status = catalog_find_dialect(context, description.dialect, &dialect);
    if (dialect)
        status = catalog_compile_added(context, dialect);
    if (status == IRDB_OK && divider)
        status = read_and_print(context, &diagnostics, &arena, divider + strlen(DIVIDER));
    require_verdict(status, &errors);
    context_destroy(context);
    buffer_free(&errors);
    arena_free(&arena);
    return 0;
}
