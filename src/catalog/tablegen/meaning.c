/* What an op means, from its traits and interfaces. What C++ decides is left unsaid. */
#include "catalog/tablegen/private.h"

enum { MOST_TRAITS = 256 };

static void add_traits(Importer *importer, const Record *owner, const char *field,
                       const Record **traits) {
    FOR_EACH_ITEM (item, owner, field) {
        const Record *trait = record_of(importer, item);
        int count = 0;
        while (traits[count] && traits[count] != trait)
            count++;
        if (traits[count] || count == MOST_TRAITS)
            continue;
        traits[count] = trait;
        add_traits(importer, trait, "traits", traits);
        add_traits(importer, trait, "baseInterfaces", traits);
    }
}

const Record **gather_traits(Importer *importer, const Record *op) {
    const Record **traits =
        NEW(importer->context, &importer->arena, const Record *, MOST_TRAITS + 1);
    add_traits(importer, op, "traits", traits);
    return traits;
}

/* Its C++ is the name, perhaps with a namespace, and with `<...>` or `::Trait` after it. */
static bool is_trait(const Record *trait, const char *name) {
    const char *cpp = without_mlir(text_of(trait, "trait"));
    cpp += starts_with(cpp, "OpTrait::") ? strlen("OpTrait::") : 0;
    return starts_with(cpp, name) && strchr("<:", cpp[strlen(name)]);
}

static const Record *find_among(const Record **traits, const char *name) {
    while (*traits && !is_trait(*traits, name))
        traits++;
    return *traits;
}

const Record *find_trait(const OpRecord *op, const char *name) {
    return find_among(op->traits, name);
}

const char *op_of_class(Importer *importer, const char *cpp) {
    const Record *op = record_of_class(importer, cpp);
    return is_a(op, "Op") ? text(importer, "%s.%s", dialect_of(importer, op), text_of(op, "opName"))
                          : NULL;
}

/* ---- Effects ---- */

typedef struct Effects {
    bool are_listed;
    const char *only; /* the one sort that all have, "any" if they differ, or NULL for none */
} Effects;

static void add_effect(Effects *effects, const Record *effect, bool is_on_result) {
    static const Translation SORTS[] = {{"MemoryEffects::Read", "read"},
                                        {"MemoryEffects::Write", "write"},
                                        {"MemoryEffects::Free", "free"},
                                        {NULL, NULL}};
    const char *cpp = without_mlir(text_of(effect, "effect"));
    const char *sort = translate(SORTS, cpp);
    if (!is_a(effect, "MemoryEffect"))
        return;
    if (is_on_result && !strcmp(cpp, "MemoryEffects::Allocate"))
        sort = "allocate";
    effects->are_listed = true;
    effects->only = !sort || (effects->only && strcmp(effects->only, sort) != 0) ? "any" : sort;
}

/* NULL if they are not known. */
static const char *effects_of(OpRecord *op) {
    Effects effects = {.are_listed = find_trait(op, "HasRecursiveMemoryEffects")};
    for (const Record **trait = op->traits; *trait; trait++) {
        if (!is_trait(*trait, "MemoryEffectOpInterface"))
            continue;
        if (!is_a(*trait, "MemoryEffects"))
            return NULL;
        effects.are_listed = true;
        FOR_EACH_ITEM (item, *trait, "effects")
            add_effect(&effects, record_of(op->importer, item), false);
    }
    FOR_EACH_MEMBER (member, op) {
        FOR_EACH_ITEM (item, member->declared, "decorators")
            add_effect(&effects, record_of(op->importer, item), member->category == RESULT);
    }
    if (!effects.are_listed)
        return NULL;
    return effects.only ? effects.only : "none";
}

static bool is_speculatable(const OpRecord *op) {
    return find_trait(op, "AlwaysSpeculatableImplTrait") ||
           (find_trait(op, "RecursivelySpeculatableImplTrait") &&
            find_trait(op, "HasRecursiveMemoryEffects"));
}

/* ---- Traits and roles ---- */

/* Whether its C++ says that ops in its regions may leave out the prefix of its own dialect. */
static bool has_own_dialect_inside(const OpRecord *op) {
    Importer *importer = op->importer;
    return strstr(compact(importer, text_of(op->record, "extraClassDeclaration")),
                  text(importer, "getDefaultDialect(){return\"%s\";}", importer->dialect));
}

