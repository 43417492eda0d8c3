/* Finding the descriptions of a dialect, and the entry of an op. */
#include "catalog/private.h"

#include "base/embedded.h"

#include <stdio.h>

static const char BUILT_IN_FOLDER[] = "dialects/";

enum { LONGEST_DIALECT_NAME = 100, DEEPEST_ENTRY = 50 };

bool is_built_in(const DefLine *line) {
    const char *file = line->place.file;
    const EmbeddedFile *embedded = file ? embedded_next(file, NULL) : NULL;
    return embedded && embedded->path == file;
}

/* The next built-in file of the dialect. */
static const EmbeddedFile *next_built_in(const char *dialect, const EmbeddedFile *previous) {
    char folder[sizeof BUILT_IN_FOLDER + LONGEST_DIALECT_NAME + 1];
    snprintf(folder, sizeof folder, "%s%s/", BUILT_IN_FOLDER, dialect);
    return embedded_next(folder, previous);
}

bool catalog_has_built_in(const char *dialect) {
    const EmbeddedFile *file = next_built_in(dialect, NULL);
    while (file && !is_whole_description(file->text))
        file = next_built_in(dialect, file);
    return file;
}

static void add_built_in(Context *context, Dialect *dialect) {
    const char *name = dialect->def.name;
    for (const EmbeddedFile *file = NULL; (file = next_built_in(name, file)) != NULL;)
        add_description(context, dialect,
                        &(Description){name, file->path, file->text, strlen(file->text)});
}

static bool begins_with_whole(const Buffer *descriptions) {
    return descriptions->length &&
           is_whole_description(BUFFER_ITEMS(descriptions, Description)->text);
}

/* What is installed takes the place of what is kept, but overlays alone leave the whole one. */
static void prefer_installed(Context *context, Dialect *dialect) {
    Buffer *added = &dialect->added;
    size_t kept = BUFFER_COUNT(added, Description);
    list_installed(context, dialect->def.name, added);
    Description *items = BUFFER_ITEMS(added, Description);
    size_t installed = BUFFER_COUNT(added, Description) - kept;
    if (!installed)
        return;
    size_t staying = begins_with_whole(added) && !is_whole_description(items[kept].text);
    memmove(items + staying, items + kept, installed * sizeof *items);
    buffer_truncate(added, (staying + installed) * sizeof *items);
}

static void find_added(Context *context, Dialect *dialect) {
    const Catalog *catalog = context->catalog;
    const DescriptionStore *store = &catalog->store;
    const char *name = dialect->def.name;
    const Description *tried = description_on_trial(catalog->trial, name);
    if (tried)
        PUSH(context, &dialect->added, Description, *tried);
    else if (store->list_kept)
        require(context, store->list_kept(store->keeper, name, &context->arena, &dialect->added));
    if (!dialect->added.length || catalog->prefers_installed)
        prefer_installed(context, dialect);
}

/* The whole description, then built-in overlays, then added ones. One that replaces a built-in
 * description comes after it, since other dialects go on using its forms, enums and types. */
static void load_dialect(Context *context, Dialect *dialect) {
    find_added(context, dialect);
    const Description *added = BUFFER_ITEMS(&dialect->added, Description);
    size_t count = BUFFER_COUNT(&dialect->added, Description);
    size_t next = 0;
    for (size_t i = 0; i < count; i++)
        keep_for_quoting(context, &added[i]);
    dialect->has_built_in = catalog_has_built_in(dialect->def.name);
    if (begins_with_whole(&dialect->added)) {
        dialect->is_replaced = dialect->has_built_in && says_it_replaces(added->text);
        if (!dialect->has_built_in)
            add_description(context, dialect, added);
        next = !dialect->is_replaced;
    }
    add_built_in(context, dialect);
    for (; next < count; next++)
        add_description(context, dialect, &added[next]);
    close_dialect(context, dialect);
}

static DialectDef *look_up_dialect(Context *context, const char *name, size_t length) {
    Catalog *catalog = context->catalog;
    if (!length || length > LONGEST_DIALECT_NAME)
        return NULL;
    Dialect *dialect = map_get(&catalog->dialects, name, length);
    if (!dialect) {
        dialect = NEW(context, &context->arena, Dialect, 1);
        dialect->next = catalog->first;
        catalog->first = dialect;
        dialect->def = (DialectDef){.name = intern_string(context, name, length), .summary = ""};
        load_dialect(context, dialect);
        require(context, map_put(&catalog->dialects, dialect->def.name, length, dialect));
    }
    return dialect->def.source ? &dialect->def : NULL;
}

static DialectDef *need_dialect(Context *context, const char *name, size_t length) {
    DialectDef *dialect = look_up_dialect(context, name, length);
    if (dialect)
        ((Dialect *)dialect)->is_needed = true;
    return dialect;
}

