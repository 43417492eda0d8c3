#include "bridge/dumps/outline.h"

#include "model/text.h"

/* Takes the next line of a text in which each ends in a newline. */
static bool take_line(const char **next, Line *line) {
    const char *end = strchr(*next, '\n');
    if (!end)
        return false;
    *line = (Line){*next, (size_t)(end - *next)};
    *next = end + 1;
    return true;
}

static int64_t key_of(const char *text, size_t length) {
    return (int64_t)(hash_bytes(text, length) | 1);
}

/* An alias counts as what it stands for, since aliases are numbered anew in each dump. */
static uint64_t hash_line(const DumpOutline *outline, Line line) {
    uint64_t hash = 0;
    const char *hashed = line.text;
    const char *next = line.text;
    while (outline->aliases.count && *(next += strcspn(next, "#!\"\n")) && *next != '\n') {
        const char *end = *next == '"' ? skip_string(next) : skip_suffix(next + 1);
        end = end ? end : next + 1;
        int64_t meaning = idmap_get_id(&outline->aliases, key_of(next, (size_t)(end - next)));
        if (meaning) {
            hash =
                hash_combine(hash + hash_bytes(hashed, (size_t)(next - hashed)), (uint64_t)meaning);
            hashed = end;
        }
        next = end;
    }
    return hash + hash_bytes(hashed, line_from(line, hashed).length);
}

static int read_aliases(const char *next, DumpOutline *outline) {
    idmap_clear(&outline->aliases);
    for (Line line; take_line(&next, &line);) {
        if (!line_is_alias(line))
            continue;
        const char *equals = line_find(line, " = ");
        TRY(idmap_put_id(&outline->aliases, key_of(line.text, (size_t)(equals - line.text)),
                         (int64_t)(hash_line(outline, line_from(line, equals)) | 1)));
    }
    return IRDB_OK;
}

int dump_outline_read(const Buffer *text, DumpOutline *outline) {
    enum { INDENT = 2 };
    TRY(read_aliases(text->data, outline));
    Buffer *pieces = &outline->pieces;
    buffer_truncate(pieces, 0);
    outline->whole = outline->frame = 0;
    Piece *piece = NULL;
    bool is_divisible = true;
    const char *next = text->data;
    for (Line line; take_line(&next, &line) && !line_begins(line, "{-#");) {
        if (!line.length || line_is_alias(line))
            continue;
        Line bare = line_unindented(line);
        uint64_t hash = hash_line(outline, bare);
        outline->whole = hash_combine(outline->whole, hash);
        if (bare.text == line.text + INDENT && !strchr("}^", *bare.text)) {
            is_divisible &= *bare.text != '%';
            BUFFER_PUSH(pieces, Piece, .begin = (size_t)(line.text - text->data),
                        .name = line_op_name(line), .symbol = line_symbol(line));
            TRY(buffer_status(pieces));
            piece = &BUFFER_ITEMS(pieces, Piece)[BUFFER_COUNT(pieces, Piece) - 1];
        }
        if (bare.text < line.text + INDENT || !piece) {
            is_divisible &= bare.text == line.text && *bare.text != '^';
            outline->frame = hash_combine(outline->frame, hash);
        } else {
            piece->hash = hash_combine(piece->hash, hash);
            piece->end = (size_t)(next - text->data);
        }
    }
    if (!is_divisible)
        buffer_truncate(pieces, 0);
    return IRDB_OK;
}

void dump_outline_free(DumpOutline *outline) {
    buffer_free(&outline->pieces);
    idmap_free(&outline->aliases);
}

int vocabulary_read(const Buffer *text, Vocabulary *vocabulary) {
    const char *next = text->data;
    for (Line line; take_line(&next, &line) && !line_begins(line, "{-#");) {
        Line name = line_op_name(line);
        Line symbol = line_symbol(line);
        if (line_is_alias(line))
            continue;
        if (name.length && starts_identifier(*name.text))
            TRY(idmap_put_id(&vocabulary->ops, key_of(name.text, name.length), 1));
        if (symbol.length)
            TRY(idmap_put_id(&vocabulary->symbols, key_of(symbol.text, symbol.length), 1));
    }
    return IRDB_OK;
}

void vocabulary_free(Vocabulary *vocabulary) {
    idmap_free(&vocabulary->ops);
    idmap_free(&vocabulary->symbols);
}
