/* Prints a held op by its template. */
#include "syntax/written/template.h"
#include "syntax/written/written.h"

/* For what an edit has taken away. The step that made the edit then fails. */
static const char MISSING[] = "<<missing>>";

typedef struct Filler {
    Printer *printer;
    const Op *op;
    int region;         /* the next one */
    bool has_arguments; /* the text has declared that region's */
} Filler;

static void print_lines(Printer *printer, const char *text, const char *end) {
    for (const char *stop; (stop = memchr(text, '\n', (size_t)(end - text))); text = stop + 1) {
        print_piece(printer, text, stop);
        print_newline(printer);
    }
    print_piece(printer, text, end);
}

/* The dialect is left out only in the kind of op in which it was. */
static void print_name(const Filler *filler, Hole next) {
    const Printer *printer = filler->printer;
    const Op *op = filler->op;
    const Op *parent = op_parent(op);
    const char *dot = strchr(op->name->text, '.');
    bool is_short = next.kind == HOLE_WITHIN && parent && op->block->region == printer->region &&
                    !printer->options->generic &&
                    text_is(next.text, next.length, parent->name->text) && dot &&
                    !strncmp(op->name->text, next.text, (size_t)(dot + 1 - op->name->text));
    print_text(filler->printer, is_short ? dot + 1 : op->name->text);
}

static Block *entry_of(const Op *op, int region) {
    return region >= 0 && region < op->region_count ? op->regions[region].first : NULL;
}

static void print_argument_part(Filler *filler, Hole hole) {
    const Block *entry = entry_of(filler->op, filler->region);
    filler->has_arguments = true;
    if (!entry || hole.number < 0 || hole.number >= entry->argument_count) {
        print_text(filler->printer, MISSING);
        return;
    }
    const Value *argument = entry->arguments[hole.number];
    if (hole.kind == HOLE_ARGUMENT)
        print_value(filler->printer, argument);
    else
        print_location(filler->printer, argument->location, "arg", argument->id, false);
}

static void print_next_region(Filler *filler, Hole hole) {
    const Op *op = filler->op;
    const Block *entry = entry_of(op, filler->region);
    const Block *declared = entry_of(op, hole.number);
    if (filler->region >= op->region_count) {
        print_text(filler->printer, MISSING);
        return;
    }
    for (int i = 0; entry && declared && i < entry->argument_count && i < declared->argument_count;
         i++)
        entry->arguments[i]->printed = declared->arguments[i]->printed;
    bool are_declared = filler->has_arguments || declared;
    print_region(filler->printer, &op->regions[filler->region++],
                 are_declared ? REGION_ARGUMENTS_DECLARED : 0, "");
    filler->has_arguments = false;
}

static void print_dictionary(Printer *printer, const AttributeSet *set, bool with_keyword) {
    const char *separator = with_keyword ? " attributes {" : " {";
    for (int i = 0; i < set->count; i++) {
        const NamedAttribute *entry = &set->entries[i];
        if (entry->is_property || !*entry->name)
            continue;
        print_text(printer, separator);
        print_entry(printer, entry->name, entry->value);
        separator = ", ";
    }
    print_text(printer, *separator == ',' ? "}" : "");
}

static const Attribute *property_named(const Op *op, const char *name, size_t length) {
    for (int i = 0; i < op->attributes->count; i++) {
        const NamedAttribute *entry = &op->attributes->entries[i];
        if (entry->is_property && text_is(name, length, entry->name))
            return entry->value;
    }
    return NULL;
}

static void print_symbol_part(const Filler *filler, Hole hole) {
    Printer *printer = filler->printer;
    const char *name = hole.kind == HOLE_VISIBILITY ? "sym_visibility" : "sym_name";
    const Attribute *value = hole.kind == HOLE_SYMBOL
                                 ? property_named(filler->op, hole.text, hole.length)
                                 : property_named(filler->op, name, strlen(name));
    if (!value || (hole.kind != HOLE_SYMBOL && value->kind != ATTRIBUTE_STRING))
        print_text(printer, hole.kind == HOLE_VISIBILITY ? "" : MISSING);
    else if (hole.kind == HOLE_SYMBOL)
        print_attribute(printer, value);
    else if (hole.kind == HOLE_SYMBOL_NAME)
        put_symbol_name(&printer->out, value->string, value->string_length);
    else
        buffer_printf(&printer->out, " %s", hole.number > 0 ? value->text : value->string);
}

static void print_reference(const Filler *filler, Hole hole) {
    const Op *op = filler->op;
    int count = hole.kind == HOLE_OPERAND ? op->operand_count : op->successor_count;
    if (hole.number < 0 || hole.number >= count)
        print_text(filler->printer, MISSING);
    else if (hole.kind == HOLE_OPERAND)
        print_value(filler->printer, op->operands[hole.number]);
    else
        print_successor(filler->printer, op->successors[hole.number]);
}

static void fill(Filler *filler, Hole hole, Hole next) {
    Printer *printer = filler->printer;
    switch (hole.kind) {
    case HOLE_NAME:
        print_name(filler, next);
        break;
    case HOLE_OPERAND:
    case HOLE_SUCCESSOR:
        print_reference(filler, hole);
        break;
    case HOLE_REGION:
    case HOLE_SHARING_REGION:
        print_next_region(filler, hole);
        break;
    case HOLE_ARGUMENT:
    case HOLE_ARGUMENT_LOCATION:
        print_argument_part(filler, hole);
        break;
    case HOLE_VISIBILITY:
    case HOLE_SYMBOL_NAME:
    case HOLE_SYMBOL:
        print_symbol_part(filler, hole);
        break;
    case HOLE_DICTIONARY:
    case HOLE_ATTRIBUTES:
        print_dictionary(printer, filler->op->attributes, hole.kind == HOLE_ATTRIBUTES);
        break;
    case HOLE_ALIAS:
        print_as_in_source(printer, hole.text, hole.length);
        break;
    case HOLE_BREAK:
        print_text(printer, "\n");
        break;
    case HOLE_DOLLAR:
        print_text(printer, "$");
        break;
    default:
        break;
    }
}

void print_written_op(Printer *printer, const Op *op) {
    Filler filler = {printer, op, 0, false};
    const char *text = written_template(op->attributes);
    for (Hole hole = find_hole(text);;) {
        print_lines(printer, text, hole.start);
        if (hole.kind == HOLE_NONE)
            return;
        Hole next = find_hole(hole.end);
        fill(&filler, hole, next);
        text = hole.end;
        hole = next;
    }
}
