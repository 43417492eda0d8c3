/* The lines that say what an op means: `traits`, `effects`, `speculation` and the name of a `role`.
 */
#include "catalog/private.h"

static const char *const TRAIT_NAMES[TRAIT_COUNT + 1] = {
    [TRAIT_TERMINATOR] = "terminator",
    [TRAIT_NO_TERMINATOR] = "no_terminator",
    [TRAIT_ISOLATED] = "isolated",
    [TRAIT_SYMBOL_TABLE] = "symbol_table",
    [TRAIT_GRAPH] = "graph",
    [TRAIT_COMMUTATIVE] = "commutative",
    [TRAIT_PURE] = "pure",
    [TRAIT_RECURSIVE] = "recursive",
    [TRAIT_ON_MEMREFS] = "on_memrefs",
    [TRAIT_STRUCTURED] = "structured",
    [TRAIT_TILEABLE] = "tileable",
    [TRAIT_USES_PARENT] = "uses_parent",
    [TRAIT_GOVERNS] = "governs",
    [TRAIT_LOOSE_SIGNATURE] = "loose_signature",
    [TRAIT_NO_OTHER_TRAITS] = "no_other_traits",
    [TRAIT_FUNCTION] = "function",
    [TRAIT_CALL] = "call",
    [TRAIT_RETURN] = "return",
    [TRAIT_YIELD] = "yield",
    [TRAIT_YIELDED_TO] = "yielded_to",
    [TRAIT_CONSTANT] = "constant",
    [TRAIT_ALLOCATION] = "allocation",
    [TRAIT_LOOP] = "loop",
    [TRAIT_BRANCH] = "branch",
    [TRAIT_OWN_DIALECT_INSIDE] = "own_dialect_inside",
    [TRAIT_NAMED_RESULTS] = "named_results",
    [TRAIT_CHANGED_SYNTAX] = "changed_syntax",
    [TRAIT_EQUAL_LISTS] = "equal_lists",
    [TRAIT_RESULT_SEGMENTS] = "result_segments",
    [TRAIT_NO_PROPERTIES] = "no_properties",
};

/* schema/tables/catalog.sql says what these two lists mean. */
static const char *const EFFECTS[] = {"none", "read", "plain_read", "none_if_pure", "allocate",
                                      "copy", "free", "write",      "any",          NULL};
static const char *const SPECULATIONS[] = {"never",
                                           "always",
                                           "tensors",
                                           "static_operands",
                                           "unit_step",
                                           "unsigned_divisor",
                                           "signed_divisor",
                                           "dimension_in_rank",
                                           "whole_tiles",
                                           "constant_divisors",
                                           "constant_basis",
                                           "natural_exponent",
                                           NULL};

const char *trait_name(Trait trait) {
    return TRAIT_NAMES[trait];
}

Trait take_trait(Cursor *cursor) {
    return (Trait)take_choice(cursor, "trait or role", TRAIT_NAMES);
}

static void set_trait(OpDef *def, Trait trait, bool is_set) {
    def->traits = (def->traits & ~((uint64_t)1 << trait)) | (uint64_t)is_set << trait;
}

static void add_trait(OpDef *def, Trait trait) {
    if (trait == TRAIT_NO_OTHER_TRAITS) {
        def->is_partial = false;
    } else if (trait == TRAIT_PURE) {
        def->effects = "none";
        def->speculation = "always";
    } else {
        set_trait(def, trait, true);
    }
}

static void add_implied_traits(OpDef *def) {
    const char *effects = def->effects ? def->effects : "";
    set_trait(def, TRAIT_PURE, !strcmp(effects, "none") && !strcmp(def->speculation, "always"));
    if (!strcmp(effects, "allocate") || !strcmp(effects, "copy"))
        set_trait(def, TRAIT_ALLOCATION, true);
    if (def->is_partial && (def->traits >> TRAIT_FUNCTION | def->traits >> TRAIT_CALL) & 1)
        set_trait(def, TRAIT_LOOSE_SIGNATURE, true);
}

void compile_traits(Context *context, OpDef *def) {
    def->speculation = "never";
    for (int i = 0; i < def->line_count; i++) {
        const DefLine *line = &def->lines[i];
        Cursor cursor = cursor_on(context, line);
        if (!strcmp(line->key, "role")) {
            add_trait(def, take_trait(&cursor));
            continue;
        }
        if (!strcmp(line->key, "effects"))
            def->effects = EFFECTS[take_choice(&cursor, "effect", EFFECTS)];
        else if (!strcmp(line->key, "speculation"))
            def->speculation = SPECULATIONS[take_choice(&cursor, "speculation", SPECULATIONS)];
        else if (!strcmp(line->key, "traits"))
            while (has_more(&cursor))
                add_trait(def, take_trait(&cursor));
        else
            continue;
        if (has_more(&cursor))
            fail_cursor(&cursor, 0, "expected one word after '%s'", line->key);
    }
    add_implied_traits(def);
}
