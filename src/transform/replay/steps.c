/* Passes and SQL, spelt as transform ops. */
#include "transform/replay/private.h"

#include "model/text.h"
#include "sql/transform/replay/replay.sql.h"
#include "transform/opfile/sql_text.h"

#include <ctype.h>
#include <stdlib.h>

/* ---- Passes ---- */

/* The end of one `key=value` of a pass's options. */
static const char *skip_option(const char *text, const char *end) {
    char quote = '\0';
    for (int depth = 0; text < end && (quote || depth || !is_space(*text)); text++) {
        if (quote ? *text == quote : *text == '"' || *text == '\'')
            quote = (char)(quote ? '\0' : *text);
        depth += quote ? 0 : (*text == '{') - (*text == '}');
    }
    return text;
}

static void put_options(const char *text, const char *end, Buffer *out) {
    buffer_puts(out, " with options = {");
    for (const char *separator = ""; (text += strspn(text, " \t\r\n")) < end; separator = ", ") {
        const char *after = skip_option(text, end);
        const char *equals = memchr(text, '=', (size_t)(after - text));
        buffer_puts(out, separator);
        put_string_literal(out, text, (size_t)((equals ? equals : after) - text));
        buffer_puts(out, " = ");
        if (equals)
            put_string_literal(out, equals + 1, (size_t)(after - equals - 1));
        else
            buffer_puts(out, "true");
        text = after;
    }
    buffer_putc(out, '}');
}

/* Before MLIR 21 the options are one string. An engine is a program's name and its version. */
static bool takes_option_string(const char *engine) {
    const char *version = strrchr(engine, ' ');
    long major = version ? strtol(version, NULL, 10) : 0;
    return major > 0 && major < 21;
}

/* The op in custom syntax, as in Op.typed. `options` is at their brace, if there are any. */
static void put_pass(const char *engine, const char *name, const char *options, Buffer *out) {
    const char *end = *options == '{' ? strrchr(options, '}') : NULL;
    buffer_puts(out, "transform.apply_registered_pass ");
    put_string_literal(out, name, (size_t)(options - name));
    if (end && !takes_option_string(engine))
        put_options(options + 1, end, out);
    buffer_puts(out, " to " TYPED_USE "0");
    if (end && takes_option_string(engine)) {
        buffer_puts(out, " {options = ");
        put_string_literal(out, options + 1, (size_t)(end - options - 1));
        buffer_putc(out, '}');
    }
    buffer_puts(out, " : (" ANY_OP ") -> " ANY_OP);
}

/* A matcher for the ops that `root(outer(inner(` picks: those that are nested in just that way. */
static void put_matcher(int64_t step, const char *anchors, const char *end, Buffer *out) {
    buffer_printf(out,
                  "transform.named_sequence @anchor_of_step_%lld(%%0: " ANY_OP
                  " {transform.readonly}) -> " ANY_OP " {\n",
                  (long long)step);
    int level = 0;
    for (; end > anchors; level++) {
        const char *outer = find_last(anchors, end - 1, '(');
        const char *name = outer ? outer + 1 : anchors;
        buffer_printf(out, "transform.match.operation_name %%%d [", level);
        put_string_literal(out, name, (size_t)(end - 1 - name));
        buffer_printf(out, "]\n%%%d = transform.get_parent_op %%%d %s\n", level + 1, level,
                      outer ? "" : "{allow_empty_results}");
        end = name;
    }
    buffer_printf(
        out, "transform.match.operation_empty %%%d\ntransform.yield %%0 : " ANY_OP "\n}\n", level);
}

static bool has_several_passes(const char *pipeline) {
    int depth = 0;
    for (; *pipeline && (*pipeline != ',' || depth > 0); pipeline++)
        depth += (*pipeline == '{') - (*pipeline == '}');
    return *pipeline == ',';
}

int spell_pass(Replay *replay, int64_t step, const char *engine, const char *pipeline, Buffer *ops,
               Buffer *symbols, bool *is_on_root) {
    const char *name_end = pipeline + strcspn(pipeline, "{)");
    const char *last_anchor = find_last(pipeline, name_end, '(');
    const char *name = last_anchor ? last_anchor + 1 : pipeline;
    if (memmem(pipeline, (size_t)(name - pipeline), "(any(", strlen("(any(")))
        return FAIL(replay->ir->diagnostics, NOWHERE,
                    "no script can replay step %lld: its pass is nested in `any`", (long long)step);
    if (has_several_passes(pipeline))
        return FAIL(replay->ir->diagnostics, NOWHERE,
                    "no script can replay step %lld: it ran several passes", (long long)step);
    *is_on_root = last_anchor == memchr(pipeline, '(', (size_t)(name - pipeline));
    if (!*is_on_root) {
        put_matcher(step, pipeline, name, symbols);
        buffer_printf(ops,
                      "%%anchors = transform.collect_matching @anchor_of_step_%lld in %%root\n",
                      (long long)step);
    }
    Buffer typed = {0};
    put_pass(engine, name, name_end, &typed);
    buffer_printf(ops, "\"transform.apply_registered_pass\"(%s) {" TYPED_ATTRIBUTE " = ",
                  *is_on_root ? "%root" : "%anchors");
    put_string_literal(ops, buffer_text(&typed), typed.length);
    buffer_puts(ops, "} : (" ANY_OP ") -> " ANY_OP);
    int status = buffer_status(&typed);
    buffer_free(&typed);
    return status;
}

