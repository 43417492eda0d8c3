#include "transform/opfile/routines.h"

#include "transform/interpreter/run.h"

static const struct {
    const char *name;
    Routine *routine;
} ROUTINES[] = {
    {"eliminate_common_subexpressions", run_cse},
    {"eliminate_dead_code", run_dce},
    {"hoist_loop_invariants", run_licm},
    {"refuse_own_script", refuse_own_script},
    {"alternatives", run_alternatives},
    {"collect_matching", run_collect_matching},
    {"foreach", run_foreach},
    {"foreach_match", run_foreach_match},
    {"include", run_include},
    {"pattern_match", run_pattern_match},
    {"pattern_rewrite", run_pattern_rewrite},
    {"print", run_print},
    {"sequence", run_sequence},
    {"sql_exec", run_sql_exec},
    {"sql_select", run_sql_select},
    {NULL, NULL},
};

Routine *routine_find(const char *name) {
    for (size_t i = 0; ROUTINES[i].name; i++)
        if (!strcmp(ROUTINES[i].name, name))
            return ROUTINES[i].routine;
    return NULL;
}
