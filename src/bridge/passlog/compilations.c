/* Telling the compilations in one log apart. Nothing marks where one ends, and a pipeline may well
 * repeat its passes. So a new one begins where the passes start over and the IR does not follow
 * from what came before: it has other symbols, or is back in the dialects that it began in. */
#include "bridge/passlog/log.h"

/* How many passes must come again for the pipeline to have started over. */
enum { OPENING = 3 };

enum { FIRST, PREVIOUS, NEXT, COMPARED };

static bool starts_over(const Dump *first, const Dump *dump, const Dump *end) {
    int count = first->is_top ? OPENING : 1; /* threads shuffle the dumps of functions */
    for (int i = 0; i < count && first + i < dump && dump + i < end; i++) {
        if (i && !first[i].is_top)
            break;
        if (strcmp(first[i].text, dump[i].text) != 0 || first[i].is_after != dump[i].is_after ||
            first[i].is_top != dump[i].is_top)
            return false;
    }
    return true;
}

/* How many keys of `map` are in `with` and not in `without`, either of which may be NULL. */
static size_t count_keys(const IdMap *map, const IdMap *with, const IdMap *without) {
    size_t count = 0;
    for (size_t i = 0; i < map->capacity; i++) {
        int64_t key = map->entries[i].key;
        count +=
            key && (!with || idmap_get_id(with, key)) && (!without || !idmap_get_id(without, key));
    }
    return count;
}

static size_t distance(const IdMap *a, const IdMap *b) {
    return count_keys(a, NULL, b) + count_keys(b, NULL, a);
}

static bool is_other_program(const Vocabulary words[COMPARED], bool is_top) {
    const Vocabulary *next = &words[NEXT];
    const Vocabulary *previous = &words[PREVIOUS];
    size_t shared = count_keys(&next->symbols, &previous->symbols, NULL);
    if (next->symbols.count && previous->symbols.count && !shared)
        return true;
    bool has_come_back = count_keys(&next->ops, &words[FIRST].ops, &previous->ops) ||
                         count_keys(&next->symbols, &words[FIRST].symbols, &previous->symbols);
    if (!is_top)
        return has_come_back && 2 * count_keys(&next->ops, NULL, &previous->ops) > next->ops.count;
    /* Two programs may well call the same library. */
    bool has_other_symbols = count_keys(&next->symbols, NULL, &previous->symbols) &&
                             count_keys(&previous->symbols, NULL, &next->symbols);
    return (has_come_back || has_other_symbols) &&
           distance(&next->ops, &words[FIRST].ops) < distance(&next->ops, &previous->ops);
}

static int compare(Log *log, const Dump *dumps[COMPARED], bool *is_other) {
    Vocabulary words[COMPARED] = {0};
    int status = IRDB_OK;
    for (int i = 0; i < COMPARED && status == IRDB_OK; i++) {
        status = log_load(log, dumps[i]);
        if (status == IRDB_OK)
            status = vocabulary_read(&log->text, &words[i]);
    }
    *is_other = is_other_program(words, dumps[NEXT]->is_top || dumps[NEXT]->is_whole_module);
    for (int i = 0; i < COMPARED; i++)
        vocabulary_free(&words[i]);
    return status;
}

int compilation_end(Log *log, Dump *first, Dump **end) {
    Dump *last = BUFFER_ITEMS(&log->dumps.list, Dump) + BUFFER_COUNT(&log->dumps.list, Dump);
    const Dump *previous = NULL; /* the latest dump of everything */
    for (*end = first; *end < last; ++*end) {
        const Dump *dump = *end;
        bool is_other = false;
        if (previous && !dump->fault && (dump->is_top || previous == dump - 1) &&
            starts_over(first, dump, last))
            TRY(compare(log, (const Dump *[]){first, previous, dump}, &is_other));
        if (is_other)
            break;
        if ((dump->is_top || dump->is_whole_module) && !dump->fault)
            previous = dump;
    }
    return IRDB_OK;
}
