/* linalg's named ops, whose bodies and indexing maps follow from their names. */
#include "dialects/linalg/linalg.h"
#include "model/affine.h"

enum { MOST_LOOPS = 10 };

/* MLIR's verifier leaves the maps of most named ops in this attribute, so that generic form has
 * it. Custom syntax leaves it out, and reading supplies it. */
static const char cached_maps[] = "linalg.memoized_indexing_maps";

NamedOp named_details(const OpDef *def) {
    return (NamedOp){*find_detail(def, "inputs") - '0', find_detail(def, "body"),
                     find_detail(def, "maps")};
}

static int find_named(const OpDef *def, const char *name) {
    return find_variable(def, name, strlen(name));
}

static bool caches_maps(const OpDef *def) {
    return named_details(def).maps && find_named(def, "indexing_maps") < 0;
}

/* The strides and the dilations of a convolution or a pooling. Either may be NULL, for all ones. */
typedef struct Window {
    const Attribute *strides, *dilations;
} Window;

static bool fits_window(const Attribute *factors, const char *maps) {
    int rank = 0;
    for (; maps && *maps; maps++)
        rank += *maps == '+';
    return !factors || (factors->kind == ATTRIBUTE_ELEMENTS && factors->integers &&
                        factors->type->rank == 1 && factors->count == rank);
}

static const AffineExpr *scaled_loop(Context *context, char digit, const Attribute *factors,
                                     int index) {
    const AffineExpr *loop = affine_leaf(context, AFFINE_DIMENSION, digit - '0');
    if (!factors)
        return loop;
    return affine_binary(context, AFFINE_MUL, loop,
                         affine_leaf(context, AFFINE_CONSTANT, factors->integers[index]));
}

/* The array that a NamedOp's `maps` describes. */
static Attribute *make_maps(Context *context, const char *text, Window window) {
    const AffineExpr *results[MOST_LOOPS];
    AffineMap map = {.results = results};
    for (const char *next = text; *next; next++) {
        if (is_digit(*next) && *next - '0' >= map.dimension_count)
            map.dimension_count = *next - '0' + 1;
    }
    Attribute *maps[MOST_BODY_ARGUMENTS];
    int count = 0;
    for (int sums = 0;; text++) {
        if (is_digit(*text) && text[1] == '+') {
            const AffineExpr *outer = scaled_loop(context, text[0], window.strides, sums);
            const AffineExpr *inner = scaled_loop(context, text[2], window.dilations, sums++);
            results[map.result_count++] = affine_binary(context, AFFINE_ADD, outer, inner);
            text += 2;
        } else if (is_digit(*text)) {
            results[map.result_count++] = scaled_loop(context, *text, NULL, 0);
        } else if (*text != ' ') {
            maps[count++] = make_affine_map(context, &map);
            map.result_count = 0;
        }
        if (!*text)
            return make_array(context, maps, count);
    }
}

void read_indexing_maps(OpReader *reader, Field *const *fields) {
    if (!accept_word(reader->parser, "indexing_maps"))
        return;
    expect(reader->parser, '=');
    read_property(reader, fields);
}

/* Those of linalg.elementwise are identities, of the rank of its output. */
static bool are_default_maps(const OpView *view, const Attribute *maps) {
    NamedOp named = named_details(view->def);
    if (named.body)
        return named.maps && maps == make_maps(view->context, named.maps, (Window){0});
    int rank = part_named(view, "outputs")->values[0]->type->rank;
    for (int i = 0; i < maps->count; i++) {
        if (!is_minor_identity(maps->elements[i], rank, rank))
            return false;
    }
    return maps->count == view->op->operand_count;
}

void write_indexing_maps(const OpView *view, const Part *const *parts) {
    if (!parts[0]->attribute || are_default_maps(view, parts[0]->attribute))
        return;
    print_text(view->printer, " indexing_maps = ");
    print_attribute(view->printer, parts[0]->attribute);
}

/* Until MLIR 20 or 21, the matmuls had no `indexing_maps`, and cached theirs like other ops. */
static bool has_cached_default(const OpView *view) {
    const Attribute *cached = attribute_set_get(view->op->attributes, cached_maps);
    return cached && !attribute_set_get(view->op->attributes, "indexing_maps") &&
           cached == named_op_maps(view->context, view->op);
}

void write_named_attributes(const OpView *view, const Part *const *parts) {
    (void)parts;
    write_attributes_except(
        view, false, caches_maps(view->def) || has_cached_default(view) ? cached_maps : NULL);
}

/* NULL if the op has no such property, or it was not given. */
static Attribute *given_property(OpReader *reader, const char *name) {
    int index = find_named(reader->def, name);
    const Field *field = index < 0 ? NULL : &reader->fields[index];
    if (field && field->attribute && !property_accepts(field->variable, field->attribute))
        fail_op(reader, SCRATCH_TEXT(reader->parser, "has an invalid attribute '%s'", name));
    return field ? field->attribute : NULL;
}

