/* Aliases such as #map and #loc. A first pass collects them in the order of their first use; they
 * are then sorted so that each is defined after those it uses. */
#include "model/parametric.h"
#include "syntax/print/printer.h"

#include <stdlib.h>

static const char LOCATION_ALIAS[] = "#loc";

enum { LONGEST_PLAIN_TUPLE = 16 };

typedef struct PrintedAlias {
    const char *text;
    size_t length;
    const Attribute *location; /* if it is one that has locations in it */
    const char *name;          /* such as "#map", to which its number is added */
    int depth;
    int number; /* until they are sorted, the order of first use */
    bool is_needed_early;
    bool is_defined; /* the source had the same name for it */
} PrintedAlias;

static PrintedAlias *use_text(Printer *printer, const char *text, size_t length, const char *name);

static void put_alias(Buffer *out, const PrintedAlias *alias) {
    buffer_puts(out, alias->name);
    if (alias->number)
        buffer_put_integer(out, alias->number);
}

void print_piece(Printer *printer, const char *from, const char *to) {
    if (!printer->is_collecting)
        buffer_append(&printer->out, from, (size_t)(to - from));
}

static int deeper(int depth, const PrintedAlias *alias) {
    return alias && alias->depth > depth ? alias->depth : depth;
}

/* The alias for a thing that find_aliasable() found, or NULL. */
static const PrintedAlias *use_found(Printer *printer, const char *text, size_t length) {
    const Type *tuple = *text == 't' ? map_get(&printer->context->types, text, length) : NULL;
    if (tuple && tuple->member_count > LONGEST_PLAIN_TUPLE)
        return use_text(printer, text, length, "!tuple");
    if (*text == 'a')
        return use_text(printer, text, length, starts_with(text, "affine_map") ? "#map" : "#set");
    if (*text == 'd' || *text == 'l')
        return use_text(printer, text, length, *text == 'd' ? "#distinct" : LOCATION_ALIAS);
    return NULL;
}

static Described described_by(const Printer *printer, const char *text, size_t length) {
    DialectValue value = find_dialect_value(printer->context, text, length);
    if (value.type)
        return value.type->described;
    return value.attribute ? value.attribute->described : (Described){0};
}

/* Prints the text with aliases in it, and returns the depth of the deepest. It looks inside a
 * dialect's type or attribute only if a description fits that. */
static int print_span(Printer *printer, const char *text, const char *end) {
    int depth = 0;
    for (const char *found; (found = find_aliasable(text, end));) {
        bool is_builtin = starts_identifier(*found);
        const char *inside = is_builtin ? found + strcspn(found, "<(") : skip_suffix(found + 1);
        const char *after = is_builtin ? skip_brackets(inside, end) : skip_dialect_text(found, end);
        if (!after)
            break;
        size_t length = (size_t)(after - found);
        Described described = is_builtin ? (Described){0} : described_by(printer, found, length);
        const PrintedAlias *alias = is_builtin ? use_found(printer, found, length) : NULL;
        if (described.def && described.def->alias && !starts_with(after, " : "))
            alias = use_text(printer, found, length, described.def->alias);
        const char *spelling = map_get(&printer->spellings, found, length);
        if (!alias && !spelling && (is_builtin || described.parameters))
            after = inside;
        print_piece(printer, text, alias || spelling ? found : after);
        if (alias)
            put_alias(&printer->out, alias);
        else if (spelling)
            print_text(printer, spelling);
        depth = deeper(depth, alias);
        text = after;
    }
    print_piece(printer, text, end);
    return depth;
}

static int depth_of_parameters(const Printer *printer, Described described);

/* As in MLIR, a part that has no alias is one level deeper than the aliases in it. */
static int depth_of_part(const Printer *printer, const Attribute *part) {
    if (!part || !part->has_aliases)
        return 0;
    const PrintedAlias *alias = map_get(&printer->aliases, part->text, part->length);
    if (alias)
        return alias->depth;
    int depth = depth_of_parameters(printer, part->described);
    depth += depth > 0;
    for (int i = 0; part->kind == ATTRIBUTE_ARRAY && i < part->count; i++) {
        int inner = depth_of_part(printer, part->elements[i]);
        depth = inner > depth ? inner : depth;
    }
    return depth;
}

