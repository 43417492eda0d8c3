/* Remembering what the tool has answered, for a caller that asks the same again and again. */
#include "bridge/tool/tool.h"

enum { PARTS = 3 };

typedef struct Answer {
    const char *input_path;
    struct {
        const char *name, *text;
        size_t length;
    } parts[PARTS];
} Answer;

static Source *part_of(ToolRun *run, int part) {
    return (Source *[PARTS]){&run->output, &run->printed, &run->said}[part];
}

static int64_t key_of(const ToolRun *run) {
    uint64_t hash = hash_bytes(run->input, run->input_length);
    for (const char *const *flag = run->flags; flag && *flag; flag++)
        hash = hash_combine(hash, hash_bytes(*flag, strlen(*flag)));
    return (int64_t)(hash | 1);
}

static int remember(ToolAnswers *answers, ToolRun *run) {
    Answer *answer = ARENA_NEW(&answers->arena, Answer);
    if (!answer || !(answer->input_path = arena_string(&answers->arena, run->input_path)))
        return IRDB_NOMEM;
    for (int i = 0; i < PARTS; i++) {
        const Source *source = part_of(run, i);
        answer->parts[i].name = arena_string(&answers->arena, source->name);
        answer->parts[i].text = arena_text(&answers->arena, source->text, source->length);
        answer->parts[i].length = source->length;
        if (!answer->parts[i].name || !answer->parts[i].text)
            return IRDB_NOMEM;
    }
    return idmap_put(&answers->by_question, key_of(run), answer);
}

int tool_ask(OptTool *tool, ToolRun *run) {
    const Answer *answer =
        tool->answers ? idmap_get(&tool->answers->by_question, key_of(run)) : NULL;
    if (!answer) {
        TRY(tool_run(tool, run));
        return tool->answers && !run->exit_status ? remember(tool->answers, run) : IRDB_OK;
    }
    run->input_path = answer->input_path;
    for (int i = 0; i < PARTS; i++)
        TRY(source_from_text(part_of(run, i), tool->db->diagnostics, answer->parts[i].name,
                             answer->parts[i].text, answer->parts[i].length));
    return IRDB_OK;
}

void tool_answers_free(ToolAnswers *answers) {
    idmap_free(&answers->by_question);
    arena_free(&answers->arena);
}
