/* Printing a module without the aliases and resources that it no longer uses. It is printed once to
 * see which names it mentions, and again with just those. */
#include "search/trees/tree.h"

typedef struct Filter {
    Arena arena;
    Buffer draft;       /* the module with all of its aliases */
    Buffer definitions; /* of const char *: the lines of the draft that define an alias */
    Map words;
} Filter;

static bool is_in(const Resource *resource, const char *section) {
    return !strcmp(resource->section, section);
}

static bool is_alias(const Resource *resource) {
    return is_in(resource, SPELLINGS) && !strcmp(resource->group, "aliases");
}

static bool is_blob(const Resource *resource) {
    return is_in(resource, "dialect_resources");
}

/* Notes each `#alias`, `!alias`, `<key` and `<"key"` of one line, the last two without marks. */
static int note_words(Filter *filter, const char *line) {
    while (*(line += strcspn(line, "#!<\n")) && *line != '\n') {
        bool is_quoted = starts_with(line, "<\"");
        const char *word = line + (*line == '<') + is_quoted;
        line = is_quoted ? word + strcspn(word, "\"\n") : skip_suffix(line + 1);
        if (line > word)
            TRY(map_put(&filter->words, word, (size_t)(line - word), filter));
    }
    return IRDB_OK;
}

/* A definition uses only those before it. */
static int note_mentions(Filter *filter) {
    for (const char *line = buffer_text(&filter->draft); *line; line += *line == '\n') {
        if (*line == '#' || *line == '!')
            BUFFER_PUSH(&filter->definitions, const char *, line);
        else
            TRY(note_words(filter, line));
        line += strcspn(line, "\n");
    }
    TRY(buffer_status(&filter->definitions));
    for (size_t i = BUFFER_COUNT(&filter->definitions, const char *); i-- > 0;) {
        const char *line = BUFFER_ITEMS(&filter->definitions, const char *)[i];
        if (map_get(&filter->words, line, (size_t)(skip_suffix(line + 1) - line)))
            TRY(note_words(filter, line));
    }
    return IRDB_OK;
}

static bool is_for_draft(const Filter *filter, const Resource *resource) {
    (void)filter;
    return is_in(resource, SPELLINGS);
}

static bool is_for_result(const Filter *filter, const Resource *resource) {
    return (!is_alias(resource) && !is_blob(resource)) ||
           map_get(&filter->words, resource->key, strlen(resource->key));
}

static int print_with(Tree *tree, PrintOptions options, Filter *filter,
                      bool (*is_wanted)(const Filter *filter, const Resource *resource),
                      Buffer *out) {
    Resource *first = NULL;
    Resource **link = &first;
    for (const Resource *resource = options.resources; resource; resource = resource->next) {
        if (!is_wanted(filter, resource))
            continue;
        if (!(*link = arena_copy(&filter->arena, resource, sizeof *resource)))
            return IRDB_NOMEM;
        link = &(*link)->next;
    }
    *link = NULL;
    options.resources = first;
    int status = print_op(tree->context, tree->root, &options, buffer_write, out);
    TRY(buffer_status(out));
    return status;
}

static int print_filtered(Tree *tree, const PrintOptions *options, Filter *filter, Buffer *out) {
    const Resource *optional = options->resources;
    while (optional && !is_alias(optional) && !is_blob(optional))
        optional = optional->next;
    if (optional) {
        TRY(print_with(tree, *options, filter, is_for_draft, &filter->draft));
        TRY(note_mentions(filter));
    }
    return print_with(tree, *options, filter, is_for_result, out);
}

int print_module(Tree *tree, const PrintOptions *options, Buffer *out) {
    Filter filter = {0};
    int status = print_filtered(tree, options, &filter, out);
    arena_free(&filter.arena);
    buffer_free(&filter.draft);
    buffer_free(&filter.definitions);
    map_free(&filter.words);
    return status;
}
