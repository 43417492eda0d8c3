/* Putting a dialect together from the entries of its description and of its overlays. */
#include "catalog/private.h"

static const char *const OP_KEYS[] = {"summary", "like",        "fields", "format", "traits",
                                      "effects", "speculation", "role",   "hooks",  "detail",
                                      "check",   "parent",      "refers", NULL};

enum { MOST_MENTIONS = 100 };

/* Gives true if it is the name's first. */
static bool add_mention(Context *context, Map *mentions, Mention *mention) {
    Mention *earlier = map_get(mentions, mention->name, strlen(mention->name));
    if (!earlier) {
        require(context, map_put(mentions, mention->name, strlen(mention->name), mention));
        return true;
    }
    earlier->is_whole |= mention->is_whole;
    for (int count = 1; earlier->again; earlier = earlier->again) {
        if (++count == MOST_MENTIONS)
            require(context,
                    FAIL(context->diagnostics, mention->entry->head.place,
                         "'%s' may have at most %d entries", mention->name, MOST_MENTIONS));
    }
    earlier->again = mention;
    return false;
}

static Mention *take_mention(Cursor *names, const Entry *entry, const char *prefix) {
    Context *context = names->context;
    Mention *mention = NEW(context, &context->arena, Mention, 1);
    const char *name = take_name(names, ", ", "a name");
    take_text(names, ",");
    mention->entry = entry;
    mention->name =
        prefix ? allocated(context, arena_printf(&context->arena, "%s.%s", prefix, name)) : name;
    return mention;
}

static void add_ops(Context *context, Dialect *dialect, const Entry *entry) {
    Cursor names = cursor_on(context, &entry->head);
    check_keys(context, entry, OP_KEYS);
    if (dialect->is_replaced && is_built_in(&entry->head))
        return;
    do {
        Mention *mention = take_mention(&names, entry, dialect->def.name);
        mention->is_whole = !dialect->is_in_overlay;
        if (!add_mention(context, &dialect->ops, mention))
            continue;
        *(dialect->last_op ? &dialect->last_op->next : &dialect->first_op) = mention;
        dialect->last_op = mention;
    } while (has_more(&names));
}

/* A form or a constraint. Built-in ops of any dialect rely on the built-in ones. */
static void add_shared(Cursor *name, const Dialect *dialect, Map *mentions, const Entry *entry) {
    Mention *mention = take_mention(name, entry, NULL);
    const Mention *earlier = map_get(mentions, mention->name, strlen(mention->name));
    if (!earlier || is_built_in(&earlier->entry->head) == is_built_in(&entry->head))
        add_mention(name->context, mentions, mention);
    else if (is_built_in(&entry->head))
        require(name->context, map_put(mentions, mention->name, strlen(mention->name), mention));
    else if (dialect->is_in_overlay)
        fail_cursor(name, strlen(mention->name), "the %s '%s' is built in; choose another name",
                    entry->head.key, mention->name);
}

static void add_form(Context *context, Dialect *dialect, const Entry *entry) {
    Cursor name = cursor_on(context, &entry->head);
    check_keys(context, entry, OP_KEYS);
    add_shared(&name, dialect, &dialect->forms, entry);
    if (has_more(&name))
        fail_cursor(&name, 0, "a form has one name");
}

static void add_constraint(Context *context, Dialect *dialect, const Entry *entry) {
    static const char *const KEYS[] = {"summary", "is", NULL};
    Cursor name = cursor_on(context, &entry->head);
    check_keys(context, entry, KEYS);
    add_shared(&name, dialect, &dialect->constraints, entry);
    if (has_more(&name) || !find_line(entry->lines, entry->line_count, "is"))
        fail_cursor(&name, 0, "a constraint has one name, and an 'is' line");
}

/* The built-in ones are kept at the front, and behind them the added ones, last first. */
static void add_enum(Context *context, Dialect *dialect, const Entry *entry) {
    PropertyKind kind = compile_enum(context, entry);
    size_t count = BUFFER_COUNT(&dialect->enums, PropertyKind);
    size_t place = is_built_in(&entry->head) ? dialect->built_in_enums++ : dialect->built_in_enums;
    PUSH(context, &dialect->enums, PropertyKind, kind);
    PropertyKind *enums = BUFFER_ITEMS(&dialect->enums, PropertyKind);
    memmove(enums + place + 1, enums + place, (count - place) * sizeof kind);
    enums[place] = kind;
}

