/* Whatever parses is printed, in custom and in generic form, as text that means the same.
 * Ops of unknown syntax are held as written. */
#include "catalog/catalog.h"
#include "fuzz.h"

#include "syntax/parse/parse.h"
#include "syntax/print/print.h"

enum { GENERIC, CUSTOM, LOCATED, FORM_COUNT };

static const PrintOptions FORMS[FORM_COUNT] = {
    [GENERIC] = {.generic = true}, [LOCATED] = {.generic = true, .locations = true}};

static bool is_in_sight(const Value *value, const Op *user) {
    const Block *home = value->op ? value->op->block : value->block;
    while (user->block && user->block->region != home->region)
        user = op_parent(user);
    return user->block != NULL;
}

/* Whether an op uses a value of a region that is not around it. Such IR is invalid, and printed
 * text may have no name for the value there. */
static bool has_stray_use(Op *root) {
    for (const Op *op = root; op; op = op_following(op, root))
        for (int i = 0; i < op->operand_count; i++)
            if (!is_in_sight(op->operands[i], op))
                return true;
    return false;
}

/* Prints the text in the first `count` forms. Fails if it cannot be expected to read back. */
static int reprint(const char *text, size_t length, int count, Buffer *printed, Buffer *errors) {
    Diagnostics diagnostics = {.handler = keep_errors, .context = errors};
    Context *context = catalog_create_context(&diagnostics);
    Arena arena = {0};
    Source source;
    Parsed parsed = {0};
    int status = source_from_text(&source, &diagnostics, "input", text, length);
    if (status == IRDB_OK)
        status = parse_source(context, &arena, &source, &(ParseOptions){.holding = HOLD_UNKNOWN},
                              &parsed);
    require_verdict(status, errors);
    for (int form = 0; status == IRDB_OK && form < count; form++) {
        PrintOptions options = FORMS[form];
        options.resources = parsed.resources;
        require(print_op(context, parsed.root, &options, buffer_write, &printed[form]) == IRDB_OK,
                "what parses can be printed", buffer_text(errors));
    }
    if (status == IRDB_OK && has_stray_use(parsed.root))
        status = IRDB_ERROR;
    source_close(&source);
    arena_free(&arena);
    context_destroy(context);
    return status;
}

static void read_back(const Buffer *text, const Buffer *generic) {
    Buffer again = {0};
    Buffer errors = {0};
    bool parses = reprint(text->data, text->length, 1, &again, &errors) == IRDB_OK;
    bool is_same = parses && !strcmp(again.data, generic->data);
    if (!is_same)
        fprintf(stderr, "---- read:\n%s---- printed:\n%s---- read back:\n%s", generic->data,
                text->data, buffer_text(&again));
    require(parses, "printed text parses", buffer_text(&errors));
    require(is_same, "printed text means the same", "");
    buffer_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Buffer printed[FORM_COUNT] = {{0}};
    Buffer errors = {0};
    if (reprint((const char *)bytes, size, FORM_COUNT, printed, &errors) == IRDB_OK)
        for (int form = 0; form < FORM_COUNT; form++)
            read_back(&printed[form], &printed[GENERIC]);
    for (int form = 0; form < FORM_COUNT; form++)
        buffer_free(&printed[form]);
    buffer_free(&errors);
    return 0;
}
