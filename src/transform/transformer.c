/* The ops that a connection knows. A built-in file is read when a script first names its op. */
#include "transform/transformer.h"

#include "base/embedded.h"
#include "base/system/folder.h"
#include "base/system/source.h"
#include "catalog/catalog.h"
#include "transform/handles/handle.h"
#include "transform/opfile/opfile.h"

#include <stdio.h>

#include <stdlib.h>

static const char DIALECT_PREFIX[] = "transform.";
static const char OPS_FOLDER[] = "sql/transform/ops/";
static const char TEST_OPS_FOLDER[] = "sql/transform/ops/testing/";

static const char *file_name(const EmbeddedFile *file) {
    return strrchr(file->path, '/') + 1;
}

const EmbeddedFile *opfile_built_in(const char *prefix, const char *name) {
    char wanted[256];
    if ((size_t)snprintf(wanted, sizeof wanted, "%s%s.sql", prefix, name) >= sizeof wanted)
        return NULL;
    const EmbeddedFile *file = embedded_next(OPS_FOLDER, NULL);
    while (file && strcmp(file_name(file), wanted) != 0)
        file = embedded_next(OPS_FOLDER, file);
    return file;
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

int opfile_list_names(const Transformer *transformer, Arena *arena, Buffer *names) {
    for (const EmbeddedFile *file = NULL; (file = embedded_next(OPS_FOLDER, file)) != NULL;) {
        const char *stem = file_name(file);
        if (*stem == '_' || starts_with(file->path, TEST_OPS_FOLDER))
            continue;
        const char *name =
            arena_printf(arena, "%s%.*s", DIALECT_PREFIX, (int)(strrchr(stem, '.') - stem), stem);
        if (!name)
            return IRDB_NOMEM;
        BUFFER_PUSH(names, const char *, name);
    }
    const Map *definitions = &transformer->definitions;
    for (size_t i = 0; i < definitions->capacity; i++) {
        const OpFile *definition = definitions->entries[i].value;
        if (definitions->entries[i].key && !definition->is_built_in)
            BUFFER_PUSH(names, const char *, definition->name);
    }
    buffer_sort(names, sizeof(const char *), compare_names);
    return buffer_status(names);
}

static int remember(Transformer *transformer, OpFile *definition) {
    return map_put(&transformer->definitions, definition->name, strlen(definition->name),
                   definition);
}

int definition_find(Transformer *transformer, const char *name, const OpFile **definition) {
    *definition = map_get(&transformer->definitions, name, strlen(name));
    if (*definition || !starts_with(name, DIALECT_PREFIX))
        return IRDB_OK;
    name += strlen(DIALECT_PREFIX);
    const EmbeddedFile *file = name[0] == '_' ? NULL : opfile_built_in("", name);
    if (!file)
        return IRDB_OK;
    OpFile *parsed = NULL;
    TRY(opfile_parse(transformer, file->path, file->text, NULL, &parsed));
    *definition = parsed;
    return remember(transformer, parsed);
}

/* Lets scripts write the op as `%r = NAME %a, %b {attributes}`, with or without a signature. */
static int declare_syntax(Transformer *transformer, Context *context, const OpFile *definition) {
    static const char *const TYPES[][2] = {
        [HANDLE_OP] = {"!transform.any_op", "!transform.any_op*"},
        [HANDLE_VALUE] = {"!transform.any_value", "!transform.any_value*"},
        [HANDLE_PARAM] = {"!transform.any_param", "!transform.any_param*"},
        [HANDLE_ANY] = {"!transform.any_op", "!transform.any_op*"}};
    const char **types = ARENA_ARRAY(&transformer->arena, const char *, definition->slot_count + 1);
    int count = 0;
    if (!types)
        return IRDB_NOMEM;
    for (int i = 0; i < definition->slot_count; i++) {
        const Slot *slot = &definition->slots[i];
        if (slot->is_result)
            types[count++] = TYPES[slot->kind][slot->arity != ARITY_ONE];
        if (slot->is_result && slot->arity != ARITY_ONE)
            break;
    }
    return catalog_declare_transform_op(context, definition->name, types, count);
}

static int add_op(Transformer *transformer, const Source *source, const char *folder,
                  bool is_default) {
    Place start = {source->name, 1, 1};
    OpFile *definition = NULL;
    const OpFile *earlier = NULL;
    TRY(opfile_parse(transformer, source->name, source->text, folder, &definition));
    TRY(definition_find(transformer, definition->name, &earlier));
    if (earlier && is_default && !earlier->is_built_in)
        return IRDB_OK;
    if (earlier)
        return FAIL(source->diagnostics, start, "'%s' is already %s", definition->name,
                    earlier->is_built_in ? "a built-in op" : "defined by another file");
    TRY(declare_syntax(transformer, transformer->ir->context, definition));
    return remember(transformer, definition);
}

static int add_folder(Transformer *transformer, const char *folder, bool is_default) {
    Diagnostics *diagnostics = transformer->ir->diagnostics;
    Buffer paths = {0};
    int status = folder_list(diagnostics, &transformer->arena, folder,
                             (FileKind){.extension = ".sql"}, &paths);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&paths, const char *); i++) {
        const char *path = BUFFER_ITEMS(&paths, const char *)[i];
        if (strrchr(path, '/')[1] == '_')
            continue;
        Source source;
        status = opfile_open(&source, diagnostics, path);
        if (status == IRDB_OK)
            status = add_op(transformer, &source, folder, is_default);
        source_close(&source);
    }
    buffer_free(&paths);
    return status;
}

