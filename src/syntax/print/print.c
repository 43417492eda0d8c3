/* Ops, regions and blocks, and the generic syntax. */
#include "base/limits.h"
#include "syntax/format/format.h"
#include "syntax/written/written.h"

#include <stdlib.h>

enum { OUTPUT_PIECE = 1 << 16, INDENT = 2 };

void flush_output(Printer *printer) {
    require(printer->context, buffer_status(&printer->out));
    if (!printer->is_collecting && printer->out.length)
        require(printer->context,
                printer->write(printer->write_context, printer->out.data, printer->out.length));
    buffer_truncate(&printer->out, 0);
}

void descend(Printer *printer) {
    if (++printer->depth > LIMIT_NESTING)
        require(printer->context,
                FAIL(printer->context->diagnostics, NOWHERE,
                     "nesting is deeper than the limit of %d levels", LIMIT_NESTING));
}

static void start_line(Printer *printer, const Op *op, bool is_first, int indent) {
    const PrintOptions *options = printer->options;
    if (printer->out.length >= OUTPUT_PIECE)
        flush_output(printer);
    if (options->start_line && !printer->is_collecting)
        options->start_line(options->hook_context, op, is_first, &printer->out);
    if (indent > 0)
        memset(stack_extend(printer->context, &printer->out, (size_t)indent), ' ', (size_t)indent);
}

void start_outer_line(Printer *printer) {
    start_line(printer, NULL, false, 0);
}

void print_newline(Printer *printer) {
    print_text(printer, "\n");
    start_line(printer, printer->op, false, printer->indent);
}

void print_values(Printer *printer, Value *const *values, int count) {
    for (int i = 0; i < count; i++) {
        if (i)
            print_text(printer, ", ");
        print_value(printer, values[i]);
    }
}

void print_types_of(Printer *printer, Value *const *values, int count) {
    for (int i = 0; i < count; i++) {
        if (i)
            print_text(printer, ", ");
        print_type(printer, values[i]->type);
    }
}

void print_result_types(Printer *printer, Value *const *values, int count) {
    if (count == 1 && values[0]->type->kind != TYPE_FUNCTION) {
        print_type(printer, values[0]->type);
        return;
    }
    print_text(printer, "(");
    print_types_of(printer, values, count);
    print_text(printer, ")");
}

void print_functional_type(Printer *printer, Value *const *inputs, int input_count,
                           Value *const *results, int result_count) {
    print_text(printer, "(");
    print_types_of(printer, inputs, input_count);
    print_text(printer, ") -> ");
    print_result_types(printer, results, result_count);
}

void print_entry(Printer *printer, const char *name, const Attribute *value) {
    put_keyword_or_string(&printer->out, name, strlen(name));
    if (value->kind == ATTRIBUTE_UNIT)
        return;
    print_text(printer, " = ");
    print_attribute(printer, value);
}

void print_successor(Printer *printer, const Block *block) {
    const PrintOptions *options = printer->options;
    /* A branch that is printed by itself has no region around it, and nor have its targets. */
    bool is_here = block->region == printer->region;
    int number = block->region ? block->printed_index : block->index;
    if (options->number_block)
        number = options->number_block(options->hook_context, block);
    print_text(printer, is_here ? "^bb" : "^outside");
    buffer_put_integer(&printer->out, is_here ? number : block->id);
}

void print_argument(Printer *printer, const Value *argument, const Attribute *dictionary) {
    print_value(printer, argument);
    print_text(printer, ": ");
    print_type(printer, argument->type);
    /* MLIR makes no aliases for the sake of these. */
    if (dictionary && dictionary->count && !printer->is_collecting) {
        print_text(printer, " ");
        print_attribute(printer, dictionary);
    }
    print_location(printer, argument->location, "arg", argument->id, false);
}

