/* Constraints on types. TableGen has them as C++; the pieces of it that MLIR's own .td files are
 * built from are translated, and any other is left unchecked. */
#include "catalog/tablegen/private.h"

enum { LONGEST_UNNAMED = 32 };

static const Translation SCALAR_CLASSES[] = {
    {"IndexType", "index"},           {"NoneType", "none"},
    {"BFloat16Type", "bf16"},         {"Float16Type", "f16"},
    {"Float32Type", "f32"},           {"Float64Type", "f64"},
    {"FloatTF32Type", "tf32"},        {"Float8E5M2Type", "f8E5M2"},
    {"Float8E4M3FNType", "f8E4M3FN"}, {NULL, NULL}};

static const Translation CLASSES[] = {{"IntegerType", "integer"},
                                      {"FloatType", "float"},
                                      {"ComplexType", "complex"},
                                      {"TupleType", "tuple"},
                                      {"FunctionType", "function"},
                                      {"VectorType", "vector"},
                                      {"FixedVectorType", "vector&~scalable"},
                                      {"ScalableVectorType", "vector&scalable"},
                                      {"TensorType", "tensor"},
                                      {"RankedTensorType", "tensor&ranked"},
                                      {"UnrankedTensorType", "tensor&~ranked"},
                                      {"BaseMemRefType", "memref"},
                                      {"MemRefType", "memref&ranked"},
                                      {"UnrankedMemRefType", "memref&~ranked"},
                                      {NULL, NULL}};

/* As in `$_self.isF32()` and `$_builder.getF32Type()`. */
static const Translation SCALARS[] = {
    {"Index", "index"}, {"None", "none"}, {"I1", "i1"},     {"I8", "i8"},   {"I16", "i16"},
    {"I32", "i32"},     {"I64", "i64"},   {"BF16", "bf16"}, {"F16", "f16"}, {"F32", "f32"},
    {"F64", "f64"},     {"F80", "f80"},   {"F128", "f128"}, {NULL, NULL}};

const Record *type_definition(Importer *importer, const char *cpp) {
    const Record *definition = record_of_class(importer, cpp);
    bool has_name = is_a(definition, "TypeDef") && *text_of(definition, "mnemonic") &&
                    strcmp(dialect_of(importer, definition), "builtin") != 0;
    return has_name ? definition : NULL;
}

static const char *name_of_type(Importer *importer, const Record *definition) {
    return text(importer, "!%s.%s", dialect_of(importer, definition),
                text_of(definition, "mnemonic"));
}

/* The type of a class that has no parameters. */
static const char *lone_type(Importer *importer, const char *cpp) {
    const Record *definition = type_definition(importer, cpp);
    if (!definition)
        return translate(SCALAR_CLASSES, without_mlir(cpp));
    bool is_bare =
        !next_item(definition, "parameters", NULL) && !*text_of(definition, "assemblyFormat");
    return is_bare ? name_of_type(importer, definition) : NULL;
}

/* From the arguments `32` or `32, true`. */
static const char *integer_type(Importer *importer, const char *arguments) {
    static const Translation SIGNS[] = {{"", "i"},
                                        {",true", "si"},
                                        {",false", "ui"},
                                        {",/*isSigned=*/true", "si"},
                                        {",/*isSigned=*/false", "ui"},
                                        {NULL, NULL}};
    int digits = (int)strspn(arguments, "0123456789");
    const char *sign = translate(SIGNS, arguments + digits);
    return digits && sign ? text(importer, "%s%.*s", sign, digits, arguments) : NULL;
}

/* `CLASS::get(ARGUMENTS)` */
static const char *type_from_get(Importer *importer, const char *class, const char *arguments);

static const char *type_from_call(Importer *importer, const char *call) {
    const char *inner = between(importer, call, "$_builder.getIntegerType(", ")");
    if (inner)
        return integer_type(importer, inner);
    if ((inner = between(importer, call, "$_builder.getType<", ">()")) != NULL)
        return lone_type(importer, inner);
    if ((inner = between(importer, call, "$_builder.get", "Type()")) != NULL)
        return translate(SCALARS, inner);
    const char *get = strstr(call, "::get(");
    inner = between(importer, get, "::get(", ")");
    return inner ? type_from_get(importer, text(importer, "%.*s", (int)(get - call), call), inner)
                 : NULL;
}

static const char *type_from_get(Importer *importer, const char *class, const char *arguments) {
    if (!strcmp(arguments, "$_builder.getContext()"))
        return lone_type(importer, class);
    const char *rest = between(importer, arguments, "$_builder.getContext(),", "");
    const char *name = without_mlir(class);
    if (rest && !strcmp(name, "IntegerType"))
        return integer_type(importer, rest);
    if (rest && is_number(rest) && !strcmp(name, "LLVM::LLVMPointerType"))
        return strcmp(rest, "0") ? text(importer, "!llvm.ptr<%s>", rest) : "!llvm.ptr";
    const char *element = strcmp(name, "pdl::RangeType")
                              ? NULL
                              : between(importer, type_from_call(importer, arguments), "!pdl.", "");
    return element ? text(importer, "!pdl.range<%s>", element) : NULL;
}

