#include "catalog/show.h"

#include "catalog/private.h"

/* On one line, with one space for each run of white space or control characters. */
static void put_words(Buffer *out, const char *text) {
    for (; *text; text++) {
        if ((unsigned char)*text > ' ')
            buffer_putc(out, *text);
        else if ((unsigned char)text[1] > ' ')
            buffer_putc(out, ' ');
    }
}

static void put_line(Buffer *out, const char *key, const char *value) {
    if (!*value)
        return;
    buffer_printf(out, "  %-12s", key);
    put_words(out, value);
    buffer_putc(out, '\n');
}

static void put_op_lines(Buffer *out, const Buffer *ops) {
    enum { NAME_WIDTH = 30 };
    for (size_t i = 0; i < BUFFER_COUNT(ops, OpName *); i++) {
        const OpName *name = BUFFER_ITEMS(ops, OpName *)[i];
        if (is_test_op(name->text))
            continue;
        buffer_puts(out, "  ");
        put_words(out, name->text);
        int gap = name->length < NAME_WIDTH ? NAME_WIDTH - (int)name->length : 0;
        buffer_printf(out, "%*s  %s%s", gap, "", has_format(name) ? "exact" : "held",
                      !*name->def->summary ? ""
                      : has_format(name)   ? "  "
                                           : "   ");
        put_words(out, name->def->summary);
        buffer_putc(out, '\n');
    }
}

int catalog_show_dialect(Context *context, DialectDef *dialect, Buffer *out) {
    const Dialect *whole = (const Dialect *)dialect;
    TRY(catalog_compile_added(context, dialect));
    buffer_printf(out, "dialect %s\n", dialect->name);
    put_line(out, "summary", dialect->summary);
    put_line(out, "source", dialect->source);
    for (size_t i = 0; i < BUFFER_COUNT(&whole->added, Description); i++) {
        const char *path = BUFFER_ITEMS(&whole->added, Description)[i].path;
        if (strcmp(path, dialect->source) != 0)
            put_line(out, "overlay", path);
    }
    Buffer ops = {0};
    int status = catalog_list_ops(context, dialect, &ops);
    buffer_puts(out, ops.length ? "\n" : "");
    if (status == IRDB_OK)
        put_op_lines(out, &ops);
    buffer_free(&ops);
    return status == IRDB_OK ? buffer_status(out) : status;
}

static bool is_role(Trait trait) {
    return trait >= TRAIT_FUNCTION && trait <= TRAIT_BRANCH;
}

static void put_traits(Buffer *out, const OpDef *def) {
    int count = 0;
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
        if (def->traits >> trait & 1 && !is_role(trait))
            buffer_printf(out, "%s %s", count++ ? "" : "  traits     ", trait_name(trait));
    }
    buffer_puts(out, count ? "\n" : "");
}

static void put_player(Buffer *out, const RolePart *part) {
    if (part->variable)
        buffer_printf(out, "$%s", part->variable->name);
    else if (part->attribute)
        put_words(out, part->attribute);
    else if (!strcmp(part->part, "yield"))
        buffer_printf(out, "{%d}", part->position);
    else
        buffer_printf(out, "%%%d%s", part->position, part->arity == VARIADIC ? "*" : "");
}

static void put_role(Buffer *out, const OpDef *def, Trait role) {
    const char *last_part = "";
    buffer_printf(out, "  role        %s", trait_name(role));
    for (int i = 0; i < def->role_part_count; i++) {
        const RolePart *part = &def->role_parts[i];
        if (part->role != role)
            continue;
        if (part->part != last_part)
            buffer_printf(out, " %s", part->part);
        if (part->attribute || part->position >= 0) {
            buffer_putc(out, part->part == last_part ? ',' : '=');
            put_player(out, part);
        }
        last_part = part->part;
    }
    buffer_putc(out, '\n');
}

int catalog_show_op(const OpDef *def, Buffer *out) {
    const DefLine *fields = find_line(def->lines, def->line_count, "fields");
    const DefLine *format = find_line(def->lines, def->line_count, "format");
    const DefLine *parent = find_line(def->lines, def->line_count, "parent");
    buffer_printf(out, "op %s\n", def->name);
    put_line(out, "summary", def->summary);
    put_line(out, "source", def->dialect->source);
    put_line(out, "fields", fields ? fields->value : "(not known)");
    put_line(out, "format", format ? format->value : "(none: custom syntax is held as written)");
    put_traits(out, def);
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
        if (def->traits >> trait & 1 && is_role(trait))
            put_role(out, def, trait);
    }
    put_line(out, "effects", def->effects ? def->effects : "(not known)");
    put_line(out, "speculation", def->speculation);
    put_line(out, "parent", parent ? parent->value : "");
    return buffer_status(out);
}