int compile_nested(Context *context, const Entry *entry, void (*compile)(void *), void *argument) {
    Catalog *catalog = context->catalog;
    if (catalog->depth == DEEPEST_ENTRY)
        return FAIL(context->diagnostics, entry->head.place,
                    "entries may name one another at most %d deep", DEEPEST_ENTRY);
    catalog->depth++;
    int status = context_guard(context, compile, argument);
    catalog->depth--;
    return status;
}

static const OpDef *describe_op(Context *context, const OpName *name) {
    Dialect *dialect = (Dialect *)find_dialect(context, name->text, name->length);
    const Mention *mention = dialect ? map_get(&dialect->ops, name->text, name->length) : NULL;
    return mention ? compile_op(context, dialect, mention) : NULL;
}

static bool has_syntax(const Mention *mention) {
    for (; mention; mention = mention->again) {
        const Entry *entry = mention->entry;
        if (find_line(entry->lines, entry->line_count, "format") ||
            find_line(entry->lines, entry->line_count, "like"))
            return true;
    }
    return false;
}

static void visit_formatted_ops(Context *context, OpNameVisitor *visit, void *visit_context) {
    const DialectDef *last = NULL;
    for (const EmbeddedFile *file = NULL; (file = embedded_next(BUILT_IN_FOLDER, file)) != NULL;) {
        const char *name = file->path + strlen(BUILT_IN_FOLDER);
        const DialectDef *found = look_up_dialect(context, name, strcspn(name, "/"));
        const Mention *op = found && found != last ? ((const Dialect *)found)->first_op : NULL;
        for (; op; op = op->next) {
            if (has_syntax(op))
                visit(visit_context, found, op->name);
        }
        last = found;
    }
}

static void destroy(Catalog *catalog) {
    for (Dialect *dialect = catalog->first; dialect; dialect = dialect->next)
        free_dialect(dialect);
    for (QuotedText *quoted = catalog->quoted; quoted; quoted = quoted->next)
        source_close(&quoted->source);
    map_free(&catalog->dialects);
    buffer_free(&catalog->files);
}

Context *catalog_create_context(Diagnostics *diagnostics) {
    static const CatalogLookup LOOKUP = {describe_op, need_dialect, look_up_parametric,
                                         visit_formatted_ops, destroy};
    Context *context = context_create(diagnostics);
    Catalog *catalog = context ? ARENA_NEW(&context->arena, Catalog) : NULL;
    if (!catalog) {
        context_destroy(context);
        return NULL;
    }
    context->catalog = catalog;
    context->lookup = &LOOKUP;
    return context;
}

typedef struct DialectRequest {
    Context *context;
    const char *name;
    DialectDef **dialect;
} DialectRequest;

static void find_requested_dialect(void *argument) {
    const DialectRequest *request = argument;
    *request->dialect = find_dialect(request->context, request->name, strlen(request->name));
}

int catalog_find_dialect(Context *context, const char *name, DialectDef **dialect) {
    *dialect = NULL;
    return context_guard(context, find_requested_dialect,
                         &(DialectRequest){context, name, dialect});
}

typedef struct ListRequest {
    Context *context;
    Buffer *names;
} ListRequest;

static void list_requested_dialects(void *argument) {
    const ListRequest *request = argument;
    Context *context = request->context;
    for (const EmbeddedFile *file = NULL; (file = embedded_next(BUILT_IN_FOLDER, file)) != NULL;) {
        const char *name = file->path + strlen(BUILT_IN_FOLDER);
        PUSH(context, request->names, const char *,
             intern_string(context, name, strcspn(name, "/")));
    }
    const char *path;
    for (size_t i = 0; (path = installed_file(context, i)) != NULL; i++)
        PUSH(context, request->names, const char *, dialect_of_file(context, path));
}

int catalog_list_dialects(Context *context, Buffer *names) {
    return context_guard(context, list_requested_dialects, &(ListRequest){context, names});
}

bool is_test_op(const char *name) {
    return strstr(name, ".test_");
}

int catalog_list_op_names(const DialectDef *dialect, Buffer *names) {
    for (const Mention *op = ((const Dialect *)dialect)->first_op; op; op = op->next) {
        if (!is_test_op(op->name))
            BUFFER_PUSH(names, const char *, op->name);
    }
    return buffer_status(names);
}

int catalog_list_ops(Context *context, const DialectDef *dialect, Buffer *names) {
    for (const Mention *op = ((const Dialect *)dialect)->first_op; op; op = op->next) {
        OpName *name;
        TRY(op_name_intern(context, op->name, strlen(op->name), &name));
        BUFFER_PUSH(names, OpName *, name);
    }
    return buffer_status(names);
}
