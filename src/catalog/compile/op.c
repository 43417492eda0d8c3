/* Making an OpDef from the lines of an op's entries. */
#include "catalog/private.h"

#include "base/suggest.h"

/* Of forms that are like other forms. */
enum { DEEPEST_LIKENESS = 8, MOST_LINES = 500 };

Dialect *take_qualified(Cursor *cursor, DialectDef *own, const char *stops, const char **name) {
    const char *whole = *name = take_name(cursor, stops, "a name");
    const char *dot = strchr(whole, '.');
    if (!dot)
        return (Dialect *)own;
    DialectDef *dialect = find_dialect(cursor->context, whole, strlen(whole));
    if (!dialect)
        fail_cursor(cursor, strlen(whole), "unknown dialect '%.*s'", (int)(dot - whole), whole);
    *name = dot + 1;
    return (Dialect *)dialect;
}

const char *nearest_key(const Map *map, const char *name) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].key)
            suggestion_consider(&suggestion, map->entries[i].key);
    }
    return suggestion.best;
}

typedef struct Gathering {
    Context *context;
    DefLine *lines; /* NULL to count them only */
    int count;
    int added_likes; /* how many added `like` lines lead to the form that is being gathered */
} Gathering;

static void gather_lines(Gathering *gathering, Dialect *dialect, const Mention *mention, int depth);

static void gather_forms(Gathering *gathering, Dialect *dialect, const DefLine *like, int depth) {
    Cursor cursor = cursor_on(gathering->context, like);
    do {
        const char *name;
        Dialect *owner = take_qualified(&cursor, &dialect->def, " ", &name);
        const Mention *form = map_get(&owner->forms, name, strlen(name));
        if (!form)
            fail_unknown(&cursor, "form", name, nearest_key(&owner->forms, name));
        if (depth == DEEPEST_LIKENESS || gathering->count > MOST_LINES)
            fail_cursor(&cursor, strlen(name), "forms are like one another without end");
        gathering->count++;
        if (gathering->lines)
            gathering->lines[gathering->count - 1] = *like;
        gathering->added_likes += !is_built_in(like);
        gather_lines(gathering, owner, form, depth + 1);
        gathering->added_likes -= !is_built_in(like);
    } while (has_more(&cursor));
}

/* A built-in form's line counts as added where an added line names the form: it gets no C. */
static DefLine as_gathered(const Gathering *gathering, DefLine line) {
    if (gathering->added_likes)
        line.place.file =
            intern_string(gathering->context, line.place.file, strlen(line.place.file));
    return line;
}

/* Puts the lines of each form after the `like` that names it. */
static void gather_lines(Gathering *gathering, Dialect *dialect, const Mention *mention,
                         int depth) {
    for (; mention; mention = mention->again) {
        for (int i = 0; i < mention->entry->line_count; i++) {
            const DefLine *line = &mention->entry->lines[i];
            if (!strcmp(line->key, "like"))
                gather_forms(gathering, dialect, line, depth);
            else if (gathering->lines)
                gathering->lines[gathering->count++] = as_gathered(gathering, *line);
            else
                gathering->count++;
        }
    }
}

typedef struct OpWork {
    Context *context;
    Dialect *dialect;
    const Mention *mention;
    OpLines all;
    OpDef *def;
} OpWork;

static void compile_lines(void *argument) {
    static const OpHooks NO_HOOKS = {.finish = NULL};
    OpWork *work = argument;
    Context *context = work->context;
    const Mention *mention = work->mention;
    OpLines all = work->all;
    OpDef *def = work->def = NEW(context, &context->arena, OpDef, 1);
    const DefLine *summary = find_line(all.lines, all.count, "summary");
    const DefLine *hooks = find_line(all.lines, all.count, "hooks");
    const DefLine *fields = find_line(all.lines, all.count, "fields");
    const DefLine *format = find_line(all.lines, all.count, "format");
    *def = (OpDef){.name = mention->name,
                   .dialect = &work->dialect->def,
                   .summary = summary ? summary->value : "",
                   .lines = all.lines,
                   .line_count = all.count,
                   .is_partial = !mention->is_whole,
                   .hooks = &NO_HOOKS,
                   .segments = -1,
                   .result_segments = -1};
    if (hooks) {
        Cursor cursor = cursor_on(context, hooks);
        def->hooks = take_hooks(&cursor, def);
    }
    compile_traits(context, def);
    if (fields)
        compile_fields(context, def, fields);
    compile_roles(context, def);
    if (format)
        compile_format(context, def, format);
    compile_checks(context, def);
}

/* Gives false if a built-in line did not fit the added ones, and has given way. */
static bool try_layers(OpWork *work) {
    Context *context = work->context;
    Capture errors = {0};
    capture_begin(context->diagnostics, &errors);
    int status = compile_nested(context, work->mention->entry, compile_lines, work);
    status = capture_end(context->diagnostics, &errors, status);
    const irdb_diagnostic *first =
        errors.items.length ? BUFFER_ITEMS(&errors.items, irdb_diagnostic) : NULL;
    DefLine *line = status == IRDB_ERROR && first ? built_in_line_at(&work->all, first) : NULL;
    capture_close(context->diagnostics, &errors, !line);
    if (line)
        give_way(context, line);
    else
        require(context, status);
    return !line;
}

const OpDef *compile_op(Context *context, Dialect *dialect, const Mention *mention) {
    Gathering counted = {.context = context};
    gather_lines(&counted, dialect, mention, 0);
    Gathering all = {.context = context,
                     .lines = NEW(context, &context->arena, DefLine, counted.count)};
    gather_lines(&all, dialect, mention, 0);
    OpWork work = {context, dialect, mention, {all.lines, all.count}, NULL};
    if (dialect->added.length) {
        settle_layers(context, &work.all, mention);
        while (!try_layers(&work))
            continue;
    } else {
        compile_lines(&work);
    }
    return work.def;
}

typedef struct TransformOp {
    Context *context;
    OpName *name;
    const char *fields;
} TransformOp;

static void describe_transform_op(void *argument) {
    const TransformOp *op = argument;
    DefLine lines[] = {{.key = "fields", .value = op->fields},
                       {.key = "format",
                        .value = "$operands attr-dict (`:` functional-type(operands, results))!"}};
    Entry entry = {.lines = lines, .line_count = COUNT_OF(lines)};
    Dialect *dialect = (Dialect *)find_dialect(op->context, "transform", strlen("transform"));
    OpDef *def =
        (OpDef *)compile_op(op->context, dialect,
                            &(Mention){.name = op->name->text, .entry = &entry, .is_whole = true});
    def->is_from_op_file = true;
    op->name->def = def;
}

int catalog_declare_transform_op(Context *context, const char *name,
                                 const char *const *result_types, int result_count) {
    TransformOp op = {.context = context};
    TRY(op_name_intern(context, name, strlen(name), &op.name));
    if (has_format(op.name) && is_built_in(op.name->def->lines))
        return IRDB_OK;
    if (result_count >= MOST_VARIABLES)
        return FAIL(context->diagnostics, NOWHERE, "'%s' has more than the limit of %d results",
                    name, MOST_VARIABLES - 1);
    op.fields = "%operands* ->";
    for (int i = 0; i < result_count && op.fields; i++) {
        size_t length = strlen(result_types[i]);
        bool is_list = length && result_types[i][length - 1] == '*';
        op.fields = arena_printf(&context->arena, "%s %%result%d%s:%.*s", op.fields, i,
                                 is_list ? "*" : "", (int)(length - is_list), result_types[i]);
    }
    return op.fields ? context_guard(context, describe_transform_op, &op) : IRDB_NOMEM;
}
