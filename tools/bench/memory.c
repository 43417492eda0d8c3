/* How a connection's memory grows over many mixed calls.
 *
 *     cc -O2 -Isrc tools/bench/memory.c build/libirdb.a -lsqlite3 -lm -pthread -o build/memory
 *     build/memory NEW.db [CALLS]
 *
 * It prints the peak resident memory after each tenth of the calls, and fails if the last is more
 * than 1.5 times the first. Each round brings in names, types and constants that are new. */
#include "irdb.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { CALLS_IN_ROUND = 20, FUNCTIONS = 4, TEXT_SIZE = 8192 };

static void print_error(void *context, const irdb_diagnostic *diagnostic) {
    const bool *is_expected = context;
    if (diagnostic->severity == IRDB_FAILURE && !*is_expected)
        fprintf(stderr, "error: %s\n", diagnostic->message);
}

static int discard(void *context, const char *bytes, size_t length) {
    (void)context, (void)bytes, (void)length;
    return 0;
}

__attribute__((format(printf, 2, 3))) static const char *spell(char *text, const char *format,
                                                               ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, TEXT_SIZE, format, arguments);
    va_end(arguments);
    return text;
}

static int import(irdb *db, const char *name, int round) {
    char text[FUNCTIONS * TEXT_SIZE] = "";
    for (int n = round * FUNCTIONS + 1; n <= (round + 1) * FUNCTIONS; n++)
        spell(text + strlen(text),
              "func.func @f%d(%%m: memref<%dxi32>) {\n"
              "  %%zero = arith.constant 0 : index\n"
              "  %%one = arith.constant 1 : index\n"
              "  %%end = arith.constant 8 : index\n"
              "  %%k = arith.constant %d : i32\n"
              "  scf.for %%i = %%zero to %%end step %%one {\n"
              "    %%x = memref.load %%m[%%i] : memref<%dxi32>\n"
              "    %%y = arith.addi %%x, %%k {note = \"%01000d\"} : i32\n"
              "    memref.store %%y, %%m[%%i] : memref<%dxi32>\n"
              "  }\n"
              "  return\n"
              "}\n",
              n, n + 8, n, n + 8, n, n + 8);
    return irdb_import_text(db, name, text, strlen(text), 0);
}

static int apply(irdb *db, const char *script) {
    return irdb_apply_text(db, "script", script, strlen(script), 0);
}

static int query_past(irdb *db) {
    irdb *past = NULL;
    int status = irdb_open_at(db, "main^", &past);
    if (status == IRDB_OK)
        status = irdb_sql(past, "SELECT count(*) FROM units", NULL, 0, NULL, NULL);
    irdb_close(past);
    return status;
}

/* Makes call `number` of a round. */
static int call(irdb *db, int round, int number, bool *expects_error) {
    char text[TEXT_SIZE];
    *expects_error = number == 17 || number == 18;
    switch (number) {
    case 0:
        return import(db, spell(text, "k%d.mlir", round), round);
    case 1:
        return irdb_set_unit(db, spell(text, "k%d.mlir", round));
    case 2:
        return apply(db, "%loops = structured.match ops{[\"scf.for\"]} in %root");
    case 3:
        return irdb_handles(db, "loops", discard, NULL);
    case 4:
        return irdb_sql(db, "SELECT ir_describe(id) FROM h_loops", NULL, 0, NULL, NULL);
    case 5:
        return apply(db, spell(text, "annotate %%loops \"seen%d\"", round));
    case 6:
        return apply(db, "loop.unroll %loops {factor = 2}");
    case 7:
        return irdb_diff(db, "main^", NULL, 0, discard, NULL);
    case 8:
        return irdb_undo(db, discard, NULL);
    case 9:
        return irdb_redo(db, discard, NULL);
    case 10:
        return apply(db, "apply_cse to %root");
    case 11:
        return irdb_export(db, NULL, IRDB_EXPORT_LOCATIONS, discard, NULL);
    case 12:
        return irdb_blame(db, NULL, 0, discard, NULL);
    case 13:
        return irdb_sql(db, spell(text, "SELECT count(*) FROM operands WHERE op = %d", round), NULL,
                        0, NULL, NULL);
    case 14:
        return irdb_sql(
            db, spell(text, "SELECT ir_set_attr(max(op), 'round', '%d : i64') FROM loops", round),
            NULL, IRDB_SQL_WRITE, NULL, NULL);
    case 15:
        return irdb_log(db, 0, discard, NULL);
    case 16:
        return query_past(db);
    case 17:
        return apply(db, spell(text, "annotate %%missing%d \"x\"", round));
    case 18:
        return irdb_sql(db, spell(text, "SELECT column%d FROM ops", round), NULL, 0, NULL, NULL);
    default:
        return irdb_sql_print(db, "SELECT name, count(*) FROM ops GROUP BY name", NULL, 0,
                              IRDB_FORMAT_JSON, 0, discard, NULL);
    }
}

static long peak_memory(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) ? 0 : usage.ru_maxrss;
}

int main(int argc, char **argv) {
    long calls = argc > 2 ? strtol(argv[2], NULL, 10) : 10000;
    if (argc < 2 || calls < 10) {
        fputs("usage: memory NEW.db [CALLS]\n", stderr);
        return 2;
    }
    irdb *db = NULL;
    bool expects_error = false;
    bool is_well =
        irdb_open(argv[1], IRDB_OPEN_CREATE, print_error, &expects_error, &db) == IRDB_OK;
    long first = 0;
    for (int done = 0; is_well && done < calls; done++) {
        int status = call(db, done / CALLS_IN_ROUND, done % CALLS_IN_ROUND, &expects_error);
        is_well = status == (expects_error ? IRDB_ERROR : IRDB_OK);
        if ((done + 1) % (calls / 10) == 0) {
            first = first ? first : peak_memory();
            printf("%6d calls  %6ld KB  %.2f\n", done + 1, peak_memory(),
                   (double)peak_memory() / (double)first);
        }
    }
    irdb_close(db);
    return !is_well || 2 * peak_memory() > 3 * first;
}
