/* The scalar bodies that linalg's named ops imply. */
#include "dialects/linalg/linalg.h"

#include <stdio.h>
#include <stdlib.h>

typedef enum Domain { FLOATS, INTEGERS, BOOLEANS, COMPLEXES, OTHERS } Domain;

typedef struct Function {
    const char *name;
    int arity;
    const char *ops[OTHERS + 1]; /* by the domain of the last operand */
} Function;

static const Function functions[] = {
    {"add", 2, {"arith.addf", "arith.addi", "arith.ori", "complex.add"}},
    {"mul", 2, {"arith.mulf", "arith.muli", "arith.andi", "complex.mul"}},
    {"sub", 2, {"arith.subf", "arith.subi", NULL, "complex.sub"}},
    {"div", 2, {"arith.divf", "arith.divsi", NULL, "complex.div"}},
    {"div_unsigned", 2, {NULL, "arith.divui"}},
    {"max_signed", 2, {"arith.maximumf", "arith.maxsi", "arith.maxsi"}},
    {"min_signed", 2, {"arith.minimumf", "arith.minsi", "arith.minsi"}},
    {"max_unsigned", 2, {NULL, "arith.maxui"}},
    {"min_unsigned", 2, {NULL, "arith.minui"}},
    {"powf", 2, {"math.powf"}},
    {"abs", 1, {"math.absf"}},
    {"ceil", 1, {"math.ceil"}},
    {"erf", 1, {"math.erf"}},
    {"exp", 1, {"math.exp"}},
    {"floor", 1, {"math.floor"}},
    {"log", 1, {"math.log"}},
    {"negf", 1, {"arith.negf"}},
    {"reciprocal", 1, {"arith.divf"}},
    {"round", 1, {"math.round"}},
    {"rsqrt", 1, {"math.rsqrt"}},
    {"sqrt", 1, {"math.sqrt"}},
    {"square", 1, {"arith.mulf"}},
    {"tanh", 1, {"math.tanh"}},
    {"select", 3, {"arith.select", "arith.select", "arith.select", "arith.select", "arith.select"}},
};

static const Function *find_function(const char *name, size_t length) {
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (text_is(name, length, functions[i].name))
            return &functions[i];
    }
    return NULL;
}

static Domain domain_of(const Type *type) {
    if (type->kind == TYPE_INTEGER)
        return type->width == 1 ? BOOLEANS : INTEGERS;
    if (type->kind == TYPE_FLOAT)
        return FLOATS;
    return type->kind == TYPE_COMPLEX ? COMPLEXES : OTHERS;
}

Type *scalar_type(Type *operand) {
    bool has_elements = operand->kind == TYPE_MEMREF || operand->kind == TYPE_TENSOR;
    return has_elements && operand->rank >= 0 ? operand->element : operand;
}

void add_body_argument(Body *body, Type *operand) {
    if (body->argument_count < MOST_BODY_ARGUMENTS)
        body->values[body->count++] = (BodyValue){scalar_type(operand)};
    body->argument_count++;
}

/* Each of the functions that add to a body returns the number of the resulting value. */
static int add_op(Body *body, const char *name, Type *type, const int *operands, int count) {
    BodyValue *value = &body->values[body->count];
    *value = (BodyValue){type, intern_op_name(body->context, name, strlen(name))};
    value->attributes = value->name->def->defaults;
    for (; value->operand_count < count; value->operand_count++)
        value->operands[value->operand_count] = operands[value->operand_count];
    return body->count++;
}

static int add_leaf(Body *body, const char *name, Type *type, const char *property,
                    Attribute *value) {
    int leaf = add_op(body, name, type, NULL, 0);
    NamedAttribute entry = {intern_string(body->context, property, strlen(property)), value, true};
    body->values[leaf].attributes = intern_attribute_set(body->context, &entry, 1);
    return leaf;
}