static int choose_kind(Context *context, const Entry *entry, const char *what,
                       const char *const *kinds) {
    DefLine kind = {.value = entry->head.key, .place = entry->head.key_place};
    Cursor cursor = cursor_on(context, &kind);
    return take_choice(&cursor, what, kinds);
}

static void check_replacing(Context *context, const Dialect *dialect, const DefLine *line) {
    const char *name = dialect->def.name;
    if (dialect->is_in_overlay)
        require(context, FAIL(context->diagnostics, line->key_place,
                              "an overlay replaces nothing; begin with 'dialect %s'", name));
    if (!strcmp(name, "builtin") || !strcmp(name, "transform"))
        require(context, FAIL(context->diagnostics, line->key_place,
                              "irdb itself is built on '%s', so it can't be replaced", name));
}

static void read_header(Context *context, Dialect *dialect, const Entry *header) {
    static const char *const KINDS[] = {"dialect", "overlay", NULL};
    static const char *const KEYS[] = {"summary", "complete", "keeps_spelling", "replaces", NULL};
    dialect->is_in_overlay = choose_kind(context, header, "kind of description", KINDS);
    Cursor name = cursor_on(context, &header->head);
    if (strcmp(name.next, dialect->def.name) != 0)
        fail_cursor(&name, 0, "expected '%s', after which the file is named", dialect->def.name);
    check_keys(context, header, KEYS);
    const DefLine *summary = find_line(header->lines, header->line_count, "summary");
    const DefLine *replaces = find_line(header->lines, header->line_count, "replaces");
    bool built_in = is_built_in(&header->head);
    if (replaces)
        check_replacing(context, dialect, replaces);
    if (built_in && dialect->is_replaced)
        return;
    if (summary)
        dialect->def.summary = summary->value;
    dialect->def.is_complete |= find_line(header->lines, header->line_count, "complete") != NULL;
    dialect->def.keeps_spelling |=
        find_line(header->lines, header->line_count, "keeps_spelling") != NULL;
    if (!dialect->is_in_overlay || !dialect->def.source) {
        dialect->def.is_built_in = built_in;
        dialect->def.source = built_in ? "built-in" : header->head.place.file;
    }
}

static void add_entry(void *argument) {
    static const char *const KINDS[] = {"op",        "form",       "enum", "type",
                                        "attribute", "constraint", NULL};
    static void (*const ADDERS[])(Context *, Dialect *, const Entry *) = {
        add_ops, add_form, add_enum, add_parametric, add_parametric, add_constraint};
    const EntryWork *work = argument;
    Context *context = work->context;
    const Entry *entry = work->entry;
    ADDERS[choose_kind(context, entry, "kind of entry", KINDS)](context, work->dialect, entry);
    if (!is_built_in(&entry->head))
        PUSH(context, &work->dialect->added_entries, const Entry *, entry);
}

void add_description(Context *context, Dialect *dialect, const Description *description) {
    const char *file = description->path;
    const Entry *entry = split_description(context, file, description->text, description->length);
    if (!entry)
        context_escape(context, FAIL(context->diagnostics, ((Place){file, 1, 1}),
                                     "expected 'dialect %s' or 'overlay %s'", dialect->def.name,
                                     dialect->def.name));
    read_header(context, dialect, entry);
    while ((entry = entry->next) != NULL)
        attempt_entry(&(EntryWork){context, dialect, entry, entry->head.value}, add_entry);
}

void close_dialect(Context *context, Dialect *dialect) {
    PUSH(context, &dialect->enums, PropertyKind, {.name = NULL});
    dialect->def.enums = BUFFER_ITEMS(&dialect->enums, PropertyKind);
}

void free_dialect(Dialect *dialect) {
    map_free(&dialect->ops);
    map_free(&dialect->forms);
    map_free(&dialect->constraints);
    map_free(&dialect->types);
    map_free(&dialect->attributes);
    buffer_free(&dialect->enums);
    buffer_free(&dialect->added);
    buffer_free(&dialect->added_entries);
}
