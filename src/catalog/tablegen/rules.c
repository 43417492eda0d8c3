/* The rules for the types of an op's operands and results, from its constraints and traits. */
#include "catalog/tablegen/private.h"

typedef enum Pass {
    FROM_SINGLES, /* types that are missing, from those of single values and attributes */
    FROM_LISTS,   /* the same, from lists too */
    AS_CHECKS     /* types that the text has, for the verifier */
} Pass;

/* How one type follows from another. */
typedef struct Relation {
    const char *before, *after; /* what the rule has around `$source` */
    bool pairs_lists;           /* between two lists, it holds one for one */
} Relation;

static bool can_follow(const Member *from, const Member *to, Relation relation, Pass pass) {
    bool from_one = from->arity == SINGLE;
    if (!from->has_type || to->rule || to->category > RESULT || from == to)
        return false;
    if (pass == AS_CHECKS)
        return from_one && to->arity == SINGLE && from->category <= RESULT && from < to &&
               !from->rule;
    if (to->has_type || (pass == FROM_SINGLES && !from_one))
        return false;
    if (to->arity == SINGLE)
        return true;
    /* Nothing says how many results there are, unless they are paired with a list. */
    return from_one ? to->category == OPERAND : relation.pairs_lists;
}

static bool follow(OpRecord *op, const Member *from, Member *to, Relation relation, Pass pass) {
    if (!from || !to || !can_follow(from, to, relation, pass))
        return false;
    to->rule = text(op->importer, "%s$%s%s", relation.before, from->name, relation.after);
    return to->has_type = true;
}

static bool follow_all_types_match(OpRecord *op, const Record *trait, Pass pass) {
    bool is_changed = false;
    FOR_EACH_ITEM (from, trait, "values") {
        FOR_EACH_ITEM (to, trait, "values")
            is_changed |= follow(op, member_named(op, from->text), member_named(op, to->text),
                                 (Relation){"", "", true}, pass);
    }
    return is_changed;
}

/* Among the operands, or among those and the results. */
static bool follow_same_types(OpRecord *op, Category last, const char *before, Pass pass) {
    bool is_changed = false;
    FOR_EACH_MEMBER (from, op) {
        FOR_EACH_MEMBER (to, op) {
            if (from->category <= last && to->category <= last)
                is_changed |= follow(op, from, to, (Relation){before, "", false}, pass);
        }
    }
    return is_changed;
}

/* The start of the rule that does what the C++ does to `$_self`, or NULL. */
static const char *transformer_rule(Importer *importer, const char *cpp) {
    static const Translation WHOLE[] = {{"$_self", ""},
                                        {"getI1SameShape($_self)", "bool("},
                                        {"memref::getTensorTypeFromMemRefType($_self)", "tensor("},
                                        {NULL, NULL}};
    static const Translation CONTAINERS[] = {{"ShapedType", "element("},
                                             {"TensorType", "element("},
                                             {"RankedTensorType", "element("},
                                             {"MemRefType", "element("},
                                             {"VectorType", "element("},
                                             {"ComplexType", "element("},
                                             {NULL, NULL}};
    const char *class = between(importer, cpp, "cast<", ">($_self).getElementType()");
    if (class || (class = between(importer, cpp, "$_self.cast<", ">().getElementType()")) != NULL)
        return type_definition(importer, class) ? NULL : translate(CONTAINERS, without_mlir(class));
    return translate(WHOLE, without_mlir(cpp));
}

static bool follow_types_match_with(OpRecord *op, const Record *trait, Pass pass) {
    Importer *importer = op->importer;
    const char *test = text_of(record_at(importer, trait, "predicate"), "predExpr");
    const char *rule = transformer_rule(importer, compact(importer, text_of(trait, "transformer")));
    if (!rule || (!strstr(test, "std::equal_to<>()") && !strstr(test, "llvm::equal(")))
        return false;
    return follow(op, member_named(op, text_of(trait, "lhs")),
                  member_named(op, text_of(trait, "rhs")), (Relation){rule, *rule ? ")" : "", true},
                  pass);
}

static bool follow_first_attribute(OpRecord *op, Pass pass) {
    Member *first = NULL;
    bool is_changed = false;
    FOR_EACH_MEMBER (member, op) {
        first = !first && member->category == PROPERTY ? member : first;
        if (member->category == RESULT)
            is_changed |= follow(op, first, member, (Relation){"", "", false}, pass);
    }
    return is_changed;
}

static bool follow_traits(OpRecord *op, Pass pass) {
    bool is_changed = false;
    for (const Record **trait = op->traits; *trait; trait++) {
        if (is_a(*trait, "AllTypesMatch"))
            is_changed |= follow_all_types_match(op, *trait, pass);
        else if (is_a(*trait, "TypesMatchWith"))
            is_changed |= follow_types_match_with(op, *trait, pass);
    }
    if (find_trait(op, "SameOperandsAndResultType"))
        is_changed |= follow_same_types(op, RESULT, "~", pass);
    if (find_trait(op, "SameTypeOperands"))
        is_changed |= follow_same_types(op, OPERAND, "", pass);
    if (find_trait(op, "FirstAttrDerivedResultType"))
        is_changed |= follow_first_attribute(op, pass);
    return is_changed;
}

/* A type that the format has stays a constraint if it has parameters, so that it is stripped. */
static void use_built_type(Importer *importer, Member *value) {
    const Record *definition = type_definition(importer, text_of(value->constraint, "cppType"));
    if ((value->category == RESULT && value->arity != SINGLE) ||
        (value->has_type && next_item(definition, "parameters", NULL)))
        return;
    value->rule = built_type(importer, value->constraint);
    value->has_type |= value->rule != NULL;
}

static Member *first_without_type(OpRecord *op, Category category) {
    FOR_EACH_MEMBER (member, op) {
        if (member->category == category && !member->has_type)
            return member;
    }
    return NULL;
}

const char *infer_types(OpRecord *op, bool has_format) {
    Importer *importer = op->importer;
    const char *taken = NULL;
    FOR_EACH_MEMBER (member, op) {
        if (member->category > RESULT)
            continue;
        member->has_type |= !has_format;
        use_built_type(importer, member);
    }
    for (;;) {
        if (follow_traits(op, FROM_SINGLES) || follow_traits(op, FROM_LISTS))
            continue;
        Member *operand = first_without_type(op, OPERAND);
        if (!operand)
            break;
        operand->has_type = true;
        taken = joined(importer, taken, ", ", text(importer, "type($%s)", operand->name));
    }
    const Member *result = first_without_type(op, RESULT);
    if (result)
        op->obstacle = text(importer, "C++ infers the type of '%s'", result->name);
    follow_traits(op, AS_CHECKS);
    return taken ? text(importer, " custom<TypesOfValues>(%s)", taken) : "";
}
