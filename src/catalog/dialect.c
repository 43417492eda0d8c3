/* Putting a dialect together from the entries of its description and of its overlays. */
#include "catalog/private.h"

static const char *const OP_KEYS[] = {"summary", "like",        "fields", "format", "traits",
                                      "effects", "speculation", "role",   "hooks",  "detail",
                                      "check",   "parent",      "refers", NULL};

/* Gives true if it is the name's first. */
static bool add_mention(Context *context, Map *mentions, Mention *mention) {
    Mention *earlier = map_get(mentions, mention->name, strlen(mention->name));
    if (!earlier) {
        require(context, map_put(mentions, mention->name, strlen(mention->name), mention));
        return true;
    }
    earlier->is_whole |= mention->is_whole;
    while (earlier->again)
        earlier = earlier->again;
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
    do {
        Mention *mention = take_mention(&names, entry, dialect->def.name);
        mention->is_whole = !dialect->is_in_overlay;
        if (!add_mention(context, &dialect->ops, mention))
            continue;
        *(dialect->last_op ? &dialect->last_op->next : &dialect->first_op) = mention;
        dialect->last_op = mention;
    } while (has_more(&names));
}

static void add_form(Context *context, Dialect *dialect, const Entry *entry) {
    Cursor name = cursor_on(context, &entry->head);
    check_keys(context, entry, OP_KEYS);
    add_mention(context, &dialect->forms, take_mention(&name, entry, NULL));
    if (has_more(&name))
        fail_cursor(&name, 0, "a form has one name");
}

static void add_constraint(Context *context, Dialect *dialect, const Entry *entry) {
    static const char *const KEYS[] = {"summary", "is", NULL};
    Cursor name = cursor_on(context, &entry->head);
    check_keys(context, entry, KEYS);
    add_mention(context, &dialect->constraints, take_mention(&name, entry, NULL));
    if (has_more(&name) || !find_line(entry->lines, entry->line_count, "is"))
        fail_cursor(&name, 0, "a constraint has one name, and an 'is' line");
}

static void add_enum(Context *context, Dialect *dialect, const Entry *entry) {
    PUSH(context, &dialect->enums, PropertyKind, compile_enum(context, entry));
}

static int choose_kind(Context *context, const Entry *entry, const char *what,
                       const char *const *kinds) {
    DefLine kind = {.value = entry->head.key, .place = entry->head.key_place};
    Cursor cursor = cursor_on(context, &kind);
    return take_choice(&cursor, what, kinds);
}

static void read_header(Context *context, Dialect *dialect, const Entry *header,
                        const char *source) {
    static const char *const KINDS[] = {"dialect", "overlay", NULL};
    static const char *const KEYS[] = {"summary", "complete", "keeps_spelling", NULL};
    dialect->is_in_overlay = choose_kind(context, header, "kind of description", KINDS);
    Cursor name = cursor_on(context, &header->head);
    if (strcmp(name.next, dialect->def.name) != 0)
        fail_cursor(&name, 0, "expected '%s', after which the file is named", dialect->def.name);
    check_keys(context, header, KEYS);
    const DefLine *summary = find_line(header->lines, header->line_count, "summary");
    if (summary)
        dialect->def.summary = summary->value;
    dialect->def.is_complete |= find_line(header->lines, header->line_count, "complete") != NULL;
    dialect->def.keeps_spelling |=
        find_line(header->lines, header->line_count, "keeps_spelling") != NULL;
    if (!dialect->is_in_overlay || !dialect->def.source)
        dialect->def.source = source;
}

void add_description(Context *context, Dialect *dialect, const char *source, const char *file,
                     const char *text, size_t length) {
    static const char *const KINDS[] = {"op",        "form",       "enum", "type",
                                        "attribute", "constraint", NULL};
    static void (*const ADDERS[])(Context *, Dialect *, const Entry *) = {
        add_ops, add_form, add_enum, add_parametric, add_parametric, add_constraint};
    const Entry *entry = split_description(context, file, text, length);
    if (!entry)
        context_escape(context, FAIL(context->diagnostics, ((Place){file, 1, 1}),
                                     "expected 'dialect %s' or 'overlay %s'", dialect->def.name,
                                     dialect->def.name));
    read_header(context, dialect, entry, source);
    while ((entry = entry->next) != NULL)
        ADDERS[choose_kind(context, entry, "kind of entry", KINDS)](context, dialect, entry);
    dialect->def.hash = hash_combine(dialect->def.hash, hash_bytes(text, length));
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
}
