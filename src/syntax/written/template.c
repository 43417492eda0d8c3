#include "syntax/written/template.h"

#include "model/op_def.h"

static const char *const WORDS[] = {
    [HOLE_NAME] = "name",
    [HOLE_RESULTS] = "results",
    [HOLE_REGION] = "region",
    [HOLE_SHARING_REGION] = "region_like",
    [HOLE_ARGUMENT] = "argument",
    [HOLE_ARGUMENT_LOCATION] = "location",
    [HOLE_SUCCESSOR] = "successor",
    [HOLE_VISIBILITY] = "visibility",
    [HOLE_SYMBOL_NAME] = "sym_name",
    [HOLE_DICTIONARY] = "dictionary",
    [HOLE_ATTRIBUTES] = "attributes",
    [HOLE_SPELT] = "spelt",
    [HOLE_SYMBOL] = "symbol",
    [HOLE_ALIAS] = "alias",
    [HOLE_WITHIN] = "within",
    [HOLE_END] = "end",
    [HOLE_BREAK] = "break",
};

static const char END[] = "${end}";
static const char AFTER_RESULTS[] = " = ";

static const char *read_number(const char *next, int *number) {
    enum { MOST_DIGITS = 9 };
    *number = is_digit(*next) ? 0 : -1;
    for (int digits = 0; is_digit(*next) && digits < MOST_DIGITS; digits++)
        *number = *number * 10 + (*next++ - '0');
    return next;
}

/* Text that has an `${end}` of its own, in a string, comes with its length. */
void put_filled_hole(Buffer *out, HoleKind kind, const char *text, size_t length) {
    put_hole(out, kind, memmem(text, length, END, strlen(END)) ? (int)length : -1);
    buffer_append(out, text, length);
    buffer_puts(out, END);
}

static void read_filling(Hole *hole) {
    hole->text = hole->end;
    size_t skipped = hole->number > 0 ? strnlen(hole->text, (size_t)hole->number) : 0;
    const char *end = strstr(hole->text + skipped, END);
    hole->length = end ? (size_t)(end - hole->text) : 0;
    hole->end = end ? end + strlen(END) : hole->end;
}

/* A `$` that starts no hole, as only a damaged template has, stands for itself. */
Hole find_hole(const char *next) {
    const char *start = next + strcspn(next, "$");
    if (!*start)
        return (Hole){HOLE_NONE, -1, start, start, NULL, 0};
    Hole hole = {HOLE_DOLLAR, -1, start, start + 1 + (start[1] == '$'), NULL, 0};
    if (is_digit(start[1])) {
        hole.kind = HOLE_OPERAND;
        hole.end = read_number(start + 1, &hole.number);
    }
    if (start[1] != '{')
        return hole;
    const char *word = start + 2;
    size_t length = strcspn(word, " }");
    const char *close = read_number(word + length + (word[length] == ' '), &hole.number);
    for (size_t kind = 0; kind < COUNT_OF(WORDS) && *close == '}'; kind++) {
        if (*word == *WORDS[kind] && text_is(word, length, WORDS[kind])) {
            hole.kind = (HoleKind)kind;
            hole.end = close + 1;
            break;
        }
    }
    if (hole.kind == HOLE_RESULTS && starts_with(hole.end, AFTER_RESULTS))
        hole.end += strlen(AFTER_RESULTS);
    if (hole.kind == HOLE_SYMBOL || hole.kind == HOLE_ALIAS || hole.kind == HOLE_WITHIN)
        read_filling(&hole);
    return hole;
}

void put_hole(Buffer *out, HoleKind kind, int number) {
    if (kind == HOLE_OPERAND) {
        buffer_putc(out, '$');
        buffer_put_integer(out, number);
        return;
    }
    buffer_puts(out, "${");
    buffer_puts(out, WORDS[kind]);
    if (number >= 0) {
        buffer_putc(out, ' ');
        buffer_put_integer(out, number);
    }
    buffer_putc(out, '}');
    if (kind == HOLE_RESULTS)
        buffer_puts(out, AFTER_RESULTS);
}

/* ---- What it can express ---- */

static void compare_count(const char *what, int expected, int count, Buffer *out) {
    if (expected != count && !out->length)
        buffer_printf(out, "has %d %s%s, not %d", expected, what, expected == 1 ? "" : "s", count);
}

