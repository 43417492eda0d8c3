/* The lines that say what an op means: `traits`, `effects`, `speculation` and `role`. */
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
    [TRAIT_FUNCTION] = "function",
    [TRAIT_CALL] = "call",
    [TRAIT_RETURN] = "return",
    [TRAIT_YIELD] = "yield",
    [TRAIT_YIELDED_TO] = "yielded_to",
    [TRAIT_CONSTANT] = "constant",
    [TRAIT_LOOP] = "loop",
    [TRAIT_OWN_DIALECT_INSIDE] = "own_dialect_inside",
    [TRAIT_NAMED_RESULTS] = "named_results",
    [TRAIT_EQUAL_LISTS] = "equal_lists",
    [TRAIT_RESULT_SEGMENTS] = "result_segments",
};

/* schema/tables/catalog.sql says what these two lists mean. */
static const char *const EFFECTS[] = {"none", "read",  "allocate", "copy",
                                      "free", "write", "any",      NULL};
static const char *const SPECULATIONS[] = {"never",
                                           "always",
                                           "tensors",
                                           "unit_step",
                                           "unsigned_divisor",
                                           "signed_divisor",
                                           "dimension_in_rank",
                                           "whole_tiles",
                                           NULL};

const char *trait_name(Trait trait) {
    return TRAIT_NAMES[trait];
}

static Trait take_trait(Cursor *cursor, OpDef *def) {
    Trait trait = (Trait)take_choice(cursor, "trait or role", TRAIT_NAMES);
    def->traits |= (uint64_t)1 << trait;
    if (trait == TRAIT_PURE) {
        def->effects = "none";
        def->speculation = "always";
    }
    return trait;
}

void compile_traits(Context *context, OpDef *def) {
    def->speculation = "never";
    for (int i = 0; i < def->line_count; i++) {
        const DefLine *line = &def->lines[i];
        Cursor cursor = cursor_on(context, line);
        if (!strcmp(line->key, "effects"))
            def->effects = EFFECTS[take_choice(&cursor, "effect", EFFECTS)];
        else if (!strcmp(line->key, "speculation"))
            def->speculation = SPECULATIONS[take_choice(&cursor, "speculation", SPECULATIONS)];
        else if (!strcmp(line->key, "traits"))
            while (has_more(&cursor))
                take_trait(&cursor, def);
        else
            continue;
        if (has_more(&cursor))
            fail_cursor(&cursor, 0, "expected one word after '%s'", line->key);
    }
    /* A later line may have taken `pure` back, or said as much in other words. */
    bool is_pure =
        def->effects && !strcmp(def->effects, "none") && !strcmp(def->speculation, "always");
    def->traits = (def->traits & ~((uint64_t)1 << TRAIT_PURE)) | (uint64_t)is_pure << TRAIT_PURE;
}

/* `NAME PART=$field,$field ...` */
static void compile_role(Cursor *cursor, OpDef *def, RolePart *parts) {
    Trait role = take_trait(cursor, def);
    while (has_more(cursor)) {
        const char *part = take_name(cursor, "= ", "the name of a part");
        take_expected(cursor, "=");
        do {
            const Variable *variable = &def->variables[take_variable(cursor, def)];
            parts[def->role_part_count++] = (RolePart){role, part, variable};
        } while (take_text(cursor, ","));
    }
}

void compile_roles(Context *context, OpDef *def) {
    int most = 0;
    for (int i = 0; i < def->line_count; i++) {
        const char *next = strcmp(def->lines[i].key, "role") ? "" : def->lines[i].value;
        for (; *next; next++)
            most += *next == '$';
    }
    RolePart *parts = NEW(context, &context->arena, RolePart, most);
    def->role_parts = parts;
    for (int i = 0; i < def->line_count; i++) {
        Cursor cursor = cursor_on(context, &def->lines[i]);
        if (!strcmp(def->lines[i].key, "role"))
            compile_role(&cursor, def, parts);
    }
}
