/* The names by which a description reaches C: directives, hooks and kinds of property. */
#include "catalog/private.h"

#include "base/suggest.h"

#define CODED_DIALECT(name) extern const DialectCode name##_code;
#include "coded_dialects.h"
#undef CODED_DIALECT

static const DialectCode *const CODE[] = {
#define CODED_DIALECT(name) &name##_code,
#include "coded_dialects.h" // NOLINT(readability-duplicate-include)
};

static DialectCode code_of(const Dialect *dialect) {
    for (size_t i = 0; i < COUNT_OF(CODE); i++) {
        if (!strcmp(CODE[i]->dialect, dialect->def.name))
            return *CODE[i];
    }
    return (DialectCode){.dialect = NULL};
}

static const Directive *find_directive_in(const Directive *directives, const char *name) {
    while (directives && directives->name && strcmp(directives->name, name) != 0)
        directives++;
    return directives && directives->name ? directives : NULL;
}

/* C takes the fields of its own ops on trust, so it serves only the descriptions built with it. */
static void require_built_in(const Cursor *cursor, const char *name) {
    if (!is_built_in(cursor->line))
        fail_cursor(cursor, strlen(name), "'%s' is C that only built-in descriptions may use",
                    name);
}

const Directive *take_directive(Cursor *cursor, const OpDef *def) {
    const char *name;
    DialectCode code = code_of(take_qualified(cursor, def->dialect, "> ", &name));
    const Directive *directive = find_directive_in(code.directives, name);
    if (directive)
        require_built_in(cursor, name);
    else
        directive = find_directive_in(shared_directives, name);
    if (!directive)
        fail_unknown(cursor, "directive", name, NULL);
    return directive;
}

const NamedCheck *take_custom_check(Cursor *cursor, const OpDef *def) {
    const char *name;
    DialectCode code = code_of(take_qualified(cursor, def->dialect, "> ", &name));
    require_built_in(cursor, name);
    for (const NamedCheck *each = code.checks; each && each->name; each++) {
        if (!strcmp(each->name, name))
            return each;
    }
    fail_unknown(cursor, "check", name, NULL);
}

const OpHooks *take_hooks(Cursor *cursor, const OpDef *def) {
    const char *name;
    DialectCode code = code_of(take_qualified(cursor, def->dialect, " ", &name));
    require_built_in(cursor, name);
    for (const NamedHooks *each = code.hooks; each && each->name; each++) {
        if (!strcmp(each->name, name))
            return each->hooks;
    }
    fail_unknown(cursor, "hooks", name, NULL);
}

const ParameterDirective *take_parameter_directive(Cursor *cursor, DialectDef *own) {
    const char *name;
    DialectCode code = code_of(take_qualified(cursor, own, "> ", &name));
    require_built_in(cursor, name);
    for (const ParameterDirective *each = code.parameter_directives; each && each->name; each++) {
        if (!strcmp(each->name, name))
            return each;
    }
    fail_unknown(cursor, "directive", name, NULL);
}

const PropertyKind *take_named_kind(Cursor *cursor, DialectDef *own) {
    const char *name;
    const Dialect *dialect = take_qualified(cursor, own, KIND_STOPS, &name);
    const PropertyKind *tables[] = {
        shared_kinds,
        is_built_in(cursor->line) ? NULL : dialect->def.enums + dialect->built_in_enums,
        dialect->def.enums, code_of(dialect).kinds};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const PropertyKind *kind = find_kind_in(tables[i], name);
        if (kind)
            return kind;
    }
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const PropertyKind *kind = tables[i]; kind && kind->name; kind++)
            suggestion_consider(&suggestion, kind->name);
    }
    fail_unknown(cursor, "kind of attribute", name, suggestion.best);
}
