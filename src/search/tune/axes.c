/* What there is to choose: the values that the user lists, and the options of the knobs. */
#include "search/tune/private.h"

#include "base/limits.h"
#include "transform/script/knobs.h"

static const Axis *find_axis(const Tuner *tuner, const char *name) {
    for (size_t i = 0; i < axis_count(tuner); i++)
        if (!strcmp(axis_at(tuner, i)->name, name))
            return axis_at(tuner, i);
    return NULL;
}

static int add_axis(Tuner *tuner, const char *name, const AxisValue *values, int count) {
    if (!arena_keep(&tuner->arena, &name))
        return IRDB_NOMEM;
    BUFFER_PUSH(&tuner->axes, Axis, name, values, count);
    return buffer_status(&tuner->axes);
}

/* ---- Listed values ---- */

/* The first comma outside brackets and quotes, or else the end. */
static const char *end_of_value(const char *text) {
    bool is_quoted = false;
    for (int depth = 0; *text && (*text != ',' || depth > 0 || is_quoted); text++) {
        if (text[1] && (is_quoted ? *text == '\\' : text[1] == '>' && *text == '-'))
            text++;
        else if (*text == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted && strchr("([{<", *text))
            depth++;
        else if (!is_quoted && strchr(")]}>", *text) && text[1] != '=')
            depth--;
    }
    return text;
}

static char *trimmed(Arena *arena, const char *start, const char *end) {
    static const char SPACES[] = " \t\r\n";
    start += strspn(start, SPACES);
    while (end > start && strchr(SPACES, end[-1]))
        end--;
    return arena_text(arena, start, (size_t)(end - start));
}

static int add_listed(Tuner *tuner, const irdb_tuning_param *param) {
    Diagnostics *diagnostics = tuner->ir->diagnostics;
    const char *name = param->name + (*param->name == '%');
    const char *list = param->values ? param->values : "";
    if (find_axis(tuner, name))
        return FAIL_WITH(IRDB_MISUSE, diagnostics, NOWHERE,
                         "the param '%s' is given twice; list its values with commas", name);
    AxisValue *values = ARENA_ARRAY(&tuner->arena, AxisValue, strlen(list) / 2 + 1);
    int count = 0;
    for (const char *next = list, *end = NULL; !end || *end; next = end + 1) {
        end = end_of_value(next);
        const char *text = trimmed(&tuner->arena, next, end);
        if (!values || !text)
            return IRDB_NOMEM;
        if (!*text)
            return FAIL_WITH(IRDB_MISUSE, diagnostics, NOWHERE,
                             "the param '%s' has an empty value, in '%s'", name, list);
        for (int i = 0; i < count; i++)
            if (!strcmp(values[i].text, text))
                return FAIL_WITH(IRDB_MISUSE, diagnostics, NOWHERE,
                                 "the param '%s' has the value %s twice", name, text);
        values[count++] = (AxisValue){text, text};
    }
    return add_axis(tuner, name, values, count);
}

/* ---- Knobs ---- */

static int add_knob(Tuner *tuner, Script *script, const Op *knob) {
    const char *name = knob_name(knob);
    const Attribute *options = NULL;
    if (knob_is_selected(knob) || find_axis(tuner, name))
        return IRDB_OK;
    TRY(knob_options(script, knob, &options));
    if (!options || !options->count)
        return FAIL(tuner->ir->diagnostics, knob->location.place,
                    "the knob \"%s\" does not list its options; give them with -p %s=V1,V2", name,
                    name);
    AxisValue *values = ARENA_ARRAY(&tuner->arena, AxisValue, options->count);
    IdMap seen = {0};
    int count = 0;
    int status = values ? IRDB_OK : IRDB_NOMEM;
    for (int i = 0; status == IRDB_OK && i < options->count; i++) {
        const Attribute *option = options->elements[i];
        if (idmap_get_id(&seen, address_key(option)))
            continue;
        bool is_number = option->kind == ATTRIBUTE_INTEGER || option->kind == ATTRIBUTE_FLOAT;
        size_t length = is_number ? strcspn(option->text, " ") : option->length;
        const char *label = arena_text(&tuner->arena, option->text, length);
        values[count++] = (AxisValue){option->text, label};
        status = label ? idmap_put_id(&seen, address_key(option), 1) : IRDB_NOMEM;
    }
    idmap_free(&seen);
    return status == IRDB_OK ? add_axis(tuner, name, values, count) : status;
}

static int add_knobs(Tuner *tuner, Script *script, Op *entry) {
    Buffer knobs = {0};
    int status = knobs_list(script, entry, &knobs);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&knobs, Op *); i++)
        status = add_knob(tuner, script, BUFFER_ITEMS(&knobs, Op *)[i]);
    buffer_free(&knobs);
    return status;
}

/* ---- The script ---- */

int axes_read_script(Tuner *tuner, const int *choices, Script *script, Op **entry) {
    *script = (Script){.transformer = tuner->transformer};
    GivenParam *params = ARENA_ARRAY(&script->arena, GivenParam, axis_count(tuner) + 1);
    if (!params)
        return IRDB_NOMEM;
    for (size_t i = 0; i < axis_count(tuner); i++) {
        const Axis *axis = axis_at(tuner, i);
        params[i] = (GivenParam){axis->name, axis->values[choices[i]].text};
    }
    Application application = tuner->application;
    application.params = params;
    application.param_count = axis_count(tuner);
    return transform_read(script, &application, entry);
}

/* Reads the script with the Nth value of each listed param, so that a bad one is found at once. */
static int try_values(Tuner *tuner, int number, bool adds_knobs) {
    int *choices = ARENA_ARRAY(&tuner->arena, int, axis_count(tuner) + 1);
    if (!choices)
        return IRDB_NOMEM;
    for (size_t i = 0; i < axis_count(tuner); i++)
        choices[i] = number % axis_at(tuner, i)->count;
    Script script;
    Op *entry = NULL;
    int status = axes_read_script(tuner, choices, &script, &entry);
    if (status == IRDB_OK && adds_knobs)
        status = add_knobs(tuner, &script, entry);
    script_free(&script);
    return status;
}

int axes_find(Tuner *tuner) {
    int longest = 1;
    for (const irdb_tuning_param *param = tuner->tuning->params; param && param->name; param++) {
        TRY(add_listed(tuner, param));
        int count = axis_at(tuner, axis_count(tuner) - 1)->count;
        longest = count > longest ? count : longest;
    }
    for (int number = 0; number < longest; number++)
        TRY(try_values(tuner, number, number == longest - 1));
    if (axis_count(tuner))
        return IRDB_OK;
    return FAIL(tuner->ir->diagnostics, NOWHERE,
                "there is nothing to tune: '%s' has no transform.tune.knob that is still open, and "
                "there is no -p NAME=V1,V2",
                tuner->application.name);
}

int64_t axes_size(const Tuner *tuner) {
    int64_t size = 1;
    for (size_t i = 0; i < axis_count(tuner) && size <= LIMIT_VARIANTS; i++)
        size *= axis_at(tuner, i)->count;
    return size;
}
