#include "syntax_support.h"

#include "catalog/catalog.h"
static void keep_error(void *errors, const irdb_diagnostic *diagnostic) {
    if (diagnostic->severity == IRDB_FAILURE)
        buffer_printf(errors, "%d:%d: %s\n", diagnostic->line, diagnostic->column,
                      diagnostic->message);
}

void bench_open(Bench *bench) {
    *bench = (Bench){.diagnostics = {.handler = keep_error, .context = &bench->errors}};
    bench->context = catalog_create_context(&bench->diagnostics);
    CU_ASSERT_PTR_NOT_NULL_FATAL(bench->context);
}

void bench_close(Bench *bench) {
    source_close(&bench->source);
    context_destroy(bench->context);
    arena_free(&bench->arena);
    buffer_free(&bench->errors);
    buffer_free(&bench->out);
}

int bench_parse(Bench *bench, const char *text, const ParseOptions *options) {
    source_close(&bench->source);
    buffer_truncate(&bench->errors, 0);
    TRY(source_from_text(&bench->source, &bench->diagnostics, "in", text, strlen(text)));
    return parse_source(bench->context, &bench->arena, &bench->source,
                        options ? options : &(ParseOptions){0}, &bench->parsed);
}

const char *bench_print(Bench *bench, Op *op, PrintOptions options) {
    buffer_truncate(&bench->out, 0);
    int status = print_op(bench->context, op, &options, buffer_write, &bench->out);
    return buffer_text(status == IRDB_OK ? &bench->out : &bench->errors);
}

const char *bench_reprint(Bench *bench, const char *text, bool generic) {
    if (bench_parse(bench, text, NULL) != IRDB_OK)
        return buffer_text(&bench->errors);
    PrintOptions options = {.generic = generic, .no_aliases = true};
    const char *line = strchr(bench_print(bench, bench->parsed.root, options), '\n') + 1;
    char *whole = bench->out.data;
    size_t kept = 0;
    for (size_t length = 0; *line == ' '; line += length) {
        length = strcspn(line, "\n") + 1;
        memmove(whole + kept, line + 2, length - 2);
        kept += length - 2;
    }
    buffer_truncate(&bench->out, kept);
    return whole;
}
