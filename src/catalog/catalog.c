/* Finding the descriptions of a dialect, and the entry of an op. */
#include "catalog/private.h"

#include "base/embedded.h"

#include <stdio.h>

static const char BUILT_IN_FOLDER[] = "dialects/";

enum { LONGEST_DIALECT_NAME = 100 };

struct Catalog {
    Map dialects;   /* by name; one that nothing describes has no source */
    Dialect *first; /* of all that have been begun */
};

bool is_built_in(const DefLine *line) {
    const char *file = line->place.file;
    const EmbeddedFile *embedded = file ? embedded_next(file, NULL) : NULL;
    return embedded && embedded->path == file;
}

static void add_built_in(Context *context, Dialect *dialect) {
    char folder[sizeof BUILT_IN_FOLDER + LONGEST_DIALECT_NAME + 1];
    snprintf(folder, sizeof folder, "%s%s/", BUILT_IN_FOLDER, dialect->def.name);
    for (const EmbeddedFile *file = NULL; (file = embedded_next(folder, file)) != NULL;)
        add_description(context, dialect, "built-in", file->path, file->text, strlen(file->text));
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
        add_built_in(context, dialect);
        close_dialect(context, dialect);
        require(context, map_put(&catalog->dialects, dialect->def.name, length, dialect));
    }
    return dialect->def.source ? &dialect->def : NULL;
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
    map_free(&catalog->dialects);
}

Context *catalog_create_context(Diagnostics *diagnostics) {
    static const CatalogLookup LOOKUP = {describe_op, look_up_dialect, look_up_parametric,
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

int catalog_list_ops(Context *context, const DialectDef *dialect, Buffer *names) {
    for (const Mention *op = ((const Dialect *)dialect)->first_op; op; op = op->next) {
        OpName *name;
        TRY(op_name_intern(context, op->name, strlen(op->name), &name));
        BUFFER_PUSH(names, OpName *, name);
    }
    return buffer_status(names);
}
