/* Names values as MLIR does.
 *
 * A region's own values are named first. In custom form, each region inside it then goes on from
 * the same numbers. In generic form no number is used twice, and the last region is named first. */
#include "syntax/format/format.h"

#include <stdio.h>
#include <stdlib.h>

void free_names(Names *names) {
    buffer_free(&names->open_scopes);
    map_free(&names->taken);
    buffer_free(&names->taken_order);
    buffer_free(&names->pending);
    buffer_free(&names->strays);
    buffer_free(&names->hint);
    arena_free(&names->outer_texts);
    arena_free(&names->inner_texts);
    idmap_free(&names->deferred);
}

static PrintedName name_here(const Names *names, const char *text, int number) {
    int depth = COUNT_SINCE(&names->open_scopes, 0, int64_t) - 1;
    return (PrintedName){BUFFER_ITEMS(&names->open_scopes, int64_t)[depth], text, number, -1,
                         depth};
}

static bool is_in_scope(const Names *names, const PrintedName *name) {
    return name->depth < COUNT_SINCE(&names->open_scopes, 0, int64_t) &&
           BUFFER_ITEMS(&names->open_scopes, int64_t)[name->depth] == name->scope;
}

/* Takes the text in `hint`, with a suffix if it is taken already. */
static PrintedName name_by_hint(Printer *printer) {
    Names *names = &printer->names;
    Buffer *hint = &names->hint;
    for (size_t length = hint->length;
         !hint->failed && map_get(&names->taken, hint->data, hint->length);) {
        buffer_truncate(hint, length);
        buffer_putc(hint, '_');
        buffer_put_integer(hint, names->next.conflict++);
    }
    require(printer->context, buffer_status(hint));
    Arena *arena = printer->among_modules ? &names->outer_texts : &names->inner_texts;
    char *text = allocated(printer->context, arena_text(arena, hint->data, hint->length));
    require(printer->context, map_put(&names->taken, text, hint->length, text));
    PUSH(printer->context, &names->taken_order, const char *, text);
    buffer_truncate(hint, 0);
    return name_here(names, text, -1);
}

/* Whether `%argN` has been given by number, to a value that may be in scope. */
static bool is_numbered_argument(const Names *names, const char *text) {
    return starts_with(text, "arg") && is_digit(text[3]) &&
           strtol(text + 3, NULL, 10) < names->next.argument;
}

/* What a held op defines keeps its name, which to its compiler may be that of a port or a wire. */
static void hint_by_source(Names *names, const Value *value) {
    const char *name = value->name;
    size_t length = name ? (size_t)(skip_suffix(name) - name) : 0;
    if (!length || is_digit(*name) || is_numbered_argument(names, name))
        return;
    buffer_append(&names->hint, name, length);
    names->has_source_names = true;
}

/* Whether the source had it as `%x#1`, `%x#2` or so on. */
static bool continues_group(const Value *value) {
    const char *mark = value->name ? strchr(value->name, '#') : NULL;
    return !value->name || (mark && mark[1] != '0');
}

static PrintedName name_by_argument_number(Names *names) {
    for (;; names->next.argument++) {
        char text[sizeof "arg2147483647"];
        if (!names->has_source_names ||
            !map_get(&names->taken, text,
                     (size_t)snprintf(text, sizeof text, "arg%d", names->next.argument)))
            return name_here(names, "arg", names->next.argument++);
    }
}

/* A result that starts a variable's run has that variable's name. */
static void hint_by_variable(Printer *printer, const Op *op, int index) {
    const OpDef *def = op->name->def;
    int lists = def->list_counts[RESULT];
    int share = lists ? (op->result_count - def->fixed_counts[RESULT]) / lists : 0;
    const Attribute *sizes =
        def->result_segments < 0 ? NULL : attribute_set_get(op->attributes, "resultSegmentSizes");
    FOR_EACH_VARIABLE (i, def->categories[RESULT]) {
        const Variable *variable = &def->variables[i];
        int64_t count = variable->arity == SINGLE ? 1 : share;
        if (sizes && sizes->integers && variable->position < sizes->count)
            count = sizes->integers[variable->position];
        if (index < 0 || count <= 0)
            continue;
        if (!index)
            buffer_puts(&printer->names.hint, variable->name);
        index = count > index ? -1 : index - (int)count;
    }
}

