/* The formats in which rows are printed. */
#include "api/sql/sql.h"

#include "base/sheet.h"
#include "base/utf8.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { FLUSH_BYTES = 1 << 14, MOST_HELD_CELLS = 1 << 16 };

typedef struct irdb_formatter Printer;

/* What is done at the start of a result, for each row, and at its end. */
typedef struct Format {
    int (*begin)(Printer *printer, int count, const char *const *names);
    int (*row)(Printer *printer, int count, const char *const *names, const irdb_value *values);
    int (*end)(Printer *printer); /* may be NULL */
} Format;

struct irdb_formatter {
    irdb *db;
    irdb_format kind;
    const Format *format;
    TextOutput out;  /* but for a table, what is added to it is exact */
    Buffer spelling; /* of the value being printed */
    Sheet sheet;
    bool is_in_result;
    int64_t results, rows; /* how many have ended; `rows` is of the current result */
};

/* The fewest digits that read back as the same number, with a point or an exponent. */
static void put_real(Buffer *out, double real) {
    if (isinf(real)) {
        buffer_puts(out, real < 0 ? "-Inf" : "Inf");
        return;
    }
    char digits[sizeof "-1.2345678901234567e-308"];
    int precision = DBL_DIG;
    do
        snprintf(digits, sizeof digits, "%.*g", precision++, real);
    while (precision <= DBL_DECIMAL_DIG && strtod(digits, NULL) != real);
    char *comma = strchr(digits, ','); /* the program's locale may have one for a point */
    if (comma)
        *comma = '.';
    buffer_printf(out, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static bool is_number(const irdb_value *value) {
    return value->type == IRDB_INTEGER || (value->type == IRDB_REAL && isfinite(value->real));
}

/* The value as text, valid until the next call. NULL is empty, and a blob is in hexadecimal. */
static irdb_value spell(Printer *printer, const irdb_value *value) {
    if (value->type == IRDB_TEXT)
        return *value;
    Buffer *text = &printer->spelling;
    buffer_truncate(text, 0);
    if (value->type == IRDB_INTEGER)
        buffer_put_integer(text, value->integer);
    if (value->type == IRDB_REAL)
        put_real(text, value->real);
    for (size_t i = 0; value->type == IRDB_BLOB && i < value->length; i++)
        buffer_printf(text, "%02X", (unsigned char)value->bytes[i]);
    return (irdb_value){IRDB_TEXT, .bytes = buffer_text(text), .length = text->length};
}

/* ---- table ---- */

static int begin_table(Printer *printer, int count, const char *const *names) {
    if (printer->results)
        buffer_putc(&printer->out.pending, '\n');
    sheet_free(&printer->sheet);
    printer->sheet = (Sheet){.width = (size_t)count, .is_query = true, .room = printer->sheet.room};
    sheet_add_headings(&printer->sheet, names);
    return IRDB_OK;
}

static int end_table(Printer *printer) {
    return sheet_flush(&printer->sheet, &printer->out, "");
}

static int put_table_row(Printer *printer, int count, const char *const *names,
                         const irdb_value *values) {
    (void)names;
    for (int i = 0; i < count; i++) {
        irdb_value text = spell(printer, &values[i]);
        sheet_add_result(&printer->sheet, text.bytes, text.length, is_number(&values[i]));
    }
    TRY(buffer_status(&printer->sheet.cells));
    return sheet_cell_count(&printer->sheet) < MOST_HELD_CELLS ? IRDB_OK : end_table(printer);
}

/* ---- csv, tsv and excel ---- */

/* A spreadsheet may skip blanks before a formula's first sign, which may also be full-width. */
static bool could_be_formula(const char *text) {
    static const char *const SIGNS[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    const char *start = text + strspn(text, " \t\r\n");
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++)
        if (starts_with(start, SIGNS[i]))
            return true;
    return *text == '\t' || *text == '\r';
}

/* Empty text is quoted, which tells it from NULL. */
static void put_field(Printer *printer, const irdb_value *value, bool is_last) {
    static const char *const NEED_QUOTES[] = {[IRDB_FORMAT_CSV] = ",\"\r\n",
                                              [IRDB_FORMAT_TSV] = "\t\r\n",
                                              [IRDB_FORMAT_EXCEL] = ",;\t\"\r\n"};
    Buffer *out = &printer->out.pending;
    bool is_excel = printer->kind == IRDB_FORMAT_EXCEL;
    irdb_value text = spell(printer, value);
    bool is_quoted = strcspn(text.bytes, NEED_QUOTES[printer->kind]) < text.length ||
                     *text.bytes == '"' || (value->type == IRDB_TEXT && !text.length);
    if (is_quoted)
        buffer_putc(out, '"');
    if (is_excel && !is_number(value) && could_be_formula(text.bytes))
        buffer_putc(out, '\'');
    for (size_t i = 0; i < text.length; i++) {
        if (is_quoted && text.bytes[i] == '"')
            buffer_putc(out, '"');
        buffer_putc(out, text.bytes[i]);
    }
    if (is_quoted)
        buffer_putc(out, '"');
    if (is_last)
        buffer_puts(out, is_excel ? "\r\n" : "\n");
    else
        buffer_putc(out, printer->kind == IRDB_FORMAT_TSV ? '\t' : ',');
}

static int begin_records(Printer *printer, int count, const char *const *names) {
    /* Excel reads a file as UTF-8 only if it has a byte-order mark. */
    if (printer->kind == IRDB_FORMAT_EXCEL && !printer->results)
        buffer_puts(&printer->out.pending, "\xEF\xBB\xBF");
    for (int i = 0; i < count; i++)
        put_field(printer, &(irdb_value){IRDB_TEXT, .bytes = names[i], .length = strlen(names[i])},
                  i + 1 == count);
    return IRDB_OK;
}

static int put_record(Printer *printer, int count, const char *const *names,
                      const irdb_value *values) {
    (void)names;
    for (int i = 0; i < count; i++)
        put_field(printer, &values[i], i + 1 == count);
    return IRDB_OK;
}

/* ---- json and dot ---- */

/* Appends what goes between the quotes of a string. Bytes that are not UTF-8 become U+FFFD. */
static void put_escaped(Printer *printer, const char *text, size_t length) {
    Buffer *out = &printer->out.pending;
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        size_t size = utf8_decode(text + at, length - at, &character);
        if (!size)
            buffer_puts(out, "\xEF\xBF\xBD");
        else if (character == '"' || character == '\\' || character == '\n')
            buffer_printf(out, "\\%c", character == '\n' ? 'n' : text[at]);
        else if (character < ' ')
            buffer_printf(out, printer->kind == IRDB_FORMAT_JSON ? "\\u%04x" : "\\\\x%02X",
                          character);
        else
            buffer_append(out, text + at, size);
        at += size ? size : 1;
    }
}

static void put_string(Printer *printer, const irdb_value *value) {
    irdb_value text = spell(printer, value);
    buffer_putc(&printer->out.pending, '"');
    put_escaped(printer, text.bytes, text.length);
    buffer_putc(&printer->out.pending, '"');
}

static int begin_array(Printer *printer, int count, const char *const *names) {
    (void)count;
    (void)names;
    buffer_putc(&printer->out.pending, '[');
    return IRDB_OK;
}

/* Whether a column is called NAME:NUMBER. */
static bool is_name_taken(int count, const char *const *names, const char *name, int number) {
    char suffix[sizeof ":-2147483648"];
    snprintf(suffix, sizeof suffix, ":%d", number);
    for (int i = 0; i < count; i++)
        if (starts_with(names[i], name) && !strcmp(names[i] + strlen(name), suffix))
            return true;
    return false;
}

/* A repeated name becomes name:1, name:2, ..., as readers keep only one value for a key. */
static void put_key(Printer *printer, int count, const char *const *names, int column) {
    int repeats = 0;
    for (int i = 0; i < column; i++)
        if (!strcmp(names[i], names[column]))
            while (is_name_taken(count, names, names[column], ++repeats))
                continue;
    buffer_putc(&printer->out.pending, '"');
    put_escaped(printer, names[column], strlen(names[column]));
    if (repeats)
        buffer_printf(&printer->out.pending, ":%d", repeats);
    buffer_puts(&printer->out.pending, "\": ");
}

static int put_object(Printer *printer, int count, const char *const *names,
                      const irdb_value *values) {
    Buffer *out = &printer->out.pending;
    buffer_puts(out, printer->rows ? ",\n  {" : "\n  {");
    for (int i = 0; i < count; i++) {
        put_key(printer, count, names, i);
        if (is_number(&values[i]))
            buffer_puts(out, spell(printer, &values[i]).bytes);
        else if (values[i].type == IRDB_REAL)
            buffer_puts(out, values[i].real < 0 ? "-9e999" : "9e999");
        else if (values[i].type == IRDB_NULL)
            buffer_puts(out, "null");
        else
            put_string(printer, &values[i]);
        buffer_puts(out, i + 1 < count ? ", " : "}");
    }
    return IRDB_OK;
}

static int end_array(Printer *printer) {
    buffer_puts(&printer->out.pending, printer->rows ? "\n]\n" : "]\n");
    return IRDB_OK;
}

static int begin_graph(Printer *printer, int count, const char *const *names) {
    (void)names;
    if (count < 2)
        return FAIL(&printer->db->diagnostics, NOWHERE,
                    "the dot format needs two columns: where each edge starts, and where it ends");
    buffer_puts(&printer->out.pending, "digraph {\n  node [shape=box];\n");
    return IRDB_OK;
}

/* With NULL at one end, the other is a node on its own. */
static int put_edge(Printer *printer, int count, const char *const *names,
                    const irdb_value *values) {
    int ends = 0;
    for (int i = 0; i < 2; i++) {
        if (values[i].type != IRDB_NULL) {
            buffer_puts(&printer->out.pending, ends++ ? " -> " : "  ");
            put_string(printer, &values[i]);
        }
    }
    for (int i = 2; i < count && ends == 2; i++) {
        if (!strcmp(names[i], "label") && values[i].type != IRDB_NULL) {
            buffer_puts(&printer->out.pending, " [label=");
            put_string(printer, &values[i]);
            buffer_putc(&printer->out.pending, ']');
        }
    }
    buffer_puts(&printer->out.pending, ends ? ";\n" : "");
    return IRDB_OK;
}

static int end_graph(Printer *printer) {
    buffer_puts(&printer->out.pending, "}\n");
    return IRDB_OK;
}

/* ---- Any format ---- */

static const Format FORMATS[] = {
    [IRDB_FORMAT_TABLE] = {begin_table, put_table_row, end_table},
    [IRDB_FORMAT_CSV] = {begin_records, put_record, NULL},
    [IRDB_FORMAT_TSV] = {begin_records, put_record, NULL},
    [IRDB_FORMAT_JSON] = {begin_array, put_object, end_array},
    [IRDB_FORMAT_EXCEL] = {begin_records, put_record, NULL},
    [IRDB_FORMAT_DOT] = {begin_graph, put_edge, end_graph},
};

static int flush(Printer *printer) {
    TRY(buffer_status(&printer->spelling));
    return output_flush(&printer->out);
}

static int end_result(void *context) {
    Printer *printer = context;
    if (printer->format->end)
        TRY(printer->format->end(printer));
    printer->is_in_result = false;
    printer->results++;
    printer->rows = 0;
    return flush(printer);
}

int irdb_format_row(void *formatter, int count, const char *const *names,
                    const irdb_value *values) {
    Printer *printer = formatter;
    if (!values) {
        if (printer->is_in_result)
            TRY(end_result(printer));
        printer->is_in_result = true;
        return printer->format->begin(printer, count, names);
    }
    TRY(printer->format->row(printer, count, names, values));
    printer->rows++;
    return printer->out.pending.length < FLUSH_BYTES && !printer->out.pending.failed
               ? IRDB_OK
               : flush(printer);
}

int irdb_formatter_open(irdb *db, irdb_format format, int width, irdb_write_fn *write,
                        void *context, irdb_formatter **formatter) {
    *formatter = NULL;
    if ((size_t)format >= COUNT_OF(FORMATS))
        return FAIL_WITH(IRDB_MISUSE, &db->diagnostics, NOWHERE, "there is no such format");
    if (!(*formatter = malloc(sizeof **formatter)))
        return api_leave(db, IRDB_NOMEM);
    **formatter = (Printer){db,
                            format,
                            &FORMATS[format],
                            {&db->diagnostics, write, context, .has_colour = false},
                            .sheet.room = width};
    return IRDB_OK;
}

static void printer_free(Printer *printer) {
    buffer_free(&printer->out.pending);
    buffer_free(&printer->out.scratch);
    buffer_free(&printer->spelling);
    sheet_free(&printer->sheet);
    free(printer);
}

int irdb_formatter_close(irdb_formatter *formatter, int status) {
    if (!formatter)
        return status;
    if (status == IRDB_OK && formatter->is_in_result)
        status = api_leave(formatter->db, end_result(formatter));
    printer_free(formatter);
    return status;
}

int sql_print_rows(Request *request, int (*run)(Request *request, const char *text),
                   const char *text, irdb_format format, int width, irdb_write_fn *write,
                   void *context) {
    Printer *printer = NULL;
    TRY(irdb_formatter_open(request->db, format, width, write, context, &printer));
    request->row = irdb_format_row;
    request->end = end_result;
    request->context = printer;
    int status = run(request, text);
    request->context = NULL;
    printer_free(printer);
    return status;
}

int irdb_sql_print(irdb *db, const char *sql, const irdb_parameter *parameters, unsigned flags,
                   irdb_format format, int width, irdb_write_fn *write, void *context) {
    Request request = {.db = db, .parameters = parameters, .flags = flags};
    return sql_print_rows(&request, sql_run, sql, format, width, write, context);
}