/* The properties or the attributes. */
static void print_entries(Printer *printer, const Op *op, bool properties) {
    const AttributeSet *set = op->attributes;
    bool has_properties = !has_trait(op->name, TRAIT_NO_PROPERTIES);
    bool is_open = false;
    for (int i = 0; set && i < set->count; i++) {
        const NamedAttribute *entry = &set->entries[i];
        if ((entry->is_property && has_properties) != properties)
            continue;
        if (properties && !*entry->name) {
            print_text(printer, " <");
            print_attribute(printer, entry->value);
            print_text(printer, ">");
            continue;
        }
        const char *opening = properties ? " <{" : " {";
        print_text(printer, is_open ? ", " : opening);
        print_entry(printer, entry->name, entry->value);
        is_open = true;
    }
    if (is_open)
        print_text(printer, properties ? "}>" : "}");
}

static void print_generic_regions(Printer *printer, const Op *op) {
    for (int i = 0; i < op->region_count; i++) {
        print_text(printer, i ? ", " : " (");
        print_region(printer, &op->regions[i], 0, "");
    }
    if (op->region_count)
        print_text(printer, ")");
}

static void print_signature(Printer *printer, const Op *op) {
    print_functional_type(printer, op->operands, op->operand_count, op->results, op->result_count);
}

static void print_generic_op(Printer *printer, const Op *op) {
    if (printer->is_collecting) {
        /* The order in which MLIR comes upon aliases. */
        print_generic_regions(printer, op);
        print_signature(printer, op);
        for (int i = 0; op->attributes && i < op->attributes->count; i++)
            print_attribute(printer, op->attributes->entries[i].value);
        return;
    }
    put_string_literal(&printer->out, op->name->text, op->name->length);
    print_text(printer, "(");
    print_values(printer, op->operands, op->operand_count);
    print_text(printer, ")");
    for (int i = 0; i < op->successor_count; i++) {
        print_text(printer, i ? ", " : "[");
        print_successor(printer, op->successors[i]);
    }
    if (op->successor_count)
        print_text(printer, "]");
    print_entries(printer, op, true);
    print_generic_regions(printer, op);
    print_entries(printer, op, false);
    print_text(printer, " : ");
    print_signature(printer, op);
}

static bool has_unknown_type(Value *const *values, int count) {
    for (int i = 0; i < count; i++) {
        if (!type_is_known(values[i]->type))
            return true;
    }
    return false;
}

/* Generic form spells every type. */
static bool wants_generic_form(const Printer *printer, const Op *op) {
    return printer->options->generic && !has_unknown_type(op->operands, op->operand_count) &&
           !has_unknown_type(op->results, op->result_count);
}

static bool try_custom_op(Printer *printer, const Op *op) {
    OpView view;
    if (!has_format(op->name) || wants_generic_form(printer, op) || !view_op(printer, op, &view))
        return false;
    size_t skipped = 0;
    if (view.def->dialect->name == printer->default_dialect) {
        skipped = strlen(view.def->dialect->name) + 1;
        skipped = strchr(op->name->text + skipped, '.') ? 0 : skipped;
    }
    buffer_append(&printer->out, op->name->text + skipped, op->name->length - skipped);
    print_custom_op(&view);
    return true;
}

static void print_lines(Printer *printer, const char *text) {
    for (; *text; text++) {
        if (*text == '\n')
            print_newline(printer);
        else
            buffer_putc(&printer->out, *text);
    }
}

void print_bare_op(Printer *printer, const Op *op) {
    const PrintOptions *options = printer->options;
    const char *spelt = options->spell_op ? options->spell_op(options->hook_context, op) : NULL;
    if (spelt)
        print_lines(printer, spelt);
    else if (op_is_written(op))
        print_written_op(printer, op);
    else if (!try_custom_op(printer, op))
        print_generic_op(printer, op);
}

static bool any_has_aliases(Value *const *values, int count) {
    for (int i = 0; i < count; i++) {
        if (values[i]->type->has_aliases)
            return true;
    }
    return false;
}

