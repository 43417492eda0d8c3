/* Evaluating an expression on an op's fields. */
#include "catalog/checks/expression.h"

#include "catalog/checks/constraint.h"

#include <ctype.h>

/* Steps and list members, for one op. */
enum { MOST_WORK = 1000000, MOST_SHOWN = 12 };

Datum list_datum(Evaluation *evaluation, int64_t count) {
    if (count < 0 || count > MOST_WORK - evaluation->work)
        return UNKNOWN;
    evaluation->work += count;
    Checker *checker = evaluation->checker;
    return (Datum){DATUM_LIST, (int)count,
                   .items = NEW(checker->context, &checker->scratch, Datum, count + 1)};
}

Datum types_datum(Evaluation *evaluation, Value *const *values, int count) {
    Datum list = list_datum(evaluation, count);
    for (int i = 0; i < list.count; i++)
        list.items[i] = type_datum(values[i]->type);
    return list;
}

Datum attribute_datum(Evaluation *evaluation, const Attribute *attribute) {
    if (!attribute || attribute->is_wide)
        return UNKNOWN;
    AttributeKind kind = attribute->kind;
    if (kind == ATTRIBUTE_INTEGER)
        return integer_datum(attribute->integer);
    if (kind == ATTRIBUTE_STRING)
        return text_datum(attribute->string);
    if (kind == ATTRIBUTE_TYPE)
        return type_datum(attribute->type);
    bool has_integers =
        (kind == ATTRIBUTE_ELEMENTS && attribute->integers) ||
        (kind == ATTRIBUTE_DENSE_ARRAY && (attribute->integers || !attribute->count));
    if (kind != ATTRIBUTE_ARRAY && !has_integers)
        return (Datum){DATUM_ATTRIBUTE, .attribute = attribute};
    Datum list = list_datum(evaluation, attribute->count);
    for (int i = 0; i < list.count; i++)
        list.items[i] = has_integers ? integer_datum(attribute->integers[i])
                                     : attribute_datum(evaluation, attribute->elements[i]);
    return list;
}

static Datum property_datum(Evaluation *evaluation, const Part *part) {
    const PropertyKind *kind = part->variable->kind;
    if (is_flag(part->variable))
        return truth_datum(part->attribute != NULL);
    if (!part->attribute || !kind->cases || kind->separator)
        return attribute_datum(evaluation, part->attribute);
    const EnumCase *found = case_of(kind, (uint64_t)part->attribute->integer);
    return found ? text_datum(found->name) : UNKNOWN;
}

static Datum member_datum(Evaluation *evaluation, const Part *part, int index) {
    if (part->variable->category == REGION)
        return (Datum){DATUM_REGION, .region = &part->regions[index]};
    if (part->variable->category != SUCCESSOR)
        return type_datum(part->values[index]->type);
    const Block *block = part->successors[index];
    return types_datum(evaluation, block->arguments, block->argument_count);
}

Datum field_datum(Evaluation *evaluation, int variable) {
    const Part *part = &evaluation->view->parts[variable];
    if (part->variable->category == PROPERTY)
        return property_datum(evaluation, part);
    if (part->variable->arity != VARIADIC)
        return part->count ? member_datum(evaluation, part, 0) : UNKNOWN;
    Datum list = list_datum(evaluation, part->count);
    for (int i = 0; i < list.count; i++)
        list.items[i] = member_datum(evaluation, part, i);
    return list;
}

Datum negation(Datum truth) {
    return is_integral(truth) ? truth_datum(!truth.integer) : UNKNOWN;
}

Datum conjunction(Datum a, Datum b) {
    if (is_false(a) || is_false(b))
        return truth_datum(false);
    return is_integral(a) && is_integral(b) ? truth_datum(true) : UNKNOWN;
}

Datum disjunction(Datum a, Datum b) {
    return negation(conjunction(negation(a), negation(b)));
}

static Datum meets(Datum datum, const Constraint *constraint) {
    if (datum.kind == DATUM_TYPE)
        return truth_datum(constraint_holds(constraint, datum.type));
    Datum all = datum.kind == DATUM_LIST ? truth_datum(true) : UNKNOWN;
    for (int i = 0; i < datum.count; i++)
        all = conjunction(all, meets(datum.items[i], constraint));
    return all;
}

static Datum evaluate_loop(Evaluation *evaluation, const Expression *loop) {
    Datum list = evaluate(evaluation, loop->arguments[0]);
    Datum each = list.kind == DATUM_LIST ? list_datum(evaluation, list.count) : UNKNOWN;
    Datum truth = truth_datum(loop->form == FORM_ALL);
    for (int i = 0; i < each.count; i++) {
        evaluation->bound[loop->index] = list.items[i];
        each.items[i] = evaluate(evaluation, loop->arguments[1]);
        truth = (loop->form == FORM_ALL ? conjunction : disjunction)(truth, each.items[i]);
    }
    return loop->form == FORM_EACH || each.kind != DATUM_LIST ? each : truth;
}