static int add_constant(Body *body, const char *number, size_t length, Type *type) {
    char text[64];
    (void)snprintf(text, sizeof text, "%.*s : %s", (int)length, number, type->text);
    return add_leaf(body, "arith.constant", type, "value", attribute_named(body->context, text));
}

/* The op that converts between two different types, neither of them complex; or NULL. */
static const char *conversion(const Type *from, const Type *to, bool is_unsigned) {
    if (from->kind == TYPE_INDEX && to->kind == TYPE_INTEGER)
        return "arith.index_cast";
    if (from->kind == TYPE_FLOAT && to->kind == TYPE_INTEGER)
        return is_unsigned ? "arith.fptoui" : "arith.fptosi";
    if (from->kind == TYPE_INTEGER && to->kind == TYPE_FLOAT)
        return is_unsigned ? "arith.uitofp" : "arith.sitofp";
    if (from->kind != to->kind || from->width == to->width)
        return NULL;
    if (to->kind == TYPE_FLOAT)
        return to->width > from->width ? "arith.extf" : "arith.truncf";
    if (to->width < from->width)
        return "arith.trunci";
    return is_unsigned ? "arith.extui" : "arith.extsi";
}

static int add_cast(Body *body, int value, Type *to, bool is_unsigned) {
    Type *from = body->values[value].type;
    if (from == to)
        return value;
    if (to->kind == TYPE_COMPLEX && to->element->kind == TYPE_FLOAT) {
        int parts[2];
        if (from->kind == TYPE_COMPLEX) {
            parts[0] = add_op(body, "complex.re", from->element, &value, 1);
            parts[1] = add_op(body, "complex.im", from->element, &value, 1);
            for (int i = 0; i < 2; i++)
                parts[i] = add_cast(body, parts[i], to->element, is_unsigned);
        } else {
            parts[0] = add_cast(body, value, to->element, is_unsigned);
            parts[1] = add_constant(body, "0.0", strlen("0.0"), to->element);
        }
        return add_op(body, "complex.create", to, parts, 2);
    }
    const char *name = conversion(from, to, is_unsigned);
    if (name)
        return add_op(body, name, to, &value, 1);
    body->fault = "cannot convert the elements of an input to those of its output";
    return value;
}

static int add_call(Body *body, const Function *function, const int *operands) {
    int last = operands[function->arity - 1];
    Type *type = body->values[last].type;
    const char *name = function->ops[domain_of(type)];
    if (!name)
        body->fault = "is not defined for elements of this type";
    else if (function->arity > 1 && body->values[operands[function->arity - 2]].type != type)
        body->fault = "needs inputs whose elements are of one type";
    if (body->fault)
        return last;
    if (!strcmp(function->name, "square"))
        return add_op(body, name, type, (int[]){last, last}, 2);
    if (!strcmp(function->name, "reciprocal"))
        return add_op(body, name, type,
                      (int[]){add_constant(body, "1.0", strlen("1.0"), type), last}, 2);
    return add_op(body, name, type, operands, function->arity);
}

typedef struct Stack {
    int values[MOST_BODY_ARGUMENTS], count;
} Stack;

/* `word` is one of a program's. */
static void run_word(Body *body, Stack *stack, const char *word) {
    Context *context = body->context;
    size_t length = strcspn(word, " :");
    Type *type = body->values[body->argument_count - 1].type;
    if (word[length] == ':') {
        const char *text = word + length + 1;
        type = type_named(context, intern_string(context, text, strcspn(text, " ")));
    }
    const Function *function = find_function(word, length);
    int result = 0;
    if (function) {
        stack->count -= function->arity;
        result = add_call(body, function, stack->values + stack->count);
    } else if (is_digit(*word)) {
        result = *word - '0';
    } else if (*word == '=') {
        result = add_constant(body, word + 1, length - 1, type);
    } else if (*word == '@') {
        result = add_leaf(body, "linalg.index", type_named(context, "index"), "dim",
                          make_integer(context, type_named(context, "i64"), word[1] - '0'));
    } else {
        bool is_unsigned = text_is(word, length, "cast")
                               ? body->cast && strstr(body->cast->text, "unsigned")
                               : text_is(word, length, "unsigned");
        result = add_cast(body, stack->values[--stack->count], type, is_unsigned);
    }
    stack->values[stack->count++] = result;
}

