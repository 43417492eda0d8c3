#include "ir/verify/annotations.h"

#include "catalog/checks/lines.h"
#include "ir/functions.h"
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

static int differ_in_annotations(Call *call) {
    Ir *ir = call->ir;
    const char *text;
    OpName *name;
    AttributeSet *sets[2];
    TRY(call_text(call, 0, &text));
    TRY(op_name_intern(ir->context, text, strlen(text), &name));
    for (int i = 0; i < 2; i++)
        TRY(ir_attribute_set(ir, sqlite3_value_int64(call->arguments[i + 1]), &sets[i]));
    sqlite3_result_int(call->result,
                       !name->def ||
                           (!is_read_by_c(name) && have_same_checked(name->def, sets[0], sets[1])));
    return IRDB_OK;
}

int register_annotation_function(Ir *ir) {
    static const SqlFunction FUNCTION = {"_differ_in_annotations", 3, 0, differ_in_annotations};
    return register_functions(ir, &FUNCTION, 1);
}