static const char *traits_of(OpRecord *op, bool is_pure) {
    /* C++ says which regions of a RegionKindInterface are graphs, so any may be. */
    static const Translation TRAITS[] = {{"IsTerminator", "terminator"},
                                         {"NoTerminator", "no_terminator"},
                                         {"IsIsolatedFromAbove", "isolated"},
                                         {"SymbolTable", "symbol_table"},
                                         {"RegionKindInterface", "graph"},
                                         {"IsCommutative", "commutative"},
                                         {"HasRecursiveMemoryEffects", "recursive"},
                                         {"FunctionOpInterface", "loose_signature"},
                                         {"CallOpInterface", "loose_signature"},
                                         {"AttrSizedResultSegments", "result_segments"}};
    Importer *importer = op->importer;
    const char *traits = is_pure ? "pure" : NULL;
    for (size_t i = 0; i < COUNT_OF(TRAITS); i++) {
        if (find_trait(op, TRAITS[i].cpp))
            traits = joined(importer, traits, " ", TRAITS[i].ours);
    }
    if (count_members(op, OPERAND, true) > 1 && !find_trait(op, "AttrSizedOperandSegments"))
        traits = joined(importer, traits, " ", "equal_lists");
    if (has_own_dialect_inside(op))
        traits = joined(importer, traits, " ", "own_dialect_inside");
    if (!strcmp(text_of(record_at(importer, op->record, "opDialect"), "usePropertiesForAttributes"),
                "0"))
        traits = joined(importer, traits, " ", "no_properties");
    return traits;
}

typedef struct Parents {
    const char *names; /* NULL if it may be in any op, or one of them is not in the files */
    bool has_function, has_other;
} Parents;

static Parents parents_of(const OpRecord *op) {
    static const Parents ANY = {NULL, true, true};
    Importer *importer = op->importer;
    const char *next =
        between(importer, text_of(find_trait(op, "HasParent"), "trait"), "HasParent<", ">::Impl");
    Parents parents = {0};
    for (; next && *next; next += *next == ',') {
        const char *class = text(importer, "%.*s", (int)strcspn(next, ","), next);
        const char *name = op_of_class(importer, class);
        if (!name)
            return ANY;
        const Record **traits = gather_traits(importer, record_of_class(importer, class));
        *(find_among(traits, "FunctionOpInterface") ? &parents.has_function : &parents.has_other) =
            true;
        parents.names = joined(importer, parents.names, " ", name);
        next += strlen(class);
    }
    return parents.names ? parents : ANY;
}

/* MLIR has one trait for both roles, so an op that may end either sort of parent has both. */
static const char *return_lines(Importer *importer, Parents parents) {
    return text(importer, "%s%s", parents.has_function ? "  role return\n" : "",
                parents.has_other ? "  role yield\n" : "");
}

/* The role with its part, if the op has just one attribute of such a kind; else NULL. */
static const char *role_with_part(OpRecord *op, const char *role, const char *kind_ending) {
    const char *found = NULL;
    FOR_EACH_MEMBER (member, op) {
        if (member->category != PROPERTY ||
            !between(op->importer, member->kind.name, "", kind_ending))
            continue;
        if (found)
            return NULL;
        found = text(op->importer, "%s=%s", role, member->name);
    }
    return found;
}

static const char *role_of(OpRecord *op) {
    if (find_trait(op, "FunctionOpInterface"))
        return "function";
    if (find_trait(op, "CallOpInterface"))
        return member_named(op, "callee") ? "call" : role_with_part(op, "call callee", "symbol");
    if (find_trait(op, "ConstantLike"))
        return member_named(op, "value") ? "constant" : role_with_part(op, "constant value", "");
    if (find_trait(op, "LoopLikeOpInterface"))
        return "loop";
    return find_trait(op, "BranchOpInterface") ? "branch" : NULL;
}

const char *meaning_of(OpRecord *op) {
    Importer *importer = op->importer;
    const char *effects = effects_of(op);
    bool is_pure = effects && !strcmp(effects, "none") && is_speculatable(op);
    Parents parents = parents_of(op);
    return text(importer, "%s%s%s%s%s%s", keyed_line(importer, "traits", traits_of(op, is_pure)),
                keyed_line(importer, "effects", is_pure ? NULL : effects),
                !is_pure && is_speculatable(op) ? "  speculation always\n" : "",
                keyed_line(importer, "role", role_of(op)),
                find_trait(op, "ReturnLike") ? return_lines(importer, parents) : "",
                keyed_line(importer, "parent", parents.names));
}
