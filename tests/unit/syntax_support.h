/* Parsing and printing for the tests of src/syntax. */
#ifndef TESTS_SYNTAX_SUPPORT_H
#define TESTS_SYNTAX_SUPPORT_H

#include "syntax/parse/parse.h"
#include "syntax/print/print.h"
#include "test.h"

typedef struct Bench {
    Diagnostics diagnostics;
    Context *context;
    Arena arena;
    Source source;
    Parsed parsed;
    Buffer errors; /* each as `line:column: message` and a newline */
    Buffer out;
} Bench;

void bench_open(Bench *bench);
void bench_close(Bench *bench);
/* Forgets the last text and its errors. The options may be NULL. */
int bench_parse(Bench *bench, const char *text, const ParseOptions *options);
const char *bench_print(Bench *bench, Op *op, PrintOptions options);
/* The ops in the text's module, printed with no indentation at the top; or else the errors. */
const char *bench_reprint(Bench *bench, const char *text, bool generic);

/* An input, and what should come of it. */
typedef struct Example {
    const char *input, *expected;
} Example;

#endif
