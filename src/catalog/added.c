/* A folder holds NAME.dialect and any NAME.LABEL.dialect. The folders are listed when the first
 * dialect is met, and a file is read only when its own dialect is. */
#include "catalog/private.h"

#include "base/system/folder.h"

#include <stdlib.h>

const char *default_dialect_folders(Arena *arena) {
    const char *named = getenv("IRDB_DIALECTS");
    const char *data = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    if (named)
        return arena_string(arena, named);
    if (data && *data)
        return arena_printf(arena, "%s/irdb/dialects", data);
    return home && *home ? arena_printf(arena, "%s/.local/share/irdb/dialects", home) : "";
}

int catalog_set_store(Context *context, DescriptionStore store) {
    Catalog *catalog = context->catalog;
    if (!arena_keep(&context->arena, &store.folders))
        return IRDB_NOMEM;
    catalog->store = store;
    catalog->has_listed_files = false;
    return IRDB_OK;
}

DescriptionStore catalog_store_of(const Context *context) {
    return context->catalog->store;
}

static void list_files(Context *context) {
    Catalog *catalog = context->catalog;
    if (catalog->has_listed_files)
        return;
    buffer_free(&catalog->files);
    for (const char *next = catalog->store.folders; next && *next; next += *next == ':') {
        size_t length = strcspn(next, ":");
        const char *folder = intern_string(context, next, length);
        next += length;
        if (is_folder(folder))
            require(context,
                    folder_list(context->diagnostics, &context->arena, folder,
                                (FileKind){".dialect", .may_be_absent = true}, &catalog->files));
    }
    catalog->has_listed_files = true;
}

static const char *file_name(const char *path) {
    return strrchr(path, '/') + 1;
}

const char *installed_file(Context *context, size_t index) {
    list_files(context);
    const Buffer *files = &context->catalog->files;
    return index < BUFFER_COUNT(files, const char *) ? BUFFER_ITEMS(files, const char *)[index]
                                                     : NULL;
}

const char *dialect_of_file(Context *context, const char *path) {
    return intern_string(context, file_name(path), strcspn(file_name(path), "."));
}

static bool is_named_after(const char *path, const char *dialect) {
    return starts_with(file_name(path), dialect) && file_name(path)[strlen(dialect)] == '.';
}

void keep_for_quoting(Context *context, const Description *description) {
    QuotedText *quoted = NEW(context, &context->arena, QuotedText, 1);
    quoted->next = context->catalog->quoted;
    context->catalog->quoted = quoted;
    require(context, source_from_text(&quoted->source, context->diagnostics, description->path,
                                      description->text, description->length));
}

static Description read_file(Context *context, const char *dialect, const char *path) {
    Source source;
    int status = source_open(&source, context->diagnostics, path);
    Description file = {dialect, path, arena_text(&context->arena, source.text, source.length),
                        source.length};
    source_close(&source);
    require(context, status == IRDB_OK && !file.text ? IRDB_NOMEM : status);
    return file;
}

static bool are_in_one_folder(const char *path, const char *other) {
    size_t length = (size_t)(file_name(path) - path);
    return file_name(other) == other + length && !memcmp(path, other, length);
}

/* Of whole descriptions, the first folder's counts. */
static void choose_whole(Context *context, Description *chosen, Description file) {
    if (!chosen->path)
        *chosen = file;
    else if (are_in_one_folder(chosen->path, file.path) && strcmp(chosen->path, file.path) != 0)
        require(context, FAIL(context->diagnostics, ((Place){file.path, 1, 1}),
                              "'%s' is a whole description of '%s' too; to add to that, begin "
                              "this one with 'overlay %s'",
                              chosen->path, file.dialect, file.dialect));
}

/* Puts the item at `index` of a list, which grows. */
static void insert_description(Context *context, Buffer *list, size_t index, Description item) {
    PUSH(context, list, Description, item);
    Description *items = BUFFER_ITEMS(list, Description);
    memmove(items + index + 1, items + index,
            (BUFFER_COUNT(list, Description) - index - 1) * sizeof item);
    items[index] = item;
}

/* The overlays of an earlier folder are laid later, so that they have the last word. */
void list_installed(Context *context, const char *dialect, Buffer *descriptions) {
    size_t first = BUFFER_COUNT(descriptions, Description);
    size_t place = first;
    Description whole = {0};
    const char *last_overlay = NULL;
    const char *path;
    for (size_t i = 0; (path = installed_file(context, i)) != NULL; i++) {
        if (!is_named_after(path, dialect))
            continue;
        Description file = read_file(context, dialect, path);
        if (is_whole_description(file.text)) {
            choose_whole(context, &whole, file);
            continue;
        }
        place = last_overlay && are_in_one_folder(last_overlay, path) ? place + 1 : first;
        insert_description(context, descriptions, place, file);
        last_overlay = path;
    }
    if (whole.path && (says_it_replaces(whole.text) || !catalog_has_built_in(dialect)))
        insert_description(context, descriptions, first, whole);
}

typedef struct FileRequest {
    Context *context;
    const char *dialect;
    Buffer *descriptions;
    bool has_file;
} FileRequest;

static void find_requested_file(void *argument) {
    FileRequest *request = argument;
    const char *path;
    for (size_t i = 0; (path = installed_file(request->context, i)) != NULL; i++)
        request->has_file |= !request->dialect || is_named_after(path, request->dialect);
}

int catalog_has_file(Context *context, const char *dialect, bool *has_file) {
    FileRequest request = {.context = context, .dialect = dialect};
    int status = context_guard(context, find_requested_file, &request);
    *has_file = request.has_file;
    return status;
}

static void list_requested_files(void *argument) {
    const FileRequest *request = argument;
    list_installed(request->context, request->dialect, request->descriptions);
}

int catalog_list_installed(Context *context, const char *dialect, Buffer *descriptions) {
    return context_guard(context, list_requested_files,
                         &(FileRequest){context, dialect, descriptions, false});
}