static int depth_of_parameters(const Printer *printer, Described described) {
    int depth = 0;
    for (int i = 0; described.parameters && i < described.def->parameter_count; i++) {
        int inner = depth_of_part(printer, described.parameters[i]);
        depth = inner > depth ? inner : depth;
    }
    return depth;
}

static int print_dialect_expansion(Printer *printer, const PrintedAlias *alias) {
    const char *end = alias->text + alias->length;
    const char *spelling = map_get(&printer->spellings, alias->text, alias->length);
    Described described = described_by(printer, alias->text, alias->length);
    const char *inside = described.parameters ? skip_suffix(alias->text + 1) : end;
    if (spelling) {
        print_text(printer, spelling);
        return 0;
    }
    print_piece(printer, alias->text, inside);
    int depth = print_span(printer, inside, end);
    int with_parts = depth_of_parameters(printer, described);
    return with_parts > depth ? with_parts : depth;
}

/* Prints what an alias stands for, with aliases for its parts, and returns their depth. */
static int print_expansion(Printer *printer, const PrintedAlias *alias) {
    if (!starts_identifier(*alias->text))
        return print_dialect_expansion(printer, alias);
    const char *next = alias->text + strcspn(alias->text, "<(");
    const Attribute *location = alias->location;
    int depth = 0;
    print_piece(printer, alias->text, next);
    for (int i = 0; location && i < location->count; i++) {
        const Attribute *part = location->elements[i];
        const char *start = alias->text + location->integers[i];
        int before = print_span(printer, next, start);
        const PrintedAlias *inner = use_text(printer, part->text, part->length, LOCATION_ALIAS);
        depth = deeper(before > depth ? before : depth, inner);
        next = inner ? start + part->length - strlen("loc()") : start;
        if (inner)
            put_alias(&printer->out, inner);
    }
    int rest = print_span(printer, next, alias->text + alias->length);
    return rest > depth ? rest : depth;
}

static PrintedAlias *add_alias(Printer *printer, const char *text, size_t length,
                               const char *name) {
    Context *context = printer->context;
    const Attribute *known =
        name == LOCATION_ALIAS ? map_get(&context->attributes, text, length) : NULL;
    PrintedAlias *alias = NEW(context, &printer->arena, PrintedAlias, 1);
    *alias = (PrintedAlias){text, length, known, name,
                            .number = COUNT_SINCE(&printer->alias_order, 0, PrintedAlias *)};
    if (text == printer->key.data)
        alias->text = allocated(context, arena_text(&printer->arena, text, length));
    require(context, map_put(&printer->aliases, alias->text, length, alias));
    PUSH(context, &printer->alias_order, PrintedAlias *, alias);
    return alias;
}

/* NULL if the first pass didn't come upon this text. */
static PrintedAlias *use_text(Printer *printer, const char *text, size_t length, const char *name) {
    PrintedAlias *alias = map_get(&printer->aliases, text, length);
    if (!printer->is_collecting || (alias && (alias->is_needed_early || printer->may_define_late)))
        return alias;
    if (!alias)
        alias = add_alias(printer, text, length, name);
    alias->is_needed_early = !printer->may_define_late;
    alias->depth = 1 + print_expansion(printer, alias);
    return alias;
}

void print_with_aliases(Printer *printer, const char *text, size_t length) {
    print_span(printer, text, text + length);
}

void print_attribute(Printer *printer, const Attribute *attribute) {
    if ((attribute->has_aliases && printer->uses_aliases) || printer->spellings.count)
        print_with_aliases(printer, attribute->text, attribute->length);
    else
        print_piece(printer, attribute->text, attribute->text + attribute->length);
}

