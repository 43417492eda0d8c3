#include "dialects/gpu/regions.h"

#include "syntax/format/function.h"

#define WORKGROUP_COUNT "workgroup_attributions"
#define KERNEL_MARK "gpu.kernel"

static void add_attribute(OpReader *reader, const char *name, Attribute *value) {
    PUSH(reader->context, &reader->parser->entries, NamedAttribute,
         {intern_string(reader->context, name, strlen(name)), value, false});
}

/* `KEYWORD(%a : type {attributes})`, or nothing. Returns how many. */
static int read_buffers(OpReader *reader, const char *keyword, Field *dictionaries) {
    if (!accept_word(reader->parser, keyword))
        return 0;
    int before = 0;
    int after = 0;
    declared_arguments(reader, &before);
    const Type *type = read_signature(reader, (Field *[]){dictionaries, &(Field){0}}, NULL);
    int count = type->member_count;
    declared_arguments(reader, &after);
    if (after - before != count)
        fail_op(reader, "needs a name for each buffer");
    return count;
}

static void read_memory(OpReader *reader, Field *workgroup, Field *private) {
    int count = read_buffers(reader, "workgroup", workgroup);
    add_attribute(reader, WORKGROUP_COUNT,
                  make_integer(reader->context, type_named(reader->context, "i64"), count));
    read_buffers(reader, "private", private);
}

/* How many of the last `available` arguments are workgroup buffers; -1 if the op doesn't say. */
static int count_workgroup(const OpView *view, int available) {
    const Attribute *count = attribute_set_get(view->op->attributes, WORKGROUP_COUNT);
    bool is_valid = count && count->kind == ATTRIBUTE_INTEGER && is_signless(count->type, 64) &&
                    count->integer >= 0 && count->integer <= available;
    return is_valid ? (int)count->integer : -1;
}

static void write_buffers(Printer *printer, const char *opening, Value *const *buffers, int count,
                          const Part *dictionaries) {
    const Attribute *array = dictionaries ? dictionaries->attribute : NULL;
    for (int i = 0; i < count; i++) {
        print_text(printer, i ? ", " : opening);
        print_value(printer, buffers[i]);
        print_text(printer, " : ");
        print_type(printer, buffers[i]->type);
        if (array && array->elements[i]->count) {
            print_text(printer, " ");
            print_attribute(printer, array->elements[i]);
        }
    }
    print_text(printer, count ? ")" : "");
}

/* The entry block's arguments from `first` on. */
static void write_memory(const OpView *view, int first, const Part *workgroup,
                         const Part *private) {
    const Block *entry = view->op->regions->first;
    int count = entry->argument_count - first;
    if (!count)
        return;
    int shared = count_workgroup(view, count);
    write_buffers(view->printer, " workgroup(", entry->arguments + first, shared, workgroup);
    write_buffers(view->printer, " private(", entry->arguments + first + shared, count - shared,
                  private);
}

enum { TYPE, ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES, BODY, WORKGROUP, PRIVATE };

void read_kernel(OpReader *reader, Field *const *fields) {
    add_attribute(reader, "sym_name", parse_symbol_name(reader->parser));
    Type *type = read_signature(reader, fields + ARGUMENT_ATTRIBUTES, NULL);
    fields[TYPE]->attribute = make_type_attribute(reader->context, type);
    int named = 0;
    declared_arguments(reader, &named);
    if (named != type->input_count)
        fail_op(reader, "needs a name for each argument");
    read_memory(reader, fields[WORKGROUP], fields[PRIVATE]);
    if (accept_word(reader->parser, "kernel"))
        add_attribute(reader, KERNEL_MARK, make_unit(reader->context));
    read_attributes(reader, true);
}

void write_kernel(const OpView *view, const Part *const *parts) {
    const Attribute *name = attribute_set_get(view->op->attributes, "sym_name");
    put_symbol_name(&view->printer->out, name->string, name->string_length);
    const Type *type = parts[TYPE]->attribute->type;
    write_signature(view->printer, type, parts + ARGUMENT_ATTRIBUTES, parts[BODY]->regions->first,
                    false);
    write_memory(view, type->input_count, parts[WORKGROUP], parts[PRIVATE]);
    if (attribute_set_get(view->op->attributes, KERNEL_MARK))
        print_text(view->printer, " kernel");
    write_attributes_except(view, true, "sym_name " KERNEL_MARK " " WORKGROUP_COUNT);
}

static bool can_write_buffers(int count, const Part *dictionaries) {
    const Type type = {.kind = TYPE_FUNCTION, .member_count = count, .input_count = count};
    return can_write_signature(&type, (const Part *[]){dictionaries, &(Part){0}}, NULL);
}

