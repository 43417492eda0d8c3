#include "dialects/linalg/linalg.h"

static void write_whole_kind(const OpView *view, const Part *const *parts) {
    print_attribute(view->printer, parts[0]->attribute);
}

static const Directive directives[] = {
    {"Traits", read_traits, write_traits, check_traits},
    /* A second place for attributes, where none are printed. */
    {"MoreAttributes", read_any_attributes, write_nothing, .spaces_itself = true},
    {"NamedAttributes", read_any_attributes, write_named_attributes, .spaces_itself = true},
    {"ExtraAttributes", read_extra_attributes, write_extra_attributes, .spaces_itself = true},
    {"IndexingMaps", read_indexing_maps, write_indexing_maps, .spaces_itself = true},
    {"WholeKind", read_property, write_whole_kind},
    {"Payload", read_payload, write_payload, .spaces_itself = true},
    {"LongBody", read_long_body, write_long_body, .spaces_itself = true},
    {NULL},
};

static const NamedHooks hooks[] = {
    {"Generic", &generic_hooks},
    {"Identity", &identity_hooks},
    {"LongBody", &long_body_hooks},
    {"Named", &named_hooks},
    {NULL},
};

const DialectCode linalg_code = {"linalg", .directives = directives, .hooks = hooks,
                                 .checks = linalg_checks};