/* The function in `#linalg.elementwise_kind<NAME>`, or NULL. */
static const Function *function_of_kind(const Attribute *kind) {
    const char *bracket = kind ? strchr(kind->text, '<') : NULL;
    return bracket ? find_function(bracket + 1, strcspn(bracket + 1, ">")) : NULL;
}

void plan_body(Body *body, const NamedOp *named) {
    const Function *function = function_of_kind(body->kind);
    if (body->argument_count != (function ? function->arity : named->input_count) + 1) {
        body->fault = "has the wrong number of inputs";
        return;
    }
    Stack stack = {{0}};
    if (function)
        stack.values[0] = add_call(body, function, (int[]){0, 1, 2});
    for (const char *word = named->body; word && *word && !body->fault; word += strspn(word, " ")) {
        run_word(body, &stack, word);
        word += strcspn(word, " ");
    }
    body->yielded = stack.values[0];
    if (!body->fault &&
        body->values[body->yielded].type != body->values[body->argument_count - 1].type)
        body->fault = "needs an output whose elements are of the type that it computes";
}

void add_block_argument(Parser *parser, Block *block, Type *type) {
    Value *argument = NEW(parser->context, parser->arena, Value, 1);
    *argument = (Value){.type = type, .block = block, .index = block->argument_count};
    block->arguments[block->argument_count++] = argument;
}

Block *build_body(Parser *parser, Op *op, const Body *body) {
    Context *context = parser->context;
    Block *block = append_block(parser, op->regions, NULL);
    Value **values = block->arguments = NEW(context, parser->arena, Value *, body->count);
    for (int i = 0; i < body->argument_count; i++)
        add_block_argument(parser, block, body->values[i].type);
    for (int i = body->argument_count; i < body->count; i++) {
        const BodyValue *planned = &body->values[i];
        Op *inner = new_op(parser, planned->name, block, (Location){0});
        inner->attributes = planned->attributes;
        inner->operand_count = planned->operand_count;
        inner->operands = NEW(context, parser->arena, Value *, planned->operand_count);
        for (int j = 0; j < planned->operand_count; j++)
            inner->operands[j] = values[planned->operands[j]];
        set_results(parser, inner, &planned->type, 1);
        values[i] = inner->results[0];
        append_op(block, inner);
    }
    append_yield(parser, block, "linalg.yield", &values[body->yielded], 1);
    return block;
}

static bool is_planned_op(const Op *op, const BodyValue *planned, Value *const *values) {
    if (!op || op->name != planned->name || op->attributes != planned->attributes ||
        op->operand_count != planned->operand_count || op->result_count != 1 || op->region_count ||
        op->successor_count)
        return false;
    for (int i = 0; i < op->operand_count; i++) {
        if (op->operands[i] != values[planned->operands[i]])
            return false;
    }
    return true;
}

bool has_body(const Op *op, const Body *body) {
    const Block *block = op->regions->first;
    if (!block || block->next || block->argument_count != body->argument_count)
        return false;
    Value *values[MOST_BODY_VALUES];
    const Op *inner = block->first;
    for (int i = 0; i < body->count; i++) {
        if (i < body->argument_count) {
            values[i] = block->arguments[i];
        } else if (is_planned_op(inner, &body->values[i], values)) {
            values[i] = inner->results[0];
            inner = inner->next;
        } else {
            return false;
        }
        if (values[i]->type != body->values[i].type)
            return false;
    }
    return is_final_yield(inner, "linalg.yield", &values[body->yielded], 1);
}