static int argument_count(const Op *op, int region) {
    const Block *entry =
        region >= 0 && region < op->region_count ? op->regions[region].first : NULL;
    return entry ? entry->argument_count : 0;
}

void explain_misfit(const Op *op, Buffer *out) {
    int operands = 0;
    int results = 0;
    int successors = 0;
    int regions = 0;
    int arguments = 0;
    for (Hole hole = find_hole(written_template(op->attributes)); hole.kind != HOLE_NONE;
         hole = find_hole(hole.end)) {
        operands += hole.kind == HOLE_OPERAND;
        successors += hole.kind == HOLE_SUCCESSOR;
        results = hole.kind == HOLE_RESULTS ? hole.number : results;
        if (hole.kind == HOLE_ARGUMENT && hole.number >= arguments)
            arguments = hole.number + 1;
        if (hole.kind == HOLE_SHARING_REGION)
            arguments = argument_count(op, hole.number);
        if (hole.kind != HOLE_REGION && hole.kind != HOLE_SHARING_REGION)
            continue;
        if (arguments)
            compare_count("region argument", arguments, argument_count(op, regions), out);
        regions++;
        arguments = 0;
    }
    compare_count("operand", operands, op->operand_count, out);
    compare_count("result", results, op->result_count, out);
    compare_count("successor", successors, op->successor_count, out);
    compare_count("region", regions, op->region_count, out);
}

bool is_visibility_word(const char *text, size_t length) {
    return text_is(text, length, "private") || text_is(text, length, "public") ||
           text_is(text, length, "nested");
}

static bool is_plain_string(const Attribute *value) {
    return value && value->kind == ATTRIBUTE_STRING && !value->type;
}

/* Whether the hole spells the attribute; *refusal is then set if it can't spell this value. */
static bool spells(Hole hole, const char *name, const Attribute *value, const char **refusal) {
    if (hole.kind == HOLE_SYMBOL && text_is(hole.text, hole.length, name)) {
        if (!value || value->kind != ATTRIBUTE_SYMBOL)
            *refusal = "its text needs a reference to a symbol there";
        return true;
    }
    if (hole.kind == HOLE_SYMBOL_NAME && !strcmp(name, "sym_name")) {
        if (!is_plain_string(value))
            *refusal = "its text needs the name of a symbol there";
        return true;
    }
    if (hole.kind != HOLE_VISIBILITY || strcmp(name, "sym_visibility") != 0)
        return false;
    if (value &&
        !(is_plain_string(value) && is_visibility_word(value->string, value->string_length)))
        *refusal = "its text needs public, private or nested there";
    return true;
}

/* The hole for the attribute dictionary, with all that it holds; or one of HOLE_NONE. */
static Hole find_dictionary(const char *template) {
    Hole hole = find_hole(template);
    while (hole.kind != HOLE_NONE && hole.kind != HOLE_DICTIONARY && hole.kind != HOLE_ATTRIBUTES &&
           hole.kind != HOLE_SPELT)
        hole = find_hole(hole.end);
    for (Hole inner = hole; hole.kind == HOLE_SPELT && inner.kind != HOLE_END;) {
        inner = find_hole(inner.end);
        hole.end = inner.end;
        if (inner.kind == HOLE_NONE)
            break;
    }
    return hole;
}

const char *template_with_attribute(const OpName *op, const AttributeSet *set, const char *name,
                                    const Attribute *value, Buffer *out, bool *is_property) {
    const char *template = written_template(set);
    const char *refusal = NULL;
    const Attribute *old = attribute_set_get(set, name);
    *is_property = false;
    for (Hole hole = find_hole(template); hole.kind != HOLE_NONE; hole = find_hole(hole.end))
        *is_property |= spells(hole, name, value, &refusal);
    if (*is_property || value == old) {
        buffer_puts(out, template);
        return refusal;
    }
    Hole dictionary = find_dictionary(template);
    if (dictionary.kind == HOLE_NONE)
        return "irdb cannot tell where in its text an attribute dictionary may go";
    if (!old && (op_name_has_property(op, name) || !strcmp(name, "sym_visibility")))
        return "its text may spell that attribute in a way of its own";
    if (dictionary.kind == HOLE_SPELT)
        dictionary.kind = dictionary.number > 0 ? HOLE_ATTRIBUTES : HOLE_DICTIONARY;
    buffer_append(out, template, (size_t)(dictionary.start - template));
    put_hole(out, dictionary.kind, -1);
    buffer_puts(out, dictionary.end);
    return NULL;
}