bool check_kernel(const OpView *view, const Part *const *parts) {
    const Attribute *name = attribute_set_get(view->op->attributes, "sym_name");
    const Attribute *mark = attribute_set_get(view->op->attributes, KERNEL_MARK);
    const Block *entry = parts[BODY]->regions->first;
    if (!name || name->kind != ATTRIBUTE_STRING || name->type ||
        (mark && mark->kind != ATTRIBUTE_UNIT) || !entry)
        return false;
    const Type *type = parts[TYPE]->attribute->type;
    const Block inputs = {.arguments = entry->arguments, .argument_count = type->input_count};
    int count = entry->argument_count - type->input_count;
    int shared = count_workgroup(view, count);
    return shared >= 0 && can_write_signature(type, parts + ARGUMENT_ATTRIBUTES, &inputs) &&
           can_write_buffers(shared, parts[WORKGROUP]) &&
           can_write_buffers(count - shared, parts[PRIVATE]);
}

/* A level of a launch, with the positions of the first of its three operands among the directive's
 * fields, and of its ids and sizes among the body's arguments. They are in the order of the text.
 */
typedef struct Level {
    const char *keyword;
    int operands, ids, sizes;
} Level;

enum { CLUSTER_OPERANDS = 7, WITHOUT_CLUSTERS = 12, WITH_CLUSTERS = 18 };

static const Level LEVELS[] = {
    {"clusters", CLUSTER_OPERANDS, 12, 15}, {"blocks", 1, 0, 6}, {"threads", 4, 3, 9}};

/* Three names in parentheses, each with `= %operand` if there are fields for those. */
static void read_triple(OpReader *reader, Argument *names, Field *const *operands) {
    Parser *parser = reader->parser;
    for (int i = 0; i < 3; i++) {
        expect(parser, i ? ',' : '(');
        names[i] = parse_argument_name(parser);
        if (operands) {
            expect(parser, '=');
            read_use(reader, operands[i]);
        }
    }
    expect(parser, ')');
}

void read_launch_sizes(OpReader *reader, Field *const *fields) {
    Argument names[WITH_CLUSTERS] = {0};
    bool has_clusters = at_word(reader->parser, "clusters");
    for (const Level *level = LEVELS + !has_clusters; level < LEVELS + COUNT_OF(LEVELS); level++) {
        expect_word(reader->parser, level->keyword);
        read_triple(reader, names + level->ids, NULL);
        expect_word(reader->parser, "in");
        read_triple(reader, names + level->sizes, fields + level->operands);
    }
    for (int i = 0; i < (has_clusters ? WITH_CLUSTERS : WITHOUT_CLUSTERS); i++)
        declare_argument(reader, names[i], type_named(reader->context, "index"));
}

void write_launch_sizes(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    Value *const *arguments = parts[0]->regions->first->arguments;
    for (const Level *level = LEVELS; level < LEVELS + COUNT_OF(LEVELS); level++) {
        const Part *first = parts[level->operands];
        if (!first->count)
            continue;
        buffer_printf(&printer->out, " %s(", level->keyword);
        print_values(printer, arguments + level->ids, 3);
        print_text(printer, ") in ");
        write_assignments(view, arguments + level->sizes,
                          &(Part){.values = first->values, .count = 3});
    }
}

static int count_ids_and_sizes(const OpView *view) {
    return part_named(view, "clusterSizeX")->count ? WITH_CLUSTERS : WITHOUT_CLUSTERS;
}

bool check_launch_sizes(const OpView *view, const Part *const *parts) {
    const Block *entry = parts[0]->regions->first;
    const Part *const *cluster = parts + CLUSTER_OPERANDS;
    int count = count_ids_and_sizes(view);
    return cluster[0]->count == cluster[1]->count && cluster[0]->count == cluster[2]->count &&
           entry && count_workgroup(view, entry->argument_count - count) >= 0 &&
           all_have_type(entry->arguments, count, type_named(view->context, "index"));
}

void read_launch_body(OpReader *reader, Field *const *fields) {
    Field workgroup = {0};
    Field private = {0};
    read_memory(reader, &workgroup, &private);
    if (workgroup.attribute || private.attribute)
        fail_op(reader, "cannot have attributes on its buffers");
    read_region(reader, fields[0]);
    read_attributes(reader, false);
}

void write_launch_body(const OpView *view, const Part *const *parts) {
    write_memory(view, count_ids_and_sizes(view), NULL, NULL);
    print_text(view->printer, " ");
    write_region(view, parts[0], 0);
    write_attributes_except(view, false, WORKGROUP_COUNT);
}
