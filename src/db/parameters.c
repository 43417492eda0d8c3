#include "db/parameters.h"

static const char *without_sigil(const char *name) {
    return name + (*name && strchr(":@$?", *name));
}

const irdb_parameter *parameter_find(const irdb_parameter *parameters, const char *name) {
    const irdb_parameter *found = NULL;
    for (; parameters && parameters->name; parameters++)
        if (!strcmp(without_sigil(parameters->name), without_sigil(name)))
            found = parameters;
    return found;
}

static int bind_value(sqlite3_stmt *statement, int index, const irdb_value *value) {
    const char *bytes = value->bytes ? value->bytes : "";
    switch (value->type) {
    case IRDB_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case IRDB_REAL:
        return sqlite3_bind_double(statement, index, value->real);
    case IRDB_TEXT:
        return sqlite3_bind_text64(statement, index, bytes, value->length, SQLITE_STATIC,
                                   SQLITE_UTF8);
    case IRDB_BLOB:
        return sqlite3_bind_blob64(statement, index, bytes, value->length, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, index);
    }
}

int parameters_bind(Db *db, sqlite3_stmt *statement, const irdb_parameter *parameters,
                    const Source *source, const char *text) {
    Place start = {source->name, 1, 1};
    for (int i = 1; i <= sqlite3_bind_parameter_count(statement); i++) {
        char number[sizeof "?2147483647"];
        sqlite3_snprintf(sizeof number, number, "?%d", i);
        const char *written = sqlite3_bind_parameter_name(statement, i);
        const char *name = written ? written : number;
        const irdb_parameter *parameter = parameter_find(parameters, name);
        if (!parameter) {
            const char *at = strstr(text, written ? written : "?");
            return FAIL(db->diagnostics, place_within(start, source->text, at ? at : text),
                        "the parameter %s has no value; give it one with -p %s=VALUE", name,
                        without_sigil(name));
        }
        int code = bind_value(statement, i, &parameter->value);
        if (code != SQLITE_OK)
            return db_fail(db, code, place_within(start, source->text, text));
    }
    return IRDB_OK;
}