static bool suits(char parameter, Datum argument) {
    static const char LETTERS[] = {
        [DATUM_INTEGER] = 'i',   [DATUM_TRUTH] = 'i',  [DATUM_TYPE] = 't',
        [DATUM_ATTRIBUTE] = 'a', [DATUM_REGION] = 'r', [DATUM_LIST] = 'l'};
    if (parameter == 'k')
        return argument.kind != DATUM_UNKNOWN;
    return parameter == '?' || tolower(parameter) == LETTERS[argument.kind];
}

static Datum call(Evaluation *evaluation, const Function *function, const Datum *arguments) {
    const char *parameters = function->parameters;
    if (isupper(*parameters) && arguments->kind == DATUM_LIST) {
        Datum list = list_datum(evaluation, arguments->count);
        for (int i = 0; i < list.count; i++)
            list.items[i] = call(evaluation, function, &arguments->items[i]);
        return list;
    }
    for (int i = 0; parameters[i]; i++) {
        evaluation->work += arguments[i].count;
        if (!suits(parameters[i], arguments[i]))
            return UNKNOWN;
    }
    return function->apply(evaluation, arguments, function->variant);
}

static Datum evaluate_call(Evaluation *evaluation, const Expression *expression) {
    const Function *function = expression->function;
    const Expression *first = expression->arguments[0];
    Datum arguments[MOST_ARGUMENTS] = {{0}};
    /* `type($value)` needs the attribute itself, and not the number or list that it holds. */
    if (*function->parameters == 'a' && first->form == FORM_FIELD) {
        const Part *part = &evaluation->view->parts[first->index];
        if (part->variable->category == PROPERTY && part->attribute)
            arguments[0] = (Datum){DATUM_ATTRIBUTE, .attribute = part->attribute};
        return call(evaluation, function, arguments);
    }
    for (int i = 0; function->parameters[i]; i++)
        arguments[i] = evaluate(evaluation, expression->arguments[i]);
    return call(evaluation, function, arguments);
}

static Datum evaluate_target(Evaluation *evaluation, const Expression *target) {
    const Part *part = &evaluation->view->parts[target->index];
    if (part->variable->category != PROPERTY || !part->attribute)
        return UNKNOWN;
    Symbol symbol = resolve_symbol(evaluation->checker, evaluation->view->op, part->variable->name,
                                   part->attribute);
    return attribute_datum(evaluation, attribute_set_get(symbol.attributes, target->literal.text));
}

Datum evaluate(Evaluation *evaluation, const Expression *expression) {
    const Op *op = evaluation->view->op;
    const Part *part = &evaluation->view->parts[expression->index];
    if (++evaluation->work > MOST_WORK)
        return UNKNOWN;
    switch (expression->form) {
    case FORM_LITERAL:
        return expression->literal;
    case FORM_FIELD:
        return field_datum(evaluation, expression->index);
    case FORM_HAS:
        if (part->variable->category == PROPERTY)
            return truth_datum(part->attribute != NULL);
        return truth_datum(evaluation->view->present >> expression->index & 1);
    case FORM_COUNT:
        return integer_datum(part->count);
    case FORM_TARGET:
        return evaluate_target(evaluation, expression);
    case FORM_OPERANDS:
        return types_datum(evaluation, op->operands, op->operand_count);
    case FORM_RESULTS:
        return types_datum(evaluation, op->results, op->result_count);
    case FORM_PARENT:
        return op_parent(op) ? text_datum(op_parent(op)->name->text) : UNKNOWN;
    case FORM_BOUND:
        return evaluation->bound[expression->index];
    case FORM_IS:
        return meets(evaluate(evaluation, expression->arguments[0]), expression->constraint);
    case FORM_CALL:
        return evaluate_call(evaluation, expression);
    default:
        return evaluate_loop(evaluation, expression);
    }
}

void put_datum(Buffer *out, Datum datum) {
    switch (datum.kind) {
    case DATUM_INTEGER:
        buffer_put_integer(out, datum.integer);
        break;
    case DATUM_TRUTH:
        buffer_puts(out, datum.integer ? "true" : "false");
        break;
    case DATUM_TEXT:
        buffer_printf(out, "%.200s", datum.text);
        break;
    case DATUM_TYPE:
        buffer_printf(out, "%.200s", datum.type->text);
        break;
    case DATUM_ATTRIBUTE:
        buffer_printf(out, "%.200s", datum.attribute->text);
        break;
    case DATUM_REGION:
        buffer_puts(out, "a region");
        break;
    case DATUM_LIST:
        buffer_putc(out, '[');
        for (int i = 0; i < datum.count && i < MOST_SHOWN; i++) {
            buffer_puts(out, i ? ", " : "");
            put_datum(out, datum.items[i]);
        }
        buffer_puts(out, datum.count > MOST_SHOWN ? ", ...]" : "]");
        break;
    default:
        buffer_putc(out, '?');
    }
}