static bool may_use_aliases(const Op *op) {
    for (int i = 0; op->attributes && i < op->attributes->count; i++) {
        if (op->attributes->entries[i].value->has_aliases)
            return true;
    }
    return op->region_count || any_has_aliases(op->operands, op->operand_count) ||
           any_has_aliases(op->results, op->result_count);
}

static void print_whole_op(Printer *printer, const Op *op) {
    const Op *outer = printer->op;
    printer->op = op;
    start_line(printer, op, true, printer->indent);
    if (printer->is_collecting)
        print_location(printer, op->location, "op", op->id, true);
    else
        print_result_names(printer, op);
    if (!printer->is_collecting || may_use_aliases(op))
        print_bare_op(printer, op);
    if (!printer->is_collecting)
        print_location(printer, op->location, "op", op->id, true);
    print_text(printer, "\n");
    printer->op = outer;
}

static void unload(Printer *printer) {
    const OpLoader *loader = printer->options->loader;
    if (printer->loaded)
        loader->unload(loader->context, printer->loaded);
    printer->loaded = NULL;
}

/* An op such as a function is loaded, named, printed and forgotten as one piece. */
static void print_op_among_modules(Printer *printer, Op *op) {
    const OpLoader *loader = printer->options->loader;
    bool is_deferred = op->is_deferred && loader;
    if (!is_deferred && (!op->region_count || is_module(op->name))) {
        print_whole_op(printer, op);
        return;
    }
    if (is_deferred) {
        printer->loaded = op;
        require(printer->context, loader->load(loader->context, op));
    }
    printer->among_modules = false;
    if (printer->is_collecting && is_deferred && printer->names.are_unique)
        count_inside(printer, op);
    else if (!printer->is_collecting && (is_deferred || !printer->names.are_unique))
        name_inside(printer, op);
    if (!printer->is_collecting || printer->uses_aliases)
        print_whole_op(printer, op);
    printer->among_modules = true;
    unload(printer);
}

typedef struct Edge {
    int to;
    const Block *from;
} Edge;

static int compare_edges(const void *first, const void *second) {
    const Edge *left = first;
    const Edge *right = second;
    return left->to != right->to ? left->to - right->to
                                 : left->from->printed_index - right->from->printed_index;
}

/* Numbers the blocks, and pushes the branches between them in order of their targets. */
static void push_edges(Printer *printer, const Region *region) {
    size_t mark = printer->edges.length;
    int index = 0;
    for (Block *block = region->first; block; block = block->next)
        block->printed_index = index++;
    for (const Block *block = region->first; block; block = block->next) {
        for (const Op *op = block->first; op; op = op->next) {
            for (int i = 0; i < op->successor_count; i++) {
                if (op->successors[i]->region == region)
                    PUSH(printer->context, &printer->edges, Edge,
                         {op->successors[i]->printed_index, block});
            }
        }
    }
    if (printer->edges.length > mark)
        qsort(printer->edges.data + mark, (size_t)COUNT_SINCE(&printer->edges, mark, Edge),
              sizeof(Edge), compare_edges);
}

static void print_label(Printer *printer, const Block *block, const Edge *edges, int count) {
    start_line(printer, printer->op, false, printer->indent);
    print_successor(printer, block);
    for (int i = 0; i < block->argument_count; i++) {
        print_text(printer, i ? ", " : "(");
        print_argument(printer, block->arguments[i], NULL);
    }
    print_text(printer, block->argument_count ? "):" : ":");
    if (!count && block->printed_index)
        print_text(printer, "  // no predecessors");
    if (count == 1)
        print_text(printer, "  // pred: ");
    if (count > 1)
        buffer_printf(&printer->out, "  // %d preds: ", count);
    for (int i = 0; i < count; i++) {
        print_text(printer, i ? ", " : "");
        print_successor(printer, edges[i].from);
    }
    print_text(printer, "\n");
}