int transformer_add_ops(Transformer *transformer, const char *folder) {
    if (!arena_keep(&transformer->arena, &folder) ||
        !buffer_try_reserve(&transformer->op_folders, sizeof folder))
        return IRDB_NOMEM;
    TRY(add_folder(transformer, folder, false));
    BUFFER_PUSH(&transformer->op_folders, const char *, folder);
    return IRDB_OK;
}

int transformer_add_default_ops(Transformer *transformer) {
    const char *next = transformer->has_default_ops ? NULL : getenv("IRDB_OPS");
    for (size_t length = 0; next && *(next += strspn(next, ":")); next += length) {
        length = strcspn(next, ":");
        const char *folder = arena_text(&transformer->arena, next, length);
        int status = folder ? add_folder(transformer, folder, true) : IRDB_NOMEM;
        if (status == IRDB_ERROR || status == IRDB_IO)
            diagnose(transformer->ir->diagnostics, IRDB_NOTE, NOWHERE, "IRDB_OPS names '%s'",
                     folder);
        TRY(status);
    }
    transformer->has_default_ops = true;
    return IRDB_OK;
}

/* An attribute's default, in another Context. */
typedef struct MovedDefault {
    Attribute **home, *value;
} MovedDefault;

static int move_definition(Transformer *transformer, const OpFile *definition, Context *context,
                           Buffer *defaults) {
    for (int i = 0; i < definition->attribute_count; i++) {
        Attribute **home = &definition->attributes[i].fallback;
        Attribute *value = NULL;
        if (*home)
            TRY(attribute_from_text(context, (*home)->text, (*home)->length, &value));
        BUFFER_PUSH(defaults, MovedDefault, home, value);
    }
    TRY(buffer_status(defaults));
    return definition->is_built_in ? IRDB_OK : declare_syntax(transformer, context, definition);
}

int transformer_move(Transformer *transformer, Context *context) {
    const Map *definitions = &transformer->definitions;
    Buffer defaults = {0};
    int status = IRDB_OK;
    for (size_t i = 0; status == IRDB_OK && i < definitions->capacity; i++)
        if (definitions->entries[i].key)
            status =
                move_definition(transformer, definitions->entries[i].value, context, &defaults);
    const MovedDefault *moved = BUFFER_ITEMS(&defaults, MovedDefault);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&defaults, MovedDefault); i++)
        *moved[i].home = moved[i].value;
    buffer_free(&defaults);
    return status;
}

void transformer_free(Transformer *transformer) {
    buffer_free(&transformer->op_folders);
    tables_free(transformer);
    map_free(&transformer->definitions);
    arena_free(&transformer->arena);
}