static void name_results(Printer *printer, const Op *op) {
    Names *names = &printer->names;
    bool is_written = op_is_written(op);
    const OpDef *def = names->are_unique || is_written ? NULL : op->name->def;
    PrintedName *first = NULL;
    int place = 0;
    for (int i = 0; i < op->result_count; i++) {
        PrintedName *name = &op->results[i]->printed;
        bool starts_group = !first || (is_written && !continues_group(op->results[i]));
        if (is_written && starts_group)
            hint_by_source(names, op->results[i]);
        else if (def && has_trait(op->name, TRAIT_NAMED_RESULTS))
            hint_by_variable(printer, op, i);
        else if (def && def->hooks->name_result)
            def->hooks->name_result(op, i, &names->hint);
        if (names->hint.length || starts_group) {
            *name = names->hint.length ? name_by_hint(printer)
                                       : name_here(names, NULL, names->next.value++);
            first = name;
            place = 0;
        } else {
            first->group_index = 0;
            *name = *first;
            name->group_index = ++place;
        }
    }
}

static void name_arguments(Printer *printer, const Region *region, const Block *block) {
    Names *names = &printer->names;
    const OpDef *def = names->are_unique || !region->op ? NULL : region->op->name->def;
    for (int i = 0; i < block->argument_count; i++) {
        PrintedName *name = &block->arguments[i]->printed;
        if (region->op && op_is_written(region->op))
            hint_by_source(names, block->arguments[i]);
        else if (def && def->hooks->name_argument)
            def->hooks->name_argument(block, i, &names->hint);
        if (names->hint.length)
            *name = name_by_hint(printer);
        else if (block == region->first)
            *name = name_by_argument_number(names);
        else
            *name = name_here(names, NULL, names->next.value++);
    }
}

NameScope open_names(Printer *printer, const Region *region, const Op *root) {
    Names *names = &printer->names;
    NameScope scope = {names->next, names->taken_order.length};
    PUSH(printer->context, &names->open_scopes, int64_t, ++printer->context->last_scope);
    if (root)
        name_results(printer, root);
    for (const Block *block = region ? region->first : NULL; block; block = block->next) {
        name_arguments(printer, region, block);
        for (const Op *op = block->first; op; op = op->next)
            name_results(printer, op);
    }
    require(printer->context, buffer_status(&names->hint));
    return scope;
}

void close_names(Printer *printer, NameScope scope) {
    Names *names = &printer->names;
    const char **texts = ITEMS_SINCE(&names->taken_order, scope.taken_length, const char *);
    for (int i = COUNT_SINCE(&names->taken_order, scope.taken_length, char *) - 1; i >= 0; i--)
        map_remove(&names->taken, texts[i], strlen(texts[i]));
    names->taken_order.length = scope.taken_length;
    names->open_scopes.length -= sizeof(int64_t);
    if (!names->are_unique)
        names->next = scope.counters;
}

/* Pushes the region's ops that have regions, and notes operands that are not in scope. */
static void scan_ops(Printer *printer, const Region *region) {
    Names *names = &printer->names;
    for (const Block *block = region->first; block; block = block->next) {
        for (const Op *op = block->first; op; op = op->next) {
            if (op->region_count || op->is_deferred)
                PUSH(printer->context, &names->pending, const Op *, op);
            for (int i = 0; i < op->operand_count && !names->are_unique; i++) {
                if (!is_in_scope(names, &op->operands[i]->printed))
                    PUSH(printer->context, &names->strays, const Value *, op->operands[i]);
            }
        }
    }
}

static void name_regions(Printer *printer, const Op *op);

