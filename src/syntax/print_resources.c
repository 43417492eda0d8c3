/* The `{-# ... #-}` section at the end of a file. */
#include "syntax/printer.h"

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

/* A blob goes straight to the writer, without a copy. */
static void print_resource_value(Printer *printer, const Resource *resource) {
    const OpLoader *loader = printer->options->loader;
    flush_output(printer);
    require(printer->context,
            resource->value
                ? printer->write(printer->write_context, resource->value, resource->value_length)
                : loader->read_resource(loader->context, resource, printer->write,
                                        printer->write_context));
}

void print_resources(Printer *printer) {
    const Resource *previous = NULL;
    for (const Resource *next = printer->options->resources;; next = next->next) {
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
        print_resource_value(printer, next);
        previous = next;
    }
    if (previous)
        print_line(printer, "", "#-}\n");
}
