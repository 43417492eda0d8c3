/* The small texts that entries are made of, and those of C++ that they are made from. */
#include "catalog/tablegen/private.h"

#include "syntax/parse/parser.h"

enum { LINE_WIDTH = 100 };

const char *text(Importer *importer, const char *format, ...) {
    Buffer *out = begin_text(importer->context);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(out, format, arguments);
    va_end(arguments);
    require(importer->context, buffer_status(out));
    return allocated(importer->context, arena_string(&importer->arena, buffer_text(out)));
}

const char *joined(Importer *importer, const char *list, const char *separator,
                   const char *member) {
    return list && *list ? text(importer, "%s%s%s", list, separator, member) : member;
}

const char *between(Importer *importer, const char *whole, const char *prefix, const char *suffix) {
    if (!whole || !starts_with(whole, prefix))
        return NULL;
    const char *rest = whole + strlen(prefix);
    int length = (int)strlen(rest) - (int)strlen(suffix);
    return length >= 0 && !strcmp(rest + length, suffix) ? text(importer, "%.*s", length, rest)
                                                         : NULL;
}

const char *one_line(Importer *importer, const char *words) {
    char *line = NEW(importer->context, &importer->arena, char, strlen(words) + 1);
    for (char *end = line; *words; words++) {
        if (!is_space(*words))
            *end++ = *words;
        else if (end > line && words[1] && !is_space(words[1]))
            *end++ = ' ';
    }
    return line;
}

/* The length of the `::llvm::` or `::mlir::` that is before a cast here, or 0. */
static size_t cast_namespace(const char *cpp) {
    const char *name = cpp + (starts_with(cpp, "::") ? 2 : 0);
    if (!starts_with(name, "llvm::") && !starts_with(name, "mlir::"))
        return 0;
    name += strlen("llvm::");
    return starts_with(name, "isa<") || starts_with(name, "cast<") ? (size_t)(name - cpp) : 0;
}

const char *compact(Importer *importer, const char *cpp) {
    char *compacted = NEW(importer->context, &importer->arena, char, strlen(cpp) + 1);
    for (char *end = compacted; *(cpp += cast_namespace(cpp)); cpp++) {
        if (!is_space(*cpp))
            *end++ = *cpp;
    }
    return compacted;
}

const char *without_mlir(const char *cpp) {
    if (!cpp)
        return NULL;
    cpp += starts_with(cpp, "::") ? strlen("::") : 0;
    return cpp + (starts_with(cpp, "mlir::") ? strlen("mlir::") : 0);
}

bool is_number(const char *word) {
    return word && *word && !word[strspn(word, "0123456789")];
}

const char *translate(const Translation *table, const char *cpp) {
    for (; cpp && table->cpp; table++) {
        if (!strcmp(table->cpp, cpp))
            return table->ours;
    }
    return NULL;
}

/* Up to the next space that is outside quotes. */
static int word_length(const char *word) {
    int length = 0;
    for (char quote = 0; word[length] && (quote || word[length] != ' '); length++) {
        if (word[length] == quote)
            quote = 0;
        else if (!quote && strchr("`\"", word[length]))
            quote = word[length];
    }
    return length;
}

const char *keyed_line(Importer *importer, const char *key, const char *value) {
    if (!value)
        return "";
    Buffer *out = begin_text(importer->context);
    buffer_printf(out, "  %s", key);
    for (size_t line_start = 0; *(value += strspn(value, " "));) {
        int length = word_length(value);
        if (out->length - line_start + (size_t)length >= LINE_WIDTH) {
            line_start = out->length + 1;
            buffer_puts(out, "\n     ");
        }
        buffer_printf(out, " %.*s", length, value);
        value += length;
    }
    buffer_putc(out, '\n');
    require(importer->context, buffer_status(out));
    return allocated(importer->context, arena_string(&importer->arena, out->data));
}

const char *summary_line(Importer *importer, const Record *record) {
    const char *summary = one_line(importer, text_of(record, "summary"));
    return *summary ? text(importer, "  summary %s\n", summary) : "";
}
