#include "dialects/dialects.h"
#include "dialects/llvm/types.h"

static void write_predicate(const OpView *view, const Part *const *parts) {
    print_text(view->printer, "\"");
    print_property(view->printer, parts[0]->variable, parts[0]->attribute);
    print_text(view->printer, "\"");
}

static const Directive directives[] = {
    {"Quoted", read_property, write_predicate},
    {NULL},
};

const DialectCode llvm_code = {"llvm", .kinds = llvm_kinds,
                               .parameter_directives = llvm_parameter_directives,
                               .directives = directives};
