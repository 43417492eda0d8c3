/* Imports an MLIR file into a temporary database, and counts the ops of one dialect. */
#include <irdb.h>
#include <stdio.h>
#include <string.h>

static void print_diagnostic(void *context, const irdb_diagnostic *diagnostic) {
    (void)context;
    if (diagnostic->file)
        fprintf(stderr, "%s:%d:%d: ", diagnostic->file, diagnostic->line, diagnostic->column);
    fprintf(stderr, "%s\n", diagnostic->message);
}

static int print_row(void *context, int columns, const char *const *names,
                     const irdb_value *values) {
    (void)context;
    (void)columns;
    (void)names;
    return values && printf("%lld %s\n", (long long)values[1].integer, values[0].bytes) < 0;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: histogram FILE DIALECT\n", stderr);
        return 2;
    }
    const char *file = argv[1];
    irdb_parameter parameters[] = {
        {"dialect", {IRDB_TEXT, .bytes = argv[2], .length = strlen(argv[2])}},
        {0},
    };
    irdb *db = NULL;
    int status = irdb_open(NULL, 0, print_diagnostic, NULL, &db);
    if (status == IRDB_OK)
        status = irdb_import(db, &file, 1, 0);
    if (status == IRDB_OK)
        status = irdb_sql(
            db, "SELECT name, count(*) FROM ops WHERE name GLOB :dialect || '.*' GROUP BY name",
            parameters, 0, print_row, NULL);
    irdb_close(db);
    return status != IRDB_OK;
}
