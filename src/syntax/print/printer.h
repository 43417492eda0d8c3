/* The printer's state and the parts of it that dialects use. A failure escapes: see context.h. */
#ifndef SYNTAX_PRINT_PRINTER_H
#define SYNTAX_PRINT_PRINTER_H

#include "model/context.h"
#include "syntax/print/print.h"

/* The next numbers for `%0`, `%arg0` and `%name_0`. */
typedef struct Counters {
    int value, argument, conflict;
} Counters;

typedef struct Names {
    Counters next;
    bool are_unique;    /* no number is used twice, as in generic form */
    int64_t first_live; /* names given in this scope or a later one are good */
    Buffer open_scopes; /* of int64_t */
    Map taken;          /* the texts in scope */
    Buffer taken_order; /* of const char * */
    Buffer pending;     /* a stack of ops whose regions are yet to be named */
    Buffer strays;      /* values that were used where they were not in scope */
    Buffer hint;
    bool has_source_names; /* one of the texts may look like `arg0` */
    Arena outer_texts, inner_texts;
    IdMap deferred; /* from an op to its Counters: first how many it needs, then where they start */
} Names;

typedef struct Printer {
    Context *context;
    const PrintOptions *options;
    irdb_write_fn *write;
    void *write_context;
    Buffer out;
    int indent, depth;
    const Op *op; /* the innermost that is being printed */
    const Region *region;
    const char *default_dialect;
    bool among_modules; /* there are only modules around the op */
    Op *loaded;
    Buffer edges;
    Names names;

    bool uses_aliases;
    bool is_collecting;   /* this pass only looks for aliases, and its text is dropped */
    bool may_define_late; /* an op's location is being collected */
    Map aliases, alias_counts;
    Map spellings, source_aliases; /* see SPELLINGS */
    Map source_alias_names;        /* by what they stand for */
    Buffer alias_order, key;
    Arena arena;
} Printer;

/* print.c */

static inline void print_text(Printer *printer, const char *text) {
    buffer_puts(&printer->out, text);
}

/* Starts another line of the same op. */
void print_newline(Printer *printer);
void print_values(Printer *printer, Value *const *values, int count);
void print_types_of(Printer *printer, Value *const *values, int count);
/* What follows a `->`: in parentheses unless it is one type that needs none. */
void print_result_types(Printer *printer, Value *const *values, int count);
void print_functional_type(Printer *printer, Value *const *inputs, int input_count,
                           Value *const *results, int result_count);
/* `name = value` */
void print_entry(Printer *printer, const char *name, const Attribute *value);
/* An op without its results' names or its location. */
void print_bare_op(Printer *printer, const Op *op);
void print_successor(Printer *printer, const Block *block);
/* `%name: type {attributes} loc(...)`. The dictionary may be NULL. */
void print_argument(Printer *printer, const Value *argument, const Attribute *dictionary);

enum { REGION_ARGUMENTS_DECLARED = 1, REGION_BLOCK_IMPLIED = 2, REGION_TERMINATOR_IMPLIED = 4 };
void print_region(Printer *printer, const Region *region, unsigned style,
                  const char *default_dialect);

/* Begins a line that belongs to no op. */
void start_outer_line(Printer *printer);
/* Hands the text so far to the writer. */
void flush_output(Printer *printer);
/* Goes one level deeper, within the limit on nesting. */
void descend(Printer *printer);

/* print_names.c */

typedef struct NameScope {
    Counters counters;
    size_t taken_length;
} NameScope;

/* Names what is defined directly in the region, or with no region the results of `root`. */
NameScope open_names(Printer *printer, const Region *region, const Op *root);
void close_names(Printer *printer, NameScope scope);
/* Names everything in the op's regions. The names last until the next call. */
void name_inside(Printer *printer, const Op *op);
/* Notes how many numbers a loaded op needs, for when it is unloaded. */
void count_inside(Printer *printer, const Op *op);
void print_value(Printer *printer, const Value *value);
/* `%a, %b:2 = ` */
void print_result_names(Printer *printer, const Op *op);
void free_names(Names *names);

/* print_aliases.c */

/* Prints text in which nothing is to be an alias. */
void print_piece(Printer *printer, const char *from, const char *to);
void print_with_aliases(Printer *printer, const char *text, size_t length);

static inline void print_type(Printer *printer, const Type *type) {
    if ((type->has_aliases && printer->uses_aliases) || printer->spellings.count)
        print_with_aliases(printer, type->text, type->length);
    else
        buffer_append(&printer->out, type->text, type->length);
}

void print_attribute(Printer *printer, const Attribute *attribute);
/* ` loc(...)`, if locations are printed. `tag` and `id` are for `tag_locations`. */
void print_location(Printer *printer, Location location, const char *tag, int64_t id,
                    bool may_be_alias);
void number_aliases(Printer *printer);
/* Those that only ops' locations use come after the ops. */
void print_alias_definitions(Printer *printer, bool after_ops);

/* print_resources.c */

/* Defines the aliases that the source had inside other dialects' types and attributes. */
void print_source_aliases(Printer *printer);
/* Prints what an alias of the source stood for: by that alias, if it has been defined. */
void print_as_in_source(Printer *printer, const char *expansion, size_t length);
void print_resources(Printer *printer);

#endif
