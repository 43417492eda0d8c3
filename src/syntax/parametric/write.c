/* Printing the parameters of a type or an attribute by its format. */
#include "syntax/parametric/parametric.h"

typedef struct Writing {
    Printer *printer;
    const ParametricDef *def;
    Attribute *const *values;
    VariableSet present; /* those that have a value other than their default */
} Writing;

static void write_one(const Writing *writing, int index, const Attribute *value) {
    if (writing->def->qualified >> index & 1)
        print_attribute(writing->printer, value);
    else
        print_property(writing->printer, &writing->def->parameters[index], value);
}

static void write_value(const Writing *writing, int index) {
    const Attribute *value = writing->values[index];
    if (writing->def->parameters[index].arity != VARIADIC) {
        write_one(writing, index, value);
        return;
    }
    for (int i = 0; i < value->count; i++) {
        print_text(writing->printer, i ? ", " : "");
        write_one(writing, index, value->elements[i]);
    }
}

/* Where parameters go by their order, a default is printed if a later one is. */
static VariableSet shown_in(const Writing *writing, const Piece *piece) {
    VariableSet shown = 0;
    for (int i = piece->argument_count - 1; i >= 0; i--) {
        int index = piece->arguments[i];
        bool holds_place = shown && piece->kind == PIECE_PARAMETERS && writing->values[index];
        if ((writing->present >> index & 1 || holds_place) &&
            !is_flag(&writing->def->parameters[index]))
            shown |= variable_bit(index);
    }
    return shown;
}

static void write_parameters(const Writing *writing, const Piece *piece, VariableSet shown) {
    const char *separator = piece->has_space_before ? " " : "";
    for (int i = 0; i < piece->argument_count; i++) {
        int index = piece->arguments[i];
        if (!(shown >> index & 1))
            continue;
        print_text(writing->printer, separator);
        if (piece->kind == PIECE_STRUCT)
            buffer_printf(&writing->printer->out, "%s = ", writing->def->parameters[index].name);
        write_value(writing, index);
        separator = ", ";
    }
}

static void write_directive(const Writing *writing, const Piece *piece) {
    Attribute *values[MOST_DIRECTIVE_ARGUMENTS];
    for (int i = 0; i < piece->argument_count; i++)
        values[i] = writing->values[piece->arguments[i]];
    print_text(writing->printer, piece->has_space_before ? " " : "");
    piece->directive->write(writing->printer, values);
}

static void write_pieces(const Writing *writing, const Piece *pieces, int count) {
    for (const Piece *piece = pieces; count && piece < pieces + count; piece++) {
        switch (piece->kind) {
        case PIECE_LITERAL:
        case PIECE_SPACE:
            print_text(writing->printer, piece->has_space_before ? " " : "");
            print_text(writing->printer, piece->literal);
            break;
        case PIECE_PARAMETERS:
        case PIECE_STRUCT:
            write_parameters(writing, piece, shown_in(writing, piece));
            break;
        case PIECE_DIRECTIVE:
            write_directive(writing, piece);
            break;
        case PIECE_GROUP:
            if (((writing->present & piece->anchor) != 0) != piece->is_inverted)
                write_pieces(writing, piece + 1, piece->size);
            else
                write_pieces(writing, piece + 1 + piece->size, piece->else_size);
            piece += piece->size + piece->else_size;
            break;
        }
    }
}

void print_parameters(Printer *printer, const ParametricDef *def, Attribute *const *values) {
    Writing writing = {printer, def, values, 0};
    for (int i = 0; i < def->parameter_count; i++) {
        if (values[i] && values[i] != def->parameters[i].default_value)
            writing.present |= variable_bit(i);
    }
    write_pieces(&writing, def->pieces, def->piece_count);
}

/* Prints what follows the name in `text`, unless that would not be read as stripped. */
static bool print_body(Printer *printer, const Described *described, Token text) {
    const ParametricDef *def = described->def;
    const char *body = text.text + strlen(def->name);
    bool is_pretty = text.text[1 + strlen(def->dialect->name)] == '.';
    const char *end = text.text + text.length - !is_pretty;
    if (def->alias || body >= end || !(described->parameters || (def->is_bracketed && is_pretty)))
        return false;
    if (described->parameters && printer->uses_aliases)
        print_with_aliases(printer, body, (size_t)(end - body));
    else
        print_piece(printer, body, end);
    return true;
}

void print_stripped_type(Printer *printer, const ParametricDef *def, const Type *type) {
    if (type->described.def != def ||
        !print_body(printer, &type->described, (Token){'!', type->text, type->length}))
        print_type(printer, type);
}

void print_stripped_attribute(Printer *printer, const ParametricDef *def,
                              const Attribute *attribute) {
    Token text = {'#', attribute->text, attribute->length};
    if (attribute->described.def != def || attribute->type ||
        !print_body(printer, &attribute->described, text))
        print_attribute(printer, attribute);
}