static bool needs_entry_label(const Block *entry, unsigned style) {
    if (entry->argument_count)
        return !(style & REGION_ARGUMENTS_DECLARED);
    return !entry->first && !(style & REGION_BLOCK_IMPLIED);
}

static void print_blocks(Printer *printer, const Region *region, unsigned style) {
    size_t mark = printer->edges.length;
    push_edges(printer, region);
    int edge_count = COUNT_SINCE(&printer->edges, mark, Edge);
    int done = 0;
    for (const Block *block = region->first; block; block = block->next) {
        const Edge *edges = edge_count ? ITEMS_SINCE(&printer->edges, mark, Edge) + done : NULL;
        int count = 0;
        while (done + count < edge_count && edges[count].to == block->printed_index)
            count++;
        done += count;
        if (count || block != region->first || needs_entry_label(block, style))
            print_label(printer, block, edges, count);
        printer->indent += INDENT;
        const Op *end = style & REGION_TERMINATOR_IMPLIED ? block->last : NULL;
        for (Op *op = block->first; op != end; op = op->next) {
            if (printer->among_modules)
                print_op_among_modules(printer, op);
            else
                print_whole_op(printer, op);
        }
        printer->indent -= INDENT;
    }
    printer->edges.length = mark;
}

void print_region(Printer *printer, const Region *region, unsigned style,
                  const char *default_dialect) {
    if (printer->options->skip_regions) {
        print_text(printer, "{...}");
        return;
    }
    const char *outer_dialect = printer->default_dialect;
    const Region *outer_region = printer->region;
    bool names_now =
        printer->among_modules && !printer->is_collecting && !printer->names.are_unique;
    NameScope scope =
        names_now ? open_names(printer, region, NULL) : (NameScope){.taken_length = 0};
    descend(printer);
    printer->default_dialect = default_dialect;
    printer->region = region;
    print_text(printer, "{\n");
    print_blocks(printer, region, style);
    start_line(printer, printer->op, false, printer->indent);
    print_text(printer, "}");
    printer->default_dialect = outer_dialect;
    printer->region = outer_region;
    printer->depth--;
    if (names_now)
        close_names(printer, scope);
}

typedef struct Job {
    Printer printer;
    Op *root;
} Job;

static void print_root(void *argument) {
    Job *job = argument;
    Printer *printer = &job->printer;
    const PrintOptions *options = printer->options;
    Context *context = printer->context;
    printer->default_dialect = intern_string(context, "builtin", strlen("builtin"));
    printer->among_modules = true;
    printer->names.are_unique = options->generic;
    printer->names.first_live = context->last_scope + 1;
    printer->uses_aliases =
        !options->no_aliases && (options->loader || options->locations || context->has_aliases);
    if (printer->uses_aliases || (options->generic && options->loader && !options->name_value)) {
        printer->is_collecting = true;
        print_op_among_modules(printer, job->root);
        flush_output(printer);
        printer->is_collecting = false;
    }
    print_source_aliases(printer);
    number_aliases(printer);
    open_names(printer, NULL, job->root);
    if (options->generic && !(job->root->is_deferred && options->loader))
        name_inside(printer, job->root);
    print_alias_definitions(printer, false);
    print_op_among_modules(printer, job->root);
    print_alias_definitions(printer, true);
    print_resources(printer);
    flush_output(printer);
}

int print_op(Context *context, Op *op, const PrintOptions *options, irdb_write_fn *write,
             void *write_context) {
    Job job = {{context, options, write, .write_context = write_context}, op};
    Printer *printer = &job.printer;
    int status = context_guard(context, print_root, &job);
    unload(printer);
    buffer_free(&printer->out);
    buffer_free(&printer->edges);
    free_names(&printer->names);
    map_free(&printer->aliases);
    map_free(&printer->alias_counts);
    map_free(&printer->spellings);
    map_free(&printer->source_aliases);
    map_free(&printer->source_alias_names);
    buffer_free(&printer->alias_order);
    buffer_free(&printer->key);
    arena_free(&printer->arena);
    return status;
}