static void name_pending(Printer *printer, size_t mark) {
    Names *names = &printer->names;
    while (names->pending.length > mark) {
        names->pending.length -= sizeof(Op *);
        const Op *op =
            BUFFER_ITEMS(&names->pending, const Op *)[BUFFER_COUNT(&names->pending, Op *)];
        Counters *deferred = op->is_deferred ? idmap_get(&names->deferred, address_key(op)) : NULL;
        if (!deferred) {
            name_regions(printer, op);
            continue;
        }
        Counters needed = *deferred;
        *deferred = names->next;
        names->next.value += needed.value;
        names->next.argument += needed.argument;
    }
}

static void name_regions(Printer *printer, const Op *op) {
    descend(printer);
    for (int i = op->region_count - 1; i >= 0; i--) {
        size_t mark = printer->names.pending.length;
        NameScope scope = open_names(printer, &op->regions[i], NULL);
        if (!printer->options->skip_regions)
            scan_ops(printer, &op->regions[i]);
        name_pending(printer, mark);
        close_names(printer, scope);
    }
    printer->depth--;
}

void count_inside(Printer *printer, const Op *op) {
    Names *names = &printer->names;
    name_regions(printer, op);
    Counters *needed = COPY(printer->context, &printer->arena, Counters, &names->next, 1);
    require(printer->context, idmap_put(&names->deferred, address_key(op), needed));
    names->next = (Counters){0};
}

/* Whether a value is used outside the region that defines it, where its name may be another's. */
static bool has_strays(const Names *names) {
    for (size_t i = 0; i < BUFFER_COUNT(&names->strays, Value *); i++) {
        if (BUFFER_ITEMS(&names->strays, const Value *)[i]->printed.scope >= names->first_live)
            return true;
    }
    return false;
}

void name_inside(Printer *printer, const Op *op) {
    Names *names = &printer->names;
    if (printer->options->name_value)
        return;
    const Counters *start = idmap_get(&names->deferred, address_key(op));
    if (start && printer->op)
        names->next = *start;
    if (!names->are_unique)
        names->first_live = printer->context->last_scope + 1;
    arena_reset(&names->inner_texts);
    names->strays.length = 0;
    name_regions(printer, op);
    if (has_strays(names)) {
        Counters counters = names->next;
        names->are_unique = true;
        name_regions(printer, op);
        names->are_unique = false;
        names->next = counters;
    }
}

static void put_name(Buffer *out, const PrintedName *name) {
    buffer_putc(out, '%');
    if (name->text)
        buffer_puts(out, name->text);
    if (name->number >= 0)
        buffer_put_integer(out, name->number);
}

void print_value(Printer *printer, const Value *value) {
    const PrintOptions *options = printer->options;
    const PrintedName *name = &value->printed;
    Buffer *out = &printer->out;
    if (printer->is_collecting)
        return;
    if (options->name_value) {
        buffer_putc(out, '%');
        options->name_value(options->hook_context, value, out);
    } else if (name->scope >= printer->names.first_live || is_in_scope(&printer->names, name)) {
        put_name(out, name);
        if (name->group_index >= 0) {
            buffer_putc(out, '#');
            buffer_put_integer(out, name->group_index);
        }
    } else if (value->name) {
        buffer_printf(out, "%%%s", value->name);
    } else {
        buffer_printf(out, "%%v%lld", (long long)value->id);
    }
}

void print_result_names(Printer *printer, const Op *op) {
    for (int i = 0; i < op->result_count;) {
        const Value *first = op->results[i];
        int count = 1;
        if (printer->options->name_value) {
            print_value(printer, first);
        } else {
            put_name(&printer->out, &first->printed);
            while (i + count < op->result_count && op->results[i + count]->printed.group_index > 0)
                count++;
        }
        if (count > 1) {
            print_text(printer, ":");
            buffer_put_integer(&printer->out, count);
        }
        i += count;
        buffer_puts(&printer->out, i < op->result_count ? ", " : " = ");
    }
}