const char *built_type(Importer *importer, const Record *constraint) {
    return type_from_call(importer, compact(importer, text_of(constraint, "builderCall")));
}

static const char *class_constraint(Importer *importer, const char *cpp) {
    const Record *definition = type_definition(importer, cpp);
    if (definition)
        return text(importer, "%s<...>", name_of_type(importer, definition));
    const char *scalar = translate(SCALAR_CLASSES, without_mlir(cpp));
    return scalar ? scalar : translate(CLASSES, without_mlir(cpp));
}

/* From `NAME(...)` of `$_self.isNAME(...)`. */
static const char *method_constraint(Importer *importer, const char *call) {
    static const Translation TESTS[] = {{"SignlessInteger()", "signless"},
                                        {"SignedInteger()", "signed"},
                                        {"UnsignedInteger()", "unsigned"},
                                        {"SignlessIntOrIndex()", "signless|index"},
                                        {NULL, NULL}};
    static const Translation WIDTHS[] = {
        {"SignlessInteger(", "i"}, {"SignedInteger(", "si"}, {"UnsignedInteger(", "ui"}};
    for (size_t i = 0; i < COUNT_OF(WIDTHS); i++) {
        const char *width = between(importer, call, WIDTHS[i].cpp, ")");
        if (is_number(width))
            return text(importer, "%s%s", WIDTHS[i].ours, width);
    }
    const char *width = between(importer, call, "Integer(", ")");
    if (is_number(width))
        return text(importer, "integer&width(%s)", width);
    const char *test = translate(TESTS, call);
    return test ? test : translate(SCALARS, between(importer, call, "", "()"));
}

static const char *expression_of(Importer *importer, const Record *predicate) {
    return between(importer, compact(importer, text_of(predicate, "predExpr")), "(", ")");
}

static const char *leaf_constraint(Importer *importer, const char *cpp) {
    const char *inner = between(importer, cpp, "isa<", ">($_self)");
    if (inner || (inner = between(importer, cpp, "$_self.isa<", ">()")) != NULL)
        return class_constraint(importer, inner);
    inner = between(importer, cpp, "$_self.is", "");
    return inner ? method_constraint(importer, inner) : NULL;
}

/* What the predicate says of the shape of a type that is known to be a builtin shaped one. */
static const char *shape_constraint(Importer *importer, const Record *predicate) {
    static const Translation TESTS[] = {
        {"hasRank()", "ranked"}, {"hasStaticShape()", "static"}, {NULL, NULL}};
    const char *call = between(importer, expression_of(importer, predicate),
                               "cast<::mlir::ShapedType>($_self).", "");
    const char *rank = between(importer, call, "getRank()==", "");
    return is_number(rank) ? text(importer, "rank(%s)", rank) : translate(TESTS, call);
}

static const char *predicate_constraint(Importer *importer, const Record *predicate);

/* The constraint on elements, if that is what the predicate has. */
static const char *element_constraint(Importer *importer, const Record *predicate) {
    if (strcmp(compact(importer, text_of(predicate, "suffix")),
               ";}(cast<::mlir::ShapedType>($_self).getElementType())") != 0)
        return NULL;
    const Record *substitution = record_at(importer, predicate, "children");
    return predicate_constraint(importer, record_at(importer, substitution, "children"));
}

/* The parts that are not known are left out. */
static const char *conjunction(Importer *importer, const Record *predicate) {
    const char *all = "";
    FOR_EACH_ITEM (item, predicate, "children") {
        const Record *child = record_of(importer, item);
        const char *part = predicate_constraint(importer, child);
        int word = (int)strcspn(all, "&(");
        if (starts_with(all, "tensor") || starts_with(all, "vector") ||
            starts_with(all, "memref")) {
            const char *elements = all[word] == '(' ? NULL : element_constraint(importer, child);
            if (elements)
                all = text(importer, "%.*s(%s)%s", word, all, elements, all + word);
            part = part ? part : shape_constraint(importer, child);
        }
        if (part && !is_a(child, "And") && strchr(part, '|'))
            part = text(importer, "(%s)", part);
        all = part ? joined(importer, all, "&", part) : all;
    }
    return *all ? all : NULL;
}

static const char *predicate_constraint(Importer *importer, const Record *predicate) {
    if (is_a(predicate, "And"))
        return conjunction(importer, predicate);
    if (!is_a(predicate, "Or"))
        return leaf_constraint(importer, expression_of(importer, predicate));
    const char *any = NULL;
    FOR_EACH_ITEM (item, predicate, "children") {
        const char *part = predicate_constraint(importer, record_of(importer, item));
        if (!part)
            return NULL;
        any = joined(importer, any, "|", part);
    }
    return any;
}

const char *type_constraint(Importer *importer, const Record *constraint) {
    const char *class = text_of(constraint, "cppType");
    if (type_definition(importer, class))
        return class_constraint(importer, class);
    const char *is = predicate_constraint(importer, record_at(importer, constraint, "predicate"));
    if (!is || strlen(is) <= LONGEST_UNNAMED || !strpbrk(is, "|&") ||
        starts_with(constraint->name, "anonymous_"))
        return is;
    return share_entry(importer, "constraint", constraint->name,
                       text(importer, "%s  is %s\n", summary_line(importer, constraint), is));
}