static const PrintedAlias *use_location(Printer *printer, Location location, bool may_be_late) {
    Buffer *key = &printer->key;
    const char *text = location.detail ? location.detail->text : NULL;
    size_t length = location.detail ? location.detail->length : 0;
    if (!text || location.detail->kind != ATTRIBUTE_LOCATION) {
        buffer_truncate(key, 0);
        buffer_puts(key, "loc(");
        put_bare_location(key, location);
        buffer_putc(key, ')');
        require(printer->context, buffer_status(key));
        text = key->data;
        length = key->length;
    }
    printer->may_define_late = may_be_late;
    const PrintedAlias *alias = use_text(printer, text, length, LOCATION_ALIAS);
    printer->may_define_late = false;
    return alias;
}

void print_location(Printer *printer, Location location, const char *tag, int64_t id,
                    bool may_be_alias) {
    if (!printer->options->locations)
        return;
    const PrintedAlias *alias =
        printer->uses_aliases ? use_location(printer, location, may_be_alias) : NULL;
    if (printer->is_collecting)
        return;
    if (alias && !may_be_alias) {
        print_text(printer, " ");
        print_expansion(printer, alias);
        return;
    }
    bool is_tagged = !alias && printer->options->tag_locations;
    print_text(printer, " loc(");
    if (is_tagged)
        buffer_printf(&printer->out, "\"irdb.%s:%lld\"(", tag, (long long)id);
    if (alias)
        put_alias(&printer->out, alias);
    else
        put_bare_location(&printer->out, location);
    print_text(printer, is_tagged ? "))" : ")");
}

static int compare_aliases(const void *first, const void *second) {
    const PrintedAlias *left = *(PrintedAlias *const *)first;
    const PrintedAlias *right = *(PrintedAlias *const *)second;
    if (left->depth != right->depth)
        return left->depth - right->depth;
    int order = strcmp(left->name, right->name); /* which puts types first */
    return order ? order : left->number - right->number;
}

/* Whether the source has this alias's name for something else. */
static bool is_name_taken(Printer *printer, PrintedAlias *alias) {
    buffer_truncate(&printer->key, 0);
    put_alias(&printer->key, alias);
    require(printer->context, buffer_status(&printer->key));
    const char *text = map_get(&printer->source_aliases, printer->key.data, printer->key.length);
    alias->is_defined = text && text_is(alias->text, alias->length, text);
    return text && !alias->is_defined;
}

/* The count of the aliases that have this name so far. */
static int *next_number(Printer *printer, const char *name) {
    int *next = map_get(&printer->alias_counts, name, strlen(name));
    if (!next) {
        next = NEW(printer->context, &printer->arena, int, 1);
        require(printer->context, map_put(&printer->alias_counts, name, strlen(name), next));
    }
    return next;
}

void number_aliases(Printer *printer) {
    PrintedAlias **aliases = BUFFER_ITEMS(&printer->alias_order, PrintedAlias *);
    size_t count = BUFFER_COUNT(&printer->alias_order, PrintedAlias *);
    if (count)
        qsort((void *)aliases, count, sizeof(PrintedAlias *), compare_aliases);
    for (size_t i = 0; i < count; i++) {
        int *next = next_number(printer, aliases[i]->name);
        do
            aliases[i]->number = (*next)++;
        while (is_name_taken(printer, aliases[i]));
    }
}

void print_alias_definitions(Printer *printer, bool after_ops) {
    for (size_t i = 0; i < BUFFER_COUNT(&printer->alias_order, PrintedAlias *); i++) {
        const PrintedAlias *alias = BUFFER_ITEMS(&printer->alias_order, PrintedAlias *)[i];
        if (alias->is_defined || alias->is_needed_early == after_ops)
            continue;
        start_outer_line(printer);
        put_alias(&printer->out, alias);
        print_text(printer, " = ");
        print_expansion(printer, alias);
        print_text(printer, "\n");
    }
}
