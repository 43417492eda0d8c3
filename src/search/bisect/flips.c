/* From the verdicts to the answer. */
#include "search/bisect/bisect.h"

#include <inttypes.h>

static void warn_of_range(Diagnostics *diagnostics, const LineStep *first, const LineStep *last) {
    diagnose(diagnostics, IRDB_WARNING, NOWHERE,
             "the answer is a range: it flips at one of the steps from %" PRId64 " (%s) to %" PRId64
             " (%s)",
             first->id, first->name, last->id, last->name);
}

int bisect_list_flips(const StepLine *line, const Verdict *verdicts, Diagnostics *diagnostics,
                      Buffer *json) {
    static const char *const SPELLINGS_IN_JSON[] = {
        [VERDICT_NO] = "0", [VERDICT_YES] = "1", [VERDICT_CANT_TELL] = "null"};
    Verdict listed = VERDICT_UNASKED;
    Verdict known = VERDICT_UNASKED;
    const LineStep *listed_step = line->steps;
    buffer_putc(json, '{');
    for (size_t i = 0; i < line->count; i++) {
        if (verdicts[i] == VERDICT_UNASKED || verdicts[i] == listed)
            continue;
        if (listed == VERDICT_CANT_TELL && known != VERDICT_UNASKED && verdicts[i] != known)
            warn_of_range(diagnostics, listed_step, &line->steps[i]);
        buffer_printf(json, "%s\"%" PRId64 "\": %s", listed == VERDICT_UNASKED ? "" : ", ",
                      line->steps[i].id, SPELLINGS_IN_JSON[verdicts[i]]);
        listed = verdicts[i];
        listed_step = &line->steps[i];
        known = listed == VERDICT_CANT_TELL ? known : listed;
    }
    buffer_putc(json, '}');
    return buffer_status(json);
}
