/* Compiling all of a description at once, to find its faults before the IR meets them. */
#include "catalog/private.h"

#include "catalog/checks/constraint.h"

struct Trial {
    const Description *descriptions;
    size_t count;
    RefusalHandler *refused;
    void *refused_context;
    Context *context;
};

const Description *description_on_trial(const Trial *trial, const char *dialect) {
    for (size_t i = 0; trial && i < trial->count; i++) {
        if (!strcmp(trial->descriptions[i].dialect, dialect))
            return &trial->descriptions[i];
    }
    return NULL;
}

static const char *key_at_fault(const Entry *entry, const irdb_diagnostic *why) {
    if (!why->file || strcmp(why->file, entry->head.place.file) != 0 ||
        (entry->next && why->line >= entry->next->head.key_place.line))
        return NULL;
    const DefLine *line = line_at(entry->lines, entry->line_count, why);
    return line ? line->key : NULL;
}

void attempt_entry(EntryWork *work, void (*compile)(void *work)) {
    Context *context = work->context;
    const Trial *trial = context->catalog->trial;
    const Entry *entry = work->entry;
    if (!description_on_trial(trial, work->dialect->def.name)) {
        compile(work);
        return;
    }
    Capture errors = {0};
    capture_begin(context->diagnostics, &errors);
    int status = capture_end(context->diagnostics, &errors, context_guard(context, compile, work));
    if (status == IRDB_ERROR && errors.items.length) {
        const irdb_diagnostic *why = BUFFER_ITEMS(&errors.items, irdb_diagnostic);
        status =
            trial->refused(trial->refused_context,
                           &(Refusal){work->dialect->def.name, entry->head.key, work->name,
                                      key_at_fault(entry, why), entry->head.key_place.line, why});
    }
    capture_free(&errors);
    require(context, status);
}

static void compile_named(void *argument) {
    const EntryWork *work = argument;
    Context *context = work->context;
    DialectDef *dialect = &work->dialect->def;
    const char *kind = work->entry->head.key;
    if (!strcmp(kind, "op")) {
        const char *name =
            allocated(context, arena_printf(&context->arena, "%s.%s", dialect->name, work->name));
        intern_op_name(context, name, strlen(name));
    } else if (!strcmp(kind, "constraint")) {
        Cursor name = cursor_on(context, &work->entry->head);
        take_constraint(&name, dialect);
    } else if (!strcmp(kind, "type") || !strcmp(kind, "attribute")) {
        look_up_parametric(context, dialect,
                           (Token){*kind == 't' ? '!' : '#', work->name, strlen(work->name)});
    }
}

void compile_added_entries(Context *context, Dialect *dialect) {
    for (size_t i = 0; i < BUFFER_COUNT(&dialect->added_entries, const Entry *); i++) {
        const Entry *entry = BUFFER_ITEMS(&dialect->added_entries, const Entry *)[i];
        for (Cursor names = cursor_on(context, &entry->head); has_more(&names);) {
            const char *name = take_name(&names, ", ", "a name");
            take_text(&names, ",");
            attempt_entry(&(EntryWork){context, dialect, entry, name}, compile_named);
        }
    }
}

static void compile_requested_dialect(void *argument) {
    const EntryWork *work = argument;
    compile_added_entries(work->context, work->dialect);
}

int catalog_compile_added(Context *context, DialectDef *dialect) {
    return context_guard(context, compile_requested_dialect,
                         &(EntryWork){.context = context, .dialect = (Dialect *)dialect});
}

/* All are split first, so that a refused enum is told of once, and not amid another's op. */
static void run_trial(void *argument) {
    const Trial *trial = argument;
    for (int is_split = 0; is_split <= 1; is_split++) {
        for (size_t i = 0; i < trial->count; i++) {
            const char *name = trial->descriptions[i].dialect;
            DialectDef *dialect = find_dialect(trial->context, name, strlen(name));
            if (dialect && is_split)
                compile_added_entries(trial->context, (Dialect *)dialect);
        }
    }
}

int catalog_try_descriptions(Diagnostics *diagnostics, const char *folders,
                             const Description *descriptions, size_t count, RefusalHandler *refused,
                             void *refused_context) {
    Context *context = catalog_create_context(diagnostics);
    if (!context)
        return IRDB_NOMEM;
    Trial trial = {descriptions, count, refused, refused_context, context};
    context->catalog->trial = &trial;
    int status = catalog_set_store(context, (DescriptionStore){.folders = folders});
    if (status == IRDB_OK)
        status = context_guard(context, run_trial, &trial);
    context_destroy(context);
    return status;
}
