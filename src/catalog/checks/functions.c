/* The functions of expressions. */
#include "catalog/checks/expression.h"

/* ---- Lists ---- */

enum { SUM, PRODUCT, LEAST, GREATEST };

static Datum fold(Evaluation *evaluation, const Datum *x, int how) {
    (void)evaluation;
    int64_t total = how == PRODUCT;
    for (int i = 0; i < x->count; i++) {
        if (!is_integral(x->items[i]))
            return UNKNOWN;
        int64_t next = x->items[i].integer;
        if ((how == SUM && __builtin_add_overflow(total, next, &total)) ||
            (how == PRODUCT && __builtin_mul_overflow(total, next, &total)))
            return UNKNOWN;
        if (how >= LEAST && (!i || (next < total) == (how == LEAST)))
            total = next;
    }
    return how >= LEAST && !x->count ? UNKNOWN : integer_datum(total);
}

static Datum count_members(Evaluation *evaluation, const Datum *x, int variant) {
    (void)evaluation, (void)variant;
    if (x->kind == DATUM_ATTRIBUTE && x->attribute->map)
        return integer_datum(x->attribute->map->result_count);
    return x->kind == DATUM_LIST ? integer_datum(x->count) : UNKNOWN;
}

enum { SAME, DISTINCT, INCREASING, LONGEST_PAIRED_LIST = 1000 };

/* Relates each member to each earlier one, as an unknown may stand between two that disagree. */
static Datum relate(Evaluation *evaluation, const Datum *x, int relation) {
    Datum all = x->count > LONGEST_PAIRED_LIST ? UNKNOWN : truth_datum(true);
    for (int i = 0; i < x->count && i < LONGEST_PAIRED_LIST; i++) {
        evaluation->work += i;
        for (int j = 0; j < i; j++) {
            Datum a = x->items[j], b = x->items[i], holds = equality(a, b);
            if (relation == DISTINCT)
                holds = negation(holds);
            if (relation == INCREASING)
                holds =
                    is_integral(a) && is_integral(b) ? truth_datum(a.integer < b.integer) : UNKNOWN;
            all = conjunction(all, holds);
        }
    }
    return all;
}

static Datum permutation(Evaluation *evaluation, const Datum *x, int variant) {
    (void)variant;
    const AffineMap *map = x->kind == DATUM_ATTRIBUTE ? x->attribute->map : NULL;
    Datum list = map ? list_datum(evaluation, map->result_count) : *x;
    if (list.kind != DATUM_LIST)
        return UNKNOWN;
    for (int i = 0; i < list.count; i++) {
        const AffineExpr *result = map ? map->results[i] : NULL;
        if (result)
            list.items[i] = integer_datum(result->kind == AFFINE_DIMENSION ? result->value : -1);
        if (is_integral(list.items[i]) && (uint64_t)list.items[i].integer >= (uint64_t)list.count)
            return truth_datum(false);
    }
    return conjunction(truth_datum(!map || map->dimension_count == list.count),
                       relate(evaluation, &list, DISTINCT));
}

static Datum select_members(Evaluation *evaluation, const Datum *x, int is_dropping) {
    Datum list = list_datum(evaluation, x[!is_dropping].count);
    for (int i = 0; i < x[1].count && list.kind == DATUM_LIST; i++) {
        Datum index = x[1].items[i];
        if (!is_integral(index) || index.integer < 0 || index.integer >= x[0].count)
            return UNKNOWN;
        if (is_dropping)
            list.items[index.integer] = truth_datum(true);
        else
            list.items[i] = x[0].items[index.integer];
    }
    int kept = 0;
    for (int i = 0; is_dropping && i < list.count; i++) {
        if (list.items[i].kind == DATUM_UNKNOWN)
            list.items[kept++] = x[0].items[i];
    }
    list.count = is_dropping ? kept : list.count;
    return list;
}

static Datum generate(Evaluation *evaluation, const Datum *x, int is_repeated) {
    Datum list = list_datum(evaluation, x[is_repeated].integer);
    for (int i = 0; i < list.count; i++)
        list.items[i] = is_repeated ? x[0] : integer_datum(i);
    return list;
}

static Datum choose(Evaluation *evaluation, const Datum *x, int variant) {
    (void)evaluation, (void)variant;
    return x[0].integer ? x[1] : x[2];
}

static Datum power_of_two(Evaluation *evaluation, const Datum *x, int variant) {
    (void)evaluation, (void)variant;
    return truth_datum(x->integer > 0 && !(x->integer & (x->integer - 1)));
}

/* ---- Types ---- */

enum { RANK, SHAPE, SCALABLE, SIZE };

static Datum of_shape(Evaluation *evaluation, const Datum *x, int part) {
    const Type *type = x->type;
    if (!is_shaped(type) || type->rank < 0)
        return UNKNOWN;
    if (part == RANK)
        return integer_datum(type->rank);
    Datum list = list_datum(evaluation, type->rank);
    for (int i = 0; i < list.count; i++)
        list.items[i] = part == SCALABLE ? truth_datum(type->scalable && type->scalable[i])
                                         : integer_datum(type->shape[i]);
    return part == SIZE && list.kind == DATUM_LIST ? fold(evaluation, &list, PRODUCT) : list;
}

static Datum count_dynamic(Evaluation *evaluation, const Datum *x, int variant) {
    (void)variant;
    Datum list = x->kind == DATUM_TYPE ? of_shape(evaluation, x, SHAPE) : *x;
    int count = 0;
    for (int i = 0; i < list.count; i++)
        count += list.items[i].kind == DATUM_UNKNOWN && list.items[i].integer == DYNAMIC_SIZE;
    return list.kind == DATUM_LIST ? integer_datum(count) : UNKNOWN;
}

