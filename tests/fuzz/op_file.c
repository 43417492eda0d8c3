/* An op file is refused with an error, or gives instructions that nest properly. */
#include "catalog/catalog.h"
#include "fuzz.h"

#include "transform/opfile/opfile.h"

static void check_definition(const OpFile *definition) {
    for (int i = 0; i < definition->instruction_count; i++) {
        const Instruction *instruction = &definition->instructions[i];
        require(i < instruction->otherwise && instruction->otherwise <= instruction->end &&
                    instruction->end <= definition->instruction_count,
                "jumps go forwards, within the op", definition->name);
        require(instruction->sql || instruction->routine || instruction->assignments,
                "an instruction does something", definition->name);
        require(definition->is_built_in || !instruction->routine, "only built-in ops run routines",
                definition->name);
    }
}

/* `folder` is NULL for a built-in file. */
static void read_op_file(const char *text, const char *folder) {
    Buffer errors = {0};
    Diagnostics diagnostics = {.handler = keep_errors, .context = &errors};
    Ir ir = {.diagnostics = &diagnostics, .context = catalog_create_context(&diagnostics)};
    Transformer transformer = {.ir = &ir};
    OpFile *definition = NULL;
    int status = opfile_parse(&transformer, "input.sql", text, folder, &definition);
    require_verdict(status, &errors);
    if (status == IRDB_OK)
        check_definition(definition);
    arena_free(&transformer.arena);
    context_destroy(ir.context);
    buffer_free(&errors);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = strndup((const char *)bytes, size);
    read_op_file(text, NULL);
    read_op_file(text, "sql/transform/ops/loops");
    free(text);
    return 0;
}
