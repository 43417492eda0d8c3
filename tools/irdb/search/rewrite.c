/* `irdb rewrite`. */
#include "../cli.h"
#include "../sql_options.h"

#include <errno.h>
#include <stdlib.h>

static int run_rewrite(Call *call) {
    const char *given = option_value(call, "--limit");
    char *end = NULL;
    errno = 0;
    int64_t limit = given ? strtoll(given, &end, 10) : 0;
    if (given && (*end || errno || limit < 1))
        return usage_error(call, "--limit takes a number of rewrites, not '%s'", given);
    irdb_set_printer(call->db, output_write, &call->output);
    irdb_pattern rule = {call->arguments[0], option_value(call, "--where"), NULL};
    return irdb_rewrite(call->db, &rule, limit,
                        IRDB_APPLY_SUMMARY | option_flag(call, "--dry-run", IRDB_APPLY_DRY_RUN));
}

const Command REWRITE_COMMAND = {
    .name = "rewrite",
    .arguments = "DB 'PATTERN -> RESULT'",
    .fewest = 1,
    .most = 1,
    .summary = "replace the ops that match a pattern",
    .description =
        "Replaces each op that matches PATTERN, which is as for grep, by RESULT: a $name, a number "
        "or new ops. It erases what that leaves unused, and repeats until nothing matches, as one "
        "verified step. New ops have only the attributes that RESULT gives them, and their "
        "defaults. A match whose result would not be valid is skipped, with a warning.\n\n"
        "  irdb rewrite k.db 'arith.muli($x, 2) -> arith.shli($x, 1)'\n"
        "  irdb rewrite k.db 'arith.addi($x, 0) -> $x' --dry-run",
    .options = (const Option[]){WHERE_OPTION,
                                {"--limit", "N",
                                 "fail after N rewrites; by default 1000, and 10 more for each "
                                 "match at the start"},
                                {"--dry-run", NULL, "say what would happen, and change nothing"},
                                {0}},
    .flags = TAKES_UNIT | CHANGES_DATABASE,
    .run = run_rewrite,
};
