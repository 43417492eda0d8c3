/* The `fields` line of an op. */
#include "catalog/tablegen/private.h"

Member *member_named(OpRecord *op, const char *name) {
    FOR_EACH_MEMBER (member, op) {
        if (!strcmp(member->name, name))
            return member;
    }
    return NULL;
}

int count_members(OpRecord *op, Category category, bool only_lists) {
    int count = 0;
    FOR_EACH_MEMBER (member, op)
        count += member->category == category && (!only_lists || member->arity != SINGLE);
    return count;
}

static Arity arity_of(const Record *constraint) {
    if (is_a(constraint, "Variadic") || is_a(constraint, "VariadicRegion") ||
        is_a(constraint, "VariadicSuccessor"))
        return VARIADIC;
    return is_a(constraint, "Optional") || is_set(constraint, "isOptional") ? OPTIONAL : SINGLE;
}

static Member make_member(OpRecord *op, const Item *item, Category category) {
    static const char *const UNNAMED[] = {"operand", "result", "successor", "region", "attribute"};
    Importer *importer = op->importer;
    const Record *declared = record_of(importer, item);
    const Record *constraint =
        is_a(declared, "OpVariable") ? record_at(importer, declared, "constraint") : declared;
    if (category == OPERAND && !is_a(constraint, "TypeConstraint"))
        category = PROPERTY;
    Member member = {category, arity_of(constraint), item->label,
                     declared, constraint,           .has_type = category == PROPERTY};
    if (!*member.name)
        member.name = UNNAMED[category];
    for (int number = 1; member_named(op, member.name); number++)
        member.name = text(importer, "%s%d", UNNAMED[category], number);
    if (category == PROPERTY)
        member.kind = attribute_kind(importer, constraint);
    else if (category <= RESULT && member.arity != SINGLE)
        member.constraint = record_at(importer, constraint, "baseType");
    if (is_a(constraint, "VariadicOfVariadic"))
        op->obstacle = text(importer, "'%s' is a list of lists", member.name);
    return member;
}

bool gather_members(OpRecord *op) {
    static const char *const DAGS[] = {[OPERAND] = "arguments",
                                       [RESULT] = "results",
                                       [SUCCESSOR] = "successors",
                                       [REGION] = "regions"};
    static const Category ORDER[] = {OPERAND, SUCCESSOR, REGION, RESULT};
    for (size_t i = 0; i < COUNT_OF(ORDER); i++) {
        FOR_EACH_ITEM (item, op->record, DAGS[ORDER[i]]) {
            if (op->member_count == MOST_VARIABLES)
                return false;
            Member member = make_member(op, item, ORDER[i]);
            op->members[op->member_count++] = member;
        }
    }
    return true;
}

static const char *const ARITY_MARKS[] = {[SINGLE] = "", [OPTIONAL] = "?", [VARIADIC] = "*"};

static const char *value_field(Importer *importer, const Member *value) {
    const char *rule = value->rule;
    const char *is =
        rule && !strchr(rule, '$') ? NULL : type_constraint(importer, value->constraint);
    if (is && rule)
        is = strchr(is, '|') ? text(importer, "%s&(%s)", rule, is)
                             : text(importer, "%s&%s", rule, is);
    /* A lone type would be a rule, by which results that the text lacks would be made. */
    else if (is && value->category == RESULT && value->arity != SINGLE && !strpbrk(is, "|&(<"))
        is = text(importer, "(%s)", is);
    is = is ? is : rule;
    return text(importer, "%%%s%s%s%s", value->name, ARITY_MARKS[value->arity], is ? ":" : "",
                is ? is : "");
}

/* An attribute whose default is C++ may be absent: its own compiler then fills it in. */
static const char *attribute_field(Importer *importer, const Member *attribute) {
    const char *fallback = text_of(attribute->constraint, "defaultValue");
    const char *field = text(importer, "%s:%s", attribute->name, attribute->kind.name);
    if (!strcmp(attribute->kind.name, "unit") || (attribute->arity == SINGLE && !*fallback))
        return field;
    const char *value =
        attribute->arity == SINGLE ? default_value(importer, attribute->kind, fallback) : NULL;
    return value ? text(importer, "%s=%s", field, value) : text(importer, "%s?", field);
}

/* A format cannot do without the terminator that its text leaves out. */
static const char *region_field(OpRecord *op, const Member *region, bool has_format) {
    Importer *importer = op->importer;
    const char *ending = find_trait(op, "SingleBlock") ? "none" : NULL;
    const char *class =
        between(importer, text_of(find_trait(op, "SingleBlockImplicitTerminator"), "trait"),
                "SingleBlockImplicitTerminator<", ">::Impl");
    if (class && (ending = op_of_class(importer, class)) == NULL && has_format)
        ending = defer_op_class(importer, class);
    if (!ending)
        return text(importer, "{%s}%s", region->name, ARITY_MARKS[region->arity]);
    bool may_be_empty = region->arity == SINGLE && !is_a(region->constraint, "SizedRegion");
    return text(importer, "{%s:%s}%s", region->name, ending,
                ARITY_MARKS[may_be_empty ? OPTIONAL : region->arity]);
}

const char *fields_of(OpRecord *op, bool has_format) {
    Importer *importer = op->importer;
    const char *fields = "";
    FOR_EACH_MEMBER (member, op) {
        const char *field;
        if (member->category == PROPERTY)
            field = attribute_field(importer, member);
        else if (member->category == REGION)
            field = region_field(op, member, has_format);
        else if (member->category == SUCCESSOR)
            field = text(importer, "^%s%s", member->name, ARITY_MARKS[member->arity]);
        else
            field = value_field(importer, member);
        if (member->category == RESULT && (member == op->members || member[-1].category != RESULT))
            fields = joined(importer, fields, " ", "->");
        fields = joined(importer, fields, " ", field);
    }
    return fields;
}
