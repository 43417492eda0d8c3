#include "catalog/private.h"
#include "tests/unit/syntax_support.h"

typedef struct Overlay {
    Bench bench;
    const char *text, *op;
    OpName *name;
} Overlay;

static void lay_over_scf(void *argument) {
    Overlay *overlay = argument;
    Context *context = overlay->bench.context;
    Dialect *scf = (Dialect *)find_dialect(context, "scf", strlen("scf"));
    add_description(context, scf,
                    &(Description){"scf", "scf.dialect", overlay->text, strlen(overlay->text)});
    overlay->name = intern_op_name(context, overlay->op, strlen(overlay->op));
}

static int open_overlay(Overlay *overlay, const char *op, const char *text) {
    *overlay = (Overlay){.text = text, .op = op};
    bench_open(&overlay->bench);
    return context_guard(overlay->bench.context, lay_over_scf, overlay);
}

TEST(roles, an_overlay_takes_over_only_the_parts_that_it_names) {
    Overlay overlay;
    CU_ASSERT_FATAL(open_overlay(&overlay, "scf.for", "overlay scf\nop for\n  role loop step=%1") ==
                    IRDB_OK);
    const OpDef *def = overlay.name->def;
    CU_ASSERT(find_role_part(def, TRAIT_LOOP, "step")->position == 1);
    CU_ASSERT(find_role_part(def, TRAIT_LOOP, "lower")->variable == &def->variables[0]);
    CU_ASSERT(!may_have_trait(overlay.name, TRAIT_TERMINATOR));
    bench_close(&overlay.bench);
}

TEST(roles, an_op_of_an_overlay_alone_may_have_other_traits) {
    Overlay overlay;
    CU_ASSERT_FATAL(open_overlay(&overlay, "scf.go", "overlay scf\nop go\n  role call") == IRDB_OK);
    CU_ASSERT(may_have_trait(overlay.name, TRAIT_TERMINATOR));
    CU_ASSERT(!has_trait(overlay.name, TRAIT_TERMINATOR));
    CU_ASSERT(has_trait(overlay.name, TRAIT_LOOSE_SIGNATURE));
    bench_close(&overlay.bench);
}

TEST(roles, a_faulty_part_is_refused_at_its_place) {
    static const Example EXAMPLES[] = {
        {"overlay scf\nop go\n  role loop lowr=%0", "3:13: unknown part 'lowr'"},
        {"overlay scf\nop go\n  role loop lower=%lb", "3:20: expected a position"},
        {"overlay scf\nop go\n  role loop yield=%0", "3:19: this can't play the part 'yield'"},
        {"overlay scf\nop go\n  role loop inits=%3", "3:19: the inits must be the last operands"},
        {"overlay scf\nop go\n  role loop results=%0", "3:20: 'results' stands alone"},
    };
    for (size_t i = 0; i < COUNT_OF(EXAMPLES); i++) {
        Overlay overlay;
        CU_ASSERT(open_overlay(&overlay, "scf.go", EXAMPLES[i].input) == IRDB_ERROR);
        CU_ASSERT(starts_with(buffer_text(&overlay.bench.errors), EXAMPLES[i].expected));
        bench_close(&overlay.bench);
    }
}