enum { ELEMENT, WIDTH, KIND, SPACE, LAYOUT };

static Datum of_type(Evaluation *evaluation, const Datum *x, int part) {
    (void)evaluation;
    Type *type = x->type;
    Type *element = type->element ? type->element : type;
    if (part == KIND)
        return text_datum(type_kind_name(type->kind));
    if (type->kind == TYPE_DIALECT) /* it may be a container of a kind that is not known here */
        return UNKNOWN;
    if (part == ELEMENT)
        return type_datum(element);
    if (part == WIDTH)
        return element->kind <= TYPE_FLOAT ? integer_datum(element->width) : UNKNOWN;
    const Attribute *attribute = part == SPACE ? type->memory_space : type->layout;
    return text_datum(attribute ? attribute->text : "");
}

enum { INPUTS, OUTPUTS, MEMBERS };

static Datum member_types(Evaluation *evaluation, const Datum *x, int part) {
    const Type *type = x->type;
    if (type->kind != (part == MEMBERS ? TYPE_TUPLE : TYPE_FUNCTION))
        return UNKNOWN;
    int first = part == OUTPUTS ? type->input_count : 0;
    Datum list =
        list_datum(evaluation, (part == INPUTS ? type->input_count : type->member_count) - first);
    for (int i = 0; i < list.count; i++)
        list.items[i] = type_datum(type->members[first + i]);
    return list;
}

static Datum type_parameter(Evaluation *evaluation, const Datum *x, int variant) {
    (void)variant;
    if (x[1].kind != DATUM_TEXT)
        return UNKNOWN;
    return attribute_datum(evaluation, parameter_named(&x[0].type->described, x[1].text));
}

static Datum compare_shapes(Evaluation *evaluation, const Datum *x, int is_exact) {
    const Type *a = x[0].type, *b = x[1].type;
    if (!is_shaped(a) || !is_shaped(b))
        return truth_datum(is_shaped(a) == is_shaped(b));
    if (is_exact && (a->kind != b->kind || a->rank != b->rank))
        return truth_datum(false);
    for (int i = 0; is_exact && i < a->rank; i++) {
        if (a->shape[i] != b->shape[i])
            return truth_datum(false);
    }
    for (int part = SHAPE; part <= SCALABLE; part++) {
        if (is_false(equality(of_shape(evaluation, x, part), of_shape(evaluation, x + 1, part))))
            return truth_datum(false);
    }
    return truth_datum(true);
}

/* ---- Attributes and regions ---- */

enum { ITS_TYPE, DIMENSIONS, SYMBOLS };

static Datum of_attribute(Evaluation *evaluation, const Datum *x, int part) {
    (void)evaluation;
    const AffineMap *map = x->attribute->map;
    if (part == ITS_TYPE)
        return type_datum(x->attribute->type);
    if (!map)
        return UNKNOWN;
    return integer_datum(part == DIMENSIONS ? map->dimension_count : map->symbol_count);
}

enum { BLOCKS, ARGUMENTS, TERMINATOR, YIELDS };

static Datum of_region(Evaluation *evaluation, const Datum *x, int part) {
    const Block *entry = x->region->first;
    if (part == BLOCKS)
        return integer_datum(x->region->block_count);
    if (!entry)
        return UNKNOWN;
    const Op *last = entry->last;
    if (part == ARGUMENTS)
        return types_datum(evaluation, entry->arguments, entry->argument_count);
    if (part == TERMINATOR)
        return text_datum(last ? last->name->text : "");
    if (!last || !is_terminator(last))
        return UNKNOWN;
    return types_datum(evaluation, last->operands, last->operand_count);
}

const Function check_functions[] = {
    {"sum", "l", fold, SUM},
    {"product", "l", fold, PRODUCT},
    {"min", "l", fold, LEAST},
    {"max", "l", fold, GREATEST},
    {"count", "k", count_members, 0},
    {"same", "l", relate, SAME},
    {"distinct", "l", relate, DISTINCT},
    {"increasing", "l", relate, INCREASING},
    {"permutation", "k", permutation, 0},
    {"pick", "ll", select_members, false},
    {"drop", "ll", select_members, true},
    {"range", "i", generate, false},
    {"repeat", "?i", generate, true},
    {"if", "i??", choose, 0},
    {"power_of_two", "I", power_of_two, 0},
    {"rank", "T", of_shape, RANK},
    {"shape", "T", of_shape, SHAPE},
    {"scalable", "T", of_shape, SCALABLE},
    {"size", "T", of_shape, SIZE},
    {"dynamic", "k", count_dynamic, 0},
    {"element", "T", of_type, ELEMENT},
    {"width", "T", of_type, WIDTH},
    {"kind", "T", of_type, KIND},
    {"space", "T", of_type, SPACE},
    {"layout", "T", of_type, LAYOUT},
    {"inputs", "T", member_types, INPUTS},
    {"outputs", "T", member_types, OUTPUTS},
    {"members", "T", member_types, MEMBERS},
    {"parameter", "t?", type_parameter, 0},
    {"same_shape", "tt", compare_shapes, true},
    {"compatible", "tt", compare_shapes, false},
    {"type", "a", of_attribute, ITS_TYPE},
    {"dims", "a", of_attribute, DIMENSIONS},
    {"symbols", "a", of_attribute, SYMBOLS},
    {"blocks", "R", of_region, BLOCKS},
    {"args", "R", of_region, ARGUMENTS},
    {"terminator", "R", of_region, TERMINATOR},
    {"yields", "R", of_region, YIELDS},
    {.name = NULL},
};