/* What MLIR would cache for the op; NULL if nothing, or if its window is malformed. */
static Attribute *maps_to_cache(Context *context, const Op *op) {
    const OpDef *def = op->name->def;
    const char *maps = named_details(def).maps;
    Window window = {0};
    if (find_named(def, "strides") >= 0)
        window = (Window){attribute_set_get(op->attributes, "strides"),
                          attribute_set_get(op->attributes, "dilations")};
    if (!caches_maps(def) || !fits_window(window.strides, maps) ||
        !fits_window(window.dilations, maps))
        return NULL;
    return make_maps(context, maps, window);
}

const Attribute *named_op_maps(Context *context, const Op *op) {
    bool is_spelt = find_named(op->name->def, "indexing_maps") >= 0;
    const Attribute *maps =
        attribute_set_get(op->attributes, is_spelt ? "indexing_maps" : cached_maps);
    if (is_spelt && !maps && named_details(op->name->def).maps)
        return make_maps(context, named_details(op->name->def).maps, (Window){0});
    return maps ? maps : maps_to_cache(context, op);
}

static void cache_maps(Parser *parser, Op *op) {
    Context *context = parser->context;
    const AttributeSet *set = op->attributes;
    Attribute *maps =
        set && !attribute_set_get(set, cached_maps) ? maps_to_cache(context, op) : NULL;
    if (!maps)
        return;
    NamedAttribute *entries = NEW(context, parser->arena, NamedAttribute, set->count + 1);
    memcpy(entries, set->entries, sizeof *entries * (size_t)set->count);
    entries[set->count] =
        (NamedAttribute){intern_string(context, cached_maps, strlen(cached_maps)), maps, false};
    op->attributes = intern_attribute_set(context, entries, set->count + 1);
}

static Attribute *identity_maps(OpReader *reader, const Type *output, int count) {
    if (output->rank < 0)
        fail_op(reader, "needs an output of a ranked, shaped type");
    Attribute *maps[MOST_BODY_ARGUMENTS];
    for (int i = 0; i < count; i++)
        maps[i] =
            make_minor_identity(reader->context, reader->parser->arena, output->rank, output->rank);
    return make_array(reader->context, maps, count);
}

static void finish_named(OpReader *reader) {
    NamedOp named = named_details(reader->def);
    const Field *inputs = field_named(reader, "inputs");
    const Field *outputs = field_named(reader, "outputs");
    if (outputs->type_count != 1)
        fail_op(reader, "needs one output");
    Body body = {reader->context, given_property(reader, "cast"), given_property(reader, "kind")};
    for (int i = 0; i < inputs->type_count; i++)
        add_body_argument(&body, field_type(reader, inputs, i));
    add_body_argument(&body, field_type(reader, outputs, 0));
    plan_body(&body, &named);
    if (body.fault)
        fail_op(reader, body.fault);
    build_body(reader->parser, reader->op, &body);

    if (!fits_window(given_property(reader, "strides"), named.maps) ||
        !fits_window(given_property(reader, "dilations"), named.maps))
        fail_op(reader, "needs one stride and one dilation for each dimension of its window");
    int maps = find_named(reader->def, "indexing_maps");
    if (maps < 0 || reader->fields[maps].attribute)
        return;
    if (named.maps)
        reader->fields[maps].attribute = make_maps(reader->context, named.maps, (Window){0});
    else if (!named.body)
        reader->fields[maps].attribute =
            identity_maps(reader, field_type(reader, outputs, 0), body.argument_count);
}

static const Attribute *property_of(const OpView *view, const char *name) {
    int index = find_named(view->def, name);
    return index < 0 ? NULL : view->parts[index].attribute;
}

static bool check_named(const OpView *view) {
    NamedOp named = named_details(view->def);
    if (part_named(view, "outputs")->count != 1 ||
        !fits_window(property_of(view, "strides"), named.maps) ||
        !fits_window(property_of(view, "dilations"), named.maps))
        return false;
    const Attribute *cached = attribute_set_get(view->op->attributes, cached_maps);
    if (cached && caches_maps(view->def) && cached != maps_to_cache(view->context, view->op))
        return false;
    Body body = {view->context, property_of(view, "cast"), property_of(view, "kind")};
    for (int i = 0; i < view->op->operand_count; i++)
        add_body_argument(&body, view->op->operands[i]->type);
    plan_body(&body, &named);
    return !body.fault && (view->printer->options->skip_regions || has_body(view->op, &body));
}

const OpHooks named_hooks = {finish_named, check_named, .complete = cache_maps};
