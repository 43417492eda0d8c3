/* The `{-# ... #-}` section at the end of a file, and the source's own aliases at its start. */
#include "syntax/print/printer.h"

static void print_line(Printer *printer, const char *previous_end, const char *start) {
    print_text(printer, previous_end);
    print_text(printer, "\n");
    start_outer_line(printer);
    print_text(printer, start);
}

static void print_key(Printer *printer, const char *previous_end, const char *indent,
                      const char *key) {
    print_line(printer, previous_end, indent);
    put_keyword_or_string(&printer->out, key, strlen(key));
    print_text(printer, ": ");
}

static void read_value(Printer *printer, const Resource *resource, irdb_write_fn *write,
                       void *write_context) {
    const OpLoader *loader = printer->options->loader;
    require(printer->context,
            resource->value
                ? write(write_context, resource->value, resource->value_length)
                : loader->read_resource(loader->context, resource, write, write_context));
}

static bool is_spelling(const Resource *resource) {
    return !strcmp(resource->section, SPELLINGS);
}

/* A definition can use only the spellings before it, whose aliases are already defined. */
void print_source_aliases(Printer *printer) {
    Context *context = printer->context;
    for (const Resource *next = printer->options->resources; next; next = next->next) {
        if (!is_spelling(next))
            continue;
        Buffer *read = &printer->key;
        buffer_truncate(read, 0);
        read_value(printer, next, buffer_write, read);
        char *value = allocated(context, arena_text(&printer->arena, read->data, read->length));
        bool is_alias = !strcmp(next->group, "aliases");
        require(context, map_put(is_alias ? &printer->source_aliases : &printer->spellings,
                                 next->key, strlen(next->key), value));
        if (!is_alias)
            continue;
        start_outer_line(printer);
        buffer_printf(&printer->out, "%s = ", next->key);
        Map generated = printer->aliases;
        printer->aliases = (Map){0};
        print_with_aliases(printer, value, strlen(value));
        printer->aliases = generated;
        print_text(printer, "\n");
        if (!map_get(&printer->source_alias_names, value, strlen(value)))
            require(context, map_put(&printer->source_alias_names, value, strlen(value),
                                     allocated(context, arena_string(&printer->arena, next->key))));
    }
}

void print_as_in_source(Printer *printer, const char *expansion, size_t length) {
    const char *name = map_get(&printer->source_alias_names, expansion, length);
    if (name)
        print_text(printer, name);
    else
        print_piece(printer, expansion, expansion + length);
}

void print_resources(Printer *printer) {
    const Resource *previous = NULL;
    for (const Resource *next = printer->options->resources;; next = next->next) {
        if (next && is_spelling(next))
            continue;
        bool same_section = previous && next && !strcmp(previous->section, next->section);
        bool same_group = same_section && !strcmp(previous->group, next->group);
        if (previous && !same_group)
            print_line(printer, "", "    }");
        if (previous && !same_section)
            print_line(printer, "", "  }");
        if (!next)
            break;
        if (!previous) {
            start_outer_line(printer);
            print_line(printer, "", "{-#");
        }
        if (!same_section)
            print_key(printer, previous ? "," : "", "  ", next->section);
        if (!same_group)
            print_key(printer, same_section ? "," : "{", "    ", next->group);
        print_key(printer, same_group ? "," : "{", "      ", next->key);
        flush_output(printer); /* a blob goes straight to the writer, without a copy */
        read_value(printer, next, printer->write, printer->write_context);
        previous = next;
    }
    if (previous)
        print_line(printer, "", "#-}\n");
}