/* ---- SQL ---- */

static bool continues_table_name(char next) {
    return isalnum((unsigned char)next) || next == '_' || next == '$' || next == '#';
}

static bool mentions_handle(const char *sql, const char *name) {
    for (const char *at = sql; (at = strpbrk(at, "hH")) != NULL; at++)
        if (at[1] == '_' && (at == sql || !continues_table_name(at[-1])) &&
            !strncasecmp(at + 2, name, strlen(name)) && !continues_table_name(at[2 + strlen(name)]))
            return true;
    return false;
}

/* The handles that it read as h_NAME become operands that go by those names. */
void spell_sql(const Replay *replay, const char *sql, Buffer *ops) {
    Buffer tables = {0};
    buffer_puts(ops, "transform.sql.exec ");
    put_string_literal(ops, sql, strlen(sql));
    for (size_t i = 0; i < BUFFER_COUNT(&replay->bindings, Binding); i++) {
        const Binding *binding = BUFFER_ITEMS(&replay->bindings, Binding) + i;
        for (int j = 0; j < binding->group_size; j++) {
            const char *name = binding->group[j]->name;
            if (!mentions_handle(sql, name))
                continue;
            buffer_printf(ops, "%s%%%s", tables.length ? ", " : " (", name);
            buffer_printf(&tables, "%s\"h_%s\"", tables.length ? ", " : "", name);
        }
    }
    if (tables.length)
        buffer_printf(ops, ") {tables = [%s]}", buffer_text(&tables));
    ops->failed |= tables.failed;
    buffer_free(&tables);
}

static bool mentions_table(const char *sql, const char *name) {
    for (const char *end = sql; *sql; sql = end) {
        end = sql_skip_token(sql);
        size_t quotes = strchr("\"`[", *sql) != NULL;
        if ((size_t)(end - sql) == strlen(name) + 2 * quotes &&
            !strncasecmp(sql + quotes, name, strlen(name)))
            return true;
    }
    return false;
}

int replay_find_temp_table(Ir *ir, const char *sql, Buffer *name) {
    Query query = db_query(&ir->db, &SQL_TEMP_TABLES, NO_ARGS);
    while (!name->length && query_next(&query))
        if (mentions_table(sql, query_text(&query, 0)))
            buffer_puts(name, query_text(&query, 0));
    TRY(query_end(&query));
    return buffer_status(name);
}

int replay_note_temp_table(Ir *ir, int64_t step, const Buffer *name) {
    return name->length ? db_run(&ir->db, &SQL_NOTE_TEMP_TABLE, ARGS(step, buffer_text(name)))
                        : IRDB_OK;
}

/* ---- Symbols ---- */

static bool is_defined_in(const Op *module, const char *reference, size_t length, Buffer *scratch) {
    for (const Op *symbol = op_body(module)->first; symbol; symbol = symbol->next) {
        const char *name = op_symbol_name(symbol);
        buffer_truncate(scratch, 0);
        put_symbol_name(scratch, name ? name : "", name ? strlen(name) : 0);
        if (scratch->length == length && !memcmp(buffer_text(scratch), reference, length))
            return true;
    }
    return false;
}

void rename_symbols(const char *text, const Op *module, const char *suffix, Buffer *out) {
    Buffer scratch = {0};
    static const char TYPED[] = TYPED_ATTRIBUTE " = \"";
    for (const char *typed_end = text; *text;) {
        if (starts_with(text, TYPED) && skip_string(text + strlen(TYPED) - 1))
            typed_end = skip_string(text + strlen(TYPED) - 1);
        bool is_reference = *text == '@';
        bool is_quoted = text >= typed_end && text[is_reference] == '"';
        const char *end = is_quoted ? skip_string(text + is_reference) : text + 1;
        end = end ? end : text + strlen(text);
        while (is_reference && !is_quoted && continues_suffix(*end))
            end++;
        bool renames = is_reference && is_defined_in(module, text, (size_t)(end - text), &scratch);
        buffer_append(out, text, (size_t)(end - text) - (renames && is_quoted));
        buffer_puts(out, renames ? suffix : "");
        buffer_puts(out, renames && is_quoted ? "\"" : "");
        text = end;
    }
    out->failed |= scratch.failed;
    buffer_free(&scratch);
}
