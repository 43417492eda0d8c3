#include "ir/verify/harmless.h"

#include "catalog/checks/lines.h"
#include "ir/store/intern.h"

/* C may read any attribute: the op's own, or that of the op whose block it ends. */
static bool is_read_by_c(const OpName *name) {
    for (const Check *check = name->def->checks->first; check; check = check->next) {
        if (check->custom)
            return true;
    }
    return name->def->hooks->is_of_earlier_version || has_trait(name, TRAIT_TERMINATOR);
}

static bool is_annotation(const OpDef *def, const NamedAttribute *entry) {
    for (int i = 0; i < def->role_part_count; i++) {
        if (def->role_parts[i].attribute == entry->name)
            return false;
    }
    return !entry->is_property && *entry->name && find_property(def, entry->name) < 0;
}

/* The next entry from *index on that is not an annotation, or NULL. */
static const NamedAttribute *next_checked(const OpDef *def, const AttributeSet *set, int *index) {
    while (set && *index < set->count) {
        const NamedAttribute *entry = &set->entries[(*index)++];
        if (!is_annotation(def, entry))
            return entry;
    }
    return NULL;
}

static bool have_same_checked(const OpDef *def, const AttributeSet *old, const AttributeSet *new) {
    for (int in_old = 0, in_new = 0;;) {
        const NamedAttribute *a = next_checked(def, old, &in_old);
        const NamedAttribute *b = next_checked(def, new, &in_new);
        if (!a || !b)
            return a == b;
        if (a->name != b->name || a->value != b->value || a->is_property != b->is_property)
            return false;
    }
}

int differ_in_annotations(Ir *ir, const OpName *name, int64_t old_set, int64_t new_set,
                          bool *answer) {
    AttributeSet *old, *new;
    TRY(ir_attribute_set(ir, old_set, &old));
    TRY(ir_attribute_set(ir, new_set, &new));
    *answer = !name->def || (!is_read_by_c(name) && have_same_checked(name->def, old, new));
    return IRDB_OK;
}

static bool names_parent(const Expression *expression) {
    for (int i = 0; expression && i < MOST_ARGUMENTS; i++) {
        if (names_parent(expression->arguments[i]))
            return true;
    }
    return expression && expression->form == FORM_PARENT;
}

bool fits_any_parent(const OpName *name) {
    if (may_have_trait(name, TRAIT_TERMINATOR) || has_trait(name, TRAIT_RETURN) ||
        has_trait(name, TRAIT_YIELD) || name->def->checks->parents || is_read_by_c(name))
        return false;
    for (const Check *check = name->def->checks->first; check; check = check->next) {
        if (names_parent(check->condition))
            return false;
    }
    return true;
}
