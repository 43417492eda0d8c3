/* Aliases such as #map and #loc. A first pass collects them in the order of their first use; they
 * are then sorted so that each is defined after those it uses. */
#include "model/text.h"
#include "syntax/print/printer.h"

#include <stdlib.h>

/* In the order in which aliases of one depth are defined. */
typedef enum AliasSort {
    ALIAS_TUPLE,
    ALIAS_DISTINCT,
    ALIAS_LOCATION,
    ALIAS_MAP,
    ALIAS_SET,
    ALIAS_SORTS
} AliasSort;

enum { LONGEST_PLAIN_TUPLE = 16 };

typedef struct PrintedAlias {
    const char *text;
    size_t length;
    const Attribute *location; /* if it is one that has locations in it */
    AliasSort sort;
    int depth;
    int number; /* until they are sorted, the order of first use */
    bool is_needed_early;
    bool is_defined; /* the source had the same name for it */
} PrintedAlias;

static PrintedAlias *use_text(Printer *printer, const char *text, size_t length, AliasSort sort);

static void put_alias(Buffer *out, const PrintedAlias *alias) {
    static const char *const names[] = {"!tuple", "#distinct", "#loc", "#map", "#set"};
    buffer_puts(out, names[alias->sort]);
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
        return use_text(printer, text, length, ALIAS_TUPLE);
    if (*text == 'a')
        return use_text(printer, text, length,
                        starts_with(text, "affine_map") ? ALIAS_MAP : ALIAS_SET);
    if (*text == 'd' || *text == 'l')
        return use_text(printer, text, length, *text == 'd' ? ALIAS_DISTINCT : ALIAS_LOCATION);
    return NULL;
}

/* Prints the text with aliases in it, and returns the depth of the deepest. */
static int print_span(Printer *printer, const char *text, const char *end) {
    int depth = 0;
    for (const char *found; (found = find_aliasable(text, end, printer->spellings.count));) {
        const char *bracket = found + strcspn(found, "<(");
        const char *after = skip_brackets(bracket, end);
        if (!after)
            break;
        const PrintedAlias *alias = use_found(printer, found, (size_t)(after - found));
        const char *spelling = map_get(&printer->spellings, found, (size_t)(after - found));
        if (!alias && starts_identifier(*found))
            after = bracket;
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

/* Prints what an alias stands for, with aliases for its parts, and returns their depth. */
static int print_expansion(Printer *printer, const PrintedAlias *alias) {
    const char *next = alias->text + strcspn(alias->text, "<(");
    const Attribute *location = alias->location;
    int depth = 0;
    print_piece(printer, alias->text, next);
    for (int i = 0; location && i < location->count; i++) {
        const Attribute *part = location->elements[i];
        const char *start = alias->text + location->integers[i];
        int before = print_span(printer, next, start);
        const PrintedAlias *inner = use_text(printer, part->text, part->length, ALIAS_LOCATION);
        depth = deeper(before > depth ? before : depth, inner);
        next = inner ? start + part->length - strlen("loc()") : start;
        if (inner)
            put_alias(&printer->out, inner);
    }
    int rest = print_span(printer, next, alias->text + alias->length);
    return rest > depth ? rest : depth;
}

static PrintedAlias *add_alias(Printer *printer, const char *text, size_t length, AliasSort sort) {
    Context *context = printer->context;
    const Attribute *known =
        sort == ALIAS_LOCATION ? map_get(&context->attributes, text, length) : NULL;
    PrintedAlias *alias = NEW(context, &printer->arena, PrintedAlias, 1);
    *alias = (PrintedAlias){text, length, known, sort,
                            .number = COUNT_SINCE(&printer->alias_order, 0, PrintedAlias *)};
    if (text == printer->key.data)
        alias->text = allocated(context, arena_text(&printer->arena, text, length));
    require(context, map_put(&printer->aliases, alias->text, length, alias));
    PUSH(context, &printer->alias_order, PrintedAlias *, alias);
    return alias;
}

/* NULL if the first pass didn't come upon this text. */
static PrintedAlias *use_text(Printer *printer, const char *text, size_t length, AliasSort sort) {
    PrintedAlias *alias = map_get(&printer->aliases, text, length);
    if (!printer->is_collecting || (alias && (alias->is_needed_early || printer->may_define_late)))
        return alias;
    if (!alias)
        alias = add_alias(printer, text, length, sort);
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
    const PrintedAlias *alias = use_text(printer, text, length, ALIAS_LOCATION);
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
    return left->sort != right->sort ? (int)left->sort - (int)right->sort
                                     : left->number - right->number;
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

void number_aliases(Printer *printer) {
    PrintedAlias **aliases = BUFFER_ITEMS(&printer->alias_order, PrintedAlias *);
    size_t count = BUFFER_COUNT(&printer->alias_order, PrintedAlias *);
    int next[ALIAS_SORTS] = {0};
    if (count)
        qsort((void *)aliases, count, sizeof(PrintedAlias *), compare_aliases);
    for (size_t i = 0; i < count; i++) {
        do
            aliases[i]->number = next[aliases[i]->sort]++;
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
