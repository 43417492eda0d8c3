/* Reading one dump, and saying so if that fails. */
#include "bridge/passlog/log.h"

#include "bridge/tool/read.h"

int log_load(Log *log, const Dump *dump) {
    if (log->loaded == dump)
        return IRDB_OK;
    log->loaded = NULL;
    if (log->source.name != dump->file) {
        source_close(&log->source);
        TRY(source_open(&log->source, log->ir->diagnostics, dump->file));
    }
    if (dump->end > log->source.length)
        return FAIL(log->ir->diagnostics, place_of(dump), "the file changed while it was read");
    TRY(dump_text(&log->source, dump, &log->text));
    source_release(&log->source, dump->end);
    TRY(dump_outline_read(&log->text, &log->outline));
    log->loaded = dump;
    return db_check_interrupt(&log->ir->db);
}

static int parse(Log *log, const Dump *dump, const Buffer *text, Parsed *parsed) {
    Source source = {.name = dump->file, .text = text->data, .length = text->length};
    Tally held = {0};
    ParseOptions options = {.begin = 1,
                            .end = text->length,
                            .first_line = dump->line + 1,
                            .holding = HOLD_ANYTHING,
                            .tally = &held};
    Context *context = log->ir->context;
    int status = log->holds_ops
                     ? parse_source(context, &log->trees, &source, &options, parsed)
                     : read_dump(log->tool, context, &log->trees, &source, &options, parsed);
    log->holds_ops |= held.dialects.length > 0;
    if (!log->tally->refusal.length && held.refusal.length)
        buffer_puts(&log->tally->refusal, held.refusal.data);
    tally_free(&held);
    TRY(status);
    for (Resource *resource = parsed->resources; resource; resource = resource->next)
        if (!(resource->value = arena_text(&log->trees, resource->value, resource->value_length)))
            return IRDB_NOMEM;
    return buffer_status(&log->tally->refusal);
}

/* An error that is not about the text, such as a missing tool, is not the dump's fault. */
static const irdb_diagnostic *find_error_in(const Capture *said, const Dump *dump) {
    for (size_t i = 0; i < BUFFER_COUNT(&said->items, irdb_diagnostic); i++) {
        const irdb_diagnostic *item = &BUFFER_ITEMS(&said->items, irdb_diagnostic)[i];
        if (item->severity == IRDB_FAILURE)
            return item->file && !strcmp(item->file, dump->file) ? item : NULL;
    }
    return NULL;
}

int log_parse(Log *log, Dump *dump, const Buffer *text, Parsed *parsed, Op **top) {
    Diagnostics *diagnostics = log->ir->diagnostics;
    Capture said = {0};
    *top = NULL;
    capture_begin(diagnostics, &said);
    int status = capture_end(diagnostics, &said, parse(log, dump, text, parsed));
    const irdb_diagnostic *error = status == IRDB_ERROR ? find_error_in(&said, dump) : NULL;
    if (error) {
        dump->fault = arena_printf(&log->dumps.arena, "line %d cannot be read: %s", error->line,
                                   error->message);
        status = dump->fault ? IRDB_OK : IRDB_NOMEM;
    }
    capture_close(diagnostics, &said, !error);
    if (status != IRDB_OK || dump->fault)
        return status;
    *top = parsed->root;
    if (!dump->is_whole_module && !is_module_anchor(dump->anchor))
        *top = op_following(parsed->root, parsed->root);
    if (!*top)
        dump->fault = "it holds no op";
    return IRDB_OK;
}

void log_note(Log *log, const char *format, ...) {
    Buffer *notes = &log->notes;
    size_t start = notes->length;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(notes, format, arguments);
    va_end(arguments);
    buffer_putc(notes, '\n');
    if (!notes->failed && memmem(notes->data, start, notes->data + start, notes->length - start))
        buffer_truncate(notes, start);
}

void log_warn_of_fault(Log *log, Dump *dump) {
    if (dump->fault && !dump->is_said)
        diagnose(log->ir->diagnostics, IRDB_WARNING, place_of(dump), "this dump is left out: %s",
                 dump->fault);
    dump->is_said = dump->fault != NULL;
}
