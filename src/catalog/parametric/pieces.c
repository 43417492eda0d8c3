/* The `format` line of a type or an attribute, which has the notation and the spacing of MLIR's
 * assemblyFormat for those. */
#include "catalog/private.h"

#include "base/suggest.h"

enum { MOST_PIECES = 256 };

typedef struct PieceList {
    Cursor cursor;
    ParametricDef *def;
    Piece *pieces;
    VariableSet spelt;
    bool wants_space, after_punctuation;
} PieceList;

static void add_argument(PieceList *list, Piece *piece, int index) {
    int most = piece->kind == PIECE_DIRECTIVE ? MOST_DIRECTIVE_ARGUMENTS : MOST_VARIABLES;
    if (piece->argument_count == most)
        fail_cursor(&list->cursor, 0, "there may be at most %d parameters here", most);
    piece->arguments[piece->argument_count++] = (uint8_t)index;
    list->spelt |= variable_bit(index);
}

static int take_parameter(Cursor *cursor, const ParametricDef *def) {
    take_expected(cursor, "$");
    Suggestion suggestion = {.word = take_name(cursor, " ,^()`", "the name of a parameter")};
    for (int i = 0; i < def->parameter_count; i++) {
        if (def->parameters[i].name == suggestion.word)
            return i;
        suggestion_consider(&suggestion, def->parameters[i].name);
    }
    fail_unknown(cursor, "parameter", suggestion.word, suggestion.best);
}

/* `$name` or `params`, perhaps within `qualified(...)` or `ref(...)`. */
static void take_argument(PieceList *list, Piece *piece) {
    Cursor *cursor = &list->cursor;
    bool is_qualified = take_text(cursor, "qualified(");
    bool is_wrapped = is_qualified || take_text(cursor, "ref(");
    int first = piece->argument_count;
    if (take_text(cursor, "params")) {
        for (int i = 0; i < list->def->parameter_count; i++)
            add_argument(list, piece, i);
    } else {
        add_argument(list, piece, take_parameter(cursor, list->def));
    }
    for (int i = first; is_qualified && i < piece->argument_count; i++)
        list->def->qualified |= variable_bit(piece->arguments[i]);
    take_expected(cursor, is_wrapped ? ")" : "");
}

static void take_arguments(PieceList *list, Piece *piece) {
    do {
        has_more(&list->cursor);
        take_argument(list, piece);
        has_more(&list->cursor);
    } while (take_text(&list->cursor, ","));
    take_expected(&list->cursor, ")");
}

static bool is_spaced_from_last(const PieceList *list, const char *literal) {
    if (literal[1] && strcmp(literal, "->") != 0)
        return true;
    return !strchr(list->after_punctuation ? ">)}]," : "<>(){}[],", *literal);
}

static void compile_literal(PieceList *list, Piece *piece) {
    const char *text = take_until(&list->cursor, "`");
    take_expected(&list->cursor, "`");
    if (!*text || *text == ' ' || !strcmp(text, "\\n")) {
        /* A canonical text is one line. */
        *piece = (Piece){PIECE_SPACE, .has_space_before = *text, .literal = ""};
        list->wants_space = false;
        list->after_punctuation = true;
        return;
    }
    *piece = (Piece){PIECE_LITERAL, list->wants_space && is_spaced_from_last(list, text),
                     .literal = text};
    list->wants_space = text[1] || !strchr("<({[", *text);
    list->after_punctuation = !starts_identifier(*text);
}

static void compile_parameters(PieceList *list, Piece *piece) {
    Cursor *cursor = &list->cursor;
    if (take_text(cursor, "struct(")) {
        piece->kind = PIECE_STRUCT;
        take_arguments(list, piece);
    } else if (take_text(cursor, "custom<")) {
        piece->kind = PIECE_DIRECTIVE;
        piece->directive = take_parameter_directive(cursor, list->def->dialect);
        take_expected(cursor, ">(");
        take_arguments(list, piece);
    } else {
        piece->kind = PIECE_PARAMETERS;
        take_argument(list, piece);
    }
    if (piece->kind == PIECE_PARAMETERS && piece->argument_count == 1 &&
        is_flag(&list->def->parameters[piece->arguments[0]]))
        return;
    piece->has_space_before = list->wants_space || !list->after_punctuation;
    list->wants_space = true;
    list->after_punctuation = false;
}

static int compile_run(PieceList *list, VariableSet *anchor);

static void compile_group(PieceList *list, Piece *group) {
    Cursor *cursor = &list->cursor;
    VariableSet else_anchor = 0;
    group->kind = PIECE_GROUP;
    group->size = compile_run(list, &group->anchor);
    take_expected(cursor, ")");
    if (has_more(cursor) && take_text(cursor, ":")) {
        has_more(cursor);
        take_expected(cursor, "(");
        group->else_size = compile_run(list, &else_anchor);
        take_expected(cursor, ")");
    }
    if (!group->anchor == !else_anchor)
        fail_cursor(cursor, 0, "a group needs a '^' in one of its branches");
    group->is_inverted = else_anchor != 0;
    group->anchor |= else_anchor;
    take_expected(cursor, "?");
}

/* Compiles pieces up to a `)` or the end, and says how many. */
static int compile_run(PieceList *list, VariableSet *anchor) {
    Cursor *cursor = &list->cursor;
    int first = list->def->piece_count;
    while (has_more(cursor) && *cursor->next != ')') {
        if (list->def->piece_count == MOST_PIECES)
            fail_cursor(cursor, 0, "a format may have at most %d elements", MOST_PIECES);
        Piece *piece = &list->pieces[list->def->piece_count++];
        if (take_text(cursor, "`"))
            compile_literal(list, piece);
        else if (take_text(cursor, "("))
            compile_group(list, piece);
        else
            compile_parameters(list, piece);
        bool is_anchor = take_text(cursor, "^");
        for (int i = 0; is_anchor && i < piece->argument_count; i++)
            *anchor |= variable_bit(piece->arguments[i]);
    }
    return list->def->piece_count - first;
}

/* Whether the first literal is a `<` that only the last piece closes. */
static bool is_bracketed(const Piece *pieces, int count) {
    int open = 0;
    for (int i = 0; i < count; i++) {
        if (pieces[i].kind == PIECE_GROUP || pieces[i].kind == PIECE_SPACE)
            continue;
        const char *literal = pieces[i].kind == PIECE_LITERAL ? pieces[i].literal : "";
        open += !strcmp(literal, "<") - !strcmp(literal, ">");
        if (open <= 0)
            return i == count - 1 && !strcmp(literal, ">");
    }
    return false;
}

void compile_pieces(Context *context, ParametricDef *def, const DefLine *line) {
    size_t most = 1; /* each piece has one of these characters */
    for (const char *next = line->value; *next; next++)
        most += strchr("`($p", *next) != NULL;
    PieceList list = {cursor_on(context, line), def, NEW(context, &context->arena, Piece, most + 1),
                      .wants_space = true};
    VariableSet anchor = 0;
    def->pieces = list.pieces;
    def->piece_count = 0;
    compile_run(&list, &anchor);
    if (has_more(&list.cursor) || anchor)
        fail_cursor(&list.cursor, 0, "there is a ')' or a '^' outside any group");
    for (int i = 0; i < def->parameter_count; i++) {
        if (!(list.spelt >> i & 1))
            fail_cursor(&list.cursor, 0, "the format lacks the parameter '%s'",
                        def->parameters[i].name);
    }
    def->is_bracketed = is_bracketed(def->pieces, def->piece_count);
}
