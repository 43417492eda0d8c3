#include "syntax/written/tally.h"

/* How many dialects are counted and named one by one. */
enum { MOST_COUNTED = 256, MOST_NAMED = 8 };

typedef struct DialectCount {
    const char *name; /* of one of its ops */
    int length;
    long long count;
} DialectCount;

int tally_add(Tally *tally, const OpName *name) {
    DialectCount *dialects = BUFFER_ITEMS(&tally->dialects, DialectCount);
    size_t count = BUFFER_COUNT(&tally->dialects, DialectCount);
    size_t length = strcspn(name->text, ".");
    for (size_t i = 0; i < count; i++) {
        if (i + 1 == MOST_COUNTED || ((size_t)dialects[i].length == length &&
                                      !memcmp(dialects[i].name, name->text, length))) {
            dialects[i].count++;
            return IRDB_OK;
        }
    }
    BUFFER_PUSH(&tally->dialects, DialectCount, name->text, (int)length, 1);
    return buffer_status(&tally->dialects);
}

static int compare_counts(const void *first, const void *second) {
    const DialectCount *left = first;
    const DialectCount *right = second;
    return left->count != right->count ? compare_integers(right->count, left->count)
                                       : strcmp(left->name, right->name);
}

int tally_warn(Tally *tally, Diagnostics *diagnostics) {
    size_t count = BUFFER_COUNT(&tally->dialects, DialectCount);
    if (!count)
        return IRDB_OK;
    buffer_sort(&tally->dialects, sizeof(DialectCount), compare_counts);
    Buffer list = {0};
    long long total = 0;
    for (size_t i = 0; i < count; i++) {
        const DialectCount *dialect = &BUFFER_ITEMS(&tally->dialects, DialectCount)[i];
        total += dialect->count;
        if (i < MOST_NAMED)
            buffer_printf(&list, "%s%lld %.*s", i ? ", " : "", dialect->count, dialect->length,
                          dialect->name);
    }
    buffer_puts(&list, count > MOST_NAMED ? ", and others" : "");
    diagnose(diagnostics, IRDB_WARNING, NOWHERE,
             "%lld %s held as written (%s): some types are unknown, there is no generic form, and "
             "such an op may have any effect",
             total, total == 1 ? "op is" : "ops are", buffer_text(&list));
    if (tally->refusal.length)
        diagnose(diagnostics, IRDB_NOTE, NOWHERE, "%s", tally->refusal.data);
    diagnose(diagnostics, IRDB_NOTE, NOWHERE,
             "to read them exactly, give their .td files to `irdb dialect add`, name an opt tool "
             "that knows them with --opt, or print the IR with --mlir-print-op-generic");
    int status = buffer_status(&list);
    buffer_free(&list);
    return status;
}

void tally_free(Tally *tally) {
    buffer_free(&tally->dialects);
    buffer_free(&tally->refusal);
}
