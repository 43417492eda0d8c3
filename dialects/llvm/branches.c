/* The lists in llvm.switch, llvm.indirectbr and llvm.landingpad. */
#include "dialects/cf/cf.h"
#include "dialects/llvm/llvm.h"
#include "model/parametric.h"

/* `[1: ^block, 2: ^block(%a : type)]`, with the arguments in cf.h. */
void llvm_read_cases(OpReader *reader, Field *const *fields) {
    expect(reader->parser, '[');
    read_case_list(reader, fields, !at(reader->parser, ']'));
    expect(reader->parser, ']');
}

void llvm_write_cases(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    const Attribute *sizes = parts[CASE_SEGMENTS]->attribute;
    print_text(printer, "[");
    for (int i = 0, first = 0; i < sizes->count; first += (int)sizes->integers[i++]) {
        int64_t value = parts[CASE_VALUES]->attribute->integers[i];
        print_text(printer, i ? "," : "");
        print_newline(printer);
        print_text(printer, "  ");
        buffer_put_integer(&printer->out,
                           parts[FLAG]->values[0]->type->width == 1 ? -(value & 1) : value);
        print_text(printer, ": ");
        write_destination(printer, view->op->successors[i + 1], parts[CASE_OPERANDS], first,
                          (int)sizes->integers[i]);
    }
    print_newline(printer);
    print_text(printer, "]");
}

/* (type($operands), $sizes): `[^block, ^block(%a : type)]` */
void llvm_read_targets(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    size_t mark = parser->stack.length;
    for (bool more = open_list(parser, '[', ']'); more; more = continue_list(parser, ']'))
        PUSH(reader->context, &parser->stack, int64_t, read_destination(reader, fields[0]));
    fields[1]->attribute = pop_integer_array(parser, mark, 32);
}

void llvm_write_targets(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    const Attribute *sizes = parts[1]->attribute;
    print_text(printer, "[");
    for (int i = 0, first = 0; i < sizes->count; first += (int)sizes->integers[i++]) {
        print_text(printer, i ? "," : "");
        print_newline(printer);
        write_destination(printer, view->op->successors[i], parts[0], first,
                          (int)sizes->integers[i]);
    }
    if (sizes->count)
        print_newline(printer);
    print_text(printer, "]");
}

bool llvm_can_write_targets(const OpView *view, const Part *const *parts) {
    return check_segments(parts[1]->attribute, parts[0]) &&
           parts[1]->attribute->count == view->op->successor_count;
}

/* (type($clauses)): `(catch %a : type) (filter %b : type)`. The type alone says which it is. */
void llvm_read_clauses(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    while (accept(parser, '(')) {
        if (!accept_word(parser, "catch") && !accept_word(parser, "filter"))
            fail_expected(parser, "'catch' or 'filter'");
        read_use(reader, fields[0]);
        expect(parser, ':');
        add_type(reader, fields[0], parse_type(parser));
        expect(parser, ')');
    }
}

void llvm_write_clauses(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    for (int i = 0; i < parts[0]->count; i++) {
        const Value *clause = parts[0]->values[i];
        bool is_filter = is_described_as(&clause->type->described, "!llvm.array");
        print_text(printer, is_filter ? " (filter " : " (catch ");
        print_value(printer, clause);
        print_text(printer, " : ");
        print_type(printer, clause->type);
        print_text(printer, ")");
    }
}

/* MLIR can't read a dictionary after the clauses. */
bool llvm_can_write_clauses(const OpView *view, const Part *const *parts) {
    (void)parts;
    const AttributeSet *attributes = view->op->attributes;
    return !attributes || attributes->count == (part_named(view, "cleanup")->attribute != NULL);
}
